from fractions import Fraction as F

import pytest

from costbowl.core.lessons.lesson import load_lesson

from support.tables import dots, ys


def column(*cells, name="v"):
    return f"n;{name}\n" + "".join(f"{row};{cell}\n" for row, cell in enumerate(cells))


@pytest.mark.parametrize(
    ("cells", "values", "unit"),
    [
        (["74 bhp", "88.5 bhp"], "74 88.5", "bhp"),
        (["−2,5°C", "3 °C"], "-2.5 3", "°C"),
        (["1e3 m/s2", "1 250 m/s2"], "1000 1250", "m/s2"),
        (["1 year", "2 years"], "1 2", "years"),
        (["5 marks", "12 marks"], "5 12", "marks"),
        (["850 sq ft", "NA", "900 sq ft"], "850 900", "sq ft"),
        (["$1.5 million", "$2 million"], "1.5 2", "$ million"),
        (["170㎝", "165cm"], "170 165", "cm"),
        (["$5", "6"], "5 6", "$"),
        (["12%", "7 %"], "12 7", "%"),
        (["3:41.5", "0:59,25", "75:00"], "221.5 59.25 4500", "seconds"),
        (["12:05 AM", "9:00 am", "1:00:30 PM"], "300 32400 46830", "seconds"),
        (["2:31:38", "59:10", "-0:00:01"], "9098 3550 -1", "seconds"),
    ],
)
def test_values_and_their_unit(read, cells, values, unit):
    table = read(column(*cells))
    assert (ys(table), table.y_unit) == (list(map(F, values.split())), unit)


@pytest.mark.parametrize(
    "cells",
    [
        ["2 kg", "400 g", "6 kg"],
        ["2 kg", "400 g", "6 lb"],
        ["2 m", "4 ms"],
        ["2 mW", "4 MW"],
        ["2 kg", "4", "6 kg"],
        ["2 bhp", "4 kW"],
        ["$2", "€4"],
        ["3:41", "3:75", "3:50"],
    ],
)
def test_a_cell_unlike_its_column_is_an_error_of_its_line(refusal, cells):
    assert refusal(column(*cells)).startswith(f'line 3, column 2 ("v"): "{cells[1]}"')


def test_a_column_with_a_unit_counts_among_the_numbers(refusal):
    assert "--x and --y" in refusal("age,seats,power\n1,4,90 hp\n2,5,80 hp\n")


def test_a_total_and_a_footnote_below_units(read):
    table = read("n,a,b\nA,1 day,5 bhp\nB,3 days,7 bhp\nTotal,4 days,12 bhp\nSource: ours\n")
    assert (dots(table), [row.line for row in table.skipped]) == ([(1, 5), (3, 7)], [4])


def test_two_fields_are_minutes_and_seconds_unless_the_header_says_hours(read):
    table = read(column("3:41", "4:00"))
    assert ys(table) == [221, 240]
    assert "minutes and seconds" in table.notices[0]
    assert ys(read(column("3:41", "4:00", name="v (h:mm)"))) == [13260, 14400]


def test_what_may_be_times_of_day_needs_a_word_in_the_header(read, refusal):
    assert "(h:mm) or (m:ss)" in refusal(column("09:00", "13:00"))
    assert ys(read(column("09:00", "13:00", name="v (m:ss)"))) == [540, 780]


@pytest.mark.parametrize(
    ("header", "cell", "settings", "name"),
    [
        ("power", "74 bhp", "", "power (bhp)"),
        ("power (bhp)", "74 bhp", "", "power (bhp)"),
        ("y", "74 bhp", "", "bhp"),
        ("Price (USD)", "$5", "", "Price (USD)"),
        ("Lap (min)", "3:41.5", "", "Lap (seconds)"),
        ("Lap (men)", "3:41.5", "", "Lap (men, seconds)"),
        ("Day (dd/mm)", "01/02/2020", 'x = "n"', "Day (days since 2020-02-01)"),
        ("p", "74 bhp", 'y_label = "Power"', "Power (bhp)"),
        ("p", "74 bhp", 'y_unit = "horses"', "p (horses)"),
        ("p", "74 bhp", 'y_unit = ""', "p"),
    ],
)
def test_the_unit_reaches_the_axis(tmp_path, header, cell, settings, name):
    (tmp_path / "a.csv").write_text(column(cell, name=header))
    (tmp_path / "a.toml").write_text(f'data = "a.csv"\n{settings}')
    assert load_lesson(tmp_path / "a.toml").y_name == name
