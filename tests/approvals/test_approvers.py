"""Who must agree, and whose grants count."""

import pytest
from support import destructive_tool, read_tool
from support.serve import ok, refused


@pytest.fixture
def shop(workspace):
    refusal = {"error": {"code": -32000, "message": "no", "data": {"code": "FORBIDDEN"}}}
    return workspace.mock("shop", [destructive_tool("refund"), read_tool("payroll", **refusal)])


@pytest.fixture
def start(workspace, shop, serve):
    def start(*approvers):
        rules = [{"name": f"r{n}", "tool": "refund", "then": "ask", "approvers": it} for n, it in enumerate(approvers)]
        policy = {"tool_policy_defaults": {"destructive": "ask"}, "agents": {"support": {}}, "rules": rules}
        workspace.write_policy({"servers": {"shop": shop.entry}} | policy)
        server = serve()
        return server, server.person("clerk", roles=["manager"], agent="support")

    return start


def test_an_agents_key_and_a_second_vote_count_for_nothing_and_are_logged(workspace, shop, start):
    server, agent = start({"roles": ["manager"], "count": 2})
    manager = server.person("manager", "approver", ["manager"])
    call = agent.call("refund", {"amount": 5000})
    refused(agent.decide(call, "approve"), 403)
    manager.approve(call)
    refused(server.key("manager").decide(call, "approve"), 409)
    assert (agent.fetch(call)["status"], shop.calls()) == ("pending", [])
    events = [record["event"] for record in workspace.log() if record.get("call_id") == call["id"]]
    assert events == ["decided", "vote_refused", "voted", "vote_refused"]

    server.person("director", "approver", ["manager"]).approve(call)
    assert agent.outcome(call)["status"] == "succeeded"
    assert shop.arguments() == [{"amount": 5000}]


def test_each_requirement_must_be_met_and_one_vote_may_meet_several(start):
    server, agent = start({"roles": ["manager"]}, {"roles": ["finance"]})
    first, second = agent.call("refund"), agent.call("refund")
    refused(server.person("bystander", "admin").decide(first, "approve"), 403)
    assert server.person("manager", "approver", ["manager"]).approve(first)["status"] == "pending"
    assert server.person("both", "approver", ["manager", "finance"]).approve(second)["status"] == "approved"


def test_the_requester_may_answer_unless_the_rule_says_not(start):
    server, agent = start({"roles": ["manager"], "not_requester": True})
    clerk, call = server.key("clerk"), agent.call("refund")
    refused(clerk.decide(call, "approve"), 403)
    assert ok(clerk.decide(call, "reject"))["status"] == "rejected"


def test_one_rejection_ends_it(start):
    server, agent = start({"count": 2})
    call = agent.call("refund")
    server.person("first", "approver").approve(call)
    server.person("second", "approver").decide(call, "reject", reason="too much")
    assert [agent.fetch(call)[key] for key in ["status", "reason"]] == ["rejected", "too much"]


def test_an_edit_clears_the_votes_and_a_vote_on_the_old_card_is_refused(shop, start):
    server, agent = start({"count": 2})
    first, second, third = (server.person(name, "approver") for name in ["first", "second", "third"])
    call = agent.call("refund", {"amount": 200})
    first.approve(call)
    edited = second.approve(call, arguments={"amount": 80})
    assert (edited["status"], edited["revision"], edited["votes"]) == ("pending", 2, ["second"])
    refused(third.decide(call, "approve", revision=1), 409)
    refused(third.decide(call, "approve"), 409)
    third.approve(call, revision=2)
    agent.outcome(call)
    assert shop.arguments() == [{"amount": 80}]


@pytest.mark.parametrize("now", [{"access": "approver", "roles": []}, {"access": "viewer", "roles": ["manager"]}])
def test_a_grant_holds_only_while_its_maker_could_approve_alone(start, now):
    server, agent = start({"roles": ["manager"]})
    server.person("manager", "approver", ["manager"]).approve(agent.call("refund"), grant={"for": "1h"})
    assert agent.call("refund")["status"] == "succeeded"
    ok(server.key("owner").put("/v1/people/manager", json=now))
    assert agent.call("refund")["status"] == "pending"


def test_no_grant_stands_in_for_two_people(start):
    server, agent = start({"count": 2})
    call = agent.call("refund")
    for name in ["first", "second"]:
        server.person(name, "approver").approve(call, grant={"for": "1h"})
    assert agent.call("refund")["status"] == "pending"


def test_a_refused_tool_disappears_for_that_person_alone(start):
    server, agent = start()
    other = server.person("other", agent="support")
    assert agent.call("payroll")["status"] == "failed"
    assert agent.call("payroll")["status"] == "denied"
    assert [tool["name"] for tool in agent.all("/v1/tools")] == ["refund"]
    assert [tool["name"] for tool in other.all("/v1/tools")] == ["refund", "payroll"]
