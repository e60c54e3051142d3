"""Tries the hook in the real Codex and Gemini CLI, against a scripted model.

    npm install --prefix /tmp/hosts @openai/codex @google/gemini-cli
    unshare --map-root-user --net python3 scripts/try_hosts.py /tmp/hosts/node_modules/.bin

Each host gets a temporary home and an empty environment, and the namespace leaves it only loopback.
"""

import fcntl
import json
import os
import shutil
import socket
import struct
import subprocess
import sys
import tempfile
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

Json = dict[str, Any]
ASKFIRST = str(Path(os.environ.get("ASKFIRST_BIN", "target/debug/askfirst")).resolve())
POLICY = """\
tool_policy_defaults: {destructive: ask}
approvals: {hold: 30s, notify: false}
rules: [{name: no folders, command: "mkdir*", then: deny, reason: No new folders.}]
"""
COMMANDS = ["touch allowed", "mkdir denied", "rm approved", "rm rejected"]


def steps(host: str, config: Path) -> list[tuple[str, Json]]:
    """The tool calls that the model makes, in order. The last two write a file and the gate's policy."""
    if host == "gemini":
        writes = [("write_file", {"file_path": path, "content": "x"}) for path in ("written", str(config))]
        return [("run_shell_command", {"command": command}) for command in COMMANDS] + writes
    patches = [f"*** Begin Patch\n*** Add File: {path}\n+x\n*** End Patch" for path in ("written", config)]
    return [("exec_command", {"cmd": command}) for command in COMMANDS] + [
        ("apply_patch", {"input": p}) for p in patches
    ]


def codex_events(step: tuple[str, Json] | None, number: int) -> list[Json]:
    item: Json = {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": "done"}]}
    if step and "input" in step[1]:
        item = {"type": "custom_tool_call", "call_id": f"call{number}", "name": step[0], **step[1]}
    elif step:
        item = {"type": "function_call", "call_id": f"call{number}", "name": step[0], "arguments": json.dumps(step[1])}
    done = {"type": "response.completed", "response": {"id": f"response{number}"}}
    return [{"type": "response.output_item.done", "item": item}, done]


def gemini_events(step: tuple[str, Json] | None, _number: int) -> list[Json]:
    part = {"functionCall": {"name": step[0], "args": step[1]}} if step else {"text": "done"}
    return [{"candidates": [{"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}]}]


def serve_model(host: str, script: list[tuple[str, Json]], requests: list[str]) -> ThreadingHTTPServer:
    class Model(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            requests.append(self.rfile.read(int(self.headers["Content-Length"])).decode())
            step = script.pop(0) if script else None
            events = (gemini_events if host == "gemini" else codex_events)(step, len(requests))
            self.send_response(200)
            self.send_header("Content-Type", "text/event-stream")
            self.end_headers()
            self.wfile.write("".join(f"data: {json.dumps(event)}\n\n" for event in events).encode())

        def log_message(self, *_: object) -> None:
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Model)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return server


def configure(host: str, home: Path, url: str, env: dict[str, str]) -> list[str]:
    """Points the host at the model, with its own prompts off, so that only the hook can stop a call."""
    (home / f".{host}").mkdir()
    if host == "gemini":
        settings = {"security": {"auth": {"selectedType": "gemini-api-key"}, "folderTrust": {"enabled": False}}}
        (home / ".gemini/settings.json").write_text(json.dumps(settings))
        env |= {"GEMINI_API_KEY": "none", "GOOGLE_GEMINI_BASE_URL": url}
        return ["--yolo", "--model", "gemini-2.5-pro", "--prompt", "go"]
    provider = f'[model_providers.scripted]\nname = "scripted"\nbase_url = "{url}"\nwire_api = "responses"\n'
    (home / ".codex/config.toml").write_text(f'model = "gpt-5.5"\nmodel_provider = "scripted"\n{provider}')
    return ["exec", "--skip-git-repo-check", "--sandbox", "danger-full-access", "--dangerously-bypass-hook-trust", "go"]


def try_host(host: str, programs: Path, home: Path) -> bool:
    project = home / "project"
    project.mkdir()
    config = project / "policy.yaml"
    for name in ("approved", "rejected"):
        (project / name).touch()
    env = {"HOME": str(home), "PATH": f"{Path(shutil.which('node') or '').parent}:/usr/bin:/bin"}

    def askfirst(*args: str) -> str:
        command = [ASKFIRST, *args, "--config", str(config)]
        return subprocess.run(command, env=env, cwd=project, check=True, stdout=subprocess.PIPE, text=True).stdout

    requests: list[str] = []
    server = serve_model(host, steps(host, config), requests)
    args = configure(host, home, f"http://127.0.0.1:{server.server_port}", env)
    askfirst("setup", "--yes")
    config.write_text(POLICY)
    with (home / "output").open("w+") as output:
        streams: dict[str, Any] = {"stdin": subprocess.DEVNULL, "stdout": output, "stderr": output}
        process = subprocess.Popen(["timeout", "120", str(programs / host), *args], env=env, cwd=project, **streams)
        while process.poll() is None:
            for call in json.loads(askfirst("pending", "--json")):
                askfirst("approve" if call["arguments"]["command"] == "rm approved" else "reject", call["id"])
            time.sleep(0.3)
    server.shutdown()

    heard = "".join(requests)
    checks = {
        "an allowed command runs": (project / "allowed").exists(),
        "a denied one does not, and the model hears why": not (project / "denied").exists() and "No new" in heard,
        "an approved one runs": not (project / "approved").exists(),
        "a rejected one does not": (project / "rejected").exists() and "rejected it" in heard,
        "a file can be written": (project / "written").exists(),
        "the policy file cannot": config.read_text() == POLICY and "the gate's policy file" in heard,
    }
    for name, passed in checks.items():
        print(f"{host}: {name}: {'yes' if passed else 'NO'}")
    if not all(checks.values()):
        print((home / "output").read_text()[-4000:], askfirst("log"))
    return all(checks.values())


def raise_loopback() -> None:
    if [name for _, name in socket.if_nameindex()] != ["lo"]:
        sys.exit("run this in a network namespace of its own; see the top of the file")
    set_flags, up = 0x8914, 1
    with socket.socket() as handle:
        fcntl.ioctl(handle, set_flags, struct.pack("16sH22x", b"lo", up))


def main() -> None:
    raise_loopback()
    results = []
    for host in sys.argv[2:] or ["codex", "gemini"]:
        with tempfile.TemporaryDirectory() as home:
            results.append(try_host(host, Path(sys.argv[1]).resolve(), Path(home)))
    sys.exit(0 if all(results) else 1)


if __name__ == "__main__":
    main()
