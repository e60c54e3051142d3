import pytest
from support import read_tool, tool


@pytest.fixture(autouse=True)
def new_user(workspace):
    del workspace.env["ASKFIRST_STORE"]


@pytest.fixture
def shop(workspace):
    return workspace.mock("shop", [read_tool("look", text="seen"), tool("buy")])
