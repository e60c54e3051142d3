"""Small MCP clients that show what is on the wire."""

import http.client
import itertools
import json
import subprocess
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any, Self
from urllib.parse import urlsplit

from .waiting import PATIENCE

Json = dict[str, Any]
NEW, OLD = "2026-07-28", "2025-11-25"
META = "io.modelcontextprotocol/"


class RpcError(Exception):
    def __init__(self, error: Json) -> None:
        super().__init__(error)
        self.code, self.message, self.data = error["code"], error["message"], error.get("data")


def text_of(result: Json) -> str:
    return "\n".join(part["text"] for part in result["content"])


def call_of(result: Json) -> Json:
    """The `id` and `status` that the gate gives with a call that has no result."""
    return result["_meta"]["askfirst/call"]


class Client:
    """`era` is "old" or "new". `answer` gives the result for a server's request, in either era."""

    def __init__(
        self, era: str = "old", capabilities: Json | None = None, answer: Callable[[Json], Json] | None = None
    ) -> None:
        self.era = era
        self.capabilities = capabilities or {}
        self.answer = answer
        self.received: list[Json] = []
        self.lines: list[str] = []
        self.about: Json = {}
        self._ids = itertools.count(1)
        self._news = threading.Condition()
        self._ended = False

    def send(self, message: Json) -> None:
        raise NotImplementedError

    def greet(self) -> Self:
        if self.era == "new":
            self.about = self.request("server/discover")
            return self
        hello = {"protocolVersion": OLD, "capabilities": self.capabilities}
        self.about = self.request("initialize", hello | {"clientInfo": {"name": "test", "version": "1"}})
        self.notify("notifications/initialized")
        return self

    def message(self, method: str, params: Json | None = None) -> Json:
        params = dict(params or {})
        if self.era == "new":
            required = {META + "protocolVersion": NEW, META + "clientCapabilities": self.capabilities}
            params["_meta"] = required | params.get("_meta", {})
        return {"jsonrpc": "2.0", "id": next(self._ids), "method": method, "params": params}

    def begin(self, method: str, params: Json | None = None) -> int:
        """Sends a request and returns its id, for `result`."""
        message = self.message(method, params)
        self.send(message)
        return message["id"]

    def begin_call(self, name: str, arguments: Json | None = None, **params: Any) -> int:
        return self.begin("tools/call", {"name": name, "arguments": arguments or {}, **params})

    def notify(self, method: str, params: Json | None = None) -> None:
        self.send({"jsonrpc": "2.0", "method": method, "params": params or {}})

    def wait_for(self, fits: Callable[[Json], Any]) -> Json:
        with self._news:
            self._news.wait_for(lambda: self._ended or any(map(fits, self.received)), PATIENCE)
            found = next(filter(fits, self.received), None)
        assert found is not None, f"the message did not come; the last were {str(self.received[-3:])[:2000]}"
        return found

    def result(self, request_id: Any) -> Json:
        response = self.wait_for(lambda message: "method" not in message and message.get("id") == request_id)
        if "error" in response:
            raise RpcError(response["error"])
        return response["result"]

    def request(self, method: str, params: Json | None = None) -> Json:
        return self.result(self.begin(method, params))

    def call(self, name: str, arguments: Json | None = None, **params: Any) -> Json:
        """Calls a tool and, like the SDKs, follows `input_required` up to ten times."""
        again: Json = {}
        for _ in range(11):
            result = self.result(self.begin_call(name, arguments, **(params | again)))
            if result.get("resultType") != "input_required":
                return result
            assert self.era == "new", "an old client would take this for a success"
            again = {key: result[key] for key in ["requestState"] if key in result}
            if requests := result.get("inputRequests"):
                again["inputResponses"] = {key: self.answer(request) for key, request in requests.items()}
        raise AssertionError("more rounds than the SDKs allow")

    def tools(self) -> list[str]:
        return [tool["name"] for tool in self.request("tools/list")["tools"]]

    def notifications(self, method: str) -> list[Json]:
        return [message.get("params", {}) for message in self.received if message.get("method") == method]

    def _receive(self, line: str) -> None:
        message = json.loads(line)
        with self._news:
            self.lines.append(line)
            self.received.append(message)
            # Such as an HTTP error's own body, after which no answer will come.
            self._ended |= "jsonrpc" not in message
            self._news.notify_all()
        if self.answer and "method" in message and "id" in message:
            self.send({"jsonrpc": "2.0", "id": message["id"], "result": self.answer(message)})


class StdioClient(Client):
    def __init__(self, process: subprocess.Popen, log: Path, **options: Any) -> None:
        super().__init__(**options)
        self.process = process
        self._log = log
        self._writing = threading.Lock()
        threading.Thread(target=self._read, daemon=True).start()

    @property
    def stderr(self) -> str:
        return self._log.read_text()

    def send(self, message: Json) -> None:
        self.send_raw(json.dumps(message))

    def send_raw(self, line: str | bytes) -> None:
        with self._writing:
            self.process.stdin.write((line.encode() if isinstance(line, str) else line) + b"\n")
            self.process.stdin.flush()

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def close(self) -> int:
        """Ends the input, as a client that quits does, and returns the exit code."""
        self.process.stdin.close()
        return self.process.wait(PATIENCE)

    def _read(self) -> None:
        try:
            for line in self.process.stdout:
                self._receive(line.decode())
        finally:
            with self._news:
                self._ended = True
                self._news.notify_all()


class HttpClient(Client):
    def __init__(self, url: str, headers: dict[str, str] | None = None, **options: Any) -> None:
        super().__init__(**options)
        self.url = urlsplit(url)
        self.headers = dict(headers or {})
        self._connections: dict[Any, Any] = {}

    def headers_for(self, message: Json) -> dict[str, str]:
        if self.era == "old":
            return {"mcp-protocol-version": OLD}
        params = message["params"]
        names = [params[key] for key in ["name", "uri", "taskId"] if key in params]
        return {"mcp-protocol-version": NEW, "mcp-method": message["method"], "mcp-name": next(iter(names), None)}

    def http(
        self, method: str, body: str | bytes | None = None, headers: Json | None = None, key: Any = None
    ) -> http.client.HTTPResponse:
        """One HTTP request; a header set to None is left out."""
        usual = {"content-type": "application/json", "accept": "application/json, text/event-stream"}
        merged = {name: value for name, value in (usual | self.headers | (headers or {})).items() if value is not None}
        connection = http.client.HTTPConnection(self.url.netloc, timeout=PATIENCE)
        connection.request(method, self.url.path, body.encode() if isinstance(body, str) else body, merged)
        self._connections[key] = connection.sock
        return connection.getresponse()

    def send(self, message: Json) -> None:
        def post() -> None:
            key = message.get("id") if "method" in message else None
            self._read(lambda: self.http("POST", json.dumps(message), self.headers_for(message), key))

        if "id" in message and "method" in message:
            threading.Thread(target=post, daemon=True).start()
        else:
            post()

    def hang_up(self, request_id: int) -> None:
        self._connections[request_id].shutdown(2)

    def listen(self) -> None:
        """Opens the old era's stream of messages that belong to no request."""
        response = self.http("GET")
        assert response.status == 200
        threading.Thread(target=self._read, args=(lambda: response,), daemon=True).start()

    def _read(self, respond: Callable[[], "http.client.HTTPResponse"]) -> None:
        try:
            with respond() as response:
                if session := response.getheader("mcp-session-id"):
                    self.headers["mcp-session-id"] = session
                if response.getheader("content-type", "").startswith("text/event-stream"):
                    for line in response:
                        if line.startswith(b"data:"):
                            self._receive(line[5:].decode())
                elif body := response.read():
                    self._receive(body.decode())
        except (OSError, http.client.HTTPException):
            pass  # Tests hang up and kill gates; whoever waits for the message reports it missing.
