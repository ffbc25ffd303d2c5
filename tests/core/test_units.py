"""Students see the file's own numbers, and the clips that descend share one u."""

from fractions import Fraction as F

import pytest

from costbowl.core.framing.examples import stacked_column
from costbowl.core.framing.few_dots import coordinate_format
from costbowl.core.framing.units import descent_units
from costbowl.core.framing.view import descent_view, narrow_bowl_view, view_of
from costbowl.core.framing.window import window_of
from costbowl.core.lessons.catalogue import catalogue
from costbowl.core.maths.units import Units

from support import oracle
from support.family import FAMILY, lesson_of, rows_of

STILL = "TwoWorlds SquaredErrors OneDot TwoDots BestLine StackedColumn SlopeFormula NormalEquation"
STILL += " Recap"
DESCENDING = "GradientSlice UpdateRule WorkedStep BowlDescent LearningRateComparison"
DESCENDING += " StochasticDescent"


def facts(clip, name, settings=""):
    return catalogue()[clip].facts(lesson_of(name, settings))


@pytest.mark.parametrize("name", ["years", "heights", "prices"])
def test_only_clips_that_descend_rescale_and_they_share_one_u(name):
    assert {facts(clip, name).view.letter for clip in STILL.split()} == {"x"}
    (shared,) = {facts(clip, name).view.units for clip in DESCENDING.split()}
    assert shared.changed


@pytest.mark.parametrize("name", FAMILY)
def test_the_origin_is_0_or_lies_toward_the_data(name):
    xs = [x for x, _ in rows_of(name)]
    mean = sum(xs) / len(xs)
    assert min(0, mean) <= descent_units(lesson_of(name)).origin <= max(0, mean)


@pytest.mark.parametrize("clip", ["BestLine", "NormalEquation", "BowlDescent", "Recap"])
def test_w_and_b_in_the_figures_are_in_the_files_units(clip):
    figures = facts(clip, "heights").figures
    assert (figures["w"], figures["b"]) == pytest.approx(oracle.fit(rows_of("heights")), rel=1e-5)


def test_the_gradient_in_the_figures_is_in_the_files_units():
    shown, rows = facts("GradientSlice", "years"), rows_of("years")
    line = shown.view.units.original_line(shown.start)
    assert shown.figures["by_w"] == sum((line(x) - y) * x for x, y in rows) / len(rows)


def test_a_needles_floor_measures_the_line_at_a_round_x_among_the_data():
    window = window_of(lesson_of("years").cost)
    w, b = oracle.fit(rows_of("years"))
    assert window.anchor in range(1950, 2020, 10)
    assert window.b.share(w * window.anchor + b) == pytest.approx(0.5, abs=0.01)
    assert window_of(lesson_of("builtin").cost).names == ("@w", "@b")


def test_a_rescaled_view_is_ticked_in_the_files_units():
    ticks = descent_view(lesson_of("years")).original_x_scale.labels
    assert ticks == view_of(lesson_of("years")).x_scale.labels


def test_a_narrow_bowl_is_made_only_where_the_data_has_none():
    letters = [
        narrow_bowl_view(lesson_of(name)).letter for name in ("builtin", "years", "round_bowl")
    ]
    assert letters == ["x", "u", "v"]
    assert descent_view(lesson_of("round_bowl")).letter == "x"


def test_without_rescaling_the_first_step_is_a_students_own():
    run = facts("BowlDescent", "by_hand", "rescale = false").run
    assert (run[1].w, run[1].b) == (F(77, 60), F(13, 150))
    assert narrow_bowl_view(lesson_of("round_bowl", "rescale = false")).units == Units()


def test_the_worked_step_starts_where_the_lesson_says():
    figures = facts("WorkedStep", "builtin", "worked_start = { w = 1, b = 2 }").figures
    # The errors are 1, 0 and 0, and the first dot is at x = 1.
    assert (figures["cost"], figures["w"], figures["b"]) == (F(1, 6), F(29, 30), F(59, 30))


def test_distinct_values_never_get_one_label():
    close = [F(2, 3) + F(step, 10**15) for step in range(3)]
    assert len(set(map(coordinate_format(*close).fixed, close))) == 3
    assert coordinate_format(stamp := F(1_700_000_000_123))(stamp) == "1,700,000,000,123"
    low, middle, _ = stacked_column(lesson_of("thirds"))
    assert middle.y - low.y > F(1, 10)


def test_rounding_noise_in_a_file_is_written_as_a_perfect_fit_is():
    least = lesson_of("float_noise").cost.least
    formats = (
        facts("BestLine", "float_noise").view.digits.cost,
        facts("StochasticDescent", "float_noise").view.digits.cost,
    )
    assert [write.round(least) for write in formats] == [0, 0]
    assert formats[0].eq(least) == "≈ 0.000"
