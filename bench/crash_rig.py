"""The parts of the crash run that make no judgement of the gate's answers: a replica, a client and the upstream.

They speak just enough HTTP, so that the driver leaves the processor to the gates.
"""

import asyncio
import contextlib
import json
import os
import random
import re
import signal
from collections import Counter
from collections.abc import Callable

from rig import BINARY, Json, Rig

VERSION = "2025-11-25"
HEADERS = (
    "accept: application/json, text/event-stream\r\ncontent-type: application/json\r\n"
    f"mcp-protocol-version: {VERSION}\r\n"
)
TOOLS = ["pay", "pay_much", "pay_abroad", "pay_often", "pay_little"]


class Replica:
    """`port` is 0 while it is down."""

    def __init__(self, rig: Rig) -> None:
        self.rig = rig
        self.port = 0
        self.process: asyncio.subprocess.Process | None = None
        self.is_closed = False
        self.idle: list[tuple[asyncio.StreamReader, asyncio.StreamWriter]] = []

    async def start(self) -> None:
        """Tries again for as long as a database may take to come back."""
        errors = self.rig.folder / "errors"
        for _ in range(600):
            if self.is_closed:
                return
            with errors.open("ab") as log:
                command = [BINARY, "serve", "--listen", "127.0.0.1:0"]
                options: Json = {"env": self.rig.env, "stdout": asyncio.subprocess.PIPE, "stderr": log}
                self.process = process = await asyncio.create_subprocess_exec(*command, **options)
            assert process.stdout
            found = re.search(rb"http://127.0.0.1:(\d+)", await process.stdout.readline())
            if found and self.process and not self.is_closed:
                self.port = int(found[1])
                return
            self.process = process
            await self.kill()
            await asyncio.sleep(0.1)
        raise RuntimeError(f"the gate does not start: {errors.read_text()[-2000:]}")

    async def kill(self) -> bool:
        """Says whether it was serving."""
        process, port, self.process, self.port = self.process, self.port, None, 0
        while self.idle:
            self.idle.pop()[1].close()
        if process:
            if port and process.returncode is not None:
                raise RuntimeError(f"a gate ended by itself: {(self.rig.folder / 'errors').read_text()[-2000:]}")
            # Not `process.kill()`, which may reap the child before the event loop does.
            if process.returncode is None:
                with contextlib.suppress(ProcessLookupError):
                    os.kill(process.pid, signal.SIGKILL)
            await process.wait()
        return bool(port)

    async def close(self) -> None:
        self.is_closed = True
        await self.kill()

    async def request(self, line: str, key: str, body: Json | None, idempotency_key: int | None) -> tuple[int, Json]:
        """`line` is the method and the path. Of a stream of events, the answer is the last."""
        port, text = self.port, json.dumps(body) if body else ""
        head = f"{line} HTTP/1.1\r\nhost: 127.0.0.1:{port}\r\nauthorization: Bearer {key}\r\n{HEADERS}"
        if idempotency_key is not None:
            head += f"idempotency-key: {idempotency_key}\r\n"
        reader, writer = self.idle.pop() if self.idle else await asyncio.open_connection("127.0.0.1", port)
        try:
            writer.write(f"{head}content-length: {len(text)}\r\n\r\n{text}".encode())
            fields, answer = await read_message(reader)
        except BaseException:
            writer.close()
            raise
        self.idle.append((reader, writer))
        if b"text/event-stream" in fields:
            answer = answer.rpartition(b"data:")[2]
        return int(fields[9:12]), json.loads(answer)


async def read_message(reader: asyncio.StreamReader) -> tuple[bytes, bytes]:
    """The head and the body of a request or a response."""
    head = (await reader.readuntil(b"\r\n\r\n")).lower()
    if b"transfer-encoding: chunked" not in head:
        length = re.search(rb"content-length: (\d+)", head)
        return head, await reader.readexactly(int(length[1]) if length else 0)
    body = b""
    while size := int(await reader.readuntil(b"\r\n"), 16):
        body += (await reader.readexactly(size + 2))[:-2]
    await reader.readexactly(2)
    return head, body


class Upstream:
    """An MCP server that counts each call as it arrives, and takes a moment to answer."""

    def __init__(self, dice: random.Random, on_arrival: Callable[[int], None]) -> None:
        self.dice, self.on_arrival = dice, on_arrival
        self.sent: Counter[int] = Counter()

    async def listen(self) -> str:
        self.server = await asyncio.start_server(self.serve, "127.0.0.1", 0)
        return f"http://127.0.0.1:{self.server.sockets[0].getsockname()[1]}/mcp"

    async def serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with contextlib.closing(writer), contextlib.suppress(OSError, EOFError, asyncio.CancelledError):
            while True:
                _, body = await read_message(reader)
                message = json.loads(body or "{}")
                status, text = "202 Accepted" if body else "405 Method Not Allowed", ""
                if "id" in message:
                    answer = {"jsonrpc": "2.0", "id": message["id"]} | await self.answer(message)
                    status, text = "200 OK", json.dumps(answer)
                head = f"HTTP/1.1 {status}\r\ncontent-type: application/json\r\ncontent-length: {len(text)}"
                writer.write(f"{head}\r\n\r\n{text}".encode())

    async def answer(self, message: Json) -> Json:
        match message["method"]:
            case "initialize":
                about = {"serverInfo": {"name": "bank", "version": "1"}, "capabilities": {"tools": {}}}
                return {"result": about | {"protocolVersion": VERSION}}
            case "tools/list":
                tools = [{"name": name, "inputSchema": {"type": "object"}} for name in TOOLS]
                return {"result": {"tools": tools}}
            case "tools/call":
                number = message["params"]["arguments"]["n"]
                self.sent[number] += 1
                self.on_arrival(number)
                await asyncio.sleep(self.dice.uniform(0, 0.01))
                return {"result": {"content": [{"type": "text", "text": "paid"}]}}
        return {"error": {"code": -32601, "message": "Method not found"}}
