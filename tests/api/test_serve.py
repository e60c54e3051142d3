"""`askfirst serve` as a service: starting, /mcp, bad requests, outages and stopping."""

import json
import re
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import pytest
from support import ROOT, HttpClient, binary, call_of, destructive_tool, read_tool, wait_until
from support.postgres import Postgres
from support.serve import ok, read_events, refused

PING = {"jsonrpc": "2.0", "id": 1, "method": "ping"}


@pytest.fixture
def shop(workspace):
    return workspace.mock("shop", [read_tool("look"), destructive_tool("erase"), destructive_tool("slow", stall=True)])


def write_policy(workspace, shop, **settings):
    policy = {
        "servers": {"shop": shop.entry},
        "tool_policy_defaults": {"destructive": "ask"},
        "agents": {"support": {}, "billing": {"roles": ["accountant"]}},
        "approvals": {"hold": "50ms"},
    }
    workspace.write_policy(policy | settings)


def mcp(server, client):
    return HttpClient(f"{server.url}/mcp", {"authorization": f"Bearer {client.key}"}).greet()


def connect(server):
    return socket.create_connection(("127.0.0.1", urlsplit(server.url).port), timeout=60)


def test_it_runs_with_no_set_up(workspace, serve):
    del workspace.env["ASKFIRST_CONFIG"], workspace.env["ASKFIRST_STORE"]
    server = serve()
    assert ok(server.client().get("/healthz")) == {"status": "ok"}
    assert server.key("owner").all("/v1/tools") == []


def test_bad_usage(workspace, shop, serve):
    write_policy(workspace, shop)
    assert "loopback" in workspace.run("serve", "--listen", "0.0.0.0:0", "--no-auth", code=2).stderr
    assert "expected an address" in workspace.run("serve", "--listen", "127.0.0.1", code=2).stderr
    assert "cannot listen" in workspace.run("serve", "--listen", urlsplit(serve().url).netloc, code=1).stderr


def test_mcp_takes_keys(workspace, shop, serve):
    write_policy(workspace, shop)
    server = serve()
    agent, clerk = server.person("clerk", agent="support"), server.key("clerk")
    parked = agent.fetch(call_of(mcp(server, agent).call("erase")))
    assert (parked["agent"], parked["person"], parked["status"]) == ("support", "clerk", "pending")
    clerk.approve(parked)
    assert not mcp(server, agent).call("erase").get("isError")
    assert agent.key not in json.dumps(shop.journal())

    for stranger in [server.client(), server.client("wrong"), server.client(agent.key[:-4] + "0000")]:
        refused(answer := stranger.post("/mcp", json=PING), 401)
        assert answer.headers["www-authenticate"] == "Bearer"
    ok(clerk.post("/mcp?agent=support", json=PING))
    assert "developer" in refused(clerk.post("/mcp", json=PING), 403)
    assert "roles" in refused(clerk.post("/mcp?agent=billing", json=PING), 403)
    assert "only as" in refused(agent.post("/mcp?agent=billing", json=PING), 403)


def test_no_auth_opens_only_mcp_and_only_to_this_machine(workspace, shop, serve):
    write_policy(workspace, shop, public_url="https://gate.example")
    nobody = serve("--no-auth").client()
    ok(nobody.post("/mcp?agent=support", json=PING))
    refused(nobody.post("/mcp?agent=nobody", json=PING), 404)
    refused(nobody.get("/v1/calls"), 401)
    refused(nobody.post("/mcp", json=PING, headers={"Host": "gate.example"}), 401)
    refused(nobody.post("/mcp", json=PING, headers={"X-Forwarded-For": "192.0.2.1"}), 401)


def test_a_change_of_rights_reaches_every_replica(each_store, workspace, shop, serve):
    write_policy(workspace, shop)
    one, other = serve(), serve()
    owner = one.key("owner")
    clerk = other.person("clerk", "viewer", ["accountant"])

    def status():
        return clerk.post("/mcp?agent=billing", json=PING).status_code

    assert status() == 200
    ok(owner.put("/v1/people/clerk", json={"access": "member", "roles": []}))
    refused(clerk.get("/v1/log"), 403)
    wait_until(lambda: status() == 403)
    [key] = [key for key in workspace.json("keys", "list") if key["person"] == "clerk"]
    workspace.run("keys", "revoke", key["id"])
    refused(clerk.get("/v1/me"), 401)
    wait_until(lambda: status() == 401)


def test_origin_and_host_are_checked(workspace, shop, serve):
    write_policy(workspace, shop, public_url="https://gate.example")
    server = serve()
    owner, port = server.key("owner"), urlsplit(server.url).port
    for path, body in [("/mcp", PING), ("/v1/calls", {"tool": "look"})]:
        for origin in ["https://evil.example", "null", f"http://127.0.0.1:{port + 1}", "https://gate.example:444"]:
            assert "Origin" in refused(owner.post(path, json=body, headers={"Origin": origin}), 403)
        for host in [f"evil.example:{port}", "localhost.evil.example", "evil.example@localhost"]:
            assert "Host" in refused(owner.post(path, json=body, headers={"Host": host}), 403)
        refused(owner.post(path, json=body, headers={"Host": "gate.example", "Origin": "http://gate.example"}), 403)
    assert shop.calls() == []
    for host, origin in [("gate.example", "https://gate.example"), (f"localhost:{port}", f"http://localhost:{port}")]:
        ok(owner.post("/mcp", json=PING, headers={"Host": host, "Origin": origin}))
    ok(owner.get("/healthz", headers={"Host": "probe.internal"}))


def test_each_refusal_names_its_cause(workspace, shop, serve):
    write_policy(workspace, shop, limits={"message": 100_000, "nesting": 10, "pending": 2})
    owner = serve().key("owner")

    def nested(depth):
        return '{"tool": "look", "arguments": ' + '{"a":' * depth + "1" + "}" * (depth + 1)

    bodies = [
        ('{"tool": "look"', 400, "JSON"),
        (b'{"tool": "\xff"}', 400, "UTF-8"),
        ('{"tool": "look", "tool": "erase"}', 400, "twice"),
        ('{"tool": "look", "arguments": {"a": {"id": 1, "id": 2}}}', 400, "twice"),
        (nested(11), 400, "limits.nesting"),
        ("[" * 90_000, 400, "limits.nesting"),
        ("x" * 20_000_000, 413, "limits.message"),
        (iter([b" " * 60_000] * 3), 413, "limits.message"),
        ("", 422, "tool"),
        ('["look"]', 422, "object"),
        ('{"tool": 7}', 422, "tool"),
        ('{"tool": "look", "no_aprover": true}', 422, "no_aprover"),
        ('{"tool": "look", "roles": ["manager"]}', 422, "roles"),
        ('{"tool": "look", "arguments": []}', 422, "object"),
        ('{"tool": "look", "arguments": {"id": 1, "ID": 2}}', 422, "letter case"),
        ('{"tool": "look", "agent": "nobody"}', 404, "nobody"),
    ]
    for body, status, cause in bodies:
        assert cause in refused(owner.post("/v1/calls", content=body), status)
    assert shop.calls() == []
    assert len(owner.all("/v1/log", event="refused")) == len(bodies)
    ok(owner.post("/v1/calls", content=nested(10)))

    first, _ = owner.call("erase"), owner.call("erase")
    assert "limits.pending" in refused(owner.post("/v1/calls", json={"tool": "erase"}), 429)
    assert "approve" in refused(owner.decide(first, "maybe"), 422)
    paths = [
        ("/v1/calls?status=waiting", 400, "status"),
        ("/v1/calls?limit=many", 400, "limit"),
        (f"/v1/calls/{first['id']}?wait=-1", 400, "wait"),
        (f"/v1/calls/{first['id']}?wait=NaN", 400, "wait"),
        ("/v1/calls/%ff", 400, "UTF-8"),
        ("/v1/calls/call_1", 404, "call_1"),
        ("/v1/log?cursor=x", 400, "cursor"),
        ("/v1/log?since=yesterday", 400, "since"),
        ("/v1/nothing", 404, "/v1/nothing"),
        ("/v1/decide", 405, "GET"),
    ]
    for path, status, cause in paths:
        assert cause in refused(owner.get(path), status)


def test_a_body_is_not_waited_for_without_end(workspace, shop, serve):
    write_policy(workspace, shop)
    server = serve()
    key = server.key("owner").key
    for length, status in [(10**10, b"413"), (100, b"408")]:
        with connect(server) as connection:
            head = f"POST /v1/calls HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {key}\r\n"
            connection.sendall(f"{head}Content-Length: {length}\r\n\r\n{{".encode())
            assert connection.makefile("rb").readline().split()[1] == status


def test_metrics_and_logs_hold_no_text_of_a_request(workspace, shop, serve):
    workspace.env["ASKFIRST_LOG"] = "askfirst_server=debug"
    write_policy(workspace, shop)
    server = serve()
    owner = server.key("owner")
    owner.call("look", {"word": "marker"})
    owner.call("marker")
    owner.fetch(owner.call("erase"))
    for method, path in [("GET", "/marker"), ("GET", "/v1/calls/marker"), ("MARKER", "/v1/calls?marker")]:
        owner.request(method, path)
    metrics = server.client().get("/metrics").text
    samples = dict(line.rsplit(" ", 1) for line in metrics.splitlines() if not line.startswith("#"))
    assert [samples[f'askfirst_decisions_total{{decision="{it}"}}'] for it in ["allow", "ask", "deny"]] == ["1"] * 3
    assert samples['askfirst_http_requests_total{method="GET",route="/v1/calls/{id}",status="404"}'] == "1"
    assert samples["askfirst_pending_calls"] == samples['askfirst_servers{state="up"}'] == "1"

    assert server.stop() == 0
    logs = server.log.read_text()
    assert {"method": "GET", "route": "/v1/calls/{id}", "status": 404} in [
        {name: json.loads(line).get(name) for name in ["method", "route", "status"]} for line in logs.splitlines()
    ]
    assert not re.search("marker|askfirst_(key|link)_", logs + metrics, re.IGNORECASE)


def test_stopping_ends_waits_and_lets_calls_finish(workspace, shop, serve):
    write_policy(workspace, shop)
    server = serve()
    owner = server.key("owner")
    running, parked = owner.call("slow"), owner.call("erase")
    owner.approve(running)
    wait_until(shop.calls)
    with connect(server) as waiter, connect(server), owner.stream("GET", "/v1/events") as events:
        head = f"HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {owner.key}\r\n\r\n"
        waiter.sendall(f"GET /v1/calls/{parked['id']}?wait=300 {head}".encode())
        owner.fetch(parked)
        server.process.terminate()
        assert b'"status":"pending"' in waiter.makefile("rb").read()
        assert [event["event"] for event in read_events(events)] == ["ready"]
        assert server.process.poll() is None
        shop.release()
        assert server.process.wait(20) == 0
    assert [workspace.status(call["id"]) for call in [running, parked]] == ["succeeded", "pending"]


def test_a_second_signal_cuts_running_calls_off(workspace, shop, serve):
    write_policy(workspace, shop)
    server = serve()
    owner = server.key("owner")
    owner.approve(call := owner.call("slow"))
    wait_until(shop.calls)
    server.process.terminate()
    wait_until(lambda: "stopping" in server.log.read_text())
    server.process.terminate()
    assert server.process.wait(20) == 0
    assert workspace.status(call["id"]) == "unknown"


def test_it_rides_out_an_outage_of_the_store(workspace, shop, serve):
    write_policy(workspace, shop)
    with Postgres() as database, ThreadPoolExecutor() as pool:
        workspace.env["ASKFIRST_STORE"] = database.create_database()
        server = serve()
        agent, owner = server.person("clerk", agent="support"), server.key("owner")
        parked = agent.call("erase")

        def reads():
            assert not mcp(server, agent).call("look").get("isError")

        # The change of keys above empties the server's memory of them, a moment later.
        ok(owner.get(f"/v1/calls/{parked['id']}?wait=1"))
        reads()
        database.stop("immediate")
        reads()
        assert agent.call("look")["status"] == "succeeded"
        assert "store" in refused(agent.post("/v1/calls", json={"tool": "erase"}), 503)
        refused(agent.post("/v1/calls", json={"tool": "look"}, headers={"Idempotency-Key": "1"}), 503)
        refused(owner.decide(parked, "approve"), 503)
        refused(owner.get("/healthz"), 503)
        refused(server.client("wrong").get("/v1/me"), 401)
        assert "askfirst_store_up 0" in owner.get("/metrics").text
        assert [call["name"] for call in shop.calls()] == ["look"] * 3

        database.start()
        wait_until(lambda: owner.get("/healthz").is_success and owner.get("/v1/log").is_success)
        waiting = pool.submit(agent.outcome, parked)
        owner.approve(parked)
        assert waiting.result()["status"] == "succeeded"
        assert len(owner.all("/v1/log", tool="look", event="decided")) == 3
        assert ok(owner.get("/v1/log/verify"))["ok"]
        assert server.stop() == 0


def test_the_manuals_walk_through(workspace, serve):
    page = (ROOT / "docs/reference/api.md").read_text().split("## A first call")[1].split("\n## ")[0]
    blocks = re.findall(r"```(\w+)\n(.*?)```", page, re.DOTALL)
    workspace.write_policy(next(text for language, text in blocks if language == "yaml"))
    script = "".join(text for language, text in blocks if language == "sh")
    script = script.replace("http://127.0.0.1:7275", serve().url)
    env = workspace.env | {"PATH": f"{binary().parent}:{workspace.env['PATH']}"}
    done = subprocess.run(["bash", "-euc", script], env=env, cwd=workspace.folder, capture_output=True, check=False)
    promised = re.findall(r"^# → (.*)", script, re.MULTILINE)
    assert len(promised) >= 5
    assert done.stdout.decode().splitlines()[-len(promised) :] == promised, done.stderr
