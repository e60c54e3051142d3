"""One key cannot hurt the others. `bench/strain.py` runs the same cases at full size, and watches the memory."""

import hashlib
import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, closing
from socket import create_connection

import pytest
from support import OLD, destructive_tool, read_tool, wait_until
from support.model import Chat, calls
from support.serve import ok, refused

KIB, MIB = 1 << 10, 1 << 20
POLICY = {
    "tools": {"erase": {"does": "destroy"}, "wipe": {"does": "destroy"}, "run": {"shell": "text"}},
    "tool_policy_defaults": {"destructive": "ask"},
    "rules": [{"name": "never", "tool": "wipe", "then": "deny"}, {"name": "no rm", "command": "rm *", "then": "deny"}],
    "approvals": {"hold": "0s", "notify": False},
}
MCP = {"accept": "application/json, text/event-stream"}


@pytest.fixture
def keys(workspace, serve):
    """Starts a server with these limits, and gives two keys."""

    def start(policy=None, **limits):
        workspace.write_policy(POLICY | {"limits": limits} | (policy or {}))
        server = serve()
        return server.key("owner"), server.key("owner")

    return start


def over_mcp(key, method, params=None):
    return key.post("/mcp", json={"jsonrpc": "2.0", "id": 1, "method": method, "params": params or {}}, headers=MCP)


def too_many(response):
    assert int(response.headers["retry-after"]) >= 1
    return refused(response, 429)


def first_refusal(send):
    return too_many(next(it for it in (send() for _ in range(500)) if not it.is_success))


def test_the_rate_of_requests(keys):
    loud, quiet = keys(rate=1)
    call = loud.call("erase")
    assert "limits.rate" in first_refusal(lambda: loud.get("/v1/me"))
    assert "limits.rate" in first_refusal(lambda: over_mcp(loud, "ping"))
    assert loud.approve(call)["status"] == "approved"
    assert quiet.get("/v1/me").is_success
    wait_until(lambda: loud.get("/v1/me").is_success, "the key to be served again")


def test_a_command_waits_out_the_rate(workspace, keys):
    key, other = keys(rate=1)
    call = other.call("erase")
    key.get("/v1/me")
    workspace.run("approve", call["id"], ASKFIRST_URL=str(key.base_url), ASKFIRST_KEY=key.key)
    assert workspace.status(call["id"]) == "approved"


@pytest.mark.parametrize("way", ["api", "mcp"])
def test_stored_bytes(workspace, keys, way):
    shop = workspace.mock("shop", [destructive_tool("drop"), read_tool("look")])
    loud, quiet = keys({"servers": {"shop": shop.entry}}, stored="100KiB")

    def send(key, tool, text):
        if way == "mcp":
            return over_mcp(key, "tools/call", {"name": tool, "arguments": {"text": text}})
        return key.post("/v1/calls", json={"tool": tool, "arguments": {"text": text}})

    # Neither of these is stored whole.
    assert send(loud, "wipe", "x" * 200 * KIB).is_success and over_mcp(loud, "ping").is_success
    assert send(loud, "drop", "a" * 60 * KIB).is_success and send(loud, "drop", "b" * 60 * KIB).is_success
    refusal = send(loud, "drop", "c")
    assert "limits.stored" in too_many(refusal) and 600 < int(refusal.headers["retry-after"]) < 1200
    assert send(quiet, "drop", "d").is_success
    first, *others = loud.all("/v1/calls", status="pending")
    assert len(others) == 2 and loud.outcome(loud.approve(first))["status"] in ("approved", "succeeded")


def test_a_key_past_its_limit_can_still_stop_its_session(shop, model, serve):
    shop.policy["limits"] = {"stored": "100KiB"}
    shop.write()
    key = serve().key("owner")
    model.script(calls(("erase", {})))
    chat = Chat(key, "clerk")
    ask = chat.say().next("approval.required")
    key.call("mail", {"text": "x" * 200 * KIB})
    assert ok(chat.post("interrupt"))["status"] == "idle"
    assert key.fetch({"id": ask["call_id"]})["status"] == "withdrawn"
    assert "limits.stored" in too_many(chat.post("message", content="Go on"))


def test_a_flood_of_small_denials_counts_as_stored(keys):
    key, _ = keys(stored="20KiB")
    assert "limits.stored" in first_refusal(lambda: key.post("/v1/calls", json={"tool": "wipe"}))


def test_streams(keys):
    loud, quiet = keys(streams=2)
    greeting = {"protocolVersion": OLD, "capabilities": {}, "clientInfo": {}}
    session = MCP | {"mcp-session-id": over_mcp(loud, "initialize", greeting).headers["mcp-session-id"]}

    def opens(key):
        with key.stream("GET", "/v1/events") as response:
            return response.is_success

    with ExitStack() as streams:
        assert streams.enter_context(loud.stream("GET", "/v1/events")).is_success
        assert streams.enter_context(loud.stream("GET", "/mcp", headers=session)).is_success
        assert "limits.streams" in too_many(loud.get("/v1/events"))
        assert "limits.streams" in too_many(loud.get("/mcp", headers=session))
        assert opens(quiet) and loud.approve(loud.call("erase"))
    wait_until(lambda: opens(loud), "the closed streams to count no more")


def test_waits_and_pending_calls(keys):
    key, _ = keys(streams=1, pending=1)
    call = key.call("erase")
    assert "limits.pending" in too_many(key.post("/v1/calls", json={"tool": "erase"}))
    with ThreadPoolExecutor(3) as pool:
        waits = [pool.submit(key.get, f"/v1/calls/{call['id']}?wait=50") for _ in range(3)]
        [refusal], others = wait(waits, return_when="FIRST_COMPLETED")
        assert "waiting" in too_many(refusal.result())
        key.approve(call)
        assert [ok(it.result())["status"] for it in others] == ["approved"] * 2


@pytest.mark.parametrize("is_chunked", [False, True])
def test_a_keys_large_requests_take_turns(keys, is_chunked):
    loud, quiet = keys(in_flight="300KiB")
    body = json.dumps({"tool": "erase", "arguments": {"text": "x" * 200 * KIB}}).encode()

    def post(key):
        return key.post("/v1/calls", content=iter([body]) if is_chunked else body)

    with ThreadPoolExecutor(1) as pool, create_connection((loud.base_url.host, loud.base_url.port)) as slow:
        head = f"POST /v1/calls HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {loud.key}\r\n"
        slow.sendall(f"{head}Expect: 100-continue\r\nContent-Length: {len(body)}\r\n\r\n".encode())
        assert b" 100 " in slow.recv(100)
        queued = pool.submit(post, loud)
        assert post(quiet).status_code == 202 and loud.call("erase")["status"] == "pending"
        assert not wait([queued], 0.3).done
        slow.close()
        assert queued.result().status_code == 202


@pytest.mark.parametrize(
    "fields",
    [{"tool": "wipe"}, {"tool": "erase", "no_approver": True}, {"tool": "run"}],
    ids=["by a rule", "for want of an approver", "by its command"],
)
def test_a_denied_call_is_not_stored_whole(workspace, keys, fields):
    key, _ = keys()
    text = "rm " + "x" * 200 * KIB
    body = {"arguments": {"text": text}, "snapshot": text, "context": text, "job": {"a": text}} | fields
    call, again = (ok(key.post("/v1/calls", json=body, headers={"Idempotency-Key": "1"})) for _ in range(2))
    assert call["status"] == "denied" and again["id"] == call["id"]
    assert hashlib.sha256(text.encode()).hexdigest() in key.fetch(call)["arguments"]["text"]
    with closing(sqlite3.connect(workspace.store)) as db:
        [row] = db.execute("SELECT * FROM calls")
    assert len(str(row)) < 64 * KIB


def test_a_page_of_large_calls_ends_early_and_loses_none(workspace, keys, each_store):
    key, _ = keys()
    sizes = [5 * MIB, 10, 3 * MIB, 10, 3 * MIB]
    ids = [key.call("erase", snapshot="x" * size)["id"] for size in sizes]
    pages = [ok(key.get("/v1/calls"))]
    while pages[-1]["next"]:
        pages.append(ok(key.get("/v1/calls", params={"cursor": pages[-1]["next"]})))
    assert [[call["id"] for call in page["data"]] for page in pages] == [ids[:1], ids[1:4], ids[4:]]
    assert [call["id"] for call in key.all("/v1/calls", order="newest", limit=2)] == ids[::-1]
    assert [row["id"] for row in ok(key.get("/v1/inbox"))["data"]] == ids[::-1]
    remotely = workspace.run("pending", "--json", ASKFIRST_URL=str(key.base_url), ASKFIRST_KEY=key.key)
    assert [call["id"] for call in workspace.pending()] == [call["id"] for call in json.loads(remotely.stdout)] == ids


def test_a_page_of_large_records_ends_early_and_loses_none(keys):
    key, _ = keys()
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda _: key.call("wipe", {"n": [10**3000] * 5}), range(290)))
    page = key.get("/v1/log", params={"limit": 1000})
    assert len(page.content) < 4.1 * MIB and page.json()["next"]
    assert len(key.all("/v1/log", limit=1000, event="decided")) == 290


def test_the_newest_records_of_the_log(workspace, keys):
    key, _ = keys()
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda _: key.post("/v1/calls", json={}), range(520)))
    everything = key.all("/v1/log", limit=1000)
    for limit in [0, 3, 510, 2_000_000]:
        printed = workspace.run("log", "--json", "--limit", limit).stdout.splitlines()
        assert [json.loads(line) for line in printed] == everything[max(len(everything) - limit, 0) :]
