"""Each answer about a server's tools either holds in the drafted entry, or is reported."""

import pytest
from support import tool
from support.serve import ok

NAMES = ["orders_get", "orders_void", "billing_get", "billing_pay"]


@pytest.fixture
def settle(workspace, serve):
    def settle(entry, **answers):
        shop = workspace.mock("shop", [tool(name) for name in NAMES])
        workspace.write_policy({"servers": {"shop": shop.entry | entry}})
        return ok(serve().key("owner").post("/v1/servers/shop/inspect", json=answers))

    return settle


@pytest.mark.parametrize("key", ["confirm", "hidden"])
def test_a_pattern_gives_way_to_an_answer(settle, key):
    drafted = settle({"tools": {key: ["orders_*", "billing_*"]}}, tools={"orders_get": "read_only"})
    assert drafted["entry"]["tools"] == {key: ["orders_void", "billing_*"], "read_only": ["orders_get"]}
    assert drafted["unmet"] == [] and "covers no later one" in drafted["notes"][0]


def test_an_answer_holds_under_a_lists_pattern_and_keeps_its_roles(settle):
    every = {"match": "*", "roles": ["clerk"]}
    drafted = settle({"tools": [every]}, form="list", tools={"orders_get": "read_only", "billing_pay": "hide"})
    named = {"name": "orders_get", "read_only": True, "roles": ["clerk"]}
    entry = {"tools": [every, named], "returns": ["private"], "deny": ["billing_pay"]}
    assert (drafted["entry"], drafted["unmet"]) == (entry, [])


def test_areas_narrow_a_list_too(settle):
    drafted = settle({"tools": [{"name": name} for name in NAMES]}, form="list", allow=["orders_*"])
    assert [it["name"] for it in drafted["entry"]["tools"]] == NAMES[:2]


def test_a_change_of_form_keeps_what_the_entry_said(settle):
    lists = {"read_only": ["orders_get"], "hidden": ["billing_*"], "confirm": ["orders_void"]}
    drafted = settle({"tools": lists}, form="list")
    named = [{"name": "orders_get", "read_only": True}, {"name": "orders_void", "confirm": True}]
    assert (drafted["entry"]["tools"], drafted["unmet"]) == (named, [])


@pytest.mark.parametrize(
    ("entry", "form", "answer", "cause"),
    [
        ({"tools": []}, "list", "confirm_when_args", "only when there are arguments"),
        ({"tools": [{"name": "orders_get", "confirm": {"button": "Go"}}]}, "list", "read_only", "holds a card"),
        ({"tools": [{"name": "orders_get", "roles": ["clerk"]}]}, "map", "confirm", "would lose its roles"),
        ({"tools": {"allow": ["billing_*"]}}, "map", "read_only", "fits nothing in `allow`"),
        ({"behaviour": {"orders_*": "destroy"}}, "map", "read_only", "`behaviour`"),
    ],
)
def test_an_answer_that_cannot_hold_is_reported(settle, entry, form, answer, cause):
    [unmet] = settle(entry, form=form, tools={"orders_get": answer})["unmet"]
    assert cause in unmet
