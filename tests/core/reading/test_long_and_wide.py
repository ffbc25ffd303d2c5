from fractions import Fraction as F

import pytest

from costbowl.core.errors import InputError
from costbowl.core.lessons.lesson import load_lesson

from support.tables import dots, names, ys

LONG = """Entity,Sex,Year,Level
France,All,2001,80
Spain,All,2001,70
France,All,2002,80.5
France,All,2003,81
France,Men,2003,75
"""
WIDE = """Source,Our survey,

Country,Code,{},{},{},
Brazil,BRA,3,,1950,
"Korea, Rep.",KOR,8,7,6,
"""
YEARS = WIDE.format(2001, 2002, 2003)


def test_where_keeps_the_rows_that_meet_every_condition(read):
    table = read(LONG, where={"entity": "FRANCE", "2": "All"})
    assert (dots(table), table.skipped) == ([(2001, 80), (2002, F("80.5")), (2003, 81)], ())


def test_a_column_that_where_fixes_is_not_fitted(read):
    assert dots(read("year,a,b\n2001,1,2\n2002,3,4\n", where={"year": "2002"})) == [(3, 4)]


def test_picked_rows_keep_their_own_unit(read):
    table = read("what,t,v\nmass,1,2 kg\nsize,1,3 cm\nsize,2,4 cm\n", where={"what": "size"})
    assert (ys(table), table.y_unit) == ([3, 4], "cm")


@pytest.mark.parametrize(
    "top",
    [(2001, 2002, 2003), ("X2001", "X2002", "X2003"), [f"{n} [YR{n}]" for n in (2001, 2002, 2003)]],
)
@pytest.mark.parametrize(
    "options", [{"y": "brazil"}, {"x": "Year", "y": "Brazil"}, {"where": {"Code": "BRA"}}]
)
def test_a_row_against_the_years_across_the_top(read, top, options):
    table = read(WIDE.format(*top), **options)
    assert (names(table), dots(table)) == (("Year", "Brazil"), [(2001, 3), (2003, 1950)])
    assert [(line, "2002" in reason) for line, reason in table.skipped] == [(4, True)]


def test_dates_across_the_top(read):
    table = read(WIDE.format("1/22/20", "1/23/20", "2/1/20"), y="KOR")
    assert (dots(table), table.x_unit) == ([(0, 8), (1, 7), (10, 6)], "days since 2020-01-22")


def test_two_rows_or_two_years_against_each_other(read):
    assert dots(read(YEARS, x="Korea, Rep.", y="Brazil")) == [(8, 3), (6, 1950)]
    assert dots(read(YEARS, x="2001", y="2003")) == [(3, 1950), (8, 6)]
    assert dots(read("t (s),1,2,3\nv,3,5,8\n", x="t", y="v")) == [(1, 3), (2, 5), (3, 8)]


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (LONG, {"where": {"Entity": "Frnce"}}, 'Did you mean "France"?'),
        (LONG, {"where": {"Entty": "France"}}, 'Did you mean "Entity"?'),
        (LONG, {"where": {"Entity": "Spain", "Sex": "Men"}}, "none of the rows picked"),
        (YEARS, {}, '--y "Brazil"'),
        (YEARS, {"y": "Brasil"}, 'Did you mean "Brazil"?'),
        (YEARS + "Brazil,BR2,1,2,3,\n", {"y": "Brazil"}, "lines 4, 6. Pick one with --where"),
        (YEARS + "Chile,CHL,1,2.4.5,3,\n", {"y": "Chile"}, 'line 6, row "Chile": "2.4.5"'),
    ],
)
def test_refusals(refusal, text, options, message):
    assert message in refusal(text, **options)


def test_the_lesson_keys(tmp_path):
    (tmp_path / "a.csv").write_text("Kraj,Rok,a,b\nŁotwa,2001,1,2\nŁotwa,2002,3,4\n", "cp1250")
    keys = 'data = "a.csv"\nencoding = "cp1250"\nwhere = { Kraj = "Łotwa", Rok = 2002 }'
    (tmp_path / "a.toml").write_text(keys, "utf-8")
    assert dots(load_lesson(tmp_path / "a.toml")) == [(3, 4)]
    (tmp_path / "a.toml").write_text('where = "Kraj=Polska"')
    with pytest.raises(InputError, match=r"where = \{ Entity"):
        load_lesson(tmp_path / "a.toml")
