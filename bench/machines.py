"""Simulated laptops against two replicas on PostgreSQL: machines.py [--laptops 1000] [--seconds 40]

Each laptop speaks as `askfirst sync --follow` does: it checks in every 20 seconds, and here sends five records as
often. Each request opens a connection to the other replica, and one batch in ten is sent to both at once. The policy
changes a quarter of the way through. The run fails if a request does, or if a record is lost or logged twice.
"""

import argparse
import asyncio
import itertools
import json
import random
import statistics
import sys
import time
from collections import defaultdict
from pathlib import Path
from typing import Any

from rig import HERE, Json, Rig, cpu_seconds

sys.path.insert(0, str(HERE.parent / "tests"))
from support.postgres import Postgres

PERIOD = 20
BATCH = 5
POLICY: Json = {"presets": ["coding"], "tool_policy_defaults": {"destructive": "ask"}, "agents": {"coder": {}}}
RECORD = json.dumps(
    {
        "at": "2026-01-01T00:00:00.000Z",
        "event": "decided",
        "door": "hook",
        "host": "claude",
        "folder": "/home/someone/project",
        "server": "host",
        "tool": "shell",
        "arguments": {"command": "cargo test --workspace"},
        "decision": "allow",
        "outcome": "released",
    }
)


class Fleet:
    def __init__(self, urls: list[str]) -> None:
        self.ports = itertools.cycle(int(url.rstrip("/").rpartition(":")[2]) for url in urls)
        self.times: dict[str, list[float]] = defaultdict(list)
        self.changed_at = 0.0
        self.sent = 0

    async def request(self, kind: str, key: str, line: str, body: Json) -> Any:
        began, port, text = time.monotonic(), next(self.ports), json.dumps(body)
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        head = f"Host: 127.0.0.1:{port}\r\nAuthorization: Bearer {key}\r\nContent-Type: application/json\r\n"
        writer.write(
            f"{line} HTTP/1.1\r\n{head}Connection: close\r\nContent-Length: {len(text)}\r\n\r\n{text}".encode()
        )
        answer = await reader.read()
        writer.close()
        assert answer.startswith(b"HTTP/1.1 20"), answer
        self.times[kind].append(time.monotonic() - began)
        return json.loads(answer.partition(b"\r\n\r\n")[2])

    async def enrol(self, owner: str, number: int) -> str:
        name = f"person-{number}"
        await self.request("enrol", owner, "POST /v1/people", {"name": name, "access": "member"})
        return str((await self.request("enrol", owner, "POST /v1/keys", {"for": name, "agent": "coder"}))["key"])

    async def laptop(self, number: int, key: str, end: float) -> None:
        path, chance = f"/v1/machines/machine-{number}", random.Random(number)
        held: Json = {"name": f"laptop-{number}"}
        through, due = 0, time.monotonic() + chance.uniform(0, PERIOD)
        while due < end:
            await asyncio.sleep(due - time.monotonic())
            due += PERIOD
            terms = await self.request("check in", key, f"PUT {path}", held)
            if terms["document"]:
                if "policy" in held:
                    self.times["a change arrives"].append(time.monotonic() - self.changed_at)
                held |= {"policy": terms["policy"], "version": terms["version"]}
                await self.request("check in", key, f"PUT {path}", held)
            records = [{"seq": through + 1 + index, "record": RECORD} for index in range(BATCH)]
            batch = {"log": "log", "after": through, "through": through + BATCH, "records": records}
            copies = range(2 if chance.random() < 0.1 else 1)
            await asyncio.gather(*(self.request("send records", key, f"POST {path}/records", batch) for _ in copies))
            through += BATCH
            self.sent += BATCH

    async def change_policy(self, config: Path, after: float) -> None:
        await asyncio.sleep(after)
        self.changed_at = time.monotonic()
        config.write_text(json.dumps(POLICY | {"rules": [{"command": "terraform destroy*", "then": "deny"}]}))


async def measure(rig: Rig, laptops: int, seconds: int) -> int:
    replicas = [rig.serve(), rig.serve()]
    fleet, owner = Fleet([url for url, _ in replicas]), rig.askfirst("keys", "create", "--for", "owner")
    keys: list[str] = []
    for first in range(0, laptops, 50):
        keys += await asyncio.gather(*(fleet.enrol(owner, it) for it in range(first, min(first + 50, laptops))))
    del fleet.times["enrol"]
    cpu, end = sum(cpu_seconds(it.pid) for _, it in replicas), time.monotonic() + seconds
    changing = fleet.change_policy(Path(rig.env["ASKFIRST_CONFIG"]), seconds / 4)
    await asyncio.gather(changing, *(fleet.laptop(number, key, end) for number, key in enumerate(keys)))
    print(f"both replicas used {(sum(cpu_seconds(it.pid) for _, it in replicas) - cpu) / seconds:.2f} of a core")
    for kind, times in fleet.times.items():
        median, worst = statistics.median(times), max(times)
        tail = statistics.quantiles(times, n=100, method="inclusive")[98]
        print(f"{kind}: {len(times)} times, median {median:.3f} s, 99th percentile {tail:.3f} s, worst {worst:.3f} s")
    return fleet.sent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--laptops", type=int, default=1000)
    parser.add_argument("--seconds", type=int, default=40)
    args = parser.parse_args()
    with Postgres(durable=True) as postgres, Rig() as rig:
        store = postgres.create_database()
        rig.configure(POLICY, store)
        sent = asyncio.run(measure(rig, args.laptops, args.seconds))
        # Reading the log seals what is left, so it comes before the count.
        verdict = rig.askfirst("log", "verify")
        logged = int(postgres.sql("SELECT count(*) FROM log WHERE event = 'decided'", store))
        print(f"{sent} records made, {logged} logged. {verdict}")
        if logged != sent:
            raise SystemExit("a record was lost or logged twice")


if __name__ == "__main__":
    main()
