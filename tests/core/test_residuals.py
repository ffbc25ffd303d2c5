from fractions import Fraction

from costbowl.core.maths.line import Line
from costbowl.core.maths.residuals import positive_errors

from support.family import lesson_of, rows_of
from support.screen import family


@family()
def test_overshoot_adds_up_the_positive_errors(data):
    rows, w = rows_of(data), Fraction(-3, 7)
    b = rows[0][1] - w * rows[0][0] + Fraction(1, 11)
    expected = sum(max(0, w * x + b - y) for x, y in rows)
    assert positive_errors(lesson_of(data).data, Line(w, b)) == expected > 0
