"""What narration sends and fetches, seen by a stand-in for ONNX Runtime and one for the hub."""

import hashlib
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from costbowl.core.lessons.asset import Asset
from costbowl.scenes.engine.audio.voice_files import REVISION, voice_files

from support.processes import THUMBNAIL, manim_command, run, succeed

DEFAULT = "en_US-ljspeech-medium"
TELEMETRY_ON = dict.fromkeys(
    ("ORT_DISABLE_TELEMETRY", "HF_HUB_DISABLE_TELEMETRY", "HF_HUB_DISABLE_XET"), "0"
)
ONNXRUNTIME = """
import os
from types import SimpleNamespace as SessionOptions

def note(event):
    with open(os.environ["EVENTS"], "a") as events:
        print(event, file=events)

def disable_telemetry_events():
    note("disabled")

def InferenceSession(*arguments):
    note("session")
    raise RuntimeError

note("loaded with " + os.environ["ORT_DISABLE_TELEMETRY"])
"""
FETCH = """
import sys
from costbowl.core.errors import InputError
from costbowl.core.lessons.asset import Asset
from costbowl.scenes.engine.audio.voice_files import voice_files
try:
    print(*voice_files(Asset(sys.argv[1], "")), sep="\\n")
except InputError as error:
    sys.exit(str(error))
"""


@pytest.mark.parametrize("way", ["build", "manim render"])
def test_telemetry_is_off_before_onnxruntime_loads_and_before_it_runs(unbuilt, tmp_path, way):
    stand_in, events = tmp_path / "onnxruntime.py", tmp_path / "events"
    stand_in.write_text(ONNXRUNTIME)
    env = {**TELEMETRY_ON, "PYTHONPATH": str(tmp_path), "EVENTS": str(events)}
    # With telemetry asked for, the real library must be out of reach.
    find = "from importlib.util import find_spec; print(find_spec('onnxruntime').origin)"
    assert succeed([sys.executable, "-c", find], unbuilt.folder, env).stdout == f"{stand_in}\n"

    unbuilt.start(["OneDot"], settings='narration = true\nvoice = "mine.onnx"')
    for name in ("mine.onnx", "mine.onnx.json"):
        (unbuilt.folder / name).write_text("{}")
    render = manim_command(*THUMBNAIL, module="one_dot", scene="OneDot")
    run(unbuilt.command() if way == "build" else render, unbuilt.folder, env)
    assert events.read_text().splitlines() == ["loaded with 1", "disabled", "session"]


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.requests.append((self.command, self.path, self.headers))
        content = self.server.files.get(Path(self.path).name, b"")
        self.send_response(200 if content else 404)
        self.send_header("X-Repo-Commit", REVISION)
        self.send_header("ETag", hashlib.sha256(content).hexdigest())
        self.send_header("Content-Length", len(content))
        self.end_headers()
        return content

    def do_GET(self):
        self.wfile.write(self.do_HEAD())


@pytest.fixture
def hub(tmp_path):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.requests = []
        server.files = {file.name: file.read_bytes() for file in voice_files(Asset(DEFAULT, ""))}
        server.env = {
            **TELEMETRY_ON,
            "HF_ENDPOINT": f"http://127.0.0.1:{server.server_port}",
            "HF_HOME": str(tmp_path),
            "HF_HUB_CACHE": str(tmp_path / "hub"),
            "HF_TOKEN": "hf_made_up",
        }
        server.fetch = lambda name: run([sys.executable, "-c", FETCH, name], tmp_path, server.env)
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


@pytest.mark.parametrize(
    ("speaker", "revision"), [("ljspeech", "main"), ("john", REVISION)], ids=["default", "other"]
)
def test_a_voice_is_two_anonymous_downloads_and_then_no_request(hub, speaker, revision):
    name = f"en_US-{speaker}-medium"
    hub.files = {file.replace(DEFAULT, name): content for file, content in hub.files.items()}
    for _ in range(2):
        files = map(Path, hub.fetch(name).stdout.splitlines())
        assert {file.name: file.read_bytes() for file in files} == hub.files
    folder = f"/rhasspy/piper-voices/resolve/{revision}/en/en_US/{speaker}/medium"
    assert [(method, path) for method, path, _ in hub.requests] == [
        (method, f"{folder}/{file}") for file in hub.files for method in ("HEAD", "GET")
    ]
    assert not any("Authorization" in headers for *_, headers in hub.requests)


@pytest.mark.parametrize("ending", [".onnx", ".onnx.json"])
def test_a_changed_file_is_refused_and_the_cure_works(hub, ending):
    right = hub.files[DEFAULT + ending]
    hub.files[DEFAULT + ending] = b"retrained"
    message = hub.fetch(DEFAULT).stderr
    assert f"{DEFAULT}{ending} is damaged or has changed" in message
    Path(message.partition("Delete ")[2].partition(" and try again")[0]).unlink()
    hub.files[DEFAULT + ending] = right
    assert hub.fetch(DEFAULT).returncode == 0


def test_an_unknown_voice_is_one_request_and_one_message(hub):
    assert hub.fetch("en_US-nobody-low").stderr.startswith("Cannot fetch the voice")
    assert len(hub.requests) == 1


def test_a_cache_that_cannot_be_written_is_not_blamed_on_the_connection(hub):
    Path(hub.env["HF_HUB_CACHE"]).write_text("a file where the folder should be")
    assert hub.fetch(DEFAULT).stderr.startswith("Cannot save the voice: Not a directory")
