"""The files of MCP clients, for `setup` and `status`."""

import json

import yaml

from .client import StdioClient
from .workspace import binary

FILES = {
    "claude-desktop": ("home/.config/Claude/claude_desktop_config.json", "mcpServers"),
    "claude-desktop on macOS": ("home/Library/Application Support/Claude/claude_desktop_config.json", "mcpServers"),
    "claude-code": ("home/.claude.json", "mcpServers"),
    "claude-code project": (".mcp.json", "mcpServers"),
    "cursor": ("home/.cursor/mcp.json", "mcpServers"),
    "cursor project": (".cursor/mcp.json", "mcpServers"),
    "vscode": ("home/.config/Code/User/mcp.json", "servers"),
    "vscode project": (".vscode/mcp.json", "servers"),
    "copilot": ("home/.copilot/mcp-config.json", "mcpServers"),
    "gemini": ("home/.gemini/settings.json", "mcpServers"),
}


def save(workspace, place, text):
    path = workspace.folder / place
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())
    return path


def configure(workspace, client, **servers):
    place, key = FILES[client]
    return save(workspace, place, json.dumps({"theme": "dark", key: servers}, indent=2))


def entries(path, key="mcpServers"):
    return json.loads(path.read_text())[key]


def policy(workspace):
    return yaml.safe_load(workspace.config.read_text())


def gate_entry(workspace, name):
    return {"command": str(binary()), "args": ["mcp", "--config", str(workspace.config), "--server", name]}


def start(workspace, entry, **expanded):
    """A client of what the entry starts. `expanded` stands for the variables that a real client fills in."""
    assert entry["command"] == str(binary())
    workspace.env |= entry.get("env", {}) | expanded
    return StdioClient(*workspace.spawn(*entry["args"])).greet()
