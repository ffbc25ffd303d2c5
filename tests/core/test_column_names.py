from fractions import Fraction as F

import pytest

from costbowl.core.text.column_names import ColumnNames, shortened
from costbowl.core.text.markup import Dialect
from costbowl.core.text.speech import spoken

from support.family import lesson_of

plain = Dialect().plain
TWINS = "Average number of hours per week spent {}"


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
    assert shortened(name) == shown


@pytest.mark.parametrize(
    ("y", "x_shown"),
    [
        ("Bill (£)", "Billed on (days since 2024-03-03)"),
        ("Monthly electricity bill in £s", "Billed on"),
    ],
)
def test_a_long_unit_is_whole_where_there_is_room_and_never_cut_in_its_brackets(y, x_shown):
    names = ColumnNames.of("Billed on (days since 2024-03-03)", y)
    assert (plain(names.x.full), plain(names.y.full)) == (x_shown, y)


def test_x_stays_short_enough_for_a_caption_without_y():
    names = ColumnNames.of("x" * 99, "")
    assert (plain(names.x.full), names.y.full) == ("x" * 44 + "…", "@y")


@pytest.mark.parametrize(
    "pattern",
    [TWINS, TWINS.replace(" ", "_"), TWINS.replace(" ", ""), TWINS + " in the last term (hours)"],
)
def test_names_that_are_cut_short_keep_what_tells_them_apart(pattern):
    names = ColumnNames.of(pattern.format("gaming"), pattern.format("studying"))
    for column, word in ((names.x, "gaming"), (names.y, "studying")):
        assert word in plain(column.name)
        assert word in plain(column.full)
        assert len(plain(column.name)) <= 30


def test_names_that_differ_only_in_their_units_keep_them():
    names = ColumnNames.of("Temperature (°C)", "Temperature (°F)")
    assert (plain(names.x.name), plain(names.y.name)) == ("Temperature (°C)", "Temperature (°F)")


@pytest.mark.parametrize(
    ("header", "unit", "name", "amount", "change"),
    [
        ("Water (litres)", "", "Water", "≈ −2.5 litres", "1 litre"),
        ("Price ($)", "", "Price", "≈ −$2.5", "$1"),
        ("Score [%]", "", "Score", "≈ −2.5%", "1 percentage point"),
        ("Sales (2020)", "", "Sales (2020)", "≈ −2.5", "1"),
        ("Height (boys)", "", "Height (boys)", "≈ −2.5", "1"),
        ("Mass (dry, g)", "g", "Mass (dry)", "≈ −2.5 g", "1 g"),
        ("Price ($ thousands)", "$", "Price ($ thousands)", "≈ −2.5", "1"),
        ("Weg (@w [[Ellen)", "", "Weg (@w [[Ellen)", "≈ −2.5", "1"),
        ("Weg (Ellen)", "Ellen", "Weg", "≈ −2.5 Ellen", "1 Ellen"),
        ("On (days since 2024-03-01)", "days since 2024-03-01", "On", None, "1 day"),
        ("cm", "cm", "x", "≈ −2.5 cm", "1 cm"),
        ("", "cm", "x", "≈ −2.5", "1"),
    ],
)
def test_only_a_real_unit_leaves_the_name_and_joins_the_numbers(header, unit, name, amount, change):
    x = ColumnNames.of(header, "Other", unit).x
    assert (plain(x.name), plain(x.change("1"))) == (name, change)
    assert plain(x.amount("≈ −2.5")) == (amount or f"≈ −2.5 {unit}")


@pytest.mark.parametrize(
    ("data", "slope", "run", "sentence"),
    [
        ("builtin", F(8, 7), 1, "Each extra litre of Water goes with about 1.14 cm more Growth."),
        ("builtin", F(-2), 1, "Each extra litre of Water goes with 2 cm less Growth."),
        ("builtin", F(0), 1, "The line predicts the same Growth whatever Water is."),
        ("falling", F(-3, 2), 1, "Where x is higher by 1, y tends to be 1.5 lower."),
        (
            "prices",
            F("131.4"),
            500,
            "Where Area is higher by 500 sq ft, Price tends to be $65,700 higher.",
        ),
    ],
)
def test_a_slope_is_said_in_the_columns_own_words(data, slope, run, sentence):
    assert plain(lesson_of(data).names.slope_sentence(slope, F(run))) == sentence


def test_a_currency_is_spoken_after_its_number():
    assert spoken(lesson_of("prices").names.y.amount("−20"), Dialect()) == "minus twenty $"
