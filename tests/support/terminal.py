"""Runs a command in a pseudo-terminal, and reads its screen as a person would."""

import fcntl
import os
import pty
import struct
import subprocess
import termios
import threading
from typing import Any

import pyte

from .waiting import wait_until
from .workspace import Workspace, binary

COLUMNS, ROWS = 110, 30


class Terminal:
    def __init__(self, workspace: Workspace, *args: Any, **env: str) -> None:
        self._master, slave = pty.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("HHHH", ROWS, COLUMNS, 0, 0))
        self._screen = pyte.Screen(COLUMNS, ROWS)
        self._drawing = threading.Lock()
        self.process = subprocess.Popen(
            ["setsid", "--ctty", binary(), *map(str, args)],
            env=workspace.env | {"TERM": "xterm"} | env,
            cwd=workspace.folder,
            stdin=slave,
            stdout=slave,
            stderr=slave,
        )
        os.close(slave)
        threading.Thread(target=self._read, daemon=True).start()

    @property
    def text(self) -> str:
        with self._drawing:
            return "\n".join(self._screen.display)

    def sees(self, text: str) -> None:
        try:
            wait_until(lambda: text in self.text, repr(text))
        finally:
            print(self.text)

    def type(self, keys: str) -> None:
        os.write(self._master, keys.encode())

    def close(self) -> None:
        self.process.kill()
        self.process.wait()

    def _read(self) -> None:
        stream = pyte.ByteStream(self._screen)
        with open(self._master, "rb", buffering=0) as output:
            try:
                while chunk := output.read(65536):
                    with self._drawing:
                        stream.feed(chunk)
            except OSError:
                # This is how Linux says that the other end has closed.
                pass
