"""Who must agree to an ask that names nobody, and how long it waits."""

import json
from datetime import datetime

import pytest
from support import destructive_tool, read_tool
from support.serve import refused

MANAGERS = {"roles": ["manager"]}
POLICY = {
    "tools": {"refund": {"does": "destroy"}},
    "tool_policy_defaults": {"destructive": "ask"},
    "approvals": {"approvers": MANAGERS, "expires": "1h"},
    "agents": {"support": {}},
}
LARGE = {"name": "large", "tool": "refund", "when": "args.amount > 100", "then": "ask"}


def demands(call):
    return [it["roles"] for it in call["approvers"]]


def test_a_member_cannot_approve_their_own_call(workspace, serve):
    workspace.write_policy(POLICY)
    server = serve()
    member = server.person("member")
    call = member.call("refund", {"amount": 999}, agent="support")
    refused(member.decide(call, "approve"), 403)
    refused(server.person("other", "approver").decide(call, "approve"), 403)
    assert server.person("manager", "approver", ["manager"]).approve(call)["status"] == "approved"


def test_only_the_workspace_can_replace_its_default(workspace, serve):
    finance = {"approvers": {"roles": ["finance"]}}
    agents = {"plain": {}, "own": {"approvers": {"roles": ["lead"]}}, "ruled": {"rules": [{"then": "ask"} | finance]}}
    workspace.write_policy(POLICY | {"agents": agents, "rules": [LARGE | finance]})
    owner = serve().key("owner")
    assert demands(owner.call("refund", {"amount": 500}, agent="own")) == [["finance"]]
    assert {agent: demands(owner.call("refund", {"amount": 5}, agent=agent)) for agent in agents} == {
        "plain": [["manager"]],
        "own": [["manager"], ["lead"]],
        "ruled": [["finance"], ["manager"]],
    }


def test_a_member_is_not_shown_a_preview_that_they_could_not_approve(workspace, serve):
    shop = workspace.mock("shop", [read_tool("balance", text='{"total": 7}'), destructive_tool("pay")])
    tools = [{"name": "balance", "read_only": True}, {"name": "pay", "confirm": {"preview": "balance"}}]
    servers = {"shop": shop.entry | {"tools": tools}}
    workspace.write_policy(POLICY | {"servers": servers, "tool_policy_defaults": {"default": "ask"}})
    server = serve()
    member = server.person("member")
    call = member.call("pay", agent="support")
    assert not call.get("preview") and not member.fetch(call).get("preview")
    assert server.person("manager", "approver", ["manager"]).fetch(call)["preview"] == {"total": 7}


def test_a_rule_sets_how_long_its_call_waits_and_an_agents_only_shortens(workspace, serve):
    agents = {name: {"rules": [{"then": "ask", "expires": name}]} for name in ["5m", "9h"]}
    workspace.write_policy(POLICY | {"agents": agents, "rules": [LARGE | {"expires": "2h"}]})
    owner = serve().key("owner")

    def minutes(amount, **fields):
        call = owner.call("refund", {"amount": amount}, **fields)
        start, end = (datetime.fromisoformat(call[key]) for key in ["created_at", "expires_at"])
        return (end - start).total_seconds() / 60

    assert [minutes(5), minutes(500), minutes(500, agent="5m"), minutes(5, agent="9h")] == [60, 120, 5, 60]


def test_check_notes_a_served_policy_without_a_default_and_strict_passes(workspace):
    served = POLICY | {"public_url": "https://gate.example.com"}
    workspace.write_policy(served)
    assert workspace.json("check", "--strict") == []
    workspace.write_policy(served | {"approvals": {}})
    assert [(it["code"], it["level"]) for it in workspace.json("check", "--strict")] == [("approvers.unset", "note")]


def budget(**changes):
    limit = {"total": 500, "of": "args.amount", "per": "1d"} | changes
    return {"rules": [{"name": "small", "tool": "refund", "then": "approve", "max": limit}]}


@pytest.mark.parametrize(
    ("old", "new", "kinds"),
    [
        ({}, {"approvals": {"expires": "1h"}}, {"approvers"}),
        ({}, {"agents": {"support": {"approvers": {"count": 2}}}}, set()),
        ({}, {"rules": [LARGE | {"approvers": {"roles": ["intern"]}}]}, {"approvers"}),
        ({}, {"rules": [LARGE | {"approvers": MANAGERS | {"count": 2}, "expires": "5m"}]}, set()),
        ({}, {"rules": [LARGE | {"expires": "2h"}]}, {"expires"}),
        ({"rules": [LARGE | {"expires": "5m"}]}, {"rules": [LARGE]}, {"expires"}),
        (budget(), budget(total=501), {"max"}),
        (budget(), budget(by="args.order"), {"max"}),
        (budget(), budget(of="args.fee"), {"max"}),
        (budget(), budget(per="1h"), {"max"}),
        (budget(), budget(total=400, count=3), set()),
    ],
)
def test_diff_reports_what_is_looser(workspace, old, new, kinds):
    for name, changes in [("old", old), ("new", new)]:
        (workspace.folder / f"{name}.yaml").write_text(json.dumps(POLICY | changes))
    assert {it["kind"] for it in workspace.json("diff", "old.yaml", "new.yaml")["looser"]} == kinds
