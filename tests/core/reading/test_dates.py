import datetime as dt
from fractions import Fraction as F

import pytest

from support.tables import dots, xs


def dated(*cells, name="day"):
    return f"{name},v\n" + "".join(f'"{cell}",{row}\n' for row, cell in enumerate(cells))


DAYS = [dt.date(2020, 1, 2), dt.date(2019, 12, 25), dt.date(2020, 3, 1)]


@pytest.mark.parametrize(
    "form",
    [
        *("%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%y", "%d. %m. %Y"),
        *("%m-%d-%y", "%d-%b-%y", "%d %B %Y", "%b %d, %Y", "%a, %d %b %Y", "%d%b%Y", "%Y-%b-%d"),
        *("%Y-%m-%dT00:00:00Z", "%Y-%m-%d 00:00+02:00", "%m/%d/%Y 12:00 AM", "%Y年%m月%d日"),
    ],
)
def test_a_short_span_is_days_since_the_earliest(read, form):
    table = read(dated(*(format(day, form) for day in DAYS)))
    assert (xs(table), table.x_unit) == ([8, 0, 67], "days since 2019-12-25")


@pytest.mark.parametrize(
    ("cells", "values", "unit"),
    [
        (["2016-01-01", "2020-07-02", "2021-12-31"], "2016 2020.5 2021.9973", "years"),
        (["2020-01-01", "2023-01-01"], "2020 2023", "years"),
        (["2020-01-01", "2022-12-31"], "0 1095", "days since 2020-01-01"),
        (["1-Jan-50", "1-Jan-29"], "1950 2029", "years"),
        (["2020-01", "2020-03"], "0 60", "days since 2020-01-01"),
        (["Jan 2020", "March 2020"], "0 60", "days since 2020-01-01"),
        (["2020 Q1", "2020Q2"], "0 91", "days since 2020-01-01"),
        (["01.02.2020", "01.03.2020"], "0 29", "days since 2020-02-01"),
        (["2020-01-01 09:00", "2020-01-01 10:00"], "0 1/24", "days since 2020-01-01 09:00:00"),
        (["2020-03-29T00:00+00:00", "2020-03-29T07:00+01:00"], "0 1/4", "days since 2020-03-29"),
    ],
)
def test_what_dates_become(read, cells, values, unit):
    table = read(dated(*cells))
    assert (xs(table), table.x_unit) == (list(map(F, values.split())), unit)
    assert f"taken as {unit.split()[0]}" in table.notices[0]


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (["01/01/2020", "03/04/2020"], "day and month either way round"),
        (["13/01/2020", "01/14/2020"], "is not a date (day/month/year)"),
        (["2020-02-28", "2020-02-30"], "is not a date"),
        (["2020-02-28", "2020-13-01"], "is not a date"),
        (["2020-02-28", "soon", "2020-03-01"], "is not a date"),
        (["Jan 2020", "Feb-20"], "which year"),
    ],
)
def test_a_doubtful_date_is_an_error_of_its_line(refusal, cells, message):
    said = refusal(dated(*cells))
    assert said.startswith(f'line 3, column 1 ("day"): "{cells[1]}"')
    assert message in said


@pytest.mark.parametrize("cells", [["20200131", "20200201"], ["43861", "43862.0"]])
def test_numbers_are_dates_only_under_that_name(read, cells):
    table = read(dated(*cells, name="DATE") + "Total,1\n")
    assert (xs(table), table.x_unit) == ([0, 1], "days since 2020-01-31")
    assert xs(read(dated(*cells, name="Income"))) == list(map(F, cells))


def test_what_may_not_be_the_date_it_seems_is_refused(read, refusal):
    assert "a month or a season" in refusal(dated("2001-02", "2002-03"))
    assert "its day or its year" in refusal(dated("20/01/05", "20/01/06", "20/02/07"))
    assert xs(read(dated("20/01/05", "21/01/05", "22/01/05"))) == [0, 1, 2]


@pytest.mark.parametrize(("order", "days"), [("dd/mm", 29), ("MM/DD/YYYY", 1)])
def test_the_header_settles_day_and_month(read, order, days):
    assert xs(read(dated("01/02/2020", "01/03/2020", name=f"day ({order})"))) == [0, days]


def test_dates_are_x_and_a_skipped_row_keeps_their_origin(read):
    assert dots(read("v,day\nNA,2020-01-01\n5,2020-01-03\n")) == [(2, 5)]


def test_dates_that_are_not_chosen_need_not_be_clear(read):
    assert dots(read("day,a,b\n01/02/2020,1,2\nunknown,3,4\n")) == [(1, 2), (3, 4)]
