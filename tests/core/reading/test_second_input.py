import random
from fractions import Fraction as F

import pandas as pd
import pytest

from costbowl import Lesson
from costbowl.core.errors import DataWarning, InputError
from costbowl.core.lessons.lesson import load_lesson

from support.family import lesson_of
from support.tables import dots, names

TABLE = "Water,Sun,Growth\n1,4,2\n2,3,5\n3,9,6\n4,5,11\n"
ROWS = [(1, 2, 4), (2, 5, 3), (3, 6, 9), (4, 11, 5)]


def triples(data):
    return [(data.x[row], data.y[row], data.x2[row]) for row in range(len(data))]


@pytest.mark.parametrize("x2", ["sun", 2])
def test_x2_is_named_and_the_other_two_columns_are_x_and_y(read, x2):
    table = read(TABLE, x2=x2)
    assert (*names(table), table.second.name, table.notices) == ("Water", "Growth", "Sun", ())
    assert triples(table.second.data) == ROWS


def test_a_row_that_lacks_only_x2_stays_for_x_and_y(read):
    text = TABLE + "5,,12\n6,NA,13\n7,-999,17\n8,-999.0,18\n,7,19\n9,6,-999\n10,2,20\n"
    keys = {"x": 1, "y": 3, "missing": [-999]}
    table, plain = read(text, x2=2, **keys), read(text, **keys)
    assert (table.data, table.skipped) == (plain.data, plain.skipped)
    assert triples(table.second.data) == [*ROWS, (10, 20, 2)]
    assert "x2 is missing in 4 of the 9 rows (lines 6, 7, 8, 9)" in table.notices[0]


def test_x2_stays_with_its_row_past_totals_comments_and_picked_rows(read):
    text = "G,x,y,z\na,1,2,$4\n# note\nb,9,9,$9\na,2,5,$3\na,3,6,$9\na,4,11,$5\n"
    second = read(text, x2="z", where={"G": "a"}).second
    assert (triples(second.data), second.unit) == (ROWS, "$")
    total = "Name,x,y,z\nA,1,2,4\nB,2,5,3\nC,3,6,9\nD,4,11,5\nTotal,10,24,21\n"
    assert triples(read(total, x2="z").second.data) == ROWS


def test_in_a_wide_table_x2_is_a_row(read, refusal):
    text = "Series,2001,2002,2003,2004\nGDP,2,-9.0,6,7\nRain,4,3,9,\n"
    table = read(text, y="GDP", x2="Rain", missing=[-9])
    assert len(dots(table)) == 3
    assert triples(table.second.data) == [(2001, 2, 4), (2003, 6, 9)]
    assert "third row" in refusal(text, y="GDP", x2="GDP")


def test_a_hidden_row_is_left_out_and_an_identifier_is_read_only_by_name(read, tmp_path):
    from openpyxl import Workbook

    book = Workbook()
    for row in [("x", "y", "Student ID"), ROWS[0], (7, 7, 7), *ROWS[1:]]:
        book.active.append(row)
    book.active.row_dimensions[3].hidden = True
    book.save(tmp_path / "a.xlsx")
    content = (tmp_path / "a.xlsx").read_bytes()
    assert read(content).second is None
    assert triples(read(content, x2="Student ID").second.data) == ROWS


@pytest.mark.parametrize(
    ("text", "keys", "message"),
    [
        (TABLE, {"x2": "Son"}, 'Did you mean "Sun"?'),
        (TABLE, {"x": 1, "y": 3, "x2": 3}, "y and x2 are both"),
        ("Date,a,b\n2020-01-01,1,2\n2020-01-02,2,5\n", {"x2": "a"}, "x and x2 are both"),
        ("x,y,z\n1,2,red\n2,3,green\n3,3,blue\n", {"x2": "z"}, "holds text"),
        (TABLE + "5,1O,12\n", {"x2": 2}, "line 6, column 2"),
        (TABLE + "5,-999,12\n", {"x2": 2}, "--missing=-999"),
        ("x,y,z\n1,2,\n2,3,\n3,,4\n", {"x2": "z"}, "Choose another x2"),
    ],
)
def test_a_bad_x2_is_refused_with_its_cause(refusal, text, keys, message):
    assert message in refusal(text, **keys)


def test_y_may_be_two_words_beside_an_x2(read):
    table = read("Study,Sleep,Result\n1,4,fail\n2,3,pass\n3,9,fail\n4,5,pass\n", x2="Sleep")
    assert triples(table.second.data) == [(1, 0, 4), (2, 1, 3), (3, 0, 9), (4, 1, 5)]


def test_the_order_of_the_file_never_shows():
    dice = random.Random(0)
    rows = [(dice.randint(1, 3), dice.randint(1, 3), dice.randint(1, 50)) for _ in range(40)]
    lesson = lesson_of("a,b,c\n" + "".join("{},{},{}\n".format(*row) for row in rows), "x2 = 3")
    assert triples(lesson.with_x2.data) == sorted(rows)


def test_the_builtin_lesson_has_its_sun():
    second = load_lesson().with_x2
    assert (second.name, triples(second.data)[4]) == ("Sun (hours)", (F("2.3"), F("5.5"), 9))


def test_from_python_x2_is_a_name_or_values(tmp_path):
    (tmp_path / "a.csv").write_text(TABLE)
    both, table = Lesson(tmp_path / "a.csv", x2="Sun").fit().both, pd.read_csv(tmp_path / "a.csv")
    assert both["unique"]
    assert Lesson(table, x="Water", y="Growth", x2="Sun").fit().both == both
    assert Lesson(table, x2=2).fit().both == both
    assert Lesson(x=table.Water, y=table.Growth, x2=table.Sun[::-1]).fit().both == both
    with pytest.warns(DataWarning, match=r"x2 is missing in 1 of the 5 rows \(row 4\)"):
        fit = Lesson(x=[1, 2, 3, 4, 5], y=[2, 5, 6, 11, 3], x2=[4, 3, 9, 5, None]).fit()
    assert (fit.n, fit.both) == (5, both)
    with pytest.raises(InputError, match="x2='Sun'"):
        Lesson(table, x2=table.Sun)
    with pytest.raises(InputError, match="all three"):
        Lesson(x=[1, 2], y=[3, 4], x2="Sun")
