"""Clients that send what they should not, servers that misbehave, and a policy file that changes."""

import json

import pytest
from support import RpcError, call_of, destructive_tool, read_tool, text_of, tool, wait_until
from support.doors import ERAS, TRANSPORTS, asking_policy


def call_line(arguments, name="look", more=""):
    return (
        f'{{"jsonrpc":"2.0","id":"x","method":"tools/call","params":{{"name":"{name}","arguments":{arguments}{more}}}}}'
    )


def reply_to(client, line):
    seen = len(client.received)
    client.send_raw(line)
    return wait_until(lambda: [it for it in client.received[seen:] if "method" not in it], f"a reply to {line[:80]}")[0]


def failure_of(client, name):
    """What the agent is told of a call that went wrong, in whichever form."""
    try:
        result = client.call(name)
    except RpcError as error:
        return error.message
    assert result["isError"]
    return text_of(result)


@pytest.fixture
def shop(workspace):
    cased = {"inputSchema": {"type": "object", "properties": {"v": {}, "V": {}}}}
    shop = workspace.mock("shop", [read_tool("look"), tool("cased", cased), destructive_tool("erase")])
    workspace.write_policy({"servers": {"shop": shop.entry}})
    return shop


def test_each_malformed_message_gets_its_cause_and_nothing_is_sent(workspace, shop):
    client = workspace.connect()
    for line, code, cause in [
        ("hello", -32700, "invalid JSON"),
        (call_line("{}")[:-5], -32700, "invalid JSON"),
        (call_line("{}") + "{}", -32700, "the end"),
        (call_line('{"a":01}'), -32700, "a value"),
        (call_line('{"a":NaN}'), -32700, "a value"),
        (call_line('{"a":"\\x41"}'), -32700, "escape"),
        (call_line('{"a":"\xff"}').encode("latin-1"), -32700, "UTF-8"),
        ("7", -32600, "object"),
        ("[]", -32600, "batches"),
        (call_line("{}").replace('"2.0"', '"1.0"'), -32600, "jsonrpc"),
        (call_line("{}").replace('"x"', "null"), -32600, "`id`"),
        ('{"jsonrpc":"2.0","id":1,"method":"tools/call","params":["look"]}', -32600, "`params`"),
        (call_line('{"deep":[{"a":1,"\\u0061":2}]}'), -32600, "twice"),
        (call_line("{}", more=',"argumentſ":{"a":1}'), -32600, "letter case"),
        (call_line('{"a":1}').replace("arguments", "Arguments"), -32600, "letter case"),
        (call_line('{"a":' + "[" * 100_000 + "]" * 100_000 + "}"), -32600, "128"),
        (call_line('{"key":1,"\u212aey":2}'), -32602, "letter case"),
        (call_line("[1]"), -32602, "object"),
        (call_line('"{}"'), -32602, "object"),
        (call_line("{}").replace('"look"', "7"), -32602, "`name`"),
        (call_line("{}").replace("tools/call", "Tools/Call"), -32601, "not found"),
        (call_line("{}").replace("tools/call", "tools/invoke"), -32601, "not found"),
    ]:
        error = reply_to(client, line)["error"]
        assert (error["code"], cause in error["message"]) == (code, True), (line[:120], error)
    assert shop.calls() == []
    assert text_of(client.call("look")) == "{}"


def test_what_is_unusual_but_plain_passes(workspace, shop):
    client = workspace.connect(greet=False)
    client.send_raw("\r")
    for line in [
        "\ufeff" + call_line("{}") + "\r",
        call_line("null"),
        '{"jsonrpc":"2.0","id":1e3,"method":"tools\\/call","params":{"name":"l\\u006fok"}}',
        call_line('{"a":' + "[" * 120 + "]" * 120 + "}"),
        call_line('{"v":1,"V":2}', "cased"),
        call_line('{"inner":{"v":1,"V":2}}'),
    ]:
        assert not reply_to(client, line)["result"].get("isError"), line
    assert len(shop.calls()) == 6


def test_a_reply_may_split_a_character_and_must_be_utf8(workspace):
    result = '{"content": [{"type": "text", "text": "%s"}]}'
    tools = [
        read_tool("split", drip="utf-8", raw=result % "é€🙂"),
        read_tool("latin", drip="latin-1", raw=result % "é"),
    ]
    workspace.write_policy({"servers": {"web": workspace.mock("web", tools, transport="http").entry}})
    client = workspace.connect()
    assert text_of(client.call("split")) == "é€🙂"
    assert "not UTF-8" in failure_of(client, "latin")


@pytest.mark.parametrize("transport", TRANSPORTS)
def test_the_size_limit_holds_both_ways(workspace, transport):
    tools = [read_tool("fits", size=90_000), read_tool("floods", size=3_000_000)]
    tools += [read_tool("streams", size=3_000_000, stream=True)]
    server = workspace.mock("big", tools, transport=transport)
    workspace.write_policy({"servers": {"big": server.entry}, "limits": {"message": 100_000}})
    client = workspace.connect()
    id_last = json.dumps({"method": "tools/call", "params": {"text": "x" * 3_000_000}, "jsonrpc": "2.0", "id": "x"})
    for line in [call_line(json.dumps({"text": "x" * 3_000_000}), "fits"), id_last]:
        reply = reply_to(client, line)
        assert reply["id"] == "x" and "limits.message" in reply["error"]["message"]
    assert server.calls() == []
    assert all("limits.message" in failure_of(client, name) for name in ["floods", "streams"])
    assert len(text_of(client.call("fits", {"text": "x" * 90_000}))) == 90_000


def test_a_result_on_several_lines_reaches_a_stdio_client_on_one(workspace):
    pretty = json.dumps({"content": [{"type": "text", "text": "a\nb" * 20_000}]}, indent=2)
    tools = [read_tool("plain", raw=pretty), read_tool("streamed", raw=pretty, stream=True)]
    workspace.write_policy({"servers": {"web": workspace.mock("web", tools, transport="http").entry}})
    client = workspace.connect()
    assert client.call("plain") == client.call("streamed") == json.loads(pretty)


def test_dead_silent_and_noisy_servers_do_not_hold_up_the_rest(workspace, shop):
    gone = workspace.mock("gone", [], transport="http")
    gone.stop()
    servers = {
        "shop": shop.entry,
        "noisy": workspace.mock("noisy", [read_tool("chat")], noise='Starting up\n{"level":"info"}\n\nno break').entry,
        "silent": workspace.mock("silent", [read_tool("never")], held=True).entry,
        "missing": {"command": str(workspace.folder / "no-such-program")},
        "crashing": {
            "command": "/bin/sh",
            "args": ["-c", "echo bad key $KEY >&2; exit 3"],
            "env": {"KEY": "s3cr3t-v4lue"},
        },
        "gone": gone.entry,
    }
    workspace.write_policy({"servers": servers})
    client = workspace.connect()
    assert text_of(client.call("look")) == text_of(client.call("chat")) == "{}"
    assert client.tools() == ["look", "cased", "erase", "chat"]
    for cause in ["no-such-program` could not be started", "exit status: 3", "bad key ***", "cannot be reached"]:
        wait_until(lambda cause=cause: cause in client.stderr, cause)
    assert "s3cr3t" not in client.stderr
    assert client.close() == 0


@pytest.mark.parametrize("on_probe", ["exit", "silence", "wrong id"])
def test_old_servers_that_take_the_probe_badly(workspace, on_probe):
    server = workspace.mock("old", [read_tool("look")], on_probe=on_probe)
    workspace.write_policy({"servers": {"old": server.entry}})
    client = workspace.connect(era="new")
    wait_until(client.tools, "the server's tools")
    assert text_of(client.call("look")) == "{}"
    assert len(server.calls()) == 1


@pytest.mark.parametrize("era", ERAS)
def test_a_server_that_dies_in_a_call_is_restarted_and_the_call_is_not_repeated(workspace, era):
    server = workspace.mock(
        "frail", [read_tool("look"), read_tool("trip", exit=9), destructive_tool("fall", exit=9)], era=era
    )
    workspace.write_policy(asking_policy(frail=server))
    client = workspace.connect()
    assert "exit status: 9" in failure_of(client, "trip")
    workspace.run("approve", call_of(client.call("fall"))["id"])
    assert call_of(client.call("fall"))["status"] == "unknown"
    assert text_of(client.call("look")) == "{}"
    assert [call["name"] for call in server.calls()] == ["trip", "fall", "look"]


@pytest.mark.parametrize("era", ERAS)
def test_an_http_server_that_restarts_is_taken_up_again(workspace, era):
    server = workspace.mock("web", [read_tool("look"), read_tool("sick", status=502)], era=era, transport="http")
    workspace.write_policy({"servers": {"web": server.entry}})
    client = workspace.connect()
    assert "502" in failure_of(client, "sick")
    server.stop()
    assert "`web`" in failure_of(client, "look")
    server.start()
    assert text_of(client.call("look")) == "{}"
    assert [call["name"] for call in server.calls()] == ["sick", "look"]


def test_a_server_gets_its_own_environment_and_none_of_the_gates_keys(workspace, shop):
    workspace.env |= {"ASKFIRST_KEY": "", "CLOUD_SECRET": "hush", "WANTED": "yes"}
    workspace.write_policy({"servers": {"shop": shop.entry | {"env": {"GIVEN": "${WANTED}"}}}})
    workspace.connect().call("look")
    env = shop.journal()[0]["env"]
    assert env["GIVEN"] == "yes" and "PATH" in env
    assert not [name for name in env if name.startswith("ASKFIRST") or name in ["CLOUD_SECRET", "WANTED"]]


def test_an_edit_is_taken_up_and_a_broken_one_is_not(workspace, shop):
    client = workspace.connect()
    assert "erase" in client.tools()
    workspace.write_policy({"servers": {"shop": shop.entry | {"deny": ["erase"]}}})
    client.wait_for(lambda message: message.get("method") == "notifications/tools/list_changed")
    wait_until(lambda: "erase" not in client.tools(), "the edit")

    workspace.write_policy({"servers": {"shop": shop.entry | {"denny": ["erase"]}}})
    wait_until(lambda: "denny" in client.stderr, "the complaint")
    assert client.tools() == ["look", "cased"] and text_of(client.call("look")) == "{}"
    assert len(shop.pids()) == 1


def test_a_gate_that_cannot_start_says_why(workspace, shop):
    assert "nobody" in workspace.run("mcp", "--agent", "nobody", code=2).stderr
    assert "nowhere" in workspace.run("mcp", "--server", "nowhere", code=2).stderr
    workspace.write_policy("servres: {}")
    done = workspace.run("mcp", code=2)
    assert "servres" in done.stderr and done.stdout == ""


def test_requests_piped_in_are_answered_before_the_gate_exits(workspace, shop):
    workspace.write_policy(asking_policy("10m", shop=shop))
    lines = [call_line("{}"), call_line("{}", "erase").replace('"x"', '"y"')]
    replies = map(json.loads, workspace.run("mcp", input="\n".join(lines)).stdout.splitlines())
    results = {reply["id"]: reply["result"] for reply in replies if "id" in reply}
    assert text_of(results["x"]) == "{}" and call_of(results["y"])["id"] == workspace.parked()["id"]
