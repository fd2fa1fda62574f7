import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import uuid

import httpx2
import pytest
from hypothesis import settings
from playwright.sync_api import sync_playwright
from typer.testing import CliRunner

from benchmarks.shared import SHARED
from lastro.cli.app import app
from tests.chat_server import ChatServer
from tests.fictional import build_index
from tests.publishers import Publishers, refuse_a_publisher

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=150, database=None
)
settings.load_profile("seeded")
# A background job ignores Ctrl-C, and so would the commands that the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session", autouse=True)
def empty_home(tmp_path_factory):
    """No test depends on what the developer has fetched."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LASTRO_HOME", str(tmp_path_factory.mktemp("home")))
        yield


@pytest.fixture(scope="session", autouse=True)
def no_real_publisher():
    """No test looks up or asks a publisher's host, even through a proxy.

    A command that a test starts inherits a mirror that is no address, and so downloads nothing.
    """
    resolve, send = socket.getaddrinfo, httpx2.HTTPTransport.handle_request

    def guarded_resolve(host, *others, **named):
        refuse_a_publisher(host)
        return resolve(host, *others, **named)

    def guarded_send(transport, request):
        refuse_a_publisher(request.url.host)
        return send(transport, request)

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LASTRO_MIRROR", "use the fixture publishers")
        patch.setattr(socket, "getaddrinfo", guarded_resolve)
        patch.setattr(httpx2.HTTPTransport, "handle_request", guarded_send)
        yield


@pytest.fixture
def publishers(tmp_path, monkeypatch):
    """A mirror on loopback with a small fictional page for each source, and an empty home."""
    with Publishers() as server:
        monkeypatch.setenv("LASTRO_MIRROR", server.url)
        monkeypatch.setenv("LASTRO_HOME", str(tmp_path / "home"))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield server
        server.shutdown()


@pytest.fixture(autouse=True)
def own_cache(tmp_path_factory, monkeypatch):
    """No test reads or fills the user's cache of replies."""
    name = f"cache-{uuid.uuid4().hex}.sqlite"
    monkeypatch.setenv("LASTRO_CACHE", str(tmp_path_factory.getbasetemp() / name))


@pytest.fixture(scope="session")
def shared():
    if not (SHARED / "cases").is_dir():
        pytest.skip("needs the acceptance cases and public data in ../shared")
    return SHARED


@pytest.fixture
def lastro_command(tmp_path):
    """Runs the real command in a scratch folder."""

    def run(*arguments, stdin=""):
        done = subprocess.run(
            [sys.executable, "-m", "lastro", *map(str, arguments)],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            cwd=tmp_path,
            env={**os.environ, "PYTHONUTF8": "1", "COLUMNS": "200"},
        )
        assert "Traceback" not in done.stderr, done.stderr
        return done

    return run


@pytest.fixture
def command(tmp_path, monkeypatch):
    """Runs the command in this process, in a scratch folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, status=0):
        done = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
        assert done.exit_code == status, done.output
        return done.output

    return run


@pytest.fixture
def write_rows(tmp_path):
    def write(*rows, name="rows.jsonl"):
        lines = (row if isinstance(row, str) else json.dumps(row) for row in rows)
        (tmp_path / name).write_text("\n".join(lines) + "\n", encoding="utf-8")
        return name

    return write


@pytest.fixture
def chat_server():
    with ChatServer() as server:
        yield server
        server.shutdown()


@pytest.fixture(scope="session")
def browser():
    chromium = next(
        filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
    )
    if not chromium:
        pytest.skip("needs Chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture(scope="session")
def fictional_index(tmp_path_factory):
    return build_index(tmp_path_factory.mktemp("index"))
