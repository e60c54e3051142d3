"""A website with a chat for its visitors. The askfirst key stays here; a browser holds only a cookie."""

import json
import os
import secrets
from http.client import HTTPResponse
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

Json = dict[str, Any]
GATE = os.environ.get("ASKFIRST_URL", "http://127.0.0.1:7275").rstrip("/")
KEY = os.environ["ASKFIRST_KEY"]
LONGEST_BODY = 4000

# A visitor sees the conversation, and nothing of tools, their results or errors.
SHOWN = {
    "user.message": ["content"],
    "agent.delta": ["message_id", "text"],
    "agent.message": ["message_id", "content"],
    "turn.ended": ["outcome"],
}

# From a visitor's cookie to their session. A real site keeps this in its own session store.
sessions: dict[str, str] = {}


def ask_gate(path: str, body: Json | None = None, **headers: str) -> HTTPResponse:
    data = None if body is None else json.dumps(body).encode()
    headers |= {"Authorization": f"Bearer {KEY}", "Content-Type": "application/json"}
    response: HTTPResponse = urlopen(Request(f"{GATE}/v1/sessions{path}", data, headers), timeout=60)
    return response


def send(session: str, event: Json) -> None:
    ask_gate(f"/{session}/events", {"events": [event]}).close()


def run_function(session: str, call: Json) -> None:
    is_known = call["name"] == "opening_hours"
    content = "Monday to Saturday, 09:00 to 18:00." if is_known else "The website cannot do this."
    result = {"tool_call_id": call["tool_call_id"], "content": content, "is_error": not is_known}
    try:
        send(session, {"type": "user.tool_result"} | result)
    except HTTPError as error:
        # A reload replays calls that have been answered.
        if error.code != 409:
            raise


class Site(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        session = self.session()
        if self.path == "/":
            self.page(is_new=session is None)
        elif self.path == "/events" and session:
            self.relay(session)
        else:
            self.send_error(404)

    def do_POST(self) -> None:
        session = self.session()
        if self.path != "/say" or not session:
            return self.send_error(403)
        try:
            length = int(self.headers.get("Content-Length", 0))
            if not 0 < length <= LONGEST_BODY:
                return self.send_error(413)
            # The browser supplies text and never an event, so it cannot send a tool's result or a direct call.
            send(session, {"type": "user.message", "content": json.loads(self.rfile.read(length))["text"]})
        except (ValueError, KeyError, TypeError):
            return self.send_error(400)
        except HTTPError as error:
            return self.send_error(error.code)
        self.begin("text/plain")

    def session(self) -> str | None:
        # `http.cookies` gives up on the whole header if another of the site's cookies holds JSON.
        cookies = dict(it.strip().partition("=")[::2] for it in self.headers.get("Cookie", "").split(";"))
        return sessions.get(cookies.get("visitor", ""))

    def page(self, is_new: bool) -> None:
        headers = {}
        if is_new:
            visitor = secrets.token_urlsafe(32)
            with ask_gate("", {"no_approver": True}) as answer:
                sessions[visitor] = json.load(answer)["id"]
            headers["Set-Cookie"] = f"visitor={visitor}; HttpOnly; SameSite=Lax; Path=/"
        self.begin("text/html; charset=utf-8", **headers)
        self.wfile.write(Path(__file__).with_name("index.html").read_bytes())

    def relay(self, session: str) -> None:
        headers = {"Accept": "text/event-stream", "Last-Event-ID": self.headers.get("Last-Event-ID", "0")}
        with ask_gate(f"/{session}/events", None, **headers) as stream:
            self.begin("text/event-stream")
            for line in stream:
                event = json.loads(line[5:]) if line.startswith(b"data:") else {"type": None}
                frame = ":\n"
                if event["type"] == "tool.call" and event["function"]:
                    run_function(session, event)
                elif event["type"] in SHOWN:
                    shown = {name: event[name] for name in ["type", *SHOWN[event["type"]]]}
                    frame = f"id: {event['id']}\ndata: {json.dumps(shown)}\n\n"
                try:
                    self.wfile.write(frame.encode())
                except ConnectionError:
                    return

    def begin(self, content_type: str, **headers: str) -> None:
        self.send_response(200)
        for name, value in ({"Content-Type": content_type, "Cache-Control": "no-store"} | headers).items():
            self.send_header(name, value)
        self.end_headers()


if __name__ == "__main__":
    server = ThreadingHTTPServer(("127.0.0.1", int(os.environ.get("PORT", "8000"))), Site)
    print(f"The site is at http://127.0.0.1:{server.server_port}", flush=True)
    server.serve_forever()
