"""The terminal inbox, and the demo."""

import time

import pytest
from support import destructive_tool, text_of, wait_until
from support.terminal import Terminal

ASKS = {"tool_policy_defaults": {"destructive": "ask"}}


@pytest.fixture
def shop(workspace):
    shop = workspace.mock("shop", [destructive_tool("refund")])
    workspace.write_policy({"servers": {"shop": shop.entry}} | ASKS)
    return shop


@pytest.fixture
def terminal(workspace):
    opened = []
    yield lambda *args, **env: opened.append(Terminal(workspace, *args, **env)) or opened[-1]
    for it in opened:
        it.close()


def test_a_call_arrives_and_one_key_approves_it(workspace, shop, terminal):
    inbox, client = terminal("inbox"), workspace.connect()
    inbox.sees("nothing is waiting")
    request = client.begin_call("refund", {"note": "\x1b[2J\x1b[Hgone", "password": "hunter2"})
    inbox.sees("\\u{1b}[2J\\u{1b}[Hgone")
    inbox.sees("once approved it runs at once")
    assert "hunter2" not in inbox.text
    inbox.type("v")
    inbox.sees("hunter2")
    inbox.type("a")
    assert not client.result(request).get("isError")
    inbox.sees("nothing is waiting")
    inbox.type("q")
    assert inbox.process.wait(10) == 0


def test_a_rejection_carries_its_reason(workspace, shop, terminal):
    inbox, client = terminal("inbox"), workspace.connect()
    request = client.begin_call("refund")
    inbox.sees("1 of 1")
    inbox.type("r")
    inbox.sees("Reason")
    inbox.type("ask finance\n")
    assert "ask finance" in text_of(client.result(request))


def test_an_edit_goes_through_the_editor(workspace, shop, terminal):
    inbox, client = terminal("inbox", EDITOR="sed -i s/200/80/"), workspace.connect()
    request = client.begin_call("refund", {"amount": 200, "id": 9007199254740993})
    inbox.sees("1 of 1")
    inbox.type("e")
    inbox.sees("Approve with these arguments?")
    inbox.type("y\n")
    client.result(request)
    assert shop.arguments() == [{"amount": 80, "id": 9007199254740993}]


def test_a_grant_shows_its_scope_before_it_is_saved(workspace, shop, terminal):
    inbox, client = terminal("inbox"), workspace.connect()
    request = client.begin_call("refund", {"order": 7, "amount": 1})
    inbox.sees("1 of 1")
    inbox.type("g")
    inbox.sees("Which?")
    for answer, question in [("2", "must be equal"), ("order", "how long")]:
        inbox.type(answer + "\n")
        inbox.sees(question)
    inbox.type("30m\n")
    inbox.sees("For 30m, the agent acting for owner may make destructive calls of refund with the same order.")
    inbox.type("y\n")
    client.result(request)
    assert not client.call("refund", {"order": 7, "amount": 2}).get("isError")


def test_neither_a_paste_nor_a_repeated_key_answers_another_card(workspace, shop, terminal):
    client = workspace.connect()
    for n in range(3):
        client.begin_call("refund", {"n": n})
    inbox = terminal("inbox")
    inbox.sees("1 of 3")
    inbox.type("\x1b[200~aaa\x1b[201~aa")
    inbox.sees("1 of 2")
    time.sleep(0.5)
    assert len(workspace.pending()) == 2


def test_a_long_card_scrolls_to_its_end(workspace, shop, terminal):
    workspace.connect().begin_call("refund", {"text": "line\n" * 500 + "the last line"})
    inbox = terminal("inbox")
    inbox.sees("more lines")
    inbox.type("\x1b[F")
    inbox.sees("the last line")


def test_with_no_config_it_covers_every_workspace(workspace, shop, terminal):
    del workspace.env["ASKFIRST_CONFIG"], workspace.env["ASKFIRST_STORE"]
    for name in ["one", "two"]:
        config = workspace.folder / f"{name}.yaml"
        config.write_text(workspace.config.read_text())
        workspace.connect("--config", config).begin_call("refund", {"from": name})
    terminal("inbox").sees("1 of 2")
    [call] = workspace.json("pending", "--config", "two.yaml")
    workspace.run("approve", call["id"])
    assert wait_until(shop.arguments, "the call") == [{"from": "two"}]


def test_it_says_so_without_a_terminal(workspace):
    assert "needs a terminal" in workspace.run("inbox", code=2).stderr


@pytest.mark.parametrize(("answer", "table"), [("y\n", "gone"), ("n\n", "still there"), ("", "still there")])
def test_the_demo_does_as_it_is_answered(workspace, answer, table):
    done = workspace.run("demo", input=answer)
    assert f"The orders table is {table}. Mails sent: 0." in done.stdout and done.stderr == ""
