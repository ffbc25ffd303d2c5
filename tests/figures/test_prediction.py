import re
from fractions import Fraction

import numpy as np
import pytest

from costbowl.core.lessons.catalogue import catalogue
from costbowl.core.maths.dataset import Dataset
from costbowl.core.maths.statistics.extrapolation import range_position

from support import oracle
from support.family import ONE_X, SETTINGS, lesson_of, rows_of
from support.screen import family, numbers, play, stated

CLIP = "Prediction"
with_a_line = family(without=ONE_X, also=("levelling_off", "pass_or_fail", "twin_names"))


def working(shot):
    """The x, the numbers of the sum with their signs, and the prediction."""
    marks = sorted((m for m in shot.words if m.kind == "readout"), key=lambda m: m.bounds.top)
    given, *rows, result = (mark.layout.text for mark in marks)
    terms = numbers(" ".join(rows).replace("− ", "−"))
    return numbers(given)[0].value, [term.value for term in terms], numbers(result)[0]


def mark_of(shot, kind):
    (found,) = [mark for mark in shot.marks if mark.kind == kind]
    return found


def test_builtin_lesson_reads_the_published_line():
    text = play(CLIP).text
    assert "ŷ ≈ 1.14x + 1.05" in text
    assert "Each extra litre of Water goes with about 1.14 cm more Growth." in text


@with_a_line
def test_predictions_are_true_and_can_be_redone(data):
    screen, (w, b) = play(CLIP, data), oracle.fit(rows_of(data))
    xs, ys = zip(*rows_of(data), strict=True)
    for beat, is_inside in (("read_off", True), ("far_away", False)):
        x, (slope, factor, intercept), y = working(screen.end_of(beat))
        assert factor == x
        assert y.is_true_of(w * x + b, among=10 * max(map(abs, ys)))
        assert abs(slope * x + intercept - y.value) <= y.step / 2
        assert numbers(screen.cue(beat).caption)[-1].is_true_of(w * x + b)
        assert (min(xs) <= x <= max(xs)) == is_inside
        assert is_inside or x - max(xs) >= (max(xs) - min(xs)) * 0.9


@family(without=(*ONE_X, "constant_y"))
def test_step_rises_by_the_slope_times_its_run(data):
    screen, (w, b) = play(CLIP, data), oracle.fit(rows_of(data))
    *run, rise = numbers(screen.cue("step").caption)
    assert rise.is_true_of(abs(w) * (run[0].value if run else 1))
    assert stated("slope w", screen.closing_text)[0].is_true_of(w)
    assert numbers(screen.cue("at_zero").caption)[-1].is_true_of(b)


@pytest.mark.parametrize(
    ("data", "words"),
    [("negative_x", "just outside"), ("three_rows", "includes 0"), ("levelling_off", "well out")],
)
def test_intercept_is_judged_by_where_zero_lies(data, words):
    screen = play(CLIP, data)
    shot = screen.end_of("range")
    assert words in screen.cue("range").caption
    is_in_band = mark_of(shot, "range").bounds.overlaps(mark_of(shot, "intercept").bounds)
    assert is_in_band == (words == "includes 0")


@pytest.mark.parametrize("xs", [range(46, 231), (46, 130, 230), range(20, 121)])
def test_zero_is_not_just_outside_data_that_starts_well_above_it(xs):
    data = Dataset.of((Fraction(x), Fraction(1)) for x in xs)
    assert range_position(data, Fraction(0)).name == "FAR"


@pytest.mark.parametrize("data", ["builtin", "years"])
def test_average_miss_is_the_mean_absolute_residual(data):
    (miss,) = numbers(play(CLIP, data).cue("miss").caption)
    assert miss.is_true_of(oracle.mean(map(abs, oracle.residuals(rows_of(data)))))


@with_a_line
def test_an_absurd_prediction_is_called_so(data):
    screen, (w, b) = play(CLIP, data), oracle.fit(rows_of(data))
    ys = [y for _, y in rows_of(data)]
    far = w * working(screen.end_of("far_away"))[0] + b
    if far < 0 <= min(ys):
        assert "negative" in screen.cue("absurd").caption
    elif far >= 2 * max(ys) > 0:
        assert numbers(screen.cue("absurd").caption)[0].is_true_of(far / max(ys))
        copies = [mark for mark in screen.end_of("absurd").marks if mark.kind == "copy"]
        heights = [mark.bounds.height - mark.width for mark in copies]
        assert sum(heights) / heights[0] == pytest.approx(float(far / max(ys)))
    else:
        assert screen.index_of("absurd") is None


@with_a_line
def test_rivals_tie_on_the_rows_and_part_beyond_them(data):
    screen, facts, rows = play(CLIP, data), catalogue()[CLIP].facts(lesson_of(data)), rows_of(data)
    for rival in facts.rivals:
        assert sum((rival(x) - y) ** 2 for x, y in rows) == oracle.least_cost(rows, "sse")
        assert rival(facts.far.x) >= 0 or min(y for _, y in rows) < 0
    assert screen.right_choice == "It is a tie"
    gaps = [mark_of(screen.end_of(beat), "disagreement").bounds.height for beat in ("tie", "moral")]
    assert np.greater(gaps, (6, 100)).tolist() == [False, True]


@pytest.mark.parametrize(
    ("data", "words"),
    [
        ("two_rows", "all lie on this line"),
        ("x,y\n1,2\n1,3\n1,5\n4,9\n", "rests on the ringed dot"),
        ("outlier", "strays"),
        ("levelling_off", "follow a curve"),
        ("pass_or_fail", "Score has only two values"),
    ],
)
def test_what_the_screening_finds_is_said(data, words):
    assert words in play(CLIP, data).cue("miss").caption


def test_names_that_differ_only_at_the_end_stay_distinct():
    assert re.search("studying should .*gaming is", play(CLIP, "twin_names").cue("puzzle").caption)


@pytest.mark.sweep
@pytest.mark.parametrize("settings", sorted(set(SETTINGS) - {"made_up"}))
def test_no_convention_changes_a_prediction(settings):
    w, b = oracle.fit(rows_of("builtin"))
    x, _, y = working(play(CLIP, "builtin", SETTINGS[settings]).end_of("far_away"))
    assert y.is_true_of(w * x + b)
