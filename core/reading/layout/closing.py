"""What may follow the last row of data: footnotes, and rows of totals."""

import re
from fractions import Fraction

from costbowl.core.maths.column import Column
from costbowl.core.reading.cells.kinds import NUMBER, Kind, holds, is_words
from costbowl.core.reading.sheet import Row

_SUMMARY = re.compile(
    r"\W*(?:grand |overall )?(?:total\w*|sum\w*|somme|soma|gesamt\w*|insgesamt|all|mean|average|avg"
    r"|median|mittelwert|moyenne|итого|合計|合计|σ|∑)\b.*",
    re.IGNORECASE,
)
# With fewer rows than this, a last row that equals the sum of the others may well be chance.
_ROWS_FOR_CERTAINTY = 4


def is_footnote(row: Row, chosen: dict[int, Kind], set_apart: bool) -> bool:
    """For a row below the data. 'five,5' is a slip, not a footnote; 'Source: NOAA, 2020' is one."""
    cells = [row.cell(column) for column in chosen]
    misfits = [
        cell for cell, kind in zip(cells, chosen.values(), strict=True) if holds(cell) is not kind
    ]
    if not misfits:
        return False
    words = [
        cell for column, cell in enumerate(row.cells) if is_words(cell, chosen.get(column, NUMBER))
    ]
    if len(misfits) == len(cells):
        return bool(words) and all(is_words(cell) for cell in cells if any(map(str.isdigit, cell)))
    if not any(map(is_words, misfits)):
        return False
    prose = len(" ".join(words).split()) > 1 + len(words) - sum(map(is_words, misfits))
    labelled = any(word.endswith(":") or _SUMMARY.fullmatch(word) for word in words)
    return set_apart or labelled or (prose and not re.match(r"[-−]?\d[\d.,]* ?\S+$", words[0]))


def count_totals(
    last_labels: list[list[str]], columns: list[Column], extras: list[Fraction]
) -> int:
    """How many closing rows are labelled in text and hold the columns' sums, or their means.

    `extras` are the sums of the values on rows that were skipped for a gap, which a spreadsheet's
    total includes.
    """
    length = len(columns[0])
    for count in range(min(len(last_labels), length - 2), 0, -1):
        above = length - count
        sums = [Fraction(sum(column.numerators[:above]), column.denominator) for column in columns]
        if all(
            _sums_up(labels, [column[index] for column in columns], sums, extras, above)
            for index, labels in enumerate(last_labels[-count:], start=above)
        ):
            return count
    return 0


def _sums_up(
    labels: list[str],
    values: list[Fraction],
    sums: list[Fraction],
    extras: list[Fraction],
    above: int,
) -> bool:
    says_so = any(map(_SUMMARY.fullmatch, labels))
    if not says_so and not (labels and above >= _ROWS_FOR_CERTAINTY and any(sums)):
        return False

    def agrees(value: Fraction, total: Fraction, extra: Fraction) -> bool:
        if not says_so:
            return any(abs(value - each) <= abs(each) / 10**12 for each in (total, total + extra))
        # A labelled total may have been rounded, or summed before its parts were.
        candidates = (total, total + extra, total / above)
        return any(abs(value - each) <= abs(each) / 50 + Fraction(1, 10**9) for each in candidates)

    return all(map(agrees, values, sums, extras))
