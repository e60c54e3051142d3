"""The guide's commands and code, as they stand. Installing needs the network, so the packages' own tests try that."""

import os

import pytest
from support.guide import follow
from support.python_sdk import OFFLINE, PYTHON
from support.typescript_sdk import MODULES, NODE_OFFLINE, install

WITH_PYTHON = OFFLINE | {"PATH": f"{PYTHON.parent}{os.pathsep}{OFFLINE['PATH']}"}


def test_in_python(workspace):
    follow("own-agent.md", workspace, skip_sections=["In TypeScript"], skip_blocks=["pip install"], env=WITH_PYTHON)


def test_in_typescript(workspace, packed):
    programs = install(packed(), workspace.folder / "project") / "node_modules/.bin"
    programs.mkdir()
    (programs / "tsx").symlink_to(MODULES / ".bin/tsx")
    follow("own-agent.md", workspace, skip_sections=["In Python"], skip_blocks=["npm install"], env=NODE_OFFLINE)


def test_the_runner_notices_output_that_the_page_does_not_show(workspace):
    without_approval = ["pip install", "askfirst approve"]
    with pytest.raises(AssertionError, match="Refunded 200 on A-17"):
        follow(
            "own-agent.md", workspace, skip_sections=["In TypeScript"], skip_blocks=without_approval, env=WITH_PYTHON
        )
