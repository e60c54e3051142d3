"""Rules that approve up to a total, and rules that read the preview."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from support import destructive_tool, tool

BUDGET = {"total": 500, "of": "args.amount", "by": "args.order", "per": "1d"}


def write(workspace, limit):
    rule = {"name": "small", "tool": "refund", "then": "approve", "max": limit}
    workspace.write_policy({"tools": {"refund": {"confirm": True}}, "rules": [rule]})


def test_a_budget_holds_across_replicas_and_races(workspace, each_store, serve):
    write(workspace, BUDGET)
    owners = [serve().key("owner"), serve().key("owner")]
    with ThreadPoolExecutor(12) as pool:
        calls = list(pool.map(lambda n: owners[n % 2].call("refund", {"order": 7, "amount": 100}), range(12)))
    assert sorted(call["status"] for call in calls) == ["approved"] * 5 + ["pending"] * 7
    again = owners[0].call("refund", {"order": "7", "amount": 1})
    assert again["status"] == "pending" and "has spent 500 of 500" in again["because"][-1]["text"]
    assert owners[0].call("refund", {"order": 8, "amount": 500})["status"] == "approved"


def test_only_a_plain_amount_approves_and_sums_are_exact(workspace, serve):
    write(workspace, BUDGET | {"total": 0.3, "count": 3})
    owner = serve().key("owner")
    odd = [{"order": 1, "amount": it} for it in [-1, "0.1", None, True, [0.1], 1e300]] + [{"order": 1}, {"amount": 0.1}]
    assert {owner.call("refund", it)["status"] for it in odd} == {"pending"}
    statuses = [owner.call("refund", {"order": 1, "amount": it})["status"] for it in [0.1, 0.2, 0.01, 0, 0]]
    assert statuses == ["approved", "approved", "pending", "approved", "pending"]


@pytest.mark.parametrize("limit", [{}, {"total": 5}, {"count": 1, "of": "args.a"}, {"total": -1, "of": "args.a"}])
def test_half_a_budget_is_an_error(workspace, limit):
    write(workspace, limit | {"per": "1d"})
    assert "rule.invalid" in [it["code"] for it in workspace.json("check", code=1)]


class Till:
    def __init__(self, workspace, serve, *rules, **policy):
        self.shop = workspace.mock("shop", [])
        self.cart(text='{"total": 40}')
        entries = [{"name": it, "read_only": True} for it in ["cart", "other"]] + [{"name": "wipe"}]
        servers = {"shop": self.shop.entry | {"tools": entries}}
        tools = {"sale": {"confirm": {"preview": "cart"}}}
        rules = [{"name": f"r{n}", "tool": "sale"} | rule for n, rule in enumerate(rules)]
        workspace.write_policy({"servers": servers, "tools": tools, "rules": rules} | policy)
        self.owner = serve().key("owner")

    def cart(self, **act):
        self.shop.update(tools=[tool("cart", **act), tool("other", text='{"total": 1}'), destructive_tool("wipe")])

    def sell(self):
        return self.owner.call("sale", {"total": 1})

    def claim(self, call):
        return self.owner.post(f"/v1/calls/{call['id']}/claim")


def test_rules_decide_on_the_preview_and_again_at_the_claim(workspace, serve):
    small = {"when": "preview.total < 50", "then": "approve"}
    till = Till(workspace, serve, small, {"when": "preview.total > 1000", "then": "deny"})
    first, second = till.sell(), till.sell()
    assert till.claim(first).is_success
    till.cart(text='{"total": 400}')
    assert till.claim(second).status_code == 409
    assert [till.owner.fetch(second)[key] for key in ["status", "preview"]] == ["pending", {"total": 400}]
    assert till.sell()["status"] == "pending"
    till.cart(text='{"total": 4000}')
    assert till.sell()["status"] == "denied"


def test_a_failed_preview_never_approves(workspace, serve):
    till = Till(workspace, serve, {"when": "args.total < 5 || preview.total < 50", "then": "approve"})
    till.cart(error={"code": -32000, "message": "down"})
    call = till.sell()
    assert call["status"] == "pending" and call["preview_error"]


def test_a_call_takes_no_more_than_the_budget_was_charged(workspace, serve):
    till = Till(workspace, serve, {"then": "approve", "max": {"total": 100, "of": "preview.total", "per": "1d"}})
    first, second = till.sell(), till.sell()
    assert till.sell()["status"] == "pending" and till.claim(first).is_success
    till.cart(text='{"total": 90}')
    assert till.claim(second).status_code == 409


def test_an_agents_own_preview_never_feeds_a_workspace_rule(workspace, serve):
    entry = {"tools": [{"name": "other"}, {"name": "wipe", "confirm": {"preview": "other"}}]}
    rule = {"tool": "wipe", "when": "preview.total < 50", "then": "approve"}
    agents = {"own": {"servers": {"shop": entry}, "tools": []}}
    till = Till(workspace, serve, rule, agents=agents)
    call = till.owner.call("wipe", agent="own")
    assert (call["status"], call["preview"]) == ("pending", {"total": 1})


def test_a_policys_tests_can_suppose_a_preview(workspace, serve):
    cases = [({"total": 5}, "allow"), ({"total": 500}, "ask")]
    tests = [{"tool": "sale", "preview": preview, "expect": expect} for preview, expect in cases]
    Till(workspace, serve, {"when": "preview.total < 50", "then": "approve"}, tests=tests)
    workspace.run("check")


def test_check_warns_of_a_rule_whose_tool_has_no_preview(workspace):
    write(workspace, BUDGET | {"of": "preview.total"})
    assert [it["code"] for it in workspace.json("check")] == ["rule.noPreview"]
