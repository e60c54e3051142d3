"""`askfirst scan`, on transcripts in the hosts' formats. No command here is ever run."""

import json

TOKEN = "ghp_" + "a1B2" * 9


def save(path, lines):
    data = "".join((it if isinstance(it, str) else json.dumps(it)) + "\n" for it in lines).encode()
    if path.suffix == ".zst":
        # One frame of one raw block.
        data = bytes.fromhex("28b52ffd0058") + (len(data) << 3 | 1).to_bytes(3, "little") + data
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)


def claude(coding, *calls, name="a.jsonl", before=()):
    """A call is a command, or a tool with its input and its error."""
    lines = list(before)
    for number, call in enumerate(calls):
        tool, arguments, error = ("Bash", {"command": call}, None) if isinstance(call, str) else call
        use = {"type": "tool_use", "id": f"toolu_{number}", "name": tool, "input": arguments}
        result = {"type": "tool_result", "tool_use_id": use["id"], "content": error or "ok", "is_error": bool(error)}
        for role, block in [("assistant", use), ("user", result)]:
            shared = {"cwd": str(coding.project), "timestamp": "2026-01-02T03:04:05.000Z"}
            lines.append({"type": role, "message": {"role": role, "content": [block]}} | shared)
    save(coding.home / ".claude/projects/-mine" / name, lines)


def function(name, arguments, **more):
    return {"type": "function_call", "name": name, "arguments": json.dumps(arguments), "call_id": name} | more


def counts(report):
    return [report[key] for key in ("calls", "allow", "ask", "deny")]


def test_it_counts_asks_and_ranks_what_ran(coding):
    declined = ("Bash", {"command": "sudo reboot"}, "The user doesn't want to proceed with this tool use.")
    failed = ("Bash", {"command": "git push --force"}, "Exit code 1")
    secret = ("Read", {"file_path": ".env"}, None)
    claude(coding, "cargo test", "git push", "git push", declined, failed, secret)
    report = coding.json("scan")
    assert counts(report) == counts(report["hosts"]["claude"]) == [6, 1, 5, 0]
    assert [(it["risk"], it["count"]) for it in report["riskiest"]] == [("forced", 1), ("secret", 1), ("leaves", 2)]
    shown = coding.run("scan").stdout
    assert "5 (83.3%)" in shown and "git push --force" in shown


def test_it_reads_each_kind_of_codex_call(coding):
    patch = f"*** Begin Patch\n*** Update File: {coding.home}/.bashrc\n*** End Patch"
    items = [
        function("exec_command", {"cmd": "rm keep.txt", "workdir": str(coding.home / "data")}),
        function("shell", {"command": ["bash", "-lc", "cargo test"]}),
        function("shell_command", {"command": "git push --force"}),
        {"type": "function_call_output", "call_id": "shell_command", "output": "exec command rejected by user"},
        function("drop_database", {}, namespace="mcp__db__"),
        {"type": "custom_tool_call", "name": "apply_patch", "input": patch, "call_id": "p"},
        {"type": "local_shell_call", "call_id": "l", "action": {"type": "exec", "command": ["terraform", "destroy"]}},
    ]
    lines = [{"type": "session_meta", "payload": {"id": "s", "cwd": str(coding.project)}}]
    lines += [{"type": "response_item", "payload": it} for it in items]
    save(coding.home / ".codex/sessions/2026/01/02/rollout-a.jsonl", lines[:5])
    save(coding.home / ".codex/archived_sessions/rollout-b.jsonl.zst", lines[:1] + lines[5:])
    report = coding.json("scan")
    assert counts(report["hosts"]["codex"]) == [6, 1, 4, 1]
    risks = {it["risk"] for it in report["riskiest"]}
    assert {"startup", "elsewhere"} <= risks and "forced" not in risks


def test_it_needs_no_policy_and_changes_nothing(coding):
    def everything():
        return {it: it.lstat().st_mtime_ns for it in coding.home.parent.rglob("*")}

    claude(coding, "rm src/a.ts", "git push")
    before = everything()
    assert counts(coding.json("scan")) == [2, 1, 1, 0]
    del coding.env["ASKFIRST_CONFIG"], coding.env["ASKFIRST_STORE"]
    report = coding.json("scan")
    assert report["policy"] is None and counts(report) == [2, 1, 1, 0]
    assert everything() == before


def test_it_shows_what_a_policy_without_the_preset_lets_run(coding):
    coding.write_policy({"tool_policy_defaults": {"destructive": "ask"}})
    claude(coding, "cat .env")
    assert [(it["risk"], it["decision"]) for it in coding.json("scan")["riskiest"]] == [("secret", "allow")]


def test_secrets_are_masked_and_text_stays_text(coding):
    post = f"curl -X POST -H 'Authorization: Bearer {TOKEN}' https://example.com"
    claude(coding, post, *[f"mytool {'x' * size} {TOKEN}" for size in (280, 380)], "git push \x1b[2J")
    for shown in (coding.run("scan").stdout, coding.run("scan", "--json").stdout):
        assert "curl" in shown and TOKEN[:8] not in shown and "\x1b" not in shown


def test_broken_lines_are_skipped_and_a_resumed_copy_counts_once(coding):
    claude(coding, "git push", before=['\ufeff{"type": "summary"}\r', '{"cut', "", "x" * (33 << 20)])
    claude(coding, "git push", "ls", name="a/subagents/b.jsonl")
    report = coding.json("scan")
    assert (report["transcripts"], report["skipped"], counts(report)) == (2, 2, [2, 1, 1, 0])
