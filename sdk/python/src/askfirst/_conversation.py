"""What the gate is told of the conversation that a call comes from."""

import hashlib
from collections.abc import Callable, Iterable
from typing import Any

#: What the approver reads beside a call. True gives the recent messages, each as `{"role": ..., "content": ...}`.
#: A function is given those and the framework's context of the run, and returns any JSON.
ContextOption = bool | Callable[[list[dict[str, str]], Any], Any]

_MESSAGES = 6
_CHARACTERS = 500
_ID_BYTES = 256


def conversation_of(thread: object) -> str | None:
    """A thread's id as the gate takes it."""
    name = "" if thread is None else str(thread)
    return hashlib.sha256(name.encode()).hexdigest() if len(name.encode()) > _ID_BYTES else name or None


def context_of(option: ContextOption, history: Iterable[tuple[Any, Any]], run: Any) -> Any:
    """`history` is each message's role and content. Only the words of the user and the assistant count."""
    if not option:
        return None
    said = ((role, _words(content).strip()) for role, content in history if role in ("user", "assistant"))
    recent = [{"role": role, "content": _clipped(text)} for role, text in said if text][-_MESSAGES:]
    return option(recent, run) if callable(option) else recent or None


def _words(content: Any) -> str:
    if isinstance(content, list | tuple):
        return "\n".join(filter(None, map(_words, content)))
    if isinstance(content, dict) and content.get("type") in ("text", "input_text", "output_text"):
        return _words(content.get("text"))
    return content if isinstance(content, str) else ""


def _clipped(text: str) -> str:
    return text if len(text) <= _CHARACTERS else text[:_CHARACTERS] + "…"
