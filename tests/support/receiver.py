"""A webhook's receiver. It refuses any message with the word `poison`."""

import json
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from .waiting import wait_until


class Receiver(ThreadingHTTPServer):
    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/hook-secret-path"
        self.status = 200
        self.headers: dict[str, str] = {}
        # The headers, with the path as `:path`, the body, and the status that it was given.
        self.attempts: list[tuple[dict[str, str], bytes, int]] = []

    def accepted(self, path_end: str = "") -> list[Any]:
        attempts = [it for it in self.attempts if it[0][":path"].endswith(path_end)]
        return [json.loads(body) for _, body, status in attempts if status == 200]

    def first(self, kind: str) -> Any:
        return wait_until(lambda: [it for it in self.accepted() if it["type"] == kind], kind)[0]["data"]


class Handler(BaseHTTPRequestHandler):
    server: Receiver

    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers["content-length"]))
        status, headers = 400 if b"poison" in body else self.server.status, self.server.headers
        self.server.attempts.append((dict(self.headers) | {":path": self.path}, body, status))
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *_: Any) -> None:
        pass
