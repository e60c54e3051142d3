"""Writes the TypeScript package's types from the built binary's OpenAPI document.

    cargo build --workspace && .cache/venv/bin/python scripts/api_types.py

With --check it only says whether they are stale.
"""

import json
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from typing import Any

sys.path.append(str(Path(__file__).resolve().parent.parent / "tests"))
from support import ROOT, Workspace
from support.serve import Server, ok
from support.surface import references

TYPES = ROOT / "sdk/typescript/src/openapi.ts"
#: What the package sends and reads. The schemas that these refer to come with them.
USED = ["Ballot", "Call", "Calls", "Claim", "NewCall", "Problem", "Renewal", "Report"]
HEADING = "// Written by scripts/api_types.py from /v1/openapi.json. Do not edit.\n\n"


def document() -> Any:
    with tempfile.TemporaryDirectory() as folder, closing(Workspace(Path(folder))) as workspace:
        workspace.write_policy({})
        return ok(Server(workspace).key("owner").get("/v1/openapi.json"))


def used_part(whole: Any) -> Any:
    schemas, names = whole["components"]["schemas"], set(USED)
    while more := set(references([schemas[name] for name in names])) - names:
        names |= more
    kept = {name: schemas[name] for name in sorted(names)}
    return {"openapi": whole["openapi"], "info": whole["info"], "components": {"schemas": kept}}


def piped(text: str, program: Path, *flags: str) -> str:
    return subprocess.run([program, *flags], input=text, stdout=subprocess.PIPE, text=True, cwd=ROOT, check=True).stdout


def main() -> None:
    generator = ROOT / "sdk/typescript/node_modules/.bin/openapi-typescript"
    types = piped(json.dumps(used_part(document())), generator, "--empty-objects-unknown")
    types = HEADING + types[types.index("export ") :]
    types = piped(types, ROOT / ".cache/node/node_modules/.bin/biome", "format", f"--stdin-file-path={TYPES}")
    if "--check" not in sys.argv:
        TYPES.write_text(types)
    elif TYPES.read_text() != types:
        sys.exit(f"{TYPES.relative_to(ROOT)} is stale. Run: .cache/venv/bin/python scripts/api_types.py")


if __name__ == "__main__":
    main()
