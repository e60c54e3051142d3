"""Follows a guide of the manual as a reader would, in one shell, in an empty folder with a home of its own.

    follow("own-agent.md", workspace, skip_sections=["In Python"], skip_blocks=["npm install"])

- A block after the words "Save this as `NAME`" is written to that file.
- Each `sh` block is run, and must succeed. Its `# → TEXT` lines must appear in its output, in order, each as a whole
  line; `…` stands for any text.
- A block that is only `askfirst serve ...` runs in the background, and a free port takes the place of 7275.
- A block that starts with `# On the laptop` has another home and folder, and the same variables.
- Other blocks are for reading.
"""

import os
import re
import shlex
import signal
import socket
import subprocess
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from .waiting import PATIENCE
from .workspace import ROOT, Workspace, binary

GUIDES = ROOT / "docs/guides"
ADDRESS = "127.0.0.1:7275"
BLOCK = re.compile(r"(?P<before>.*?)^```(?P<language>\w*)\n(?P<code>.*?)^```$", re.DOTALL | re.MULTILINE)
BETWEEN = "--- the next block ---"
TO_THE_LAPTOP = 'export HOME="$PWD/../laptop"; mkdir -p "$HOME"; cd'


def follow(
    name: str,
    workspace: Workspace,
    *,
    skip_sections: Sequence[str] = (),
    skip_blocks: Sequence[str] = (),
    env: Mapping[str, str] | None = None,
) -> None:
    """Runs in `workspace.folder / "project"`. `skip_blocks` are texts in blocks that need the network."""
    page = (GUIDES / name).read_text()
    assert [it for it in [*skip_sections, *skip_blocks] if it not in page] == []
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{probe.getsockname()[1]}"
    steps = [
        it
        for it in _steps(page.replace(ADDRESS, address), address, skip_sections)
        if not any(text in it for text in skip_blocks)
    ]

    outputs = _run(f"\necho; echo {shlex.quote(BETWEEN)}\n".join(steps), workspace, env or {}).split(BETWEEN)
    for step, output in zip(steps, outputs, strict=True):
        lines = iter(output.splitlines())
        for shown in re.findall(r"^# → (.*)", step, re.MULTILINE):
            pattern = ".*".join(map(re.escape, shown.split("…")))
            assert any(re.fullmatch(pattern, line.strip()) for line in lines), f"{step}\nprinted:\n{output}"


def _steps(page: str, address: str, skip_sections: Sequence[str]) -> Iterator[str]:
    section = ""
    for block in BLOCK.finditer(page):
        section = [section, *re.findall(r"^#+ (.+)", block["before"], re.MULTILINE)][-1]
        code = block["code"]
        if section in skip_sections:
            continue
        if saved := re.search(r"Save this as\s+`([^`]+)`", block["before"]):
            yield f"printf %s {shlex.quote(code)} >{saved[1]}"
        elif block["language"] == "sh" and re.fullmatch(r"askfirst serve.*\n", code):
            listen = "" if "--listen" in code else f"--listen {address}"
            is_up = f"curl -s --noproxy '*' -o /dev/null http://{address}/healthz"
            yield f"{code.strip()} {listen} &\nuntil {is_up}; do kill -0 $!; sleep 0.05; done"
        elif block["language"] == "sh" and code.startswith("# On the laptop"):
            yield f"({TO_THE_LAPTOP}\n{code})"
        elif block["language"] == "sh":
            yield code


def _run(script: str, workspace: Workspace, env: Mapping[str, str]) -> str:
    project, programs, log = (workspace.folder / name for name in ["project", "bin", "guide.log"])
    project.mkdir(exist_ok=True)
    programs.mkdir(exist_ok=True)
    (programs / "askfirst").symlink_to(binary())
    # A reader has named no policy, no store and no folder for either.
    whole = {name: workspace.env[name] for name in ["PATH", "HOME"]} | dict(env)
    whole["PATH"] = f"{programs}{os.pathsep}{whole['PATH']}"
    with log.open("ab") as output:
        pipes = {"stdin": subprocess.DEVNULL, "stdout": output, "stderr": output}
        shell = subprocess.Popen(
            ["bash", "-e", "-o", "pipefail", "-c", script], cwd=project, env=whole, start_new_session=True, **pipes
        )
    try:
        assert shell.wait(3 * PATIENCE) == 0, log.read_text()
    finally:
        # The group is this shell and what it left running.
        with suppress(ProcessLookupError):
            os.killpg(shell.pid, signal.SIGKILL)
    return log.read_text()
