import pytest
from support.hosts import POLICY
from support.project import PRESET, make_project


@pytest.fixture
def gate(workspace):
    workspace.write_policy(POLICY)
    workspace.project = workspace.folder / "project"
    workspace.project.mkdir()
    return workspace


@pytest.fixture
def coding(workspace):
    workspace.write_policy(PRESET)
    workspace.project = workspace.home / "project"
    make_project(workspace.project, workspace.home)
    return workspace
