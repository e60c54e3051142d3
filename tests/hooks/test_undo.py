"""Files are saved before a call changes them, and `askfirst undo` puts them back. The tests make the changes."""

import json
import os
import shutil
import stat
import subprocess

import pytest
from support import binary, call_of
from support.hosts import hook, patch, shell, shell_event, tool_event
from support.project import make_project
from support.sdk import NODE_MODULES

PRESET = {"presets": ["coding"], "approvals": {"hold": "0s", "notify": False}}


@pytest.fixture
def coding(workspace):
    workspace.write_policy(PRESET)
    workspace.project = workspace.home / "project"
    make_project(workspace.project, workspace.home)
    workspace.copies = workspace.home / ".local/share/askfirst/undo"
    return workspace


def undo(coding, *args, code=0, cwd=None):
    """With no git on the path."""
    run = {"env": coding.env | {"PATH": ""}, "cwd": cwd or coding.project, "stdin": subprocess.DEVNULL}
    done = subprocess.run([binary(), "undo", *args], capture_output=True, text=True, check=False, **run)
    assert done.returncode == code, done.stdout + done.stderr
    return done.stdout + done.stderr


def steps(coding, **options):
    return json.loads(undo(coding, "--list", "--json", **options))


def contents(folder):
    def held(path):
        return os.readlink(path) if path.is_symlink() else path.is_file() and path.read_bytes()

    return {path.relative_to(folder): (path.lstat().st_mode, held(path)) for path in folder.rglob("*")}


def test_a_removed_folder_comes_back_with_its_bytes_modes_and_links(coding):
    src = coding.project / "src"
    (src / "empty").mkdir(mode=0o750)
    (src / "run é.sh").write_bytes(b"\xff\x00\r\n")
    (src / "run é.sh").chmod(0o751)
    (src / "data").symlink_to(coding.home / "data")
    (src / "node_modules").mkdir()
    before = contents(coding.project)
    (src / "node_modules/big.js").write_text("output")

    assert shell(coding, "claude", "rm -r src") == "pass"
    shutil.rmtree(src)
    assert "add --yes" in undo(coding, code=2) and not src.exists()
    undo(coding, "--yes", cwd=coding.project / "scripts")
    (src / "node_modules").mkdir()
    assert contents(coding.project) == before, "nothing else is touched, in the repository or beside it"


def test_an_undo_deletes_nothing_and_can_be_undone(coding):
    edited, added = coding.project / "src/a.ts", coding.project / "src/new.ts"
    assert shell(coding, "claude", "rm -r src") == "pass"
    edited.write_text("later\n")
    added.write_text("new\n")
    assert "replace    src/a.ts" in undo(coding, "--yes")
    assert (edited.read_text(), added.read_text()) == ("a\n", "new\n")
    undo(coding, "--yes")
    assert edited.read_text() == "later\n"
    undo(coding, steps(coding)[-1]["id"], "--yes")
    assert edited.read_text() == "a\n"


@pytest.mark.parametrize(
    ("host", "tool", "arguments"),
    [
        ("claude", "Write", {"file_path": "src/a.ts", "content": ""}),
        ("claude", "Edit", {"file_path": "a-link", "old_string": "a", "new_string": "b"}),
        ("codex", "apply_patch", patch("*** Delete File: src/a.ts")),
        ("gemini", "run_shell_command", {"command": "cd src && sed -i s/a/b/ a.*s"}),
        ("codex", "Bash", {"command": "echo x > a-link"}),
    ],
)
def test_each_way_of_changing_a_file_saves_it_even_without_git(coding, host, tool, arguments):
    shutil.rmtree(coding.project / ".git")
    (coding.project / "a-link").symlink_to("src/a.ts")
    assert hook(coding, host, tool_event(coding, host, tool, arguments))[0] == "pass"
    (coding.project / "src/a.ts").write_text("changed")
    undo(coding, "--yes")
    assert (coding.project / "src/a.ts").read_text() == "a\n"


def test_what_changes_no_file_of_the_project_saves_nothing(coding):
    for line in ["cat src/a.ts", "echo x > new.txt", "rm -rf node_modules", "rm /tmp/askfirst-none"]:
        assert shell(coding, "claude", line) == "pass"
    assert not coding.copies.exists()
    assert "nothing has been saved" in undo(coding, "--yes", code=1)


def test_copies_are_private_and_the_list_holds_no_secret_or_control(coding):
    (coding.project / "src/\x1b[2J").write_text("x")
    assert shell(coding, "claude", "TOKEN=hunter2 true; rm -r src") == "pass"
    assert not any(path.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO) for path in coding.copies.glob("undo_*/**/*"))
    assert stat.S_IMODE(coding.copies.stat().st_mode) == 0o700
    shutil.rmtree(coding.project / "src")
    shown = undo(coding, "--list") + undo(coding, "--yes")
    assert "rm -r src" in shown and "hunter2" not in shown and "\x1b" not in shown


def test_the_default_is_this_projects_newest_step(coding):
    first = coding.project
    shell(coding, "claude", "rm src/a.ts")
    coding.project = coding.home / "other"
    coding.project.mkdir()
    (coding.project / "b").write_text("b")
    shell(coding, "claude", "rm b")
    assert [step["summary"] for step in steps(coding, cwd=first)] == ["rm src/a.ts"]
    assert len(steps(coding, cwd=coding.home)) == 2
    undo(coding, "--yes", cwd=coding.home, code=1)


@pytest.mark.parametrize("trouble", ["too large", "no room"])
def test_a_call_whose_files_cannot_be_saved_asks_and_no_rule_answers(coding, trouble):
    coding.write_policy(PRESET | {"rules": [{"name": "all", "tool": "shell", "then": "approve"}]})
    if trouble == "too large":
        os.truncate(coding.project / "src/a.ts", 300 << 20)
    else:
        coding.copies.parent.mkdir(parents=True)
        coding.copies.touch()
    decision, text = hook(coding, "claude", shell_event(coding, "claude", "rm src/a.ts"))
    assert decision == "ask" and "cannot be saved" in text

    assert shell(coding, "codex", "rm src/a.ts") == "deny"
    coding.run("approve", coding.parked()["id"])
    assert shell(coding, "codex", "rm src/a.ts") == "pass"


def test_a_waiting_call_saves_its_files_as_they_are_when_it_runs(coding):
    line, file = "rm src/a.ts && git push", coding.project / "src/a.ts"
    assert shell(coding, "codex", line) == "deny" and steps(coding) == []
    coding.run("approve", coding.parked()["id"])
    file.write_text("newest")
    assert shell(coding, "codex", line) == "pass" and len(steps(coding)) == 1
    file.unlink()
    undo(coding, "--yes")
    assert file.read_text() == "newest"


def test_an_approval_does_not_cover_files_that_can_no_longer_be_saved(coding):
    line = "rm src/a.ts && git push"
    shell(coding, "codex", line)
    coding.run("approve", coding.parked()["id"])
    os.truncate(coding.project / "src/a.ts", 300 << 20)
    assert shell(coding, "codex", line) == "deny"
    assert "cannot be saved" in json.dumps(coding.parked()["because"])


def test_files_are_saved_before_the_hosts_own_prompt(coding):
    assert shell(coding, "claude", "rm src/a.ts && git push") == "ask"
    assert [step["files"] for step in steps(coding)] == [[str(coding.project / "src/a.ts")]]


def test_a_write_through_the_official_filesystem_server_can_be_undone(coding):
    program = NODE_MODULES / "@modelcontextprotocol/server-filesystem/dist/index.js"
    behaviour = {"write_file": {"does": "write", "path": "path"}}
    files = {"command": "node", "args": [str(program), str(coding.project)], "behaviour": behaviour}
    coding.write_policy(PRESET | {"servers": {"files": files}})
    coding.folder = coding.project
    file = coding.project / "src/a.ts"
    client = coding.connect()
    assert not client.call("write_file", {"path": str(file), "content": "lost"}).get("isError")
    assert file.read_text() == "lost"
    undo(coding, "--yes")
    assert file.read_text() == "a\n"

    os.truncate(file, 300 << 20)
    assert call_of(client.call("write_file", {"path": str(file), "content": "lost"}))["status"] == "pending"


def test_a_named_file_among_output_comes_back_and_a_call_that_never_ran_is_passed_over(coding):
    edited = coding.project / "node_modules/left/index.js"
    edited.write_text("by hand")
    assert shell(coding, "claude", "rm node_modules/left/index.js") == "pass"
    edited.unlink()
    assert shell(coding, "claude", "rm src/a.ts") == "pass"
    undo(coding, "--yes")
    assert edited.read_text() == "by hand"
