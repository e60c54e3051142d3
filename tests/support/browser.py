"""Drives the console in the machine's own Chromium."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, ConsoleMessage, Locator, Page, expect, sync_playwright

from .serve import Api
from .waiting import PATIENCE


@contextmanager
def chromium() -> Iterator[Browser]:
    expect.set_options(timeout=PATIENCE * 500)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--no-proxy-server"])
        yield browser
        browser.close()


class Visitors:
    """Each visit has cookies of its own. `faults` gathers script errors, policy violations and foreign requests."""

    def __init__(self, browser: Browser) -> None:
        self.browser = browser
        self.faults: list[str] = []
        self._pages: list[Page] = []

    def visit(self, api: Api, path: str = "/", **options: Any) -> Page:
        """Opens `path`, signed in with the client's key if it has one."""
        url = str(api.base_url).rstrip("/")
        context = self.browser.new_context(base_url=url, **{"viewport": {"width": 1360, "height": 860}} | options)
        context.set_default_timeout(PATIENCE * 500)
        if api.key:
            assert context.request.post("/auth/key", data={"key": api.key}, headers={"Origin": url}).ok
        page = context.new_page()
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", self._note)
        page.on("request", lambda it: it.url.startswith("http://127.0.0.1:") or self.faults.append(it.url))
        self._pages.append(page)
        page.goto(path)
        page.locator("h1").wait_for(state="attached")
        return page

    def _note(self, message: ConsoleMessage) -> None:
        # Chromium also reports each refusal that a page goes on to handle.
        if message.type == "error" and not message.text.startswith("Failed to load resource"):
            self.faults.append(message.text)

    def close(self) -> None:
        for page in self._pages:
            page.context.close()


def press(page: Page, key: str) -> None:
    """Presses a card's key once its guard has passed."""
    expect(page.locator(f".card button[data-key={key}]")).to_be_enabled()
    page.keyboard.press(key)


def choose(page: Page, switch: str, answer: str) -> None:
    page.get_by_role("radiogroup", name=switch).get_by_label(answer).check()


def confirm(page: Page, says: str, verb: str = "Save") -> None:
    expect(page.get_by_role("dialog")).to_contain_text(says)
    page.get_by_role("dialog").get_by_role("button", name=verb, exact=True).click()
    expect(page.get_by_role("dialog")).to_have_count(0)


def serious_faults(page: Page, node_modules: Path) -> list[str]:
    """What axe-core finds serious or critical, in the light and in the dark theme."""
    if not page.evaluate("'axe' in window"):
        page.evaluate((node_modules / "axe-core/axe.min.js").read_text())
    found = []
    for theme, options in [("dark", {"runOnly": ["color-contrast", "link-in-text-block"]}), ("light", {})]:
        page.emulate_media(color_scheme=theme)
        settings = options | {"resultTypes": ["violations"], "preload": False}
        for fault in page.evaluate("async (settings) => (await axe.run(settings)).violations", settings):
            if fault["impact"] in ("serious", "critical"):
                found += [f"{page.url} {theme} {fault['id']}: {it['html'][:200]}" for it in fault["nodes"]]
    return found


def button(within: Page | Locator, name: str) -> Locator:
    return within.get_by_role("button", name=name, exact=True)


def rest_on(target: Locator) -> tuple[float, float]:
    """Moves the pointer to a button once that takes clicks, and says where it is."""
    target.hover()
    expect(target).to_be_enabled()
    box = target.bounding_box()
    assert box
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    target.page.mouse.move(*spot)
    return spot


def stop_clock(page: Page) -> None:
    """The page's guards then last as long as a test needs, however slow the machine is."""
    page.clock.install(time=0)
    page.clock.pause_at(3600)


def posts(page: Page) -> Callable[[], list[str]]:
    """Gives a function that lists the changes which the page has asked for from now on."""
    sent: list[str] = []
    page.on("request", lambda it: sent.append(it.url) if it.method != "GET" else None)

    def so_far() -> list[str]:
        page.evaluate("fetch('/v1/me').then(() => {})")
        return sent

    return so_far
