"""The system's own Firefox, driven by its Marionette protocol, which Playwright does not speak."""

import json
import shutil
import socket
import subprocess
import time
from base64 import b64decode
from io import BytesIO

import pytest
from PIL import Image

# WebDriver's codes for keys, and for a reference to an element.
KEYS = {"Tab": "\ue004", "Enter": "\ue007", "Escape": "\ue00c", "Left": "\ue012", "Right": "\ue014"}
_ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
# With no names to look up, it can reach nothing but the test's own server.
_PREFERENCES = {"marionette.port": 0, "network.dns.disabled": True, "network.proxy.type": 0}
_MAC = "/Applications/Firefox.app/Contents/MacOS/firefox"


def eventually(look, what):
    """The first true result of `look()`."""
    deadline = time.monotonic() + 60
    while not (seen := look()):
        assert time.monotonic() < deadline, f"Never: {what}"
        time.sleep(0.05)
    return seen


class Firefox:
    """One window. In a script, `$(selector)` finds an element."""

    def __init__(self, stream):
        self._stream = stream
        self._receive()
        self.send("NewSession")
        self.send("SetWindowRect", width=1200, height=900)

    def send(self, command, **parameters):
        message = json.dumps([0, 0, f"WebDriver:{command}", parameters]).encode()
        self._stream.write(b"%d:%s" % (len(message), message))
        self._stream.flush()
        *_, error, result = self._receive()
        assert not error, error
        return result.get("value") if isinstance(result, dict) else result

    def goto(self, url):
        for each in ("about:blank", url):
            self.send("Navigate", url=each)
        self.wait_for("!document.documentElement.matches('.checking')")

    def evaluate(self, expression):
        script = f"const $ = (selector) => document.querySelector(selector); return {expression}"
        return self.send("ExecuteScript", script=script, args=[], sandbox=None)

    def wait_for(self, expression):
        eventually(lambda: self.evaluate(expression), expression)

    def click(self, selector):
        self.send("ElementClick", id=self._find(selector))

    def press(self, *keys):
        strokes = [
            {"type": way, "value": KEYS.get(key, key)}
            for key in keys
            for way in ("keyDown", "keyUp")
        ]
        self.send("PerformActions", actions=[{"type": "key", "id": "keys", "actions": strokes}])

    def picture_of(self, selector):
        png = self.send("TakeScreenshot", id=self._find(selector), full=False, scroll=False)
        return Image.open(BytesIO(b64decode(png))).convert("RGB")

    def _find(self, selector):
        return self.send("FindElement", using="css selector", value=selector)[_ELEMENT]

    def _receive(self):
        length = b""
        while (digit := self._stream.read(1)) not in b":":
            length += digit
        return json.loads(self._stream.read(int(length)))


@pytest.fixture(scope="session")
def firefox(tmp_path_factory):
    profile = tmp_path_factory.mktemp("firefox")
    lines = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in _PREFERENCES.items())
    (profile / "user.js").write_text("".join(lines))
    program = shutil.which("firefox-esr") or shutil.which("firefox") or _MAC
    options = ["--headless", "--marionette", "--no-remote", "--profile", profile]
    with subprocess.Popen([program, *options]) as process:
        try:
            announced = profile / "MarionetteActivePort"
            port = eventually(lambda: announced.exists() and announced.read_text(), "a port")
            with socket.create_connection(("127.0.0.1", int(port)), timeout=120) as connection:
                yield Firefox(connection.makefile("rwb"))
        finally:
            process.terminate()
