import re

from support import oracle
from support.family import rows_of
from support.screen import family, numbers, play


def sums_on(screen):
    """The two lines of arithmetic in the closing frame."""
    lines = screen.closing_text.splitlines()
    return [line for line in lines if re.match(r"\d[^a-z=≈]* − [^a-z]*[=≈]", line)]


def columns_on(screen):
    """Each column of terms beside the bars: three terms and the spread, twice, and then two."""
    texts = (
        tuple(mark.layout.text for mark in shot.words if mark.kind == "term")
        for shot in screen.beat_ends
    )
    return [
        [f"{name[-1]} {number}" for name, number in zip(each[::2], each[1::2], strict=True)]
        for each in dict.fromkeys(texts)
        if each
    ]


def test_builtin_lesson_shows_the_published_arithmetic():
    screen = play("SpreadShortcut")
    three = ["= 28.0400", "≈ −46.8114", "≈ 23.4057", "≈ 4.6343"]
    assert columns_on(screen) == [three, three, ["= 28.0400", "≈ −23.4057", "≈ 4.6343"]]
    assert sums_on(screen) == ["28.04 − 163.84 / 7 ≈ 4.6343", "196.28 − 163.84 = 32.44"]
    assert "3² = 28.04" in screen.text


@family()
def test_every_term_is_true(data):
    rows, screen = rows_of(data), play("SpreadShortcut", data)
    count, total, spread = len(rows), sum(x for x, _ in rows), oracle.spread(rows)
    first, last = sum(x * x for x, _ in rows), total**2 / count
    three = first, -2 * last, last, spread
    for column, values in zip(
        columns_on(screen), (three, three, (first, -last, spread)), strict=True
    ):
        for term, exact in zip(column, values, strict=True):
            assert numbers(term)[0].is_true_of(exact), term
    expected = (first, total**2, count, spread), (count * first, total**2, count * spread)
    for line, values in zip(sums_on(screen), expected, strict=True):
        for shown, exact in zip(numbers(line), values, strict=True):
            assert shown.value == exact if "=" in line else shown.is_true_of(exact), line


@family()
def test_the_subtraction_can_be_redone_from_the_screen(data):
    spread, count = oracle.spread(rows_of(data)), len(rows_of(data))
    screen = play("SpreadShortcut", data)
    for *terms, _ in columns_on(screen):
        assert abs(sum(numbers(term)[0].value for term in terms) - spread) <= spread / 10_000
    first, second, _ = numbers(sums_on(screen)[1])
    assert abs(first.value - second.value - count * spread) <= count * spread / 10_000


def test_only_a_close_subtraction_gets_a_warning():
    for data, warned in (
        ("builtin", False),
        ("years", True),
        ("close_x", True),
        ("equal_x", False),
    ):
        assert ("nearly cancel" in play("SpreadShortcut", data).text) == warned
