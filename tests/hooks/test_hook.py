"""`askfirst hook`, driven as each host drives it. No command here is ever run."""

import json
import os
import random
import sqlite3
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import wait_until
from support.hosts import HOSTS, POLICY, hook, mcp_event, read_answer, shell, shell_event, start, tool_event


@pytest.mark.parametrize("host", HOSTS)
def test_one_policy_serves_every_host(gate, host):
    assert shell(gate, host, "git status && cargo test") == "pass"
    decision, text = hook(gate, host, shell_event(gate, host, "ls; terraform destroy"))
    assert decision == "deny" and "Ask the team." in text
    decision, text = hook(gate, host, shell_event(gate, host, "ls; rm -r data"))
    if host in ("claude", "cursor", "copilot"):
        assert decision == "ask" and "rm -r data" in text and gate.pending() == []
    else:
        assert decision == "deny" and "awaiting approval" in text
        assert gate.parked()["tool"] == "shell"


def test_a_denied_command_is_denied_wherever_it_stands(gate):
    gate.write_policy({"rules": POLICY["rules"]})
    for form in ["ls && {}", "ls\n{}", "echo $({})", "sh -c '{}'"]:
        assert shell(gate, "claude", form.format("terraform destroy")) == "deny", form
    assert shell(gate, "claude", "echo 'terraform destroy'") == "pass"


def test_a_push_asks_in_any_spelling_and_the_word_alone_does_not(gate):
    gate.write_policy({"rules": [{"name": "pushes", "command": "git push*", "then": "ask"}]})
    lines = ["git --no-pager -C app push", "$G push", "git log --grep push"]
    assert [shell(gate, "claude", line) for line in lines] == ["ask", "ask", "pass"]


def test_an_allowed_command_is_logged_and_starts_no_server(gate):
    started = gate.folder / "started"
    gate.write_policy(POLICY | {"servers": {"s": {"command": "touch", "args": [str(started)]}}})
    assert shell(gate, "claude", "ls") == "pass"
    [record] = [record for record in gate.log() if record.get("tool") == "shell"]
    assert record["decision"] == "allow" and not started.exists()


def test_many_hooks_at_once_keep_the_chain_whole_and_the_write_ahead_log_short(gate):
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(lambda _: shell(gate, "codex", "ls"), range(150))) == {"pass"}
    assert gate.store.with_name("store.db-wal").stat().st_size < 1 << 20
    assert sum(record.get("tool") == "shell" for record in gate.log()) == 150
    gate.run("log", "verify")


def test_replace_prompts_allows_outright_but_leaves_questions_to_the_user(gate):
    assert shell(gate, "claude", "ls", "--replace-prompts") == "allow"
    assert shell(gate, "codex", "ls", "--replace-prompts") == "pass"
    assert hook(gate, "claude", tool_event(gate, "claude", "ExitPlanMode", {}), "--replace-prompts")[0] == "pass"


def test_a_retry_joins_and_an_approval_releases_once(gate):
    def attempt(description):
        event = tool_event(gate, "claude", "Bash", {"command": "rm a", "description": description})
        return hook(gate, "claude", event, "--inbox")[0]

    assert [attempt("Remove a"), attempt("Delete it")] == ["deny", "deny"]
    call = gate.parked()
    gate.run("approve", call["id"])
    assert shell(gate, "claude", "rm a", "--inbox", cwd=str(gate.home)) == "deny"
    assert attempt("Again") == "pass" and gate.status(call["id"]) == "released"
    assert attempt("Once more") == "deny"


def test_of_two_waiting_hooks_one_is_released(gate):
    gate.write_policy(POLICY | {"approvals": {"hold": "50s", "notify": False}})
    hooks = [start(gate, "codex", "rm a") for _ in range(2)]
    gate.run("approve", gate.parked()["id"])

    def all_answered():
        # A hook that arrived after the release has parked a call of its own.
        for call in gate.pending():
            gate.run("reject", call["id"])
        return all(process.poll() is not None for process in hooks)

    wait_until(all_answered)
    assert sorted(read_answer("codex", process.stdout.read())[0] for process in hooks) == ["deny", "pass"]


def test_a_rejection_reaches_the_waiting_agent(gate):
    gate.write_policy(POLICY | {"approvals": {"hold": "50s", "notify": False}})
    process = start(gate, "gemini", "rm a")
    gate.run("reject", gate.parked()["id"], "--reason", "Keep it")
    decision, text = read_answer("gemini", process.stdout.read())
    assert decision == "deny" and "Keep it" in text


def test_named_approvers_are_never_left_to_the_hosts_prompt(gate):
    rule = {"name": "pushes", "command": "git push*", "then": "ask", "approvers": {"roles": ["manager"]}}
    gate.write_policy(POLICY | {"rules": [rule]})
    assert shell(gate, "claude", "git push") == "deny"
    assert gate.parked()["arguments"] == {"command": "git push"}


def test_the_agent_flag_selects_its_settings(gate):
    gate.write_policy(POLICY | {"agents": {"coder": {"tool_policy": {"destructive": "deny"}}}})
    assert shell(gate, "claude", "rm a", "--agent", "coder") == "deny"
    assert shell(gate, "claude", "ls", "--agent", "nobody") == "deny"


@pytest.mark.parametrize("host", HOSTS)
def test_a_byte_order_mark_is_ordinary_and_broken_input_is_denied(gate, host):
    valid = json.dumps(shell_event(gate, host, "ls")).encode()
    assert hook(gate, host, b"\xef\xbb\xbf" + valid + b"\r\n")[0] == "pass"
    twice = valid.replace(b'"command": "ls"', b'"command": "rm a", "command": "ls"')
    no_command = json.dumps(shell_event(gate, host, None)).encode()
    odd = json.dumps(shell_event(gate, host, "ls", hook_event_name="Frobnicate")).encode()
    for broken in [valid[:-9], b"", b"{}", b"[]", b"\xff\xfe", b"[" * 100_000, valid + valid, twice, no_command, odd]:
        assert hook(gate, host, broken)[0] == "deny", broken[:200]


@pytest.mark.parametrize("host", HOSTS)
def test_every_failure_denies(gate, host):
    event = shell_event(gate, host, "ls")
    assert hook(gate, host, event, "--frobnicate")[0] == "deny"
    assert hook(gate, host, event, "--deadline", "soon")[0] == "deny"
    assert hook(gate, host, event, ASKFIRST_CONFIG=str(gate.folder / "absent.yaml"))[0] == "deny"
    (gate.folder / "junk.db").write_text("not a database" * 100)
    assert hook(gate, host, event, ASKFIRST_STORE=str(gate.folder / "junk.db"))[0] == "deny"
    for broken in ["rules: [", ""]:
        gate.write_policy(broken)
        decision, text = hook(gate, host, event)
        assert decision == "deny" and "askfirst.yaml" in text


def test_a_policy_in_the_working_folder_is_not_used(gate):
    (gate.project / "askfirst.yaml").write_text("{}")
    del gate.env["ASKFIRST_CONFIG"]
    assert shell(gate, "claude", "ls") == "deny"


def test_the_deadline_denies_while_input_or_store_hangs(gate):
    process, _ = gate.spawn("hook", "codex", "--deadline", "200ms")
    decision, text = read_answer("codex", process.stdout.read())
    assert decision == "deny" and "deadline" in text and process.wait() == 0

    assert shell(gate, "codex", "ls") == "pass"
    with sqlite3.connect(gate.store) as holder:
        holder.execute("BEGIN EXCLUSIVE")
        assert shell(gate, "codex", "ls", "--deadline", "1s") == "deny"


PIECES = b'"|\\|{|}|[|,|:|null|\0|\xff|\\ud800|\\u0000|1e999|$(|${|*|/|../|~|__|\\n|\xc3\xa9|'.split(b"|")
ODD_VALUES = [None, 0, True, "", [], {}, [[]], [None, "rm"], "{}", "\0", "/", "$", "mcp__", "MCP:", "é" * 5000]


def mutated_event(gate, host, chance):
    patch = "*** Begin Patch\n*** Delete File: ~/a\n*** Move to: {b,c}/[d]?\n*** End Patch"
    events = [
        shell_event(gate, host, "cd ~; rm $HOME/{a,b}* > ../[c]", workspace_roots=["/srv"]),
        mcp_event(gate, host, "db", "run", {"path": "a"}),
        tool_event(gate, host, "apply_patch", {"command": patch, "workdir": "a"}),
        tool_event(gate, host, "Write", {"file_path": "~/a", "content": "b"}),
    ]
    event = chance.choice(events)
    if chance.random() < 0.4:
        part = chance.choice([event, *(it for it in event.values() if isinstance(it, dict))])
        part[chance.choice(list(part))] = chance.choice(ODD_VALUES)
    data = bytearray(json.dumps(event).encode())
    for _ in range(chance.randint(0, 3)):
        at = chance.randrange(len(data))
        data[at : at + chance.randrange(4)] = chance.choice(PIECES)
    return bytes(data)


def test_mutated_input_never_lets_a_denied_call_through(gate):
    """Set FUZZ_ROUNDS for a longer run."""
    gate.write_policy({"tool_policy_defaults": {"default": "deny"}})
    chance, judged = random.Random(19), set()
    for _ in range(int(os.environ.get("FUZZ_ROUNDS", "120"))):
        host = chance.choice(HOSTS)
        data = mutated_event(gate, host, chance)
        decision, text = hook(gate, host, data)
        assert decision == "deny" and "internal error" not in text, data
        judged.add("could not judge" not in text)
    assert judged == {True, False}
