"""Webhooks are signed, arrive at least once, and hold up nothing."""

import base64
import json
import sqlite3
import time
from contextlib import closing
from email.utils import formatdate

import pytest
from standardwebhooks import Webhook, WebhookVerificationError
from support import destructive_tool, read_tool, wait_until

SECRET = "whsec_" + base64.b64encode(b"a secret of twenty-four b").decode()
POLICY = {"tools": {"erase": {"does": "destroy"}}, "tool_policy_defaults": {"destructive": "ask"}}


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


def only_pending(receiver):
    return POLICY | {"webhooks": [{"url": receiver.url, "events": ["call.pending"]}]}


def warnings(server):
    return [line for line in server.log.read_text().splitlines() if "WARN" in line and "webhook" in line]


@pytest.mark.parametrize("form", ["seconds", "date"])
def test_no_replica_sends_before_retry_after(workspace, each_store, serve, receiver, form):
    workspace.write_policy(only_pending(receiver))
    servers = [serve(), serve()]
    owner = servers[0].key("owner")
    until = int(time.time()) + 3
    receiver.status = 429
    receiver.headers = {"Retry-After": "3" if form == "seconds" else formatdate(until, usegmt=True)}
    owner.call("erase", {"n": 1})
    wait_until(lambda: any(map(warnings, servers)), "the refusal")
    receiver.status = 200
    owner.call("erase", {"n": 2})
    wait_until(lambda: len(receiver.accepted()) == 2, "both messages")
    assert [int(headers["webhook-timestamp"]) >= until for headers, _, _ in receiver.attempts[1:]] == [True, True]


def test_a_receiver_that_is_gone_gets_nothing_until_a_restart(workspace, each_store, serve, receiver):
    workspace.write_policy(only_pending(receiver))
    receiver.status = 410
    server = serve()
    owner = server.key("owner")
    owner.call("erase", {"n": 1})
    assert "410" in wait_until(lambda: warnings(server), "the warning")[0]
    receiver.status = 200
    owner.call("erase", {"n": 2})
    server.stop()

    owner = serve().key("owner")
    owner.call("erase", {"n": 3})
    assert receiver.first("call.pending")["arguments"] == {"n": 3} and len(receiver.attempts) == 2


def test_a_dead_receiver_gets_one_retry_at_a_time_and_one_warning(workspace, each_store, serve, receiver):
    workspace.write_policy(only_pending(receiver))
    receiver.status = 503
    server = serve()
    owner = server.key("owner")
    for n in range(30):
        owner.call("erase", {"n": n})

    def retries():
        ids = [headers["webhook-id"] for headers, _, _ in receiver.attempts]
        return len(ids) - len(set(ids))

    # The third retry is seconds after the first, in which each message would have had several of its own.
    wait_until(lambda: retries() >= 3, "three retries")
    assert retries() < 8 and len(warnings(server)) == 1
    receiver.status = 200
    owner.call("erase", {"n": 30})
    wait_until(lambda: len(receiver.accepted()) == 31, "every message")


def test_a_message_that_is_always_refused_holds_up_no_other(workspace, serve, receiver):
    workspace.write_policy(only_pending(receiver))
    owner = serve().key("owner")
    owner.call("erase", {"n": "poison"})
    wait_until(lambda: len(receiver.attempts) > 1, "a retry")
    owner.call("erase", {"n": 1})
    assert receiver.first("call.pending")["arguments"] == {"n": 1}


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


def test_votes_and_outcomes_go_only_to_those_who_name_them(workspace, each_store, serve, receiver):
    (workspace.folder / "secret").write_text(SECRET + "\r\n", encoding="utf-8-sig")
    new = {"url": receiver.url, "events": ["call.voted", "call.finished"], "secret": "${file:secret}"}
    workspace.write_policy(
        POLICY | {"approvals": {"approvers": {"count": 2}}, "webhooks": [new, {"url": receiver.url}]}
    )
    server = serve()
    owner = server.key("owner")
    call = owner.call("erase")
    owner.approve(call)
    server.person("second", "approver").approve(call)
    lease = owner.post(f"/v1/calls/{call['id']}/claim").json()["lease"]
    owner.post(f"/v1/calls/{call['id']}/result", json={"lease": lease, "is_error": True}).raise_for_status()
    owner.call("erase")

    assert receiver.first("call.voted")["voter"] == "person:owner"
    assert receiver.first("call.finished")["status"] == "failed"
    wait_until(lambda: len(receiver.attempts) >= 5, "every message")
    signed = [
        Webhook(SECRET).verify(body, it)["type"] for it, body, _ in receiver.attempts if "webhook-signature" in it
    ]
    assert sorted(signed) == ["call.finished", "call.voted"] and len(receiver.attempts) == 5


def test_what_waits_for_a_removed_receiver_is_dropped_in_time(workspace, serve, receiver):
    def after(days):
        """Starts a server as if none had run for so long."""
        with closing(sqlite3.connect(workspace.store)) as db, db:
            db.execute("UPDATE deliveries SET due_at = due_at - ?", [days * 86_400_000])
            db.execute("UPDATE webhooks SET tended_at = tended_at - ?", [days * 86_400_000])
        return serve()

    def waiting():
        with closing(sqlite3.connect(workspace.store)) as db:
            return db.execute("SELECT count(*) FROM deliveries").fetchone()[0]

    kept, removed = [{"url": f"{receiver.url}/{end}", "events": ["call.pending"]} for end in ("kept", "removed")]
    workspace.write_policy(POLICY | {"webhooks": [kept, removed]})
    receiver.status = 503
    server = serve()
    server.key("owner").call("erase")
    wait_until(lambda: waiting() == 2, "both messages")
    server.stop()

    workspace.write_policy(POLICY | {"webhooks": [kept]})
    server = after(days=1)
    assert "undelivered_webhooks 1" in server.key("owner").get("/metrics").text and waiting() == 2
    server.stop()
    after(days=7)
    wait_until(lambda: waiting() == 1, "pruning")
    receiver.status = 200
    wait_until(lambda: receiver.accepted("/kept"), "the other's message")
