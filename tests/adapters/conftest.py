from contextlib import closing
from functools import partial

import pytest
from support.python_sdk import POLICY
from support.turn import Turn, Workers


@pytest.fixture(scope="session")
def workers(tmp_path_factory, packed):
    with closing(Workers(tmp_path_factory.mktemp("projects"), packed)) as workers:
        yield workers


@pytest.fixture
def turn(framework, workers, workspace, serve):
    workspace.write_policy(POLICY)
    return Turn(partial(workers.ask, framework), workspace.folder, serve())
