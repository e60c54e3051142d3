import pytest


@pytest.fixture
def server(shop, serve):
    """On the policy that the module's `shop` has written."""
    return serve()


@pytest.fixture
def owner(server):
    return server.key("owner")
