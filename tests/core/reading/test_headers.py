import re

import pytest

from support.tables import BODY, DOTS, dots, names, ys


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("# of items,price\n", ("# of items", "price")),
        ('#read("x"),<script>\n', ('#read("x")', "<script>")),
        ("Time,Distance\ns,m\n", ("Time (s)", "Distance (m)")),
        ("Time,Distance\n,m\n", ("Time", "Distance (m)")),
        ("Height,Weight\nmean,mean\n", ("Height mean", "Weight mean")),
        ("100m,200m\n", ("100m", "200m")),
        ("2019 sales,2020 sales\n", ("2019 sales", "2020 sales")),
        ("Exam results, class B\nHours,Mark\n", ("Hours", "Mark")),
    ],
)
def test_header_names(read, text, expected):
    assert names(read(text + BODY)) == expected


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        ("Cart on a ramp\ntime (s)   speed (m/s)", ("time (s)", "speed (m/s)")),
        ("time (s) speed [m per s]", ("time (s)", "speed [m per s]")),
        ("# t / s v / km/h", ("t / s", "v / km/h")),
        ("Hours studied   Exam mark", ("Hours studied", "Exam mark")),
        ("time speed\n(s) (m/s)", ("time (s)", "speed (m/s)")),
    ],
)
def test_names_between_spaces(read, header, expected):
    text = f"{header}\n{BODY.replace(',', ' ')}"
    table = read(text)
    assert (names(table), dots(table), table.notices) == (expected, DOTS, ())
    assert dots(read(text, x=re.split(r" [(/]", expected[0])[0])) == DOTS


@pytest.mark.parametrize("top", ["Hours studied Exam mark\n", "abc 2\n"])
def test_a_line_that_is_neither_header_nor_data_is_reported(read, top):
    table = read(top + BODY.replace(",", " "))
    assert dots(table) == DOTS
    assert table.notices[0].startswith(f'Line 1 ("{top.strip()}")')


@pytest.mark.parametrize("labels", ["123", "ABC"])
def test_a_short_header_over_row_names_is_reported(read, labels):
    table = read("a\tb\n" + "".join(f"{label}\t5\t7\n" for label in labels))
    assert (names(table), dots(table)) == (("a", "b"), [(5, 7)] * 3)
    assert "row names" in table.notices[0]


def test_a_short_header_never_costs_a_column(read, refusal):
    body = "10\t100\t3\n20\t120\t5\n"
    assert ys(read("day\tsown sprouted\n" + body, x="day", y="sprouted")) == [3, 5]
    assert "--x" in refusal("day\tsown sprouted\n" + body)
    assert ys(read("day\tsown\n" + body, x="1", y="3")) == [3, 5]
    assert "names 2 of the 3 columns" in refusal("day\tsown\n" + body, x="day", y="sown")


STACKED = """saved at 09:00

,Hill,,,
day,warmth,warmth,damp,damp
,,flag,,flag
2020/1/1,1,8,3,9
2020/1/2,2,8,5,9
"""


def test_a_name_in_any_row_of_a_stacked_header_can_be_chosen(read, refusal):
    assert dots(read(STACKED, x="warmth", y="damp")) == [(1, 3), (2, 5)]
    assert dots(read(STACKED, x="day", y="damp flag")) == [(0, 9), (1, 9)]
    assert 'column 3 ("warmth flag"), column 5 ("damp flag")' in refusal(STACKED, x="flag")
    merged = "Age,Height,,Weight\nyears old,mean,sd,total\n1,2,3,4\n"
    assert dots(read(merged, x="Age", y="Height sd")) == [(1, 3)]


@pytest.mark.parametrize(
    ("text", "options", "dot", "left_out"),
    [
        ("dy,Y (m),x\n1,2,3\n", {}, (3, 2), "dy"),
        ("x,y,dy\n1,2,3\n", {"y": "dy"}, (1, 3), "y"),
        ("id,a,b\n1,2,3\n", {}, (2, 3), "id"),
        ("day,a,b\n2020-01-01,2,3\n", {}, (2, 3), "day"),
        ("id,day,b\n1,2020-01-01,3\n", {}, (0, 3), "id"),
        ("a,b,note\n2,3,\n4,5,2 tries\n", {}, (2, 3), "note"),
        ("place,a,b\n1st,2,3\n2nd,4,5\n", {}, (2, 3), "place"),
    ],
)
def test_a_column_that_is_passed_over_is_named(read, text, options, dot, left_out):
    table = read(text, **options)
    assert dots(table)[0] == dot
    assert re.search(rf'Left out: column \d \("{left_out}"\)\.', table.notices[0])
