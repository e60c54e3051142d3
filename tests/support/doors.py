"""Reaches a workspace's gate through either MCP transport."""

from typing import Any

from .client import Client, HttpClient
from .workspace import Workspace

ERAS = ["old", "new"]
TRANSPORTS = ["stdio", "http"]


def connect(workspace: Workspace, transport: str, **options: Any) -> Client:
    if transport == "stdio":
        return workspace.connect(**options)
    url, _ = workspace.serve("--no-auth")
    client = HttpClient(f"{url}/mcp", **options).greet()
    if client.era == "old":
        client.listen()
    return client


def asking_policy(hold: str = "0s", approvals: dict[str, Any] | None = None, **servers: Any) -> dict[str, Any]:
    """Destructive calls ask. A server is a `Mock` or an entry."""
    return {
        "servers": {name: getattr(server, "entry", server) for name, server in servers.items()},
        "tool_policy_defaults": {"destructive": "ask"},
        "approvals": {"hold": hold, "notify": False} | (approvals or {}),
    }
