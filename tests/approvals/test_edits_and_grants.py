"""What an approver can do beyond yes and no."""

import json

import pytest
from support import call_of, destructive_tool, text_of, tool, wait_until

DOORS = {"sql": {"sql": "query", "dialect": "postgres"}, "shell": {"shell": "command"}, "note": {"memory": True}}


class Gate:
    def __init__(self, workspace, **policy):
        self.workspace = workspace
        self.server = workspace.mock("s", [destructive_tool("refund"), *map(tool, DOORS)])
        self.write(**policy)
        self.client = workspace.connect()

    def write(self, **policy):
        rows = {"destructive": "ask", "undeclared": "ask", "open_world": "ask"}
        base = {"approvals": {"hold": "0s"}, "tool_policy_defaults": rows, "agents": {"other": {}}}
        self.workspace.write_policy({"servers": {"s": self.server.entry | {"behaviour": DOORS}}} | base | policy)

    def park(self, name, **arguments):
        call = call_of(self.client.call(name, arguments))
        assert call["status"] == "pending"
        return call["id"]

    def runs(self, name, **arguments):
        return not self.client.call(name, arguments).get("isError")

    def grant(self, name, arguments, *flags, lasting="1h"):
        self.workspace.run("approve", self.park(name, **arguments), "--for", lasting, *flags)
        assert self.runs(name, **arguments)


def test_an_edit_that_the_policy_denies_is_refused(workspace):
    gate = Gate(workspace, rules=[{"name": "big", "tool": "refund", "when": "args.amount > 1000", "then": "deny"}])
    call_id = gate.park("refund", amount=200)
    assert "denies" in workspace.run("approve", call_id, "--arguments", '{"amount": 5000}', code=1).stderr
    call = workspace.parked()
    assert (call["revision"], call["arguments"]) == (1, {"amount": 200})


@pytest.mark.parametrize("arguments", ['{"amount": 1, "amount": 9}', '{"amount": 1, "Amount": 9}', "[1]"])
def test_an_edit_is_read_as_strictly_as_a_call(workspace, arguments):
    workspace.run("approve", Gate(workspace).park("refund", amount=200), "--arguments", arguments, code=1)
    assert workspace.parked()["revision"] == 1


def test_the_edit_runs_and_the_agent_is_told(workspace):
    gate = Gate(workspace)
    workspace.run("approve", gate.park("refund", amount=200), "--arguments", '{"amount": 80}')
    told = text_of(gate.client.call("refund", {"amount": 200}))
    assert "edited" in told and told.endswith('{"amount": 80}')
    assert gate.server.arguments() == [{"amount": 80}]
    amounts = {record["event"]: record["arguments"]["amount"] for record in workspace.log()}
    assert (amounts["decided"], amounts["edited"], amounts["succeeded"]) == (200, 80, 80)


def test_a_wrapped_servers_call_can_be_edited(workspace):
    server = workspace.mock("s", [destructive_tool("refund")])
    del workspace.env["ASKFIRST_CONFIG"], workspace.env["ASKFIRST_STORE"]
    client = workspace.connect("--", *server.command)
    request = client.begin_call("refund", {"amount": 200})
    workspace.run("approve", workspace.parked()["id"], "--arguments", '{"amount": 80}')
    client.result(request)
    assert server.arguments() == [{"amount": 80}]


def test_an_edit_that_calls_for_other_approvers_waits_for_them(workspace):
    two = {"name": "big", "when": "args.amount > 1000", "then": "ask", "approvers": {"count": 2}}
    call_id = Gate(workspace, rules=[two]).park("refund", amount=200)
    call = workspace.json("approve", call_id, "--arguments", '{"amount": 5000}')
    assert (call["status"], call["revision"], call["approvers"][0]["missing"]) == ("pending", 2, 1)


def test_the_default_grant_covers_these_arguments_for_this_agent_until_revoked(workspace):
    gate = Gate(workspace)
    gate.grant("refund", {"order": 7, "amount": 5})
    assert gate.runs("refund", amount=5, order=7)
    assert not gate.runs("refund", order=7, amount=6)
    assert workspace.connect("--agent", "other").call("refund", {"order": 7, "amount": 5})["isError"]

    [grant] = workspace.json("grants")
    assert f"grant:{grant['id']}" in [record.get("decider") for record in workspace.log()]
    workspace.run("grants", "revoke", grant["id"])
    assert not gate.runs("refund", order=7, amount=5)
    assert len(gate.server.calls()) == 2


def test_a_grant_expires(workspace):
    gate = Gate(workspace)
    gate.grant("refund", {"order": 7}, lasting="1s")
    wait_until(lambda: workspace.json("grants") == [], "the grant to expire")
    assert not gate.runs("refund", order=7)


@pytest.mark.parametrize("flags", [["--for", "soon"], ["--for", "1year"], ["--for", "1h", "--same", "absent"]])
def test_a_bad_grant_approves_nothing(workspace, flags):
    workspace.run("approve", Gate(workspace).park("refund", order=7), *flags, code=1)
    assert workspace.parked()["votes"] == []


def test_a_grant_on_some_arguments_leaves_the_rest_free(workspace):
    gate = Gate(workspace)
    gate.grant("refund", {"order": 7, "amount": 5}, "--same", "order")
    assert gate.runs("refund", order=7, amount=900)
    assert not gate.runs("refund", order=8, amount=5)


def test_a_command_grant_covers_variants_and_no_other_command(workspace):
    gate = Gate(workspace)
    gate.grant("shell", {"command": "cargo test"}, "--command", "cargo test*")
    for line in ["cargo test --all", "cargo test parser -- --nocapture", "cargo test 2>&1 | tail -5"]:
        assert gate.runs("shell", command=line), line
    for line in ["cargo test && cargo publish", "cargo test > notes.txt", "cargo test $(rm x)", "sudo cargo test"]:
        assert not gate.runs("shell", command=line), line


def test_granting_a_push_never_lets_a_forced_one_through(workspace):
    gate = Gate(workspace)
    gate.grant("shell", {"command": "git push"}, "--command", "git push*")
    assert gate.runs("shell", command="git push origin main")
    assert not gate.runs("shell", command="git push origin +main")


def test_granting_a_delete_never_lets_a_drop_through(workspace):
    gate = Gate(workspace)
    gate.grant("sql", {"query": "DELETE FROM a"}, "--whole-tool")
    assert gate.runs("sql", query="DELETE FROM b")
    assert not gate.runs("sql", query="DROP TABLE a")
    assert not gate.runs("sql", query="DELETE FROM a; DROP TABLE a")


@pytest.mark.parametrize(("then", "status"), [("deny", "denied"), ("ask", "pending")])
def test_a_grant_lifts_no_denial_and_no_new_reason(workspace, then, status):
    gate = Gate(workspace, rules=[{"name": "big", "tool": "refund", "when": "args.amount > 1000", "then": then}])
    gate.grant("refund", {"amount": 5}, "--whole-tool")
    assert gate.runs("refund", amount=6)
    assert call_of(gate.client.call("refund", {"amount": 5000}))["status"] == status


def test_no_grant_answers_the_memory_guard(workspace):
    call_id = Gate(workspace).park("note", text="x")
    assert "memory guard" in workspace.run("approve", call_id, "--for", "1h", code=1).stderr


def test_a_rule_approves_only_its_share_across_gates(workspace):
    rule = {"name": "small", "when": "args.amount <= 100", "then": "approve", "max": {"count": 5, "per": "1h"}}
    gate = Gate(workspace, rules=[rule])
    clients = [gate.client, workspace.connect(), workspace.connect()]
    begun = [(client, client.begin_call("refund", {"amount": 7, "n": n})) for n, client in enumerate(clients * 6)]
    assert sum(not client.result(request).get("isError") for client, request in begun) == 5
    assert (len(gate.server.calls()), len(workspace.pending())) == (5, 13)
    assert [record["decider"] for record in workspace.log() if record["event"] == "succeeded"] == ["rule:small"] * 5


def test_the_store_is_one_voter(workspace):
    gate = Gate(workspace, rules=[{"name": "two", "then": "ask", "approvers": {"count": 2}}])
    call_id = gate.park("refund", amount=1)
    workspace.run("approve", call_id)
    workspace.run("approve", call_id, code=1)
    assert not gate.runs("refund", amount=1)
    assert [record["event"] for record in workspace.log()] == ["decided", "voted", "vote_refused"]


def test_an_approved_call_is_pending_again_when_the_policy_wants_more_approvers(workspace):
    gate = Gate(workspace)
    call_id = gate.park("refund", amount=1)
    workspace.run("approve", call_id)
    gate.write(rules=[{"name": "two", "then": "ask", "approvers": {"count": 2}}])
    assert call_of(gate.client.call("refund", {"amount": 1})) == {"id": call_id, "status": "pending"}
    assert (workspace.parked()["revision"], gate.server.calls()) == (2, [])


def test_the_card_leads_with_the_part_that_asks_and_keeps_the_rest(workspace):
    line = "echo " + "harmless " * 450 + "; rm -r ./data"
    call_id = Gate(workspace).park("shell", command=line)
    shown = workspace.run("show", call_id).stdout
    assert shown.index("rm -r ./data") < shown.index("harmless")
    assert line in shown


def test_hostile_text_stays_text_in_a_terminal(workspace):
    hostile = "a\x1b[2Jb\u202ec\u200bd\re\x9bf\nWhy"
    call_id = Gate(workspace).park("refund", **{hostile: hostile})
    for command in [["show", call_id], ["pending"], ["log"], ["pending", "--json"], ["log", "--json"]]:
        shown = workspace.run(*command, CLICOLOR_FORCE="1").stdout
        assert not any(text in shown for text in ["\x1b[2J", "\u202e", "\u200b", "\x9b", "\ne\\"]), command
    assert "  │ a\\u{1b}[2Jb\\u{202e}c\\u{200b}d\\re\\u{9b}f\n  │ Why" in workspace.run("show", call_id).stdout
    assert workspace.parked()["arguments"] == {hostile: hostile}


@pytest.mark.parametrize(
    "arguments",
    [
        {"password": "hunter2hunter2"},
        {"auth": {"apiKey": ["hunter2hunter2"]}},
        {"text": "curl -H 'Authorization: Bearer hunter2hunter2' x"},
        {"text": "PGPASSWORD=hunter2hunter2 psql"},
        {"text": "mysql --password hunter2hunter2"},
        {"text": "postgres://app:hunter2hunter2@db/shop"},
        {"text": "ALTER USER app PASSWORD 'hunter2hunter2'"},
        {"text": 'body {"client_secret": "hunter2hunter2"}'},
        {"text": "use ghp_hunter2hunter2hunter2"},
        {"text": f"-----BEGIN PRIVATE KEY-----\n{'A' * 64}\n{'hunter2' * 4}\n-----END PRIVATE KEY-----"},
    ],
)
def test_secrets_are_masked_until_revealed_and_never_logged(workspace, arguments):
    call_id = Gate(workspace).park("refund", **arguments)
    assert "hunter2" not in workspace.run("show", call_id).stdout + json.dumps(workspace.log())
    assert "hunter2" in workspace.run("show", call_id, "--reveal").stdout


@pytest.mark.parametrize("line", ["TOKEN=$(rm -rf x)", "TOKEN= rm -rf x", "TOKEN=a;rm -rf x", "TOKEN='' rm -rf x"])
def test_a_mask_cannot_hide_a_command(workspace, line):
    Gate(workspace).park("shell", command=line)
    assert "rm -rf x" in workspace.parked()["card"]["arguments"][0]["text"]


def test_large_arguments_are_cut_and_hashed_in_the_log_only(workspace):
    Gate(workspace).park("refund", text="x" * 1_000_000)
    assert len(workspace.parked()["arguments"]["text"]) == 1_000_000
    [record] = workspace.log()
    assert len(json.dumps(record)) < 6000 and "[cut: 1000000 bytes, sha256 " in record["arguments"]["text"]
