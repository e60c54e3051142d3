"""A backup is whole, and nothing in it goes ahead by itself."""

import contextlib
import sqlite3
import threading

import pytest
from support import ROOT
from support.model import Chat, calls, says

POLICY = {"tools": {"refund": {"confirm": True}}}


@pytest.mark.parametrize("into", ["the same store", "sqlite", "postgres"])
def test_what_was_open_waits_for_a_person(workspace, each_store, serve, postgres, into):
    workspace.write_policy(POLICY)
    server = serve()
    owner = server.key("owner")
    paid, running, granted = (owner.call("refund", {"order": n, "note": "naïve\0"}) for n in range(3))
    owner.approve(paid)
    owner.approve(running)
    owner.post(f"/v1/calls/{running['id']}/claim").raise_for_status()
    workspace.run("approve", granted["id"], "--for", "1h")
    for n in range(110):
        owner.call("missing", {"n": n})
    workspace.run("backup", "copy.db")
    before = workspace.log()
    assert "exists already" in workspace.run("backup", "copy.db", code=1).stderr
    assert (workspace.folder / "copy.db").stat().st_mode & 0o077 == 0
    owner.post(f"/v1/calls/{paid['id']}/claim").raise_for_status()
    server.kill()

    if into != "the same store":
        workspace.env["ASKFIRST_STORE"] = postgres.create_database() if into == "postgres" else "new.db"
    assert workspace.json("restore", "copy.db") == {
        "pending": 2,
        "unknown": 1,
        "grants_revoked": 1,
        "sessions_paused": 0,
    }
    assert len(list(workspace.folder.glob("replaced_*"))) == (into == "the same store")
    owner = serve().client(owner.key)
    assert [owner.fetch(it)["status"] for it in [paid, running, granted]] == ["pending", "unknown", "pending"]
    assert "may have run" in owner.fetch(paid)["reason"]
    assert owner.decide(paid, "approve").status_code == 409
    assert workspace.log()[: len(before)] == before and workspace.json("log", "verify")["ok"]


def test_a_file_that_is_no_backup_changes_nothing(workspace):
    workspace.write_policy(POLICY)
    workspace.run("backup", "copy.db", code=1)
    workspace.run("people", "add", "manager", "--access", "approver")
    workspace.run("backup", "copy.db")
    whole = (workspace.folder / "copy.db").read_bytes()
    for content in [b"", b"some text", whole[: len(whole) // 2]]:
        (workspace.folder / "bad.db").write_bytes(content)
        assert "not a backup" in workspace.run("restore", "bad.db", code=1).stderr
    assert "manager" in workspace.run("people", "list").stdout


def test_a_backup_leaves_an_older_store_in_its_format(workspace):
    def format_of(path):
        with contextlib.closing(sqlite3.connect(path)) as db:
            return db.execute("SELECT format FROM head").fetchone()[0]

    with contextlib.closing(sqlite3.connect(workspace.store)) as db:
        db.executescript((ROOT / "tests/releases/0.1.0/sqlite.sql").read_text())
    workspace.run("backup", "copy.db")
    workspace.run("restore", "copy.db", "--store", "new.db")
    assert [format_of(workspace.folder / it) for it in ["store.db", "copy.db", "new.db"]] == [1, 1, 3]
    workspace.run("log", "verify", "--store", "new.db")


def test_a_session_in_mid_turn_stands_still_until_it_is_interrupted(workspace, shop, model, serve):
    hold = threading.Event()
    model.script(calls(("look", {}), text="Let me see", hold=hold), says("Yes."))
    server = serve()
    chat = Chat(server.key("owner"), "clerk")
    chat.say().next("agent.delta")
    workspace.run("backup", "copy.db")
    server.kill()
    hold.set()

    assert workspace.json("restore", "copy.db")["sessions_paused"] == 1
    chat.api = serve().client(chat.api.key)
    chat.post("interrupt").raise_for_status()
    assert chat.ended() == "interrupted" and chat.say().ended() == "completed" and not shop.mock.calls()
