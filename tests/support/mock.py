"""The tests' handle on a scripted MCP server that counts what reaches it.

    shop = workspace.mock("shop", [read_tool("look"), destructive_tool("erase", stall=True)])
    workspace.write_policy({"servers": {"shop": shop.entry}})
    ...
    assert shop.arguments("erase") == [{"id": 7}]

A tool answers with its arguments as JSON text, unless its act says otherwise:

    text=STR, result=DICT, raw=JSON_TEXT, size=BYTES    what it answers
    error={"code", "message", "data"}                   a JSON-RPC error
    stall=True                                          waits for `release()`
    exit=CODE                                           the process ends
    progress=COUNT, log=[LEVELS]                        notifications before the answer
    ask={"method", "params"}                            asks the client, in either era, and answers what it said
    announce={"method", "params"}                       a notification to all listeners
    status=CODE, headers=DICT, stream=True              over HTTP: a bare status, or a stream for no other reason

The script may also hold `prompts`, `resources`, `resourceTemplates`, `instructions`, `page_size`, `noise` (printed
before each message), `held` (does not start while true), `token` (the bearer token wanted), and `on_probe`
("exit", "silence" or "wrong id").
"""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

Json = dict[str, Any]
SERVER = Path(__file__).with_name("mock_server.py")


def tool(name: str, definition: Json | None = None, **act: Any) -> Json:
    """A tool with no hints, unless `definition` adds them."""
    plain = {"name": name, "description": f"The {name} tool.", "inputSchema": {"type": "object"}}
    return plain | (definition or {}) | {"act": act}


def read_tool(name: str, **act: Any) -> Json:
    return tool(name, {"annotations": {"readOnlyHint": True}}, **act)


def destructive_tool(name: str, **act: Any) -> Json:
    return tool(name, {"annotations": {"destructiveHint": True}}, **act)


class Mock:
    """`era` is "old", "new" or "both"; `transport` is "stdio" or "http"."""

    def __init__(
        self, folder: Path, name: str, tools: list[Json], era: str = "old", transport: str = "stdio", **script: Any
    ) -> None:
        folder.mkdir(parents=True)
        (folder / "journal").touch()
        self.folder = folder
        self.command = [sys.executable, "-S", str(SERVER), str(folder)]
        self.port = 0
        self._process: subprocess.Popen | None = None
        self._script: Json = {}
        self.update(name=name, tools=tools, era=era, **script)
        if transport == "http":
            self.start()

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}/mcp"

    @property
    def entry(self) -> Json:
        """How a policy's `servers` reaches it."""
        return {"url": self.url} if self.port else {"command": self.command[0], "args": self.command[1:]}

    def update(self, **script: Any) -> None:
        """Changes the script, also of a running server."""
        self._script |= script
        draft = self.folder / "draft"
        draft.write_text(json.dumps(self._script))
        draft.replace(self.folder / "script.json")

    def release(self) -> None:
        (self.folder / "released").touch()

    def start(self) -> None:
        """Starts the HTTP server, on the same port as before."""
        self._process = subprocess.Popen([*self.command, "--http", str(self.port)], stdout=subprocess.PIPE)
        with self._process.stdout as output:
            self.port = int(output.readline())

    def stop(self) -> None:
        if self._process:
            self._process.kill()
            self._process.wait()

    def journal(self) -> list[Json]:
        """Each start (`started`, `env`) and message (`raw`, `headers`), with the server's `pid`."""
        return [json.loads(line) for line in (self.folder / "journal").read_text().split("\n")[:-1]]

    def pids(self) -> list[int]:
        return [entry["pid"] for entry in self.journal() if "started" in entry]

    def messages(self, method: str) -> list[Json]:
        parsed = [json.loads(entry["raw"]) for entry in self.journal() if "raw" in entry]
        flat = [message for item in parsed for message in (item if isinstance(item, list) else [item])]
        return [message for message in flat if message.get("method") == method]

    def calls(self, name: str | None = None) -> list[Json]:
        """The `params` of each `tools/call` that arrived."""
        return [call["params"] for call in self.messages("tools/call") if name in (None, call["params"].get("name"))]

    def arguments(self, name: str | None = None) -> list[Json]:
        return [call.get("arguments", {}) for call in self.calls(name)]
