"""Model endpoints that are only roughly compatible."""

import json
from contextlib import closing

import pytest
from support.model import Chat, Model, says

BIG = 123456789012345678901234567890


@pytest.fixture
def chat(shop, serve):
    return Chat(serve().key("owner"), "clerk")


def stream(*pieces, ending="data: [DONE]\n\n"):
    choices = [{"delta": {"tool_calls": [piece]}} for piece in pieces] + [{"finish_reason": "stop"}]
    return {"body": "".join(f"data: {json.dumps({'choices': [choice]})}\n\n" for choice in choices) + ending}


def piece(arguments, name="cart", **more):
    return {"function": {"name": name, "arguments": arguments}} | more


ONE, TWO = json.dumps({"n": 1}), json.dumps({"n": BIG})
WAYS = {
    "no index": stream(piece(ONE, id="a"), piece(TWO, id="b")),
    "no index or id": stream(piece(ONE), piece(TWO[:3]), piece(TWO[3:], None)),
    "no ids": stream(piece(ONE, index=0), piece(TWO, index=1)),
    "always index 0": stream(piece(ONE, index=0, id="c"), piece(TWO, index=0, id="d")),
    "a huge index": stream(piece(ONE, index=1), piece(TWO, index=2**32 - 1)),
    "objects": stream(piece({"n": 1}, index=0), piece({"n": BIG}, index=1)),
    "repeated names": stream(*(piece(it, index=0, id="e") for it in [ONE[:3], ONE[3:], ""]), piece(TWO, index=1)),
    "interleaved": stream(
        piece("", index=0), piece("", index=1), piece(ONE, "", index=0, id=""), piece(TWO, None, index=1, id=None)
    ),
    "no [DONE]": stream(piece(ONE, index=0), piece(TWO, index=1), ending=""),
}


def test_calls_arrive_whole_however_they_are_streamed(shop, model, chat):
    for way, step in WAYS.items():
        model.script(step, says("Done."))
        assert chat.say().ended() == "completed" and model.results()[-2:] == [ONE, TWO], way
    assert len(shop.mock.calls()) == 2 * len(WAYS)


def test_calls_without_ids_are_not_repeats(model, chat):
    model.script(*[stream(piece(ONE, index=0))] * 2, says("Done."))
    assert chat.say().ended() == "completed" and model.results() == [ONE, ONE]


@pytest.mark.parametrize("model", ["anthropic"], indirect=True)
def test_a_block_that_opens_with_its_input_keeps_it(model, chat):
    block = {"type": "tool_use", "id": "a", "name": "cart", "input": {"n": 1}}
    frames = {"content_block_start": {"index": 0, "content_block": block}, "content_block_stop": {}, "message_stop": {}}
    model.script({"body": "".join(f"event: {name}\ndata: {json.dumps(it)}\n\n" for name, it in frames.items())})
    model.script(says("Done."))
    assert chat.say().ended() == "completed" and model.results() == [ONE]


@pytest.mark.parametrize(
    ("model", "refuses"), [("openai", False), ("openai", True), ("anthropic", False)], indirect=["model"]
)
def test_an_endpoint_that_does_not_stream(refuses, shop, model, chat):
    def answer(request):
        if refuses and request.body.get("stream"):
            return {"status": 400, "error": "Cannot use tools with stream"}
        text, made = ("Done.", []) if request.values("result") else ("On it.", [{"id": 7}, '{"id": '])
        if model.provider == "openai":
            tool_calls = [piece(it if isinstance(it, str) else json.dumps(it), "erase") for it in made]
            return {"body": json.dumps({"choices": [{"message": {"content": text, "tool_calls": tool_calls}}]})}
        blocks = [{"type": "tool_use", "id": f"t{n}", "name": "erase", "input": it} for n, it in enumerate(made)]
        return {"body": json.dumps({"content": [{"type": "text", "text": text}, *blocks]}, indent=2)}

    model.otherwise = answer
    chat.approve(*chat.say().paused())
    assert chat.ended() == "completed" and shop.mock.arguments() == [{"id": 7}]
    assert [event["content"] for event in chat.events("agent.message")] == ["On it.", "Done."]
    assert "not valid JSON" in model.results()[1]
    assert [bool(request.body.get("stream")) for request in model.requests] == [True, False, False]


def test_what_is_no_answer_is_named(shop, model, chat):
    for body, words in [
        ("<html>Welcome</html>", "check its `url`"),
        ('{"status": "ok"}', "holds no message"),
        ("data: {nonsense\n\n", "cannot be read"),
        (stream(piece(ONE, name=5))["body"], "cannot be read"),
        (stream(*[piece("x" * 10_000)] * 420)["body"], "4 MiB"),
    ]:
        model.otherwise = {"body": body}
        assert words in chat.say().ended(), body[:50]
    model.script(says("Fine."))
    assert chat.say().ended() == "completed" and not shop.mock.calls()


def test_reasoning_details_go_back_in_one_piece(model, chat):
    thought = {"type": "reasoning.text", "index": 0}
    sealed = {"type": "reasoning.encrypted", "index": 0, "data": "c2ln"}
    details = [thought | {"text": "H", "signature": None}, thought | {"text": "m."}, thought | {"signature": "s"}]
    frames = [json.dumps({"choices": [{"delta": {"reasoning_details": [it]}}]}) for it in [*details, sealed, sealed]]
    model.script({"body": "".join(f"data: {it}\n\n" for it in frames) + stream(piece(ONE))["body"]}, says("Done."))
    assert chat.say().ended() == "completed"
    sent = model.requests[-1].messages[-2]["reasoning_details"]
    assert sent == [thought | {"text": "Hm.", "signature": "s"}, sealed, sealed]


@pytest.mark.parametrize("model", ["responses"], indirect=True)
def test_a_response_that_comes_in_one_piece(model, chat):
    def answer(request):
        call = {"type": "function_call", "call_id": "a", "name": "cart", "arguments": TWO}
        said = {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": "Done."}]}
        output = [said if request.values("result") else call]
        return {"body": json.dumps({"object": "response", "status": "completed", "error": None, "output": output})}

    model.otherwise = answer
    assert chat.say().ended() == "completed" and model.results() == [TWO]
    assert chat.next("agent.message")["content"] == "Done."


@pytest.mark.parametrize("model", ["openai", "responses", "anthropic"], indirect=True)
def test_an_error_within_a_stream_is_tried_again(model, chat):
    error = {"type": "overloaded_error", "message": "Overloaded"}
    failed = {"type": "response.failed", "response": {"status": "failed", "error": error}}
    frame = failed if model.provider == "responses" else {"type": "error", "error": error}
    model.script({"body": f"event: {frame['type']}\ndata: {json.dumps(frame)}\n\n"}, says("Done."))
    assert chat.say().ended() == "completed" and len(model.requests) == 2


def test_the_key_follows_no_redirect_to_another_server(model, chat):
    with closing(Model()) as other:
        model.script({"status": 307, "headers": {"location": other.entry["url"] + "/chat/completions"}})
        assert "307" in chat.say().ended() and not other.requests
