"""People, keys and console sessions."""

import json

import pytest
from support.serve import ok, refused


@pytest.fixture(autouse=True)
def policy(workspace):
    policy = {
        "tools": {"refund": {"does": "destroy"}},
        "tool_policy_defaults": {"destructive": "ask"},
        "agents": {"support": {}},
    }
    workspace.write_policy(policy)
    return policy


@pytest.mark.parametrize("through", ["store", "server"])
def test_the_commands(through, each_store, workspace, serve):
    server = serve()
    if through == "server":
        key = server.person("admin", "admin").key
        workspace.env |= {"ASKFIRST_URL": server.url, "ASKFIRST_KEY": key, "ASKFIRST_STORE": "/nowhere/store.db"}
    name = "Zoë/ops ?#"
    workspace.run("people", "add", name, "--access", "Approver", "--role", "manager", "--role", "auditor")
    [key] = workspace.run("keys", "create", "--for", name, "--label", "laptop").stdout.splitlines()
    holder = server.client(key)
    me = {"name": name, "access": "approver", "roles": ["manager", "auditor"], "agent": None}
    assert ok(holder.get("/v1/me")) == me

    workspace.run("people", "add", name, "--access", "member")
    assert ok(holder.get("/v1/me")) == me | {"access": "member", "roles": []}
    assert name in workspace.run("people", "list").stdout
    [listed] = [it for it in workspace.json("keys", "list") if it["label"] == "laptop"]
    assert key not in json.dumps(listed) + workspace.run("keys").stdout + json.dumps(workspace.log())
    assert "no person" in workspace.run("keys", "create", "--for", "nobody", code=1).stderr
    workspace.run("people", "add", "x", "--access", "boss", code=2)

    token = workspace.run("people", "link", name).stdout.strip().removeprefix(f"{server.url}/#sign-in=")
    assert ok(server.client().post("/auth/link", json={"token": token}))["name"] == name
    workspace.run("keys", "revoke", listed["id"])
    refused(holder.get("/v1/me"), 401)
    workspace.run("people", "remove", name)
    assert name not in [person["name"] for person in workspace.json("people", "list")]
    changes = [it for it in workspace.log() if it.get("person") == name and it["event"] != "signed_in"]
    assert {it["decider"] for it in changes} == {"person:admin" if through == "server" else "person:owner"}
    events = ["person_added", "key_created", "person_changed", "link_created", "key_revoked", "person_removed"]
    assert [it["event"] for it in changes] == events


def test_commands_through_a_server_have_the_keys_rights(workspace, serve):
    server = serve()
    agent, manager = server.person("clerk", agent="support"), server.person("manager", "approver")
    call = agent.call("refund")
    workspace.env |= {"ASKFIRST_URL": server.url, "ASKFIRST_KEY": agent.key}
    assert workspace.parked()["id"] == call["id"]
    assert "never decide" in workspace.run("approve", call["id"], code=1).stderr
    workspace.run("keys", "create", "--for", "clerk", code=1)

    workspace.env["ASKFIRST_KEY"] = manager.key
    workspace.run("approve", call["id"], "--for", "1h")
    assert workspace.status(call["id"]) == "approved"
    workspace.run("grants", "revoke", workspace.json("grants")[0]["id"])
    workspace.run("log", "verify")
    votes = [(it["event"], it["decider"]) for it in workspace.log() if it["event"] in ["vote_refused", "approved"]]
    assert votes == [("vote_refused", "agent:support for clerk"), ("approved", "person:manager")]


def test_nobody_rises_above_themselves(serve):
    server = serve()
    admin, owner = server.person("admin", "admin"), server.key("owner")
    ok(owner.post("/v1/people", json={"name": "founder", "access": "owner"}))
    [owners_key] = [key for key in admin.all("/v1/keys") if key["person"] == "owner"]
    attempts = [
        admin.put("/v1/people/admin", json={"access": "owner"}),
        admin.put("/v1/people/admin", json={"roles": ["manager"]}),
        admin.post("/v1/people", json={"name": "second", "access": "owner"}),
        admin.put("/v1/people/founder", json={"access": "member"}),
        admin.delete("/v1/people/founder"),
        admin.post("/v1/people/founder/link"),
        admin.post("/v1/keys", json={"for": "owner"}),
        admin.post("/v1/keys", json={"for": "founder", "agent": "support"}),
        admin.delete(f"/v1/keys/{owners_key['id']}"),
    ]
    for attempt in attempts:
        refused(attempt, 403)
    refused(owner.delete("/v1/people/owner"), 409)
    refused(owner.put("/v1/people/owner", json={"access": "admin"}), 409)
    people = [(it["name"], it["access"], it["roles"]) for it in admin.all("/v1/people", limit=1)]
    assert people == [("admin", "admin", []), ("founder", "owner", []), ("owner", "owner", [])]


def test_one_name_cannot_pass_for_another(each_store, serve):
    owner = serve().key("owner")
    for name, status in [("owner", 409), ("Owner", 409), ("owner ", 422), ("own\u200ber", 422), ("\x1b[1m", 422)]:
        refused(owner.post("/v1/people", json={"name": name, "access": "member"}), status)
    assert "nobody" in refused(owner.post("/v1/keys", json={"for": "owner", "agent": "nobody"}), 404)


def test_two_keys_and_the_store_are_one_voter(workspace, policy, serve):
    rule = {"name": "two", "tool": "refund", "then": "ask", "approvers": {"count": 2}}
    workspace.write_policy(policy | {"rules": [rule]})
    server = serve()
    call = server.key("owner").call("refund")
    assert server.key("owner").approve(call)["status"] == "pending"
    refused(server.key("owner").decide(call, "approve"), 409)
    workspace.run("approve", call["id"], code=1)
    assert server.person("manager", "approver").approve(call)["status"] == "approved"


def test_nothing_of_a_removed_person_passes_to_a_namesake(each_store, serve):
    server = serve()
    owner, agent = server.key("owner"), server.person("clerk", agent="support")
    approved, waiting = agent.call("refund", {"n": 1}), agent.call("refund", {"n": 2})
    owner.approve(approved, grant={"for": "1h"})
    ok(owner.delete("/v1/people/clerk"))
    assert [owner.fetch(call)["status"] for call in [approved, waiting]] == ["withdrawn"] * 2
    assert server.person("clerk", agent="support").call("refund", {"n": 1})["status"] == "pending"
    refused(agent.get("/v1/me"), 401)


def test_the_owners_link_works_once(each_store, serve):
    first = serve()
    link = first.process.stdout.readline().decode().split()[-1]
    assert link.startswith(f"{first.url}/#sign-in=")
    token, browser = link.split("=")[1], first.client()
    browser.get(link)
    refused(browser.get("/auth/link", params={"token": token}), 405)
    refused(first.client(token).get("/v1/me"), 401)
    refused(browser.post("/auth/key", json={"key": token}), 401)
    answer = browser.post("/auth/link", json={"token": token})
    assert ok(answer)["access"] == "owner"
    assert {"HttpOnly", "SameSite=Lax"} <= set(answer.headers["set-cookie"].split("; "))
    refused(first.client().post("/auth/link", json={"token": token}), 401)

    second = serve()
    assert ok(browser.get(f"{second.url}/v1/me"))["name"] == "owner"
    second.stop()
    assert b"sign-in" not in second.process.stdout.read()


def test_a_console_session(workspace, serve):
    server = serve()
    manager, agent, browser = server.person("manager", "approver"), server.key("manager", "support"), server.client()
    refused(browser.post("/auth/key", json={"key": agent.key}), 403)
    refused(browser.post("/auth/key", json={"key": "k" * 5000}), 413)
    refused(browser.post("/auth/key", json={"key": manager.key}, headers={"Origin": "https://evil.example"}), 403)
    ok(browser.post("/auth/key", json={"key": f" {manager.key}\n"}))
    cookie = browser.cookies["askfirst_session"]
    stored = b"".join(path.read_bytes() for path in workspace.folder.glob("store.db*"))
    assert b"manager" in stored and not any(secret[-64:].encode() in stored for secret in [cookie, manager.key])

    call = agent.call("refund")
    assert "Origin" in refused(browser.decide(call, "approve"), 403)
    browser.headers["Origin"] = "http://127.0.0.1:1"
    refused(browser.decide(call, "approve"), 403)
    browser.headers["Origin"] = server.url
    refused(browser.post("/mcp?agent=support", json={}), 401)
    assert browser.approve(call)["decider"] == "person:manager"

    assert browser.post("/auth/sign-out").status_code == 204
    refused(browser.get("/v1/me", headers={"Cookie": f"askfirst_session={cookie}"}), 401)
    ok(browser.post("/auth/key", json={"key": manager.key}))
    workspace.run("keys", "revoke", workspace.json("keys")[0]["id"])
    refused(browser.get("/v1/me"), 401)


def test_the_cookie_is_secure_behind_tls(workspace, policy, serve):
    workspace.write_policy(policy | {"public_url": "https://gate.example/"})
    server = serve()
    assert workspace.run("people", "link").stdout.startswith("https://gate.example/#sign-in=")
    assert "Secure" in server.client().post("/auth/key", json={"key": server.key("owner").key}).headers["set-cookie"]
