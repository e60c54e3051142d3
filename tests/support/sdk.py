"""The official SDKs' clients and servers, each in a process of its own."""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any, Self

from .waiting import PATIENCE
from .workspace import ROOT

Json = dict[str, Any]
HERE = Path(__file__).parent
NODE_MODULES = (ROOT / ".cache/node/node_modules").resolve()
PYTHONS = {"1": str(ROOT / ".cache/venv-mcp1/bin/python"), "2": sys.executable}
CLIENTS = ["typescript-1", "typescript-2", "python-1", "python-2"]


def server_command(major: str) -> list[str]:
    return [PYTHONS[major], str(HERE / "sdk_server.py")]


class SdkClient:
    """`target` is {url} or {command, args, env}."""

    def __init__(self, kind: str, target: Json) -> None:
        language, major = kind.split("-")
        if language == "python":
            command = [PYTHONS[major], HERE / "sdk_client.py"]
        else:
            command = ["node", ROOT / "tests/node/sdk_client.mjs", NODE_MODULES, major]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self.process = subprocess.Popen([*command, json.dumps(target)], text=True, **pipes)

    def begin_call(self, name: str, arguments: Json | None = None) -> None:
        print(json.dumps({"name": name, "arguments": arguments or {}}), file=self.process.stdin, flush=True)

    def result(self) -> Json:
        result = json.loads(self.process.stdout.readline())
        assert "raised" not in result, result
        return result

    def call(self, name: str, arguments: Json | None = None) -> Json:
        self.begin_call(name, arguments)
        return self.result()

    def tools(self) -> list[str]:
        print("{}", file=self.process.stdin, flush=True)
        return [tool["name"] for tool in self.result()["tools"]]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        try:
            self.process.communicate(timeout=PATIENCE)
        finally:
            self.process.kill()
