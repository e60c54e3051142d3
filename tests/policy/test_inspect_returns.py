"""`askfirst inspect` drafts what results hold."""

import json

import pytest
import yaml
from support import tool

URL = {"type": "object", "properties": {"url": {"type": "string"}}, "required": ["url"]}
SQL = {"type": "object", "properties": {"sql": {"type": "string"}}, "required": ["sql"]}
BOTH = ["untrusted", "private"]


def entry_for(workspace, tools):
    catalog = workspace.folder / "shop.json"
    tools = [{"inputSchema": {"type": "object"}} | ({"name": it} if isinstance(it, str) else it) for it in tools]
    catalog.write_text(json.dumps({"tools": tools}))
    return workspace.json("inspect", "--catalog", catalog)["entry"]


@pytest.mark.parametrize(
    ("tools", "returns"),
    [
        (["read_email", "search_emails", "list_labels"], BOTH),
        (["issue_read", "list_pull_requests", "list_branches"], ["untrusted"]),
        ([{"name": "fetch", "inputSchema": URL}], ["untrusted"]),
        ([{"name": "query", "inputSchema": SQL}], ["private"]),
        ([{"name": "search", "description": "Search for files in Google Drive."}], ["private"]),
        (["get_customer", "issue_refund"], ["private"]),
        ([{"name": "get_time", "description": "Use it in order to avoid an issue with time zones."}], None),
        ([], None),
    ],
)
def test_a_server_is_labelled_by_what_its_tools_are_about(workspace, tools, returns):
    assert entry_for(workspace, tools).get("returns") == returns


def test_a_tool_that_holds_more_than_its_server_says_so(workspace):
    notify = {"name": "notify", "annotations": {"openWorldHint": True}}
    entry = entry_for(workspace, [*(f"get_customer_{n}" for n in range(11)), "get_ticket", notify])
    assert entry["returns"] == ["private"]
    assert entry["behaviour"] == {"get_ticket": {"returns": BOTH}, "notify": {"returns": BOTH}}


def test_writing_where_outsiders_read_reaches_outside(workspace):
    writes = ["add_issue_comment", "create_pull_request", "update_issue"]
    entry = entry_for(workspace, [*writes, "get_issue", "list_issue_updates", "issue_refund", "create_branch"])
    assert [name for name, said in entry["behaviour"].items() if said.get("outside")] == writes


def test_the_drafted_entry_stops_a_leak(workspace):
    reads = {"annotations": {"readOnlyHint": True}}
    tools = [tool("read_email", reads), tool("fetch", reads | {"inputSchema": URL})]
    policy = {"servers": {"shop": workspace.mock("shop", tools).entry}, "tool_policy_defaults": {"leaking": "ask"}}
    workspace.write_policy(policy)
    workspace.run("inspect", "shop", "--write")

    def decide(name, *flow):
        return workspace.json("decide", name, "{}", *flow)["decision"]

    has_read = ["--flow", "untrusted", "--flow", "private"]
    assert [decide("fetch"), decide("fetch", *has_read), decide("read_email", *has_read)] == ["allow", "ask", "allow"]


@pytest.mark.parametrize(
    ("own", "returns", "declared"),
    [
        ({"returns": []}, [], None),
        ({"behaviour": {"get_ticket": {"returns": []}}}, None, {"get_ticket": {"returns": []}}),
        ({"behaviour": {"get_*": "read"}}, BOTH, {"get_*": "read"}),
        ({}, ["private"], {"get_ticket": {"returns": BOTH}}),
    ],
)
def test_what_the_owner_has_written_stands(workspace, own, returns, declared):
    tools = [tool(name) for name in ["get_ticket", *(f"get_invoice_{n}" for n in range(6))]]
    workspace.write_policy({"servers": {"shop": workspace.mock("shop", tools).entry | own}})
    for _ in range(2):
        workspace.run("inspect", "shop", "--write")
        entry = yaml.safe_load(workspace.config.read_text())["servers"]["shop"]
        assert (entry.get("returns"), entry.get("behaviour")) == (returns, declared)
