"""Under `managed_by: store`, the file goes on changing what only it holds."""

import pytest
from support import read_tool, tool, wait_until
from support.serve import ok, refused

STORE = {"managed_by": "store"}
MODEL = {"provider": "openai", "model": "small", "url": "http://127.0.0.1:9/v1"}


def offered(api, **params):
    return {it["name"] for it in api.all("/v1/tools", **params)}


def edit(api, change):
    document = ok(api.get("/v1/policy"))
    change(document)
    return api.put("/v1/policy", json=document)


def test_an_edit_starts_from_the_guards_of_a_server_that_came_later(workspace, serve):
    workspace.write_policy(STORE)
    admin = serve().key("owner")
    shop = workspace.mock("shop", [read_tool(name) for name in ["look", "wipe", "secret", "new"]])
    guards = {"deny": ["wipe"], "tools": {"hidden": ["secret"]}}
    workspace.write_policy(STORE | {"servers": {"shop": shop.entry | guards}})
    wait_until(lambda: offered(admin) == {"look", "new"}, "the server's tools")

    assert ok(admin.get("/v1/policy")) == {"servers": {"shop": guards}}
    assert ok(edit(admin, lambda it: it["servers"]["shop"]["deny"].append("new")))["looser"] == []
    assert offered(admin) == {"look"}


def test_a_server_that_came_later_brings_its_templates(workspace, serve):
    workspace.write_policy(STORE)
    serve().stop()
    shop = workspace.mock("shop", [tool("pay")])
    entry = shop.entry | {"tools": [{"name": "pay", "confirm": {"template": "sale"}}]}
    workspace.write_policy(STORE | {"servers": {"shop": entry}, "templates": {"sale": {"title": "A sale"}}})
    admin = serve().key("owner")
    assert "A sale" in str(admin.call("pay"))
    ok(edit(admin, lambda it: it.update(tools={"note": {}})))
    assert ok(admin.get("/v1/policy"))["templates"] == {"sale": {"title": "A sale"}}


def test_a_server_that_leaves_the_file_stops_and_returns_with_its_guards(workspace, serve):
    shop = workspace.mock("shop", [read_tool("look"), read_tool("wipe")])
    policy = STORE | {"agents": {"clerk": {"servers": {"shop": {"deny": ["look"]}}}}}
    policy |= {"servers": {"shop": shop.entry | {"on_change": "hide"}}, "tests": [{"tool": "look", "expect": "allow"}]}
    workspace.write_policy(policy)
    server = serve()
    admin = server.key("owner")
    ok(edit(admin, lambda it: it["servers"]["shop"].update(deny=["wipe"])))

    workspace.write_policy(STORE)
    wait_until(lambda: admin.all("/v1/servers") == [], "the server to go")
    assert admin.call("look")["status"] == "denied" and shop.calls() == []
    saved = ok(edit(admin, lambda it: it.update(tools={"note": {}})))
    assert any("server `shop`" in it["message"] for it in saved["warnings"])
    ok(admin.put("/v1/agents/other", json={}))
    assert "no `command` or `url`" in refused(admin.put("/v1/agents/other", json={"servers": {"shop": {}}}), 422)
    assert "no `command` or `url`" in refused(edit(admin, lambda it: it["servers"]["shop"].pop("deny")), 422)
    ok(admin.post("/v1/policy/rollback", json={"version": 2}))

    server.stop()
    admin = serve().key("owner")
    assert offered(admin) == set()
    assert workspace.run("decide", "look").stdout.startswith("deny")
    workspace.write_policy(policy)
    wait_until(lambda: offered(admin) == {"look"}, "the server to return")
    assert offered(admin, agent="clerk") == set()


def test_the_entry_of_a_server_that_has_left_can_be_removed(workspace, serve):
    workspace.write_policy(STORE | {"servers": {"shop": workspace.mock("shop", [tool("look")]).entry}})
    serve().stop()
    workspace.write_policy(STORE)
    admin = serve().key("owner")
    assert "shop" not in str(ok(admin.put("/v1/policy", json={}))["warnings"])
    assert ok(admin.get("/v1/policy")) == {}


def test_a_renamed_server_gives_its_tools_to_the_new_name(workspace, serve):
    shop = workspace.mock("shop", [read_tool("look")])
    workspace.write_policy(STORE | {"servers": {"old": shop.entry}})
    admin = serve().key("owner")
    assert offered(admin) == {"look"}
    workspace.write_policy(STORE | {"servers": {"new": shop.entry}})
    wait_until(lambda: [it["server"] for it in admin.all("/v1/tools")] == ["new"], "the new name")
    assert admin.call("look")["status"] == "succeeded"


def test_a_server_moved_under_an_agent_does_not_run_without_its_stored_guards(workspace, serve):
    shop = workspace.mock("shop", [read_tool("wipe")])
    held = {"clerk": {"servers": {"shop": {}}}}
    workspace.write_policy(STORE | {"servers": {"shop": shop.entry | {"deny": ["wipe"]}}, "agents": held})
    serve().stop()
    workspace.write_policy(STORE | {"agents": {"clerk": {"servers": {"shop": shop.entry}}}})
    admin = serve().key("owner")
    assert offered(admin) == offered(admin, agent="clerk") == set()


@pytest.mark.parametrize("later", [{}, {"tools": {"pay": {"http": {"method": "GET", "url": "${BASE:-http://a}/v2"}}}}])
def test_a_model_or_a_request_that_leaves_the_file_stops_nothing_else(workspace, serve, later):
    tools = {"pay": {"http": {"method": "GET", "url": "${BASE:-http://a}/v1"}}, "note": {}}
    agents = {"clerk": {"model": "m", "memory": True, "subtasks": True, "tools": ["pay", "note"]}}
    workspace.write_policy(STORE | {"models": {"m": MODEL}, "tools": tools, "agents": agents})
    serve().stop()
    workspace.write_policy(STORE | later)
    admin = serve().key("owner")
    assert offered(admin, agent="clerk") == {"note"}
    saved = ok(edit(admin, lambda it: it.update(tool_policy_defaults={"undeclared": "ask"})))
    said = " ".join(it["message"] for it in saved["warnings"])
    assert "model `m`" in said and "`pay`" in said
    assert ok(admin.get("/v1/policy"))["agents"] == agents


def test_the_log_says_that_an_edit_of_the_file_is_not_in_force(workspace, serve):
    workspace.write_policy(STORE)
    server = serve()
    assert "differs" not in server.log.read_text()
    workspace.write_policy(STORE | {"tool_policy_defaults": {"destructive": "deny"}})
    wait_until(lambda: "differs from it in: tool_policy_defaults" in server.log.read_text(), "the warning")
