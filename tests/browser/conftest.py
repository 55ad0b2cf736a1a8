import os
import shutil
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from browser.visit import Visit
from playwright.sync_api import sync_playwright

_QUIET = (
    "--disable-background-networking --disable-component-update --disable-sync --disable-quic --no-first-run"
)


@pytest.fixture(
    scope="module"
)  # playwright holds an event loop, which must end before other tests start theirs
def chromium():
    path = shutil.which("chromium")
    if not path and "CI" not in os.environ:
        pytest.skip("chromium is not on the PATH")
    assert path, "CI must install chromium"
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=path, args=_QUIET.split()) as one,
    ):
        yield one


@pytest.fixture
def visit(chromium):
    """Opens a file. Whatever the test does, its pages must stay quiet."""
    visits = []

    def open_page(path, **options):
        visits.append(Visit(chromium, path, **options))
        return visits[-1]

    yield open_page
    faults = [fault for one in visits for fault in one.close()]
    assert faults == []


@pytest.fixture(scope="module")
def listener():
    """A server on loopback for hostile text to name. It keeps the paths that it is asked for."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.asked.append(self.path)
            self.send_error(404)

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.url = [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()
