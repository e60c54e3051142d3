"""Each adapter pauses its framework, and a new process runs what was approved, once."""

import json

from support.python_sdk import POLICY
from support.serve import ok
from support.turn import IN_NODE, JS_AGENTS, PYTHON_AGENTS, only, refund

AGENTS = (*PYTHON_AGENTS, "langchain-async", *JS_AGENTS)
each = only(*AGENTS)


@only(*AGENTS, "ai-7-js")
def test_an_edited_call_runs_once_after_both_sides_restart(turn, framework, serve):
    call = turn.park(refund(250))
    assert turn.run() == {"waiting": [call["id"]]}
    turn.manager.approve(call, arguments={"order": "A", "amount": 200})
    turn.server.kill()
    turn.server = serve()

    edited = json.dumps({"order": "A", "amount": 200}, separators=(",", ":") if framework in IN_NODE else None)
    told = {"told": [f"An approver edited this call. It ran with: {edited}\nrefunded 200"]}
    assert turn.run_twice() == (told, told)
    assert turn.ran() == [200]
    [stored] = turn.server.client(turn.manager.key).all("/v1/calls")
    assert (stored["status"], stored["result"], stored["agent"]) == ("succeeded", "refunded 200", "support")


@each
def test_parallel_calls_are_allowed_denied_and_rejected_each_alone(turn):
    [waiting] = turn.start([refund(5, "a"), refund(9000, "b"), refund(250, "c")])["waiting"]
    assert turn.ran() == [5]
    ok(turn.manager.decide({"id": waiting}, "reject", reason="It was delivered."))

    allowed, denied, rejected = turn.run()["told"]
    assert allowed == "refunded 5"
    assert "was denied" in denied and "Ask finance." in denied
    assert rejected == "refund did not run: the call was rejected. Reason: It was delivered."
    assert turn.ran() == [5]
    assert sorted(turn.statuses()) == ["denied", "rejected", "succeeded"]


@only(*AGENTS, "ai-7-js")
def test_the_frameworks_own_approval_is_not_enough(turn, framework):
    call = turn.park(refund(250))
    for _ in range(2):
        still = {"error": "Pending"} if framework.startswith(("openai", "ai")) else {"waiting": [call["id"]]}
        assert turn.run(approve=True) == still
    assert (turn.ran(), turn.statuses()) == ([], ["pending"])

    turn.manager.approve(call)
    assert turn.run(approve=True) == {"told": ["refunded 250"]}
    assert turn.ran() == [250]


@each
def test_nothing_runs_without_the_gate(turn, serve):
    turn.manager.approve(turn.park(refund(250)))
    turn.server.kill()
    assert turn.run(approve=True) == {"error": "Unreachable"}
    assert turn.ran() == []

    turn.server = serve()
    assert turn.run() == {"told": ["refunded 250"]}


@each
def test_a_failure_is_reported_and_not_run_again(turn):
    turn.manager.approve(turn.park(refund(250, order="broken")))
    _, again = turn.run_twice()
    assert "ran and failed, and was not run again" in again["told"][0]
    assert (turn.ran(), turn.statuses()) == ([250], ["failed"])


@only("langchain", "pydantic-ai", "ai-js", "langchain-js")
def test_a_repeated_call_id_does_not_reuse_an_approval(turn):
    [first] = turn.start([refund(250)], [refund(250)])["waiting"]
    turn.manager.approve({"id": first})
    [second] = turn.run()["waiting"]
    assert second != first and turn.ran() == [250]


@only("langchain", "pydantic-ai", "ai-js", "langchain-js")
def test_a_skipped_tool_is_not_submitted(turn):
    assert turn.start([refund(9000)], skip=["refund"]) == {"told": ["refunded 9000"]}
    assert turn.statuses() == []


@only("pydantic-ai")
def test_arguments_overridden_in_the_framework_are_judged_afresh(turn):
    call = turn.park(refund(250))
    turn.manager.approve(call)
    assert turn.run(override={"order": "A", "amount": 4000})["waiting"] != [call["id"]]
    assert turn.ran() == []


@each
def test_an_edit_is_validated_as_the_models_arguments_are(turn):
    turn.manager.approve(turn.park(refund(250)), arguments={"amount": 200})
    assert len(turn.run()["told"]) == 1
    assert (turn.ran(), turn.statuses()) == ([], ["failed"])


@only("openai-agents")
def test_applying_decisions_answers_each_interruption(turn):
    script = [refund(250, "a"), refund(300, "b"), refund(0, "c") | {"args": "{not json"}]
    approved, rejected = turn.start(script)["waiting"]
    turn.manager.approve({"id": approved})
    ok(turn.manager.decide({"id": rejected}, "reject", reason="No."))
    assert sorted(turn.run()["told"]) == [
        "The tool did not run: its arguments must be a JSON object.",
        "refund did not run: the call was rejected. Reason: No.",
        "refunded 250",
    ]


@only("langgraph-steps", "langgraph-steps-js")
def test_a_node_that_starts_again_repeats_no_step(turn):
    [first] = turn.start([refund(5), refund(250), refund(300)])["waiting"]
    assert turn.run(approve=True) == {"waiting": [first]}
    turn.manager.approve({"id": first})
    [second] = turn.run(approve=True)["waiting"]
    ok(turn.manager.decide({"id": second}, "reject", reason="No."))
    told = {"told": ["refunded 5", "refunded 250", "refund did not run: the call was rejected. Reason: No."]}
    assert turn.run_twice() == (told, told)
    assert turn.ran() == [5, 250]

    assert turn.run(thread="another")["waiting"] != [first]
    assert turn.ran() == [5, 250, 5]


@only("ai-js", "ai-7-js")
def test_a_streamed_run_goes_on_once_every_call_is_decided(turn):
    turn.options["stream"] = True
    approved, rejected = turn.start([refund(250, "a"), refund(300, "b")])["waiting"]
    turn.manager.approve({"id": approved})
    assert (turn.run(), turn.ran()) == ({"waiting": [rejected]}, [])
    ok(turn.manager.decide({"id": rejected}, "reject", reason="No."))
    assert sorted(turn.run()["told"]) == ["refund did not run: the call was rejected. Reason: No.", "refunded 250"]
    assert turn.manager.fetch({"id": approved})["result"] == "refunded 250"


@only("ai-js")
def test_a_schemas_transform_is_not_applied_to_an_edit(turn):
    turn.options["in_cents"] = True
    call = turn.park(refund(25))
    assert turn.manager.fetch(call)["arguments"]["amount"] == 2500
    turn.manager.approve(call, arguments={"order": "A", "amount": 2000})
    assert "would change the approver's edit of amount" in turn.run()["told"][0]
    assert turn.ran() == []


@only("ai-js")
def test_an_edit_that_javascript_would_round_does_not_run(turn):
    turn.manager.approve(turn.park(refund(250)), arguments={"order": "A", "amount": 200, "account": 2**53 + 1})
    assert "cannot hold a number" in turn.run()["told"][0]
    assert (turn.ran(), turn.statuses()) == ([], ["failed"])


@only(*JS_AGENTS)
def test_a_policy_that_changed_after_the_approval_stops_the_call(turn, workspace):
    turn.manager.approve(turn.park(refund(250)))
    workspace.write_policy(POLICY | {"tool_policy_defaults": {"deny": ["refund"]}})
    assert "the call was denied" in turn.run()["told"][0]
    assert turn.ran() == []


@only(*JS_AGENTS)
def test_a_call_that_its_claim_reopens_waits_only_if_it_can_be_picked_up(turn, framework, workspace):
    call = turn.park(refund(250))
    turn.manager.approve(call)
    workspace.write_policy(POLICY | {"rules": [POLICY["rules"][0] | {"approvers": {"roles": ["finance"]}}]})
    again = "refund did not run: it needs a new approval. Make the call again to ask for one."
    assert (turn.run(), turn.statuses()) == {
        "ai-js": ({"told": [again]}, ["withdrawn"]),
        "langchain-js": ({"waiting": [call["id"]]}, ["pending"]),
        "openai-agents-js": ({"error": "Pending"}, ["pending"]),
    }[framework]
    assert turn.ran() == []


@only("langchain-js")
def test_an_edit_is_told_inside_a_command(turn):
    turn.options["structured"] = True
    turn.manager.approve(turn.park(refund(250)), arguments={"order": "A", "amount": 200})
    first, again = turn.run_twice()
    assert first == again and first["told"][0].startswith("An approver edited")
    assert turn.ran() == [200]


@only("openai-agents-js")
def test_a_tool_with_an_output_schema_answers_within_it(turn):
    turn.options["structured"] = True
    edited, rejected, broken = turn.start([refund(250, "a"), refund(300, "b"), refund(400, "c", "broken")])["waiting"]
    turn.manager.approve({"id": edited}, arguments={"order": "A", "amount": 200})
    ok(turn.manager.decide({"id": rejected}, "reject", reason="No."))
    turn.manager.approve({"id": broken})
    _, again = turn.run_twice()
    said = " ".join(json.loads(told)["said"] for told in again["told"])
    assert "refunded 200" in said and "Reason: No." in said and "was not run again" in said
    assert sorted(turn.ran()) == [200, 400]
