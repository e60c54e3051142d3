"""The command line and the API as sets of facts. A compatible change adds facts and takes none away."""

import json
import re
from collections.abc import Iterator
from typing import Any

from .workspace import Workspace

Json = dict[str, Any]
PROSE = {"description", "summary", "example", "examples", "tags", "title"}


def command_facts(workspace: Workspace, *words: str) -> Iterator[str]:
    """Read from the help of this command and of all below it."""
    name, text = " ".join(["askfirst", *words]), workspace.run(*words, "-h", COLUMNS="1000").stdout
    # What is in brackets is optional, and the name of a value is free to change.
    usage = re.sub(r"\[[^]]*\]", "", re.findall(r"Usage: (.*)", text)[0])
    yield f"{name}: needs {' '.join(re.findall(r'--[a-z-]+', usage) + ['VALUE'] * usage.count('<')) or 'nothing'}"
    for heading, body in re.findall(r"^(\S[^\n]*):\n((?:  .*\n?)+)", text, re.MULTILINE):
        for place, line in enumerate(re.split(r"\n(?= {2,6}\S)", body), 1):
            head = re.split(r"\s{2,}", line.strip())[0]
            if heading == "Commands":
                yield from command_facts(workspace, *words, head) if head != "help" else []
                continue
            if heading == "Arguments":
                spellings = [f"argument {place}"]
            elif head.startswith("-"):
                spellings = re.findall(r"(?:^| )(--?[\w-]+)", head)
            else:
                continue
            notes = [f"takes {'a' if re.search('[<[]', head) else 'no'} value"]
            notes += [f"reads {it}" for it in re.findall(r"\[env: (\w+)", line)]
            notes += [f"defaults to {it}" for it in re.findall(r"\[default: (\S+)\]", line)]
            for values in re.findall(r"\[possible values: (.*?)\]", line):
                notes += [f"may be {it}" for it in values.split(", ")]
            yield from (f"{name} {spelling}: {note}" for spelling in spellings for note in notes)


def api_facts(document: Json) -> set[str]:
    """Read from an OpenAPI document. An answer may gain a required field, and a request may not."""
    operations = [operation for path in document["paths"].values() for operation in path.values()]
    schemas = document["components"]["schemas"]
    in_requests = set(references([operation.get("requestBody") for operation in operations]))
    for _ in schemas:
        in_requests |= set(references([schemas[name] for name in in_requests]))
    facts = set(flatten("paths", document["paths"], False))
    for name, schema in schemas.items():
        facts |= set(flatten(f"schemas {name}", schema, name in in_requests))
    return facts | set(flatten("security", document["components"].get("securitySchemes", {}), False))


def references(value: Any) -> list[str]:
    return re.findall(r'"#/components/schemas/([^"]+)"', json.dumps(value))


def flatten(at: str, value: Any, is_request: bool) -> Iterator[str]:
    if isinstance(value, list):
        # Order means nothing, so an item goes by its name, if it has one.
        for item in value:
            name = f" {item['in']} {item['name']}" if isinstance(item, dict) and "in" in item else ""
            yield from flatten(at + name, item, is_request)
    elif isinstance(value, dict):
        yield at
        if is_request and "properties" in value:
            yield f"{at} needs {sorted(value.get('required', []))}"
        if "responses" in value:
            yield f"{at} needs {sorted(it['name'] for it in value.get('parameters', []) if it.get('required'))}"
        for key, member in value.items():
            if key not in PROSE or at.endswith(" properties"):
                yield from flatten(f"{at} {key}", member, is_request or key == "requestBody")
    else:
        yield f"{at} = {json.dumps(value)}"
