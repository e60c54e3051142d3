"""The console's chat page."""

import threading

import pytest
from playwright.sync_api import expect
from support.browser import serious_faults
from support.model import calls, says

MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture
def page(shop, serve, visit):
    """A member's new conversation with the clerk."""
    direct = [{"name": name, "direct": True} for name in ["look", "cart", "erase"]]
    shop.policy["servers"]["shop"]["tools"] = direct
    shop.policy["servers"]["shop"]["behaviour"]["look"] = {"does": "read"}
    shop.policy["agents"]["expert"] = {"model": "m", "tool_policy": {"require_approval": ["cart"]}}
    shop.write(members=["expert"], overview={"source": {"tool": "look"}})
    page = visit(serve().person("buyer"), "/chat")
    button(page, "New chat with clerk").click()
    expect(page.get_by_label("Message")).to_be_focused()
    return page


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def say(page, text):
    expect(button(page, "Send")).to_be_enabled()
    page.get_by_label("Message").fill(text)
    page.keyboard.press("Enter")


def answers(page):
    return page.locator(".message.theirs .lines")


def test_a_turn_streams_asks_and_survives_reloads(page, shop, model, node_modules):
    hold = threading.Event()
    model.script(calls(("erase", {"id": 7}), text="Let me erase it.", hold=hold), says(MARKUP))
    say(page, "Erase 7")
    expect(answers(page)).to_have_text(["Let me e"])
    page.reload()
    expect(answers(page)).to_have_text(["Let me e"])
    expect(button(page, "Send")).to_be_disabled()

    hold.set()
    expect(page.locator(".step .card")).to_contain_text("erase")
    page.reload()
    expect(page.locator(".queue")).to_contain_text("Waiting")
    expect(button(page, "Approve")).to_be_enabled()
    expect(page.locator(".card")).not_to_contain_text("Erase 7")
    page.set_viewport_size({"width": 390, "height": 800})
    expect(button(page, "Approve")).to_be_in_viewport()
    page.set_viewport_size({"width": 1360, "height": 860})
    assert serious_faults(page, node_modules) == [] and not shop.mock.calls("erase")
    button(page, "Approve").click()
    for _ in range(2):
        expect(answers(page)).to_have_text(["Let me erase it.", MARKUP])
        expect(page.locator(".message.mine .lines")).to_have_text(["Erase 7"])
        expect(page.locator(".step")).to_contain_text("Approved by buyer")
        expect(page.locator(".card")).to_have_count(0)
        expect(button(page, "Send")).to_be_enabled()
        page.reload()
    assert shop.mock.arguments("erase") == [{"id": 7}] and len(model.requests) == 2


def test_buttons_and_the_overview_need_no_model(page, shop, model):
    overview = page.get_by_role("complementary", name="Overview")
    expect(overview).to_contain_text("Three pears.")
    shop.tools[0]["act"]["text"] = '{"pears": 2}'
    shop.mock.update(tools=shop.tools)

    button(page, "cart").click()
    page.get_by_label("cartId").fill("c1")
    button(page, "Call").click()
    expect(page.locator(".step")).to_contain_text("c1")
    expect(overview.locator("dd")).to_have_text("2")
    assert shop.mock.arguments("cart") == [{"cartId": "c1"}]

    button(page, "erase").click()
    button(page, "Reject").click()
    page.get_by_label("Reason").fill("Not now")
    button(page.get_by_role("dialog"), "Reject").click()
    expect(page.locator(".step").last).to_contain_text("Rejected by buyer: Not now")
    assert not shop.mock.calls("erase") and not model.requests


def test_a_member_s_ask_is_marked_as_theirs(page, shop, model):
    model.script(calls(("delegate", {"member": "expert", "task": "See the cart."})), calls(("cart", {})))
    model.script(says("It is empty."), says("Nothing there."))
    say(page, "What is in the cart?")
    ask = page.locator(".step:has(.card)")
    expect(ask).to_contain_text("Team member expert")
    expect(ask).to_contain_text("Approving runs the call as expert")
    button(ask, "Approve").click()
    expect(answers(page)).to_have_text(["Nothing there."])
    expect(page.locator(".message.aside")).to_contain_text("It is empty.")
    assert len(shop.mock.calls("cart")) == 1


def test_files_functions_errors_and_stopping(page, model):
    model.script(calls(("ping", {})), {"status": 400, "error": "No such model"}, calls(("erase", {})))
    page.locator("input[type=file]").set_input_files({"name": "a.csv", "mimeType": "text/csv", "buffer": b"a,1"})
    say(page, "See this")
    page.get_by_label("Its result").fill("pong")
    button(page, "Send the result").click()
    expect(page.get_by_role("log")).to_contain_text("No such model")
    assert model.results() == ["pong"] and model.requests[0].values("user")[-1].endswith("a,1")

    say(page, "Erase it")
    expect(page.locator(".card")).to_be_visible()
    button(page, "Stop").click()
    expect(page.get_by_text("You stopped this turn.")).to_be_visible()
    expect(page.locator(".card")).to_have_count(0)

    button(page, "Delete").click()
    button(page.get_by_role("dialog"), "Delete").click()
    expect(page.get_by_text("Talk to an agent")).to_be_visible()
    expect(page.locator(".queue li")).to_have_count(0)
