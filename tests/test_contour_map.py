"""The contour map of an objective that is not quadratic."""

from fractions import Fraction as F

import cairo
import numpy as np
import pytest

from costbowl.core.framing.scale import Scale
from costbowl.core.framing.window import Window
from costbowl.core.lessons.theme import palette
from costbowl.core.maths.descending.descent import run_descent
from costbowl.core.maths.line import Line
from costbowl.core.maths.objective import FunctionObjective
from costbowl.core.text.markup import Dialect
from costbowl.scenes.base.stage import RIGHT_PANEL
from costbowl.scenes.engine.lettering.typeset import TYPESETTER, Typesetter
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.surface.contour_map import ContourMap
from costbowl.scenes.parts.surface.sampled_field import SampledField

AXIS, HEIGHTS = Scale.between(F(-2), F(2)), Scale(F(-1), F(3), F(1, 2))


def egg_box(w, b):
    """Its low ground has holes, and dips below 0."""
    return np.cos(3 * w) * np.cos(3 * b) + (w**2 + b**2) / 4


@pytest.mark.parametrize("anchor", [0, 1])
def test_each_contour_lies_at_a_tick_of_the_height(anchor):
    field = SampledField(FunctionObjective(egg_box), Window(AXIS, AXIS, HEIGHTS, F(anchor)))
    assert len(field.levels) >= 6
    for level in field.levels[:6]:
        w, at_anchor = 2 * np.vstack(field.contours[level]).T
        assert egg_box(w, at_anchor - anchor * w) == pytest.approx(4 * level - 1, abs=0.01)


def test_the_regions_cover_just_the_floor_below_their_level():
    field = SampledField(FunctionObjective(egg_box), Window(AXIS, AXIS, HEIGHTS))
    context = cairo.Context(cairo.ImageSurface(cairo.FORMAT_A8, 1, 1))
    for region in field.regions(0.45):
        context.new_sub_path()
        for point in region * 1000:
            context.line_to(*point)
    for p, q in np.random.default_rng(0).uniform(-1, 1, (300, 2)):
        if abs(above := egg_box(2 * p, 2 * q) - 0.8) > 0.01:
            assert context.in_fill(1000 * p, 1000 * q) == (above < 0)


def test_a_marble_rolls_to_the_star_of_a_map_with_undefined_parts():
    best = Line(F(1), F(1, 2))
    objective = FunctionObjective(lambda w, b: w - np.log(w) + (b - 0.5) ** 2, (best,))
    with TYPESETTER.using(Typesetter(Dialect(), frozenset(palette("dark")), None)):
        chart = ContourMap(objective, Window(AXIS, AXIS, HEIGHTS), RIGHT_PANEL)
    run, guess = run_descent(objective, Line(F(1, 4), F(-1)), F(1, 5), 100), Guess(best)
    guess.start(run)
    ends = np.array([chart.point_of(run[0]), chart.point_of(best)])
    assert chart.point_of(run[-1]) == pytest.approx(ends[1])
    rings, star, marble = (
        figure.layer(palette("dark")).marks
        for figure in (chart.rings, chart.star, chart.marble(guess))
    )
    assert rings
    assert all(mark.bounds.left > chart.area.middle[0] - 2 for mark in rings)
    assert star[0].bounds.middle == pytest.approx(ends[1], abs=3)
    assert marble[-1].bounds.middle == pytest.approx(ends[0], abs=3)
