"""What the benchmarks share: processes that end with the run, a gate, and wrk."""

import json
import os
import re
import socket
import subprocess
import tempfile
import time
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
BINARY = str(Path(os.environ.get("ASKFIRST_BIN", HERE.parent / "target/release/askfirst")).resolve())
Json = dict[str, Any]
Process = subprocess.Popen[bytes]


@dataclass
class Load:
    """What one run of wrk saw. Every reply was checked."""

    calls: int
    per_second: float
    median_us: float


class Rig(ExitStack):
    def __init__(self) -> None:
        super().__init__()
        self.folder = Path(self.enter_context(tempfile.TemporaryDirectory()))
        # nginx's worker runs as another user.
        self.folder.chmod(0o755)
        self.env = {"PATH": os.environ["PATH"], "HOME": str(self.folder), "ASKFIRST_LOG": "error"}

    def spawn(self, *command: Any, **options: Any) -> Process:
        process: Process = subprocess.Popen([*map(str, command)], env=self.env, cwd=self.folder, **options)
        self.callback(process.wait)
        self.callback(process.terminate)
        return process

    def listen(self, port: int, *command: Any) -> Process:
        """Starts a server, and waits until its port is open."""
        process = self.spawn(*command, stdout=subprocess.DEVNULL)
        while process.poll() is None:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    return process
            time.sleep(0.05)
        raise SystemExit(f"{command[0]} did not start")

    def configure(self, policy: Json, store: str) -> Path:
        config = self.folder / f"policy-{time.monotonic_ns()}.json"
        write_settled(config, json.dumps(policy))
        self.env |= {"ASKFIRST_CONFIG": str(config), "ASKFIRST_STORE": store}
        return config

    def serve(self, *flags: str) -> tuple[str, Process]:
        process = self.spawn(BINARY, "serve", "--listen", "127.0.0.1:0", *flags, stdout=subprocess.PIPE)
        assert process.stdout
        found = re.search(r"http://\S+", process.stdout.readline().decode())
        assert found, "the gate did not start"
        return found[0], process

    def askfirst(self, *args: str) -> str:
        return subprocess.run(
            [BINARY, *args], env=self.env, check=True, stdout=subprocess.PIPE, text=True
        ).stdout.strip()


def write_settled(path: Path, text: str) -> None:
    """Dates a policy file back, since a gate holds calls for a moment after one is written."""
    path.write_text(text)
    os.utime(path, (time.time() - 100, time.time() - 100))


def wrk(url: str, script: str, connections: int, seconds: int, **env: Any) -> Load:
    command = ["wrk", "-t1", f"-c{connections}", f"-d{seconds}s", "--timeout", "20s", "-s", str(HERE / script), url]
    variables = os.environ | {name: str(value) for name, value in env.items()}
    output = subprocess.run(command, env=variables, check=True, capture_output=True, text=True).stdout
    result = json.loads(output.partition("RESULT ")[2])
    if result["bad"] or result["sockerr"] or not result["good"]:
        raise SystemExit(f"{url} gave wrong replies: {result}")
    return Load(result["n"], result["n"] / result["secs"], result["p50"])


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def cpu_seconds(pid: int) -> float:
    """User and system time of a process and of its living children."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK") + sum(cpu_seconds(int(it)) for it in children)


def resident_mib(pid: int) -> float:
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20
