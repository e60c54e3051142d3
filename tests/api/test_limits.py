"""Each stated limit at its default, just below and far above, in a process whose memory and processor time are capped."""

import json
import resource
import secrets
import sqlite3
import subprocess
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from support import OLD, HttpClient, RpcError, binary, call_of, destructive_tool, read_tool, text_of, wait_until
from support.model import Chat, calls, says
from support.serve import ok, refused

MIB = 1 << 20
CAPS = {resource.RLIMIT_DATA: 768 * MIB, resource.RLIMIT_CPU: 40}
DOCUMENT = {"openapi": "3.1.0", "servers": [{"url": "https://example.com"}], "paths": {"/a": {"get": {}}}}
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


def decide(workspace, *requests):
    lines = "".join(f"{json.dumps(request)}\n" for request in requests)
    return [
        json.loads(line) for line in run_capped(workspace, "decide", "--json", input=lines.encode())[1].splitlines()
    ]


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
        body = f'{{"tool":"erase","arguments":{{"a":{nested(depth - 1)}}}}}'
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
    answers = decide(workspace, *({"tool": tool, "arguments": {"text": text}} for text in texts))
    assert [(it["does"], it["decision"]) for it in answers] == [("read", "allow"), *[("unknown", "ask")] * 2]
    assert "limits.inspector_text" in json.dumps(answers[1]["because"])


@pytest.mark.parametrize(
    ("tool", "start", "opening", "core", "closing", "depth"),
    [("query", "SELECT ", "(", "1", ")", 95), ("run", "", "echo $(", "ls", ")", 15)],
)
def test_nesting_for_an_inspector(workspace, tool, start, opening, core, closing, depth):
    workspace.write_policy(POLICY)
    texts = [start + opening * count + core + closing * count for count in [depth, 100_000]]
    answers = decide(workspace, *({"tool": tool, "arguments": {"text": text}} for text in texts))
    assert [answer["does"] for answer in answers] == ["read", "unknown"]


def test_a_request_to_decide(workspace):
    workspace.write_policy(POLICY)
    requests = [{"tool": "erase", "arguments": {"text": "x" * size}} for size in [32 * MIB - 100, 200 * MIB, 1]]
    below, above, after = decide(workspace, *requests)
    assert below["decision"] == after["decision"] == "ask" and "limits.message" in above["error"]


def test_a_condition(workspace):
    def load(when):
        workspace.write_policy(json.dumps(POLICY | {"rules": [{"name": "a", "when": when, "then": "deny"}]}))
        return run_capped(workspace, "check")

    assert load(f"args.a == '{'x' * (4096 - 12)}'")[0] == 0
    code, output = load("1 + " * MIB + "1 > 0")
    assert code == 1 and "4096" in output and len(output) < 10_000, output[:1000]

    assert load("args.a.all(x, args.a.all(y, args.a.exists(z, x + y + z >= 0))) == false")[0] == 0
    answers = decide(workspace, *({"tool": "erase", "arguments": {"a": [0] * count}} for count in [20, 100_000]))
    assert [answer["decision"] for answer in answers] == ["ask", "deny"]


def test_the_values_that_a_condition_reads(workspace):
    workspace.write_policy(POLICY | {"rules": [{"name": "a", "when": "args.n > 1", "then": "deny"}]})
    values = [[0] * 199_990, '\\",' * MIB, [0] * (5 * MIB)]
    answers = decide(workspace, *({"tool": "erase", "arguments": {"n": 1, "a": it}} for it in values))
    assert [answer["decision"] for answer in answers] == ["ask", "ask", "deny"]
    assert "200,000" in json.dumps(answers[2]["because"])


def test_what_the_log_keeps_of_arguments(owner):
    many = {f"key {number}": "x" * 4000 for number in range(1000)}
    kept = [{"text": "x" * 4090}, dict(list(many.items())[:4])]
    for arguments in [*kept, {"text": "x" * MIB}, many]:
        owner.call("erase", arguments)
    logged = [record["arguments"] for record in owner.all("/v1/log", event="decided")]
    cut = [json.dumps(arguments) for arguments in logged if arguments not in kept]
    assert len(logged) == 4 and len(cut) == 2 and all("sha256" in it and len(it) < 17_000 for it in cut)


def test_the_schemas_of_an_imported_operation(workspace):
    def imported(width, depth):
        """Each level refers to the next `width` times."""
        below = [{"$ref": f"#/components/schemas/{level}"} for level in range(depth + 1)]
        fields = [{str(number): below[level + 1] for number in range(width)} for level in range(depth)]
        schemas = [*({"type": "object", "properties": it} for it in fields), {"type": "string", "pattern": "leaf"}]
        post = {"requestBody": {"content": {"application/json": {"schema": below[0]}}}}
        document = DOCUMENT | {"paths": {"/a": {"post": post}}, "components": {"schemas": dict(enumerate(schemas))}}
        (path := workspace.folder / "api.json").write_text(json.dumps(document))
        code, output = run_capped(workspace, "import", path)
        assert code == 0, output[:1000]
        return output.count("leaf")

    assert imported(21, 2) == 21 * 21
    assert imported(30, 12) <= 1000


def test_a_name_too_long_for_an_index_does_not_fail_the_commit(workspace, each_store):
    workspace.write_policy(POLICY | {"tool_policy_defaults": {"default": "ask"}})
    event = {"hook_event_name": "PreToolUse", "cwd": "/srv", "tool_name": secrets.token_hex(5000), "tool_input": {}}
    workspace.run("hook", "codex", input=json.dumps(event))
    assert workspace.parked()["tool"] == event["tool_name"]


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
    text, command = {
        "policy": ({"tools": {"a": {}}}, ["decide", "a", "--config", path]),
        "catalog": ([{"name": "a"}], ["decide", "a", "--catalog", f"shop={path}"]),
        "document": (DOCUMENT, ["import", path]),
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


def test_a_full_disk_refuses_what_it_cannot_record_and_loses_nothing(workspace, shop, serve, monkeypatch):
    # With this signal ignored, a write past a process's limit on file size fails as it does on a full disk.
    wrapper = workspace.folder / "askfirst"
    wrapper.write_text(f'#!/bin/sh\ntrap "" XFSZ\nexec "{binary()}" "$@"\n')
    wrapper.chmod(0o755)
    monkeypatch.setenv("ASKFIRST_BIN", str(wrapper))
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

    # Reads go on until the log's queue is full. One whose outcome comes late takes two places.
    answers = [client.result(it) for _ in range(42) for it in [client.begin_call("look") for _ in range(100)]]
    passed = sum(not answer.get("isError") for answer in answers)
    assert 2000 < passed <= 4096 and "queue" in text_of(answers[-1])

    for gate in [server, client]:
        capped(gate, {resource.RLIMIT_FSIZE: resource.RLIM_INFINITY})
    assert owner.outcome(owner.approve(parked))["status"] == "succeeded"
    assert not client.call("drop", {"n": 1}).get("isError")
    assert shop.arguments("drop") == [{"n": 0}, {"n": 1}]
    with sqlite3.connect(workspace.store) as db:
        count = "SELECT count(*) FROM log WHERE tool = 'look' AND event = 'decided'"
        wait_until(lambda: db.execute(count).fetchone() == (passed,), "every read to be in the log")
    workspace.run("log", "verify")


def test_a_preview_that_never_comes(workspace):
    shop = workspace.mock("shop", [read_tool("look", stall=True), destructive_tool("drop")])
    tools = [{"name": "look", "read_only": True}, {"name": "drop", "confirm": {"preview": "look"}}]
    workspace.write_policy(POLICY | {"servers": {"shop": shop.entry | {"tools": tools}}})
    assert call_of(workspace.connect().call("drop"))["status"] == "pending"
    assert "20" in workspace.parked()["preview_error"]


def test_a_session_that_has_left_memory_goes_on(workspace, shop, serve):
    url = capped(serve("--no-auth")).url + "/mcp"
    first = HttpClient(url, era="old").greet()
    greeting = first.message("initialize", {"protocolVersion": OLD, "capabilities": {}, "clientInfo": {}})
    with httpx.Client(headers={"accept": "application/json, text/event-stream"}, trust_env=False) as others:
        assert len({others.post(url, json=greeting).headers["mcp-session-id"] for _ in range(2100)}) == 2100
    assert text_of(first.call("look")) == "seen"


def test_the_parts_of_a_hosted_session(workspace, model, serve):
    shop = workspace.mock(
        "shop", [read_tool("fits", size=199_000), read_tool("huge", size=10 * MIB), read_tool("look")]
    )
    agents = {"clerk": {"model": "m"}}
    workspace.write_policy({"servers": {"shop": shop.entry}, "agents": agents, "models": {"m": model.entry}})
    owner = capped(serve()).key("owner")
    chat = Chat(owner, "clerk", job={"text": "x" * (16 * 1024 - 20)})
    assert "16384" in owner.patch(chat.path, json={"job": {"text": "x" * (10 * MIB)}}).text

    model.script(calls(("fits", {}), ("huge", {})), says("Read."))
    assert chat.say().ended() == "completed"
    fits, huge = model.results()
    assert len(fits) == 199_000 and 199_000 < len(huge) < 201_000

    model.script(calls(*[("look", {})] * 128), says("Done."), calls(*[("look", {})] * 2000))
    assert chat.say().ended() == "completed"
    assert "too many" in chat.say().ended() and len(shop.calls("look")) == 128
