"""What each release left behind must keep working. `scripts/freeze.py` makes a version's files before it is released,
and nothing makes them again afterwards: mend the code, never the files."""

import contextlib
import copy
import json
import socket
import sqlite3
from types import SimpleNamespace

import psycopg
import pytest
from support import ROOT
from support.model import Chat, Model, says
from support.serve import ok
from support.surface import api_facts, command_facts

RELEASES = sorted((ROOT / "tests/releases").iterdir())


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture
def model():
    with contextlib.closing(Model()) as model:
        yield model


@pytest.fixture
def expected(workspace, each_store, release, model):
    """Restores the release's store and policy."""
    # A grant lasts 90 days at most, and the files are kept for longer.
    script = (release / f"{each_store}.sql").read_text() + "UPDATE grants SET expires_at = expires_at * 10;"
    if each_store == "postgres":
        with psycopg.connect(workspace.env["ASKFIRST_STORE"]) as db:
            db.execute(script)
    else:
        with contextlib.closing(sqlite3.connect(workspace.store)) as db:
            db.executescript(script)
    workspace.write_policy((release / "askfirst.yaml").read_text())
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        nowhere = f"http://127.0.0.1:{closed.getsockname()[1]}"
        workspace.env |= {"SHOP_URL": nowhere, "WEBHOOK_URL": nowhere, "MODEL_URL": model.entry["url"]}
        yield json.loads((release / f"{each_store}.json").read_text())


def as_in(old, new):
    """`new` without the fields that `old` has not got."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: as_in(old[key], new[key]) for key in new if key in old}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [as_in(*pair) for pair in zip(old, new, strict=True)]
    return new


def test_a_store_is_read_and_its_open_calls_go_on(workspace, serve, expected, model):
    server = serve()
    clerk, owner = server.client(expected["key"]), server.key("owner")
    for old in expected["calls"]:
        if old["status"] == "running":
            assert owner.fetch(old)["status"] in ("running", "unknown")
        else:
            # The card is laid out afresh, and `runs` depends on who is waiting now.
            kept = {key: value for key, value in old.items() if key not in ("card", "runs")}
            assert as_in(kept, owner.fetch(old)) == kept

    again = ok(clerk.post("/v1/calls", json=expected["request"], headers={"Idempotency-Key": "first"}))
    assert again["id"] == expected["half_approved"]
    assert server.person("second manager", "approver", ["manager"]).approve(again)["status"] == "approved"
    claim = ok(clerk.post(f"/v1/calls/{again['id']}/claim"))
    assert (claim["arguments"], claim["snapshot"]) == (expected["request"]["arguments"], [1])
    assert ok(clerk.post(f"/v1/calls/{expected['edited']}/claim"))["arguments"] == {"cents": 50}
    assert clerk.call("refund", {"cents": 40})["decider"].startswith("grant:")
    assert clerk.call("refund", {"cents": 2})["status"] == "pending", "the rule's one use is spent"

    chat = Chat(clerk, "support")
    chat.path = f"/v1/sessions/{expected['session']}"
    assert as_in(expected["session_events"], chat.events()) == expected["session_events"]
    model.script(says("Understood."))
    assert chat.ended() == "completed"
    ok(chat.answer(chat.next("approval.required"), "reject", owner, reason="Too late."))
    assert chat.ended() == "completed" and "Too late." in model.results()[-1]

    assert len(workspace.json("versions")) == 2
    workspace.run("log", "verify", "--head", expected["head"])


def test_a_released_stores_people_keep_their_own_and_leave_nothing_to_a_namesake(workspace, serve, expected):
    server = serve()
    clerk, owner = server.client(expected["key"]), server.key("owner")
    assert [note["text"] for note in clerk.all("/v1/memories")] == ["Prefers mail."]
    assert clerk.all("/v1/sessions") and clerk.all("/v1/calls")
    viewer = server.person("viewer", "viewer")
    assert "refers mail" not in json.dumps(viewer.all("/v1/log") + viewer.all("/v1/calls") + viewer.all("/v1/inbox"))

    workspace.run("people", "remove", "manager")
    assert owner.fetch({"id": expected["half_approved"]})["votes"] == []
    workspace.run("people", "remove", "clerk")
    namesake = server.person("clerk", agent="support")
    assert namesake.all("/v1/memories") == namesake.all("/v1/sessions") == namesake.all("/v1/calls") == []


def test_no_command_or_flag_is_removed_or_changed(workspace, release):
    assert sorted(set((release / "flags.txt").read_text().splitlines()) - set(command_facts(workspace))) == []


def test_nothing_of_the_api_is_removed_or_changed(workspace, serve, release):
    workspace.write_policy({})
    now = api_facts(ok(serve().key("owner").get("/v1/openapi.json")))
    assert sorted(api_facts(json.loads((release / "openapi.json").read_text())) - now) == []


@pytest.mark.parametrize(
    ("change", "is_compatible"),
    [
        (lambda paths, schemas: paths.update({"/v1/new": {}}), True),
        (lambda paths, schemas: schemas["Call"]["required"].append("new"), True),
        (lambda paths, schemas: schemas["Ballot"]["properties"].update(new={}), True),
        (lambda paths, schemas: schemas["Ballot"].update(description="Other words."), True),
        (lambda paths, schemas: paths.popitem(), False),
        (lambda paths, schemas: schemas["Ballot"]["required"].append("reason"), False),
        (lambda paths, schemas: schemas["Call"]["properties"].pop("preview"), False),
        (lambda paths, schemas: schemas["Call"]["properties"]["id"].update(type="integer"), False),
        (lambda paths, schemas: schemas["Answer"]["enum"].pop(), False),
    ],
)
def test_the_comparison_tells_an_addition_from_a_break(change, is_compatible):
    old = json.loads((RELEASES[0] / "openapi.json").read_text())
    new = copy.deepcopy(old)
    change(new["paths"], new["components"]["schemas"])
    assert (api_facts(old) <= api_facts(new)) == is_compatible


@pytest.mark.parametrize(
    ("before", "after", "is_compatible"),
    [
        ("Options:\n", "Options:\n      --new <NEW>  Something more\n", True),
        ("--revision <N>", "--revision <NUMBER>", True),
        ("--for ", "--during ", False),
        ("--revision <N>", "--revision", False),
        ("[default: 1]", "[default: 2]", False),
        ("ASKFIRST_STORE", "ASKFIRST_DATABASE", False),
        ("[OPTIONS]", "[OPTIONS] --for <DURATION>", False),
    ],
)
def test_the_comparison_of_flags_tells_an_addition_from_a_break(workspace, before, after, is_compatible):
    text = workspace.run("approve", "-h", COLUMNS="1000").stdout
    assert before in text
    changed = SimpleNamespace(run=lambda *_, **__: SimpleNamespace(stdout=text.replace(before, after)))
    assert (set(command_facts(workspace, "approve")) <= set(command_facts(changed, "approve"))) == is_compatible
