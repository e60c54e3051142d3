"""A policy file that is written in place, with a pause in the middle.

A writer that keeps the file open keeps it unsettled, so no test here depends on how fast the machine is.
"""

import json
import os
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
import yaml
from support import call_of, destructive_tool, read_tool, text_of, wait_until
from support.hosts import output_of, read_answer, shell_event
from support.serve import ok

QUIET = "approvals: {hold: 0s, notify: false}\n"
ASKS = "tool_policy_defaults: {destructive: ask}\n"
NO_LOOKING = "rules: [{name: closed, tool: look, then: deny}]\n"


@contextmanager
def writing(workspace, first, rest=""):
    with workspace.config.open("w") as file:
        file.write(first)
        file.flush()
        yield
        file.write(rest)


@pytest.fixture
def pool():
    with ThreadPoolExecutor() as pool:
        yield pool


@pytest.fixture
def shop(workspace):
    shop = workspace.mock("shop", [read_tool("look", text="seen"), destructive_tool("drop", text="dropped")])
    shop.head = QUIET + yaml.safe_dump({"servers": {"shop": shop.entry}})
    workspace.write_policy(shop.head + ASKS)
    return shop


@pytest.fixture
def hook(workspace):
    workspace.project = workspace.folder
    workspace.write_policy(QUIET + ASKS)

    def judge(command):
        return read_answer("claude", output_of(workspace, "claude", shell_event(workspace, "claude", command)))[0]

    return judge


@pytest.mark.parametrize("gate", ["running", "starting"])
def test_only_the_calls_that_half_a_file_loosens_are_held(workspace, shop, gate):
    client = workspace.connect()
    assert text_of(client.call("look")) == "seen"
    with writing(workspace, shop.head, ASKS):
        if gate == "starting":
            client = workspace.connect()
        time.sleep(0.05)
        held = client.begin_call("drop")
        assert text_of(client.call("look")) == "seen"
        # Longer than a closed file needs to settle.
        time.sleep(2.5)
    assert call_of(client.result(held))["status"] == "pending"
    assert shop.calls("drop") == []


def test_a_writer_that_closes_the_file_between_its_parts(workspace, shop):
    client = workspace.connect()
    client.call("look")
    workspace.config.write_text(shop.head)
    time.sleep(0.05)
    held = client.begin_call("drop")
    time.sleep(0.5)
    with workspace.config.open("a") as file:
        file.write(ASKS)
    assert call_of(client.result(held))["status"] == "pending"


@pytest.mark.parametrize("gate", ["running", "starting"])
def test_no_call_goes_to_a_server_whose_connection_is_half_written(workspace, shop, gate):
    head, tail = ASKS + shop.head, "    env: {STAGE: rehearsal}\n"
    workspace.write_policy(head + tail)
    client = workspace.connect()
    client.call("look")
    with writing(workspace, head, tail):
        if gate == "starting":
            client = workspace.connect()
        time.sleep(0.05)
        held = client.begin_call("look")
        time.sleep(2.5)
    assert text_of(client.result(held)) == "seen"
    stages = {it["pid"]: it["env"].get("STAGE") for it in shop.journal() if "started" in it}
    assert [stages[it["pid"]] for it in shop.journal() if "tools/call" in it.get("raw", "")] == ["rehearsal"] * 2


def test_half_a_file_does_not_release_a_withheld_tool(workspace, shop):
    head, tail = ASKS + shop.head, "    on_change: hide\n"
    workspace.write_policy(head + tail)
    first = workspace.connect()
    first.call("look")
    first.close()
    shop.update(tools=[read_tool("look"), read_tool("peek")])
    client = workspace.connect()
    client.call("look")
    with writing(workspace, head, tail):
        time.sleep(0.05)
        held = client.begin_call("peek")
        time.sleep(1)
    assert "error" in client.wait_for(lambda message: message.get("id") == held) and shop.calls("peek") == []


def test_no_call_goes_to_an_http_tool_that_is_half_written(workspace, serve, receiver, pool):
    head = f"tools:\n  ping:\n    does: write\n    http:\n      method: POST\n      url: {receiver.url}\n"
    tail = "      headers: {x-stage: rehearsal}\n"
    workspace.write_policy(head + tail)
    owner = serve().key("owner")
    with writing(workspace, head, tail):
        time.sleep(0.05)
        held = pool.submit(owner.call, "ping")
        time.sleep(1)
    assert held.result()["status"] == "succeeded"
    assert [headers.get("x-stage") for headers, _, _ in receiver.attempts] == ["rehearsal"]


def test_a_new_file_that_its_script_keeps_open_is_not_refused(workspace, hook):
    with writing(workspace, QUIET + ASKS):
        os.utime(workspace.config, (time.time() - 6,) * 2)
        assert hook("ls") == "pass"


def test_a_link_that_is_pointed_at_a_file_of_the_same_size_and_date(workspace, serve):
    def link_to(answer):
        file, link = workspace.folder / f"{answer.strip()}.yaml", workspace.folder / "link"
        file.write_text(f"tools: {{erase: {{does: destroy}}}}\ntool_policy_defaults: {{destructive: {answer}}}\n")
        os.utime(file, (1, 1))
        link.symlink_to(file)
        link.replace(workspace.config)

    link_to("allow")
    owner = serve().key("owner")
    assert owner.call("erase")["status"] == "approved"
    link_to("deny ")
    wait_until(lambda: owner.call("erase")["status"] == "denied")


def test_tightening_is_immediate_and_loosening_follows(workspace, shop):
    client = workspace.connect()
    client.call("look")
    with writing(workspace, shop.head + NO_LOOKING):
        time.sleep(0.05)
        held = client.begin_call("drop")
        assert call_of(client.call("look"))["status"] == "denied"
        assert shop.calls("drop") == []
    assert text_of(client.result(held)) == "dropped"


@pytest.mark.parametrize("has_run_before", [True, False])
def test_a_hook_waits_for_the_rest(workspace, hook, pool, has_run_before):
    if has_run_before:
        assert hook("ls") == "pass"
    with writing(workspace, QUIET, ASKS):
        held = pool.submit(hook, "rm -rf build")
        if has_run_before:
            assert hook("ls") == "pass"
        time.sleep(1)
        assert not held.done()
    assert held.result() == "ask"


def test_a_hook_remembers_a_tightening_that_had_no_time_to_settle(workspace, hook, pool):
    workspace.write_policy(QUIET)
    assert hook("rm -rf build") == "pass"
    with writing(workspace, QUIET + ASKS):
        assert hook("rm -rf build") == "ask"
    with writing(workspace, QUIET, ASKS):
        held = pool.submit(hook, "rm -rf build")
        time.sleep(1)
    assert held.result() == "ask"


@pytest.mark.parametrize("can_take_notes", [True, False])
def test_a_file_dated_in_the_future_settles(workspace, hook, can_take_notes):
    if not can_take_notes:
        (folder := workspace.home / ".local/share/askfirst").mkdir(parents=True)
        (folder / "workspaces").write_text("in the way")
    os.utime(workspace.config, (time.time() + 3600,) * 2)
    assert hook("ls") == "pass"


@pytest.mark.parametrize("text", ["# My policy\n", "\ufeff# My policy\r\n\r\n---  # below\r\n"])
def test_comments_alone_are_no_policy(workspace, hook, text):
    workspace.write_policy(text)
    assert hook("rm -rf build") == "deny"
    assert "only comments" in workspace.run("check", code=2).stderr


def test_askfirsts_own_edit_needs_no_time_to_settle(workspace, hook):
    assert hook("rm -rf build") == "ask"
    workspace.run("allow", "rm -rf build")
    assert time.time() - workspace.config.stat().st_mtime >= 2
    assert hook("rm -rf build") == "pass"


def test_half_a_file_is_no_version_and_neither_runs_nor_ends_an_approved_call(workspace, serve, pool):
    tools = "tools: {erase: {does: destroy}}\n"
    workspace.write_policy(QUIET + tools + ASKS)
    owner = serve().key("owner")
    call = owner.approve(owner.call("erase"))
    with writing(workspace, QUIET, tools + ASKS):
        wait_until(lambda: owner.call("erase")["status"] == "denied")
        claim = pool.submit(owner.post, f"/v1/calls/{call['id']}/claim")
        time.sleep(1.2)
        assert not claim.done()
    assert ok(claim.result())["status"] == "running"
    assert len(owner.all("/v1/policy/versions")) == 1


def test_half_a_file_cannot_take_the_policy_from_the_store(workspace, serve, pool):
    head, tail = QUIET + "tools: {erase: {does: destroy}}\n", "managed_by: store\n"
    workspace.write_policy(head + tail)
    owner = serve().key("owner")
    (strict := workspace.folder / "strict.json").write_text(json.dumps(yaml.safe_load(head + ASKS)))
    workspace.run("apply", strict)
    wait_until(lambda: owner.call("erase")["status"] == "pending")
    with writing(workspace, head, tail):
        time.sleep(0.05)
        held = pool.submit(owner.call, "erase")
        time.sleep(1)
    assert held.result()["status"] == "pending"
    assert len(owner.all("/v1/policy/versions")) == 2
