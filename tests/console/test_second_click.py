"""A click or a key acts once, and only on what the person aimed at."""

import pytest
from playwright.sync_api import expect
from support import wait_until
from support.browser import button, posts, rest_on, stop_clock
from support.model import calls, says
from support.shop import open_shop

# How the browser counts the second click: a mouse's double click, or two taps that it does not pair.
SECOND = pytest.mark.parametrize("count", [2, 1], ids=["double", "two singles"])


def click(page, count=1):
    page.mouse.down(click_count=count)
    page.mouse.up(click_count=count)


def until(page, condition):
    """On a stopped clock, lets the page's short rests pass."""
    wait_until(lambda: condition() or page.clock.run_for(1))


def under_pointer(page, spot):
    return page.evaluate("([x, y]) => document.elementFromPoint(x, y).closest('button')?.textContent", spot)


@pytest.fixture
def buyer(shop, serve):
    shop.policy["servers"]["shop"]["tools"] = [{"name": "look", "direct": True}, {"name": "erase"}]
    shop.write()
    return serve().person("buyer")


@pytest.fixture
def two_cards(buyer, model, visit):
    """The pointer rests on the first card's Approve, in a window that is tall enough for the second to move up."""
    model.script(calls(("erase", {"id": 1}), ("erase", {"id": 2})), says("Done."))
    page = visit(buyer, "/chat", viewport={"width": 1360, "height": 1800})
    button(page, "New chat with clerk").click()
    page.get_by_label("Message").fill("Erase both")
    page.keyboard.press("Enter")
    expect(button(page, "Approve")).to_have_count(2)
    rest_on(button(page, "Approve").first)
    stop_clock(page)
    return page


def click_remaining_card(page, count):
    expect(page.locator(".card")).to_have_count(1)
    box = button(page, "Approve").bounding_box()
    page.mouse.move(box["x"] + 20, box["y"] + 10)
    click(page, count)


@SECOND
def test_a_second_click_does_not_approve_the_next_card(two_cards, count):
    sent = posts(two_cards)
    click(two_cards)
    click_remaining_card(two_cards, count)
    assert len(sent()) == 1
    two_cards.clock.run_for(1000)
    click(two_cards)
    assert len(sent()) == 2


def test_a_card_that_moves_when_someone_else_answers_takes_no_click(two_cards, buyer):
    sent = posts(two_cards)
    buyer.approve(buyer.all("/v1/calls", status="pending")[0])
    click_remaining_card(two_cards, 1)
    assert sent() == []


@pytest.fixture
def grants(workspace, serve, visit):
    open_shop(workspace)
    owner = serve().key("owner")
    for name in "abc":
        owner.approve(owner.call("run_shell", {"command": f"rm {name}"}), grant={"for": "1h"})
    page = visit(owner, "/grants")
    spot = rest_on(page.get_by_role("button", name="Revoke").first)
    stop_clock(page)
    return owner, page, spot


@SECOND
def test_a_second_click_revokes_no_second_grant(grants, count):
    owner, page, spot = grants
    sent = posts(page)
    click(page)
    until(page, lambda: page.get_by_role("button", name="Revoke").count() == 2)
    assert under_pointer(page, spot) == "Revoke"
    click(page, count)
    assert len(sent()) == 1 and len(owner.all("/v1/grants")) == 2


def test_a_row_that_slides_under_the_pointer_takes_no_click(grants):
    owner, page, spot = grants
    sent = posts(page)
    owner.delete(f"/v1/grants/{owner.all('/v1/grants')[0]['id']}")
    until(page, lambda: page.get_by_role("button", name="Revoke").count() == 2)
    assert under_pointer(page, spot) == "Revoke"
    click(page)
    assert sent() == []


def test_a_second_click_removes_no_second_rule(workspace, serve, visit):
    rules = [{"name": f"rule {name}", "tool": "issue_refund", "then": "ask"} for name in "abc"]
    open_shop(workspace, managed_by="store", rules=rules)
    page = visit(serve().key("owner"), "/policy")
    spot = rest_on(button(page, "Remove rule a"))
    stop_clock(page)
    click(page)
    assert under_pointer(page, spot) == "Remove"
    click(page)
    click(page, 2)
    expect(page.get_by_role("button", name="Remove rule ")).to_have_count(2)


def test_a_button_acts_once_for_two_clicks_or_a_held_key(buyer, shop, visit):
    page = visit(buyer, "/chat")
    rest_on(button(page, "New chat with clerk"))
    stop_clock(page)
    sent = posts(page)
    click(page)
    expect(button(page, "look")).to_be_visible()
    click(page)
    assert len(sent()) == 1

    button(page, "look").focus()
    page.keyboard.press("Enter")
    expect(page.locator(".step")).to_contain_text("Succeeded")
    page.keyboard.down("Enter")
    page.clock.run_for(1000)
    page.keyboard.down("Enter")  # Held down since before the guard passed.
    page.keyboard.up("Enter")
    assert len(sent()) == 2
    button(page, "look").dblclick()
    expect(page.locator(".step").nth(1)).to_contain_text("Succeeded")
    assert len(sent()) == 3 and len(shop.mock.calls("look")) == 2
