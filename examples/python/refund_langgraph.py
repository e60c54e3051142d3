"""A LangGraph workflow whose tool step waits unwatched: no process stays up while a person decides.

Run it, answer the call with `askfirst inbox`, and run it again, as a timer or a `call.decided` webhook would.
"""

from typing import TypedDict

import askfirst
from askfirst.langgraph import step
from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.sqlite import SqliteSaver  # pip install langgraph-checkpoint-sqlite
from langgraph.graph import START, StateGraph


class Return(TypedDict, total=False):
    order: str
    amount: int
    outcome: str


@step(askfirst.Client())
def issue_refund(order: str, amount: int) -> str:
    print(f"Paying back {amount} on {order}")
    return f"Refunded {amount}."


def assess(state: Return) -> Return:
    return {"amount": 250}


def refund(state: Return) -> Return:
    try:
        return {"outcome": issue_refund(state["order"], state["amount"])}
    except askfirst.Refused as refusal:
        return {"outcome": str(refusal)}


def notify(state: Return) -> None:
    print(f"To the customer of {state['order']}: {state['outcome']}")


with SqliteSaver.from_conn_string("returns.db") as checkpoints:
    graph = StateGraph(Return).add_sequence([assess, refund, notify]).add_edge(START, "assess").compile(checkpoints)
    config: RunnableConfig = {"configurable": {"thread_id": "return-A-17"}}
    has_started = bool(graph.get_state(config).values)
    result = graph.invoke(None if has_started else Return(order="A-17"), config, durability="sync")
    for pause in result.get("__interrupt__", []):
        print(f"Waiting for {pause.value['askfirst']}")
