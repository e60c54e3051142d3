import asyncio
import sys

import worker
from askfirst.langgraph import AskFirstMiddleware
from langchain.agents import create_agent
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, ToolMessage
from langchain_core.outputs import ChatGeneration, ChatResult
from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.checkpoint.sqlite.aio import AsyncSqliteSaver
from langgraph.types import Command

FILE = "state/checkpoints.db"


class Scripted(BaseChatModel):
    script: list
    _llm_type = "scripted"

    def bind_tools(self, tools, **options):
        return self

    def _generate(self, messages, *_, **options):
        calls = [*self.script, []][sum(isinstance(message, AIMessage) for message in messages)]
        return ChatResult(generations=[ChatGeneration(message=AIMessage("", tool_calls=calls))])


def config(request):
    return {"configurable": {"thread_id": request["thread"]}}


def agent(request, checkpoints):
    middleware = [AskFirstMiddleware(worker.gate(), skip=request["skip"], context=worker.context(request))]
    model = Scripted(script=request["script"])
    return create_agent(model, [worker.refund], middleware=middleware, checkpointer=checkpoints)


def start(request, state):
    if not state.values:
        return {"messages": [("user", request["said"])]}
    return Command(resume={pause.id: "approve" for pause in state.interrupts}) if request["approve"] else None


def answer(result):
    if pauses := result.get("__interrupt__"):
        return {"waiting": [pause.value["askfirst"] for pause in pauses]}
    return {"told": [message.text for message in result["messages"] if isinstance(message, ToolMessage)]}


def run(request):
    with SqliteSaver.from_conn_string(FILE) as checkpoints:
        graph = agent(request, checkpoints)
        return answer(graph.invoke(start(request, graph.get_state(config(request))), config(request)))


async def arun(request):
    async with AsyncSqliteSaver.from_conn_string(FILE) as checkpoints:
        graph = agent(request, checkpoints)
        return answer(await graph.ainvoke(start(request, await graph.aget_state(config(request))), config(request)))


worker.serve((lambda request: asyncio.run(arun(request))) if "async" in sys.argv else run)
