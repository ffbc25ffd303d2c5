import csv
import io
import re
import zipfile
from contextlib import suppress
from fractions import Fraction as F

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import Table, TableCell, TableRow

from costbowl.core.errors import InputError
from costbowl.core.reading import limits
from costbowl.core.reading.table import read_table

DOTS = [(F("0.5"), F("2.15")), (F(1), F("-1.5")), (F("2.25"), F(1250))]
BODY = "0.5,2.15\n1,-1.5\n2.25,1250\n"


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        path = tmp_path / "data"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_table(path, **options)

    return read


def dots(table):
    return [tuple(table.data[row]) for row in range(len(table.data))]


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
    "comments": "# made in 2026, 3 rows\nx,y\n0.5,2.15\n# 7,7\n#8,8\n1,-1.5\n2.25,1250\n",
    "footnotes": "x,y\n" + BODY + "\n* provisional\n1) Rounded values\nSource: survey\n",
    "index column": ",x,y\n0,0.5,2.15\n1,1,-1.5\n2,2.25,1250\n",
    "pandas default header": ",0,1\n0,0.5,2.15\n1,1,-1.5\n2,2.25,1250\n",
    "id column": "ID,a,b\n1,0.5,2.15\n2,1,-1.5\n3,2.25,1250\n",
    "row names without a header cell": '"a" "b"\n"1" 0.5 2.15\n"2" 1 -1.5\n"3" 2.25 1250\n',
    "text and dates": 'n,d,a,b\n"Li, A",2026-01-02,0.5,2.15\nB,2026-01-03,1,-1.5\n,,2.25,1250\n',
    "a cell of two lines": 'n,a,b\n"one\ntwo",0.5,2.15\nB,1,-1.5\nC,2.25,1250\n',
    "years as names": "land,2019,2020\nA,0.5,2.15\nB,1,-1.5\nC,2.25,1250\n",
    "separator in the header": '"time, s","cost; net"\n' + BODY,
    "named in the other order": "Y,X\n2.15,0.5\n-1.5,1\n1250,2.25\n",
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
    ("encoding", "names"),
    [
        *(
            (encoding, "Größe (m²),Prix (€)")
            for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252")
        ),
        *((encoding, "Year,Température") for encoding in ("utf-8", "utf-16-le", "latin-1")),
        ("cp1252", "Año,Población"),
        ("utf-8", "Площадь,テストの点数"),
    ],
)
def test_encodings(read, encoding, names):
    table = read(f"{names}\n{BODY * 50}".encode(encoding))
    assert (f"{table.x_name},{table.y_name}", dots(table)) == (names, DOTS * 50)


@pytest.mark.parametrize(("encoding", "names"), [("cp1251", "Площадь,Цена"), ("cp932", "時,点")])
def test_numbers_are_right_in_any_old_code_page(read, encoding, names):
    assert dots(read(f"{names}\n{BODY}".encode(encoding))) == DOTS


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("# of items,price\n", ("# of items", "price")),
        ('#read("x"),<script>\n', ('#read("x")', "<script>")),
        ("Time,Distance\ns,m\n", ("Time (s)", "Distance (m)")),
        ("Exam results, class B\nHours,Mark\n", ("Hours", "Mark")),
    ],
)
def test_header_names(read, text, names):
    table = read(text + BODY)
    assert (table.x_name, table.y_name) == names


@pytest.mark.parametrize(
    ("text", "options", "ys"),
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
def test_one_convention_holds_for_a_column(read, text, options, ys):
    assert [y for _, y in dots(read(text, **options))] == list(map(F, ys.split()))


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
    assert dots(read("id,mark\n1,5\n2,7\n")) == [(1, 5), (2, 7)]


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
        ("id,a,b\n3,5,1\n9,7,2\n", {}, "--x and --y"),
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


def test_values_at_the_limits_are_exact(read):
    digits = "1." + "3" * 39
    assert dots(read(f"1e-100,{digits}\n1e100,2\n")) == [(F("1e-100"), F(digits)), (10**100, 2)]


def test_too_many_bytes(tmp_path):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(limits.MOST_BYTES + 1)
    with pytest.raises(InputError, match="over 100 MB"):
        read_table(tmp_path / "huge.csv")


@pytest.mark.sweep
def test_a_million_rows_and_no_more(read):
    assert len(read("x,y\n" + "1,2\n" * limits.MOST_ROWS).data) == limits.MOST_ROWS
    with pytest.raises(InputError, match="over 1,000,000 rows"):
        read("1,2\n" * (limits.MOST_ROWS + 1))


def xlsx(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def repacked(workbook, change):
    with (
        zipfile.ZipFile(io.BytesIO(workbook)) as old,
        zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if "worksheets/" in name else old.read(name))
    return saved.getvalue()


CELLS = [["a", "b"], [0.5, 2.15], [1, "-1.5"], [2.25, 1250]]


def test_xlsx_with_a_cover_sheet_and_a_table_off_the_corner(read):
    rows = [[], [None, "Title"], [], *([None, *row] for row in CELLS), [None, 7, None]]
    table = read(xlsx(Cover=[["About"]], Data=rows), x="2", y="b")
    assert (dots(table), table.skipped) == (DOTS, ((8, "y is missing"),))


def test_a_workbooks_own_numbers_are_never_ambiguous(read):
    assert dots(read(xlsx(A=[[1.125, 2.375]]), decimal=",")) == [(F("1.125"), F("2.375"))]


def test_a_workbook_that_misstates_its_range_reads_whole(read):
    def shrink(xml):
        assert b'ref="A1:B4"' in xml
        return xml.replace(b'ref="A1:B4"', b'ref="A1:A2"')

    assert dots(read(repacked(xlsx(A=CELLS), shrink))) == DOTS


def test_workbook_refusals(read):
    two = xlsx(Spring=CELLS, Autumn=CELLS[:2])
    assert len(read(two, sheet="autumn").data) == 1
    far = b'<row r="1000000"><c r="XFD1000000"><v>1</v></c></row></sheetData>'
    for content, options, message in [
        (two, {}, "--sheet"),
        (two, {"sheet": "Sprng"}, 'Did you mean "Spring"'),
        (two[:900], {}, "damaged"),
        (repacked(xlsx(A=CELLS), lambda xml: xml + b" " * limits.MOST_BYTES), {}, "over 100 MB"),
        (repacked(xlsx(A=CELLS), lambda xml: xml.replace(b"</sheetData>", far)), {}, "stray cells"),
    ]:
        with pytest.raises(InputError, match=message):
            read(content, **options)


def ods(stray_at=None):
    """Padded to a full sheet with empty cells, as spreadsheet programs save it."""
    document, table = OpenDocumentSpreadsheet(), Table(name="A")

    def add_row(*cells, times=1):
        table.addElement(row := TableRow(numberrowsrepeated=times))
        for cell in cells:
            row.addElement(cell)

    def empty(count):
        return TableCell(numbercolumnsrepeated=count)

    for dot in DOTS:
        add_row(*(TableCell(valuetype="float", value=float(value)) for value in dot), empty(16382))
    row, column = stray_at or (1_048_576, 16384)
    add_row(empty(16384), times=row - len(DOTS) - 1)
    if stray_at:
        add_row(empty(column - 1), TableCell(valuetype="string", stringvalue="note"))
    document.spreadsheet.addElement(table)
    document.write(saved := io.BytesIO())
    return saved.getvalue()


@pytest.mark.parametrize("stray_at", [None, (500, 30)])
def test_ods(read, stray_at):
    assert dots(read(ods(stray_at))) == DOTS


@pytest.mark.parametrize("stray_at", [(25_001, 1000), (1_048_576, 16384)])
def test_an_ods_with_a_far_stray_cell_is_refused_unloaded(read, monkeypatch, stray_at):
    monkeypatch.setattr("costbowl.core.reading.workbook.CalamineWorkbook", None)
    with pytest.raises(InputError, match="stray cells"):
        read(ods(stray_at))


def test_the_cell_limit_also_holds_for_a_loaded_sheet(read, monkeypatch):
    monkeypatch.setattr("costbowl.core.reading.workbook.MOST_CELLS", 5)
    with pytest.raises(InputError, match="stray cells"):
        read(ods())


@settings(max_examples=300)
@given(st.data())
def test_random_tables_in_random_conventions_read_back(tmp_path_factory, data):
    def pick(*choices):
        return data.draw(st.sampled_from(choices))

    cents = st.integers(-(10**9), 10**9)
    rows = data.draw(st.lists(st.tuples(cents, cents), min_size=1, max_size=8))
    separator, mark = pick(",", ";", "\t", "|", " "), pick(".", ",")
    thousands = pick("", "'", "\u202f" if separator != " " else "", "," if mark == "." else ".")
    minus, dress = pick("-", "−"), pick("{}", "${}", "{}€", "{}%")

    def cell(value):
        text = f"{abs(value) // 100:,}".replace(",", thousands) + f"{mark}{abs(value) % 100:02}"
        return minus * (value < 0) + dress.format(text)

    labels, header = pick([], ["North"]), pick(True, False)
    writer = csv.writer(
        text := io.StringIO(),
        delimiter=separator,
        lineterminator=pick("\n", "\r\n", "\r"),
        quoting=pick(csv.QUOTE_MINIMAL, csv.QUOTE_ALL),
    )
    writer.writerows(pick([], [["Survey of prices"], []], [["# a comment"]]))
    writer.writerows([[*labels, "Größe, netto", "Price; net"]] * header)
    writer.writerows([*labels, cell(x), cell(y)] for x, y in rows)
    writer.writerows(pick([], [[], ["Source: our own"]]))
    path = tmp_path_factory.getbasetemp() / "random.csv"
    path.write_bytes(text.getvalue().encode(pick("utf-8", "utf-8-sig", "utf-16")))
    assert dots(read_table(path)) == [(F(x, 100), F(y, 100)) for x, y in rows]


@settings(max_examples=600)
@given(
    st.binary(max_size=200)
    | st.binary(max_size=60).map(lambda tail: b"PK\x03\x04" + tail)
    | st.binary(max_size=600).map(lambda tail: b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + tail)
    | st.text('0012,,,;..\n\n\n \t"#-eax()', max_size=60).map(str.encode)
)
def test_random_bytes_give_a_table_or_our_own_error(tmp_path_factory, content):
    path = tmp_path_factory.getbasetemp() / "noise"
    path.write_bytes(content)
    with suppress(InputError):
        assert len(read_table(path).data) > 0
