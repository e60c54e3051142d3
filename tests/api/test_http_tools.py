"""HTTP tools, which the gate runs itself."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, unquote

import pytest
import yaml
from support import text_of
from support.serve import refused


class Backend(BaseHTTPRequestHandler):
    def answer(self):
        body = self.rfile.read(int(self.headers.get("content-length", 0))).decode()
        self.server.seen.append({"method": self.command, "path": self.path, "headers": self.headers, "body": body})
        if self.path == "/orders/silent/refunds":
            return
        self.send_response({"/orders/moved": 307, "/orders/broken": 500}.get(self.path.split("?")[0], 200))
        self.send_header("location", "/elsewhere")
        self.end_headers()
        self.wfile.write(b'{"done": true}')

    do_GET = do_POST = answer

    def log_message(self, *_):
        pass


@pytest.fixture
def seen(workspace):
    with ThreadingHTTPServer(("127.0.0.1", 0), Backend) as backend:
        backend.seen = []
        threading.Thread(target=backend.serve_forever, args=[0.01], daemon=True).start()
        orders = f"http://127.0.0.1:{backend.server_port}/orders"
        properties = {"order": {"type": "string"}, "amount": {"type": "number"}, "note": {"type": "string"}}
        common = {"parameters": {"type": "object", "properties": properties, "required": ["order"]}}
        refund = {"method": "POST", "url": orders + "/{order}/refunds", "headers": {"Authorization": "${PAY}"}}
        workspace.env["PAY"] = "Bearer backend-secret"
        tools = {
            "show": common | {"does": "read", "http": {"method": "GET", "url": orders + "/{order}?view=short"}},
            "refund": common | {"does": "destroy", "http": refund},
        }
        workspace.write_policy({"tools": tools, "tool_policy_defaults": {"destructive": "ask"}})
        yield backend.seen
        backend.shutdown()


def test_an_approved_call_is_sent_once_with_its_id(seen, serve):
    server = serve()
    owner = server.key("owner")
    call = owner.call("refund", {"order": "A7", "amount": 12.5})
    assert (call["status"], seen) == ("pending", [])
    owner.approve(call)
    assert owner.outcome(call)["result"]["structuredContent"] == {"done": True}
    [request] = seen
    assert (request["method"], request["path"]) == ("POST", "/orders/A7/refunds")
    assert json.loads(request["body"])["amount"] == 12.5
    assert request["headers"]["idempotency-key"] == call["id"]
    assert request["headers"].get_all("authorization") == ["Bearer backend-secret"]
    shown = "".join(owner.get(f"/v1/{path}").text for path in ["calls", "tools", "log"])
    assert "backend-secret" not in shown + server.log.read_text()


def test_arguments_stay_text_in_the_url(seen, serve):
    owner = serve().key("owner")
    texts = ["../../admin", "a?view=full#x", "a&b=c d+e", "%2e%2e", "@127.0.0.1/", "a\r\nX-Added: 1", "\\é{note}"]
    for text in texts:
        assert owner.call("show", {"order": text, "note": text})["status"] == "succeeded"
        path, query = seen[-1]["path"].split("?")
        assert [unquote(segment) for segment in path.split("/")] == ["", "orders", text]
        assert parse_qs(query) == {"view": ["short"], "note": [text]}
        assert "x-added" not in seen[-1]["headers"]


def test_arguments_that_do_not_fit_are_refused_before_anyone_is_asked(seen, serve):
    owner = serve().key("owner")
    cases = [
        ("refund", {"amount": 1}, "order"),
        ("refund", {"order": "A7", "amount": "all"}, "amount"),
        ("refund", {"order": ".."}, "path"),
        ("show", {"order": ""}, "path"),
        ("show", {"order": "A7", "view": "full"}, "view"),
    ]
    for name, arguments, cause in cases:
        assert cause in refused(owner.post("/v1/calls", json={"tool": name, "arguments": arguments}), 422)
    assert owner.all("/v1/calls") == []
    call = owner.call("refund", {"order": "A7"})
    refused(owner.decide(call, "approve", arguments={"order": 7}), 422)
    assert (owner.fetch(call)["status"], seen) == ("pending", [])


def test_a_redirect_or_an_error_fails_the_call_and_silence_is_unknown(seen, serve):
    owner = serve().key("owner")
    for order, status in [("moved", "307"), ("broken", "500")]:
        call = owner.call("show", {"order": order})
        assert call["status"] == "failed" and status in text_of(call["result"])
    call = owner.call("refund", {"order": "silent"})
    owner.approve(call)
    assert owner.outcome(call)["status"] == "unknown"
    assert [it["path"].split("/")[2].split("?")[0] for it in seen] == ["moved", "broken", "silent"]


def test_no_argument_is_dropped_with_a_part_of_the_query(workspace, seen, serve):
    policy = yaml.safe_load(workspace.config.read_text())
    show = policy["tools"]["show"]
    show["parameters"] = {"type": "object", "properties": {"order": {}, "first": {}, "last": {}}}
    show["http"]["url"] += "&range={first}-{last}"
    workspace.write_policy(policy)
    api = serve().key("owner")
    for given, missing in [("first", "last"), ("last", "first")]:
        call = {"tool": "show", "arguments": {"order": "a", given: 1}}
        assert missing in refused(api.post("/v1/calls", json=call), 422)
    api.call("show", {"order": "a", "first": 1, "last": 2})
    api.call("show", {"order": "a"})
    assert [request["path"] for request in seen] == ["/orders/a?view=short&range=1-2", "/orders/a?view=short"]
