"""Parking beside the bare database, a decision's way to another replica, and a store with a long history.

.cache/venv/bin/python bench/team.py [--seconds N] [--history CALLS]

The bare database commits one row of a parked call's size for each transaction, durably, from 32 connections. On
PostgreSQL it is also given the three rows that a park writes, with their indexes: the call, its log record and its event.
"""

import argparse
import contextlib
import re
import sqlite3
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import httpx
from rig import HERE, Rig, wrk

sys.path.append(str(HERE.parent / "tests"))
from support.postgres import Postgres, find_programs

CALLERS = 32
POLICY = {
    "tools": {"refund": {"does": "destroy"}},
    "tool_policy_defaults": {"destructive": "ask"},
    "limits": {"pending": 10_000_000},
}
BARE_TABLE = "CREATE TABLE bare (id TEXT PRIMARY KEY, body TEXT)"
BODY = "x" * 1000

# Copies of one rejected call, under ids older than any real one.
HISTORY = """
WITH RECURSIVE n(i) AS (SELECT {first} UNION ALL SELECT i + 1 FROM n WHERE i < {last})
INSERT INTO calls (id, status, revision, collector, agent, person, tool, created_at, expires_at, waiting_until,
                   same_key, details, arguments)
SELECT 'call_0' || (100000000 + i), status, revision, collector, agent, person, tool, created_at, expires_at, 0,
       'key' || i, details, arguments
FROM n, (SELECT * FROM calls WHERE status = 'rejected' LIMIT 1) AS model
"""

# Copies of one parked call's rows, for pgbench.
PARK_ROWS = """
\\set n random(1000000, 9000000000000000)
WITH call AS (
    INSERT INTO calls (id, status, revision, collector, agent, person, tool, created_at, expires_at, due_at,
                       waiting_until, same_key, details, arguments)
    SELECT 'call_' || CAST(:n AS BIGINT), status, revision, collector, agent, person, tool, created_at, expires_at,
           due_at, 0, same_key || CAST(:n AS BIGINT), details, arguments
    FROM model_call
), record AS (
    INSERT INTO log SELECT :n, at, event, decision, agent, person, tool, 'call_' || CAST(:n AS BIGINT), kind, hash, body
    FROM model_record
)
INSERT INTO events SELECT :n, at, kind, subject, data FROM model_event;
"""
MODEL_ROWS = """
CREATE TABLE model_call AS SELECT * FROM calls;
CREATE TABLE model_record AS SELECT * FROM log WHERE call_id IS NOT NULL;
CREATE TABLE model_event AS SELECT * FROM events WHERE kind = 'call.pending';
"""


def bare_sqlite(path: str, seconds: int) -> float:
    def commit_until(deadline: float, caller: int) -> int:
        with contextlib.closing(sqlite3.connect(path, timeout=60, isolation_level=None)) as db:
            db.execute("PRAGMA synchronous = FULL")
            count = 0
            while time.monotonic() < deadline:
                count += db.execute("INSERT INTO bare VALUES (?, ?)", (f"{time.time_ns()}-{caller}", BODY)).rowcount
            return count

    with contextlib.closing(sqlite3.connect(path)) as db:
        db.executescript(f"PRAGMA journal_mode = WAL; {BARE_TABLE}")
    with ThreadPoolExecutor(CALLERS) as pool:
        return sum(pool.map(commit_until, [time.monotonic() + seconds] * CALLERS, range(CALLERS))) / seconds


def bare_postgres(postgres: Postgres, seconds: int) -> float:
    url = postgres.create_database()
    postgres.sql(BARE_TABLE, url)
    return pgbench(url, f"INSERT INTO bare VALUES (clock_timestamp()::text || :client_id, '{BODY}');", seconds)


def bare_park_rows(postgres: Postgres, seconds: int) -> float:
    url = postgres.create_database()
    with Rig() as rig:
        park(start(rig, url))
    postgres.sql(MODEL_ROWS, url)
    rate = pgbench(url, PARK_ROWS, seconds)
    stored = postgres.sql("SELECT count(*) FROM calls JOIN log ON call_id = id JOIN events USING (seq)", url)
    assert int(stored) > rate * seconds / 2
    return rate


def pgbench(url: str, script: str, seconds: int) -> float:
    command = [str(find_programs() / "pgbench"), "-n", "-Mprepared", f"-c{CALLERS}", f"-T{seconds}", "-f-", url]
    output = subprocess.run(command, input=script, check=True, capture_output=True, text=True).stdout
    return float(re.findall(r"tps = ([\d.]+)", output)[0])


def start(rig: Rig, store: str) -> httpx.Client:
    rig.configure(POLICY, store)
    url, _ = rig.serve()
    headers = {"Authorization": f"Bearer {rig.askfirst('keys', 'create', '--for', 'owner')}"}
    return rig.enter_context(httpx.Client(base_url=url, headers=headers, trust_env=False, timeout=60))


def park(api: httpx.Client) -> str:
    return f"/v1/calls/{api.post('/v1/calls', json={'tool': 'refund'}).raise_for_status().json()['id']}"


def reject(api: httpx.Client, call: str) -> None:
    api.post(f"{call}/decision", json={"decision": "reject"}).raise_for_status()


def milliseconds(work: Callable[..., object], *args: object) -> float:
    begun = time.perf_counter()
    work(*args)
    return (time.perf_counter() - begun) * 1000


def parking(name: str, store: str, baselines: dict[str, float], seconds: int) -> None:
    with Rig() as rig:
        api = start(rig, store)
        key = api.headers["Authorization"].removeprefix("Bearer ")
        rate = wrk(str(api.base_url.join("/v1/calls")), "park.lua", CALLERS, seconds, AUTH=key).per_second
    for rows, bare in baselines.items():
        print(f"{name}: {rate:.0f} parks a second, {rate / bare:.2f} of the bare {bare:.0f} commits of {rows}")


def crossing(name: str, store: str) -> None:
    with Rig() as rig, ThreadPoolExecutor(1) as pool:
        one, other = start(rig, store), start(rig, store)
        times = []
        for _ in range(50):
            call = park(one)
            waiting = pool.submit(one.get, call, params={"wait": 30})
            time.sleep(0.05)
            times.append(milliseconds(reject, other, call) + milliseconds(waiting.result))
            assert waiting.result().json()["status"] == "rejected"
    print(
        f"{name}: from a decision to a waiter on another replica, {statistics.median(times):.1f} ms, {max(times):.1f} at most"
    )


def history(name: str, store: str, run_sql: Callable[[str], object], most: int) -> None:
    with Rig() as rig:
        api = start(rig, store)
        reject(api, park(api))
        costs = []
        for first, last in [(1, 1000), (1001, most)]:
            run_sql(HISTORY.format(first=first, last=last))
            calls = [park(api) for _ in range(200)]
            listing = [
                milliseconds(lambda: api.get("/v1/calls?status=pending&limit=20").raise_for_status()) for _ in calls
            ]
            costs.append((statistics.median(listing), statistics.median(milliseconds(reject, api, it) for it in calls)))
    listed, decided = (f"{many / few:.2f} times ({many:.1f} ms)" for few, many in zip(*costs, strict=True))
    print(f"{name}: with {most} finished calls against 1000, listing takes {listed} and deciding {decided}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=5)
    parser.add_argument("--history", type=int, default=1_000_000)
    args = parser.parse_args()
    with Rig() as rig, Postgres(durable=True) as postgres:
        bare, parked, crossed, old = (str(rig.folder / f"{n}.db") for n in range(4))
        parking("SQLite", parked, {"one row": bare_sqlite(bare, args.seconds)}, args.seconds)
        baselines = {
            "one row": bare_postgres(postgres, args.seconds),
            "a park's rows": bare_park_rows(postgres, args.seconds),
        }
        parking("PostgreSQL", postgres.create_database(), baselines, args.seconds)
        crossing("SQLite", crossed)
        crossing("PostgreSQL", postgres.create_database())
        if args.history:
            history("SQLite", old, lambda sql: sqlite3.connect(old, timeout=60).executescript(sql), args.history)
            url = postgres.create_database()
            history("PostgreSQL", url, lambda sql: postgres.sql(f"{sql}; ANALYZE", url), args.history)


if __name__ == "__main__":
    main()
