"""Each adapter, with its real framework and a scripted model. Every `turn.run()` is a new Python process."""

import json
import shutil
import subprocess

import pytest
from support.python_sdk import OFFLINE, POLICY, PROGRAMS, PYTHON
from support.serve import ok

WORKERS = {
    "langchain": ["with_langchain.py"],
    "langchain-async": ["with_langchain.py", "async"],
    "langgraph-steps": ["with_langgraph_steps.py"],
    "openai-agents": ["with_openai_agents.py"],
    "pydantic-ai": ["with_pydantic_ai.py"],
}


def only(*frameworks):
    return pytest.mark.parametrize("framework", frameworks)


each = only("langchain", "langchain-async", "openai-agents", "pydantic-ai")


@pytest.fixture(scope="module")
def workers():
    started = {}

    def worker(framework):
        if framework not in started or started[framework].poll() is not None:
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
            started[framework] = subprocess.Popen([PYTHON, *WORKERS[framework]], cwd=PROGRAMS, env=OFFLINE, **pipes)
        return started[framework]

    yield worker
    for process in started.values():
        process.communicate()


def refund(amount, id="call_1", order="A"):
    return {"id": id, "name": "refund", "args": {"order": order, "amount": amount}}


class Turn:
    def __init__(self, worker, workspace, server):
        self.worker, self.folder, self.server = worker, workspace.folder, server
        self.manager, self.agent = server.key("owner"), server.key("owner", "support")
        self.state = self.folder / "state"
        self.state.mkdir()

    def start(self, *script, **options):
        """Each item of `script` is the calls of one response."""
        self.script = script
        return self.run(**options)

    def run(self, **options):
        env = {"ASKFIRST_URL": self.server.url, "ASKFIRST_KEY": self.agent.key}
        request = {"env": env, "folder": str(self.folder), "script": self.script, "approve": False, "skip": []}
        print(json.dumps(request | options), file=self.worker.stdin, flush=True)
        return json.loads(self.worker.stdout.readline())

    def park(self, call):
        [call_id] = self.start([call])["waiting"]
        assert self.ran() == []
        return {"id": call_id}

    def run_twice(self):
        """Resumes, loses what that saved, and resumes again."""
        shutil.copytree(self.state, self.folder / "copy")
        first = self.run()
        shutil.rmtree(self.state)
        (self.folder / "copy").rename(self.state)
        return first, self.run()

    def ran(self):
        runs = self.folder / "runs.jsonl"
        return [json.loads(line)["amount"] for line in runs.read_text().splitlines()] if runs.exists() else []

    def statuses(self):
        return [call["status"] for call in self.manager.all("/v1/calls")]


@pytest.fixture
def turn(framework, workers, workspace, serve):
    workspace.write_policy(POLICY)
    return Turn(workers(framework), workspace, serve())


@each
def test_an_edited_call_runs_once_after_both_sides_restart(turn, serve):
    call = turn.park(refund(250))
    assert turn.run() == {"waiting": [call["id"]]}
    turn.manager.approve(call, arguments={"order": "A", "amount": 200})
    turn.server.kill()
    turn.server = serve()

    told = {"told": ['An approver edited this call. It ran with: {"order": "A", "amount": 200}\nrefunded 200']}
    assert turn.run_twice() == (told, told)
    assert turn.ran() == [200]
    [stored] = turn.server.client(turn.manager.key).all("/v1/calls")
    assert (stored["status"], stored["result"], stored["agent"]) == ("succeeded", "refunded 200", "support")


@each
def test_parallel_calls_are_allowed_denied_and_rejected_each_alone(turn):
    [waiting] = turn.start([refund(5, "a"), refund(9000, "b"), refund(250, "c")])["waiting"]
    assert turn.ran() == [5]
    ok(turn.manager.decide({"id": waiting}, "reject", reason="It was delivered."))

    allowed, denied, rejected = turn.run()["told"]
    assert allowed == "refunded 5"
    assert "was denied" in denied and "Ask finance." in denied
    assert rejected == "refund did not run: the call was rejected. Reason: It was delivered."
    assert turn.ran() == [5]
    assert sorted(turn.statuses()) == ["denied", "rejected", "succeeded"]


@each
def test_the_frameworks_own_approval_is_not_enough(turn, framework):
    call = turn.park(refund(250))
    for _ in range(2):
        still = {"error": "Pending"} if framework == "openai-agents" else {"waiting": [call["id"]]}
        assert turn.run(approve=True) == still
    assert (turn.ran(), turn.statuses()) == ([], ["pending"])

    turn.manager.approve(call)
    assert turn.run(approve=True) == {"told": ["refunded 250"]}
    assert turn.ran() == [250]


@each
def test_nothing_runs_without_the_gate(turn, serve):
    turn.manager.approve(turn.park(refund(250)))
    turn.server.kill()
    assert turn.run(approve=True) == {"error": "Unreachable"}
    assert turn.ran() == []

    turn.server = serve()
    assert turn.run() == {"told": ["refunded 250"]}


@each
def test_a_failure_is_reported_and_not_run_again(turn):
    turn.manager.approve(turn.park(refund(250, order="broken")))
    _, again = turn.run_twice()
    assert "ran and failed, and was not run again" in again["told"][0]
    assert (turn.ran(), turn.statuses()) == ([250], ["failed"])


@only("langchain", "pydantic-ai")
def test_a_repeated_call_id_does_not_reuse_an_approval(turn):
    [first] = turn.start([refund(250)], [refund(250)])["waiting"]
    turn.manager.approve({"id": first})
    [second] = turn.run()["waiting"]
    assert second != first and turn.ran() == [250]


@only("langchain", "pydantic-ai")
def test_a_skipped_tool_is_not_submitted(turn):
    assert turn.start([refund(9000)], skip=["refund"]) == {"told": ["refunded 9000"]}
    assert turn.statuses() == []


@only("pydantic-ai")
def test_arguments_overridden_in_the_framework_are_judged_afresh(turn):
    call = turn.park(refund(250))
    turn.manager.approve(call)
    assert turn.run(override={"order": "A", "amount": 4000})["waiting"] != [call["id"]]
    assert turn.ran() == []


@each
def test_an_edit_is_validated_as_the_models_arguments_are(turn):
    turn.manager.approve(turn.park(refund(250)), arguments={"amount": 200})
    assert len(turn.run()["told"]) == 1
    assert (turn.ran(), turn.statuses()) == ([], ["failed"])


@only("openai-agents")
def test_a_scope_tells_conversations_apart(turn):
    for scope in ["first", "second", "first"]:
        assert turn.start([refund(5)], scope=scope) == {"told": ["refunded 5"]}
    assert turn.ran() == [5, 5]


@only("openai-agents")
def test_applying_decisions_answers_each_interruption(turn):
    script = [refund(250, "a"), refund(300, "b"), refund(0, "c") | {"args": "{not json"}]
    approved, rejected = turn.start(script)["waiting"]
    turn.manager.approve({"id": approved})
    ok(turn.manager.decide({"id": rejected}, "reject", reason="No."))
    assert sorted(turn.run()["told"]) == [
        "The tool did not run: its arguments must be a JSON object.",
        "refund did not run: the call was rejected. Reason: No.",
        "refunded 250",
    ]


@only("langgraph-steps")
def test_a_node_that_starts_again_repeats_no_step(turn):
    [first] = turn.start([refund(5), refund(250), refund(300)])["waiting"]
    assert turn.run(approve=True) == {"waiting": [first]}
    turn.manager.approve({"id": first})
    [second] = turn.run(approve=True)["waiting"]
    ok(turn.manager.decide({"id": second}, "reject", reason="No."))
    told = {"told": ["refunded 5", "refunded 250", "refund did not run: the call was rejected. Reason: No."]}
    assert turn.run_twice() == (told, told)
    assert turn.ran() == [5, 250]

    assert turn.run(thread="another")["waiting"] != [first]
    assert turn.ran() == [5, 250, 5]
