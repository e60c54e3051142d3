"""An agent of the OpenAI Agents SDK. Run it, answer the call with `askfirst inbox`, and run it again.

The model is scripted, unless MODEL names a real one.
"""

import asyncio
import os
from pathlib import Path

import askfirst
from agents import Agent, RunConfig, Runner, RunState, TResponseInputItem, function_tool
from agents.testing import ModelCall, ModelStep, ScriptedModel, assistant_message, function_call
from askfirst.openai_agents import apply_decisions, guard

SAVED = Path("run-state.json")


@function_tool
def issue_refund(order: str, amount: int) -> str:
    """Refund part of an order."""
    print(f"Paying back {amount} on {order}")
    return f"Refunded {amount}."


def script(call: ModelCall) -> ModelStep:
    last: TResponseInputItem = call.input[-1]
    if last.get("type") == "function_call_output":
        return ModelStep(output=[assistant_message(str(last.get("output")))])
    return ModelStep(output=[function_call("issue_refund", {"order": "A-17", "amount": 250}, call_id="call_1")])


async def main() -> None:
    model = os.environ.get("MODEL") or ScriptedModel([ModelStep.respond(script)] * 2)
    tool = guard(askfirst.AsyncClient(), issue_refund, scope="chat-1", context=True)
    agent = Agent(name="support", model=model, tools=[tool])
    start: str | RunState[None] = "Refund 250 on order A-17."
    if SAVED.exists():
        start = await RunState.from_string(agent, SAVED.read_text())
        await apply_decisions(start)
    result = await Runner.run(agent, start, run_config=RunConfig(tracing_disabled=True))
    if not result.interruptions:
        SAVED.unlink(missing_ok=True)
        print(result.final_output)
        return
    state = result.to_state()
    for call in await apply_decisions(state):
        print(f"Waiting for {call.id}")
    SAVED.write_text(state.to_string())


asyncio.run(main())
