"""Tool lists written by hand, and what `askfirst inspect` drafts for them."""

import json

TEXT = {"type": "string"}


def define(name, description="", required=(), hints=None, **arguments):
    properties = {key: TEXT | {"description": it} if isinstance(it, str) else it for key, it in arguments.items()}
    schema = {"type": "object", "properties": properties, "required": list(required)}
    return {"name": name, "description": description, "inputSchema": schema} | ({"annotations": hints} if hints else {})


def catalog(workspace, tools):
    path = workspace.folder / "shop.json"
    path.write_text(json.dumps({"tools": tools}))
    return path


def drafts(workspace, tools):
    return workspace.json("inspect", "--catalog", catalog(workspace, tools))["tools"]
