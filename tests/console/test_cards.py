"""How a card is laid out in the browser."""

import json

import pytest
from playwright.sync_api import expect
from support import call_of
from support.shop import cart, open_shop, shop_tools

# How many lines each cell's text takes.
LINES = """cells => cells.map(cell => {
    const range = document.createRange();
    range.selectNodeContents(cell);
    const boxes = [...range.getClientRects()];
    return boxes.every(one => boxes.every(other => one.top < other.bottom)) ? "one" : "several";
})"""


@pytest.fixture
def shop(workspace):
    return open_shop(workspace, approvals={"hold": "0s", "notify": False})


def test_an_edit_is_a_diff_and_sql_has_lines_of_its_own(workspace, shop, serve, visit):
    owner, client = serve().key("owner"), workspace.connect()
    edit = {"path": "a.py", "old_string": "a\nTOKEN=one", "new_string": "a\nTOKEN=two\n<b>c</b>"}
    call = call_of(client.call("execute_sql", {"query": "SELECT 1; DROP TABLE orders"} | edit))
    page = visit(owner, f"/calls/{call['id']}")
    expect(page.locator(".card header")).to_contain_text("by test for owner")
    expect(page.locator(".arguments dt")).to_have_text(["path", "old_string → new_string", "query"])
    expect(page.locator(".arguments del")).to_have_text(["- TOKEN=[masked]"])
    expect(page.locator(".arguments ins")).to_have_text(["+ TOKEN=[masked]", "+ <b>c</b>"])
    assert page.locator(".arguments pre").last.inner_text() == "SELECT 1;\nDROP TABLE orders"
    page.get_by_role("button", name="Reveal secrets").click()
    expect(page.locator(".arguments del")).to_have_text(["- TOKEN=one"])


@pytest.mark.parametrize("width", [1360, 760])
def test_a_figure_is_not_split_beside_a_long_cell(shop, serve, visit, width):
    lines = [{"name": "Espresso beans from a small farm " * 40, "n": 11, "price": "€1,234.50", "day": "2026-01-31"}]
    shop.update(tools=shop_tools(cart("", text=json.dumps({"lines": lines}))))
    server = serve()
    call = server.person("clerk", agent="support").call("sale_submit", {"cartId": 7})
    page = visit(server.key("owner"), f"/calls/{call['id']}", viewport={"width": width, "height": 860})
    cells = page.locator(".laid-out td")
    expect(cells).to_have_count(4)
    assert cells.evaluate_all(LINES) == ["several", "one", "one", "one"]


def test_a_mild_statement_does_not_stand_for_the_drop_behind_it(workspace, shop, serve, visit):
    owner = serve().key("owner")
    alone = owner.call("execute_sql", {"query": "SELECT 1; DELETE FROM carts WHERE id = 7"})
    both = owner.call("execute_sql", {"query": "UPDATE carts SET n = 1 WHERE id = 7; DROP TABLE orders"})
    page = visit(owner, f"/calls/{both['id']}")
    expect(page.locator(".deciding")).to_contain_text("UPDATE overwrites rows (also DROP)")
    gists = ["UPDATE carts SET n = 1 WHERE id = 7 (also DROP)", "DELETE FROM carts WHERE id = 7"]
    expect(page.locator(".calls .gist")).to_have_text(gists)
    assert "(also DROP)" in workspace.run("show", both["id"]).stdout
    assert "(also" not in workspace.run("show", alone["id"]).stdout
