"""A filmed clip moves as it was rehearsed."""

import numpy as np
import pytest
from manim import tempconfig

from costbowl.core.lessons.catalogue import catalogue
from costbowl.scenes.base.rehearsal import scene_class
from costbowl.scenes.engine.canvas import Canvas
from costbowl.scenes.engine.knob import Knob

from support.family import lesson_of
from support.filming import stale_frames
from support.processes import frames_of
from support.screen import play

WIDTH, RATE = 320, 4
CODEC_NOISE = 20


def parts_of(clip):
    entry, lesson = catalogue()[clip], lesson_of("builtin")
    return scene_class(entry), entry.facts(lesson), lesson.style


@pytest.fixture
def stuck_knobs(monkeypatch):
    return lambda: monkeypatch.setattr(Knob, "still_is", lambda knob, value: True)


@pytest.mark.parametrize("clip", catalogue())
def test_repainting_only_the_changes_leaves_nothing_stale(clip):
    assert stale_frames(*parts_of(clip)) == []


def test_a_knob_that_seems_never_to_turn_is_caught(stuck_knobs):
    stuck_knobs()
    assert any("stale marks" in fault for fault in stale_frames(*parts_of("OneDot")))


def test_a_patch_that_is_not_repainted_is_caught(monkeypatch):
    take_in = Canvas._take_in
    monkeypatch.setattr(Canvas, "_take_in", lambda canvas, layers: take_in(canvas, layers)[1:])
    assert any("stale pixels" in fault for fault in stale_frames(*parts_of("OneDot")))


def misses(clip, folder, before_filming=lambda: None):
    """How far the MP4's worst spot is from the rehearsal, in the middle and at the end of plays."""
    screen, (scene, *given) = play(clip), parts_of(clip)
    before_filming()
    size = {"pixel_width": WIDTH, "pixel_height": WIDTH * 9 // 16, "frame_rate": RATE}
    with tempconfig({"media_dir": str(folder), "verbosity": "ERROR", **size}):
        scene(given=tuple(given)).shoot()
    frames, start, found = frames_of(next(folder.rglob(f"{clip}.mp4"))), 0, []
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
