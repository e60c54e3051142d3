"""The only I/O. All logic is written once, as generators of effects, which `drive` or `adrive` carries out."""

import asyncio
import time
from collections.abc import Callable, Generator
from dataclasses import dataclass, field
from functools import cache
from inspect import isawaitable
from ssl import SSLContext
from typing import Any, TypeVar

import httpx

T = TypeVar("T")


@dataclass(frozen=True)
class Connection:
    url: str
    key: str = field(repr=False)
    agent: str | None
    timeout: float
    retry_for: float

    def options(self) -> dict[str, Any]:
        # A proxy named in the environment could not reach this machine's gate, and would see the key.
        is_local = httpx.URL(self.url).host in ("127.0.0.1", "::1", "localhost")
        headers = {"Authorization": f"Bearer {self.key}", "Content-Type": "application/json"}
        return {"base_url": self.url, "headers": headers, "verify": _certificates(), "trust_env": not is_local}


@cache
def _certificates() -> SSLContext:
    return httpx.create_ssl_context()


@dataclass(frozen=True)
class Send:
    """Gives an `httpx.Response`."""

    method: str
    path: str
    options: dict[str, Any]


@dataclass(frozen=True)
class Sleep:
    seconds: float


@dataclass(frozen=True)
class Invoke:
    """Gives the value of the user's function, awaited under `adrive`."""

    function: Callable[[], Any]


Effect = Send | Sleep | Invoke
Steps = Generator[Effect, Any, T]

# Each operation has a connection pool of its own, so a client belongs to no event loop, thread or process, and needs
# no closing. Cancellation and KeyboardInterrupt close the steps instead of entering them: nothing is reported then.


def drive(connection: Connection, steps: Steps[T]) -> T:
    resume: Callable[[Any], Effect] = steps.send
    answer: Any = None
    with httpx.Client(**connection.options()) as http:
        try:
            while True:
                try:
                    effect = resume(answer)
                except StopIteration as end:
                    return end.value  # type: ignore[no-any-return]
                try:
                    resume, answer = steps.send, _perform(http, time.sleep, effect)
                except Exception as error:  # noqa: BLE001 - the steps handle or raise it
                    resume, answer = steps.throw, error
        finally:
            steps.close()


async def adrive(connection: Connection, steps: Steps[T]) -> T:
    resume: Callable[[Any], Effect] = steps.send
    answer: Any = None
    async with httpx.AsyncClient(**connection.options()) as http:
        try:
            while True:
                try:
                    effect = resume(answer)
                except StopIteration as end:
                    return end.value  # type: ignore[no-any-return]
                try:
                    started = _perform(http, asyncio.sleep, effect)
                    resume, answer = steps.send, await started if isawaitable(started) else started
                except Exception as error:  # noqa: BLE001 - the steps handle or raise it
                    resume, answer = steps.throw, error
        finally:
            steps.close()


def _perform(http: httpx.Client | httpx.AsyncClient, sleep: Callable[[float], Any], effect: Effect) -> Any:
    match effect:
        case Send(method, path, options):
            return http.request(method, path, **options)
        case Sleep(seconds):
            return sleep(seconds)
        case Invoke(function):
            return function()
