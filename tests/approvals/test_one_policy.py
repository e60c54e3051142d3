"""One policy gives one decision at every door, except that nobody answers for a helper or a visitor."""

import json

from support import call_of
from support.model import Chat, calls, says

HELP = calls(("spawn_subtask", {"task": "Tidy up."}))
DELEGATE = calls(("delegate", {"member": "expert", "task": "Sort it out."}))
DONE = says("Done.")
CASES = [
    ("look", {}, "allow"),
    ("erase", {"id": 7}, "ask"),
    ("purge", {}, "deny"),
    ("refund", {"amount": 5}, "allow"),
    ("refund", {"amount": 500}, "ask"),
    ("refund", {"amount": 5000}, "deny"),
    ("refund", {"amount": 500, "order": "test"}, "ask"),
    ("files.read", {"path": "public"}, "allow"),
    ("files.read", {"path": "private"}, "ask"),
]
BY_STATUS = {"succeeded": "allow", "pending": "ask", "denied": "deny"}


def test_one_policy_gives_one_decision_at_every_door(workspace, shop, model, serve):
    shop.policy["approvals"] = {"hold": "0s", "notify": False}
    shop.policy["servers"]["shop"]["behaviour"]["erase"] = {"does": "destroy"}
    shop.policy["servers"]["shop"]["behaviour"]["files.read"] = {"does": "destroy"}
    shop.policy["rules"] += [
        {"name": "huge", "tool": "refund", "when": "args.amount > 1000", "then": "deny"},
        {"name": "tests", "tool": "refund", "when": "args.order == 'test'", "then": "approve"},
        {"name": "public", "tool": "files.read", "when": "args.path == 'public'", "then": "approve"},
    ]
    shop.policy["agents"]["expert"] = {"model": "m"}
    shop.write(subtasks=True, members=["expert"])
    api = serve().key("owner")
    client = workspace.connect("--agent", "clerk")

    def over_mcp(tool, arguments):
        result = client.call(tool, arguments)
        return BY_STATUS[call_of(result)["status"]] if result.get("isError") else "allow"

    def by_hook(tool, arguments):
        event = {
            "hook_event_name": "PreToolUse",
            "cwd": "/",
            "tool_name": f"mcp__shop__{tool}",
            "tool_input": arguments,
        }
        output = workspace.run("hook", "claude", "--agent", "clerk", input=json.dumps(event)).stdout
        return json.loads(output)["hookSpecificOutput"]["permissionDecision"] if output else "allow"

    def in_session(*before, **fields):
        def door(tool, arguments):
            def call(_):
                names = model.requests[0].tools
                return calls((next(name for name in names if name.startswith(tool[:5])), arguments, "it"))

            model.steps, model.otherwise = [*before, call], DONE
            chat = Chat(api, "clerk", **fields).say()
            while chat.next("session.status")["status"] == "running":
                pass
            [call_id] = {event["call_id"] for event in chat.events() if event.get("tool_call_id") == "it"}
            return BY_STATUS[api.fetch({"id": call_id})["status"]]

        return door

    doors = {
        "mcp": over_mcp,
        "api": lambda tool, arguments: BY_STATUS[api.call(tool, arguments, agent="clerk")["status"]],
        "hook": by_hook,
        "chat": in_session(),
        "member": in_session(DELEGATE),
        "helper": in_session(HELP),
        "visitor": in_session(no_approver=True),
    }
    for tool, arguments, decision in CASES:
        before = len(shop.mock.calls())
        unanswerable = "deny" if decision == "ask" else decision
        wanted = dict.fromkeys(doors, decision) | {"helper": unanswerable, "visitor": unanswerable}
        assert {name: door(tool, arguments) for name, door in doors.items()} == wanted, (tool, arguments)
        # A hook's host runs the tool itself.
        assert len(shop.mock.calls()) - before == (len(doors) - 1 if decision == "allow" else 0)
