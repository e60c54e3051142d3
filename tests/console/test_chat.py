"""The console's chat page."""

import threading

import pytest
from playwright.sync_api import expect
from support import tool, wait_until
from support.browser import button, serious_faults
from support.model import calls, says
from support.serve import ok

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


REPLY = """# Plan

1. Read `a.txt`\r
2. **Then** see [the bank](https://evil.example/x) and [this](javascript:alert(1)) or [that](/people)

![cat](https://evil.example/pixel.png) <script>alert(1)</script>

| a | b |
|---|---|
| 1 | 2 |

```
x < 1\r
y \u202e
```
"""


def test_a_reply_is_markdown_that_loads_and_runs_nothing(page, model, node_modules):
    model.script(says(REPLY), says(">" * 20_000 + " deep"))
    say(page, "Plan it")
    reply = answers(page)
    expect(reply.get_by_role("heading")).to_have_text("Plan")
    expect(reply.locator("ol > li code")).to_have_text("a.txt")
    expect(reply.locator("li strong")).to_have_text("Then")
    expect(reply.locator("td")).to_have_text(["1", "2"])
    assert reply.locator("pre").text_content() == "x < 1\ny \\u{202e}\n"
    links = reply.locator("a").evaluate_all("(all) => all.map((it) => it.href)")
    assert links == ["https://evil.example/x", "https://evil.example/pixel.png"]
    expect(reply).to_contain_text("the bank (evil.example) and this or that")
    expect(reply).to_contain_text("<script>alert(1)</script>")
    assert reply.locator("img, script").count() == 0 and serious_faults(page, node_modules) == []
    say(page, "Go deep")
    expect(answers(page).last).to_have_text("deep")


def attach(page, name, content):
    page.locator("input[type=file]").set_input_files({"name": name, "mimeType": "text/plain", "buffer": content})
    expect(button(page, f"Remove {name}")).to_be_visible()


def test_a_draft_keeps_its_text_and_files_and_a_refused_file_is_named(page, model):
    model.script(says("Seen."))
    page.get_by_label("Message").fill("Both, please")
    for name, content in [("a.txt", b"first"), ("b.bin", b"\xff\xfe"), ("c.txt", b"second")]:
        attach(page, name, content)
    page.reload()
    expect(page.get_by_label("Message")).to_have_value("Both, please")
    button(page, "Send").click()
    expect(page.get_by_role("alert")).to_contain_text("b.bin cannot be read")
    expect(page.get_by_role("alert")).not_to_contain_text("events[")
    button(page, "Remove b.bin").click()
    button(page, "Send").click()
    expect(answers(page)).to_have_text(["Seen."])
    assert all(it in str(model.requests[0].values("user")) for it in ["Both, please", "first", "second"])

    attach(page, "large.txt", b"x" * 5_000_000)
    page.reload()
    expect(page.get_by_label("Message")).to_have_value("")
    expect(page.locator(".attached .badge")).to_have_text(["large.txt: attach it again×"])


def test_a_button_s_form_needs_no_json(shop, serve, visit):
    properties = {
        "note": {"anyOf": [{"type": "string"}, {"type": "null"}]},
        "gift": {"type": "boolean"},
        "size": {"$ref": "#/$defs/Size"},
        "account": {"type": "integer"},
        "tags": {"type": "array", "items": {"type": "string"}},
        "unused": {"type": ["string", "null"]},
    }
    schema = {"type": "object", "properties": properties, "$defs": {"Size": {"enum": ["small", "large"]}}}
    shop.mock.update(tools=[tool("order", {"inputSchema": schema})])
    shop.policy["servers"]["shop"] = shop.mock.entry | {"tools": [{"name": "order", "direct": True}]}
    shop.write()
    page = visit(serve().person("buyer"), "/chat")
    button(page, "New chat with clerk").click()
    button(page, "order").click()
    page.get_by_label("gift").select_option(label="No")
    page.get_by_label("size").select_option(label="large")
    for name, text in {"note": "12", "tags": "red\nblue", "account": "twelve"}.items():
        page.get_by_role("dialog").get_by_label(name).fill(text)
    button(page, "Call").click()
    expect(page.get_by_role("alert")).to_have_text("account must be a number, such as 12.")
    page.get_by_label("account").fill("9007199254740993")
    button(page, "Call").click()
    expect(page.locator(".step")).to_contain_text("Succeeded")
    sent = {"note": "12", "gift": False, "size": "large", "account": 9007199254740993, "tags": ["red", "blue"]}
    assert shop.mock.arguments("order") == [sent]


def test_a_call_that_outlasts_stop_shows_how_it_ended(page, shop):
    shop.tools[-1]["act"] = {"stall": True, "text": "Erased."}
    shop.mock.update(tools=shop.tools)
    button(page, "erase").click()
    button(page, "Approve").click()
    expect(page.locator(".toast")).to_contain_text("It is running")
    button(page, "Stop").click()
    expect(page.get_by_text("You stopped this turn.")).to_be_visible()
    expect(page.locator(".step .badge").last).to_have_text("Running")
    shop.tools[0]["act"]["text"] = "No pears."
    shop.mock.update(tools=shop.tools)
    shop.mock.release()
    for _ in range(2):
        expect(page.locator(".step .badge").last).to_have_text("Succeeded")
        expect(page.locator(".step")).to_contain_text("Erased.")
        expect(page.get_by_role("complementary", name="Overview")).to_contain_text("No pears.")
        page.reload()


def test_conversations_go_by_last_use_and_outlive_their_agent_s_name(each_store, shop, model, serve, visit):
    buyer = serve().person("buyer")
    old, new = [ok(buyer.post("/v1/sessions", json={"agent": "clerk"}))["id"] for _ in range(2)]
    model.script(says("Hello."))
    page = visit(buyer, f"/chat/{old}")
    say(page, "The older one")
    expect(page.locator(".queue li strong")).to_have_text(["The older one", "New conversation"])
    expect(answers(page)).to_have_text(["Hello."])
    assert [it["id"] for it in buyer.all("/v1/sessions", by_use=True, limit=1)] == [old, new]

    shop.policy["agents"] = {"seller": shop.clerk}
    shop.write()
    wait_until(lambda: buyer.all("/v1/chat/agents")[0]["name"] == "seller")
    page.reload()
    expect(answers(page)).to_have_text(["Hello."])
    expect(page.get_by_text("You can no longer talk to clerk")).to_be_visible()
    button(page, "Delete").click()
    button(page.get_by_role("dialog"), "Delete").click()
    expect(page.locator(".queue li strong")).to_have_text(["New conversation"])


def test_notes_are_listed_and_deleted(shop, model, serve, visit, node_modules):
    shop.write(memory=True)
    buyer = serve().person("buyer")
    model.script(calls(("remember", {"text": "Likes pears"})), says("Noted."))
    page = visit(buyer, "/chat")
    button(page, "New chat with clerk").click()
    say(page, "I like pears")
    expect(answers(page)).to_have_text(["Noted."])
    page.get_by_role("link", name="Notes").click()
    expect(page.get_by_role("cell", name="Likes pears")).to_be_visible()
    assert serious_faults(page, node_modules) == []
    button(page, "Delete").click()
    button(page.get_by_role("dialog"), "Delete").click()
    expect(page.get_by_text("No notes")).to_be_visible()
    assert buyer.all("/v1/memories") == []
