"""Both of Slack's connections use TLS, the system's certificates and the environment's proxy."""

import contextlib
import select
import socket
import ssl
import subprocess
import threading
from socketserver import StreamRequestHandler, ThreadingTCPServer

import pytest
from support import wait_until
from support.slack import Slack


class Tunnel(StreamRequestHandler):
    def handle(self):
        port = int(self.rfile.readline().split()[1].rpartition(b":")[2])
        while self.rfile.readline().strip():
            pass
        self.server.ports.add(port)
        with socket.create_connection(("127.0.0.1", port)) as far, contextlib.suppress(OSError):
            self.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n")
            other = {far: self.request, self.request: far}
            while data := (ready := select.select(other, [], [])[0][0]).recv(65536):
                other[ready].sendall(data)


@pytest.fixture
def proxy():
    with ThreadingTCPServer(("127.0.0.1", 0), Tunnel) as server:
        server.daemon_threads, server.ports = True, set()
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def slack(tmp_path):
    new = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes"
    leaf = "-addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE -CA ca.crt -CAkey ca.key"
    for name, more in [("ca", ""), ("slack", leaf)]:
        command = f"{new} -subj /CN={name} -keyout {name}.key -out {name}.crt {more}"
        subprocess.run(command.split(), cwd=tmp_path, check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "slack.crt", tmp_path / "slack.key")
    # As Slack does. A client that took it up could not open a WebSocket.
    tls.set_alpn_protocols(["h2", "http/1.1"])
    with contextlib.closing(Slack(tls)) as slack:
        yield slack


def test_a_click_arrives_over_tls_and_through_a_proxy(workspace, tmp_path, start, slack, link, proxy):
    workspace.env["SSL_CERT_FILE"] = str(tmp_path / "ca.crt")
    workspace.env["HTTPS_PROXY"] = f"http://127.0.0.1:{proxy.server_address[1]}"
    link("manager")
    card = slack.card(start().owner.call("refund"))
    slack.click(card, "approve", "UMANAGER")
    card.shows("Approved by manager")
    assert len(proxy.ports) == 2


def test_an_unknown_certificate_gets_no_token(start, slack):
    server = start().server
    wait_until(lambda: "UnknownIssuer" in server.log.read_text(), "the warning")
    assert slack.connections == []
