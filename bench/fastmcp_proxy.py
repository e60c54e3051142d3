"""FastMCP's proxy, as a peer for proxy.py. Usage: fastmcp_proxy.py PORT UPSTREAM_URL"""

import asyncio
import sys

from fastmcp import Client
from fastmcp.server import create_proxy


async def serve(port: int, upstream: str) -> None:
    # Given only a URL, it would make a new client for each call, at many times the cost.
    async with Client(upstream) as client:
        await create_proxy(client).run_async(
            "http", show_banner=False, host="127.0.0.1", port=port, log_level="error", json_response=True
        )


asyncio.run(serve(int(sys.argv[1]), sys.argv[2]))
