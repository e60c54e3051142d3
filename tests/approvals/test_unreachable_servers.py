"""An approved call that cannot reach its server keeps its approval, and runs once."""

import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from support import call_of, destructive_tool, read_tool, text_of, wait_until
from support.doors import ERAS, asking_policy


def events(workspace, call):
    return [record["event"] for record in workspace.log() if record.get("call_id") == call["id"]]


@pytest.mark.parametrize("era", ERAS)
def test_over_mcp_it_waits_for_the_server(workspace, era):
    shop = workspace.mock("shop", [destructive_tool("erase")], era=era, transport="http")
    workspace.write_policy(asking_policy(shop=shop))
    client = workspace.connect()
    call = call_of(client.call("erase"))
    shop.stop()
    workspace.run("approve", call["id"])
    for _ in range(2):
        told = client.call("askfirst_resume", {"id": call["id"]})
        assert call_of(told) == call | {"status": "approved"} and "cannot be reached" in text_of(told)
    shop.start()
    wait_until(lambda: not client.call("erase").get("isError"), "the call to run")
    assert len(shop.calls()) == 1 and workspace.pending() == []
    assert workspace.status(call["id"]) == "succeeded"


def test_a_preview_that_cannot_be_taken_has_not_changed(workspace, serve):
    carts = workspace.mock("carts", [read_tool("cart", text="40")], transport="http")
    till = workspace.mock("till", [destructive_tool("sale")])
    tools = [{"name": "sale", "confirm": {"preview": "cart"}}]
    workspace.write_policy({"servers": {"carts": carts.entry | {"trust": True}, "till": till.entry | {"tools": tools}}})
    owner = serve().key("owner")
    call = owner.call("sale")
    assert call["preview"] == 40
    carts.stop()
    owner.approve(call)
    wait_until(lambda: "preview cannot be taken" in (owner.fetch(call)["reason"] or ""), "the reason")
    assert till.calls() == []
    carts.start()
    assert owner.outcome(call)["status"] == "succeeded"
    assert len(till.calls()) == 1 and "reopened" not in events(workspace, call)


class Backend(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.seen.append(self.rfile.read(int(self.headers["content-length"])))
        self.send_response(200)
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def backend(workspace):
    """It has its port, and refuses connections until it is activated."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Backend, bind_and_activate=False) as backend:
        backend.server_bind()
        backend.seen = []
        http = {"method": "POST", "url": f"http://127.0.0.1:{backend.server_port}/refunds"}
        tools = {"refund": {"does": "destroy", "http": http}, "show": {"does": "read", "http": http}}
        workspace.write_policy({"tools": tools, "tool_policy_defaults": {"destructive": "ask"}})
        yield backend


def test_replicas_send_an_http_tools_call_once_when_it_is_back(workspace, each_store, serve, backend):
    owner = [serve(), serve()][0].key("owner")
    assert owner.call("show")["status"] == "failed"
    call, unwanted = owner.call("refund", {"n": 1}), owner.call("refund", {"n": 2})
    owner.approve(call)
    owner.approve(unwanted)
    wait_until(lambda: events(workspace, call).count("not_sent") >= 2, "two tries")
    wait_until(lambda: owner.post(f"/v1/calls/{unwanted['id']}/withdraw").is_success, "the withdrawal")

    backend.server_activate()
    threading.Thread(target=backend.serve_forever, args=[0.01], daemon=True).start()
    done = owner.outcome(call)
    backend.shutdown()
    assert (done["status"], done["reason"], len(backend.seen)) == ("succeeded", None, 1)
    steps = events(workspace, call)
    assert steps.count("running") == steps.count("not_sent") + 1 and steps.count("approved") == 1


def test_a_call_that_may_have_arrived_is_not_tried_again(workspace, serve, backend):
    backend.server_activate()
    owner = serve().key("owner")
    call = owner.call("refund")
    owner.approve(call)
    with backend.socket.accept()[0] as connection:
        connection.recv(1)
        connection.shutdown(socket.SHUT_RDWR)
    assert owner.outcome(call)["status"] == "unknown"
    assert "not_sent" not in events(workspace, call)
