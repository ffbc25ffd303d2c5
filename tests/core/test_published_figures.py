"""The built-in lesson's figures, as worked out by hand."""

from fractions import Fraction as F

import pytest

from costbowl.core.maths.dataset import Dataset
from costbowl.core.maths.descending.descent import run_descent
from costbowl.core.maths.line import Line
from costbowl.core.text.numbers import Format

from support.family import lesson_of

COST = lesson_of("builtin").data.cost
SIX = Format(-6)


def test_sums_and_exact_fit():
    assert (COST.stats.sum_x, COST.stats.sum_y, COST.stats.sum_xx) == (F("12.8"), 22, F("28.04"))
    assert (COST.stats.mean_x, COST.mean_y) == (F(64, 35), F(22, 7))
    assert (COST.stats.sxx, COST.stats.sxy) == (F(811, 175), F(1483, 280))
    assert COST.best_line == Line(F(7415, 6488), F(854, 811))
    assert COST.least == F(8108657, 18166400)
    assert COST.stats.count * COST.stats.sxx == F("32.44")


def test_curvature_and_stability():
    assert list(map(SIX, COST.curvatures)) == ["0.135949", "4.869765"]
    assert Format(-2)(COST.condition) == "35.82"
    assert SIX(COST.stable_limit) == "0.410697"
    assert Format(-4)(2 / COST.hessian[0]) == "0.4993"


@pytest.mark.parametrize(
    ("step", "figures"),
    [
        (0, "0.000000 0.000000 5.817500"),
        (1, "0.650357 0.314286 1.870382"),
        (2, "0.982730 0.478220 0.831248"),
        (10, "1.313989 0.686520 0.457484"),
        (100, "1.193291 0.946336 0.447301"),
    ],
)
def test_descent_from_zero(step, figures):
    line = run_descent(COST, Line(F(0), F(0)), F(1, 10), steps=100)[step]
    assert " ".join(map(SIX.fixed, (line.w, line.b, COST(line)))) == figures


def test_two_dots_and_the_column():
    assert Dataset.of([(F(2), F("2.45")), (F("0.5"), F("2.15"))]).cost.best_line == Line(
        F("0.2"), F("2.05")
    )
    column = Dataset.of((F(2), F(y)) for y in ("1.60", "2.45", "3.30")).cost
    assert column.best_line is None
    assert {column(Line.through((F(2), F("2.45")), F(w))) for w in (-3, 0, 1)} == {F(289, 1200)}
    assert column.least == F(289, 1200)


def test_worked_step():
    cost = Dataset.of([(F(1), F(2)), (F(2), F(4)), (F(3), F(5))]).cost
    run = run_descent(cost, Line(F(0), F(0)), F(1, 10), steps=1)
    assert cost(run[0]) == F(45, 6)
    assert cost.gradient(run[0]) == (F(-25, 3), F(-11, 3))
    assert run[1] == Line(F(5, 6), F(11, 30))
    assert cost(run[1]) == F(8153, 5400)
