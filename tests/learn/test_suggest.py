"""`askfirst suggest`. No command here is ever run."""

import json

from support.hosts import output_of, shell, shell_event


def answer(coding, verb, *lines):
    """Codex has no prompt, so each call is parked; its retry uses the approval up."""
    for line in lines:
        assert shell(coding, "codex", line) == "deny"
        coding.run(verb, coding.parked()["id"])
        if verb == "approve":
            assert shell(coding, "codex", line) == "pass"


def suggested(coding):
    return {it["pattern"]: it for it in coding.json("suggest")["suggestions"]}


def test_a_repeated_approval_is_proposed_until_it_is_allowed(coding):
    answer(coding, "approve", "mytool sync", "cargo test && mytool sync", "npm publish")
    [(pattern, found)] = suggested(coding).items()
    assert (pattern, found["approvals"], found["project"]) == ("mytool sync", 2, str(coding.project))
    assert "askfirst allow 'mytool sync' --project" in coding.run("suggest").stdout
    coding.run("allow", pattern, "--project")
    assert suggested(coding) == {}


def test_approvals_in_the_hosts_own_prompt_count(coding):
    for number, branch in enumerate(["a", "b", "c"]):
        line, ids = f"git push origin feature/{branch}", {"session_id": "s", "tool_use_id": f"t{number}"}
        assert shell(coding, "claude", line, **ids) == "ask"
        output_of(coding, "claude", shell_event(coding, "claude", line, hook_event_name="PostToolUse", **ids))
    assert list(suggested(coding)) == ["git push origin feature/*"]


def test_no_star_covers_what_was_rejected_or_what_discards(coding):
    answer(coding, "approve", *[f"git push origin {it}" for it in "abc"], *[f"rm -r ~/data/{it}" for it in "abc"])
    assert list(suggested(coding)) == ["git push origin *"]
    answer(coding, "reject", "git push origin main")
    assert suggested(coding) == {}


def test_nothing_forced_secret_or_privileged_is_proposed(coding):
    lines = ["git push --force", "cat .env", "sudo mytool sync", "mytool login --password hunter2hunter2"]
    answer(coding, "approve", *lines, *lines)
    assert suggested(coding) == {}


def test_the_hosts_allow_lists_give_their_narrow_entries(coding):
    broad = ["Bash", "Bash(*)", "Bash(rm:*)", "Bash(rm -rf:*)", "Bash(curl:*)", "Bash(python3:*)", "Bash(git:*)"]
    broad += [f"Bash({program}:*)" for program in ("gh", "npm", "docker", "kubectl", "aws", "bash", "ssh")]
    never = ["Bash(sudo apt:*)", "Bash(git push --force:*)", "Bash(cat .env)", "Bash(cargo test:*)", "Read(**)"]
    files = {
        coding.home / ".claude/settings.json": ["Bash(gh pr create:*)", *broad, *never],
        coding.project / ".claude/settings.local.json": ["Bash(mytool *)"],
    }
    for path, entries in files.items():
        path.parent.mkdir()
        path.write_text(json.dumps({"permissions": {"allow": entries}}))
    rules = coding.home / ".codex/rules/default.rules"
    rules.parent.mkdir(parents=True)
    rules.write_text(
        'prefix_rule(pattern=["git", "push"], decision="allow")\n'
        'prefix_rule(pattern=["npm", "publish"], decision="forbidden")\n'
    )
    projects = {pattern: it["project"] for pattern, it in suggested(coding).items()}
    assert projects == {"gh pr create*": None, "git push*": None, "mytool *": str(coding.project)}
    assert not coding.store.exists()


def test_no_wildcard_stands_for_a_verb_or_for_what_is_deleted(coding):
    kinds = [
        "kubectl delete pod",
        "kubectl delete job",
        "kubectl delete cm",
        "gh pr merge",
        "gh pr close",
        "gh pr edit",
    ]
    answer(coding, "approve", *[f"{start} 1" for start in kinds])
    assert list(suggested(coding)) == []
