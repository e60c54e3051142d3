"""Stands in for Slack on loopback: the Web API's methods that askfirst uses, and Socket Mode.

It refuses what Slack refuses: a wrong kind of token, a channel that the app is not in, bad blocks, a trigger that is
old or spent, a ticket used twice, an eleventh connection, and requests beyond a rate. Each envelope goes to one
connection, and must be acknowledged within three seconds. `faults` holds what a correct app would not have done.
"""

import contextlib
import itertools
import json
import math
import ssl
import threading
import time
import uuid
from collections.abc import Callable
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response
from websockets.sync.server import ServerConnection, serve

from .slack_rules import MOST_CHARACTERS, Json, Refusal, check_blocks, check_view, parts
from .waiting import wait_until

APP_TOKEN, BOT_TOKEN = "xapp-1-made-up-for-tests", "xoxb-made-up-for-tests"
WORKSPACE = "T0HOME"
CHANNELS = ("C0MAIN", "C0FINANCE", "C0LEADS")
ACK_SECONDS = TRIGGER_SECONDS = 3
MOST_CONNECTIONS = 10
# Requests a second, and how many may come at once. Posts are counted for each channel.
RATES = {"chat.postMessage": (1, 5), "chat.update": (50 / 60, 20), "apps.connections.open": (1 / 60, 20)}
OTHER_RATE = (100 / 60, 20)


class RateLimited(Exception):
    """Its argument is the seconds to wait."""


@dataclass
class Message:
    channel: str
    ts: str
    body: Json
    replies: list[Json] = field(default_factory=list)

    @property
    def text(self) -> str:
        """All that a reader sees, apart from buttons."""
        blocks = [it for it in self.body["blocks"] if it["type"] != "actions"]
        return "\n".join("".join(it["text"] for it in parts(block) if "text" in it) for block in blocks)

    @property
    def buttons(self) -> dict[str, Json]:
        return {it["action_id"]: it for it in parts(self.body["blocks"]) if it.get("type") == "button"}

    def shows(self, text: str) -> None:
        wait_until(lambda: text in self.text, f"a message that shows {text!r}")


class Slack:
    def __init__(self, tls: ssl.SSLContext | None = None) -> None:
        self.channels = set(CHANNELS)
        self.most_characters = MOST_CHARACTERS
        self.trigger_seconds: float = TRIGGER_SECONDS
        self.messages: list[Message] = []
        self.notices: list[Json] = []
        self.views: list[Json] = []
        self.refusals: list[str] = []
        self.faults: list[str] = []
        self.connections: list[ServerConnection] = []
        self._tickets: set[str] = set()
        self._triggers: dict[str, float | None] = {}
        self._acks: dict[str, threading.Event] = {}
        self._room: dict[str, tuple[float, float]] = {}
        self._pauses: dict[str, float] = {}
        self._count = itertools.count(1)
        self._lock = threading.Lock()
        self._api = ThreadingHTTPServer(("127.0.0.1", 0), lambda *args: Handler(self, *args))
        self._sockets = serve(self._talk, "127.0.0.1", 0, process_request=self._check_ticket, close_timeout=1, ssl=tls)
        if tls:
            self._api.socket = tls.wrap_socket(self._api.socket, server_side=True)
        threading.Thread(target=self._api.serve_forever, args=[0.05], daemon=True).start()
        threading.Thread(target=self._sockets.serve_forever, daemon=True).start()
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self._api.server_port}/api"
        self._socket_url = f"{'wss' if tls else 'ws'}://127.0.0.1:{self._sockets.socket.getsockname()[1]}"

    def close(self) -> None:
        self._api.shutdown()
        self._api.server_close()
        self._sockets.shutdown()

    def entry(self, *channels: Json) -> Json:
        """The policy's `slack` key."""
        tokens = {"app_token": APP_TOKEN, "bot_token": BOT_TOKEN}
        return tokens | {"api_url": self.url, "channels": list(channels) or [{"channel": "C0MAIN"}]}

    def about(self, call: Json) -> list[Message]:
        return [it for it in self.messages if call["id"] in json.dumps(it.body)]

    def card(self, call: Json, channel: str = "C0MAIN") -> Message:
        return wait_until(lambda: [it for it in self.about(call) if it.channel == channel], f"a card in {channel}")[0]

    def notice(self, user: str) -> str:
        """Takes the next text that only this user was shown."""
        notice = wait_until(lambda: [it for it in self.notices if it["user"] == user], f"a notice for {user}")[0]
        self.notices.remove(notice)
        return str(notice["text"])

    def press(self, message: Message, action: str, user: str, workspace: str = WORKSPACE) -> Json:
        """The envelope of a click on the message as it is now, for `deliver`."""
        button = {key: it for key, it in message.buttons[action].items() if key not in ("url", "confirm")}
        container = {"type": "message", "message_ts": message.ts, "channel_id": message.channel}
        more = {"container": container, "channel": {"id": message.channel}, "message": message.body}
        return self._envelope("block_actions", user, workspace, more | {"actions": [button]})

    def click(self, message: Message, action: str, user: str, workspace: str = WORKSPACE) -> None:
        self.deliver(self.press(message, action, user, workspace))

    def form(self) -> Json:
        wait_until(lambda: self.views, "a form")
        return self.views.pop(0)

    def submit(self, view: Json, user: str, text: str | None) -> Json:
        """The envelope of a filled form."""
        [block] = [it for it in view["blocks"] if it["type"] == "input"]
        assert len(text or "") <= block["element"]["max_length"] and (text or block["optional"])
        values = {block["block_id"]: {block["element"]["action_id"]: {"type": "plain_text_input", "value": text}}}
        return self._envelope("view_submission", user, WORKSPACE, {"view": view | {"state": {"values": values}}})

    def deliver(self, envelope: Json, connection: ServerConnection | None = None) -> None:
        """Sends it on one connection, each in turn, and waits for its acknowledgement."""
        if connection is None:
            live = wait_until(lambda: list(self.connections), "a connection")
            connection = live[next(self._count) % len(live)]
        self._triggers.setdefault(envelope["payload"].get("trigger_id", ""), time.monotonic())
        ack = self._acks[envelope["envelope_id"]] = threading.Event()
        connection.send(json.dumps(envelope))
        assert ack.wait(ACK_SECONDS), "the envelope was not acknowledged in time"

    def retry(self, envelope: Json) -> None:
        self.deliver(envelope | {"retry_attempt": 1, "retry_reason": "timeout"})

    def disconnect(self, connection: ServerConnection, reason: str) -> None:
        """After a `warning` the connection lives on."""
        connection.send(json.dumps({"type": "disconnect", "reason": reason, "debug_info": {"host": "mock"}}))
        if reason != "warning":
            connection.close()

    def exhaust(self, bucket: str, seconds: float) -> None:
        """Leaves no room for a method, or for posts to a channel, for about this long."""
        rate, _ = RATES.get(bucket, RATES["chat.postMessage"])
        self._room[bucket] = (1 - rate * seconds, time.monotonic())

    def answer(self, method: str, token: str, body: Json) -> Json:
        methods: dict[str, Callable[[Json], Json]] = {
            "apps.connections.open": self._open_connection,
            "chat.postMessage": self._post,
            "chat.update": self._update,
            "chat.postEphemeral": self._whisper,
            "views.open": self._open_view,
        }
        with self._lock:
            try:
                if method not in methods:
                    raise Refusal("unknown_method")
                if token not in (APP_TOKEN, BOT_TOKEN):
                    raise Refusal("invalid_auth")
                if (token == APP_TOKEN) != (method == "apps.connections.open"):
                    raise Refusal("not_allowed_token_type")
                self._spend(method, body["channel"] if method == "chat.postMessage" else method)
                return {"ok": True} | methods[method](body)
            except Refusal as refusal:
                self.refusals.append(str(refusal))
                return {"ok": False, "error": str(refusal)}

    def _spend(self, method: str, bucket: str) -> None:
        (rate, burst), now = RATES.get(method, OTHER_RATE), time.monotonic()
        if now < self._pauses.get(bucket, 0):
            self.faults.append(f"{method} came before Retry-After")
        room, then = self._room.get(bucket, (burst, now))
        room = min(burst, room + (now - then) * rate)
        if room < 1:
            seconds = math.ceil((1 - room) / rate)
            self._pauses[bucket] = now + seconds
            self.refusals.append("ratelimited")
            raise RateLimited(seconds)
        self._room[bucket] = (room - 1, now)

    def _check_message(self, body: Json) -> None:
        if body["channel"] not in self.channels:
            raise Refusal("not_in_channel")
        if not body.get("text") and not body.get("blocks"):
            raise Refusal("no_text")
        if len(body.get("text", "")) > 4000:
            raise Refusal("msg_too_long")
        check_blocks(body.get("blocks", []), self.most_characters)

    def _find(self, channel: str, ts: str) -> Message:
        for message in self.messages:
            if (message.channel, message.ts) == (channel, ts):
                return message
        raise Refusal("message_not_found")

    def _post(self, body: Json) -> Json:
        self._check_message(body)
        ts = f"1700000000.{next(self._count):06}"
        if "thread_ts" in body:
            self._find(body["channel"], body["thread_ts"]).replies.append(body)
        else:
            self.messages.append(Message(body["channel"], ts, body))
        return {"channel": body["channel"], "ts": ts}

    def _update(self, body: Json) -> Json:
        self._check_message(body)
        self._find(body["channel"], body["ts"]).body = body
        return {"channel": body["channel"], "ts": body["ts"]}

    def _whisper(self, body: Json) -> Json:
        self._check_message(body)
        self.notices.append(body)
        return {"message_ts": "1700000000.000000"}

    def _open_view(self, body: Json) -> Json:
        if body["trigger_id"] not in self._triggers:
            raise Refusal("invalid_trigger_id")
        made = self._triggers[body["trigger_id"]]
        if made is None:
            raise Refusal("exchanged_trigger_id")
        if time.monotonic() - made > self.trigger_seconds:
            raise Refusal("expired_trigger_id")
        check_view(body["view"])
        self._triggers[body["trigger_id"]] = None
        self.views.append(body["view"])
        return {"view": body["view"]}

    def _open_connection(self, _: Json) -> Json:
        path = f"/link/?ticket={uuid.uuid4()}&app_id=A0MOCK"
        self._tickets.add(path)
        return {"url": self._socket_url + path}

    def _check_ticket(self, connection: ServerConnection, request: Request) -> Response | None:
        if request.path not in self._tickets:
            self.faults.append("a ticket was used twice, or made up")
            return connection.respond(408, "")
        self._tickets.remove(request.path)
        return None

    def _talk(self, connection: ServerConnection) -> None:
        if len(self.connections) >= MOST_CONNECTIONS:
            return self.disconnect(connection, "too_many_websockets")
        with contextlib.suppress(ConnectionClosed):
            connection.send(json.dumps({"type": "hello", "num_connections": len(self.connections) + 1}))
            self.connections.append(connection)
            try:
                for text in connection:
                    if ack := self._acks.get(json.loads(text).get("envelope_id")):
                        ack.set()
                    else:
                        self.faults.append(f"{text!r} acknowledges nothing")
            finally:
                self.connections.remove(connection)

    def _envelope(self, kind: str, user: str, workspace: str, more: Json) -> Json:
        # In a shared channel `team` is the app's workspace, whoever clicks.
        payload = {"type": kind, "team": {"id": WORKSPACE}, "user": {"id": user, "team_id": workspace}}
        return {
            "type": "interactive",
            "envelope_id": str(uuid.uuid4()),
            "accepts_response_payload": kind == "view_submission",
            "payload": payload | {"trigger_id": str(uuid.uuid4())} | more,
        }


class Handler(BaseHTTPRequestHandler):
    def __init__(self, slack: Slack, *args: Any) -> None:
        self.slack = slack
        super().__init__(*args)

    def do_POST(self) -> None:
        sent = self.rfile.read(int(self.headers.get("content-length", 0)))
        body = json.loads(sent) if "application/json" in self.headers.get("content-type", "") else {}
        token = self.headers.get("authorization", "").removeprefix("Bearer ")
        try:
            answer = self.slack.answer(self.path.removeprefix("/api/"), token, body)
            self.send_response(200)
        except RateLimited as limit:
            answer = {"ok": False, "error": "ratelimited"}
            self.send_response(429)
            self.send_header("Retry-After", str(limit))
        self.send_header("Content-Type", "application/json; charset=utf-8")
        self.send_header("Content-Length", str(len(json.dumps(answer))))
        self.end_headers()
        self.wfile.write(json.dumps(answer).encode())

    def log_message(self, *_: Any) -> None:
        pass
