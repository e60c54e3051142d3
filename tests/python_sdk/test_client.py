"""The Python package's clients and decorator."""

import asyncio
import inspect
import json
import math
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from decimal import Decimal
from http.server import BaseHTTPRequestHandler, HTTPServer

import askfirst
import pytest
from support import text_of, tool, wait_until
from support.python_sdk import OFFLINE, POLICY
from support.waiting import PATIENCE


class Awaited:
    """Lets one test drive both clients."""

    def __init__(self, *args, **options):
        self.client = askfirst.AsyncClient(*args, **options)

    def __getattr__(self, name):
        return lambda *args, **options: asyncio.run(getattr(self.client, name)(*args, **options))


@pytest.fixture
def server(workspace, serve):
    workspace.write_policy(POLICY)
    return serve()


@pytest.fixture
def agent_key(server):
    return server.key("owner", "support").key


@pytest.fixture
def gate(server, agent_key):
    return askfirst.Client(server.url, agent_key, retry_for=0)


@pytest.fixture
def manager(server):
    return askfirst.Client(server.url, server.key("owner").key)


@pytest.fixture
def ran():
    return []


@pytest.fixture(params=["sync", "async"])
def guard(request, ran):
    """Gives a guarded `refund` of either kind, to be called without `await`."""

    def refund(order, amount=250):
        ran.append(amount)
        if order == "broken":
            raise RuntimeError("the till is jammed")
        return {"refunded": amount}

    async def arefund(order, amount=250):
        await asyncio.sleep(0)
        return refund(order, amount)

    def make(gate, **options):
        if request.param == "sync":
            return gate.guard(**options)(refund)
        guarded = gate.guard(name="refund", **options)(arefund)
        assert inspect.iscoroutinefunction(guarded)
        return lambda *args: asyncio.run(guarded(*args))

    return make


@pytest.fixture
def background():
    pool = ThreadPoolExecutor(8)
    yield pool.submit
    pool.shutdown(wait=False)


def by_order(arguments):
    return arguments["order"]


def parked(manager):
    [call] = wait_until(lambda: manager.calls(status="pending"), "a pending call")
    return call


def raised(kind, function, *args):
    with pytest.raises(kind) as caught:
        function(*args)
    return caught.value


@pytest.mark.parametrize("client", [askfirst.Client, Awaited])
def test_a_call_from_submission_to_report(server, agent_key, client):
    gate, manager = client(server.url, agent_key), client(server.url + "/", server.key("owner").key)
    arguments = {"order": "Ünï\u202e", "amount": 250, "id": 2**63 + 1}
    call = gate.submit("refund", arguments, idempotency_key="k", snapshot={"step": 3}, context="why")
    assert (call.status, call.decision, call.arguments, call.raw["context"]) == ("pending", "ask", arguments, "why")
    assert gate.submit("refund", arguments, idempotency_key="k", snapshot={"step": 3}, context="why").id == call.id
    assert gate.get(call.id, wait=0.05).status == "pending"
    assert raised(askfirst.ApiError, gate.claim, call.id).status == 409
    assert raised(askfirst.ApiError, gate.approve, call).status == 403

    manager.approve(call, arguments={"order": "A", "amount": 200})
    assert gate.get(call.id, wait=math.inf).status == "approved"
    claim = gate.claim(call.id)
    assert (claim.call.arguments["amount"], claim.call.edited, claim.snapshot) == (200, True, {"step": 3})
    assert claim.lease not in repr(claim)
    assert gate.renew(claim).status == "running"
    assert gate.report(claim, [1]).result == [1]

    assert manager.reject(gate.submit("refund", arguments), "No.").reason == "No."
    assert gate.withdraw(gate.submit("refund", arguments).id).status == "withdrawn"
    assert [call.status for call in gate.calls()] == ["succeeded", "rejected", "withdrawn"]
    assert raised(askfirst.ApiError, gate.get, "../people").status == 404


def test_calls_follows_every_page(server, gate):
    made = [gate.submit("refund", {"amount": 101 + n}).id for n in range(105)]
    assert server.key("owner").get("/v1/calls").json()["next"]
    assert sorted(call.id for call in gate.calls(status="pending")) == sorted(made)


def test_a_function_waits_and_runs_as_edited(gate, manager, guard, ran, background):
    result = background(guard(gate), "A")
    call = parked(manager)
    assert (call.arguments, ran) == ({"order": "A", "amount": 250}, [])
    manager.approve(call, arguments={"order": "A", "amount": 200})
    assert result.result(PATIENCE) == {"refunded": 200}
    assert (gate.get(call.id).result, ran) == ({"refunded": 200}, [200])


def test_refusals_carry_their_reason(gate, manager, guard, ran):
    refund = guard(gate, key=by_order, wait=0)
    assert "Ask finance." in str(raised(askfirst.Refused, refund, "A", 9000))
    manager.reject(raised(askfirst.Pending, refund, "B").call, "It was delivered.")
    assert raised(askfirst.Refused, refund, "B").call.reason == "It was delivered."
    assert raised(askfirst.ApiError, refund, "B", 5).status == 422
    assert raised(askfirst.Refused, guard(gate, wait=0.05), "C").call.status == "withdrawn"
    assert raised(askfirst.Refused, gate.guard(lambda: ran.append("undeclared"))).call.status == "denied"
    assert ran == []


def test_one_key_runs_once_however_many_race(gate, manager, guard, ran, background):
    refund = guard(gate, key=by_order)
    results = [background(refund, "Ä") for _ in range(6)]
    manager.approve(parked(manager))
    assert [result.result(PATIENCE) for result in results] == [{"refunded": 250}] * 6
    assert ran == [250]

    raised(RuntimeError, refund, "broken", 1)
    assert "the till is jammed" in str(raised(askfirst.Failed, refund, "broken", 1))
    assert guard(gate)("A", 2) == guard(gate)("A", 2)
    assert ran == [250, 1, 2, 2]


def test_the_policy_is_checked_again_at_the_claim(workspace, gate, manager, guard, ran):
    refund = guard(gate, key=by_order, wait=0)
    manager.approve(raised(askfirst.Pending, refund, "A").call)
    workspace.write_policy(POLICY | {"tool_policy_defaults": {"deny": ["refund"]}})
    assert (raised(askfirst.Refused, refund, "A").call.status, ran) == ("denied", [])


def test_without_the_gate_nothing_runs(server, gate, guard, ran):
    assert raised(askfirst.ApiError, guard(askfirst.Client(server.url, "wrong")), "A", 1).status == 401
    server.kill()
    raised(askfirst.Unreachable, guard(gate), "A", 1)
    assert ran == []


def test_a_wait_outlasts_a_restart_of_the_gate(server, serve, agent_key, manager, guard, background):
    result = background(guard(askfirst.Client(server.url, agent_key, retry_for=PATIENCE)), "A")
    call = parked(manager)
    server.kill()
    server.workspace.spawn("serve", "--listen", server.url.removeprefix("http://"))
    server.workspace.run("approve", call.id)
    assert result.result(PATIENCE) == {"refunded": 250}


def test_a_result_is_returned_although_the_gate_cannot_be_told(server, gate, caplog):
    assert gate.guard(name="refund")(lambda amount: server.kill() or "paid")(1) == "paid"
    assert "will show as unknown" in caplog.text


def test_a_live_function_keeps_its_lease_and_a_dead_one_is_not_run_again(server, gate, agent_key, background):
    finish = threading.Event()

    @gate.guard(name="refund")
    async def blocking(amount):
        return finish.wait(PATIENCE)

    result = background(asyncio.run, blocking(1))
    [live] = wait_until(lambda: gate.calls(status="running"))
    dies = "import askfirst, os; askfirst.Client().guard(name='refund', key=str)(lambda amount: os._exit(9))(2)"
    env = OFFLINE | {"ASKFIRST_URL": server.url, "ASKFIRST_KEY": agent_key}
    assert subprocess.run([sys.executable, "-c", dies], env=env, check=False).returncode == 9

    # This waits for the later lease to lapse, so the earlier one has been renewed if it still stands.
    again = gate.guard(name="refund", key=str)(lambda amount: pytest.fail("it ran twice"))
    assert raised(askfirst.Failed, again, 2).call.status == "unknown"
    assert gate.get(live.id).status == "running"
    finish.set()
    assert result.result(PATIENCE) is True


def test_the_gates_own_tool_runs_in_place_of_the_function(workspace, serve):
    shop = workspace.mock("shop", [tool("refund")])
    workspace.write_policy({"servers": {"shop": shop.entry}, "tool_policy_defaults": {"default": "ask"}})
    server = serve()
    gate = askfirst.Client(server.url, server.key("owner").key)
    refund = gate.guard(name="refund", key=str, wait=0)(lambda: pytest.fail("it ran here"))
    gate.approve(raised(askfirst.Pending, refund).call)
    assert text_of(refund())
    assert len(shop.calls()) == 1


def test_methods_keywords_and_values_that_are_not_json(gate):
    @dataclass
    class Receipt:
        total: Decimal

    class Till:
        @gate.guard(omit=["self"])
        def refund(self, amount, *, note="none", **more):
            return more.get("result", Receipt(Decimal(amount)))

    assert Till().refund(3, colour="red") == Receipt(Decimal(3))
    raised(TypeError, Till().refund, Decimal(3))
    raised(ValueError, Till().refund, math.nan)
    assert gate.guard(name="refund")(lambda amount: math.inf)(1) == math.inf
    receipt, infinite = gate.calls()
    assert (receipt.arguments, receipt.result) == ({"amount": 3, "note": "none", "colour": "red"}, {"total": "3"})
    assert infinite.status == "succeeded" and "could not be stored" in infinite.result


@pytest.mark.parametrize("function", [lambda *amounts: 0, lambda amount, /: 0, lambda: (yield)])
def test_what_cannot_be_guarded_is_refused_at_once(function):
    raised(TypeError, askfirst.Client("http://127.0.0.1", "key").guard, function)


def test_missing_settings_are_named(monkeypatch):
    monkeypatch.delenv("ASKFIRST_URL", raising=False)
    monkeypatch.delenv("ASKFIRST_KEY", raising=False)
    assert "ASKFIRST_URL" in str(raised(ValueError, askfirst.Client))
    assert "ASKFIRST_KEY" in str(raised(ValueError, askfirst.Client, "http://127.0.0.1"))


@pytest.fixture
def scripted():
    """A client of a server that gives each `(status, body, headers)` in turn, as today's gate cannot be made to."""
    answers = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            self.rfile.read(int(self.headers.get("Content-Length", 0)))
            status, body, headers = answers.pop(0)
            self.send_response(status)
            for header in headers.items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(json.dumps(body).encode())

        do_GET = do_POST

    def client(*script):
        answers.extend(script)
        return askfirst.Client(f"http://127.0.0.1:{server.server_port}", "key")

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield client
        server.shutdown()


CALL = {"id": "c", "revision": 1, "tool": "refund", "arguments": {"order": "A"}, "novelty": [1]}


@pytest.mark.parametrize(
    ("submitted", "claimed", "error"),
    [
        (CALL | {"status": "escalated"}, None, askfirst.Failed),
        (CALL | {"status": "approved"}, CALL | {"status": "approved"}, askfirst.ApiError),
        (CALL | {"status": "approved"}, CALL | {"status": "new", "lease": "l", "lease_seconds": 9}, askfirst.ApiError),
        ("another program's page", None, askfirst.ApiError),
    ],
)
def test_answers_of_a_later_gate_run_nothing(scripted, guard, ran, submitted, claimed, error):
    raised(error, guard(scripted((200, submitted, {}), (200, claimed, {}))), "A")
    assert ran == []


def test_a_list_is_followed_past_short_and_empty_pages(scripted):
    call = CALL | {"status": "pending"}
    pages = [{"data": [call], "next": "a"}, {"data": [], "next": "b"}, {"data": [call], "next": None}]
    assert len(scripted(*((200, page, {}) for page in pages)).calls()) == 2


def test_a_429_is_sent_again_after_retry_after_if_that_is_soon_enough(scripted):
    busy = [(429, {"detail": "slow down"}, headers) for headers in [{"Retry-After": "1"}, {"Retry-After": "3600"}, {}]]
    gate = scripted(busy[0], (200, CALL | {"status": "withdrawn"}, {}), *busy[1:])
    start = time.monotonic()
    assert gate.withdraw("c").status == "withdrawn"
    assert time.monotonic() - start >= 1
    assert raised(askfirst.ApiError, gate.get, "c").retry_after == 3600
    assert raised(askfirst.ApiError, gate.get, "c").detail == "slow down"


def test_a_function_names_its_conversation_and_customer(gate):
    @gate.guard(omit=["chat"], conversation=lambda given: given["chat"], context=lambda given: {"customer": "Ada"})
    def refund(amount, chat):
        return chat

    assert refund(1, "chat 7") == "chat 7"
    [call] = gate.calls()
    assert (call.arguments, call.raw["conversation"], call.raw["context"]) == (
        {"amount": 1},
        "chat 7",
        {"customer": "Ada"},
    )


@pytest.mark.parametrize("option", ["key", "conversation"])
def test_an_option_that_gives_no_id_runs_nothing(gate, option):
    with closing(asyncio.sleep(0, "chat 7")) as unawaited:
        for given in [None, "", unawaited]:
            refund = gate.guard(name="refund", **{option: lambda _, given=given: given})(lambda amount: amount)
            assert f"`{option}` of refund" in str(raised(TypeError, refund, 1))
    assert gate.calls() == []
