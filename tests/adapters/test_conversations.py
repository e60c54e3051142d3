"""What the adapters tell the gate, and so the approver, of the conversation."""

import hashlib

from support.turn import JS_AGENTS, PYTHON_AGENTS, only, refund


@only(*PYTHON_AGENTS, *JS_AGENTS)
def test_the_approver_sees_the_customer_and_the_conversation_as_they_were(turn):
    turn.options |= {"thread": "ticket 7", "said": "My kettle leaks. " + "😀" * 600}
    call = turn.park(refund(250), context="Ada")
    shown = turn.manager.fetch(call)
    said = {"role": "user", "content": turn.options["said"][:500] + "…"}
    assert (shown["conversation"], shown["context"]) == ("ticket 7", {"customer": "Ada", "messages": [said]})
    assert "My kettle leaks." in turn.server.workspace.run("show", call["id"]).stdout

    turn.manager.approve(call)
    assert turn.run(context="Ada Lovelace") == {"told": ["refunded 250"]}
    assert turn.manager.fetch(call)["context"]["customer"] == "Ada"


@only(*PYTHON_AGENTS, *JS_AGENTS)
def test_messages_are_sent_only_if_asked_for_and_without_prompts_or_results(turn):
    turn.options["thread"] = "long " * 60
    turn.start([refund(5, "a")], [refund(250, "b")], [refund(300, "c")])
    _, second = turn.manager.all("/v1/calls")
    assert (second["conversation"], second["context"]) == (hashlib.sha256(b"long " * 60).hexdigest(), None)

    turn.manager.approve(second)
    [third] = turn.run(context=True)["waiting"]
    assert turn.manager.fetch({"id": third})["context"] == [{"role": "user", "content": "go"}]


@only("langgraph-steps", "langgraph-steps-js")
def test_a_step_sends_its_thread(turn):
    call = turn.manager.fetch(turn.park(refund(250), thread="return 7", context="Ada"))
    assert (call["conversation"], call["context"]) == ("return 7", {"customer": "Ada", "order": "A"})


@only("openai-agents", "openai-agents-js", "ai-js")
def test_equal_calls_of_two_conversations_are_two_calls(turn):
    for thread in ["first", "second", "first"]:
        assert turn.start([refund(5)], thread=thread) == {"told": ["refunded 5"]}
    assert turn.ran() == [5, 5]
