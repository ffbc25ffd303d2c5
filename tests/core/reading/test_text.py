import re
from fractions import Fraction as F

import pytest

from costbowl.core.errors import InputError

from support.tables import BODY, DOTS, dots, ys

SAME_DOTS = {
    "no header": BODY,
    "crlf": "x,y\n" + BODY.replace("\n", "\r\n"),
    "old mac": ("x,y\n" + BODY).replace("\n", "\r"),
    "tabs": "x\ty\n" + BODY.replace(",", "\t"),
    "pipes": "x|y\n" + BODY.replace(",", " | "),
    "aligned spaces": "   x     y\n 0.5  2.15\n   1  -1.5\n2.25  1250\n",
    "spaces in a spaced header": "Hours studied   Exam mark\n" + BODY.replace(",", " "),
    "numpy header": "# x y\n" + BODY.replace(",", " "),
    "semicolons and decimal commas": "a;b\n0,5;2,15\n1;-1,5\n2,25;1.250\n",
    "headless decimal commas": "0,5;2,15\n1;-1,5\n2,25;1250\n",
    "spaces and decimal commas": "0,5 2,15\n1 -1,5\n2,25 1250\n",
    "quoted decimal commas": 'x,y\n"0,50","2,15"\n1,"-1,5"\n"2,25",1250\n',
    "excel hint": "sep=;\nx;y\n" + BODY.replace(",", ";"),
    "title and blank rows": "\nResults, spring 2026\n\nx,y\n\n" + BODY + "\n,\n",
    "padded title": "Results,,\n,,\nx,y,\n" + BODY.replace("\n", ",\n"),
    "preamble with numbers": "Sample,7\nOperator,B\n\nx,y\n" + BODY,
    "preamble with units": "Mass,5 kg,2 m\n" * 4 + "x,y\n" + BODY,
    "comments": "# made in 2026, 3 rows\nx,y\n0.5,2.15\n# 7,7\n#8,8\n1,-1.5\n2.25,1250\n",
    "footnotes": "x,y\n" + BODY + "\n* provisional\n1) Rounded values\nSource: survey\n",
    "index column": ",x,y\n0,0.5,2.15\n1,1,-1.5\n2,2.25,1250\n",
    "pandas default header": ",0,1\n0,0.5,2.15\n1,1,-1.5\n2,2.25,1250\n",
    "index below a title": "Results,spring\n,a,b\n0,0.5,2.15\n1,1,-1.5\n2,2.25,1250\n",
    "id column": "ID,a,b\n1,0.5,2.15\n2,1,-1.5\n3,2.25,1250\n",
    "row names without a header cell": '"a" "b"\n"1" 0.5 2.15\n"2" 1 -1.5\n"3" 2.25 1250\n',
    "text and dates": 'n,d,a,b\n"Li, A",2026-01-02,0.5,2.15\nB,2026-01-03,1,-1.5\n,,2.25,1250\n',
    "a cell of two lines": 'n,a,b\n"one\ntwo",0.5,2.15\nB,1,-1.5\nC,2.25,1250\n',
    "years as names": "land,2019,2020\nA,0.5,2.15\nB,1,-1.5\nC,2.25,1250\n",
    "separator in the header": '"time, s","cost; net"\n' + BODY,
    "named in the other order": "Y,X\n2.15,0.5\n-1.5,1\n1250,2.25\n",
    "markdown": "| x | y |\n|:--|--:|\n" + re.sub(r"(.+),(.+)", r"| \1 | \2 |", BODY),
    "underlined header": "x  y\n--- ---\n" + BODY.replace(",", " "),
    "repeated header": "x,y\n0.5,2.15\nx,y\n1,-1.5\n2.25,1250\n",
    "signs": 'x,y\n.5%,$2.15\n+1 %,−$1.50\n225e-2%,"$1,250"\n',
    "euros": "x;y\n0,5;2,15 €\n1;(1,50 €)\n2,25;1\u00a0250 €\n",
    "apostrophes, wide digits, a late minus": "x;y\n０．５;2.15\n1.;1.5-\n2.25;1'250\n",
}


@pytest.mark.parametrize("kind", SAME_DOTS)
def test_a_file_as_people_save_it_reads_as_a_clean_one(read, kind):
    table = read(SAME_DOTS[kind])
    assert (dots(table), table.skipped) == (DOTS, ())


@pytest.mark.parametrize(
    ("text", "options", "values"),
    [
        ("x;y\n1;0.412\n2;0.45\n3;1.250\n", {}, "0.412 0.45 1.25"),
        ('x,y\n1,"12,50"\n2,"1,250"\n', {}, "12.5 1.25"),
        ("x;y\n1,5;1.250\n2;2.500\n", {}, "1250 2500"),
        ("x;y;z\n1;1,250;0.5\n2;2,500;7\n", {"x": "x", "y": "y"}, "1250 2500"),
        ('x,y\n1,"1,250"\n2,"2,500"\n', {}, "1250 2500"),
        ("x,y\n1,1.250\n2,2.500\n", {}, "1.25 2.5"),
        ("x;y\n1;1.250\n2;2.500\n", {"decimal": ","}, "1250 2500"),
        ('x,y\n1,"1,23,456.5"\n', {}, "123456.5"),
    ],
)
def test_one_convention_holds_for_a_column(read, text, options, values):
    assert ys(read(text, **options)) == list(map(F, values.split()))


@pytest.mark.parametrize("gap", ["", "NA", "n/a", "NaN", "-inf", "-", "—", "***", "#N/A"])
def test_a_row_with_a_gap_is_skipped_and_reported(read, gap):
    table = read(
        f"a,b,c\n{gap},9,1\n0.5,2.15,{gap}\n1,-1.5,1\n\n9,{gap},1\n2.25,1250,1\n", x="a", y=" B "
    )
    assert dots(table) == DOTS
    assert table.skipped == ((2, "x is missing"), (6, "y is missing"))


@pytest.mark.parametrize(
    "text",
    [
        "n,x,y\nA,0.5,2.15\nB,1,-1.5\nC,2.25,1250\nTotal,3.75,1250.65\n",
        "n,x,y\nA,0.5,2.15\nB,1,-1.5\nC,2.25,1250\nSumme,3.8,1251\n",
        "x,y,\n" + BODY + "3.75,1250.65,total\n",
        "x,y\n" + BODY + "Total,1250.65\n",
    ],
)
def test_a_closing_total_is_skipped_and_reported(read, text):
    table = read(text)
    assert (dots(table), [row.line for row in table.skipped]) == (DOTS, [5])


@pytest.mark.parametrize(
    "text",
    ["1,2\n2,4\n3,6\n", "n,x,y\nA,1,2\nB,2,4\nC,3,6\n", "n,x,y\nShell,1,2\nBP,2,4\nTotal,9,1\n"],
)
def test_a_last_row_that_is_no_total_stays(read, text):
    assert len(read(text).data) == 3


def test_a_counter_is_x_when_only_one_other_column_remains(read):
    assert dots(read("index,mark\n1,5\n2,7\n")) == [(1, 5), (2, 7)]


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("", {}, "it is empty"),
        ("x,y\n", {}, "no rows of numbers"),
        ("x\n1\n2\n", {}, "two columns"),
        ("height\n1,5\n1,75\n", {}, "single column"),
        ("x,y\n1,2\n2.4.5,3\n4,5\n", {}, 'line 3, column 1 ("x"): "2.4.5" is not a number'),
        ("2.4.5,3\n1,2\n4,5\n", {}, 'line 1, column 1: "2.4.5"'),
        ("x,y\n1,2\n4,5\n3,1O\n", {}, 'line 4, column 2 ("y"): "1O"'),
        ("x,y\n1,2\n4,5\nfive,5\n", {}, "line 4, column 1"),
        ("x,y\n1,2\n4,5\n12 kg,5\n", {}, "line 4, column 1"),
        ("x,y\nabc,2020\n1,2021\n2,2022\n", {}, "line 2, column 1"),
        ("x,y\n1,2\nsome words,here\n4,5\n", {}, "line 3, column 1"),
        ("x;y\n1;2.5\n2;3.5\n3;4,5\n", {}, 'line 4, column 2 ("y"): "4,5" does not fit'),
        ("x;y\n1;1.250\n2;2.500\n", {}, "--decimal"),
        ("x,y\n1,5,2,5\n2,5,3,5\n", {}, "line 2 has 4 cells"),
        ("x,y\n1,2\n2,1,250\n3,4\n", {}, "line 3 has 3 cells"),
        ("a b c\n1 2 3\n4 6\n7 8 9\n", {"x": "a", "y": "b"}, "Write NA"),
        ('n,x,y\n"A,1,2\nB,2,3\nC,3,4\nD,4,5\n"E,5,6\nF,7,8\n', {}, "line 2 opens a quote"),
        ("n,a,b\n1,5,1\n2,7,2\n", {}, "--x and --y"),
        ("index,a,b\n3,5,1\n9,7,2\n", {}, "--x and --y"),
        ("speed,dist\n1,2\n", {"x": "sped"}, 'Did you mean "speed"?'),
        ("a,b\n1,2\n", {"x": "3"}, "from 1 to 2"),
        ("a,a,b\n1,2,3\n", {"x": "a", "y": "b"}, "several columns"),
        ("1,2\n2,1e999999999\n", {}, "exponent beyond ±100"),
        ("1,2\n2,1e-101\n", {}, "exponent beyond ±100"),
        ("1,2\n2,0." + "1" * 41 + "\n", {}, "over 40 digits"),
        ("1,2\n2," + "7" * 9000 + "\n", {}, "over 40 digits"),
    ],
)
def test_a_refusal_names_the_cause(read, text, options, message):
    with pytest.raises(InputError, match=re.escape(message)):
        read(text, **options)


def test_plain_and_unusual_numbers_share_a_column(read):
    cells = ["1.5", "-20", "2e-4", "(3.25)", "1,000.125", "0.5", "７"]
    table = read("x\ty\n" + "".join(f"{x}\t {cell} \n" for x, cell in enumerate(cells)))
    assert ys(table) == list(map(F, ["1.5", "-20", "0.0002", "-3.25", "1000.125", "0.5", "7"]))


def test_a_line_break_in_a_cell_shifts_no_later_number(read, refusal):
    assert ys(read('x,y\n1,2.5\n2,"$\n3"\n3,4.25\n4,5\n')) == [F("2.5"), 3, F("4.25"), 5]
    assert refusal('x,y\n1,2.5\n2,"3\n4"\n3,4.25\n4,5\n').startswith("line 3, column 2")


def test_a_stray_quote_is_found_after_notes_of_several_lines(read, refusal):
    text = 'x,y,note\n1,2,"a\nb"\n2,3,c\n3,5,"d\n\ne"\n'
    assert ys(read(text)) == [2, 3, 5]
    assert refusal(text + '4,6,"f\n5,7,"g\n6,8,h\n').startswith("line 8 opens a quote")
