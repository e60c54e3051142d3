"""Tokens and console sign-in through a real OpenID Connect provider."""

import base64
import hmac
import json
from urllib.parse import unquote

import httpx
import pytest
from support import HttpClient, call_of, destructive_tool, read_tool, wait_until
from support.oidc import Oidc, native_client, new_browser
from support.serve import ok, refused

AUDIENCE = "https://gate.example/mcp"
USERS = {
    "manager": {"realm": {"roles": ["manager", "staff"]}},
    "clerk": {},
    "owner": {"realm": {"roles": ["manager"]}},
    "Local": {},
}
CONSOLE = {"redirect_uris": ["http://127.0.0.1/auth/oidc/callback"]}
CLIENTS = [
    native_client("public") | CONSOLE,
    native_client("console")
    | CONSOLE
    | {"token_endpoint_auth_method": "client_secret_basic", "client_secret": "s:+ %"},
]


@pytest.fixture(scope="module")
def oidc():
    with Oidc(users=USERS, clients=CLIENTS) as provider:
        yield provider


@pytest.fixture
def configure(workspace, oidc):
    refusal = {"code": -32000, "message": "no", "data": {"code": "FORBIDDEN"}}
    shop = workspace.mock("shop", [read_tool("look"), destructive_tool("erase"), read_tool("payroll", error=refusal)])

    def write(**settings):
        usual = {
            "issuer": oidc.issuer,
            "audience": AUDIENCE,
            "roles_claim": "realm.roles",
            "access": {"staff": "viewer", "manager": "approver"},
            "clients": {"tests": {"decides": True}},
            "client_id": "console",
            "client_secret": "s:+ %",
        }
        policy = {
            "servers": {"shop": shop.entry},
            "tool_policy_defaults": {"destructive": "ask"},
            "agents": {"support": {}},
            "approvals": {"hold": "50ms"},
        }
        workspace.write_policy(policy | {"oidc": {name: it for name, it in (usual | settings).items() if it}})
        return shop

    return write


def encode(data):
    data = data if isinstance(data, bytes) else json.dumps(data).encode()
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def test_a_token_carries_its_persons_rights(each_store, configure, oidc, serve):
    configure()
    server = serve()
    manager, clerk = (server.client(oidc.token(name, AUDIENCE)) for name in ["manager", "clerk"])
    me = {"name": "manager", "access": "approver", "roles": ["manager", "staff"], "agent": None}
    assert ok(manager.get("/v1/me")) == me
    assert ok(clerk.get("/v1/me"))["access"] == "member"
    manager.approve(clerk.call("erase", agent="support"), grant={"for": "1h"})
    assert clerk.call("erase", agent="support")["decider"].startswith("grant:")

    owner = server.key("owner")
    assert ok(owner.get("/v1/people/manager"))["source"] == "oidc"
    assert oidc.issuer in refused(owner.put("/v1/people/clerk", json={"access": "admin"}), 409)
    refused(owner.post("/v1/keys", json={"for": "manager"}), 403)
    ok(owner.post("/v1/keys", json={"for": "manager", "agent": "support"}))


def test_only_the_person_links_their_slack_user(configure, oidc, serve):
    configure()
    server = serve()
    manager, owner = server.client(oidc.token("manager", AUDIENCE)), server.key("owner")
    link = {"user": "T0HOME/U0ONE"}
    assert ok(manager.put("/v1/people/manager/slack", json=link)) == link
    assert "their own" in refused(owner.put("/v1/people/manager/slack", json={"user": "T0HOME/U0TWO"}), 403)
    assert ok(owner.delete("/v1/people/manager/slack")) == {"user": None}


def test_an_agents_client_never_decides(configure, oidc, serve):
    shop = configure(clients={"tests": {"agent": "support"}})
    server = serve()
    token = oidc.token("manager", AUDIENCE)
    client = HttpClient(f"{server.url}/mcp", {"authorization": f"Bearer {token}"}, era="new").greet()
    assert not client.call("look").get("isError")
    agent = server.client(token)
    call = agent.fetch(call_of(client.call("erase")))
    assert (call["agent"], call["person"]) == ("support", "manager")
    assert "never decide" in refused(agent.decide(call, "approve"), 403)
    assert token not in json.dumps(shop.journal()) + server.log.read_text()

    configure(clients={"another": {"decides": True}})
    wait_until(lambda: agent.get("/v1/me").status_code == 401)
    assert "oidc.clients" in refused(agent.get("/v1/me"), 401)


def test_other_tokens_are_refused(workspace, configure, oidc, serve):
    configure()
    server = serve()
    workspace.run("people", "add", "local", "--access", "admin")
    head, body, signature = oidc.token("clerk", AUDIENCE).split(".")
    raised = encode(json.loads(base64.urlsafe_b64decode(body + "==")) | USERS["manager"])
    symmetric = f"{encode({'alg': 'HS256', 'kid': 'test'})}.{raised}"
    with Oidc(users=USERS) as other:
        tokens = [
            oidc.token("manager", "https://another.example/"),
            other.token("manager", AUDIENCE),
            f"{head}.{raised}.{signature}",
            f"{encode({'alg': 'none'})}.{raised}.",
            f"{symmetric}.{encode(hmac.digest(b'test', symmetric.encode(), 'sha256'))}",
        ]
    for token in tokens:
        refused(server.client(token).get("/v1/me"), 401)
    for name in ["owner", "Local"]:
        assert "belongs to someone else" in refused(server.client(oidc.token(name, AUDIENCE)).get("/v1/me"), 403)


def test_a_token_ends_when_it_expires(configure, serve):
    with Oidc(users=USERS, token_seconds=3) as brief:
        configure(issuer=brief.issuer)
        server = serve()

        def accepted():
            client = server.client(brief.token("manager", AUDIENCE))
            return client.get("/v1/me").is_success and client

        client = wait_until(accepted)
        wait_until(lambda: client.get("/v1/me").status_code == 401, patience=30)
        assert "Expired" in refused(client.post("/mcp", json={}), 401)


def test_keys_work_while_the_provider_is_down(configure, serve):
    with Oidc(users=USERS) as gone:
        configure(issuer=gone.issuer)
        token = gone.token("manager", AUDIENCE)
    server = serve()
    assert "provider" in refused(server.client(token).get("/v1/me"), 503)
    ok(server.key("owner").get("/v1/me"))


def test_an_mcp_client_learns_where_to_sign_in(configure, oidc, serve):
    configure()
    server = serve()
    challenge = server.client().post("/mcp", json={}).headers["www-authenticate"]
    metadata = ok(server.client().get(challenge.split('resource_metadata="')[1].rstrip('"')))
    assert (metadata["resource"], metadata["authorization_servers"]) == (f"{server.url}/mcp", [oidc.issuer])


@pytest.mark.parametrize("client", [{}, {"client_id": "public", "client_secret": None}], ids=["secret", "public"])
def test_console_sign_in(client, configure, oidc, serve):
    configure(**client)
    server = serve()
    agent = server.client(oidc.token("manager", AUDIENCE))
    assert ok(server.client().get("/auth/ways"))["oidc"]

    def offered():
        return [tool["name"] for tool in agent.all("/v1/tools", agent="support")]

    agent.call("payroll", agent="support")
    assert offered() == ["look", "erase"]
    with new_browser() as browser:
        landed = oidc.browse(f"{server.url}/auth/oidc?next=/v1/me", "manager", browser)
        assert (landed.url.path, ok(landed)["access"]) == ("/v1/me", "approver")
    assert offered() == ["look", "erase", "payroll"]


def test_a_sign_in_cannot_be_steered(configure, oidc, serve):
    configure()
    server = serve()

    def callback(browser, user, next="/", **changed):
        start = httpx.URL(browser.get(f"{server.url}/auth/oidc", params={"next": next}).headers["location"])
        assert start.params["code_challenge_method"] == "S256"
        page = browser.get(start.copy_merge_params(changed), follow_redirects=True)
        return browser.get(browser.post(page.url, data={"user": user}).headers["location"]).headers["location"]

    def failure(browser, url):
        location = unquote(browser.get(url).headers["location"])
        assert location.startswith("/#sign-in-error=") and browser.get(f"{server.url}/v1/me").status_code == 401
        return location

    with new_browser() as one, new_browser() as other:
        url = callback(one, "manager")
        other.get(f"{server.url}/auth/oidc")
        assert "another browser" in failure(other, url)
    cases = [("clerk", {"nonce": "x"}, "another sign-in"), ("owner", {}, "someone else"), ("who", {}, "access_denied")]
    for user, changed, cause in cases:
        with new_browser() as browser:
            assert cause in failure(browser, callback(browser, user, **changed))
    for elsewhere in ["//evil.example", "/\\evil.example", "https://evil.example", "/\t/evil.example"]:
        with new_browser() as browser:
            assert browser.get(callback(browser, "clerk", elsewhere)).headers["location"] == "/"
