"""`askfirst login` against a real authorisation server, before an MCP server that checks each token."""

import json
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx
import jwt
import pytest
from support import read_tool, text_of, wait_until
from support.oidc import Oidc, native_client, new_browser


class Guard(BaseHTTPRequestHandler):
    """Passes on to the MCP server only requests with a good token for this address."""

    def do_GET(self):
        if self.path != "/.well-known/oauth-protected-resource/mcp":
            return self.answer(405)
        about = {"resource": self.server.claims_to_be, "authorization_servers": [self.server.oidc.issuer]}
        self.answer(200, json.dumps(about | {"scopes_supported": ["mcp"]}).encode())

    def do_POST(self):
        body = self.rfile.read(int(self.headers["content-length"]))
        token = self.headers.get("authorization", "").removeprefix("Bearer ")
        try:
            jwt.decode(token, self.server.key, audience=self.server.audience, issuer=self.server.oidc.issuer)
        except jwt.InvalidTokenError:
            token = None
        is_open = self.server.guards_only_calls and b"tools/call" not in body
        if not is_open and (token is None or token in self.server.revoked):
            metadata = self.server.url.replace("/mcp", "/.well-known/oauth-protected-resource/mcp")
            return self.answer(401, headers={"www-authenticate": f'Bearer resource_metadata="{metadata}"'})
        if token in self.server.lowly and b"tools/call" in body:
            return self.answer(403)
        self.server.accepted.add(token)
        reply = httpx.post(self.server.inner, content=body, headers=dict(self.headers), trust_env=False)
        passed = {name: reply.headers[name] for name in ["content-type", "mcp-session-id"] if name in reply.headers}
        self.answer(reply.status_code, reply.content, passed)

    def answer(self, status, body=b"", headers=None):
        self.send_response(status)
        for name, value in ({"content-length": str(len(body))} | (headers or {})).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)


@pytest.fixture
def shop(workspace, request):
    inner = workspace.mock("shop", [read_tool("look", text="seen")], transport="http")
    with Oidc(**getattr(request, "param", {})) as oidc, ThreadingHTTPServer(("127.0.0.1", 0), Guard) as server:
        server.url = server.claims_to_be = f"http://127.0.0.1:{server.server_port}/mcp"
        server.oidc, server.inner, server.accepted, server.revoked = oidc, inner.url, set(), set()
        server.lowly, server.audience, server.guards_only_calls = set(), server.url, False
        server.key = jwt.PyJWK(httpx.get(oidc.jwks_url, trust_env=False).json()["keys"][0])
        threading.Thread(target=server.serve_forever, daemon=True).start()
        workspace.write_policy({"servers": {"shop": {"url": server.url}}})
        yield server
        server.shutdown()


def begin(workspace, *flags):
    process, log = workspace.spawn("login", "shop", "--no-browser", *flags)
    page = next((line.decode().strip() for line in process.stdout if line.startswith(b"http")), None)
    assert page, log.read_text()
    return process, log, page


def login(workspace, shop, *flags):
    process, log, page = begin(workspace, *flags)
    shop.oidc.browse(page, "manager")
    assert process.wait(60) == 0, log.read_text()


def refreshes(shop):
    return sum(grant["type"] == "refresh_token" for grant in shop.oidc.grants())


def test_signing_in_opens_the_server_until_signing_out(workspace, shop):
    assert "401" in workspace.run("inspect", "shop", code=1).stderr
    login(workspace, shop)
    assert shop.oidc.grants() == [{"type": "authorization_code", "resource": shop.url}]
    client = workspace.connect()
    assert text_of(client.call("look")) == "seen"
    assert [tool["name"] for tool in workspace.json("inspect", "shop")["tools"]] == ["look"]

    assert workspace.json("decide", "look")["listed"]
    [token] = shop.accepted
    assert token not in client.stderr + workspace.config.read_text() + workspace.run("log", "--json").stdout
    assert workspace.store.stat().st_mode & 0o077 == 0
    workspace.run("login", "shop", "--forget")
    workspace.run("inspect", "shop", code=1)


def test_a_running_gate_takes_up_a_new_sign_in_and_what_it_allows(workspace, shop):
    login(workspace, shop)
    client = workspace.connect()
    assert client.tools() == ["look"]
    shop.lowly |= shop.accepted
    assert client.call("look")["isError"] and client.tools() == []
    login(workspace, shop)
    wait_until(client.tools, "the tool to come back")
    assert text_of(client.call("look")) == "seen"


def test_gates_on_one_store_share_one_refresh(workspace, shop):
    login(workspace, shop)
    clients = [workspace.connect() for _ in range(3)]
    assert [client.tools() for client in clients] == [["look"]] * 3
    for count in (1, 2):
        shop.revoked |= shop.accepted
        with ThreadPoolExecutor() as pool:
            assert list(pool.map(lambda client: text_of(client.call("look")), clients)) == ["seen"] * 3
        assert refreshes(shop) == count


@pytest.mark.parametrize("shop", [{"token_seconds": 4}], indirect=True)
def test_a_token_that_runs_out_is_renewed(workspace, shop):
    login(workspace, shop)
    client = workspace.connect()

    def renewed():
        assert text_of(client.call("look")) == "seen"
        return refreshes(shop)

    wait_until(renewed, "a refresh")


CONFIDENTIAL = native_client("mine") | {"client_secret": "s p&ce", "token_endpoint_auth_method": "client_secret_basic"}


@pytest.mark.parametrize("shop", [{"registration": False, "clients": [CONFIDENTIAL]}], indirect=True)
def test_a_client_registered_by_hand(workspace, shop):
    assert "--client-id" in workspace.run("login", "shop", "--no-browser", code=1).stderr
    login(workspace, shop, "--client-id", "mine", "--client-secret", "s p&ce")
    workspace.run("inspect", "shop")


@pytest.mark.parametrize("shop", [{"registration": False, "clients": [CONFIDENTIAL]}], indirect=True)
def test_a_client_named_in_the_policy(workspace, shop):
    oauth = {"client_id": "mine", "client_secret": "${SECRET}", "scopes": ["mcp"]}
    workspace.write_policy({"servers": {"shop": {"url": shop.url, "oauth": oauth}}})
    assert "SECRET" in workspace.run("login", "shop", "--no-browser", code=2).stderr
    workspace.env["SECRET"] = "s p&ce"
    login(workspace, shop)
    workspace.run("inspect", "shop")


LOCALHOST = native_client("mine") | {"redirect_uris": ["http://localhost/done"]}


@pytest.mark.parametrize(
    ("shop", "like"),
    [({"like": like, "registration": False, "clients": [LOCALHOST]}, like) for like in ["entra", "cognito", "google"]],
    indirect=["shop"],
)
def test_the_large_providers_sign_in_and_renew(workspace, shop, like):
    shop.audience = "api://shop" if like == "entra" else shop.url
    shop.guards_only_calls = like == "google"
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    login(workspace, shop, "--client-id", "mine", "--redirect-uri", f"http://localhost:{port}/done")
    client = workspace.connect()
    assert text_of(client.call("look")) == "seen"
    shop.revoked |= shop.accepted
    assert text_of(client.call("look")) == "seen" and refreshes(shop) == 1


def test_a_sign_in_may_name_no_resource_and_comes_back_only_to_this_machine(workspace, shop):
    assert "resource" in httpx.URL(begin(workspace)[2]).params
    assert "resource" not in httpx.URL(begin(workspace, "--no-resource")[2]).params
    elsewhere = workspace.run("login", "shop", "--redirect-uri", "https://shop.example/callback", code=1)
    assert "must begin with http://localhost" in elsewhere.stderr


def test_a_stray_answer_is_ignored_and_a_refusal_is_reported(workspace, shop):
    process, log, page = begin(workspace)
    with new_browser() as browser:
        stray = browser.get(httpx.URL(page).params["redirect_uri"], params={"code": "x", "state": "other"})
    assert (stray.status_code, process.poll()) == (400, None)
    shop.oidc.browse(page, "stranger")
    assert process.wait(60) == 1
    assert "access_denied" in log.read_text()


def test_tokens_go_to_no_other_address(workspace, shop):
    login(workspace, shop)
    other = workspace.mock("other", [read_tool("look")], transport="http")
    workspace.write_policy({"servers": {"shop": other.entry}})
    workspace.run("inspect", "shop")
    assert "bearer" not in json.dumps(other.journal()).lower()

    workspace.write_policy({"servers": {"shop": {"url": shop.url}}})
    shop.claims_to_be = other.url
    assert "not its own address" in workspace.run("login", "shop", "--no-browser", code=1).stderr


def test_tokens_are_encrypted_once_there_is_a_key(workspace, shop):
    login(workspace, shop)
    workspace.env["ASKFIRST_TOKEN_KEY"] = "k" * 32
    workspace.run("inspect", "shop")
    workspace.run("backup", "copy.db")
    [token] = shop.accepted
    assert token.encode() not in (workspace.folder / "copy.db").read_bytes()

    assert "ASKFIRST_TOKEN_KEY" in workspace.run("inspect", "shop", code=1, ASKFIRST_TOKEN_KEY="x" * 32).stderr
    (workspace.folder / "key").write_text(workspace.env.pop("ASKFIRST_TOKEN_KEY") + "\n")
    assert "ASKFIRST_TOKEN_KEY" in workspace.run("inspect", "shop", code=1).stderr
    workspace.run("inspect", "shop", ASKFIRST_TOKEN_KEY_FILE="key")
