"""Slots divide exactly, and labels always find a place."""

from itertools import combinations

import numpy as np
import pytest

from costbowl.core.lessons.style import Style
from costbowl.core.lessons.theme import palette
from costbowl.core.text.markup import Dialect
from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.engine.lettering.typeset import TYPESETTER, Typesetter
from costbowl.scenes.parts.charts.labels import EAST, LabelPlacer
from costbowl.scenes.parts.text.formula import Formula

SLOT = Box(100, 200, 700, 600)


@pytest.fixture
def _typesetter():
    with TYPESETTER.using(Typesetter(Dialect("wb"), frozenset(palette("dark")), Style().font)):
        yield


def test_columns_and_rows_share_what_the_gaps_leave():
    assert SLOT.columns((1, 3), gap=40) == [Box(100, 200, 240, 600), Box(280, 200, 700, 600)]
    assert [(row.top, row.bottom) for row in SLOT.rows(2, gap=20)] == [(200, 390), (410, 600)]


def test_splitting_keeps_the_heights_asked_for():
    assert [row.height for row in SLOT.split_top(50, 70)] == [50, 70, 280]
    assert [row.height for row in SLOT.split_bottom(50)] == [350, 50]
    assert SLOT.band(0.25) == Box(100, 200, 700, 400)


@pytest.mark.usefixtures("_typesetter")
@pytest.mark.parametrize("slot", [Box(0, 0, 200, 400), Box(0, 0, 900, 100)])
def test_formula_shrinks_into_a_narrow_or_low_slot(slot):
    formula = Formula("$(@x + 1)/(@y + 1) = 2$", slot, 80)
    assert formula.size < 80
    assert slot.grown(1).holds(formula.box)


@pytest.mark.usefixtures("_typesetter")
@pytest.mark.parametrize("anchor", [SLOT.middle, SLOT.at(1, 0), (5000, 5000)])
def test_labels_of_one_place_all_stay_in_the_area(anchor):
    labels = LabelPlacer(SLOT)
    assert all(SLOT.holds(labels.place("label", anchor).box) for _ in range(4))


@pytest.mark.usefixtures("_typesetter")
def test_labels_keep_off_each_other_and_off_lines_and_dots():
    x, y = SLOT.middle
    labels = LabelPlacer(SLOT, [((x, y), SLOT.at(1, 0.5))], (np.array([(x - 60, y)]), 8))
    boxes = [labels.place("label", (x, y), EAST).box for _ in range(3)]
    taken = Box(x, y - 1, SLOT.right, y + 1), Box(x - 68, y - 8, x - 52, y + 8)
    assert not any(one.overlaps(other) for one, other in combinations([*boxes, *taken], 2))
