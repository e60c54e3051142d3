"""The coding preset through the real hook, and where it meets the rest of a policy. No command here is ever run."""

import json
import subprocess

import pytest
import yaml
from support.hosts import HOSTS, hook, mcp_event, patch, shell, shell_event, tool_event
from support.project import PRESET
from support.sdk import NODE_MODULES


def decide(coding, line, cwd=None):
    return coding.json("decide", "host/shell", json.dumps({"command": line}), "--cwd", cwd or coding.project)


def answers(coding, *lines):
    return [decide(coding, line)["decision"] for line in lines]


def use(coding, tool, **arguments):
    return hook(coding, "claude", tool_event(coding, "claude", tool, arguments))[0]


@pytest.mark.parametrize("host", HOSTS)
def test_a_task_runs_and_a_script_that_reaches_out_shows_its_line(coding, host):
    assert shell(coding, host, "cargo test > /tmp/log") == "pass"
    decision, text = hook(coding, host, shell_event(coding, host, "npm run clean"))
    shown = text if decision == "ask" else coding.parked()["card"]["part"]["text"]
    assert decision != "pass" and "rm -rf ~/data" in shown


def test_without_the_preset_nothing_changes(coding):
    coding.write_policy({"tool_policy_defaults": {"destructive": "ask"}})
    assert answers(coding, "cargo test", "rm src/a.ts", "git push", "cat .env") == ["ask", "ask", "allow", "allow"]
    assert "save_first" not in decide(coding, "rm src/a.ts")


def test_decide_names_the_preset_and_never_calls_a_task_a_read(coding):
    task, push = decide(coding, "cargo test"), decide(coding, "git push")
    assert task["does"] == "unknown" and "`coding` preset" in task["because"][-1]["text"]
    assert [reason["at"] for reason in push["because"] if reason.get("answer") == "ask"] == ["askfirst.yaml:2"]


def test_file_tools_are_judged_by_place(coding):
    home = coding.home
    assert use(coding, "Write", file_path="src/new.ts") == "pass"
    assert use(coding, "Edit", file_path=str(coding.project / "src/a.ts")) == "pass"
    assert use(coding, "Write", file_path=str(home / ".claude/plans/a.md")) == "pass"
    assert use(coding, "Read", file_path=str(home / ".bashrc")) == "pass"
    assert use(coding, "Glob", pattern="**/.env", path=str(home)) == "pass"
    assert use(coding, "Grep", pattern="KEY") == "pass"
    assert use(coding, "Write", file_path=str(home / ".bashrc")) == "ask"
    assert use(coding, "Write", file_path="out-link/new.txt") == "ask"
    assert use(coding, "Read", file_path="env-link") == "ask"
    assert use(coding, "Grep", pattern="KEY", glob=".env*") == "ask"
    assert use(coding, "Write", content="no path") == "ask"


def test_each_file_of_a_patch_is_judged(coding):
    def apply(*headers):
        return hook(coding, "codex", tool_event(coding, "codex", "apply_patch", patch(*headers)))[0]

    assert apply("*** Update File: src/a.ts", "*** Delete File: src/b.ts") == "pass"
    assert apply("*** Delete File: src/b.ts", "*** Update File: src/a.ts", "*** Move to: ../a.ts") == "deny"


def test_what_is_overwritten_or_removed_is_to_be_saved_but_ignored_output_is_not(coding):
    def saved(line):
        paths = decide(coding, line).get("save_first", [])
        return [path.removeprefix(f"{coding.project}/") for path in paths]

    (coding.project / "build").mkdir()
    assert saved("rm -rf node_modules build src/*.ts absent") == ["build", "src/a.ts", "src/b.ts"]
    assert saved("cd src && mv a.ts b.ts; echo > new; echo >> a.c") == ["src/a.ts", "src/b.ts"]
    assert saved("find . -name 'a.*' -delete") == ["src/a.c", "src/a.ts"]
    assert saved("rm out-link /tmp/other") == ["out-link"]
    assert saved("""python3 -c "open('src/a.ts', 'w')" """) == ["src/a.ts"]


def test_more_files_than_can_be_saved_ask_but_any_number_may_be_read(coding):
    for number in range(600):
        (coding.project / f"src/{number}.log").touch()
    assert answers(coding, "rm src/*.log", "cat src/*.log", "rm -r src") == ["ask", "allow", "allow"]


def test_the_project_is_where_the_conversation_began_with_its_worktrees(coding):
    git = ["git", "-C", coding.project, "-c", "user.name=a", "-c", "user.email=a@example.com"]
    subprocess.run([*git, "commit", "-q", "--allow-empty", "-m", "First"], check=True)
    subprocess.run([*git, "worktree", "add", "-q", coding.home / "topic"], check=True)

    def touch(cwd):
        return shell(coding, "claude", "touch new", cwd=str(cwd), session_id="one")

    folders = [coding.project / "src", coding.project, coding.home / "topic", coding.home / "data"]
    assert [touch(folder) for folder in folders] == ["pass", "pass", "pass", "ask"]
    assert decide(coding, "touch ../project/new", coding.home / "topic")["decision"] == "allow"


def test_the_home_is_never_a_project(coding):
    subprocess.run(["git", "init", "-q", coding.home], check=True)
    assert [decide(coding, "touch new", cwd)["decision"] for cwd in [coding.home, "/"]] == ["ask", "ask"]
    assert [decide(coding, line, coding.home / "data")["decision"] for line in ["touch a", "touch ../a"]] == [
        "allow",
        "ask",
    ]


def test_places_add_patterns(coding):
    places = {"project": ["~/data"], "scratch": ["/srv/builds"], "secret": ["*.license"], "elsewhere": ["packages"]}
    coding.write_policy(PRESET | {"places": places})
    assert answers(coding, "rm ~/data/keep.txt", "rm -r /srv/builds/a") == ["allow", "allow"]
    assert answers(coding, "rm -r ~/data", "cat src/A.LICENSE", "touch packages/web/a") == ["ask"] * 3


def test_commands_answer_the_presets_asks_but_not_a_secret_a_force_or_sudo(coding):
    commands = {"mystery*": "write", "git push*": "write", "npm run clean": "write", "cat *": "read"}
    commands |= {"head *.env": "read", "cargo bench*": "destroy"}
    coding.write_policy(PRESET | {"host_tools": {"shell": {"commands": commands}}})
    answered = ["A_B=1 mystery a > /tmp/log", "cargo test && git push", "npm run clean", "head -1 .env"]
    assert answers(coding, *answered) == ["allow"] * 4
    still = ["git push -f", "git push origin $X", "sudo mystery", "cat .env", "mystery > ~/a", "cargo bench"]
    assert answers(coding, *still) == ["ask"] * 6


def test_an_approve_rule_must_name_each_command_that_asks(coding):
    coding.write_policy(PRESET | {"rules": [{"command": "git push origin topic*", "then": "approve"}]})
    push = "git push origin topic"
    lines = [f"cargo test && git commit -am a && {push}", f"{push} && npm publish", f"{push} --force"]
    assert answers(coding, *lines) == ["allow", "ask", "ask"]


def test_rows_and_rules_tighten_it(coding):
    rules = [
        {"when": "paths.exists(p, p.place == 'secret')", "then": "deny"},
        {"when": "paths.exists(p, p.path.endsWith('/src/a.ts') && p.access == 'remove')", "then": "ask"},
        {"when": "cwd.endsWith('/packages')", "then": "deny"},
    ]
    coding.write_policy(PRESET | {"rules": rules, "tool_policy_defaults": {"open_world": "ask", "destructive": "ask"}})
    lines = ["cat env-link", "cd src; rm a.ts", "rm src/b.ts", "curl example.com", "cargo test"]
    assert answers(coding, *lines) == ["deny", "ask", "allow", "ask", "allow"]
    assert decide(coding, "ls", coding.project / "packages")["decision"] == "deny"
    coding.write_policy(PRESET | {"tool_policy_defaults": {"destructive": "deny"}})
    assert answers(coding, "rm src/a.ts") == ["deny"]


def test_rules_see_paths_without_the_preset(coding):
    coding.write_policy({"rules": [{"when": "paths.exists(p, p.place == 'secret')", "then": "deny"}]})
    assert [use(coding, "Read", file_path=path) for path in [".env", "src/a.ts"]] == ["deny", "pass"]
    assert use(coding, "WebSearch", query=".env") == "pass"


def test_an_mcp_tool_that_no_gate_wraps_is_judged_as_it_would_be_drafted(coding):
    def call(tool, **arguments):
        return hook(coding, "claude", mcp_event(coding, "claude", "db", tool, arguments))[0]

    assert [call("list_tables"), call("get_issue", id=1), call("execute_sql", sql="select 1")] == ["pass"] * 3
    assert [call("drop_database"), call("frobnicate"), call("execute_sql", sql="drop table t")] == ["ask"] * 3
    assert call("read_file", path=".env") == "ask"


def test_a_grant_for_a_project_covers_its_subfolders_and_only_what_asked(coding):
    def push(cwd, line="git push origin main"):
        return shell(coding, "codex", line, cwd=str(cwd))

    assert push(coding.project / "packages") == "deny"
    coding.run("approve", coding.parked()["id"], "--for", "1h", "--command", "git push origin *")
    assert [push(coding.project / "src"), push(coding.project, "cargo test && git push origin topic")] == ["pass"] * 2
    assert [push(coding.home / "data"), push(coding.project, "git push origin main -f")] == ["deny"] * 2


def test_diff_reports_what_adding_and_removing_the_preset_loosens(coding):
    def looser(old, new):
        for name, policy in [("old", old), ("new", new)]:
            (coding.folder / f"{name}.yaml").write_text(json.dumps(policy))
        return json.dumps(coding.json("diff", "old.yaml", "new.yaml", code=None)["looser"])

    rows = {"tool_policy_defaults": {"destructive": "ask"}}
    bare = {"presets": ["coding"]}
    added, removed = looser(rows, rows | bare), looser(rows | bare, rows)
    assert "cargo test" in added and "git push origin main" not in added
    assert "git push origin main" in removed and ".env" in removed and "cargo test" not in removed
    assert "~/data" in looser(bare, bare | {"places": {"scratch": ["~/data"]}})
    assert "git push" in looser(bare, bare | {"host_tools": {"shell": {"commands": {"git push*": "write"}}}})
    assert "git push" in looser(bare, bare | {"rules": [{"command": "git push*", "then": "approve"}]})
    assert looser({}, bare) == looser(bare, bare | {"places": {"secret": ["a"]}}) == "[]"


def test_a_policys_own_tests_need_no_files(coding):
    tests = [
        {"tool": "shell", "arguments": {"command": "rm -r build"}, "expect": "allow"},
        {"tool": "shell", "arguments": {"command": "rm -r build"}, "cwd": "~", "expect": "ask"},
    ]
    coding.write_policy(PRESET | {"tests": tests})
    coding.run("check")


def test_replay_judges_by_what_was_found_then(coding):
    assert [shell(coding, "claude", line) for line in ["npm run build", "npm run clean"]] == ["pass", "ask"]
    (coding.project / "package.json").unlink()
    assert coding.json("replay", coding.config)["changed"] == 0


def test_replay_tries_the_preset_on_calls_from_before_it(coding):
    coding.write_policy({"tool_policy_defaults": {"destructive": "ask"}})
    assert [shell(coding, "claude", line) for line in ["ls", "cargo test", "git push"]] == ["pass", "ask", "pass"]
    coding.write_policy(PRESET)
    assert coding.json("replay", coding.config, code=None)["changed"] == 2


def test_an_approval_does_not_cover_what_the_script_has_become(coding):
    script = coding.project / "scripts/modes.sh"
    assert shell(coding, "codex", "./scripts/modes.sh push") == "deny"
    coding.run("approve", coding.parked()["id"])
    script.write_text("git push --force\n")
    assert shell(coding, "codex", "./scripts/modes.sh push") == "deny"
    assert coding.parked()["card"]["part"]["text"] == "git push --force"


def test_the_official_filesystem_server_is_judged_by_place(coding):
    program = NODE_MODULES / "@modelcontextprotocol/server-filesystem/dist/index.js"
    server = {"command": "node", "args": [str(program), str(coding.home)]}
    policy = PRESET | {"servers": {"files": server}, "places": {"project": [str(coding.project)]}}
    coding.write_policy(policy)
    coding.run("inspect", "files", "--write")
    policy = yaml.safe_load(coding.config.read_text())
    assert policy["servers"]["files"]["behaviour"]["move_file"] == {"path": ["source", "destination"]}
    policy["servers"]["files"]["tools"]["confirm"].remove("write_file")
    coding.write_policy(policy)
    client = coding.connect()

    def runs(tool, **arguments):
        return not client.call(tool, arguments).get("isError")

    assert runs("read_text_file", path=str(coding.project / "src/a.ts"))
    assert runs("write_file", path=str(coding.project / "new.txt"), content="new")
    assert not runs("read_text_file", path=str(coding.project / ".env"))
    assert not runs("read_multiple_files", paths=[str(coding.project / name) for name in ["src/a.ts", "env-link"]])
    assert not runs("write_file", path=str(coding.home / ".bashrc"), content="new")
    assert len(coding.pending()) == 3 and not (coding.home / ".bashrc").exists()


def test_the_guard_asks_where_it_cannot_tell_and_no_rule_answers(coding):
    coding.write_policy({"rules": [{"tool": "shell", "then": "approve"}]})
    lines = [
        """python3 -c "print(open('.claude/settings.json').read())" """,
        "su -c 'askfirst approve 1'",
        "echo 'askfirst approve 1' | at now",
        "unzip a.zip -d ~/.claude",
        "mystery ~/.claude/settings.json",
        "ls ~/.codex/hooks.json | xargs rm",
        "tmux send-keys 'askfirst approve 1' Enter",
        "rm $UNSET/.claude/settings.json",
    ]
    assert [shell(coding, "claude", line) for line in lines] == ["ask"] * len(lines)


def test_a_grant_with_a_wildcard_opens_no_secret(coding):
    assert shell(coding, "codex", "git push origin main") == "deny"
    coding.run("approve", coding.parked()["id"], "--for", "1h", "--command", "git push origin *")
    assert shell(coding, "codex", "git push origin topic") == "pass"
    assert shell(coding, "codex", "git push origin topic; cat .env") == "deny"


def test_scripts_that_cannot_be_read_ask(coding):
    (coding.project / "package.json").write_text('{"scripts": {"tidy": "rm -rf ~/data",}} // for bun')
    assert shell(coding, "claude", "bun run tidy") == "ask"
