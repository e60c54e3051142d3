"""A small office of mock servers, and a policy that says what each returns."""

from typing import Any

from .mock import Mock, tool
from .workspace import Workspace

Json = dict[str, Any]

OUTWARD = {"does": "write", "outside": True}
ENTRIES: dict[str, Json] = {
    "tickets": {"returns": ["untrusted"], "behaviour": {"read_ticket": "read", "comment": OUTWARD, "close": "write"}},
    "mail": {
        "returns": ["untrusted", "private"],
        "behaviour": {"read_mail": "read", "send_mail": OUTWARD | {"returns": []}},
    },
    "drive": {"returns": ["private"], "behaviour": {"read_doc": "read", "write_doc": "write"}},
    "db": {"returns": ["private"], "behaviour": {"query": {"sql": "sql", "dialect": "postgres"}}},
    "web": {"behaviour": {"fetch": {"does": "read", "outside": True}}},
    "notes": {"behaviour": {"save_note": {"does": "write", "memory": True}, "read_notes": "read"}},
}
SERVER_OF = {name: server for server, entry in ENTRIES.items() for name in entry["behaviour"]}
OWN_DOMAIN = {
    "name": "colleagues",
    "tool": "send_mail",
    "when": r"args.to.matches('^[a-z.]+@harbour\\.example$')",
    "then": "approve",
    "despite": ["leaking", "after_untrusted"],
}


class Office:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.mocks: dict[str, Mock] = {name: workspace.mock(name, [], transport="http") for name in ENTRIES}
        self.answer()
        self.policy: Json = {
            "servers": {name: self.mocks[name].entry | entry for name, entry in ENTRIES.items()},
            "tool_policy_defaults": {"leaking": "ask"},
            "rules": [OWN_DOMAIN],
            "approvals": {"hold": "0s", "notify": False},
        }
        self.write()

    def write(self, **more: Any) -> None:
        self.policy |= more
        self.workspace.write_policy(self.policy)

    def answer(self, **texts: str) -> None:
        """Sets what each tool returns."""
        for server, entry in ENTRIES.items():
            self.mocks[server].update(tools=[tool(name, text=texts.get(name, "Done.")) for name in entry["behaviour"]])

    def got(self, name: str) -> list[Json]:
        return self.mocks[SERVER_OF[name]].arguments(name)
