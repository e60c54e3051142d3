"""Submit, claim, run, report: the one path by which the decorator and every adapter run a function."""

import dataclasses
import hashlib
import inspect
import json
import logging
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from . import _api
from ._calls import Call, Claim
from ._effects import Connection, Invoke, Sleep, Steps, drive
from ._errors import ApiError, Error

log = logging.getLogger("askfirst")


@dataclasses.dataclass(frozen=True)
class Ran:
    """The function ran here and now, with `call.arguments`."""

    call: Call
    value: Any


def key_of(*parts: Any) -> str:
    """An idempotency key. Calls wait across upgrades, so the parts that each caller gives must never change."""
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()


def job_key(tool: str, job: object) -> str:
    return key_of("function", tool, required_id(tool, "key", job))


def required_id(tool: str, option: str, given: object) -> object:
    """What an option gave as an id. Without this check, a missing field would make all jobs one, or lose the thread."""
    if given is None or given == "" or inspect.isawaitable(given):
        raise TypeError(f"the `{option}` of {tool} must give an id, and cannot be `async`")
    return given


def run_once(
    gate: Connection,
    tool: str,
    arguments: Mapping[str, Any],
    key: str,
    function: Callable[[Call], Any],
    *,
    conversation: str | None = None,
    context: Any = None,
    wait: float = 0,
    outcome: Callable[[Any], tuple[Any, bool]] = lambda value: (value, False),
) -> Steps[Ran | Call]:
    """Runs `function` if this wins the claim, and else gives the call as it stands.

    `wait` is how long a person may take. `outcome` gives the result to report, and whether it is an error.
    """
    call = yield from _api.submit(
        gate, tool, arguments, idempotency_key=key, conversation=conversation, context=context
    )
    claim = yield from _claim(gate, call, time.monotonic() + wait)
    if not isinstance(claim, Claim):
        return claim
    with _renewing(gate, claim):
        try:
            value = yield Invoke(lambda: function(claim.call))
        except Exception as error:
            yield from _report(gate, claim, f"{type(error).__name__}: {error}", True)
            raise
        yield from _report(gate, claim, *outcome(value))
    return Ran(claim.call, value)


def edit_notice(call: Call) -> str:
    """Goes before the result of an edited call, or the model would believe that its own arguments ran."""
    return f"An approver edited this call. It ran with: {json.dumps(call.arguments, ensure_ascii=False)}"


def _claim(gate: Connection, call: Call, deadline: float) -> Steps[Claim | Call]:
    while True:
        if call.status == "pending" and time.monotonic() < deadline:
            call = yield from _api.get(gate, call.id, wait=deadline - time.monotonic())
        elif call.status == "approved" and call.raw.get("runs") != "at_once":
            try:
                return (yield from _api.claim(gate, call.id))
            except ApiError as error:
                if error.status != 409:
                    raise
                # Another claim won, or the gate looked again and denied or reopened the call.
                refused, call = call, (yield from _api.get(gate, call.id))
                if call == refused:
                    raise
        elif call.status in ("approved", "running"):
            # It is run elsewhere. That ends with an outcome or, once a dead runner's lease lapses, as `unknown`.
            yield Sleep(0.25)
            call = yield from _api.get(gate, call.id, wait=_api.LONGEST_POLL if call.status == "running" else 0)
        else:
            return call


@contextmanager
def _renewing(gate: Connection, claim: Claim) -> Iterator[None]:
    """Renews from a thread, so that a function that blocks its event loop keeps its lease."""
    done = threading.Event()
    period = claim.lease_seconds / 5
    hasty = dataclasses.replace(gate, timeout=min(gate.timeout, period))

    def renew() -> None:
        while not done.wait(period):
            try:
                drive(hasty, _api.renew(hasty, claim))
            except Error as error:
                if not done.is_set():
                    log.warning("the lease of call %s was not renewed: %s", claim.call.id, error)
                if isinstance(error, ApiError) and error.status == 409:
                    return

    threading.Thread(target=renew, name="askfirst-lease", daemon=True).start()
    try:
        yield
    finally:
        done.set()


def _report(gate: Connection, claim: Claim, result: Any, is_error: bool) -> Steps[None]:
    """Never raises: the function has run, and an error here would invite its caller to try again."""
    try:
        try:
            yield from _api.report(gate, claim, json.loads(json.dumps(result, default=_plain)), is_error=is_error)
        except (ApiError, RecursionError, TypeError, ValueError) as error:
            if isinstance(error, ApiError) and error.status == 429:
                raise
            yield from _api.report(gate, claim, f"The result could not be stored: {error}", is_error=is_error)
    except Exception as error:  # noqa: BLE001
        log.warning("call %s ran, but will show as unknown, since the gate was not told: %s", claim.call.id, error)


def _plain(value: Any) -> Any:
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    return value.model_dump(mode="json") if hasattr(value, "model_dump") else str(value)
