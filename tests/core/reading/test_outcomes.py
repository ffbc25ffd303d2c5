"""A y with two values: how it is read, and the keys that say which counts as 1."""

import io
import warnings

import numpy as np
import pytest

import costbowl
from costbowl.core.errors import DataWarning, InputError
from costbowl.core.lessons.lesson import inputs_of
from costbowl.publish.snapshot import Snapshot

from support.family import lesson_of
from support.tables import names, xs, ys

CODES = [0, 1, 0, 0, 1, 1]


def table(no="fail", yes="pass", row="{x},{y}", header="Hours,Result"):
    rows = (row.format(at=at, x=2 * at + 3, y=(no, yes)[code]) for at, code in enumerate(CODES))
    return "\n".join([*filter(None, [header]), *rows]) + "\n"


@pytest.mark.parametrize(
    ("no", "yes"),
    [
        *(("fail", "pass"), ("No", "Yes"), ("FALSE", "TRUE"), ("N", "Y"), ("nein", "ja")),
        *(("rejected", "admitted"), ("not cured", "cured"), ("benign", "malignant"), ("否", "是")),
    ],
)
def test_the_word_for_yes_counts_as_1_and_positive_swaps_them(read, no, yes):
    found = read(table(no, yes))
    assert (ys(found), found.y_words) == (CODES, (no, yes))
    assert ys(read(table(no, yes), positive=no.upper())) == [1 - code for code in CODES]


@pytest.mark.parametrize(
    ("row", "header"),
    [
        ("{y},{x}", "Result,Hours"),
        ("{x};{y}", "Hours;Result"),
        ("{x},0;{y}", "Hours;Result"),
        ("{x}\t{y}", "Hours\tResult"),
        ("{x} {y}", "Hours Result"),
        ("{at},{x},{y}", ",Hours,Result"),
        ("Pupil {at},{x},{y},Oak", "Name,Hours,Result,Class"),
        ("90{at},{x},{y}", "Student ID,Hours,Result"),
    ],
)
def test_the_only_candidate_is_y_wherever_it_stands(read, row, header):
    found = read(table(row=row, header=header))
    assert (xs(found), ys(found)) == ([3, 5, 7, 9, 11, 13], CODES)
    assert names(found) == ("Hours", "Result")


def test_it_needs_no_header(read):
    assert ys(read(table(header=""))) == CODES


def test_beside_two_columns_of_numbers_it_is_y_only_if_named(read, refusal):
    text = table(row="{x},{at}.5,{y}", header="Hours,Sleep,Result")
    assert names(read(text)) == ("Hours", "Sleep")
    assert ys(read(text, x="Sleep", y="result")) == CODES
    assert names(read(text, x2="Sleep")) == ("Hours", "Result")
    assert "--x" in refusal(text, y="Result")
    assert "Words can only be y" in refusal(text, x="Result", y="Hours")


def test_case_gaps_and_footnotes_do_not_matter(read):
    found = read(table() + "15, PASS \n17,\n,fail\n19,NA\n\nSource: the school's records\n")
    assert ys(found) == [*CODES, 1]
    assert [row.line for row in found.skipped] == [9, 10, 11]


def test_the_second_word_may_come_far_down(read):
    rows = "".join(f"{x},{'no' if x < 900 else 'yes'}\n" for x in range(1000))
    assert ys(read("Dose,Cured\n" + rows)) == [0] * 900 + [1] * 100


@pytest.mark.parametrize("slip", ["pas", "1"])
def test_a_third_value_is_refused_with_its_line(refusal, slip):
    message = refusal(table() + f"15,{slip}\n17,pass\n")
    assert f'line 8, column 2 ("Result"): "{slip}" is not "pass" or "fail"' in message


def test_a_yes_is_never_taken_for_a_total_and_a_real_total_is_no_row(read, refusal):
    assert len(read("x,y\n0,0\n0,0\n0,1\n1,0\n1,1\n1,1\n1,1\n").data) == 7
    text = table(row="Pupil,{x},{y}", header="Name,Hours,Result") + "Total,48,3\n"
    assert refusal(text).endswith("To leave the row out, use --lines 1-7,9-")


def test_a_third_word_can_be_declared_missing(read):
    assert ys(read(table() + "15,absent\n17,absent\n", missing=["absent"])) == CODES


def test_what_is_no_outcome_is_refused(refusal):
    assert "two columns of numbers" in refusal("Name,Mark\nAnn,3\nBob,5\n")
    assert 'holds only "pass"' in refusal(table("pass", "pass"), y="Result")
    assert "Choose one with --y" in refusal(table(row="{x},{y},{y}", header="Hours,First,Resit"))


def test_a_workbooks_booleans_on_its_second_sheet(read):
    import xlsxwriter

    with xlsxwriter.Workbook(file := io.BytesIO()) as book:
        book.add_worksheet().write(0, 0, "Notes")
        sheet = book.add_worksheet()
        sheet.write_column(0, 0, ["Hours", 3, 5, 7, 9, 11, 13])
        sheet.write_column(0, 1, ["Passed", *map(bool, CODES)])
    assert ys(read(file.getvalue())) == CODES


@pytest.mark.parametrize("column", [list, np.array])
@pytest.mark.parametrize(("positive", "sign"), [(None, 1), (True, 1), (False, -1), (0, -1)])
def test_booleans_from_python(column, positive, sign):
    with pytest.warns(DataWarning, match=f'"{sign > 0}" counts as 1'):
        lesson = costbowl.Lesson(x=range(6), y=column(list(map(bool, CODES))), positive=positive)
    assert lesson.fit().w == pytest.approx(sign * np.polyfit(range(6), CODES, 1)[0])


def test_the_lesson_says_which_value_counts_as_1():
    words = lesson_of(table())
    assert words.y_name == "Result (pass = 1)"
    assert '"pass" counts as 1, and "fail" as 0' in words.remarks()[0]
    assert "2 counts as 1, and 1 as 0" in lesson_of(table(1, 2)).remarks()[0]
    assert "1 counts as 1, and 2 as 0" in lesson_of(table(1, 2), "positive = 1.0").remarks()[0]
    with warnings.catch_warnings(action="error"):
        costbowl.Lesson(x=[1, 2], y=[3, 5])


def test_a_large_file_says_so_every_time(tmp_path):
    (path := tmp_path / "large.csv").write_text(table() + "100.25,pass\n" * 10_000)
    for _ in range(2):
        assert "counts as 1" in Snapshot(*inputs_of(path, {})).remarks()[0]


@pytest.mark.parametrize(
    ("data", "keys", "said"),
    [
        (table(), 'positive = "passed"', 'holds "fail" and "pass". Set it to one of those'),
        (table(), "threshold = 0.5", "needs a y of numbers"),
        (table(1, 2), 'positive = "pass"', "y holds 1 and 2"),
        (table(1, 2), "positive = 2\nthreshold = 1.5", "Set only one"),
        ("builtin", "positive = 1", "y has 7. Choose another y, or set `threshold`"),
        ("builtin", "threshold = 5.5", "no y is above it: y runs from 1.15 to 5.5"),
        ("builtin", "threshold = 1", "every y is above it"),
        ("builtin", 'threshold = "high"', "write a number"),
        ("builtin", "positive = [1]", "write one of the two values"),
    ],
)
def test_keys_that_do_not_suit_y_are_refused(data, keys, said):
    with pytest.raises(InputError, match=said):
        lesson_of(data, keys)
