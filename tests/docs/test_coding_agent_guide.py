"""The guide's commands, as they stand, in a home that has only Claude Code's settings."""

from support.guide import follow


def test_it_protects_a_coding_agent_and_leaves_its_settings_as_they_were(workspace):
    settings = workspace.home / ".claude/settings.json"
    settings.parent.mkdir()
    settings.write_text('{"theme": "dark"}\n')

    follow("coding-agent.md", workspace)

    assert settings.read_text() == '{"theme": "dark"}\n'
    assert "git push origin feature/*" in (workspace.home / ".config/askfirst/askfirst.yaml").read_text()
