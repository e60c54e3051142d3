"""Whom the provider's people are taken for: `scopes`, `subject_claim` and `admit`."""

from urllib.parse import unquote

import pytest
from support.oidc import Oidc, native_client, new_browser
from support.serve import ok, refused

AUDIENCE = "https://gate.example/mcp"
USERS = {
    "00u1": {"groups": ["managers"], "hd": "shop.example", "email": "Ann@Shop.example", "email_verified": True},
    "00u2": {"groups": ["staff"], "email": "bob@shop.example", "email_verified": False},
    "00u3": {"email": "eve@notshop.example", "email_verified": True},
}
CONSOLE = native_client("console") | {"redirect_uris": ["http://127.0.0.1/auth/oidc/callback"]}


@pytest.fixture(scope="module")
def okta():
    with Oidc(users=USERS, clients=[CONSOLE], like="okta") as provider:
        yield provider


@pytest.fixture
def start(workspace, okta, serve):
    def start(**settings):
        usual = {"issuer": okta.issuer, "audience": AUDIENCE, "client_id": "console", "roles_claim": "groups"}
        usual |= {"access": {"managers": "approver"}, "clients": {"tests": {"decides": True}}}
        policy = {"tools": {"erase": {"confirm": {"approvers": {"count": 2}}}}, "agents": {"a": {"tools": ["erase"]}}}
        workspace.write_policy(policy | {"oidc": usual | settings})
        return serve()

    return start


def sign_in(okta, server, user, browser=None):
    """Who they are, or why they are nobody."""
    landed = okta.browse(f"{server.url}/auth/oidc?next=/v1/me", user, browser)
    return landed.json() if landed.url.path == "/v1/me" else unquote(landed.history[-1].headers["location"])


def test_groups_come_with_their_scope(okta, start):
    assert sign_in(okta, start(), "00u1")["access"] == "member"
    server = start(scopes=["groups", "profile"])
    assert sign_in(okta, server, "00u1")["access"] == "approver"
    metadata = ok(server.client().get("/.well-known/oauth-protected-resource/mcp"))
    assert metadata["scopes_supported"] == ["groups", "profile"]


def test_a_person_with_two_tokens_votes_once(okta, start):
    server = start(scopes="groups", subject_claim=["uid", "sub"])
    call = server.key("owner").call("erase")
    by_token = server.client(okta.token("00u1", AUDIENCE))
    assert ok(by_token.decide(call, "approve"))["status"] == "pending"
    with new_browser() as browser:
        assert sign_in(okta, server, "00u1", browser)["name"] == ok(by_token.get("/v1/me"))["name"] == "00u1"
        by_console = server.client()
        by_console.cookies = browser.cookies
        by_console.headers["origin"] = server.url
        assert "already" in refused(by_console.decide(call, "approve"), 409)
    assert by_token.fetch(call)["status"] == "pending"


@pytest.mark.parametrize(
    ("admit", "admitted"),
    [
        ({"hd": "shop.example"}, {"00u1"}),
        ({"groups": ["staff", "managers"]}, {"00u1", "00u2"}),
        ({"groups": ["staff", "managers"], "email_verified": "true"}, {"00u1"}),
        ({"email": "*@shop.example"}, {"00u1"}),
        ({"email": ["Eve@notshop.example", "bob@shop.example"]}, {"00u3"}),
    ],
)
def test_only_admitted_people_get_in(workspace, okta, start, admit, admitted):
    server = start(scopes="groups email", subject_claim=["uid", "sub"], admit=admit)
    for user in USERS:
        by_token = server.client(okta.token(user, AUDIENCE)).get("/v1/me")
        by_console = sign_in(okta, server, user)
        if user in admitted:
            assert ok(by_token)["name"] == by_console["name"] == user
        else:
            assert refused(by_token, 403) in by_console
    assert {person["name"] for person in server.key("owner").all("/v1/people")} == admitted | {"owner"}


def test_a_console_session_ends_when_admission_changes(okta, start):
    with new_browser() as browser:
        sign_in(okta, start(), "00u3", browser)
        assert ok(browser.get(f"{start(scopes='email').url}/v1/me"))["name"] == "00u3"
        server = start(admit={"hd": "shop.example"})
        assert "sign in again" in refused(browser.get(f"{server.url}/v1/me"), 401)


@pytest.mark.parametrize(
    ("issuer", "setting"),
    [("https://accounts.google.com", {"admit": {"hd": "a.example"}}), ("https://a.okta.com", {"subject_claim": "uid"})],
)
def test_check_names_the_setting_that_a_provider_needs(workspace, issuer, setting):
    def findings(**more):
        workspace.write_policy({"oidc": {"issuer": issuer, "audience": AUDIENCE} | more})
        return [str(finding) for finding in workspace.json("check") if finding["code"] == "oidc.unsafe"]

    [finding] = findings()
    assert next(iter(setting)) in finding
    assert findings(**setting) == []


def test_a_client_whose_agent_is_not_stored_is_refused_and_stops_nothing_else(workspace, okta, serve):
    oidc = {"issuer": okta.issuer, "audience": AUDIENCE}
    workspace.write_policy({"managed_by": "store"})
    serve().stop()
    clients = {"clients": {"tests": {"agent": "later"}}}
    workspace.write_policy({"managed_by": "store", "agents": {"later": {}}, "oidc": oidc | clients})
    server = serve()
    owner, by_token = server.key("owner"), server.client(okta.token("00u1", AUDIENCE))
    assert "not in `oidc.clients`" in refused(by_token.get("/v1/me"), 401)
    assert any("OIDC client `tests`" in it["message"] for it in owner.all("/v1/policy/warnings"))

    ok(owner.put("/v1/agents/other", json={}))
    ok(owner.put("/v1/agents/later", json={}))
    assert ok(by_token.get("/v1/me"))["agent"] == "later"
    assert "OIDC client `tests`" in refused(owner.delete("/v1/agents/later"), 422)
