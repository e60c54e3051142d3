"""The TypeScript package as its users get it from `npm pack`, outside the checkout: client, types and examples."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support import ROOT
from support.python_sdk import POLICY
from support.typescript_sdk import NODE_OFFLINE, add_frameworks, install

EXAMPLES = ROOT / "examples/typescript"


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def env_of(server):
    return NODE_OFFLINE | {"ASKFIRST_URL": server.url, "ASKFIRST_KEY": server.key("owner", "support").key}


@pytest.fixture(scope="module")
def examples(packed, tmp_path_factory):
    project = add_frameworks(install(packed(), tmp_path_factory.mktemp("examples")))
    for path in [*EXAMPLES.glob("*.ts"), EXAMPLES / "tsconfig.json"]:
        shutil.copy(path, project)
    return project


def test_the_client_works_with_no_other_package(packed, workspace, serve):
    project = install(packed(), workspace.folder / "project")
    assert [path.name for path in (project / "node_modules").glob("[!.]*")] == ["askfirst"]
    workspace.write_policy(POLICY)
    server = serve()
    tests = shutil.copy(Path(__file__).with_name("client.test.mjs"), project)
    assert "# fail 0" in run(
        "node", "--test-reporter=tap", tests, env=env_of(server) | {"MANAGER_KEY": server.key("owner").key}
    )


@pytest.mark.parametrize("example", sorted(path.name for path in EXAMPLES.glob("*.ts")))
def test_an_example_pauses_and_a_later_run_finishes_it(example, examples, workspace, serve):
    workspace.write_policy((EXAMPLES / "askfirst.yaml").read_text())
    env = env_of(serve())

    first = run("tsx", examples / example, env=env, cwd=workspace.folder)
    call = workspace.parked()
    assert first == f"Waiting for {call['id']}\n"
    assert "Ada Lovelace" in workspace.run("show", call["id"]).stdout
    workspace.run("approve", call["id"], "--arguments", '{"order": "A-17", "amount": 200}')

    second = run("tsx", examples / example, env=env, cwd=workspace.folder)
    assert second.startswith("Paying back 200 on A-17\n") and second.endswith("Refunded 200.\n")
    assert workspace.status(call["id"]) == "succeeded"


def test_the_examples_fit_the_packed_types(examples, node_modules):
    run(node_modules / ".bin/tsc", "--project", examples)


def test_the_generated_types_are_those_of_the_openapi_document():
    run(sys.executable, ROOT / "scripts/api_types.py", "--check")
