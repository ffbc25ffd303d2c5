"""What an export may touch, and that it gives the same bytes."""

import errno
import shutil

import pytest
from PIL import Image

from costbowl.core.errors import InputError, OutputError
from costbowl.publish.export import scorm

from support.exports import awkward_course, command, cues_of, export
from support.processes import contents, costbowl_command, succeed
from support.site import short_course


@pytest.mark.parametrize(
    ("args", "says"),
    [
        (["export", "film", "-o", "data.csv"], "ending in .mp4"),
        (["export", "slides", "-o", "deck"], "ending in .pptx"),
        (["export", "film", "-o", "renders"], "is a folder"),
        (["export", "film", "-o", "renders/site/OneDot.mp4"], "site's own"),
        (["export", "film", "-o", "renders/site/OneDot.vtt", "--out", "other"], "site's own"),
        (["export", "film", "-o", "new/../new/onedot.mp4", "--out", "new"], "site's own"),
        (["export", "scorm", "rows.zip", "-o", "renders/../rows.zip"], "made from"),
        (["still", "OneDot", "crested.toml", "-o", "crest.png"], "made from"),
        (["still", "OneDots", "-o", "still.png"], 'Did you mean "OneDot"'),
        (["still", "OneDot", "-o", "still.jpg"], ".png or .svg or .pdf"),
    ],
)
def test_a_refusal_changes_nothing(course, awkward, args, says):
    shutil.copy(course.data, course.folder / "rows.zip")
    shutil.copy(awkward.folder / "crest.png", course.folder)
    (course.folder / "crested.toml").write_text("logo = 'crest.png'")
    before = contents(course.folder)
    with pytest.raises(InputError, match=says):
        command(course, *args)
    assert contents(course.folder) == before


_READS_FILES = """
from pathlib import Path

from manim import ImageMobject

from costbowl.scenes.kit import Clip


class Crest(Clip, title="Crest"):
    def construct(self):
        Path(__file__).with_name("notes" + ".pdf").read_bytes()
        with self.beat("Our crest."):
            self.add(ImageMobject(f"{self.__class__.__name__.lower()}.png"))
"""


def test_a_file_that_an_own_clip_reads_is_refused_and_any_other_replaced(unbuilt):
    unbuilt.start(["mine.py:Crest", "OneDot"])
    (unbuilt.folder / "mine.py").write_text(_READS_FILES)
    for name in ("crest.png", "other.png", "notes.pdf"):
        Image.new("RGB", (30, 20), "red").save(unbuilt.folder / name)
    before = contents(unbuilt.folder)
    for args in (
        ["still", "Crest", "-o", "crest.png"],
        ["still", "OneDot", "-o", "crest.png"],
        ["export", "handout", "-o", "notes.pdf"],
    ):
        with pytest.raises(InputError, match="clip of your own is made from"):
            command(unbuilt, *args)
        assert contents(unbuilt.folder) == before
    command(unbuilt, "still", "Crest", "-o", "other.png")
    with Image.open(unbuilt.folder / "other.png") as still:
        assert still.size == (1920, 1080)


def test_an_export_keeps_the_mode_and_the_link_of_the_file_it_replaces(course):
    (real := course.folder / "private.vtt").touch(0o600)
    (link := course.folder / "link.vtt").symlink_to(real)
    export(course, "film", link)
    assert (link.is_symlink(), real.stat().st_mode & 0o777) == (True, 0o600)
    assert real.read_text("utf-8").startswith("WEBVTT")


@pytest.mark.parametrize(
    ("leads_to", "out"),
    [
        ("renders/site/OneDot.mp4", "other"),
        ("new/OneDot.mp4", "new"),
        ("data.csv", "new"),
        ("words.toml", "new"),
    ],
)
def test_a_link_does_not_get_round_a_refusal(course, leads_to, out):
    course.start(settings='words = "words.toml"')
    (course.folder / "words.toml").write_text("format = 1")
    (course.folder / "link.mp4").symlink_to(leads_to)
    before = contents(course.folder)
    with pytest.raises(InputError, match="another name"):
        export(course, "film", "link.mp4", "--out", out)
    assert contents(course.folder) == before


@pytest.mark.parametrize(
    "args",
    [
        ["export", "film", "-o", "loop.mp4"],
        ["export", "film", "-o", "loop.mp4/film.mp4"],
        ["export", "film", "-o", "film.mp4", "--out", "loop.mp4/site"],
        ["still", "OneDot", "-o", "loop.mp4/still.png"],
        ["script", "-o", "loop.mp4/words.toml"],
        ["init", "loop.mp4"],
    ],
    ids=" ".join,
)
def test_a_loop_of_links_is_a_message_before_anything_is_built(unbuilt, args):
    (unbuilt.folder / "loop.mp4").symlink_to("loop.mp4")
    with pytest.raises(OutputError, match="leads back to itself"):
        command(unbuilt, *args)
    assert not unbuilt.site.exists()


def test_with_no_source_a_site_of_the_teachers_data_is_not_replaced(course):
    course.lesson.unlink()
    before = contents(course.folder)
    with pytest.raises(InputError, match="built from other data"):
        export(course, "film", "film.mp4")
    assert contents(course.folder) == before


def test_a_full_disk_leaves_the_earlier_file_and_nothing_else(course, monkeypatch):
    def fill_up(path, files):
        path.write_bytes(b"half")
        raise OSError(errno.ENOSPC, "No space left on device")

    (course.folder / "lesson.zip").write_text("earlier")
    before = contents(course.folder)
    monkeypatch.setattr(scorm, "write_zip", fill_up)
    with pytest.raises(OutputError, match="No space"):
        export(course, "scorm", "lesson.zip")
    assert contents(course.folder) == before


def test_an_export_follows_the_data_and_stops_if_a_clip_fails(tmp_path):
    course, film = short_course(tmp_path, settings="pace = 2"), tmp_path / "film.mp4"
    export(course, "film", film)
    before = cues_of(film)[0][2]
    course.edit("2.45", "9.45")
    export(course, "film", film)
    assert float(cues_of(film)[0][2][-5:-1]) == pytest.approx(float(before[-5:-1]) + 1)
    good = film.read_bytes()
    (tmp_path / "short.py").write_text("1 / 0")
    with pytest.raises(InputError, match="not written"):
        export(course, "film", film)
    assert film.read_bytes() == good


@pytest.mark.sweep
def test_the_same_lesson_gives_the_same_bytes_anywhere(tmp_path):
    files = {"film": "f.mp4", "slides": "s.pptx", "handout": "h.pdf", "scorm": "z.zip"}
    made = []
    for jobs in (1, 2):
        course = awkward_course(tmp_path / f"course {jobs}")
        course.start(["mine.py:Zebra", "OneDot"], settings="logo = 'crest.png'\npace = 2")
        commands = [
            *(
                ["export", kind, "--quality", "l", "--jobs", jobs, "-o", f"out/{name}"]
                for kind, name in files.items()
            ),
            *(["still", "OneDot", "-o", f"out/still.{ending}"] for ending in ("png", "svg", "pdf")),
        ]
        for args in commands:
            if jobs == 1:
                command(course, *args)
            else:
                succeed(costbowl_command(*args), course.folder, {"TZ": "Asia/Tokyo"})
        made.append(contents(course.folder / "out"))
    assert made[0] == made[1] and len(made[0]) == 7


def test_an_export_with_no_possible_clip_leaves_the_site_as_it_is(course):
    course.start(["TwoDots"], "x,y\n4,2\n4,3\n")
    before = contents(course.site)
    with pytest.raises(InputError, match="no clip to export"):
        export(course, "film", "film.mp4")
    assert contents(course.site) == before
