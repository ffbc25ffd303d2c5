"""Every writer, on a disk that fills at the file's start, in its middle, or at its last byte."""

import io
import resource
import shutil
import sys
from contextlib import contextmanager, redirect_stderr

import av
import numpy as np
import pytest

from costbowl.core.errors import OutputError
from costbowl.core.lessons.logo import read_logo
from costbowl.scenes.engine.audio.sound import add_audio_track
from costbowl.scenes.engine.geometry import FRAME
from costbowl.scenes.engine.vector import write_picture
from costbowl.scenes.engine.video.gif import write_gif

from support.exports import command, export
from support.processes import contents, costbowl_command, run
from support.site import short_course


def limits_for(size):
    return size // 10, size // 2, size - 1


@contextmanager
def file_size_limit(size):
    """For this process. Start no worker under it, as the workers' server would keep it."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        # pytest captures to a file.
        with redirect_stderr(io.StringIO()), pytest.MonkeyPatch.context() as patch:
            # Python itself would leave a cut-off .pyc, which breaks every later import.
            patch.setattr(sys, "dont_write_bytecode", True)
            yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def assert_fails_and_changes_nothing(args, folder, size):
    """As a real command, so that its workers have the limit too."""
    before = contents(folder)
    done = run(
        costbowl_command(*args),
        folder,
        {"PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)),
    )
    assert (done.returncode, "Cannot write" in done.stderr) == (1, True), done.stderr
    assert "Wrote" not in done.stdout + done.stderr
    assert "Traceback" not in done.stderr
    assert contents(folder) == before


@pytest.mark.parametrize("ending", ["png", "svg", "pdf"])
def test_cairo_reports_a_short_write(tmp_path, ending):
    from manim import Circle

    circles = [Circle(radius / 50) for radius in range(1, 150)]
    picture = tmp_path / f"rings.{ending}"
    write_picture(picture, [], circles, (0, 0, 0, 1), FRAME)
    for size in limits_for(picture.stat().st_size):
        with pytest.raises(OSError, match="too large"), file_size_limit(size):
            write_picture(picture, [], circles, (0, 0, 0, 1), FRAME)


@pytest.mark.parametrize(
    ("kind", "name"),
    [("film", "a.mp4"), ("film", "a.vtt"), ("slides", "a.pptx"), ("scorm", "a.zip")],
)
def test_an_export_that_does_not_fit_leaves_the_earlier_one(awkward, tmp_path, kind, name):
    export(awkward, kind, output := tmp_path / name)
    before = contents(tmp_path)
    for size in limits_for(output.stat().st_size):
        with pytest.raises(OutputError, match="too large"), file_size_limit(size):
            export(awkward, kind, output)
        assert contents(tmp_path) == before


@pytest.mark.parametrize(
    "write",
    [
        lambda movie, made: write_gif([movie], made),
        lambda movie, made: add_audio_track(
            shutil.copy(movie, made), np.ones(48_000, np.float32) / 4
        ),
    ],
    ids=["gif", "sound"],
)
def test_pyav_reports_a_short_write(tmp_path, write):
    with av.open(movie := tmp_path / "grey.mp4", "w") as file:
        stream = file.add_stream("libx264", 5, width=64, height=64)
        for grey in range(0, 250, 25):
            pixels = np.full((64, 64, 3), grey, np.uint8)
            file.mux(stream.encode(av.VideoFrame.from_ndarray(pixels, "rgb24")))
        file.mux(stream.encode(None))
    write(movie, made := tmp_path / "made")
    for size in limits_for(made.stat().st_size):
        with pytest.raises(OSError, match="too large"), file_size_limit(size):
            write(movie, made)


def test_script_and_init_leave_no_part_of_a_file(unbuilt):
    before = contents(unbuilt.folder)
    with pytest.raises(OutputError, match="too large"), file_size_limit(1000):
        command(unbuilt, "script", "-o", "words.toml")
    assert contents(unbuilt.folder) == before
    with pytest.raises(OutputError, match="too large"), file_size_limit(1000):
        command(unbuilt, "init", "new")
    assert not (unbuilt.folder / "new" / "lesson.toml").exists()
    command(unbuilt, "init", "new")
    assert set(contents(unbuilt.folder / "new")) == {"lesson.toml", "data.csv"}


def test_a_full_disk_is_not_blamed_on_the_logo(tmp_path):
    (logo := tmp_path / "crest.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg"/>')
    with pytest.raises(OutputError, match="too large"), file_size_limit(20):
        read_logo(logo)


@pytest.mark.parametrize(
    "args",
    [
        ["still", "Blank", "-o", "made.pdf"],
        pytest.param(["still", "Blank", "-o", "made.svg"], marks=pytest.mark.sweep),
        pytest.param(["still", "Blank", "-o", "made.png"], marks=pytest.mark.sweep),
        pytest.param(
            ["export", "handout", "--quality", "l", "-o", "made.pdf"], marks=pytest.mark.sweep
        ),
    ],
    ids=" ".join,
)
def test_a_picture_or_handout_that_does_not_fit_leaves_the_earlier_one(tmp_path, args):
    command(short_course(tmp_path, ["Blank"]), *args)
    assert_fails_and_changes_nothing(args, tmp_path, (tmp_path / args[-1]).stat().st_size - 1)


@pytest.mark.sweep
def test_a_storyboard_that_does_not_fit_leaves_the_earlier_one(tmp_path):
    course = short_course(tmp_path, ["Blank"])
    course.build("--storyboard")
    size = (course.site / "Blank.storyboard.png").stat().st_size
    assert_fails_and_changes_nothing(["build", "--storyboard"], tmp_path, size - 1)


@pytest.mark.parametrize("largest", ["Blank.jpg", "Riddle.mp4"])
@pytest.mark.sweep
def test_a_clip_whose_last_byte_does_not_fit_is_not_published(tmp_path, largest):
    clip = largest.partition(".")[0]
    course = short_course(tmp_path, [clip], 'captions = "track"')
    if largest == "Blank.jpg":
        (tmp_path / "short.py").write_text(_STRIPES)
    course.build()
    sizes = {name: (course.site / name).stat().st_size for name in (f"{clip}.jpg", f"{clip}.mp4")}
    assert max(sizes, key=sizes.get) == largest
    (course.site / largest).unlink()
    done = course.build(
        status=1,
        env={"PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (sizes[largest] - 1,) * 2),
    )
    assert "Cannot write" in done.stderr
    assert not (course.site / largest).exists()


# H.264 predicts stripes, and JPEG cannot, so this clip's poster is larger than its video.
_STRIPES = """
import numpy as np
from manim import ImageMobject

from costbowl.scenes.kit import Clip


class Blank(Clip, title="Stripes"):
    def construct(self):
        row = np.random.default_rng(0).integers(255, size=(1, 400), dtype=np.uint8)
        with self.beat("Stripes."):
            self.add(ImageMobject(row.repeat(225, axis=0)).scale_to_fit_height(8))
"""
