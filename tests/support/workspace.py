"""Runs the built binary with a home, a policy and a store of its own."""

import json
import os
import socket
import subprocess
import time
import urllib.request
from pathlib import Path
from typing import Any

import yaml

from .client import StdioClient
from .mock import Mock
from .waiting import PATIENCE, wait_until

Json = dict[str, Any]
ROOT = Path(__file__).resolve().parents[2]


def binary() -> Path:
    return Path(os.environ.get("ASKFIRST_BIN") or ROOT / "target/debug/askfirst").resolve()


class Workspace:
    """`env` is the whole environment of each command; change it freely."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.home = folder / "home"
        self.config = folder / "askfirst.yaml"
        self.store = folder / "store.db"
        self.home.mkdir(parents=True)
        self.env = {
            "PATH": os.environ["PATH"],
            "HOME": str(self.home),
            "XDG_CONFIG_HOME": str(self.home / ".config"),
            "XDG_DATA_HOME": str(self.home / ".local/share"),
            "XDG_STATE_HOME": str(self.home / ".local/state"),
            "XDG_CACHE_HOME": str(self.home / ".cache"),
            "ASKFIRST_CONFIG": str(self.config),
            "ASKFIRST_STORE": str(self.store),
        }
        self._mocks: list[Mock] = []
        self._processes: list[tuple[subprocess.Popen, Path]] = []

    def write_policy(self, policy: Json | str) -> None:
        draft = self.folder / "draft.yaml"
        draft.write_text(policy if isinstance(policy, str) else yaml.safe_dump(policy, sort_keys=False))
        # A gate waits for more of a file that has only just been written.
        os.utime(draft, (time.time() - 100,) * 2)
        draft.replace(self.config)

    def mock(self, name: str, tools: list[Json], **options: Any) -> Mock:
        self._mocks.append(Mock(self.folder / "servers" / name, name, tools, **options))
        return self._mocks[-1]

    def run(self, *args: Any, code: int | None = 0, input: str = "", **env: str) -> subprocess.CompletedProcess[str]:
        """Runs a command to its end, and checks its exit code unless `code` is None."""
        command = [binary(), *map(str, args)]
        done = subprocess.run(
            command,
            check=False,
            input=input,
            env=self.env | env,
            cwd=self.folder,
            capture_output=True,
            text=True,
            timeout=PATIENCE,
        )
        assert code in (None, done.returncode), f"{args} exited {done.returncode}: {done.stdout}{done.stderr}"
        return done

    def json(self, *args: Any, code: int | None = 0) -> Any:
        return json.loads(self.run(*args, "--json", code=code).stdout)

    def pending(self) -> list[Json]:
        return self.json("pending")

    def parked(self) -> Json:
        """Waits for a call to be pending, and checks that it is the only one."""
        [call] = wait_until(self.pending, "a pending call")
        return call

    def status(self, call_id: str) -> str:
        return self.json("show", call_id)["status"]

    def log(self) -> list[Json]:
        return [json.loads(line) for line in self.run("log", "--json").stdout.splitlines()]

    def spawn(self, *args: Any) -> tuple[subprocess.Popen, Path]:
        """Starts a command that is stopped with the workspace. Its standard error goes to the returned file."""
        log = self.folder / f"stderr-{len(self._processes)}.log"
        with log.open("wb") as errors:
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": errors}
            process = subprocess.Popen([binary(), *map(str, args)], env=self.env, cwd=self.folder, **pipes)
        self._processes.append((process, log))
        return process, log

    def connect(self, *args: Any, greet: bool = True, **options: Any) -> StdioClient:
        """A client of a new `askfirst mcp ARGS`."""
        client = StdioClient(*self.spawn("mcp", *args), **options)
        return client.greet() if greet else client

    def serve(self, *args: Any) -> tuple[str, subprocess.Popen]:
        """Starts `askfirst serve ARGS` on a free loopback port, and returns its base URL once it is up."""
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            address = f"127.0.0.1:{probe.getsockname()[1]}"
        process, log = self.spawn("serve", "--listen", address, *args)
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))

        def is_up() -> bool:
            assert process.poll() is None, log.read_text()
            try:
                return direct.open(f"http://{address}/healthz", timeout=PATIENCE).status == 200
            except OSError:
                return False

        wait_until(is_up, "the server to listen")
        return f"http://{address}", process

    def close(self) -> None:
        for process, _ in self._processes:
            process.terminate()
        for process, log in self._processes:
            try:
                process.wait(5)
            except subprocess.TimeoutExpired:
                process.kill()
                process.wait()
            # pytest shows this with a failure.
            print(f"--- {' '.join(map(str, process.args[1:]))}\n{log.read_text(errors='replace')[-4000:]}")
        for mock in self._mocks:
            mock.stop()
