"""What a person says, and what an agent notes of them, is for that person and for those who decide on it."""

import contextlib
import json
import sqlite3

from support.model import Chat, calls, says
from support.serve import ok

MESSAGE, NOTE = "My landlord is suing me.", "Has a court date."


def all_that_it_reads(api):
    listed = api.all("/v1/calls")
    return json.dumps(
        [listed, [api.fetch(call) for call in listed], *map(api.all, ["/v1/inbox", "/v1/log", "/v1/grants"])]
    )


def test_notes_and_messages_on_calls_that_never_asked_are_for_their_person_alone(model, start):
    server = start(memory=True)
    buyer = server.person("buyer")
    model.script(calls(("remember", {"text": NOTE})), calls(("recall", {}), ("look", {})), says("Done."))
    assert Chat(buyer, "clerk").say(MESSAGE).ended() == "completed"
    buyer.call("look", agent="clerk", context=MESSAGE)

    for access in ["viewer", "admin"]:
        read = all_that_it_reads(server.person(access, access))
        assert "remember" in read and NOTE not in read and MESSAGE not in read
    own = json.dumps(buyer.all("/v1/calls"))
    assert NOTE in own and MESSAGE in own


def test_a_card_shows_them_to_those_who_decide_on_it(model, start):
    server = start({"tool": "remember", "then": "ask", "approvers": {"roles": ["manager"]}}, memory=True)
    model.script(calls(("remember", {"text": NOTE})), says("Done."))
    chat = Chat(server.person("buyer"), "clerk").say(MESSAGE)
    call = {"id": chat.paused()[0]["call_id"]}
    manager, other = (server.person(name, "approver", ["manager"]) for name in ["manager", "other"])

    def reads(api):
        read = all_that_it_reads(api)
        return NOTE in read, MESSAGE in read

    for outsider in [server.person("viewer", "viewer", ["manager"]), server.person("approver", "approver")]:
        assert reads(outsider) == (False, False) and outsider.fetch(call)["withheld"]
    assert reads(manager) == reads(other) == (True, True)
    manager.approve(call, grant={"for": "1h"})
    assert chat.ended() == "completed"
    assert (reads(manager), reads(other)) == ((True, True), (False, False))


def test_deleting_a_conversation_erases_the_copies_on_its_calls(workspace, model, start):
    server = start(subtasks=True)
    buyer = server.person("buyer")
    model.script(calls(("spawn_subtask", {"task": MESSAGE})), says("Noted."), calls(("erase", {})), says("Done."))
    chat = Chat(buyer, "clerk").say(MESSAGE)
    chat.approve(chat.paused()[0])
    assert chat.ended() == "completed" and MESSAGE in json.dumps(ok(buyer.get("/v1/calls")))
    assert buyer.delete(chat.path).status_code == 204
    with contextlib.closing(sqlite3.connect(workspace.store)) as db:
        assert [line for line in db.iterdump() if MESSAGE in line] == []
    assert len(buyer.all("/v1/calls")) == 2
