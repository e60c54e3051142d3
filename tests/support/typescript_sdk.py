"""What the tests of the TypeScript package share."""

import os
import shutil
import subprocess
from pathlib import Path

from .python_sdk import OFFLINE, PROGRAMS
from .workspace import ROOT

PACKAGE = ROOT / "sdk/typescript"
#: The frameworks and the compiler, which `scripts/test` installs.
MODULES = PACKAGE / "node_modules"

#: `offline.mjs` ends a process that leaves loopback, although tracing is off.
NODE_OFFLINE = OFFLINE | {
    "PATH": f"{MODULES / '.bin'}{os.pathsep}{OFFLINE['PATH']}",
    "NODE_OPTIONS": f"--import={(PROGRAMS / 'offline.mjs').as_uri()}",
    "npm_config_offline": "true",
    "npm_config_update_notifier": "false",
    "npm_config_audit": "false",
}


def npm(*args: str | Path, cwd: Path) -> None:
    env = NODE_OFFLINE | {"HOME": str(cwd)}
    done = subprocess.run(["npm", *args], cwd=cwd, env=env, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr


def bundle(program: Path) -> Path:
    """Makes one file of a program and its packages, which Node loads much faster than their thousands."""
    bundled = program.with_suffix(".bundle.mjs")
    if not bundled.exists():
        require = 'const require = (await import("node:module")).createRequire(import.meta.url);'
        options = ["--bundle", "--platform=node", "--format=esm", "--log-level=error", f"--banner:js={require}"]
        subprocess.run(["esbuild", program, f"--outfile={bundled}", *options], env=NODE_OFFLINE, check=True)
    return bundled


def pack(folder: Path) -> Path:
    """Runs `npm pack` on a copy of the package, and gives the file."""
    source = shutil.copytree(PACKAGE, folder / "source", ignore=shutil.ignore_patterns("node_modules", "dist", "*.tgz"))
    (source / "node_modules").symlink_to(MODULES)
    npm("pack", "--pack-destination", folder, cwd=source)
    [packed] = folder.glob("*.tgz")
    return packed


def install(packed: Path, project: Path) -> Path:
    """Makes a project that has the package, and no framework."""
    project.mkdir(exist_ok=True)
    (project / "package.json").write_text('{"private": true, "type": "module"}')
    npm("install", packed, cwd=project)
    return project


def add_frameworks(project: Path, ai: str = "ai") -> Path:
    """`ai` names the version of the AI SDK among the package's development dependencies."""
    for name in ["@langchain", "@openai", "@types", "langchain", "zod"]:
        (project / "node_modules" / name).symlink_to(MODULES / name)
    (project / "node_modules/ai").symlink_to(MODULES / ai)
    return project
