"""Cursor acts on `ask` for one event only, and runs Claude Code's hooks too."""

import json
import shutil

from support import binary
from support.hosts import POLICY, hook, mcp_event, output_of, tool_event


def hook_up(gate, *events, command="askfirst hook cursor"):
    (gate.home / ".cursor").mkdir(exist_ok=True)
    hooks = {"version": 1, "hooks": {event: [{"command": command}] for event in events}}
    (gate.home / ".cursor/hooks.json").write_text(json.dumps(hooks))


def test_it_is_asked_once_where_both_of_its_events_are_hooked(gate):
    event = tool_event(gate, "cursor", "Shell", {"command": "rm a"})
    assert hook(gate, "cursor", event)[0] == "deny"
    hook_up(gate, "preToolUse", "beforeShellExecution")
    assert hook(gate, "cursor", event)[0] == "pass"


def test_an_mcp_call_that_asks_is_parked(gate):
    gate.write_policy(POLICY | {"tool_policy_defaults": {"undeclared": "ask"}})
    event = mcp_event(gate, "cursor", "db", "drop", {}) | {"mcp_server_name": "db"}
    assert hook(gate, "cursor", event)[0] == "deny"
    gate.run("approve", gate.parked()["id"])
    assert hook(gate, "cursor", event)[0] == "pass"


def test_claude_codes_hook_parks_its_calls_unless_its_own_hook_judges_them(gate):
    event = tool_event(gate, "cursor", "Delete", {"file_path": "a"}, cursor_version="3.1")
    for other in [[], ["preToolUse"]]:
        hook_up(gate, *other, command="askfirst hook cursor --config /other.yaml")
        answer = json.loads(output_of(gate, "claude", event))
        assert answer["permission"] == answer["hookSpecificOutput"]["permissionDecision"] == "deny"
    assert gate.parked()["tool"] == "delete_file"
    hook_up(gate, "preToolUse")
    assert output_of(gate, "claude", event) == b""


def test_paths_with_spaces_in_a_servers_command(gate):
    folder = gate.folder / "My Tools"
    folder.mkdir()
    (folder / "askfirst").symlink_to(binary())
    server = {"command": str(folder / "srv"), "args": ["a b"], "deny": ["drop"]}
    gate.write_policy({"servers": {"db": server}, "tool_policy_defaults": {"deny": ["wipe"]}})
    config = shutil.copy(gate.config, folder / "my policy.yaml")

    def decision(tool, *connection):
        return hook(gate, "cursor", mcp_event(gate, "cursor", "", tool, {}, connection), "--config", config)[0]

    assert [decision(tool, server["command"], "a b") for tool in ("drop", "look")] == ["deny", "pass"]
    assert decision("wipe", str(folder / "askfirst"), "mcp", "--config", str(config), "--server", "db") == "pass"
    assert decision("wipe", str(folder / "askfirst"), "mcp", "--config", str(gate.config)) == "deny"
    assert decision("wipe", "/bin/echo", str(folder / "askfirst"), "mcp", "--config", str(config)) == "deny"


def test_claude_codes_hook_leaves_nothing_to_a_hook_that_is_gone_or_has_other_roles(gate):
    cursors = {"workspace_roots": [str(gate.project)], "conversation_id": "one"}
    event = tool_event(gate, "cursor", "Delete", {"file_path": "a"}, **cursors)
    for command in ["/gone/askfirst hook cursor", "askfirst hook cursor --role admin"]:
        hook_up(gate, "preToolUse", command=command)
        assert json.loads(output_of(gate, "claude", event))["permission"] == "deny"
