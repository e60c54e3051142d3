"""A Node process is killed just after the gate has answered one of its requests."""

from functools import partial

from support.python_sdk import POLICY
from support.turn import JS_AGENTS, Turn, only, refund

KILLED = {"killed": True}


@only(*JS_AGENTS)
def test_kills_after_submitting_and_after_reporting_repeat_nothing(turn):
    assert turn.start([refund(250)], die_after="calls") == KILLED
    [call] = turn.manager.all("/v1/calls")
    assert turn.run() == {"waiting": [call["id"]]}
    turn.manager.approve(call)
    assert turn.run(die_after="result") == KILLED
    assert turn.run() == {"told": ["refunded 250"]}
    assert (turn.ran(), turn.statuses()) == ([250], ["succeeded"])


def test_a_call_whose_claimant_was_killed_is_never_run(workers, workspace, serve):
    """One test for all, so that their leases lapse together."""
    workspace.write_policy(POLICY)
    server = serve()
    turns = [Turn(partial(workers.ask, name), workspace.folder / name, server) for name in JS_AGENTS]
    for turn in turns:
        turn.manager.approve(turn.park(refund(250)))
        assert turn.run(die_after="claim") == KILLED
    for turn in turns:
        assert turn.run() == {"told": ["refund may or may not have run, and was not run again: its status is unknown."]}
        assert turn.ran() == []
