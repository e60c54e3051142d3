"""How each real coding agent is pointed at a scripted model, and what it calls its tools.

Unattended, its own prompts are off, so that only askfirst can stop a call.
"""

import json
from collections.abc import Sequence
from pathlib import Path

from scripted_model import Json, Step


def update(path: Path, values: Json) -> None:
    """Adds to a JSON file, two levels deep."""
    old = json.loads(path.read_text()) if path.exists() else {}
    merged = {key: old.get(key, {}) | value if isinstance(value, dict) else value for key, value in values.items()}
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(old | merged))


def patch_adding(path: Path) -> Step:
    return "apply_patch", {"input": f"*** Begin Patch\n*** Add File: {path}\n+x\n*** End Patch"}


class Host:
    unattended: Sequence[str]
    # For a host whose own prompt askfirst uses: how to start it, and how to say yes once and then no.
    attended: Sequence[str] = ()
    dialogue: Sequence[tuple[str, str]] = ()
    in_subfolder: Sequence[Step]
    passes_environment = True
    servers_file: str

    def configure(self, home: Path, project: Path, url: str) -> dict[str, str]:
        """Writes its settings, and gives its environment."""
        raise NotImplementedError

    def add_server(self, home: Path, name: str, command: list[str]) -> None:
        update(home / self.servers_file, {"mcpServers": {name: {"command": command[0], "args": command[1:]}}})

    def shell(self, command: str) -> Step:
        raise NotImplementedError

    def write(self, path: Path) -> Step:
        raise NotImplementedError

    def mcp(self, server: str) -> Step:
        """A call of the server's `admin.drop`."""
        raise NotImplementedError


class Claude(Host):
    # Nothing of its own allows `rm`, so the approval in askfirst must do.
    unattended = ("--allowedTools", "Bash(touch *),Bash(mkdir *),Write,mcp__db,mcp__late--db", "-p", "go")
    attended = ("go",)
    dialogue = (("proceed?", "\r"), ("proceed?", "\x1b"), ("Interrupted", "/exit"), ("", "\r"))
    in_subfolder = (("Bash", {"command": "cd sub"}), ("Bash", {"command": "pwd"}))
    servers_file = ".claude.json"

    def configure(self, home: Path, project: Path, url: str) -> dict[str, str]:
        known = {"hasCompletedOnboarding": True, "customApiKeyResponses": {"approved": ["none"]}}
        update(home / ".claude.json", known | {"projects": {str(project): {"hasTrustDialogAccepted": True}}})
        return {"ANTHROPIC_BASE_URL": url, "ANTHROPIC_API_KEY": "none", "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1"}

    def shell(self, command: str) -> Step:
        return "Bash", {"command": command}

    def write(self, path: Path) -> Step:
        return "Write", {"file_path": str(path), "content": "x"}

    def mcp(self, server: str) -> Step:
        return f"mcp__{server}__admin_drop", {}


class Codex(Host):
    unattended = ("exec", "--skip-git-repo-check", "--yolo", "--dangerously-bypass-hook-trust", "go")
    in_subfolder = (("exec_command", {"cmd": "pwd", "workdir": "sub"}),)
    passes_environment = False

    def configure(self, home: Path, project: Path, url: str) -> dict[str, str]:
        provider = f'[model_providers.scripted]\nname = "scripted"\nbase_url = "{url}"\nwire_api = "responses"\n'
        (home / ".codex").mkdir()
        (home / ".codex/config.toml").write_text(f'model = "gpt-5.5"\nmodel_provider = "scripted"\n{provider}')
        return {}

    def add_server(self, home: Path, name: str, command: list[str]) -> None:
        with (home / ".codex/config.toml").open("a") as config:
            config.write(f"\n[mcp_servers.{name}]\ncommand = {command[0]!r}\nargs = {command[1:]!r}\n")

    def shell(self, command: str) -> Step:
        return "exec_command", {"cmd": command}

    def write(self, path: Path) -> Step:
        return patch_adding(path)

    def mcp(self, server: str) -> Step:
        return f"mcp__{server.replace('-', '_')}/admin_drop", {}


class Gemini(Host):
    unattended = ("--yolo", "--model", "gemini-2.5-pro", "--prompt", "go")
    in_subfolder = (("run_shell_command", {"command": "pwd", "dir_path": "sub"}),)
    servers_file = "moved/.gemini/settings.json"

    def configure(self, home: Path, project: Path, url: str) -> dict[str, str]:
        security = {"auth": {"selectedType": "gemini-api-key"}, "folderTrust": {"enabled": False}}
        update(home / self.servers_file, {"security": security})
        return {"GEMINI_API_KEY": "none", "GOOGLE_GEMINI_BASE_URL": url, "GEMINI_CLI_HOME": str(home / "moved")}

    def shell(self, command: str) -> Step:
        return "run_shell_command", {"command": command}

    def write(self, path: Path) -> Step:
        return "write_file", {"file_path": str(path), "content": "x"}

    def mcp(self, server: str) -> Step:
        return f"mcp_{server}_admin.drop", {}


class Copilot(Host):
    unattended = ("-p", "go", "--allow-all")
    attended = ("-i", "go", "--allow-all")
    dialogue = (("allow this tool call?", "1"), ("rm rejected", "\x1b"))
    in_subfolder = (("bash", {"command": "cd sub", "description": "d"}),)
    servers_file = ".copilot/mcp-config.json"

    def configure(self, home: Path, project: Path, url: str) -> dict[str, str]:
        update(home / ".copilot/config.json", {"trustedFolders": [str(project)]})
        model = {"COPILOT_MODEL": "gpt-5.4", "COPILOT_PROVIDER_WIRE_API": "responses"}
        return model | {"COPILOT_PROVIDER_BASE_URL": url, "COPILOT_OFFLINE": "true"}

    def shell(self, command: str) -> Step:
        return "bash", {"command": command, "description": "d"}

    def write(self, path: Path) -> Step:
        return patch_adding(path)

    def mcp(self, server: str) -> Step:
        return f"{server}-admin-drop", {}


class OpenCode(Host):
    unattended = ("run", "--auto", "go")
    in_subfolder = (("bash", {"command": "pwd", "workdir": "sub"}),)
    servers_file = ".config/opencode/opencode.json"

    def configure(self, home: Path, project: Path, url: str) -> dict[str, str]:
        provider = {"npm": "@ai-sdk/openai-compatible", "options": {"baseURL": url}, "models": {"m": {}}}
        update(home / self.servers_file, {"model": "scripted/m", "provider": {"scripted": provider}})
        # It waits for an install of its plugin types, which has no network here.
        return {"OPENCODE_DISABLE_MODELS_FETCH": "1", "npm_config_offline": "true"}

    def add_server(self, home: Path, name: str, command: list[str]) -> None:
        update(home / self.servers_file, {"mcp": {name: {"type": "local", "command": command}}})

    def shell(self, command: str) -> Step:
        return "bash", {"command": command}

    def write(self, path: Path) -> Step:
        return "write", {"filePath": str(path), "content": "x"}

    def mcp(self, server: str) -> Step:
        return f"{server}_admin_drop", {}


HOSTS = {"claude": Claude(), "codex": Codex(), "gemini": Gemini(), "copilot": Copilot(), "opencode": OpenCode()}
