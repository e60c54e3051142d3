import pytest
from support import HttpClient


@pytest.fixture
def start(shop, serve):
    """Serves the shop with further rules, and gives the server."""

    def start(*rules, hold="0s", **clerk):
        shop.policy["rules"] += [{"name": f"rule {n}"} | rule for n, rule in enumerate(rules)]
        shop.policy["approvals"] = {"hold": hold, "notify": False}
        shop.write(**clerk)
        return serve()

    return start


@pytest.fixture
def over_mcp():
    return lambda server, api: HttpClient(f"{server.url}/mcp", {"Authorization": f"Bearer {api.key}"}).greet()
