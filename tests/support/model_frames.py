"""The scripted model's answers, as each API streams them. `None` marks the middle of the text."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from .model_request import Json, Request
from .model_rules import Provider

OUTPUT_TOKENS = 7
REFUSAL = "I cannot help with that."


@dataclass
class Answer:
    step: Json
    # Each call's id, name and arguments.
    made: list[tuple[str, str, str]]
    request: Request
    provider: Provider

    @property
    def stop(self) -> str:
        return self.step.get("stop") or ("length" if self.step.get("length") else "calls" if self.made else "done")


def halves(text: str) -> list[str]:
    return [half for half in (text[: len(text) // 2], text[len(text) // 2 :]) if half]


def event(kind: str, **fields: Any) -> str:
    return f"event: {kind}\ndata: {json.dumps({'type': kind} | fields)}\n\n"


def chat_frames(answer: Answer) -> Iterator[str | None]:
    step, request, provider = answer.step, answer.request, answer.provider

    def frame(delta: Json, reason: str | None = None) -> str:
        choice = {"index": 0, "delta": delta, "finish_reason": reason}
        return f"data: {json.dumps({'object': 'chat.completion.chunk', 'choices': [choice], 'usage': None})}\n\n"

    yield frame({"role": "assistant", "content": "", "refusal": None})
    if provider.name == "deepseek":
        yield from (frame({"content": None, "reasoning_content": it}) for it in halves(step.get("thinking", "Hm.")))
    for half in halves(step.get("text", "")):
        yield from [frame({"content": half}), None]
    for index, (id, name, arguments) in enumerate(answer.made):
        start = {"index": index, "id": id, "type": "function", "function": {"name": name, "arguments": ""}}
        if provider.name == "gemini" and index == 0:
            start["extra_content"] = {"google": {"thought_signature": provider.sign(request, id)}}
        yield frame({"tool_calls": [start]})
        for half in halves(arguments):
            yield frame({"tool_calls": [{"index": index, "function": {"arguments": half}}]})
    if answer.stop == "refusal":
        yield from (frame({"refusal": half}) for half in halves(REFUSAL))
    yield frame({}, {"length": "length", "calls": "tool_calls", "filter": "content_filter"}.get(answer.stop, "stop"))
    if request.body.get("stream_options", {}).get("include_usage"):
        total, read, written = provider.tokens(request)
        details = {"cached_tokens": read, "cache_write_tokens": written}
        usage = {"prompt_tokens": total, "completion_tokens": OUTPUT_TOKENS, "prompt_tokens_details": details}
        yield f"data: {json.dumps({'choices': [], 'usage': usage})}\n\n"
    yield "data: [DONE]\n\n"


def responses_items(answer: Answer) -> Iterator[Json]:
    step, request = answer.step, answer.request
    said = [{"type": "output_text", "text": step["text"], "annotations": []}] if step.get("text") else []
    if answer.stop == "refusal":
        said.append({"type": "refusal", "refusal": REFUSAL})
    message = {"type": "message", "id": f"msg_{len(request.messages)}", "role": "assistant", "content": said}
    made = [
        {"type": "function_call", "id": f"fc_{id}", "call_id": id, "name": name, "arguments": arguments}
        for id, name, arguments in answer.made
    ]
    for item in ([message] if said else []) + made:
        if thinking := step.get("thinking"):
            id = f"rs_{item['id']}"
            reasoning = {"type": "reasoning", "id": id, "summary": [{"type": "summary_text", "text": thinking}]}
            if "reasoning.encrypted_content" in request.body.get("include", []):
                reasoning["encrypted_content"] = answer.provider.sign(request, id)
            yield reasoning
        yield item | {"status": "completed"}


def responses_frames(answer: Answer) -> Iterator[str | None]:
    yield event("response.created", response={"status": "in_progress", "output": [], "error": None})
    items = list(responses_items(answer))
    for index, item in enumerate(items):
        yield event("response.output_item.added", output_index=index, item={"type": item["type"], "id": item["id"]})
        for half in halves(answer.step.get("text", "") if item["type"] == "message" else ""):
            yield from [event("response.output_text.delta", output_index=index, delta=half), None]
        for half in halves(item.get("arguments", "")):
            yield event("response.function_call_arguments.delta", output_index=index, delta=half)
        yield event("response.output_item.done", output_index=index, item=item)
    total, read, written = answer.provider.tokens(answer.request)
    details = {"cached_tokens": read, "cache_write_tokens": written}
    reason = {"length": "max_output_tokens", "filter": "content_filter"}.get(answer.stop)
    status = "incomplete" if reason else "completed"
    response = {
        "status": status,
        "output": items,
        "error": None,
        "incomplete_details": reason and {"reason": reason},
        "usage": {"input_tokens": total, "output_tokens": OUTPUT_TOKENS, "input_tokens_details": details},
    }
    yield event(f"response.{status}", response=response)


def messages_blocks(answer: Answer) -> Iterator[tuple[Json, list[Json]]]:
    """Each block as it opens, and its deltas. Thinking is signed for all that comes before it."""
    step, request, provider = answer.step, answer.request, answer.provider
    before = provider.shown(request)

    def think() -> Iterator[tuple[Json, list[Json]]]:
        if thinking := step.get("thinking"):
            signature = provider.sign_thinking(request, before, thinking)
            before.append({"type": "thinking", "thinking": thinking, "signature": signature})
            deltas = [{"type": "thinking_delta", "thinking": half} for half in halves(thinking)]
            opening = {"type": "thinking", "thinking": "", "signature": ""}
            yield opening, [*deltas, {"type": "signature_delta", "signature": signature}]
            before.append({"type": "redacted_thinking", "data": provider.sign_thinking(request, before, None)})
            yield before[-1], []

    if text := step.get("text"):
        yield from think()
        before.append({"type": "text", "text": text})
        yield {"type": "text", "text": ""}, [{"type": "text_delta", "text": half} for half in halves(text)]
    for id, name, arguments in answer.made:
        yield from think()
        opening = {"type": "tool_use", "id": id, "name": name, "input": {}}
        before.append(opening | {"input": json.loads(arguments or "{}")} if step.get("thinking") else opening)
        yield opening, [{"type": "input_json_delta", "partial_json": half} for half in ["", *halves(arguments)]]


def messages_frames(answer: Answer) -> Iterator[str | None]:
    total, read, written = answer.provider.tokens(answer.request)
    cached = {"cache_read_input_tokens": read, "cache_creation_input_tokens": written}
    usage = {"input_tokens": total - read - written, "output_tokens": 1} | cached
    yield event("message_start", message={"role": "assistant", "content": [], "usage": usage})
    yield event("ping")
    for index, (block, deltas) in enumerate(messages_blocks(answer)):
        yield event("content_block_start", index=index, content_block=block)
        for delta in deltas:
            yield from [event("content_block_delta", index=index, delta=delta), None]
        yield event("content_block_stop", index=index)
    reason = {"length": "max_tokens", "calls": "tool_use", "done": "end_turn"}.get(answer.stop, "refusal")
    details = {"type": "refusal", "explanation": REFUSAL} if answer.stop == "refusal" else None
    delta = {"stop_reason": reason, "stop_details": details}
    yield event("message_delta", delta=delta, usage={"output_tokens": OUTPUT_TOKENS, "input_tokens": None})
    yield event("message_stop")


FRAMES = {"completions": chat_frames, "responses": responses_frames, "messages": messages_frames}
