import re

import pytest

from support import oracle
from support.audit import clip_faults
from support.family import rows_of
from support.screen import conventions, family, numbers, play, readout, stated

sloped = family(without=("one_row", "equal_x"))


def test_builtin_lesson_shows_the_published_figures():
    screen = play("SlopeFormula")
    products = {"1.32", "1.65", "0.06", "−0.12", "1.11", "0.68", "0.59", "5.2964"}
    assert products <= set(screen.text.splitlines())
    assert "Totals use unrounded values" in screen.text
    assert "22/7 ≈ 3.1429" in screen.text
    for text in (
        "5.2964/4.6343 ≈ 1.1429",
        "3.1429 − 1.1429 × 1.8286\n≈ 1.0530",
        "ŷ ≈ 1.1429x + 1.0530",
    ):
        assert text in screen.closing_text


@sloped
def test_the_working_is_true_and_can_be_redone(data):
    rows, lines = rows_of(data), play("SlopeFormula", data).closing_text.splitlines()
    (w, b), spread = oracle.fit(rows), oracle.spread(rows)
    xs, ys = zip(*rows, strict=True)
    quotient, *rest = (numbers(line) for line in lines if re.match("[=≈] ", line))
    difference = [shown for line in rest for shown in line]
    exact = w * spread, spread, w, oracle.mean(ys), w, oracle.mean(xs), b
    for shown, value in zip(quotient + difference, exact, strict=True):
        assert shown.is_true_of(value)
    top, bottom, slope, mean_y, _, mean_x, intercept = (
        each.value for each in quotient + difference
    )
    assert abs(top / bottom - slope) <= 10 * quotient[-1].step
    assert abs(mean_y - slope * mean_x - intercept) <= 10 * difference[-1].step


@sloped
def test_the_lines_rectangles_come_to_match_the_dots(data):
    check_the_match(play("SlopeFormula", data))


@conventions()
def test_the_cost_and_its_chart_follow_the_convention(settings):
    screen = play("SlopeFormula", "builtin", settings)
    check_the_match(screen)
    assert not clip_faults(screen)


def check_the_match(screen):
    rows = screen.rows
    *_, matched = stated("w × spread", screen.text)
    assert matched.is_true_of(oracle.fit(rows)[0] * oracle.spread(rows))
    *_, least = filter(None, (readout(shot, "J") for shot in screen.shots))
    assert least.is_true_of(oracle.least_cost(rows, screen.cost))


def test_rectangles_are_in_proportion_to_the_products():
    marks, rows = play("SlopeFormula").shots[-1].marks, rows_of("builtin")
    boxes = [mark.bounds.grown(-1) for mark in marks if mark.kind == "rectangle"]
    mean_x, mean_y = map(oracle.mean, zip(*rows, strict=True))
    products = [float(abs((x - mean_x) * (y - mean_y))) for x, y in rows]
    units = [box.width * box.height / area for box, area in zip(boxes, products, strict=True)]
    assert units == pytest.approx([units[0]] * len(rows))


@pytest.mark.parametrize("data", ["equal_x", "one_row"])
def test_no_spread_ends_on_a_tie(data):
    screen = play("SlopeFormula", data)
    assert "= 0/0" in screen.closing_text
    assert "ties" in screen.captions[-1]
    assert readout(screen.shots[-1], "J").is_true_of(oracle.least_cost(rows_of(data)))
