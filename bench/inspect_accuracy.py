"""Scores `askfirst inspect` on labelled tool lists, with the servers' hints removed.

Usage: ASKFIRST_BIN=target/release/askfirst python bench/inspect_accuracy.py FOLDER [--misses]

Each FOLDER/*.json is {"tools": [...], "labels": {NAME: {effect, door, door_arg, secret_args}}}.
A tool without a label is only a sibling of those that have one. A label may give the effect alone.
"""

import argparse
import json
import os
import subprocess
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Json = dict[str, Any]
INSPECTORS = ("sql", "shell", "method", "action")


def inspect(tools: list[Json]) -> list[Json]:
    bare = [{key: value for key, value in tool.items() if key != "annotations"} for tool in tools]
    with tempfile.NamedTemporaryFile("w", suffix=".json") as catalog:
        json.dump(bare, catalog)
        catalog.flush()
        command = [os.environ["ASKFIRST_BIN"], "inspect", "--catalog", catalog.name, "--json"]
        drafts: list[Json] = json.loads(subprocess.check_output(command))["tools"]
    return drafts


def score(draft: Json, label: Json) -> Iterator[tuple[str, bool]]:
    """Yields each measure that this tool counts towards, and whether it got it right."""
    proposed = draft["proposal"].startswith("read_only")
    if proposed:
        yield "proposed reads that are reads", label["effect"] == "read"
    if label["effect"] == "read":
        yield "reads found", proposed
        if not draft["secret_args"]:
            yield "reads found, of those not hidden for taking a secret", proposed
    if "door" not in label:
        return
    argument = (draft["door"] or {}).get("argument")
    if label["door"] in INSPECTORS:
        yield "doors found", argument == label["door_arg"]
    elif label["door"]:
        yield "code and URL doors found (no inspector exists)", argument == label["door_arg"]
    if argument:
        yield "proposed doors that are doors", argument == label["door_arg"]
    for name in label["secret_args"]:
        yield "secret arguments found", name in draft["secret_args"]
    for name in draft["secret_args"]:
        yield "proposed secrets that are secrets", name in label["secret_args"]
    yield "tools not called suspicious", "tool.suspiciousText" not in draft["warnings"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--misses", action="store_true", help="list each tool that was got wrong")
    options = parser.parse_args()

    results: dict[str, list[bool]] = defaultdict(list)
    for path in sorted(options.folder.glob("*.json")):
        catalog = json.loads(path.read_text())
        for draft in inspect(catalog["tools"]):
            label = catalog["labels"].get(draft["name"])
            for measure, right in score(draft, label) if label else ():
                results[measure].append(right)
                if options.misses and not right:
                    print(f"{measure}: {path.stem}/{draft['name']}: {draft['why']}")
    for measure, outcomes in sorted(results.items()):
        right_count, total = sum(outcomes), len(outcomes)
        print(f"{right_count / total:7.1%} {right_count:4}/{total:<4} {measure}")


if __name__ == "__main__":
    main()
