"""What an allowed call costs through the gate, beside nginx as a plain hop and FastMCP's proxy, in one run.

python3 bench/proxy.py [--fastmcp PYTHON] [--seconds N] [--rounds N] [--connections N] [--no-auth] [--soak CALLS]
    [--json FILE]

The gate checks a key, evaluates a CEL rule and logs every call. The hops take turns, and each figure is the median of
the rounds, with the lowest and highest round's multiple. Added latency is a hop's median at one connection, less that
of the server alone in the same round.
"""

import argparse
import json
import os
import resource
import socket
import statistics
import subprocess
import time
from pathlib import Path
from urllib.parse import urlsplit

from rig import BINARY, HERE, Json, Process, Rig, cpu_seconds, free_port, resident_mib, wrk

META = {"io.modelcontextprotocol/protocolVersion": "2026-07-28", "io.modelcontextprotocol/clientCapabilities": {}}
WAITERS = 1000
# Microseconds, by hop and by measure.
Costs = dict[str, dict[str, float]]

# Any stdio MCP server would do; this one adds next to nothing of its own.
STDIO_SERVER = """
require('readline').createInterface({input: process.stdin}).on('line', (line) => {
  const {id, method} = JSON.parse(line);
  const result = {
    'server/discover': {supportedVersions: ['2026-07-28'], capabilities: {tools: {}}},
    'tools/list': {tools: [{name: 'echo', inputSchema: {type: 'object'}}]},
  }[method] ?? {content: [{type: 'text', text: 'BENCH-OK'.padEnd(200)}]};
  if (id !== undefined) console.log(JSON.stringify({jsonrpc: '2.0', id, result: {resultType: 'complete', ...result}}));
});
"""


def policy(server: Json) -> Json:
    return {
        "servers": {"up": server | {"behaviour": {"echo": {"does": "read"}}}},
        "rules": [{"name": "large", "tool": "echo", "when": "args.amount > 1000", "then": "ask"}],
        "approvals": {"hold": "10m", "notify": False},
    }


def call(request_id: int, amount: int) -> bytes:
    params = {"name": "echo", "arguments": {"text": "BENCH-OK", "amount": amount}, "_meta": META}
    return json.dumps({"jsonrpc": "2.0", "id": request_id, "method": "tools/call", "params": params}).encode()


def start_nginx(rig: Rig, upstream: int) -> tuple[str, Process]:
    port, config = free_port(), rig.folder / "nginx.conf"
    config.write_text((HERE / "nginx.conf").read_text().replace("17100", str(upstream)).replace("17101", str(port)))
    return f"http://127.0.0.1:{port}", rig.listen(port, "nginx", "-p", rig.folder, "-e", "stderr", "-c", config)


def one_round(hops: dict[str, tuple[str, Process]], key: str, seconds: int, connections: int) -> Costs:
    seen: Costs = {}
    for name, (url, process) in hops.items():
        small, large = (wrk(f"{url}/mcp", "call.lua", 1, seconds, SIZE=size, AUTH=key) for size in (200, 1_000_000))
        before = cpu_seconds(process.pid)
        load = wrk(f"{url}/mcp", "call.lua", connections, seconds, AUTH=key)
        cpu = (cpu_seconds(process.pid) - before) / load.calls * 1e6
        seen[name] = {"small": small.median_us, "large": large.median_us, "cpu": cpu}
    floor = seen.pop("direct") | {"cpu": 0.0}
    return {name: {it: row[it] - floor[it] for it in floor} for name, row in seen.items()}


def report(rounds: list[Costs]) -> Costs:
    """Prints the medians, and returns them."""
    medians = {
        name: {it: statistics.median(costs[name][it] for costs in rounds) for it in row}
        for name, row in rounds[0].items()
    }
    print(f"{'µs (multiple of nginx)':24}{'added, 200 B':>28}{'added, 1 MB':>28}{'CPU a call':>28}")
    for name, row in medians.items():
        cells = []
        for it, us in row.items():
            multiples = [costs[name][it] / max(costs["nginx"][it], 1) for costs in rounds]
            cells.append(f"{us:.0f} ({us / medians['nginx'][it]:.1f}; {min(multiples):.1f} to {max(multiples):.1f})")
        print(f"{name:24}" + "".join(cell.rjust(28) for cell in cells))
    return medians


def hold_waiters(rig: Rig, url: str, key: str) -> None:
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    address = urlsplit(url)
    for n in range(WAITERS):
        body = call(n, 2000 + n)
        head = (
            f"POST /mcp HTTP/1.1\r\nHost: {address.netloc}\r\nAuthorization: Bearer {key}\r\n"
            "Content-Type: application/json\r\nAccept: application/json, text/event-stream\r\nMcp-Name: echo\r\n"
            f"MCP-Protocol-Version: 2026-07-28\r\nMcp-Method: tools/call\r\nContent-Length: {len(body)}\r\n\r\n"
        )
        rig.enter_context(socket.create_connection((address.hostname, address.port or 80))).sendall(
            head.encode() + body
        )
    while len(json.loads(rig.askfirst("pending", "--json"))) < WAITERS:
        time.sleep(0.2)


def stdio_latency_us(rig: Rig, *command: str) -> tuple[float, float]:
    """The median of a call, and the memory of the first process."""
    process = rig.spawn(*command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
    assert process.stdin and process.stdout
    times = []
    for n in range(5000):
        line, start = call(n, 50) + b"\n", time.perf_counter()
        process.stdin.write(line)
        reply = process.stdout.read(65536)
        times.append((time.perf_counter() - start) * 1e6)
        assert b"BENCH-OK" in reply and reply.endswith(b"\n"), reply
    rig.callback(process.stdin.close)
    return statistics.median(times), resident_mib(process.pid)


def measure_stdio(rig: Rig) -> None:
    server = rig.folder / "stdio.cjs"
    server.write_text(STDIO_SERVER)
    rig.configure(policy({"command": "node", "args": [str(server)]}), str(rig.folder / "stdio.db"))
    direct, _ = stdio_latency_us(rig, "node", str(server))
    pipe, _ = stdio_latency_us(rig, "sh", "-c", f"cat | node {server} | cat")
    gate, memory = stdio_latency_us(rig, BINARY, "mcp")
    print(f"stdio: a plain pipe adds {pipe - direct:.0f} µs and the gate {gate - direct:.0f} µs, in {memory:.1f} MiB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fastmcp", type=os.path.abspath, help="a Python that has fastmcp installed")
    parser.add_argument("--seconds", type=int, default=2)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--connections", type=int, default=32, help="at which CPU is measured")
    parser.add_argument("--no-auth", action="store_true", help="serve without keys")
    parser.add_argument("--soak", type=int, default=1_000_000, help="calls over which memory is watched; 0 stops early")
    parser.add_argument("--json", type=Path, help="where to save the comparison, for plot.py")
    args = parser.parse_args()
    with Rig() as rig:
        port = free_port()
        upstream = f"http://127.0.0.1:{port}"
        hops = {"direct": (upstream, rig.listen(port, "node", HERE / "upstream.mjs", port))}
        hops["nginx"] = start_nginx(rig, port)
        rig.configure(policy({"url": f"{upstream}/mcp"}), str(rig.folder / "store.db"))
        url, gate = hops["askfirst"] = rig.serve(*(["--no-auth"] if args.no_auth else []))
        key = "" if args.no_auth else rig.askfirst("keys", "create", "--for", "owner")
        time.sleep(1)
        print(f"idle: {resident_mib(gate.pid):.1f} MiB")
        if args.fastmcp:
            port = free_port()
            peer = rig.listen(port, args.fastmcp, HERE / "fastmcp_proxy.py", port, f"{upstream}/mcp")
            hops["FastMCP"] = (f"http://127.0.0.1:{port}", peer)

        added = report([one_round(hops, key, args.seconds, args.connections) for _ in range(args.rounds)])
        if args.json:
            args.json.write_text(json.dumps(added))

        if not args.soak:
            return

        calls, sizes = 0, [resident_mib(gate.pid)]
        while calls < args.soak:
            calls += wrk(f"{url}/mcp", "call.lua", 16, 5, AUTH=key).calls
            sizes.append(resident_mib(gate.pid))
        print(f"over {calls} calls: {sizes[0]:.1f} MiB at first, {max(sizes):.1f} at most, {sizes[-1]:.1f} at last")

        alone = wrk(f"{url}/mcp", "call.lua", 1, args.seconds, AUTH=key).median_us
        hold_waiters(rig, url, key)
        crowded = wrk(f"{url}/mcp", "call.lua", 1, args.seconds, AUTH=key).median_us
        print(f"a read beside {WAITERS} waiting callers: {crowded / alone:.2f} times as long")
        measure_stdio(rig)


if __name__ == "__main__":
    main()
