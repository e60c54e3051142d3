"""`askfirst setup` and `--undo`, on clients' files as people keep them."""

import asyncio
import json
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from mcp import Client, StdioServerParameters
from support import read_tool, text_of
from support.clients import FILES, configure, entries, gate_entry, policy, save, start


def test_a_new_user_with_the_official_servers(workspace, node_modules):
    files = workspace.folder / "files"
    subprocess.run(["git", "init", "-q", files], check=True)
    (files / "note.txt").write_text("hello")
    memory = {"MEMORY_FILE_PATH": str(files / "memory.jsonl")}
    direct = {
        "filesystem": {"command": str(node_modules / ".bin/mcp-server-filesystem"), "args": [str(files)]},
        "git": {"command": str(Path(sys.executable).with_name("mcp-server-git"))},
        "memory": {"command": str(node_modules / ".bin/mcp-server-memory"), "env": memory},
    }
    entity = {"name": "a", "entityType": "b", "observations": []}
    calls = {
        "filesystem": [("read_text_file", {"path": "note.txt"}), ("write_file", {"path": "new.txt", "content": "x"})],
        "git": [("git_status", {"repo_path": str(files)}), ("git_add", {"repo_path": str(files), "files": ["."]})],
        "memory": [("read_graph", {}), ("create_entities", {"entities": [entity]})],
    }
    done = {"filesystem": files / "new.txt", "git": files / ".git/index", "memory": files / "memory.jsonl"}
    path = configure(workspace, "claude-desktop", **direct)
    original = path.read_bytes()
    del workspace.env["ASKFIRST_CONFIG"]
    assert "askfirst inbox" in workspace.run("setup", "--yes").stdout

    def connect(entry):
        env = {"HOME": str(workspace.home)} | entry.get("env", {})
        return Client(StdioServerParameters(command=entry["command"], args=entry.get("args", []), env=env))

    async def use(name):
        read, write = calls[name]
        async with connect(direct[name]) as before, connect(entries(path)[name]) as after:
            lists = [[tool.name for tool in (await client.list_tools()).tools] for client in (before, after)]
            assert lists[1] == [*lists[0], "askfirst_resume"]
            assert not (await after.call_tool(*read)).is_error
            waiting = asyncio.create_task(after.call_tool(*write))
            parked = await asyncio.to_thread(workspace.parked)
            assert (parked["tool"], waiting.done(), done[name].exists()) == (write[0], False, False)
            workspace.run("approve", parked["id"])
            assert not (await waiting).is_error
            assert done[name].exists()

    for name in direct:
        asyncio.run(use(name))
    workspace.run("setup", "--undo")
    assert path.read_bytes() == original


def test_twice_then_undo_then_a_broken_file(workspace, shop):
    original = f"""{{
  // my servers
  "inputs": [{{"id": "key", "type": "promptString", "password": true}}],
  "servers": {{
    "shop": {{ /* the shop */
      "type": "stdio",
      "command": {json.dumps(shop.command[0])}, // python
      "args": {json.dumps(shop.command[1:])},
      "env": {{
        "KEY": "${{input:key}}",
        "REGION": "eu", // near
      }},
      /* here */ "cwd": ".",
    }},
  }},
}}
"""
    path = save(workspace, ".vscode/mcp.json", original)
    workspace.run("setup", "--yes")
    once = path.read_text(), workspace.config.read_text()
    assert all(
        once[0].count(kept) == 1
        for kept in ["// my servers", "/* the shop */", "// python", "// near", "/* here */", '"KEY": "${input:key}"']
    )
    assert once[0].count("--server") == 1
    assert policy(workspace)["servers"]["shop"]["env"] == {"KEY": "${KEY:-}", "REGION": "eu"}
    assert policy(workspace)["servers"]["shop"]["tools"] == {"read_only": ["look"], "confirm": ["buy"]}

    workspace.run("setup", "--yes")
    assert (path.read_text(), workspace.config.read_text()) == once
    workspace.run("setup", "--undo")
    assert (path.read_text(), workspace.config.exists()) == (original, False)

    path.write_text(original[:-20])
    good = configure(workspace, "cursor", shop=shop.entry)
    assert str(path) in workspace.run("setup", "--yes", code=1).stderr
    assert path.read_text() == original[:-20]
    assert entries(good) == {"shop": gate_entry(workspace, "shop")}


@pytest.mark.parametrize("client", FILES)
def test_each_client(workspace, shop, client):
    path = configure(workspace, client, shop=shop.entry | {"timeout": 5})
    original, key = path.read_bytes(), FILES[client][1]
    workspace.run("setup", "--yes", "--no-hooks")
    assert json.loads(path.read_text()) == {
        "theme": "dark",
        key: {"shop": gate_entry(workspace, "shop") | {"timeout": 5}},
    }
    assert policy(workspace)["tool_policy_defaults"] == {"destructive": "ask", "leaking": "ask"}
    assert shop.calls() == []
    workspace.run("setup", "--undo")
    assert path.read_bytes() == original


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_codex(workspace, shop, newline):
    remote = workspace.mock("remote", [read_tool("far", text="reached")], transport="http", token="t0ken")
    original = f"""model = "x" # mine

[mcp_servers.shop] # the shop
command = {json.dumps(shop.command[0])} # python
args = {json.dumps(shop.command[1:])}
env_vars = ["PASSED"]
tool_timeout_sec = 90

# settings
[mcp_servers.shop.env]
REGION = "eu" # near

# far away
[mcp_servers.remote]
url = "{remote.url}"
bearer_token_env_var = "REMOTE_TOKEN"
""".replace("\n", newline)
    path = save(workspace, "home/.codex/config.toml", original)
    workspace.run("setup", "--yes", REMOTE_TOKEN="t0ken")
    text = path.read_bytes().decode()
    assert all(
        comment in text for comment in ["# mine", "# the shop", "# python", "# settings", "# near", "# far away"]
    )
    assert text.count(newline) == text.count("\n")
    servers = tomllib.loads(text)["mcp_servers"]
    assert servers == {
        "shop": gate_entry(workspace, "shop") | {"env_vars": ["PASSED"], "tool_timeout_sec": 90},
        "remote": gate_entry(workspace, "remote") | {"env_vars": ["REMOTE_TOKEN"]},
    }
    assert "t0ken" not in workspace.config.read_text()
    assert text_of(start(workspace, servers["remote"], REMOTE_TOKEN="t0ken").call("far")) == "reached"
    assert start(workspace, servers["shop"], PASSED="on").tools()[:2] == ["look", "buy"]
    assert [it["env"] for it in shop.journal() if "env" in it][-1].items() >= {"PASSED": "on", "REGION": "eu"}.items()
    workspace.run("setup", "--undo")
    assert path.read_bytes() == original.encode()


def test_a_mark_line_ends_a_link_and_permissions_are_kept(workspace, shop):
    original = "\ufeff" + json.dumps({"mcpServers": {"shop": shop.entry}, "n": 10**30}, indent="\t").replace(
        "\n", "\r\n"
    )
    real = save(workspace, "dotfiles/mcp.json", original)
    real.chmod(0o640)
    links = [workspace.home / ".cursor/mcp.json", workspace.folder / ".mcp.json"]
    for link in links:
        link.parent.mkdir(exist_ok=True)
        link.symlink_to(real)
    workspace.run("setup", "--yes")
    text = real.read_bytes().decode()
    assert text.startswith("\ufeff{\r\n\t") and text.count("\n") == text.count("\r\n") and str(10**30) in text
    assert json.loads(text[1:])["mcpServers"] == {"shop": gate_entry(workspace, "shop")}
    assert all(link.is_symlink() for link in links) and real.stat().st_mode & 0o777 == 0o640
    workspace.run("setup", "--undo")
    assert (real.read_bytes(), real.stat().st_mode & 0o777) == (original.encode(), 0o640)
    assert all(link.is_symlink() for link in links)


def test_secrets_land_only_in_private_files(workspace, shop):
    workspace.write_policy("# shared with the team\n")
    workspace.config.chmod(0o644)
    entry = {"command": shop.command[0], "args": [*shop.command[1:], "--api-key", "s3cret"], "env": {"KEY": "s3cret"}}
    configure(workspace, "cursor", shop=entry).chmod(0o600)
    done = workspace.run("setup", "--yes")
    assert "s3cret" not in done.stdout + done.stderr
    written = [path for path in workspace.folder.rglob("*") if path.is_file() and shop.folder not in path.parents]
    holders = [path for path in written if b"s3cret" in path.read_bytes()]
    assert workspace.config in holders and {path.stat().st_mode & 0o777 for path in holders} == {0o600}
    workspace.run("setup", "--undo")
    assert (workspace.config.read_text(), workspace.config.stat().st_mode & 0o777) == (
        "# shared with the team\n",
        0o644,
    )


def test_variables_stay_with_the_client(workspace, shop):
    remote = workspace.mock("remote", [read_tool("far", text="reached")], transport="http", token="t0ken")
    path = configure(
        workspace,
        "vscode project",
        shop={"command": shop.command[0], "args": [*shop.command[1:-1], "${workspaceFolder}/servers/shop"]},
        remote={"type": "http", "url": remote.url, "headers": {"Authorization": "Bearer ${input:key}"}},
    )
    workspace.run("setup", "--yes")
    wrapped = entries(path, "servers")
    assert wrapped["shop"]["env"] == {"MCP_ARG_3": "${workspaceFolder}/servers/shop"}
    assert wrapped["remote"] == gate_entry(workspace, "remote") | {
        "type": "stdio",
        "env": {"MCP_HEADER_AUTHORIZATION": "Bearer ${input:key}"},
    }
    assert policy(workspace)["servers"]["shop"]["tools"]["read_only"] == ["look"]
    assert (
        text_of(start(workspace, wrapped["remote"], MCP_HEADER_AUTHORIZATION="Bearer t0ken").call("far")) == "reached"
    )


def test_equal_names_of_servers_and_tools(workspace):
    first, second = (workspace.mock(name, [read_tool("search", text=name)]) for name in ["first", "second"])
    desktop = configure(workspace, "claude-desktop", docs=first.entry)
    cursor = configure(workspace, "cursor", docs=second.entry)
    gemini = configure(workspace, "gemini", docs=first.entry)
    workspace.run("setup", "--yes")
    assert list(policy(workspace)["servers"]) == ["docs", "docs-cursor"]
    answers = [text_of(start(workspace, entries(path)["docs"]).call("search")) for path in (desktop, cursor, gemini)]
    assert answers == ["first", "second", "first"]


def test_claude_codes_servers_for_one_project_start_in_it(workspace, shop):
    projects = {
        str(shop.folder): {"mcpServers": {"shop": {"command": shop.command[0], "args": [*shop.command[1:-1], "."]}}}
    }
    path = save(workspace, "home/.claude.json", json.dumps({"projects": projects}))
    workspace.run("setup", "--yes")
    entry = entries(path, "projects")[str(shop.folder)]["mcpServers"]["shop"]
    assert text_of(start(workspace, entry).call("look")) == "seen"


def test_servers_that_cannot_be_started_or_wrapped_are_reported(workspace, shop):
    old = {"type": "ws", "url": "ws://127.0.0.1:1/"}
    path = configure(workspace, "cursor", dead={"command": "no-such-program"}, old=old, shop=shop.entry)
    said = workspace.run("setup", "--yes").stdout
    assert "dead: its tools could not be listed" in said and "stays outside the gate" in said
    assert entries(path) == {"dead": gate_entry(workspace, "dead"), "old": old, "shop": gate_entry(workspace, "shop")}
    assert policy(workspace)["servers"]["dead"]["tools"] == {}


def test_nothing_starts_or_changes_without_a_yes(workspace, shop):
    path = configure(workspace, "claude-code project", shop=shop.entry)
    original = path.read_bytes()
    assert "shop" in workspace.run("setup", "--dry-run").stdout
    workspace.run("setup", code=1)
    workspace.run("setup", input="no\n", code=1)
    assert (path.read_bytes(), shop.pids(), workspace.config.exists()) == (original, [], False)
    workspace.run("setup", input="y\n")
    assert entries(path) == {"shop": gate_entry(workspace, "shop")}


def test_a_policy_that_does_not_load_stops_everything(workspace, shop):
    workspace.write_policy("serverz: {}\n")
    path = configure(workspace, "cursor", shop=shop.entry)
    workspace.run("setup", "--yes", code=2)
    assert entries(path) == {"shop": shop.entry}


def test_hooks_are_installed_once_in_each_hosts_format(workspace):
    workspace.env["ASKFIRST_CONFIG"] = str(workspace.folder / "it's mine.yaml")
    own = {"matcher": "Bash", "hooks": [{"type": "command", "command": "true"}]}
    claude = save(workspace, "home/.claude/settings.json", json.dumps({"hooks": {"PreToolUse": [own]}}))
    for folder in [".codex", ".gemini", ".cursor"]:
        (workspace.home / folder).mkdir()
    workspace.run("setup", "--yes")
    workspace.run("setup", "--yes")

    kept, added = entries(claude, "hooks")["PreToolUse"]
    [codex] = entries(workspace.home / ".codex/hooks.json", "hooks")["PreToolUse"]
    [gemini] = entries(workspace.home / ".gemini/settings.json", "hooks")["BeforeTool"]
    [cursor] = entries(workspace.home / ".cursor/hooks.json", "hooks")["beforeShellExecution"]
    assert kept == own
    assert (added["hooks"][0]["onFailure"], gemini["hooks"][0]["timeout"], cursor["failClosed"]) == (
        "block",
        600_000,
        True,
    )
    assert " hook codex " in codex["hooks"][0]["command"]

    def ask_hook(command):
        call = json.dumps({"hook_event_name": "PreToolUse", "tool_name": "Bash", "tool_input": {"command": command}})
        env = {"HOME": str(workspace.home)}
        return subprocess.check_output(added["hooks"][0]["command"], shell=True, input=call, text=True, env=env)

    assert ask_hook("ls") == ""
    assert json.loads(ask_hook("git push"))["hookSpecificOutput"]["permissionDecision"] == "ask"
    workspace.run("setup", "--undo")
    assert entries(claude, "hooks") == {"PreToolUse": [own]}
    assert not (workspace.home / ".cursor/hooks.json").exists()


def test_undo_keeps_the_edits_made_since(workspace, shop):
    entry = shop.entry | {"env": {"REGION": "eu"}}
    path = configure(workspace, "gemini", kept=entry, tuned=entry, replaced=entry, removed=entry)
    workspace.run("setup", "--yes")
    now = json.loads(path.read_text())
    servers, own_hook = now["mcpServers"], {"hooks": [{"type": "command", "command": "true"}]}
    servers["tuned"] |= {"timeout": 9, "env": {"DEBUG": "1"}, "args": [*servers["tuned"]["args"], "--agent", "a"]}
    servers["replaced"] = servers["added"] = {"command": "mine"}
    del servers["removed"]
    now["hooks"]["BeforeTool"].append(own_hook)
    path.write_text("// new\n" + json.dumps(now | {"theme": "light"}))
    workspace.config.write_text(workspace.config.read_text() + "# tuned\n")

    workspace.run("setup", "--undo")
    comment, rest = path.read_text().split("\n", 1)
    tuned = entry | {"timeout": 9, "env": {"REGION": "eu", "DEBUG": "1"}}
    assert (comment, json.loads(rest)) == (
        "// new",
        {
            "theme": "light",
            "mcpServers": {
                "kept": entry,
                "tuned": tuned,
                "replaced": {"command": "mine"},
                "added": {"command": "mine"},
            },
            "hooks": {"BeforeTool": [own_hook]},
        },
    )
    assert workspace.config.read_text().endswith("# tuned\n")


def test_undo_waits_for_a_file_that_was_broken_since(workspace, shop):
    path = configure(workspace, "claude-desktop", shop=shop.entry)
    original = path.read_bytes()
    workspace.run("setup", "--yes")
    wrapped = path.read_bytes()
    path.write_bytes(wrapped[:-5])
    workspace.run("setup", "--undo", code=1)
    assert (path.read_bytes(), workspace.config.exists()) == (wrapped[:-5], True)
    path.write_bytes(wrapped)
    workspace.run("setup", "--undo")
    assert path.read_bytes() == original
