"""What the tests of the Python package share."""

import os
from typing import Any

from .workspace import ROOT

PACKAGE = ROOT / "sdk/python"
PROGRAMS = ROOT / "tests/support/frameworks"
#: Has the frameworks, which `scripts/test` installs apart from the other tests' packages.
PYTHON = ROOT / ".cache/venv-frameworks/bin/python"

#: No framework traces or looks for updates, and `sitecustomize` ends a process that leaves loopback all the same.
OFFLINE = {
    "PATH": os.environ["PATH"],
    "PYTHONPATH": os.pathsep.join([str(PACKAGE / "src"), str(PROGRAMS)]),
    "DO_NOT_TRACK": "1",
    "LANGSMITH_TRACING": "false",
    "OPENAI_AGENTS_DISABLE_TRACING": "1",
    "OTEL_SDK_DISABLED": "true",
    "PYDANTIC_AI_NO_BANNER": "1",
    "PYDANTIC_AI_NO_VERSION_CHECK": "1",
}

POLICY: dict[str, Any] = {
    "tools": {"refund": {"does": "write"}},
    "rules": [
        {"name": "large", "tool": "refund", "when": "args.amount > 100", "then": "ask"},
        {"name": "huge", "tool": "refund", "when": "args.amount > 5000", "then": "deny", "reason": "Ask finance."},
    ],
    "agents": {"support": {}},
}
