"""Webhooks are signed, arrive at least once, and hold up nothing."""

import base64
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from standardwebhooks import Webhook, WebhookVerificationError
from support import destructive_tool, read_tool, wait_until

SECRET = "whsec_" + base64.b64encode(b"a secret of twenty-four b").decode()
POLICY = {"tools": {"erase": {"does": "destroy"}}, "tool_policy_defaults": {"destructive": "ask"}}


class Receiver(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/hook-secret-path"
        self.status, self.attempts = 200, []

    def accepted(self):
        return [json.loads(body) for _, body, status in self.attempts if status == 200]

    def first(self, kind):
        return wait_until(lambda: [it for it in self.accepted() if it["type"] == kind], kind)[0]["data"]


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        status = self.server.status
        self.server.attempts.append((dict(self.headers), self.rfile.read(int(self.headers["content-length"])), status))
        self.send_response(status)
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def receiver():
    with Receiver() as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        yield server
        server.shutdown()


def test_messages_verify_with_the_standards_own_library(workspace, each_store, serve, receiver):
    workspace.write_policy(POLICY | {"webhooks": [{"url": receiver.url, "secret": SECRET}]})
    server = serve()
    owner = server.key("owner")
    call = owner.call("erase", {"id": 7, "password": "hunter2"})
    owner.decide(call, "reject", reason="not today")

    pending, decided = receiver.first("call.pending"), receiver.first("call.decided")
    assert (pending["id"], pending["url"]) == (call["id"], f"{server.url}/calls/{call['id']}")
    assert pending["arguments"] == {"id": 7, "password": "[masked]"}
    assert (decided["status"], decided["decider"], decided["reason"]) == ("rejected", "person:owner", "not today")
    for headers, body, _ in receiver.attempts:
        assert Webhook(SECRET).verify(body, headers) == json.loads(body)
        with pytest.raises(WebhookVerificationError):
            Webhook(SECRET).verify(body + b" ", headers)


def test_a_failing_receiver_loses_nothing_and_holds_up_no_other(workspace, each_store, serve, receiver):
    dead = {"url": "http://127.0.0.1:1/"}
    workspace.write_policy(POLICY | {"webhooks": [dead, {"url": receiver.url, "events": ["call.pending"]}]})
    receiver.status = 503
    server = serve()
    owner = server.key("owner")
    ids = {owner.call("erase", {"n": n})["id"] for n in range(20)}
    wait_until(lambda: len(receiver.attempts) > len(ids), "a retry")
    server.stop()
    assert "hook-secret-path" not in server.log.read_text()

    receiver.status = 200
    serve()
    wait_until(lambda: {it["data"]["id"] for it in receiver.accepted()} == ids, "every message")
    assert len({headers["webhook-id"] for headers, _, _ in receiver.attempts}) == len(ids)


def test_expiry_tool_changes_and_policy_changes_are_sent_by_a_stdio_gate_too(workspace, receiver):
    poke = read_tool("poke", announce={"method": "notifications/tools/list_changed"})
    shop = workspace.mock("shop", [poke, destructive_tool("wipe")])
    policy = POLICY | {"servers": {"shop": shop.entry}, "webhooks": [{"url": receiver.url}]}
    workspace.write_policy(policy | {"approvals": {"hold": "0s", "expires": "1s"}})
    client = workspace.connect()
    client.call("wipe")
    assert receiver.first("call.expired")["tool"] == "wipe"
    shop.update(tools=[poke])
    client.call("poke")
    assert receiver.first("tools.changed")["changes"] == [{"tool": "wipe", "change": "removed"}]
    workspace.write_policy(policy | {"tool_policy_defaults": {}})
    assert receiver.first("policy.changed")["loosens"]


def test_the_slack_format_links_to_the_card_and_keeps_text_as_text(workspace, serve, receiver):
    tools = {"shell": {"shell": "command"}}
    webhooks = [{"url": receiver.url, "format": "slack", "events": ["call.pending"]}]
    workspace.write_policy(POLICY | {"tools": tools, "webhooks": webhooks, "public_url": "https://gate.example.com"})
    call = serve().key("owner").call("shell", {"command": "rm '` <!channel> &'"})
    [message] = wait_until(receiver.accepted, "the message")
    assert message["text"] == (
        "An agent wants to run `shell` for `owner`: `rm '' &lt;!channel&gt; &amp;'`\n"
        f"<https://gate.example.com/calls/{call['id']}|Open the card>"
    )
