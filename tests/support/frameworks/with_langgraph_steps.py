"""A workflow with no model: one node makes each scripted call in turn."""

import askfirst
import worker
from askfirst.langgraph import step
from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.graph import START, StateGraph
from langgraph.types import Command


def run(request):
    def context(arguments):
        return {"customer": request["context"], "order": arguments["order"]}

    refund = step(worker.gate(), context=context)(worker.refund)

    def attempt(call):
        try:
            return refund(**call["args"])
        except askfirst.Refused as refusal:
            return str(refusal)

    def refunds(_state):
        return {"told": [attempt(call) for call in request["script"][0]]}

    config = {"configurable": {"thread_id": request["thread"]}}
    with SqliteSaver.from_conn_string("state/checkpoints.db") as checkpoints:
        graph = StateGraph(dict).add_node(refunds).add_edge(START, "refunds").compile(checkpoints)
        resume = Command(resume="approve") if request["approve"] else None
        result = graph.invoke(resume if graph.get_state(config).tasks else {"told": []}, config)
    pauses = result.get("__interrupt__")
    return {"waiting": [pause.value["askfirst"] for pause in pauses]} if pauses else result


worker.serve(run)
