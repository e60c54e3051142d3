import pytest
from support.project import make_project

POLICY = """\
# Mine.
presets: [coding]   # quiet
approvals: {hold: 0s, notify: false}
rules:
  # Never.
  - name: keep infra
    command: terraform destroy*
    then: deny
"""


@pytest.fixture
def coding(workspace):
    """Its commands run in the project."""
    workspace.write_policy(POLICY)
    workspace.project = workspace.folder = workspace.home / "it's mine"
    make_project(workspace.project, workspace.home)
    return workspace
