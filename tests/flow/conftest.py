import pytest
from support.office import Office


@pytest.fixture
def office(workspace):
    workspace.project = workspace.home / "project"
    workspace.project.mkdir()
    return Office(workspace)
