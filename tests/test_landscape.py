"""The 3D plot of any objective, against rays that are marched one by one."""

import weakref
from dataclasses import replace
from fractions import Fraction as F

import numpy as np
import pytest

from costbowl.core.framing.objective_window import floor_around, objective_window
from costbowl.core.framing.scale import Scale
from costbowl.core.maths.descending.descent import run_descent
from costbowl.core.maths.objective import FunctionObjective
from costbowl.scenes.kit import RIGHT_PANEL, Clip, Guess, Landscape, Line, PlainFacts
from costbowl.scenes.parts.surface.sampled_field import GRID, SampledField

from support.family import lesson_of
from support.layout import layout_faults, marble_faults
from support.screen import Screen

AXIS = Scale.between(F(-5), F(5))
HILLS = FunctionObjective(lambda w, b: np.sin(w) * np.cos(b) + w / 9)
HIMMELBLAU = FunctionObjective(lambda w, b: (w * w + b - 11) ** 2 + (w + b * b - 7) ** 2)


def landscape(cost, holding=()):
    return Landscape(cost, objective_window(cost, AXIS, AXIS), RIGHT_PANEL, holding)


def clearance(view, window, points):
    """How far the line from each point of HILLS to the eye passes above the true surface."""

    def height(floor):
        values = HILLS.values(5 * floor[..., 0], 5 * floor[..., 1])
        return (values - float(window.height.low)) / float(window.height.span)

    start = np.column_stack([points, height(points)])[:, np.newaxis]
    rays = start + np.geomspace(0.0005, 0.45, 400)[:, np.newaxis] * (view.eye - start)
    over_floor = np.abs(rays[..., :2]).max(axis=2) <= 1
    return np.where(over_floor, rays[..., 2] - height(rays), 1).min(axis=1)


@pytest.mark.parametrize("azimuth", [0, 40, 170])
def test_the_horizon_hides_what_a_marched_ray_finds_hidden(azimuth):
    plot = landscape(HILLS)
    plot.shot.value = plot.orbited(azimuth, 25 - plot.home.elevation)
    view, points = plot.view, np.random.default_rng(1).uniform(-0.98, 0.98, (600, 2))
    room, seen = clearance(view, plot.terrain.window, points), view.sees(points)
    assert (room < -0.04).sum() > 40
    assert not seen[room < -0.04].any()
    assert seen[room > 0].all()


def test_each_pixel_shows_the_sample_that_projects_onto_it():
    view = landscape(HILLS).view
    points = np.random.default_rng(2).uniform(-0.9, 0.9, (200, 2))
    pixels = view.surface(points[view.sees(points)])
    shown = np.array([view.horizon.samples_at(at[:1], at[1:]).item() for at in pixels])
    found = np.column_stack([GRID[shown % len(GRID)], GRID[shown // len(GRID)]])
    assert np.percentile(np.hypot(*(view.surface(found) - pixels).T), 95) < 4


def test_a_surface_that_would_look_flat_gets_a_log_scale_with_true_rings():
    assert not objective_window(HILLS, AXIS, AXIS).log_gain
    window = objective_window(HIMMELBLAU, AXIS, AXIS)
    field = SampledField(HIMMELBLAU, window)
    assert 0.4 < np.median(field.heights) < 0.7
    assert len(field.levels) > 5
    for level in field.levels:
        on_ring = HIMMELBLAU.values(*(5 * np.concatenate(field.contours[level])).T)
        assert on_ring == pytest.approx(float(field.rings[level]), rel=0.02)


def test_the_floor_holds_its_lines_with_a_margin():
    w, b = floor_around([Line(F(1), F(0)), Line(F(3), F(2))], anchor=F(2))
    assert 0.4 < w.low <= 0.5 and 3.5 <= w.high < 3.6
    assert 0.3 < b.low <= 0.5 and 9.5 <= b.high < 9.7


@pytest.mark.parametrize("start", [(-0.3, -0.9), (4, 4), (-4, 1), (1, -4)])
def test_the_camera_keeps_a_marble_in_sight_through_a_descent_and_a_morph(start):
    run = run_descent(HIMMELBLAU, Line(*map(F, start)), F(1, 200), 200)
    seen = []

    class Rolling(Clip):
        def construct(self):
            plot, guess = landscape(HIMMELBLAU, [run]), Guess(run[0])
            guess.start(run)
            seen.extend(plot.view.sees(plot.terrain.steps(run)))
            self.add(*plot.parts, plot.marble(guess), plot.curve([run[0], run[-1]]))
            with self.beat("It rolls."):
                self.play(guess.roll_to(run.steps, 2))
            with self.beat("It morphs."):
                self.play(plot.morph_to(HILLS, objective_window(HILLS, AXIS, AXIS)))

    lesson = lesson_of("builtin")
    screen = Screen(Rolling, PlainFacts.of(lesson), lesson.style)
    assert all(seen)
    assert [fault for shot in screen.shots for fault in layout_faults(shot)] == []
    assert [fault for shot in screen.moving for fault in marble_faults(shot)] == []
    before, after = ({mark.layout.text for mark in shot.words} for shot in screen.beat_ends)
    assert "heights on a log scale" in before - after
    assert all(any(text.startswith("J = ") for text in texts) for texts in (before, after))


def test_a_view_is_freed_at_once_so_that_a_morph_does_not_pile_up_its_fields():
    view = replace(landscape(HILLS).view)
    view.sees(np.zeros((1, 2)))
    kept = weakref.ref(view)
    del view
    assert kept() is None
