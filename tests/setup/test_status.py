"""`askfirst status`: what is covered, what is not, and how to mend it."""

import json

import pytest
from support.clients import configure, entries, save


def client(workspace, name):
    [found] = [it for it in workspace.json("status")["clients"] if it["client"] == name]
    return found


def change(path, **values):
    path.write_text(json.dumps(json.loads(path.read_text()) | values))


def test_before_and_after_setup_and_a_server_added_later(workspace, shop):
    path = configure(workspace, "claude-code", shop=shop.entry)
    before = workspace.json("status")
    assert not before["covered"] and "askfirst setup" in before["policy"]["fix"]
    assert "askfirst setup" in client(workspace, "claude-code")["hook"]["fix"]
    assert shop.pids() == [] and not workspace.config.exists()

    workspace.run("setup", "--yes")
    assert workspace.json("status")["covered"]
    change(path, mcpServers=entries(path) | {"la\x1b[2Jte": shop.entry, "off": shop.entry | {"disabled": True}})
    wrapped, late = client(workspace, "claude-code")["servers"]
    assert wrapped["covered"] and not late["covered"] and "hook still sees" in late["why"]
    shown = workspace.run("status").stdout
    assert "not covered" in shown and late["fix"] in shown and "\x1b" not in shown
    workspace.run("setup", "--yes")
    assert workspace.json("status")["covered"]


def test_a_plugins_server_and_a_broken_file(workspace, shop):
    plugin = save(workspace, "plugin/.mcp.json", json.dumps({"db": {"command": "srv"}}))
    installed = {"plugins": {"db@market": [{"installPath": str(plugin.parent)}]}}
    save(workspace, "home/.claude/plugins/installed_plugins.json", json.dumps(installed))
    save(workspace, "home/.gemini/extensions/e/gemini-extension.json", json.dumps({"mcpServers": {"db": shop.entry}}))
    workspace.run("setup", "--yes")
    for name in ("claude-code", "gemini"):
        [server] = client(workspace, name)["servers"]
        assert (server["name"], server["covered"]) == ("db", False) and "plugin" in server["why"]

    change(workspace.home / ".claude/settings.json", enabledPlugins={"db@market": False})
    assert client(workspace, "claude-code")["covered"]
    save(workspace, ".mcp.json", "{")
    assert not client(workspace, "claude-code")["covered"]


@pytest.mark.parametrize(
    ("old", "new", "hook_why", "server_why"),
    [
        ("askfirst.yaml", "other.yaml", "another policy", "another policy"),
        ("/debug/askfirst", "/gone/askfirst", "is missing", "is missing"),
        ('"*"', '"Bash"', "sees only", None),
        ('"shop"\n', '"shoe"\n', None, "no server"),
    ],
)
def test_an_entry_that_has_gone_wrong(workspace, old, new, hook_why, server_why):
    program = save(workspace, "debug/askfirst", "")
    flags = ["--config", str(workspace.config)]
    workspace.write_policy({"servers": {"shop": {"command": "srv"}}})
    path = configure(workspace, "gemini", db={"command": str(program), "args": ["mcp", *flags, "--server", "shop"]})
    hook = {"matcher": "*", "hooks": [{"command": " ".join([str(program), "hook", "gemini", *flags])}]}
    path.write_text(json.dumps(json.loads(path.read_text()) | {"hooks": {"BeforeTool": [hook]}}, indent=1))
    assert client(workspace, "gemini")["covered"]
    path.write_text(path.read_text().replace(old, new))
    status = client(workspace, "gemini")
    for part, why in [(status["hook"], hook_why), (status["servers"][0], server_why)]:
        assert part["covered"] if why is None else not part["covered"] and why in part["why"]


@pytest.mark.parametrize(
    ("name", "folder", "file", "settings"),
    [
        ("claude-code", ".claude", ".claude/settings.local.json", {"disableAllHooks": True}),
        ("gemini", ".gemini", ".gemini/settings.json", {"hooksConfig": {"disabled": ["askfirst"]}}),
        ("copilot", ".copilot", "home/.copilot/settings.json", {"disableAllHooks": True}),
    ],
)
def test_a_hook_that_is_turned_off(workspace, name, folder, file, settings):
    (workspace.home / folder).mkdir()
    workspace.run("setup", "--yes")
    assert client(workspace, name)["covered"]
    path = save(workspace, file, json.dumps(settings))
    assert str(path) in client(workspace, name)["hook"]["fix"]


def test_codex_runs_only_a_hook_that_was_trusted_as_it_is(workspace):
    workspace.write_policy({"rules": []})
    handler = {"type": "command", "command": "./askfirst hook codex", "timeout": 600, "onFailure": "block"}
    hooks = {"PreToolUse": [{"matcher": "*", "hooks": [handler]}]}
    path = save(workspace, "home/.codex/hooks.json", json.dumps({"hooks": hooks}))
    assert "untrusted" in client(workspace, "codex")["hook"]["why"]
    # As Codex 0.177.3 gives it for this hook.
    trusted = "sha256:6539c7ce14b7097af6baf1eb5244882c2e13ed217230d4f2733962f10fec3c5e"
    save(workspace, "home/.codex/config.toml", f'[hooks.state."{path}:pre_tool_use:0:0"]\ntrusted_hash = "{trusted}"')
    assert client(workspace, "codex")["covered"]
    path.write_text(path.read_text().replace("600", "60"))
    assert "changed" in client(workspace, "codex")["hook"]["why"]


def test_files_as_people_save_them(workspace, shop):
    servers = configure(workspace, "claude-code", shop=shop.entry)
    workspace.run("setup", "--yes")
    clean = workspace.json("status")
    for path in (servers, workspace.home / ".claude/settings.json"):
        path.write_bytes(("\ufeff// mine\n" + path.read_text()).replace("\n", "\r\n").encode())
    assert workspace.json("status") == clean and clean["covered"]
    assert "Nothing to change" in workspace.run("setup", "--yes").stdout
