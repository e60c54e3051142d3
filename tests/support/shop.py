"""A small workspace with something for each part of the console."""

from typing import Any

from .history import Habit
from .mock import Mock, destructive_tool, read_tool, tool
from .workspace import Workspace

HABITS: list[Habit] = [
    ("execute_sql", {"query": "SELECT * FROM orders"}, "allow", "read_only", 50),
    ("cart_get", {"cartId": 7}, "allow", "read_only", 30),
    ("execute_sql", {"query": "DELETE FROM carts WHERE id = 7"}, "ask", "destructive", 9),
    ("issue_refund", {"order": "A-1", "amount": 2000}, "ask", "undeclared", 4),
    ("customer_delete", {"id": 3}, "deny", "destructive", 3),
]


def cart(total: str, **act: Any) -> dict:
    value = {"customer": "Harbour Café", "items": ["2 × Espresso beans, 1 kg", "1 × Grinder burrs"], "total": total}
    return read_tool("cart_get", **act or {"result": {"content": [], "structuredContent": value}})


def shop_tools(preview: dict | None = None) -> list[dict]:
    others = [tool("sale_submit"), tool("list_orders"), tool("execute_sql"), destructive_tool("customer_delete")]
    return [preview or cart("€184.00"), *others]


def open_shop(workspace: Workspace, **more: Any) -> Mock:
    """Writes the policy, with `more` in place of its own keys, and gives the server behind it."""
    shop = workspace.mock("shop", shop_tools())
    confirm = {"preview": "cart_get", "preview_args": "all", "template": "sale", "button": "Charge"}
    entry = {
        "behaviour": {"execute_sql": {"sql": "query", "dialect": "postgres"}},
        "tools": [
            {"name": "cart_get", "read_only": True, "direct": True},
            {"name": "sale_submit", "confirm": confirm},
            {"name": "execute_sql"},
            {"name": "list_orders"},
            {"name": "customer_delete"},
        ],
    }
    large = {"name": "large refunds", "tool": "issue_refund", "when": "args.amount > 1000", "then": "ask"}
    policy = {
        "servers": {"shop": shop.entry | entry},
        "tools": {
            "issue_refund": {"description": "Refund part of an order.", "does": "write"},
            "run_shell": {"description": "Run a command in the build container.", "shell": "command"},
            "lookup": {"description": "Look up a parcel.", "does": "read", "origin": "import"},
        },
        "tool_policy_defaults": {"destructive": "ask", "open_world": "ask", "deny": ["customer_delete"]},
        "rules": [large | {"approvers": {"roles": ["manager"], "count": 2}}],
        "agents": {"support": {"description": "Answers customers."}, "analyst": {"tool_policy": {"undeclared": "ask"}}},
        "templates": {"sale": {"title": "Charge {{ preview.total }}", "body": "To {{ preview.customer }}"}},
    }
    workspace.write_policy(policy | more)
    return shop
