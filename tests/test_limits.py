"""Each stated limit at its default, just below and far above, in a process whose memory and processor time are capped."""

import json
import resource
import sqlite3
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import RpcError, binary, call_of, destructive_tool, read_tool, text_of, wait_until
from support.serve import ok, refused

MIB = 1 << 20
CAPS = {resource.RLIMIT_DATA: 768 * MIB, resource.RLIMIT_CPU: 40}
POLICY = {
    "tools": {
        "erase": {"does": "destroy"},
        "query": {"sql": "text", "dialect": "postgres"},
        "run": {"shell": "text"},
    },
    "tool_policy_defaults": {"destructive": "ask"},
    "approvals": {"hold": "0s", "notify": False},
}


def capped(holder, caps=CAPS):
    """Caps the process of a server or a client, which dies if it takes more."""
    for kind, most in caps.items():
        resource.prlimit(holder.process.pid, kind, (most, resource.RLIM_INFINITY))
    return holder


def run_capped(workspace, *args, input=b""):
    script = f'ulimit -d {CAPS[resource.RLIMIT_DATA] // 1024} && ulimit -t {CAPS[resource.RLIMIT_CPU]} && exec "$@"'
    command = ["sh", "-c", script, "sh", binary(), *args]
    done = subprocess.run(
        command, input=input, env=workspace.env, cwd=workspace.folder, capture_output=True, check=False
    )
    assert done.returncode >= 0, f"it hit a cap: {done.stderr[-500:]}"
    return done.returncode, (done.stdout + done.stderr).decode()


def nested(depth):
    return "[" * depth + "]" * depth


@pytest.fixture
def shop(workspace):
    big = [read_tool("large", size=31 * MIB), read_tool("huge", size=100 * MIB)]
    shop = workspace.mock("shop", [read_tool("look", text="seen"), destructive_tool("drop"), *big])
    workspace.write_policy(POLICY | {"servers": {"shop": shop.entry}})
    return shop


@pytest.fixture
def owner(workspace, serve):
    workspace.write_policy(POLICY)
    return capped(serve()).key("owner")


def test_a_message_over_mcp(workspace, shop):
    client = capped(workspace.connect())
    assert text_of(client.call("look", {"text": "x" * (32 * MIB - 200)})) == "seen"
    assert len(text_of(client.call("large"))) == 31 * MIB
    assert "limits.message" in text_of(client.call("huge"))
    # More than the cap, so it cannot have been held.
    client.process.stdin.write(b'{"jsonrpc":"2.0","id":"far","method":"ping","params":{"a":"')
    for _ in range(1024):
        client.process.stdin.write(b"x" * MIB)
    client.send_raw('"}}')
    with pytest.raises(RpcError, match="limits.message"):
        client.result("far")
    assert text_of(client.call("look")) == "seen"


def test_a_message_over_the_api(owner):
    call = owner.call("erase", {"text": "x" * (8 * MIB)}, snapshot="y" * (24 * MIB - 200))
    assert call["status"] == "pending" and len(call["arguments"]["text"]) == 8 * MIB
    assert "limits.message" in refused(owner.post("/v1/calls", content=b" " * (33 * MIB)), 413)
    [record] = owner.all("/v1/log", event="decided")
    assert len(json.dumps(record)) < 20_000


def test_nesting(workspace, shop, owner):
    workspace.write_policy(POLICY | {"servers": {"shop": shop.entry}})
    client = capped(workspace.connect())

    def over_mcp(depth):
        params = f'{{"name":"drop","arguments":{{"a":{nested(depth - 3)}}}}}'
        client.send_raw(f'{{"jsonrpc":"2.0","id":"{depth}","method":"tools/call","params":{params}}}')
        return client.result(str(depth))

    def over_the_api(depth):
        body = f'{{"tool":"erase","arguments":{{"a":{nested(depth - 2)}}}}}'
        return owner.post("/v1/calls", content=body, headers={"content-type": "application/json"})

    deepest = call_of(over_mcp(128))["id"]
    assert over_the_api(128).status_code == 202
    for depth in [129, 4_000_000]:
        with pytest.raises(RpcError, match="128"):
            over_mcp(depth)
        assert "limits.nesting" in refused(over_the_api(depth), 400)
    # The stored forms wrap the arguments in further levels.
    assert len(workspace.pending()) == 2 and workspace.run("pending").stdout and workspace.run("show", deepest).stdout
    workspace.run("approve", deepest, "--for", "1h")
    assert not client.call("askfirst_resume", {"id": deepest}).get("isError")
    assert workspace.log() and workspace.run("log").stdout and workspace.run("log", "verify").stdout


@pytest.mark.parametrize(("tool", "form"), [("query", "SELECT '{}'"), ("run", "echo '{}'")])
def test_text_for_an_inspector(workspace, tool, form):
    workspace.write_policy(POLICY)
    texts = [form.format("x" * (size - len(form) + 2)) for size in [MIB, MIB + 1, 30 * MIB]]
    requests = "".join(json.dumps({"tool": tool, "arguments": {"text": text}}) + "\n" for text in texts)
    _, output = run_capped(workspace, "decide", "--json", input=requests.encode())
    answers = [json.loads(line) for line in output.splitlines()]
    assert [(it["does"], it["decision"]) for it in answers] == [("read", "allow"), *[("unknown", "ask")] * 2]
    assert "limits.inspector_text" in json.dumps(answers[1]["because"])


def test_pending_calls_and_the_length_of_a_page(owner):
    with ThreadPoolExecutor(16) as pool:
        answers = list(pool.map(lambda _: owner.post("/v1/calls", json={"tool": "erase"}), range(1300)))
    assert sorted(answer.status_code for answer in answers) == [202] * 1000 + [429] * 300
    assert "limits.pending" in refused(owner.post("/v1/calls", json={"tool": "erase"}), 429)
    [oldest] = ok(owner.get("/v1/calls?limit=1"))["data"]
    owner.approve(oldest)
    assert owner.call("erase")["status"] == "pending"
    assert [len(ok(owner.get(f"/v1/calls?limit={limit}"))["data"]) for limit in [1000, 10**9]] == [1000, 1000]


def test_the_parts_of_a_request(owner):
    def with_key(length):
        return owner.post("/v1/calls", json={"tool": "erase"}, headers={"Idempotency-Key": "k" * length})

    call = ok(with_key(1024))
    assert "1024" in with_key(50_000).text
    for span in ["91d", "100000000y"]:
        assert "90 days" in owner.decide(call, "approve", grant={"for": span}).text
    assert "10000" in owner.decide(call, "reject", reason="x" * (10 * MIB)).text
    assert ok(owner.decide(call, "reject", reason="x" * 10_000))["status"] == "rejected"
    assert owner.approve(owner.call("erase"), grant={"for": "90d"})["status"] == "approved"
    assert ok(owner.get(f"/v1/calls/{call['id']}?wait={10**18}"))["status"] == "rejected"


@pytest.mark.parametrize(("size", "fits"), [(MIB - 100, True), (20 * MIB, False)])
def test_a_preview(workspace, size, fits):
    shop = workspace.mock("shop", [read_tool("look", size=size), destructive_tool("drop")])
    tools = [{"name": "look", "read_only": True}, {"name": "drop", "confirm": {"preview": "look"}}]
    workspace.write_policy(POLICY | {"servers": {"shop": shop.entry | {"tools": tools}}})
    capped(workspace.connect()).call("drop")
    call = workspace.parked()
    assert len(call["preview"]) == size if fits else "1 MiB" in call["preview_error"]


@pytest.mark.parametrize("kind", ["policy", "catalog", "document"])
def test_a_file(workspace, kind):
    workspace.write_policy({"servers": {"shop": {"command": "unused"}}})
    path = workspace.folder / "file.json"
    document = {"openapi": "3.1.0", "servers": [{"url": "https://example.com"}], "paths": {"/a": {"get": {}}}}
    text, command = {
        "policy": ({"tools": {"a": {}}}, ["decide", "a", "--config", path]),
        "catalog": ([{"name": "a"}], ["decide", "a", "--catalog", f"shop={path}"]),
        "document": (document, ["import", path]),
    }[kind]
    path.write_text(json.dumps(text).ljust(32 * MIB))
    code, output = run_capped(workspace, *command)
    assert code == 0, output[:1000]
    with path.open("ab") as file:
        file.truncate(10_000 * MIB)
    code, output = run_capped(workspace, *command)
    assert code != 0 and "32 MiB" in output, output[:1000]


def test_the_input_of_a_hook(workspace):
    workspace.write_policy(POLICY)

    def hook(size):
        arguments = {"file_path": "notes.txt", "content": "x" * size}
        event = {"hook_event_name": "PreToolUse", "cwd": "/srv", "tool_name": "Write", "tool_input": arguments}
        return run_capped(workspace, "hook", "claude", input=json.dumps(event).encode())[1]

    assert "deny" not in hook(32 * MIB - 200)
    assert "deny" in (answer := hook(200 * MIB)) and "32 MiB" in answer


def test_a_full_disk_refuses_what_it_cannot_record_and_loses_nothing(workspace, shop, serve):
    server = serve()
    owner = server.key("owner")
    parked = owner.call("drop", {"n": 0})
    approved = call_of((client := workspace.connect()).call("drop", {"n": 1}))
    owner.approve(approved)
    for gate in [server, client]:
        capped(gate, {resource.RLIMIT_FSIZE: 1})
    assert "store" in refused(owner.post("/v1/calls", json={"tool": "drop"}), 503)
    refused(owner.decide(parked, "approve"), 503)
    assert "NOT run" in text_of(client.call("drop", {"n": 1}))
    assert shop.calls() == []

    # Reads go on until the log's queue is full.
    answers = [client.result(it) for _ in range(42) for it in [client.begin_call("look") for _ in range(100)]]
    passed = sum(not answer.get("isError") for answer in answers)
    assert 4000 < passed <= 4096 and "queue" in text_of(answers[-1])

    for gate in [server, client]:
        capped(gate, {resource.RLIMIT_FSIZE: resource.RLIM_INFINITY})
    assert owner.outcome(owner.approve(parked))["status"] == "succeeded"
    assert not client.call("drop", {"n": 1}).get("isError")
    assert shop.arguments("drop") == [{"n": 0}, {"n": 1}]
    with sqlite3.connect(workspace.store) as db:
        count = "SELECT count(*) FROM log WHERE tool = 'look' AND event = 'decided'"
        wait_until(lambda: db.execute(count).fetchone() == (passed,), "every read to be in the log")
    workspace.run("log", "verify")
