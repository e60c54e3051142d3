"""Whoever links a Slack user to a person can vote as that person, so a link is guarded as a key is."""

from support.serve import ok, refused

USER = {"user": "T0HOME/U0ONE"}


def test_an_admin_links_and_unlinks_and_the_log_says_so(workspace, each_store, write, serve):
    write()
    server = serve()
    admin, manager = server.person("admin", "admin"), server.person("manager", "approver")
    assert ok(admin.put("/v1/people/manager/slack", json={"user": " t0home/u0one "})) == USER
    assert ok(admin.get("/v1/people/manager"))["slack"] == USER["user"]
    assert ok(manager.get("/v1/people/manager/slack")) == USER
    assert USER["user"] in workspace.run("people").stdout

    assert "another person" in refused(admin.put("/v1/people/admin/slack", json=USER), 409)
    assert "T0123ABCD/U0456EFGH" in admin.put("/v1/people/admin/slack", json={"user": "U0ONE"}).json()["detail"]
    refused(admin.put("/v1/people/nobody/slack", json=USER), 404)

    through = {"ASKFIRST_URL": server.url, "ASKFIRST_KEY": admin.key}
    workspace.run("people", "slack", "manager", "--remove", **through)
    workspace.run("people", "slack", "admin", USER["user"], **through)
    records = [it for it in server.key("owner").all("/v1/log") if it["event"].startswith("slack_")]
    assert sorted((it["event"], it["person"], it["decider"], it["reason"]) for it in records) == [
        ("slack_linked", "admin", "person:admin", USER["user"]),
        ("slack_linked", "manager", "person:admin", USER["user"]),
        ("slack_unlinked", "manager", "person:admin", USER["user"]),
    ]


def test_nobody_gains_a_vote_by_a_link(write, serve):
    write()
    server = serve()
    admin, manager = server.person("admin", "admin"), server.person("manager", "approver")
    refused(admin.put("/v1/people/owner/slack", json=USER), 403)
    refused(manager.put("/v1/people/admin/slack", json=USER), 403)
    refused(manager.get("/v1/people/admin/slack"), 403)
    assert "ask an admin" in refused(manager.put("/v1/people/manager/slack", json=USER), 403)
    refused(server.key("admin", "support").put("/v1/people/admin/slack", json=USER), 403)


def test_the_console_links_a_user_and_its_holder_can_unlink_it(write, serve, visit):
    write()
    server = serve()
    owner, manager = server.key("owner"), server.person("manager", "approver")

    def save(page, text):
        page.get_by_label("Workspace and user").fill(text)
        page.get_by_role("button", name="Save").click()

    page = visit(owner, "/people")
    page.get_by_label("Slack user of manager").click()
    save(page, USER["user"])
    page.get_by_text("Slack: linked").wait_for()

    page = visit(manager, "/slack")
    page.get_by_text(f"The Slack user {USER['user']} answers").wait_for()
    page.get_by_role("button", name="Change").click()
    save(page, "")
    page.get_by_text("No Slack user answers").wait_for()
    assert ok(owner.get("/v1/people/manager/slack")) == {"user": None}
