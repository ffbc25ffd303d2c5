"""A teacher's own words, order, clips, pace and logo, as a build treats them."""

import json
import re
import tomllib

import av
import numpy as np
import pytest
from PIL import Image

from costbowl.core.lessons.lesson import load_lesson
from costbowl.core.lessons.words_file import in_ascii
from costbowl.core.text.extraction import our_messages
from costbowl.publish.build.plan import make_plan
from costbowl.publish.build.watch import _states
from costbowl.publish.manifest import Dependencies, read_manifest

from support.processes import ROOT, costbowl_command, frames_of, manim_command, run, succeed

MINE = """
from pathlib import Path

from costbowl.scenes.kit import Clip
from notes import homework

Path("ran").touch()


class MyClip(Clip, title="$5 @home", question="Why <b>?"):
    def construct(self):
        with self.beat(f"We have {self.facts.view.stats.count} dots.", "Dots.", teaches="dots"):
            self.wait(0.01)
            self.wait(0.01)
        with self.beat(homework.TASK, recalls=("dots", "line")):
            pass
"""
RED_SVG = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 30 10">'
    '<rect width="30" height="10" fill="#f00"/></svg>'
)


def reword(course, text):
    if "words" not in (lesson := course.lesson.read_text("utf-8")):
        course.lesson.write_text(f'{lesson}\nwords = "words.toml"', "utf-8")
    (course.folder / "words.toml").write_text(text, "utf-8")


@pytest.fixture
def own(unbuilt):
    unbuilt.start(["mine.py:MyClip"])
    (unbuilt.folder / "mine.py").write_text(MINE)
    (unbuilt.folder / "notes").mkdir()
    (unbuilt.folder / "notes" / "homework.py").write_text('TASK = "Read page 1."')
    return unbuilt


def fingerprints(course):
    """As if each clip said every message."""
    jobs = make_plan(load_lesson(course.lesson), None, None).jobs
    used = Dependencies(messages=list(our_messages()))
    return {name: job.using(used).fingerprint for name, job in jobs.items()}


@pytest.mark.sweep
def test_rewording_renders_the_one_clip_that_has_the_message(course):
    reword(course, '[parts]\nfitting = "Unit <2>"')
    assert course.rendered() == []
    assert "Unit &lt;2&gt;" in (course.site / "index.html").read_text("utf-8")
    reword(course, '[OneDot]\ntitle = "$5 or $6 for @w"')
    course.build("--check", status=1)
    assert course.rendered() == ["OneDot"]
    assert course.clips["OneDot"]["title"] == "$5 or $6 for w"
    assert (course.site / "OneDot.txt").read_text("utf-8").startswith("$5 or $6 for w\n")
    listed = succeed(costbowl_command("list", "lesson.toml"), course.folder).stdout
    assert listed.splitlines()[0].split(None, 1) == ["OneDot", "$5 or $6 for w"]


@pytest.mark.parametrize(
    ("text", "says"), [("Far too long " * 12, "too long for its place"), ("点", "U+70B9")]
)
@pytest.mark.sweep
def test_words_that_cannot_be_shown_are_one_error_before_any_render(unbuilt, text, says):
    unbuilt.start(["SpreadTable", "OneDot"])
    reword(unbuilt, f'[OneDot]\ntitle = "{text}"')
    rendered = run(
        manim_command("-ql", module=ROOT / "scenes/one_dot.py", scene="OneDot"), unbuilt.folder
    )
    for done in (unbuilt.build(status=2), rendered):
        (message,) = done.stderr.splitlines()
        assert (done.returncode, says in message, '"OneDot.title"' in message) == (2, True, True)
    assert not list(unbuilt.folder.rglob("*.mp4"))


def test_the_script_follows_the_lesson_and_changes_nothing_however_it_is_saved(unbuilt):
    unbuilt.start(["SpreadTable", "OneDot"])
    before = fingerprints(unbuilt)
    succeed(costbowl_command("script", "-o", "words.toml"), unbuilt.folder)
    assert run(costbowl_command("script", "-o", "words.toml"), unbuilt.folder).returncode == 2
    script = (unbuilt.folder / "words.toml").read_text("utf-8")
    words = tomllib.loads(script)
    assert list(words)[1:3] == ["SpreadTable", "OneDot"]
    assert list(words["OneDot"])[:2] == ["title", "question"]
    reword(unbuilt, "")
    for content in (
        in_ascii(script).encode("ascii"),
        script.replace("\n", "\r\n").encode("utf-16"),
    ):
        (unbuilt.folder / "words.toml").write_bytes(content)
        assert fingerprints(unbuilt) == before


def test_a_new_order_moves_the_clips_and_renders_nothing(course):
    course.start(["SpreadTable", "OneDot"])
    assert course.rendered() == []
    page = (course.site / "index.html").read_text("utf-8")
    assert list(course.clips) == ["SpreadTable", "OneDot"]
    assert page.index('id="SpreadTable"') < page.index('id="OneDot"')


def test_an_own_clip_is_built_like_ours_and_run_only_to_render(own):
    ran = own.folder / "ran"
    for args in (["fit"], ["list", "lesson.toml"], ["script"], ["build", "--check"]):
        assert run(costbowl_command(*args), own.folder).returncode == ("--check" in args)
    assert not ran.exists()
    assert own.rendered() == ["MyClip"]
    ran.unlink()
    clip = own.clips["MyClip"]
    assert [beat["caption"] for beat in clip["beats"]] == [
        "We have 7 dots.",
        "Read page 1.",
    ]
    assert [(beat["shows"], beat["teaches"], beat["recalls"]) for beat in clip["beats"]] == [
        ("Dots.", ["dots"], []),
        ("", [], ["dots", "line"]),
    ]
    assert (clip["title"], clip["question"]) == ("$5 @home", "Why <b>?")
    assert "Why &lt;b&gt;?" in (own.site / "index.html").read_text("utf-8")
    own.start(["SpreadTable"])
    own.build()
    assert not list(own.site.glob("MyClip*"))


def test_an_own_recap_is_stale_once_other_clips_are_taught(own):
    recap = "from costbowl.scenes.recap import Recap\nclass MyRecap(Recap): pass"
    (own.folder / "mine.py").write_text(recap)

    def after(*clips):
        return fingerprints(own.start([*clips, "mine.py:MyRecap"]))["MyRecap"]

    assert after("OneDot") != after("OneDot", "BowlDescent") == after("BowlDescent", "OneDot")


@pytest.mark.parametrize(
    ("clip", "code", "says"),
    [
        ("mine.py:MyClap", MINE, 'Did you mean "MyClip"'),
        ("mine.py:MyClip", "\nimport nothing_at_all", "mine.py, line 2: ModuleNotFoundError"),
        ("mine.py:MyClip", "class (", "not valid Python"),
        ("yours.py:MyClip", "", "Cannot read"),
        ("mine.py:Onedot", "", "Two clips have the name"),
        ("mine.py", "", "like this"),
    ],
)
def test_a_mistake_in_an_own_clip_is_explained(own, clip, code, says):
    own.start([clip])
    (own.folder / "mine.py").write_text(code)
    done = own.build(status=2)
    assert says in done.stdout + done.stderr


PICKY = """
from costbowl import ImpossibleClip
from costbowl.scenes.kit import Clip

class MyClip(Clip):
    def construct(self):
        if self.facts.view.stats.count < 3:
            raise ImpossibleClip("It needs three dots.")
        with self.beat("Three dots."):
            pass
"""


@pytest.mark.sweep
def test_an_own_clip_that_the_data_cannot_have_is_left_out(own):
    (own.folder / "mine.py").write_text(PICKY)
    assert own.rendered() == ["MyClip"]
    own.data.write_text("x,y\n1,2\n2,5")
    for options in ([], [], ["--storyboard"]):
        said = own.build(*options).stdout
        assert "impossible MyClip: It needs three dots." in said
        assert "failed" not in said
    assert own.clips == {}
    assert not list(own.site.glob("MyClip*"))
    own.build("--check")
    own.data.write_text("x,y\n1,2\n2,5\n3,5")
    own.build("--check", status=1)


def test_each_beat_starts_on_a_keyframe_from_which_it_plays_alone(course, tmp_path):
    beats, movie = course.clips["OneDot"]["beats"], course.site / "OneDot.mp4"
    assert all(abs(beat["frame"] - beat["start"] * 15) < 0.51 for beat in beats)
    with av.open(movie) as file:
        stream = file.streams.video[0]
        packets = [packet for packet in file.demux(stream) if packet.size]
        numbers = [round(packet.pts * stream.time_base * 15) for packet in packets]
    for frame in (beat["frame"] for beat in beats):
        assert packets[frame].is_keyframe
        assert (numbers[frame], sorted(numbers[:frame])) == (frame, list(range(frame)))


def test_a_manifest_from_before_beats_had_ideas_opens(course):
    manifest = json.loads((course.site / "manifest.json").read_bytes())
    for clip in manifest["clips"]:
        del clip["question"]
        clip["beats"] = [
            {key: beat[key] for key in ("start", "end", "caption")} for beat in clip["beats"]
        ]
    (course.site / "manifest.json").write_text(json.dumps(manifest))
    assert read_manifest(course.site).clips[0].beats[1].frame is None


@pytest.mark.parametrize("logo", ["crest.png", "crest.svg"])
def test_the_logo_keeps_its_shape_and_colour_in_its_corner(own, logo):
    Image.new("RGB", (900, 300), "red").save(own.folder / "crest.png")
    (own.folder / "crest.svg").write_text(RED_SVG)
    own.start(["mine.py:MyClip"], settings=f'logo = "{logo}"')
    own.build()
    frames = frames_of(own.site / "MyClip.mp4")
    for frame in (frames[0], frames[-1]):
        red = np.argwhere((frame[..., 0] > 180) & (frame[..., 1:3].max(axis=2) < 60))
        assert np.ptp(red, axis=0) == pytest.approx([15, 46], abs=2.5)
        assert (red.min(axis=0) > [400, 780]).all()
    looked = _states(own.lesson)
    (own.folder / logo).write_text("not a picture")
    assert _states(own.lesson) != looked
    assert "cannot be read as a picture" in own.build(status=2).stderr


def test_sections_are_named_after_their_captions(own):
    command = manim_command(
        "-r",
        "64,36",
        "--fps",
        "2",
        "--save_sections",
        module=own.folder / "mine.py",
        scene="MyClip",
    )
    succeed(command, own.folder)
    (index,) = own.folder.rglob("sections/*.json")
    names = [section["name"] for section in json.loads(index.read_text())]
    assert names == ["We have 7 dots", "Read page 1"]


def test_the_manuals_two_courses_load_with_their_own_conventions(tmp_path):
    manual = (ROOT / "docs" / "your-course.md").read_text("utf-8")
    said = []
    for text in re.findall(r"(?s)```toml\n# lesson.toml(.*?)```", manual):
        (tmp_path / "lesson.toml").write_text(f"#{text}", "utf-8")
        lesson = load_lesson(tmp_path / "lesson.toml")
        assert list(make_plan(lesson, None, None).jobs) == list(lesson.settings.clips)
        said.append((lesson.style.dialect().plain("@model @J @alpha"), lesson.settings.cost))
    assert said == [("β₀ + β₁x RSS α", "sse"), ("wx + b L η", "mse")]
