import re
from fractions import Fraction

import pytest

from costbowl.core.lessons.catalogue import catalogue

from support import oracle
from support.family import lesson_of
from support.layout import layout_faults
from support.screen import family, numbers, play, stated


def said(screen, opening):
    """The numbers of the one caption that has these words."""
    (caption,) = [caption for caption in screen.captions if opening in caption]
    return numbers(caption)


def test_builtin_lesson_shows_the_published_step():
    screen = play("WorkedStep")
    assert {"−2", "−4", "−5", "45"} <= set(screen.text.splitlines())
    for figure in ("(45)/6 = 7.5", "−11/3", "−25/3", "11/30 ≈ 0.367", "5/6 ≈ 0.833", "8153/5400"):
        assert figure in screen.text
    spoken = " ".join(screen.captions)
    for figure in ("7.5", "−3.667", "−8.333", "α = 0.1", "0.367", "0.833", "0.76", "1.5098"):
        assert figure in spoken


@family(without=("builtin",))
def test_captions_and_cells_are_one_true_step_on_three_spread_out_rows(data):
    screen = play("WorkedStep", data)
    ordered = sorted(screen.rows, key=lambda row: row[0])
    rows = [ordered[index] for index in sorted({0, (len(ordered) - 1) // 2, len(ordered) - 1})]
    (rate,) = {shown.value for shown in stated("α", screen.text)}
    by_w, by_b = oracle.gradient(rows, 0, 0)
    w, b = -rate * by_w, -rate * by_b
    before, after = oracle.cost(rows, 0, 0), oracle.cost(rows, w, b)
    assert after < before
    for words, values in {
        "half the mean": [before],
        "the mean of the errors": [by_b],
        "mean of error times": [by_w],
        "intercept becomes": [rate, b, w],
        "lowered": [before, after],
    }.items():
        for shown, exact in zip(said(screen, words), values, strict=True):
            assert shown.is_true_of(exact)
    cells = [
        numbers(line)[0] for line in screen.closing_text.splitlines() if re.match(r"−?\d", line)
    ]
    table = [(x, y, -y, y * y, -x * y, w * x + b - y, (w * x + b - y) ** 2) for x, y in rows]
    for column in zip(*table, strict=True):
        for exact in column:
            assert any(cell.is_true_of(exact, among=max(map(abs, column))) for cell in cells)


@pytest.mark.parametrize(
    ("settings", "verdict"),
    [
        ("worked_rate = 1", "too large: the cost J rose from 7.5 to"),
        ("worked_rate = 1000", "too large: the cost J rose from 7.5 to"),
        ("worked_points = [[1, 2]]\nworked_rate = 1", "too large: the cost J stays at 2."),
        ("worked_points = [[1, 0], [2, 0]]", "The gradient is zero, so J stays at 0."),
        ("worked_rate = 0.0000001", "lowered the cost J from 7.5 to about 7.499992"),
        ("worked_points = [[0, -2]]", "lowered the cost J from 2 to 0.5."),
        ("worked_points = [[1990, 3.5], [2020, 4.25]]", "lowered"),
    ],
)
def test_a_teachers_own_example_gets_true_words(settings, verdict):
    screen = play("WorkedStep", "builtin", settings)
    assert verdict in screen.captions[-1]
    assert ("toward" in " ".join(screen.captions)) == ("lowered" in verdict)
    assert [fault for shot in screen.shots for fault in layout_faults(shot)] == []


def test_facts_depend_only_on_the_rows_worked():
    def facts(data, settings=""):
        return catalogue()["WorkedStep"].facts(lesson_of(data, settings))

    rows = "x,y\n1,2\n2,{}\n3,5\n4,4\n5,9\n"
    assert repr(facts(rows.format(3))) == repr(facts(rows.format(700)))
    own = "worked_points = [[1, 2], [2, 4], [3, 5]]\nworked_rate = 0.1"
    assert repr(facts("prices", own)) == repr(facts("builtin"))
    assert facts("builtin").figures["new_cost"] == Fraction(8153, 5400)
