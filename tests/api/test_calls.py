"""Calls over /v1: tools that the gate runs, function tools, lists and events."""

import json
from concurrent.futures import ThreadPoolExecutor

import jsonschema
import pytest
from support import destructive_tool, read_tool, text_of, tool, wait_until
from support.serve import ok, read_events, refused


@pytest.fixture
def shop(workspace):
    tools = [read_tool("look"), destructive_tool("erase"), destructive_tool("slow", stall=True), tool("burn")]
    shop = workspace.mock("shop", [*tools, tool("query")])
    behaviour = {"look": {"does": "read"}, "query": {"sql": "text", "dialect": "sqlite"}}
    workspace.write_policy(
        {
            "servers": {"shop": shop.entry | {"behaviour": behaviour}},
            "tools": {
                "refund": {"description": "Refund.", "does": "destroy", "direct": True},
                "lookup": {"description": "Look up.", "does": "read"},
                "note": {"description": "Remember.", "does": "write", "memory": True},
            },
            "tool_policy_defaults": {"destructive": "ask", "deny": ["burn"]},
            "agents": {"support": {}, "billing": {"roles": ["accountant"]}},
        }
    )
    return shop


def test_calls_run_wait_or_are_denied(each_store, shop, serve):
    server = serve()
    agent, manager = server.person("clerk", agent="support"), server.person("manager", "approver")
    answers = {name: agent.post("/v1/calls", json={"tool": name}) for name in ["look", "erase", "burn", "nothing"]}
    assert {name: (it.status_code, it.json()["status"]) for name, it in answers.items()} == {
        "look": (200, "succeeded"),
        "erase": (202, "pending"),
        "burn": (200, "denied"),
        "nothing": (200, "denied"),
    }
    assert [call["name"] for call in shop.calls()] == ["look"]
    assert agent.fetch(answers["look"].json())["status"] == "succeeded"

    parked = answers["erase"].json()
    assert (parked["agent"], parked["person"], parked["category"]) == ("support", "clerk", "destructive")
    assert ok(agent.get(f"/v1/calls/{parked['id']}?wait=0.05"))["status"] == "pending"
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(agent.outcome, parked)
        manager.approve(parked)
        assert waiting.result()["status"] == "succeeded"
    assert "succeeded" in refused(manager.decide(parked, "approve"), 409)
    assert [call["name"] for call in shop.calls()] == ["look", "erase"]

    second = agent.call("erase")
    assert "revision" in refused(manager.decide(second, "approve", revision=2), 409)
    ok(manager.decide(second, "reject", reason="not today"))
    assert (agent.outcome(second)["status"], agent.fetch(second)["reason"]) == ("rejected", "not today")
    assert len(shop.calls("erase")) == 1


def test_arguments_keep_their_bytes(each_store, shop, serve):
    owner = serve().key("owner")
    arguments = '{"z": 123456789012345678901234567890, "a":1.10, "s":"\\u00e9\\u0000"}'
    parked = owner.post("/v1/calls", content=f'\ufeff{{"tool": "erase",\r\n"arguments": {arguments}}}')
    assert arguments in parked.text
    owner.approve(parked.json())
    assert owner.outcome(parked.json())["status"] == "succeeded"
    assert any(arguments in entry.get("raw", "") for entry in shop.journal())


def test_flags_of_a_request(shop, serve):
    owner = serve().key("owner")
    assert owner.call("note")["status"] == "pending"
    assert owner.call("note", tainted=False)["status"] == "approved"
    assert owner.call("erase", no_approver=True)["status"] == "denied"
    assert owner.call("look", direct=True)["status"] == "denied"
    assert owner.call("refund", direct=True, context=["why"])["context"] == ["why"]


def test_an_idempotency_key_gives_the_same_call(each_store, shop, serve):
    server = serve()
    owner, other = server.key("owner"), server.person("developer", "developer")

    def post(client, name, key, **arguments):
        return client.post("/v1/calls", json={"tool": name, "arguments": arguments}, headers={"Idempotency-Key": key})

    with ThreadPoolExecutor(8) as pool:
        reads = list(pool.map(lambda _: ok(post(owner, "look", "read", id=1)), range(8)))
        asks = list(pool.map(lambda _: ok(post(owner, "erase", "step", id=1)), range(8)))
    assert len({call["id"] for call in reads}) == len({call["id"] for call in asks}) == 1
    assert "idempotency key" in refused(post(owner, "erase", "step", id=2), 422)
    assert ok(post(other, "erase", "step", id=1))["id"] != asks[0]["id"]
    assert owner.call("erase", {"id": 1})["id"] != asks[0]["id"]
    refused(post(owner, "erase", "k" * 2000), 400)

    owner.approve(asks[0])
    owner.outcome(asks[0])
    again = post(owner, "erase", "step", id=1)
    assert (again.status_code, json.loads(text_of(again.json()["result"]))) == (200, {"id": 1})
    assert [call["name"] for call in shop.calls()] == ["look", "erase"]


def test_one_claim_of_a_function_tool_wins(each_store, shop, serve):
    server = serve()
    agent, manager = server.person("clerk", agent="support"), server.person("manager", "approver")
    call = agent.call("refund", {"cents": 500}, snapshot={"step": 3, "id": 2**70})
    path = f"/v1/calls/{call['id']}"
    refused(agent.post(f"{path}/claim"), 409)

    server.kill()
    server = serve()
    agent, manager = server.client(agent.key), server.client(manager.key)
    manager.approve(call, arguments={"cents": 80})
    assert agent.outcome(call)["status"] == "approved"
    with ThreadPoolExecutor(8) as pool:
        claims = list(pool.map(lambda _: agent.post(f"{path}/claim"), range(8)))
    assert sorted(claim.status_code for claim in claims) == [200] + [409] * 7
    [claim] = [claim.json() for claim in claims if claim.is_success]
    assert (claim["arguments"], claim["snapshot"]) == ({"cents": 80}, {"step": 3, "id": 2**70})
    assert claim["lease"] not in manager.get(path).text + manager.get("/v1/log").text

    refused(agent.post(f"{path}/withdraw"), 409)
    refused(agent.post(f"{path}/result", json={"lease": "guess", "result": 1}), 409)
    assert ok(agent.post(f"{path}/lease", json={"lease": claim["lease"]}))["status"] == "running"
    for _ in range(2):
        done = ok(agent.post(f"{path}/result", json={"lease": claim["lease"], "result": {"refunded": 80}}))
        assert (done["status"], done["result"]) == ("succeeded", {"refunded": 80})


def test_a_function_tool_may_fail_or_be_given_up(shop, serve):
    owner = serve().key("owner")
    allowed, parked, gates_own = owner.call("lookup"), owner.call("refund"), owner.call("slow")
    lease = ok(owner.post(f"/v1/calls/{allowed['id']}/claim"))["lease"]
    report = {"lease": lease, "result": "no such order", "is_error": True}
    assert ok(owner.post(f"/v1/calls/{allowed['id']}/result", json=report))["status"] == "failed"
    assert ok(owner.post(f"/v1/calls/{parked['id']}/withdraw"))["status"] == "withdrawn"
    refused(owner.decide(parked, "approve"), 409)
    owner.approve(gates_own)
    refused(owner.post(f"/v1/calls/{gates_own['id']}/claim"), 409)
    shop.release()


def test_lists_come_in_pages_of_what_the_holder_may_see(each_store, shop, serve):
    server = serve()
    clerk, viewer = server.person("clerk", roles=["accountant"]), server.person("viewer", "viewer")
    support = server.key("clerk", "support")
    mine = [support.call("erase", {"n": n})["id"] for n in range(4)]
    billed, theirs = clerk.call("erase", agent="billing")["id"], viewer.call("erase", agent="support")["id"]

    def ids(client, **params):
        return [call["id"] for call in client.all("/v1/calls", limit=2, **params)]

    assert ids(support) == mine
    assert ids(clerk, status="pending") == [*mine, billed]
    assert ids(viewer, order="newest") == [theirs, billed, *reversed(mine)]
    assert ids(viewer, agent="billing") == [billed]
    assert ids(viewer, status="succeeded") == []
    assert ok(viewer.get("/v1/calls?status=pending&limit=1"))["total"] == 6
    assert "total" not in ok(clerk.get("/v1/calls?status=pending"))
    refused(support.get(f"/v1/calls/{billed}"), 403)
    refused(support.get("/v1/calls?agent=billing"), 403)
    refused(clerk.get("/v1/calls?person=viewer"), 403)
    assert [it["call_id"] for it in viewer.all("/v1/log", limit=3, event="decided", person="clerk")] == [*mine, billed]
    assert viewer.all("/v1/log", since="2999-01-01T00:00:00Z") == []


def test_tools_and_the_helpers_view(workspace, shop, serve):
    server = serve()
    agent, viewer = server.person("clerk", agent="support"), server.person("viewer", "viewer")
    tools = {it["name"]: it for it in agent.all("/v1/tools")}
    assert {name: (tools[name]["kind"], tools[name]["decision"]) for name in ["look", "erase", "burn", "refund"]} == {
        "look": ("mcp", "allow"),
        "erase": ("mcp", "ask"),
        "burn": ("mcp", "deny"),
        "refund": ("function", "ask"),
    }
    assert tools["erase"]["inputSchema"] == {"type": "object"} and tools["erase"]["because"]

    helper = ok(agent.get("/v1/tools?for=helper"))
    assert [it["name"] for it in helper["data"]] == ["look", "lookup"]
    assert {it["name"] for it in helper["withheld"] if it["why"]} == set(tools) - {"look", "lookup"}

    assert viewer.all("/v1/tools", agent="billing") == []
    assert len(viewer.all("/v1/tools", agent="billing", roles="other,accountant")) == len(tools)
    refused(viewer.get("/v1/tools?agent=nobody"), 404)

    query = {"tool": "query", "arguments": {"text": "DROP TABLE t"}, "agent": "support"}
    printed = json.loads(workspace.run("decide", "--json", input=json.dumps(query)).stdout)
    assert ok(agent.post("/v1/decide", json=query)) == printed and printed["decision"] == "ask"
    assert shop.calls() == []


def test_events_resume_and_show_only_what_the_holder_may_see(each_store, shop, serve):
    server = serve()
    owner, agent = server.key("owner"), server.person("clerk", agent="support")
    with agent.stream("GET", "/v1/events") as response:
        events = read_events(response)
        start = next(events)
        theirs, mine = owner.call("erase"), agent.call("erase")
        first = next(events)
    assert (start["event"], first["event"], first["data"]["id"]) == ("ready", "call.pending", mine["id"])

    ok(owner.decide(theirs, "reject"))
    ok(owner.decide(mine, "reject"))
    replica = serve().client(agent.key)
    with replica.stream("GET", "/v1/events", headers={"Last-Event-ID": first["id"]}) as response:
        events = read_events(response)
        assert next(events)["event"] == "ready"
        data = next(events)["data"]
        assert (data["type"], data["id"], data["status"]) == ("call.decided", mine["id"], "rejected")
        [key] = [key for key in owner.all("/v1/keys") if key["agent"]]
        ok(owner.delete(f"/v1/keys/{key['id']}"))
        assert list(events) == []

    with owner.stream("GET", "/v1/events", params={"after": start["id"]}) as response:
        events = (event for event in read_events(response) if event["event"] == "call.pending")
        assert [next(events)["data"]["id"] for _ in range(2)] == [theirs["id"], mine["id"]]
    with owner.stream("GET", "/v1/events", headers={"Last-Event-ID": "999999"}) as response:
        assert next(read_events(response))["event"] == "reset"


def test_a_wait_lasts_while_the_gate_runs_the_call(shop, serve):
    owner = serve().key("owner")
    call = owner.call("slow")
    owner.approve(call)
    wait_until(shop.calls)
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(owner.outcome, call)
        assert ok(owner.get(f"/v1/calls/{call['id']}?wait=0.2"))["status"] == "running"
        shop.release()
        assert waiting.result()["status"] == "succeeded"


def test_answers_fit_the_openapi_document(shop, serve):
    owner = serve().key("owner")
    document = ok(owner.get("/v1/openapi.json"))
    text = json.dumps(document)
    names = {piece.split('"')[0] for piece in text.split("#/components/schemas/")[1:]}
    assert names <= set(document["components"]["schemas"])
    ids = [operation["operationId"] for item in document["paths"].values() for operation in item.values()]
    assert len(ids) == len(set(ids))

    def check(method, route, response):
        answers = document["paths"][route][method]["responses"]
        content = answers.get(str(response.status_code), answers["default"])["content"]
        schema = content[response.headers["content-type"]]["schema"]
        jsonschema.validate(response.json(), schema | {"components": document["components"]})

    for name in ["look", "erase", "burn", "lookup"]:
        check("post", "/v1/calls", made := owner.post("/v1/calls", json={"tool": name}))
    for _ in range(2):
        check("post", "/v1/calls/{id}/claim", owner.post(f"/v1/calls/{made.json()['id']}/claim"))
    owner.approve(owner.call("erase"), grant={"for": "1h"})
    for route in ["calls", "tools", "grants", "log", "people", "keys", "me"]:
        check("get", f"/v1/{route}", owner.get(f"/v1/{route}"))


def test_only_within_a_conversation_may_a_repeat_have_another_context(shop, serve):
    owner = serve().key("owner")

    def post(**fields):
        return owner.post("/v1/calls", json={"tool": "erase"} | fields, headers={"Idempotency-Key": "k"})

    # As a program does that is upgraded while its call waits.
    first = ok(post())
    again = ok(post(conversation="chat", context="later words"))
    assert (again["id"], again["context"]) == (first["id"], None)
    assert post(context="later words").status_code == 422
    assert post(conversation="chat", arguments={"id": 2}).status_code == 422
