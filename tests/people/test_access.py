"""Every route of the OpenAPI document, with every kind of holder, against the access table."""

import json
import re
from dataclasses import dataclass
from typing import Any

import pytest
from support import destructive_tool, read_tool
from support.oidc import Oidc
from support.serve import ok, refused

LEVELS = ["member", "viewer", "approver", "developer", "admin", "owner"]
HOLDERS = ["agent", *LEVELS, "nobody"]
AUDIENCE = "https://gate.example/"


@dataclass
class Row:
    """`least` and all holders after it get `status`, and those before it `refusal`. `<word>` is made by a `Scene`."""

    least: str
    request: str
    body: Any = None
    status: int = 200
    refusal: int = 403


APPROVE, READ, LEASE = {"decision": "approve"}, {"tool": "look"}, {"lease": "<lease>"}
TABLE = [
    Row("agent", "GET /me"),
    Row("agent", "GET /events"),
    Row("agent", "GET /tools?agent=support"),
    Row("viewer", "GET /tools?agent=billing"),
    Row("viewer", "GET /tools?agent=support&roles=accountant"),
    Row("agent", "POST /decide", READ | {"agent": "support"}),
    Row("viewer", "POST /decide", READ | {"agent": "support", "roles": ["accountant"]}),
    Row("viewer", "POST /decide", READ | {"agent": "support", "caller": "stranger"}),
    Row("viewer", "POST /decide?as_call=true", READ | {"agent": "support"}),
    Row("agent", "POST /calls", READ | {"agent": "support"}),
    Row("member", "POST /calls", READ | {"agent": "sales"}),
    Row("nobody", "POST /calls", READ | {"agent": "billing"}),
    Row("agent", "GET /calls"),
    Row("viewer", "GET /calls?person=stranger"),
    Row("agent", "GET /calls/<own_call>"),
    Row("viewer", "GET /calls/<their_call>"),
    Row("member", "POST /calls/<own_call>/decision", APPROVE),
    Row("approver", "POST /calls/<their_call>/decision", APPROVE),
    Row("approver", "POST /calls/<their_call>/decision", {"decision": "reject"}),
    Row("approver", "POST /calls/<their_call>/settlement", {"status": "failed", "note": "looked"}, status=409),
    Row("agent", "POST /calls/<own_call>/withdraw"),
    Row("owner", "POST /calls/<their_call>/withdraw"),
    Row("agent", "POST /calls/<own_approved>/claim"),
    Row("owner", "POST /calls/<their_approved>/claim"),
    Row("agent", "POST /calls/<own_claimed>/lease", LEASE),
    Row("owner", "POST /calls/<their_claimed>/lease", LEASE),
    Row("agent", "POST /calls/<own_claimed>/result", LEASE),
    Row("owner", "POST /calls/<their_claimed>/result", LEASE),
    Row("member", "GET /inbox"),
    Row("member", "GET /status"),
    Row("member", "GET /grants"),
    Row("member", "DELETE /grants/<own_grant>"),
    Row("approver", "DELETE /grants/<their_grant>"),
    Row("viewer", "GET /log"),
    Row("viewer", "GET /log/verify"),
    Row("viewer", "GET /activity"),
    Row("viewer", "GET /policy"),
    Row("admin", "PUT /policy", "<policy>"),
    Row("viewer", "GET /policy/warnings"),
    Row("viewer", "GET /policy/versions"),
    Row("viewer", "GET /policy/versions/1"),
    Row("admin", "POST /policy/rollback", {"version": 1}),
    Row("agent", "GET /agents"),
    Row("viewer", "GET /agents/support"),
    Row("viewer", "GET /agents/support/versions"),
    Row("developer", "PUT /agents/sales", {"model": "unused", "tool_policy": {"deny": ["erase"]}}),
    Row("admin", "PUT /agents/<agent>", {"tool_policy": {"destructive": "allow"}}),
    Row("developer", "DELETE /agents/<agent>"),
    Row("viewer", "GET /servers"),
    Row("viewer", "GET /servers/shop/inspect"),
    Row("viewer", "POST /servers/shop/inspect", {}),
    Row("viewer", "GET /tools/changes"),
    Row("admin", "POST /tools/accept", {"server": "shop"}),
    Row("admin", "GET /people"),
    Row("admin", "GET /people/stranger"),
    Row("admin", "POST /people", {"name": "<name>", "access": "admin"}, status=201),
    Row("owner", "POST /people", {"name": "<name>", "access": "owner"}, status=201),
    Row("admin", "PUT /people/<person>", {"access": "viewer"}),
    Row("owner", "PUT /people/<person>", {"access": "owner"}),
    Row("admin", "DELETE /people/<person>"),
    Row("admin", "POST /people/stranger/link", status=201),
    Row("owner", "POST /people/owner/link", status=201),
    Row("admin", "GET /people/stranger/slack"),
    Row("admin", "PUT /people/stranger/slack", {"user": "T0HOME/U0ONE"}),
    Row("owner", "PUT /people/owner/slack", {"user": "T0HOME/U0TWO"}),
    Row("admin", "DELETE /people/stranger/slack"),
    Row("admin", "GET /keys"),
    Row("admin", "POST /keys", {"for": "stranger"}, status=201),
    Row("owner", "POST /keys", {"for": "owner"}, status=201),
    Row("admin", "DELETE /keys/<key>"),
    Row("viewer", "GET /machines"),
    Row("nobody", "POST /machine-keys", {"name": "laptop", "digest": "0" * 64}),
    Row("nobody", "PUT /machines/<their_machine>", {"name": "laptop"}),
    Row("nobody", "DELETE /machines/<their_machine>"),
    Row("nobody", "POST /machines/<their_machine>/records", {"log": "a", "after": 0, "through": 0, "records": []}),
    Row("nobody", "POST /machines/<their_machine>/calls", {"tool": "shell", "arguments": "{}"}),
    Row("nobody", "GET /machines/<their_machine>/calls/<their_call>"),
    Row("agent", "GET /chat/agents"),
    Row("agent", "GET /sessions"),
    Row("agent", "POST /sessions", {"agent": "support"}),
    Row("member", "POST /sessions", {"agent": "sales"}),
    Row("nobody", "POST /sessions", {"agent": "billing"}),
    Row("agent", "GET /memories"),
    Row("agent", "DELETE /memories/none", status=404),
]
for method, rest, body, status in [
    ("GET", "", None, 200),
    ("PATCH", "", {"job": None}, 200),
    ("DELETE", "", None, 204),
    ("GET", "/events", None, 200),
    ("POST", "/events", {"events": [{"type": "user.interrupt"}]}, 200),
    ("GET", "/tools", None, 200),
    ("GET", "/overview", None, 200),
]:
    TABLE.append(Row("agent", f"{method} /sessions/<own_session>{rest}", body, status))
    TABLE.append(Row("nobody", f"{method} /sessions/<their_session>{rest}", body, refusal=404))


class Scene:
    """Makes a new thing for each request, so that one holder's success leaves the next something to try."""

    def __init__(self, server):
        self.owner, self.stranger = server.key("owner"), server.person("stranger")
        self.count = 0

    def fill(self, text, holder):
        def make(found):
            whose, _, thing = found[2].rpartition("_")
            client = {"own": holder, "their": self.stranger}.get(whose, self.owner)
            made = getattr(self, thing)(client)
            return found[1] + made + found[3] if isinstance(made, str) else json.dumps(made)

        return re.sub(r'("?)<(\w+)>("?)', make, text)

    def name(self, _):
        self.count += 1
        return f"new-{self.count}"

    def call(self, client):
        return client.call("refund", {"for": self.name(client)}, agent="support")["id"]

    def approved(self, client, **fields):
        return self.owner.approve({"id": self.call(client)}, **fields)["id"]

    def claimed(self, client):
        self.claim = ok(client.post(f"/v1/calls/{self.approved(client)}/claim"))
        return self.claim["id"]

    def lease(self, _):
        return self.claim["lease"]

    def grant(self, client):
        self.approved(client, grant={"for": "1h"})
        return self.owner.all("/v1/grants")[-1]["id"]

    def session(self, client):
        return ok(client.post("/v1/sessions", json={"agent": "support"}))["id"]

    def policy(self, client):
        return ok(client.get("/v1/policy"))

    def agent(self, client):
        ok(client.put(f"/v1/agents/{(name := self.name(client))}", json={}))
        return name

    def person(self, client):
        return ok(client.post("/v1/people", json={"name": self.name(client), "access": "member"}))["name"]

    def machine(self, client):
        key = ok(self.owner.post("/v1/keys", json={"for": "stranger", "agent": "support"}))["key"]
        name, headers = self.name(client), {"Authorization": f"Bearer {key}"}
        ok(client.put(f"/v1/machines/{name}", json={"name": name}, headers=headers))
        return name

    def key(self, client):
        return ok(client.post("/v1/keys", json={"for": "stranger"}))["id"]


@pytest.fixture(scope="module")
def oidc():
    with Oidc(users={f"signed-in {level}": {"roles": [level]} for level in LEVELS}) as provider:
        yield provider


@pytest.fixture
def server(workspace, oidc, serve):
    shop = workspace.mock("shop", [read_tool("look"), destructive_tool("erase")])
    hosted = {"model": "unused", "instructions": "Help.", "overview": {"source": {"tool": "look"}}}
    policy = {
        "managed_by": "store",
        "servers": {"shop": shop.entry | {"behaviour": {"look": {"does": "read"}}}},
        "tools": {"refund": {"does": "destroy"}},
        "tool_policy_defaults": {"destructive": "ask"},
        "models": {"unused": {"provider": "openai", "url": oidc.issuer, "model": "unused"}},
        "agents": {"support": hosted, "sales": hosted, "billing": hosted | {"roles": ["accountant"]}},
        "oidc": {
            "issuer": oidc.issuer,
            "audience": AUDIENCE,
            "access": {level: level for level in LEVELS},
            "clients": {"tests": {"decides": True}},
        },
    }
    workspace.write_policy(json.dumps(policy))
    return serve()


def send(client, request, body):
    method, path = request.split()
    with client.stream(method, f"/v1{path}", content=body) as response:
        if not response.headers.get("content-type", "").startswith("text/event-stream"):
            response.read()
        return response


def documented(server):
    paths = ok(server.client().get("/v1/openapi.json"))["paths"]
    return [f"{method.upper()} {path.removeprefix('/v1')}" for path, item in paths.items() for method in item]


def test_the_table_has_every_route(server):
    requests = [row.request.split("?")[0] for row in TABLE]
    patterns = {route: re.sub(r"\{\w+\}", "[^/]+", route) for route in documented(server)}
    assert [route for route, it in patterns.items() if not any(re.fullmatch(it, path) for path in requests)] == []


def test_no_route_answers_without_a_valid_key(workspace, server):
    revoked = server.key("owner")
    ok(revoked.delete(f"/v1/keys/{workspace.json('keys')[0]['id']}"))
    forger = server.client()
    forger.headers.update({"Cookie": f"askfirst_session={server.key('owner').key}", "Origin": server.url})
    for client in [server.client(), server.client("wrong"), revoked, forger]:
        for route in documented(server):
            refused(send(client, re.sub(r"\{\w+\}", "1", route), "{}"), 401)


@pytest.mark.parametrize("proof", ["key", "cookie", "token"])
def test_each_holder_may_do_what_the_table_says(proof, oidc, server):
    def holder(level):
        if proof == "token":
            return server.client(oidc.token(f"signed-in {level}", AUDIENCE))
        client = server.person(f"the {level}", level)
        if proof == "cookie":
            del client.headers["Authorization"]
            client.headers["Origin"] = server.url
            ok(client.post("/auth/key", json={"key": client.key}))
        return client

    # The agent acts for an owner, and has none of an owner's rights.
    holders = {"agent": server.key("owner", "support")} | {level: holder(level) for level in LEVELS}
    scene, wrong = Scene(server), []
    for row in TABLE:
        for kind, client in holders.items():
            request = scene.fill(row.request, client)
            answer = send(client, request, None if row.body is None else scene.fill(json.dumps(row.body), client))
            expected = row.status if HOLDERS.index(kind) >= HOLDERS.index(row.least) else row.refusal
            if answer.status_code != expected:
                wrong.append(f"{kind}: {row.request} gave {answer.status_code}, not {expected}")
            elif expected >= 400:
                refused(answer, expected)
    assert wrong == []

    # With no agent named, an agent's key still acts as its own.
    assert holders.pop("agent").call("look")["agent"] == "support"
    answers = {kind: client.post("/v1/calls", json=READ) for kind, client in holders.items()}
    assert [kind for kind, it in answers.items() if it.status_code != 403] == ["developer", "admin", "owner"]
