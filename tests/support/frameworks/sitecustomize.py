"""Ends any Python process of the framework tests that tries to reach beyond loopback."""

import os
import sys


def _watch(event: str, args: tuple) -> None:
    if event == "socket.getaddrinfo":
        host = args[0]
    elif event == "socket.connect" and isinstance(args[1], tuple):
        host = args[1][0]
    else:
        return
    if host not in ("127.0.0.1", b"127.0.0.1"):
        os.write(2, f"refused to contact {host!r}\n".encode())
        os._exit(70)


sys.addaudithook(_watch)
