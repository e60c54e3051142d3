import pytest
from support.hosts import POLICY


@pytest.fixture
def gate(workspace):
    workspace.write_policy(POLICY)
    workspace.project = workspace.folder / "project"
    workspace.project.mkdir()
    return workspace
