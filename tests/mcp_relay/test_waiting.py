"""The ways in which a client waits for a person."""

import json

import pytest
from support import RpcError, call_of, destructive_tool, read_tool, text_of, wait_until
from support.doors import ERAS, TRANSPORTS, asking_policy, connect

TASKS = {"extensions": {"io.modelcontextprotocol/tasks": {}}}
PROMPTS = {"elicitation": {}}
QUESTION = {"method": "elicitation/create", "params": {"message": "Sure?", "requestedSchema": {"type": "object"}}}


@pytest.fixture
def shop(workspace):
    tools = [
        read_tool("look"),
        destructive_tool("erase"),
        destructive_tool("slow", stall=True),
        destructive_tool("checks", ask=QUESTION),
        destructive_tool("breaks", error={"code": -32000, "message": "out of order"}),
    ]
    shop = workspace.mock("shop", tools, era="new")
    workspace.write_policy(asking_policy(shop=shop))
    return shop


def task_when(client, task, status):
    def fetch():
        now = client.request("tasks/get", {"taskId": task["taskId"]})
        return now["status"] == status and now

    return wait_until(fetch, f"the task to be {status}")


@pytest.mark.parametrize("transport", TRANSPORTS)
@pytest.mark.parametrize("era", ERAS)
def test_a_held_request_gets_progress_and_then_the_result(workspace, shop, era, transport):
    workspace.write_policy(asking_policy("50s", shop=shop))
    client = connect(workspace, transport, era=era)
    call = client.begin_call("erase", {"id": 1}, _meta={"progressToken": "mine"})
    progress = client.wait_for(lambda message: message.get("method") == "notifications/progress")
    assert progress["params"]["progressToken"] == "mine"
    workspace.run("approve", workspace.parked()["id"])
    assert text_of(client.result(call)) == '{"id": 1}'


@pytest.mark.parametrize("era", ERAS)
def test_waiting_ends_in_a_pending_result_that_is_text_only(workspace, shop, era):
    client = workspace.connect(era=era)
    result = client.call("erase")
    assert result["isError"] and "structuredContent" not in result and "NOT run" in text_of(result)
    assert "askfirst approve" not in text_of(result)
    assert call_of(result) == {"id": workspace.parked()["id"], "status": "pending"}
    holds = [message["result"] for message in client.received if "requestState" in message.get("result", {})]
    assert len(holds) == (7 if era == "new" else 0)
    assert all(hold.keys() == {"resultType", "requestState"} for hold in holds)


def test_request_state_survives_a_restart_and_fits_only_its_own_call(workspace, shop):
    workspace.write_policy(asking_policy(shop=shop) | {"agents": {"other": {}}})
    client = workspace.connect(era="new")
    state = client.result(client.begin_call("erase", {"id": 1}))["requestState"]
    client.kill()
    workspace.run("approve", workspace.parked()["id"])

    client, other = workspace.connect(era="new"), workspace.connect("--agent", "other", era="new")
    for sender, name, arguments, token in [
        (client, "erase", {"id": 2}, state),
        (client, "look", {"id": 1}, state),
        (client, "erase", {"id": 1}, "9" + state),
        (other, "erase", {"id": 1}, state),
    ]:
        with pytest.raises(RpcError, match="request state"):
            sender.call(name, arguments, requestState=token)
    assert shop.calls() == []
    for _ in range(2):
        assert text_of(client.call("erase", {"id": 1}, requestState=state)) == '{"id": 1}'
    assert len(shop.calls()) == 1 and "requestState" not in shop.calls()[0]


def test_resume_picks_up_a_call_and_replays_its_outcome(workspace, shop):
    client = workspace.connect()
    call = call_of(client.call("erase", {"id": 1}))
    assert call_of(client.call("askfirst_resume", {"id": call["id"]})) == call
    workspace.run("approve", call["id"])
    assert [text_of(client.call("askfirst_resume", {"id": call["id"]})) for _ in range(2)] == ['{"id": 1}'] * 2
    assert len(shop.calls()) == 1
    for arguments in [{}, {"id": 7}, {"id": "nothing"}, {"id": call["id"] + " "}]:
        assert client.call("askfirst_resume", arguments)["isError"]


def test_resume_is_listed_only_where_the_policy_can_ask(workspace, shop):
    assert "askfirst_resume" in workspace.connect().tools()
    workspace.write_policy({"servers": {"shop": shop.entry}})
    assert "askfirst_resume" not in workspace.connect().tools()


def test_an_approved_call_carries_nothing_that_was_not_shown(workspace, shop):
    client = workspace.connect(era="new")
    workspace.run("approve", call_of(client.call("erase"))["id"])
    client.call("erase", extra={"force": True}, inputResponses={"question": {"action": "accept"}})
    assert shop.calls()[0].keys() == {"name", "arguments", "_meta"}


@pytest.mark.parametrize("transport", TRANSPORTS)
@pytest.mark.parametrize("era", ERAS)
def test_an_approved_call_outlives_its_request_and_keeps_its_result(workspace, shop, era, transport):
    client = connect(workspace, transport, era=era)
    call_id = call_of(client.call("slow"))["id"]
    workspace.run("approve", call_id)
    request = client.begin_call("slow")
    wait_until(shop.calls, "the call to arrive")
    if transport == "http":
        client.hang_up(request)
    else:
        client.notify("notifications/cancelled", {"requestId": request})
    client.tools()
    shop.release()
    wait_until(lambda: workspace.status(call_id) == "succeeded", "the call to end")
    assert text_of(client.call("slow")) == "{}"
    assert len(shop.calls()) == 1
    assert call_of(client.call("slow"))["id"] != call_id


def test_a_result_whose_client_has_died_is_kept_for_the_next(workspace, shop):
    client = workspace.connect()
    call_id = call_of(client.call("slow"))["id"]
    workspace.run("approve", call_id)
    gate, _ = workspace.spawn("mcp")
    gate.stdin.write(json.dumps(client.message("tools/call", {"name": "slow"})).encode() + b"\n")
    gate.stdin.flush()
    wait_until(shop.calls, "the call to arrive")
    gate.stdout.close()
    gate.stdin.close()
    client.tools()
    shop.release()
    assert gate.wait(60) == 0
    assert text_of(client.call("slow")) == "{}" and len(shop.calls()) == 1


@pytest.mark.parametrize("transport", TRANSPORTS)
def test_a_task_is_stored_polled_and_completed(workspace, shop, transport):
    workspace.write_policy(asking_policy("50s", shop=shop))
    client = connect(workspace, transport, era="new", capabilities=TASKS)
    assert client.about["capabilities"]["extensions"] == TASKS["extensions"]
    assert client.call("look")["resultType"] == "complete"
    task = client.call("erase", {"id": 1})
    assert (task["resultType"], task["status"]) == ("task", "working")
    assert {"createdAt", "lastUpdatedAt", "ttlMs", "pollIntervalMs"} <= task.keys()

    client = connect(workspace, transport, era="new", capabilities=TASKS)
    task_when(client, task, "working")
    workspace.run("approve", task["taskId"])
    assert [text_of(task_when(client, task, "completed")["result"]) for _ in range(2)] == ['{"id": 1}'] * 2
    assert len(shop.calls("erase")) == 1
    assert "tasks" not in str(shop.calls())


def test_how_tasks_end(workspace, shop):
    workspace.write_policy(asking_policy(shop=shop) | {"agents": {"other": {}}})
    client = workspace.connect(era="new", capabilities=TASKS | PROMPTS)
    cancelled, rejected = client.call("erase", {"id": 1}), client.call("erase", {"id": 2})
    failed, asking = client.call("breaks"), client.call("checks")

    stranger = workspace.connect("--agent", "other", era="new", capabilities=TASKS)
    for method in ["tasks/get", "tasks/update", "tasks/cancel"]:
        with pytest.raises(RpcError) as refusal:
            stranger.request(method, {"taskId": cancelled["taskId"], "inputResponses": {}})
        assert refusal.value.code == -32602
    client.request("tasks/cancel", {"taskId": cancelled["taskId"]})
    task_when(client, cancelled, "cancelled")
    workspace.run("approve", cancelled["taskId"], code=1)

    workspace.run("reject", rejected["taskId"], "--reason", "not today")
    assert "not today" in text_of(task_when(client, rejected, "completed")["result"])
    workspace.run("approve", failed["taskId"])
    assert task_when(client, failed, "failed")["error"]["message"] == "out of order"

    workspace.run("approve", asking["taskId"])
    [(key, question)] = task_when(client, asking, "input_required")["inputRequests"].items()
    assert question == QUESTION
    client.request("tasks/update", {"taskId": asking["taskId"], "inputResponses": {key: {"action": "decline"}}})
    assert "decline" in text_of(task_when(client, asking, "completed")["result"])
    assert shop.calls("erase") == []


def test_tasks_can_be_turned_off_for_an_agent(workspace, shop):
    workspace.write_policy(asking_policy(shop=shop) | {"agents": {"plain": {"tasks": False}}})
    client = workspace.connect("--agent", "plain", era="new", capabilities=TASKS)
    assert call_of(client.call("erase"))["status"] == "pending"


@pytest.mark.parametrize("era", ERAS)
@pytest.mark.parametrize(
    ("answer", "status"),
    [
        ({"action": "accept", "content": {"approve": True}}, "succeeded"),
        ({"action": "accept", "content": {"approve": False}}, "rejected"),
        ({"action": "decline"}, "rejected"),
        ({"action": "accept", "content": {}}, "pending"),
        ({"action": "cancel"}, "pending"),
    ],
)
def test_the_clients_own_prompt(workspace, shop, era, answer, status):
    workspace.write_policy(asking_policy("100ms" if status == "pending" else "50s", {"in_client": True}, shop=shop))
    prompts = []
    client = workspace.connect(era=era, capabilities=PROMPTS, answer=lambda prompt: prompts.append(prompt) or answer)
    result = client.call("erase", {"table": "orders\x1b[2J"})
    [prompt] = wait_until(lambda: prompts)
    assert "orders" in prompt["params"]["message"] and "\x1b" not in prompt["params"]["message"]
    assert prompt["params"]["requestedSchema"]["required"] == ["approve"]
    if status == "succeeded":
        assert len(shop.calls()) == 1
        assert any(record.get("decider") == "client" for record in workspace.log())
    else:
        assert call_of(result)["status"] == status and shop.calls() == []


@pytest.mark.parametrize("era", ERAS)
@pytest.mark.parametrize("approvers", [False, True])
def test_the_client_cannot_answer_unless_the_policy_lets_it(workspace, shop, era, approvers):
    policy = asking_policy(approvals={"in_client": approvers}, shop=shop)
    if approvers:
        policy["rules"] = [{"name": "managers", "tool": "erase", "then": "ask", "approvers": {"roles": ["manager"]}}]
    workspace.write_policy(policy)
    yes = {"action": "accept", "content": {"approve": True}}
    client = workspace.connect(era=era, capabilities=PROMPTS, answer=lambda _: yes)
    assert call_of(client.call("erase", inputResponses={"approval": yes}))["status"] == "pending"
    assert shop.calls() == [] and "elicitation/create" not in "".join(client.lines)
