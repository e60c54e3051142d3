"""Drives `askfirst hook` as each host drives it. No command here is ever run."""

import json
import subprocess

from .workspace import binary

HOSTS = ["claude", "codex", "gemini", "cursor", "copilot", "opencode"]
POLICY = {
    "tool_policy_defaults": {"destructive": "ask", "unknown": "ask", "undeclared": "allow"},
    "approvals": {"hold": "0s", "notify": False},
    "host_tools": {"shell": {"commands": {"cargo test*": "write"}}},
    "rules": [{"name": "keep infra", "command": "terraform destroy*", "then": "deny", "reason": "Ask the team."}],
}


def tool_event(gate, host, name, arguments, **more):
    if host == "copilot":
        return {"cwd": str(gate.project), "toolName": name, "toolArgs": arguments} | more
    event = {"gemini": "BeforeTool", "cursor": "preToolUse"}.get(host, "PreToolUse")
    return {"hook_event_name": event, "cwd": str(gate.project), "tool_name": name, "tool_input": arguments} | more


def shell_event(gate, host, command, **more):
    if host == "cursor":
        return {"hook_event_name": "beforeShellExecution", "cwd": str(gate.project), "command": command} | more
    name = {"gemini": "run_shell_command", "copilot": "bash", "opencode": "bash"}.get(host, "Bash")
    return tool_event(gate, host, name, {"command": command}, **more)


def read_answer(host, output):
    """The decision and its text. Anything but the host's exact form fails."""
    if not output and host not in ("gemini", "cursor"):
        return "pass", ""
    if host == "copilot":
        answer = json.loads(output)
        assert set(answer) == {"permissionDecision", "permissionDecisionReason"}
        return answer["permissionDecision"], answer["permissionDecisionReason"]
    if host in ("claude", "codex", "opencode"):
        [(key, inner)] = json.loads(output).items()
        assert key == "hookSpecificOutput" and inner.pop("hookEventName") == "PreToolUse"
        assert set(inner) == {"permissionDecision", "permissionDecisionReason"}
        assert host == "claude" or inner["permissionDecision"] == "deny"
        return inner["permissionDecision"], inner["permissionDecisionReason"]
    answer = json.loads(output)
    if answer == ({} if host == "gemini" else {"permission": "allow"}):
        return "pass", ""
    if host == "gemini":
        assert set(answer) == {"decision", "reason"} and answer["decision"] == "deny"
        return "deny", answer["reason"]
    assert set(answer) == {"permission", "user_message", "agent_message"}
    return answer["permission"], answer["agent_message"]


def output_of(gate, host, event, *args, **env):
    data = event if isinstance(event, bytes) else json.dumps(event).encode()
    command = [binary(), "hook", host, *args]
    done = subprocess.run(command, input=data, env=gate.env | env, cwd=gate.project, capture_output=True, check=True)
    return done.stdout


def hook(gate, host, event, *args, **env):
    return read_answer(host, output_of(gate, host, event, *args, **env))


def shell(gate, host, command, *args, **more):
    return hook(gate, host, shell_event(gate, host, command, **more), *args)[0]


def start(gate, host, command):
    process, _ = gate.spawn("hook", host)
    process.stdin.write(json.dumps(shell_event(gate, host, command)).encode())
    process.stdin.close()
    return process


def patch(*headers):
    return {"command": "\n".join(["*** Begin Patch", *headers, "*** End Patch"])}


def mcp_event(gate, host, server, tool, arguments, connection=("srv",)):
    if host == "gemini":
        context = {"server_name": server, "tool_name": tool, "command": connection[0], "args": connection[1:]}
        return tool_event(gate, host, f"mcp_{server}_{tool}", arguments, mcp_context=context)
    if host == "cursor":
        more = {"hook_event_name": "beforeMCPExecution", "command": " ".join(connection)}
        return tool_event(gate, host, tool, json.dumps(arguments), **more)
    name = {
        "claude": f"mcp__{server}__{tool}",
        "codex": f"mcp__{server}__{tool}".replace("-", "_"),
        "copilot": f"{server}-{tool}",
        "opencode": f"{server}_{tool}",
    }[host]
    return tool_event(gate, host, name, arguments)
