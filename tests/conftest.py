import threading
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path

import pytest
from playwright.sync_api import Browser, Page
from support import ROOT, Workspace
from support.browser import Visitors, chromium
from support.clerk import Shop
from support.model import Model
from support.postgres import Postgres
from support.receiver import Receiver
from support.serve import Server
from support.typescript_sdk import pack


@pytest.fixture
def workspace(tmp_path: Path) -> Iterator[Workspace]:
    workspace = Workspace(tmp_path)
    yield workspace
    workspace.close()


@pytest.fixture(scope="session")
def node_modules() -> Path:
    """Where `scripts/test` installs the packages of tests/node/package.json."""
    return (ROOT / ".cache/node/node_modules").resolve()


@pytest.fixture(scope="session")
def packed(tmp_path_factory: pytest.TempPathFactory) -> Callable[[], Path]:
    """Gives the TypeScript package as `npm pack` makes it, on first use."""
    return cache(lambda: pack(tmp_path_factory.mktemp("packed")))


@pytest.fixture
def serve(workspace: Workspace) -> Iterator[Callable[..., Server]]:
    """Starts `askfirst serve ARGS` on the workspace's policy and store."""
    servers: list[Server] = []

    def start(*args: str) -> Server:
        servers.append(Server(workspace, *args))
        return servers[-1]

    yield start
    for server in servers:
        server.close()


@pytest.fixture(scope="session")
def postgres() -> Iterator[Postgres]:
    with Postgres() as server:
        yield server


@pytest.fixture
def on_postgres(workspace: Workspace, postgres: Postgres) -> str:
    """Makes a new database the workspace's store, and gives its URL."""
    workspace.env["ASKFIRST_STORE"] = postgres.create_database()
    return workspace.env["ASKFIRST_STORE"]


@pytest.fixture(params=["sqlite", "postgres"])
def each_store(request: pytest.FixtureRequest) -> str:
    if request.param == "postgres":
        request.getfixturevalue("on_postgres")
    return request.param


@pytest.fixture(scope="module")
def browser() -> Iterator[Browser]:
    """It must not outlive its module: Playwright keeps an event loop running, beside which `asyncio.run` fails."""
    with chromium() as browser:
        yield browser


@pytest.fixture
def visit(browser: Browser) -> Iterator[Callable[..., Page]]:
    """Opens the console. The test fails if a page's script does, or if the page asks another host for anything."""
    visitors = Visitors(browser)
    yield visitors.visit
    visitors.close()
    assert visitors.faults == []


@pytest.fixture
def model(request: pytest.FixtureRequest) -> Iterator[Model]:
    """A scripted model, in OpenAI's format unless the test is parametrised with a provider."""
    model = Model(getattr(request, "param", "openai"))
    yield model
    model.close()


@pytest.fixture
def receiver() -> Iterator[Receiver]:
    with Receiver() as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def shop(workspace: Workspace, model: Model) -> Shop:
    """Its policy is written. Change `policy` and call `write` before `serve`."""
    shop = Shop(workspace, model)
    shop.write()
    return shop
