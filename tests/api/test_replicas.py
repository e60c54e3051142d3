"""Replicas on PostgreSQL share everything, and one may die at any moment."""

import collections
import random
from concurrent.futures import ThreadPoolExecutor

import httpx
from support import destructive_tool, wait_until

CALLS = 200


def test_racing_approvals_and_a_kill_send_nothing_twice_and_lose_nothing(workspace, on_postgres, serve):
    shop = workspace.mock("shop", [destructive_tool("refund")], transport="http")
    workspace.write_policy({"servers": {"shop": shop.entry}, "tool_policy_defaults": {"destructive": "ask"}})
    doomed, survivor = serve(), serve()
    key = doomed.key("owner").key
    replicas = [doomed.client(key), survivor.client(key)]
    with ThreadPoolExecutor(8) as pool:
        calls = list(pool.map(lambda n: replicas[n % 2].call("refund", {"n": n}), range(CALLS)))
    fatal = calls[random.Random(4).randrange(CALLS // 4, CALLS // 2)]

    def approve(call, replica):
        try:
            status = replica.decide(call, "approve").status_code
        except httpx.TransportError:
            return None
        if call is fatal:
            doomed.kill()
        return status

    with ThreadPoolExecutor(8) as pool:
        votes = [[pool.submit(approve, call, replica) for replica in replicas] for call in calls]
    assert all([vote.result() for vote in pair].count(200) <= 1 for pair in votes)
    assert doomed.process.poll() is not None

    def outcomes():
        found = {call["arguments"]["n"]: call["status"] for call in replicas[1].all("/v1/calls")}
        return set(found.values()) <= {"succeeded", "unknown"} and found

    ended = wait_until(outcomes, "every call to end")
    sent = collections.Counter(arguments["n"] for arguments in shop.arguments())
    assert sorted(ended) == list(range(CALLS))
    assert set(sent.values()) == {1}
    assert {n for n, status in ended.items() if status == "succeeded"} <= set(sent)
    assert len(sent) > CALLS * 0.8
    workspace.run("log", "verify")
