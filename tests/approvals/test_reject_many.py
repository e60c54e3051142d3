"""Rejecting several calls at once."""

import json

import pytest
from support import call_of, destructive_tool
from support.doors import asking_policy
from support.terminal import Terminal


@pytest.fixture
def ids(workspace):
    shop = workspace.mock("shop", [destructive_tool("refund"), destructive_tool("cancel")])
    workspace.write_policy(asking_policy(shop=shop) | {"agents": {"support": {}, "billing": {}}})
    support, billing = (workspace.connect("--agent", name) for name in ["support", "billing"])
    calls = [(support, "refund"), (support, "cancel"), (billing, "refund")]
    return [call_of(client.call(tool))["id"] for client, tool in calls]


def waiting(workspace, *filters):
    return [call["id"] for call in workspace.json("pending", *filters)]


def test_one_id_that_fails_does_not_spare_the_others(workspace, ids):
    workspace.run("approve", ids[0])
    workspace.run("reject", ids[1])
    done = workspace.run("reject", "call_none", ids[1], ids[2], ids[2], "--reason", "No.", "--json", code=1)
    [call] = map(json.loads, done.stdout.splitlines())
    assert (call["id"], call["status"], call["reason"]) == (ids[2], "rejected", "No.")
    assert "call_none" in done.stderr and ids[1] in done.stderr
    assert workspace.status(ids[0]) == "approved"


def test_filters_reject_what_pending_lists(workspace, ids):
    filters = ["--tool", "ref*", "--agent", "support", "--person", "owner"]
    assert waiting(workspace, *filters) == ids[:1]
    assert ids[0] in workspace.run("reject", *filters).stdout
    assert "No such call" in workspace.run("reject", "--conversation", "another").stdout
    assert waiting(workspace) == ids[1:]
    workspace.run("reject", "--all")
    assert waiting(workspace) == []


def test_it_must_be_told_which_calls_in_one_way(workspace, ids):
    for words in [[], ["--reason", "No."], [ids[0], "--all"], [ids[0], "--tool", "cancel"]]:
        workspace.run("reject", *words, code=2)
    assert waiting(workspace) == ids


def test_the_inbox_rejects_only_the_calls_that_it_listed(workspace, ids):
    inbox = Terminal(workspace, "inbox")
    try:
        inbox.sees("1 of 3")
        inbox.type("R")
        inbox.sees("1  the calls of refund (2)")
        inbox.type("1\n")
        inbox.sees("Reason")
        late = call_of(workspace.connect("--agent", "support").call("refund", {"late": True}))["id"]
        inbox.type("Not today.\n")
        inbox.sees("Rejected 2 of 2.")
    finally:
        inbox.close()
    assert waiting(workspace) == [ids[1], late]
    assert workspace.json("show", ids[2])["reason"] == "Not today."
