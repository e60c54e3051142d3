"""What goes on in PostgreSQL while a frozen replica holds the write lock."""

import contextlib
import json
import threading
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest
from support import wait_until
from support.hosts import hook, shell_event
from support.model import Chat, says
from support.serve import ok, read_events

MACHINE = "/v1/machines/laptop"


@pytest.fixture
def locked(on_postgres):
    @contextlib.contextmanager
    def hold():
        with psycopg.connect(on_postgres) as db:
            db.execute("SELECT pg_advisory_xact_lock(7022074139734340468)")
            yield

    return hold


@pytest.fixture
def laptop(on_postgres, shop, serve):
    """One key's clients of two replicas."""
    first, second = serve(), serve()
    client = first.person("dev", agent="clerk")
    ok(client.put(MACHINE, json={"name": "laptop"}))
    return client, second.client(client.key)


def deliver(client, after, through):
    record = {"event": "decided", "door": "hook", "tool": "shell", "decision": "allow"}
    records = [
        {"seq": n, "record": json.dumps(record | {"arguments": {"n": n}})} for n in range(after + 1, through + 1)
    ]
    batch = {"log": "log", "after": after, "through": through, "records": records}
    return ok(client.post(f"{MACHINE}/records", json=batch))["through"]


def delivered(workspace):
    lines = workspace.run("log", "--json", "--tool", "shell", "-n", 1000).stdout.splitlines()
    return [json.loads(line)["arguments"]["n"] for line in lines]


def test_a_laptops_records_are_taken_reported_backed_up_and_then_sealed(workspace, laptop, locked):
    backup = workspace.folder / "backup.db"
    with locked():
        ok(laptop[0].put(MACHINE, json={"name": "renamed"}))
        assert [deliver(laptop[0], 0, 3), deliver(laptop[1], 1, 5), deliver(laptop[0], 9, 10)] == [3, 5, 5]
        assert laptop[1].get("/healthz").is_success
        verdict = workspace.json("log", "verify")
        assert verdict["ok"] and verdict["unsealed"] == 5
        workspace.run("backup", backup)
    assert delivered(workspace) == [1, 2, 3, 4, 5]
    assert workspace.json("log", "verify", "--head", verdict["head"])["unsealed"] == 0

    workspace.env["ASKFIRST_STORE"] = str(workspace.store)
    workspace.run("restore", backup)
    assert delivered(workspace) == [1, 2, 3, 4, 5] and workspace.json("log", "verify")["unsealed"] == 0


def test_overlapping_deliveries_to_two_replicas_are_logged_once_and_in_order(workspace, laptop):
    def send(number):
        through = 0
        while through < 150:
            through = deliver(laptop[number % 2], through, min(through + 2 + number, 150))

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(send, range(6)))
    assert delivered(workspace) == list(range(1, 151))
    workspace.run("log", "verify")


def test_allowed_calls_are_stored_and_outlive_their_gate(workspace, shop, locked, sql):
    shop.policy["tool_policy_defaults"]["undeclared"] = "allow"
    shop.write()
    workspace.project = workspace.folder
    client = workspace.connect()
    client.call("look")
    wait_until(lambda: sql("SELECT 1 FROM log WHERE tool = 'look'"))
    with locked():
        client.call("look")
        wait_until(lambda: sql("SELECT 1 FROM log_inbox"))
        client.kill()
        assert hook(workspace, "claude", shell_event(workspace, "claude", "ls"))[0] == "pass"
    assert [it["tool"] for it in workspace.log() if it["event"] == "decided"] == ["look", "look", "shell"]


def test_a_caller_is_seen_to_wait(workspace, shop, locked):
    shop.policy["approvals"] = {"hold": "50s"}
    shop.write()
    client = workspace.connect()
    request = client.begin_call("erase")
    call = workspace.parked()["id"]
    wait_until(lambda: workspace.json("show", call)["runs"] != "when_caller_returns")
    with locked():
        client.notify("notifications/cancelled", {"requestId": request})
        wait_until(lambda: workspace.json("show", call)["runs"] == "when_caller_returns", patience=10)


def test_text_streams_to_another_replica(shop, model, serve, locked):
    first, second = serve(), serve()
    person, asked, begin, finish = first.person("dev"), threading.Event(), threading.Event(), threading.Event()

    def answer(_):
        asked.set()
        begin.wait(60)
        return says("Hello, world", hold=finish)

    model.script(answer)
    chat = Chat(person, "clerk").say()
    assert asked.wait(60)
    headers = {"accept": "text/event-stream"}
    with second.client(person.key).stream("GET", f"{chat.path}/events", headers=headers) as response, locked():
        begin.set()
        delta = next(it["data"] for it in read_events(response) if it["event"] == "agent.delta")
    finish.set()
    assert "Hello, world".startswith(delta["text"]) and chat.ended() == "completed"
    assert int(chat.events("agent.message")[0]["id"]) > int(delta["id"]) and not chat.events("agent.delta")


def test_a_batch_that_cannot_be_read_is_noted_and_stops_nothing(workspace, on_postgres, shop, sql):
    client = workspace.connect()
    sql("INSERT INTO log_inbox VALUES (1, 1, 1, '[')")
    wait_until(lambda: sql("SELECT 1 FROM log WHERE event = 'unreadable'"))
    assert not client.call("look").get("isError")
    workspace.run("log", "verify")
