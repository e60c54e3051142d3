"""What Slack accepts as blocks, by its own SDK and its published limits."""

import json
from collections.abc import Iterator
from typing import Any

from slack_sdk.errors import SlackObjectFormationError
from slack_sdk.models.blocks import Block
from slack_sdk.models.views import View

Json = dict[str, Any]

MOST_BLOCKS = 50
# Not published: those who have met it put it near this.
MOST_CHARACTERS = 12_000


class Refusal(Exception):
    """Slack's word for what is wrong."""


def parts(value: Any) -> Iterator[Json]:
    """Every object within."""
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    if isinstance(value, list):
        for item in value:
            yield from parts(item)


def check_blocks(blocks: list[Json], most_characters: int = MOST_CHARACTERS) -> None:
    try:
        # The SDK drops what it does not know, so an equal result also shows that nothing is unknown.
        is_known = [block.to_dict() for block in Block.parse_all(blocks)] == blocks
    except (SlackObjectFormationError, TypeError) as error:
        raise Refusal("invalid_blocks") from error
    actions = [it["action_id"] for it in parts(blocks) if "action_id" in it]
    is_empty = any(it.get("text") == "" or it.get("elements") == [] for it in parts(blocks))
    if not is_known or is_empty or len(blocks) > MOST_BLOCKS or len(set(actions)) < len(actions):
        raise Refusal("invalid_blocks")
    if len(json.dumps(blocks, separators=(",", ":"), ensure_ascii=False)) > most_characters:
        raise Refusal("msg_blocks_too_long")


def check_view(view: Json) -> None:
    check_blocks(view["blocks"])
    try:
        View(**view).validate_json()
    except SlackObjectFormationError as error:
        raise Refusal("invalid_arguments") from error
    if any(block["type"] == "input" for block in view["blocks"]) and "submit" not in view:
        raise Refusal("invalid_arguments")
