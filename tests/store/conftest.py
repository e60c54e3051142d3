import contextlib
import sqlite3

import psycopg
import pytest


@pytest.fixture
def sql(workspace):
    """Runs a statement on the workspace's store, and gives its rows."""

    def run(statement):
        store = workspace.env["ASKFIRST_STORE"]
        connection = psycopg.connect(store) if "://" in store else sqlite3.connect(store, timeout=30)
        with contextlib.closing(connection):
            cursor = connection.execute(statement)
            rows = cursor.fetchall() if cursor.description else []
            connection.commit()
            return rows

    return run
