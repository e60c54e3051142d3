from collections.abc import Iterator
from pathlib import Path

import pytest
from support import ROOT, Workspace


@pytest.fixture
def workspace(tmp_path: Path) -> Iterator[Workspace]:
    workspace = Workspace(tmp_path)
    yield workspace
    workspace.close()


@pytest.fixture(scope="session")
def node_modules() -> Path:
    """Where `scripts/test` installs the packages of tests/node/package.json."""
    return (ROOT / ".cache/node/node_modules").resolve()
