"""Where a table starts and ends, and which of its rows are observations."""

import shlex
from fractions import Fraction as F

import pytest

from costbowl.core.errors import InputError
from costbowl.core.lessons.settings import checked_settings

from support.tables import dots, names, ys

LINE = [(1, 3), (2, 5), (3, 7), (4, 9)]
ROWS = "1,3\n2,5\n3,7\n4,9\n"
NAMED = "A,1,3\nB,2,5\nC,3,7\nD,4,9\n"


def table(rows):
    return "n,x,y\n" + rows.replace("|", "\n")


def lines_skipped(table):
    return [row.line for row in table.skipped]


def ending(message):
    """The options that a message ends with, as keys."""
    if message.rfind("--lines") > message.rfind("--missing"):
        return {"lines": message.rpartition("--lines ")[2]}
    options = shlex.split(message.rpartition(" use ")[2])
    return {"missing": [option.removeprefix("--missing=") for option in options]}


@pytest.mark.parametrize(
    ("text", "skipped"),
    [
        (table(NAMED + "Mean,2.5,6|SD,1.29,2.58"), [6, 7]),
        (table(NAMED + "Min,1,3|Max,4,9|n,4,4"), [6, 7, 8]),
        (table(NAMED + "Std. dev.,1.1,2.2"), [6]),
        (table(NAMED + "count,4,4|mean,2.5,6|25%,1.75,4.5|max,4,9"), [6, 7, 8, 9]),
        (table(NAMED + "|Slope and intercept,2,1"), [7]),
        (table("Total,10,24|" + NAMED), [2]),
        (table("Mean,2.5,6|SD,1.29,2.58|" + NAMED), [2, 3]),
        (table("A,1,3|B,2,5|Subtotal,3,8|C,3,7|D,4,9|Subtotal,7,16|Total,10,24"), [4, 7, 8]),
        (table("North total,3,8|A,1,3|B,2,5|South total,7,16|C,3,7|D,4,9"), [2, 5]),
        (table("A,1,3|B,2,5|Mean,1.5,4|C,3,7|D,4,9|Mean,3.5,8"), [4, 7]),
        (table("A,1,3|B,2,5|All,2.8,6.6|C,3,7|D,4,9"), [4]),
        (table(NAMED + "Total,10,7"), [6]),
        (table(NAMED + "All regions,10,7"), [6]),
        (table(NAMED + "E,5,|Total,15,24"), [6, 7]),
        (table(NAMED + "Yhteensä,10,24"), [6]),
        (table("Total,10,24|Max,1,3|Min,2,5|SD,3,7|All Saints,4,9"), [2]),
        ("year,x,y\n2001,1,3\n2002,2,5\nAll,2.5,6\n2003,3,7\n2004,4,9\n", [4]),
        ("x,y\n" + ROWS + "10,24\n", [6]),
        ("x,y\n10,24\n" + ROWS, [2]),
        ("x,y\n1,3\n2,5\nSubtotal,8\n3,7\n4,9\n", [4]),
        ("x,y\n" + ROWS + ",\nmean of x,mean of y\n2.5,6\n", [8]),
        ("x,y\n" + ROWS + "mean of x,mean of y\n2.5,6\n", [7]),
        ("x,y\n" + ROWS + "\nSxx,Sxy\n5,10\nw,b\n2,1\nr,1\n", [8, 10, 11]),
    ],
)
def test_summaries_and_working_are_skipped_and_reported(read, text, skipped):
    found = read(text)
    assert sorted(dots(found)) == LINE
    assert lines_skipped(found) == skipped


@pytest.mark.parametrize(
    "rows",
    [
        "Winter,2,50|Spring,6,70|Autumn,4,61|Summer,4,60",
        "Ann,3,50|Bo,6,70|Li,4,61|Max,5,60",
        "Ann,3,50|Bo,6,70|Max,6,70|Min,3,50|Zoe,4,61",
        "ND,3,50|OH,6,70|RI,4,61|SD,5,60",
        "All Saints,3,50|Bede,6,70|Total Recall,4,61|York,5,60",
        "Poor,1,50|Fair,2,52|Average,4,61|Good,5,80",
        "Good,5,80|Average,3,61|Poor,1,50|Good,6,72|Average,4,58",
        "All,3,50|All,6,70|All,4,61|All,13,60",
        "A,1,2|B,2,4|C,3,6|D,6,12",
    ],
)
def test_a_real_row_is_never_taken_for_a_summary(read, rows):
    found = read(table(rows))
    assert (len(found.data), found.skipped) == (rows.count("|") + 1, ())


def test_a_pupil_named_max_stays_above_the_class_mean(read):
    found = read(table("A,1,3|B,4,9|C,3,7|Max,2,5|Mean,2.5,6|SD,1.29,2.58"))
    assert (sorted(dots(found)), lines_skipped(found)) == (LINE, [6, 7])


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("x,y\n" + ROWS + "2.5,6\n", 5),
        ("x,y\n" + ROWS + "2.5,6\n1.29,2.58\n", 6),
        ("x,y\n" + ROWS + "10,24\n2.5,6\n", 6),
        ("x,y\n1,3\n2,5\n3,8\n3,7\n4,9\n7,16\n", 6),
        (table("A,1,3|B,2,5|Total,3.1,6|C,3,7|D,4,9"), 5),
        (table(NAMED + "National average,3.1,6"), 5),
        (table(NAMED + "Total,10,24|Percent,100,100"), 5),
    ],
)
def test_a_doubtful_row_is_refused_with_an_option_for_each_answer(read, refusal, text, kept):
    message = refusal(text)
    assert dots(read(text, **ending(message))) == LINE
    assert len(read(text, **ending(message.rpartition(";")[0])).data) == kept


def test_a_line_named_alone_is_data_whatever_its_label(read):
    assert len(read(table(NAMED + "Total,10,24"), lines="1-5,6").data) == 5
    assert len(read(table(NAMED + "Total,10,24"), lines="1-6").data) == 4


@pytest.mark.parametrize(
    "between",
    [
        "\nSecond spring\nx,y\n",
        "\nx,y\n",
        "x,y\n",
        "\nload,stretch\n",
        "\nSecond spring\n",
    ],
)
def test_two_stacked_tables_are_never_pooled_unasked(read, refusal, between):
    text = f"x,y\n{ROWS}{between}1,10\n2,20\n3,30\n"
    both, second, first = refusal(text).split(";")
    assert dots(read(text, **ending(first))) == LINE
    assert ys(read(text, lines=second.split()[-1])) == [10, 20, 30]
    assert len(read(text, **ending(both)).data) == 7


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("x,y\n1,3\n2,5\n\nx,y\n3,7\n4,9\n", {}),
        ("Report\nx,y\n1,3\n2,5\n\nReport\nx,y\n3,7\n4,9\n", {}),
        ("n,2019,2020\nA,1,3\nB,2,5\nn,2019,2020\nC,3,7\nD,4,9\n", {}),
        (
            "     far\nx  y  north\n1  3  0\n2  5  0\n\n     far\nx  y  north\n3  7  0\n4  9  0\n",
            {},
        ),
        ("Taken,15/06/2024 09:30\nx,y\n" + ROWS, {}),
        ("2024-06-15,10:30\n\nx,y\n" + ROWS, {}),
        ("Station,12,40\n\nn,x,y\n" + NAMED, {}),
        ("x,y\nFirst week\n" + ROWS, {}),
        ('x,y\n1,3\n2,5 b\n3*,7 ep\n4,"9[1]"\n', {}),
    ],
)
def test_an_ordinary_file_loses_no_row(read, text, options):
    found = read(text, **options)
    assert (dots(found), found.skipped) == (LINE, ())


def test_dates_in_and_below_a_preamble(read):
    top = "Title;Index;Codes\nNumber;000123;\nUpdated;15/06/2024 09:30;\nMonth;;\n"
    found = read(top + "2023-01;10;A\n2021-01;6;A\n2019-01;2;A\n")
    assert (names(found), dots(found)) == (("Month", "Index"), [(2023, 10), (2021, 6), (2019, 2)])
    ticker = "Price,Close,High\nTicker,ABC,ABC\nDate,,\n2024-01-02,3,4\n2024-01-03,5,7\n"
    assert dots(read(ticker, x="Date", y="Close")) == [(0, 3), (1, 5)]


def test_a_short_row_of_units_goes_to_the_columns_above_it(read):
    text = "year  mo  high   low  rain\n          degC  degC    mm\n2001   1   3.0   1.0    40\n"
    assert names(read(text, x="low", y="rain")) == ("low (degC)", "rain (mm)")


@pytest.mark.parametrize("gap", [":", ": c", "<0.01", "> 100", "≤5 mg", "<LOD"])
def test_a_gap_or_a_limit_is_skipped_and_reported(read, gap):
    found = read(f"x,y\n0,{gap}\n{ROWS}5,{gap}\n")
    assert (dots(found), lines_skipped(found)) == (LINE, [2, 7])
    assert ("limit" in found.skipped[0].reason) == (gap[0] != ":")


@pytest.mark.parametrize("zero", [" $-   ", "$ -", "- $"])
def test_an_accounting_dash_is_zero(read, zero):
    assert ys(read(f'x,y\n0,"{zero}"\n1," $2.00 "\n-1," $(2.00)"\n')) == [0, 2, -2]


def test_flags_and_totals_in_a_wide_table(read):
    text = "place\t2001 \t2002 \t2003 \t2004*\nNorth\t3 \t5 b\t: \t9 p\nSouth\t1 \t2 \t3 \t4 \n"
    found = read(text, y="North")
    assert dots(found) == [(2001, 3), (2002, 5), (2004, 9)]
    assert "flag" in found.notices[0]
    assert dots(read("n,a,b,c,Total\nt,1,2,3,6\nv,3,5,7,15\n", x="t", y="v")) == LINE[:3]


def column(values, name="y"):
    return f"x;{name}\n" + "".join(f"{x};{y}\n" for x, y in enumerate(values.split(), 1))


@pytest.mark.parametrize(
    ("values", "code"),
    [
        ("3 -999 7 9 11", "-999"),
        ("303 -99,99 307 309", "-99.99"),
        ("-5 -999.0 7 -9 11", "-999"),
        ("650 -200 900 -200 1100 2000 -200 700 820", "-200"),
        ("-1.5 -200 12 -200 30 -200 8", "-200"),
        ("23 -1 25 -1 40 -1 31 28", "-1"),
        ("23 999 41 35", "999"),
        ("3 -999 3 3", "-999"),
        ("1 99 4 5 99 2", "99"),
    ],
)
def test_a_code_for_missing_is_refused_until_it_is_settled(read, refusal, values, code):
    numbers = [F(value.replace(",", ".")) for value in values.split()]
    message = refusal(column(values))
    assert ending(message) == {"missing": [code]}
    assert ys(read(column(values), missing=[code])) == [y for y in numbers if y != F(code)]
    assert ys(read(column(values), missing="none")) == numbers


@pytest.mark.parametrize(
    ("values", "name"),
    [
        ("199 399 599 799 999", "y"),
        ("19 49 99 999", "y"),
        ("25 40 120 999", "Price"),
        ("$25 $40 $120 $999", "y"),
        ("12 20 31 99", "y"),
        ("-99 -60 -20 35", "y"),
        ("-10 -10 -10 0 0 10 10 20", "y"),
        ("-200 3 5 9", "y"),
    ],
)
def test_a_real_value_is_no_code(read, values, name):
    assert len(read(column(values, name)).data) == len(values.split())


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("x,y\n1,3\n2,5\n2.4.5,3\n3,7\n4,9\n", {}),
        ("x,y\n1,3\n9,1O\n2,5\n2.4.5,3\n3,7\n4,9\n", {}),
        ("x,y\n1,3\n9,absent\n2,5\n8,absent\n3,7\n4,9\n", {}),
        ("x,y\n1,3\n9,-999\n2,5\n8,-9999\n3,7\n4,9\n", {}),
        ("x,y\n1,3\n2,1,250\n2,5\n3,7\n4,9\n", {}),
        ("x,y\n1,3\n2,5\nsome words,here\n3,7\n4,9\n", {}),
        ('x,y\n1,3\n2,5\n"9,9\n3,7\n4,9\n', {}),
        ("x,y\n1,3\n2,5\n3,1e999\n3,7\n4,9\n", {}),
        ("x,y\n1,3 kg\n2,5 kg\n3,700 g\n3,7 kg\n4,9 kg\n", {}),
        ("t,1,2,9,3,4\nv,3,5,it's off,7,9\n", {"x": "t", "y": "v"}),
        ("t,1,2,3,4\nv,3,5,7,9\nv,1,1,1,1\n", {"x": "t", "y": "v"}),
    ],
)
def test_the_option_that_ends_a_refusal_gets_past_it(read, refusal, text, options):
    options = options | ending(refusal(text, **options))
    try:
        found = read(text, **options)
    except InputError as second:
        found = read(text, **(options | ending(str(second))))
    assert dots(found) == LINE


def test_a_word_may_be_named_as_missing_however_common(read):
    found = read("x,y\n0,Absent\n1,3\n2,absent\n3,ABSENT\n4,9\n", missing=["absent"])
    assert (dots(found), lines_skipped(found)) == ([(1, 3), (4, 9)], [2, 4, 5])


STACKED = "a,b\n1,3\n2,5\n3,7\n\nSecond\nc,d\n1,10\n2,20\n"


@pytest.mark.parametrize(
    ("lines", "header", "values"),
    [
        ("-3", "ab", [3, 5]),
        ("3-4", "ab", [5, 7]),
        ("4, 2", "ab", [3, 7]),
        ("7-", "cd", [10, 20]),
        ("9-", "cd", [20]),
    ],
)
def test_chosen_lines_keep_the_header_above_them(read, lines, header, values):
    found = read(STACKED, lines=lines)
    assert (names(found), ys(found), found.skipped) == (tuple(header), values, ())


@pytest.mark.parametrize("keys", [{"lines": each} for each in ("", "a-b", "9-3", "1 2", "-", 5)])
def test_bad_lines_are_explained(keys):
    with pytest.raises(InputError, match='"lines": write'):
        checked_settings(keys)


@pytest.mark.parametrize("lines", ["50-", "0", "5"])
def test_lines_that_hold_no_row_are_an_error(refusal, lines):
    assert "--lines chooses no row" in refusal(STACKED, lines=lines)


@pytest.mark.parametrize(
    "name", ["Student ID", "id", "student_id", "StudentID", "Candidate No.", "Roll number", "学号"]
)
def test_an_identifier_is_fitted_only_when_named(read, refusal, name):
    text = f"Seat,{name},Mark\nA,20231187,34\nB,20230452,71\n"
    for options in ({}, {"y": "Mark"}):
        assert "identifier" in refusal(text, **options)
    assert names(read(text, x=name)) == (name, "Mark")
    assert names(read(f"{name},Hours,Mark\n7,1,34\n3,2,71\n")) == ("Hours", "Mark")


@pytest.mark.parametrize(
    "name", ["Acid", "Width", "Number of students", "Atomic number", "ID (mm)", "Phone use"]
)
def test_a_measurement_is_no_identifier(read, name):
    assert names(read(f"{name},Mark\n{ROWS}")) == (name, "Mark")
