"""The long crash run, in a small form."""

import json
import os
import subprocess
import sys

import pytest
from support import ROOT, binary

STORES = ["sqlite", "postgres"]


def crash_run(store, *flags):
    command = [sys.executable, ROOT / "bench/crash.py", "--store", store, "--calls=60", "--kills=6", "--restarts=1"]
    command += ["--freezes=0", "--agents=8"]
    env = os.environ | {"ASKFIRST_BIN": str(binary())}
    return subprocess.run([*command, *flags], env=env, capture_output=True, text=True, check=False)


@pytest.mark.parametrize("store", STORES)
def test_kills_and_restarts_break_no_promise(store):
    done = crash_run(store)
    assert done.returncode == 0, done.stderr
    counts = json.loads(done.stdout[done.stdout.index("{") :])
    assert counts["approved"] >= 60 and counts["kills"] >= 6 and counts["restarts"] == 1
    assert 0 < counts["succeeded"] <= counts["sent"] <= counts["calls"]


@pytest.mark.parametrize("store", STORES)
def test_the_run_fails_when_a_claim_does_not_hold(store):
    done = crash_run(store, "--break-claim")
    assert done.returncode == 1 and "was sent twice" in done.stderr, done.stderr


@pytest.mark.parametrize(
    ("forgotten", "breach"), [("access", "no longer"), ("grants", "was revoked"), ("budgets", "over its budget")]
)
def test_the_run_fails_when_the_store_forgets_a_change(forgotten, breach):
    done = crash_run("sqlite", "--forget", forgotten, "--calls=3000", "--kills=0", "--restarts=0")
    assert done.returncode == 1 and breach in done.stderr, done.stderr
