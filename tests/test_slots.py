"""Slots divide exactly, and labels always find a place."""

from fractions import Fraction
from itertools import combinations
from types import SimpleNamespace

import numpy as np
import pytest

from costbowl.core.lessons.style import Style
from costbowl.core.lessons.theme import palette
from costbowl.core.text.markup import Dialect
from costbowl.core.text.numbers import Format
from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.engine.lettering.typeset import TYPESETTER, Typesetter
from costbowl.scenes.parts.charts.labels import EAST, LabelPlacer
from costbowl.scenes.parts.text.formula import Formula
from costbowl.scenes.parts.text.names import axis_name_rows
from costbowl.scenes.parts.text.readout import Readout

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


@pytest.mark.usefixtures("_typesetter")
@pytest.mark.parametrize("room", [260, 400, 1200])
def test_axis_names_that_are_cut_short_keep_what_tells_them_apart(room):
    one, other = (f"Average number of hours per week spent {it}" for it in ("gaming", "studying"))
    rows = axis_name_rows("@y", one, room, other)
    assert "gaming" in Dialect().plain(" ".join(rows))


@pytest.mark.usefixtures("_typesetter")
def test_a_read_out_drops_the_zeros_of_an_exact_value_and_keeps_its_room():
    values = [Fraction(2)]
    readout = Readout("@w", lambda: values[-1], Format(-2), SLOT)
    texts = []
    for value in (Fraction(2), Fraction("2.001")):
        values.append(value)
        readout.draw(SimpleNamespace(words=lambda layout, *_, **__: texts.append(layout)))
    assert [layout.text for layout in texts] == ["w = 2", "w ≈ 2.00"]
    assert readout.ems == pytest.approx(texts[1].width, rel=0.02)


@pytest.mark.usefixtures("_typesetter")
def test_a_fitted_value_is_set_with_a_hat_in_beta_notation():
    typesetter = Typesetter(Dialect("beta", "u"), frozenset(palette("dark")), None)
    assert len(typesetter.set("@wfit").glyphs) == len(typesetter.set("@w").glyphs) + 1
