"""`manim render`, in real processes, against the ways that stock Manim loses or varies output."""

import json
import os
import wave
from fractions import Fraction

import av
import numpy as np
import pytest
from PIL import Image

from support.family import FAMILY
from support.processes import ROOT, THUMBNAIL, contents, frames_of, manim_command, run, succeed

SWATCH = """
from manim import Circle, FadeIn, RIGHT
from costbowl.scenes.bowl_descent import BowlDescent
from costbowl.scenes.engine.figure import Sketch
from costbowl.scenes.engine.geometry import FRAME, Box

class Swatch(BowlDescent):
    def construct(self):
        green = 0, 176 / 255, 80 / 255
        swatch = Sketch(FRAME, lambda pen, drawn: pen.box(Box(0, 200, 600, 900), green))
        disc = Circle(color="#FFFFFF", fill_opacity=1).shift(3 * RIGHT)
        with self.beat("A swatch."):
            self.play(swatch.appear(), FadeIn(disc))
        self.tell("It stays.")
"""


def render(folder, *args, env=None, **extra):
    folder.mkdir(exist_ok=True)
    succeed(manim_command(*THUMBNAIL, *args), folder, env, **extra)
    return next(folder.rglob("BowlDescent.mp4"), None)


@pytest.fixture
def swatch(tmp_path):
    folder = tmp_path / "Bob's café course"
    folder.mkdir()
    (folder / "swatch.py").write_text(SWATCH)

    def render_swatch(*args):
        succeed(manim_command(*args, module=folder / "swatch.py", scene="Swatch"), folder)
        return sorted(path for path in (folder / "media").rglob("*") if path.is_file())

    return render_swatch


def test_same_bytes_in_any_folder_with_any_hash_seed_on_one_core_or_more(tmp_path):
    first = render(tmp_path / "a", env={"PYTHONHASHSEED": "1"})
    core = min(os.sched_getaffinity(0))
    second = render(
        tmp_path / "b c",
        env={"PYTHONHASHSEED": "2"},
        preexec_fn=lambda: os.sched_setaffinity(0, {core}),
    )
    assert first.read_bytes() == second.read_bytes()


@pytest.mark.sweep
def test_one_changed_y_changes_the_clip_as_in_an_empty_folder(tmp_path):
    data = tmp_path / "dots.csv"
    lesson = {"COSTBOWL_LESSON": str(data)}
    data.write_text(FAMILY["builtin"])
    before = render(tmp_path / "used", env=lesson).read_bytes()
    data.write_text(FAMILY["builtin"].replace("5.50", "5.51"))
    after = render(tmp_path / "used", env=lesson).read_bytes()
    assert before != after == render(tmp_path / "empty", env=lesson).read_bytes()


@pytest.mark.sweep
def test_bad_input_gives_one_message_and_leaves_the_last_clip(tmp_path):
    render(tmp_path)
    before = contents(tmp_path / "media")
    for name, text, message in [
        ("gone.csv", None, "No such file"),
        ("empty.csv", "", "it is empty"),
        ("single.csv", "x\n1\n2\n", "two columns"),
        ("typo.toml", 'theem = "dark"', 'Did you mean "theme"'),
        ("chinese.csv", "面积,y\n1,2\n2,3\n", "`font`"),
    ]:
        if text is not None:
            (tmp_path / name).write_text(text, "utf-8")
        done = run(manim_command(*THUMBNAIL), tmp_path, {"COSTBOWL_LESSON": name})
        assert (done.returncode, len(done.stderr.splitlines())) == (2, 1), done.stderr
        assert message in done.stderr
    assert contents(tmp_path / "media") == before


def test_the_checkouts_settings_and_manims_output_options(tmp_path):
    succeed(manim_command(*THUMBNAIL, "--media_dir", tmp_path, "-o", "mine"), ROOT)
    assert set(contents(tmp_path)) == {"144p5", "144p5/mine.mp4"}


def test_mp4_is_bt709_with_faststart_and_a_constant_rate(swatch):
    (movie,) = swatch("-ql")
    content = movie.read_bytes()
    assert content.index(b"moov") < content.index(b"mdat")
    with av.open(movie) as file:
        video = file.streams.video[0]
        codec = video.codec_context
        assert (codec.name, codec.pix_fmt, codec.width, codec.height) == (
            "h264",
            "yuv420p",
            854,
            480,
        )
        assert (codec.colorspace, codec.color_primaries, codec.color_trc) == (1, 1, 1)
        frames = list(file.decode(video))
        assert [frame.pts * video.time_base for frame in frames] == [
            Fraction(index, 15) for index in range(len(frames))
        ]
    luma = frames[-1].to_ndarray()
    # BT.709 by hand; BT.601 would give 113.
    assert luma[240, 100] == pytest.approx(16 + 219 * (0.7152 * 176 + 0.0722 * 80) / 255, abs=1)
    assert luma[240, 607] >= 233, "the stock mobject is painted too"


def test_an_excerpt_does_not_replace_the_whole_clip(swatch):
    (whole,) = swatch(*THUMBNAIL)
    before = whole.read_bytes()
    _, excerpt = swatch(*THUMBNAIL, "-n", "1,3")
    assert (whole.read_bytes(), excerpt.name) == (before, "Swatch_plays_1-3.mp4")
    assert 0 < len(frames_of(excerpt)) < len(frames_of(whole))


def test_last_frame_as_a_picture_in_4k(swatch):
    (picture,) = swatch("-s", "-qk")
    image = Image.open(picture)
    assert (image.size, image.getpixel((200, 1000))) == ((3840, 2160), (0, 176, 80, 255))


def test_an_odd_and_square_size_is_made_even_and_keeps_the_whole_frame(swatch):
    (movie,) = swatch("-r", "201,201", "--fps", "5")
    last = frames_of(movie)[-1]
    assert last.shape == (202, 202, 3)
    assert last[100, 5, 1] > 140 > last[20, 5, 1]


@pytest.mark.parametrize("format", ["gif", "webm"])
@pytest.mark.sweep
def test_other_formats_are_as_long_as_the_mp4(swatch, format):
    swatch(*THUMBNAIL)
    files = {path.suffix[1:]: frames_of(path) for path in swatch(*THUMBNAIL, "--format", format)}
    assert len(files[format]) == len(files["mp4"])
    assert np.abs(files[format][-1][70, 30] - np.array([0, 176, 80])).max() < 8


def test_transparency(swatch):
    (movie,) = swatch(*THUMBNAIL, "-t")
    last = frames_of(movie, "rgba")[-1]
    assert (last[2, 250, 3], last[70, 30, 3]) == (0, 255)


def test_sections_are_the_beats(swatch):
    whole, index, *sections = swatch(*THUMBNAIL, "--save_sections")
    assert [part["video"] for part in json.loads(index.read_text())] == [
        path.name for path in sections
    ]
    assert len(sections) == 2
    assert sum(len(frames_of(path)) for path in sections) == len(frames_of(whole))


def test_opengl_is_refused_clearly(tmp_path):
    done = run(manim_command("--renderer=opengl"), tmp_path)
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1), done.stderr
    assert "--renderer=opengl" in done.stderr


HABITS = """
from manim import *
from costbowl.scenes.base.clip import Clip
from costbowl.scenes.engine.figure import Sketch
from costbowl.scenes.engine.geometry import FRAME, Box

class Habits(Clip):
    def before_construct(self):
        self.camera.background_color = "#004080"

    def construct(self):
        square = Sketch(FRAME, lambda pen, drawn: pen.box(Box(1300, 300, 1700, 700), (1, 0, 0)))
        self.add(square, Dot(square.get_center(), 0.5, color=PURE_GREEN))
        clock = ValueTracker(0).add_updater(lambda it, dt: it.increment_value(dt))
        self.add(clock)
        with self.beat("A beep."):
            self.wait_until(lambda: clock.get_value() > 2.9)
            self.add_sound("beep.wav", time_offset=0.5)
"""


@pytest.fixture
def habits(tmp_path):
    (tmp_path / "habits.py").write_text(HABITS)
    with wave.open(str(tmp_path / "beep.wav"), "wb") as beep:
        beep.setparams((2, 2, 8000, 0, "NONE", ""))
        beep.writeframes((16384 * np.sin(np.arange(4000) / 3)).astype("<i2").repeat(2).tobytes())
    size = "-r", "400,144", "--fps", "5"
    return lambda *args: run(
        manim_command(*size, *args, module=tmp_path / "habits.py", scene="Habits"), tmp_path
    )


def test_sound_waiting_background_and_encoder_options_reach_the_mp4(tmp_path, habits):
    done = habits("--encoder-option", "crf=11")
    assert done.returncode == 0, done.stderr
    (movie,) = tmp_path.rglob("*.mp4")
    assert b"crf=11.0" in movie.read_bytes()
    frames = frames_of(movie)
    # The wait's 3 seconds, a breath, and the closing hold.
    assert len(frames) == round((3 + 0.3 + 1.5) * 5)
    # In this wide picture the square spans columns 245 to 299, with the stock dot in its middle.
    for column, colour in ((10, (0, 64, 128)), (252, (255, 0, 0)), (272, (0, 255, 0))):
        assert frames[-1][66, column] == pytest.approx(colour, abs=6)
    with av.open(movie) as file:
        sound = np.concatenate([frame.to_ndarray()[0] for frame in file.decode(audio=0)])
    loud = np.flatnonzero(np.abs(sound) > 0.25) / 48_000
    assert (loud[0], loud[-1], len(sound) / 48_000) == pytest.approx((3.5, 4, 4.8), abs=0.025)
    assert np.abs(sound).max() == pytest.approx(0.5, abs=0.08)


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (("--encoder-option", "crff=11"), "x264 does not take crff=11"),
        pytest.param(("--encoder-option", "preset=warp"), "preset=warp", marks=pytest.mark.sweep),
        pytest.param(("--pixel-format", "yuv444p"), "--format mov", marks=pytest.mark.sweep),
    ],
)
def test_an_encoder_setting_that_cannot_hold_is_refused(tmp_path, habits, args, message):
    done = habits(*args)
    assert (done.returncode, list(tmp_path.rglob("*.mp4"))) == (2, [])
    assert message in done.stderr
