"""The example of a visitor's chat on a website."""

import re
import subprocess
import sys

import httpx
import pytest
from playwright.sync_api import expect
from support import ROOT, wait_until
from support.browser import button, posts
from support.model import calls, says
from support.serve import read_events
from support.waiting import PATIENCE


@pytest.fixture
def url(workspace, model, serve):
    folder = ROOT / "examples/website-chat"
    workspace.write_policy((folder / "askfirst.yaml").read_text())
    workspace.env["MODEL_URL"] = model.entry["url"]
    server = serve()
    env = {"ASKFIRST_URL": server.url, "ASKFIRST_KEY": server.person("website", agent="greeter").key, "PORT": "0"}
    site = subprocess.Popen([sys.executable, folder / "server.py"], env=env, stdout=subprocess.PIPE)
    yield re.search(r"http://\S+", site.stdout.readline().decode())[0]
    site.kill()
    site.communicate()


def test_the_website_keeps_the_key_and_its_visitors_apart(url, model):
    with httpx.Client(base_url=url, timeout=PATIENCE, trust_env=False) as visitor:
        model.script(calls(("opening_hours", {}), ("issue_refund", {"order": "7"})), says("From nine."))
        assert visitor.post("/say", json={"text": "Refund 7"}).status_code == 403
        assert "<form" in visitor.get("/").text
        assert visitor.post("/say", json={"text": "Refund 7"}).status_code == 200
        with visitor.stream("GET", "/events") as stream:
            shown = []
            for frame in read_events(stream):
                shown.append(frame["data"])
                if frame["data"]["type"] == "turn.ended":
                    break
        hours, refund = model.results()
        assert "09:00" in hours and "nobody can answer" in refund
        assert [it["content"] for it in shown if "content" in it] == ["Refund 7", "From nine."]

        visitor.cookies.clear()
        visitor.get("/")
        model.script(says("Hello."))
        visitor.post("/say", json={"text": "Hi"})
        wait_until(lambda: len(model.requests) == 3)
        assert model.requests[-1].values("user") == ["Hi"]


def test_a_double_click_sends_once_beside_a_cookie_that_holds_json(url, model, browser):
    model.script(says("Hello."))
    with browser.new_context() as context:
        context.add_cookies([{"name": "consent", "value": '{"ads": false, "seen":[1]}', "url": url}])
        page = context.new_page()
        page.goto(url)
        sent = posts(page)
        page.get_by_label("Your message").fill("Hi")
        button(page, "Send").dblclick()
        expect(page.get_by_role("log").locator("p")).to_have_text(["Hi", "Hello."])
        assert len(sent()) == 1
