"""Runs `askfirst serve`, and makes people and keys for it.

    workspace.write_policy({...})
    server = serve()                                    # the fixture; again for a second replica
    manager = server.person("manager", "approver", roles=["manager"])
    agent = server.person("clerk", agent="support")     # a member's agent key
    call = agent.call("erase", {"id": 7})
    manager.approve(call)
    assert agent.outcome(call)["status"] == "succeeded"

The store is SQLite, unless the test also asks for the fixture `on_postgres`, or `each_store` to run on both.
"""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

import httpx

from .waiting import PATIENCE
from .workspace import Workspace

Json = dict[str, Any]


def ok(response: httpx.Response) -> Any:
    assert response.is_success, f"{response.request.method} {response.url}: {response.status_code} {response.text}"
    return response.json()


def refused(response: httpx.Response, status: int) -> str:
    """Checks that the answer is a problem document with this status, and gives its detail."""
    assert response.status_code == status, f"{response.request.method} {response.url}: {response.text}"
    assert response.headers["content-type"] == "application/problem+json"
    problem = response.json()
    assert problem["status"] == status and problem["title"] and problem["detail"]
    return problem["detail"]


def read_events(response: httpx.Response) -> Iterator[Json]:
    """The `id`, `event` and parsed `data` of each server-sent event."""
    fields: Json = {}
    for line in response.iter_lines():
        if name := line.partition(":")[0]:
            fields[name] = line.partition(":")[2].removeprefix(" ")
        elif not line and "data" in fields:
            yield fields | {"data": json.loads(fields["data"])}
            fields = {}


class Api(httpx.Client):
    """An HTTP client of one server, with one key or none."""

    def __init__(self, url: str, key: str | None) -> None:
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        super().__init__(base_url=url, headers=headers, timeout=PATIENCE, trust_env=False)
        self.key = key

    def call(self, tool: str, arguments: Json | None = None, **fields: Any) -> Json:
        return ok(self.post("/v1/calls", json={"tool": tool, "arguments": arguments or {}} | fields))

    def decide(self, call: Json, decision: str, **fields: Any) -> httpx.Response:
        return self.post(f"/v1/calls/{call['id']}/decision", json={"decision": decision} | fields)

    def approve(self, call: Json, **fields: Any) -> Json:
        return ok(self.decide(call, "approve", **fields))

    def fetch(self, call: Json) -> Json:
        return ok(self.get(f"/v1/calls/{call['id']}"))

    def outcome(self, call: Json) -> Json:
        """The call, once it is neither pending nor being run by the gate."""
        return ok(self.get(f"/v1/calls/{call['id']}", params={"wait": PATIENCE - 10}))

    def all(self, path: str, **params: Any) -> list[Json]:
        """Every page of a list."""
        page = ok(self.get(path, params=params))
        return page["data"] + (self.all(path, **params | {"cursor": page["next"]}) if page["next"] else [])


class Server:
    """One replica, on a free loopback port. It stops with the workspace."""

    def __init__(self, workspace: Workspace, *args: str) -> None:
        self.workspace = workspace
        self.process, self.log = workspace.spawn("serve", "--listen", "127.0.0.1:0", *args)
        found = re.search(r"http://\S+", self.process.stdout.readline().decode())
        assert found, self.log.read_text()
        self.url = found[0]
        self._clients: list[Api] = []

    def client(self, key: str | None = None) -> Api:
        self._clients.append(Api(self.url, key))
        return self._clients[-1]

    def key(self, name: str, agent: str | None = None) -> Api:
        """A client with a new key of someone who exists, as `owner` always does."""
        flags = ["--agent", agent] if agent else []
        return self.client(self.workspace.run("keys", "create", "--for", name, *flags).stdout.strip())

    def person(self, name: str, access: str = "member", roles: Sequence[str] = (), agent: str | None = None) -> Api:
        """Adds a person, and gives a client with a key of theirs."""
        self.workspace.run("people", "add", name, "--access", access, *(f"--role={role}" for role in roles))
        return self.key(name, agent)

    def stop(self) -> int:
        """Asks it to stop, and gives its exit code."""
        self.process.terminate()
        return self.process.wait(PATIENCE)

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def close(self) -> None:
        for client in self._clients:
            client.close()
