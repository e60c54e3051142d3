"""The official clients and servers, through the gate."""

import os
import signal
import subprocess

import pytest
from support import binary, call_of, destructive_tool, read_tool, text_of, wait_until
from support.doors import ERAS, TRANSPORTS, asking_policy
from support.sdk import CLIENTS, NODE_MODULES, SdkClient, server_command

COLOUR = {"type": "object", "properties": {"colour": {"type": "string"}}}
QUESTION = {"method": "elicitation/create", "params": {"message": "Which colour?", "requestedSchema": COLOUR}}


def stdio_target(workspace):
    """The shell notes its process id, and then becomes the gate."""
    script = f'echo $$ >> "{workspace.folder}/gates"; exec "$0" mcp'
    return {"command": "/bin/sh", "args": ["-c", script, str(binary())], "env": workspace.env}


@pytest.fixture(scope="module")
def sdk_http_servers():
    servers = {major: subprocess.Popen([*server_command(major), "--http"], stdout=subprocess.PIPE) for major in "12"}
    yield {major: f"http://127.0.0.1:{int(server.stdout.readline())}/mcp" for major, server in servers.items()}
    for server in servers.values():
        server.kill()
        server.wait()


@pytest.mark.parametrize("kind", CLIENTS)
def test_the_filesystem_server_from_read_to_rejection(workspace, kind):
    files = workspace.folder / "files"
    files.mkdir()
    note = files / "note.txt"
    note.write_text("first")
    program = NODE_MODULES / "@modelcontextprotocol/server-filesystem/dist/index.js"
    workspace.write_policy(asking_policy(files={"command": "node", "args": [str(program), str(files)]}))
    write = {"path": str(note), "content": "second"}

    with SdkClient(kind, stdio_target(workspace)) as client:
        assert {"read_text_file", "write_file", "askfirst_resume"} <= set(client.tools())
        assert text_of(client.call("read_text_file", {"path": str(note)})) == "first"
        waiting = client.call("write_file", write)
        assert waiting["isError"] and call_of(waiting)["status"] == "pending"
        assert note.read_text() == "first"
        os.kill(int((workspace.folder / "gates").read_text().split()[-1]), signal.SIGKILL)

    with SdkClient(kind, stdio_target(workspace)) as client:
        client.tools()
        workspace.run("approve", call_of(waiting)["id"])
        assert not client.call("write_file", write).get("isError")
        assert note.read_text() == "second"

        note.write_text("changed by hand")
        assert not client.call("askfirst_resume", {"id": call_of(waiting)["id"]}).get("isError")
        again = client.call("write_file", write)
        assert call_of(again)["status"] == "pending" and call_of(again)["id"] != call_of(waiting)["id"]
        workspace.run("reject", call_of(again)["id"], "--reason", "it is fine as it is")
        rejected = client.call("write_file", write)
        assert rejected["isError"] and "it is fine as it is" in text_of(rejected)
        assert note.read_text() == "changed by hand"


@pytest.mark.parametrize("transport", TRANSPORTS)
@pytest.mark.parametrize("kind", CLIENTS)
def test_each_client_reaches_each_kind_of_server(workspace, sdk_http_servers, kind, transport):
    tools = [read_tool("look"), read_tool("choose", ask=QUESTION), destructive_tool("erase", ask=QUESTION)]
    mocks = {
        f"{era}_{way}_": workspace.mock(era + way, tools, era=era, transport=way) for era in ERAS for way in TRANSPORTS
    }
    entries = {prefix: mock.entry for prefix, mock in mocks.items()}
    entries |= {f"sdk{major}_": {"url": url} for major, url in sdk_http_servers.items()}
    workspace.write_policy(asking_policy("50s", **{name: it | {"prefix": name} for name, it in entries.items()}))
    target = stdio_target(workspace) if transport == "stdio" else {"url": workspace.serve("--no-auth")[0] + "/mcp"}

    with SdkClient(kind, target) as client:
        wait_until(lambda: len(client.tools()) == 4 * 3 + 2 + 1, "every server's tools")
        for major in sdk_http_servers:
            assert client.call(f"sdk{major}_add", {"a": 2, "b": 3})["structuredContent"] == {"result": 5}
        for prefix, mock in mocks.items():
            assert text_of(client.call(prefix + "look", {"at": prefix})) == f'{{"at": "{prefix}"}}'
            assert "green" in text_of(client.call(prefix + "choose"))
            client.begin_call(prefix + "erase")
            call = workspace.parked()
            assert mock.calls("erase") == []
            workspace.run("approve", call["id"])
            assert "green" in text_of(client.result())
            assert len([leg for leg in mock.calls("erase") if "requestState" not in leg]) == 1


@pytest.mark.parametrize("era", ERAS)
def test_the_sdks_stdio_servers(workspace, era):
    commands = {f"sdk{major}_": server_command(major) for major in "12"}
    entries = {name: {"command": it[0], "args": it[1:], "prefix": name} for name, it in commands.items()}
    workspace.write_policy({"servers": entries})
    client = workspace.connect(era=era)
    wait_until(lambda: client.tools() == ["sdk1_add", "sdk2_add"], "both servers")
    for name in entries:
        assert client.call(name + "add", {"a": 2, "b": 3})["structuredContent"] == {"result": 5}
