"""What whoever runs a server does: settle calls, watch metrics, end keys and feed a collector."""

import json

from support import destructive_tool, wait_until
from support.serve import ok, refused

POLICY = {"tools": {"erase": {"confirm": True}}, "agents": {"support": {}}}


def lose_a_call(workspace, serve):
    shop = workspace.mock("shop", [destructive_tool("pay", exit=1)])
    policy = {"tool_policy_defaults": {"destructive": "ask"}, "approvals": {"approvers": {"roles": ["manager"]}}}
    workspace.write_policy(POLICY | policy | {"servers": {"shop": shop.entry}})
    server = serve()
    manager = server.person("manager", "approver", ["manager"])
    call = manager.call("pay", agent="support")
    manager.approve(call)
    assert manager.outcome(call)["status"] == "unknown"
    return shop, server, manager, call


def test_an_unknown_call_is_settled_once_by_someone_who_could_approve_it(workspace, each_store, serve):
    shop, server, manager, call = lose_a_call(workspace, serve)
    assert "askfirst_unknown_calls 1\n" in manager.get("/metrics").text
    path, settlement = f"/v1/calls/{call['id']}/settlement", {"status": "succeeded", "note": "the bank has it"}
    for other in [server.key("manager", "support"), server.person("other", "approver")]:
        refused(other.post(path, json=settlement), 403)
    for bad in [{"status": "approved"}, {"note": " "}]:
        refused(manager.post(path, json=settlement | bad), 422)
    remote = {"ASKFIRST_URL": server.url, "ASKFIRST_KEY": manager.key}
    workspace.run("settle", call["id"], "succeeded", "--note", "the bank has it", **remote)
    workspace.run("settle", call["id"], "failed", "--note", "again", code=1)

    [record] = [it for it in workspace.log() if it["event"] == "settled"]
    assert (record["decider"], record["outcome"], record["reason"]) == (
        "person:manager",
        "succeeded",
        "the bank has it",
    )
    assert len(shop.calls()) == 1
    metrics = manager.get("/metrics").text.splitlines()
    wanted = ['outcomes_total{status="unknown"} 1', "unknown_calls 0", "answers_total 1", "undelivered_webhooks 0"]
    assert [it for it in wanted if f"askfirst_{it}" not in metrics] == []


def test_an_expired_key_is_refused_everywhere_and_stays_listed(workspace, each_store, serve):
    workspace.write_policy(POLICY)
    server = serve()
    workspace.run("keys", "create", "--for", "owner", "--expires", "soon", code=1)
    owner = server.client(workspace.run("keys", "create", "--for", "owner", "--expires", "4s").stdout.strip())
    browser = server.client()
    browser.post("/auth/key", json={"key": owner.key}, headers={"origin": server.url}).raise_for_status()
    ok(owner.get("/v1/me"))
    ok(browser.get("/v1/me"))
    wait_until(lambda: owner.get("/v1/me").status_code == 401, "the key to expire")
    assert [browser.get("/v1/me").status_code, owner.post("/mcp", json={}).status_code] == [401, 401]

    lasting = server.key("owner")
    expired, unused = workspace.json("keys", "list")
    assert expired["expires_at"] and expired["last_used_at"] and not unused["last_used_at"]
    wait_until(lambda: lasting.all("/v1/keys")[1]["last_used_at"], "its use to be noted")


def test_the_log_finds_a_decider_and_is_followed_from_a_cursor(workspace, each_store, serve):
    workspace.write_policy(POLICY)
    server = serve()
    owner, manager = server.key("owner"), server.person("manager", "approver")
    owner.call("erase", {"decider": "person:manager"})
    manager.approve(owner.call("erase"))
    [vote] = map(json.loads, workspace.run("log", "--json", "--decider", "manager").stdout.splitlines())
    assert vote["event"] == "approved" and owner.all("/v1/log", decider="manager", limit=1) == [vote]

    process, _ = workspace.spawn("log", "--follow", "--json", "--cursor", vote["seq"] - 1)
    assert json.loads(process.stdout.readline()) == vote
    later = owner.call("erase")
    assert json.loads(process.stdout.readline())["call_id"] == later["id"]
