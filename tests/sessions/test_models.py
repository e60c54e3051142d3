"""Hosted sessions with models that misbehave, in each wire format."""

import socket

import pytest
from support.model import PROVIDERS, Chat, calls, says

pytestmark = pytest.mark.parametrize("model", PROVIDERS, indirect=True)


@pytest.fixture
def start(shop, serve):
    def start(**clerk):
        shop.write(**clerk)
        return Chat(serve().key("owner"), "clerk")

    return start


def is_usable(model, chat):
    model.steps = [says("Fine.")]
    return chat.say().ended() == "completed"


def test_the_request_is_as_the_provider_wants_it(shop, model, start):
    big = '{"id": 123456789012345678901234567890}'
    model.script(lambda it: calls((it.tools[3], ""), ("cart", big), thinking="Hm."), says("Read."))
    assert start().say().ended() == "completed"
    request = model.requests[1]
    assert request.body["stream"] and request.body["model"] == model.entry["model"]
    assert not {"reasoning_effort", "thinking", "output_config"} & set(request.body)
    if model.provider != "anthropic":
        assert request.headers["authorization"] == "Bearer scripted-key"
    else:
        assert request.headers["x-api-key"] == "scripted-key" and request.headers["anthropic-version"]
        assert request.body["max_tokens"] and "Hm." in request.values("thinking")
    assert shop.mock.arguments("files.read") == [{}] and model.results() == ["A file.", big]


def test_bad_calls_get_error_results(shop, model, start):
    bad = [("nothing here", {}), ("look", '{"a": '), ("look", "[1]"), ("look", '{"a": 1, "a": 2}')]
    twins = [("cart", {"n": 1}, "same"), ("cart", {"n": 2}, "same")]
    model.script(calls(*bad, *twins), calls(("cart", {"n": 3}, "same")), calls(("look", {}), length=True), says("Oh."))
    chat = start().say()
    assert chat.ended() == "completed"
    wanted = ["no such tool", "not valid JSON", "JSON object", "NOT run", '{"n": 1}', "used", "used", "cut off"]
    assert all(word in result for word, result in zip(wanted, model.results(), strict=True)), model.results()
    assert [call["arguments"] for call in shop.mock.calls()] == [{"n": 1}]


def test_an_id_from_an_earlier_turn_does_not_carry_its_approval(shop, model, start):
    model.script(calls(("erase", {"id": 1}, "same")), says("One."), calls(("erase", {"id": 2}, "same")))
    chat = start().say()
    [first] = chat.paused()
    chat.approve(first)
    assert chat.ended() == "completed"
    assert chat.say().paused()[0]["tool_call_id"] != "same"
    assert chat.answer(first, "approve").status_code == 409 and shop.mock.arguments() == [{"id": 1}]


def test_a_loop_ends_at_the_limit(shop, model, start):
    model.otherwise = calls(("look", {}))
    chat = start(limits={"steps": 3}).say()
    assert "limits.steps" in chat.ended() and len(model.requests) == 3 and is_usable(model, chat)
    model.script(calls(*[("look", {})] * 129))
    assert "128" in chat.say().ended() and len(shop.mock.calls()) == 3 and is_usable(model, chat)


@pytest.mark.parametrize("limit", ["timeout", "limits.time"])
def test_a_stall_ends_the_turn(limit, shop, model, start):
    model.otherwise = {"stall": True}
    shop.policy["models"]["m"]["timeout"] = "2s" if limit == "timeout" else "1h"
    chat = start(limits={"time": "1h" if limit == "timeout" else "2s"}).say()
    assert limit in chat.ended() and is_usable(model, chat)


def test_passing_failures_are_retried_when_the_provider_says(model, start):
    limited = {"status": 429, "headers": {"retry-after": "1"}}
    model.script(limited, {"status": 529, "headers": {"retry-after-ms": "1"}}, says("Half", cut=True), says("Whole."))
    chat = start().say()
    assert chat.ended() == "completed" and model.requests[1].at - model.requests[0].at >= 1
    assert [event["content"] for event in chat.events("agent.message")] == ["Whole."]


def test_lasting_failures_end_the_turn(workspace, model, start):
    chat = start()
    failures = [
        ({"status": 500, "headers": {"retry-after": "0"}, "error": "no scripted-key"}, 4),
        ({"status": 429, "headers": {"retry-after": "Fri, 01 Jan 2100 00:00:00 GMT"}}, 1),
        ({"status": 401, "error": "wrong key: scripted-key"}, 1),
    ]
    for model.otherwise, tries in failures:
        model.requests.clear()
        error = chat.say().ended()
        assert f"HTTP {model.otherwise['status']}" in error and "scripted-key" not in error
        assert len(model.requests) == tries and is_usable(model, chat)
    assert "scripted-key" not in (workspace.folder / "stderr-0.log").read_text()


def test_a_conversation_that_no_longer_fits_loses_its_oldest_turns(model, start):
    too_long = {"status": 400, "error": "prompt is too long"}
    model.otherwise = lambda request: too_long if len(request.values("user")) > 3 else says("Yes.")
    chat = start()
    assert [chat.say(str(n)).ended() for n in range(4)] == ["completed"] * 4
    assert model.requests[-1].values("user") == ["2", "3"]


def test_an_endpoint_that_is_down_or_unset_is_named(shop, model, serve):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        shop.policy["models"]["m"]["url"] = f"http://127.0.0.1:{closed.getsockname()[1]}"
        shop.policy["models"]["keyless"] = model.entry | {"api_key": "${MODEL_KEY}"}
        shop.policy["agents"]["other"] = {"model": "keyless"}
        shop.write()
        api = serve().key("owner")
        assert "refused" in Chat(api, "clerk").say().ended()
    assert "MODEL_KEY" in Chat(api, "other").say().ended()
