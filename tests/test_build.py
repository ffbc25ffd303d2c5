import hashlib
import json
import re
import signal
from fractions import Fraction
from itertools import takewhile

import av
import numpy as np
import pytest
from PIL import Image

from costbowl.core.lessons.catalogue import catalogue
from costbowl.publish.build.plan import make_plan
from costbowl.publish.manifest import Beat, RecordedFigure
from costbowl.publish.subtitles import webvtt

from support.family import FAMILY, lesson_of, with_x2
from support.processes import manim_command, started, succeed, wait_until
from support.site import Course

BUILTIN, WITH_SUN = FAMILY["builtin"], with_x2("builtin")


def changed_clips(data=WITH_SUN, settings="", quality=None):
    before = make_plan(lesson_of(WITH_SUN, "x2 = 3"), None, None).jobs
    after = make_plan(lesson_of(data, f"x2 = 3\n{settings}"), None, quality).jobs
    return {name for name in before if before[name].fingerprint != after[name].fingerprint}


def test_a_change_reaches_exactly_the_clips_that_show_it():
    everything, about_x = set(catalogue()), {"SpreadTable", "SpreadShortcut"}
    assert changed_clips(WITH_SUN.replace("2.45", "2.46")) == everything - about_x
    few_rows = {"StackedColumn", "TwoDots", "WorkedStep"}
    assert changed_clips(WITH_SUN.replace("2.95", "2.96")) == everything - about_x - few_rows
    assert changed_clips(settings="rates = [0.001, 0.1, 1]") == {"LearningRateComparison"}
    assert changed_clips(WITH_SUN.replace("5.50,9", "5.50,8")) == {"SecondInput"}
    assert changed_clips(settings='title = "Mine"') == set()
    assert changed_clips(settings='theme = "light"') == changed_clips(quality="h") == everything


def test_saving_again_or_editing_an_unused_column_renders_nothing(course):
    before = course.files
    rows = (f"{line};n{index}" for index, line in enumerate(BUILTIN.replace(",", ";").splitlines()))
    course.data.write_bytes("\r\n".join(rows).replace("5.50", "5,5").replace(".", ",").encode())
    course.build("--check")
    assert course.rendered() == []
    assert course.files == before


@pytest.mark.sweep
def test_check_tells_and_writes_nothing_and_the_build_then_matches_a_fresh_one(course, tmp_path):
    before = course.files
    course.edit("2.45", "2.5")
    assert "OneDot: its data or its settings changed" in course.build("--check", status=1).stdout
    assert course.files == before
    assert course.rendered() == ["OneDot"]
    fresh = Course(tmp_path / "fresh").start(data=course.data.read_text())
    fresh.build("--jobs", "1")
    assert course.files == fresh.files


def test_another_cost_is_not_blamed_on_the_data_alone(course):
    course.lesson.write_text(course.lesson.read_text() + '\ncost = "sse"\n')
    said = course.build("--check", status=1).stdout
    assert "OneDot: its data or its settings changed" in said
    assert "SpreadTable:" not in said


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
    captions = [beat["caption"] for beat in clip["beats"]]
    assert " ".join(cues).split() == " ".join(captions).split()
    transcript = (site / "SpreadTable.txt").read_text("utf-8")
    assert all(text in transcript for text in [*captions, clip["description"]])
    poster = np.array(Image.open(site / "SpreadTable.jpg"), int)
    with av.open(site / "SpreadTable.mp4") as movie:
        first = next(movie.decode(video=0))
    assert poster.shape == (480, 854, 3)
    assert np.abs(poster - first.to_ndarray(format="rgb24"))[..., 1].max() < 80


def test_text_stays_text_in_webvtt():
    cue = webvtt([Beat(start=0, end=61.5, caption="<b>a --> b & c")]).splitlines()[-2:]
    assert cue == ["00:00:00.000 --> 00:01:01.500", "&lt;b&gt;a --&gt; b &amp; c"]


@pytest.mark.sweep
def test_a_clip_that_the_data_cannot_have_leaves_the_page_and_the_folder(unbuilt):
    course = unbuilt.start(["TwoDots"])
    course.build()
    course.data.write_text(FAMILY["equal_x"])
    assert re.search("impossible +TwoDots: .+", course.build().stdout)
    assert not [name for name in course.files if "TwoDots" in name]
    assert "TwoDots" not in (course.site / "index.html").read_text("utf-8")
    course.build("--check")


def files_of(clip, course):
    return {name: digest for name, digest in course.files.items() if name.startswith(f"{clip}.")}


def test_only_keeps_an_outdated_clips_files_but_off_the_page(course, first_build):
    before = files_of("OneDot", course)
    course.edit("2.45", "2.5")
    said = course.build("--only", "SpreadTable").stdout
    assert "outdated   OneDot: its data or its settings changed" in said
    assert "rendered" not in said
    assert list(course.clips) == ["SpreadTable"]
    assert "OneDot" not in (course.site / "index.html").read_text("utf-8")
    assert files_of("OneDot", course) == before != {}
    for only in ([], ["--only", "SpreadTable"]):
        said = course.build("--check", *only, status=1).stdout
        assert "OneDot: its data or its settings changed" in said
    course.edit("2.5\n", "2.45\n")
    assert course.rendered() == []
    assert course.files == first_build.files


def test_only_keeps_the_files_of_a_clip_that_left_the_lesson(course, first_build):
    said = course.start(["SpreadTable"]).build("--only", "SpreadTable").stdout
    assert "outdated   OneDot: the lesson no longer has it" in said
    assert files_of("OneDot", course) == files_of("OneDot", first_build)
    (course.site / ".costbowl-files").unlink()
    course.build()
    assert files_of("OneDot", course) == {}


def as_first_released(course):
    """Leaves the manifest with just the keys that it first had."""
    path = course.site / "manifest.json"
    manifest = json.loads(path.read_bytes())
    path.write_text(json.dumps({key: manifest[key] for key in ("format", "generator", "clips")}))


@pytest.mark.parametrize("age", [lambda course: None, as_first_released], ids=["new", "old"])
@pytest.mark.sweep
def test_a_build_with_no_source_spares_a_site_of_other_data(course, age):
    course.edit("2.45", "2.5")
    course.build("--only", "SpreadTable")
    course.lesson.unlink()
    age(course)
    before = course.files
    for args in ([], ["--storyboard"]):
        assert "costbowl build my.csv" in course.build(*args, status=2).stderr
    assert course.files == before
    assert course.build("data.csv", "--only", "SpreadTable").stderr == ""


@pytest.mark.parametrize("age", [lambda course: None, as_first_released], ids=["new", "old"])
def test_the_built_in_site_is_built_again_with_a_notice(course, age):
    course.lesson.write_text("")
    assert "built-in dots" in course.build("--only", "SpreadTable").stderr
    course.lesson.unlink()
    age(course)
    assert "built-in dots" in course.build("--only", "SpreadTable").stderr
    assert list(course.clips) == ["OneDot", "SpreadTable"]


def test_a_clip_from_other_code_is_not_blamed_on_the_data(course):
    path, clip = course.site / "manifest.json", course.clips["OneDot"]
    text = path.read_text("utf-8").replace(clip["content"], "0" * 64)
    path.write_text(text.replace(clip["fingerprint"], "1" * 64), "utf-8")
    assert "OneDot: its data, its settings or costbowl" in course.build("--check", status=1).stdout


@pytest.mark.sweep
def test_no_manim_cfg_reaches_a_build(course, first_build):
    home = course.folder / "home"
    (home / ".config" / "manim").mkdir(parents=True)
    (home / ".config" / "manim" / "manim.cfg").write_text("[CLI]\nrenderer = opengl\n")
    (course.folder / "manim.cfg").write_text("[CLI]\npreview = True\nframe_rate = quick\n")
    (course.site / "OneDot.mp4").unlink()
    course.build(env={"HOME": str(home)})
    assert course.files == first_build.files


def exact_figures(clip, data="builtin", settings=""):
    figures = catalogue()[clip].facts(lesson_of(data, settings)).figures
    return {name: RecordedFigure.of(value).exact for name, value in figures.items()}


def test_a_figure_from_floats_or_a_root_is_not_called_exact():
    bowl = exact_figures("BowlDescent")
    assert (bowl["w"], bowl["b"], bowl["cost"], bowl["steps"].isdigit()) == (None, None, None, True)
    assert exact_figures("LearningRateComparison")["bowl_limit"] is None
    # The Hessian is the identity, so the limit is 2, and a rate of 1 arrives in one exact step.
    round_bowl = "x,y\n-1,1\n1,4\n"
    assert exact_figures("LearningRateComparison", round_bowl)["bowl_limit"] == "2"
    bowl = exact_figures("BowlDescent", round_bowl, "rate = 1")
    assert (bowl["w"], bowl["b"], bowl["cost"], bowl["steps"]) == ("3/2", "5/2", "0", "1")


@pytest.mark.parametrize("data", ["builtin", "falling"])
def test_no_exact_figure_has_the_long_denominator_of_a_float_or_a_root(data):
    for clip in catalogue():
        for name, exact in exact_figures(clip, data).items():
            assert exact is None or Fraction(exact).denominator % 2**32, (clip, name)


def test_one_failed_clip_does_not_stop_the_others(unbuilt):
    course = unbuilt.start(data=BUILTIN.replace("Growth (cm)", "价格"))
    done = course.build(status=2)
    assert re.search("failed +OneDot: .*`font`", done.stdout)
    assert list(course.clips) == ["SpreadTable"]


def test_clips_that_fail_alike_share_one_message(unbuilt):
    course = unbuilt.start(["OneDot", "TwoDots", "BestLine"], data="时间,成绩\n1,2\n2,5\n3,4\n")
    said = course.build(status=2).stdout
    assert said.count("`font`") == 1
    assert "BestLine, OneDot, TwoDots: " in said
    assert "3 failed" in said


@pytest.mark.sweep
def test_storyboards_come_without_video_and_go_when_stale(unbuilt):
    unbuilt.build("--storyboard")
    sheets = {"OneDot.storyboard.png", "SpreadTable.storyboard.png"}
    assert {name for name in unbuilt.files if not name.startswith(".")} == sheets
    assert Image.open(unbuilt.site / "OneDot.storyboard.png").height > 3 * 360
    unbuilt.edit("2.45", "2.5")
    said = unbuilt.build("--only", "SpreadTable").stdout
    assert sheets & set(unbuilt.files) == {"SpreadTable.storyboard.png"}
    assert "removed    OneDot.storyboard.png: " in said


@pytest.mark.sweep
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


def test_watch_hears_a_folder_that_is_made_later_or_replaced(course):
    data, page = course.folder / "data", course.site / "index.html"
    course.lesson.write_text('data = "data/dots.csv"\nclips = ["SpreadTable"]')
    with started(course.command("--watch"), course.folder) as watch:
        assert "dots.csv" in watch.stdout.readline()
        for value in ("5.75", "5.85"):
            data.mkdir()
            (data / "dots.csv").write_text(BUILTIN.replace("5.50", value))
            wait_until(lambda value=value: value in page.read_text("utf-8"), 60)
            data.rename(course.folder / f"data before {value}")


@pytest.mark.sweep
def test_the_whole_lesson_builds_and_is_on_the_page(unbuilt):
    unbuilt.lesson.unlink()
    assert unbuilt.rendered() == sorted(catalogue())
    page = (unbuilt.site / "index.html").read_text("utf-8")
    assert re.findall(r'class="stop clip" id="(\w+)"', page) == list(catalogue())
    assert unbuilt.rendered() == []
