"""Fills a SQLite store with a long past, in bulk. The totals agree with the log; the chain of hashes is not kept."""

import hashlib
import itertools
import json
import random
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import psycopg

HOUR, DAY = 3_600_000, 86_400_000
WAIT_LIMITS = [10_000, 60_000, 300_000, 900_000, HOUR, 4 * HOUR]
COLUMNS = ["event", "decision", "agent", "person", "tool"]

# A tool, its arguments, the policy's decision and category, and how often it is called.
Habit = tuple[str, dict, str, str, float]


def kind_of(columns: Sequence[str | None]) -> int:
    text = "".join("-" if it is None else f"{len(it.encode())}:{it}" for it in columns)
    return int.from_bytes(hashlib.sha256(text.encode()).digest()[:8], "big", signed=True)


def records(calls: int, habits: Sequence[Habit], agents: Sequence[str], people: int) -> Iterator[tuple[int, dict]]:
    chance, now = random.Random(1), int(time.time() * 1000) - 60_000
    weights = list(itertools.accumulate(habit[4] for habit in habits))
    for number in range(calls):
        [(tool, arguments, decision, category, _)] = chance.choices(habits, cum_weights=weights)
        at = now - int(30 * DAY * (1 - number / calls) ** 1.3)
        record = {"event": "decided", "call_id": f"call_{number:023x}", "agent": chance.choice(agents)}
        record |= {"person": f"clerk-{chance.randrange(people)}", "tool": tool, "arguments": arguments}
        record |= {"decision": decision, "category": category}
        yield at, record if decision == "ask" else record | {"decider": "policy"}
        if decision == "ask":
            waited = int(chance.lognormvariate(11, 1.8))
            yield at, record | {"event": "approved", "decider": "person:owner", "waited_ms": waited}


def add_log(store: Path, calls: int, habits: Sequence[Habit], agents: Sequence[str], people: int = 20) -> None:
    """Appends the records of `calls` calls, spread over the last 30 days. Every ask was approved."""
    kinds: dict[tuple, int] = {}

    def row(seq: int, at: int, record: dict) -> tuple:
        columns = tuple(record[name] for name in COLUMNS)
        kind = kinds.get(columns) or kinds.setdefault(columns, kind_of(columns))
        stamp = datetime.fromtimestamp(at / 1000, UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
        return seq, at, *columns, record["call_id"], kind, "0" * 64, json.dumps({"seq": seq, "at": stamp} | record)

    with closing(sqlite3.connect(store, timeout=60)) as db, db:
        db.executescript("PRAGMA synchronous = OFF; PRAGMA cache_size = -400000; BEGIN IMMEDIATE")
        [last] = db.execute("SELECT log_seq FROM head").fetchone()
        rows = (row(seq, *it) for seq, it in enumerate(records(calls, habits, agents, people), last + 1))
        into = f"log (seq, at, {', '.join(COLUMNS)}, call_id, kind, hash, body)"
        db.executemany(f"INSERT INTO {into} VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)
        db.executemany("INSERT OR IGNORE INTO log_kinds VALUES (?, ?, ?, ?, ?, ?)", [(k, *c) for c, k in kinds.items()])
        db.execute("UPDATE head SET log_seq = (SELECT max(seq) FROM log)")
        _total(db)


def _total(db: sqlite3.Connection) -> None:
    decided = [f"sum(event = 'decided' AND decision = '{it}')" for it in ["allow", "ask", "deny"]]
    bounds = itertools.pairwise([-1, *WAIT_LIMITS, 2**62])
    waits = [f"count(CASE WHEN waited > {low} AND waited <= {high} THEN 1 END)" for low, high in bounds]
    log = "(SELECT *, CASE event WHEN 'approved' THEN json_extract(body, '$.waited_ms') END AS waited FROM log)"
    sums = ", ".join(decided + waits)
    db.execute(f"REPLACE INTO log_hours SELECT at - at % {HOUR}, min(seq), max(seq), {sums} FROM {log} GROUP BY 1")
    sums = ", ".join(f"sum(event = '{it}')" for it in ["decided", "approved", "rejected", "edited"])
    asks = "log WHERE decision = 'ask' GROUP BY 1, 2, 3"
    db.execute(f"REPLACE INTO log_asks SELECT at - at % {DAY}, coalesce(agent, ''), tool, {sums} FROM {asks}")


def copy_call(store: Path, call_id: str, copies: int) -> None:
    """Adds older copies of a stored call."""
    with closing(sqlite3.connect(store, timeout=60)) as db, db:
        names = [row[1] for row in db.execute("PRAGMA table_info(calls)")]
        own = {"id": "printf('call_%023x', n)", "same_key": "n", "join_key": "NULL", "idempotency_key": "NULL"}
        numbers = "WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < ?)"
        values = ", ".join(own.get(name, name) for name in names)
        db.execute(f"{numbers} INSERT INTO calls SELECT {values} FROM numbers, calls WHERE id = ?", [copies, call_id])
        db.execute(
            "REPLACE INTO pending_counts SELECT agent, person, count(*) FROM calls WHERE status = 'pending' GROUP BY 1, 2"
        )


def copy_to_postgres(store: Path, url: str) -> None:
    """Puts all that the store holds in place of what the database's tables do."""
    with closing(sqlite3.connect(store)) as source, psycopg.connect(url, autocommit=True) as target:
        for [table] in source.execute("SELECT name FROM sqlite_schema WHERE type = 'table'").fetchall():
            target.execute(f"TRUNCATE {table}")
            with target.cursor().copy(f"COPY {table} FROM STDIN") as copy:
                for row in source.execute(f"SELECT * FROM {table}"):
                    copy.write_row(row)
        target.execute("VACUUM ANALYZE")
