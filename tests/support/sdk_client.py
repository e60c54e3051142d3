"""Drives the official Python client, of whichever major version is installed. Usage: sdk_client.py TARGET_JSON

It reads one command a line, {} to list tools or {name, arguments} to call one, and prints each result.
"""

import json
import sys
from contextlib import AsyncExitStack
from typing import Any

import anyio
import mcp
from mcp.client.stdio import stdio_client
from mcp.client.streamable_http import streamable_http_client


async def elicit(*_: Any) -> Any:
    return mcp.types.ElicitResult(action="accept", content={"colour": "green"})


async def connect(stack: AsyncExitStack, target: dict[str, Any]) -> Any:
    url = target.get("url")
    if hasattr(mcp, "Client"):
        server = url or mcp.StdioServerParameters(**target)
        return await stack.enter_async_context(mcp.Client(server, elicitation_callback=elicit))
    transport = streamable_http_client(url) if url else stdio_client(mcp.StdioServerParameters(**target))
    read, write, *_ = await stack.enter_async_context(transport)
    session = await stack.enter_async_context(mcp.ClientSession(read, write, elicitation_callback=elicit))
    await session.initialize()
    return session


async def main() -> None:
    async with AsyncExitStack() as stack:
        client = await connect(stack, json.loads(sys.argv[1]))
        while line := await anyio.to_thread.run_sync(sys.stdin.readline):
            command = json.loads(line)
            result = await (client.call_tool(**command) if command else client.list_tools())
            print(result.model_dump_json(by_alias=True, exclude_none=True), flush=True)


if __name__ == "__main__":
    anyio.run(main)
