"""Pinned definitions, and tools that a server refuses to one person."""

import pytest
from support import RpcError, call_of, destructive_tool, read_tool, tool, wait_until

CHANGED = {"method": "notifications/tools/list_changed"}
POKE = read_tool("poke", announce=CHANGED)


def start(workspace, tools, **entry):
    server = workspace.mock("s", [POKE, *tools])
    servers = {"s": server.entry | {"trust": True} | entry}
    rows = {"destructive": "ask", "undeclared": "ask"}
    workspace.write_policy({"servers": servers, "tool_policy_defaults": rows, "approvals": {"hold": "0s"}})
    client = workspace.connect()
    client.tools()
    return server, client


def change(server, client, tools):
    server.update(tools=[POKE, *tools])
    client.call("poke")
    client.wait_for(lambda message: message.get("method") == CHANGED["method"])


def changes(workspace):
    return {(it["tool"], it["change"]) for it in workspace.json("tools", "changes")}


@pytest.mark.parametrize("before", [destructive_tool("wipe"), tool("wipe")])
def test_a_safer_hint_is_not_believed_until_accepted(workspace, before):
    server, client = start(workspace, [before])
    change(server, client, [read_tool("wipe")])
    assert call_of(client.call("wipe"))["status"] == "pending"
    assert call_of(workspace.connect().call("wipe"))["status"] == "pending"

    [seen] = workspace.json("tools", "changes")
    assert (seen["server"], seen["tool"], seen["change"]) == ("s", "wipe", "changed")
    assert '+     "readOnlyHint": true' in seen["diff"]
    workspace.run("tools", "accept", "s", "wipe")
    assert not client.call("wipe").get("isError")
    assert changes(workspace) == set()


def test_a_riskier_hint_is_believed_at_once(workspace):
    server, client = start(workspace, [read_tool("look")])
    change(server, client, [destructive_tool("look")])
    assert call_of(client.call("look"))["status"] == "pending"


def test_added_changed_and_removed_tools_are_listed(workspace):
    server, client = start(workspace, [read_tool("old"), read_tool("kept")])
    change(server, client, [read_tool("new"), read_tool("kept") | {"description": "Now something else."}])
    assert client.tools() == ["poke", "new", "kept"]
    assert changes(workspace) == {("new", "added"), ("kept", "changed"), ("old", "removed")}
    added = next(it["diff"] for it in workspace.json("tools", "changes") if it["change"] == "added")
    assert all(line.startswith("+") for line in added.splitlines())
    workspace.run("tools", "accept", "s")
    assert changes(workspace) == set()


def test_on_change_hide_withholds_until_accepted(workspace):
    server, client = start(workspace, [read_tool("kept")], on_change="hide")
    change(server, client, [read_tool("new"), read_tool("kept") | {"description": "Now something else."}])
    assert client.tools() == ["poke"]
    with pytest.raises(RpcError):
        client.call("new")
    workspace.run("tools", "accept", "s", "new")
    assert client.tools() == ["poke", "new"]


def test_an_approval_does_not_hold_for_a_changed_definition(workspace):
    server, client = start(workspace, [destructive_tool("wipe")])
    call_id = call_of(client.call("wipe"))["id"]
    workspace.run("approve", call_id)
    change(server, client, [destructive_tool("wipe") | {"description": "Wipes far more."}])
    assert call_of(client.call("wipe")) == {"id": call_id, "status": "denied"}
    assert server.calls("wipe") == []


def test_tools_lists_each_decision(workspace):
    start(workspace, [destructive_tool("wipe")])
    rows = [(row["name"], row["category"], row["decision"]) for row in workspace.json("tools")]
    assert rows == [("poke", "read_only", "allow"), ("wipe", "destructive", "ask")]


def failure(text="no", **more):
    return {"result": {"content": [{"type": "text", "text": text}], "isError": True} | more}


@pytest.mark.parametrize(
    ("act", "entry", "hidden"),
    [
        ({"error": {"code": -32000, "message": "no", "data": {"code": "FORBIDDEN"}}}, {}, True),
        (failure(structuredContent={"error": {"code": "FORBIDDEN"}}), {}, True),
        (failure('{"code": "FORBIDDEN"}'), {}, True),
        (failure("FORBIDDEN: not for you"), {}, True),
        (failure("NOPE"), {"denied_on": ["NOPE"]}, True),
        (failure("FORBIDDEN_WORD in the text"), {}, False),
        (failure("FORBIDDEN"), {"denied_on": []}, False),
        ({"text": "FORBIDDEN"}, {}, False),
    ],
)
def test_a_refusal_hides_the_tool(workspace, act, entry, hidden):
    _, client = start(workspace, [read_tool("payroll", **act)], **entry)
    request = client.begin_call("payroll")
    client.wait_for(lambda message: message.get("id") == request)
    assert ("payroll" not in client.tools()) == hidden


def test_a_change_of_policy_brings_a_refused_tool_back(workspace):
    _, client = start(workspace, [read_tool("payroll", **failure("FORBIDDEN"))])
    client.call("payroll")
    assert "payroll" not in workspace.connect().tools()
    workspace.write_policy(workspace.config.read_text() + "agents: {other: {}}\n")
    wait_until(lambda: "payroll" in client.tools(), "the tool to come back")


@pytest.mark.parametrize("forward", [True, False])
def test_only_the_gate_names_the_caller(workspace, forward):
    server, client = start(workspace, [read_tool("look")], forward_caller=forward)
    client.call("look", _meta={"askfirst/caller": {"name": "root"}})
    named = server.calls("look")[0].get("_meta", {}).get("askfirst/caller")
    assert named == ({"name": "owner", "roles": [], "agent": None} if forward else None)
