"""Kills gates at random moments while calls are parked, approved and sent, and checks that no promise broke.

.cache/venv/bin/python bench/crash.py [--store sqlite|postgres] [--calls N] [--kills N] [--restarts N] [--break-claim]

Two replicas share the store. Half of the calls come through the API and half through MCP, and each vote and each
pick-up races itself. A restart of PostgreSQL is as abrupt as a crash; for SQLite it is the death of every process that
has the file open. The run goes on until it has reached all three counts, and exits 1 if a promise broke.
"""

import argparse
import asyncio
import contextlib
import itertools
import json
import random
import sqlite3
import sys
import time
from collections import Counter
from collections.abc import Callable

from crash_rig import Replica, Upstream, request
from rig import HERE, Json, Rig

sys.path.append(str(HERE.parent / "tests"))
from support.postgres import Postgres

AGENTS = 8
VOTERS = ["manager", "director"]
# Nothing in a sound run takes this long, not even a lapsing lease.
STALL = 120

UNDO_CLAIM_SQLITE = """
CREATE TRIGGER undo_claim AFTER UPDATE ON calls WHEN new.status = 'running'
BEGIN UPDATE calls SET status = 'approved', due_at = expires_at WHERE id = new.id; END
"""
UNDO_CLAIM_POSTGRES = """
CREATE FUNCTION undo_claim() RETURNS trigger LANGUAGE plpgsql AS
$$ BEGIN new.status := 'approved'; new.due_at := new.expires_at; RETURN new; END $$;
CREATE TRIGGER undo_claim BEFORE UPDATE ON calls FOR EACH ROW WHEN (new.status = 'running') EXECUTE FUNCTION undo_claim()
"""


class Broken(Exception):
    """A promise did not hold."""


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise Broken(otherwise)


class Run:
    def __init__(self, rig: Rig, postgres: Postgres | None, goals: argparse.Namespace) -> None:
        self.rig, self.postgres, self.goals = rig, postgres, goals
        self.dice = random.Random(goals.seed)
        self.replicas = [Replica(rig), Replica(rig)]
        self.upstream = Upstream(self.dice)
        self.keys: dict[str, str] = {}
        self.numbers = itertools.count()
        # What the gate has acknowledged: the number of each parked call, votes, and rejections.
        self.parked: dict[str, int] = {}
        self.votes: set[tuple[str, str]] = set()
        self.rejected: set[str] = set()
        self.approved: list[str] = []
        self.kills = self.restarts = 0

    def prepare(self, url: str) -> None:
        store = self.postgres.create_database() if self.postgres else str(self.rig.folder / "store.db")
        policy = {
            "servers": {"bank": {"url": url}},
            "tool_policy_defaults": {"default": "ask"},
            "rules": [{"name": "two people", "tool": "pay_much", "then": "ask", "approvers": {"count": 2}}],
            "agents": {"clerk": {}},
            "approvals": {"hold": "0s"},
            "limits": {"pending": 10_000_000},
        }
        self.rig.configure(policy, store)
        for name in VOTERS:
            self.rig.askfirst("people", "add", name, "--access", "approver")
            self.keys[name] = self.rig.askfirst("keys", "create", "--for", name)
        self.keys["agent"] = self.rig.askfirst("keys", "create", "--for", "owner", "--agent", "clerk")
        if self.goals.break_claim and self.postgres:
            self.postgres.sql(UNDO_CLAIM_POSTGRES, store)
        elif self.goals.break_claim:
            with contextlib.closing(sqlite3.connect(store)) as db:
                db.executescript(UNDO_CLAIM_SQLITE)

    def is_done(self) -> bool:
        goals = self.goals
        return all([len(self.approved) >= goals.calls, self.kills >= goals.kills, self.restarts >= goals.restarts])

    async def ask(self, who: str, path: str, body: Json | None = None, **headers: str) -> tuple[int, Json]:
        """Repeats a request, on either replica, until one answers."""
        async with asyncio.timeout(STALL):
            while True:
                if port := self.dice.choice(self.replicas).port:
                    with contextlib.suppress(OSError, EOFError):
                        status, answer = await request(port, path, self.keys[who], body, headers)
                        if status < 500:
                            require(status in (200, 202, 409), f"{path} answered {status}: {answer}")
                            return status, answer
                await asyncio.sleep(0.02)

    async def over_mcp(self, tool: str, arguments: Json) -> Json:
        """The `id` and `status` of a call that has no result; else only a status."""
        message = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": tool, "arguments": arguments}}
        async with asyncio.timeout(STALL):
            while True:
                result = (await self.ask("agent", "/mcp", message))[1].get("result", {"isError": True})
                if call := result.get("_meta", {}).get("askfirst/call"):
                    return dict(call)
                if not result.get("isError"):
                    return {"status": "succeeded"}
                await asyncio.sleep(0.02)

    async def vote(self, call: str, voter: str, decision: str) -> None:
        ballots = [self.ask(voter, f"/v1/calls/{call}/decision", {"decision": decision}) for _ in range(2)]
        taken = [status for status, _ in await asyncio.gather(*ballots)].count(200)
        require(taken <= 1, f"{voter}'s vote on {call} was taken twice")
        if taken and decision == "approve":
            self.votes.add((call, voter))
        elif taken:
            self.rejected.add(call)

    async def pick_up(self, call: str) -> None:
        async with asyncio.timeout(STALL):
            while (await self.over_mcp("askfirst_resume", {"id": call}))["status"] == "approved":
                await asyncio.sleep(0.02)

    async def agent(self) -> None:
        while not self.is_done():
            number = next(self.numbers)
            tool, voters = self.dice.choice([("pay", VOTERS[:1]), ("pay", VOTERS[1:]), ("pay_much", VOTERS)])
            arguments, by_mcp = {"n": number}, number % 2 == 0
            if by_mcp:
                parked = await self.over_mcp(tool, arguments)
            else:
                body = {"tool": tool, "arguments": arguments}
                _, parked = await self.ask("agent", "/v1/calls", body, idempotency_key=str(number))
            require(parked["status"] == "pending", f"call {number} did not wait: {parked}")
            call = parked["id"]
            self.parked[call] = number
            for voter in voters[:-1]:
                await self.vote(call, voter, "approve")
            # Some calls are left one vote short.
            last = self.dice.choices(["approve", "reject", None], [18, 1, 1])[0]
            if last == "approve":
                self.upstream.allowed.add(number)
            if last:
                await self.vote(call, voters[-1], last)
            if by_mcp:
                await asyncio.gather(self.pick_up(call), self.over_mcp(tool, arguments))
            if last == "approve":
                self.approved.append(call)
                if len(self.approved) % 500 == 0:
                    print(f"{len(self.approved)} approved, {self.kills} kills", file=sys.stderr)

    async def after_calls(self, count: float, unless: Callable[[], bool] = bool) -> None:
        goal = len(self.approved) + count
        await until(lambda: len(self.approved) >= goal or self.is_done() or unless())

    async def killer(self, replica: Replica) -> None:
        """Spreads this replica's share of the kills over the calls."""
        while True:
            await replica.start()
            if self.is_done():
                return
            calls = self.dice.uniform(0, 3 * self.goals.calls / max(self.goals.kills, 1))
            await self.after_calls(calls, unless=lambda: not replica.port)
            await asyncio.sleep(self.dice.uniform(0, 0.03))
            killed = await replica.kill()
            self.kills += killed

    async def restarter(self) -> None:
        while self.restarts < self.goals.restarts:
            await self.after_calls(self.goals.calls / (self.goals.restarts + 1))
            if self.postgres:
                await asyncio.to_thread(self.postgres.restart, "immediate")
            else:
                await asyncio.gather(*(replica.kill() for replica in self.replicas))
            self.restarts += 1

    async def stored(self, query: str = "") -> dict[str, Json]:
        calls: dict[str, Json] = {}
        cursor = ""
        while True:
            _, page = await self.ask(VOTERS[0], f"/v1/calls?limit=1000{query}{cursor}")
            calls |= {call["id"]: call for call in page["data"]}
            if not page["next"]:
                return calls
            cursor = f"&cursor={page['next']}"

    async def audit(self) -> Counter[str]:
        """Gives how the approved calls ended."""
        async with asyncio.timeout(STALL):
            while await self.stored("&status=approved") or await self.stored("&status=running"):
                await asyncio.sleep(0.5)
        calls, sent = await self.stored(), self.upstream.sent
        for call, number in self.parked.items():
            require(calls.get(call, {}).get("arguments") == {"n": number}, f"the parked call {call} is lost")
        for call, voter in self.votes:
            require(voter in calls[call]["votes"], f"{voter}'s vote on {call} is lost")
        for call in self.rejected:
            require(calls[call]["status"] == "rejected", f"the rejection of {call} is lost")
        for call in self.approved:
            status, count = calls[call]["status"], sent[self.parked[call]]
            possible = {"succeeded": [1], "unknown": [0, 1], "failed": [0]}.get(status, [])
            require(count in possible, f"{call} is {status}, and was sent {count} times")
        _, verdict = await self.ask(VOTERS[0], "/v1/log/verify")
        require(verdict["ok"], f"the log does not verify: {verdict}")
        return Counter(calls[call]["status"] for call in self.approved) + Counter(records=verdict["records"])

    async def work(self) -> Counter[str]:
        killers = map(self.killer, self.replicas)
        await asyncio.gather(self.restarter(), *killers, *(self.agent() for _ in range(AGENTS)))
        return await self.audit()

    async def main(self) -> Json:
        self.prepare(await self.upstream.listen())
        begun, work = time.monotonic(), asyncio.create_task(self.work())
        try:
            await until(lambda: work.done() or self.upstream.breach)
            require(not self.upstream.breach, self.upstream.breach)
            endings = work.result()
        finally:
            work.cancel()
            await asyncio.gather(*(replica.close() for replica in self.replicas))
        counts = {"approved": len(self.approved), "kills": self.kills, "restarts": self.restarts}
        counts |= {"parked": len(self.parked), "votes": len(self.votes), "sent": self.upstream.sent.total()}
        return counts | dict(endings) | {"seconds": round(time.monotonic() - begun)}


async def until(condition: Callable[[], object]) -> None:
    while not condition():
        await asyncio.sleep(0.01)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--store", choices=["sqlite", "postgres"], help="default: one after the other")
    parser.add_argument("--calls", type=int, default=10_000, help="approved calls")
    parser.add_argument("--kills", type=int, default=500)
    parser.add_argument("--restarts", type=int, default=10, help="of the database")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--break-claim", action="store_true", help="undo each claim by a trigger: the run must fail")
    goals = parser.parse_args()
    for store in [goals.store] if goals.store else ["sqlite", "postgres"]:
        with Rig() as rig:
            postgres = rig.enter_context(Postgres(durable=True)) if store == "postgres" else None
            try:
                counts = asyncio.run(Run(rig, postgres, goals).main())
            except Broken as broken:
                raise SystemExit(f"{store}: BROKEN: {broken}") from None
            except TimeoutError:
                raise SystemExit(f"{store}: BROKEN: a call made no progress for {STALL} s") from None
        print(
            f"{store}: none sent twice or unapproved, nothing lost, the log verifies: {json.dumps(counts)}", flush=True
        )


if __name__ == "__main__":
    main()
