"""Signing in to the console, and answering calls there."""

import re

import pytest
from playwright.sync_api import expect
from support import destructive_tool, wait_until
from support.browser import press
from support.history import copy_call
from support.oidc import Oidc, native_client
from support.serve import ok, refused
from support.shop import cart, open_shop, shop_tools

DROP = {"query": "SELECT 1; DROP TABLE orders"}


@pytest.fixture
def shop(workspace):
    return open_shop(workspace)


@pytest.fixture
def agent(server):
    return server.person("clerk", agent="support")


def test_the_owners_link_signs_in_once_and_a_key_leads_to_the_linked_card(workspace, server, agent, owner, visit):
    link = workspace.run("people", "link").stdout
    path = "/#" + re.search(r"sign-in=\S+", link)[0]
    page = visit(server.client(), path)
    expect(page.get_by_text("Nothing is waiting")).to_be_visible()
    expect(page.get_by_role("heading", name="Get your first call here")).to_be_visible()
    assert "sign-in" not in page.url
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_role("heading", name="Sign in")).to_be_visible()
    page.goto(path)
    expect(page.get_by_role("alert")).to_be_visible()

    page.goto(f"/calls/{agent.call('execute_sql', DROP)['id']}")
    page.get_by_label("Key").fill(agent.key)
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("agent")
    page.get_by_label("Key").fill(owner.key)
    page.keyboard.press("Enter")
    expect(page.locator(".deciding pre")).to_have_text("DROP TABLE orders")


def test_signing_in_through_a_provider_leads_to_the_linked_page(workspace, serve, visit):
    client = native_client("console") | {"redirect_uris": ["http://127.0.0.1/auth/oidc/callback"]}
    with Oidc(clients=[client]) as provider:
        open_shop(workspace, oidc={"issuer": provider.issuer, "audience": "gate", "client_id": "console"})
        page = visit(serve().client(), "/grants")
        page.get_by_role("link", name="Sign in with your organisation").click()
        page.get_by_label("User").fill("manager")
        page.keyboard.press("Enter")
        expect(page.get_by_text("No standing grants")).to_be_visible()
        expect(page.locator(".who strong")).to_have_text("manager")


def test_calls_arrive_live_and_one_key_answers_each(shop, agent, owner, visit):
    page = visit(owner)
    first = agent.call("execute_sql", DROP)
    expect(page.locator(".deciding pre")).to_have_text("DROP TABLE orders")
    second = agent.call("sale_submit", {"cartId": 7})
    expect(page).to_have_title("(2) Inbox · askfirst")
    expect(page.locator(".calls li")).to_have_count(2)
    assert page.url.endswith(first["id"]), "a new call must not take the place of the card being read"

    press(page, "r")
    page.get_by_label("Reason").fill("Archive it first.")
    page.keyboard.press("Control+Enter")
    assert [agent.outcome(first)[key] for key in ["status", "reason"]] == ["rejected", "Archive it first."]

    expect(page.get_by_role("heading", name="Charge €184.00")).to_be_visible()
    press(page, "a")
    assert agent.outcome(second)["status"] == "succeeded"
    expect(page.get_by_text("Nothing is waiting")).to_be_visible()
    assert shop.calls("execute_sql") == []


def test_an_edit_is_shown_as_a_difference_and_rounds_no_number(shop, agent, owner, visit):
    arguments = '{"query": "DELETE FROM orders", "account": 9007199254740993, "rate": 1.10}'
    body = f'{{"tool": "execute_sql", "arguments": {arguments}}}'
    call = ok(agent.post("/v1/calls", content=body, headers={"Content-Type": "application/json"}))
    page = visit(owner)
    expect(page.locator(".arguments")).to_contain_text("9007199254740993")
    press(page, "e")
    page.get_by_label("query").fill("DELETE FROM orders WHERE id = 7")
    page.get_by_label("rate").fill("1.1.")
    page.get_by_role("button", name="Approve as edited").click()
    expect(page.get_by_role("alert")).to_contain_text("rate:")
    page.get_by_label("rate").fill("1.10")
    expect(page.locator("dialog ins")).to_contain_text("WHERE id = 7")
    page.get_by_role("button", name="Approve as edited").click()

    assert agent.outcome(call)["status"] == "succeeded"
    [sent] = [it["raw"] for it in shop.journal() if "tools/call" in it.get("raw", "")]
    assert '{"query":"DELETE FROM orders WHERE id = 7","account":9007199254740993,"rate":1.10}' in sent
    page.goto(f"/calls/{call['id']}")
    expect(page.locator(".card ins")).to_contain_text("WHERE id = 7")


def test_an_edit_that_is_denied_or_made_on_an_old_card_runs_nothing(workspace, serve, visit):
    limit = {"tool": "issue_refund", "when": "args.amount > 1000", "then": "deny"}
    open_shop(workspace, rules=[limit, {"tool": "issue_refund", "then": "ask", "approvers": {"count": 2}}])
    server = serve()
    owner, other = server.key("owner"), server.person("manager", "approver")
    call = server.person("clerk", agent="support").call("issue_refund", {"amount": 200})
    page = visit(owner)
    press(page, "e")
    problem = page.get_by_role("dialog").get_by_role("alert")
    page.get_by_label("amount").fill("5000")
    page.keyboard.press("Control+Enter")
    expect(problem).to_contain_text("denie")

    other.approve(call, arguments={"amount": 80})
    expect(page.locator(".card")).to_contain_text("revision 2")
    page.get_by_label("amount").fill("150")
    page.keyboard.press("Control+Enter")
    expect(problem).to_contain_text("the call has changed")
    assert [owner.fetch(call)[key] for key in ["status", "arguments", "votes"]] == [
        "pending",
        {"amount": 80},
        ["manager"],
    ]


def test_the_keyboard_alone_walks_the_queue_and_keeps_its_place(agent, owner, visit):
    calls = [agent.call("execute_sql", {"query": f"DROP TABLE {name}"}) for name in ["one", "two"]]
    agent.call("run_shell", {"command": "rm three"})
    page = visit(owner)
    expect(page.locator(".deciding pre")).to_have_text("rm three")
    page.keyboard.press("/")
    page.keyboard.type("e_sql")
    expect(page.locator(".calls li")).to_have_count(2)
    for key, name in [("Enter", "two"), ("j", "one"), ("k", "two")]:
        page.keyboard.press(key)
        expect(page.locator(".card:focus .deciding pre")).to_have_text(f"DROP TABLE {name}")
    press(page, "a")
    expect(page.locator(".card:focus .deciding pre")).to_have_text("DROP TABLE one")
    press(page, "r")
    page.keyboard.press("Control+Enter")
    expect(page.get_by_role("heading", name="Inbox")).to_be_focused()
    assert [agent.outcome(call)["status"] for call in calls] == ["rejected", "succeeded"]


def test_a_preview_is_laid_out_unless_that_would_lose_some_of_it(shop, agent, owner, visit):
    page = visit(owner)

    def show(text):
        shop.update(tools=shop_tools(cart("", text=text)))
        page.goto(f"/calls/{agent.call('sale_submit', {'cartId': 7})['id']}")

    show('{"lines": [{"id": 9007199254740993, "name": "<b>Beans</b>"}, {"id": 2, "name": ""}]}')
    expect(page.locator(".laid-out td")).to_have_text(["9007199254740993", "<b>Beans</b>", "2", '""'])
    show('{"total": 900, "total": 40}')
    expect(page.locator(".card")).to_contain_text('"total": 900')


def test_a_key_does_not_land_on_a_card_that_has_just_changed(shop, agent, owner, visit):
    call = agent.call("sale_submit", {"cartId": 7})
    page = visit(owner)
    expect(page.get_by_role("button", name="Charge")).to_be_enabled()
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    votes = []
    page.on("request", lambda request: request.url.endswith("/decision") and votes.append(request.post_data_json))
    shop.update(tools=shop_tools(cart("€999.00")))
    owner.approve(call)

    # A page that saw the approval before the new preview rests, on the stopped clock, before it reads again.
    wait_until(lambda: page.get_by_role("alert").count() or page.clock.run_for(100))
    expect(page.get_by_role("alert")).to_contain_text("changed while it was open")
    expect(page.locator(".card ins")).to_contain_text("€999.00")
    page.keyboard.down("a")
    page.clock.run_for(2000)
    page.keyboard.down("a")  # Held down since before the guard passed.
    page.keyboard.up("a")
    page.evaluate("fetch('/v1/me')")
    assert votes == []
    press(page, "a")
    assert agent.outcome(call)["status"] == "succeeded"
    assert votes == [{"revision": 2, "decision": "approve"}]


def test_a_two_person_rule_needs_two_people(server, agent, owner, visit):
    call = agent.call("issue_refund", {"order": "A-1", "amount": 2000})
    first, second = [visit(server.person(name, "approver", ["manager"])) for name in ["day-manager", "night-manager"]]
    press(first, "a")
    expect(first.get_by_text("It needs another person too")).to_be_visible()
    expect(first.get_by_role("button", name="Approve")).to_have_count(0)
    expect(second.locator(".votes")).to_contain_text("1 of 2")
    assert agent.fetch(call)["status"] == "pending"
    press(second, "a")
    expect(first.locator(".card")).to_contain_text("Approved by night-manager")
    assert agent.fetch(call)["status"] == "approved"


def test_a_failed_preview_must_be_waived(shop, agent, owner, visit):
    shop.update(tools=shop_tools(cart("", error={"code": -32000, "message": "the till is offline"})))
    call = agent.call("sale_submit", {"cartId": 7})
    page = visit(owner)
    expect(page.locator(".card")).to_contain_text("the till is offline")
    press(page, "a")
    expect(page.get_by_label("Approve without a preview")).to_be_focused()
    assert agent.fetch(call)["status"] == "pending"
    page.keyboard.press("Space")
    press(page, "a")
    assert agent.outcome(call)["status"] == "succeeded"


def test_a_grant_shows_its_scope_and_can_be_revoked(agent, owner, visit):
    agent.call("run_shell", {"command": "git push origin one"})
    page = visit(owner)
    press(page, "g")
    page.get_by_label("Commands that fit a pattern").check()
    page.get_by_role("textbox", name="Pattern").fill("git push*")
    scope = "For 1 hour, support for clerk may call run_shell with commands that fit git push*"
    expect(page.locator(".scope")).to_contain_text(scope)
    page.get_by_role("button", name="Approve and grant").click()
    expect(page.get_by_text("Nothing is waiting")).to_be_visible()
    assert agent.call("run_shell", {"command": "git push origin two"})["status"] == "approved"

    page.get_by_role("link", name="Grants").click()
    page.get_by_role("button", name="Revoke").click()
    expect(page.get_by_text("No standing grants")).to_be_visible()
    assert agent.call("run_shell", {"command": "git push origin three"})["status"] == "pending"


def test_hostile_text_stays_text_and_secrets_stay_masked(agent, owner, visit):
    hostile = "<img src=x onerror=alert(1)><b>\u202egnp.exe\x1b[2J"
    shown = r"<img src=x onerror=alert(1)><b>\u{202e}gnp.exe\u{1b}[2J"
    call = agent.call("execute_sql", DROP | {hostile: hostile, "password": "correct horse"}, context=hostile)
    page = visit(owner)
    expect(page.locator(".card").get_by_text(shown, exact=True)).to_have_count(3)
    assert "correct horse" not in page.content()
    press(page, "s")
    expect(page.locator(".arguments")).to_contain_text("correct horse")

    ok(owner.decide(call, "reject", reason=hostile))
    agent.call(hostile)
    for path in [f"/calls/{call['id']}", "/activity/log"]:
        page.goto(path)
        expect(page.locator(".notice, .records").first).to_contain_text(shown)
        assert page.locator("main img, main b").count() == 0
        assert not re.search("[\u202e\x1b]", page.content())


def test_a_huge_argument_and_a_long_queue_hide_nothing(workspace, agent, owner, visit):
    copy_call(workspace.store, agent.call("sale_submit", {"cartId": 7})["id"], 499)
    owner.call("execute_sql", {"notes": "a note " * 150_000 + "the end"} | DROP)
    assert len(owner.get("/v1/inbox").content) < 50_000
    page = visit(owner)
    expect(page).to_have_title("(501) Inbox · askfirst")
    expect(page.locator(".deciding pre")).to_be_in_viewport()
    expect(page.get_by_role("button", name="Approve")).to_be_in_viewport()
    assert page.locator(".arguments pre").first.text_content() == "a note " * 150_000 + "the end"

    page.get_by_role("button", name="Next").click()
    expect(page.locator(".calls li").first).to_contain_text("Charge")
    page.get_by_label("Search the calls").fill("OWNER")
    expect(page.locator(".calls li")).to_have_text([re.compile("DROP TABLE orders")])


def test_a_call_whose_server_died_is_listed_as_unknown(shop, agent, owner, visit):
    shop.update(tools=[it | {"act": {"exit": 1}} for it in shop_tools()])
    call = agent.call("execute_sql", DROP)
    owner.approve(call)
    assert agent.outcome(call)["status"] == "unknown"
    page = visit(owner)
    page.get_by_role("button", name="Outcome unknown 1").click()
    expect(page.locator(".card")).to_contain_text("Nobody knows whether this call ran")


def test_each_person_is_offered_what_their_access_allows(server, agent, visit):
    call = agent.call("execute_sql", DROP)
    member = visit(server.person("visitor"), "/policy")
    expect(member.get_by_text("Your access does not include this page")).to_be_visible()
    expect(member.get_by_role("navigation", name="Pages").get_by_role("link")).to_have_text(["Inbox", "Chat", "Grants"])
    member.get_by_role("link", name="Inbox").click()
    expect(member.get_by_text("Nothing is waiting")).to_be_visible()
    refused(agent.get("/v1/inbox"), 403)

    viewer = visit(server.person("auditor", "viewer"), f"/calls/{call['id']}")
    expect(viewer.get_by_text("Only an approver can answer")).to_be_visible()
    expect(viewer.get_by_role("button", name="Approve")).to_have_count(0)


def test_the_pages_come_with_a_strict_content_policy(server):
    anyone = server.client()
    page = anyone.get("/calls/call_1")
    policy = page.headers["content-security-policy"]
    assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy and "unsafe" not in policy
    assert anyone.get("/", headers={"If-None-Match": page.headers["etag"]}).status_code == 304
    for path in ["/v1/nothing", "/console/nothing.js", "/console/..%2FCargo.toml", "/favicon.ico"]:
        refused(anyone.get(path), 404)
    refused(anyone.post("/"), 404)


def test_an_unknown_call_is_settled_on_its_card(workspace, serve, visit):
    bank = workspace.mock("bank", [destructive_tool("pay", exit=1)])
    workspace.write_policy({"servers": {"bank": bank.entry}, "tool_policy_defaults": {"destructive": "ask"}})
    owner = serve().key("owner")
    call = owner.call("pay")
    owner.approve(call)
    assert owner.outcome(call)["status"] == "unknown"
    page = visit(owner, f"/calls/{call['id']}")
    page.get_by_role("button", name="Settle").click()
    page.get_by_label("What happened").select_option("failed")
    page.get_by_label("Note").fill("not at the bank")
    page.get_by_role("dialog").get_by_role("button", name="Settle").click()
    expect(page.get_by_text("not at the bank")).to_be_visible()
    assert owner.fetch(call)["status"] == "failed"
    expect(visit(owner, "/policy").get_by_text("No default approvers")).to_be_visible()
    expect(visit(owner, "/people").get_by_role("columnheader", name="Last used")).to_be_visible()
