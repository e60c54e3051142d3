"""A small shop behind the gate, with an agent that can be talked to."""

from typing import Any

from .mock import destructive_tool, read_tool, tool
from .model import Model
from .workspace import Workspace

Json = dict[str, Any]
CART = {"inputSchema": {"type": "object", "properties": {"cartId": {"type": "string"}}}}


class Shop:
    """`look` runs, `erase` asks, `purge` is denied, and `refund` asks above 100. `ping` and `mail` are functions."""

    def __init__(self, workspace: Workspace, model: Model) -> None:
        self.workspace = workspace
        self.tools = [
            read_tool("look", text="Three pears."),
            tool("cart", CART),
            tool("slow", stall=True),
            tool("files.read", text="A file."),
            tool("refund"),
            tool("purge"),
            destructive_tool("erase"),
        ]
        self.mock = workspace.mock("shop", self.tools, transport="http")
        self.clerk: Json = {"model": "m", "instructions": "You work in a shop."}
        self.policy: Json = {
            "servers": {"shop": self.mock.entry | {"behaviour": {"cart": {"does": "read"}}}},
            "tools": {"ping": {"description": "Pings."}, "mail": {"description": "Mails."}},
            "models": {"m": model.entry},
            "tool_policy_defaults": {"destructive": "ask", "deny": ["purge"], "require_approval": ["mail"]},
            "rules": [{"name": "large", "tool": "refund", "when": "args.amount > 100", "then": "ask"}],
            "agents": {"clerk": self.clerk},
        }

    def write(self, **clerk: Any) -> None:
        self.clerk |= clerk
        self.workspace.write_policy(self.policy)
