"""A hook's call takes the same way as any other, with its facts and with all of its targets."""

import json

from support import binary, destructive_tool
from support.doors import asking_policy
from support.hosts import POLICY, hook, patch, read_answer, shell, start, tool_event
from support.sdk import SdkClient

DELETE, EDIT = "*** Delete File: old.txt", "*** Update File: new.txt"


def with_rules(gate, *rules):
    gate.write_policy(POLICY | {"rules": [{"name": f"rule {n}"} | rule for n, rule in enumerate(rules)]})


def apply(gate, *headers):
    return hook(gate, "codex", tool_event(gate, "codex", "apply_patch", patch(*headers)))[0]


def test_a_patch_that_edits_and_deletes_needs_the_approvers_of_both(gate):
    with_rules(gate, {"tool": "edit_file", "then": "ask", "approvers": {"count": 2}})
    assert apply(gate, EDIT, DELETE) == "deny"
    assert gate.json("approve", gate.parked()["id"])["status"] == "pending"
    assert apply(gate, EDIT, DELETE) == "deny"


def test_a_grant_for_deletes_does_not_release_an_edit(gate):
    gate.write_policy(POLICY | {"tool_policy_defaults": {"require_approval": ["edit_file", "delete_file"]}})
    apply(gate, DELETE)
    gate.run("approve", gate.parked()["id"], "--for", "1h", "--whole-tool")
    assert [apply(gate, "*** Delete File: other.txt"), apply(gate, EDIT, DELETE)] == ["pass", "deny"]


def test_each_target_spends_its_own_rule(gate):
    once = {"tool": "edit_file", "then": "approve", "max": {"count": 1, "per": "1d"}}
    rules = [{"name": "edits"} | once, {"name": "deletes", "tool": "delete_file", "then": "approve"}]
    asks = {"require_approval": ["edit_file", "delete_file"]}
    gate.write_policy(POLICY | {"tool_policy_defaults": asks, "rules": rules})
    assert [apply(gate, EDIT, DELETE), apply(gate, EDIT, DELETE), apply(gate, EDIT)] == ["pass", "deny", "deny"]


def test_replay_judges_every_target(gate):
    gate.write_policy(POLICY | {"tool_policy_defaults": {}})
    assert apply(gate, EDIT, DELETE) == "pass"
    stricter = gate.folder / "next.yaml"
    stricter.write_text("tool_policy_defaults: {deny: [edit_file]}")
    assert gate.json("replay", stricter)["after"]["deny"] == 1


def test_the_log_and_the_call_name_the_host_the_conversation_and_the_folder(gate):
    for command in ["ls", "rm a", "askfirst approve x"]:
        shell(gate, "codex", command, session_id="talk-1")
    for it in [*gate.log(), gate.parked()]:
        assert [it[key] for key in ["host", "conversation", "folder"]] == ["codex", "talk-1", str(gate.project)]
    assert "talk-1" in gate.run("log", COLUMNS="300").stdout


def test_an_official_client_and_a_hook_each_park_a_call_that_then_runs_once(each_store, gate):
    shop = gate.mock("shop", [destructive_tool("erase")])
    gate.write_policy(asking_policy("30s", shop=shop))
    with SdkClient("typescript-2", {"command": str(binary()), "args": ["mcp"], "env": gate.env}) as client:
        client.begin_call("erase", {"id": 7})
        gate.run("approve", gate.parked()["id"])
        assert json.loads(client.result()["content"][0]["text"]) == {"id": 7}
    waiting = start(gate, "codex", "rm a")
    gate.run("approve", gate.parked()["id"])
    assert read_answer("codex", waiting.stdout.read())[0] == "pass"

    log = [record for record in gate.log() if "call_id" in record]
    steps = ["decided", "approved", "running", "succeeded", "decided", "approved", "released"]
    assert [record["event"] for record in log] == steps and shop.arguments() == [{"id": 7}]
    assert log[0]["host"] and log[0]["conversation"] and log[0]["folder"] and log[-1]["host"] == "codex"


def test_the_log_names_the_host_that_ran_an_approved_call(gate):
    shell(gate, "codex", "rm a", session_id="one")
    gate.run("approve", gate.parked()["id"])
    assert shell(gate, "gemini", "rm a", session_id="two") == "pass"
    assert [gate.log()[-1][key] for key in ["event", "host", "conversation"]] == ["released", "gemini", "two"]


def test_default_approvers_take_an_ask_from_the_hosts_prompt(gate):
    gate.write_policy(POLICY | {"agents": {"support": {"approvers": {"count": 2}}}})
    assert shell(gate, "claude", "rm a") == "ask"
    assert [shell(gate, "claude", it, "--agent", "support") for it in ["ls", "rm a"]] == ["pass", "deny"]
    assert [it["count"] for it in gate.parked()["approvers"]] == [2]
