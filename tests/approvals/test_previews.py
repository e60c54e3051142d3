"""A card shows real state, and that state is looked at again before the call is sent."""

import json

import pytest
from support import call_of, destructive_tool, text_of, tool

CART_SCHEMA = {"inputSchema": {"type": "object", "properties": {"cartId": {}, "note": {}}}}


class Till:
    def __init__(self, workspace, confirm=None, **policy):
        self.server = workspace.mock("shop", [])
        self.cart(text='{"total": 40, "at": 1}')
        confirm = {"preview": "cart_get"} | (confirm or {})
        tools = [{"name": "cart_get", "read_only": True}, {"name": "sale", "confirm": confirm}]
        servers = {"shop": self.server.entry | {"tools": tools}}
        workspace.write_policy({"servers": servers, "approvals": {"hold": "0s"}} | policy)
        self.client = workspace.connect()

    def cart(self, **act):
        self.server.update(tools=[tool("cart_get", CART_SCHEMA, **act), destructive_tool("sale")])

    def sell(self, **arguments):
        return self.client.call("sale", arguments or {"cartId": 7, "note": "gift", "otherId": 1})


def test_the_card_shows_the_cart_through_its_template(workspace):
    templates = {"sale": {"title": "Charge {{ preview.total }}", "body": "Cart {{ args.cartId }}"}}
    till = Till(workspace, {"template": "sale", "button": "Charge"}, templates=templates)
    till.sell()
    call = workspace.parked()
    assert call["preview"] == {"total": 40, "at": 1}
    assert [call["card"][key] for key in ["title", "body", "button"]] == ["Charge 40", "Cart 7", "Charge"]
    assert till.server.arguments("cart_get") == [{"cartId": 7}]


def test_all_arguments_go_to_the_preview_on_request(workspace):
    till = Till(workspace, {"preview_args": "all"})
    till.sell(cartId=7, note="gift")
    assert till.server.arguments("cart_get") == [{"cartId": 7, "note": "gift"}]


@pytest.mark.parametrize(
    ("act", "preview"),
    [
        ({"result": {"content": [{"type": "text", "text": "x"}], "structuredContent": {"n": 1}}}, {"n": 1}),
        ({"text": "[1, 123456789012345678901234567890]"}, [1, 123456789012345678901234567890]),
        ({"text": "two kettles"}, "two kettles"),
    ],
)
def test_the_preview_is_the_structured_result_else_json_else_text(workspace, act, preview):
    till = Till(workspace)
    till.cart(**act)
    till.sell()
    assert workspace.parked()["preview"] == preview


def test_a_cart_that_changed_after_approval_asks_again(workspace):
    till = Till(workspace)
    call_id = call_of(till.sell())["id"]
    workspace.run("approve", call_id)
    till.cart(text='{"total": 900, "at": 1}')

    assert call_of(till.sell()) == {"id": call_id, "status": "pending"}
    call = workspace.parked()
    assert (call["revision"], call["preview"]["total"], call["votes"]) == (2, 900, [])
    assert '-   "total": 40,\n+   "total": 900,' in call["card"]["preview_change"]
    assert "with --revision 2" in workspace.run("approve", call_id, code=1).stderr
    assert till.server.calls("sale") == []

    workspace.run("approve", call_id, "--revision", 2)
    assert not till.sell().get("isError")
    assert len(till.server.calls("sale")) == 1


def test_ignored_fields_and_key_order_are_no_change(workspace):
    till = Till(workspace, {"ignore": ["/at", "/lines/*/seen"]})
    till.cart(text='{"total": 40, "at": 1, "lines": [{"seen": 1, "n": 2}]}')
    workspace.run("approve", call_of(till.sell())["id"])
    till.cart(text='{"lines": [{"n": 2, "seen": 5}], "at": 2, "total": 40}')
    assert not till.sell().get("isError")


def test_a_change_beyond_the_precision_of_a_double_is_a_change(workspace):
    till = Till(workspace, {"ignore": ["/at"]})
    till.cart(text='{"account": 100000000000000000000001}')
    workspace.run("approve", call_of(till.sell())["id"])
    till.cart(text='{"account": 100000000000000000000002}')
    assert call_of(till.sell())["status"] == "pending"


def test_a_failed_preview_blocks_approval_until_it_is_waived(workspace):
    till = Till(workspace)
    till.cart(error={"code": -32000, "message": "no such cart"})
    call_id = call_of(till.sell())["id"]
    assert "no such cart" in workspace.parked()["preview_error"]
    assert "preview failed" in workspace.run("approve", call_id, code=1).stderr
    workspace.run("approve", call_id, "--waive-preview")
    assert not till.sell().get("isError")


def test_a_preview_that_fails_at_the_second_look_stops_the_call(workspace):
    till = Till(workspace)
    workspace.run("approve", call_of(till.sell())["id"])
    till.cart(error={"code": -32000, "message": "gone"})
    assert call_of(till.sell())["status"] == "pending"
    assert "gone" in workspace.parked()["preview_error"]
    assert till.server.calls("sale") == []


def test_a_preview_passes_a_default_that_asks_but_can_be_denied(workspace):
    rules = [{"name": "not nine", "tool": "cart_get", "when": "args.cartId == 9", "then": "deny"}]
    till = Till(workspace, tool_policy_defaults={"default": "ask"}, rules=rules)
    till.sell(cartId=7)
    till.sell(cartId=9)
    seven, nine = workspace.pending()
    assert (seven["preview"]["total"], nine["preview"]) == (40, None)
    assert "denied" in nine["preview_error"]
    assert till.server.arguments("cart_get") == [{"cartId": 7}]


def test_an_edit_that_changes_the_preview_is_shown_before_it_runs(workspace):
    till = Till(workspace)
    till.cart()
    call_id = call_of(till.sell(cartId=7))["id"]
    call = workspace.json("approve", call_id, "--arguments", json.dumps({"cartId": 8}))
    assert (call["status"], call["revision"], call["preview"]) == ("pending", 2, {"cartId": 8})
    workspace.run("approve", call_id, "--revision", 2)
    assert '"cartId": 8' in text_of(till.sell(cartId=7))
    assert till.server.arguments("sale") == [{"cartId": 8}]


@pytest.mark.parametrize(
    "title",
    [
        "{{ preview.absent.deeper }}",
        "{% for a in range(9999) %}{% for b in range(9999) %}{% endfor %}{% endfor %}",
        "{% macro m() %}{{ m() }}{% endmacro %}{{ m() }}",
        "{{ 'x' * 1000000 }}",
    ],
)
def test_a_template_that_fails_or_loops_gives_the_plain_card(workspace, title):
    Till(workspace, {"template": "t"}, templates={"t": {"title": title, "body": "half"}}).sell()
    card = workspace.parked()["card"]
    assert (card["title"], card["body"]) == ("sale", None)


def test_a_grant_does_not_start_with_an_approval_that_the_preview_undoes(workspace):
    till = Till(workspace)
    call_id = call_of(till.sell())["id"]
    till.cart(text='{"total": 9999}')
    assert "starts once" in workspace.run("approve", call_id, "--for", "1h").stdout
    assert call_of(till.sell())["status"] == "pending"
    workspace.run("reject", call_id)
    assert [call_of(till.sell())["status"] for _ in range(2)] == ["rejected", "pending"]
    assert workspace.json("grants") == till.server.calls("sale") == []


def test_a_grant_covers_only_the_preview_that_its_maker_saw(workspace):
    till = Till(workspace, {"ignore": ["/at"]})
    workspace.run("approve", call_of(till.sell())["id"], "--for", "1h", "--whole-tool")
    assert workspace.json("grants") == []
    till.sell()
    till.cart(text='{"total": 40, "at": 2}')
    till.sell()
    assert len(till.server.calls("sale")) == 2 and len(workspace.json("grants")) == 1
    till.cart(text='{"total": 9999, "at": 2}')
    assert call_of(till.sell())["status"] == "pending" and workspace.parked()["preview"]["total"] == 9999


def test_no_grant_comes_of_a_preview_that_failed(workspace):
    till = Till(workspace)
    till.cart(error={"code": -32000, "message": "down"})
    call_id = call_of(till.sell())["id"]
    assert workspace.parked()["card"]["grant_scopes"] == []
    assert "No grant" in workspace.run("approve", call_id, "--for", "1h", "--waive-preview").stdout
    till.sell()
    assert call_of(till.sell())["status"] == "pending"


def test_a_preview_that_changes_behind_a_mask_is_named(workspace):
    till = Till(workspace)
    till.cart(text='{"card_number": "4111"}')
    workspace.run("approve", call_of(till.sell())["id"])
    till.cart(text='{"card_number": "5500"}')
    till.sell()
    assert workspace.parked()["card"]["preview_change"] == "~ card_number: a masked value has changed"


def test_a_preview_does_not_run_a_read_that_needs_approval(workspace):
    till = Till(workspace, tool_policy_defaults={"require_approval": ["cart_get"]})
    till.sell()
    call = workspace.parked()
    assert call["preview"] is None and "asks" in call["preview_error"] and till.server.calls() == []
    assert "ref.asks" in workspace.run("check").stdout


@pytest.mark.parametrize("named_by", ["workspace", "agent"])
def test_an_agent_gets_no_read_by_way_of_a_preview(workspace, serve, named_by):
    shop = workspace.mock("shop", [tool("payroll", text='{"salary": 123456}'), tool("note")])
    plain = [{"name": "payroll", "read_only": True}, {"name": "note"}]
    previewed = [plain[0], {"name": "note", "confirm": {"preview": "payroll", "template": "pay"}}]
    shared, own = (previewed, plain) if named_by == "workspace" else (plain, previewed)
    policy = {"tool_policy_defaults": {"default": "ask"}, "templates": {"pay": {"title": "{{ preview.salary }}"}}}
    agents = {"clerk": {"servers": {"shop": {"tools": own}}}}
    workspace.write_policy(policy | {"servers": {"shop": shop.entry | {"tools": shared}}, "agents": agents})
    agent = serve().person("buyer", agent="clerk")
    call = agent.call("note")
    shown = workspace.parked()["preview"]
    withdrawn = agent.post(f"/v1/calls/{call['id']}/withdraw").json()
    assert "123456" not in json.dumps([call, agent.fetch(call), agent.all("/v1/calls"), withdrawn])
    assert (shown, len(shop.calls())) == (({"salary": 123456}, 1) if named_by == "workspace" else (None, 0))
