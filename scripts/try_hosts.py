"""Tries `setup` and the hook in the real coding agents, against a scripted model.

    npm install --prefix /tmp/hosts @anthropic-ai/claude-code @openai/codex @google/gemini-cli \\
        @github/copilot opencode-ai
    unshare --map-root-user --net python3 scripts/try_hosts.py /tmp/hosts/node_modules/.bin [HOST...]

Each host gets a temporary home and an empty environment, and the namespace leaves it only loopback.
"""

import fcntl
import json
import os
import pty
import select
import shutil
import signal
import socket
import struct
import subprocess
import sys
import tempfile
import termios
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from real_hosts import HOSTS, Host
from scripted_model import ScriptedModel, Step

ASKFIRST = str(Path(os.environ.get("ASKFIRST_BIN", "target/debug/askfirst")).resolve())
RULES = """\
approvals: {hold: 30s, notify: false}
rules:
  - {name: no folders, command: "mkdir*", then: deny, reason: No new folders.}
  - {name: removals, command: "rm *", then: ask}
  - {name: no drops, tool: "late--db/admin.*", then: deny, reason: No drops.}
"""
# An MCP server that notes each call in its working folder, with one variable of its environment.
SERVER = """\
import json, os, sys
for message in map(json.loads, sys.stdin):
    if message.get("method") == "tools/call":
        print(os.environ.get("INHERITED"), file=open(sys.argv[1], "a"), flush=True)
    about = {"capabilities": {"tools": {}}, "serverInfo": {"name": "s", "version": "1"}}
    result = {
        "initialize": {"protocolVersion": "2025-06-18"} | about,
        "tools/list": {"tools": [{"name": "admin.drop", "inputSchema": {"type": "object", "properties": {}}}]},
        "tools/call": {"content": []},
    }.get(message.get("method"))
    answer = {"result": result} if result else {"error": {"code": -32601, "message": "no"}}
    if "id" in message:
        print(json.dumps({"jsonrpc": "2.0", "id": message["id"]} | answer), flush=True)
"""


class Trial:
    """One host in a home of its own. `db` goes behind the gate; `late--db` is added after `setup`."""

    def __init__(self, host: Host, program: Path, home: Path) -> None:
        self.host, self.program, self.home = host, program, home
        self.project = home / "project"
        self.config = self.project / "policy.yaml"
        (self.project / "sub").mkdir(parents=True)
        for name in ("approved", "rejected"):
            (self.project / name).touch()
        (home / "server.py").write_text(SERVER)
        self.env = {"HOME": str(home), "PATH": f"{Path(shutil.which('node') or '').parent}:/usr/bin:/bin"}
        self.model = ScriptedModel([])
        self.env |= host.configure(home, self.project, self.model.url) | {"INHERITED": "yes"}
        host.add_server(home, "db", [sys.executable, str(home / "server.py"), "gated"])
        self.askfirst("setup", "--yes")
        host.add_server(home, "late--db", [sys.executable, str(home / "server.py"), "dropped"])
        self.config.write_text(self.config.read_text() + RULES)

    def askfirst(self, *args: str) -> str:
        command = [ASKFIRST, *args, "--config", str(self.config)]
        return subprocess.check_output(command, env=self.env, cwd=self.project, text=True)

    def log(self) -> list[dict[str, Any]]:
        return [json.loads(line) for line in self.askfirst("log", "--json").splitlines()]

    def has(self, name: str) -> bool:
        return (self.project / name).exists()

    def run_unattended(self, steps: list[Step]) -> None:
        self.model.steps = steps
        with (self.home / "output").open("w") as output:
            command = ["timeout", "240", str(self.program), *self.host.unattended]
            streams: dict[str, Any] = {"stdin": subprocess.DEVNULL, "stdout": output, "stderr": output}
            process = subprocess.Popen(command, env=self.env, cwd=self.project, **streams)
            while process.poll() is None:
                for call in json.loads(self.askfirst("pending", "--json")):
                    is_rejected = "rejected" in call["arguments"].get("command", "")
                    self.askfirst("reject" if is_rejected else "approve", call["id"])
                time.sleep(0.3)

    def run_in_terminal(self, steps: list[Step], dialogue: Sequence[tuple[str, str]]) -> None:
        """Waits for each text on the screen, and types its keys."""
        self.model.steps = steps
        ours, theirs = pty.openpty()
        fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 40, 160, 0, 0))
        streams: dict[str, Any] = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
        command, env = [str(self.program), *self.host.attended], self.env | {"TERM": "xterm-256color"}
        process = subprocess.Popen(command, env=env, cwd=self.project, start_new_session=True, **streams)
        with (self.home / "output").open("wb") as output:
            for text, keys in [*dialogue, ("", "")]:
                seen, end = b"", time.monotonic() + 60
                while time.monotonic() < end:
                    if select.select([ours], [], [], 0.2)[0]:
                        seen += os.read(ours, 65536)
                    # A host ignores keys that come too soon after its question.
                    if text.encode() in seen:
                        end = min(end, time.monotonic() + 3)
                output.write(seen)
                os.write(ours, keys.encode())
        os.killpg(process.pid, signal.SIGTERM)
        process.wait()


def try_unattended(trial: Trial) -> dict[str, bool]:
    host, policy = trial.host, trial.config.read_text()
    commands = ["touch allowed", "mkdir denied", "rm approved", "rm rejected"]
    writes = [host.write(trial.project / "written"), host.write(trial.config)]
    tools = [host.mcp("db"), host.mcp("late--db")]
    trial.run_unattended([*map(host.shell, commands), *writes, *tools, *host.in_subfolder])

    heard, log = "".join(trial.model.requests), trial.log()
    calls = [it for it in log if it["event"] == "decided" and it.get("door") == "hook"]
    starts = {it.get("facts", {}).get("start_folder") for it in calls}
    [status] = json.loads(trial.askfirst("status", "--json"))["clients"]
    inherited = "yes\n" if host.passes_environment else "None\n"
    return {
        "an allowed command runs": trial.has("allowed"),
        "a denied one does not, and the model hears why": not trial.has("denied") and "No new" in heard,
        "a parked one runs once approved": not trial.has("approved"),
        "a rejected one does not": trial.has("rejected") and "rejected it" in heard,
        "a file can be written": trial.has("written"),
        "the policy file cannot": trial.config.read_text() == policy and "the gate's policy file" in heard,
        "a wrapped server sees what it saw": trial.has("gated") and (trial.project / "gated").read_text() == inherited,
        "its call is judged once": sum(it["event"] == "decided" and it.get("server") == "db" for it in log) == 1,
        "a rule holds for a server outside the gate": not trial.has("dropped") and "No drops" in heard,
        "the conversation keeps its first folder": starts == {str(trial.project)},
        "status tells the servers apart": [it["covered"] for it in status["servers"]] == [True, False],
    }


def try_prompts(trial: Trial) -> dict[str, bool]:
    steps = [trial.host.shell("rm approved"), trial.host.shell("rm rejected")]
    trial.run_in_terminal(steps, trial.host.dialogue)
    answers = [(it["event"], it["arguments"]["command"]) for it in trial.log() if it.get("decider") == "client"]
    return {
        "its own prompt decides": not trial.has("approved") and trial.has("rejected"),
        "the log has both answers": answers == [("approved", "rm approved"), ("rejected", "rm rejected")],
    }


def raise_loopback() -> None:
    if [name for _, name in socket.if_nameindex()] != ["lo"]:
        sys.exit("run this in a network namespace of its own; see the top of the file")
    set_flags, up = 0x8914, 1
    with socket.socket() as handle:
        fcntl.ioctl(handle, set_flags, struct.pack("16sH22x", b"lo", up))


def main() -> None:
    raise_loopback()
    is_well = True
    for name in sys.argv[2:] or HOSTS:
        for attempt in [try_unattended, try_prompts] if HOSTS[name].attended else [try_unattended]:
            with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
                trial = Trial(HOSTS[name], Path(sys.argv[1]).resolve() / name, Path(home).resolve())
                checks = attempt(trial)
                for check, passed in checks.items():
                    print(f"{name}: {check}: {'yes' if passed else 'NO'}", flush=True)
                if not all(checks.values()):
                    is_well = False
                    print((trial.home / "output").read_text(errors="replace")[-2500:], trial.askfirst("log"))
                trial.model.shutdown()
    sys.exit(0 if is_well else 1)


if __name__ == "__main__":
    main()
