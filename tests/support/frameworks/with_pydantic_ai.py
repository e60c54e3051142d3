from pathlib import Path

import worker
from askfirst.pydantic_ai import AskFirst
from pydantic import TypeAdapter
from pydantic_ai import (
    Agent,
    DeferredToolRequests,
    ModelMessage,
    ModelResponse,
    RetryPromptPart,
    TextPart,
    ToolApproved,
    ToolCallPart,
    ToolReturnPart,
)
from pydantic_ai.models.function import FunctionModel

SAVED = Path("state/run.json")
PAUSED = TypeAdapter(tuple[list[ModelMessage], DeferredToolRequests])


def run(request):
    told = []

    def respond(messages, _info):
        parts = (part for message in messages for part in message.parts)
        told[:] = [str(part.content) for part in parts if isinstance(part, ToolReturnPart | RetryPromptPart)]
        calls = [*request["script"], []][sum(isinstance(message, ModelResponse) for message in messages)]
        return ModelResponse([ToolCallPart(it["name"], it["args"], it["id"]) for it in calls] or [TextPart("done")])

    capabilities = [AskFirst(worker.gate(), skip=request["skip"], context=worker.context(request))]
    outputs = [str, DeferredToolRequests]
    agent = Agent(FunctionModel(respond), tools=[worker.refund], capabilities=capabilities, output_type=outputs)
    if SAVED.exists():
        messages, requests = PAUSED.validate_json(SAVED.read_bytes())
        approvals = {
            call.tool_call_id: ToolApproved(override_args=request.get("override")) for call in requests.approvals
        }
        results = requests.build_results(approvals=approvals)
        result = agent.run_sync(message_history=messages, deferred_tool_results=results)
    else:
        result = agent.run_sync(request["said"], conversation_id=request["thread"])
    if not isinstance(result.output, DeferredToolRequests):
        return {"told": told}
    SAVED.write_bytes(PAUSED.dump_json((result.all_messages(), result.output)))
    return {"waiting": [metadata["askfirst"] for metadata in result.output.metadata.values()]}


worker.serve(run)
