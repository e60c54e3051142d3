"""The guide's commands, as they stand, with one home for the server and one for the laptop."""

import shutil

from support.guide import follow


def test_it_takes_a_team_from_nothing_to_a_joined_laptop_and_back(workspace):
    laptop = workspace.folder / "laptop"
    (laptop / ".claude").mkdir(parents=True)
    try:
        follow("team.md", workspace)
        assert list((laptop / ".claude").iterdir()) == []
    finally:
        # A laptop that is still joined has `askfirst sync --follow` running, which ends with its files.
        shutil.rmtree(laptop)

    workspace.env["ASKFIRST_CONFIG"] = str(workspace.folder / "project/askfirst.yaml")
    del workspace.env["ASKFIRST_STORE"]
    assert "machine_left" in [record["event"] for record in workspace.log()]
