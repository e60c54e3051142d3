"""Times the whole `askfirst hook` process on an allowed command, beside a process that does nothing.

ASKFIRST_BIN=target/release/askfirst python3 bench/hook.py [RUNS]
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

POLICY = """\
servers:
  db: {command: never-started, behaviour: {execute_sql: {sql: query, dialect: postgres}}}
host_tools:
  shell: {commands: {"cargo test*": write, "npm test*": write}}
tool_policy_defaults: {destructive: ask, unknown: ask}
rules:
  - {name: keep infra, command: "terraform destroy*", then: deny}
  - {name: secrets, tool: shell, when: "shell.paths.exists(p, p.endsWith('.env'))", then: ask}
"""
COMMAND = "git status --short && grep -rn TODO src | head -20"


def milliseconds(command: list[str], event: bytes, env: dict[str, str], is_hook: bool) -> float:
    start = time.perf_counter()
    done = subprocess.run(command, input=event, env=env, capture_output=True, check=True)
    elapsed = (time.perf_counter() - start) * 1000
    if is_hook and done.stdout:
        sys.exit(f"the command was not allowed: {done.stdout.decode()}")
    return elapsed


def main() -> None:
    runs = int(sys.argv[1]) if len(sys.argv) > 1 else 300
    program = str(Path(os.environ.get("ASKFIRST_BIN", "target/release/askfirst")).resolve())
    with tempfile.TemporaryDirectory() as folder:
        config = Path(folder, "askfirst.yaml")
        config.write_text(POLICY)
        env = {"HOME": folder, "PATH": os.environ["PATH"], "ASKFIRST_CONFIG": str(config)}
        call = {"hook_event_name": "PreToolUse", "cwd": folder, "tool_name": "Bash", "tool_input": {"command": COMMAND}}
        event = json.dumps(call).encode()
        commands = {"true": ["true"], "askfirst --version": [program, "--version"], "hook": [program, "hook", "claude"]}
        first = milliseconds(commands["hook"], event, env, is_hook=True)
        times: dict[str, list[float]] = {name: [] for name in commands}
        for _ in range(runs):
            for name, command in commands.items():
                times[name].append(milliseconds(command, event, env, is_hook=name == "hook"))
        log = subprocess.run([program, "log", "--json"], env=env, capture_output=True, check=True)
        logged = sum(json.loads(line).get("tool") == "shell" for line in log.stdout.splitlines())

    floor = statistics.median(times["true"])
    print(f"{'process':<20}{'median ms':>10}{'p95 ms':>9}{'× true':>9}")
    for name, values in times.items():
        median, high = statistics.median(values), statistics.quantiles(values, n=20)[-1]
        print(f"{name:<20}{median:>10.2f}{high:>9.2f}{median / floor:>9.1f}")
    print(f"the first call, which creates the store: {first:.1f} ms; {logged} of {runs + 1} calls are in the log")


if __name__ == "__main__":
    main()
