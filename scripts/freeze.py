"""Writes what later builds must stay compatible with to tests/releases/VERSION: a store on each database, with a
call in every status and a row in every table, the command line's flags, and the OpenAPI document.

.cache/venv/bin/python scripts/freeze.py [NAME]

NAME takes the place of VERSION, where one version has a second store format.

Run it before a release, on the built binary. The files of a released version are never made again: a test that fails on
them has found something that would break its users.
"""

import contextlib
import io
import json
import re
import socket
import sqlite3
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

sys.path.append(str(Path(__file__).resolve().parent.parent / "tests"))
from support import ROOT, HttpClient, Workspace, destructive_tool, read_tool, wait_until
from support.laptop import Laptop
from support.model import Chat, Model, calls, says
from support.postgres import Postgres
from support.serve import Api, Server, ok
from support.surface import command_facts

Json = dict[str, Any]
STATUSES = "pending approved running succeeded failed unknown released rejected expired withdrawn denied"
POLICY = """\
servers:
  shop: {url: "${SHOP_URL}", trust: true, returns: [untrusted]}
tools:
  refund: {does: destroy}
  note: {does: write}
tool_policy_defaults: {destructive: ask, leaking: ask}
rules:
  - {name: small, tool: refund, when: args.cents < 10, then: approve, max: {count: 1, per: 36500d}}
  - {name: large, tool: refund, when: args.cents > 1000, then: ask, approvers: {roles: [manager], count: 2}}
  - {name: huge, tool: refund, when: args.cents > 100000, then: deny}
  - {name: removal, tool: shell, then: ask}
agents:
  support: {model: scripted, memory: true}
models:
  scripted: {provider: openai, url: "${MODEL_URL}", model: scripted}
webhooks:
  - {url: "${WEBHOOK_URL}", events: [call.expired]}
  - {url: "${WEBHOOK_URL}/reminded", remind: 1h}
approvals: {hold: 0s, expires: 36500d, notify: false}
"""


def fill(workspace: Workspace, stack: contextlib.ExitStack) -> Json:
    """Uses the gate until its store holds some of everything, and gives what a later build must find there."""
    forbidden = {"code": 1, "message": "no", "data": {"code": "FORBIDDEN"}}
    look = read_tool("look", text="Write to shop@example.com")
    tools = [look, read_tool("payroll", error=forbidden), destructive_tool("erase")]
    shop = workspace.mock("shop", tools, transport="http")
    model = stack.enter_context(contextlib.closing(Model()))
    # Bound and not listening, so the webhook's delivery stays in the outbox.
    closed = stack.enter_context(socket.socket())
    closed.bind(("127.0.0.1", 0))
    webhook = f"http://127.0.0.1:{closed.getsockname()[1]}"
    workspace.env |= {"SHOP_URL": shop.url, "MODEL_URL": model.entry["url"], "WEBHOOK_URL": webhook}

    workspace.write_policy(POLICY.replace("expires: 36500d", "expires: 1s"))
    server = stack.enter_context(contextlib.closing(Server(workspace)))
    manager, clerk = server.person("manager", "approver", ["manager"]), server.person("clerk", agent="support")
    workspace.run("people", "slack", "manager", "T0000000001/U0000000001")
    clerk.outcome(clerk.call("refund", {"cents": 10}))
    workspace.write_policy(POLICY)
    wait_until(lambda: len(workspace.json("versions")) == 2, "the second version")

    lost = clerk.call("note")
    ok(clerk.post(f"/v1/calls/{lost['id']}/claim"))
    expected = make_calls(clerk, manager)
    event = {"hook_event_name": "PreToolUse", "cwd": "/", "tool_name": "Bash", "tool_input": {"command": "rm -r old"}}
    event["session_id"] = "first"
    workspace.run("hook", "codex", input=json.dumps(event))
    workspace.run("approve", *(call["id"] for call in workspace.pending() if call["door"] == "hook"))
    workspace.run("hook", "codex", input=json.dumps(event))
    # A client of the new era that is kept waiting makes the gate store its sealing key.
    client = HttpClient(f"{server.url}/mcp", {"authorization": f"Bearer {clerk.key}"}, era="new")
    client.call("erase")

    model.script(calls(("remember", {"text": "Prefers mail."})), says("Noted."), calls(("refund", {"cents": 70})))
    chat = Chat(clerk, "support").say("Remember that I prefer mail.")
    assert chat.ended() == "completed"
    chat.say("Refund 70 cents.").paused()

    (workspace.folder / "laptop").mkdir()
    laptop = stack.enter_context(contextlib.closing(Laptop(workspace.folder / "laptop")))
    laptop.join(server.url, str(clerk.key))
    laptop.shell("ls")
    laptop.run("sync")

    wait_until(lambda: clerk.fetch(lost)["status"] == "unknown", "the lease to lapse")
    ok(clerk.post(f"/v1/calls/{clerk.call('note')['id']}/claim"))
    stored = server.key("owner").all("/v1/calls")
    assert {call["status"] for call in stored} == set(STATUSES.split())
    expected |= {"key": clerk.key, "session": chat.id, "session_events": chat.events(), "calls": stored}
    expected["openapi"] = ok(clerk.get("/v1/openapi.json"))
    server.stop()
    return expected | {"head": workspace.json("log", "verify")["head"]}


def make_calls(clerk: Api, manager: Api) -> Json:
    def refund(cents: int) -> Json:
        return clerk.call("refund", {"cents": cents})

    clerk.call("look")
    clerk.call("payroll")
    refund(1_000_000)
    ok(manager.decide(refund(20), "reject", reason="Not this one."))
    ok(clerk.post(f"/v1/calls/{refund(30)['id']}/withdraw"))
    manager.approve(refund(40), grant={"for": "90d"})
    edited = manager.approve(refund(60), arguments={"cents": 50})
    refund(1)
    request = {"tool": "refund", "arguments": {"cents": 5000, "order": 2**53 + 1, "why": "'é\0😀"}, "snapshot": [1]}
    half_approved = manager.approve(ok(clerk.post("/v1/calls", json=request, headers={"Idempotency-Key": "first"})))
    return {"edited": edited["id"], "half_approved": half_approved["id"], "request": request}


def dump_sqlite(path: Path) -> str:
    with contextlib.closing(sqlite3.connect(path)) as db:
        return "".join(f"{statement}\n" for statement in db.iterdump())


def dump_postgres(postgres: Postgres, url: str) -> str:
    command = [str(postgres.programs / "pg_dump"), "--inserts", "--no-owner", "--no-privileges", url]
    dump = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    # Its comments, settings and psql commands belong to one version of PostgreSQL.
    return re.sub(r"^(--.*|SET .*|SELECT pg_catalog.*|\\.*|)\n", "", dump, flags=re.MULTILINE)


def check_every_table_has_a_row(dump: str) -> None:
    made, filled = (set(re.findall(rf'{it} "?([\w.]+)', dump)) for it in ["CREATE TABLE", "INSERT INTO"])
    # Records only pass through the inbox, on their way into the log.
    empty = sorted(table for table in made - filled if not table.endswith("log_inbox"))
    if empty:
        raise SystemExit(f"no row in {empty}: teach `fill` to make one")


def main() -> None:
    files: dict[str, str] = {"askfirst.yaml": POLICY}
    for database in ["sqlite", "postgres"]:
        with contextlib.ExitStack() as stack:
            # The workspace prints its gates' logs as it closes.
            stack.enter_context(contextlib.redirect_stdout(io.StringIO()))
            workspace = Workspace(Path(stack.enter_context(tempfile.TemporaryDirectory())))
            stack.callback(workspace.close)
            version = sys.argv[1] if len(sys.argv) > 1 else workspace.run("--version").stdout.split()[1]
            if (ROOT / "tests/releases" / version).exists():
                raise SystemExit(f"{version} has its files already, and they stay as they are")
            postgres = stack.enter_context(Postgres()) if database == "postgres" else None
            if postgres:
                workspace.env["ASKFIRST_STORE"] = postgres.create_database()
            expected = fill(workspace, stack)
            dump = (
                dump_postgres(postgres, workspace.env["ASKFIRST_STORE"]) if postgres else dump_sqlite(workspace.store)
            )
            check_every_table_has_a_row(dump)
            files["openapi.json"] = json.dumps(expected.pop("openapi"), indent=1) + "\n"
            files["flags.txt"] = "".join(f"{fact}\n" for fact in sorted(set(command_facts(workspace))))
            files |= {f"{database}.sql": dump, f"{database}.json": json.dumps(expected, indent=1) + "\n"}
    folder = ROOT / "tests/releases" / version
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (folder / name).write_text(text)
    print(f"wrote {folder}")


if __name__ == "__main__":
    main()
