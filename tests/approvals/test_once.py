"""A call runs once, and the approver hears of an equal one that has run."""

import pytest
from support import call_of, destructive_tool, text_of, wait_until
from support.doors import asking_policy
from support.serve import ok


@pytest.fixture
def shop(workspace):
    shop = workspace.mock("shop", [destructive_tool("erase")])
    workspace.write_policy(asking_policy(shop=shop))
    return shop


def stop_asking(workspace, shop):
    workspace.write_policy(asking_policy(shop=shop) | {"tool_policy_defaults": {"destructive": "allow"}})


@pytest.mark.parametrize("restarts", [False, True])
@pytest.mark.parametrize("is_approved", [False, True])
def test_a_parked_call_that_comes_to_be_allowed_runs_once(workspace, shop, is_approved, restarts):
    client = workspace.connect()
    call = call_of(client.call("erase", {"id": 7}))
    if is_approved:
        workspace.run("approve", call["id"])
    stop_asking(workspace, shop)
    wait_until(lambda: "askfirst_resume" not in client.tools(), "the new policy")
    if restarts:
        client.close()
        client = workspace.connect()

    answers = [client.call("erase", {"id": 7}), client.call("askfirst_resume", call)]
    assert [text_of(answer) for answer in answers] == ['{"id": 7}'] * 2
    assert (shop.arguments(), workspace.status(call["id"])) == ([{"id": 7}], "succeeded")
    client.call("erase", {"id": 7})
    assert len(shop.calls()) == 2, "once its outcome has been received, an equal call is a new one"


def test_a_rejection_does_not_outlast_the_asking(workspace, shop):
    call = call_of(workspace.connect().call("erase"))
    workspace.run("reject", call["id"])
    stop_asking(workspace, shop)
    assert not workspace.connect().call("erase").get("isError") and len(shop.calls()) == 1


def test_a_repeat_of_an_edited_call_is_pointed_out_in_either_form(each_store, shop, serve):
    api = serve().key("owner")
    ran = api.outcome(api.approve(api.call("erase", {"id": 7}), arguments={"id": 8}))
    assert [api.call("erase", {"id": n})["earlier"]["id"] for n in [7, 8]] == [ran["id"]] * 2
    other = api.call("erase", {"id": 9})
    assert other["earlier"] is None
    assert api.approve(other, arguments={"id": 8})["earlier"]["id"] == ran["id"]


def test_the_second_of_two_waiting_calls_hears_that_the_first_has_run(each_store, workspace, shop, serve):
    api = serve().key("owner")
    first, second = api.call("erase"), api.call("erase")
    api.outcome(api.approve(first))
    for shown in [api.fetch(second), workspace.parked()]:
        assert [shown["earlier"][key] for key in ["id", "status"]] == [first["id"], "succeeded"]


def test_a_short_retention_keeps_what_tells_a_repeat_from_a_new_call(each_store, workspace, shop, serve):
    server = serve()
    api = server.key("owner")
    keyed = {"json": {"tool": "erase"}, "headers": {"Idempotency-Key": "first"}}
    ran = api.outcome(api.approve(ok(api.post("/v1/calls", **keyed))))
    rejected = ok(api.decide(api.call("erase", {"id": 1}), "reject"))
    server.stop()

    workspace.write_policy(asking_policy(shop=shop) | {"log": {"retention": "1ms"}})
    api = serve().client(api.key)
    wait_until(lambda: api.get(f"/v1/calls/{rejected['id']}").status_code == 404, "old calls to be removed")
    assert ok(api.post("/v1/calls", **keyed))["id"] == ran["id"] and len(shop.calls()) == 1
