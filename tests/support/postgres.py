"""A private PostgreSQL server for tests.

with Postgres() as server:
    url = server.create_database()
    server.restart()
"""

import contextlib
import itertools
import os
import pwd
import shutil
import signal
import socket
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Self


def find_programs() -> Path:
    """The folder with `initdb`: POSTGRES_BIN, else PATH, else the newest of Debian's."""
    if folder := os.environ.get("POSTGRES_BIN"):
        return Path(folder)
    if initdb := shutil.which("initdb"):
        return Path(initdb).resolve().parent
    installed = list(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    if not installed:
        raise RuntimeError("PostgreSQL's server is not installed; install it or set POSTGRES_BIN")
    return max(installed, key=lambda path: float(path.parts[-3])).parent


class Postgres:
    """Listens on loopback only, trusts the superuser `postgres`, and keeps its port over restarts."""

    def __init__(self, durable: bool = False) -> None:
        self.programs = find_programs()
        # Not under pytest's tmp_path, which only its owner may enter.
        self.folder = Path(tempfile.mkdtemp(prefix="askfirst-pg-"))
        self.data = self.folder / "data"
        self.log = self.folder / "log"
        self._names = itertools.count(1)
        self._owner = {}
        self.env: dict[str, str] = {}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            nobody = pwd.getpwnam("nobody")
            self._owner = {
                "user": nobody.pw_uid,
                "group": nobody.pw_gid,
                "extra_groups": [],
            }
            os.chown(self.folder, nobody.pw_uid, nobody.pw_gid)
        self._run("initdb", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "-N")
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]
        with (self.data / "postgresql.conf").open("a") as settings:
            settings.write(
                f"port = {self.port}\n"
                "listen_addresses = '127.0.0.1'\n"
                "unix_socket_directories = ''\n"
                f"fsync = {durable}\n"
                "max_connections = 200\n"
            )

    def __enter__(self) -> Self:
        try:
            self.start()
        except BaseException:
            self.close()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def url(self, database: str = "postgres") -> str:
        return f"postgresql://postgres@127.0.0.1:{self.port}/{database}"

    def create_database(self, name: str | None = None) -> str:
        """Makes an empty database and returns its URL."""
        name = name or f"test_{next(self._names)}"
        self.sql(f'CREATE DATABASE "{name}"')
        return self.url(name)

    def sql(self, text: str, url: str | None = None) -> str:
        """Runs `text` and returns its rows, one a line, with `|` between columns."""
        flags = ["-XqAt", "-v", "ON_ERROR_STOP=1"]
        return self._run("psql", *flags, "-d", url or self.url(), "-c", text).rstrip("\n")

    def start(self) -> None:
        """Returns once the server accepts connections."""
        self._run("pg_ctl", "start", "-w", "-t", "120", "-l", str(self.log))

    def stop(self, mode: str = "fast") -> None:
        """The mode `immediate` is as abrupt as a crash."""
        self._run("pg_ctl", "stop", "-w", "-t", "120", "-m", mode)

    def restart(self, mode: str = "fast") -> None:
        self.stop(mode)
        self.start()

    def pids(self) -> list[int]:
        """The server's first process, and then its children. Only on Linux."""
        first = int((self.data / "postmaster.pid").read_text().split()[0])
        return [first, *map(int, Path(f"/proc/{first}/task/{first}/children").read_text().split())]

    @contextlib.contextmanager
    def frozen(self) -> Iterator[None]:
        """Its kernel goes on accepting connections and bytes, and nothing answers."""

        def send(number: int, pids: list[int]) -> None:
            for pid in pids:
                with contextlib.suppress(ProcessLookupError):
                    os.kill(pid, number)

        # The first one first, so that it starts no other.
        send(signal.SIGSTOP, self.pids()[:1])
        try:
            send(signal.SIGSTOP, self.pids())
            yield
        finally:
            send(signal.SIGCONT, self.pids())

    def close(self) -> None:
        if (self.data / "postmaster.pid").exists():
            self.stop("immediate")
        shutil.rmtree(self.folder)

    def _run(self, program: str, *arguments: str) -> str:
        # The developer's own PG* settings must not steer these programs to another server.
        env = {name: value for name, value in os.environ.items() if not name.startswith("PG")}
        done = subprocess.run(
            [self.programs / program, *arguments],
            env=env | self.env | {"PGDATA": str(self.data), "LC_ALL": "C"},
            cwd=self.folder,
            capture_output=True,
            text=True,
            check=False,
            **self._owner,
        )
        if done.returncode != 0:
            log = self.log.read_text()[-2000:] if self.log.exists() else ""
            raise RuntimeError(f"{program} failed: {done.stderr}\n{log}")
        return done.stdout
