from fractions import Fraction

import pytest

from costbowl.core.framing.few_dots import coordinates, rule_through
from costbowl.core.maths.dataset import Point
from costbowl.core.text.markup import Dialect


@pytest.mark.parametrize(
    ("x", "y", "place", "rule"),
    [
        ("2", "2.45", "(2, 2.45)", "b = 2.45 − 2w"),
        ("-1.9", "-3", "(−1.9, −3)", "b = −3 + 1.9w"),
        ("1", "4", "(1, 4)", "b = 4 − w"),
        ("0", "2", "(0, 2)", "b = 2 − 0·w"),
        ("3", "2.718281828", "≈ (3, 2.718282)", "b ≈ 2.718282 − 3w"),
    ],
)
def test_a_dot_and_its_rule_are_written_as_by_hand(x, y, place, rule):
    dot = Point(Fraction(x), Fraction(y))
    assert Dialect().plain(coordinates(dot)) == place
    assert Dialect().plain(rule_through(dot)) == rule
