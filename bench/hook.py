"""Times whole `askfirst hook` processes on an allowed call, beside `cat` of the same input, in one run.

python3 bench/hook.py [RUNS]
"""

import json
import os
import shutil
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass, field

import large
import yaml
from rig import BINARY, Json, Rig, write_settled

PRESET = {"presets": ["coding"], "tool_policy_defaults": {"destructive": "ask"}}
SHELL = {"tool_name": "Bash", "tool_input": {"command": "git status --short && grep -rn TODO src | head -20"}}
MCP = {"tool_name": "mcp__s1__get_order", "tool_input": {"path": "/srv/orders/7"}}


@dataclass
class Case:
    name: str
    # The case of which it is shown as a multiple.
    beside: str
    policy: Json | None
    call: Json
    times: list[float] = field(default_factory=list)


CASES = [
    Case("cat", "cat", None, SHELL),
    Case("the coding preset", "cat", PRESET, SHELL),
    Case("2 servers, 10 rules", "cat", large.policy(2, 10), SHELL),
    Case("200 servers, 1,000 rules", "2 servers, 10 rules", large.policy(200, 1000), SHELL),
    Case("the same, naming no tools", "2 servers, 10 rules", large.policy(200, 1000, is_general=True), SHELL),
    Case("an MCP tool, 2 and 10", "cat", large.policy(2, 10), MCP),
    Case("an MCP tool, 200 and 1,000", "an MCP tool, 2 and 10", large.policy(200, 1000), MCP),
]


def milliseconds(command: list[str], event: bytes, env: dict[str, str]) -> tuple[float, bytes]:
    """Without `subprocess`, whose own work would make `cat` seem slower than it is."""
    (stdin, to_stdin), (from_stdout, stdout) = os.pipe(), os.pipe()
    os.write(to_stdin, event)
    os.close(to_stdin)
    actions = [(os.POSIX_SPAWN_DUP2, stdin, 0), (os.POSIX_SPAWN_DUP2, stdout, 1)]
    start = time.perf_counter()
    _, status = os.waitpid(os.posix_spawn(command[0], command, env, file_actions=actions), 0)
    elapsed = (time.perf_counter() - start) * 1000
    os.close(stdin)
    os.close(stdout)
    with open(from_stdout, "rb") as output:
        assert status == 0, f"{command} failed"
        return elapsed, output.read()


def main() -> None:
    runs = int(sys.argv[1]) if len(sys.argv) > 1 else 300
    with Rig() as rig:
        project = rig.folder / "project"
        (project / "src").mkdir(parents=True)
        subprocess.run(["git", "init", "-q", project], check=True)
        configs = {case.name: rig.folder / f"policy-{n}.yaml" for n, case in enumerate(CASES) if case.policy}
        for case in CASES:
            if case.policy:
                write_settled(configs[case.name], yaml.safe_dump(json.loads(json.dumps(case.policy))))
        for _ in range(runs + 1):
            for case in CASES:
                call = {"hook_event_name": "PreToolUse", "session_id": "bench", "cwd": str(project)} | case.call
                event, command = json.dumps(call).encode(), [str(shutil.which("cat"))]
                if case.policy:
                    command = [BINARY, "hook", "claude", "--config", str(configs[case.name])]
                elapsed, output = milliseconds(command, event, rig.env)
                assert output == (b"" if case.policy else event), output
                case.times.append(elapsed)
        for config in configs.values():
            records = rig.askfirst("log", "--json", "--limit", str(2 * runs + 2), "--config", str(config))
            assert records.count('"decision":"allow"') == runs + 1, "a call is not in the log"

    medians = {case.name: statistics.median(case.times[1:]) for case in CASES}
    print(f"{'ms':28}{'first':>8}{'median':>8}{'p95':>8}")
    for case in CASES:
        high, multiple = statistics.quantiles(case.times[1:], n=20)[-1], medians[case.name] / medians[case.beside]
        print(f"{case.name:28}{case.times[0]:8.1f}{medians[case.name]:8.2f}{high:8.2f}  {multiple:.2f} × {case.beside}")


if __name__ == "__main__":
    main()
