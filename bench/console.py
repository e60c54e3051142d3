"""How soon a parked call shows in an open inbox, and what a large store costs each page of the console.

ASKFIRST_BIN=target/release/askfirst .cache/venv/bin/python bench/console.py
"""

import argparse
import statistics
import sys
import tempfile
import time
from contextlib import ExitStack, closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

from playwright.sync_api import Page

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))
from support import Workspace
from support.browser import Visitors, chromium
from support.history import add_log, copy_call, copy_to_postgres
from support.postgres import Postgres
from support.serve import Api, Server
from support.shop import HABITS, open_shop

SMALL = 100
AGENTS = ["support", "analyst"]
# With twenty people and two agents, these make some thousands of kinds of record.
RARE_TOOLS = [(f"report_{number}", {"id": number}, "allow", "read_only", 0.05) for number in range(50)]
PAGES = [
    "/",
    "/policy",
    "/activity",
    "/activity?range=month",
    "/activity/log",
    "/activity/log?decision=deny",
    "/activity/log?tool=report_7&agent=support",
    "/activity/log?tool=cart_get&decision=deny",
    f"/activity/log?until={datetime.now(UTC) - timedelta(days=15):%Y-%m-%dT%H:%M}",
    "/grants",
    "/people",
    "/chat",
]

# Notes when `selector` first matches and the frame after has been drawn.
WATCH = """(selector) => { window.shown = new Promise((resolve) => {
    const observer = new MutationObserver(() => {
        if (!document.querySelector(selector())) return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve({since_load: performance.now(), clock: Date.now()})));
    });
    observer.observe(document, {childList: true, subtree: true});
}) }"""


def filled(stack: ExitStack, pending: int, logged: int, postgres: Postgres | None) -> Server:
    workspace = stack.enter_context(closing(Workspace(Path(stack.enter_context(tempfile.TemporaryDirectory())))))
    open_shop(workspace)
    first = stack.enter_context(closing(Server(workspace)))
    call = first.person("clerk", agent="support").call("execute_sql", {"query": "DROP TABLE orders"})
    first.stop()
    copy_call(workspace.store, call["id"], pending - 1)
    add_log(workspace.store, logged, HABITS + RARE_TOOLS, AGENTS)
    if postgres:
        workspace.env["ASKFIRST_STORE"] = postgres.create_database()
        workspace.run("people", "list")  # Makes the tables.
        copy_to_postgres(workspace.store, workspace.env["ASKFIRST_STORE"])
    return stack.enter_context(closing(Server(workspace)))


def arrival(page: Page, api: Api, number: int) -> float:
    """From before the request that parks a call, to the frame that lists it."""
    newest = page.locator(".calls a").first.get_attribute("data-key")
    page.evaluate(f"({WATCH})(() => '.calls li:first-child a:not([data-key={newest}])')")
    began = time.time() * 1000
    api.call("execute_sql", {"query": f"DROP TABLE t{number}"})
    return float(page.evaluate("shown")["clock"]) - began


def load(page: Page, path: str) -> float:
    page.goto(path)
    elapsed = float(page.evaluate("shown")["since_load"])
    assert page.get_by_role("alert").count() == 0, f"{path} shows an error"
    return elapsed


def compare(label: str, pages: list[Page], path: str, rounds: int) -> float:
    """Loads the two in turn, so that a busy machine slows both."""
    times = [[load(page, path) for page in pages] for _ in range(rounds)]
    small, large = (float(statistics.median(each)) for each in zip(*times, strict=True))
    print(f"{label:48}{small:6.0f} ms{large:6.0f} ms{large / small:7.2f}")
    return large / small


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pending", type=int, default=10_000)
    parser.add_argument("--logged", type=int, default=1_000_000)
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--postgres", action="store_true", help="in place of SQLite")
    options = parser.parse_args()
    with ExitStack() as stack:
        postgres = stack.enter_context(Postgres()) if options.postgres else None
        servers = [filled(stack, *size, postgres) for size in [(SMALL, SMALL), (options.pending, options.logged)]]
        apis = [server.key("owner") for server in servers]
        visitors = Visitors(stack.enter_context(chromium()))
        pages = [visitors.visit(api) for api in apis]
        print(f"small: {SMALL} pending and logged; large: {options.pending:,} pending, {options.logged:,} logged")
        medians = []
        for name, page, api in zip(["small", "large"], pages, apis, strict=True):
            times = [arrival(page, api, number) for number in range(3 * options.rounds)]
            medians.append(statistics.median(times))
            print(f"a parked call shows, {name}: median {medians[-1]:.0f} ms, most {max(times):.0f} ms")

        # Finding a member's one call must not mean reading everyone else's.
        members = [server.person("visitor") for server in servers]
        for member in members:
            member.call("execute_sql", {"query": "DROP TABLE mine"}, agent="support")
        own_pages = [visitors.visit(member) for member in members]
        for page in pages + own_pages:
            # The inbox is ready with its first card, and any other page with its heading.
            page.add_init_script(f"({WATCH})(() => /^\\/($|calls)/.test(location.pathname) ? '.card' : 'h1')")
        print(f"{'a whole page load, median':48}{'small':>9}{'large':>9}{'ratio':>7}")
        ratios = [compare(path, pages, path, options.rounds) for path in PAGES]
        ratios.append(compare("/, for a member with one call", own_pages, "/", options.rounds))
        assert not visitors.faults, visitors.faults
    print(f"\narrival, the worse median: {max(medians):.0f} ms (must be at most 200)")
    print(f"page load, the worst ratio: {max(ratios):.2f} (must be at most 2)")


if __name__ == "__main__":
    main()
