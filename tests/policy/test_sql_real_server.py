"""The gate in front of mcp-alchemy, a database server from PyPI with one tool for all SQL."""

import sqlite3
from contextlib import closing

from support import ROOT, text_of


def test_a_select_runs_and_a_drop_through_the_same_tool_waits(workspace):
    path = workspace.folder / "shop.db"
    with closing(sqlite3.connect(path)) as database:
        database.executescript("CREATE TABLE pets (name TEXT); INSERT INTO pets VALUES ('Rex')")

        def tables():
            return database.execute("SELECT name FROM sqlite_master").fetchall()

        server = {
            "command": str(ROOT / ".cache/venv-database/bin/mcp-alchemy"),
            "env": {"DB_URL": f"sqlite:///{path}"},
            "behaviour": {"execute_query": {"sql": "query", "dialect": "sqlite"}},
        }
        workspace.write_policy({"servers": {"db": server}, "tool_policy_defaults": {"destructive": "ask"}})
        client = workspace.connect()

        assert "Rex" in text_of(client.call("execute_query", {"query": "SELECT name FROM pets"}))
        assert workspace.pending() == []

        drop = client.begin_call("execute_query", {"query": "/* SELECT */ DROP TABLE pets"})
        call = workspace.parked()
        assert "DROP TABLE removes a table" in workspace.run("show", call["id"]).stdout
        assert tables() == [("pets",)]

        workspace.run("approve", call["id"])
        assert not client.result(drop).get("isError")
        assert tables() == []
