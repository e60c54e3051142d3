"""Messages and the connection outlast restarts, refreshes, rate limits and mistakes in the settings."""

import contextlib
import sqlite3

from slack_sdk import WebClient
from slack_sdk.socket_mode import SocketModeClient
from support import wait_until
from support.serve import ok
from support.slack import APP_TOKEN, BOT_TOKEN


def test_a_message_is_updated_after_a_restart(workspace, each_store, start, serve, slack):
    it = start()
    call = it.owner.call("refund")
    card = slack.card(call)
    it.server.stop()
    workspace.run("reject", call["id"], "--reason", "not today")
    serve()
    card.shows("Rejected by owner")
    assert "not today" in card.text and len(slack.messages) == 1


def test_expiry_takes_the_buttons_away(start, slack):
    card = slack.card(start(approvals={"expires": "3s"}).owner.call("refund"))
    card.shows("Expired")
    assert list(card.buttons) == ["open"]


def test_a_message_outlives_the_record_of_its_call(workspace, start, serve, slack):
    it = start()
    call = it.owner.call("refund")
    card = slack.card(call)
    it.server.stop()
    workspace.run("reject", call["id"])
    with contextlib.closing(sqlite3.connect(workspace.store)) as db, db:
        db.execute("DELETE FROM calls")
        db.execute("INSERT INTO routed_calls VALUES ('gone', 'call_old', 0, 0, NULL, 1, NULL)")
    serve()
    card.shows("its record has been removed")
    assert card.buttons == {}
    with contextlib.closing(sqlite3.connect(workspace.store)) as db:
        wait_until(lambda: db.execute("SELECT call_id FROM routed_calls").fetchall() == [(call["id"],)], "pruning")


def test_clicks_arrive_through_a_refresh_and_a_lost_connection(start, slack, link):
    owner = start().owner
    link("manager")
    cards = [slack.card(owner.call("refund", {"n": n})) for n in range(3)]

    def another(old):
        return wait_until(lambda: [it for it in slack.connections if it is not old], "a new connection")[0]

    def approve(card, connection):
        slack.deliver(slack.press(card, "approve", "UMANAGER"), connection)
        card.shows("Approved by manager")

    first = another(None)
    slack.disconnect(first, "warning")
    second = another(first)
    approve(cards[0], first)
    slack.disconnect(first, "refresh_requested")
    slack.deliver({"type": "events_api", "envelope_id": "unasked", "payload": {}}, second)
    approve(cards[1], second)

    slack.exhaust("apps.connections.open", 2)
    second.close()
    approve(cards[2], wait_until(lambda: set(slack.connections) - {first, second}, "a third connection").pop())


def test_replicas_post_each_card_once_and_obey_retry_after(each_store, start, serve, slack):
    owner = start().owner
    serve()
    slack.exhaust("C0MAIN", 1)
    calls = [owner.call("refund", {"n": n}) for n in range(3)]
    for call in calls:
        slack.card(call)
    ok(owner.decide(calls[0], "reject"))
    slack.card(calls[0]).shows("Rejected")
    assert "ratelimited" in slack.refusals and len(slack.messages) == 3


def test_a_channel_without_the_app_holds_up_no_other_and_catches_up(start, slack):
    it = start({"channel": "C0MAIN"}, {"channel": "C0NEW"})
    answered, waiting = it.owner.call("refund", {"n": 1}), it.owner.call("refund", {"n": 2})
    slack.card(waiting)
    wait_until(lambda: "not_in_channel" in it.server.log.read_text(), "a warning")
    ok(it.owner.decide(answered, "reject"))
    slack.card(answered).shows("Rejected")
    slack.channels.add("C0NEW")
    slack.card(waiting, "C0NEW")
    assert len(slack.about(answered)) == 1


def test_a_deleted_message_is_not_updated_for_ever(start, slack):
    owner = start().owner
    call = owner.call("refund")
    slack.messages.remove(slack.card(call))
    ok(owner.decide(call, "reject"))
    wait_until(lambda: slack.refusals, "the update")
    wait_until(lambda: "askfirst_undelivered_webhooks 0" in owner.get("/metrics").text, "an empty outbox")
    assert slack.refusals == ["message_not_found"] and slack.messages == []


def test_tokens_are_in_no_log_and_no_store_and_may_be_mended_while_it_runs(workspace, write, serve, slack):
    workspace.env["ASKFIRST_LOG"] = "trace"
    write(slack=slack.entry() | {"app_token": BOT_TOKEN, "bot_token": APP_TOKEN})
    server = serve()
    owner = server.key("owner")
    call = owner.call("refund")
    wait_until(lambda: server.log.read_text().count("Slack answered not_allowed_token_type") == 2, "both warnings")
    write(slack=slack.entry())
    slack.card(call)
    wait_until(lambda: slack.connections, "a connection")

    policy = owner.get("/v1/policy").text
    server.stop()
    stored = b"".join(path.read_bytes() for path in workspace.store.parent.glob(workspace.store.name + "*"))
    for secret in (APP_TOKEN, BOT_TOKEN, "ticket="):
        assert secret not in server.log.read_text() + policy and secret.encode() not in stored


def test_a_stdio_gate_leaves_slack_to_the_server(workspace, write, serve, slack):
    shop = workspace.mock("shop", [{"name": "wipe", "inputSchema": {"type": "object"}}])
    defaults = {"default": "ask"}
    write(slack=slack.entry(), servers={"shop": shop.entry}, tool_policy_defaults=defaults, approvals={"hold": "0s"})
    serve()
    workspace.connect().call("wipe")
    [card] = wait_until(lambda: slack.messages, "the card")
    assert "wipe" in card.text and len(wait_until(lambda: slack.connections, "a connection")) == 1


def test_slacks_own_client_works_with_the_mock(slack):
    web = WebClient(BOT_TOKEN, base_url=slack.url + "/")
    client = SocketModeClient(APP_TOKEN, web_client=web)
    # It would take a proxy from the environment.
    web.proxy = client.proxy = None
    client.socket_mode_request_listeners.append(
        lambda _, request: client.send_socket_mode_response({"envelope_id": request.envelope_id})
    )
    button = {"type": "button", "action_id": "go", "text": {"type": "plain_text", "text": "Go"}}
    web.chat_postMessage(channel="C0MAIN", text="Hello", blocks=[{"type": "actions", "elements": [button]}])
    with contextlib.closing(client):
        client.connect()
        slack.click(slack.messages[0], "go", "UANY")
