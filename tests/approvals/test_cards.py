"""A card is quick to read, and leaves nothing out."""

import random
import re

import pytest
from support import call_of, destructive_tool
from support.doors import asking_policy
from support.hosts import hook, patch, tool_event
from support.terminal import COLUMNS, Terminal

OLD, NEW = "def total():\n    return 1\n", "def total():\n    return 2\n"
DIFF = ["  def total():", "-     return 1", "+     return 2", "  "]
PATCH = patch("*** Update File: a.py", "@@", "-    return 1", "+    return 2")["command"]


@pytest.fixture
def card_of(workspace):
    shop = workspace.mock("shop", [destructive_tool("act"), destructive_tool("bash")])
    policy = asking_policy(shop=shop) | {"tool_policy_defaults": {"destructive": "ask", "unknown": "ask"}}
    policy["servers"]["shop"] = shop.entry | {"behaviour": {"bash": {"shell": "line"}}}
    workspace.write_policy(policy)
    client = workspace.connect()
    return lambda arguments, tool="act": workspace.json("show", call_of(client.call(tool, arguments))["id"])


def lines_of(call, key="text"):
    [block] = call["card"]["blocks"]
    return block["field"][key].split("\n")


@pytest.mark.parametrize(
    ("host", "client", "tool", "arguments", "lines"),
    [
        ("claude", "Claude Code", "Edit", {"file_path": "a.py", "old_string": OLD, "new_string": NEW}, DIFF),
        ("gemini", "Gemini CLI", "replace", {"file_path": "a.py", "old_string": OLD, "new_string": NEW}, DIFF),
        ("cursor", "Cursor", "StrReplace", {"path": "a.py", "old_string": OLD, "new_string": NEW}, DIFF),
        ("copilot", "GitHub Copilot CLI", "edit", {"path": "a.py", "old_str": OLD, "new_str": NEW}, DIFF),
        ("opencode", "OpenCode", "edit", {"filePath": "a.py", "oldString": OLD, "newString": NEW}, DIFF),
        ("opencode", "OpenCode", "apply_patch", {"patchText": PATCH}, PATCH.split("\n")),
        ("codex", "Codex", "apply_patch", {"command": PATCH}, PATCH.split("\n")),
    ],
)
def test_each_hosts_edit_is_a_diff_under_the_hosts_name(workspace, host, client, tool, arguments, lines):
    rule = {"name": "edits", "tool": "edit_file", "then": "ask", "approvers": {"count": 1}}
    workspace.write_policy({"approvals": {"hold": "0s", "notify": False}, "rules": [rule]})
    workspace.project = workspace.folder
    hook(workspace, host, tool_event(workspace, host, tool, arguments))
    call = workspace.parked()
    assert (lines_of(call), call["card"]["blocks"][0]["kind"]) == (lines, "diff")
    shown = workspace.run("show", call["id"]).stdout
    assert f"called by {client} for" in shown and "a.py" in shown
    assert shown.count("return 1") == shown.count("return 2") == 1


def test_a_list_of_edits_keeps_its_other_members(workspace, card_of):
    edits = [{"oldText": OLD, "newText": NEW}, {"oldText": "a", "newText": "", "all": True, "token": "hunter2"}]
    call = card_of({"path": "a.py", "edits": edits, "dryRun": False})
    assert lines_of(call) == ["@@ edit 1 of 2", *DIFF, '@@ edit 2 of 2, all: true, token: "[masked]"', "- a"]
    shown = workspace.run("show", call["id"]).stdout
    assert "dryRun: false" in shown and "called by test for" in shown and "hunter2" not in shown


@pytest.mark.parametrize(
    "arguments",
    [
        {"edits": [{"oldText": "a", "newText": "b"}, {"delete": "all"}]},
        {"edits": []},
        {"old_string": "a", "new_string": ["b"]},
        {"old_string": "", "new_string": ""},
    ],
)
def test_what_a_diff_cannot_hold_stays_as_it_is(card_of, arguments):
    assert card_of(arguments)["card"]["blocks"] == []


def test_both_texts_can_be_rebuilt_from_the_diff(card_of):
    dice = random.Random(1)
    pieces = ["a", "b", "\n", "\n", "\n", " ", "- ", "+ ", "@@ ", "same\n" * 9]
    for _ in range(15):
        old, new = ("".join(dice.choices(pieces, k=dice.randrange(1, 25))) for _ in range(2))
        lines = lines_of(card_of({"old_string": old, "new_string": new}))
        assert ["\n".join(it[2:] for it in lines if it[0] in signs) for signs in ("- ", "+ ")] == [old, new]


def test_a_diff_masks_secrets_and_shows_that_one_has_changed(card_of):
    call = card_of({"old_string": "API_KEY=first\nTOKEN=same", "new_string": "API_KEY=second\nTOKEN=same\x1b"})
    assert lines_of(call) == [
        "- API_KEY=[masked]",
        "- TOKEN=[masked]",
        "+ API_KEY=[masked]",
        "+ TOKEN=[masked]\\u{1b}",
    ]
    assert "+ API_KEY=second" in lines_of(call, "revealed")
    key = "A" * 40
    call = card_of({"old_string": f"-----BEGIN PRIVATE KEY-----\n{key}", "new_string": key})
    assert lines_of(call)[-1] == "  [masked]"


def test_each_statement_has_a_line_unless_that_could_mislead(card_of):
    for tool, name, lines in [
        ("act", "sql", ["SELECT 'a; b';", "DROP TABLE orders"]),
        ("act", "query", ["select 1;", "DELETE FROM orders -- ; WHERE id = 1"]),
        ("act", "sql", ["DELETE FROM orders WHERE 'a\\'; b' <> ''"]),
        ("bash", "line", ['cd "$HOME/a; b" &&', "rm -rf build ||", "echo no;", "ls # ; echo never"]),
        ("bash", "line", ["rm -rf a\\; b"]),
        ("bash", "line", ['rm -rf "$(echo "a; b")"']),
    ]:
        call = card_of({name: " ".join(lines)}, tool)
        assert lines_of(call) == lines
        assert call["card"]["arguments"][0]["text"] == " ".join(lines)


def test_a_list_never_shows_half_a_figure(workspace, card_of):
    card_of({"note": "x" * 42, "amount": 1234567})
    assert re.search(r"amount: …", workspace.run("pending").stdout)


def test_the_inbox_never_wraps_inside_a_figure(workspace, card_of):
    card_of({"note": "x" * (COLUMNS - 8) + "1,234.50"})
    inbox = Terminal(workspace, "inbox")
    try:
        inbox.sees("┊ 1,234.50")
    finally:
        inbox.close()
