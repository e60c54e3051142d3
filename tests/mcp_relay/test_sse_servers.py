"""Servers on the HTTP+SSE transport of 2024-11-05, reached by a plain `url`."""

import subprocess

import pytest
from support import ROOT, call_of, read_tool, text_of
from support.doors import ERAS, TRANSPORTS, asking_policy, connect
from support.sdk import server_command

NODE = ["node", "--input-type=module", "--eval", (ROOT / "tests/node/sse_server.mjs").read_text()]


@pytest.fixture
def start():
    processes = []

    def start(*command):
        processes.append(subprocess.Popen(command, cwd=ROOT / ".cache/node", stdout=subprocess.PIPE))
        return {"url": f"http://127.0.0.1:{int(processes[-1].stdout.readline())}/sse", "headers": {"X-Key": "sesame"}}

    yield start
    for process in processes:
        process.kill()
        process.communicate()


@pytest.mark.parametrize("transport", TRANSPORTS)
@pytest.mark.parametrize("era", ERAS)
def test_calls_are_gated_and_questions_relayed(workspace, start, era, transport):
    workspace.write_policy(asking_policy("50s", older=start(*NODE)))
    green = {"action": "accept", "content": {"colour": "green"}}
    client = connect(workspace, transport, era=era, capabilities={"elicitation": {"form": {}}}, answer=lambda _: green)
    assert client.about["instructions"] == "Add with care."
    assert text_of(client.call("add", {"a": 2, "b": 3})) == "5"
    assert text_of(client.call("choose")) == "green"
    erasing = client.begin_call("erase")
    call = workspace.parked()
    assert text_of(client.call("count")) == "0"
    workspace.run("approve", call["id"])
    assert text_of(client.result(erasing)) == "erased 1"


@pytest.mark.parametrize("major", "12")
def test_the_python_sdks_servers(workspace, start, major):
    workspace.write_policy({"servers": {"sums": start(*server_command(major), "--sse")}})
    assert workspace.connect().call("add", {"a": 2, "b": 3})["structuredContent"] == {"result": 5}


def test_a_call_whose_stream_ends_is_unknown_and_the_next_gets_a_new_session(workspace, start):
    workspace.write_policy(asking_policy("50s", older=start(*NODE)))
    client = workspace.connect()
    request = client.begin_call("hang_up")
    workspace.run("approve", workspace.parked()["id"])
    assert call_of(client.result(request))["status"] == "unknown"
    assert text_of(client.call("count")) == "1"


def test_a_refusal_and_a_wrong_address_are_named(workspace, start):
    entry = start(*NODE)
    workspace.write_policy({"servers": {"keyless": {"url": entry["url"]}, "lost": entry | {"url": entry["url"] + "x"}}})
    assert "401" in workspace.run("inspect", "keyless", code=1).stderr
    assert "404" in workspace.run("inspect", "lost", code=1).stderr


def test_headers_go_to_no_other_origin(workspace, start):
    other = workspace.mock("other", [read_tool("look")], transport="http")
    workspace.write_policy({"servers": {"older": start(*NODE, other.url)}})
    assert "another origin" in workspace.run("inspect", "older", code=1).stderr
    assert other.messages("initialize") == []
