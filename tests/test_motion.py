"""A filmed clip moves as it was rehearsed."""

import time

import numpy as np
import pytest
from manim import tempconfig

from costbowl.core.lessons.catalogue import catalogue
from costbowl.core.lessons.theme import palette
from costbowl.core.text.markup import Dialect
from costbowl.scenes.base.clip import scene_class
from costbowl.scenes.engine import marks
from costbowl.scenes.engine.canvas import Canvas, rasterise
from costbowl.scenes.engine.figure import Sketch
from costbowl.scenes.engine.geometry import FRAME
from costbowl.scenes.engine.knob import Knob
from costbowl.scenes.engine.lettering.typeset import Typesetter
from costbowl.scenes.engine.scene import FigureScene
from costbowl.scenes.engine.video import writer

from support.family import lesson_of
from support.filming import stale_frames
from support.processes import frames_of
from support.screen import every_clip, play

WIDTH, RATE = 320, 4
CODEC_NOISE = 20


def parts_of(clip):
    entry, lesson = catalogue()[clip], lesson_of("builtin")
    return scene_class(entry), entry.facts(lesson), lesson.style


@pytest.fixture
def stuck_knobs(monkeypatch):
    return lambda: monkeypatch.setattr(Knob, "still_is", lambda knob, value: True)


@every_clip()
def test_repainting_only_the_changes_leaves_nothing_stale(clip):
    assert stale_frames(*parts_of(clip)) == []


def test_a_knob_that_seems_never_to_turn_is_caught(stuck_knobs):
    stuck_knobs()
    assert any("stale marks" in fault for fault in stale_frames(*parts_of("OneDot")))


def test_a_patch_that_is_not_repainted_is_caught(monkeypatch):
    update_layers = Canvas._update_layers
    monkeypatch.setattr(
        Canvas, "_update_layers", lambda canvas, layers: update_layers(canvas, layers)[1:]
    )
    assert any("stale pixels" in fault for fault in stale_frames(*parts_of("OneDot")))


def small_film(folder, **settings):
    size = {"pixel_width": WIDTH, "pixel_height": WIDTH * 9 // 16, "frame_rate": RATE}
    return tempconfig({"media_dir": str(folder), "verbosity": "ERROR", **size, **settings})


def filmed(clip, folder, **settings):
    scene, *given = parts_of(clip)
    with small_film(folder, **settings):
        scene(given=tuple(given)).render_or_raise()
    return next(folder.rglob(f"{clip}.mp4"))


def test_the_bytes_do_not_depend_on_how_far_the_painter_lags(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(writer, "FRAMES_AHEAD", 0)
        in_step = filmed("OneDot", tmp_path / "in step").read_bytes()

    def lagging(recorded):
        time.sleep(0.005)
        # Nothing but the draft now keeps its glyphs and its light.
        marks._mask.cache_clear()
        marks._shading.cache_clear()
        return rasterise(recorded)

    monkeypatch.setattr(writer, "rasterise", lagging)
    assert filmed("OneDot", tmp_path / "lagging").read_bytes() == in_step


@pytest.mark.parametrize("kind", ["mp4", "webm"])
def test_a_painter_that_fails_stops_the_film_and_leaves_no_file(tmp_path, monkeypatch, kind):
    monkeypatch.setattr(writer, "rasterise", lambda recorded: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        filmed("OneDot", tmp_path, format=kind)
    assert not list(tmp_path.rglob(f"*.{kind}"))


class Creeping(FigureScene):
    """A small dot moves in a large, dimmed figure, and a section begins in mid-play."""

    def __init__(self):
        super().__init__(palette("light", {}), Typesetter(Dialect(), frozenset(), None))

    def construct(self):
        def draw(pen, drawn):
            pen.box(FRAME.grown(-200), "slope")
            pen.disc((300 + 1000 * drawn, 500), 30, "line")

        def cut(seconds):
            if self.renderer.clock.value > 5 and len(self.renderer.file_writer.sections) == 1:
                self.next_section("later")

        self.add(figure := Sketch(FRAME, draw).set_opacity(0.5))
        self.add_updater(cut)
        self.play(figure.drawn.along(lambda share: share, 20))


def creep(folder, **settings):
    with small_film(folder, **settings):
        (scene := Creeping()).render_or_raise()
    return scene


def test_a_sections_file_shows_what_was_drawn_before_it_began(tmp_path):
    creep(tmp_path, save_sections=True)
    first, second, whole = (
        frames_of(next(tmp_path.rglob(f"Creeping{name}.mp4"))) for name in ("_0000*", "_0001*", "")
    )
    assert np.abs(np.array(whole, int) - [*first, *second]).max() < 3 * CODEC_NOISE


def test_the_camera_has_the_frame_that_was_filmed_last(tmp_path):
    picture = np.array(creep(tmp_path).camera.get_image().convert("RGB"), int)
    last = frames_of(next(tmp_path.rglob("Creeping.mp4")))[-1]
    assert np.abs(picture - last)[..., 1].max() < 2 * CODEC_NOISE


@pytest.mark.parametrize("kind", ["mp4", "webm"])
def test_few_recorded_frames_wait_for_a_slow_painter_however_small_they_are(
    tmp_path, monkeypatch, kind
):
    waiting, most, record = [], [], Canvas.record

    def recording(canvas, layers):
        waiting.append(1)
        most.append(len(waiting))
        return record(canvas, layers)

    def slowly(recorded):
        time.sleep(0.005)
        waiting.pop()
        return rasterise(recorded)

    monkeypatch.setattr(Canvas, "record", recording)
    monkeypatch.setattr(writer, "rasterise", slowly)
    creep(tmp_path, format=kind)
    assert len(most) == 80
    assert max(most) < 20


def misses(clip, folder, before_filming=lambda: None):
    """How far the MP4's worst spot is from the rehearsal, in the middle and at the end of plays."""
    screen = play(clip)
    before_filming()
    frames, start, found = frames_of(filmed(clip, folder)), 0, []
    for middle, end in zip(screen.moving, screen.shots, strict=True):
        count = max(1, round(end.time * RATE) - start)
        # Only a play of an even count of frames has one at its very middle.
        for shot, number in [(end, count)] + [(middle, count // 2)] * (count % 2 == 0):
            miss = (frames[start + number - 1].astype(float) - shot.pixels(WIDTH)[..., :3]).mean(2)
            # Brightness, in blocks, which the codec's noise and coarse colour hardly change.
            found.append(np.abs(miss.reshape(-1, 4, WIDTH // 4, 4).mean(axis=(1, 3))).max())
        start += count
    assert start == len(frames)
    return found


def test_the_decoded_film_is_the_rehearsal(tmp_path):
    assert max(misses("BowlDescent", tmp_path)) < CODEC_NOISE


def test_a_stale_film_is_not_the_rehearsal(tmp_path, stuck_knobs):
    assert max(misses("OneDot", tmp_path, stuck_knobs)) > 3 * CODEC_NOISE
