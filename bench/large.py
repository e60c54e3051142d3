"""Policies of any size, for the benchmarks."""

from rig import Json


def server(n: int) -> Json:
    behaviour = {"get_*": {"does": "read"}, "delete_*": {"does": "destroy"}}
    return {"command": "never-started", "args": ["--name", f"s{n}"], "behaviour": behaviour}


def rule(n: int, servers: int, is_general: bool) -> Json:
    """By turns a regular expression, a limit and a command. A general rule names no tool, and so applies to all."""
    tool = {} if is_general else {"tool": f"s{n % servers}/tool_{n}"}
    kinds = [
        tool | {"when": rf"has(args.path) && args.path.matches('^/srv/app{n}/\\w+\\.key$')", "then": "deny"},
        tool | {"when": f"has(args.amount) && args.amount < {n}", "then": "approve" if n % 2 else "ask"},
        {"command": f"deploy{n} *", "then": "ask"},
    ]
    return {"name": f"rule {n}"} | kinds[n % 3]


def policy(servers: int, rules: int, is_general: bool = False) -> Json:
    return {
        "servers": {f"s{n}": server(n) for n in range(servers)},
        "tool_policy_defaults": {"destructive": "ask"},
        "rules": [rule(n, servers, is_general) for n in range(rules)],
    }
