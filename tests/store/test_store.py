"""One suite for both databases."""

import stat
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import call_of, destructive_tool, read_tool, wait_until


@pytest.fixture
def start(workspace, each_store):
    shop = workspace.mock("shop", [read_tool("look"), destructive_tool("erase")])

    def start(**settings):
        policy = {"tool_policy_defaults": {"destructive": "ask"}, "approvals": {"hold": "0s"}} | settings
        workspace.write_policy({"servers": {"shop": shop.entry}} | policy)
        return shop, workspace.connect()

    return start


def test_a_call_goes_through_its_life_byte_for_byte(workspace, start):
    shop, client = start()
    arguments = {"text": "nul \x00 and \U0001f600 and $1 and ?1", "id": 10**30}
    call_id = call_of(client.call("erase", arguments))["id"]
    client.kill()
    workspace.run("approve", call_id, "--for", "1h")
    client = workspace.connect()
    assert not client.call("erase", arguments).get("isError")
    assert not client.call("erase", arguments).get("isError")
    assert shop.arguments() == [arguments, arguments]
    events = [record["event"] for record in workspace.log() if record["call_id"] == call_id]
    assert events == ["decided", "approved", "granted", "running", "succeeded"]
    workspace.run("log", "verify")


def test_many_processes_may_create_one_store_at_once(workspace, start):
    start()[1].close()
    workspace.env["ASKFIRST_STORE"] += "" if "://" in workspace.env["ASKFIRST_STORE"] else "-new"
    clients = [workspace.connect(greet=False) for _ in range(4)]
    assert len({call_of(client.greet().call("erase"))["id"] for client in clients}) == 1


def test_a_name_with_a_nul_does_not_stop_the_log(workspace, start):
    _, client = start()
    request = client.begin_call("a\x00b")
    client.wait_for(lambda message: message.get("id") == request)
    client.close()
    assert [record["tool"] for record in workspace.log()] == ["a\x00b"]
    workspace.run("log", "verify")


@pytest.mark.parametrize(
    ("statement", "problem"),
    [
        ("UPDATE log SET body = replace(body, 'look', 'peek') WHERE seq = 2", "record 2 was changed"),
        ("UPDATE log SET tool = 'peek' WHERE seq = 2", "record 2 was changed"),
        ("DELETE FROM log WHERE seq = 2", "record 2 is missing"),
        ("DELETE FROM log WHERE seq = 1", "record 1 is missing"),
    ],
)
def test_verify_finds_a_changed_or_missing_record(workspace, start, sql, statement, problem):
    _, client = start()
    for _ in range(3):
        client.call("look")
    client.close()
    sql(statement)
    assert problem in workspace.run("log", "verify", code=1).stdout


def test_retention_leaves_an_anchor_and_every_open_call(workspace, start):
    _, client = start()
    waiting, over = (call_of(client.call("erase", {"n": n}))["id"] for n in range(2))
    workspace.run("reject", over)
    head = workspace.json("log", "verify")["head"]
    client.close()
    _, client = start(log={"retention": "1ms"})
    wait_until(lambda: workspace.log() == [], "the log to be pruned")
    client.call("look")
    client.close()
    assert workspace.json("log", "verify")["records"] >= 1
    assert head != workspace.json("log", "verify")["head"]
    assert workspace.status(waiting) == "pending"
    workspace.run("show", over, code=1)


def test_with_sync_a_read_is_on_disk_before_it_is_answered(workspace, start):
    _, client = start(log={"sync": True})
    client.call("look")
    client.kill()
    assert [record["event"] for record in workspace.log()] == ["decided", "running", "succeeded"]


def test_a_newer_store_is_refused_even_by_a_running_gate(workspace, start, sql):
    shop, client = start()
    client.call("look")
    sql("UPDATE head SET format = 99")
    assert "format 99" in workspace.run("pending", code=1).stderr
    request = client.begin_call("erase")
    assert "format 99" in str(client.wait_for(lambda message: message.get("id") == request))
    assert shop.calls("erase") == []


def test_log_filters(workspace, start):
    _, client = start()
    client.call("look")
    client.call("erase")
    client.close()

    def found(*flags):
        return workspace.run("log", "--json", *flags).stdout.count('"event":"decided"')

    assert [found(), found("--tool", "look"), found("--decision", "ASK"), found("-n", 1)] == [2, 1, 1, 1]
    assert [found("--since", "1h"), found("--until", "1h"), found("--since", "2020-01-31")] == [2, 0, 2]


def test_the_default_store_is_private(workspace):
    del workspace.env["ASKFIRST_STORE"]
    workspace.write_policy({})
    workspace.run("pending")
    [store] = workspace.home.rglob("*.db")
    assert (stat.S_IMODE(store.stat().st_mode), stat.S_IMODE(store.parent.stat().st_mode)) == (0o600, 0o700)


def test_calls_that_share_a_commit_each_meet_the_limit_their_grant_and_their_past(workspace, each_store, serve):
    shop = workspace.mock("shop", [destructive_tool("erase"), destructive_tool("tidy")])
    policy = {"tool_policy_defaults": {"destructive": "ask"}, "limits": {"pending": 80}}
    workspace.write_policy({"servers": {"shop": shop.entry}} | policy)
    owner = serve().key("owner")
    ran = owner.outcome(owner.approve(owner.call("erase", {"n": 0})))
    owner.outcome(owner.approve(owner.call("tidy"), grant={"whole_tool": True, "for": "1h"}))

    def at_once(calls):
        with ThreadPoolExecutor(32) as pool:
            return list(pool.map(lambda it: owner.post("/v1/calls", json={"tool": it[0], "arguments": it[1]}), calls))

    mixed = [("tidy", {"n": n}) if n % 8 == 7 else ("erase", {"n": n if n % 2 else 0}) for n in range(64)]
    for (tool, arguments), response in zip(mixed, at_once(mixed), strict=True):
        call = response.json()
        assert call["status"] == ("succeeded" if tool == "tidy" else "pending")
        assert (call.get("earlier") or {}).get("id") == (ran["id"] if arguments == {"n": 0} else None)
    statuses = [response.status_code for response in at_once([("erase", {"n": n}) for n in range(100, 164)])]
    assert sorted(statuses) == [202] * 24 + [429] * 40
    workspace.run("log", "verify")


def test_a_very_large_call_is_stored_whole(workspace, each_store, serve):
    workspace.write_policy({"tools": {"erase": {"does": "destroy"}}, "tool_policy_defaults": {"destructive": "ask"}})
    owner, arguments = serve().key("owner"), {"text": "x" * (17 << 20)}
    assert owner.fetch(owner.call("erase", arguments))["arguments"] == arguments
