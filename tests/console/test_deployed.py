"""The console as a team runs it: a provider, two replicas on PostgreSQL, and the official filesystem server."""

from playwright.sync_api import expect
from support.browser import press
from support.oidc import Oidc, native_client


def test_two_people_on_two_replicas_approve_a_real_write(workspace, on_postgres, serve, visit, node_modules):
    folder = workspace.folder / "Café"
    folder.mkdir()
    note = folder / "résumé.txt"
    client = native_client("console") | {"redirect_uris": ["http://127.0.0.1/auth/oidc/callback"]}
    with Oidc(users={"manager": {"roles": ["manager"]}}, clients=[client]) as provider:
        oidc = {"issuer": provider.issuer, "audience": "gate", "client_id": "console"}
        policy = {
            "oidc": oidc | {"access": {"manager": "approver"}},
            "servers": {"files": {"command": str(node_modules / ".bin/mcp-server-filesystem"), "args": [str(folder)]}},
            "rules": [{"tool": "write_file", "then": "ask", "approvers": {"roles": ["manager"], "count": 2}}],
        }
        workspace.write_policy(policy)
        first, second = serve(), serve()
        signed_in = visit(first.client())
        signed_in.get_by_role("link", name="Sign in with your organisation").click()
        signed_in.get_by_label("User").fill("manager")
        signed_in.keyboard.press("Enter")
        expect(signed_in.get_by_text("Nothing is waiting")).to_be_visible()
        other = visit(second.person("deputy", "approver", ["manager"]))

        second.key("owner").call("write_file", {"path": str(note), "content": "Hello"})
        expect(signed_in.locator(".card")).to_contain_text(str(note))
        press(signed_in, "a")
        expect(other.locator(".votes")).to_contain_text("1 of 2")
        assert not note.exists()
        press(other, "a")
        expect(other.locator(".toast")).to_contain_text("It ran.")
        expect(signed_in.locator(".card")).to_contain_text("Succeeded")
        assert note.read_text() == "Hello"

        second.stop()
        expect(other.locator(".banner")).to_contain_text("connection to the server is lost")
