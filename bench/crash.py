"""Kills gates at random moments while calls are parked, approved and sent, and checks that no promise broke.

.cache/venv/bin/python bench/crash.py [--store sqlite|postgres] [--calls N] [--kills N] [--restarts N] [--freezes N]

Two replicas share the store. Calls come through the API and through MCP, and are approved by people, by a grant or by a
rule's budget. Meanwhile an approver loses and regains access, the caller a role, grants are made and end, and the budget
is lowered and raised. A restart of PostgreSQL is as abrupt as a crash; for SQLite it is the death of every process that
has the file open. A freeze stops PostgreSQL until every timeout has passed. The run goes on until it has reached all of
its counts, and exits 1 if a promise broke.
"""

import argparse
import asyncio
import contextlib
import json
import math
import random
import sqlite3
import sys
import time
from collections import Counter
from collections.abc import Awaitable, Callable

from crash_load import STALL, Broken, Load, require
from crash_rig import Replica, Upstream
from rig import HERE, Json, Rig

sys.path.append(str(HERE.parent / "tests"))
from support.postgres import Postgres

FREEZE = 25

# Triggers that make the store forget something. With any of them the run must fail.
UNDO_CLAIM_SQLITE = """
CREATE TRIGGER undo_claim AFTER UPDATE ON calls WHEN new.status = 'running'
BEGIN UPDATE calls SET status = 'approved', due_at = expires_at WHERE id = new.id; END
"""
UNDO_CLAIM_POSTGRES = """
CREATE FUNCTION undo_claim() RETURNS trigger LANGUAGE plpgsql AS
$$ BEGIN new.status := 'approved'; new.due_at := new.expires_at; RETURN new; END $$;
CREATE TRIGGER undo_claim BEFORE UPDATE ON calls FOR EACH ROW WHEN (new.status = 'running') EXECUTE FUNCTION undo_claim()
"""
IGNORE_SQLITE = "CREATE TRIGGER forget BEFORE {} BEGIN SELECT RAISE(IGNORE); END"
IGNORE_POSTGRES = """
CREATE FUNCTION forget() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RETURN NULL; END $$;
CREATE TRIGGER forget BEFORE {} FOR EACH ROW EXECUTE FUNCTION forget()
"""
FORGOTTEN = {
    "access": "UPDATE OF access ON people",
    "grants": "DELETE ON grants",
    "budgets": "INSERT ON rule_uses",
}


class Run:
    def __init__(self, rig: Rig, postgres: Postgres | None, goals: argparse.Namespace) -> None:
        self.rig, self.postgres, self.goals = rig, postgres, goals
        self.dice = random.Random(goals.seed)
        self.replicas = [Replica(rig), Replica(rig)]
        self.load = Load(rig, self.dice, self.replicas)
        self.referee = self.load.referee
        self.upstream = Upstream(self.dice, lambda n: self.referee.note_arrival(n, self.upstream.sent[n]))
        self.kills = 0
        self.deadline = time.monotonic() + goals.minutes * 60
        self.upsets = ["restart"] * goals.restarts + ["freeze"] * (goals.freezes if postgres else 0)
        self.dice.shuffle(self.upsets)
        self.done_upsets: Counter[str] = Counter()

    def sabotage(self, store: str) -> None:
        if self.goals.break_claim:
            script = UNDO_CLAIM_POSTGRES if self.postgres else UNDO_CLAIM_SQLITE
        elif self.goals.forget:
            script = (IGNORE_POSTGRES if self.postgres else IGNORE_SQLITE).format(FORGOTTEN[self.goals.forget])
        else:
            return
        if self.postgres:
            self.postgres.sql(script, store)
        else:
            with contextlib.closing(sqlite3.connect(store)) as db:
                db.executescript(script)

    def is_done(self) -> bool:
        if time.monotonic() > self.deadline:
            return True
        is_upset = self.done_upsets.total() == len(self.upsets)
        return len(self.load.approved) >= self.goals.calls and self.kills >= self.goals.kills and is_upset

    async def repeat(self, step: Callable[[], Awaitable[None]]) -> None:
        while not self.is_done():
            await step()

    async def after_calls(self, count: float, unless: Callable[[], bool] = bool) -> None:
        goal = len(self.load.approved) + count
        await until(lambda: len(self.load.approved) >= goal or self.is_done() or unless())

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

    async def upsetter(self) -> None:
        for upset in self.upsets:
            await self.after_calls(self.goals.calls / (len(self.upsets) + 1))
            if self.is_done():
                return
            if not self.postgres:
                await asyncio.gather(*(replica.kill() for replica in self.replicas))
            elif upset == "restart":
                await asyncio.to_thread(self.postgres.restart, "immediate")
            else:
                with self.postgres.frozen():
                    await asyncio.sleep(FREEZE)
            self.done_upsets[upset] += 1
            print(f"{len(self.load.approved)} approved, {self.kills} kills", file=sys.stderr)

    async def stored(self, query: str = "") -> dict[str, Json]:
        calls: dict[str, Json] = {}
        cursor = ""
        while True:
            _, page = await self.load.ask("owner", f"GET /v1/calls?limit=1000{query}{cursor}")
            calls |= {it["id"]: {name: it[name] for name in ["arguments", "status", "votes"]} for it in page["data"]}
            if not page["next"]:
                return calls
            cursor = f"&cursor={page['next']}"

    async def audit(self) -> Counter[str]:
        """Gives how the approved calls ended."""
        load, sent = self.load, self.upstream.sent
        async with asyncio.timeout(STALL):
            while {it.id for it in load.approved} & set(await self.stored("&status=approved")):
                await asyncio.sleep(0.5)
            while await self.stored("&status=running"):
                await asyncio.sleep(0.5)
        calls = await self.stored()
        # A denial stands without the store, so one that is given while the database is down has no row.
        unstored = load.denied - calls.keys()
        load.counts["denied without the store"] = len(unstored)
        for call in self.referee.calls.values():
            if call.id and call.id not in unstored:
                is_kept = calls.get(call.id, {}).get("arguments") == call.arguments
                require(is_kept, f"the call {call.id} is lost")
        for id, voter in load.votes:
            require(voter in calls[id]["votes"], f"{voter}'s vote on {id} is lost")
        for id in load.rejected:
            require(calls[id]["status"] == "rejected", f"the rejection of {id} is lost")
        for call in load.approved:
            status, count = calls[call.id]["status"], sent[call.number]
            possible = {"succeeded": [1], "unknown": [0, 1], "failed": [0]}.get(status, [])
            require(count in possible, f"{call.id} is {status}, and was sent {count} times")
        _, verdict = await load.ask("owner", "GET /v1/log/verify")
        require(verdict["ok"], f"the log does not verify: {verdict}")
        return Counter(calls[call.id]["status"] for call in load.approved) + Counter(records=verdict["records"])

    async def work(self) -> Counter[str]:
        load = self.load
        steps = [load.change_deputy, load.change_trader, load.change_grant, load.change_budget]
        steps += [load.one_call] * self.goals.agents
        await asyncio.gather(self.upsetter(), *map(self.killer, self.replicas), *map(self.repeat, steps))
        return await self.audit()

    async def main(self) -> Json:
        store = self.postgres.create_database() if self.postgres else str(self.rig.folder / "store.db")
        self.load.prepare(await self.upstream.listen(), store)
        self.sabotage(store)
        referee, begun, work = self.referee, time.monotonic(), asyncio.create_task(self.work())
        try:
            await until(lambda: work.done() or referee.breach)
            require(not referee.breach, referee.breach)
            endings = work.result()
        finally:
            work.cancel()
            await asyncio.gather(*(replica.close() for replica in self.replicas))
        return {
            "approved": len(self.load.approved),
            **self.load.counts,
            "kills": self.kills,
            "restarts": self.done_upsets["restart"],
            "freezes": self.done_upsets["freeze"],
            "rights lost": referee.deputy.changes + referee.trader.changes,
            "grants ended": referee.grant.changes,
            "budgets lowered": referee.high_budget.changes,
            "calls": len(referee.calls),
            "sent": self.upstream.sent.total(),
            **endings,
            "seconds": round(time.monotonic() - begun),
        }


async def until(condition: Callable[[], object]) -> None:
    while not condition():
        await asyncio.sleep(0.02)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--store", choices=["sqlite", "postgres"], help="default: one after the other")
    parser.add_argument("--calls", type=int, default=50_000, help="approved calls")
    parser.add_argument("--kills", type=int, default=500)
    parser.add_argument("--restarts", type=int, default=10, help="of the database")
    parser.add_argument("--freezes", type=int, default=2, help="of PostgreSQL")
    parser.add_argument("--agents", type=int, default=96, help="calls under way at once")
    parser.add_argument("--minutes", type=float, default=math.inf, help="stop then, whatever the counts")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--break-claim", action="store_true", help="undo each claim by a trigger: the run must fail")
    parser.add_argument("--forget", choices=list(FORGOTTEN), help="drop these changes by a trigger: the run must fail")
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
        verdict = "none sent twice, unapproved or past a right, nothing lost, the log verifies"
        print(f"{store}: {verdict}: {json.dumps(counts)}", flush=True)


if __name__ == "__main__":
    main()
