"""The People page, and pages that follow who is signed in."""

import pytest
from playwright.sync_api import expect
from support.browser import button, press
from support.serve import ok, refused
from support.shop import open_shop


@pytest.fixture
def shop(workspace):
    return open_shop(workspace)


def test_an_open_edit_undoes_neither_a_demotion_nor_a_removal(server, owner, visit):
    server.person("deputy", "admin")
    page = visit(owner, "/people")

    def edit(meanwhile):
        button(page, "Edit deputy").click()
        page.get_by_label("Roles").fill("finance")
        ok(meanwhile("/v1/people/deputy"))
        button(page, "Save").click()

    for meanwhile in [lambda path: owner.put(path, json={"access": "viewer"}), owner.delete]:
        edit(meanwhile)
        expect(page.get_by_role("alert")).to_contain_text("changed or removed deputy meanwhile")
        page.keyboard.press("Escape")
        assert all(it["access"] != "admin" and not it["roles"] for it in owner.all("/v1/people"))

    server.person("deputy", "viewer")
    edit(owner.get)
    expect(page.get_by_role("row", name="deputy").first).to_contain_text("finance")


def test_a_tag_does_not_fit_the_next_holder_of_a_name(owner):
    path, rights = "/v1/people/deputy", {"access": "admin"}
    refused(owner.put(path, json=rights, headers={"If-Match": "*"}), 412)
    tag = owner.put(path, json=rights).headers["etag"]
    ok(owner.put(path, json=rights, headers={"If-Match": f"W/{tag}"}))
    ok(owner.delete(path))
    ok(owner.put(path, json=rights))
    refused(owner.put(path, json=rights, headers={"If-Match": tag}), 412)


def test_a_tab_never_votes_as_someone_whom_it_does_not_show(server, owner, visit):
    call = owner.call("execute_sql", {"query": "DROP TABLE orders"})
    other = server.person("zoë", "approver")
    page = visit(owner)
    expect(button(page, "Approve")).to_be_enabled()
    # The cookie changes, and nothing tells the tab.
    assert page.context.request.post("/auth/key", data={"key": other.key}, headers={"Origin": server.url}).ok
    refusal = owner.post(
        f"/v1/calls/{call['id']}/decision", json={"decision": "approve"}, headers={"Askfirst-Person": "zo%C3%AB"}
    )
    assert "owner is signed in now" in refused(refusal, 409)
    page.keyboard.press("a")
    expect(page.locator(".who strong")).to_have_text("zoë")
    expect(page.locator(".toast")).to_contain_text("no longer as owner")
    assert owner.fetch(call)["status"] == "pending"
    press(page, "a")
    assert owner.outcome(call)["votes"] == ["zoë"]


def test_a_sign_in_link_opened_in_another_tab_changes_both(server, owner, visit):
    server.person("deputy", "approver")
    page = visit(owner, "/people")
    button(page, "Sign-in link for deputy").click()
    link = page.locator("dialog pre").text_content()
    tab = page.context.new_page()
    tab.goto(link)
    for each in [tab, page]:
        expect(each.locator(".who strong")).to_have_text("deputy")
    button(tab, "Sign out").click()
    expect(page.get_by_role("heading", name="Sign in")).to_be_visible()


def test_access_and_roles_apply_without_a_reload(server, owner, visit):
    call = owner.call("issue_refund", {"amount": 2000})
    page = visit(server.person("deputy", "viewer"), f"/calls/{call['id']}")
    expect(page.get_by_text("Only an approver can answer")).to_be_visible()
    page.evaluate("window.isSameLoad = true")
    ok(owner.put("/v1/people/deputy", json={"access": "admin", "roles": ["manager"]}))
    expect(button(page, "Approve")).to_be_visible()
    page.get_by_role("link", name="People").click()
    ok(owner.put("/v1/people/deputy", json={"access": "member"}))
    expect(page.get_by_text("Your access does not include this page")).to_be_visible()
    expect(page.locator(".who small")).to_have_text("Member · manager")
    assert page.evaluate("window.isSameLoad")
    ok(owner.delete("/v1/people/deputy"))
    expect(page.get_by_role("heading", name="Sign in")).to_be_visible()
