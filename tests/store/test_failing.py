"""A store that is deleted, full, read-only or frozen. The gate fails closed, says why, and comes back."""

import contextlib
import os
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from support import binary, destructive_tool, read_tool, wait_until
from support.postgres import Postgres
from support.serve import Api, refused

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
ERASE = {"tool": "erase", "arguments": {}}


@pytest.fixture
def tools(workspace):
    shop = workspace.mock("shop", [read_tool("look"), destructive_tool("erase")], transport="http")
    policy = {"tool_policy_defaults": {"destructive": "ask"}, "approvals": {"hold": "0s"}}
    workspace.write_policy({"servers": {"shop": shop.entry}} | policy)
    return shop


def files(workspace):
    return [Path(f"{workspace.store}{ending}") for ending in ["", "-wal", "-shm"]]


def test_a_gate_whose_store_is_deleted_parks_nothing_and_makes_no_other(workspace, tools):
    client = workspace.connect()
    client.call("erase", {"n": 1})
    for file in files(workspace):
        file.unlink()
    request = client.begin_call("erase", {"n": 2})
    answer = str(client.wait_for(lambda message: message.get("id") == request))
    assert f"{workspace.store} was deleted or replaced" in answer and "restart askfirst" in answer
    request = client.begin_call("look")
    assert "was deleted" in str(client.wait_for(lambda message: message.get("id") == request))
    client.close()
    assert not any(file.exists() for file in files(workspace)) and tools.arguments() == []


def test_an_older_copy_put_in_the_stores_place_sends_no_call_again(workspace, tools, serve):
    owner = serve().key("owner")
    call = owner.call("erase")
    workspace.run("backup", workspace.folder / "old.db")
    assert owner.outcome(owner.approve(call))["status"] == "succeeded"
    for file in files(workspace)[1:]:
        file.unlink()
    (workspace.folder / "old.db").replace(workspace.store)
    workspace.run("approve", call["id"])
    assert "deleted or replaced" in refused(owner.get(f"/v1/calls/{call['id']}"), 503)
    detail = refused(owner.get("/healthz"), 503)
    assert "deleted or replaced" in detail and str(workspace.folder) not in detail
    assert len(tools.calls("erase")) == 1
    workspace.run("log", "verify")


def test_the_gate_goes_on_once_its_files_are_back(workspace, tools, serve):
    owner = serve().key("owner")
    call = owner.call("erase")
    for file in files(workspace):
        file.rename(f"{file}.away")
    refused(owner.decide(call, "approve"), 503)
    for file in files(workspace):
        Path(f"{file}.away").rename(file)
    assert owner.outcome(owner.approve(call))["status"] == "succeeded"
    assert owner.get("/healthz").is_success and workspace.status(call["id"]) == "succeeded"


def test_the_commits_in_a_deleted_write_ahead_log_are_saved(workspace, tools, serve):
    server = serve()
    owner = server.key("owner")
    call = owner.call("erase")
    for file in files(workspace)[1:]:
        file.unlink()
    assert "-wal was deleted" in refused(owner.post("/v1/calls", json=ERASE), 503)
    server.kill()
    assert [it["id"] for it in workspace.pending()] == [call["id"]]


@on_linux
def test_health_tells_of_a_full_disk(workspace, tools):
    disk = workspace.folder / "disk"
    disk.mkdir()
    script = f'mount -t tmpfs -o size=8m none "{disk}"'
    if not shutil.which("unshare") or subprocess.run(["unshare", "-rm", "sh", "-c", script], check=False).returncode:
        pytest.skip("this user cannot mount a small disk")
    script += ' && "$0" keys create --for owner && exec "$0" serve --listen 127.0.0.1:0'
    env = workspace.env | {"ASKFIRST_STORE": str(disk / "store.db")}
    with contextlib.ExitStack() as stack:
        command = ["unshare", "-rm", "sh", "-c", script, binary()]
        server = stack.enter_context(subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True))
        stack.callback(server.kill)
        key = server.stdout.readline().strip()
        owner = stack.enter_context(Api(re.search(r"http://\S+", server.stdout.readline())[0], key))
        assert owner.get("/healthz").is_success
        filler = Path(f"/proc/{server.pid}/root{disk}/filler")
        with pytest.raises(OSError, match="No space"):
            filler.write_bytes(bytes(8 << 20))
        assert "disk is full" in refused(owner.get("/healthz"), 503)
        detail = refused(owner.post("/v1/calls", json=ERASE), 503)
        assert str(disk / "store.db") in detail and "free some space" in detail
        filler.unlink()
        assert owner.get("/healthz").is_success and owner.call("erase")["status"] == "pending"


def test_health_tells_of_a_read_only_database(workspace, on_postgres, postgres, tools, serve):
    owner, name = serve().key("owner"), on_postgres.rpartition("/")[2]
    assert owner.get("/v1/me").is_success
    postgres.sql(f"ALTER DATABASE {name} SET default_transaction_read_only = on")
    postgres.sql(f"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = '{name}'")
    wait_until(lambda: "read-only" in owner.get("/healthz").text)
    assert f"127.0.0.1:{postgres.port}/{name}" in refused(owner.post("/v1/calls", json=ERASE), 503)
    postgres.sql(f"ALTER DATABASE {name} RESET default_transaction_read_only")
    wait_until(lambda: owner.get("/healthz").is_success)
    assert owner.call("erase")["status"] == "pending"


@on_linux
def test_a_frozen_server_hangs_nothing_and_is_used_again_when_it_wakes(workspace, tools, serve):
    with Postgres() as postgres, ThreadPoolExecutor(40) as pool:
        workspace.env["ASKFIRST_STORE"] = postgres.create_database()
        staying, leaving = serve(), serve()
        owner = staying.key("owner")
        call = owner.call("erase", {"n": 0})
        owner.call("look")
        with postgres.frozen():
            parks = [pool.submit(owner.post, "/v1/calls", json=ERASE) for _ in range(30)]
            vote, command = pool.submit(owner.decide, call, "approve"), pool.submit(workspace.run, "pending", code=1)
            leaving.stop()
            assert {it.result().status_code for it in [*parks, vote]} == {503}
            assert f"127.0.0.1:{postgres.port}" in command.result().stderr
            assert "does not answer" in refused(owner.get("/healthz"), 503)
            assert owner.call("look")["status"] == "succeeded"
        wait_until(lambda: owner.get("/healthz").is_success)
        # What was refused does not happen later.
        assert [it["id"] for it in owner.all("/v1/calls", status="pending")] == [call["id"]]
        assert tools.calls("erase") == []
        assert owner.outcome(owner.approve(call))["status"] == "succeeded"
        assert len(tools.calls("erase")) == 1 and len(owner.all("/v1/log", tool="look", event="decided")) == 2
        workspace.run("log", "verify")
        staying.stop()


def test_an_error_names_the_store_and_a_remedy(workspace, postgres):
    workspace.write_policy({})
    address = f"127.0.0.1:{postgres.port}/missing"
    workspace.store.write_bytes(os.urandom(8192))
    for store, place, remedy in [
        (workspace.store, workspace.store, "askfirst restore"),
        (workspace.store / "below.db", workspace.store / "below.db", "its folder"),
        (f"postgres://postgres:hunter2@{address}", f"postgres://{address}", "in its URL"),
    ]:
        error = workspace.run("pending", code=1, ASKFIRST_STORE=str(store)).stderr
        assert str(place) in error and remedy in error and "hunter2" not in error
