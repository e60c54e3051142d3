"""After `setup`, a server sees what it saw before."""

import json
import subprocess

import pytest
from support import ROOT, binary, read_tool, text_of, wait_until
from support.clients import configure, entries, gate_entry, policy, save, start


def git(folder, *args):
    subprocess.run(["git", "-c", "user.name=a", "-c", "user.email=a@example.com", *args], cwd=folder, check=True)


def seen_by(workspace, server, entry, folder, **env):
    """The folder and environment of the server when a client in `folder` starts the entry."""
    home, workspace.folder = workspace.folder, folder
    assert text_of(start(workspace, entry, **env).call("look")) == "seen"
    workspace.folder = home
    started = [it for it in server.journal() if "env" in it][-1]
    return started["cwd"], started["env"]


def test_it_inherits_the_clients_environment_but_not_the_gates_own(workspace, shop):
    path = configure(workspace, "claude-code", shop=shop.entry | {"env": {"REGION": "eu"}})
    workspace.run("setup", "--yes")
    inherited = {"SSH_AUTH_SOCK": "/run/agent", "GITHUB_TOKEN": "t0ken", "CLAUDE_PROJECT_DIR": "/srv"}
    _, env = seen_by(workspace, shop, entries(path)["shop"], workspace.folder, REGION="us", **inherited)
    assert env.items() >= (inherited | {"REGION": "eu"}).items() and "ASKFIRST_CONFIG" not in env

    workspace.write_policy({"servers": {"shop": shop.entry}})
    assert "GITHUB_TOKEN" not in seen_by(workspace, shop, entries(path)["shop"], workspace.folder)[1]


def test_a_projects_server_runs_in_the_work_tree_of_its_client(workspace, shop):
    path = configure(workspace, "claude-code project", shop=shop.entry)
    workspace.run("setup", "--yes")
    second = workspace.home / "second"
    second.mkdir()
    for folder in (workspace.folder, second):
        assert seen_by(workspace, shop, entries(path)["shop"], folder)[0] == str(folder)


def test_a_relative_folder_stays_with_the_client(workspace, shop):
    path = configure(workspace, "gemini", shop=shop.entry | {"cwd": "servers"})
    workspace.run("setup", "--yes")
    assert entries(path)["shop"]["cwd"] == "servers" and "cwd" not in policy(workspace)["servers"]["shop"]


def test_a_tracked_file_gets_no_paths_of_this_machine(workspace, shop):
    shared = configure(workspace, "claude-code project", shop=shop.entry, off=shop.entry)
    cursor = configure(workspace, "cursor project", shop=shop.entry)
    originals = shared.read_bytes(), cursor.read_bytes()
    git(workspace.folder, "init", "-q")
    git(workspace.folder, "add", shared, cursor)
    project = {"disabledMcpjsonServers": ["off"]}
    private = save(workspace, "home/.claude.json", json.dumps({"projects": {str(workspace.folder): project}}))

    assert "git tracks that file" in workspace.run("setup", "--yes").stdout
    assert (shared.read_bytes(), cursor.read_bytes()) == originals
    assert entries(private, "projects")[str(workspace.folder)]["mcpServers"] == {"shop": gate_entry(workspace, "shop")}
    assert "Nothing to change" in workspace.run("setup", "--yes", "--client", "claude-code").stdout

    private.write_text(json.dumps(json.loads(private.read_text()) | {"starts": 2}))
    workspace.run("setup", "--undo")
    assert not entries(private, "projects")[str(workspace.folder)].get("mcpServers")


@pytest.mark.parametrize(
    ("client", "settings", "expected"),
    [
        (
            "claude-code",
            {"type": "http", "oauth": {"clientId": "c", "callbackPort": 8080, "scopes": "a b"}},
            {"client_id": "c", "scopes": ["a", "b"], "redirect_uri": "http://localhost:8080/callback"},
        ),
        (
            "gemini",
            {"oauth": {"enabled": True, "clientId": "c", "clientSecret": "$SECRET", "scopes": ["a"]}},
            {"client_id": "c", "client_secret": "${SECRET}", "scopes": ["a"]},
        ),
        ("cursor", {"auth": {"CLIENT_ID": "${env:ID}"}}, {"client_id": "${ID}"}),
    ],
)
def test_sign_in_settings_move_to_the_policy(workspace, client, settings, expected):
    remote = workspace.mock("remote", [read_tool("far")], transport="http", token="t0ken")
    own = {"url": remote.url, "oauth": {"tokenUrl": f"{remote.url}/token"}}
    path = configure(workspace, client, remote={"url": remote.url} | settings, own=own)
    assert "askfirst login remote" in workspace.run("setup", "--yes").stdout
    assert policy(workspace)["servers"]["remote"]["oauth"] == expected
    assert entries(path)["own"] == own


@pytest.mark.parametrize("kind", [{"type": "sse"}, {}])
def test_a_server_on_the_older_transport_goes_behind_the_gate(workspace, kind):
    node = ["node", "--input-type=module", "--eval", (ROOT / "tests/node/sse_server.mjs").read_text()]
    with subprocess.Popen(node, cwd=ROOT / ".cache/node", stdout=subprocess.PIPE) as server:
        try:
            old = {"url": f"http://127.0.0.1:{int(server.stdout.readline())}/sse", "headers": {"X-Key": "sesame"}}
            path = configure(workspace, "claude-code", old=old | kind)
            workspace.run("setup", "--yes")
            client = start(workspace, entries(path)["old"])
            assert text_of(client.call("add", {"a": 2, "b": 3})) == "5"
            assert wait_until(lambda: workspace.json("log", "--tool", "add"), "the call's record")
        finally:
            server.kill()


def test_geminis_moved_home(workspace, shop):
    path = save(workspace, "moved/.gemini/settings.json", json.dumps({"mcpServers": {"shop": shop.entry}}))
    workspace.run("setup", "--yes", GEMINI_CLI_HOME=str(workspace.folder / "moved"))
    assert entries(path) == {"shop": gate_entry(workspace, "shop")} and "BeforeTool" in entries(path, "hooks")


def test_opencodes_own_form_of_entry(workspace, shop):
    entry = {"type": "local", "command": shop.command, "environment": {"KEY": "{env:MINE}", "REGION": "eu"}}
    path = save(workspace, "home/.config/opencode/opencode.jsonc", json.dumps({"mcp": {"shop": entry}}))
    original = path.read_bytes()
    workspace.run("setup", "--yes")
    command = [str(binary()), *gate_entry(workspace, "shop")["args"]]
    assert entries(path, "mcp") == {"shop": entry | {"command": command, "environment": {"KEY": "{env:MINE}"}}}
    assert policy(workspace)["servers"]["shop"]["env"] == {"KEY": "${KEY:-}", "REGION": "eu"}
    assert "Nothing to change" in workspace.run("setup", "--yes").stdout
    workspace.run("setup", "--undo")
    assert path.read_bytes() == original and not path.with_name("plugins").joinpath("askfirst.js").exists()
