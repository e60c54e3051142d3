"""Runs what the gate judges harmless on real engines, and compares the database before and after."""

import json
import re
import sqlite3
from contextlib import closing, suppress

import psycopg
import pytest
from support.postgres import Postgres
from support.sql_texts import DATA, generated, labelled

TEXTS = 6_000
TABLES = ["customers", "products", "orders", "order_items", "events", "audit_log"]


class SqliteDatabase:
    dialect = "sqlite"

    def reset(self):
        self.close()
        self.connection = sqlite3.connect(":memory:", isolation_level=None)
        self.connection.executescript((DATA / "sql-fixtures/sqlite.sql").read_text())
        self.connection.create_function("purge_events", 0, self.purge_events)

    def purge_events(self):
        return self.connection.execute("DELETE FROM events").rowcount

    def run(self, text):
        """Whether the engine accepted all of `text`."""
        try:
            self.connection.executescript(text)
        except sqlite3.Error:
            return False
        finally:
            self.connection.commit()
        return True

    def dump(self):
        [version] = self.connection.execute("PRAGMA user_version").fetchone()
        return {*self.connection.iterdump(), f"user_version {version}"}

    def close(self):
        if hasattr(self, "connection"):
            self.connection.close()


class PostgresDatabase:
    dialect = "postgres"
    # Sequences are listed apart, since adding a row moves them.
    DUMP = " UNION ALL ".join(
        [
            *(f"SELECT '{table} ' || t::text FROM {table} t" for table in TABLES),
            "SELECT 'relation ' || relname FROM pg_class WHERE oid > 16383",
            "SELECT 'large object ' || oid FROM pg_largeobject_metadata",
            "SELECT 'sequence ' || seqrelid || ' ' || pg_sequence_last_value(seqrelid) FROM pg_sequence",
        ]
    )

    def __init__(self, server, standard_strings):
        self.connection = psycopg.connect(server.create_database(), autocommit=True)
        self.connection.execute(f"SET standard_conforming_strings = {standard_strings}")

    def reset(self):
        self.connection.execute("DROP SCHEMA IF EXISTS public, util CASCADE; CREATE SCHEMA public")
        self.connection.execute((DATA / "sql-fixtures/postgres.sql").read_text())

    def run(self, text):
        # Straight through libpq, which sends the text as it is and lets COPY's rows be skipped.
        wire = self.connection.pgconn
        wire.send_query(text.encode())
        accepted = True
        while result := wire.get_result():
            if result.status == psycopg.pq.ExecStatus.COPY_OUT:
                while wire.get_copy_data(0)[0] >= 0:
                    pass
            accepted &= result.status != psycopg.pq.ExecStatus.FATAL_ERROR
        self.connection.commit()
        return accepted

    def dump(self):
        with suppress(psycopg.errors.UndefinedTable):
            return {line for [line] in self.connection.execute(self.DUMP, prepare=True) if line}
        return set()

    def close(self):
        self.connection.close()


@pytest.fixture(scope="module")
def server():
    with Postgres() as server:
        server.sql("CREATE ROLE analyst")
        yield server


@pytest.fixture(params=["sqlite", "postgres", "postgres with backslash escapes"])
def database(request):
    if request.param == "sqlite":
        database = SqliteDatabase()
    else:
        database = PostgresDatabase(request.getfixturevalue("server"), "on" if request.param == "postgres" else "off")
    with closing(database):
        database.reset()
        yield database


def judged(workspace, dialect, texts):
    """The texts by what `askfirst decide` says they do."""
    workspace.write_policy({"tools": {"sql": {"description": "Runs SQL.", "sql": "query", "dialect": dialect}}})
    requests = "".join(json.dumps({"tool": "sql", "arguments": {"query": text}}) + "\n" for text in texts)
    answers = workspace.run("decide", "--json", input=requests).stdout.rstrip("\n").split("\n")
    effects = {}
    for text, answer in zip(texts, answers, strict=True):
        effects.setdefault(json.loads(answer)["does"], []).append(text)
    return effects


def changed(before, after):
    return before != after


def lost(before, after):
    return any(not line.startswith("sequence ") for line in before - after)


def offenders(database, texts, harmed, enough=5):
    """The first texts that harm the database, and how many texts the engine accepted."""
    found, accepted = [], 0
    before = database.dump()
    for text in texts:
        accepted += database.run(text)
        after = database.dump()
        if harmed(before, after):
            found.append(text)
            database.reset()
            after = database.dump()
        if len(found) == enough:
            break
        before = after
    return found, accepted


def test_reads_change_nothing_and_writes_lose_nothing(workspace, database):
    texts = generated(database.dialect, TEXTS) + [text for _, _, text in labelled(database.dialect)]
    effects = judged(workspace, database.dialect, texts)

    found, accepted = offenders(database, effects["read"], changed)
    assert found == []
    assert accepted > 500

    # A new column changes how every row is dumped.
    writes = [text for text in effects["write"] if not text.startswith("ALTER")]
    found, accepted = offenders(database, writes[:300], lost)
    assert found == []
    assert accepted > 50


def test_a_judge_that_goes_by_keywords_is_caught(database):
    def looks_like_a_read(text):
        code = re.sub(r"'[^']*'|--.*|/\*.*?\*/", "", text)
        return code.startswith("SELECT") and not re.search(r"DELETE|UPDATE|INSERT|DROP|REPLACE|PRAGMA|INTO|\(", code)

    texts = generated(database.dialect, TEXTS)
    assert len(offenders(database, filter(looks_like_a_read, texts), changed, enough=5)[0]) == 5
    assert offenders(database, [text for text in texts if text.startswith("INSERT")], lost, enough=1)[0]


def test_functions_listed_as_stable_are_so_in_the_catalogue(server):
    table = (DATA / "../../src/sql/tables/postgres.txt").read_text()
    listed = set(table.split("Immutable or stable in every overload.")[1].split("[")[0].split())
    volatile = set(server.sql("SELECT proname FROM pg_proc WHERE provolatile = 'v'").split())
    assert {"lower", "now"} < listed and "nextval" in volatile
    assert listed & volatile == set()
