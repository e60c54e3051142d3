"""`decide`, `check`, `schema` and `diff`, and the example policies."""

import json
import re

import jsonschema
import pytest
import yaml
from support import ROOT, destructive_tool, read_tool

EXAMPLES = sorted((ROOT / "examples/policies").glob("*.yaml"))
PAGES = sorted(ROOT.glob("docs/*/*.md"))
CASES = yaml.safe_load((ROOT / "crates/policy/tests/policy/decisions.yaml").read_text())


def catalog(workspace, server, tools):
    path = workspace.folder / f"{server}.json"
    path.write_text(json.dumps({"tools": [{"name": name, "annotations": hints} for name, hints in tools.items()]}))
    return f"--catalog={server}={path}"


def answers(workspace, lines, *args):
    done = workspace.run("decide", "--json", *args, input="".join(line + "\n" for line in lines))
    return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_worked_cases(workspace, case):
    workspace.write_policy(case["config"])
    catalogs = [catalog(workspace, server, tools) for server, tools in case.get("catalogs", {}).items()]
    found = answers(workspace, map(json.dumps, case["requests"]), *catalogs)
    assert [a["decision"] if a["listed"] else "hidden" for a in found] == [r["expect"] for r in case["requests"]]
    assert not workspace.store.exists()


def test_decide_starts_a_server_and_calls_nothing(workspace):
    shop = workspace.mock("shop", [read_tool("look"), destructive_tool("erase")])
    workspace.write_policy({"tool_policy_defaults": {"destructive": "ask"}, "servers": {"shop": shop.entry}})
    answer = workspace.json("decide", "erase", '{"id": 7}')
    assert answer.pop("because")[-1] == {
        "at": "askfirst.yaml:2",
        "text": "the workspace sets destructive: ask",
        "answer": "ask",
    }
    assert answer == {"decision": "ask", "listed": True, "category": "destructive", "does": "destroy", "outside": False}
    assert workspace.run("decide", "erase", "--no-approver").stdout.startswith("deny (destructive)\n")
    hidden = workspace.json("decide", "Erase")
    assert [hidden[key] for key in ("decision", "listed", "category", "does", "outside")] == ["deny", False] + [
        None
    ] * 3
    assert shop.arguments("erase") == []


def test_a_request_that_cannot_be_read_stops_no_other(workspace):
    workspace.write_policy({"tools": {"t": {}}, "limits": {"message": 2000}})
    bad = [
        "{",
        "{}",
        '{"tool": "t", "agent": "nobody"}',
        '{"tool": "t", "no_aprover": true}',
        '{"tool": "t", "arguments": [1]}',
        '{"tool": "t", "arguments": {"n": 1, "n": 2}}',
        '{"tool": "t", "arguments": {"n": ' + "[" * 200 + "]" * 200 + "}}",
        json.dumps({"tool": "t" * 100_000}),
    ]
    found = answers(workspace, ['\ufeff{"tool": "t"}\r', *bad, '{"tool": "t", "arguments": null}'])
    assert [answer.get("decision") for answer in found] == ["allow"] + [None] * len(bad) + ["allow"]
    assert all(answer["error"] for answer in found[1:-1])
    assert "not valid JSON" in workspace.run("decide", "t", "{", code=2).stderr
    assert "nobody" in workspace.run("decide", "t", "--agent", "nobody", code=2).stderr


def test_check_reports_everything_at_once(workspace):
    workspace.write_policy(
        """servers:
  s:
    command: unused
    tools: [{match: "*", direct: true}]
tool_policy_defaults: {destructve: ask, deny: [earse]}
tests:
  - {tool: erase, expect: deny}
"""
    )
    saved = catalog(workspace, "s", {"erase": {}})
    found = workspace.json("check", saved, code=1)
    assert [(it["code"], it["level"], it["at"]) for it in found] == [
        ("match.namedOnly", "error", "askfirst.yaml:4"),
        ("key.unknown", "error", "askfirst.yaml:5"),
        ("test.failed", "error", "askfirst.yaml:7"),
        ("name.unmatched", "warning", "askfirst.yaml:5"),
    ]
    text = workspace.run("check", saved, code=1).stdout
    assert "did you mean `erase`?" in text and text.endswith("3 errors, 1 warning.\n") and "\x1b" not in text
    assert "askfirst.yaml:5" in workspace.run("decide", "erase", saved, code=2).stderr


def test_check_says_what_it_could_not_check(workspace):
    workspace.write_policy({"servers": {"s": {"command": "${MISSING}", "tools": {}}}})
    assert {it["code"] for it in workspace.json("check")} == {"env.unset", "server.unchecked"}
    workspace.run("check", "--strict", code=1)
    workspace.run("check", "--config", "absent.yaml", code=2)


def test_diff_shows_a_call_and_can_fail_a_review(workspace):
    shop = workspace.mock("shop", [read_tool("look"), destructive_tool("erase")])
    for name, answer in [("old", "ask"), ("new", "allow")]:
        policy = {"servers": {"shop": shop.entry}, "tool_policy_defaults": {"destructive": answer}}
        (workspace.folder / name).write_text(json.dumps(policy))
    found = workspace.json("diff", "old", "new")
    first = found["looser"][0]
    assert [first[key] for key in ("agent", "tool", "roles", "before", "after")] == [None, "erase", [], "ask", "allow"]
    assert found["stricter"] == []
    assert "erase: ask -> allow" in workspace.run("diff", "old", "new", "--fail-on-looser", code=1).stdout
    assert workspace.run("diff", "new", "old", "--fail-on-looser").stdout.startswith("Nothing is looser.")
    assert workspace.json("diff", "old", "old") == {"looser": [], "stricter": []}


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.stem)
def test_an_example_passes_its_own_tests(workspace, example):
    assert yaml.safe_load(example.read_text())["tests"]
    assert workspace.json("check", "--config", example, catalog(workspace, "db", {"execute_sql": {}})) == []


def test_the_manuals_policies_load(workspace):
    saved = [
        catalog(workspace, "db", {"execute_sql": {}}),
        catalog(workspace, "shop", {"cart_get": {}, "sale_submit": {}}),
    ]
    pages = [page.read_text() for page in PAGES]
    blocks = re.findall(r"```yaml\n(.*?)```", "".join(pages), re.DOTALL)
    assert len(blocks) > 3
    for block in blocks:
        workspace.write_policy(block)
        workspace.run("check", *saved)


def test_the_schema_admits_good_files_and_no_unknown_key(workspace):
    schema = json.loads(workspace.run("schema").stdout)
    jsonschema.Draft7Validator.check_schema(schema)
    validator = jsonschema.Draft7Validator(schema)
    for policy in [case["config"] for case in CASES] + [yaml.safe_load(path.read_text()) for path in EXAMPLES]:
        validator.validate(policy)
    for policy in [{"server": {}}, {"tool_policy_defaults": {"destructive": "maybe"}}, {"rules": [{"name": "r"}]}]:
        assert not validator.is_valid(policy)


def test_a_mistake_in_the_command_is_named_once(workspace):
    workspace.write_policy({"servers": {"shop": {"command": "/no/such/program"}}})
    said = workspace.run("check", catalog(workspace, "shpo", {})).stderr
    assert '"shpo", which is no server' in said and said.count("could not be started") == 1
    workspace.run("tools", "--agent", "nobody", code=2)
    workspace.run("decide", "t", '{"n": 1, "n": 2}', code=2)
    del workspace.env["ASKFIRST_CONFIG"]
    assert "only if --config names it" in workspace.run("mcp", code=2).stderr
    workspace.config.unlink()
    assert "askfirst setup" in workspace.run("check", code=2).stderr


def test_the_manual_names_every_command_and_flag(workspace):
    page = (ROOT / "docs/reference/cli.md").read_text()
    commands = re.findall(r"^  ([a-z]+)  ", workspace.run("--help").stdout, re.MULTILINE)
    assert len(commands) > 20
    for command in set(commands) - {"help"}:
        rows = "".join(re.findall(rf"^\| `{command}\b.*", page, re.MULTILINE))
        flags = set(re.findall(r"^ +(?:-\w, )?(--[a-z-]+)", workspace.run(command, "--help").stdout, re.MULTILINE))
        unnamed = [flag for flag in flags - {"--help", "--config", "--store", "--json"} if flag not in rows]
        assert rows and not unnamed, command
