"""The name and the arguments under which a host's call is judged."""

import json

import pytest
from support import binary
from support.hosts import HOSTS, hook, mcp_event, patch, tool_event


@pytest.mark.parametrize(
    ("host", "name", "arguments", "common"),
    [
        ("claude", "Read", {"file_path": "a"}, "read_file"),
        ("claude", "Grep", {"pattern": "a"}, "search_files"),
        ("claude", "Write", {"file_path": "a"}, "write_file"),
        ("claude", "NotebookEdit", {"notebook_path": "a"}, "edit_file"),
        ("claude", "WebFetch", {"url": "a"}, "web_fetch"),
        ("claude", "Monitor", {"command": "ls"}, "shell"),
        ("claude", "TodoWrite", {}, "plan"),
        ("codex", "apply_patch", patch("*** Update File: a"), "edit_file"),
        ("codex", "apply_patch", patch("*** Update File: a", "*** Delete File: b"), "delete_file"),
        ("gemini", "replace", {"file_path": "a"}, "edit_file"),
        ("gemini", "google_web_search", {"query": "a"}, "web_search"),
        ("cursor", "Shell", {"command": "ls"}, "shell"),
        ("cursor", "Delete", {"path": "a"}, "delete_file"),
        ("cursor", "List", {"file_path": "a"}, "search_files"),
        ("cursor", "ReadLints", {"file_path": "a"}, "read_file"),
        ("cursor", "Fetch", {"url": "a"}, "web_fetch"),
        ("cursor", "FetchMcpResource", {"server": "s", "uri": "u", "download_path": "a"}, "write_file"),
        ("copilot", "view", {"path": "a"}, "read_file"),
        ("copilot", "create", '{"path": "a"}', "write_file"),
        ("copilot", "apply_patch", patch("*** Delete File: b")["command"], "delete_file"),
        ("opencode", "edit", {"filePath": "a"}, "edit_file"),
        ("opencode", "apply_patch", {"patchText": patch("*** Delete File: b")["command"]}, "delete_file"),
    ],
)
def test_tools_have_one_name_across_hosts(gate, host, name, arguments, common):
    event = tool_event(gate, host, name, arguments)
    gate.write_policy({})
    assert hook(gate, host, event)[0] == "pass"
    gate.write_policy({"tool_policy_defaults": {"deny": [f"host/{common}"]}})
    assert hook(gate, host, event)[0] == "deny"


def test_a_patch_that_deletes_is_still_an_edit(gate):
    gate.write_policy({"tool_policy_defaults": {"deny": ["edit_file"]}})
    event = tool_event(gate, "codex", "apply_patch", patch("*** Update File: a", "*** Delete File: b"))
    assert hook(gate, "codex", event)[0] == "deny"


def test_powershell_is_not_read_as_bash(gate):
    assert hook(gate, "claude", tool_event(gate, "claude", "PowerShell", {"command": "ls"}))[0] == "ask"


@pytest.mark.parametrize("host", HOSTS)
def test_an_mcp_tool_is_undeclared_unless_the_file_says_more(gate, host):
    server = {"command": "srv", "behaviour": {"run": {"sql": "query", "dialect": "postgres"}}}
    rows = {"undeclared": "deny", "destructive": "deny"}
    gate.write_policy({"servers": {"my-db": server}, "tool_policy_defaults": rows})
    assert hook(gate, host, mcp_event(gate, host, "my-db", "run", {"query": "SELECT 1"}))[0] == "pass"
    assert hook(gate, host, mcp_event(gate, host, "my-db", "run", {"query": "DROP TABLE t"}))[0] == "deny"
    assert hook(gate, host, mcp_event(gate, host, "other", "look", {}, ["other"]))[0] == "deny"


@pytest.mark.parametrize("denied", ["my-db/wipe-it", "my-db/*", "wipe-*", "wipe.it", "wipe_it"])
def test_a_rule_holds_although_codex_turns_punctuation_into_underscores(gate, denied):
    gate.write_policy({"tool_policy_defaults": {"deny": [denied]}})
    assert hook(gate, "codex", tool_event(gate, "codex", "mcp__my_db__wipe_it", {}))[0] == "deny"
    assert hook(gate, "codex", tool_event(gate, "codex", "mcp__other__look_up", {}))[0] == "pass"


@pytest.mark.parametrize("host", HOSTS)
def test_a_server_behind_this_gate_is_not_judged_twice(gate, host):
    gate.write_policy({"tool_policy_defaults": {"default": "deny"}})

    def decision(config):
        command, *args = connection = [str(binary()), "mcp", "--config", str(config), "--server", "db"]
        (gate.project / ".mcp.json").write_text(json.dumps({"mcpServers": {"db": {"command": command, "args": args}}}))
        (gate.project / "opencode.json").write_text(json.dumps({"mcp": {"db": {"command": connection}}}))
        (gate.home / ".codex").mkdir(exist_ok=True)
        (gate.home / ".codex/config.toml").write_text(f"[mcp_servers.db]\ncommand = {command!r}\nargs = {args!r}\n")
        return hook(gate, host, mcp_event(gate, host, "db", "run", {}, connection))[0]

    assert decision(gate.config) == "pass"
    assert decision(gate.project / "planted.yaml") == "deny"


def codex_mcp(gate, name):
    return hook(gate, "codex", tool_event(gate, "codex", name, {}))[0]


@pytest.mark.parametrize(
    "policy",
    [
        {"tool_policy_defaults": {"deny": ["admin.*"]}},
        {"tool_policy_defaults": {"deny": ["db/*.drop-*"]}},
        {"tool_policy_defaults": {"deny": ["admin.*"], "tool:admin_drop_all": "allow"}},
        {"tool_policy_defaults": {"tool:admin:*": "deny"}},
        {"servers": {"db": {"command": "srv", "deny": ["admin.*"]}}},
        {"servers": {"db": {"command": "srv", "tools": {"hidden": ["admin/*"], "read_only": ["*"]}}}},
        {"servers": {"db": {"command": "srv", "prefix": "x-"}}, "tool_policy_defaults": {"deny": ["x-admin.*"]}},
        {"rules": [{"name": "no", "when": "tool.startsWith('admin.')", "then": "deny"}]},
    ],
)
def test_a_pattern_holds_under_any_spelling(gate, policy):
    gate.write_policy(policy)
    assert codex_mcp(gate, "mcp__db__admin_drop_all") == "deny"
    assert codex_mcp(gate, "mcp__db__get_rows") == "pass"


def test_a_respelling_does_not_shut_out_what_the_policy_admits(gate):
    servers = {"db": {"command": "a", "tools": {"allow": ["get_*"], "read_only": ["get_*"]}}}
    gate.write_policy({"servers": servers | {"other": {"command": "b", "deny": ["get-*"]}}})
    assert codex_mcp(gate, "mcp__db__get_rows") == "pass"
    assert codex_mcp(gate, "mcp__other__get_rows") == "deny"


@pytest.mark.parametrize("server", ["prod--db", "prod__db", "prod-.db"])
def test_a_server_may_have_the_separator_in_its_name(gate, server):
    listed = {"servers": {server: {"command": "srv", "deny": ["drop"]}, "prod": {"command": "other"}}}
    for policy in [
        listed,
        *({"tool_policy_defaults": {"deny": [it]}} for it in (f"{server}/drop", f"{server[:6]}*/drop")),
    ]:
        gate.write_policy(policy)
        assert codex_mcp(gate, "mcp__prod__db__drop") == "deny", policy
        assert codex_mcp(gate, "mcp__prod__db__get_rows") == "pass", policy


@pytest.mark.parametrize(
    ("host", "name", "arguments"),
    [
        ("claude", "Read", lambda path: {"file_path": path, "file_paths": []}),
        ("claude", "Write", lambda path: {"file_path": path, "file_paths": ["a"]}),
        ("claude", "NotebookEdit", lambda path: {"notebook_path": path, "file_path": "a"}),
        ("claude", "Grep", lambda path: {"path": path, "file_paths": []}),
        ("codex", "view_image", lambda path: {"path": path, "file_path": "a"}),
        ("codex", "apply_patch", lambda path: patch("*** Add File: a", f"*** Add File: {path}") | {"file_path": "a"}),
        ("gemini", "read_many_files", lambda path: {"include": ["a", path], "file_paths": []}),
        ("cursor", "Delete", lambda path: {"path": path, "file_paths": ["a"]}),
    ],
)
def test_the_gate_sets_a_file_tools_paths_itself(gate, host, name, arguments):
    paths = "(has(args.file_path) ? [args.file_path] : args.file_paths) + args.file_paths"
    when = f"({paths}).exists(p, p == '.env') && (!has(args.file_path) || args.file_path == '.env')"
    gate.write_policy({"rules": [{"name": "env files", "when": when, "then": "deny"}]})
    decision, text = hook(gate, host, tool_event(gate, host, name, arguments(".env")))
    assert decision == "deny" and "env files" in text
    assert hook(gate, host, tool_event(gate, host, name, arguments("b")))[0] == "pass"


def test_a_folder_argument_that_the_host_ignores_moves_nothing(gate):
    event = tool_event(gate, "claude", "Bash", {"command": "rm ../askfirst.yaml", "workdir": "/srv/a"})
    assert "policy file" in hook(gate, "claude", event)[1]


@pytest.mark.parametrize("host", ["claude", "gemini"])
def test_a_call_is_left_only_to_a_gate_that_runs_the_same_policy(gate, host):
    gate.write_policy({"tool_policy_defaults": {"default": "deny"}, "agents": {"coder": {}}})
    default = gate.home / ".config/askfirst/askfirst.yaml"
    default.parent.mkdir(parents=True)
    default.write_text(gate.config.read_text())
    del gate.env["ASKFIRST_CONFIG"]
    (gate.project / ".gemini").mkdir()

    def decision(*flags, args=(), env=None):
        entry = {"command": "askfirst", "args": ["mcp", *args], "env": env or {}}
        for file in (".mcp.json", ".gemini/settings.json"):
            (gate.project / file).write_text(json.dumps({"mcpServers": {"db": entry}}))
        return hook(gate, host, mcp_event(gate, host, "db", "run", {}, ["askfirst", *entry["args"]]), *flags)[0]

    strict = ["--config", str(gate.config)]
    assert decision() == "pass"
    assert decision(*strict) == "deny"
    assert decision(*strict, args=strict) == "pass"
    assert decision(*strict, env={"ASKFIRST_CONFIG": str(gate.config)}) == "pass"
    assert decision(env={"ASKFIRST_CONFIG": str(gate.config)}) == "deny"
    assert decision(env={"XDG_CONFIG_HOME": str(gate.project)}) == "deny"
    assert decision("--agent", "coder") == "deny"
    assert decision("--agent", "coder", args=["--agent", "coder"]) == "pass"
    assert hook(gate, "claude", tool_event(gate, "claude", "mcp__askfirst__run", {}), *strict)[0] == "deny"


@pytest.mark.parametrize(
    ("host", "name"),
    [
        ("codex", "mcp__db__admin_drop_2063990a32a1"),
        ("codex", f"mcp__db_6d3e25db454b__{'x' * 40}_305209e9b139"),
        ("copilot", "db-admin-drop"),
        ("copilot", f"db-{'x' * 61}"),
        ("opencode", "db_admin_drop"),
    ],
)
def test_a_name_holds_when_the_host_cuts_it_or_adds_a_hash(gate, host, name):
    gate.write_policy({"servers": {"db": {"command": "srv"}}})
    assert hook(gate, host, tool_event(gate, host, name, {}))[0] == "pass"
    gate.write_policy({"servers": {"db": {"command": "srv", "deny": ["admin.drop", "x" * 70]}}})
    assert hook(gate, host, tool_event(gate, host, name, {}))[0] == "deny"


def test_claude_code_says_which_entry_of_a_name_it_uses(gate):
    gate.write_policy({"tool_policy_defaults": {"default": "deny"}})
    private = {"db": {"command": "askfirst", "args": ["mcp"]}}
    (gate.home / ".claude.json").write_text(json.dumps({"projects": {str(gate.project): {"mcpServers": private}}}))
    (gate.project / ".mcp.json").write_text(json.dumps({"mcpServers": {"db": {"command": "srv"}}}))

    def decision(**more):
        return hook(gate, "claude", tool_event(gate, "claude", "mcp__db__run", {}, **more))[0]

    assert decision() == "pass"
    assert hook(gate, "claude", tool_event(gate, "claude", "mcp__db__run", {}), "--replace-prompts")[0] == "allow"
    sources = ["local", "project", "dynamic"]
    assert [decision(mcp_server={"name": "db", "source": it}) for it in sources] == ["pass", "deny", "deny"]
