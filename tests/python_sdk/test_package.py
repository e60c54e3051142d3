"""The Python package as its users get it: the wheel, its types and the examples."""

import subprocess
import sys

import pytest
from support import ROOT
from support.python_sdk import OFFLINE, PACKAGE, PYTHON

EXAMPLES = ROOT / "examples/python"


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize("example", sorted(EXAMPLES.glob("*.py")), ids=lambda path: path.stem)
def test_an_example_pauses_and_a_later_run_finishes_it(example, workspace, serve):
    workspace.write_policy((EXAMPLES / "askfirst.yaml").read_text())
    server = serve()
    env = OFFLINE | {"ASKFIRST_URL": server.url, "ASKFIRST_KEY": server.key("owner", "support").key}

    first = run(PYTHON, example, env=env, cwd=workspace.folder)
    call = workspace.parked()
    assert first == f"Waiting for {call['id']}\n"
    workspace.run("approve", call["id"], "--arguments", '{"order": "A-17", "amount": 200}')

    second = run(PYTHON, example, env=env, cwd=workspace.folder)
    assert second.startswith("Paying back 200 on A-17\n") and second.endswith("Refunded 200.\n")
    assert workspace.status(call["id"]) == "succeeded"


def test_the_package_builds_installs_and_imports_without_a_framework(tmp_path):
    run(PYTHON, "-m", "hatchling", "build", "--target", "sdist", "--directory", tmp_path, cwd=PACKAGE)
    [source], site = tmp_path.glob("*.tar.gz"), tmp_path / "site"
    offline = ["--no-index", "--no-deps", "--no-build-isolation", "--no-cache-dir", "--disable-pip-version-check"]
    run(PYTHON, "-m", "pip", "install", *offline, "--target", site, source)

    found = run(sys.executable, "-c", "import askfirst; print(askfirst.__file__)", env={"PYTHONPATH": str(site)})
    assert found.strip() == str(site / "askfirst/__init__.py")
    assert (site / "askfirst/py.typed").exists()
