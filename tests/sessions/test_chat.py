"""`askfirst chat`."""

import os
import re
import signal

import pytest
from support import wait_until
from support.model import calls, says
from support.waiting import PATIENCE


@pytest.fixture(params=["local", "remote"])
def place(request, workspace, shop, serve):
    """A newcomer has only the policy file. Through a server, there is not even that."""
    shop.policy["servers"]["shop"]["tools"] = [{"name": "look", "direct": True}, {"name": "erase"}, {"name": "cart"}]
    shop.write(overview={"source": {"tool": "cart", "arguments": {"cartId": "c1"}}})
    if request.param == "remote":
        server = serve()
        workspace.env |= {"ASKFIRST_URL": server.url, "ASKFIRST_KEY": server.person("buyer").key}
        workspace.env["ASKFIRST_CONFIG"] = "absent.yaml"
    del workspace.env["ASKFIRST_STORE"]


def test_a_conversation_with_asks(place, workspace, shop, model):
    model.script(calls(("erase", {"id": 1}), ("erase", {"id": 2}), ("ping", {})), says("Done\x1b[2J."))
    output = workspace.run(
        "chat", "clerk", input="/overview\n/call look\nErase both\r\n\nY\nNot that one\npong\n"
    ).stdout
    assert shop.mock.arguments("erase") == [{"id": 1}]
    looked, _, rejected, pinged = model.results()
    assert looked == "Three pears." and "Not that one" in rejected and pinged == "pong"
    assert "runs one of: look." in output and '"c1"' in output
    assert output.count("Done") == 1 and "\x1b" not in output and "Approve?" in output


def test_leaving_keeps_the_ask_and_resuming_finishes_it(place, workspace, shop, model):
    model.script(calls(("erase", {})), says("Erased."))
    [session] = set(re.findall(r"sesn_\w+", workspace.run("chat", "clerk", input="Erase it\n").stdout))
    assert not shop.mock.calls()
    output = workspace.run("chat", "clerk", "--resume", session, input="y\n").stdout
    assert output.count("Erase it") == 1 and "Erased." in output and len(model.requests) == 2


def test_ctrl_c_interrupts_a_streaming_turn(place, workspace, model):
    model.script(says("Streamed so far!", hold=model.closed))
    process, _ = workspace.spawn("chat", "clerk")
    process.stdin.write(b"Hello\n")
    process.stdin.flush()
    os.set_blocking(process.stdout.fileno(), False)
    output = bytearray()

    def shows(text):
        output.extend(process.stdout.read() or b"")
        return text in output

    wait_until(lambda: shows(b"Streamed"))
    process.send_signal(signal.SIGINT)
    wait_until(lambda: shows(b"interrupted"))
    process.stdin.close()
    assert process.wait(PATIENCE) == 0


def test_errors_are_named(workspace, shop):
    assert "`models`" in workspace.run("chat", "nobody", code=2).stderr
    assert "script has run out" in workspace.run("chat", "clerk", input="Hello\n", code=1).stderr
