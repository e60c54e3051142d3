"""Strains one `serve` from one key, and hooks with very large commands. Fails if memory or a bystander's wait passes its cap.

.cache/venv/bin/python bench/strain.py [--records N] [CASE]...

Another key asks for /healthz and the inbox throughout. No shell line is ever run.
"""

import argparse
import contextlib
import json
import resource
import socket
import sqlite3
import subprocess
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import httpx
from rig import BINARY, HERE, Json, Rig, free_port, wrk

MB = 1_000_000
MOST_MEMORY = 300 * MB
LONGEST_WAIT = 3.0
HOOK_MEMORY = 150 * MB
POLICY = {
    "tools": {"erase": {"does": "destroy"}, "wipe": {"does": "destroy"}, "run": {"shell": "text"}},
    "presets": ["coding"],
    "tool_policy_defaults": {"destructive": "ask"},
    "rules": [{"name": "never", "tool": "wipe", "then": "deny"}],
    "approvals": {"notify": False},
}

# Each is a start, a piece that is repeated, and an end.
LINES = {
    "commands": ("", "a;", ""),
    "words": ("echo", " a", ""),
    "pipes": ("", "a|", "a"),
    "substitutions": ("echo ", "$(a)", ""),
    "variables": ("echo ", "$a", ""),
    "redirections": ("echo ", ">a ", ""),
    "braces": ("echo ", "{a,b}", ""),
    "long words": ("rm", " some/folder/of/a/project/name", ""),
    "a nested line": ("sh -c '", "a;", "'"),
    "a file's text": ("cat > a <<'E'\n", "some line of $text\n", "E\n"),
    "a script's text": ("python3 - <<'E'\n", "print('a')\n", "E\n"),
}


def line(kind: str, size: int) -> str:
    start, piece, end = LINES[kind]
    return start + piece * ((size - len(start + end)) // len(piece)) + end


class Strain(Rig):
    def start(self, records: int) -> None:
        self.records, port = records, free_port()
        self.listen(port, "node", HERE / "upstream.mjs", port)
        self.store = self.folder / "store.db"
        self.configure(POLICY | {"servers": {"echo": {"url": f"http://127.0.0.1:{port}/mcp"}}}, str(self.store))
        self.url, self.server = self.serve()
        resource.prlimit(self.server.pid, resource.RLIMIT_DATA, (2000 * MB, 2000 * MB))
        self.key = self.askfirst("keys", "create", "--for", "owner")
        self.loud, self.quiet = self.client(self.key), self.client(self.askfirst("keys", "create", "--for", "owner"))

    def client(self, key: str) -> httpx.Client:
        headers = {"authorization": f"Bearer {key}"}
        return self.enter_context(httpx.Client(base_url=self.url, headers=headers, timeout=600, trust_env=False))

    def peak(self) -> int:
        status = Path(f"/proc/{self.server.pid}/status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0]) * 1024

    @contextlib.contextmanager
    def bystander(self) -> Iterator[list[float]]:
        """Gives how long each round of the other key's requests took."""
        times: list[float] = []
        over = threading.Event()

        def watch() -> None:
            while not over.wait(0.05) or not times:
                began = time.monotonic()
                self.quiet.get("/healthz").raise_for_status()
                self.quiet.get("/v1/inbox").raise_for_status()
                times.append(time.monotonic() - began)

        with ThreadPoolExecutor(1) as pool:
            watching = pool.submit(watch)
            try:
                yield times
            finally:
                over.set()
            watching.result()

    def post_all(self, bodies: list[Json]) -> Counter[str]:
        def post(body: Json) -> str:
            return str(self.loud.post("/v1/calls", json=body).raise_for_status().json()["status"])

        with ThreadPoolExecutor(len(bodies)) as pool:
            return Counter(pool.map(post, bodies))

    def command(self, *args: str, cap: int, text: str = "") -> tuple[str, float, int]:
        """The end of a command's output, its processor time, and its peak memory."""
        report, output = self.folder / "time", self.folder / "output"
        measured = ["/usr/bin/time", "-o", str(report), "-f", "%U %S %M", "prlimit", f"--data={cap}", "--cpu=300"]
        with output.open("w+b") as file:
            subprocess.run([*measured, BINARY, *args], input=text.encode(), stdout=file, env=self.env, check=True)
            file.seek(max(file.tell() - 2000, 0))
            end = file.read().decode(errors="replace")
        user, system, kib = report.read_text().split()
        return end, float(user) + float(system), int(kib) * 1024

    def stored(self) -> int:
        with contextlib.closing(sqlite3.connect(self.store)) as db:
            return int(
                db.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size").fetchone()[0]
            )


def denied(it: Strain) -> str:
    before = it.stored()
    assert it.post_all([{"tool": "wipe", "arguments": {"text": "x" * 10 * MB}}] * 30) == {"denied": 30}
    grown = it.stored() - before
    assert grown < 3 * MB
    return f"30 denied calls of 10 MB at once add {grown / MB:.1f} MB to the store"


def parked(it: Strain) -> str:
    assert it.post_all([{"tool": "erase", "arguments": {"text": "x" * 10 * MB}}] * 30) == {"pending": 30}
    with ThreadPoolExecutor(8) as pool:
        sizes = list(pool.map(lambda _: len(it.loud.get("/v1/calls?tool=erase").raise_for_status().content), range(8)))
    *_, memory = it.command("pending", "--json", cap=MOST_MEMORY)
    return f"30 parked calls of 10 MB: a page has {max(sizes) / MB:.0f} MB, and `pending` takes {memory / MB:.0f} MB"


def shell(it: Strain) -> str:
    began = time.monotonic()
    # The smaller size is about the most that is still judged word by word.
    for size in [MB, 100_000]:
        it.post_all([{"tool": "run", "arguments": {"text": line(kind, size)}} for kind in LINES])
    return f"{len(LINES)} shell lines of 1 MB at once, and then of 100 kB, take {time.monotonic() - began:.1f} s"


def streams(it: Strain) -> str:
    request = f"GET /v1/events HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {it.key}\r\n\r\n".encode()
    statuses: Counter[str] = Counter()
    with contextlib.ExitStack() as sockets:
        for _ in range(1100):
            stream = sockets.enter_context(socket.create_connection(("127.0.0.1", it.loud.base_url.port or 0), 30))
            stream.sendall(request)
            statuses[stream.recv(12)[-3:].decode()] += 1
        for _ in range(100):
            it.loud.post("/v1/calls", json={"tool": "wipe"}).raise_for_status()
    assert set(statuses) == {"200", "429"}
    return f"of 1,100 event streams {statuses['200']} open, and the rest get 429"


def log(it: Strain) -> str:
    made = 0
    while made < it.records:
        made += wrk(f"{it.url}/mcp", "call.lua", 32, 5, AUTH=it.key).calls
    began = time.monotonic()
    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(lambda _: it.loud.get("/v1/log/verify").json()["ok"], range(4)))
    verified = time.monotonic() - began
    *_, memory = it.command("log", "--json", "--limit", "2000000", cap=MOST_MEMORY)
    return f"{made:,} records: four checks take {verified:.0f} s, and `log --limit 2000000` {memory / MB:.0f} MB"


def hooks(it: Strain) -> str:
    runs: list[tuple[float, int, str]] = []
    for kind in LINES:
        for size in [MB, 100_000]:
            event: dict[str, Any] = {"cwd": str(it.folder), "tool_name": "Bash"}
            event["tool_input"] = {"command": line(kind, size)}
            answer, seconds, memory = it.command("hook", "claude", cap=HOOK_MEMORY, text=json.dumps(event))
            assert "could not judge" not in answer, f"{kind}: {answer}"
            runs.append((seconds, memory, f"{kind}, {size:,} bytes"))
    (seconds, _, slowest), (_, memory, largest) = max(runs), max(runs, key=lambda run: run[1])
    return f"a hook takes at most {seconds:.2f} s ({slowest}) and {memory / MB:.0f} MB ({largest})"


CASES: dict[str, Callable[[Strain], str]] = {it.__name__: it for it in [denied, parked, shell, streams, log, hooks]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--records", type=int, default=2_000_000)
    parser.add_argument("cases", nargs="*", metavar="CASE", default=list(CASES), help=", ".join(CASES))
    args = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_NOFILE, (2048, 2048))
    longest = 0.0
    with Strain() as strain:
        strain.start(args.records)
        for name in args.cases:
            with strain.bystander() as times:
                print(f"{name}: {CASES[name](strain)}")
            longest = max(longest, *times)
            print(f"  serve's peak so far {strain.peak() / MB:.0f} MB; the longest wait {max(times):.2f} s", flush=True)
        if strain.peak() > MOST_MEMORY or longest > LONGEST_WAIT:
            raise SystemExit("a cap was passed")


if __name__ == "__main__":
    main()
