"""A laptop: a home of its own, with nothing in its environment that names a policy or a store."""

import json
import shutil
from pathlib import Path

from .hosts import hook, shell_event
from .workspace import Workspace


class Laptop(Workspace):
    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        del self.env["ASKFIRST_CONFIG"], self.env["ASKFIRST_STORE"]
        self.config = self.home / ".config/askfirst/askfirst.yaml"
        self.team = self.home / ".local/share/askfirst/team"
        self.project = folder / "project"
        self.project.mkdir()
        (self.home / ".claude").mkdir()

    def join(self, url: str, key: str, code: int = 0) -> str:
        done = self.run("setup", "--yes", "--join", url, code=code, ASKFIRST_KEY=key)
        return done.stdout + done.stderr

    def shell(self, command: str, host: str = "claude") -> tuple[str, str]:
        """The hook's decision and its text."""
        return hook(self, host, shell_event(self, host, command))

    def let_pass(self, seconds: int) -> None:
        """Makes the last word from the server that much older. No `askfirst sync` may be running."""
        state = json.loads((self.team / "state.json").read_text())
        state |= {time: state[time] - seconds * 1000 for time in ("heard_at", "tried_at")}
        (self.team / "draft").write_text(json.dumps(state))
        (self.team / "draft").replace(self.team / "state.json")

    def close(self) -> None:
        super().close()
        # `askfirst sync` ends with the membership.
        shutil.rmtree(self.team, ignore_errors=True)
