"""The OpenAI Agents SDK. A call that waits for a person is one of the run's `interruptions`.

Keep `result.to_state()`. To resume, pass it to `apply_decisions`, and then to `Runner.run`.
"""

import copy
import json
from collections.abc import Mapping
from typing import Any

from agents import (
    FunctionTool,
    RunContextWrapper,
    RunState,
    ToolGuardrailFunctionOutput,
    ToolInputGuardrail,
    ToolInputGuardrailData,
    ToolOutputFileContent,
    ToolOutputImage,
    ToolOutputText,
)
from agents.tool import maybe_invoke_function_tool_failure_error_function, set_function_tool_failure_error_function
from agents.tool_context import ToolContext

from . import _api
from ._calls import Call
from ._client import AsyncClient, Client
from ._conversation import ContextOption, context_of, conversation_of
from ._effects import Connection, adrive
from ._errors import Pending, Refused, error_of, is_refused
from ._once import Ran, edit_notice, key_of, run_once

__all__ = ["apply_decisions", "guard"]

_NOT_JSON = "The tool did not run: its arguments must be a JSON object."


def guard(
    gate: Client | AsyncClient, tool: FunctionTool, *, scope: str = "", context: ContextOption = False
) -> FunctionTool:
    """A copy of `tool` that runs only under the gate's claim.

    `scope` is the conversation's id, which the SDK does not tell a tool. Without it, a call is known by the model's id
    for it alone, and some models repeat those.
    """
    if context and not scope:
        raise ValueError("`context` needs the conversation's id, as `scope`")
    if tool.needs_approval:
        raise ValueError(f"{tool.name} has its own `needs_approval`: move that condition into the gate's policy")
    guarded, invoker = copy.copy(tool), _Invoker(gate._connection, tool, scope, context)
    guarded.on_invoke_tool = invoker
    guarded.needs_approval = invoker.is_pending
    refusal: ToolInputGuardrail[Any] = ToolInputGuardrail(invoker.tell_refusal, name="askfirst")
    guarded.tool_input_guardrails = [*(tool.tool_input_guardrails or []), refusal]
    return guarded


async def apply_decisions(state: RunState[Any, Any]) -> list[Call]:
    """Lets each interruption of a guarded tool go on if it has been decided, and gives the calls that still wait."""
    waiting = []
    for item in state.get_interruptions():
        invokers = (tool.on_invoke_tool for tool in item.agent.tools if isinstance(tool, FunctionTool))
        invoker = next((it for it in invokers if isinstance(it, _Invoker) and it.name == item.qualified_name), None)
        if invoker is None or item.call_id is None:
            continue
        arguments = _parse(item.arguments)
        call = None if arguments is None else await invoker.submit(item.call_id, arguments)
        if call is None or is_refused(call):
            state.reject(item, rejection_message=str(Refused(call)) if call else _NOT_JSON)
        elif call.status == "pending":
            waiting.append(call)
        else:
            state.approve(item)
    return waiting


class _Invoker:
    def __init__(self, gate: Connection, tool: FunctionTool, scope: str, context: ContextOption) -> None:
        self.name = tool.qualified_name
        self._gate, self._tool, self._scope = gate, tool, scope
        self._context = context
        # The SDK turns an exception into text for the model, which would be reported as a success.
        self._raising = set_function_tool_failure_error_function(copy.copy(tool), None)

    def _key(self, call_id: str, arguments: Mapping[str, Any]) -> str:
        return key_of("openai-agents", self._scope, call_id, self.name, arguments)

    def _about(self, run: RunContextWrapper[Any] | None) -> dict[str, Any]:
        """Without `run`, the call has been made before, and keeps its first context."""
        shown = None
        if run is not None:
            shown = context_of(self._context, ((it.get("role"), it.get("content")) for it in run.turn_input), run)
        return {"conversation": conversation_of(self._scope), "context": shown}

    async def submit(
        self, call_id: str, arguments: Mapping[str, Any], run: RunContextWrapper[Any] | None = None
    ) -> Call:
        key = self._key(call_id, arguments)
        return await adrive(
            self._gate, _api.submit(self._gate, self.name, arguments, idempotency_key=key, **self._about(run))
        )

    async def is_pending(self, context: RunContextWrapper[Any], arguments: dict[str, Any], call_id: str) -> bool:
        return (await self.submit(call_id, arguments, context)).status == "pending"

    async def tell_refusal(self, data: ToolInputGuardrailData) -> ToolGuardrailFunctionOutput:
        """As a guardrail's word, a refusal need not fit the tool's output schema."""
        arguments = _parse(data.context.tool_arguments)
        if arguments is not None and is_refused(
            call := await self.submit(data.context.tool_call_id, arguments, data.context)
        ):
            return ToolGuardrailFunctionOutput.reject_content(str(Refused(call)))
        return ToolGuardrailFunctionOutput.allow()

    async def __call__(self, context: ToolContext[Any], text: str) -> Any:
        if (arguments := _parse(text)) is None:
            return _NOT_JSON
        failed = False

        async def run(call: Call) -> Any:
            nonlocal failed
            try:
                context.tool_arguments = json.dumps(call.arguments)
                return await self._raising.on_invoke_tool(context, context.tool_arguments)
            except Exception as error:
                failed = True
                told = await maybe_invoke_function_tool_failure_error_function(
                    function_tool=self._tool, context=context, error=error
                )
                if told is None:
                    raise
                return told

        key = self._key(context.tool_call_id, arguments)
        steps = run_once(
            self._gate, self.name, arguments, key, run, outcome=lambda output: (output, failed), **self._about(context)
        )
        ended = await adrive(self._gate, steps)
        if isinstance(ended, Ran):
            return self._told(ended.call, ended.value)
        if ended.status == "pending":
            # The SDK cannot pause from here. Failing the run leaves the saved state good for another try.
            raise Pending(ended)
        return self._told(ended, ended.result) if ended.status == "succeeded" else str(error_of(ended))

    def _told(self, call: Call, output: Any) -> Any:
        if not call.edited or self._tool.output_json_schema is not None:
            return output
        parts = output if isinstance(output, list) else [output]
        if parts and all(isinstance(it, ToolOutputText | ToolOutputImage | ToolOutputFileContent) for it in parts):
            return [ToolOutputText(text=edit_notice(call)), *parts]
        return f"{edit_notice(call)}\n{output}"


def _parse(text: str | None) -> dict[str, Any] | None:
    try:
        arguments = json.loads(text or "{}")
        json.dumps(arguments, allow_nan=False)
    except ValueError:
        return None
    return arguments if isinstance(arguments, dict) else None
