"""A scripted model on loopback that speaks both providers' wire formats, and a client of one session.

    model = Model("openai")                     # or "anthropic"; the fixture `model` gives one
    workspace.write_policy({"models": {"m": model.entry}, "agents": {"clerk": {"model": "m"}}})
    model.script(calls(("erase", {"id": 7})), says("Done."))
    chat = Chat(api, "clerk").say("Erase 7")
    chat.approve(chat.next("approval.required"))
    assert chat.ended() == "completed"

Each request takes the script's next step. A step is a dict, or a function from the request to one:

    text=STR, calls=[(NAME, ARGUMENTS[, ID])]   the answer; ARGUMENTS is a dict, or the raw text
    hold=threading.Event                        waits for it after half of the text
    status=CODE, headers=DICT, error=STR        an HTTP error
    body=STR                                    the whole reply, as an event stream unless it starts with `{`
    stall=True, cut=True, length=True           stays silent; hangs up half way; stops at the length limit

Like the providers, it answers 400 to a conversation whose calls and results do not pair up.
"""

import itertools
import json
import re
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, Self

import httpx

from .serve import Api, ok
from .waiting import PATIENCE, wait_until

Json = dict[str, Any]
PROVIDERS = ["openai", "anthropic"]
PLAIN = re.compile(r"[a-zA-Z0-9_-]{1,64}")


def says(text: str, **more: Any) -> Json:
    return {"text": text} | more


def calls(*each: tuple, **more: Any) -> Json:
    return {"calls": each} | more


@dataclass
class Request:
    """`parts` is the conversation in either format, as (kind, id, value): user, file, assistant, call or result."""

    body: Json
    headers: dict[str, str]
    at: float
    system: str
    tools: list[str]
    parts: list[tuple[str, str | None, Any]]

    def values(self, kind: str) -> list[Any]:
        return [value for it, _, value in self.parts if it == kind]

    def fault(self) -> str | None:
        waiting: list[str | None] = []
        ids = [id for kind, id, _ in self.parts if kind == "call"]
        if len(set(ids)) < len(ids) or not all(PLAIN.fullmatch(name or "") for name in self.tools + ids):
            return "a tool's name or a call's id is repeated or not valid"
        for kind, id, value in self.parts:
            if kind == "call" and isinstance(value["arguments"], dict):
                waiting.append(id)
            elif kind == "result" and id in waiting:
                waiting.remove(id)
            elif waiting or kind in ("call", "result") or value == "":
                return f"unexpected {kind}"
        return "it must end with the user or results" if waiting or self.parts[-1][0] == "assistant" else None


def read_parts(message: Json) -> Iterator[tuple[str, str | None, Any]]:
    role, content = message["role"], message.get("content") or []
    if role == "tool":
        yield "result", message["tool_call_id"], content
        return
    for block in [{"type": "text", "text": content}] if isinstance(content, str) else content:
        match block["type"]:
            case "text":
                yield role, None, block["text"]
            case "tool_use":
                yield "call", block["id"], {"name": block["name"], "arguments": block["input"]}
            case "tool_result":
                yield "result", block["tool_use_id"], block["content"]
            case "thinking":
                yield "thinking", block["signature"], block["thinking"]
            case _:
                yield "file", None, block
    for call in message.get("tool_calls", []):
        yield "call", call["id"], call["function"] | {"arguments": json.loads(call["function"]["arguments"])}


def halves(text: str) -> list[str]:
    return [half for half in (text[: len(text) // 2], text[len(text) // 2 :]) if half]


def openai_frames(step: Json, made: list[tuple[str, str, str]]) -> Iterator[str | None]:
    """`None` marks the middle of the text."""

    def frame(delta: Json, reason: str | None = None) -> str:
        choice = {"index": 0, "delta": delta, "finish_reason": reason}
        return f"data: {json.dumps({'object': 'chat.completion.chunk', 'choices': [choice]})}\n\n"

    yield frame({"role": "assistant", "content": ""})
    for half in halves(step.get("text", "")):
        yield from [frame({"content": half}), None]
    for index, (id, name, arguments) in enumerate(made):
        start = {"index": index, "id": id, "type": "function", "function": {"name": name, "arguments": ""}}
        yield frame({"tool_calls": [start]})
        for half in halves(arguments):
            yield frame({"tool_calls": [{"index": index, "function": {"arguments": half}}]})
    yield frame({}, "length" if step.get("length") else "tool_calls" if made else "stop")
    yield "data: [DONE]\n\n"


def anthropic_frames(step: Json, made: list[tuple[str, str, str]]) -> Iterator[str | None]:
    def frame(kind: str, **fields: Any) -> str:
        return f"event: {kind}\ndata: {json.dumps({'type': kind} | fields)}\n\n"

    blocks: list[tuple[Json, list[Json]]] = []
    if thinking := step.get("thinking"):
        deltas = [{"type": "thinking_delta", "thinking": thinking}, {"type": "signature_delta", "signature": "c2ln"}]
        blocks.append(({"type": "thinking", "thinking": ""}, deltas))
    if text := step.get("text"):
        blocks.append(({"type": "text", "text": ""}, [{"type": "text_delta", "text": half} for half in halves(text)]))
    for id, name, arguments in made:
        deltas = [{"type": "input_json_delta", "partial_json": half} for half in ["", *halves(arguments)]]
        blocks.append(({"type": "tool_use", "id": id, "name": name, "input": {}}, deltas))
    yield frame("message_start", message={"role": "assistant", "content": [], "usage": {"input_tokens": 1}})
    yield frame("ping")
    for index, (block, deltas) in enumerate(blocks):
        yield frame("content_block_start", index=index, content_block=block)
        for delta in deltas:
            yield from [frame("content_block_delta", index=index, delta=delta), None]
        yield frame("content_block_stop", index=index)
    reason = "max_tokens" if step.get("length") else "tool_use" if made else "end_turn"
    yield frame("message_delta", delta={"stop_reason": reason}, usage={"output_tokens": 1})
    yield frame("message_stop")


class Handler(BaseHTTPRequestHandler):
    server: "Model"
    disable_nagle_algorithm = True

    def do_POST(self) -> None:
        at, model = time.monotonic(), self.server
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        is_openai = model.provider == "openai"
        if self.path != ("/v1/chat/completions" if is_openai else "/v1/messages"):
            return self.refuse({"status": 404})
        parts = [part for message in body["messages"] for part in read_parts(message)]
        system = body.get("system") or "".join(value for kind, _, value in parts if kind == "system")
        tools = [tool.get("function", tool)["name"] for tool in body.get("tools", [])]
        headers = {name.lower(): value for name, value in self.headers.items()}
        request = Request(body, headers, at, system, tools, [part for part in parts if part[0] != "system"])
        step = model.step_for(request)
        if "status" in step:
            return self.refuse(step)
        if "body" in step:
            self.send_response(200)
            self.send_header("content-type", "application/json" if step["body"][:1] == "{" else "text/event-stream")
            self.end_headers()
            self.wfile.write(step["body"].encode())
            return
        if step.get("stall"):
            model.closed.wait()
            return
        made = [
            (id[0] if id else f"call_{next(model.ids)}", name, text if isinstance(text, str) else json.dumps(text))
            for name, text, *id in step.get("calls", [])
        ]
        self.send_response(200)
        self.send_header("content-type", "text/event-stream")
        self.end_headers()
        for frame in (openai_frames if is_openai else anthropic_frames)(step, made):
            if frame:
                self.wfile.write(frame.encode())
            elif step.get("cut"):
                return
            elif "hold" in step:
                step["hold"].wait(PATIENCE)

    def refuse(self, step: Json) -> None:
        self.send_response(step["status"])
        for name, value in ({"content-type": "application/json"} | step.get("headers", {})).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps({"error": {"message": step.get("error", "no")}}).encode())

    def log_message(self, *_: Any) -> None:
        pass


class Model(ThreadingHTTPServer):
    request_queue_size = 256

    def __init__(self, provider: str = "openai") -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.provider = provider
        self.requests: list[Request] = []
        self.steps: list[Json | Callable[[Request], Json]] = []
        self.otherwise: Json | Callable[[Request], Json] = {"status": 400, "error": "the script has run out"}
        self.ids = itertools.count(1)
        self.closed = threading.Event()
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    @property
    def entry(self) -> Json:
        """How a policy's `models` reaches it."""
        url = f"http://127.0.0.1:{self.server_port}" + ("/v1" if self.provider == "openai" else "")
        return {"provider": self.provider, "url": url, "api_key": "scripted-key", "model": "ft:scripted::max-high"}

    def script(self, *steps: Json | Callable[[Request], Json]) -> None:
        self.steps += steps

    def step_for(self, request: Request) -> Json:
        self.requests.append(request)
        if fault := request.fault():
            return {"status": 400, "error": fault}
        step = self.steps.pop(0) if self.steps else self.otherwise
        return step(request) if callable(step) else step

    def results(self) -> list[str]:
        """The tool results in the newest request."""
        return self.requests[-1].values("result")

    def close(self) -> None:
        self.closed.set()
        self.shutdown()
        self.server_close()


class Chat:
    """One session. `api` may be replaced, to carry on through another server."""

    def __init__(self, api: Api, agent: str, **fields: Any) -> None:
        self.api = api
        self.id = ok(api.post("/v1/sessions", json={"agent": agent} | fields))["id"]
        self.path = f"/v1/sessions/{self.id}"
        self._seen: dict[str, str] = {}

    def post(self, kind: str, by: Api | None = None, **fields: Any) -> httpx.Response:
        return (by or self.api).post(f"{self.path}/events", json={"events": [{"type": f"user.{kind}"} | fields]})

    def say(self, content: str = "Go on.", **fields: Any) -> Self:
        ok(self.post("message", content=content, **fields))
        return self

    def answer(self, event: Json, decision: str, by: Api | None = None, **fields: Any) -> httpx.Response:
        return self.post("approval", by, tool_call_id=event["tool_call_id"], decision=decision, **fields)

    def approve(self, event: Json, by: Api | None = None, **fields: Any) -> Json:
        return ok(self.answer(event, "approve", by, **fields))

    def fetch(self) -> Json:
        return ok(self.api.get(self.path))

    def events(self, kind: str | None = None) -> list[Json]:
        return [event for event in self.api.all(f"{self.path}/events") if kind in (None, event["type"])]

    def next(self, kind: str) -> Json:
        """Waits for the first event of this type that has not been given yet."""

        def find() -> Json | None:
            later = self.api.all(f"{self.path}/events", cursor=self._seen.get(kind, "0"))
            return next((event for event in later if event["type"] == kind), None)

        event = wait_until(find, kind)
        self._seen[kind] = event["id"]
        return event

    def ended(self) -> str:
        """The next turn's outcome, or its error."""
        event = self.next("turn.ended")
        return event["error"] or event["outcome"]

    def paused(self) -> list[Json]:
        """Waits until nothing moves, and gives the calls that wait."""
        return wait_until(lambda: (it := self.fetch())["status"] == "requires_action" and it["waiting"], "a pause")
