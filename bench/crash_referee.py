"""What the crash run holds each call to when it reaches the upstream. It knows only what the driver has done.

A right counts as gone from when the gate acknowledged its removal, until the driver begins to give it back. A call that
needs it is a breach if it could not have started before the one, and arrives before the other.
"""

import math
import time
from collections import Counter
from dataclasses import dataclass, field

# What one order's small payments may add up to.
LOW_BUDGET, HIGH_BUDGET = 10, 20


@dataclass
class Right:
    name: str
    gone_from: float = math.inf
    changes: int = 0

    def give(self) -> None:
        self.gone_from = math.inf
        self.changes += 1

    def end(self, after: float = 0) -> None:
        self.gone_from = min(self.gone_from, time.monotonic() + after)


@dataclass
class Call:
    number: int
    tool: str
    arguments: dict[str, int]
    id: str = ""
    # Its last vote is on its way, or further; or else it has a grant or a budget to run on.
    may_run: bool = False
    needs: list[Right] = field(default_factory=list)
    is_on_budget: bool = False
    # It cannot have started before this.
    earliest: float = 0

    def may_start_now(self) -> None:
        self.earliest = time.monotonic()


class Referee:
    def __init__(self) -> None:
        self.calls: dict[int, Call] = {}
        self.deputy = Right("a vote of someone who could no longer approve")
        self.trader = Right("a role that its caller no longer had")
        self.grant = Right("a grant that was revoked or had expired", gone_from=0)
        self.high_budget = Right("the higher budget")
        self.spent: Counter[int] = Counter()
        self.breach = ""

    def note_arrival(self, number: int, times: int) -> None:
        if fault := self.fault(self.calls[number], times):
            self.breach = self.breach or f"call {number} was sent {fault}"

    def fault(self, call: Call, times: int) -> str:
        if times > 1:
            return "twice"
        if not call.may_run:
            return "unapproved"
        for right in call.needs:
            if right.gone_from < call.earliest:
                return f"on {right.name}"
        if call.is_on_budget:
            order = call.arguments["order"]
            self.spent[order] += call.arguments["amount"]
            if self.spent[order] > (LOW_BUDGET if self.high_budget.gone_from < call.earliest else HIGH_BUDGET):
                return "over its budget"
        return ""
