"""A Pydantic AI agent. Run it, answer the call with `askfirst inbox`, and run it again.

The model is scripted, unless MODEL names a real one.
"""

import os
from pathlib import Path

import askfirst
from askfirst.pydantic_ai import AskFirst
from pydantic import TypeAdapter
from pydantic_ai import Agent, DeferredToolRequests, ModelMessage, ModelResponse, TextPart, ToolCallPart, ToolReturnPart
from pydantic_ai.models.function import AgentInfo, FunctionModel

SAVED = Path("paused-run.json")
PAUSED = TypeAdapter(tuple[list[ModelMessage], DeferredToolRequests])


def issue_refund(order: str, amount: int) -> str:
    """Refund part of an order."""
    print(f"Paying back {amount} on {order}")
    return f"Refunded {amount}."


def script(messages: list[ModelMessage], _info: AgentInfo) -> ModelResponse:
    if isinstance(last := messages[-1].parts[-1], ToolReturnPart):
        return ModelResponse([TextPart(str(last.content))])
    return ModelResponse([ToolCallPart("issue_refund", {"order": "A-17", "amount": 250})])


agent = Agent(
    os.environ.get("MODEL") or FunctionModel(script),
    tools=[issue_refund],
    capabilities=[AskFirst(askfirst.AsyncClient(), context=True)],
    output_type=[str, DeferredToolRequests],
)

if SAVED.exists():
    messages, requests = PAUSED.validate_json(SAVED.read_bytes())
    # This approves nothing at the gate: a call that still waits is deferred again.
    result = agent.run_sync(message_history=messages, deferred_tool_results=requests.build_results(approve_all=True))
else:
    result = agent.run_sync("Refund 250 on order A-17.")

if isinstance(result.output, DeferredToolRequests):
    SAVED.write_bytes(PAUSED.dump_json((result.all_messages(), result.output)))
    for metadata in result.output.metadata.values():
        print(f"Waiting for {metadata['askfirst']}")
else:
    SAVED.unlink(missing_ok=True)
    print(result.output)
