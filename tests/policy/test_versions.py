"""Every change of policy is a version, and nobody loosens it unseen."""

import json

import pytest
import yaml
from support import RpcError, destructive_tool, read_tool, wait_until
from support.serve import ok, refused

TOOLS = {"look": {"does": "read"}, "erase": {"does": "destroy"}, "note": {"does": "write"}}
GUARDED = {"tool_policy": {"require_approval": ["note"]}, "rules": [{"name": "r", "tool": "look", "then": "ask"}]}
POLICY = {"tools": TOOLS, "tool_policy_defaults": {"destructive": "ask"}, "agents": {"support": GUARDED}}
OPEN = POLICY | {"tool_policy_defaults": {}}


@pytest.fixture
def server(workspace, serve):
    workspace.write_policy(POLICY | {"managed_by": "store"})
    return serve()


def decision(api, tool, **more):
    return api.call(tool, **more)["decision"]


def test_each_edit_is_a_version_that_names_its_author_and_what_it_loosens(workspace, each_store, server):
    admin = server.person("admin", "admin")
    assert ok(admin.get("/v1/policy")) == POLICY
    applied = ok(admin.put("/v1/policy", json=OPEN))
    assert applied["version"] == 2 and "erase" in [change["tool"] for change in applied["looser"]]
    assert decision(admin, "erase") == "allow"

    assert ok(admin.post("/v1/policy/rollback", json={"version": 1}))["looser"] == []
    assert decision(admin, "erase") == "ask"
    versions = admin.all("/v1/policy/versions", limit=2)
    assert [(it["version"], it["author"], bool(it["loosens"])) for it in versions] == [
        (3, "person:admin", False),
        (2, "person:admin", True),
        (1, "file:askfirst.yaml", False),
    ]
    assert workspace.json("versions") == versions
    assert ok(admin.get("/v1/policy/versions/2"))["document"] == OPEN


def test_the_newest_version_rules_on_every_replica_and_after_a_restart(each_store, server, serve):
    admin, other = server.key("owner"), serve()
    ok(admin.put("/v1/policy", json=POLICY | {"tool_policy_defaults": {"destructive": "deny"}}))
    wait_until(lambda: decision(other.client(admin.key), "erase") == "deny", "the other replica to follow")
    assert decision(serve().client(admin.key), "erase") == "deny"


def test_a_dry_run_and_an_equal_policy_store_nothing(server):
    admin = server.key("owner")
    tried = ok(admin.put("/v1/policy", params={"dry_run": True}, json=OPEN))
    assert tried["looser"] and tried["version"] == 1
    assert ok(admin.put("/v1/policy", json=POLICY))["version"] == 1


def test_if_match_guards_against_a_lost_update(server):
    admin = server.key("owner")
    seen = {"If-Match": admin.get("/v1/policy").headers["etag"]}
    ok(admin.put("/v1/agents/new", json={}, headers=seen))
    assert "version 2" in refused(admin.put("/v1/policy", json=OPEN, headers=seen), 412)
    refused(admin.put("/v1/policy", json=OPEN, headers={"If-Match": "nonsense"}), 412)


def test_a_put_of_an_agent_keeps_what_it_leaves_out_and_null_clears(server):
    admin = server.key("owner")
    ok(admin.put("/v1/agents/support", json={"description": "Helps."}))
    assert ok(admin.get("/v1/agents/support")) == GUARDED | {"description": "Helps."}
    ok(admin.put("/v1/agents/other", json={}))
    ok(admin.put("/v1/agents/support", json={"rules": None}))
    assert ok(admin.get("/v1/agents/support")) == {"tool_policy": GUARDED["tool_policy"]}
    assert [it["version"] for it in admin.all("/v1/agents/support/versions", limit=1)] == [4, 2, 1]
    refused(admin.get("/v1/agents/absent/versions"), 404)


@pytest.mark.parametrize(
    "agent",
    [
        {"tool_policy": {"destructive": "allow"}},
        {"tool_policy": {"tool:erase": "allow"}},
        {"rules": [{"name": "all", "then": "approve"}]},
    ],
)
def test_a_developer_cannot_go_beyond_the_workspace(server, agent):
    developer = server.person("developer", "developer")
    assert "erase" in refused(developer.put("/v1/agents/support", json=agent), 403)
    assert decision(developer, "erase", agent="support") == "ask"
    ok(server.key("owner").put("/v1/agents/support", json=agent))


def test_a_developer_may_tighten_but_not_add_a_guarded_tool(server):
    developer = server.person("developer", "developer")
    ok(developer.put("/v1/agents/support", json={"tool_policy": {"destructive": "deny"}}))
    ok(developer.put("/v1/agents/narrow", json={"tools": ["look"]}))
    assert "erase" in refused(developer.put("/v1/agents/narrow", json={"tools": ["look", "erase"]}), 403)
    refused(developer.put("/v1/policy", json=POLICY), 403)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"tool_policy_defaults": {"destrutive": "ask"}}, "destructive"),
        ({"tests": [{"tool": "erase", "expect": "deny"}]}, "test.failed"),
        ({"servers": {"s": {"command": "sh"}}}, "only the file"),
        ({"tools": {"leak": {"http": {"method": "GET", "url": "https://example.com/${HOME}"}}}}, "only the file"),
    ],
)
def test_a_change_that_fails_a_check_is_refused(server, change, cause):
    admin = server.key("owner")
    assert cause in refused(admin.put("/v1/policy", json=POLICY | change), 422)
    assert ok(admin.get("/v1/policy")) == POLICY


def test_a_file_that_rules_refuses_other_edits_and_records_its_own(workspace, serve):
    workspace.write_policy(POLICY)
    admin = serve().key("owner")
    assert str(workspace.config) in refused(admin.put("/v1/agents/support", json={}), 409)
    assert str(workspace.config) in workspace.run("apply", workspace.config, code=1).stderr
    workspace.write_policy(OPEN)
    newest, _ = wait_until(lambda: (it := admin.all("/v1/policy/versions"))[1:] and it, "a second version")
    assert newest["author"] == "file:askfirst.yaml" and newest["loosens"]


@pytest.mark.parametrize("through_server", [False, True])
def test_apply_stores_a_file(workspace, server, through_server):
    admin, new = server.key("owner"), workspace.folder / "new.yaml"
    new.write_text(yaml.safe_dump(OPEN))
    remote = {"ASKFIRST_URL": server.url, "ASKFIRST_KEY": admin.key} if through_server else {}
    said = workspace.run("apply", new, **remote).stdout
    assert "looser: " in said and "Version 2" in said
    assert [it["version"] for it in json.loads(workspace.run("versions", "--json", **remote).stdout)] == [2, 1]
    wait_until(lambda: decision(admin, "erase") == "allow", "the server to follow")
    assert workspace.run("decide", "erase", **remote).stdout.startswith("allow")


def test_a_stdio_gate_and_a_hook_follow_the_store(workspace):
    shop = workspace.mock("shop", [destructive_tool("erase")])
    workspace.write_policy({"servers": {"shop": shop.entry}, "managed_by": "store"})
    client = workspace.connect()
    assert not client.call("erase").get("isError")
    (workspace.folder / "new.yaml").write_text("tool_policy_defaults: {destructive: deny}")
    workspace.run("apply", "new.yaml")
    wait_until(lambda: client.call("erase").get("isError"), "the gate to follow")
    event = {"hook_event_name": "PreToolUse", "tool_name": "Bash", "tool_input": {"command": "rm x"}, "cwd": "/"}
    assert '"deny"' in workspace.run("hook", "claude", input=json.dumps(event)).stdout


def test_replay_counts_what_a_new_file_would_change(workspace, server):
    admin = server.key("owner")
    for tool in ["look", "erase", "erase", "note", "note", "note"]:
        admin.call(tool)
    (workspace.folder / "new.yaml").write_text(
        yaml.safe_dump(POLICY | {"tool_policy_defaults": {"undeclared": "deny"}})
    )
    report = workspace.json("replay", "new.yaml")
    assert (report["calls"], report["changed"]) == (6, 5)
    assert (report["before"]["prompts_per_day"], report["after"]["prompts_per_day"]) == (2, 0)
    changes = [(it["tool"], it["before"], it["after"], it["count"]) for it in report["changes"]]
    assert changes == [("note", "allow", "deny", 3), ("erase", "ask", "deny", 2)]


def test_replay_reports_no_change_that_the_file_does_not_make(workspace):
    shop = workspace.mock("shop", [read_tool("look")])
    workspace.write_policy({"servers": {"shop": shop.entry}, "tools": {"note": {}}})
    client = workspace.connect()
    client.call("look")
    with pytest.raises(RpcError):
        client.call("note")
    client.close()
    assert workspace.json("replay", workspace.config).items() >= {"calls": 2, "changed": 0, "skipped": 0}.items()
    workspace.write_policy({"servers": {"shop": {"command": "/no/such/program"}}, "tools": {"note": {}}})
    assert workspace.json("replay", workspace.config).items() >= {"calls": 1, "changed": 0, "skipped": 1}.items()


def test_tools_and_decide_answer_alike_through_a_server(workspace, serve):
    shop = workspace.mock("shop", [read_tool("get"), read_tool("audit")])
    entry = shop.entry | {"tools": [{"name": "get"}, {"name": "audit", "roles": ["manager"]}]}
    agents = {"support": GUARDED, "office": {"roles": ["clerk", "manager"]}}
    workspace.write_policy(POLICY | {"servers": {"shop": entry}, "agents": agents})
    server = serve()

    def through(holder, *args, **more):
        return workspace.run(*args, "--json", ASKFIRST_URL=server.url, ASKFIRST_KEY=holder.key, **more)

    viewer, requests = server.person("viewer", "viewer"), '{"tool": "erase"}\n{"tool": "note", "agent": "support"}\n'
    for args in [
        ["tools"],
        ["tools", "--agent=office", "--role=clerk"],
        ["decide", "audit", "--role=manager"],
        ["decide"],
    ]:
        assert through(viewer, *args, input=requests).stdout == workspace.run(*args, "--json", input=requests).stdout
    assert "its own policy" in through(viewer, "decide", "erase").stderr
    for holder in [server.person("bot", agent="support"), server.person("member")]:
        assert {row["agent"] for row in json.loads(through(holder, "tools").stdout)} == {"support"}


def test_a_shadow_policy_is_logged_and_never_enforced(workspace):
    shop = workspace.mock("shop", [read_tool("look"), destructive_tool("erase")])
    servers, shadow = {"servers": {"shop": shop.entry}}, workspace.folder / "next.yaml"
    shadow.write_text(yaml.safe_dump(servers | {"tool_policy_defaults": {"destructive": "deny"}}))
    workspace.write_policy(servers | {"shadow": "next.yaml"})
    client = workspace.connect()
    assert not client.call("look").get("isError") and not client.call("erase").get("isError")
    shadow.write_text("broken: [")
    wait_until(lambda: "shadow policy is not in use" in client.stderr, "the broken shadow to be noticed")
    assert not client.call("erase").get("isError")
    client.close()
    decided = [(record["tool"], record.get("shadow")) for record in workspace.log() if record["event"] == "decided"]
    assert decided == [("look", None), ("erase", "deny"), ("erase", None)]


def test_a_servers_entry_is_drafted_and_its_changes_accepted_over_http(workspace, serve):
    shop = workspace.mock("shop", [read_tool("look"), destructive_tool("erase")])
    workspace.write_policy({"servers": {"shop": shop.entry}})
    workspace.run("tools")
    shop.update(tools=[read_tool("look"), destructive_tool("erase"), read_tool("peek")])
    admin = serve().key("owner")
    assert admin.all("/v1/servers") == [{"name": "shop", "fault": None, "tools": 3}]
    entry = ok(admin.post("/v1/servers/shop/inspect", json={"tools": {"peek": "hide"}}))["entry"]
    assert entry == {"tools": {"read_only": ["look"], "confirm": ["erase"], "hidden": ["peek"]}}
    assert [it["tool"] for it in admin.all("/v1/tools/changes")] == ["peek"]
    ok(admin.post("/v1/tools/accept", json={"server": "shop"}))
    assert admin.all("/v1/tools/changes") == []


@pytest.mark.parametrize("managed_by", ["file", "store"])
def test_a_gate_with_another_file_leaves_a_servers_policy_alone(workspace, serve, managed_by):
    tools = {"tools": {"erase": {"does": "destroy"}}}
    workspace.write_policy(tools | {"managed_by": managed_by, "tool_policy_defaults": {"destructive": "ask"}})
    api = serve().key("owner")
    trial = workspace.folder / "trial.yaml"
    trial.write_text(json.dumps(tools))
    workspace.connect("--config", trial).tools()
    workspace.run("chat", "nobody", "--config", trial, code=None)
    assert [version["author"] for version in api.all("/v1/policy/versions")] == ["file:askfirst.yaml"]
    assert api.call("erase")["status"] == "pending"


def test_a_file_that_was_only_tried_does_not_seed_a_stores_policy(workspace, serve):
    trial = workspace.folder / "trial.yaml"
    trial.write_text("tools: {erase: {}}")
    workspace.connect("--config", trial).close()
    workspace.write_policy({"managed_by": "store", "tools": {"erase": {"confirm": True}}})
    assert serve().key("owner").call("erase")["status"] == "pending"


def test_a_gate_that_ends_at_once_still_records_the_edit(workspace):
    for policy in [POLICY, OPEN]:
        workspace.write_policy(policy)
        workspace.run("mcp")
    assert [bool(it["loosens"]) for it in workspace.json("versions")] == [True, False]
