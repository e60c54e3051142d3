"""What real providers want of a request, and what they want back with their answers."""

import pytest
from support.mock import tool
from support.model import PROVIDERS, Chat, calls, says

each_format = pytest.mark.parametrize("model", PROVIDERS, indirect=True)
REASONERS = ["responses", "anthropic", "gemini", "deepseek"]


def only(*providers):
    return pytest.mark.parametrize("model", providers, indirect=True)


@pytest.fixture
def start(shop, serve):
    """Starts a server with these changes to the model's entry, and goes on with `chat` there."""

    def start(chat=None, **entry):
        if chat:
            start.server.stop()
        shop.policy["models"]["m"] |= entry
        shop.write()
        start.server = serve()
        api = start.server.key("owner")
        chat = chat or Chat(api, "clerk")
        chat.api = api
        return chat

    return start


@each_format
def test_a_tool_with_the_name_of_a_providers_own_passes_the_gate(shop, model, start):
    names = ["web_search", "web_fetch", "code_execution", "bash"]
    shop.policy["tools"] |= {name: {"description": "Ours."} for name in names}
    shop.policy["tool_policy_defaults"]["require_approval"] += names
    model.script(calls(("web_search", {"query": "pears"})))
    assert [(call["name"], call["for"]) for call in start().say().paused()] == [("web_search", "approval")]
    assert all(model.requests[0].schema(name)["type"] == "object" for name in names) and not model.refusals


@only("responses")
def test_a_model_that_refuses_tools_on_chat_is_asked_on_responses(shop, model, start):
    del shop.policy["models"]["m"]["api"]
    model.script(calls(("look", {}), thinking="Hm."), says("Pears."))
    chat = start().say()
    assert chat.ended() == "completed" and model.results() == ["Three pears."]
    assert [request.api for request in model.requests] == ["completions", "responses", "responses"]
    assert model.requests[-1].body["store"] is False
    assert "/v1/responses" in start(chat, api="chat").say().ended()


@pytest.mark.parametrize(
    ("model", "entry", "wanted"),
    [
        ("openai", {}, {"reasoning_effort": "low", "max_tokens": 900}),
        ("responses", {}, {"reasoning": {"effort": "low"}, "max_output_tokens": 900}),
        ("responses", {"api": "chat", "reasoning_effort": "none"}, {"max_completion_tokens": 900}),
        ("anthropic", {}, {"output_config": {"effort": "low"}, "max_tokens": 900}),
    ],
    indirect=["model"],
)
def test_an_entrys_settings_reach_the_provider(entry, wanted, model, start):
    more = {"extra_body": {"service_tier": "auto"}, "headers": {"X-Team": "shop"}}
    model.script(says("Yes."))
    assert start(**{"reasoning_effort": "low", "max_tokens": 900} | more | entry).say().ended() == "completed"
    request = model.requests[-1]
    assert request.body == request.body | wanted | {"service_tier": "auto"} and request.headers["x-team"] == "shop"


def test_settings_cannot_give_the_provider_tools_to_run(workspace, shop):
    shop.policy["models"]["m"]["extra_body"] = {"mcp_servers": [], "stream": False}
    shop.write()
    said = workspace.run("check", code=1).stdout
    assert "`mcp_servers`: the provider would run tools outside the gate" in said and "`stream`" in said


@only("anthropic")
def test_an_older_models_output_limit_is_found(model, start):
    model.rules.most_tokens = 8192
    model.script(calls(("look", {})), says("Pears."))
    assert start().say().ended() == "completed"
    assert [request.body["max_tokens"] for request in model.requests] == [64_000, 8192, 8192]


@only(*REASONERS)
def test_reasoning_goes_back_as_it_came(model, start):
    model.script(calls(("look", {}), ("erase", {"id": 1}), text="First.", thinking="One."))
    model.script(says("Done.", thinking="Two."), says("Yes."))
    chat = start().say()
    [waiting] = chat.paused()
    start(chat).approve(waiting)
    assert chat.ended() == "completed" and chat.say().ended() == "completed" and not model.refusals
    thoughts = {"gemini": [], "deepseek": ["One.", "Two."]}.get(model.provider, ["One."] * 3 + ["Two."])
    assert list(filter(None, model.requests[-1].values("thinking"))) == thoughts


@only(*REASONERS)
def test_another_model_is_not_given_the_reasoning(model, start):
    model.script(calls(("look", {}), thinking="Old."), says("Done.", thinking="Old."))
    chat = start().say()
    assert chat.ended() == "completed"
    model.script(calls(("look", {}), thinking="New."), says("Done."))
    assert start(chat, model="other").say().ended() == "completed"
    assert "Old." not in model.requests[-1].values("thinking")
    assert len(model.refusals) == (model.provider in ("gemini", "deepseek")), "these want a stand-in, and say so once"


@only("anthropic")
def test_thinking_is_left_out_once_what_came_before_it_has_changed(shop, model, start):
    chat = start()
    too_long = {"status": 400, "error": "prompt is too long"}

    def add_a_tool():
        shop.policy["tools"]["new"] = {"description": "New."}
        start(chat)

    changes = {
        "start": lambda: None,
        "tools": add_a_tool,
        "job": lambda: chat.api.patch(chat.path, json={"job": {"cartId": "c2"}}).raise_for_status(),
        "history": lambda: model.script(too_long),
    }
    for name, change in changes.items():
        change()
        model.script(calls(("look", {}), thinking=name), says("Done.", thinking=name))
        assert chat.say().ended() == "completed"
        assert model.requests[-1].values("thinking") == [name, None] and not model.refusals


@only("responses", "anthropic", "gemini")
def test_reasoning_that_is_refused_all_the_same_is_dropped_for_good(model, start):
    model.script(calls(("look", {}), thinking="Old."), says("Done."))
    chat = start().say()
    assert chat.ended() == "completed"
    model.rules.account = "second"
    model.script(calls(("look", {}), thinking="New."), says("Done."), says("Yes."))
    assert chat.say().ended() == "completed" and chat.say().ended() == "completed"
    assert len(model.refusals) == len(set(model.refusals)) > 0
    assert model.provider == "gemini" or "New." in model.requests[-1].values("thinking")


@each_format
def test_a_schema_with_branches_at_the_top_is_sent_as_one_object(workspace, shop, model, start):
    def branch(kind, field):
        properties = {"kind": {"const": kind}, field: {"type": "string"}}
        return {"type": "object", "properties": properties, "required": ["kind", field]}

    schema = {
        "type": "object",
        "oneOf": [branch("page", "page_id"), {"$ref": "#/$defs/row"}],
        "allOf": [{"properties": {"note": {"type": "string"}}, "required": ["note"]}, {"$ref": "#"}],
        "$defs": {"row": branch("row", "row_id")},
    }
    shop.policy["servers"]["notes"] = workspace.mock("notes", [tool("move", {"inputSchema": schema})]).entry
    model.script(says("Yes."))
    assert start().say().ended() == "completed" and not model.refusals
    sent = model.requests[0].schema("move")
    assert set(sent["properties"]) == {"kind", "page_id", "row_id", "note"}
    assert sent["properties"]["kind"] == {"anyOf": [{"const": "page"}, {"const": "row"}]}
    assert sorted(sent["required"]) == ["kind", "note"]


@each_format
def test_one_schema_that_the_provider_refuses_costs_no_other(shop, model, start):
    odd = {"type": "object", "properties": {"filter[ids]": {"type": "array"}}}
    shop.policy["tools"]["odd"] = {"parameters": odd}
    model.script(calls(("look", {})), says("Pears."))
    assert start().say().ended() == "completed" and len(model.refusals) == 1
    request = model.requests[-1]
    assert not request.schema("odd")["properties"] and "filter[ids]" in str(request.body["tools"])
    assert "cartId" in request.schema("cart")["properties"]


@each_format
def test_each_step_reads_the_one_before_from_the_cache_and_the_turn_says_so(model, start):
    model.script(calls(*[("look", {})] * 15, thinking="Hm."), says("Pears."), says("Yes."))
    chat = start()
    turns = [chat.say().next("turn.ended")["usage"] for _ in range(2)]
    first, second, third = (10 * len(model.rules.shown(request)) for request in model.requests)
    names = ["input_tokens", "output_tokens", "cache_read_tokens", "cache_write_tokens"]
    assert turns[0] == dict(zip(names, [first + second, 14, first, second], strict=True))
    assert turns[1] == dict(zip(names, [third, 7, second, third - second], strict=True))


@only("mistral")
def test_a_strict_endpoint_goes_on_after_a_turn_that_ended_with_results(model, start):
    model.script(calls(("look", {})), {"status": 403}, says("Yes."))
    chat = start()
    assert "403" in chat.say().ended()
    ended = chat.say().next("turn.ended")
    assert (ended["outcome"], ended["usage"]) == ("completed", None)
