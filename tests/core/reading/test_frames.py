"""Tables in memory, against the same data in a CSV."""

from datetime import date, datetime, timedelta
from decimal import Decimal
from fractions import Fraction as F
from zoneinfo import ZoneInfo

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from costbowl import DataWarning, Lesson
from costbowl.core.errors import InputError
from costbowl.core.reading.formats.frame import read_frame
from costbowl.core.reading.options import Lines, ReadOptions
from costbowl.core.reading.table import read_table

Y = [2, 4, 5, 9]
TENTHS = [0.1, 0.7, None, 2.3]
DAYS = [date(2020, 1, 1), date(2020, 1, 5), None, date(2020, 3, 1)]
MOMENTS = [day and datetime(2020, day.month, day.day, 0, 30) for day in DAYS]
IN_PARIS = [each and each.replace(tzinfo=ZoneInfo("Europe/Paris")) for each in MOMENTS]
LAPS = [timedelta(seconds=61.5), timedelta(hours=25), None, timedelta(0)]
HUGE = [2**62 + 1, 2**62 + 3, None, 1]
DECIMALS = [Decimal("0.10"), Decimal("7E-1"), None, Decimal("2.30")]
COLUMNS = {
    "0.1 0.7 NA 2.3": [
        TENTHS,
        DECIMALS,
        [np.float32(0.1), np.float64(0.7), np.inf, np.float16(2.3)],
        *(np.array(TENTHS, kind) for kind in ("f2", "f4", "f8", "O")),
        np.ma.array([0.1, 0.7, 5, 2.3], "f4", mask=[0, 0, 1, 0]),
        *(pd.Series(TENTHS, dtype=kind) for kind in ("f4", "f8", "Float32", "Float64")),
        pd.Series(TENTHS, dtype="f4").astype("category"),
        pd.Series(["0.1", "0.7", None, "2.3"], dtype="string"),
        *(pl.Series(TENTHS, dtype=kind) for kind in (pl.Float32, pl.Float64)),
        pl.Series(DECIMALS),
    ],
    f"{HUGE[0]} {HUGE[1]} NA 1": [HUGE, pd.array(HUGE, "Int64"), pl.Series(HUGE)],
    "2020-01-01 2020-01-05 NA 2020-03-01": [
        DAYS,
        np.array(DAYS, "M8[D]"),
        list(np.array(DAYS, "M8[ns]")),
        pd.to_datetime(DAYS),
        pd.to_datetime(DAYS).to_period("D"),
        pl.Series(DAYS),
    ],
    "2020-01-01T00:30 2020-01-05T00:30 NA 2020-03-01T00:30": [
        make(moments) for make in (list, pd.Series, pl.Series) for moments in (MOMENTS, IN_PARIS)
    ],
    "0:01:01.5 25:00:00 NA 0:00:00": [LAPS, pd.Series(LAPS), pl.Series(LAPS)],
    "$1 $2.50 NA $4": [["$1", "$2.50", "", "$4"]],
}


def read(frame, x=None, y=None, decimal=None, **where):
    return read_frame(frame, ReadOptions(x, y, decimal=decimal, where=where))


@pytest.mark.parametrize(
    ("cells", "column"), [(cells, each) for cells, all in COLUMNS.items() for each in all]
)
def test_a_column_reads_as_its_csv_does(tmp_path, cells, column):
    path = tmp_path / "data.csv"
    path.write_text("a,b\n" + "".join(f"{x},{y}\n" for x, y in zip(cells.split(), Y, strict=True)))
    table, file = read({"a": column, "b": Y}), read_table(path, ReadOptions())
    assert (table.data, table.x_unit, table.notices) == (file.data, file.x_unit, file.notices)
    assert table.skipped == ((2, "x is missing"),)


@given(st.lists(st.floats(1e-90, 1e90) | st.floats(-1e6, -1e-6), min_size=1, max_size=5))
def test_a_float_is_its_shortest_decimal(values):
    every_row = ReadOptions(missing=("none",), lines=Lines.parse("0,1,2,3,4"))
    data = read_frame({"x": values, "y": range(len(values))}, every_row).data
    assert [data.x[row] for row in range(len(data))] == [F(repr(value)) for value in values]


@pytest.mark.parametrize("make", [dict, pd.DataFrame, pl.DataFrame])
def test_rows_are_picked_and_totals_left_out_but_nothing_is_a_comment(make):
    frame = make(
        {
            "Name": ["# 1", "// 2", "% 3", "Total"],
            "Year": [2020.0, 2021.0, 2020.0, None],
            "a": [1, 2, 3, 6],
            "b": [2, 4, 5, 11],
        }
    )
    table = read(frame, "a", "b")
    assert (table.data.y.numerators, table.skipped[0].line) == ((2, 4, 5), 3)
    assert read(frame, Year="2020").data.y.numerators == (2, 5)
    assert read(frame, "a", "b", Name="# 1").data.y.numerators == (2,)


def test_a_decimal_comma_applies_to_text_alone():
    for decimal in (None, ","):
        data = read({"x": ["1,5", "2,25"], "y": [1.125, 2.375]}, decimal=decimal).data
        assert data[1] == (F("2.25"), F("2.375"))


def test_an_index_is_a_column_unless_it_only_counts():
    frame = pd.DataFrame({"Year": [2001, 2003, 2004], "Sales": [5, 6, 9]}, index=[7, 3, 5])
    by_year = frame.set_index("Year")
    for same in (by_year, by_year.Sales, frame.set_index("Year", drop=False)):
        assert read(same) == read(frame)
    assert read(frame).x_name == "Year"


def test_a_long_table_loses_no_row_and_finds_a_late_column():
    table = read({"x": np.arange(25_000), "y": [None] * 1000 + [1.5] * 24_000})
    assert table.data.x.numerators == tuple(range(1000, 25_000))


@pytest.mark.parametrize(
    ("frame", "says"),
    [
        (None, "cannot be a NoneType"),
        (np.ones((3, 2)), "cannot be a ndarray"),
        (pl.LazyFrame({"x": [1]}), "collect"),
        ({}, "empty"),
        (pd.DataFrame({"x": [], "y": []}), "empty"),
        ({"x": [1, 2], "y": [1]}, '"x" has 2, "y" has 1'),
        ({"x": 1, "y": [1]}, '"x" is not a column'),
        ({"x": {1, 2}, "y": [1, 2]}, '"x" is not a column'),
        ({"x": [1, "2.4.5", 3], "y": [1, 2, 3]}, r'row 1, column 1 \("x"\): "2.4.5" is not'),
        ({"x": [1, 2], "y": ["red", "tall"]}, "There is text in column 2"),
        ({"x": [1, 1e200], "y": [1, 2]}, "exponent"),
        ({"x": [1, None], "y": [None, 2]}, "no row has both"),
        ({"x": range(10**6 + 1), "y": range(10**6 + 1)}, "over 1,000,000 rows"),
    ],
)
def test_a_bad_table_is_explained(frame, says):
    with pytest.raises(InputError, match=says):
        read(frame)


def test_series_pair_by_label_as_pandas_pairs_them():
    x = pd.Series([1, 2, 3, 4], index=list("abcd"))
    y = pd.Series([HUGE[0], 6, 2, 5], index=list("dcae"))
    table = read({"x": x, "y": y})
    assert table.data == read(pd.DataFrame({"x": x, "y": y.astype(object)}), "x", "y").data
    assert [row.reason for row in table.skipped] == ["y is missing", "x is missing"]
    for labels in ("aabc", "wxyz"):
        with pytest.raises(InputError, match="to_numpy"):
            read({"x": x, "y": y.set_axis(list(labels))})


@pytest.mark.parametrize(("hour", "last"), [(0, 3), (9, F(71, 24))])
def test_days_stay_whole_when_the_clocks_change(hour, last):
    days = pd.date_range(f"2024-03-30 {hour}:00", periods=4, tz="Europe/Paris")
    table = read({"day": days, "y": Y})
    assert table.data.x[3] == last
    assert table.x_unit == "days since 2024-03-30" + " 09:00:00" * bool(hour)


NANOSECONDS = np.array([1, 1500, "NaT", -(10**9) - 7], "m8[ns]")


@pytest.mark.parametrize("make", [np.array, list, pd.Series, pl.Series, pd.to_timedelta])
def test_a_duration_keeps_its_nanoseconds(make):
    for column in (make(NANOSECONDS), list(pd.Series(NANOSECONDS))):
        seconds = read({"x": column, "y": Y}).data.x
        assert [seconds[row] * 10**9 for row in range(3)] == [1, 1500, -(10**9) - 7]


@pytest.mark.parametrize("kind", [pl.Array(pl.Float32, 2), pl.List(pl.Float32)])
def test_a_column_of_arrays_is_ignored(kind):
    frame = pl.DataFrame({"v": pl.Series([[1.5, 2]] * 4, dtype=kind), "a": range(4), "b": Y})
    assert read(frame).data.y.numerators == tuple(Y)


FRAME = pd.DataFrame({"Hours": [1, 2, 4], "Mark": [3, 5, 9]})


@pytest.mark.parametrize(
    "x", [FRAME.Hours, [1, 2, 4], np.array([[1], [2], [4]]), FRAME[["Hours"]], pl.Series([1, 2, 4])]
)
def test_x_and_y_may_be_the_values(x):
    for lesson in (Lesson(x=x, y=FRAME.Mark), Lesson({"x": x, "y": [3, 5, 9]})):
        assert (lesson.fit().w, lesson.fit().b) == (2, 1)


def test_values_beside_a_table_are_answered_with_what_to_write():
    with pytest.raises(InputError, match="x='Hours', y='Mark'"):
        Lesson(FRAME, x=FRAME.Hours, y=FRAME.Mark)
    with pytest.raises(InputError, match="both columns"):
        Lesson(x=[1, 2])


def test_missing_and_lines_from_python():
    columns = {"x": [1, 2, 3, 4, 5], "y": [3, -999.0, 7, "2.4.5", 11]}
    with pytest.raises(InputError, match=r'row 3, .* lines="0-2,4-"$'):
        Lesson(columns)
    with pytest.raises(InputError, match=r"missing=\['none'\]; .* missing=\[-999\]$"):
        Lesson(columns, lines="0-2,4-")
    with pytest.warns(DataWarning, match="row 1: y is missing"):
        assert Lesson(columns, lines="0-2,4-", missing=[-999]).fit().w == 2
