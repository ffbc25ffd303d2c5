import re

import pytest

from costbowl.core.facts.slope_formula import facts

from support import oracle
from support.family import lesson_of, rows_of
from support.screen import family, numbers, play, texts_of

sloped = family(without=("one_row", "equal_x"))


def lengths(shot):
    return [mark.bounds.width - 2 for mark in shot.marks if mark.kind == "bar"]


def areas(shot):
    boxes = [mark.bounds.grown(-1) for mark in shot.marks if mark.kind == "rectangle"]
    return [box.width * box.height for box in boxes]


def test_builtin_lesson_shows_the_published_figures():
    closing = play("SlopeFormula").closing_text
    for text in ("5.30/4.63 ≈ 1.14", "3.14 − 1.14 × 1.83 ≈ 1.05", "ŷ ≈ 1.14x + 1.05"):
        assert text in closing


@sloped
def test_the_working_is_true_and_can_be_redone(data):
    rows, lines = rows_of(data), play("SlopeFormula", data).closing_text.splitlines()
    (w, b), spread = oracle.fit(rows), oracle.spread(rows)
    mean_x, mean_y = map(oracle.mean, zip(*rows, strict=True))
    quotient, difference = (numbers(line) for line in lines if re.match("[=≈] ", line))
    exact = w * spread, spread, w, mean_y, w, mean_x, b
    for shown, value in zip(quotient + difference, exact, strict=True):
        assert shown.value == value or shown.is_true_of(value)
    top, bottom, slope, y, _, x, intercept = (each.value for each in quotient + difference)
    assert abs(top / bottom - slope) <= quotient[-1].step
    assert abs(y - slope * x - intercept) <= 10 * difference[-1].step


@family()
def test_the_pulls_balance_only_on_the_middle_point(data):
    screen = play("SlopeFormula", data)
    up, down = lengths(screen.end_of("springs"))
    assert up > down
    for beat in ("rise", "any_tilt"):
        up, down = lengths(screen.end_of(beat))
        assert up == pytest.approx(down, abs=0.01)


@family()
def test_the_right_choice_is_the_pull_with_the_larger_rectangle(data):
    screen = play("SlopeFormula", data)
    near, far = areas(screen.end_of("moment"))
    assert far > 2 * near
    assert screen.right_choice == "The far one"


@sloped
def test_both_totals_end_at_the_sum_of_products(data):
    rows, shot = rows_of(data), play("SlopeFormula", data).end_of("match")
    mean_x, mean_y = map(oracle.mean, zip(*rows, strict=True))
    products = sum((x - mean_x) * (y - mean_y) for x, y in rows)
    totals = [numbers(text)[-1] for text in texts_of(shot) if "Σ" in text]
    assert [total.is_true_of(products) for total in totals] == [True, True]
    level, lost = lengths(shot)
    (left,) = (mark.bounds.width - 3 for mark in shot.marks if mark.kind == "left over")
    assert (lost, left) == pytest.approx((level, 0), abs=0.01)
    assert "turning left over = 0" in texts_of(shot)
    assert not any(mark.kind == "turning" for mark in shot.marks)


@sloped
def test_the_turning_left_over_is_that_of_the_springs(data):
    rows, shot = rows_of(data), play("SlopeFormula", data).end_of("subtract")
    line, mean_x = facts(lesson_of(data)).partway, oracle.mean(x for x, _ in rows)
    (left,) = (numbers(text)[-1] for text in texts_of(shot) if text.startswith("turning left"))
    assert left.is_true_of(sum((x - mean_x) * (y - line(x)) for x, y in rows))


@sloped
def test_the_total_foretells_the_sign_of_the_slope(data):
    w, said = oracle.fit(rows_of(data))[0], " ".join(play("SlopeFormula", data).captions)
    assert ("be positive" in said, "be negative" in said) == (w > 0, w < 0)


def test_rectangles_are_in_proportion_to_the_products():
    rows, drawn = rows_of("builtin"), areas(play("SlopeFormula").end_of("add_up"))
    mean_x, mean_y = map(oracle.mean, zip(*rows, strict=True))
    products = [float(abs((x - mean_x) * (y - mean_y))) for x, y in rows]
    assert drawn == pytest.approx([product * drawn[0] / products[0] for product in products])


@pytest.mark.parametrize("data", ["equal_x", "one_row"])
def test_no_spread_ends_on_a_tie(data):
    screen = play("SlopeFormula", data)
    assert "= 0/0" in screen.closing_text
    assert "ties" in screen.captions[-1]
