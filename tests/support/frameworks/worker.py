"""Runs one stretch of an agent's turn for each line of input, in a new process.

The process is forked from one that has only imported the framework, which takes seconds. So it starts with nothing but
the files in `state/`.
"""

import json
import os
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any

import askfirst

Json = dict[str, Any]


def gate() -> askfirst.Client:
    return askfirst.Client(retry_for=0)


def context(request: Json) -> Any:
    """An adapter's `context`. A customer's name stands for a function that adds it."""
    given = request["context"]
    return (lambda messages, _run: {"customer": given, "messages": messages}) if isinstance(given, str) else given


def refund(order: str, amount: int) -> str:
    """Refunds an order."""
    with Path("runs.jsonl").open("a") as runs:
        print(json.dumps({"order": order, "amount": amount}), file=runs)
    if order == "broken":
        raise RuntimeError("the till is jammed")
    return f"refunded {amount}"


def serve(run: Callable[[Json], Json]) -> None:
    """`run` answers with the ids of the gate's calls that are `waiting`, or with what the model was `told`."""
    for line in sys.stdin:
        if child := os.fork():
            if status := os.waitpid(child, 0)[1]:
                sys.exit(f"a run ended with status {status}")
            continue
        request = json.loads(line)
        os.environ.update(request["env"])
        os.chdir(request["folder"])
        try:
            answer = run(request)
        except Exception as error:  # noqa: BLE001 - the test judges it
            traceback.print_exc()
            answer = {"error": type(error.__cause__ if type(error).__name__ == "UserError" else error).__name__}
        print(json.dumps(answer), flush=True)
        os._exit(0)
