"""A request to the scripted model, read from any of the three wire formats."""

import json
import time
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

Json = dict[str, Any]
Part = tuple[str, str | None, Any]


@dataclass
class Request:
    """`parts` is the conversation as (kind, id, value): user, file, assistant, thinking, call or result."""

    api: str
    body: Json
    headers: dict[str, str]
    at: float
    system: str
    tools: list[str]
    parts: list[Part]

    def values(self, kind: str) -> list[Any]:
        return [value for it, _, value in self.parts if it == kind]

    @property
    def messages(self) -> list[Json]:
        return self.body["input" if self.api == "responses" else "messages"]

    def schema(self, name: str) -> Json:
        tool = self.body["tools"][self.tools.index(name)]
        return tool.get("input_schema") or tool.get("function", tool)["parameters"]


def read_request(api: str, body: Json, headers: dict[str, str]) -> Request:
    """`api` is the last word of the path."""
    tools = [tool.get("function", tool)["name"] for tool in body.get("tools", [])]
    request = Request(api, body, headers, time.monotonic(), "", tools, [])
    parts = [part for message in request.messages for part in read_parts(message)]
    told = "".join(value for kind, _, value in parts if kind == "system")
    request.system = body.get("system") or body.get("instructions") or told
    request.parts = [part for part in parts if part[0] != "system"]
    return request


def read_call(id: str, call: Json) -> Part:
    return "call", id, {"name": call["name"], "arguments": json.loads(call["arguments"])}


def read_parts(message: Json) -> Iterator[Part]:
    match message.get("role") or message["type"]:
        case "tool":
            yield "result", message["tool_call_id"], message["content"]
        case "function_call_output":
            yield "result", message["call_id"], message["output"]
        case "function_call":
            yield read_call(message["call_id"], message)
        case "reasoning":
            yield "thinking", message.get("encrypted_content"), "".join(it["text"] for it in message["summary"])
        case role:
            if reasoning := message.get("reasoning_content"):
                yield "thinking", None, reasoning
            content = message.get("content") or []
            for block in [{"type": "text", "text": content}] if isinstance(content, str) else content:
                yield read_block(role, block)
            yield from (read_call(call["id"], call["function"]) for call in message.get("tool_calls", []))


def read_block(role: str, block: Json) -> Part:
    match block["type"]:
        case "text" | "input_text" | "output_text":
            return role, None, block["text"]
        case "tool_use":
            return "call", block["id"], {"name": block["name"], "arguments": block["input"]}
        case "tool_result":
            return "result", block["tool_use_id"], block["content"]
        case "thinking":
            return "thinking", block["signature"], block["thinking"]
        case "redacted_thinking":
            return "thinking", block["data"], None
        case _:
            return "file", None, block
