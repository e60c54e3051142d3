"""A PostgreSQL server that takes only TLS. Each URL connects if and only if `psql` does, but for `require`."""

import os
import shutil
import subprocess
from urllib.parse import quote

import pytest
from support.postgres import Postgres

RULES = """
hostssl all certified 127.0.0.1/32 cert
hostnossl all plain 127.0.0.1/32 trust
hostssl all postgres 127.0.0.1/32 trust
hostssl all guarded 127.0.0.1/32 scram-sha-256
"""
PASSWORD = "p?sslmode=disable&x"


class Authority:
    def __init__(self, folder):
        self.folder = folder
        for name in ["ca", "other_ca", "localhost"]:
            self.openssl(f"req -x509 {self.new_key(name)} -subj /CN={name} -out {name}.crt")
        self.issue("named", "db", "subjectAltName=DNS:localhost")
        self.issue("misnamed", "localhost", "subjectAltName=DNS:db.example")
        # As PostgreSQL's manual makes it: OpenSSL before 3.2 writes version 1.
        self.issue("bare", "localhost")
        self.issue("expired", "localhost", days=-1)
        self.issue("client", "certified")
        # The same name as the real authority, with another key.
        self.openssl(f"req -x509 {self.new_key('impostor')} -subj /CN=ca -out impostor.crt")
        (folder / "notepad.crt").write_text((folder / "ca.crt").read_text(), "utf-8-sig", newline="\r\n")
        (folder / "index").touch()
        (folder / "number").write_text("01")
        (folder / "ca.cnf").write_text("[ca]\ndefault_ca=it\n[it]\ndatabase=index\ncrlnumber=number\ndefault_md=sha256")
        sign = "ca -config ca.cnf -cert ca.crt -keyfile ca.key"
        self.openssl(f"{sign} -gencrl -crldays 1 -out empty.crl")
        self.openssl(f"{sign} -revoke named.crt")
        self.openssl(f"{sign} -gencrl -crldays 1 -out revoked.crl")

    def new_key(self, name):
        return f"-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout {name}.key"

    def issue(self, name, common_name, extension=None, days=1):
        self.openssl(f"req -new {self.new_key(name)} -subj /CN={common_name} -out request")
        (self.folder / "extensions").write_text(extension or "")
        more = "-extfile extensions" if extension else ""
        self.openssl(f"x509 -req -in request -CA ca.crt -CAkey ca.key -days {days} {more} -out {name}.crt")

    def openssl(self, words):
        subprocess.run(["openssl", *words.split()], cwd=self.folder, check=True, capture_output=True)


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    return Authority(tmp_path_factory.mktemp("certificates")).folder


@pytest.fixture(scope="module")
def running():
    with Postgres() as server:
        for role in ["certified", "plain", "guarded"]:
            server.sql(f"CREATE ROLE {role} SUPERUSER LOGIN PASSWORD '{PASSWORD}'")
        (server.data / "pg_hba.conf").write_text(RULES)
        with (server.data / "postgresql.conf").open("a") as settings:
            settings.write("ssl = on\nssl_ca_file = 'ca.crt'\n")
        yield server


@pytest.fixture
def server(running, files, workspace, request):
    """It shows the certificate that the test is parametrised with."""
    name = getattr(request, "param", "named")
    for source, target in [(f"{name}.crt", "server.crt"), (f"{name}.key", "server.key"), ("ca.crt", "ca.crt")]:
        shutil.copy(files / source, running.data / target)
        os.chown(running.data / target, running.data.stat().st_uid, -1)
    running.restart()
    shutil.copytree(files, workspace.folder, dirs_exist_ok=True)
    return running


def ours(workspace, server, query, address="postgres@localhost", **env):
    url = f"postgresql://{address}:{server.port}/postgres?{query}"
    return workspace.run("pending", code=None, ASKFIRST_STORE=url, **env)


def both(workspace, server, query, address="postgres@localhost", **env):
    """Whether they connect."""
    url = f"postgresql://{address}:{server.port}/postgres?{query}"
    psql = [server.programs / "psql", "-Xw", url, "-c", "SELECT 1"]
    theirs = subprocess.run(psql, env=workspace.env | env, cwd=workspace.folder, capture_output=True, check=False)
    done = ours(workspace, server, query, address, **env)
    assert (done.returncode == 0) == (theirs.returncode == 0), (query, done.stderr, theirs.stderr)
    return done.returncode == 0


def test_modes_and_parameters(workspace, server):
    connects = {
        "": True,
        "sslmode=disable": False,
        "sslmode=allow": True,
        "sslmode=prefer&gssencmode=disable&sslcompression=0&sslsni=0&application_name=gate": True,
        "sslmode=require&sslrootcert=ca.crt": True,
        "ssl=true&sslrootcert=ca%2Ecrt": True,
        "sslmode=require&sslrootcert=other_ca.crt": False,
        "sslmode=verify-ca": False,
        "sslmode=verify-full": False,
        "sslmode=verify-full&sslrootcert=ca.crt": True,
        "sslmode=verify-full&sslrootcert=ca.crt&ssl_max_protocol_version=TLSv1.2": True,
        "sslmode=verify-full&sslrootcert=ca.crt&sslcrl=empty.crl": True,
        "sslmode=verify-full&sslrootcert=ca.crt&sslcrl=revoked.crl": False,
        "sslmode=verify-full&sslrootcert=notepad.crt": True,
        "sslmode=verify-full&sslrootcert=missing.crt": False,
        "sslmode=verify-full&sslrootcert=system": False,
        "sslmode=verify": False,
    }
    assert {query: both(workspace, server, query) for query in connects} == connects


@pytest.mark.parametrize(
    ("server", "root", "by_chain", "by_name"),
    [
        ("named", "ca", True, True),
        ("misnamed", "ca", True, False),
        ("bare", "ca", True, True),
        ("localhost", "localhost", True, True),
        ("expired", "ca", False, False),
    ],
    indirect=["server"],
)
def test_each_kind_of_certificate(workspace, server, root, by_chain, by_name):
    assert both(workspace, server, "") and both(workspace, server, "ssl_max_protocol_version=TLSv1.2")
    assert both(workspace, server, f"sslmode=verify-ca&sslrootcert={root}.crt") == by_chain
    assert both(workspace, server, f"sslmode=verify-full&sslrootcert={root}.crt") == by_name
    assert not both(workspace, server, f"sslmode=verify-full&sslrootcert={root}.crt", "postgres@127.0.0.1")
    assert not both(workspace, server, "sslmode=verify-ca&sslrootcert=impostor.crt")


def test_each_way_of_signing_in(workspace, server):
    assert not both(workspace, server, "", "certified@localhost")
    assert both(workspace, server, "sslcert=client.crt&sslkey=client.key", "certified@localhost")
    assert both(workspace, server, "", "plain@localhost")
    assert not both(workspace, server, "sslmode=require&sslrootcert=ca.crt", "plain@localhost")
    assert both(workspace, server, "channel_binding=require", f"guarded:{quote(PASSWORD)}@localhost")
    assert ours(workspace, server, "", f"guarded:{PASSWORD}@localhost").returncode == 0


def test_the_environment_and_the_usual_file(workspace, server):
    assert not both(workspace, server, "", PGSSLMODE="verify-full")
    assert both(workspace, server, "", PGSSLMODE="verify-full", PGSSLROOTCERT="ca.crt")
    assert both(workspace, server, "sslmode=prefer", PGSSLMODE="disable")
    (workspace.home / ".postgresql").mkdir()
    shutil.copy(workspace.folder / "ca.crt", workspace.home / ".postgresql/root.crt")
    assert both(workspace, server, "sslmode=verify-full") and both(workspace, server, "sslmode=require")


def test_require_verifies_until_it_is_told_not_to(workspace, server):
    refused = ours(workspace, server, "sslmode=require")
    assert refused.returncode != 0 and "sslrootcert=FILE" in refused.stderr and "no-verify" in refused.stderr
    assert ours(workspace, server, "sslmode=no-verify").returncode == 0
    assert ours(workspace, server, "sslmode=no-verify", "plain@localhost").returncode != 0
    assert ours(workspace, server, "sslmode=require", SSL_CERT_FILE="ca.crt").returncode == 0
    by_address = ours(workspace, server, "sslmode=require&sslrootcert=ca.crt", "postgres@127.0.0.1")
    assert by_address.returncode != 0 and "verify-ca" in by_address.stderr
    assert "missing.crt" in ours(workspace, server, "sslmode=require&sslrootcert=missing.crt").stderr


def test_a_revoked_certificate_is_refused_though_the_system_trusts_its_authority(workspace, server):
    env = {"PGSSLROOTCERT": "ca.crt", "SSL_CERT_FILE": "ca.crt"}
    assert ours(workspace, server, "sslmode=require&sslcrl=empty.crl", **env).returncode == 0
    refused = ours(workspace, server, "sslmode=require&sslcrl=revoked.crl", **env)
    assert refused.returncode != 0 and "Revoked" in refused.stderr
