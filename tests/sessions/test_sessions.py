"""Hosted sessions: pausing, resuming, and what a client can send."""

import base64
import json
import sqlite3
import threading
from contextlib import closing

import pytest
from support import wait_until
from support.model import PROVIDERS, Chat, calls, says
from support.serve import ok, read_events, refused

both_formats = pytest.mark.parametrize("model", PROVIDERS, indirect=True)


@pytest.fixture
def chat(shop, serve):
    return Chat(serve().key("owner"), "clerk")


@both_formats
def test_another_process_finishes_a_paused_turn(each_store, shop, model, serve):
    first = serve()
    replica = serve() if each_store == "postgres" else None
    model.script(calls(("look", {}), ("erase", {"id": 7}, "call_9"), text="On it."), says("Erased."))
    chat = Chat(first.key("owner"), "clerk").say("Erase 7")
    assert [call["tool_call_id"] for call in chat.paused()] == ["call_9"]
    assert len(shop.mock.calls("look")) == 1 and not shop.mock.calls("erase")
    first.kill()

    chat.api = (replica or serve()).client(chat.api.key)
    ask = chat.next("approval.required")
    assert (ask["name"], ask["arguments"]) == ("erase", {"id": 7})
    chat.approve(ask)
    assert chat.ended() == "completed" and chat.fetch()["status"] == "idle"
    assert shop.mock.arguments("erase") == [{"id": 7}] and len(shop.mock.calls("look")) == 1
    assert len(model.requests) == 2
    assert model.requests[0].system == "You work in a shop." and model.requests[0].values("user") == ["Erase 7"]
    assert model.results() == ["Three pears.", '{"id": 7}']
    assert [event["content"] for event in chat.events("agent.message")] == ["On it.", "Erased."]
    statuses = [event["status"] for event in chat.events("session.status")]
    assert statuses == ["running", "requires_action", "running", "idle"]
    assert [event["decision"] for event in chat.events("approval.decided")] == ["approve"]
    refused(chat.answer(ask, "approve"), 409)


def test_a_call_approved_while_no_server_runs_is_picked_up(workspace, shop, model, serve):
    model.script(calls(("erase", {})), says("Erased."))
    server = serve()
    chat = Chat(server.key("owner"), "clerk").say()
    [call] = chat.paused()
    server.kill()
    workspace.run("approve", call["call_id"])
    chat.api = serve().client(chat.api.key)
    assert chat.ended() == "completed" and len(shop.mock.calls("erase")) == 1


@pytest.mark.parametrize("how", ["kill", "stop"])
def test_a_running_turn_is_taken_over(how, shop, model, serve):
    model.script(calls(("look", {})), says("Lost words", hold=model.closed), says("Pears."))
    server = serve()
    chat = Chat(server.key("owner"), "clerk").say()
    chat.next("agent.delta")
    getattr(server, how)()
    chat.api = serve().client(chat.api.key)
    assert chat.ended() == "completed" and len(shop.mock.calls("look")) == 1
    assert [event["content"] for event in chat.events("agent.message")] == ["Pears."]
    assert not chat.events("agent.delta")


def test_two_replicas_never_both_take_a_step(on_postgres, shop, model, serve):
    model.otherwise = lambda request: says("Done.") if request.values("result") else calls(("look", {}), ("cart", {}))
    apis = [serve().key("owner"), serve().key("owner")]
    chats = [Chat(apis[n % 2], "clerk").say() for n in range(12)]
    assert [chat.ended() for chat in chats] == ["completed"] * 12
    assert len(model.requests) == 24 and len(shop.mock.calls()) == 24


@both_formats
def test_parallel_calls_wait_each_alone(shop, model, chat):
    model.script(calls(("erase", {"id": 1}), ("purge", {}), ("erase", {"id": 2}), ("look", {})), says("Partly."))
    one, two = chat.say().paused()
    chat.approve(two)
    wait_until(lambda: shop.mock.arguments("erase") == [{"id": 2}])
    assert chat.paused() == [one] and len(model.requests) == 1
    ok(chat.answer(one, "reject", reason="Keep the first."))
    assert chat.ended() == "completed"
    rejected, denied, erased, looked = model.results()
    assert "Keep the first." in rejected and "denied" in denied and (erased, looked) == ('{"id": 2}', "Three pears.")
    assert shop.mock.arguments("erase") == [{"id": 2}] and not shop.mock.calls("purge")


def test_an_edit_runs_and_the_model_is_told(shop, model, chat):
    model.script(calls(("refund", {"amount": 200})), says("Done."))
    [call] = chat.say("Refund it all").paused()
    card = chat.api.fetch({"id": call["call_id"]})
    assert card["context"] == [{"role": "user", "content": "Refund it all"}] and card["session"] == chat.id
    refused(chat.answer(call, "approve", revision=2), 409)
    assert "argumnets" in refused(chat.answer(call, "approve", argumnets={"amount": 80}), 422)
    chat.api.approve(card, arguments={"amount": 80})
    assert chat.fetch()["status"] != "requires_action"
    assert chat.ended() == "completed" and shop.mock.arguments("refund") == [{"amount": 80}]
    assert "edited" in model.results()[0]


def test_expiry_ends_the_turn_and_the_session_goes_on(shop, model, serve):
    shop.policy["approvals"] = {"expires": "1s"}
    shop.write()
    model.script(calls(("erase", {})), says("Sorry."))
    chat = Chat(serve().key("owner"), "clerk").say()
    assert "expired" in chat.ended() and chat.events("turn.ended")[0]["outcome"] == "error"
    assert chat.say().ended() == "completed" and "expired" in model.results()[0] and not shop.mock.calls()


@both_formats
def test_an_interrupt_withdraws_parked_calls(shop, model, chat):
    model.script(calls(("erase", {}), ("slow", {}), ("ping", {})), says("Stopped."))
    ask = chat.say().next("approval.required")
    wait_until(lambda: shop.mock.calls("slow") and len(chat.fetch()["waiting"]) == 2)
    assert "user.interrupt" in refused(chat.post("message", content="Hello?"), 409)
    assert ok(chat.post("interrupt"))["status"] == "idle" and chat.ended() == "interrupted"
    assert chat.api.fetch({"id": ask["call_id"]})["status"] == "withdrawn"
    refused(chat.answer(ask, "approve"), 409)
    shop.mock.release()
    assert chat.say().ended() == "completed" and not shop.mock.calls("erase")
    assert "withdrawn" in model.results()[0]


@both_formats
def test_the_model_learns_how_a_call_ended_that_outlasted_an_interrupt(shop, model, chat):
    model.script(calls(("slow", {})), says("I will wait."), says("It went through."))
    call = {"id": chat.say().next("tool.call")["call_id"]}
    wait_until(lambda: shop.mock.calls("slow"))
    ok(chat.post("interrupt"))
    assert chat.ended() == "interrupted" and chat.say().ended() == "completed"
    assert "gave no result in time" in model.results()[0]
    shop.mock.release()
    [block] = chat.api.outcome(call)["result"]["content"]
    assert chat.say().ended() == "completed" and model.results() == [block["text"]]


def test_an_interrupt_stops_the_model(shop, model, chat):
    hold = threading.Event()
    model.script(calls(("look", {}), text="Let me see", hold=hold), says("Yes."))
    chat.say().next("agent.delta")
    events = [{"type": "user.interrupt"}, {"type": "user.message", "content": "Never mind"}]
    ok(chat.api.post(f"{chat.path}/events", json={"events": events}))
    hold.set()
    assert (chat.ended(), chat.ended()) == ("interrupted", "completed") and not shop.mock.calls()


def test_a_function_tool_reaches_the_client_only_once_it_may_run(model, chat):
    model.script(calls(("mail", {"to": "all"}), ("ping", {})), says("Sent."))
    mail, ping = chat.say().paused()
    assert (mail["for"], ping["for"]) == ("approval", "result")
    assert chat.next("tool.call")["name"] == "ping" and len(chat.events("tool.call")) == 1
    refused(chat.post("tool_result", tool_call_id=mail["tool_call_id"], content="Early"), 409)
    refused(chat.post("tool_result", tool_call_id="nothing", content=""), 404)
    ok(chat.post("tool_result", tool_call_id=ping["tool_call_id"], content={"ms": 3}, is_error=True))
    chat.approve(mail, arguments={"to": "one"})
    call = chat.next("tool.call")
    assert call["function"] and call["arguments"] == {"to": "one"}
    refused(chat.api.post(f"/v1/calls/{call['call_id']}/claim"), 409)
    ok(chat.post("tool_result", tool_call_id=call["tool_call_id"], content="Mailed."))
    assert chat.ended() == "completed" and model.results()[0].startswith("Mailed.")
    assert json.loads(model.results()[1].removeprefix("Error: ")) == {"ms": 3}
    assert chat.api.fetch({"id": call["call_id"]})["status"] == "succeeded"
    refused(chat.post("tool_result", tool_call_id=call["tool_call_id"], content="Again"), 409)


@both_formats
def test_attachments(model, chat):
    def file(media_type, data):
        return {"name": "a", "media_type": media_type, "data": base64.b64encode(data).decode()}

    for bad in [file("application/zip", b"\xff\xfe"), {"media_type": "image/png", "data": "!"}, {"name": "a"}]:
        refused(chat.post("message", content="See", attachments=[bad]), 422)
    model.script(says("Seen."), {"status": 400, "error": "bad image"}, says("Fine."))
    files = [file("text/csv", "größe,1".encode()), file("image/png", b"\x89PNG"), file("application/pdf", b"%PDF")]
    assert chat.say("  See\n", attachments=files).ended() == "completed"
    said, table = model.requests[0].values("user")
    image, document = map(json.dumps, model.requests[0].values("file"))
    assert (
        said == "  See\n" and table.endswith("größe,1") and files[1]["data"] in image and files[2]["data"] in document
    )
    assert "bad image" in chat.say(attachments=[file("image/png", b"broken")]).ended()
    assert chat.say().ended() == "completed" and len(model.requests[-1].values("file")) == 2


def test_the_job_feeds_previews_and_the_overview(shop, model, serve):
    shop.policy["servers"]["shop"]["tools"] = [{"name": "cart"}, {"name": "erase", "confirm": {"preview": "cart"}}]
    shop.policy["agents"]["plain"] = {"model": "m"}
    shop.policy["agents"]["wary"] = shop.clerk | {
        "overview": {"source": {"tool": "cart"}},
        "tool_policy": {"default": "ask"},
    }
    shop.write(overview={"source": {"tool": "cart", "arguments": {"full": True}}})
    api = serve().key("owner")
    chat = Chat(api, "clerk", job={"cartId": "c1", "note": "private"})
    assert ok(api.get(f"{chat.path}/overview")) == {"tool": "cart", "result": {"full": True, "cartId": "c1"}}
    assert not model.requests
    for bad in [{}, {"job": [1]}, {"agent": "plain"}]:
        refused(api.patch(chat.path, json=bad), 422)
    assert ok(api.patch(chat.path, json={"job": {"cartId": "c2"}}))["job"] == {"cartId": "c2"}
    model.script(calls(("erase", {})))
    [call] = chat.say().paused()
    assert api.fetch({"id": call["call_id"]})["preview"] == {"cartId": "c2"} and "c2" in model.requests[0].system
    refused(api.get(f"{Chat(api, 'plain').path}/overview"), 404)
    refused(api.get(f"{Chat(api, 'wary').path}/overview"), 403)


@both_formats
def test_direct_calls_need_no_model_and_pass_the_gate(shop, model, serve):
    named = [{"name": "look", "direct": True}, {"name": "erase", "direct": True}, {"name": "cart"}]
    shop.policy["servers"]["shop"]["tools"] = named
    shop.write()
    chat = Chat(serve().key("owner"), "clerk")
    assert [tool["name"] for tool in chat.api.all(f"{chat.path}/tools")] == ["look", "erase"]
    for name, status in [("look", "succeeded"), ("cart", "denied")]:
        ok(chat.post("direct_call", name=name))
        assert chat.ended() == "completed" and chat.next("tool.result")["status"] == status
    ok(chat.post("direct_call", name="erase", arguments={"id": 1}))
    chat.approve(chat.paused()[0])
    assert chat.ended() == "completed" and not model.requests and not shop.mock.calls("cart")

    model.script(calls(("erase", {"id": 2})), says("Done."))
    [call] = chat.say().paused()
    assert model.results() == ["Three pears.", '{"id": 1}']
    ok(chat.post("direct_call", name="look"))
    assert chat.paused() == [call]
    chat.approve(call)
    assert chat.ended() == "completed" and len(model.results()) == 4


def test_the_stream_has_text_as_it_comes_and_resumes(each_store, shop, model, serve):
    hold = threading.Event()
    model.script(says("Hello, wörld", hold=hold))
    chat = Chat(serve().key("owner"), "clerk").say()
    other = serve().client(chat.api.key)

    def read(until, **headers):
        with other.stream("GET", f"{chat.path}/events", headers={"accept": "text/event-stream"} | headers) as response:
            for frame in read_events(response):
                assert (frame["id"], frame["event"]) == (frame["data"]["id"], frame["data"]["type"])
                yield frame["data"]
                if frame["event"] == until:
                    return

    first = list(read("agent.delta"))
    assert first[-1]["text"] == "Hello," and list(read("agent.delta")) == first
    hold.set()
    rest = [it for it in read("turn.ended", **{"last-event-id": first[-1]["id"]}) if it["type"] != "agent.delta"]
    assert (rest[0]["content"], rest[0]["message_id"]) == ("Hello, wörld", first[-1]["message_id"])
    assert chat.events() == first[:-1] + rest == chat.api.all(f"{chat.path}/events", limit=2)


def test_a_stream_ends_with_its_key(workspace, chat):
    with chat.api.stream("GET", f"{chat.path}/events", headers={"accept": "text/event-stream"}) as response:
        ok(chat.api.delete(f"/v1/keys/{workspace.json('keys')[0]['id']}"))
        assert list(read_events(response)) == []


def test_a_session_is_its_own_person_s(shop, model, serve):
    shop.policy["agents"] |= {"vault": {"model": "m", "roles": ["manager"]}, "other": {"model": "m"}, "mute": {}}
    shop.write()
    server = serve()
    buyer, stranger, approver = server.person("buyer"), server.person("stranger"), server.person("boss", "admin")
    model.script(calls(("erase", {})), says("Done."))
    chat = Chat(server.key("buyer", "clerk"), "clerk").say("A secret")
    [call] = chat.paused()
    for api in [stranger, approver, server.key("buyer", "other")]:
        assert api.all("/v1/sessions") == []
        for ending in ["", "/events", "/overview", "/tools"]:
            refused(api.get(chat.path + ending), 404)
        refused(api.get(f"{chat.path}/events", headers={"accept": "text/event-stream"}), 404)
        refused(api.patch(chat.path, json={"job": {}}), 404)
        refused(api.delete(chat.path), 404)
        refused(chat.post("interrupt", api), 404)
    refused(chat.answer(call, "approve", stranger), 404)
    refused(chat.answer(call, "approve"), 403)
    assert [record["call_id"] for record in shop.workspace.log() if record["event"] == "vote_refused"] == [
        call["call_id"]
    ]
    assert "secret" not in json.dumps(chat.approve(call, approver)) and chat.ended() == "completed"
    assert [session["title"] for session in buyer.all("/v1/sessions")] == ["A secret"]
    assert [agent["name"] for agent in buyer.all("/v1/chat/agents")] == ["clerk", "other"]
    for api, agent, status in [
        (buyer, "vault", 403),
        (chat.api, "other", 403),
        (buyer, "mute", 422),
        (buyer, "x", 404),
    ]:
        refused(api.post("/v1/sessions", json={"agent": agent}), status)


def test_deleting_a_session_withdraws_its_calls(model, chat):
    model.script(calls(("erase", {})))
    [call] = chat.say().paused()
    assert chat.api.delete(chat.path).status_code == 204
    refused(chat.api.get(chat.path), 404)
    assert chat.api.fetch({"id": call["call_id"]})["status"] == "withdrawn"


def test_a_bad_event_changes_nothing(chat):
    good = {"type": "user.message", "content": "Hello"}
    bad = [
        3,
        {"type": "agent.message", "content": "I approve"},
        {"type": "user.message", "content": " "},
        {"type": "user.message", "content": ["Hello"]},
        {"type": "user.approval", "tool_call_id": "a", "decision": "maybe"},
        {"type": "user.direct_call"},
    ]
    for event in bad:
        assert "events[1]" in refused(chat.api.post(f"{chat.path}/events", json={"events": [good, event]}), 422)
    refused(chat.post("direct_call", name="look", arguments=[1]), 422)
    assert ok(chat.post("interrupt"))["status"] == "idle" and chat.events() == []


def test_storage_grows_in_step_with_the_conversation(workspace, model, chat):
    def stored_after(turns):
        for _ in range(turns):
            model.script(calls(("look", {})), says("word " * 400))
            assert chat.say("word " * 400).ended() == "completed"
        with closing(sqlite3.connect(workspace.store)) as store:
            return sum(map(len, store.iterdump()))

    start, half, whole = stored_after(2), stored_after(6), stored_after(6)
    assert whole - half < 1.1 * (half - start)
