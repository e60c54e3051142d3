"""LangGraph and LangChain 1. A call that waits for a person interrupts the graph.

Resume with `graph.invoke(None, config)`. A `Command(resume=...)` works too, but its value decides nothing.
"""

import functools
import json
from collections.abc import Awaitable, Callable, Collection
from typing import Any

from langchain.agents.middleware import AgentMiddleware, ToolCallRequest
from langchain_core.messages import AIMessage, BaseMessage, ToolMessage
from langgraph.runtime import get_runtime
from langgraph.types import Command, interrupt

from ._calls import Call
from ._client import AsyncClient, Client
from ._conversation import ContextOption, context_of, conversation_of
from ._effects import Steps, adrive, drive
from ._errors import error_of
from ._functions import Arguments, F, guarded
from ._once import Ran, edit_notice, job_key, key_of, run_once

__all__ = ["AskFirstMiddleware", "step"]

_Reply = ToolMessage | Command[Any]
_ROLES = {"human": "user", "ai": "assistant"}


def step(
    gate: Client | AsyncClient,
    *,
    name: str | None = None,
    key: Callable[[Arguments], str] | None = None,
    omit: Collection[str] = (),
    context: Callable[[Arguments], Any] | None = None,
) -> Callable[[F], F]:
    """`Client.guard` for a function that a node calls: it interrupts the graph where that would wait.

    Without `key`, equal arguments within one run of a node are one call, however often the node starts again.
    """
    connection = gate._connection

    def attempt(tool: str, arguments: Arguments, local: Arguments, run: Callable[[Call], Any]) -> Steps[Ran | Call]:
        job = job_key(tool, key(arguments)) if key else key_of("langgraph", _task(), tool, arguments)
        thread = _conversation()
        shown = context(arguments | local) if context else None
        return _pausing(lambda: run_once(connection, tool, arguments, job, run, conversation=thread, context=shown))

    return lambda function: guarded(function, connection, name, omit, attempt)


class AskFirstMiddleware(AgentMiddleware[Any, Any, Any]):
    """Guards each tool of an agent, except those named in `skip`. List it last: what follows could alter a call."""

    def __init__(
        self, gate: Client | AsyncClient, *, skip: Collection[str] = (), context: ContextOption = False
    ) -> None:
        super().__init__()
        self._gate = gate._connection
        self._skip = frozenset(skip)
        self._context = context

    def wrap_tool_call(self, request: ToolCallRequest, handler: Callable[[ToolCallRequest], _Reply]) -> _Reply:
        if request.tool_call["name"] in self._skip:
            return handler(request)
        return drive(self._gate, self._steps(request, handler))

    async def awrap_tool_call(
        self, request: ToolCallRequest, handler: Callable[[ToolCallRequest], Awaitable[_Reply]]
    ) -> _Reply:
        if request.tool_call["name"] in self._skip:
            return await handler(request)
        return await adrive(self._gate, self._steps(request, handler))

    def _steps(self, request: ToolCallRequest, handler: Callable[[ToolCallRequest], object]) -> Steps[_Reply]:
        tool, arguments, tool_call_id = request.tool_call["name"], request.tool_call["args"], request.tool_call["id"]
        key = key_of("langchain", _origin(request), tool_call_id, tool, arguments)

        def run(call: Call) -> object:
            return handler(request.override(tool_call={**request.tool_call, "args": call.arguments}))

        def outcome(reply: _Reply) -> tuple[Any, bool]:
            message = _message(reply, tool_call_id)
            return (message.content, message.status == "error") if message else (None, False)

        history = ((_ROLES.get(it.type), it.content) for it in _messages(request.state) if isinstance(it, BaseMessage))
        about = {"conversation": _conversation(), "context": context_of(self._context, history, request.runtime)}
        attempt = functools.partial(run_once, self._gate, tool, arguments, key, run, outcome=outcome, **about)
        ended = yield from _pausing(attempt)
        reply: _Reply
        if isinstance(ended, Ran):
            call, reply = ended.call, ended.value
        elif ended.status == "succeeded":
            content = ended.result if isinstance(ended.result, str | list) else json.dumps(ended.result)
            call, reply = ended, ToolMessage(content, name=tool, tool_call_id=tool_call_id)
        else:
            return ToolMessage(str(error_of(ended)), name=tool, tool_call_id=tool_call_id, status="error")
        if call.edited and (message := _message(reply, tool_call_id)):
            notice, told = edit_notice(call), message.content
            message.content = (
                f"{notice}\n{told}" if isinstance(told, str) else [{"type": "text", "text": notice}, *told]
            )
        return reply


def _pausing(attempt: Callable[[], Steps[Ran | Call]]) -> Steps[Ran | Call]:
    while isinstance(ended := (yield from attempt()), Call) and ended.status == "pending":
        # This returns once for each earlier `Command(resume=...)`, and then raises.
        interrupt({"askfirst": ended.id, "tool": ended.tool, "arguments": ended.arguments})
    return ended


def _task() -> list[str | None]:
    """Names this run of this node, and stays the same when it is resumed or retried."""
    info = get_runtime().execution_info
    if info is None:
        raise RuntimeError("a step must be called from a node of a running graph")
    return [info.thread_id, info.task_id]


def _conversation() -> str | None:
    try:
        return conversation_of(_task()[0])
    except RuntimeError:
        # A step with a `key` may be called outside a graph.
        return None


def _origin(request: ToolCallRequest) -> list[str | None]:
    """Names the message that made the call. Models repeat call ids, and a forked checkpoint has new task ids."""
    thread, task = _task()
    for message in reversed(_messages(request.state)):
        if isinstance(message, AIMessage) and any(it["id"] == request.tool_call["id"] for it in message.tool_calls):
            return [thread, message.id or task] if thread else [thread, task]
    return [thread, task]


def _message(reply: _Reply, tool_call_id: str | None) -> ToolMessage | None:
    """The part of a tool's reply that the model reads."""
    found = _messages(reply.update) if isinstance(reply, Command) else [reply]
    return next((it for it in found if isinstance(it, ToolMessage) and it.tool_call_id == tool_call_id), None)


def _messages(state: Any) -> list[Any]:
    held = state.get("messages") if isinstance(state, dict) else getattr(state, "messages", state)
    return held if isinstance(held, list) else [held]
