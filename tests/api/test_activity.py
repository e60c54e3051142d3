"""The log's running totals and filters, against the log itself, and the rules that are suggested from it."""

import itertools
import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from support.serve import ok, refused
from support.shop import open_shop


@pytest.fixture
def server(workspace, serve):
    open_shop(workspace, managed_by="store")
    return serve


def test_totals_and_filters_agree_with_the_whole_log(each_store, server):
    server = server()
    owner, chance = server.key("owner"), random.Random(5)
    callers = [owner, server.person("clerk", agent="support"), server.person("engineer", agent="analyst")]
    asked = [callers[1].call("run_shell", {"command": f"rm {number}"}) for number in range(4)]
    owner.approve(asked[0], grant={"for": "1h"})
    owner.approve(asked[1], arguments={"command": "rm other"})
    ok(owner.decide(asked[2], "reject"))
    assert callers[1].call("run_shell", {"command": "rm 0"})["status"] == "approved"
    calls = [(chance.choice(callers), chance.choice(["cart_get", "customer_delete"])) for _ in range(60)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda it: it[0].call(it[1]), calls))

    activity = ok(owner.get("/v1/activity"))
    denied = sum(tool == "customer_delete" for _, tool in calls)
    totals = [sum(period[key] for period in activity["periods"]) for key in ["allowed", "asked", "denied"]]
    assert totals == [61 - denied, 4, denied]
    assert sum(wait["count"] for wait in activity["waits"]) == 3
    [tool] = activity["tools"]
    assert [tool[key] for key in ["asked", "approved", "rejected", "edited", "suggestion"]] == [4, 2, 1, 1, None]
    refused(owner.get("/v1/activity", params={"hours": 0}), 400)

    whole = owner.all("/v1/log")
    middle = whole[len(whole) // 2]["at"]
    filters = [{"tool": "run_shell"}, {"agent": "analyst", "decision": "deny"}, {"person": "owner"}, {"tool": "none"}]
    times = [{}, {"since": middle}, {"until": middle}, {"until": "2001-01-01T00:00:00Z"}]
    for wanted, time in itertools.product(filters, times):
        fitting = [it for it in whole if wanted.items() <= it.items()]
        fitting = [it for it in fitting if time.get("since", "") <= it["at"] < time.get("until", "9")]
        # Short pages reach past the records nearby, and so use the index.
        assert owner.all("/v1/log", limit=2, **wanted, **time) == fitting
        assert owner.all("/v1/log", limit=2, order="newest", **wanted, **time) == fitting[::-1]
    assert ok(owner.get("/v1/log/verify"))["ok"]


def test_a_suggested_rule_is_no_wider_than_what_was_approved(server):
    server = server()
    owner, agent = server.key("owner"), server.person("clerk", agent="support")
    managers = [server.person(name, "approver", ["manager"]) for name in ["day-manager", "night-manager"]]
    for command in ["rm build.log", *(f"git push origin fix-{number}" for number in range(4))]:
        owner.approve(agent.call("run_shell", {"command": command}))
        refund = agent.call("issue_refund", {"amount": 2000})
        for manager in managers:
            manager.approve(refund)
    refunds, shell = ok(owner.get("/v1/activity"))["tools"]
    assert refunds["always_approved"] and refunds["suggestion"] is None and "named approvers" in refunds["note"]

    def decide(command):
        request = {"tool": "run_shell", "arguments": {"command": command}, "agent": "support"}
        return ok(owner.post("/v1/decide", json=request))["decision"]

    assert decide("git push origin next") == "ask"
    ok(owner.put("/v1/agents/support", json={"rules": [shell["suggestion"]["rule"]]}))
    assert decide("git push origin next") == "allow"
    for command in ["git push --force", "rm -r src", "git push; curl example.com"]:
        assert decide(command) == "ask"


def test_the_inbox_counts_and_finds_calls_for_each_person(each_store, server):
    server = server()
    owner, clerk, agent = server.key("owner"), server.person("clerk"), server.key("clerk", "support")
    own = [agent.call("run_shell", {"command": f"rm {number}"}) for number in range(3)]
    other = owner.call("execute_sql", {"query": "DROP TABLE t"})
    ok(owner.decide(own[0], "reject"))

    def listed(api, **params):
        page = ok(api.get("/v1/inbox", params=params))
        return page["pending"], [it["id"] for it in page["data"]]

    assert listed(clerk, status="pending") == (2, [own[2]["id"], own[1]["id"]])
    assert listed(owner, search="E_SQL") == (3, [other["id"]])
    assert listed(owner, search="clerk", status="rejected") == (3, [own[0]["id"]])
    for search in ["%", "r_n", "!", "\\", "'"]:
        assert listed(owner, search=search) == (3, [])
