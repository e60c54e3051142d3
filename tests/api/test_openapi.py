"""The words that programs branch on: enums in the OpenAPI document, and the `type` of a problem."""

import json

import jsonschema
import pytest
from support import ROOT
from support.python_sdk import POLICY
from support.serve import ok

REFUND = {"tool": "refund", "arguments": {"amount": 250}}


@pytest.fixture
def owner(workspace, serve):
    workspace.write_policy(POLICY | {"limits": {"pending": 1}})
    return serve().key("owner")


def test_the_enums_hold_every_word_of_the_released_calls(owner):
    fields = ok(owner.get("/v1/openapi.json"))["components"]["schemas"]["Call"]["properties"]
    calls = [
        call for path in ROOT.glob("tests/releases/*/sqlite.json") for call in json.loads(path.read_text())["calls"]
    ]
    for name in ["status", "decision", "category", "does", "door", "runs"]:
        assert {call[name] for call in calls} <= set(fields[name]["enum"])
    assert {call["status"] for call in calls} == set(fields["status"]["enum"])


def test_each_problem_has_its_type(owner):
    problem = ok(owner.get("/v1/openapi.json"))["components"]["schemas"]["Problem"]
    keyed = {"headers": {"Idempotency-Key": "k"}}
    call = ok(owner.post("/v1/calls", json=REFUND, **keyed))
    answers = {
        "bad-request": owner.post("/v1/calls", content="{", headers={"Content-Type": "application/json"}),
        "unauthorized": owner.get("/v1/me", headers={"Authorization": "Bearer wrong"}),
        "not-found": owner.get("/v1/calls/none"),
        "invalid": owner.post("/v1/calls", json={"tool": 1}),
        "key-reused": owner.post("/v1/calls", json={"tool": "other"}, **keyed),
        "too-many-pending": owner.post("/v1/calls", json=REFUND),
        "wrong-status": owner.post(f"/v1/calls/{call['id']}/claim"),
        "stale-revision": owner.decide(call, "approve", revision=2),
    }
    for kind, answer in answers.items():
        assert answer.json()["type"] == f"urn:askfirst:{kind}"
        jsonschema.validate(answer.json(), problem)
