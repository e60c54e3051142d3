import asyncio
from pathlib import Path

import worker
from agents import Agent, Runner, RunState, function_tool
from agents.testing import ModelStep, ScriptedModel, assistant_message, function_call
from askfirst.openai_agents import apply_decisions, guard

SAVED = Path("state/run.json")


async def run(request):
    told = []

    def respond(call):
        told[:] = [item["output"] for item in call.input if item.get("type") == "function_call_output"]
        done = 0
        for calls in request["script"]:
            if done == len(told):
                return [function_call(it["name"], it["args"], call_id=it["id"]) for it in calls]
            done += len(calls)
        return [assistant_message("done")]

    tool = guard(worker.gate(), function_tool(worker.refund), scope=request["thread"], context=worker.context(request))
    agent = Agent(name="support", model=ScriptedModel([ModelStep.respond(respond)] * 9), tools=[tool])
    start = await RunState.from_string(agent, SAVED.read_text()) if SAVED.exists() else request["said"]
    if request["approve"]:
        for item in start.get_interruptions():
            start.approve(item)
    elif SAVED.exists():
        await apply_decisions(start)
    result = await Runner.run(agent, start)
    if not result.interruptions:
        return {"told": told}
    SAVED.write_text(result.to_state().to_string())
    return {"waiting": [call.id for call in await apply_decisions(result.to_state())]}


worker.serve(lambda request: asyncio.run(run(request)))
