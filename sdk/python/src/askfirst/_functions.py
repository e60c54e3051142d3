"""Turns a plain function's invocation into a tool call, and back."""

import functools
import inspect
from collections.abc import Callable, Collection
from typing import Any, TypeVar, cast

from ._calls import Call
from ._effects import Connection, Steps, adrive, drive
from ._errors import error_of
from ._once import Ran

F = TypeVar("F", bound=Callable[..., Any])
Arguments = dict[str, Any]
#: Takes the tool's name, its arguments, those that the gate does not see, and the function to run under a claim.
Attempt = Callable[[str, Arguments, Arguments, Callable[[Call], Any]], Steps[Ran | Call]]


def guarded(function: F, gate: Connection, name: str | None, omit: Collection[str], attempt: Attempt) -> F:
    tool, signature = name or function.__name__, inspect.signature(function)
    _check(function, signature, omit)

    def steps(args: tuple[Any, ...], kwargs: Arguments) -> Steps[Any]:
        arguments = _by_name(signature, args, kwargs)
        local = {name: arguments.pop(name) for name in omit}
        # The gate's copy is what runs: it holds any edit, and nothing here can have changed it while it waited.
        ended = yield from attempt(tool, arguments, local, lambda call: function(**local, **call.arguments))
        if isinstance(ended, Ran):
            return ended.value
        if ended.status == "succeeded":
            return ended.result
        raise error_of(ended)

    def run(*args: Any, **kwargs: Any) -> Any:
        return drive(gate, steps(args, kwargs))

    async def arun(*args: Any, **kwargs: Any) -> Any:
        return await adrive(gate, steps(args, kwargs))

    return cast(F, functools.wraps(function)(arun if _is_async(function) else run))


def _is_async(function: Callable[..., Any]) -> bool:
    layers = (function, inspect.unwrap(function), type(function).__call__)
    return any(map(inspect.iscoroutinefunction, layers))


def _check(function: Callable[..., Any], signature: inspect.Signature, omit: Collection[str]) -> None:
    if inspect.isgeneratorfunction(function) or inspect.isasyncgenfunction(function):
        raise TypeError("a generator cannot be guarded: its body would run after its outcome was reported")
    for parameter in signature.parameters.values():
        if parameter.kind in (parameter.POSITIONAL_ONLY, parameter.VAR_POSITIONAL):
            raise TypeError(f"a tool's arguments have names, and `{parameter}` cannot be passed by name")
    if unknown := [name for name in omit if name not in signature.parameters]:
        raise TypeError(f"`omit` is a list of the function's parameters, and these are not: {unknown}")


def _by_name(signature: inspect.Signature, args: tuple[Any, ...], kwargs: Arguments) -> Arguments:
    """With the defaults, which the policy and the approver must see too."""
    bound = signature.bind(*args, **kwargs)
    bound.apply_defaults()
    return dict(zip(signature.parameters, bound.args, strict=False)) | bound.kwargs
