"""The README and the manual against the product."""

import json
import re
import shlex

from support import ROOT

PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"), *ROOT.glob("examples/*/README.md")]


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_somewhere():
    broken = []
    for page in PAGES:
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", page.read_text()):
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {path}#{anchor}")
    assert not broken, "\n".join(broken)


def test_every_page_that_a_source_file_names_exists():
    patterns = ["crates/*/src/**/*.rs", "sdk/*/README.md", "examples/*/*.yaml", "scripts/*.py", "bench/*.py"]
    sources = [path for pattern in patterns for path in ROOT.glob(pattern)]
    named = {page for path in sources for page in re.findall(r"\bdocs/[\w/-]+\.(?:md|png)", path.read_text())}
    assert named and [page for page in named if not (ROOT / page).exists()] == []


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text()
    assert [page.name for page in ROOT.glob("docs/**/*.md") if f"({page.relative_to(ROOT)})" not in readme] == []


def test_the_readmes_policy_does_what_it_says(workspace):
    [policy] = re.findall(r"```yaml\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)
    workspace.write_policy(policy)
    catalog = workspace.folder / "db.json"
    catalog.write_text('[{"name": "execute_sql", "inputSchema": {"type": "object"}}]')

    def decision(query):
        arguments = f'{{"query": "{query}"}}'
        return workspace.json("decide", "execute_sql", arguments, "--catalog", f"db={catalog}")["decision"]

    assert (decision("SELECT * FROM orders"), decision("DROP TABLE orders")) == ("allow", "ask")


def test_the_readmes_commands_get_the_answers_that_it_shows(workspace):
    shown = re.findall(r"^\| `(.+)` \| (allow|ask)s \|", (ROOT / "README.md").read_text(), re.MULTILINE)
    (workspace.home / ".claude").mkdir()
    workspace.run("setup", "--yes")
    project = workspace.home / "app"
    (project / "src").mkdir(parents=True)
    (project / "src/old.js").touch()

    def decision(command):
        return workspace.json("decide", "host/shell", json.dumps({"command": command}), "--cwd", project)["decision"]

    assert shown and [(command, decision(command)) for command, _ in shown] == shown


def block(page, language):
    [text] = re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)
    return text


def test_the_demo_prints_what_its_page_shows(workspace):
    def without_what_varies(text):
        return re.sub(r"call_[0-9a-f]+|\d+h \d+m left", "…", text)

    printed = workspace.run("demo", "--auto").stdout
    assert without_what_varies(printed) == without_what_varies(block("guides/demo.md", "text"))


def test_decide_prints_what_the_policy_page_shows(workspace):
    policies = re.findall(r"```yaml\n(.*?)```", (ROOT / "docs/reference/policy.md").read_text(), re.DOTALL)
    workspace.write_policy(next(policy for policy in policies if "execute_sql" in policy))
    catalog = workspace.folder / "db.json"
    catalog.write_text('[{"name": "execute_sql"}]')
    command, shown = block("reference/policy.md", "console").split("\n", 1)

    assert workspace.run(*shlex.split(command)[2:], "--catalog", f"db={catalog}").stdout == shown
