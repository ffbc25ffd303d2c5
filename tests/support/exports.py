"""A lesson of awkward words and plain colours, in which every frame and sound can be told."""

import io
import wave
from contextlib import chdir, redirect_stdout

import av
import numpy as np
import pytest
from PIL import Image

from costbowl.publish.cli import app

from support.site import Course

TITLE = 'R&D <b>#read("x")</b> $5 *_@w'
CHAPTER = 'A <i> & "b" = #c; {d}'
CAPTION = r"Red {\an8} <b> & #panic() \\ -->"
# Each beat has a square of its own colour. Those that beep do so half a second in.
_CLIPS = f"""
from pathlib import Path

from manim import Square

from costbowl.scenes.kit import Clip, literal


def show(clip, colour, caption, beep=False, **more):
    with clip.beat(literal(caption), **more):
        clip.clear().add(Square(2, color=colour, fill_opacity=1))
        if beep:
            clip.add_sound(str(Path(__file__).with_name("beep.wav")), time_offset=0.5)


class Zebra(Clip, title={CHAPTER!r}, question="Ready?"):
    def construct(self):
        show(self, "#FF0000", {CAPTION!r}, beep=True, shows='A "red" <square>.', teaches="dots")
        self.clear().wait(0.2)
        show(self, "#00FF00", "Green.")


class Mute(Clip, title="Mute"):
    def construct(self):
        show(self, "#00FFFF", "Cyan.")


class Again(Clip, title="Again"):
    def construct(self):
        show(self, "#FFFF00", "Yellow, a reminder.", beep=True, recalls="dots")
        show(self, "#0000FF", "Blue.", beep=True)
"""
COLOURS = {
    "Red": (1, 0, 0),
    "Green": (0, 1, 0),
    "Cyan": (0, 1, 1),
    "Yellow": (1, 1, 0),
    "Blue": (0, 0, 1),
}
KEPT = [CAPTION, "Green.", "Cyan.", "Blue."]


def awkward_course(folder, settings=""):
    clips = [f"mine.py:{name}" for name in ("Zebra", "Mute", "Again")]
    course = Course(folder).start(
        clips, settings=f"title = '{TITLE}'\nlogo = 'crest.png'\n{settings}"
    )
    (folder / "mine.py").write_text(_CLIPS, "utf-8")
    Image.new("RGB", (30, 20), "magenta").save(folder / "crest.png")
    with wave.open(str(folder / "beep.wav"), "wb") as beep:
        beep.setparams((1, 2, 48000, 0, "NONE", ""))
        beep.writeframes((np.sin(np.arange(4800) / 8) * 20000).astype("<i2").tobytes())
    return course


def command(course, *args):
    """In this process, which spares each run the start of Python and of Manim. Gives stdout."""
    with chdir(course.folder), redirect_stdout(io.StringIO()) as printed:
        app(list(map(str, args)), standalone_mode=False)
    return printed.getvalue()


def export(course, kind, output, *args):
    return command(course, "export", kind, "--quality", "l", "-o", output, *args)


@pytest.fixture(scope="session")
def awkward(tmp_path_factory):
    """For tests that change nothing in it. The first export builds it."""
    return awkward_course(tmp_path_factory.mktemp("awkward") / "Bob's café")


def colour_of(pixels):
    """Of the square in the middle, or None."""
    height, width = pixels.shape[:2]
    middle = pixels[height // 2 + height // 10, width // 2, :3] / 255
    return next(
        (name for name, rgb in COLOURS.items() if np.allclose(middle, rgb, atol=0.05)), None
    )


def colour_in(caption):
    return next((name for name in COLOURS if caption.startswith(name)), None)


def packets_of(movie, kind="video"):
    with av.open(movie) as file:
        return [bytes(packet) for packet in file.demux(**{kind: 0}) if packet.size]


def sound_of(movie):
    with av.open(movie) as file:
        return np.concatenate([frame.to_ndarray()[0] for frame in file.decode(audio=0)])


def beeps_in(movie):
    """The second at which each starts."""
    loud = np.flatnonzero(np.abs(sound_of(movie)) > 0.2) / 48000
    return loud[np.diff(loud, prepend=-1) > 0.2].tolist()


def cues_of(movie):
    """Start, end and text, through FFmpeg's reader of MP4."""
    with av.open(movie) as file:
        return [
            (each.pts / 1000, (each.pts + each.duration) / 1000, bytes(each)[2:].decode())
            for each in file.demux(subtitles=0)
            if each.size > 2
        ]
