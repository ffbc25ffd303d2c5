"""A built site in Chromium with no GPU: its first load, and the frames a second of its bowl."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

from measure import Row
from playwright.sync_api import Page, sync_playwright

_WINDOW = {"width": 1200, "height": 800}
_LOADED = """() => {
  const [page] = performance.getEntriesByType("navigation");
  const all = [page, ...performance.getEntriesByType("resource")];
  return [all.reduce((sum, each) => sum + each.transferSize, 0), page.loadEventEnd];
}"""
# A key on every frame turns the bowl to and fro, so that all of it is painted each time.
_FRAME_RATE = """(turning) => new Promise((done) => {
  const bowl = [...document.querySelectorAll(".bowl canvas")].at(-1), times = [];
  if (!turning) document.querySelector("[name=run]").click();
  requestAnimationFrame(function frame(now) {
    const key = times.push(now) % 40 < 20 ? "ArrowLeft" : "ArrowRight";
    if (turning) bowl.dispatchEvent(new KeyboardEvent("keydown", { key }));
    if (now - times[0] < 3000) requestAnimationFrame(frame);
    else done((times.length - 1) * 1000 / (now - times[0]));
  });
})"""


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        pass


@contextmanager
def _served(site: Path) -> Iterator[str]:
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Quiet, directory=site)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def _frame_rate(tab: Page, address: str, turning: bool) -> float:
    tab.goto(f"{address}try-bowl.html", wait_until="networkidle")
    before = tab.locator(".bowl").screenshot()
    rate: float = tab.evaluate(_FRAME_RATE, turning)
    assert tab.locator(".bowl").screenshot() != before, "The bowl did not move"
    return rate


def visit(site: Path) -> Row:
    """Kilobytes and seconds; then frames a second rolling, turning, and turning at 2× density."""
    with _served(site) as address, sync_playwright() as playwright:
        chromium = shutil.which("chromium")
        browser = playwright.chromium.launch(
            executable_path=chromium,
            channel=None if chromium else "chrome",
            args=["--disable-gpu", "--disable-software-rasterizer"],
        )
        tab, dense = (browser.new_page(viewport=_WINDOW, device_scale_factor=n) for n in (1, 2))
        tab.goto(address, wait_until="networkidle")
        tab.wait_for_function('performance.getEntriesByType("navigation")[0].loadEventEnd')
        size, milliseconds = tab.evaluate(_LOADED)
        rates = [
            _frame_rate(each, address, turning)
            for each, turning in ((tab, False), (tab, True), (dense, True))
        ]
        return round(size / 1000), f"{milliseconds / 1000:.2f}", *map(round, rates)
