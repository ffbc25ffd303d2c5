import datetime as dt
import io
import re
import zipfile
from fractions import Fraction as F

import openpyxl
import pytest
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import Table, TableCell, TableRow, TableRowGroup

from costbowl.core.errors import InputError
from costbowl.core.reading import limits

from support.tables import DOTS, dots, ys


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


def ods(stray_at=None, formula=None):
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
    if formula:
        add_row(TableCell(formula=formula))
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
    monkeypatch.setattr("costbowl.core.reading.formats.workbook.CalamineWorkbook", None)
    with pytest.raises(InputError, match="stray cells"):
        read(ods(stray_at))


def test_the_cell_limit_also_holds_for_a_loaded_sheet(read, monkeypatch):
    monkeypatch.setattr("costbowl.core.reading.formats.workbook.MOST_CELLS", 5)
    with pytest.raises(InputError, match="stray cells"):
        read(ods())


def test_floats_are_read_as_the_sheet_shows_them(read):
    noisy = repacked(
        xlsx(A=[[1, 7], [2, 1 / 3]]), lambda xml: xml.replace(b">7<", b">%r<" % (0.1 + 0.2))
    )
    assert ys(read(noisy)) == [F("0.3"), F("0." + "3" * 15)]


def test_dates_times_and_durations(read):
    rows = [
        ["day", "lap", "race"],
        [dt.date(2020, 1, 2), dt.time(0, 3, 41, 500_000), dt.timedelta(hours=26, seconds=1.25)],
        [dt.datetime(2020, 2, 1, 6), dt.time(1, 0), dt.timedelta(seconds=-90)],
    ]
    table = read(xlsx(A=rows), x="day", y="lap")
    assert dots(table) == [(0, F("221.5")), (F("30.25"), 3600)]
    assert (table.x_unit, table.y_unit) == ("days since 2020-01-02", "seconds")
    assert ys(read(xlsx(A=rows), x="day", y="race")) == [F("93601.25"), -90]


def edited(change):
    book = openpyxl.load_workbook(io.BytesIO(xlsx(A=CELLS)))
    change(book["A"])
    book.save(saved := io.BytesIO())
    return saved.getvalue()


@pytest.mark.parametrize("value", [1e15, -1e15])
def test_a_vast_duration_is_an_error_of_its_line(refusal, value):
    def change(sheet):
        sheet.cell(3, 2, value).number_format = "[h]:mm:ss"

    assert refusal(edited(change)).startswith('line 3 of sheet "A" has a number too large')


def test_hidden_rows_are_left_out_and_reported(read):
    table = read(edited(lambda sheet: sheet.row_dimensions.group(2, 3, hidden=True)))
    assert dots(table) == DOTS[2:]
    assert table.skipped == tuple((line, "it is hidden or filtered out") for line in (2, 3))


def test_a_summary_that_counts_a_hidden_row_is_still_left_out(read):
    rows = [["n", "a", "b"], ["A", 1, 3], ["B", 20, 50], ["C", 3, 7], ["D", 5, 9]]
    book = openpyxl.load_workbook(io.BytesIO(xlsx(A=[*rows, ["Mean", 7.25, 17.25]])))
    book["A"].row_dimensions[3].hidden = True
    book.save(saved := io.BytesIO())
    assert ys(read(saved.getvalue())) == [3, 7, 9]


def test_a_hidden_column_is_fitted_only_when_named(read, refusal):
    workbook = edited(lambda sheet: sheet.column_dimensions.group("B", hidden=True))
    assert 'column 2 ("b") is hidden' in refusal(workbook)
    assert dots(read(workbook, y="b")) == DOTS


@pytest.mark.parametrize("how", ["collapse", "filter", "group"])
def test_hidden_rows_of_an_ods(read, how):
    document = OpenDocumentSpreadsheet()
    for name in "AB":
        document.spreadsheet.addElement(table := Table(name=name))
        for x, times in enumerate([1, 2, 1]):
            row, parent = TableRow(numberrowsrepeated=times), table
            for value in (x, 2 * x + 1):
                row.addElement(TableCell(valuetype="float", value=value))
            if (name, x) == ("B", 1) and how == "group":
                table.addElement(parent := TableRowGroup(display="false"))
            elif (name, x) == ("B", 1):
                row.setAttribute("visibility", how)
            parent.addElement(row)
    document.write(saved := io.BytesIO())
    table = read(saved.getvalue(), sheet="B")
    assert (ys(table), [row.line for row in table.skipped]) == ([1, 5], [2, 3])
    assert ys(read(saved.getvalue(), sheet="A")) == [1, 3, 3, 5]


FORMULAS = [["a", "b", "c"], [1, 10, "=B2*5"], [2, 14, "=B3*5"]]


def with_values(workbook, value):
    return repacked(workbook, lambda xml: re.sub(rb"<v ?/>|<v></v>", b"<v>%d</v>" % value, xml))


@pytest.mark.parametrize(
    ("rows", "options", "place"),
    [
        (FORMULAS, {}, 'column 3 ("c")'),
        (FORMULAS, {"x": "a", "y": "c"}, 'line 2, column 3 ("c")'),
        ([row[::2] for row in FORMULAS], {}, 'line 2, column 2 ("c")'),
        ([*CELLS, ["=A4+1", "=B4+1"]], {}, 'line 5, column 1 ("a")'),
    ],
)
def test_a_formula_with_no_saved_value_is_an_error(refusal, rows, options, place):
    for workbook in (xlsx(Cover=[["About"]], A=rows), with_values(xlsx(A=rows), 0)):
        message = refusal(workbook, **options)
        assert message.startswith(place)
        assert "no saved value" in message


def test_formulas_that_are_saved_or_not_needed_do_no_harm(read):
    assert ys(read(with_values(xlsx(A=FORMULAS), 50), x="a", y="c")) == [50, 50]
    assert ys(read(xlsx(A=FORMULAS), x="a", y="b")) == [10, 14]
    assert dots(read(xlsx(A=[*CELLS, ["Total", "=SUM(B2:B4)"]]))) == DOTS


def test_an_unsaved_formula_in_an_ods(refusal):
    assert "no saved value" in refusal(ods(formula="of:=[.A1]*2"))
