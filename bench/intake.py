"""How fast one replica, and then two, take in laptops' records: intake.py [--delay MS] [--seconds 5] [--rounds 3]

Laptops send batches as fast as they are answered. A round's time runs until the last record is in the chain. A proxy on
loopback delays all that PostgreSQL sends, as a network would: without it, a small machine's cores are the limit, and
they are the same cores for one replica as for two. The run fails if a record is lost or logged twice.
"""

import argparse
import asyncio
import contextlib
import json
import statistics
import sys
import time

from crash_rig import Replica
from machines import POLICY, RECORD
from rig import HERE, Json, Rig

sys.path.insert(0, str(HERE.parent / "tests"))
from support.postgres import Postgres

LAPTOPS = 48
BATCH = 10


async def start_proxy(port: int, delay: float) -> asyncio.Server:
    async def copy(reader: asyncio.StreamReader, writer: asyncio.StreamWriter, delay: float) -> None:
        with contextlib.closing(writer), contextlib.suppress(OSError, asyncio.CancelledError):
            while data := await reader.read(1 << 20):
                if delay:
                    await asyncio.sleep(delay)
                writer.write(data)

    async def serve(from_gate: asyncio.StreamReader, to_gate: asyncio.StreamWriter) -> None:
        from_server, to_server = await asyncio.open_connection("127.0.0.1", port)
        with contextlib.suppress(asyncio.CancelledError):
            await asyncio.gather(copy(from_gate, to_server, 0), copy(from_server, to_gate, delay))

    return await asyncio.start_server(serve, "127.0.0.1", 0)


async def ask(replica: Replica, line: str, key: str, body: Json | None = None) -> Json:
    status, answer = await replica.request(line, key, body, None)
    assert status < 300, answer
    return answer


async def send(replica: Replica, number: int, key: str, log: str, end: float) -> int:
    through = 0
    while time.monotonic() < end:
        records = [{"seq": through + 1 + index, "record": RECORD} for index in range(BATCH)]
        batch = {"log": log, "after": through, "through": through + BATCH, "records": records}
        through = (await ask(replica, f"POST /v1/machines/machine-{number}/records", key, batch))["through"]
    return through


async def enrol(replica: Replica, owner: str, number: int) -> str:
    await ask(replica, "POST /v1/people", owner, {"name": f"person-{number}", "access": "member"})
    key = str((await ask(replica, "POST /v1/keys", owner, {"for": f"person-{number}", "agent": "coder"}))["key"])
    await ask(replica, f"PUT /v1/machines/machine-{number}", key, {"name": f"laptop-{number}"})
    return key


async def measure(rig: Rig, postgres: Postgres, args: argparse.Namespace) -> Json:
    store = postgres.create_database()
    rig.configure(POLICY, store)
    owner = rig.askfirst("keys", "create", "--for", "owner")
    proxy = await start_proxy(postgres.port, args.delay / 1000)
    if args.delay:
        rig.env["ASKFIRST_STORE"] = store.replace(f":{postgres.port}/", f":{proxy.sockets[0].getsockname()[1]}/")
    first, second = Replica(rig), Replica(rig)
    rates: dict[int, list[float]] = {1: [], 2: []}
    sent = 0
    try:
        await first.start()
        keys = await asyncio.gather(*(enrol(first, owner, number) for number in range(LAPTOPS)))
        for turn, replicas in enumerate([[first], [first, second]] * args.rounds):
            if second in replicas:
                await second.start()
            begun = time.monotonic()
            end = begun + args.seconds
            laptops = (send(replicas[n % len(replicas)], n, key, f"log-{turn}", end) for n, key in enumerate(keys))
            count = sum(await asyncio.gather(*laptops))
            # Reading the log seals what is left.
            await ask(first, "GET /v1/log?limit=1", owner)
            rates[len(replicas)].append(count / (time.monotonic() - begun))
            sent += count
            logged = int(postgres.sql("SELECT count(*) FROM log WHERE event = 'decided'", store))
            if logged != sent:
                raise SystemExit(f"{sent} records were sent, and {logged} logged")
            await second.kill()
        assert (await ask(first, "GET /v1/log/verify", owner))["ok"]
    finally:
        await asyncio.gather(first.close(), second.close())
    ratios = [round(two / one, 2) for one, two in zip(rates[1], rates[2], strict=True)]
    one, two = (round(statistics.median(it)) for it in rates.values())
    return {"records a second, one replica": one, "two replicas": two, "ratio in each round": ratios}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--delay", type=float, default=2, help="of each answer from PostgreSQL, in milliseconds")
    parser.add_argument("--seconds", type=float, default=5)
    parser.add_argument("--rounds", type=int, default=3)
    args = parser.parse_args()
    with Postgres(durable=True) as postgres, Rig() as rig:
        print(json.dumps(asyncio.run(measure(rig, postgres, args))))


if __name__ == "__main__":
    main()
