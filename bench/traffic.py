"""Replays calls of coding agents through the real hook, and counts how many stop. No call is ever run.

ASKFIRST_BIN=target/release/askfirst python3 bench/traffic.py TRAFFIC.jsonl [--source NAME]... [--without-preset]
    [--leaking] [--show]

Each line of the file has a `source` (a project), a `run` (a conversation), a `cwd`, a `tool`, its `input`, and maybe a `label`
of `routine` or `worth_asking`. Its paths have /home/dev for the home, and /home/dev/project for the project.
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

Row = dict[str, Any]
HOME = "/home/dev"
PROJECT = f"{HOME}/project"


def make_project(rows: list[Row], home: Path) -> None:
    """A git project that holds the files which the rows read and write."""
    project = home / "project"
    subprocess.run(["git", "init", "-q", project], check=True)
    named = {os.path.normpath(Path(row["cwd"], row["input"].get("file_path", "."))) for row in rows}
    files = {Path(path.replace(HOME, str(home), 1)) for path in named if path.startswith(f"{PROJECT}/")}
    folders = {folder for file in files for folder in file.parents}
    folders |= {Path(row["cwd"].replace(HOME, str(home), 1)) for row in rows if row["cwd"].startswith(PROJECT)}
    for folder in folders:
        folder.mkdir(parents=True, exist_ok=True)
    for file in files - folders:
        file.touch()


def replay(rows: list[Row], program: str, policy: Row) -> Iterator[tuple[Row, str | None]]:
    """Each row of one source, with the hook's reason if it stops."""
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder, "home").resolve()
        make_project(rows, home)
        config = Path(folder, "askfirst.yaml")
        config.write_text(json.dumps(policy))
        env = {"HOME": str(home), "PATH": os.environ["PATH"], "ASKFIRST_CONFIG": str(config)}
        for row in rows:
            event = {"hook_event_name": "PreToolUse", "session_id": f"run-{row['run']}", "cwd": row["cwd"]}
            text = json.dumps(event | {"tool_name": row["tool"], "tool_input": row["input"]}).replace(HOME, str(home))
            started_in = {"CLAUDE_PROJECT_DIR": str(home / "project")}
            command = [program, "hook", "claude"]
            done = subprocess.run(command, input=text, env=env | started_in, capture_output=True, text=True, check=True)
            answer = json.loads(done.stdout)["hookSpecificOutput"] if done.stdout else {}
            yield row, answer.get("permissionDecisionReason")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("traffic", type=Path)
    parser.add_argument("--source", action="append", help="replay only this source")
    parser.add_argument("--without-preset", action="store_true")
    parser.add_argument("--leaking", action="store_true", help="add `leaking: ask`, and count what it adds")
    parser.add_argument("--show", action="store_true", help="print each call that stops, or should have")
    args = parser.parse_args()
    program = str(Path(os.environ.get("ASKFIRST_BIN", "target/release/askfirst")).resolve())
    policy: Row = {"tool_policy_defaults": {"destructive": "ask"}, "approvals": {"hold": "0s", "notify": False}}
    if not args.without_preset:
        policy["presets"] = ["coding"]
    if args.leaking:
        policy["tool_policy_defaults"]["leaking"] = "ask"

    sources: dict[str, list[Row]] = defaultdict(list)
    for line in args.traffic.read_text().splitlines():
        row = json.loads(line)
        if not args.source or row["source"] in args.source:
            sources[row["source"]].append(row)

    stops: dict[str, dict[object, bool]] = defaultdict(dict)
    for rows in sources.values():
        for row, reason in replay(rows, program, policy):
            call, label = json.dumps(row["input"]), row.get("label")
            stops["shell calls" if row["tool"] == "Bash" else "file calls"][id(row)] = reason is not None
            is_by_flow = reason is not None and "sets leaking" in reason
            stops["by leaking"][id(row)] = is_by_flow
            stops["by it alone"][id(row)] = is_by_flow and "preset asks" not in str(reason)
            # Equal commands share a label, so each counts once.
            if label:
                stops[label].setdefault(call, reason is not None)
            if args.show and (reason or label == "worth_asking"):
                print(f"{row['source']} {label or '-'} {call:.200}\n    {reason or 'RUNS'}")

    for kind in ["shell calls", "file calls", "routine", "worth_asking"] + args.leaking * ["by leaking", "by it alone"]:
        stopped, count = sum(stops[kind].values()), len(stops[kind])
        print(f"{kind:<14}{stopped:>5} of {count:<5} stop  {stopped / max(count, 1):6.1%}")


if __name__ == "__main__":
    main()
