"""What the gate answers with."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True, kw_only=True)
class Call:
    """A tool call, and what has become of it. `status` may be a word that this package does not know."""

    id: str
    revision: int
    status: str
    tool: str
    arguments: dict[str, Any]
    #: The policy's word: `allow`, `ask` or `deny`.
    decision: str | None
    #: Whether an approver changed `arguments`.
    edited: bool
    #: Why it was denied or rejected, or is pending again.
    reason: str | None
    result: Any
    #: Every field that the gate sent, such as `because`, `preview` and `expires_at`.
    raw: Mapping[str, Any] = field(repr=False, compare=False)


@dataclass(frozen=True, kw_only=True)
class Claim:
    """The one right to run a call. Run `call.arguments`, renew within `lease_seconds`, and report."""

    call: Call
    snapshot: Any
    lease: str = field(repr=False)
    lease_seconds: float


def read_call(body: Any) -> Call:
    return Call(
        id=body["id"],
        revision=body["revision"],
        status=body["status"],
        tool=body["tool"],
        arguments=dict(body["arguments"]),
        decision=body.get("decision"),
        edited=body.get("original_arguments") is not None,
        reason=body.get("reason"),
        result=body.get("result"),
        raw=body,
    )


def read_claim(body: Any) -> Claim:
    lease, seconds = body.pop("lease"), float(body["lease_seconds"])
    if body["status"] != "running" or not lease:
        raise ValueError("a claim must be running, under a lease")
    return Claim(call=read_call(body), snapshot=body.get("snapshot"), lease=lease, lease_seconds=seconds)
