"""Hosted sessions: what paused ones cost, how storage grows, and how soon a turn resumes.

.cache/venv/bin/python bench/sessions.py [--paused SESSIONS] [--turns N] [--resumes N]

The model is the tests' scripted one, on loopback. The tool that asks is an HTTP tool, which the gate runs.
"""

import argparse
import contextlib
import queue
import sqlite3
import statistics
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from rig import HERE, Json, Process, Rig, free_port, resident_mib

sys.path.append(str(HERE.parent / "tests"))
from support.model import Chat, Model, Request, calls, says
from support.postgres import Postgres
from support.serve import Api

CALLERS = 16
WARM_UP = 200
WORDS = "word " * 200


class Bench(Rig):
    """A gate whose model answers each message with one call, and each result with text."""

    def __init__(self, store: str) -> None:
        super().__init__()
        self.resumed: queue.SimpleQueue[float] = queue.SimpleQueue()
        self.model = Model()
        self.model.otherwise = self.answer
        self.callback(self.model.close)
        port = free_port()
        self.listen(port, "node", HERE / "upstream.mjs", port)
        http = {"method": "GET", "url": f"http://127.0.0.1:{port}/stats"}
        policy = {
            "models": {"scripted": self.model.entry},
            "tools": {"refund": {"does": "destroy", "http": http}},
            "tool_policy_defaults": {"destructive": "ask"},
            "agents": {"clerk": {"model": "scripted", "instructions": "You work in a shop."}},
            "limits": {"pending": 10_000_000},
        }
        self.configure(policy, store)

    def answer(self, request: Request) -> Json:
        self.model.requests.clear()
        if request.parts[-1][0] != "result":
            return calls(("refund", {}))
        self.resumed.put(request.at)
        return says(WORDS)

    def replica(self) -> tuple[Api, Process]:
        url, process = self.serve()
        return self.enter_context(Api(url, self.askfirst("keys", "create", "--for", "owner"))), process

    def finish(self, chat: Chat, approver: Api | None = None) -> float:
        """Gives the milliseconds from sending the approval until the model has the call's result."""
        [call] = chat.paused()
        begun = time.monotonic()
        chat.approve(call, approver)
        took = self.resumed.get(timeout=60) - begun
        assert chat.ended() == "completed" and chat.next("tool.result")["status"] == "succeeded"
        return took * 1000


def open_files(pid: int) -> int:
    return len(list(Path(f"/proc/{pid}/fd").iterdir()))


def pausing(name: str, store: str, count: int) -> None:
    with Bench(store) as bench, ThreadPoolExecutor(CALLERS) as pool:
        api, gate = bench.replica()

        def pause(_: int) -> Chat:
            chat = Chat(api, "clerk").say(WORDS)
            chat.paused()
            return chat

        # These fill the pools and make the clients that any number of sessions share.
        list(pool.map(pause, range(WARM_UP)))
        memory, files = resident_mib(gate.pid), open_files(gate.pid)
        chats = list(pool.map(pause, range(count)))
        memory, files = resident_mib(gate.pid) - memory, open_files(gate.pid) - files
        assert sum(it["status"] == "requires_action" for it in api.all("/v1/sessions", limit=1000)) == WARM_UP + count
        bench.finish(chats[0])
    print(f"{name}: {count} paused sessions add {memory:.1f} MiB and {files} open files to the server")


def growing(name: str, store: str, stored_bytes: Callable[[], int], turns: int) -> None:
    with Bench(store) as bench:
        chat = Chat(bench.replica()[0], "clerk")
        sizes = []
        for count in [5, turns // 2, turns // 2]:
            for _ in range(count):
                bench.finish(chat.say(WORDS))
            sizes.append(stored_bytes())
    early, late = ((sizes[n + 1] - sizes[n]) / (turns // 2) for n in range(2))
    print(f"{name}: of {turns} turns, each of the later half stores {late:.0f} bytes, {late / early:.2f} of an earlier")


def resuming(name: str, store: str, count: int) -> None:
    with Bench(store) as bench:
        api, _ = bench.replica()
        for where in ["on one server", "with a second replica taking the approval"]:
            approver = api if where == "on one server" else bench.replica()[0]
            times = [bench.finish(Chat(api, "clerk").say(WORDS), approver) for _ in range(count)]
            figures = f"{statistics.median(times):.1f} ms, {max(times):.1f} at most"
            print(f"{name}: from an approval until the model has the result, {where}, {figures}")


def sqlite_bytes(path: str) -> int:
    """Every table's rows, as text: a file grows by whole pages."""
    with contextlib.closing(sqlite3.connect(path, timeout=60)) as db:
        return sum(map(len, db.iterdump()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--paused", type=int, default=10_000)
    parser.add_argument("--turns", type=int, default=200)
    parser.add_argument("--resumes", type=int, default=50)
    args = parser.parse_args()
    with Rig() as rig, Postgres(durable=True) as postgres:
        paused, grown, resumed = (str(rig.folder / f"{n}.db") for n in range(3))
        pausing("SQLite", paused, args.paused)
        pausing("PostgreSQL", postgres.create_database(), args.paused)
        growing("SQLite", grown, lambda: sqlite_bytes(grown), args.turns)
        resuming("SQLite", resumed, args.resumes)
        resuming("PostgreSQL", postgres.create_database(), args.resumes)


if __name__ == "__main__":
    main()
