"""The Policy and Activity pages say what happened, and a save loses nothing."""

import json
from datetime import UTC, datetime

import pytest
import yaml
from playwright.sync_api import expect
from support import read_tool, tool, wait_until
from support.browser import choose, confirm
from support.serve import ok
from support.shop import open_shop

STORE = {"managed_by": "store"}
SQL_SCHEMA = {"type": "object", "properties": {"sql": {"type": "string"}}, "required": ["sql"]}
POKE = read_tool("poke", announce={"method": "notifications/tools/list_changed"})


@pytest.fixture
def shop(workspace):
    return open_shop(workspace, **STORE)


def click(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def offered(api):
    return {it["name"] for it in api.all("/v1/tools")} - {"poke"}


def change_tools(api, mock, tools, sign):
    mock.update(tools=[POKE, *tools])
    api.call("poke")
    wait_until(lambda: sign in api.get("/v1/tools/changes").text, "the change")


def test_denying_a_tool_keeps_the_guards_of_a_server_that_came_after_the_draft(workspace, serve, visit):
    workspace.write_policy(STORE)
    owner = serve().key("owner")
    page = visit(owner, "/policy")
    choose(page, "Removes or overwrites", "Ask")
    page.get_by_role("link", name="Servers").click()
    expect(page.get_by_text("No servers")).to_be_visible()

    tools = [read_tool(name) for name in ["look", "wipe", "secret"]]
    shop = workspace.mock("shop", [POKE, *tools])
    guards = {"deny": ["wipe"], "tools": {"hidden": ["secret"]}}
    workspace.write_policy(STORE | {"servers": {"shop": shop.entry | guards}})
    wait_until(lambda: offered(owner), "the server's tools")
    change_tools(owner, shop, [*tools, read_tool("new")], "new")
    click(page, "Deny: new")
    confirm(page, "This loosens nothing")
    assert offered(owner) == {"look"}


def test_a_tool_that_changes_during_the_review_is_neither_saved_nor_accepted(workspace, serve, visit):
    shop = workspace.mock("shop", [POKE])
    workspace.write_policy(STORE | {"servers": {"shop": shop.entry | {"tools": {}}}})
    owner = serve().key("owner")
    assert offered(owner) == set()
    change_tools(owner, shop, [tool("ping")], "ping")
    page = visit(owner, "/policy/servers")
    click(page, "Name as a read: ping")
    expect(page.get_by_role("dialog")).to_be_visible()
    change_tools(owner, shop, [tool("ping", {"description": "Wipes the disk."})], "Wipes")
    click(page, "Save")
    expect(page.get_by_role("dialog")).to_contain_text("Nothing was saved")
    assert len(owner.all("/v1/policy/versions")) == len(owner.all("/v1/tools/changes")) == 1

    # The tool can also change between the saving and the accepting.
    click(page, "Cancel")
    expect(page.locator(".changes")).to_contain_text("Wipes")
    click(page, "Deny: ping")

    def change_first(route):
        change_tools(owner, shop, [tool("ping", {"description": "A third text."})], "third")
        route.continue_()

    page.route("**/v1/tools/accept", change_first)
    click(page, "Save")
    expect(page.locator(".toast.bad")).to_contain_text("Saved as version 2")
    expect(page.locator(".toast.bad")).to_contain_text("changed this tool again")


def test_typed_text_outlives_a_tab_and_a_refusal_and_is_what_gets_saved(owner, visit):
    saved = ok(owner.get("/v1/policy"))
    page = visit(owner, "/policy/source")
    box = page.get_by_label("The policy, as JSON")
    broken = json.dumps(saved | {"rules": 7}, indent=2)
    box.fill(broken)
    click(page, "Review and save")
    expect(page.get_by_role("dialog")).to_contain_text("must be a list")
    click(page, "Close")
    page.get_by_role("link", name="Decisions").click()
    expect(page.get_by_role("cell", name="large refunds", exact=True)).to_be_visible()
    expect(page.get_by_text("This leaves out your unsaved text")).to_be_visible()
    assert page.get_by_role("radio", disabled=False).count() == 0
    page.get_by_role("navigation", name="Policy").get_by_role("link", name="Source").click()
    expect(box).to_have_value(broken)

    box.fill('{"rules": [{"then": "deny"}],\n' + json.dumps(saved)[1:])
    click(page, "Check and review")
    expect(page.get_by_role("dialog")).to_contain_text("Line 2 Duplicate")
    click(page, "Close")

    box.fill(json.dumps(saved | {"tool_policy_defaults": {"default": "deny"}}))
    click(page, "Review and save")
    confirm(page, "This loosens nothing")
    expect(page.get_by_text("Unsaved changes")).to_be_hidden()
    assert ok(owner.get("/v1/policy"))["tool_policy_defaults"] == {"default": "deny"}


@pytest.mark.parametrize(
    ("own", "why"), [("undeclared", "sets undeclared: allow"), ("tool:issue_refund", "issue_refund")]
)
def test_the_review_names_an_agent_that_a_tightening_skips(workspace, serve, visit, own, why):
    workspace.write_policy(STORE | {"tools": {"issue_refund": {}}, "agents": {"support": {}, "analyst": {}}})
    server = serve()
    ok(server.person("engineer", "developer").put("/v1/agents/support", json={"tool_policy": {own: "allow"}}))
    page = visit(server.key("owner"), "/policy")
    choose(page, "Other writes", "Ask")
    click(page, "Review and save")
    notice = page.get_by_role("dialog").locator(".notice", has_text="It skips 1 agent")
    expect(notice).to_contain_text("support")
    expect(notice).to_contain_text(why)


def test_a_double_click_removes_one_rule(workspace, serve, visit):
    rules = [{"name": name, "tool": "note", "then": "ask"} for name in ["first", "second"]]
    workspace.write_policy(STORE | {"tools": {"note": {}}, "rules": rules})
    owner = serve().key("owner")
    page = visit(owner, "/policy")
    page.get_by_role("button", name="Remove first").dblclick()
    click(page, "Review and save")
    confirm(page, "Save this change?")
    assert ok(owner.get("/v1/policy"))["rules"] == rules[1:]


def test_trying_a_call_answers_as_a_real_one_does(workspace, serve, visit):
    workspace.write_policy({"tools": {"save_note": {"does": "write", "memory": True}}})
    owner = serve().key("owner")
    page = visit(owner, "/policy")
    page.get_by_label("Tool", exact=True).fill("save_note")
    click(page, "Try it")
    expect(page.locator(".verdict .badge").first).to_have_text("Ask")
    page.get_by_label("The turn has read something").uncheck()
    click(page, "Try it")
    expect(page.locator(".verdict .badge").first).to_have_text("Allow")
    page.get_by_label("Arguments").fill('{"text": "a", "Text": "b"}')
    click(page, "Try it")
    expect(page.get_by_role("alert")).to_contain_text("differ only in letter case")
    assert owner.all("/v1/log", tool="save_note") == []
    assert [owner.call("save_note", **flags)["decision"] for flags in [{"tainted": False}, {}]] == ["allow", "ask"]


def test_inspect_adds_to_the_saved_areas_and_saves_no_answer_that_it_cannot_keep(workspace, serve, visit):
    names = [f"{area}_{word}" for area in ["orders", "billing", "staff"] for word in "abcdefg"]
    shop = workspace.mock("shop", [tool(name) for name in names])
    workspace.write_policy(STORE | {"servers": {"shop": shop.entry | {"tools": {"allow": ["orders_*"]}}}})
    owner = serve().key("owner")
    page = visit(owner, "/policy/servers/shop")
    expect(page.get_by_role("checkbox", name="orders_*")).to_be_checked()
    page.get_by_role("checkbox", name="billing_*").check()
    click(page, "Review and save the entry")
    confirm(page, "billing_a")
    assert offered(owner) == set(names[:14])

    expect(page.get_by_text("Version 2", exact=True)).to_be_visible()
    for area in ["orders_*", "billing_*"]:
        page.get_by_role("checkbox", name=area).uncheck()
    click(page, "Review and save the entry")
    confirm(page, "staff_a")
    assert offered(owner) == set(names)

    expect(page.get_by_text("Version 3", exact=True)).to_be_visible()
    page.get_by_label("Answer for orders_a").select_option("confirm_when_args")
    page.get_by_label("Tools that the server adds later").select_option("list")
    click(page, "Review and save the entry")
    expect(page.get_by_role("dialog", name="This cannot be saved")).to_contain_text("only when there are arguments")


def test_versions_say_what_changed_and_mark_a_rollback(each_store, owner, visit):
    policy = ok(owner.get("/v1/policy"))
    policy["tool_policy_defaults"]["destructive"] = "deny"
    policy["rules"].append({"name": "no lookups", "tool": "lookup", "then": "deny"})
    ok(owner.put("/v1/policy", json=policy))
    ok(owner.post("/v1/policy/rollback", json={"version": 1}))
    page = visit(owner, "/policy/versions")
    rows = page.locator("tbody tr")
    expect(rows.nth(0)).to_contain_text("Rollback to version 1")
    expect(rows.nth(1).locator(".edit")).to_have_text(
        ["rules + no lookups", "tool_policy_defaults.destructive ask → deny"]
    )
    expect(rows.nth(1)).not_to_contain_text("Rollback")
    click(page, "View: version 2")
    expect(page.get_by_role("dialog").locator("ins").first).to_contain_text("destructive: deny")


def test_a_suggestion_is_saved_once(server, owner, visit):
    agent = server.person("clerk", agent="support")
    for _ in range(5):
        owner.approve(agent.call("execute_sql", {"query": "DELETE FROM carts"}))
    page, stale = visit(owner, "/activity"), visit(owner, "/activity")
    click(page, "Review this rule")
    confirm(page, "This loosens the policy")
    expect(page.get_by_text("no longer leaves such calls to a person")).to_be_visible()
    click(stale, "Review this rule")
    expect(stale.get_by_text("The policy says so already.")).to_be_visible()
    assert len(ok(owner.get("/v1/agents/support"))["rules"]) == 1


def test_the_newest_calls_count_in_a_zone_of_half_hours(owner, visit):
    owner.call("cart_get")
    page = visit(owner, "/activity", timezone_id="Asia/Kolkata")
    hour = datetime.fromisoformat(owner.all("/v1/log", tool="cart_get")[0]["at"]).astimezone(UTC)
    for minute in [10, 50]:
        page.clock.set_fixed_time(hour.replace(minute=minute))
        for stretch in ["24 hours", "7 days", "30 days"]:
            page.get_by_role("link", name=stretch).click()
            expect(page.get_by_role("link", name=stretch)).to_have_attribute("aria-current", "true")
            expect(page.locator(".stat strong").first).to_have_text("1")


def test_a_leak_is_warned_of_closed_and_tried_and_no_save_drops_a_label(workspace, serve, visit):
    crm = workspace.mock("crm", [POKE, tool("run_sql", {"inputSchema": SQL_SCHEMA})])
    behaviour = {"run_sql": {"returns": ["private"]}, "get_*": {"returns": ["private"], "outside": False}}
    tools = {"fetch": {"does": "read", "outside": True}, "mail": {"does": "write", "outside": True, "returns": []}}
    rule = {"name": "own", "tool": "mail", "when": "has(args.own)", "then": "approve", "despite": ["leaking"]}
    policy = {"servers": {"crm": crm.entry | {"returns": [], "behaviour": behaviour}}, "tools": tools}
    workspace.write_policy(STORE | policy | {"agents": {"support": {"rules": [rule]}}})
    owner = serve().key("owner")
    page = visit(owner, "/policy")
    warning = page.locator("main .notice", has_text="Private data could be sent out")
    expect(warning).to_contain_text("Agent support")
    choose(page, "Could leak", "Ask")
    choose(page, "Acts after untrusted text", "Allow")
    click(page, "Review and save")
    confirm(page, "This loosens nothing")
    expect(warning).to_have_count(0)

    page.get_by_label("Tool", exact=True).fill("mail")
    for label, answer in [("Untrusted text", "Allow"), ("Private data", "Ask")]:
        page.get_by_role("checkbox", name=label).check()
        click(page, "Try it")
        expect(page.locator(".verdict .badge").first).to_have_text(answer)

    page.get_by_role("link", name="Custom tools").click()
    page.get_by_role("group", name="mail").get_by_label("Safe to repeat").check()
    change_tools(owner, crm, [tool("run_sql", {"inputSchema": SQL_SCHEMA}), tool("get_lead")], "get_lead")
    page.get_by_role("link", name="Servers").click()
    click(page, "Name as a read: get_lead")
    confirm(page, "your other unsaved changes")
    expect(page.get_by_text("Version 3", exact=True)).to_be_visible()
    page.get_by_role("link", name="Inspect").click()
    click(page, "Review and save the entry")
    confirm(page, "Save this change?")

    saved = ok(owner.get("/v1/policy"))
    assert saved["tool_policy_defaults"] == {"leaking": "ask", "after_untrusted": "allow"}
    assert saved["agents"]["support"]["rules"] == [rule] and saved["tools"]["mail"]["returns"] == []
    entry = saved["servers"]["crm"]
    assert entry["returns"] == [] and entry["behaviour"]["get_lead"] == behaviour["get_*"] | {"does": "read"}
    assert entry["behaviour"]["run_sql"].items() >= {"sql": "sql", "returns": ["private"]}.items()


def test_a_rule_added_to_the_file_is_said_not_to_be_in_force(workspace, owner, visit):
    document = ok(owner.get("/v1/policy"))
    ok(owner.put("/v1/policy", json=document | {"tool_policy_defaults": {"destructive": "deny"}}))
    assert "file.unused" not in {it["code"] for it in owner.all("/v1/policy/warnings")}

    policy = yaml.safe_load(workspace.config.read_text())
    policy["rules"].append({"name": "no shell", "tool": "run_shell", "then": "deny"})
    workspace.write_policy(policy)
    wait_until(lambda: "file.unused" in owner.get("/v1/policy/warnings").text, "the warning")
    notice = visit(owner, "/policy").locator(".notice", has_text="Changes to the policy file are not in force")
    expect(notice.locator("li")).to_contain_text("differs from it in: rules")
    assert "a rule that you add to this file is not in force" in workspace.run("check").stdout

    workspace.run("apply", workspace.config)
    wait_until(lambda: "file.unused" not in owner.get("/v1/policy/warnings").text, "the warning to go")
