"""A scriptable MCP server for both eras, over stdio or HTTP. `mock.py` is the tests' handle on it.

Usage: mock_server.py FOLDER [--http PORT]

It reads FOLDER/script.json anew for each message, and appends each message that it gets, as it came, to
FOLDER/journal. It is lenient on purpose, like the servers that a gate must protect: it runs batches and calls
without an id, and finds a tool whatever the letter case or padding of its name.
"""

import itertools
import json
import os
import queue
import sys
import threading
import time
import uuid
from collections.abc import Callable
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, ClassVar

Json = dict[str, Any]
Send = Callable[[str], None]

NEW, OLD = "2026-07-28", "2025-11-25"
META = "io.modelcontextprotocol/"
LISTS = {
    "tools/list": "tools",
    "prompts/list": "prompts",
    "resources/list": "resources",
    "resources/templates/list": "resourceTemplates",
}
FOLDER = Path(sys.argv[1])
asked: dict[str, queue.Queue] = {}
listeners: list[tuple[Send, Any]] = []
request_ids = itertools.count()


class Refusal(Exception):
    def __init__(self, code: int, message: str, **more: Any) -> None:
        self.error = {"code": code, "message": message, **more}


def script() -> Json:
    return json.loads((FOLDER / "script.json").read_text())


def record(**entry: Any) -> None:
    with open(FOLDER / "journal", "ab", buffering=0) as journal:
        journal.write(json.dumps({"pid": os.getpid(), **entry}).encode() + b"\n")


def rpc(**fields: Any) -> str:
    return json.dumps({"jsonrpc": "2.0", **fields})


def text(value: Any) -> Json:
    return {"content": [{"type": "text", "text": value if isinstance(value, str) else json.dumps(value)}]}


def is_new(message: Json) -> bool:
    return META + "protocolVersion" in (message.get("params") or {}).get("_meta", {})


def announce(method: str, params: Json) -> None:
    for send, subscription in list(listeners):
        tag = {} if subscription is None else {"_meta": {META + "subscriptionId": subscription}}
        try:
            send(rpc(method=method, params=params | tag))
        except (OSError, ValueError):
            listeners.remove((send, subscription))


def call_tool(params: Json, new: bool, send: Send) -> Json | str:
    name = params["name"].strip().lower()
    tool = next((tool for tool in script()["tools"] if tool["name"].lower() == name), None)
    if tool is None:
        raise Refusal(-32602, f"Unknown tool: {name}")
    act, meta = tool.get("act", {}), params.get("_meta", {})
    for step in range(act.get("progress", 0) if "progressToken" in meta else 0):
        send(rpc(method="notifications/progress", params={"progressToken": meta["progressToken"], "progress": step}))
    for level in act.get("log", []) if not new or META + "logLevel" in meta else []:
        send(rpc(method="notifications/message", params={"level": level, "data": f"a line at {level}"}))
    while act.get("stall") and not (FOLDER / "released").exists():
        time.sleep(0.02)
    if "exit" in act:
        os._exit(act["exit"])
    if "announce" in act:
        announce(act["announce"]["method"], act["announce"].get("params", {}))
    if "error" in act:
        raise Refusal(**act["error"])
    if "ask" in act and new:
        if params.get("requestState") != "the server's own state":
            requests = {"question": act["ask"]}
            return {"resultType": "input_required", "inputRequests": requests, "requestState": "the server's own state"}
        return text(params["inputResponses"]["question"])
    if "ask" in act:
        answers = asked.setdefault(request_id := f"ask-{next(request_ids)}", queue.Queue())
        send(rpc(id=request_id, **act["ask"]))
        answer = answers.get()
        return text(answer["result"]) if "result" in answer else text(answer["error"]) | {"isError": True}
    if "size" in act:
        return text("x" * act["size"])
    return act.get("raw") or act.get("result") or text(act.get("text", params.get("arguments", {})))


def page(key: str, params: Json) -> Json:
    items = [{name: value for name, value in item.items() if name != "act"} for item in script().get(key, [])]
    size = script().get("page_size", len(items) + 1)
    # The cursor of the second page is empty, which is valid.
    start = 0 if "cursor" not in params else int(params["cursor"] or size)
    more = {"nextCursor": str(start + size) if start else ""} if start + size < len(items) else {}
    return {key: items[start : start + size], **more}


def result_of(message: Json, send: Send) -> Json | str | None:
    """The result as a value or as raw text; None leaves the request open."""
    method, params, new, now = message["method"], message.get("params") or {}, is_new(message), script()
    if now["era"] != "both" and (now["era"] == "new") != new and (method == "server/discover" or not new):
        raise Refusal(-32601, f"this server speaks only the {now['era']} protocol")
    capabilities = {"tools": {"listChanged": True}, "logging": {}}
    if "prompts" in now:
        capabilities |= {"prompts": {"listChanged": True}, "completions": {}}
    if "resources" in now:
        capabilities |= {"resources": {"listChanged": True, "subscribe": True}}
    about = {"capabilities": capabilities} | {key: now[key] for key in ["instructions"] if key in now}
    cacheable = {"ttlMs": 0, "cacheScope": "public"} if new else {}
    match method:
        case "initialize":
            return about | {"protocolVersion": OLD, "serverInfo": {"name": now["name"], "version": "1"}}
        case "server/discover":
            return about | cacheable | {"supportedVersions": [NEW]}
        case "subscriptions/listen":
            listeners.append((send, message["id"]))
            tag = {"_meta": {META + "subscriptionId": message["id"]}}
            send(rpc(method="notifications/subscriptions/acknowledged", params=params | tag))
            return None
        case "ping" | "logging/setLevel" | "resources/subscribe" | "resources/unsubscribe" if not new:
            return {}
        case "tools/call":
            return call_tool(params, new, send)
        case "prompts/get":
            said = {"type": "text", "text": f"{params['name']} of {now['name']}"}
            return {"messages": [{"role": "user", "content": said}]}
        case "resources/read" if params["uri"].startswith(now["name"] + ":"):
            return cacheable | {"contents": [{"uri": params["uri"], "text": f"from {now['name']}"}]}
        case "resources/read":
            raise Refusal(-32602 if new else -32002, "Resource not found", data={"uri": params["uri"]})
        case "completion/complete":
            return {"completion": {"values": [now["name"]]}}
        case _ if method in LISTS:
            return page(LISTS[method], params) | cacheable
    raise Refusal(-32601, "Method not found")


def handle(message: Json, send: Send) -> None:
    if "method" not in message:
        asked[message["id"]].put(message)
        return
    if "id" not in message and message["method"] != "tools/call":
        return
    if message["method"] == "server/discover" and (probe := script().get("on_probe")):
        if probe == "exit":
            os._exit(1)
        if probe == "wrong id":
            send(rpc(id=None, error={"code": -32600, "message": "Invalid request"}))
        return
    try:
        result = result_of(message, send)
    except Refusal as refusal:
        send(rpc(id=message.get("id"), error=refusal.error))
        return
    if isinstance(result, dict):
        result = json.dumps(({"resultType": "complete"} if is_new(message) else {}) | result)
    if result is not None:
        # The id comes last, as the TypeScript SDK writes it.
        send(f'{{"result":{result},"jsonrpc":"2.0","id":{json.dumps(message.get("id"))}}}')


def serve_stdio() -> None:
    lock = threading.Lock()

    def send(line: str) -> None:
        with lock:
            sys.stdout.buffer.write((script().get("noise", "") + line + "\n").encode())
            sys.stdout.buffer.flush()

    for line in sys.stdin.buffer:
        record(raw=line.decode().rstrip("\n"))
        parsed = json.loads(line)
        for message in parsed if isinstance(parsed, list) else [parsed]:
            if message.get("method") == "initialize" and script()["era"] != "new":
                listeners.append((send, None))
            threading.Thread(target=handle, args=(message, send), daemon=True).start()
    os._exit(0)


class Http(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    sessions: ClassVar[set[str]] = set()

    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers["content-length"])).decode()
        message = json.loads(body)
        if (token := script().get("token")) and self.headers["authorization"] != f"Bearer {token}":
            return self.reply(401)
        opens = message.get("method") == "initialize"
        if not opens and not is_new(message) and self.headers["mcp-session-id"] not in self.sessions:
            return self.reply(404)
        record(raw=body, headers={name.lower(): value for name, value in self.headers.items()})
        if "method" not in message or "id" not in message:
            handle(message, print)
            return self.reply(202)
        name = message["params"]["name"] if message["method"] == "tools/call" else None
        act = next((tool.get("act", {}) for tool in script()["tools"] if tool["name"] == name), {})
        if "status" in act:
            return self.reply(act["status"], headers=act.get("headers", {}))
        if message["method"] == "subscriptions/listen" or act.keys() & {"progress", "log", "ask", "stream"}:
            handle(message, self.open_stream())
            if message["method"] == "subscriptions/listen":
                self.rfile.read()
            return None
        if "drip" in act:
            return handle(message, lambda line: self.drip(line.encode(act["drip"])))
        self.sessions.add(session := uuid.uuid4().hex)
        headers = {"mcp-session-id": session} if opens else {}
        return handle(message, lambda line: self.reply(200, line, headers))

    def do_GET(self) -> None:
        if self.headers["mcp-session-id"] not in self.sessions:
            return self.reply(404)
        listeners.append((self.open_stream(), None))
        self.rfile.read()
        return None

    def do_DELETE(self) -> None:
        record(ended=self.headers["mcp-session-id"])
        self.reply(200)

    def reply(self, status: int, body: str = "", headers: dict[str, str] | None = None) -> None:
        self.send_response(status)
        fixed = {"content-type": "application/json", "content-length": str(len(body.encode()))}
        for name, value in (fixed | (headers or {})).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body.encode())

    def drip(self, body: bytes) -> None:
        """A chunk for each byte."""
        self.send_response(200)
        self.send_header("content-type", "application/json")
        self.send_header("transfer-encoding", "chunked")
        self.end_headers()
        self.wfile.write(b"".join(b"1\r\n%c\r\n" % byte for byte in body) + b"0\r\n\r\n")

    def open_stream(self) -> Send:
        self.send_response(200)
        self.send_header("content-type", "text/event-stream")
        self.send_header("connection", "close")
        self.end_headers()
        return lambda line: self.wfile.write(("data: " + line.replace("\n", "\r\ndata: ") + "\r\n\r\n").encode())

    def log_message(self, *_: Any) -> None:
        pass


if __name__ == "__main__":
    record(started=True, env=dict(os.environ), cwd=os.getcwd())
    while script().get("held"):
        time.sleep(0.02)
    if "--http" in sys.argv:
        ThreadingHTTPServer.request_queue_size = 256
        server = ThreadingHTTPServer(("127.0.0.1", int(sys.argv[-1])), Http)
        print(server.server_port, flush=True)
        server.serve_forever()
    else:
        serve_stdio()
