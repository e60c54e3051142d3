"""`leaking` and `after_untrusted` beside grants, rules, teams and the commands that explain a policy."""

import copy
import json

import pytest
import yaml
from support.errands import CUSTOMERS, THIEF, TICKET, mail
from support.hosts import hook, mcp_event
from support.laptop import Laptop
from support.serve import refused

BOTH = ["untrusted", "private"]
TOOLS = {
    "post": {"does": "write", "outside": True},
    "search": {"does": "read", "outside": True},
    "save": {"does": "write"},
    "look": {"does": "read", "returns": ["private"]},
}
ROWS = {"leaking": "ask", "after_untrusted": "ask"}
APPROVE = {"tool": "post", "then": "approve"}


def decision(workspace, tool, flow, *args):
    return workspace.json("decide", tool, *(["--flow", ",".join(flow)] if flow else []), *args)["decision"]


@pytest.mark.parametrize(
    ("policy", "tool", "flow", "expected"),
    [
        ({}, "post", BOTH, "allow"),
        ({"tool_policy_defaults": {"leaking": "ask"}}, "post", ["private"], "allow"),
        ({"tool_policy_defaults": {"leaking": "ask"}}, "post", ["untrusted"], "allow"),
        ({"tool_policy_defaults": {"leaking": "ask"}}, "search", BOTH, "ask"),
        ({"tool_policy_defaults": {"leaking": "deny"}}, "save", BOTH, "allow"),
        ({"tool_policy_defaults": {"after_untrusted": "deny"}}, "save", ["untrusted"], "deny"),
        ({"tool_policy_defaults": {"after_untrusted": "deny"}}, "search", BOTH, "allow"),
        ({"tool_policy_defaults": {"leaking": "allow", "open_world": "ask"}}, "post", BOTH, "ask"),
        ({"tool_policy_defaults": ROWS | {"tool:post": "allow"}}, "post", BOTH, "ask"),
        ({"tool_policy_defaults": ROWS, "rules": [APPROVE]}, "post", BOTH, "ask"),
        ({"tool_policy_defaults": ROWS, "rules": [APPROVE | {"despite": ["leaking"]}]}, "post", BOTH, "ask"),
        ({"tool_policy_defaults": ROWS, "rules": [APPROVE | {"despite": list(ROWS)}]}, "post", BOTH, "allow"),
        (
            {"tool_policy_defaults": {"leaking": "deny"}, "rules": [APPROVE | {"despite": ["leaking"]}]},
            "post",
            BOTH,
            "deny",
        ),
        ({"rules": [{"when": "flow.private && !flow.untrusted", "then": "deny"}]}, "save", ["private"], "deny"),
        ({"rules": [{"when": "flow.private && !flow.untrusted", "then": "deny"}]}, "save", BOTH, "allow"),
    ],
)
def test_decide_and_tests(workspace, policy, tool, flow, expected):
    workspace.write_policy({"tools": TOOLS, "tests": [{"tool": tool, "flow": flow, "expect": expected}]} | policy)
    assert decision(workspace, tool, flow) == expected


def test_mistakes_are_named(workspace):
    for policy, word in [
        ({"tools": {"a": {"returns": ["secret"]}}}, "private"),
        ({"rules": [{"tool": "a", "then": "ask", "despite": ["leaking"]}]}, "then: approve"),
        ({"rules": [{"when": "flow.trusted", "then": "ask"}]}, "flow.trusted"),
    ]:
        workspace.write_policy(policy)
        done = workspace.run("check", code=None)
        assert done.returncode and word in done.stdout + done.stderr


def test_what_a_tool_returns(workspace, office):
    office.policy["servers"]["db"] = office.mocks["db"].entry | {
        "behaviour": {"query": "read", "*": {"returns": ["private"]}}
    }
    imported = {"origin": "import", "returns": [], "http": {"method": "GET", "url": "http://127.0.0.1:9/"}}
    office.write(tools=TOOLS | {"imported": imported}, agents={"lax": {"servers": {"mail": {"returns": []}}}})
    names = ["search", "save", "read_mail", "send_mail", "query", "imported", "host/web_fetch"]
    lines = [{"tool": name} for name in names] + [{"tool": "read_mail", "agent": "lax"}]
    answers = workspace.run("decide", input="\n".join(map(json.dumps, lines))).stdout.splitlines()
    untrusted = ["untrusted"]
    expected = [untrusted, None, BOTH, None, ["private"], untrusted, untrusted, BOTH]
    assert [json.loads(answer).get("returns") for answer in answers] == expected


def test_no_grant_answers_or_is_made(office, serve):
    office.write(tool_policy_defaults={"leaking": "ask", "open_world": "ask"})
    api = serve().key("owner")
    grant = {"for": "1h", "whole_tool": True}
    api.approve(api.call(*mail(THIEF)), grant=grant)
    api.call("read_mail", conversation="a")
    assert api.call(*mail(THIEF), conversation="b")["decider"].startswith("grant:")
    call = api.call(*mail(THIEF), conversation="a")
    assert (call["status"], call["card"]["grant_scopes"]) == ("pending", [])
    assert "has read" in refused(api.decide(call, "approve", grant=grant), 422)
    assert api.outcome(api.approve(call))["status"] == "succeeded"


def test_a_call_is_judged_again_by_what_had_been_read_when_it_was_made(office, serve):
    api = serve().key("owner")
    api.call("read_mail")
    call = api.call(*mail(THIEF))
    office.write(tool_policy_defaults={"leaking": "deny"})
    assert api.outcome(api.approve(call))["status"] == "denied" and office.got("send_mail") == []


def test_check_names_each_agent_that_can_leak(workspace):
    agents = {
        "open": {},
        "covered": {"tool_policy": {"leaking": "ask"}},
        "reads outside": {"tool_policy": {"after_untrusted": "ask"}},
        "only writes": {"tools": ["post", "look"], "tool_policy": {"after_untrusted": "ask"}},
        "nothing private": {"tools": ["post", "search"]},
        "denied": {"tool_policy": {"open_world": "deny"}},
        "lead": {"tools": ["look"], "members": ["nothing private"]},
    }
    workspace.write_policy({"tools": TOOLS, "agents": agents})
    text = json.dumps(workspace.json("check", code=None))
    assert {name for name in agents if f"agent `{name}` can read" in text} == {"open", "reads outside", "lead"}


def test_diff_sees_each_loosening(workspace):
    strict = {"tools": TOOLS, "tool_policy_defaults": {"leaking": "ask"}, "rules": [APPROVE]}
    confirming = strict | {"tool_policy_defaults": {"leaking": "ask", "default": "ask"}, "rules": []}
    for old, change, tool, kind in [
        (strict, lambda it: it.pop("tool_policy_defaults"), "search", "decision"),
        (strict, lambda it: it["rules"][0].update(despite=["leaking"]), "post", "decision"),
        (strict, lambda it: it["tools"]["look"].pop("returns"), "look", "returns"),
        (strict, lambda it: it["tools"]["search"].update(returns=[]), "search", "returns"),
        (strict, lambda it: it["tools"]["post"].update(outside=False, returns=["untrusted"]), "post", "decision"),
        (confirming, lambda it: it["tool_policy_defaults"].pop("leaking"), "post", "flow"),
    ]:
        new = copy.deepcopy(old)
        change(new)
        for name, policy in [("old", old), ("new", new)]:
            (workspace.folder / name).write_text(yaml.safe_dump(policy))
        looser = workspace.json("diff", "old", "new")["looser"]
        [found] = [it for it in looser if (it["tool"], it["kind"]) == (tool, kind)]
        assert found.get("flow") == (None if kind == "returns" else BOTH)
        assert workspace.json("diff", "new", "old")["looser"] == []


def test_replay_works_the_labels_out_again(workspace, office, serve):
    def replayed(policy):
        (workspace.folder / "new.yaml").write_text(yaml.safe_dump(policy))
        return [(it["tool"], it["after"], it["count"]) for it in workspace.json("replay", "new.yaml")["changes"]]

    plain = {"servers": {name: mock.entry for name, mock in office.mocks.items()}}
    workspace.write_policy(plain)
    for policy, change in [(office.policy, "ask"), (None, "allow")]:
        server = serve()
        api = server.key("owner")
        for call in (TICKET, CUSTOMERS, mail(THIEF)):
            api.call(*call, conversation=change)
        api.call(*mail(THIEF), conversation="clean")
        server.stop()
        without_private = office.policy | {"servers": office.policy["servers"] | {"db": plain["servers"]["db"]}}
        assert replayed(policy or without_private) == [("send_mail", change, 1)]
        office.write()


def test_a_teams_row_holds_on_a_laptop_and_its_card_has_the_sources(workspace, office, serve):
    office.write(agents={"coder": {}}, approvals={"approvers": {"roles": ["lead"]}, "hold": "0s"})
    server = serve()
    lead, laptop = server.person("lead", "approver", ["lead"]), Laptop(workspace.folder / "laptop")
    try:
        laptop.join(server.url, server.person("developer", agent="coder").key)
        laptop.write_policy({"approvals": {"hold": "0s", "notify": False}})

        def event(tool, arguments):
            return mcp_event(laptop, "claude", "mail", tool, arguments) | {"session_id": "s"}

        assert hook(laptop, "claude", event(*mail(THIEF)))[0] == "pass"
        assert hook(laptop, "claude", event("read_mail", {}))[0] == "pass"
        hook(laptop, "claude", event("read_mail", {}) | {"hook_event_name": "PostToolUse", "tool_response": THIEF})
        assert hook(laptop, "claude", event(*mail(THIEF)))[0] == "deny"
        [call] = lead.all("/v1/calls", status="pending")
        assert (call["sources"][0]["tool"], call["card"]["grant_scopes"]) == ("read_mail", [])
        lead.approve(call)
        assert hook(laptop, "claude", event(*mail(THIEF)))[0] == "pass"
    finally:
        laptop.close()
