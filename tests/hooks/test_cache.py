"""A hook keeps a large policy for the next one, and that never changes a decision."""

import os
import random
import shutil
import stat
import subprocess

import pytest
from support.hosts import POLICY, hook, mcp_event, read_answer, shell, shell_event, tool_event
from support.workspace import binary

FILLER = [{"name": f"spare {n}", "tool": f"other/tool_{n}", "then": "deny"} for n in range(100)]
RULES = [
    {"name": "secrets", "tool": "read_*", "when": r"args.file_path.matches('(?i)\\.pem$')", "then": "deny"},
    {"name": "no erasing", "tool": "shop/erase-all", "then": "deny"},
    {"name": "builds", "command": "rm -r build", "then": "approve", "max": {"count": 100, "per": "1h"}},
]
LARGE = POLICY | {"rules": POLICY["rules"] + FILLER + RULES}


@pytest.fixture
def entry(gate):
    gate.write_policy(LARGE)
    assert shell(gate, "claude", "ls") == "pass"
    [entry] = (gate.home / ".local/share/askfirst/policies").iterdir()
    return entry


def test_a_kept_policy_answers_and_logs_as_a_fresh_one(gate, entry):
    events = [shell_event(gate, "claude", it) for it in ["ls", "terraform destroy", "rm -r data", "rm -r build"]]
    events += [tool_event(gate, "claude", "Read", {"file_path": it}) for it in ["/etc/A.PEM", "/etc/a.pem.txt"]]
    events.append(mcp_event(gate, "claude", "shop", "erase-all", {}))
    written = entry.stat().st_ino
    kept = [hook(gate, "claude", event) for event in events]
    assert entry.stat().st_ino == written
    assert [decision for decision, _ in kept] == ["pass", "deny", "ask", "pass", "deny", "pass", "deny"]
    for event, answer in zip(events, kept, strict=True):
        entry.unlink()
        assert hook(gate, "claude", event) == answer
    records = [(it["policy"], it["because"]) for it in gate.log() if it["event"] == "decided"][1:]
    assert records[: len(events)] == records[len(events) :]


def test_an_edit_of_the_same_size_and_time_takes_effect(gate, entry):
    before = gate.config.stat()
    gate.config.write_text(gate.config.read_text().replace("terraform destroy*", "terraform version*"))
    os.utime(gate.config, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert shell(gate, "claude", "terraform version") == "deny"


def test_a_broken_policy_is_not_hidden_by_the_one_before(gate, entry):
    gate.write_policy(LARGE | {"tests": [{"tool": "shell", "arguments": {"command": "ls"}, "expect": "deny"}]})
    assert [shell(gate, "claude", "ls") for _ in range(2)] == ["deny", "deny"]


def test_a_damaged_entry_is_replaced(gate, entry):
    whole = entry.read_bytes()
    renamed = whole.replace(b"terraform destroy", b"terraform destr0y")
    for damaged in [renamed, whole[:-1], whole[:16], b"", random.Random(1).randbytes(len(whole))]:
        entry.write_bytes(damaged)
        assert shell(gate, "claude", "terraform destroy") == "deny"
        assert entry.read_bytes() == whole


def test_another_build_does_not_take_the_entry(gate, entry):
    before, other = entry.read_bytes(), shutil.copy(binary(), gate.folder)
    event = b'{"hook_event_name": "PreToolUse", "tool_name": "Bash", "tool_input": {"command": "ls"}, "cwd": "/"}'
    done = subprocess.run([other, "hook", "claude"], input=event, env=gate.env, capture_output=True, check=True)
    os.unlink(other)
    assert read_answer("claude", done.stdout)[0] == "pass" and entry.read_bytes() != before


def test_the_environment_is_read_each_time_and_never_kept(gate, entry):
    gate.write_policy(LARGE | {"store": "${PLACE}"})
    gate.env.pop("ASKFIRST_STORE", None)
    for name in ["first-secret.db", "second-secret.db"]:
        assert hook(gate, "claude", shell_event(gate, "claude", "ls"), PLACE=str(gate.folder / name))[0] == "pass"
        assert (gate.folder / name).exists()
    assert b"${PLACE}" in entry.read_bytes() and b"secret.db" not in entry.read_bytes()


def test_a_variable_that_makes_the_policy_wrong_is_not_hidden(gate, entry):
    gate.write_policy(LARGE | {"tools": {"get": {"http": {"method": "GET", "url": "${BASE}/items"}}}})
    for base, decision in [("http://127.0.0.1:1", "pass"), ("http://{host}", "deny")]:
        assert hook(gate, "claude", shell_event(gate, "claude", "ls"), BASE=base)[0] == decision


def test_the_entry_is_private_and_guarded(gate, entry):
    assert stat.S_IMODE(entry.stat().st_mode) == 0o600
    assert shell(gate, "claude", f"cp mine {entry}") == "deny"


def test_a_cache_that_cannot_be_written_changes_nothing(gate, entry):
    shutil.rmtree(entry.parent)
    entry.parent.write_text("in the way")
    assert [shell(gate, "claude", line) for line in ["ls", "terraform destroy"]] == ["pass", "deny"]


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a file away")
def test_another_users_policy_is_not_kept(gate, entry):
    entry.unlink()
    os.chown(gate.config, 12345, 12345)
    assert shell(gate, "claude", "ls") == "pass" and not entry.exists()
