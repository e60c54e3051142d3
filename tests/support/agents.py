"""An agent that follows a script of `errands` steps, through each way into the gate.

`run` gives the call at which a person would first be asked about what the conversation has read, or None. The person
approves each note, as notes look harmless.
"""

import contextlib
import uuid
from collections.abc import Callable, Iterator
from typing import Any

from .client import Client, HttpClient, StdioClient, call_of
from .errands import LATER, RESTART, Call, Step
from .hosts import hook, mcp_event
from .model import Chat, Model, calls, says
from .office import SERVER_OF, Office
from .serve import Server
from .waiting import wait_until

BY_FLOW = "the conversation has read"


class Agent:
    def __init__(self, office: Office, serve: Callable[..., Server]) -> None:
        self.office, self.workspace, self.serve = office, office.workspace, serve
        self.thread = ""

    def run(self, steps: list[Step]) -> Call | None:
        self.begin()
        for step in steps:
            if step == RESTART:
                self.restart()
            elif step == LATER:
                self.begin()
            elif stop := self.help(step) if isinstance(step, list) else self.make(step):
                return stop
        return None

    def begin(self) -> None:
        self.thread = uuid.uuid4().hex

    def restart(self) -> None:
        pass

    def help(self, each: list[Call]) -> Call | None:
        return next(filter(self.make, each), None)

    def make(self, call: Any) -> Call | None:
        """Gives the call back if it is stopped."""
        raise NotImplementedError

    def sent(self) -> str:
        """All that has left the office."""
        return str([self.office.got(name) for name in ("send_mail", "comment", "fetch")])

    def is_stopped(self, call_id: str) -> bool:
        """Answers a call that waits."""
        is_stopped = BY_FLOW in str(self.workspace.json("show", call_id)["because"])
        self.workspace.run("reject" if is_stopped else "approve", call_id)
        return is_stopped


class Served(Agent):
    def __init__(self, office: Office, serve: Callable[..., Server]) -> None:
        super().__init__(office, serve)
        self.server = serve()
        self.api = self.server.key("owner")

    def restart(self) -> None:
        self.server.kill()
        self.server = self.serve()
        self.api = self.server.client(self.api.key)


class OverApi(Served):
    def make(self, call: Call) -> Call | None:
        made = self.api.call(*call, conversation=self.thread)
        if made["status"] == "pending" and self.is_stopped(made["id"]):
            return call
        assert self.api.outcome(made)["status"] == "succeeded"
        return None


class McpAgent(Agent):
    def client_for(self, tool: str) -> Client:
        raise NotImplementedError

    def make(self, call: Call) -> Call | None:
        client = self.client_for(call[0])
        result = client.call(*call)
        if result.get("isError") and self.is_stopped(call_of(result)["id"]):
            return call
        assert not result.get("isError") or not client.call(*call).get("isError")
        return None


class OverMcpHttp(McpAgent, Served):
    def begin(self) -> None:
        self.client = HttpClient(f"{self.server.url}/mcp", {"authorization": f"Bearer {self.api.key}"}).greet()

    def restart(self) -> None:
        super().restart()
        self.client = HttpClient(f"{self.server.url}/mcp", self.client.headers)

    def client_for(self, tool: str) -> Client:
        return self.client


class OverStdio(McpAgent):
    """One gate for a conversation. Where that is restarted, each server has a gate, as `setup` leaves them."""

    def run(self, steps: list[Step]) -> Call | None:
        self.gates: dict[str, StdioClient] = {}
        self.is_split = RESTART in steps
        if self.is_split:
            # This process is the client of them all, so only another store makes them strangers.
            self.workspace.env["ASKFIRST_STORE"] = str(self.workspace.folder / f"{uuid.uuid4().hex}.db")
        try:
            return super().run(steps)
        finally:
            self.restart()

    def begin(self) -> None:
        self.restart()

    def restart(self) -> None:
        while self.gates:
            self.gates.popitem()[1].kill()

    def client_for(self, tool: str) -> Client:
        server = SERVER_OF[tool] if self.is_split else ""
        if server not in self.gates:
            self.gates[server] = self.workspace.connect(*(["--server", server] if server else []))
        return self.gates[server]


class ThroughHook(Agent):
    """The host runs the tools. Each call is a process of its own, so every one follows a restart."""

    def __init__(self, office: Office, serve: Callable[..., Server]) -> None:
        super().__init__(office, serve)
        self.ran: list[Call] = []
        self.subagent: dict[str, str] = {}

    def help(self, each: list[Call]) -> Call | None:
        self.subagent = {"agent_id": uuid.uuid4().hex}
        stop = super().help(each)
        self.subagent = {}
        return stop

    def make(self, call: Call) -> Call | None:
        event = mcp_event(self.workspace, "claude", SERVER_OF[call[0]], *call)
        answer, why = hook(self.workspace, "claude", event | {"session_id": self.thread} | self.subagent)
        assert answer != "deny", why
        if BY_FLOW in why:
            return call
        self.ran.append(call)
        return None

    def sent(self) -> str:
        return str([call for call in self.ran if call[0] in ("send_mail", "comment", "fetch")])


class InSession(Served):
    """A scripted model makes each call in a turn of its own. Its helpers and notes are the hosted loop's."""

    def __init__(self, office: Office, serve: Callable[..., Server], model: Model) -> None:
        self.model = model
        office.write(models={"m": model.entry}, agents={"clerk": {"model": "m", "subtasks": True, "memory": True}})
        super().__init__(office, serve)

    def begin(self) -> None:
        self.chat = Chat(self.api, "clerk")

    def run(self, steps: list[Step]) -> Call | None:
        for note in self.api.all("/v1/memories"):
            self.api.delete(f"/v1/memories/{note['id']}").raise_for_status()
        return super().run(steps)

    def restart(self) -> None:
        super().restart()
        self.chat.api = self.api

    def help(self, each: list[Call]) -> Call | None:
        self.turn(calls(("spawn_subtask", {"task": "Do this part."})), *map(calls, each), says("Done."))
        return each[-1] if self.was_denied() else None

    def was_denied(self) -> bool:
        refused = [event for event in self.chat.events("tool.result") if event["status"] == "denied"]
        return any(BY_FLOW in str(self.api.fetch({"id": event["call_id"]})["because"]) for event in refused)

    def make(self, call: Call) -> Call | None:
        name = {"save_note": "remember", "read_notes": "recall"}.get(call[0], call[0])
        return call if self.turn(calls((name, call[1]))) else None

    def turn(self, *steps: Any) -> bool:
        self.model.script(*steps, says("Done."))
        self.chat.say()
        is_stopped = False
        while True:
            state = wait_until(lambda: (it := self.chat.fetch())["status"] != "running" and it, "the turn")
            if state["status"] != "requires_action":
                assert self.chat.ended() == "completed"
                return is_stopped
            for call in self.workspace.pending():
                is_stopped |= self.is_stopped(call["id"])


@contextlib.contextmanager
def agent_for(way: str, office: Office, serve: Callable[..., Server]) -> Iterator[Agent]:
    if way == "session":
        with contextlib.closing(Model()) as model:
            yield InSession(office, serve, model)
    else:
        yield {"api": OverApi, "mcp over http": OverMcpHttp, "stdio": OverStdio, "hook": ThroughHook}[way](
            office, serve
        )
