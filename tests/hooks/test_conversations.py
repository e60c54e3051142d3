"""What the hook knows across the calls of a conversation. No command here is ever run."""

import json
import subprocess
import sys

import pytest
from support import binary
from support.hosts import HOSTS, POLICY, hook, output_of, read_answer, shell, shell_event, tool_event


def answers(gate):
    told = [it for it in gate.log() if it.get("decider") == "client"]
    return [(it["event"], it["arguments"]["command"]) for it in told]


def tell(gate, host, event, **fields):
    assert output_of(gate, host, event | fields) == b""


def test_the_log_has_how_claude_codes_prompt_was_answered(gate):
    calls = [shell_event(gate, "claude", f"rm {it}", session_id="s", tool_use_id=it) for it in "abcd"]
    calls[3]["agent_id"] = "helper"
    assert [hook(gate, "claude", call)[0] for call in calls] == ["ask"] * 4
    tell(gate, "claude", calls[0], hook_event_name="PostToolUse", session_id="other")
    tell(gate, "claude", calls[0], hook_event_name="PostToolUse", tool_use_id="never asked")
    assert answers(gate) == []

    for _ in range(2):
        tell(gate, "claude", calls[0], hook_event_name="PostToolUse", cwd=str(gate.home))
    tell(gate, "claude", calls[1], hook_event_name="PostToolUseFailure")
    tell(gate, "claude", {"session_id": "s"}, hook_event_name="Stop")
    assert answers(gate) == [("approved", "rm a"), ("approved", "rm b"), ("rejected", "rm c")]
    tell(gate, "claude", {"session_id": "s"}, hook_event_name="SessionEnd")
    assert answers(gate)[3:] == [("rejected", "rm d")]

    asked, answered = [it for it in gate.log() if it.get("arguments") == {"command": "rm a"}]
    assert asked["outcome"] == "host_prompt" and asked["call_id"] == answered["call_id"]
    assert (answered["host"], answered["conversation"], answered["folder"]) == ("claude", "s", str(gate.project))
    gate.run("log", "verify")


def test_without_an_id_the_answer_goes_to_the_last_equal_call(gate):
    call = shell_event(gate, "copilot", "rm a", sessionId="s")
    assert [hook(gate, "copilot", call)[0] for _ in range(2)] == ["ask", "ask"]
    tell(gate, "copilot", call, toolArgs={"command": "ls"}, toolResult={})
    tell(gate, "copilot", call, toolResult={})
    tell(gate, "copilot", {"sessionId": "s"}, stopReason="end_turn")
    assert answers(gate) == [("approved", "rm a"), ("rejected", "rm a")]


def test_cursor_says_when_its_prompt_was_refused(gate):
    ids = {"conversation_id": "s", "tool_use_id": "1"}
    assert shell(gate, "cursor", "rm a", **ids) == "ask"
    after = tool_event(gate, "cursor", "Shell", {"command": "rm a", "cwd": ""}, **ids)
    tell(gate, "cursor", after, hook_event_name="postToolUseFailure", failure_type="permission_denied")
    assert answers(gate) == [("rejected", "rm a")]


def test_an_event_after_the_call_never_fails(gate):
    call = shell_event(gate, "claude", "rm a", session_id="s")
    assert hook(gate, "claude", call)[0] == "ask"
    gate.write_policy("rules: [")
    tell(gate, "claude", call, hook_event_name="PostToolUse")


@pytest.mark.parametrize("env", [{"CLAUDE_CODE_SESSION_ATTENDED": "0"}, {"CLAUDE_CODE_ENTRYPOINT": "sdk-cli"}])
def test_with_nobody_to_prompt_the_call_is_parked_and_an_approval_is_enough(gate, env):
    gate.write_policy(POLICY | {"rules": [{"name": "old", "command": "rm old", "then": "approve"}]})
    call = shell_event(gate, "claude", "rm a")
    assert "awaiting approval" in hook(gate, "claude", call, **env)[1]
    gate.run("approve", gate.parked()["id"])
    assert hook(gate, "claude", call, **env)[0] == "allow"
    # What no person has seen is still the host's to refuse.
    for command in ("ls", "rm old"):
        assert hook(gate, "claude", shell_event(gate, "claude", command), **env)[0] == "pass"


@pytest.mark.parametrize(
    ("host", "flags", "decision"),
    [("copilot", ["-i"], "ask"), ("copilot", ["-p"], "deny"), ("claude", ["--permission-prompt-tool=stdio"], "ask")],
)
def test_how_the_host_was_started_says_whether_it_can_prompt(gate, host, flags, decision):
    (gate.folder / host).write_text(f"import subprocess\nsubprocess.run([{str(binary())!r}, 'hook', {host!r}])")
    env, call = gate.env | {"CLAUDE_CODE_SESSION_ATTENDED": "0"}, json.dumps(shell_event(gate, host, "rm a"))
    output = subprocess.check_output([sys.executable, host, *flags], cwd=gate.folder, env=env, input=call, text=True)
    assert read_answer(host, output)[0] == decision


def start_folders(gate):
    return [it["facts"]["start_folder"] for it in gate.log() if it.get("tool") == "shell"]


@pytest.mark.parametrize("host", HOSTS)
def test_a_conversation_keeps_its_first_folder(gate, host):
    for conversation, folder in [("../one", gate.project), ("../one", gate.home), ("two", gate.home)]:
        assert shell(gate, host, "ls", session_id=conversation, cwd=str(folder)) == "pass"
    assert start_folders(gate) == [str(gate.project), str(gate.project), str(gate.home)]


def test_the_host_may_say_where_it_began(gate):
    transcript = gate.folder / "rollout.jsonl"
    transcript.write_text(json.dumps({"type": "session_meta", "payload": {"cwd": "/srv/a"}}) + "\n{}")
    tell(gate, "codex", {"session_id": "told", "cwd": "/srv/a"}, hook_event_name="SessionStart")
    assert shell(gate, "codex", "ls", session_id="told") == "pass"
    assert shell(gate, "codex", "ls", session_id="s", transcript_path=str(transcript)) == "pass"
    assert shell(gate, "cursor", "ls", workspace_roots=["/srv/a"]) == "pass"
    for host in ("claude", "gemini", "copilot"):
        assert hook(gate, host, shell_event(gate, host, "ls"), **{f"{host.upper()}_PROJECT_DIR": "/srv/a"})[0] == "pass"
    assert start_folders(gate) == ["/srv/a"] * 6


def test_a_folder_that_cannot_be_remembered_makes_no_project(gate):
    (gate.home / ".local/share/askfirst").mkdir(parents=True)
    (gate.home / ".local/share/askfirst/conversations").touch()
    assert shell(gate, "codex", "ls", session_id="s") == "pass"
    assert start_folders(gate) == ["/"]


def test_the_card_warns_of_input_that_the_hook_will_not_see(gate):
    gate.write_policy(POLICY | {"tool_policy_defaults": {"default": "ask"}})
    waiting = ["psql -h db shop", "cd a && bash", "sudo -u pg sqlite3 a.db", "ssh prod", "docker exec -it a sh"]
    ending = ["psql -c 'SELECT 1'", "bash build.sh", "python3 - <<E\npass\nE", "ssh prod ls", "rm psql"]
    for command in waiting + ending:
        assert shell(gate, "codex", command) == "deny"
    assert shell(gate, "gemini", "psql") == "deny"
    warned = [it for it in gate.pending() if "Codex can go on typing" in (it["card"]["body"] or "")]
    assert sorted(it["arguments"]["command"] for it in warned) == sorted(waiting)
    assert "does not see that input" in gate.run("show", warned[0]["id"]).stdout
