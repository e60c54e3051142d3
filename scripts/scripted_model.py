"""A model on loopback that makes a fixed list of tool calls, in each wire format that coding agents speak."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

Json = dict[str, Any]
Step = tuple[str, Json]


def responses(step: Step | None, call_id: str) -> list[Json]:
    item: Json = {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": "done"}]}
    if step and "input" in step[1]:
        item = {"type": "custom_tool_call", "call_id": call_id, "name": step[0], **step[1]}
    elif step:
        # A server's tools stand in a namespace, written here as `NAMESPACE/TOOL`.
        namespace, _, name = step[0].rpartition("/")
        item = {"type": "function_call", "call_id": call_id, "name": name, "arguments": json.dumps(step[1])}
        item |= {"namespace": namespace} if namespace else {}
    response = {"id": f"response_{call_id}", "object": "response", "status": "completed", "output": [item]}
    done = {"type": "response.completed", "response": response}
    return [{"type": "response.output_item.done", "output_index": 0, "item": item}, done]


def gemini(step: Step | None, _call_id: str) -> list[Json]:
    part = {"functionCall": {"name": step[0], "args": step[1]}} if step else {"text": "done"}
    return [{"candidates": [{"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}]}]


def messages(step: Step | None, call_id: str) -> list[Json]:
    block: Json = {"type": "text", "text": ""}
    delta = {"type": "text_delta", "text": "done"}
    if step:
        block = {"type": "tool_use", "id": call_id, "name": step[0], "input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(step[1])}
    usage = {"input_tokens": 1, "output_tokens": 1}
    message = {"id": f"msg_{call_id}", "type": "message", "role": "assistant", "model": "m", "content": []}
    return [
        {"type": "message_start", "message": message | {"usage": usage}},
        {"type": "content_block_start", "index": 0, "content_block": block},
        {"type": "content_block_delta", "index": 0, "delta": delta},
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": {"stop_reason": "tool_use" if step else "end_turn"}, "usage": usage},
        {"type": "message_stop"},
    ]


def completions(step: Step | None, call_id: str) -> list[Json]:
    delta: Json = {"role": "assistant", "content": "done"}
    if step:
        function = {"name": step[0], "arguments": json.dumps(step[1])}
        call = {"index": 0, "id": call_id, "type": "function", "function": function}
        delta = {"role": "assistant", "tool_calls": [call]}
    choice = {"index": 0, "delta": delta, "finish_reason": "tool_calls" if step else "stop"}
    return [{"id": call_id, "object": "chat.completion.chunk", "created": 0, "model": "m", "choices": [choice]}]


FORMATS = {"/responses": responses, "GenerateContent": gemini, "/messages": messages, "/completions": completions}


class ScriptedModel(ThreadingHTTPServer):
    def __init__(self, steps: list[Step]) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.steps = list(steps)
        self.requests: list[str] = []
        self.url = f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, daemon=True).start()


class Handler(BaseHTTPRequestHandler):
    server: ScriptedModel

    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers["Content-Length"])).decode()
        write = next((write for end, write in FORMATS.items() if self.path.split("?")[0].endswith(end)), None)
        if not write:
            self.send_error(404)
            return
        self.server.requests.append(body)
        # A request without tools asks for something on the side, such as a title.
        step = self.server.steps.pop(0) if self.server.steps and json.loads(body).get("tools") else None
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        for event in write(step, f"call_{len(self.server.requests)}"):
            name = f"event: {event['type']}\n" if write is messages else ""
            self.wfile.write(f"{name}data: {json.dumps(event)}\n\n".encode())
        if write is completions:
            self.wfile.write(b"data: [DONE]\n\n")

    def log_message(self, *_: object) -> None:
        pass
