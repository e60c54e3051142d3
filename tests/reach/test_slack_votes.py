"""A click in Slack counts only as the linked person, with their present rights, for the revision shown."""

from playwright.sync_api import expect
from support import wait_until
from support.serve import ok


def logged(owner, event):
    return owner.all("/v1/log", event=event)


def test_a_click_approves_and_the_message_follows_the_call_to_its_end(each_store, start, slack, link):
    owner = start().owner
    link("manager")
    call = owner.call("refund", {"cents": 4200}, agent="support")
    card = slack.card(call)
    assert "support wants to run refund for owner" in card.text and "Argument cents: 4200" in card.text
    assert card.buttons["open"]["url"] == f"https://gate.example.com/calls/{call['id']}"

    slack.click(card, "open", "UMANAGER")
    slack.click(card, "approve", "UMANAGER")
    card.shows("Approved by manager. It runs when its caller claims it.")
    assert owner.fetch(call)["decider"] == "person:manager" and list(card.buttons) == ["open"]
    lease = ok(owner.post(f"/v1/calls/{call['id']}/claim"))["lease"]
    ok(owner.post(f"/v1/calls/{call['id']}/result", json={"lease": lease, "result": "for the caller"}))
    card.shows("It succeeded.")
    assert "for the caller" not in card.text and len(slack.messages) == 1 and slack.notices == []


def test_reject_asks_for_a_reason_which_the_agent_gets(start, slack, link):
    owner = start().owner
    link("manager")
    call = owner.call("refund")
    card = slack.card(call)
    press = slack.press(card, "reject", "UMANAGER")
    slack.deliver(press)
    form = slack.form()
    slack.retry(press)
    assert owner.fetch(call)["status"] == "pending"

    filled = slack.submit(form, "UMANAGER", "Ask <!channel> first")
    slack.deliver(filled)
    slack.retry(filled)
    card.shows("Rejected by manager")
    assert owner.fetch(call)["reason"] == "Ask <!channel> first"
    assert slack.views == slack.notices == []


def test_a_form_that_cannot_open_in_time_says_so(start, slack, link):
    owner = start().owner
    link("manager")
    call = owner.call("refund")
    slack.trigger_seconds = 0
    slack.click(slack.card(call), "reject", "UMANAGER")
    assert "press Reject again" in slack.notice("UMANAGER")
    assert owner.fetch(call)["status"] == "pending"


def test_only_a_linked_user_with_the_right_counts(workspace, each_store, start, slack, link):
    owner = start().owner
    for name in ("manager", "demoted", "removed", "unlinked"):
        link(name)
    call = owner.call("refund")
    card = slack.card(call)
    workspace.run("people", "add", "demoted", "--access", "viewer")
    workspace.run("people", "remove", "removed")
    workspace.run("people", "add", "removed", "--access", "approver")
    workspace.run("people", "slack", "unlinked", "--remove")

    for user in ("USTRANGER", "UREMOVED", "UUNLINKED"):
        slack.click(card, "approve", user)
        assert f"askfirst people slack NAME T0HOME/{user}" in slack.notice(user)
    slack.click(card, "approve", "UMANAGER", workspace="T0GUESTS")
    assert "T0GUESTS/UMANAGER is linked to nobody" in slack.notice("UMANAGER")
    slack.click(card, "approve", "UDEMOTED")
    assert "only an approver" in slack.notice("UDEMOTED")
    slack.click(card, "reject", "UDEMOTED")
    slack.deliver(slack.submit(slack.form(), "UDEMOTED", None))
    assert "only an approver" in slack.notice("UDEMOTED")

    assert owner.fetch(call)["status"] == "pending"
    assert {"slack:T0HOME/USTRANGER", "person:demoted"} <= {it["decider"] for it in logged(owner, "vote_refused")}


def test_two_approvers_are_two_people_however_often_one_clicks(workspace, each_store, start, serve, slack, link):
    approvers = {"roles": ["manager"], "count": 2, "not_requester": True}
    it = start(approvals={"approvers": approvers})
    serve()
    wait_until(lambda: len(slack.connections) == 2, "both replicas")
    for name in ("first", "second", "clerk"):
        link(name, "approver", "manager")
    link("other")
    call = it.server.key("clerk").call("refund", agent="support")
    card = slack.card(call)
    assert "Waiting for 2 approvers with the role manager other than the requester" in card.text

    for user in ("UCLERK", "UOTHER"):
        slack.click(card, "approve", user)
        assert "you are not among them" in slack.notice(user)
    press = slack.press(card, "approve", "UFIRST")
    slack.deliver(press)
    slack.click(card, "approve", "UFIRST")
    slack.retry(press)
    card.shows("Approved so far by first")
    assert (it.owner.fetch(call)["status"], it.owner.fetch(call)["votes"]) == ("pending", ["first"])

    slack.click(card, "approve", "USECOND")
    card.shows("Approved by first and second")
    assert len(slack.messages) == 1 and slack.notices == []

    workspace.run("people", "remove", "first")
    card.shows("Approved so far by second")
    [reply] = wait_until(lambda: card.replies, "word that it is asked again")
    assert reply["text"].startswith("Asked again") and "approve" in card.buttons


def test_a_click_is_for_the_revision_that_was_shown(start, slack, link):
    it = start(approvals={"approvers": {"count": 2}})
    link("manager")
    call = it.owner.call("refund", {"cents": 1})
    card = slack.card(call)
    assert "confirm" not in card.buttons["approve"]
    late = slack.press(card, "approve", "UMANAGER")
    it.owner.approve(call, arguments={"cents": 9000})
    card.shows("Argument cents: 9000")

    slack.deliver(late)
    assert "has changed since you saw it" in slack.notice("UMANAGER")
    assert it.owner.fetch(call)["votes"] == ["owner"]
    assert "has changed" in card.buttons["approve"]["confirm"]["text"]["text"]
    slack.click(card, "approve", "UMANAGER")
    card.shows("Approved by owner and manager")


def test_a_click_after_another_answer_changes_nothing(start, slack, link):
    owner = start().owner
    link("manager")
    call = owner.call("refund")
    late = slack.press(slack.card(call), "approve", "UMANAGER")
    ok(owner.decide(call, "reject"))
    slack.deliver(late)
    assert "its status is rejected" in slack.notice("UMANAGER")


def test_an_equal_call_that_ran_meanwhile_is_shown_before_a_click_counts(start, slack, link):
    owner = start().owner
    link("manager")
    first, second = owner.call("refund", {"order": 7}), owner.call("refund", {"order": 7})
    card = slack.card(second)
    owner.approve(first)
    ok(owner.post(f"/v1/calls/{first['id']}/claim"))

    slack.click(card, "approve", "UMANAGER")
    assert "an equal call has run" in slack.notice("UMANAGER")
    card.shows("An equal call has run before")
    assert owner.fetch(second)["status"] == "pending"
    slack.click(card, "approve", "UMANAGER")
    card.shows("Approved by manager")


def test_the_log_says_which_votes_came_through_slack(workspace, start, slack, link, visit):
    it = start(approvals={"approvers": {"count": 2}})
    link("manager")
    link("reader", "viewer")
    first, last, rejected = [it.owner.call("refund", {"order": order}) for order in range(3)]
    slack.click(slack.card(first), "approve", "UREADER")
    slack.notice("UREADER")
    slack.click(slack.card(first), "approve", "UMANAGER")
    slack.card(first).shows("Approved so far by manager")
    it.owner.approve(first)
    it.owner.approve(last)
    slack.click(slack.card(last), "approve", "UMANAGER")
    slack.card(last).shows("Approved by owner and manager")
    slack.click(slack.card(rejected), "reject", "UMANAGER")
    slack.deliver(slack.submit(slack.form(), "UMANAGER", None))
    slack.card(rejected).shows("Rejected by manager")

    votes = [it for it in workspace.log() if it.get("call_id") and it["event"] != "decided"]
    assert [(it["event"], it.get("slack_user")) for it in votes] == [
        ("vote_refused", "T0HOME/UREADER"),
        ("voted", "T0HOME/UMANAGER"),
        ("approved", None),
        ("voted", None),
        ("approved", "T0HOME/UMANAGER"),
        ("rejected", "T0HOME/UMANAGER"),
    ]
    assert workspace.run("log").stdout.count("person:manager in Slack") == 3
    expect(visit(it.owner, "/activity/log").get_by_text("in Slack")).to_have_count(4)
