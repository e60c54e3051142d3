"""Pydantic AI. A call that waits for a person ends the run with `DeferredToolRequests`.

Resume with the run's messages and any approval of that call: it only makes the run ask the gate again.
"""

import dataclasses
import inspect
import json
from collections.abc import Collection, Iterator
from typing import Any

from pydantic_ai import (
    ApprovalRequired,
    ModelResponse,
    RunContext,
    TextPart,
    ToolCallPart,
    ToolDefinition,
    ToolReturn,
    UserPromptPart,
)
from pydantic_ai.capabilities import AbstractCapability, CapabilityOrdering, WrapToolExecuteHandler
from pydantic_ai.exceptions import ToolFailed

from ._calls import Call
from ._client import AsyncClient, Client
from ._conversation import ContextOption, context_of, conversation_of
from ._effects import adrive
from ._errors import error_of
from ._once import Ran, edit_notice, key_of, run_once

__all__ = ["AskFirst"]


class AskFirst(AbstractCapability[Any]):
    """Guards each tool that an agent runs, except those named in `skip`."""

    def __init__(
        self, gate: Client | AsyncClient, *, skip: Collection[str] = (), context: ContextOption = False
    ) -> None:
        super().__init__()
        self._gate = gate._connection
        self._skip = frozenset(skip)
        self._context = context

    @classmethod
    def get_serialization_name(cls) -> None:
        """It holds a key, so it has no place in an agent's spec."""

    def get_ordering(self) -> CapabilityOrdering:
        return CapabilityOrdering(position="innermost")

    async def wrap_tool_execute(
        self,
        ctx: RunContext[Any],
        *,
        call: ToolCallPart,
        tool_def: ToolDefinition,
        args: dict[str, Any],
        handler: WrapToolExecuteHandler,
    ) -> Any:
        if call.tool_name in self._skip:
            return await handler(args)

        async def run(claimed: Call) -> Any:
            return await handler(await _validate(ctx, call.tool_name, claimed.arguments) if claimed.edited else args)

        # The model's own JSON is judged: validated arguments may have no JSON form, or another on each run.
        arguments = call.args_as_dict()
        key = key_of("pydantic-ai", ctx.conversation_id, call.tool_call_id, _uses(ctx, call), call.tool_name, arguments)
        about = {
            "conversation": conversation_of(ctx.conversation_id),
            "context": context_of(self._context, _history(ctx), ctx),
        }
        steps = run_once(self._gate, call.tool_name, arguments, key, run, outcome=_outcome, **about)
        ended = await adrive(self._gate, steps)
        if isinstance(ended, Ran):
            return _told(ended.call, ended.value)
        if ended.status == "succeeded":
            return _told(ended, ended.result)
        if ended.status == "pending":
            raise ApprovalRequired({"askfirst": ended.id})
        raise ToolFailed(str(error_of(ended)))


def _history(ctx: RunContext[Any]) -> Iterator[tuple[str, Any]]:
    for message in ctx.messages:
        for part in message.parts:
            if isinstance(part, UserPromptPart | TextPart):
                yield "user" if isinstance(part, UserPromptPart) else "assistant", part.content


def _uses(ctx: RunContext[Any], call: ToolCallPart) -> int:
    """How often the model has used this id, which some models repeat in every response."""
    responses = (message for message in ctx.messages if isinstance(message, ModelResponse))
    return sum(part.tool_call_id == call.tool_call_id for response in responses for part in response.tool_calls)


async def _validate(ctx: RunContext[Any], name: str, edited: dict[str, Any]) -> dict[str, Any]:
    if ctx.tool_manager is None or ctx.tool_manager.tools is None:
        raise ToolFailed(f"{name} did not run: its edited arguments cannot be validated here.")
    tool = ctx.tool_manager.tools[name]
    args: dict[str, Any] = tool.args_validator.validate_json(json.dumps(edited), context=ctx.validation_context)
    if tool.args_validator_func and inspect.isawaitable(checking := tool.args_validator_func(ctx, **args)):
        await checking
    return args


def _outcome(value: Any) -> tuple[Any, bool]:
    return value.return_value if isinstance(value, ToolReturn) else value, False


def _told(call: Call, value: Any) -> Any:
    if not call.edited:
        return value
    if isinstance(value, ToolReturn):
        return dataclasses.replace(value, return_value=_told(call, value.return_value))
    return f"{edit_notice(call)}\n{value}" if isinstance(value, str) else [edit_notice(call), value]
