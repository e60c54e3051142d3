"""Narrow ways past a promise, each found by review and closed."""

import json

import psycopg
from support import call_of, destructive_tool, read_tool, wait_until

SECRET = "ghp_0123456789abcdefghijklmnopqrstuvwxyz"


def test_a_policy_that_tightens_during_the_last_preview_stops_the_call(workspace):
    shop = workspace.mock("shop", [read_tool("look"), destructive_tool("drop")])
    tools = [{"name": "look", "read_only": True}, {"name": "drop", "confirm": {"preview": "look"}}]
    policy = {"servers": {"shop": shop.entry | {"tools": tools}}, "approvals": {"hold": "0s"}}
    workspace.write_policy(policy)
    client = workspace.connect()
    workspace.run("approve", call_of(client.call("drop"))["id"])
    shop.update(tools=[read_tool("look", stall=True), destructive_tool("drop")])
    request = client.begin_call("drop")
    wait_until(lambda: len(shop.calls("look")) == 2, "the second preview")
    workspace.write_policy(policy | {"tool_policy_defaults": {"deny": ["drop"]}})
    shop.release()
    assert call_of(client.result(request))["status"] == "denied"
    assert shop.calls("drop") == []


def test_a_secret_that_is_quoted_back_stays_out_of_the_log(workspace, serve):
    shop = workspace.mock("shop", [destructive_tool("drop", error={"code": 1, "message": f"bad key {SECRET}"})])
    tools = {"run": {"shell": "text"}, "query": {"sql": "text", "dialect": "postgres"}}
    rules = [{"name": "odd", "tool": "query", "when": "args[args.text] > int(args.text)", "then": "ask"}]
    policy = {"servers": {"shop": shop.entry}, "tools": tools, "tool_policy_defaults": {"default": "ask"}}
    workspace.write_policy(policy | {"rules": rules})
    server = serve()
    owner = server.key("owner")
    assert owner.outcome(owner.approve(owner.call("drop", {"key": SECRET})))["status"] == "failed"
    for tool, text in [
        ("run", "{} x"),
        ("run", "git {}"),
        ("query", "SELECT {}()"),
        ("query", "{}"),
        ("query", "SET '{}'"),
    ]:
        owner.call(tool, {"text": text.format(SECRET)})
    server.stop()
    assert [record for record in workspace.log() if SECRET in json.dumps(record)] == []
    assert SECRET not in server.log.read_text()


def test_commits_are_durable_where_the_database_would_not_wait_for_the_disk(workspace, on_postgres, serve):
    workspace.write_policy({"tools": {"drop": {}}, "tool_policy_defaults": {"default": "ask"}})
    workspace.run("pending")
    with psycopg.connect(on_postgres, autocommit=True) as db:
        db.execute(f"ALTER DATABASE {db.info.dbname} SET synchronous_commit = off")
        db.execute("ALTER TABLE calls ADD synced TEXT DEFAULT current_setting('synchronous_commit')")
        serve().key("owner").call("drop")
        assert db.execute("SELECT synced FROM calls").fetchall() == [("on",)]
