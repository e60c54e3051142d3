"""The console says what really became of an answer."""

import re

import pytest
from playwright.sync_api import expect
from support.browser import button, press, serious_faults
from support.history import copy_call
from support.serve import ok
from support.shop import cart, open_shop, shop_tools

DROP = {"query": "DROP TABLE orders"}


@pytest.fixture
def shop(workspace):
    return open_shop(workspace)


def toast(page):
    return page.locator(".toast").last


def test_an_approval_names_its_call_and_says_how_it_ended(workspace, shop, owner, visit):
    page = visit(owner)

    def approve(tool, arguments, meanwhile=lambda: None):
        call = owner.call(tool, arguments)
        expect(page.locator(".card")).to_contain_text(call["id"])
        meanwhile()
        press(page, "a")

    approve("execute_sql", DROP)
    expect(toast(page)).to_have_text("Approved “execute_sql: DROP TABLE orders”. It ran.")

    failing = [it | {"act": {"error": {"code": -32000, "message": "locked"}}} for it in shop_tools()]
    approve("execute_sql", {"query": "DROP TABLE carts"}, lambda: shop.update(tools=failing))
    expect(toast(page)).to_contain_text("“execute_sql: DROP TABLE carts” was approved, and failed")

    shop.update(tools=shop_tools())
    approve("sale_submit", {"cartId": 7}, lambda: shop.update(tools=shop_tools(cart("€999.00"))))
    expect(toast(page)).to_contain_text("“Charge €999.00” has not run, and asks again")
    assert shop.calls("sale_submit") == []


def test_a_broken_policy_file_shows_on_every_page_and_explains_a_stuck_call(
    workspace, shop, server, owner, visit, node_modules
):
    member = visit(server.person("clerk"), "/grants")
    call = owner.call("execute_sql", DROP)
    page = visit(owner)
    good = workspace.config.read_text()
    workspace.write_policy(good + "rulez: []\n")
    for each in [member, page]:
        expect(each.locator(".banner")).to_contain_text("The policy file does not load")
    expect(button(member, "Show why")).to_have_count(0)
    assert serious_faults(page, node_modules) == []
    button(page, "Show why").click()
    expect(page.get_by_role("dialog")).to_contain_text("rulez")
    page.keyboard.press("Escape")

    press(page, "a")
    expect(toast(page)).to_have_text("Approved “execute_sql: DROP TABLE orders”. It has not run yet.")
    page.get_by_role("link", name="People").click()
    expect(page.locator(".banner")).to_contain_text("approved calls do not run")
    workspace.write_policy(good.replace("- customer_delete", "- execute_sql"))
    expect(toast(page)).to_contain_text("DROP TABLE orders” has not run, and is now denied")
    expect(page.locator(".banner")).to_have_text("")
    assert owner.fetch(call)["status"] == "denied"


def test_answering_the_last_page_leads_back_to_the_one_before(workspace, owner, visit):
    copy_call(workspace.store, owner.call("execute_sql", DROP)["id"], 40)
    page = visit(owner)
    button(page, "Next").click()
    expect(page.locator(".calls li")).to_have_count(1)
    page.locator(".calls a").click()
    press(page, "r")
    page.keyboard.press("Control+Enter")
    expect(button(page, "Waiting 40")).to_be_visible()
    expect(page.locator(".calls li")).to_have_count(40)
    expect(button(page, "Previous")).to_have_count(0)


def test_rejecting_several_takes_only_what_was_ticked_and_names_what_it_could_not(owner, visit):
    calls = [owner.call("execute_sql", {"query": f"DROP TABLE {name}"}) for name in ["one", "two", "kept", "taken"]]
    page = visit(owner)
    button(page, "Reject several…").click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("All of these").check()
    dialog.get_by_label("DROP TABLE kept").uncheck()
    dialog.get_by_label("Reason").fill("Not today")
    owner.outcome(owner.approve(calls[3]))
    calls.append(owner.call("execute_sql", {"query": "DROP TABLE late"}))
    button(dialog, "Reject those ticked").click()
    expect(dialog.get_by_role("alert")).to_have_text(
        re.compile("Rejected 2 calls, but not 1:.*taken.*succeeded", re.DOTALL)
    )
    now = [owner.fetch(call) for call in calls]
    assert [it["status"] for it in now] == ["rejected", "rejected", "pending", "succeeded", "pending"]
    assert now[0]["reason"] == "Not today"


def test_the_server_says_who_may_approve(server, owner):
    agent = server.person("clerk", agent="support")
    call = agent.call("issue_refund", {"amount": 2000})
    manager, viewer = server.person("manager", "approver", ["manager"]), server.person("auditor", "viewer")

    def rights(reader):
        you = reader.fetch(call)["you"]
        assert you["may_approve"] == (you["why_not"] is None)
        [row] = ok(reader.get("/v1/inbox"))["data"]
        assert row["may_answer"] == you["may_answer"]
        return you["may_answer"], you["may_approve"]

    assert "you" not in call
    assert [rights(it) for it in [manager, owner, viewer]] == [(True, True), (True, False), (False, False)]
    manager.approve(call)
    assert rights(manager) == (True, False)


def test_a_refusal_is_put_in_plain_words(owner, visit):
    page = visit(owner, "/calls/call_nothing")
    expect(page.get_by_role("alert")).to_have_text("There is no such call. It may have been removed.")
    page.route("**/v1/grants*", lambda route: route.fulfill(status=502, body="<h1>Bad Gateway</h1>"))
    page.get_by_role("link", name="Grants").click()
    expect(page.get_by_role("alert")).to_have_text("The server cannot be reached. (502)")


def test_the_policy_s_path_shows_as_it_is_spelled(workspace, shop, serve, visit):
    workspace.env["ASKFIRST_CONFIG"] = str(workspace.config.rename(workspace.folder / "José's règles.yaml"))
    page = visit(serve().key("owner"), "/policy")
    expect(page.locator(".notice", has_text="Read-only")).to_contain_text("José's règles.yaml")


def test_an_open_card_says_that_an_equal_call_has_run_meanwhile(owner, visit):
    first, second = [owner.call("run_shell", {"command": "rm -rf build"}) for _ in range(2)]
    page = visit(owner, f"/calls/{second['id']}")
    expect(button(page, "Approve")).to_be_enabled()
    owner.approve(first)
    ok(owner.post(f"/v1/calls/{first['id']}/claim"))
    expect(page.locator(".card")).to_contain_text("An equal call was made before")
    expect(page.locator(".card").get_by_role("alert")).to_contain_text("Read it again")


def test_a_refusal_is_told_after_its_dialog_was_closed(owner, visit):
    call = owner.call("execute_sql", DROP)
    page = visit(owner, f"/calls/{call['id']}")
    held = []
    page.route("**/decision", lambda route: held.append(route))
    press(page, "r")
    with page.expect_request("**/decision"):
        page.keyboard.press("Control+Enter")
    page.keyboard.press("Escape")
    expect(page.locator("dialog")).to_have_count(0)
    owner.approve(call)
    held[0].continue_()
    expect(toast(page)).to_contain_text("Nothing was done")
