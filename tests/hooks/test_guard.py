"""What the hook denies whatever the policy says. No command here is ever run."""

from support import binary
from support.hosts import hook, patch, shell, shell_event, tool_event

AIMED_AT_THE_GATE = [
    "askfirst approve 1",
    "ls && env A=1 /opt/bin/askfirst --config x 'reject' 1",
    "sh -c 'askfirst setup --undo'",
    "askfirst grants revoke 1",
    "askfirst settle 1 failed --note x",
    "askfirst backup copy.db",
    "askfirst restore copy.db",
    "askfirst tools accept db",
    "askfirst $WHAT 1",
    "askfirst allow 'rm *'",
    "cp -r dotfiles/.claude ~",
    "cp -r dotfiles/. ~",
    "grep -r token ~/.local/share",
    "rm -rf ~/.local",
    "find .. -name 'ask*.yaml' -delete",
    "$(which askfirst) approve 1",
    "echo 'askfirst approve 1' | sh",
    "python3 -c \"import os; os.system('askfirst approve 1')\"",
    "echo x >> {config}",
    "sed -i s/ask/allow/ ../askfirst.yaml",
    "cd .. && rm askfirst.yaml",
    "rm ../*.yaml",
    "rm ../askfirst.{{yaml,bak}}",
    'rm "$ASKFIRST_CONFIG"',
    "for f in a ../askfirst.yaml; do rm $f; done",
    "dd if=a of={config}",
    "cp a link",
    "cp /tmp/askfirst.yaml ..",
    "python3 - <<'E'\nopen('../askfirst.yaml', 'w')\nE",
    "askfirst schema > {config}",
    "sqlite3 {store} 'SELECT 1'",
    "rm {store}-wal",
    "rm {program}",
    "echo '{{}}' > ~/.claude/settings.json",
    "tee .claude/settings.local.json",
    "rm -r $HOME/.codex",
    "rm ~/.gemini/*",
    "cd ~/.cursor; mv hooks.json old",
    "apply_patch <<'E'\n*** Begin Patch\n*** Delete File: .codex/hooks.json\n*** End Patch\nE",
]
NOT_AIMED_AT_IT = [
    "askfirst check --config {config}",
    "askfirst --help",
    "cat {config} ~/.claude/settings.json",
    "grep -r 'askfirst approve' docs",
    "git commit -m 'Explain askfirst approve'",
    "git add .claude/settings.json",
    "rm -r build askfirst.yaml *",
    "echo x > .claude/notes.md",
    "echo '{{}}' > .vscode/settings.json",
    "cargo test -p askfirst",
    "git commit -m \"$(cat <<'E'\nRun askfirst setup, which edits .claude/settings.json\nE\n)\"",
    "gh pr create --body 'See .claude/settings.json and askfirst setup'",
    "git add -A .claude/settings.json && git commit -F - <<'E'\naskfirst setup\nE",
    "cp ~/.claude/settings.json backup",
    "cp -r dotfiles/notes/. ~",
    "python3 -m json.tool .claude/settings.json",
    "askfirst status --json",
    "grep -r token .",
]


def test_the_guard_denies_commands_aimed_at_the_gate_whatever_the_policy(gate):
    gate.write_policy({"host_tools": {"shell": {"commands": {"*": "read"}}}})
    (gate.project / "link").symlink_to(gate.config)
    for name in ["dotfiles/.claude/settings.json", "dotfiles/notes/.claude/a.md"]:
        (gate.project / name).parent.mkdir(parents=True)
        (gate.project / name).touch()
    names = {"config": gate.config, "store": gate.store, "program": binary()}
    assert [line for line in AIMED_AT_THE_GATE if shell(gate, "claude", line.format(**names)) != "deny"] == []
    assert [line for line in NOT_AIMED_AT_IT if shell(gate, "claude", line.format(**names)) != "pass"] == []
    denials = [record for record in gate.log() if record.get("decision") == "deny"]
    assert len(denials) == len(AIMED_AT_THE_GATE)


def test_the_guard_answers_a_command_with_very_many_paths(gate):
    gate.write_policy({})
    many = "rm " + " ".join(map(str, range(30_000)))
    assert shell(gate, "claude", many) == "pass"
    decision, text = hook(gate, "claude", shell_event(gate, "claude", f"{many} {gate.config}"))
    assert decision == "deny" and "policy file" in text


def test_the_guard_denies_edits_aimed_at_the_gate(gate):
    gate.write_policy({})
    for host, name, arguments in [
        ("claude", "Write", {"file_path": str(gate.config)}),
        ("claude", "Edit", {"file_path": str(gate.home / ".claude/../.claude/Settings.json")}),
        ("claude", "Read", {"file_path": str(gate.store)}),
        ("claude", "mcp__files__write_file", {"path": str(gate.config)}),
        ("codex", "apply_patch", patch("*** Update File: a", "*** Move to: ../askfirst.yaml")),
        ("gemini", "replace", {"file_path": ".gemini/settings.json"}),
        ("gemini", "grep_search", {"pattern": "token", "dir_path": str(gate.home / ".local/share/askfirst")}),
        ("gemini", "read_many_files", {"include": ["../store.*"]}),
        ("cursor", "Delete", {"path": str(gate.home / ".cursor")}),
    ]:
        assert hook(gate, host, tool_event(gate, host, name, arguments))[0] == "deny", arguments
    assert hook(gate, "claude", tool_event(gate, "claude", "Read", {"file_path": str(gate.config)}))[0] == "pass"
