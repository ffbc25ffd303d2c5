"""One Chromium for the whole run, and plain web servers on this machine."""

import shutil
from contextlib import ExitStack, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

# Keeps every test that needs the browser on one worker.
in_the_browser = pytest.mark.xdist_group("browser")


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        chromium = shutil.which("chromium")
        yield playwright.chromium.launch(
            executable_path=chromium,
            channel=None if chromium else "chrome",
            # With no GPU, its stand-in costs more than drawing without one.
            args=["--disable-gpu", "--disable-software-rasterizer"],
        )


@pytest.fixture(scope="session")
def only_tab(browser):
    """A new one for each test would cost more than most tests do."""
    return browser.new_context().new_page()


@pytest.fixture
def tab(only_tab):
    """A script's exception, or a request that leaves this machine, fails the test."""
    complaints, local = [], ("file:", "data:", "blob:", "about:", "http://127.0.0.1:")
    listeners = {
        "pageerror": lambda error: complaints.append(error),
        "request": lambda asked: asked.url.startswith(local) or complaints.append(asked.url),
    }
    only_tab.set_viewport_size({"width": 1200, "height": 800})
    for event, listener in listeners.items():
        only_tab.on(event, listener)
    yield only_tab
    # The next test's student has no place, ticks or speed yet.
    only_tab.evaluate("try { localStorage.clear(); Storage.prototype.setItem = null; } catch {}")
    only_tab.goto("about:blank")
    for event, listener in listeners.items():
        only_tab.remove_listener(event, listener)
    assert complaints == []


class _Handler(SimpleHTTPRequestHandler):
    """Sends Last-Modified and no Cache-Control, and knows nothing of Range."""

    def handle(self):
        with suppress(ConnectionError):
            super().handle()

    def log_request(self, *_):
        self.server.asked.append(self.path)

    def log_message(self, *_):
        pass


@pytest.fixture
def serve():
    """Each folder gets an origin of its own. The server has its `url`, and the paths `asked`."""
    with ExitStack() as stack:

        def serve(folder):
            server = ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, directory=folder))
            server.url, server.asked = f"http://127.0.0.1:{server.server_port}/", []
            stack.enter_context(server).daemon_threads = True
            Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
            stack.callback(server.shutdown)
            return server

        yield serve
