"""`askfirst allow`, and its key in the inbox. No command here is ever run."""

import pytest
from support import wait_until
from support.hosts import hook, shell, tool_event
from support.terminal import Terminal


def answers(coding, *lines, **more):
    return [shell(coding, "claude", line, **more) for line in lines]


def test_a_pattern_answers_its_ask_and_no_other(coding):
    assert answers(coding, "git push origin feature/a") == ["ask"]
    shown = coding.run("allow", "git push origin feature/*").stdout
    assert "looser:" in shown and "git push origin feature/*" in shown
    assert answers(coding, "git push origin feature/a", "cargo test && git push origin feature/b") == ["pass"] * 2
    others = ["git push origin main", "git push origin feature/a --force", "sudo git push origin feature/a"]
    assert answers(coding, *others, "git push origin feature/a; npm publish") == ["ask"] * 4


@pytest.mark.parametrize(("mark", "newline"), [("", "\n"), ("\ufeff", "\r\n")])
def test_patterns_add_up_and_the_file_keeps_its_layout(coding, mark, newline):
    before = (mark + coding.config.read_text().replace("\n", newline)).encode()
    coding.config.write_bytes(before)
    for pattern in ("git push*", "gh pr create*", "git push*"):
        coding.run("allow", pattern)
    after = coding.config.read_bytes()
    assert after.startswith(before) and after.count(b"git push*") == 1
    assert answers(coding, "git push && gh pr create --fill") == ["pass"]
    coding.run("check")


def test_a_project_pattern_holds_in_its_subfolders_only(coding):
    coding.folder = coding.project / "src"
    coding.run("allow", "mytool *", "--project")
    sibling = coding.home / "it's mine too"
    sibling.mkdir()
    folders = [coding.project, coding.project / "packages/web", sibling, coding.project / ".." / sibling.name]
    assert [shell(coding, "claude", "mytool go", cwd=str(it)) for it in folders] == ["pass", "pass", "ask", "ask"]


def test_the_home_is_no_project(coding):
    coding.folder = coding.home
    assert "no project" in coding.run("allow", "mytool *", "--project", code=2).stderr


def test_a_secret_runs_only_if_the_pattern_names_it(coding):
    coding.run("allow", "cat *")
    assert answers(coding, "cat .env") == ["ask"]
    assert "secret" in coding.run("allow", "cat .env").stderr
    assert answers(coding, "cat .env", "cat server.key") == ["pass", "ask"]


def test_a_script_may_be_named_by_its_path(coding):
    coding.run("allow", "./scripts/modes.sh push")
    assert answers(coding, "./scripts/modes.sh push") == ["pass"]


def test_it_answers_a_policy_without_the_preset(coding):
    coding.write_policy({"tool_policy_defaults": {"destructive": "ask", "open_world": "ask"}})
    assert answers(coding, "cargo test", "git push") == ["ask"] * 2
    coding.run("allow", "cargo test*")
    coding.run("allow", "git push")
    assert answers(coding, "cargo test --all", "git push") == ["pass"] * 2


@pytest.mark.parametrize("pattern", ["", "*", "sudo apt install *", "git push --force*", "terraform destroy*"])
def test_a_pattern_that_would_not_work_is_refused(coding, pattern):
    before = coding.config.read_bytes()
    coding.run("allow", pattern, code=1)
    assert coding.config.read_bytes() == before


def test_a_dry_run_writes_nothing(coding):
    before = coding.config.read_bytes()
    assert "looser:" in coding.run("allow", "git push*", "--dry-run").stdout
    assert coding.config.read_bytes() == before


def test_an_agent_may_look_but_not_allow(coding):
    lines = ["askfirst allow 'git push*'", "askfirst suggest --json", "askfirst scan"]
    assert answers(coding, *lines) == ["deny", "pass", "pass"]


def test_the_inbox_approves_and_writes_a_pattern(coding):
    def push(branch):
        return hook(coding, "codex", tool_event(coding, "codex", "Bash", {"command": f"git push origin {branch}"}))[0]

    assert push("topic-a") == "deny"
    call = coding.parked()
    inbox = Terminal(coding, "inbox")
    try:
        for shown, typed in [
            ("p allow", "p"),
            ("[git push origin topic-a]", "git push origin topic-*\n"),
            ("Only in", "\n"),
            ("write this into the policy?", "y\n"),
        ]:
            inbox.sees(shown)
            inbox.type(typed)
        wait_until(lambda: "topic-*" in coding.config.read_text())
    finally:
        inbox.close()
    assert coding.status(call["id"]) == "approved"
    assert [push("topic-a"), push("topic-b"), push("main")] == ["pass", "pass", "deny"]


def test_what_an_agent_has_read_adds_no_doubtful_change(coding):
    coding.write_policy({"presets": ["coding"], "tool_policy_defaults": {"leaking": "ask"}})
    shown = coding.run("allow", "git push origin feature/*").stdout
    assert "1 looser:" in shown and "having read" not in shown
