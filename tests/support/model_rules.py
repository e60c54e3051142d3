"""What each provider refuses, signs and caches. The refusals quote the providers, as their users have reported them."""

import hashlib
import itertools
import json
import re
from collections.abc import Iterator
from typing import Any

from .model_request import Json, Request

PLAIN = re.compile(r"[a-zA-Z0-9_-]{1,64}")
COMMON = {"model", "stream", "tools", "tool_choice", "metadata", "service_tier"}
FIELDS = {
    "completions": COMMON | {"messages", "stream_options", "reasoning_effort", "max_tokens", "max_completion_tokens"},
    "responses": COMMON | {"input", "instructions", "store", "include", "reasoning", "max_output_tokens"},
    "messages": COMMON | {"messages", "system", "max_tokens", "thinking", "output_config"},
}
COMBINERS = {"oneOf", "anyOf", "allOf"}


def digest(*values: Any) -> str:
    return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()[:16]


def unmarked(block: Json) -> Json:
    return {key: value for key, value in block.items() if key != "cache_control"}


def nested(value: Any) -> Iterator[Json]:
    if isinstance(value, dict):
        yield value
    for inner in value.values() if isinstance(value, dict) else value if isinstance(value, list) else []:
        yield from nested(inner)


class Provider:
    def __init__(self, name: str) -> None:
        self.name = name
        # What is signed for one account means nothing to another.
        self.account = "first"
        self.most_tokens = 64_000
        self.cache: set[str] = set()

    def sign(self, request: Request, *signed: Any) -> str:
        return digest(self.account, request.body["model"], signed)

    def shown(self, request: Request) -> list[Json]:
        """The tools, the system text and the conversation, in the order in which they are cached and signed."""
        pieces = [*request.body.get("tools", []), {"system": request.system}]
        if request.api != "messages":
            return pieces + request.messages
        return pieces + [block for message in request.messages for block in message["content"]]

    def sign_thinking(self, request: Request, before: list[Json], thinking: str | None) -> str:
        return self.sign(request, [unmarked(piece) for piece in before], thinking)

    def tokens(self, request: Request) -> tuple[int, int, int]:
        """All, those read from the cache, and those written to it, at 10 a piece. Anthropic caches only up to marks."""
        pieces = self.shown(request)
        prefixes = list(itertools.accumulate(map(unmarked, pieces), digest, initial=self.sign(request)))
        if request.api == "messages":
            marks = [end for end, piece in enumerate(pieces, 1) if "cache_control" in piece]
            sought = [end for mark in marks for end in range(max(mark - 20, 0), mark + 1)]
        else:
            marks = sought = list(range(len(prefixes)))
        read = max((end for end in sought if prefixes[end] in self.cache), default=0)
        self.cache |= {prefixes[mark] for mark in marks}
        return 10 * len(pieces), 10 * read, 10 * (max(marks, default=0) - read)

    def fault(self, request: Request) -> str | None:
        own = {"completions": self.chat, "responses": self.responses, "messages": self.messages}[request.api]
        unknown = [f"Unknown parameter: '{name}'." for name in request.body if name not in FIELDS[request.api]]
        return next(iter([*unknown, *self.pairs(request), *own(request)]), None)

    def pairs(self, request: Request) -> Iterator[str]:
        waiting: list[str | None] = []
        ids = [id for kind, id, _ in request.parts if kind == "call"]
        if len(set(ids)) < len(ids) or not all(PLAIN.fullmatch(name or "") for name in request.tools + ids):
            yield "a tool's name or a call's id is repeated or not valid"
        for kind, id, value in request.parts:
            if kind == "call" and isinstance(value["arguments"], dict):
                waiting.append(id)
            elif kind == "result" and id in waiting:
                waiting.remove(id)
            elif kind != "thinking" and (waiting or kind in ("call", "result") or value == ""):
                yield f"unexpected {kind}"
        if waiting or request.parts[-1][0] == "assistant":
            yield "it must end with the user or results"

    def functions(self, request: Request) -> Iterator[str]:
        if request.body.get("tools") == []:
            yield "Invalid 'tools': empty array."
        for name in request.tools:
            schema, start = request.schema(name), f"Invalid schema for function '{name}': "
            if schema.get("type") != "object" or (COMBINERS | {"enum", "not"}) & set(schema):
                yield start + "schema must have type 'object' and not have 'oneOf'/'anyOf'/'allOf' at the top level."
            if any(it.get("type") == "array" and "items" not in it for it in nested(schema)):
                yield start + "array schema missing items."

    def chat(self, request: Request) -> Iterator[str]:
        body, messages = request.body, request.messages
        yield from self.functions(request)
        if "stream_options" in body and not body.get("stream"):
            yield "The 'stream_options' parameter is only allowed when 'stream' is enabled."
        answers = [it for it in messages if it["role"] == "assistant"]
        if self.name != "gemini" and any("extra_content" in it for it in nested(answers)):
            yield "Extra inputs are not permitted"
        if self.name != "deepseek" and any("reasoning_content" in it for it in answers):
            yield "Extra inputs are not permitted"
        match self.name:
            case "responses":
                if request.tools and body.get("reasoning_effort") != "none":
                    yield (
                        "Function tools with reasoning_effort are not supported in /v1/chat/completions. "
                        "To use function tools, use /v1/responses or set reasoning_effort to 'none'."
                    )
                if "max_tokens" in body:
                    yield "'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead."
            case "gemini":
                for first in [it["tool_calls"][0] for it in answers if "tool_calls" in it]:
                    signature = first.get("extra_content", {}).get("google", {}).get("thought_signature")
                    if not signature:
                        yield "Function call is missing a thought_signature in functionCall parts."
                    elif signature not in (self.sign(request, first["id"]), "skip_thought_signature_validator"):
                        yield "Corrupted thought signature."
            case "deepseek":
                if not all(it.get("reasoning_content") for it in answers):
                    yield "The `reasoning_content` in the thinking mode must be passed back to the API."
            case "mistral":
                if "stream_options" in body:
                    yield "body.stream_options: Extra inputs are not permitted"
                roles = [it["role"] for it in messages]
                if ("tool", "user") in itertools.pairwise(roles):
                    yield "Unexpected role 'user' after role 'tool'"

    def responses(self, request: Request) -> Iterator[str]:
        yield from self.functions(request)
        if any(tool["type"] != "function" or tool.get("strict") is not False for tool in request.body.get("tools", [])):
            yield "a tool is hosted, or strict, which makes all its arguments required"
        items = request.messages
        for item, following in zip(items, [*items[1:], {}], strict=True):
            if item.get("type") == "reasoning":
                if "encrypted_content" not in item:
                    yield f"Item with id '{item['id']}' not found. Items are not persisted when `store` is set to false."
                elif item["encrypted_content"] != self.sign(request, item["id"]):
                    yield f"The encrypted content for item {item['id']} could not be verified."
                if item["id"] != f"rs_{following.get('id')}":
                    yield f"Item '{item['id']}' of type 'reasoning' was provided without its required following item."
            elif item.get("role") == "assistant" and any(it.get("type") == "input_text" for it in nested(item)):
                yield "Invalid value: 'input_text'. Supported values are: 'output_text' and 'refusal'."

    def messages(self, request: Request) -> Iterator[str]:
        asked = request.body["max_tokens"]
        if asked > self.most_tokens:
            yield f"max_tokens: {asked} > {self.most_tokens}, which is the maximum allowed number of output tokens"
        for number, tool in enumerate(request.body.get("tools", [])):
            start = f"tools.{number}.custom.input_schema"
            if tool.get("type", "custom") != "custom":
                yield "Anthropic would run this tool itself"
            elif COMBINERS & set(tool["input_schema"]):
                yield f"{start}: input_schema does not support oneOf, allOf, or anyOf at the top level"
            elif not all(re.fullmatch(r"[\w.-]{1,64}", it) for it in tool["input_schema"].get("properties", {})):
                yield f"{start}.properties: Property keys should match pattern '^[a-zA-Z0-9_.-]{{1,64}}$'"
        pieces = self.shown(request)
        if sum("cache_control" in piece for piece in pieces) > 4:
            yield "A maximum of 4 blocks with cache_control may be provided."
        if not all(it["content"] and "thinking" not in it["content"][-1]["type"] for it in request.messages):
            yield "A message is empty, or its final block is `thinking`."
        for at, piece in enumerate(pieces):
            if piece.get("type") == "text" and not piece["text"].strip():
                yield "text content blocks must contain non-whitespace text"
            if piece.get("type") in ("thinking", "redacted_thinking"):
                signature = self.sign_thinking(request, pieces[:at], piece.get("thinking"))
                if signature != piece.get("signature", piece.get("data")):
                    yield "Invalid `signature` in `thinking` block. The block is bound to a different conversation."
