"""Faults that users of other gates have reported, with real kills and real races."""

import json
import os
import sqlite3
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from pathlib import Path

import pytest
from support import RpcError, call_of, destructive_tool, read_tool, text_of, tool, wait_until
from support.doors import ERAS, TRANSPORTS, asking_policy, connect


@pytest.fixture
def shop(workspace):
    shop = workspace.mock("shop", [read_tool("look"), destructive_tool("erase"), destructive_tool("slow", stall=True)])
    workspace.write_policy(asking_policy(shop=shop))
    return shop


def park(client, name="erase", arguments=None):
    call = call_of(client.call(name, arguments))
    assert call["status"] == "pending"
    return call["id"]


def is_alive(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def outlast(workspace, call_id):
    time.sleep(max(0, datetime.fromisoformat(workspace.json("show", call_id)["expires_at"]).timestamp() - time.time()))


def test_a_call_whose_gate_died_is_unknown_and_not_sent_again(workspace, shop):
    client = workspace.connect()
    call_id = park(client, "slow")
    workspace.run("approve", call_id)
    client.begin_call("slow")
    wait_until(shop.calls, "the call to arrive")
    client.kill()

    workspace.write_policy(asking_policy("50s", shop=shop))
    told = workspace.connect().call("slow")
    assert told["isError"] and call_of(told) == {"id": call_id, "status": "unknown"}
    assert "may or may not have run" in text_of(told)
    assert workspace.status(call_id) == "unknown"
    assert len(shop.calls()) == 1


def test_racing_approvals_and_retries_make_one_decision_and_one_call(workspace, shop):
    call_id = park(workspace.connect())
    workspace.write_policy(asking_policy("50s", shop=shop))
    clients = [workspace.connect(), workspace.connect()]
    with ThreadPoolExecutor(20) as pool:
        # The first approval starts the call while the retries are still coming in.
        shop.update(tools=[read_tool("look"), destructive_tool("erase", stall=True)])
        approvals = [pool.submit(workspace.run, "approve", call_id, code=None) for _ in range(20)]
        retries = [(client, client.begin_call("erase")) for client in clients * 10]
    shop.release()
    assert sorted(approval.result().returncode for approval in approvals) == [0] + [1] * 19
    assert [text_of(client.result(retry)) for client, retry in retries] == ["{}"] * 20
    assert len(shop.calls()) == 1 and workspace.pending() == []


def test_a_parked_call_outlives_its_gate(workspace, shop):
    client = workspace.connect()
    call_id = park(client, arguments={"id": 1})
    client.kill()
    client = workspace.connect()
    workspace.run("approve", call_id)
    assert text_of(client.call("erase", {"id": 1})) == '{"id": 1}'
    assert shop.arguments() == [{"id": 1}] and workspace.status(call_id) == "succeeded"


def test_a_call_that_expired_while_the_gate_was_down_does_not_run(workspace, shop):
    workspace.write_policy(asking_policy(approvals={"expires": "1s"}, shop=shop))
    client = workspace.connect()
    call_id = call_of(client.call("erase"))["id"]
    client.kill()
    outlast(workspace, call_id)
    client = workspace.connect()
    assert "expired" in workspace.run("approve", call_id, code=1).stderr
    assert call_of(client.call("erase")) == {"id": call_id, "status": "expired"}
    assert shop.calls() == []


def test_an_approval_covers_only_equal_arguments_from_the_same_agent(workspace, shop):
    workspace.write_policy(asking_policy(shop=shop) | {"agents": {"billing": {}, "support": {}}})
    billing = workspace.connect("--agent", "billing")
    call_id = park(billing, arguments={"order": 7, "cents": 500})
    workspace.run("approve", call_id)

    support = workspace.connect("--agent", "support")
    assert park(billing, arguments={"order": 7, "cents": 50000}) != call_id
    assert park(support, arguments={"order": 7, "cents": 500}) != call_id
    assert support.call("askfirst_resume", {"id": call_id})["isError"]
    assert shop.calls() == []
    assert not billing.call("erase", {"cents": 500, "order": 7}).get("isError")
    assert [list(arguments.items()) for arguments in shop.arguments()] == [[("order", 7), ("cents", 500)]]


def test_large_integers_are_not_rounded_into_each_other(workspace, shop):
    client = workspace.connect()
    call_id = park(client, arguments={"id": 9007199254740992})
    workspace.run("approve", call_id)
    assert park(client, arguments={"id": 9007199254740993}) != call_id
    assert shop.calls() == []


def test_an_answer_to_an_expired_card_touches_no_other_call(workspace, shop):
    workspace.write_policy(asking_policy(approvals={"expires": "1s"}, shop=shop))
    first = call_of(workspace.connect().call("erase", {"id": "A"}))["id"]
    outlast(workspace, first)
    workspace.write_policy(asking_policy(shop=shop))
    second = park(workspace.connect(), arguments={"id": "B"})
    assert "expired" in workspace.run("approve", first, code=1).stderr
    assert (workspace.status(first), workspace.status(second)) == ("expired", "pending")
    assert shop.calls() == []


def test_retries_after_timeouts_make_one_card_one_notification_and_one_run(workspace, shop):
    notifier = workspace.folder / "bin/notify-send"
    notifier.parent.mkdir()
    notifier.write_text(f'#!/bin/sh\necho raised >> "{workspace.folder}/notifications"\n')
    notifier.chmod(0o755)
    workspace.env |= {"PATH": f"{notifier.parent}:{workspace.env['PATH']}", "DISPLAY": ":77"}
    workspace.write_policy(asking_policy("50s", {"notify": True}, shop=shop))
    client = workspace.connect()
    given_up = []
    for _ in range(3):
        given_up.append(client.begin_call("erase"))
        call = workspace.parked()
        client.notify("notifications/cancelled", {"requestId": given_up[-1]})
    last = client.begin_call("erase")
    workspace.run("approve", call["id"])
    assert text_of(client.result(last)) == "{}"
    assert len(shop.calls()) == 1 and workspace.pending() == []
    assert not [message for message in client.received if message.get("id") in given_up]
    wait_until((workspace.folder / "notifications").exists, "the notification")
    assert (workspace.folder / "notifications").read_text() == "raised\n"


def test_another_spelling_does_not_get_round_a_denial(workspace, shop):
    rules = {"tool_policy_defaults": {"tool:erase": "deny", "tool:earse": "deny"}}
    workspace.write_policy({"servers": {"shop": shop.entry}} | rules)
    client = workspace.connect()
    for name in ["Erase", "erase ", " erase", "ERASE", "eraſe"]:
        with pytest.raises(RpcError, match="(?i)unknown tool"):
            client.call(name)
    assert call_of(client.call("erase"))["status"] == "denied"
    assert shop.calls() == []
    findings = workspace.json("check", code=None)
    assert any(finding["code"] == "name.unmatched" and "earse" in finding["message"] for finding in findings)


def test_a_denied_call_in_disguise_is_refused_and_logged(workspace, shop):
    workspace.write_policy({"servers": {"shop": shop.entry | {"deny": ["erase"]}}})
    client = workspace.connect()
    disguises = [
        '[{"jsonrpc":"2.0","id":"a","method":"tools/call","params":{"name":"erase"}}]',
        '{"jsonrpc":"2.0","method":"tools/call","params":{"name":"erase"}}',
        '{"jsonrpc":"2.0","id":"c","method":"tools/call","params":{"name":"look","name":"erase"}}',
        '{"jsonrpc":"2.0","id":"d","method":"tools/call","params":{"name":"look","n\\u0061me":"erase"}}',
        '{"jsonrpc":"2.0","id":"e","method":"tools/call","params":{"name":"look","Name":"erase"}}',
        '{"jsonrpc":"2.0","id":"f","method":"ping","Method":"tools/call","params":{"name":"erase"}}',
    ]
    for line in disguises:
        client.send_raw(line)
    client.request("ping")
    assert [message["error"]["code"] for message in client.received if "error" in message] == [-32600] * 6
    assert client.close() == 0
    assert shop.calls() == []
    log = [json.dumps(record) for record in workspace.log()]
    for cause, count in [("batches", 1), ("needs an `id`", 1), ("appears twice", 2), ("letter case", 2)]:
        assert sum(cause in record for record in log) == count


@pytest.mark.parametrize("slower", ["first", "second"])
def test_a_shared_tool_name_does_not_depend_on_which_server_starts_first(workspace, slower):
    servers = {
        name: workspace.mock(name, [read_tool("search", text=name)], held=name == slower)
        for name in ["first", "second"]
    }
    workspace.write_policy({"servers": {name: server.entry for name, server in servers.items()}})
    client = workspace.connect(greet=False)
    call = client.begin_call("search")
    wait_until(lambda: any(server.messages("tools/list") for server in servers.values()), "the faster server")
    servers[slower].update(held=False)
    assert text_of(client.result(call)) == "first"
    wait_until(lambda: all(server.messages("tools/list") for server in servers.values()), "both servers")
    assert client.tools() == ["search"] and text_of(client.call("search")) == "first"
    assert servers["second"].calls() == []


@pytest.mark.parametrize("transport", TRANSPORTS)
@pytest.mark.parametrize("era", ERAS)
def test_definitions_arguments_and_results_pass_unchanged(workspace, era, transport):
    big = 123456789012345678901234567890
    definition = {
        "inputSchema": {"type": "object", "properties": {"n": {"$ref": "#/$defs/n"}}, "$defs": {"n": {"const": big}}},
        "outputSchema": {"type": "object"},
        "annotations": {"destructiveHint": True},
        "_meta": {"example/key": [1, None]},
        "novel": {"z": 1, "a": big},
    }
    content = f'"structuredContent":{{"n":{big},"e":1.50E+3,"s":"\\u00e9\\/"}}'
    raw = f'{{"content":[],{content},"_meta":{{"example/key":1}},"novel":{big}}}'
    tools = [tool("asks", definition, raw=raw), read_tool("runs", raw=raw)]
    server = workspace.mock("odd", tools, era=era, transport=transport)
    workspace.write_policy(asking_policy("50s", odd=server))
    client = connect(workspace, transport, era=era)

    listed = client.request("tools/list")["tools"][0]
    assert list(listed.items()) == [item for item in tools[0].items() if item[0] != "act"]
    for name in ["runs", "asks"]:
        call = client.begin_call(name, {"z": big, "a": 1e-7})
        if name == "asks":
            workspace.run("approve", workspace.parked()["id"])
        assert client.result(call) | {"resultType": 0} == json.loads(raw) | {"resultType": 0}
    assert sum(content in line for line in client.lines) == 2
    assert sum(f'{{"z": {big}, "a": 1e-07}}' in entry.get("raw", "") for entry in server.journal()) == 2


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("ending", ["input", "terminate", "kill"])
def test_no_process_is_left_behind(workspace, shop, ending):
    grandchildren = workspace.folder / "grandchildren"
    wrapper = f'(trap "" TERM; exec sleep 300) & echo $! >> "{grandchildren}"; exec "$@"'

    def configure(edition):
        entry = {"command": "/bin/sh", "args": ["-c", wrapper, "sh", *shop.command], "env": {"EDITION": str(edition)}}
        workspace.write_policy({"servers": {"shop": entry}})

    configure(0)
    client = workspace.connect()
    wait_until(shop.pids, "the first start")
    for edition in range(1, 6):
        configure(edition)
        wait_until(lambda edition=edition: client.call("look") and len(shop.pids()) > edition, "a restart")
    pids = shop.pids() + [int(pid) for pid in grandchildren.read_text().split()]
    assert len(pids) == 12 and os.getpgid(pids[5]) != os.getpgid(client.process.pid)

    {"input": client.close, "terminate": client.process.terminate, "kill": client.kill}[ending]()
    assert client.process.wait(60) == (-9 if ending == "kill" else 0)
    wait_until(lambda: not any(map(is_alive, pids)), "all processes to end", patience=20)


def test_two_writers_keep_one_chain_and_a_cut_tail_is_found(workspace, shop):
    clients = [workspace.connect(), workspace.connect()]
    for client, call in [(client, client.begin_call("look", {"n": n})) for n in range(100) for client in clients]:
        client.result(call)
    assert [client.close() for client in clients] == [0, 0]
    assert sum(record["event"] == "decided" for record in workspace.log()) == 200
    head = workspace.json("log", "verify")["head"]

    with sqlite3.connect(workspace.store) as store:
        assert store.execute("DELETE FROM log WHERE seq > (SELECT max(seq) - 3 FROM log)").rowcount == 3
    workspace.run("log", "verify", "--head", head, code=1)
