"""A scripted model on loopback that speaks as a provider does, and a client of one session.

    model = Model("openai")                     # or another of `PATHS`; the fixture `model` gives one
    workspace.write_policy({"models": {"m": model.entry}, "agents": {"clerk": {"model": "m"}}})
    model.script(calls(("erase", {"id": 7})), says("Done."))
    chat = Chat(api, "clerk").say("Erase 7")
    chat.approve(chat.next("approval.required"))
    assert chat.ended() == "completed"

Each request takes the script's next step. A step is a dict, or a function from the request to one:

    text=STR, calls=[(NAME, ARGUMENTS[, ID])]   the answer; ARGUMENTS is a dict, or the raw text
    thinking=STR                                reasoning, signed as the provider signs it, before the text and each call
    hold=threading.Event                        waits for it after half of the text
    status=CODE, headers=DICT, error=STR        an HTTP error
    body=STR                                    the whole reply, as an event stream unless it starts with `{`
    stall=True, cut=True, length=True           stays silent; hangs up half way; stops at the length limit
    stop="refusal" or "filter"                  ends so, in the provider's words

It answers 400 to what the provider refuses, and says so in the provider's words (`model_rules.py`).
"""

import itertools
import json
import threading
from collections.abc import Callable
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, Self

import httpx

from .model_frames import FRAMES, Answer
from .model_request import Request, read_request
from .model_rules import Provider
from .serve import Api, ok
from .waiting import PATIENCE, wait_until

Json = dict[str, Any]
# One for each wire format.
PROVIDERS = ["openai", "responses", "anthropic"]
CHAT, RESPONSES = "/v1/chat/completions", "/v1/responses"
PATHS = {
    "openai": [CHAT],
    "responses": [CHAT, RESPONSES],
    "anthropic": ["/v1/messages"],
    "gemini": [CHAT],
    "deepseek": [CHAT],
    "mistral": [CHAT],
}

__all__ = ["PROVIDERS", "Chat", "Model", "Request", "calls", "says"]


def says(text: str, **more: Any) -> Json:
    return {"text": text} | more


def calls(*each: tuple, **more: Any) -> Json:
    return {"calls": each} | more


class Handler(BaseHTTPRequestHandler):
    server: "Model"
    disable_nagle_algorithm = True

    def do_POST(self) -> None:
        model = self.server
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        path = self.path.partition("?")[0]
        if path not in PATHS[model.provider]:
            return self.refuse({"status": 404})
        headers = {name.lower(): value for name, value in self.headers.items()}
        request = read_request(path.rpartition("/")[2], body, headers)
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
        for frame in FRAMES[request.api](Answer(step, made, request, model.rules)):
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
        error = {"error": {"message": step.get("error", "no")}}
        self.wfile.write(json.dumps([error] if self.server.provider == "gemini" else error).encode())

    def log_message(self, *_: Any) -> None:
        pass


class Model(ThreadingHTTPServer):
    request_queue_size = 256

    def __init__(self, provider: str = "openai") -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.provider = provider
        self.rules = Provider(provider)
        self.refusals: list[str] = []
        self.requests: list[Request] = []
        self.steps: list[Json | Callable[[Request], Json]] = []
        self.otherwise: Json | Callable[[Request], Json] = {"status": 400, "error": "the script has run out"}
        self.ids = itertools.count(1)
        self.closed = threading.Event()
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    @property
    def entry(self) -> Json:
        """How a policy's `models` reaches it."""
        url = f"http://127.0.0.1:{self.server_port}"
        entry = {"provider": "openai", "url": f"{url}/v1", "api_key": "scripted-key", "model": "ft:scripted::max-high"}
        own = {"anthropic": {"provider": "anthropic", "url": url}, "responses": {"api": "responses"}}
        return entry | own.get(self.provider, {})

    def script(self, *steps: Json | Callable[[Request], Json]) -> None:
        self.steps += steps

    def step_for(self, request: Request) -> Json:
        self.requests.append(request)
        if fault := self.rules.fault(request):
            self.refusals.append(fault)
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
