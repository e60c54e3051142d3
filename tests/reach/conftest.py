import contextlib
from types import SimpleNamespace

import pytest
from support.slack import WORKSPACE, Slack

POLICY = {
    "tools": {"refund": {"does": "destroy"}, "erase": {"does": "destroy"}},
    "tool_policy_defaults": {"destructive": "ask"},
    "agents": {"support": {}, "billing": {}},
    "public_url": "https://gate.example.com",
}


@pytest.fixture
def slack():
    with contextlib.closing(Slack()) as slack:
        yield slack
    assert slack.faults == []


@pytest.fixture
def write(workspace):
    """Writes the usual policy, with these keys."""
    return lambda **keys: workspace.write_policy(POLICY | keys)


@pytest.fixture
def link(workspace):
    """Adds a person, whose Slack user is `U` and the name in capitals."""

    def add(name, access="approver", *roles):
        workspace.run("people", "add", name, "--access", access, *(f"--role={role}" for role in roles))
        workspace.run("people", "slack", name, f"{WORKSPACE}/U{name.upper()}")

    return add


@pytest.fixture
def start(write, serve, slack):
    """Serves with these Slack channels, and these further keys of the policy."""

    def start(*channels, **keys):
        write(slack=slack.entry(*channels), **keys)
        server = serve()
        return SimpleNamespace(server=server, owner=server.key("owner"))

    return start
