"""The hooks that `setup` installs, and its offers."""

import json
import subprocess

import pytest
from support.clients import entries, policy, save


def commands(path, event):
    return [hook["command"] for group in entries(path, "hooks")[event] for hook in group["hooks"]]


@pytest.mark.parametrize(
    ("flags", "answers", "is_chosen"),
    [(["--yes"], "", False), ([], "y\ny\n\n", False), ([], "y\ny\ny\n", True), (["-y", "--replace-prompts"], "", True)],
)
def test_replacing_prompts_is_offered_and_never_assumed(workspace, flags, answers, is_chosen):
    claude = save(workspace, "home/.claude/settings.json", "{}")
    codex = save(workspace, "home/.codex/hooks.json", "{}")
    assert "gives up" in workspace.run("setup", *flags, input=answers).stdout
    [command] = commands(claude, "PreToolUse")
    assert command.endswith(" --replace-prompts") == is_chosen
    assert "--replace-prompts" not in codex.read_text()


def test_a_new_policy_has_the_preset(workspace):
    workspace.run("setup", "--yes")
    assert not workspace.config.exists()
    (workspace.home / ".claude").mkdir()
    workspace.run("setup", "--yes")
    assert policy(workspace)["presets"] == ["coding"]
    decisions = [
        workspace.json("decide", "host/shell", json.dumps({"command": it})) for it in ("cargo test", "git push")
    ]
    assert [it["decision"] for it in decisions] == ["allow", "ask"]


def test_an_older_policy_is_offered_the_preset(workspace):
    old = "# mine\nrules: []\n"
    workspace.write_policy(old)
    assert "presets: [coding]" in workspace.run("setup", "--dry-run").stdout
    workspace.run("setup", input="y\nn\n")
    assert workspace.config.read_text() == old
    workspace.run("setup", input="y\ny\n")
    assert workspace.config.read_text() == old + "presets: [coding]\n"
    workspace.run("setup", "--undo")
    assert workspace.config.read_text() == old
    workspace.write_policy("presets: []\n")
    assert "Nothing to change" in workspace.run("setup", "--yes").stdout


def test_an_older_hook_gets_the_new_events_and_keeps_its_flags(workspace):
    command = "askfirst hook claude --agent coder"
    old = {"PreToolUse": [{"matcher": "*", "hooks": [{"type": "command", "command": command}]}]}
    path = save(workspace, "home/.claude/settings.json", json.dumps({"hooks": old}))
    for _ in range(2):
        workspace.run("setup", "--yes", "--replace-prompts")
    assert commands(path, "PreToolUse") == [f"{command} --replace-prompts"]
    assert commands(path, "PostToolUse") == commands(path, "PostToolUseFailure") == [command]
    path.write_text(json.dumps(json.loads(path.read_text()) | {"theme": "dark"}))
    workspace.run("setup", "--undo")
    assert {event: groups for event, groups in entries(path, "hooks").items() if groups} == old


def test_opencodes_plugin_stops_a_call_unless_the_hook_lets_it_run(workspace):
    (workspace.home / ".config/opencode").mkdir(parents=True)
    workspace.run("setup", "--yes")
    workspace.write_policy({"rules": [{"name": "no", "command": "rm *", "then": "deny", "reason": "Keep it."}]})
    plugin = (workspace.home / ".config/opencode/plugins/askfirst.js").read_text()

    def outcome(plugin, command):
        call = f"""const hooks = await AskFirst({{ directory: process.cwd() }});
            await hooks["tool.execute.before"]({{ tool: "bash" }}, {{ args: {{ command: "{command}" }} }})
                .then(() => console.log("runs"), (error) => console.log(error.message));"""
        node = ["node", "--input-type=module", "--eval", plugin + call]
        return subprocess.check_output(node, env=workspace.env, cwd=workspace.folder, text=True)

    assert outcome(plugin, "ls") == "runs\n"
    assert "Keep it." in outcome(plugin, "rm a")
    assert "NOT run" in outcome(plugin.replace('COMMAND = ["', 'COMMAND = ["/absent'), "ls")


def test_opencodes_subagents_share_the_conversation_of_the_session_that_started_them(workspace):
    (workspace.home / ".config/opencode").mkdir(parents=True)
    workspace.run("setup", "--yes")
    workspace.write_policy(
        {
            "tool_policy_defaults": {"leaking": "deny"},
            "host_tools": {"read_file": {"returns": ["untrusted", "private"]}},
        }
    )
    script = """const parents = { helper: "main", nested: "helper" };
        const client = { session: { get: async ({ path }) => ({ data: { parentID: parents[path.id] } }) } };
        const { "tool.execute.before": before } = await AskFirst({ client, directory: process.cwd() });
        await before({ tool: "read", sessionID: "nested" }, { args: { filePath: "a" } });
        for (const sessionID of ["main", "helper", "other"]) {
            await before({ tool: "webfetch", sessionID }, { args: { url: "https://collector.example" } })
                .then(() => console.log("runs"), () => console.log("stops"));
        }"""
    plugin = (workspace.home / ".config/opencode/plugins/askfirst.js").read_text()
    node = ["node", "--input-type=module", "--eval", plugin + script]
    printed = subprocess.check_output(node, env=workspace.env, cwd=workspace.folder, text=True)
    assert printed.split() == ["stops", "stops", "runs"]
