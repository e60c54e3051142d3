"""Each receiver hears of its own calls, at its own times, once."""

import json
from urllib.parse import parse_qs, urlsplit

import pytest
from support import wait_until
from support.serve import ok

LARGE = [{"tool": "refund", "when": "args.cents > 100", "then": "ask", "approvers": {"roles": ["finance"]}}]


def heard(receiver, name):
    return sorted((it["data"].get("id"), it["type"]) for it in receiver.accepted(f"/{name}"))


def hears(receiver, name, *messages):
    """Waits for exactly these, each a call and a type."""
    wanted = sorted((call["id"], f"call.{kind}") for call, kind in messages)
    wait_until(lambda: len(heard(receiver, name)) >= len(wanted), f"messages for {name}")
    assert heard(receiver, name) == wanted


def test_calls_go_by_agent_tool_and_role(each_store, start, slack, receiver):
    webhooks = [
        {"url": f"{receiver.url}/agent", "agents": "supp*"},
        {"url": f"{receiver.url}/both", "agents": ["billing"], "tools": ["re*"]},
        {"url": f"{receiver.url}/either", "tools": "erase"},
        {"url": f"{receiver.url}/either", "agents": "billing"},
        {"url": f"{receiver.url}/role", "roles": "finance"},
    ]
    owner = start({"channel": "C0FINANCE", "roles": ["finance"]}, webhooks=webhooks, rules=LARGE).owner
    owner.call("refund", {"cents": 1})
    small = owner.call("refund", {"cents": 1}, agent="support")
    erase = owner.call("erase", agent="billing")
    large = owner.call("refund", {"cents": 500}, agent="billing")
    ok(owner.decide(small, "reject"))

    hears(receiver, "agent", (small, "pending"), (small, "decided"))
    hears(receiver, "both", (large, "pending"))
    hears(receiver, "either", (erase, "pending"), (large, "pending"))
    hears(receiver, "role", (large, "pending"))
    assert [slack.card(large, "C0FINANCE")] == slack.messages


def test_an_edit_that_needs_other_approvers_reaches_them(start, slack, receiver):
    webhooks = [{"url": f"{receiver.url}/role", "roles": "finance"}]
    it = start({"channel": "C0FINANCE", "roles": "finance"}, webhooks=webhooks, rules=LARGE)
    call = it.owner.call("refund", {"cents": 1})
    it.server.person("manager", "approver").approve(call, arguments={"cents": 500})
    assert "Argument cents: 500" in slack.card(call, "C0FINANCE").text
    hears(receiver, "role", (call, "pending"))


def test_reminders_and_escalation_are_sent_once_and_approve_nothing(each_store, start, serve, slack, receiver):
    webhooks = [
        {"url": f"{receiver.url}/first", "remind": "2s", "events": ["call.pending"]},
        {"url": f"{receiver.url}/later", "after": "3s"},
    ]
    channels = [{"channel": "C0MAIN", "remind": "2s"}, {"channel": "C0LEADS", "after": "3s"}]
    owner = start(*channels, webhooks=webhooks).owner
    serve()
    answered = owner.call("erase")
    ok(owner.decide(answered, "reject"))
    call = owner.call("refund")

    escalated = slack.card(call, "C0LEADS")
    hears(receiver, "later", (call, "pending"))
    assert receiver.accepted("/later")[0]["data"]["waited_ms"] >= 3000
    [reminder] = wait_until(lambda: slack.card(call).replies, "the reminder")
    assert reminder["reply_broadcast"] and reminder["text"].startswith("Still waiting after ")
    assert owner.fetch(call)["status"] == "pending"

    owner.approve(call)
    for card in (escalated, slack.card(call)):
        card.shows("Approved by owner")
    hears(receiver, "later", (call, "pending"), (call, "decided"))
    hears(receiver, "first", (answered, "pending"), (call, "pending"), (call, "reminder"))
    assert sum(len(it.replies) for it in slack.messages) == 1
    assert [it for it in slack.messages if it.channel == "C0LEADS"] == [escalated]


def test_a_new_time_holds_for_waiting_calls_and_a_restart_repeats_nothing(each_store, write, serve, receiver):
    write(webhooks=[{"url": f"{receiver.url}/it", "remind": "1h"}])
    server = serve()
    call = server.key("owner").call("refund")
    hears(receiver, "it", (call, "pending"))
    write(webhooks=[{"url": f"{receiver.url}/it", "remind": ["1ms", "2ms", "1h"]}])
    hears(receiver, "it", (call, "pending"), (call, "reminder"))
    wait_until(lambda: "askfirst_undelivered_webhooks 0" in server.key("owner").get("/metrics").text, "the record")
    server.stop()

    ok(serve().key("owner").decide(call, "reject"))
    hears(receiver, "it", (call, "pending"), (call, "reminder"), (call, "decided"))


def test_a_role_that_has_answered_is_not_reminded(write, serve, receiver):
    rules = [{"tool": "refund", "then": "ask", "approvers": {"roles": [role]}} for role in ("finance", "legal")]

    def remind_after(time):
        hook = {"events": ["call.pending"], "remind": time}
        write(
            rules=rules, webhooks=[hook | {"url": f"{receiver.url}/{it}", "roles": it} for it in ("finance", "legal")]
        )

    remind_after("1h")
    server = serve()
    owner = server.key("owner")
    call = owner.call("refund")
    server.person("accountant", "approver", ["finance"]).approve(call)
    remind_after("1ms")
    hears(receiver, "legal", (call, "pending"), (call, "reminder"))
    later = owner.call("refund", {"n": 2})
    hears(receiver, "finance", (call, "pending"), (later, "pending"), (later, "reminder"))


def test_teams_gets_an_adaptive_card_without_markdown(write, serve, receiver):
    write(webhooks=[{"url": receiver.url, "format": "teams", "events": ["call.pending"]}])
    receiver.status = 202
    note = "[a](https://example.com) {{DATE(2020-01-01T00:00:00Z)}}"
    call = serve().key("owner").call("refund", {"cents": 4200, "token": "hunter2", "note": note, "long": "x" * 50_000})
    [(_, body, _)] = wait_until(lambda: receiver.attempts, "the message")
    [attachment] = json.loads(body)["attachments"]
    card = attachment["content"]

    assert (json.loads(body)["type"], attachment["contentType"]) == (
        "message",
        "application/vnd.microsoft.card.adaptive",
    )
    assert {(block["type"], run["type"]) for block in card["body"] for run in block["inlines"]} == {
        ("RichTextBlock", "TextRun")
    }
    assert b"cents: 4200" in body and b"hunter2" not in body and b"{{" not in body and len(body) < 28_000
    url = f"https://gate.example.com/calls/{call['id']}"
    assert card["actions"] == [{"type": "Action.OpenUrl", "title": "Open the card", "url": url}]


def test_ntfy_gets_a_line_and_a_link_but_no_arguments(write, serve, receiver):
    write(webhooks=[{"url": f"{receiver.url}?priority=high", "format": "ntfy", "token": "tk_made_up"}])
    owner = serve().key("owner")
    first = owner.call("refund", {"cents": 4200}, agent="support")
    wait_until(lambda: receiver.attempts, "the notification")
    ok(owner.decide(first, "reject"))
    owner.call("erase")
    wait_until(lambda: len(receiver.attempts) > 1, "the next")

    assert [body for _, body, _ in receiver.attempts] == [
        b"support wants to run refund for owner",
        b"An agent wants to run erase for owner",
    ]
    headers = receiver.attempts[0][0]
    assert headers["authorization"] == "Bearer tk_made_up"
    assert parse_qs(urlsplit(headers[":path"]).query) == {
        "priority": ["high"],
        "title": ["askfirst"],
        "click": [f"https://gate.example.com/calls/{first['id']}"],
    }


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ({"agents": "suport"}, "no agent fits `suport`"),
        ({"after": "1h", "remind": "30m"}, "later than the first message"),
        ({"remind": 30}, "a time with its unit"),
        ({"channel": None}, "`channel`"),
    ],
)
def test_check_finds_a_wrong_route_without_the_tokens(workspace, write, slack, entry, message):
    write(slack=slack.entry({"channel": "C0MAIN"} | entry) | {"app_token": "${UNSET}"})
    done = workspace.run("check", code=None)
    assert message in done.stdout + done.stderr
