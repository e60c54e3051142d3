"""The two clients, which differ only in how they wait."""

import functools
import math
import os
import uuid
from collections.abc import Callable, Collection, Coroutine
from typing import Any, Concatenate, ParamSpec, TypeVar, overload

import httpx

from . import _api
from ._calls import Call
from ._conversation import conversation_of
from ._effects import Connection, Steps, adrive, drive
from ._functions import Arguments, F, guarded
from ._once import Ran, job_key, required_id, run_once

P = ParamSpec("P")
T = TypeVar("T")


class _Base:
    def __init__(
        self,
        url: str | None = None,
        key: str | None = None,
        *,
        agent: str | None = None,
        timeout: float = 60,
        retry_for: float = 10,
    ) -> None:
        """`url` and `key` default to ASKFIRST_URL and ASKFIRST_KEY. An agent's key implies `agent`.

        `timeout` bounds one request. One that is safe to repeat is retried for `retry_for` seconds, and then raises
        `Unreachable`.
        """
        url = (url or os.environ.get("ASKFIRST_URL", "")).strip()
        key = (key or os.environ.get("ASKFIRST_KEY", "")).strip()
        if httpx.URL(url).scheme not in ("http", "https"):
            raise ValueError("give the gate's http:// or https:// address, as `url` or in ASKFIRST_URL")
        if not key:
            raise ValueError("give a key from `askfirst keys create`, as `key` or in ASKFIRST_KEY")
        self._connection = Connection(url, key, agent, timeout, retry_for)

    @overload
    def guard(self, function: F, /) -> F: ...

    @overload
    def guard(
        self,
        /,
        *,
        name: str | None = None,
        key: Callable[[Arguments], str] | None = None,
        wait: float = math.inf,
        omit: Collection[str] = (),
        conversation: Callable[[Arguments], str] | None = None,
        context: Callable[[Arguments], Any] | None = None,
    ) -> Callable[[F], F]: ...

    def guard(
        self,
        function: Callable[..., Any] | None = None,
        /,
        *,
        name: str | None = None,
        key: Callable[[Arguments], str] | None = None,
        wait: float = math.inf,
        omit: Collection[str] = (),
        conversation: Callable[[Arguments], str] | None = None,
        context: Callable[[Arguments], Any] | None = None,
    ) -> Any:
        """Decorates a function, sync or async, so that it runs only under the gate's claim.

        `name` is the tool's name in the policy, by default the function's. `key` names the job, given its arguments:
        with the same key it is the same call, in any process. `wait` is how many seconds a person may take. `omit`
        lists parameters, such as `self`, that the gate does not see. `conversation` names the thread that the call
        belongs to, and `context` gives any JSON for the approver to read. Both are given the omitted arguments too.
        """
        gate = self._connection

        def attempt(tool: str, arguments: Arguments, local: Arguments, run: Callable[[Call], Any]) -> Steps[Ran | Call]:
            job = job_key(tool, key(arguments)) if key else uuid.uuid4().hex
            thread = conversation_of(
                conversation and required_id(tool, "conversation", conversation(arguments | local))
            )
            shown = context(arguments | local) if context else None
            ended = yield from run_once(gate, tool, arguments, job, run, conversation=thread, context=shown, wait=wait)
            if not key and isinstance(ended, Call) and ended.status == "pending":
                # Nothing could pick it up, so nobody should be asked.
                return (yield from _api.withdraw(gate, ended.id))
            return ended

        decorate = functools.partial(guarded, gate=gate, name=name, omit=omit, attempt=attempt)
        return decorate(function) if function else decorate


def _blocking(route: Callable[Concatenate[Connection, P], Steps[T]]) -> Callable[Concatenate[_Base, P], T]:
    @functools.wraps(route, assigned=("__name__", "__doc__"))
    def method(self: _Base, /, *args: P.args, **kwargs: P.kwargs) -> T:
        return drive(self._connection, route(self._connection, *args, **kwargs))

    return method


def _awaiting(
    route: Callable[Concatenate[Connection, P], Steps[T]],
) -> Callable[Concatenate[_Base, P], Coroutine[Any, Any, T]]:
    @functools.wraps(route, assigned=("__name__", "__doc__"))
    async def method(self: _Base, /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await adrive(self._connection, route(self._connection, *args, **kwargs))

    return method


class Client(_Base):
    """A client of `askfirst serve`. It may be shared by threads, and needs no closing."""

    submit = _blocking(_api.submit)
    get = _blocking(_api.get)
    calls = _blocking(_api.calls)
    approve = _blocking(_api.approve)
    reject = _blocking(_api.reject)
    withdraw = _blocking(_api.withdraw)
    claim = _blocking(_api.claim)
    renew = _blocking(_api.renew)
    report = _blocking(_api.report)


class AsyncClient(_Base):
    """`Client` for asyncio. It belongs to no event loop, and needs no closing."""

    submit = _awaiting(_api.submit)
    get = _awaiting(_api.get)
    calls = _awaiting(_api.calls)
    approve = _awaiting(_api.approve)
    reject = _awaiting(_api.reject)
    withdraw = _awaiting(_api.withdraw)
    claim = _awaiting(_api.claim)
    renew = _awaiting(_api.renew)
    report = _awaiting(_api.report)
