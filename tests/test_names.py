from types import SimpleNamespace

import pytest

from costbowl.core.text.markup import literal
from costbowl.scenes.parts.text.names import caption_names, in_a_caption


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Speed (mph)", "Speed (mph)"),
        ("Annual mean carbon dioxide at Mauna Loa (ppm)", "Annual mean carbon… (ppm)"),
        ("Annual mean carbon dioxide at Mauna Loa", "Annual mean carbon dioxide at…"),
        ("annual_mean_carbon_dioxide_mauna_loa [ppm]", "annual_mean_carbon_diox… [ppm]"),
    ],
)
def test_a_name_cut_short_for_a_caption_keeps_its_unit(name, shown):
    assert in_a_caption(name) == literal(shown)


def test_no_name_gives_no_markup():
    assert not in_a_caption("")


@pytest.mark.parametrize(
    ("y", "x_shown"),
    [
        ("Bill (£)", "Billed on (days since 2024-03-03)"),
        ("Monthly electricity bill in £s", "Billed on"),
    ],
)
def test_a_long_unit_is_whole_where_there_is_room_and_never_cut_in_its_brackets(y, x_shown):
    view = SimpleNamespace(x_name="Billed on (days since 2024-03-03)", y_name=y)
    assert caption_names(view) == (literal(x_shown), literal(y))


def test_x_stays_short_enough_for_a_caption_without_y():
    view = SimpleNamespace(x_name="x" * 99, y_name="")
    assert caption_names(view) == (literal("x" * 44 + "…"), "@y")
