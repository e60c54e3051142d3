"""Servers that are slow to start, and servers that stop reading."""

import os
import signal

import pytest
from support import destructive_tool, read_tool, text_of, wait_until
from support.doors import ERAS, asking_policy
from support.sdk import NODE_MODULES, server_command


def late(command, **more):
    """It starts after the gate has stopped waiting for an answer to its first probe."""
    return {"command": "/bin/sh", "args": ["-c", 'sleep 4; exec "$@"', "sh", *command], **more}


def test_official_servers_that_start_late_connect(workspace):
    files = ["node", str(NODE_MODULES / "@modelcontextprotocol/server-filesystem/dist/index.js"), str(workspace.folder)]
    servers = {f"sdk{major}": late(server_command(major), prefix=f"sdk{major}_") for major in "12"}
    workspace.write_policy({"servers": servers | {"files": late(files, timeout="2s")}})
    client = workspace.connect(era="new")
    wait_until(lambda: {"sdk1_add", "sdk2_add", "read_text_file"} <= set(client.tools()), "every server's tools")
    assert client.call("sdk2_add", {"a": 2, "b": 3})["structuredContent"] == {"result": 5}
    assert client.stderr == ""


@pytest.mark.parametrize("era", ERAS)
def test_late_servers_of_each_kind_are_heard_beside_a_quick_one(workspace, era):
    kinds = {"old": {}, "new": {"era": "new"}, "both": {"era": "both"}, "muddled": {"on_probe": "wrong id"}}
    mocks = {name: workspace.mock(name, [read_tool(name)], instructions=name, **it) for name, it in kinds.items()}
    servers = {name: late(mock.command) for name, mock in mocks.items()}
    workspace.write_policy({"servers": servers | {"quick": workspace.mock("quick", [read_tool("quick")]).entry}})
    client = workspace.connect(era=era)
    assert client.about["instructions"].split() == list(kinds)
    for name, mock in mocks.items():
        assert text_of(client.call(name)) == "{}"
        assert len(mock.pids()) == 1 and len(mock.messages("server/discover")) <= 1


def test_a_server_that_misses_the_greeting_gives_the_instructions_of_its_last_start(workspace):
    slow = workspace.mock("slow", [read_tool("slow")], instructions="Go slowly.")
    workspace.write_policy({"servers": {"slow": slow.entry, "quick": workspace.mock("quick", []).entry}})
    first = workspace.connect()
    assert text_of(first.call("slow")) == "{}"
    slow.update(held=True)
    assert workspace.connect().about["instructions"] == "Go slowly."


def test_a_server_that_stops_reading_is_restarted_and_unread_calls_run_once(workspace):
    servers = {name: workspace.mock(name, [destructive_tool(name)]) for name in ["small", "large"]}
    workspace.write_policy(asking_policy("50s", **servers))
    client = workspace.connect()
    wait_until(lambda: set(servers) <= set(client.tools()), "both servers")
    requests = {}
    # The large call does not fit in the pipe.
    sizes = {"small": 1, "large": 1 << 20}
    for name, size in sizes.items():
        os.kill(servers[name].pids()[0], signal.SIGSTOP)
        requests[name] = client.begin_call(name, {"text": "x" * size})
        workspace.run("approve", workspace.parked()["id"])
    for name, server in servers.items():
        assert "NOT run yet" in text_of(client.result(requests[name]))
        assert not client.call(name, {"text": "x" * sizes[name]}).get("isError")
        assert (len(server.pids()), len(server.calls())) == (2, 1)
    assert "read nothing" in client.stderr


def test_a_call_that_a_stuck_server_never_read_is_checked_again(workspace, serve):
    shop = workspace.mock("shop", [destructive_tool("erase")])
    workspace.write_policy(asking_policy(shop=shop))
    server = serve()
    owner, manager = server.key("owner"), server.person("manager", "approver")
    call = owner.call("erase")
    os.kill(shop.pids()[-1], signal.SIGSTOP)
    manager.approve(call)
    wait_until(lambda: owner.fetch(call)["status"] == "running", "the claim")
    workspace.run("people", "remove", "manager")
    wait_until(lambda: owner.fetch(call)["status"] != "running", "the restart", patience=60)
    wait_until(lambda: owner.fetch(call)["status"] == "pending", "the recount")
    assert shop.calls() == []


def test_a_call_is_asked_again_if_its_server_would_run_it_in_another_folder(workspace):
    shop = workspace.mock("shop", [destructive_tool("erase")])
    workspace.write_policy(asking_policy(shop=shop))
    workspace.connect().call("erase")
    call = workspace.parked()["id"]
    workspace.run("approve", call)
    workspace.folder = workspace.folder / "other"
    workspace.folder.mkdir()
    workspace.connect().call("erase")
    assert (workspace.parked()["id"], shop.calls()) == (call, [])
    assert str(workspace.folder) in workspace.run("show", call).stdout
