"""What the size of a policy costs a call, `diff`, and the start of `askfirst mcp`, as ratios in one run.

python3 bench/rules.py
"""

import json
import statistics
import subprocess
import time
from http.client import HTTPConnection
from urllib.parse import urlsplit

import large
from rig import BINARY, Json, Rig, write_settled


def call_ms(rig: Rig, policy: Json) -> float:
    """The median of a call that is judged to the end and then waits, so that nothing is sent."""
    rig.configure(policy, str(rig.folder / f"{time.monotonic_ns()}.db"))
    url, _ = rig.serve()
    headers = {"Authorization": f"Bearer {rig.askfirst('keys', 'create', '--for', 'owner')}"}
    headers |= {"Content-Type": "application/json"}
    body = json.dumps({"tool": "pay", "arguments": {"path": "/srv/orders/7"}})
    connection, times = HTTPConnection(urlsplit(url).netloc), []
    for _ in range(50):
        start = time.perf_counter()
        connection.request("POST", "/v1/calls", body, headers)
        reply = json.load(connection.getresponse())
        times.append((time.perf_counter() - start) * 1000)
        assert reply["decision"] == "ask", reply
    return statistics.median(times)


def measure_calls(rig: Rig) -> None:
    def policy(rules: list[str], properties: int) -> Json:
        schema = {f"field_{n}": {"type": "string", "pattern": rf"^\w+-{n}$"} for n in range(properties)}
        http = {"method": "POST", "url": "http://127.0.0.1:9/never-sent"}
        return {
            "tools": {"pay": {"http": http, "parameters": {"properties": schema}, "confirm": True}},
            "rules": [{"when": when, "then": "deny"} for when in rules],
            "approvals": {"notify": False},
        }

    plain = call_ms(rig, policy([], 0))
    print(f"a call with no rule: {plain:.2f} ms")
    for name, case in {
        "333 `matches` that begin with plain text": policy(
            [rf"args.path.matches('^/srv/app{n}/\\w+$')" for n in range(333)], 0
        ),
        "333 `matches` that do not": policy([rf"args.path.matches('\\w+-{n}$')" for n in range(333)], 0),
        "a schema of 100 patterns": policy([], 100),
    }.items():
        took = call_ms(rig, case)
        print(f"  with {name}: {took:.2f} ms, {took / plain:.1f} times as long")


def edited(policy: Json) -> Json:
    """Its first rule denies less."""
    first, *rest = policy["rules"]
    return policy | {"rules": [first | {"when": first["when"] + " && has(args.user)"}, *rest]}


def run_ms(rig: Rig, *args: str) -> tuple[float, str]:
    start = time.perf_counter()
    output = rig.askfirst(*args)
    return (time.perf_counter() - start) * 1000, output


def measure_diff(rig: Rig, servers: int, is_general: bool) -> None:
    policy = large.policy(servers, 1000, is_general)
    old, new, tools = (rig.folder / name for name in ["old.json", "new.json", "tools.json"])
    old.write_text(json.dumps(policy))
    new.write_text(json.dumps(edited(policy)))
    tools.write_text(json.dumps([{"name": f"tool_{n}"} for n in range(5)]))
    catalogs = [f"--catalog=s{n}={tools}" for n in range(servers)]
    loading, _ = run_ms(rig, "diff", str(old), str(old), "--json", *catalogs)
    took, output = run_ms(rig, "diff", str(old), str(new), "--json", *catalogs)
    assert "rule 0" in json.loads(output)["looser"][0]["why"], output
    name = f"`diff` of one rule among 1,000 that name {'no tool' if is_general else 'tools'}, {servers} servers"
    print(f"{name}: {took:.0f} ms, {took / loading:.1f} times that of two equal files")


def start_ms(rig: Rig) -> float:
    """Until `askfirst mcp` gives its first answer."""
    start = time.perf_counter()
    process = rig.spawn(BINARY, "mcp", stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
    assert process.stdin and process.stdout
    process.stdin.write(b'{"jsonrpc": "2.0", "id": 1, "method": "ping"}\n')
    assert b'"result"' in process.stdout.readline()
    took = (time.perf_counter() - start) * 1000
    process.stdin.close()
    process.wait()
    return took


def measure_start(rig: Rig) -> None:
    policy: Json = large.policy(1, 250, is_general=True) | {"servers": {}, "tools": {"pay": {}}}
    config = rig.configure(policy, str(rig.folder / "start.db"))
    start_ms(rig)
    usual, after_edit = [], []
    for text in [edited(policy), policy] * 3:
        usual.append(start_ms(rig))
        write_settled(config, json.dumps(text))
        after_edit.append(start_ms(rig))
    assert len(json.loads(rig.askfirst("versions", "--json"))) == 7, "an edit was not recorded"
    took = statistics.median(after_edit)
    ratio = took / statistics.median(usual)
    print(f"`mcp` starts after an edit of one rule among 250: {took:.0f} ms, {ratio:.1f} times as long as with none")


def main() -> None:
    with Rig() as rig:
        measure_calls(rig)
    with Rig() as rig:
        for servers in [2, 200]:
            for is_general in [False, True]:
                measure_diff(rig, servers, is_general)
        measure_start(rig)


if __name__ == "__main__":
    main()
