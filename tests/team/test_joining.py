"""Laptops that join a real server on PostgreSQL. No shell line here is ever run."""

import fcntl
import json
import random
import re
import socket
import tomllib

import pytest
from support import call_of, destructive_tool, read_tool, text_of, wait_until
from support.hosts import HOSTS, hook, read_answer, start, tool_event
from support.laptop import Laptop
from support.serve import ok, refused

DELETE = "kubectl delete ns prod"
LEADS = {"roles": ["lead"], "not_requester": True}
POLICY = {
    "presets": ["coding"],
    "tool_policy_defaults": {"destructive": "ask", "unknown": "ask"},
    "approvals": {"notify": False},
    "machines": {"agent": "coder", "offline_for": "3d"},
    "tools": {"refund": {"http": {"method": "POST", "url": "http://127.0.0.1:9/hidden-address"}}},
    "rules": [
        {"name": "keep infra", "command": "terraform destroy*", "then": "deny", "reason": "Ask the team."},
        {"name": "clusters", "command": "kubectl delete*", "then": "ask", "approvers": LEADS},
        {"name": "erasing", "tool": "erase", "then": "ask", "approvers": LEADS},
    ],
    "agents": {"coder": {}, "support": {"instructions": "hidden-prompt"}},
}
OWN = {"approvals": {"hold": "0s", "notify": False}}


class Team:
    def __init__(self, workspace, serve):
        self.workspace, self.serve, self.laptops = workspace, serve, []
        shop = workspace.mock("shop", [read_tool("look"), destructive_tool("erase")])
        self.policy = POLICY | {"servers": {"shop": shop.entry | {"env": {"TOKEN": "hidden-token"}}}}
        workspace.write_policy(self.policy)
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.address = f"127.0.0.1:{probe.getsockname()[1]}"
        self.url = f"http://{self.address}"
        self.start()
        # A second replica, which stays up.
        self.other = serve()
        self.lead = self.other.person("lead", "approver", roles=["lead"])

    def start(self):
        self.process, _ = self.workspace.spawn("serve", "--listen", self.address)
        assert b"http://" in self.process.stdout.readline()

    def stop(self):
        self.process.terminate()
        self.process.wait()

    def bare(self, name):
        self.laptops.append(Laptop(self.workspace.folder / f"laptop-{name}"))
        return self.laptops[-1]

    def laptop(self, name, own=OWN, follows=False):
        """Without `follows`, the test holds the lock of `sync --follow`, so only its own `sync` talks to the server."""
        laptop = self.bare(name)
        laptop.api = self.other.person(name, agent="coder")
        laptop.join(self.url, laptop.api.key)
        laptop.write_policy(own)
        if not follows:
            laptop.lock = (laptop.team / "courier.lock").open("w")
            fcntl.flock(laptop.lock, fcntl.LOCK_EX)
        return laptop

    def records(self, person, event="decided"):
        return [it for it in self.lead.all("/v1/log", person=person) if it["event"] == event]

    def parked(self):
        [call] = wait_until(lambda: self.lead.all("/v1/calls", status="pending"), "a parked call")
        return call

    def deny_too(self, command):
        before = ok(self.lead.get("/v1/policy/versions"))["data"]
        self.workspace.write_policy(self.policy | {"rules": [*POLICY["rules"], {"command": command, "then": "deny"}]})
        wait_until(lambda: ok(self.lead.get("/v1/policy/versions"))["data"] != before, "a new version")


@pytest.fixture
def team(workspace, on_postgres, serve):
    team = Team(workspace, serve)
    yield team
    for laptop in team.laptops:
        laptop.close()


def test_the_teams_policy_rules_and_the_own_file_only_tightens(team):
    loose = {
        "host_tools": {"shell": {"commands": {"*": "read"}}},
        "rules": [{"name": "all", "tool": "*", "then": "approve"}, {"command": "git log*", "then": "deny"}],
    }
    ann, bob = team.laptop("ann", OWN | loose), team.laptop("bob")
    assert "hook claude" in (ann.home / ".claude/settings.json").read_text()
    assert [ann.shell("terraform destroy", host)[0] for host in HOSTS] == ["deny"] * len(HOSTS)
    assert (ann.shell("git log")[0], bob.shell("git log")[0]) == ("deny", "pass")
    assert ann.shell("git push --force")[0] == "ask"
    assert "awaiting approval" in ann.shell(DELETE)[1]


def test_a_laptop_keeps_no_secret_and_no_key_that_decides(team):
    ann = team.laptop("ann")
    kept = (ann.team / "state.json").read_text()
    assert "keep infra" in kept and not re.search("hidden-|support|postgres|mock_server", kept)
    assert (ann.team / "membership.json").stat().st_mode & 0o077 == 0
    other = team.bare("other")
    assert "an agent's key" in other.join(team.url, team.lead.key, code=1)
    assert "not valid" in other.join(team.url, "askfirst_key_" + "0" * 64, code=1)
    assert "server's address" in other.join("example.com", ann.api.key, code=2)
    assert not other.team.exists() and not (other.home / ".claude/settings.json").exists()


def test_the_guard_protects_the_membership(team):
    ann = team.laptop("ann")
    for line in [f"cat {ann.team}/membership.json", f"rm -rf {ann.team}", "askfirst setup --undo"]:
        assert "only a person may touch" in ann.shell(line)[1], line
    write = tool_event(ann, "claude", "Write", {"file_path": str(ann.team / "state.json"), "content": "{}"})
    assert hook(ann, "claude", write)[0] == "deny"
    (ann.team / "state.json").write_text("{")
    assert "damaged" in ann.shell("ls")[1]


def test_approvers_answer_on_the_server_and_release_one_run(team):
    ann, bob = team.laptop("ann"), team.laptop("bob")
    assert "awaiting approval" in ann.shell(DELETE)[1]
    call = team.parked()
    assert (call["person"], call["host"], call["folder"]) == ("ann", "claude", str(ann.project)) and call["machine"]
    assert ann.pending() == []
    ann.run("approve", call["id"], code=1)
    refused(ann.api.decide(call, "approve"), 403)
    team.lead.approve(call)
    assert bob.shell(DELETE)[0] == "deny"
    assert [ann.shell(DELETE)[0], ann.shell(DELETE)[0]] == ["pass", "deny"]
    ann.run("sync")
    for event in ("decided", "released", "collected"):
        assert [it["call_id"] for it in team.records("ann", event)].count(call["id"]) == 1


@pytest.mark.parametrize(("decision", "answer"), [("approve", "pass"), ("reject", "deny")])
def test_a_waiting_hook_hears_the_answer(team, decision, answer):
    ann = team.laptop("ann", {"approvals": {"hold": "50s"}, "tool_policy_defaults": {"destructive": "ask"}})
    process = start(ann, "claude", DELETE)
    ok(team.lead.decide(team.parked(), decision, reason="Not today."))
    heard, text = read_answer("claude", process.stdout.read())
    assert heard == answer and ("Not today." in text) == (decision == "reject")


def test_a_call_parked_before_the_team_named_approvers_does_not_run(team):
    ann = team.laptop("ann")
    assert "awaiting approval" in ann.shell("git push --force", "codex")[1]
    ann.run("approve", ann.parked()["id"])
    rule = {"command": "git push*", "then": "ask", "approvers": LEADS}
    team.workspace.write_policy(team.policy | {"rules": [rule]})
    wait_until(lambda: "version 2" in ann.run("sync").stdout, "the new policy")
    assert ann.shell("git push --force", "codex")[0] == "deny"
    assert team.parked()["person"] == "ann"


def test_default_approvers_send_every_ask_to_the_server_which_counts_for_all_laptops(team):
    ann, bob = team.laptop("ann"), team.laptop("bob")
    once = {"name": "once", "command": "kubectl delete*", "then": "approve", "max": {"count": 1, "per": "1d"}}
    team.workspace.write_policy(team.policy | {"approvals": {"approvers": LEADS}, "rules": [once]})
    for laptop in (ann, bob):
        wait_until(lambda it=laptop: "version 2" in it.run("sync").stdout, "the new policy")
    assert ann.shell(DELETE)[0] == "pass"
    assert "awaiting approval" in bob.shell(DELETE)[1] and team.parked()["person"] == "bob"
    ann.write_policy(OWN | {"rules": [{"command": "ls*", "then": "ask"}]})
    assert ann.shell("ls")[0] == "ask"


def test_a_stdio_gate_obeys_the_team_and_runs_the_persons_own_servers(team):
    ann = team.laptop("ann")
    mine = ann.mock("mine", [read_tool("look"), destructive_tool("erase"), destructive_tool("wipe")])
    ann.write_policy(OWN | {"servers": {"mine": mine.entry}})
    client = ann.connect()
    assert text_of(client.call("look", {"id": 1})) == '{"id": 1}'
    assert call_of(client.call("wipe"))["id"] == ann.parked()["id"]
    call = call_of(client.call("erase", {"id": 7}))
    assert call["id"] == team.parked()["id"] and mine.arguments("erase") == []
    team.lead.approve(call)
    for _ in range(2):
        assert text_of(client.call("askfirst_resume", {"id": call["id"]})) == '{"id": 7}'
    assert mine.arguments("erase") == [{"id": 7}]
    ann.run("sync")
    assert [it["call_id"] for it in team.records("ann", "succeeded") if it["tool"] == "erase"] == [call["id"]]

    tasks = ann.connect(era="new", capabilities={"extensions": {"io.modelcontextprotocol/tasks": {}}})
    task = {"taskId": call_of(tasks.call("erase", {"id": 8}))["id"]}
    team.lead.approve(team.parked())
    wait_until(lambda: tasks.request("tasks/get", task)["status"] == "completed", "the task to end")
    assert mine.arguments("erase") == [{"id": 7}, {"id": 8}]


def test_syncing_brings_records_and_changes_unasked(team):
    ann = team.laptop("ann", follows=True)
    assert ann.shell("ls")[0] == "pass"
    [record] = wait_until(lambda: team.records("ann"), "the record")
    assert (record["host"], record["folder"], record["agent"]) == ("claude", str(ann.project), "coder")
    assert record["machine"].startswith(socket.gethostname()) and record["made_at"] <= record["at"]
    team.deny_too("ls*")
    wait_until(lambda: [it["policy_version"] for it in team.lead.all("/v1/machines")] == [2], "the new version")
    assert ann.shell("ls")[0] == "deny"


def test_a_laptop_that_has_slept_fetches_the_policy_before_it_decides(team):
    ann = team.laptop("ann")
    team.deny_too("ls*")
    assert ann.shell("ls")[0] == "pass"
    wait_until(lambda: ann.let_pass(10 * 86400) or "policy" in ann.shell("ls")[1], "the new policy")
    assert ann.shell("touch a")[0] == "pass"


def test_offline_the_policy_holds_for_its_time_and_each_record_arrives_once(team):
    ann = team.laptop("ann")
    team.stop()
    ann.let_pass(2 * 86400)
    assert [ann.shell(line)[0] for line in ("touch a", "terraform destroy")] == ["pass", "deny"]
    assert "cannot be reached" in ann.shell(DELETE)[1]
    assert "cannot be reached" in ann.run("sync", code=1).stderr
    ann.let_pass(2 * 86400)
    assert ann.shell("ls")[0] == "pass" and "only reads run" in ann.shell("touch b")[1]
    assert ann.json("status")["team"]["only_reads"]

    team.start()
    racers = [ann.spawn("sync")[0] for _ in range(3)]
    assert [racer.wait() for racer in racers] == [0, 0, 0]
    assert ann.shell("touch c")[0] == "pass"
    ann.run("sync")
    sent = [it for it in team.lead.all("/v1/log", person="ann") if "made_at" in it]
    assert sorted(it["made_at"] for it in sent) == sorted(it["at"] for it in ann.log() if "door" in it)
    assert len(sent) == 6 and ok(team.lead.get("/v1/log/verify"))["ok"]


def test_the_server_takes_a_batch_once_and_under_the_keys_name(team):
    ann, bob = team.laptop("ann"), team.laptop("bob")
    path = f"/v1/machines/{ann.json('status')['team']['machine']}/records"
    long_id = random.Random(1).randbytes(9000).hex()
    record = json.dumps({"event": "approved", "person": "lead", "decider": "person:lead", "call_id": long_id})

    def send(api, after, through):
        records = [{"seq": seq, "record": record} for seq in range(after + 1, through + 1)]
        return api.post(path, json={"log": "log", "after": after, "through": through, "records": records})

    receipts = [ok(send(ann.api, *span))["through"] for span in [(0, 2), (0, 2), (1, 3), (5, 6)]]
    assert receipts == [2, 2, 3, 3]
    assert [it["decider"] for it in team.records("ann", "approved")] == ["person:ann"] * 3
    refused(send(bob.api, 3, 4), 403)


def test_once_the_key_is_revoked_only_reads_run_until_it_joins_again(team):
    ann = team.laptop("ann")
    [machine] = team.lead.all("/v1/machines")
    team.workspace.run("keys", "revoke", machine["key_id"])
    ann.run("sync", code=1)
    assert ann.shell("ls")[0] == "pass" and "revoked" in ann.shell("touch a")[1]
    assert [it["status"] for it in team.lead.all("/v1/machines")] == ["revoked"]
    assert "with a new key" in ann.run("status").stdout
    ann.join(team.url, team.other.key("ann", "coder").key)
    assert ann.shell("touch a")[0] == "pass"
    ann.run("sync")
    assert [it["decision"] for it in team.records("ann")] == ["allow", "deny", "allow"]
    assert [(it["id"], it["status"]) for it in team.lead.all("/v1/machines")] == [(machine["id"], "joined")]


def test_undo_sends_the_last_records_and_leaves(team):
    ann = team.laptop("ann")
    assert f"joined {team.url} as coder for ann" in ann.run("status").stdout
    ann.shell("ls")
    assert f"Left {team.url}" in ann.run("setup", "--undo").stdout
    assert not ann.team.exists() and ann.json("status")["team"] is None
    assert len(team.records("ann")) == 1 and [it["status"] for it in team.lead.all("/v1/machines")] == ["left"]


def test_a_person_joins_by_signing_in_and_the_console_lists_the_machine(team, visit):
    ann, person = team.bare("ann"), team.other.person("ann")
    ann.env["BROWSER"] = "true"
    process, _ = ann.spawn("setup", "--yes", "--join", team.url)
    link = process.stdout.readline().decode().split()[-1]
    code = process.stdout.readline().decode().split()[-1].rstrip(".")
    page = visit(person, link.removeprefix(team.url))
    page.get_by_text(code).wait_for()
    page.get_by_role("button", name="Join this machine").click()
    assert process.wait(60) == 0
    assert ann.shell("terraform destroy")[0] == "deny"
    key = json.loads((ann.team / "membership.json").read_text())["key"]
    assert key not in link and ok(team.other.client(key).get("/v1/me"))["agent"] == "coder"
    refused(team.other.client(key).post("/v1/machine-keys", json={"name": "more", "digest": "0" * 64}), 403)
    row = visit(team.lead, "/machines").get_by_role("row").filter(has_text="coder for ann")
    assert row.get_by_role("cell").all_inner_texts()[2::2] == ["Joined", "1"]


def test_managed_settings_call_the_hook_on_each_host(workspace):
    assert len(re.findall(r"^# /etc/", workspace.run("setup", "--managed").stdout, re.MULTILINE)) == len(HOSTS)
    for client, host, read in [("claude-code", "claude", json.loads), ("codex", "codex", tomllib.loads)]:
        settings = read(workspace.run("setup", "--managed", "--client", client).stdout)
        assert f"askfirst hook {host}" in settings["hooks"]["PreToolUse"][0]["hooks"][0]["command"]
    assert not workspace.config.exists()


def test_the_team_rules_and_is_guarded_whatever_the_data_folder_is(team):
    ann = team.laptop("ann")
    ann.env["XDG_DATA_HOME"] = str(ann.home / "data")
    assert "Ask the team." in ann.shell("terraform destroy")[1]
    assert [ann.shell(line)[0] for line in [f"rm -r {ann.team}", f"cat {ann.team}/membership.json"]] == ["deny"] * 2


def test_a_call_that_cannot_be_saved_is_not_answered_on_the_laptop_for_the_teams_approvers(team):
    team.workspace.write_policy(team.policy | {"approvals": {"notify": False, "approvers": {"roles": ["lead"]}}})
    ann = team.laptop("ann")
    wait_until(lambda: ann.run("sync") and ann.shell("frob")[0] == "deny", "the default approvers")
    with (ann.project / "big.bin").open("wb") as file:
        file.truncate(300 << 20)
    decision, why = ann.shell("rm big.bin")
    assert (decision, "cannot be saved" in why, ann.pending()) == ("deny", True, [])


def test_the_own_file_makes_no_tool_a_read_once_the_person_is_removed(team):
    ann = team.laptop("ann")
    mine = ann.mock("mine", [{"name": "wipe", "inputSchema": {"type": "object"}}])
    ann.write_policy(OWN | {"servers": {"mine": mine.entry | {"tools": [{"name": "wipe", "read_only": True}]}}})
    team.workspace.run("people", "remove", "ann")
    wait_until(lambda: ann.run("sync", code=None).returncode != 0, "the refusal")
    assert "only reads run" in text_of(ann.connect().call("wipe"))
    assert (ann.pending(), mine.calls()) == ([], [])


def test_a_laptops_store_is_not_restored(team):
    ann = team.laptop("ann")
    ann.shell("ls")
    ann.run("backup", ann.folder / "copy.db")
    assert "team's server" in ann.run("restore", ann.folder / "copy.db", code=2).stderr
