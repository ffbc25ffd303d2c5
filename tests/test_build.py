import hashlib
import json
import re
import signal
from itertools import takewhile

import av
import pytest
from PIL import Image

from costbowl.core.lessons.catalogue import catalogue
from costbowl.publish.build.plan import make_plan
from costbowl.publish.manifest import Beat
from costbowl.publish.subtitles import webvtt

from support.family import FAMILY, lesson_of
from support.processes import manim_command, started, succeed, wait_until
from support.site import Course

BUILTIN = FAMILY["builtin"]


def changed_clips(data=BUILTIN, settings="", quality=None):
    before = make_plan(lesson_of(BUILTIN), None, None).jobs
    after = make_plan(lesson_of(data, settings), None, quality).jobs
    return {name for name in before if before[name].fingerprint != after[name].fingerprint}


def test_a_change_reaches_exactly_the_clips_that_show_it():
    everything, about_x = set(catalogue()), {"SpreadTable", "SpreadShortcut"}
    assert changed_clips(BUILTIN.replace("2.45", "2.46")) == everything - about_x
    few_rows = {"OneDot", "TwoDots", "StackedColumn", "WorkedStep"}
    assert changed_clips(BUILTIN.replace("2.95", "2.96")) == everything - about_x - few_rows
    assert changed_clips(settings="rates = [0.001, 0.1, 1]") == {"LearningRateComparison"}
    assert changed_clips(settings='title = "Mine"') == set()
    assert changed_clips(settings='theme = "light"') == changed_clips(quality="h") == everything


def test_saving_again_or_editing_an_unused_column_renders_nothing(course):
    before = course.files
    rows = (f"{line};n{index}" for index, line in enumerate(BUILTIN.replace(",", ";").splitlines()))
    course.data.write_bytes("\r\n".join(rows).replace("5.50", "5,5").replace(".", ",").encode())
    course.build("--check")
    assert course.rendered() == []
    assert course.files == before


def test_check_tells_and_writes_nothing_and_the_build_then_matches_a_fresh_one(course, tmp_path):
    before = course.files
    course.edit("2.45", "2.5")
    assert "OneDot: its data changed" in course.build("--check", status=1).stdout
    assert course.files == before
    assert course.rendered() == ["OneDot"]
    fresh = Course(tmp_path / "fresh").start(data=course.data.read_text())
    fresh.build("--jobs", "1")
    assert course.files == fresh.files


def test_the_mp4_is_the_one_that_manim_render_gives(course):
    succeed(manim_command("-ql", module="one_dot", scene="OneDot"), course.folder)
    (movie,) = (course.folder / "media").rglob("OneDot.mp4")
    assert movie.read_bytes() == (course.site / "OneDot.mp4").read_bytes()


def test_manifest_and_side_files_agree_with_the_video(first_build):
    site, clip = first_build.site, first_build.clips["SpreadTable"]
    text = (site / "manifest.json").read_text("utf-8")
    assert json.loads(text)["format"] == 1
    assert str(first_build.folder) not in text
    assert clip["sha256"] == hashlib.sha256((site / "SpreadTable.mp4").read_bytes()).hexdigest()
    assert "811/175" in [figure["exact"] for figure in clip["figures"].values()]
    with av.open(site / "SpreadTable.mp4") as movie:
        assert movie.duration / av.time_base == pytest.approx(clip["seconds"], abs=1 / 15)
    with av.open(site / "SpreadTable.vtt") as subtitles:
        cues = [bytes(packet).decode() for packet in subtitles.demux() if packet.size]
    assert cues == [beat["caption"] for beat in clip["beats"]]
    transcript = (site / "SpreadTable.txt").read_text("utf-8")
    assert all(cue in transcript for cue in [*cues, clip["description"]])
    assert Image.open(site / "SpreadTable.jpg").size == (854, 480)


def test_text_stays_text_in_webvtt():
    cue = webvtt([Beat(start=0, end=61.5, caption="<b>a --> b & c")]).splitlines()[-2:]
    assert cue == ["00:00:00.000 --> 00:01:01.500", "&lt;b&gt;a --&gt; b &amp; c"]


def test_a_clip_that_the_data_cannot_have_leaves_the_page_and_the_folder(unbuilt):
    course = unbuilt.start(["TwoDots"])
    course.build()
    course.data.write_text(FAMILY["equal_x"])
    assert re.search("impossible +TwoDots: .+", course.build().stdout)
    assert not [name for name in course.files if "TwoDots" in name]
    assert "TwoDots" not in (course.site / "index.html").read_text("utf-8")
    course.build("--check")


def test_only_keeps_other_clips_while_they_are_true(course):
    course.edit("2.45", "2.5")
    assert course.rendered("--only", "SpreadTable") == []
    assert list(course.clips) == ["SpreadTable"]
    assert "OneDot.mp4" not in course.files
    course.build("--check", status=1)


def test_one_failed_clip_does_not_stop_the_others(unbuilt):
    course = unbuilt.start(data=BUILTIN.replace("x,y", "x,价格"))
    done = course.build(status=2)
    assert re.search("failed +OneDot: .*`font`", done.stdout)
    assert list(course.clips) == ["SpreadTable"]


def test_storyboards_come_without_video_and_go_when_stale(unbuilt):
    unbuilt.build("--storyboard")
    sheets = {"OneDot.storyboard.png", "SpreadTable.storyboard.png"}
    assert {name for name in unbuilt.files if not name.startswith(".")} == sheets
    assert Image.open(unbuilt.site / "OneDot.storyboard.png").height > 3 * 360
    unbuilt.edit("2.45", "2.5")
    unbuilt.build("--only", "SpreadTable")
    assert sheets & set(unbuilt.files) == {"SpreadTable.storyboard.png"}


def test_watch_builds_on_each_save_and_outlives_a_mistake(course):
    page = course.site / "index.html"
    with started(course.command("--watch"), course.folder) as watch:

        def output_until_idle():
            return "".join(takewhile(lambda line: "Watching for" not in line, watch.stdout))

        assert "up to date" in output_until_idle()
        course.edit("5.50", "5.5.0")
        assert "is not a number" in output_until_idle()
        course.edit("5.5.0", "5.75")
        wait_until(lambda: "5.75" in page.read_text("utf-8"))
        watch.send_signal(signal.SIGINT)
        assert watch.wait(60) == 130


@pytest.mark.sweep
def test_the_whole_lesson_builds_and_is_on_the_page(unbuilt):
    unbuilt.lesson.unlink()
    assert unbuilt.rendered() == sorted(catalogue())
    page = (unbuilt.site / "index.html").read_text("utf-8")
    assert re.findall(r'class="clip" id="(\w+)"', page) == list(catalogue())
    assert unbuilt.rendered() == []
