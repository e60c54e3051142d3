"""The routes under /v1/calls. Each function becomes a method of both clients."""

import json
import time
import uuid
from collections.abc import Callable, Mapping
from typing import Any, TypeVar
from urllib.parse import quote

import httpx

from ._calls import Call, Claim, read_call, read_claim
from ._effects import Connection, Send, Sleep, Steps
from ._errors import ApiError, Unreachable

T = TypeVar("T")

#: Seconds of one waiting request: less than what proxies commonly allow an idle one.
LONGEST_POLL = 25.0


def submit(
    gate: Connection,
    tool: str,
    arguments: Mapping[str, Any] | None = None,
    *,
    idempotency_key: str | None = None,
    conversation: str | None = None,
    context: Any = None,
    snapshot: Any = None,
    job: Mapping[str, Any] | None = None,
    no_approver: bool | None = None,
    tainted: bool | None = None,
    direct: bool | None = None,
) -> Steps[Call]:
    """Makes a call. The gate runs its own tools; a function tool that may run comes back `approved`, to be claimed."""
    body = _given(
        tool=tool,
        arguments=dict(arguments or {}),
        agent=gate.agent,
        conversation=conversation,
        context=context,
        snapshot=snapshot,
        job=job and dict(job),
        no_approver=no_approver,
        tainted=tainted,
        direct=direct,
    )
    # With a key, sending again after a lost answer cannot make a second call.
    headers = {"Idempotency-Key": uuid.uuid4().hex if idempotency_key is None else idempotency_key}
    return _request(gate, "POST", "/v1/calls", read_call, body, headers=headers)


def get(gate: Connection, call_id: str, *, wait: float = 0) -> Steps[Call]:
    """Fetches a call, waiting up to `wait` seconds (`math.inf` will do) while it is pending or the gate runs it."""
    deadline = time.monotonic() + wait
    while True:
        poll = max(0.0, min(deadline - time.monotonic(), LONGEST_POLL))
        options: dict[str, Any] = {"params": {"wait": f"{poll:.3f}"}, "timeout": gate.timeout + poll}
        call = yield from _request(gate, "GET", _path(call_id), read_call, None, **options)
        is_with_gate = call.status in ("approved", "running") and call.raw.get("runs") == "at_once"
        if not (call.status == "pending" or is_with_gate) or time.monotonic() >= deadline:
            return call
        # A gate that is stopping answers at once.
        yield Sleep(0.05)


def calls(gate: Connection, *, status: str | None = None, tool: str | None = None) -> Steps[list[Call]]:
    """All the calls that this key may see, oldest first."""

    def read_page(page: Any) -> tuple[list[Call], str | None]:
        return [read_call(call) for call in page["data"]], page["next"]

    found: list[Call] = []
    cursor = None
    while True:
        params = _given(status=status, tool=tool, cursor=cursor)
        page, cursor = yield from _request(gate, "GET", "/v1/calls", read_page, None, params=params)
        found += page
        if cursor is None:
            return found


def approve(gate: Connection, call: Call, *, arguments: Mapping[str, Any] | None = None) -> Steps[Call]:
    """Approves the revision that `call` shows, with other `arguments` if given. An agent's key may not."""
    edit = None if arguments is None else dict(arguments)
    body = _given(decision="approve", revision=call.revision, arguments=edit)
    return _request(gate, "POST", _path(call.id, "/decision"), read_call, body, retry=False)


def reject(gate: Connection, call: Call, reason: str | None = None) -> Steps[Call]:
    """Rejects a pending call. The agent is told the reason."""
    body = _given(decision="reject", revision=call.revision, reason=reason)
    return _request(gate, "POST", _path(call.id, "/decision"), read_call, body, retry=False)


def withdraw(gate: Connection, call_id: str) -> Steps[Call]:
    """Gives up a call that has not started to run."""
    return _request(gate, "POST", _path(call_id, "/withdraw"), read_call, None, retry=False)


def claim(gate: Connection, call_id: str) -> Steps[Claim]:
    """Takes an approved call of a function tool. One claim wins; any other gets an `ApiError` with status 409."""
    return _request(gate, "POST", _path(call_id, "/claim"), read_claim, None)


def renew(gate: Connection, claim: Claim) -> Steps[Call]:
    """Renews a claim's lease. A call whose lease lapses becomes `unknown`."""
    return _request(gate, "POST", _path(claim.call.id, "/lease"), read_call, {"lease": claim.lease}, retry=False)


def report(gate: Connection, claim: Claim, result: Any = None, *, is_error: bool = False) -> Steps[Call]:
    """Records how a claimed call ended, even one that has become `unknown`."""
    body = {"lease": claim.lease, "result": result, "is_error": is_error}
    return _request(gate, "POST", _path(claim.call.id, "/result"), read_call, body)


def _given(**fields: Any) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None}


def _path(call_id: str, action: str = "") -> str:
    return f"/v1/calls/{quote(call_id, safe='')}{action}"


def _request(
    gate: Connection, method: str, path: str, read: Callable[[Any], T], body: Any, *, retry: bool = True, **options: Any
) -> Steps[T]:
    content = None if body is None else json.dumps(body, allow_nan=False, separators=(",", ":"))
    send = Send(method, path, {"content": content, "timeout": gate.timeout} | options)
    response = yield from _reach(gate, send, retry)
    if not response.is_success:
        raise _refusal(response)
    try:
        return read(response.json())
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise ApiError(response.status_code, f"this is not an askfirst answer ({error!r})") from error


def _reach(gate: Connection, send: Send, may_repeat: bool) -> Steps[httpx.Response]:
    deadline, backoff = None, 0.05
    while True:
        response: httpx.Response | None = None
        try:
            response = yield send
        except httpx.LocalProtocolError:
            # Its text would quote the header, which may be the key.
            raise ValueError("the key or the idempotency key cannot be sent in a header") from None
        except httpx.RequestError as error:
            fault = f"{type(error).__name__}: {error}"
        deadline = deadline or time.monotonic() + gate.retry_for
        pause = backoff
        if response is None or response.status_code in (502, 503, 504):
            if not may_repeat or time.monotonic() + pause > deadline:
                cause = fault if response is None else _refusal(response).detail
                raise Unreachable(f"the gate at {gate.url} is not available: {cause}")
        else:
            # A request that was refused for its rate was not carried out, so any may be sent again.
            asked = _retry_after(response) if response.status_code == 429 else None
            pause = max(pause, asked or 0)
            if asked is None or time.monotonic() + pause > deadline:
                return response
        yield Sleep(pause)
        backoff = min(backoff * 2, 1.0)


def _retry_after(response: httpx.Response) -> float | None:
    seconds = response.headers.get("Retry-After", "")
    return float(seconds) if seconds.isdecimal() else None


def _refusal(response: httpx.Response) -> ApiError:
    try:
        problem = response.json()
        detail, kind = str(problem["detail"]), problem.get("type")
    except (LookupError, TypeError, ValueError):
        detail, kind = response.reason_phrase, None
    return ApiError(response.status_code, detail, kind, _retry_after(response))
