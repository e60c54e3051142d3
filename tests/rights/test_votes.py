"""A vote and a grant count only while their maker has the right."""

import contextlib
import sqlite3

import pytest
from support import call_of
from support.serve import ok, refused

TWO_MANAGERS = {"tool": ["erase", "mail"], "then": "ask", "approvers": {"roles": ["manager"], "count": 2}}
LOSSES = {
    "removed": [["remove", "first"]],
    "demoted": [["add", "first", "--access", "viewer", "--role", "manager"]],
    "without the role": [["add", "first", "--access", "approver"]],
    "replaced by a namesake": [["remove", "first"], ["add", "first", "--access", "approver", "--role", "manager"]],
}


@pytest.fixture(params=LOSSES)
def lose(request, workspace):
    """Takes the right from the person `first`."""
    return lambda: [workspace.run("people", *command) for command in LOSSES[request.param]]


def managers(server, *names):
    return [server.person(name, "approver", ["manager"]) for name in names]


def test_a_second_vote_does_not_run_a_call_whose_first_has_lapsed(each_store, workspace, shop, start, lose):
    server = start(TWO_MANAGERS)
    agent = server.person("buyer", agent="clerk")
    first, second, third = managers(server, "first", "second", "third")
    call = agent.call("erase")
    first.approve(call)
    lose()
    assert agent.fetch(call)["approvers"][0]["missing"] == 2

    waiting = second.approve(call)
    assert (waiting["status"], waiting["votes"], shop.mock.calls()) == ("pending", ["second"], [])
    third.approve(call)
    assert agent.outcome(call)["status"] == "succeeded" and len(shop.mock.calls()) == 1
    assert "vote_lapsed" in [record["event"] for record in workspace.log()]


def test_an_approved_call_waits_again_if_a_vote_lapses_before_it_runs(start, lose):
    server = start(TWO_MANAGERS)
    agent = server.person("buyer", agent="clerk")
    call = agent.call("mail")
    for manager in managers(server, "first", "second"):
        manager.approve(call)
    lose()
    refused(agent.post(f"/v1/calls/{call['id']}/claim"), 409)
    assert [agent.fetch(call)[key] for key in ["status", "votes"]] == ["pending", ["second"]]


def test_rights_are_read_at_the_claim_even_if_no_change_was_announced(workspace, shop, start, over_mcp):
    server = start()
    client = over_mcp(server, server.person("buyer", agent="clerk"))
    call = call_of(client.call("erase"))
    server.person("first", "approver").approve(call)
    with contextlib.closing(sqlite3.connect(workspace.store, timeout=30)) as db, db:
        db.execute("UPDATE people SET access = 'viewer' WHERE name = 'first'")
    assert call_of(client.call("erase")) == call and shop.mock.calls() == []


@pytest.mark.parametrize("end", ["revoked", "expired", "maker removed", "maker demoted"])
def test_a_call_that_a_grant_approved_cannot_be_claimed_once_the_grant_has_ended(workspace, start, end):
    server = start()
    agent = server.person("buyer", agent="clerk")
    server.person("first", "approver").approve(agent.call("mail"), grant={"for": "1h"})
    call = agent.call("mail")
    [grant] = workspace.json("grants")
    assert (call["status"], call["decider"]) == ("approved", f"grant:{grant['id']}")
    if end == "revoked":
        workspace.run("grants", "revoke", grant["id"])
    elif end == "expired":
        with contextlib.closing(sqlite3.connect(workspace.store, timeout=30)) as db, db:
            db.execute("UPDATE grants SET expires_at = 1")
    else:
        workspace.run("people", *LOSSES[end.split()[1]][0])

    refused(agent.post(f"/v1/calls/{call['id']}/claim"), 409)
    assert agent.fetch(call)["status"] == "pending" and workspace.json("grants") == []


def test_no_grant_is_offered_or_made_where_two_must_agree(workspace, start):
    server = start(TWO_MANAGERS)
    call = server.person("buyer", agent="clerk").call("mail")
    assert call["card"]["grant_scopes"] == []
    for manager in managers(server, "first", "second"):
        manager.approve(call, grant={"for": "1h"})
    assert workspace.json("grants") == []


def test_a_grant_is_not_listed_once_its_tool_has_changed(workspace, shop, start):
    server = start()
    agent = server.person("buyer", agent="clerk")
    agent.outcome(server.key("owner").approve(agent.call("erase"), grant={"for": "1h"}))
    assert len(workspace.json("grants")) == 1
    shop.mock.update(tools=[*shop.tools[:-1], shop.tools[-1] | {"description": "Erases more."}])
    workspace.run("tools", "changes", code=None)
    assert workspace.json("grants") == []


def test_an_approvals_reason_is_recorded(workspace, start):
    server = start(TWO_MANAGERS)
    call = server.person("buyer", agent="clerk").call("mail")
    managers(server, "first")[0].approve(call, reason="Checked with the customer.")
    workspace.run("approve", call["id"], "--reason", "Agreed.")
    reasons = [(it["event"], it.get("reason")) for it in workspace.log() if it.get("call_id") == call["id"]]
    assert reasons[1:] == [("voted", "Checked with the customer."), ("approved", "Agreed.")]
    assert ok(server.key("owner").get(f"/v1/calls/{call['id']}"))["reason"] == "Agreed."


def test_a_grant_is_offered_only_to_someone_who_could_approve_alone(start):
    server = start(
        *({"tool": "mail", "then": "ask", "approvers": {"roles": [role]}} for role in ["manager", "finance"])
    )
    call = server.person("buyer", agent="clerk").call("mail")
    assert managers(server, "first")[0].fetch(call)["card"]["grant_scopes"] == []
    assert server.person("both", "approver", ["manager", "finance"]).fetch(call)["card"]["grant_scopes"]
