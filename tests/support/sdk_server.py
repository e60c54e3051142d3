"""A server made with the official Python SDK, of whichever major version is installed.

Usage: sdk_server.py [--http | --sse], which print its port.
"""

import socket
import sys

import uvicorn

try:
    from mcp.server.mcpserver import MCPServer
except ImportError:
    from mcp.server.fastmcp import FastMCP as MCPServer

server = MCPServer("sums", log_level="WARNING")


@server.tool()
def add(a: int, b: int) -> int:
    """Adds two numbers."""
    return a + b


if __name__ == "__main__":
    if sys.argv[1:]:
        app = server.sse_app() if "--sse" in sys.argv else server.streamable_http_app()
        listener = socket.create_server(("127.0.0.1", 0))
        print(listener.getsockname()[1], flush=True)
        uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])
    else:
        server.run()
