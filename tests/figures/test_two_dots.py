import re
from fractions import Fraction

import pytest

from costbowl.core.errors import ImpossibleClip
from costbowl.core.facts.two_dots import facts

from support import oracle
from support.family import FAMILY, lesson_of, rows_of
from support.screen import conventions, family, numbers, play, readout, stated

with_two_xs = family(without=("one_row", "equal_x"))


def dots_of(screen):
    labels = [
        text for text in screen.closing_text.splitlines() if re.fullmatch(r"\(.*[,;] .*\)", text)
    ]
    dots = [tuple(number.value for number in numbers(label)) for label in labels]
    assert len(dots) == 2
    assert set(dots) <= set(screen.rows)
    return dots


def test_builtin_lesson_shows_the_published_line():
    screen = play("TwoDots")
    assert dots_of(screen) == [(2, Fraction("2.45")), (Fraction("0.5"), Fraction("2.15"))]
    assert "w = 0.2, b = 2.05" in " ".join(screen.captions)
    assert {"ŷ = 0.2x + 2.05", "J = 0.0000"} <= set(screen.closing_text.splitlines())
    for rule in ("b = 2.45 − 2w", "b = 2.15 − 0.5w"):
        assert rule in screen.text


@with_two_xs
def test_the_line_named_is_the_one_through_both_dots(data):
    screen = play("TwoDots", data)
    for name, exact in zip("wb", oracle.fit(dots_of(screen)), strict=True):
        (said,) = stated(name, " ".join(screen.captions))
        assert said.is_true_of(exact)
        assert readout(screen.shots[-1], name).is_true_of(exact)
    assert readout(screen.shots[-1], "J").value == 0


@with_two_xs
def test_every_other_line_costs_more_than_zero_for_the_dots_on_screen(data):
    check_costs(play("TwoDots", data))


@conventions()
def test_costs_follow_the_convention(settings):
    check_costs(play("TwoDots", "builtin", settings))


def test_far_from_0_a_nudge_of_the_slope_holds_the_floors_height():
    made = facts(lesson_of("years"))
    heights = {line(made.window.anchor) for line in (made.best, *made.slope_nudges)}
    assert len(heights) == 1
    assert f"With ŷ at {made.window.anchor} fixed" in " ".join(play("TwoDots", "years").captions)


def check_costs(screen):
    dots, misses = dots_of(screen), set()
    for shot in screen.shots:
        w, b, cost = (readout(shot, name) for name in "wbJ")
        if cost is None:
            continue
        shown = dots[: sum(mark.kind == "dot" for mark in shot.marks)]
        expected = oracle.cost(shown, w.value, b.value, screen.cost)
        # A rounded slope misses a far dot a little, where the exact one hits it.
        slack = [(x, w.step * x / 2) for x, _ in shown if w.relation == "≈"]
        rounding = oracle.cost(slack, 0, 0, screen.cost) if slack else 0
        assert abs(cost.value - expected) <= expected / 200 + cost.step + rounding
        if len(shown) == 2 and cost.value:
            misses.add((w.value, b.value))
    assert len(misses) == 8


@with_two_xs
def test_the_closing_equation_hits_both_dots_in_the_original_units(data):
    screen = play("TwoDots", data)
    slope, sign, intercept = re.search(r"ŷ [=≈] (.*)x ([+−]) (.+)", screen.closing_text).groups()
    w, b = numbers(slope)[0].value, numbers(intercept)[0].value * (1 if sign == "+" else -1)
    originals = [rows_of(data)[screen.rows.index(dot)] for dot in dots_of(screen)]
    for x, y in originals:
        assert abs(w * x + b - y) <= abs(originals[0][1] - originals[1][1]) / 500


def test_the_star_comes_only_with_the_bowl_and_the_marble_ends_on_it():
    screen = play("TwoDots")
    closes = next(index for index, said in enumerate(screen.captions) if "bowl" in said)
    starred = [any(mark.kind == "star" for mark in shot.marks) for shot in screen.beat_ends]
    assert starred.index(True) == closes
    marks = screen.shots[-1].marks
    (marble,) = [mark.bounds for mark in marks if mark.kind == "marble"]
    assert any(marble.overlaps(mark.bounds) for mark in marks if mark.kind == "star")


@pytest.mark.parametrize("data", ["one_row", "equal_x"])
def test_one_value_of_x_has_no_second_dot(data):
    with pytest.raises(ImpossibleClip, match="Add a row with another x"):
        facts(lesson_of(data))


def test_facts_ignore_the_heights_of_other_rows():
    rows = FAMILY["builtin"]
    before = repr(facts(lesson_of(rows)))
    assert repr(facts(lesson_of(rows.replace("5.50", "550")))) == before
    assert repr(facts(lesson_of(rows.replace("2.15", "2.16")))) != before
