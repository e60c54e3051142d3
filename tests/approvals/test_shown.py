"""What the approver and the model are shown is what runs."""

import json

import pytest
from support import binary, call_of, destructive_tool, tool
from support.doors import asking_policy
from support.sdk import CLIENTS, SdkClient
from support.serve import refused

AMOUNT = {"type": "object", "properties": {"amount": {"type": "integer"}}, "required": ["amount"]}
OUTPUT_SCHEMAS = {
    "none": None,
    "open": AMOUNT,
    "closed": AMOUNT | {"additionalProperties": False},
    "counted": AMOUNT | {"maxProperties": 1},
}


def refund_tool(**definition):
    result = {"content": [{"type": "text", "text": "Paid."}], "structuredContent": {"amount": 80}}
    return tool("refund", {"annotations": {"destructiveHint": True}} | definition, result=result)


@pytest.mark.parametrize(
    ("kind", "schema"),
    [(kind, "closed") for kind in CLIENTS] + [(CLIENTS[0], it) for it in ["none", "open", "counted"]],
)
def test_a_model_that_sees_only_the_structured_result_learns_of_an_edit(workspace, kind, schema):
    definition = {"outputSchema": OUTPUT_SCHEMAS[schema]} if OUTPUT_SCHEMAS[schema] else {}
    workspace.write_policy(asking_policy(shop=workspace.mock("shop", [refund_tool(**definition)])))
    with SdkClient(kind, {"command": str(binary()), "args": ["mcp"], "env": workspace.env}) as client:
        client.tools()
        client.call("refund", {"amount": 200})
        workspace.run("approve", workspace.parked()["id"], "--arguments", '{"amount": 80}')
        result = client.call("refund", {"amount": 200})
    structured = result.get("structuredContent")
    assert "A person edited" in (json.dumps(structured) if structured else json.dumps(result["content"]))
    if schema == "counted":
        assert result["isError"] and "SUCCEEDED" in json.dumps(result["content"])
    else:
        assert structured["amount"] == 80 and not result.get("isError")


@pytest.mark.parametrize("is_wrapped", [False, True])
def test_an_edit_must_fit_the_tools_schema(workspace, is_wrapped):
    shop = workspace.mock("shop", [refund_tool(inputSchema=AMOUNT)])
    workspace.write_policy(asking_policy(shop=shop))
    client = workspace.connect(*(["--", *shop.command] if is_wrapped else []))
    client.begin_call("refund", {"amount": 200})
    call = workspace.parked()
    for arguments in ['{"amount": "80"}', '{"amuont": 80}']:
        assert "amount" in workspace.run("approve", call["id"], "--arguments", arguments, code=None).stderr
    assert workspace.parked()["revision"] == 1


def test_an_edit_of_a_function_must_fit_its_parameters(workspace, serve):
    workspace.write_policy({"tools": {"refund": {"confirm": True, "parameters": AMOUNT}}})
    api = serve().key("owner")
    assert "/amount" in refused(api.decide(api.call("refund", {"amount": 1}), "approve", arguments={"amount": []}), 422)


def test_an_edit_behind_a_mask_is_named(workspace):
    workspace.write_policy(asking_policy(shop=workspace.mock("shop", [destructive_tool("pay")])))
    before = {"to": [{"card_number": "4111"}], "command": "x --token old", "password": "same", "n": 1}
    after = before | {"to": [{"card_number": "5500"}], "command": "y --token new"}
    call = call_of(workspace.connect().call("pay", before))
    edit = workspace.json("approve", call["id"], "--arguments", json.dumps(after))["card"]["edit"]
    named = [line.split(":")[0] for line in edit.splitlines() if line.startswith("~")]
    assert named == ["~ command", "~ to.0.card_number"]
    assert not any(secret in edit for secret in ["4111", "5500", "old", "new"])


def test_the_gates_own_keys_stay_out_of_the_log(workspace, serve):
    workspace.write_policy(asking_policy(shop=workspace.mock("shop", [destructive_tool("run")])))
    server = serve()
    admin = server.person("admin", "admin")
    call = admin.call("run", {"command": f"ASKFIRST_URL=x askfirst pending # {admin.key}"})
    admin.decide(call, "reject", reason=f"It holds {admin.key}")
    assert admin.key not in json.dumps(server.person("viewer", "viewer").all("/v1/log"))


def test_an_edited_call_that_fails_still_says_what_ran(workspace):
    failing = destructive_tool("pay", result={"content": [{"type": "text", "text": "No."}], "isError": True})
    workspace.write_policy(asking_policy(shop=workspace.mock("shop", [failing])))
    client = workspace.connect()
    workspace.run("approve", call_of(client.call("pay", {"n": 1}))["id"], "--arguments", '{"n": 2}')
    assert '{"n": 2}' in json.dumps(client.call("pay", {"n": 1})["content"]).replace('\\"', '"')
