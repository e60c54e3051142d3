"""A call runs with the rights that its person has at that moment."""

import json
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import call_of, text_of, wait_until
from support.model import Chat, calls, says
from support.serve import ok, read_events, refused

SUSPENDED = {"when": "'suspended' in caller.roles", "then": "deny"}
ONLY_MANAGERS = {"tool": ["erase", "refund"], "when": "!('manager' in caller.roles)", "then": "deny"}


def give(workspace, name, *roles, access="member"):
    workspace.run("people", "add", name, "--access", access, *(f"--role={role}" for role in roles))


def test_a_paused_turn_ends_with_its_person(each_store, workspace, shop, model, start):
    server = start(ONLY_MANAGERS)
    model.script(calls(("erase", {})), calls(("refund", {"amount": 5})), says("Done."))
    chat = Chat(server.person("buyer", roles=["manager"]), "clerk").say()
    [waiting] = chat.paused()
    workspace.run("people", "remove", "buyer")

    # An approver learns a session's status by answering it.
    owner = server.key("owner")
    wait_until(lambda: "is not waiting" in chat.answer(waiting, "approve", owner).text, "the turn to end")
    assert (len(model.requests), shop.mock.calls()) == (1, [])


def test_a_new_person_inherits_nothing_from_a_namesake(each_store, workspace, shop, model, start, over_mcp):
    server = start(memory=True)
    old = server.person("sam", agent="clerk")
    model.script(calls(("remember", {"text": "Owes money."})), says("Done."))
    chat = Chat(old, "clerk").say()
    assert chat.ended() == "completed"
    keyed = {"json": {"tool": "look"}, "headers": {"Idempotency-Key": "first"}}
    call = ok(old.post("/v1/calls", **keyed))
    parked = call_of(over_mcp(server, old).call("erase"))
    workspace.run("people", "remove", "sam")

    new = server.person("sam", agent="clerk")
    assert new.all("/v1/sessions") == new.all("/v1/memories") == new.all("/v1/calls") == []
    assert server.key("sam").all("/v1/inbox") == []
    refused(new.get(chat.path), 404)
    refused(new.get(f"/v1/calls/{call['id']}"), 403)
    assert "no call" in text_of(over_mcp(server, new).call("askfirst_resume", {"id": parked["id"]}))
    again = ok(new.post("/v1/calls", **keyed))
    assert again["id"] != call["id"]
    with new.stream("GET", "/v1/events", params={"after": 0}) as stream:
        first = next(event for event in read_events(stream) if event["event"].startswith("call."))
    assert first["data"]["id"] == again["id"]

    model.script(calls(("recall", {})), says("Done."))
    assert Chat(new, "clerk").say().ended() == "completed" and model.results() == ["There are no notes."]


def test_a_held_request_does_not_keep_a_role(workspace, shop, start, over_mcp):
    server = start(ONLY_MANAGERS, hold="30s")
    client = over_mcp(server, server.person("buyer", roles=["manager"], agent="clerk"))
    request = client.begin_call("erase")
    call = workspace.parked()
    give(workspace, "buyer")
    workspace.run("approve", call["id"])
    assert call_of(client.result(request))["status"] == "denied" and shop.mock.calls() == []


def revoke_the_only_key(workspace):
    [key] = workspace.json("keys", "list")
    workspace.run("keys", "revoke", key["id"])


def outlast_a_quick_call():
    """The key of a call that is over within 50 ms is not read again."""
    time.sleep(0.1)


def test_a_held_request_ends_with_its_key_and_another_key_gets_the_call(workspace, shop, start, over_mcp):
    server = start(hold="30s")
    client = over_mcp(server, server.person("buyer", agent="clerk"))
    request = client.begin_call("erase", {"secret": "plans"})
    call = workspace.parked()
    revoke_the_only_key(workspace)
    workspace.run("approve", call["id"])
    answer = client.result(request)
    assert answer["isError"] and "revoked" in text_of(answer) and shop.mock.calls() == []

    answer = over_mcp(server, server.key("buyer", "clerk")).call("askfirst_resume", {"id": call["id"]})
    assert json.loads(text_of(answer)) == {"secret": "plans"}


def test_a_key_that_is_revoked_while_its_call_runs_gets_no_result(workspace, shop, start, over_mcp):
    server = start({"tool": "slow", "then": "ask"}, hold="30s")
    client = over_mcp(server, server.person("buyer", agent="clerk"))
    request = client.begin_call("slow", {"secret": "plans"})
    workspace.run("approve", workspace.parked()["id"])
    wait_until(shop.mock.calls, "the call to be sent")
    revoke_the_only_key(workspace)
    outlast_a_quick_call()
    shop.mock.release()
    text = text_of(client.result(request))
    assert "withheld" in text and "plans" not in text


@pytest.mark.parametrize("tool", ["erase", "mail"])
def test_a_role_gained_since_stops_a_parked_call(workspace, shop, start, tool):
    server = start(SUSPENDED)
    agent = server.person("buyer", agent="clerk")
    call = agent.call(tool)
    give(workspace, "buyer", "suspended")
    workspace.run("approve", call["id"])
    refused(agent.post(f"/v1/calls/{call['id']}/claim"), 409)
    assert (agent.outcome(call)["status"], shop.mock.calls()) == ("denied", [])


def test_a_role_gained_since_stops_an_open_turn(workspace, shop, model, start):
    server = start(SUSPENDED)
    model.script(calls(("erase", {})), calls(("look", {})), says("Done."))
    chat = Chat(server.person("buyer"), "clerk").say()
    [waiting] = chat.paused()
    give(workspace, "buyer", "suspended")
    workspace.run("approve", waiting["call_id"])
    assert chat.ended() == "completed"
    assert [event["status"] for event in chat.events("tool.result")] == ["denied", "denied"]
    assert shop.mock.calls() == []


def test_a_turn_ends_once_its_agent_no_longer_admits_the_person(workspace, shop, model, start):
    server = start(roles=["staff"])
    model.script(calls(("erase", {})), says("Done."))
    chat = Chat(server.person("buyer", roles=["staff"]), "clerk").say()
    [waiting] = chat.paused()
    give(workspace, "buyer")
    workspace.run("approve", waiting["call_id"])
    assert "admits none" in chat.ended() and (len(model.requests), shop.mock.calls()) == (1, [])


def test_a_call_with_no_agent_needs_a_developer_when_it_runs(workspace, shop, start):
    server = start()
    call = server.person("builder", "developer").call("erase")
    give(workspace, "builder")
    owner = server.key("owner")
    assert (owner.outcome(owner.approve(call))["status"], shop.mock.calls()) == ("denied", [])


@pytest.mark.parametrize("door", ["api", "mcp"])
def test_a_key_that_is_revoked_while_an_allowed_call_runs_gets_no_result(workspace, shop, start, over_mcp, door):
    server = start()
    agent = server.person("buyer", agent="clerk")
    arguments = {"secret": "plans"}
    ways = {
        "api": lambda: agent.post("/v1/calls", json={"tool": "slow", "arguments": arguments}).text,
        "mcp": lambda: text_of(over_mcp(server, agent).call("slow", arguments)),
    }
    with ThreadPoolExecutor() as pool:
        answer = pool.submit(ways[door])
        wait_until(shop.mock.calls, "the call to be sent")
        revoke_the_only_key(workspace)
        outlast_a_quick_call()
        shop.mock.release()
    assert "withheld" in answer.result() and "plans" not in answer.result()


@pytest.mark.parametrize("demand", [{"then": "deny"}, {"then": "ask"}, {"then": "ask", "approvers": {"count": 2}}])
def test_a_call_is_judged_where_it_is_picked_up(workspace, shop, demand):
    shop.policy["rules"].append({"name": "production", "tool": "erase", "when": "cwd.endsWith('/prod')"} | demand)
    shop.policy["approvals"] = {"hold": "0s", "notify": False}
    shop.write()
    call = call_of(workspace.connect().call("erase"))
    workspace.run("approve", call["id"])
    workspace.folder /= "prod"
    workspace.folder.mkdir()
    assert workspace.connect().call("askfirst_resume", call)["isError"] and shop.mock.calls() == []


def test_a_held_request_does_not_outlive_its_key(workspace, shop, start, over_mcp):
    server = start(hold="30s")
    key = workspace.run("keys", "create", "--for", "owner", "--agent", "clerk", "--expires", "4s").stdout.strip()
    agent = server.client(key)
    client = over_mcp(server, agent)
    request = client.begin_call("erase", {})
    call = workspace.parked()
    wait_until(lambda: agent.get("/v1/me").status_code == 401, "the key to expire")
    workspace.run("approve", call["id"])
    assert "expired" in text_of(client.result(request)) and shop.mock.calls() == []
