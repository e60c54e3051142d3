"""One turn of an agent, with a real framework and a scripted model. Every `turn.run()` is a new process."""

import json
import shutil
import signal
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytest

from .python_sdk import OFFLINE, PROGRAMS, PYTHON
from .serve import Server
from .typescript_sdk import NODE_OFFLINE, add_frameworks, bundle, install

Json = dict[str, Any]
Worker = Callable[[Json], Json]

IN_PYTHON = {
    "langchain": ["with_langchain.py"],
    "langchain-async": ["with_langchain.py", "async"],
    "langgraph-steps": ["with_langgraph_steps.py"],
    "openai-agents": ["with_openai_agents.py"],
    "pydantic-ai": ["with_pydantic_ai.py"],
}
#: Each program, and its version of the AI SDK.
IN_NODE = {
    "ai-js": ("with_ai.mjs", "ai"),
    "ai-7-js": ("with_ai.mjs", "ai-7"),
    "langchain-js": ("with_langchain.mjs", "ai"),
    "langgraph-steps-js": ("with_langgraph_steps.mjs", "ai"),
    "openai-agents-js": ("with_openai_agents.mjs", "ai"),
}
JS_AGENTS = ("ai-js", "langchain-js", "openai-agents-js")
PYTHON_AGENTS = ("langchain", "openai-agents", "pydantic-ai")


def only(*frameworks: str) -> pytest.MarkDecorator:
    return pytest.mark.parametrize("framework", frameworks)


def refund(amount: Any, id: str = "call_1", order: str = "A") -> Json:
    return {"id": id, "name": "refund", "args": {"order": order, "amount": amount}}


class Workers:
    def __init__(self, folder: Path, packed: Callable[[], Path]) -> None:
        self._folder, self._packed = folder, packed
        self._pythons: dict[str, subprocess.Popen] = {}

    def ask(self, framework: str, request: Json) -> Json:
        return self._node(framework, request) if framework in IN_NODE else self._python(framework, request)

    def _python(self, framework: str, request: Json) -> Json:
        process = self._pythons.get(framework)
        if process is None or process.poll() is not None:
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
            process = subprocess.Popen([PYTHON, *IN_PYTHON[framework]], cwd=PROGRAMS, env=OFFLINE, **pipes)
            self._pythons[framework] = process
        print(json.dumps(request), file=process.stdin, flush=True)
        return json.loads(process.stdout.readline())

    def _node(self, framework: str, request: Json) -> Json:
        program, ai = IN_NODE[framework]
        project = self._folder / ai
        if not project.exists():
            add_frameworks(install(self._packed(), project), ai)
            for path in PROGRAMS.glob("*.mjs"):
                shutil.copy(path, project)
        command = ["node", bundle(project / program), json.dumps(request)]
        env = NODE_OFFLINE | request["env"]
        done = subprocess.run(command, cwd=request["folder"], env=env, stdout=subprocess.PIPE, check=False)
        if done.returncode == -signal.SIGKILL:
            return {"killed": True}
        assert done.returncode == 0
        return json.loads(done.stdout)

    def close(self) -> None:
        for process in self._pythons.values():
            process.communicate()


class Turn:
    def __init__(self, worker: Worker, folder: Path, server: Server) -> None:
        self.worker, self.folder, self.server = worker, folder, server
        self.manager, self.agent = server.key("owner"), server.key("owner", "support")
        self.state = self.folder / "state"
        self.state.mkdir(parents=True)
        #: Sent with every run.
        self.options: Json = {"approve": False, "skip": [], "thread": "1", "said": "go", "context": False}

    def start(self, *script: list[Json], **options: Any) -> Json:
        """Each item of `script` is the calls of one response."""
        self.script = script
        return self.run(**options)

    def run(self, **options: Any) -> Json:
        env = {"ASKFIRST_URL": self.server.url, "ASKFIRST_KEY": self.agent.key}
        return self.worker({"env": env, "folder": str(self.folder), "script": self.script} | self.options | options)

    def park(self, call: Json, **options: Any) -> Json:
        [call_id] = self.start([call], **options)["waiting"]
        assert self.ran() == []
        return {"id": call_id}

    def run_twice(self) -> tuple[Json, Json]:
        """Resumes, loses what that saved, and resumes again."""
        shutil.copytree(self.state, self.folder / "copy")
        first = self.run()
        shutil.rmtree(self.state)
        (self.folder / "copy").rename(self.state)
        return first, self.run()

    def ran(self) -> list[int]:
        runs = self.folder / "runs.jsonl"
        return [json.loads(line)["amount"] for line in runs.read_text().splitlines()] if runs.exists() else []

    def statuses(self) -> list[str]:
        return [call["status"] for call in self.manager.all("/v1/calls")]
