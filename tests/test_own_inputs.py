"""A teacher's own clip is out of date when anything that it really read has changed."""

import shutil
import signal
from itertools import takewhile

import av
import numpy as np
import pytest
from huggingface_hub.constants import HF_HOME
from PIL import Image

import costbowl
from costbowl.core.lessons.lesson import find_inputs
from costbowl.publish.build.own_inputs import files_read_by_own_clips
from costbowl.publish.build.request import Request
from costbowl.publish.snapshot import Snapshot

from support.processes import costbowl_command, started, succeed
from support.site import Course

READER = """
from pathlib import Path

import psutil
from manim import ImageMobject, Text

from costbowl.scenes.kit import Clip
from helper import WEEK

HERE, UNREAD = Path(__file__).parent, "unread.txt"


class Mine(Clip):
    def construct(self):
        Path("log.txt").write_text("Its own output.")
        Path("log.txt").read_text()
        try:
            Path("optional.txt").read_text()
        except FileNotFoundError:
            pass
        count = len(list(Path("cards").glob("*.txt")))
        with self.beat((HERE / "notes" / f"week{WEEK}.txt").read_text() * count):
            self.add(ImageMobject("crest.png"), Text("a"))
            self.add_sound("ding.flac")
"""
SHORT = """
from pathlib import Path

from costbowl import ImpossibleClip
from costbowl.scenes.kit import Clip


class Mine(Clip):
    def construct(self):
        text = Path("note.txt").read_text()
        if text == "Impossible.":
            raise ImpossibleClip("The note says so.")
        if text == "Edit me.":
            # As an editor would, in another process.
            __import__("os").system("cp note.txt kept; echo Other > note.txt; cat kept > note.txt")
        self.tell(text)
"""
READ = ["crest.png", "ding.flac", "sub/helper.py", "sub/mine.py", "sub/notes/week1.txt"]


def faults(course):
    snapshot = Snapshot(*find_inputs(course.lesson))
    return Request(snapshot, course.site, None, "l", None, False).what_is_stale()


@pytest.fixture(scope="module")
def reader(tmp_path_factory):
    """Built from another folder than the lesson's."""
    course = Course(tmp_path_factory.mktemp("reader") / "course").start(["sub/mine.py:Mine"])
    texts = {"sub/mine.py": READER, "sub/helper.py": "WEEK = 1", "sub/notes/week1.txt": "Read."}
    for name, text in {**texts, "cards/a.txt": "", "sub/unread.txt": ""}.items():
        (course.folder / name).parent.mkdir(exist_ok=True)
        (course.folder / name).write_text(text)
    Image.new("RGB", (9, 9), "red").save(course.folder / "crest.png")
    with av.open(course.folder / "ding.flac", "w") as sound:
        stream = sound.add_stream("flac", rate=8000, layout="mono")
        frame = av.AudioFrame.from_ndarray(np.ones((1, 8000), np.int16), "s16", "mono")
        frame.sample_rate = 8000
        sound.mux([*stream.encode(frame), *stream.encode()])
    command = costbowl_command("build", course.lesson, "--quality=l", "--out", course.site)
    succeed(command, course.folder.parent)
    return course


@pytest.fixture
def moved(reader, tmp_path):
    return Course(shutil.copytree(reader.folder, tmp_path / "deeper" / "still"))


@pytest.fixture
def noted(unbuilt):
    unbuilt.start(["mine.py:Mine"])
    (unbuilt.folder / "mine.py").write_text(SHORT)
    (unbuilt.folder / "note.txt").write_text("First.")
    return unbuilt


def test_the_manifest_has_just_what_it_read_and_it_leaves_no_litter(reader):
    used = reader.clips["Mine"]["dependencies"]
    assert list(used["files"]) == sorted([*READ, "cards", "optional.txt"])
    assert used["libraries"] == ["psutil"]
    assert not list(reader.folder.parent.rglob("media"))


@pytest.mark.parametrize("name", [*READ, "optional.txt", "cards/b.txt"])
def test_a_change_to_what_it_read_is_named(moved, name):
    with (moved.folder / name).open("a") as file:
        file.write("\n")
    assert faults(moved)[0] == f"Mine: {name.removesuffix('/b.txt')} changed"


def test_a_move_or_a_change_to_anything_else_leaves_it_current(moved):
    for name in ("sub/unread.txt", "unread.txt", "log.txt", "sub/notes/week2.txt"):
        (moved.folder / name).write_text("New.")
    assert faults(moved) == []


def test_a_class_of_the_same_name_in_another_file_is_another_clip(moved):
    shutil.copy(moved.folder / "sub/mine.py", moved.folder / "sub/other.py")
    assert faults(moved.start(["sub/other.py:Mine"]))[0].startswith("Mine: ")


def test_its_files_are_known_without_a_site(moved):
    shutil.rmtree(moved.site)
    read = files_read_by_own_clips(Snapshot(*find_inputs(moved.lesson)))
    assert read == {moved.folder / name for name in READ}


def test_a_file_edited_and_restored_during_the_render_leaves_it_stale(noted):
    (noted.folder / "note.txt").write_text("Edit me.")
    noted.build()
    assert (noted.folder / "note.txt").read_text() == "Edit me."
    assert faults(noted)[0] == "Mine: note.txt changed"


def test_python_renders_again_after_a_change_or_by_force(noted, capsys):
    lesson, note = costbowl.Lesson(noted.lesson), noted.folder / "note.txt"

    def outcome(**options):
        lesson.build(noted.site, quality="l", **options)
        return capsys.readouterr().out.splitlines()[0]

    note.write_text("Impossible.")
    assert outcome() == outcome() == "impossible Mine: The note says so."
    note.write_text("First.")
    assert outcome() == "rendered   Mine: not built yet"
    assert outcome() == "skipped    Mine: up to date"
    assert outcome(force=True) == "rendered   Mine: --force"
    for text in ("Second.", "Third."):
        note.write_text(text)
        clip = lesson.clip("Mine", "l", out=noted.folder / "clips")
        assert text in clip.path.with_suffix(".txt").read_text("utf-8")


@pytest.mark.sweep
def test_force_renders_the_same_bytes_and_cannot_be_checked(noted):
    noted.build()
    before = noted.files
    assert noted.rendered("--force") == ["Mine"]
    assert noted.files == before
    assert "--force" in noted.build("--force", "--check", status=2).stderr


@pytest.mark.sweep
def test_a_storyboard_stays_only_while_it_would_be_drawn_the_same(noted):
    stale, sheet = "Mine.storyboard.png: no longer matches the lesson", "Mine.storyboard.png"
    noted.build("--storyboard")
    assert stale not in faults(noted)
    for path, more in [(noted.lesson, 'theme = "light"'), (noted.folder / "note.txt", "More.")]:
        before = path.read_text()
        path.write_text(before + more)
        assert stale in faults(noted)
        path.write_text(before)
    noted.start(["TwoDots"], "x,y\n1,1\n1,2\n").build("--storyboard")
    assert sheet not in noted.files


@pytest.mark.sweep
def test_watch_hears_a_file_that_the_clip_read_or_missed(noted):
    (note := noted.folder / "note.txt").unlink()
    with started(noted.command("--watch"), noted.folder) as watch:

        def output_until_idle():
            return "".join(takewhile(lambda line: "Watching for" not in line, watch.stdout))

        assert "FileNotFoundError" in output_until_idle()
        for text, reason in [("First.", "not built yet"), ("Second.", "note.txt changed")]:
            note.write_text(text)
            assert f"rendered   Mine: {reason}" in output_until_idle()
        watch.send_signal(signal.SIGINT)
        assert watch.wait(60) == 130


@pytest.mark.sweep
def test_the_voice_is_no_dependency_whether_or_not_its_speech_is_cached(noted):
    noted.start(["mine.py:Mine"], settings='narration = true\nfont = "DejaVu Sans"')
    env = {"XDG_CACHE_HOME": str(noted.folder.parent / "cache"), "HF_HOME": HF_HOME}
    noted.build(env=env)
    before, used = noted.files, noted.clips["Mine"]["dependencies"]
    assert (list(used["files"]), used["libraries"]) == (["mine.py", "note.txt"], [])
    noted.build("--force", env=env)
    assert noted.files == before
