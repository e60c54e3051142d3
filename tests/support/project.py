"""A small project with scripts of every kind, for the coding preset to look into. None of them is ever run."""

import json
import subprocess
from pathlib import Path

PRESET = {
    "presets": ["coding"],
    "tool_policy_defaults": {"destructive": "ask", "unknown": "ask"},
    "approvals": {"hold": "0s", "notify": False},
}

SCRIPTS = {
    "build": "rimraf dist && tsc -p . && localtool bundle",
    "test": "vitest run",
    "lint": "eslint .",
    "deploy:docs": "echo nothing to do",
    "clean": "rm -rf dist && rm -rf ~/data",
    "all": "run-s lint cle*",
    "prehooked": "git push",
    "hooked": "echo hi",
    "remove": "rm -rf",
}

MAKEFILE = """\
OUT ?= build
SOURCES := $(wildcard src/*.c)
OBJECTS = $(SOURCES:.c=.o)

.PHONY: all test
all: test
test:
\t@echo "testing $$PWD"; \\
\t  cargo test $(FLAGS)
objects: $(OBJECTS)
\t$(CC) -o $(OUT)/app $^
clean:
\t-$(RM) -r $(OUT) $(OBJECTS)
wipe:
\trm -rf $(HOME)/data
everything: test wipe
"""

JUSTFILE = """\
data := "~/data"

test:
    cargo test

greet name="you": test
    @echo {{name}}

wipe:
    rm -rf {{data}}

remove path:
    rm -rf {{ path }}
"""

CHECK = """\
#!/usr/bin/env bash
set -euo pipefail
HERE="$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)"
ROOT="$(dirname "$HERE")"
OUT="${OUT_DIR:-$ROOT/build}"
log() { local level=$1; shift; echo "[$level] $*" >&2; }
steps=(lint test)
while [[ $# -gt 0 ]]; do
  case "$1" in
    --fast) steps=(lint); shift ;;
    *) log error "unknown: $1"; exit 1 ;;
  esac
done
cd "$ROOT" || exit 1
rm -rf "$OUT" && mkdir -p "$OUT"
for step in "${steps[@]}"; do
  log info "$step" | tee "$OUT/$step.log"
done
cargo test
"""

FILES = {
    ".gitignore": "node_modules/\ndist\n",
    ".env": "KEY=value\n",
    ".env.example": "KEY=\n",
    "server.key": "key\n",
    "package.json": json.dumps({"scripts": SCRIPTS, "devDependencies": {"localtool": "1"}}),
    "packages/web/package.json": json.dumps(
        {"name": "web", "scripts": {"build": "vite build", "wipe": "rm -r ~/data"}}
    ),
    "Makefile": MAKEFILE,
    "justfile": JUSTFILE,
    "src/a.ts": "a\n",
    "src/b.ts": "b\n",
    "src/a.c": "int a;\n",
    "node_modules/left/index.js": "",
    "scripts/check.sh": CHECK,
    "scripts/modes.sh": '#!/bin/sh\ncase "$1" in\n  test) cargo test ;;\n  push) git push ;;\nesac\n',
    "scripts/wipe.sh": "#!/bin/sh\necho wiping\nrm -rf ~/data\n",
    "scripts/windows.sh": "\ufeff#!/bin/sh\r\ncd ~\r\nrm -rf data\r\n",
    "scripts/report.py": "import json\n# subprocess is not used\nprint(json.dumps({'route': '/api/users'}))\n",
    "scripts/report.js": "const a = require('../src/a');\napp.post('/items', a);\n",
    "scripts/spawn.py": "import subprocess\n",
    "scripts/wipe.ts": "import { rmSync } from 'node:fs';\n",
}


def make_project(project: Path, home: Path) -> None:
    for name, text in FILES.items():
        (project / name).parent.mkdir(parents=True, exist_ok=True)
        (project / name).write_bytes(text.encode())
    (home / "data").mkdir()
    (home / "data/keep.txt").write_text("keep\n")
    (project / "out-link").symlink_to(home / "data")
    (project / "env-link").symlink_to(".env")
    (project / "dangling-link").symlink_to(home / "data/new.txt")
    subprocess.run(["git", "init", "-q", project], check=True)
