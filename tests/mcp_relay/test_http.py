"""What is particular to the gate's Streamable HTTP endpoint."""

import json

import pytest
from support import NEW, HttpClient, destructive_tool, read_tool, text_of, tool, wait_until
from support.doors import asking_policy

PING = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "ping"})
QUESTION = {"method": "elicitation/create", "params": {"message": "Sure?"}}


@pytest.fixture
def shop(workspace):
    schema = {"type": "object", "properties": {"region": {"type": "string", "x-mcp-header": "Region"}}}
    tools = [read_tool("look"), tool("run", {"inputSchema": schema}), destructive_tool("erase")]
    shop = workspace.mock("shop", [*tools, read_tool("choose", ask=QUESTION)], era="both", transport="http")
    workspace.write_policy(asking_policy("50s", shop=shop) | {"limits": {"message": 100_000}})
    return shop


@pytest.fixture
def url(workspace, shop):
    return workspace.serve("--no-auth")[0] + "/mcp"


def key_for(workspace, name):
    workspace.run("people", "add", name, "--access", "admin")
    return {"authorization": "Bearer " + workspace.run("keys", "create", "--for", name).stdout.strip()}


def post(client, message, **headers):
    changed = {name.replace("_", "-"): value for name, value in headers.items()}
    response = client.http("POST", json.dumps(message), client.headers_for(message) | changed)
    return response.status, json.loads(response.read()).get("error", {}).get("code")


def test_an_allowed_call_is_answered_with_plain_json(url):
    for era in ["old", "new"]:
        client = HttpClient(url, era=era)
        message = client.message("tools/call", {"name": "look"})
        response = client.http("POST", json.dumps(message), client.headers_for(message))
        assert response.getheader("content-type") == "application/json"
        assert response.getheader("mcp-session-id") is None
        assert text_of(json.loads(response.read())["result"]) == "{}"


def test_headers_must_agree_with_the_body(url, shop):
    client = HttpClient(url, era="new")
    look = client.message("tools/call", {"name": "look"})
    run = client.message("tools/call", {"name": "run", "arguments": {"region": "é"}})
    for message, headers in [
        (look, {"mcp_name": "erase"}),
        (look, {"mcp_name": None}),
        (look, {"mcp_method": "tools/list"}),
        (look, {"mcp_method": None}),
        (look, {"mcp_protocol_version": "2025-11-25"}),
        (look, {"mcp_protocol_version": None}),
        (run, {}),
        (run, {"mcp_param_region": "e"}),
        (run, {"mcp_param_region": "=?base64?!?="}),
    ]:
        assert post(client, message, **headers) == (400, -32020), headers
    assert shop.calls() == []
    assert post(client, run, mcp_param_region="=?base64?w6k=?=", mcp_name="=?base64?cnVu?=") == (200, None)


def test_the_new_eras_errors_have_their_statuses(url):
    client = HttpClient(url, era="new")
    assert post(client, client.message("ping")) == (404, -32601)
    assert post(client, client.message("tasks/get", {"taskId": "any"})) == (400, -32021)
    assert post(client, client.message("tools/call", {"name": "look", "inputResponses": {"a": 1}})) == (400, -32602)
    assert post(client, client.message("tools/list") | {"params": {}}) == (400, -32602)
    future = client.message("tools/list", {"_meta": {"io.modelcontextprotocol/protocolVersion": "2099-01-01"}})
    assert post(client, future, mcp_protocol_version="2099-01-01") == (400, -32022)
    assert NEW in client.greet().about["supportedVersions"]
    assert [client.http(method).status for method in ["GET", "DELETE", "PUT"]] == [405] * 3


def test_bad_bodies_are_refused(url, shop):
    client = HttpClient(url)
    assert client.http("POST", PING, {"content-type": "text/plain"}).status == 415
    for body in ["", "{", f"[{PING}]", b"\xff"]:
        assert client.http("POST", body).status == 400
    response = client.http("POST", json.dumps(client.message("tools/call", {"name": "look", "pad": "x" * 5_000_000})))
    assert response.status == 413 and b"limits.message" in response.read()
    assert shop.calls() == []


def test_each_old_client_has_its_own_session_with_the_server(url, shop):
    clients = [HttpClient(url, {"cookie": "private"}, capabilities={"roots": {}}).greet() for _ in range(2)]
    for client in clients:
        client.call("look")
    sent = [entry["headers"] for entry in shop.journal() if "tools/call" in entry.get("raw", "")]
    sessions = [headers["mcp-session-id"] for headers in sent]
    assert len({*sessions, *(client.headers["mcp-session-id"] for client in clients)}) == 4
    assert not any("cookie" in headers for headers in sent)

    assert clients[0].http("DELETE").status == 200
    wait_until(lambda: [entry["ended"] for entry in shop.journal() if "ended" in entry] == sessions[:1], "its end")
    assert [client.http("POST", PING).status for client in clients] == [404, 200]
    assert clients[1].http("POST", PING, {"mcp-session-id": "made-up"}).status == 404


def test_a_session_outlives_the_gate(workspace, shop):
    url, gate = workspace.serve("--no-auth")
    first = HttpClient(url + "/mcp", capabilities={"elicitation": {}}).greet()
    gate.kill()
    again = HttpClient(workspace.serve("--no-auth")[0] + "/mcp", first.headers, answer=lambda _: {"action": "decline"})
    assert "decline" in text_of(again.call("choose"))


def test_a_session_is_of_no_use_to_another_caller(workspace, shop):
    keys = [key_for(workspace, name) for name in ["clerk", "manager"]]
    client = HttpClient(workspace.serve()[0] + "/mcp", keys[0]).greet()
    assert [client.http("POST", PING, key).status for key in keys] == [200, 404]
    client.call("look")
    assert not any("authorization" in entry.get("headers", {}) for entry in shop.journal())


def test_a_long_hold_is_a_stream_with_comments(workspace, url):
    client = HttpClient(url).greet()
    response = client.http("POST", json.dumps(client.message("tools/call", {"name": "erase"})))
    assert response.getheader("content-type") == "text/event-stream"
    assert response.readline().startswith(b":")
    workspace.run("approve", workspace.parked()["id"])
    assert b'"result"' in response.read()


def test_a_shared_server_never_puts_one_callers_question_to_another(workspace):
    tools = [read_tool("slow", stall=True), read_tool("choose", ask=QUESTION)]
    server = workspace.mock("shared", tools)
    workspace.write_policy({"servers": {"shared": server.entry}})
    url = workspace.serve()[0] + "/mcp"
    options = {"capabilities": {"elicitation": {}}, "answer": lambda _: {"action": "decline"}}
    clerk, manager = (HttpClient(url, key_for(workspace, name), **options).greet() for name in ["clerk", "manager"])
    assert "decline" in text_of(clerk.call("choose"))
    manager.begin_call("slow")
    wait_until(lambda: server.calls("slow"), "the other caller's call")
    assert "no client can answer" in text_of(clerk.call("choose"))
    assert manager.notifications("elicitation/create") == []
    server.release()
