"""A hook answers in its host's form whatever it runs out of, since a host runs the tool when a hook dies."""

import json
import signal
import subprocess

import pytest
from support import binary
from support.hosts import HOSTS, POLICY, read_answer, shell_event

MIB = 1 << 20


def under(limits, gate, host, command):
    done = subprocess.run(
        ["prlimit", *limits, binary(), "hook", host],
        input=json.dumps(shell_event(gate, host, command)).encode(),
        env=gate.env,
        capture_output=True,
        check=True,
    )
    return read_answer(host, done.stdout)


@pytest.mark.parametrize("host", HOSTS)
def test_a_limit_on_the_size_of_files(gate, host):
    decision, why = under(["--fsize=4096"], gate, host, "ls")
    assert decision == "deny" and "store" in why


@pytest.mark.parametrize("host", HOSTS)
def test_memory_runs_out(gate, host):
    decision, why = under([f"--data={20 * MIB}"], gate, host, "ls a;" * 20_000)
    assert decision == "deny" and "ran out of memory" in why


def test_processor_time_runs_out(gate):
    gate.write_policy(POLICY | {"approvals": {"hold": "60s", "notify": False}})
    hook, _ = gate.spawn("hook", "codex")
    hook.stdin.write(json.dumps(shell_event(gate, "codex", "rm -rf build")).encode())
    hook.stdin.close()
    gate.parked()
    hook.send_signal(signal.SIGXCPU)
    assert read_answer("codex", hook.stdout.read())[0] == "deny" and hook.wait() == 0


@pytest.mark.parametrize("piece", ["a;", " a", " $a"])
def test_a_line_of_very_many_words_is_asked_about_in_little_memory(coding, piece):
    decision, why = under([f"--data={150 * MIB}", "--cpu=30"], coding, "claude", "ls" + piece * (900_000 // len(piece)))
    assert decision == "ask" and "too long" in why


def test_padding_does_not_carry_a_command_past_a_rule(gate):
    gate.write_policy(POLICY | {"tool_policy_defaults": {"default": "allow"}})
    assert under([], gate, "claude", "ls;" * 70_000 + "terraform destroy")[0] != "pass"
