"""No one bad turn breaks a conversation for good."""

import json

import pytest
from support.model import PROVIDERS, Chat, calls, says

each_format = pytest.mark.parametrize("model", PROVIDERS, indirect=True)
PICTURE = [{"name": "a.png", "media_type": "image/png", "data": "iVBORw=="}]
AT_ONCE = {"retry-after": "0"}


@pytest.fixture
def chat(shop, serve):
    return Chat(serve().key("owner"), "clerk")


def holds(request, word):
    return word in json.dumps(request.messages)


@each_format
def test_a_refusal_is_shown_runs_nothing_and_is_left_behind(shop, model, chat):
    model.script(says("Hello."))
    assert chat.say("Early").ended() == "completed"
    for stop, words in [
        ("refusal", "I cannot help"),
        ("filter", "refused" if model.provider == "anthropic" else "filter"),
    ]:
        refusal = calls(("cart", {"n": 1}), ("cart", ""), stop=stop)
        model.otherwise = lambda request, refusal=refusal: refusal if holds(request, "Poison") else says("Fine.")
        ended = chat.say("Poison").next("turn.ended")
        assert words in ended["error"] and ended["usage"]["output_tokens"] and not shop.mock.calls()
        assert chat.say().ended() == "completed" and holds(model.requests[-1], "Early")


@each_format
def test_a_result_that_is_refused_is_left_out_but_its_call_is_not(model, chat):
    model.script(calls(("look", {})))
    model.otherwise = lambda request: says("", stop="filter") if holds(request, "pears") else says("Fine.")
    assert chat.say().ended() != "completed" and chat.say().ended() == "completed"
    assert [call["name"] for call in model.requests[-1].values("call")] == ["look"]


@each_format
def test_an_empty_answer_is_named(model, chat):
    # The second turn is asked twice: with the first turn's words, and without.
    model.script(says(""), says(" \n", thinking="Hm."), says(""), says("Fine."))
    assert ["empty" in chat.say().ended() for _ in range(3)] == [True, True, False]


@each_format
def test_an_answer_that_is_cut_off_runs_no_call_without_its_arguments(shop, model, chat):
    model.script(calls(("cart", {"n": 1}), ("cart", ""), ("cart", ""), length=True), says("Oh."))
    assert chat.say().ended() == "completed" and shop.mock.arguments("cart") == [{"n": 1}]


@pytest.mark.parametrize(
    ("status", "error"),
    [
        (500, "image input is not supported - hint: if this is unexpected, you may need to provide the mmproj"),
        (404, "No endpoints found that support image input"),
        (500, "Internal Server Error"),
        (404, "Not Found"),
        (415, "no"),
    ],
)
def test_a_picture_that_the_model_cannot_take_is_not_sent_for_ever(status, error, model, chat):
    refusal = {"status": status, "error": error, "headers": AT_ONCE}
    model.otherwise = lambda request: refusal if request.values("file") else says("Fine.")
    assert error in chat.say("See", attachments=PICTURE).ended()
    assert "image" not in error or len(model.requests) == 1
    assert chat.say().ended() == "completed"
    model.requests.clear()
    assert chat.say().ended() == "completed" and len(model.requests) == 1 and holds(model.requests[0], "See")


def test_a_picture_outlasts_an_outage(model, chat):
    model.otherwise = {"status": 500, "headers": AT_ONCE}
    assert "500" in chat.say("See", attachments=PICTURE).ended() and "500" in chat.say().ended()
    model.otherwise = says("Fine.")
    assert chat.say().ended() == "completed" and model.requests[-1].values("file")


def test_a_model_that_no_longer_takes_pictures_goes_on_without_them(model, chat):
    model.script(says("A pear."))
    assert chat.say(attachments=PICTURE).ended() == "completed"
    refusal = {"status": 500, "error": "image input is not supported"}
    model.otherwise = lambda request: refusal if request.values("file") else says("Fine.")
    assert chat.say().ended() == "completed" and holds(model.requests[-1], "A pear.")


@pytest.mark.parametrize("status", [400, 403, 500, 502])
def test_words_that_break_the_provider_are_left_out(status, model, chat):
    model.otherwise = lambda it: {"status": status, "headers": AT_ONCE} if holds(it, "Poison") else says("Fine.")
    outcomes = [chat.say(words).ended() for words in ["Early", "Poison", "Next", "Last"]]
    assert [it == "completed" for it in outcomes] == [True, False, True, True]
    assert all(holds(model.requests[-1], words) for words in ["Early", "Next"])


def test_an_answer_that_the_provider_will_not_take_back_is_left_out(model, chat):
    model.script(says("Poison"))
    model.otherwise = lambda request: {"status": 400} if holds(request, "Poison") else says("Fine.")
    assert [chat.say().ended() == "completed" for _ in range(4)] == [True, False, True, True]


def test_a_conversation_that_was_too_long_is_not_sent_whole_again(model, chat):
    model.script(says("A"), says("B"), {"status": 400, "error": "prompt is too long"}, says("C"), says("D"))
    assert [chat.say(str(n)).ended() for n in range(4)] == ["completed"] * 4
    assert model.requests[-1].values("user") == ["1", "2", "3"]


@pytest.mark.parametrize(
    ("first", "failure"),
    [
        (says(""), says("")),
        (says("Noted."), says("", stop="refusal")),
        (says("Noted."), {"status": 400, "error": "content_filter: the prompt was filtered"}),
        (says("Noted."), {"status": 429, "headers": AT_ONCE, "error": "Request too large on tokens per min"}),
    ],
)
def test_words_that_fail_every_later_turn_are_left_behind(model, chat, first, failure):
    model.script(first)
    model.otherwise = lambda request: failure if holds(request, "Poison") else says("Fine.")
    endings = [chat.say(words).ended() for words in ["Poison", "One", "Two", "Three"]]
    assert endings[-1] == "completed"


def test_a_call_whose_stream_names_no_end_does_not_run_without_arguments(shop, model, chat):
    call = {"index": 0, "id": "c1", "function": {"name": "cart", "arguments": ""}}
    event = json.dumps({"choices": [{"delta": {"tool_calls": [call]}}]})
    model.script({"body": f"data: {event}\n\ndata: [DONE]\n\n"}, says("Sorry."))
    assert (chat.say().ended(), shop.mock.calls()) == ("completed", [])
