"""The crash run's agents and people: they make calls, answer them, and change rights, grants and budgets."""

import asyncio
import contextlib
import itertools
import json
import random
import time
from collections import Counter
from pathlib import Path

from crash_referee import HIGH_BUDGET, LOW_BUDGET, Call, Referee, Right
from crash_rig import Replica
from rig import Json, Rig

# Nothing in a sound run takes this long, not even a lapsing lease or a frozen database.
STALL = 180
PEOPLE = {"manager": "approver", "director": "approver", "deputy": "approver", "clerk": "member"}
# The kinds of call, and how common each is.
MIX = {"pay": 8, "pay_much": 3, "pay_abroad": 2, "pay_often": 3, "pay_little": 4}


class Broken(Exception):
    """A promise did not hold."""


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise Broken(otherwise)


def policy(upstream: str, budget: int) -> Json:
    limit = {"total": budget, "of": "args.amount", "by": "args.order", "per": "1d"}
    return {
        "servers": {"bank": {"url": upstream}},
        "tools": {"budget": {"does": "read"}},
        "tool_policy_defaults": {"default": "ask"},
        "rules": [
            {"name": "two people", "tool": "pay_much", "then": "ask", "approvers": {"count": 2}},
            {"name": "traders", "tool": "pay_abroad", "when": "!('trader' in caller.roles)", "then": "deny"},
            {"name": "small", "tool": "pay_little", "then": "approve", "max": limit},
            # So that a replica can be asked which budget it holds.
            {"name": "mark", "tool": "budget", "then": "deny", "reason": f"the budget is {budget}"},
        ],
        "agents": {"clerk": {}},
        "approvals": {"hold": "0s", "notify": False},
        "limits": {"pending": 10_000_000},
    }


class Load:
    def __init__(self, rig: Rig, dice: random.Random, replicas: list[Replica]) -> None:
        self.rig, self.dice, self.replicas = rig, dice, replicas
        self.referee = Referee()
        self.upstream = ""
        self.keys: dict[str, str] = {}
        self.numbers = itertools.count()
        # What the gate has acknowledged.
        self.votes: set[tuple[str, str]] = set()
        self.rejected: set[str] = set()
        self.denied: set[str] = set()
        self.approved: list[Call] = []
        self.counts: Counter[str] = Counter()

    def prepare(self, upstream: str, store: str) -> None:
        self.upstream = upstream
        self.rig.configure(policy(upstream, HIGH_BUDGET), store)
        for name, access in PEOPLE.items():
            self.rig.askfirst("people", "add", name, "--access", access, "--role", "trader")
        for name in [*PEOPLE, "owner"]:
            agent = ["--agent", "clerk"] if name == "clerk" else []
            self.keys[name] = self.rig.askfirst("keys", "create", "--for", name, *agent)

    async def ask(
        self, who: str, line: str, body: Json | None = None, key: int | None = None, of: Replica | None = None
    ) -> tuple[int, Json]:
        """Repeats a request, on either replica, until one answers."""
        async with asyncio.timeout(STALL):
            while True:
                if (replica := of or self.dice.choice(self.replicas)).port:
                    with contextlib.suppress(OSError, EOFError):
                        status, answer = await replica.request(line, self.keys[who], body, key)
                        if status < 500 and status != 429:
                            is_refusal = (status, who) in [(403, "deputy"), (404, "manager")]
                            require(status in (200, 202, 409) or is_refusal, f"{line} answered {status}: {answer}")
                            return status, answer
                await asyncio.sleep(0.02)

    async def over_mcp(self, tool: str, arguments: Json) -> Json:
        """The `id` and `status` of a call that has no result; else only a status."""
        message = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": tool, "arguments": arguments}}
        async with asyncio.timeout(STALL):
            while True:
                result = (await self.ask("clerk", "POST /mcp", message))[1].get("result", {"isError": True})
                if call := result.get("_meta", {}).get("askfirst/call"):
                    return dict(call)
                if not result.get("isError"):
                    return {"status": "succeeded"}
                await asyncio.sleep(0.02)

    def new_call(self, tool: str) -> Call:
        number = next(self.numbers)
        arguments = {"n": number, "order": number // 30, "amount": self.dice.randint(1, 4)}
        call = self.referee.calls[number] = Call(number, tool, arguments)
        return call

    async def submit(self, call: Call, by_mcp: bool) -> str:
        if by_mcp:
            answer = await self.over_mcp(call.tool, call.arguments)
        else:
            body = {"tool": call.tool, "arguments": call.arguments}
            _, answer = await self.ask("clerk", "POST /v1/calls", body, key=call.number)
        call.id = answer.get("id", "")
        return str(answer["status"])

    async def vote(self, call: Call, voter: str, decision: str, **more: Json) -> None:
        """One vote in four races itself."""
        ballot = {"decision": decision} | more
        copies = range(2 if self.dice.random() < 0.25 else 1)
        answers = await asyncio.gather(*(self.ask(voter, f"POST /v1/calls/{call.id}/decision", ballot) for _ in copies))
        taken = [status for status, _ in answers].count(200)
        # The deputy's vote may lapse between the two.
        if voter == "deputy":
            return
        require(taken <= 1, f"{voter}'s vote on {call.id} was taken twice")
        if taken and decision == "approve":
            self.votes.add((call.id, voter))
        elif taken:
            self.rejected.add(call.id)

    async def pick_up(self, call: Call) -> str:
        async with asyncio.timeout(STALL):
            while (status := (await self.over_mcp("askfirst_resume", {"id": call.id}))["status"]) == "approved":
                await asyncio.sleep(0.02)
            return str(status)

    async def status_after(self, call: Call, seconds: float) -> str:
        """Gives an approved call this long to end. It polls, since no replica lives through a long `wait`."""
        deadline = time.monotonic() + seconds
        while True:
            status = str((await self.ask("owner", f"GET /v1/calls/{call.id}"))[1]["status"])
            if status not in ("approved", "running") or time.monotonic() >= deadline:
                return status
            await asyncio.sleep(0.05)

    async def one_call(self) -> None:
        [tool] = self.dice.choices(list(MIX), list(MIX.values()))
        call, referee = self.new_call(tool), self.referee
        # A call that needs no person is sent again after a kill, which only an idempotency key makes the same call.
        has_no_person = tool in ("pay_often", "pay_little")
        by_mcp = not has_no_person and self.dice.random() < 0.5
        call.may_run, call.is_on_budget = has_no_person, tool == "pay_little"
        call.needs = {"pay_often": [referee.grant], "pay_abroad": [referee.trader]}.get(tool, [])
        call.may_start_now()
        status = await self.submit(call, by_mcp)
        if status == "denied" and tool == "pay_abroad":
            call.may_run = False
            self.denied.add(call.id)
            self.counts["denied for want of a role"] += 1
        elif status != "pending":
            require(has_no_person, f"call {call.number} did not wait: it is {status}")
            self.note_approved(call, "by a grant" if tool == "pay_often" else "by a budget")
        else:
            if has_no_person:
                call.may_run, call.is_on_budget, call.needs = False, False, []
            await self.answer(call, by_mcp)

    async def answer(self, call: Call, by_mcp: bool) -> None:
        if call.tool == "pay_much":
            await self.vote(call, "director", "approve")
        # Some calls are left one vote short.
        [last] = self.dice.choices(["approve", "reject", None], [38, 1, 1])
        call.may_run = last == "approve"
        voter = "deputy" if call.may_run and call.tool == "pay" and self.dice.random() < 0.5 else "manager"
        if voter == "deputy":
            call.needs = [self.referee.deputy]
        call.may_start_now()
        if last:
            await self.vote(call, voter, last)
        if by_mcp:
            if call.needs:
                # Time for the right to go, between the approval and the start.
                await asyncio.sleep(self.dice.uniform(0, 0.2))
            call.may_start_now()
            # A repeat races the pick-up, and joins it or is parked anew.
            repeats = [self.over_mcp(call.tool, call.arguments)] if self.dice.random() < 0.25 else []
            await asyncio.gather(self.pick_up(call), *repeats)
        if call.needs:
            status = await self.status_after(call, seconds=0 if voter == "deputy" else 20)
            if status in ("pending", "approved", "denied"):
                self.counts["held back for want of a right"] += status != "approved"
                return
        if call.may_run:
            self.note_approved(call, "by people")

    def note_approved(self, call: Call, how: str) -> None:
        self.approved.append(call)
        self.counts[how] += 1

    async def set_rights(self, right: Right, name: str, rights: Json) -> None:
        """Takes the right away for a while, by giving the person these."""
        await self.ask("owner", f"PUT /v1/people/{name}", rights)
        right.end()
        await self.pause()
        right.give()
        await self.ask("owner", f"PUT /v1/people/{name}", {"access": PEOPLE[name], "roles": ["trader"]})
        await self.pause(8)

    async def change_deputy(self) -> None:
        await self.set_rights(self.referee.deputy, "deputy", {"access": "viewer", "roles": ["trader"]})

    async def change_trader(self) -> None:
        await self.set_rights(self.referee.trader, "clerk", {"access": "member", "roles": []})

    async def change_grant(self) -> None:
        """Makes a grant, and then revokes it or lets it expire."""
        call, right, expires = self.new_call("pay_often"), self.referee.grant, self.dice.random() < 0.3
        call.may_run, call.needs = True, [right]
        call.may_start_now()
        if await self.submit(call, by_mcp=False) == "pending":
            call.needs = []
            right.give()
            await self.vote(call, "manager", "approve", grant={"whole_tool": True, "for": "1s" if expires else "1h"})
            # The grant may start only with its call.
            await self.status_after(call, seconds=20)
            if expires:
                right.end(after=1.05)
                await asyncio.sleep(1.5)
        await self.pause(5)
        for grant in (await self.ask("manager", "GET /v1/grants"))[1]["data"]:
            await self.ask("manager", f"DELETE /v1/grants/{grant['id']}")
        right.end()
        await self.pause()

    async def change_budget(self) -> None:
        await self.set_budget(LOW_BUDGET)
        self.referee.high_budget.end()
        await self.pause(6)
        self.referee.high_budget.give()
        await self.set_budget(HIGH_BUDGET)
        await self.pause(6)

    async def set_budget(self, budget: int) -> None:
        """Returns once both replicas hold it. Each is asked twice, since one that was starting may set the other back."""
        config = Path(self.rig.env["ASKFIRST_CONFIG"])
        draft = config.with_suffix(".draft")
        draft.write_text(json.dumps(policy(self.upstream, budget)))
        draft.replace(config)
        question = {"tool": "budget", "arguments": {}}
        async with asyncio.timeout(STALL):
            for replica in self.replicas * 2:
                while f"the budget is {budget}" not in str(
                    await self.ask("clerk", "POST /v1/decide", question, of=replica)
                ):
                    await asyncio.sleep(0.1)

    async def pause(self, longest: float = 1) -> None:
        await asyncio.sleep(self.dice.uniform(0.1, longest))
