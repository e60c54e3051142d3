"""The system's clock is set back and forth, by libfaketime, under the gates and under PostgreSQL."""

import re
import sys
import tempfile
import time
from pathlib import Path

import pytest
from support import wait_until
from support.postgres import Postgres
from support.serve import refused

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs libfaketime")
HOUR = 3600
YEARS = 10 * 365 * 24 * HOUR
POLICY = {
    "tools": {"erase": {"does": "destroy"}, "refund": {"does": "destroy"}, "look": {"does": "read"}},
    "tool_policy_defaults": {"destructive": "ask"},
    "approvals": {"expires": "1h"},
    "rules": [{"name": "one", "tool": "refund", "then": "approve", "max": {"count": 1, "per": "1h"}}],
}


class Clock:
    def __init__(self, folder):
        [library] = Path("/usr/lib").glob("*/faketime/libfaketimeMT.so.1")
        self.file = folder / "offset"
        self.set(0)
        self.env = {
            "LD_PRELOAD": str(library),
            "FAKETIME_TIMESTAMP_FILE": str(self.file),
            "FAKETIME_NO_CACHE": "1",
            "FAKETIME_DONT_FAKE_MONOTONIC": "1",
            "NO_FAKE_STAT": "1",
        }

    def set(self, seconds_ahead):
        draft = self.file.with_name("draft")
        draft.write_text(f"{seconds_ahead:+d}")
        draft.chmod(0o644)
        draft.replace(self.file)


@pytest.fixture(scope="module")
def system_clock():
    with tempfile.TemporaryDirectory() as folder:
        # PostgreSQL runs as another user.
        Path(folder).chmod(0o755)
        yield Clock(Path(folder))


@pytest.fixture(scope="module")
def postgres(system_clock):
    server = Postgres()
    server.env = system_clock.env
    with server:
        yield server


@pytest.fixture
def clock(workspace, each_store, system_clock):
    system_clock.set(0)
    workspace.env |= system_clock.env
    workspace.write_policy(POLICY)
    return system_clock


def grant(owner, span, **arguments):
    owner.approve(owner.call("erase", arguments), grant={"for": span})


def test_a_clock_set_back_revives_nothing(workspace, clock, serve):
    server = serve()
    owner = server.key("owner")
    grant(owner, "1h", n=1)
    pending, approved = owner.call("erase", {"n": 2}), owner.approve(owner.call("erase", {"n": 3}))
    key = server.client(workspace.run("keys", "create", "--for", "owner", "--expires", "1h").stdout.strip())
    browser = server.client()
    link = re.search(r"askfirst_link_\w+", workspace.run("people", "link").stdout)[0]
    assert browser.post("/auth/key", json={"key": owner.key}, headers={"Origin": server.url}).is_success

    for seconds_ahead, status in [(0, 200), (15 * 24 * HOUR, 401), (0, 401), (-HOUR, 401)]:
        clock.set(seconds_ahead)
        assert [key.get("/v1/me").status_code, browser.get("/v1/me").status_code] == [status] * 2
    assert owner.all("/v1/grants") == [] and owner.call("erase", {"n": 1})["status"] == "pending"
    refused(owner.decide(pending, "approve"), 409)
    refused(owner.post(f"/v1/calls/{approved['id']}/claim"), 409)
    refused(browser.post("/auth/link", json={"token": link}, headers={"Origin": server.url}), 401)
    assert len(owner.all("/v1/log", event="clock_changed")) == 2
    workspace.run("log", "verify")


def test_a_grant_that_only_a_listing_saw_expire_stays_expired(workspace, clock, serve):
    server = serve()
    grant(server.key("owner"), "1h")
    server.stop()
    for seconds_ahead, count in [(0, 1), (2 * HOUR, 0), (0, 0)]:
        clock.set(seconds_ahead)
        assert len(workspace.json("grants")) == count


@pytest.mark.parametrize("has_rebooted", [False, True])
def test_a_grant_that_ran_out_while_no_gate_ran_stays_expired(workspace, clock, serve, sql, has_rebooted):
    server = serve()
    grant(server.key("owner"), "1s")
    server.kill()
    time.sleep(1.1)
    if has_rebooted:
        sql("UPDATE head SET boot_id = 'another'")
    clock.set(-HOUR)
    assert workspace.json("grants") == []
    assert serve().key("owner").call("erase")["status"] == "pending"


def test_a_clock_that_is_wrong_for_a_while_costs_nothing_and_refills_no_budget(workspace, clock, serve):
    server = serve()
    owner = server.client(workspace.run("keys", "create", "--for", "owner", "--expires", "1h").stdout.strip())
    grant(owner, "1h")
    waiting = owner.call("erase", {"n": 1})
    assert owner.call("refund")["status"] == "approved"
    for seconds_ahead in [-YEARS, 0]:
        clock.set(seconds_ahead)
        assert owner.call("refund")["status"] == "pending"
        assert owner.call("erase")["decider"].startswith("grant:")
        assert owner.fetch(waiting)["status"] == "pending"


def test_what_was_made_years_ahead_lasts_as_long_as_it_was_meant_to(workspace, clock, serve):
    owner = serve().key("owner")
    clock.set(YEARS)
    grant(owner, "1h")
    waiting = owner.call("erase", {"n": 1})
    assert owner.call("refund")["status"] == "approved"

    clock.set(0)
    assert [owner.call(tool)["status"] for tool in ["erase", "refund"]] == ["approved", "pending"]
    assert owner.all("/v1/grants")[0]["expires_at"][:4] < waiting["created_at"][:4]
    assert owner.all("/v1/log", event="decided")[-1]["at"][:4] < waiting["created_at"][:4]
    clock.set(2 * HOUR)
    assert [owner.call(tool)["status"] for tool in ["erase", "refund"]] == ["pending", "approved"]
    assert owner.fetch(waiting)["status"] == "expired"


def test_records_dated_in_the_future_do_not_stop_retention(workspace, clock, serve, sql):
    clock.set(YEARS)
    server = serve()
    owner = server.key("owner")
    for seconds_ahead in [YEARS, 0, 30 * 24 * HOUR]:
        clock.set(seconds_ahead)
        last = owner.call("erase")
        assert owner.decide(last, "reject").is_success
    server.stop()
    workspace.write_policy(POLICY | {"log": {"retention": "1d"}})
    serve()
    wait_until(lambda: sql("SELECT id FROM calls") == [(last["id"],)], "the older calls to be removed")
    assert {it.get("call_id") for it in workspace.log()} - {None} == {last["id"]}
    assert sql("SELECT DISTINCT subject FROM events WHERE kind LIKE 'call.%'") == [(last["id"],)]
    workspace.run("log", "verify")
