"""Finds rows that are totals, means or other statistics of the other rows.

A label makes a row a candidate, and its numbers decide. Without a label, the numbers must be exact.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import chain, groupby, pairwise
from math import isqrt
from operator import mul
from statistics import median_high, median_low
from typing import NamedTuple

from costbowl.core.reading.rows.labels import Clarity, Label
from costbowl.core.reading.rows.values import Values

# With fewer other rows than this, a row that equals their sum or mean may well be chance.
_ROWS_FOR_CERTAINTY = 4
_MOST_UNLABELLED = 3
_MOST_PLACES = 12
_ROOT_DIGITS = 10**12


class Summaries(NamedTuple):
    """The rows that are summaries, and those that may be, by index."""

    certain: list[int]
    doubtful: list[int]


class _Sample:
    """Some values of one column, and their statistics."""

    def __init__(self, numerators: Sequence[int], denominator: int) -> None:
        self._numerators, self._denominator = numerators, denominator
        self.count = len(numerators)
        self._known: dict[str, Fraction] = {}

    def statistic(self, name: str) -> Fraction:
        """The statistic of this name, which is worked out once."""
        if name not in self._known:
            self._known[name] = self._work_out(name)
        return self._known[name]

    def _work_out(self, name: str) -> Fraction:
        """Computes the statistic of this name. Any other name gives the count."""
        values, count, get = self._numerators, self.count, self.statistic
        match name:
            case "sum" | "min" | "max":
                functions: dict[str, Callable[[Sequence[int]], int]]
                functions = {"sum": sum, "min": min, "max": max}
                return Fraction(functions[name](values), self._denominator)
            case "mean":
                return get("sum") / count
            case "median":
                return Fraction(median_low(values) + median_high(values), 2 * self._denominator)
            case "range":
                return get("max") - get("min")
            case "population variance":
                squares = Fraction(sum(map(mul, values, values)), self._denominator**2)
                return squares / count - get("mean") ** 2
            case "variance":
                return get("population variance") * count / max(count - 1, 1)
            case "sd" | "population sd":
                return _root(get(name.replace("sd", "variance")))
            case "standard error":
                return _root(get("variance") / count)
        return Fraction(count)

    def spans(self, value: Fraction) -> bool:
        return self.statistic("min") <= value <= self.statistic("max")


def _root(value: Fraction) -> Fraction:
    scaled = value.numerator * value.denominator * _ROOT_DIGITS**2
    return Fraction(isqrt(scaled), value.denominator * _ROOT_DIGITS)


def _places(value: Fraction) -> int:
    whole = (each for each in range(_MOST_PLACES) if 10**each % value.denominator == 0)
    return next(whole, _MOST_PLACES)


def _rounds_to(exact: Fraction, shown: Fraction) -> bool:
    return 2 * abs(exact - shown) <= Fraction(1, 10 ** _places(shown))


def _equal(exact: Fraction, shown: Fraction) -> bool:
    """But for a spreadsheet's binary noise."""
    return abs(exact - shown) <= abs(exact) / 10**14


class _Group:
    """Rows that a summary might be of: those in `spans`, which are ranges of indices."""

    def __init__(self, values: Values, spans: Sequence[range]) -> None:
        self._values, self._spans = values, spans
        self.count = sum(map(len, spans))

    @cached_property
    def columns(self) -> list[list[_Sample]]:
        """For x and y: the rows' values, and then those with the values of incomplete rows."""
        values, samples = self._values, []
        top, bottom = self._spans[0].start, self._spans[-1].stop
        for column, extras in zip(values.columns, values.extras, strict=True):
            own = list(chain(*(column.numerators[each.start : each.stop] for each in self._spans)))
            first = bisect_left(extras, (values.lines[top - 1],)) if top else 0
            last = bisect_left(extras, (values.lines[bottom],)) if bottom < len(values) else None
            more = [value for _, value in extras[first:last]]
            lists = [own, own + more] if more else [own]
            samples.append([_Sample(each, column.denominator) for each in lists])
        return samples

    def matches(
        self, row: int, statistic: str, close: Callable[[Fraction, Fraction], bool]
    ) -> list[bool]:
        """For x and y, whether the row holds this statistic of the group."""
        return [
            any(close(sample.statistic(statistic), value) for sample in samples)
            for samples, value in zip(self.columns, self._values[row], strict=True)
        ]

    def outside(self, row: int) -> list[bool]:
        """For x and y, whether the row is beyond the group's range."""
        pairs = zip(self.columns, self._values[row], strict=True)
        return [not samples[0].spans(value) for samples, value in pairs]


class _Candidates:
    """Labelled rows, and the blocks of other rows between them."""

    def __init__(self, values: Values, labels: Mapping[int, Label]) -> None:
        self.values, self.labels = values, labels
        ordered = enumerate(sorted(labels))
        runs = [[row for _, row in run] for _, run in groupby(ordered, lambda at: at[1] - at[0])]
        ends = [0, *chain(*((run[0], run[-1] + 1) for run in runs)), len(values)]
        spans = list(map(range, ends[::2], ends[1::2]))
        self.others = _Group(values, spans)
        blocks = pairwise(_Group(values, [span]) for span in spans)
        self._beside = {row: both for run, both in zip(runs, blocks, strict=True) for row in run}
        self.opening = set(runs[0]) if runs and not spans[0] else set()
        self.closing = set(runs[-1]) if runs and not spans[-1] else set()
        clear = (run for run in runs if max(labels[row] for row in run).clarity >= Clarity.PHRASE)
        self.near_clear_label = set(chain(*clear))

    def at_an_end(self, row: int) -> bool:
        return row in self.opening or row in self.closing

    def is_confirmed(self, row: int) -> bool:
        """Whether the row holds what its label says, of all other rows or of the next block."""
        groups = [self.others, *(self._beside[row] if row in self.near_clear_label else ())]
        return any(
            self._holds(row, statistic, group)
            for group in groups
            if group.count
            for statistic in self.labels[row].statistics
        )

    @staticmethod
    def _holds(row: int, statistic: str, group: _Group) -> bool:
        if group.count == 1:
            return statistic == "sum" and all(group.matches(row, "sum", _equal))
        if statistic != "sum":
            return all(group.matches(row, statistic, _rounds_to))
        # A total may have been summed before its parts were rounded, and a rate is never summed.
        return any(group.matches(row, "sum", lambda sum, shown: abs(sum - shown) < abs(sum) / 50))

    def ends_the_table(self, row: int) -> bool:
        """Whether the row sums up all above it, and so the few rows below may be working."""
        above, below = self._beside[row]
        clarity, _, statistics = self.labels[row]

        def summarises(group: _Group) -> bool:
            return any(self._holds(row, statistic, group) for statistic in statistics)

        return (
            clarity >= Clarity.BARE
            and above.count + below.count == self.others.count
            and 0 < below.count <= _MOST_UNLABELLED < above.count
            and summarises(above)
            and not summarises(self.others)
        )

    def is_plausible(self, row: int) -> bool:
        """Whether it could be a weighted mean, or a statistic that counts rows which we lack."""
        if self.labels[row].statistics.isdisjoint({"sum", "mean", "median"}):
            return True
        return all(
            value >= (least := samples[0].statistic("min")) or least < 0
            for samples, value in zip(self.others.columns, self.values[row], strict=True)
        )


def labelled_summaries(values: Values, labels: Mapping[int, Label], apart: int) -> Summaries:
    """Judges the labelled rows. Those from index `apart` on stand below an empty row."""
    rows = _without_names(_Candidates(values, labels), apart)
    if rows.others.count < 2:
        return Summaries([], [])
    confirmed = set(filter(rows.is_confirmed, rows.labels))
    uses = Counter(label.words for label in rows.labels.values())
    hits = Counter(rows.labels[row].words for row in confirmed)
    all_apart = apart in rows.closing
    found = Summaries([], [])
    for row, (clarity, words, statistics) in sorted(rows.labels.items()):
        closes = row in rows.closing
        follows_summary = closes and found.certain[-1:] == [row - 1]
        if clarity is Clarity.CERTAIN or follows_summary or (all_apart and row >= apart):
            found.certain.append(row)
        elif uses[words] > 1:
            # A label that recurs is a category, such as the rating Average, unless most agree.
            found.certain.extend([row] * (2 * hits[words] > uses[words]))
        elif row in confirmed:
            found.certain.append(row)
        elif clarity is Clarity.MAYBE_A_NAME or not rows.is_plausible(row):
            continue
        elif clarity is Clarity.PHRASE:
            found.doubtful.extend([row] * closes)
        elif rows.at_an_end(row) or words in (("all",), ("overall",)):
            found.certain.append(row)
        elif "sum" in statistics:
            found.doubtful.append(row)
    once = (row for row in found.certain if uses[rows.labels[row].words] == 1)
    if any(map(rows.ends_the_table, once)):
        found.doubtful.extend(range(max(rows.labels) + 1, len(values)))
    return found


def _without_names(rows: _Candidates, apart: int) -> _Candidates:
    """Returns the likes of a pupil named Max to the data, since the true summaries count them."""
    labels = rows.labels
    placed = {
        row: label
        for row, label in labels.items()
        if row in rows.near_clear_label or rows.at_an_end(row) or "sum" in label.statistics
    }
    rows = _Candidates(rows.values, placed)
    clear = [row for row in rows.closing if labels[row].clarity >= Clarity.PHRASE or row == apart]
    below = min(clear, default=len(rows.values))
    kept = {
        row: label
        for row, label in placed.items()
        if label.clarity >= Clarity.PHRASE or row >= below or rows.is_confirmed(row)
    }
    return rows if len(kept) == len(placed) else _Candidates(rows.values, kept)


def unlabelled_summaries(values: Values) -> Summaries:
    """Finds totals, subtotals and closing means by their numbers alone."""
    if len(values) < _ROWS_FOR_CERTAINTY:
        return Summaries([], [])
    # Among outcomes, a 1 is often the sum of a few other rows by chance.
    if all(each in (0, values.columns[1].denominator) for each in values.columns[1].numerators):
        return Summaries([], [])
    if len(subtotals := list(_subtotals(values))) > 1:
        return Summaries([], subtotals)
    for row in {len(values) - 1, *(column.extreme_rows[1] for column in values.columns)}:
        if _may_be_total(values, row):
            others = _Group(values, [range(row), range(row + 1, len(values))])
            if all(others.matches(row, "sum", _equal)) and any(outside := others.outside(row)):
                enough, chance = others.count >= _ROWS_FOR_CERTAINTY, _is_proportional(values)
                if enough and all(outside) and not chance:
                    return Summaries([row], [])
                if enough or (row == len(values) - 1 and not chance):
                    return Summaries([], [row])
    return Summaries([], _closing_statistics(values))


def _may_be_total(values: Values, row: int) -> bool:
    """A quick test, before the row's group is copied: a total is half of its column's sum."""
    return all(
        value and (extras or _equal(total, 2 * value))
        for value, total, extras in zip(values[row], values.totals, values.extras, strict=True)
    )


def _is_proportional(values: Values) -> bool:
    """If y is a multiple of x, a chance sum in x is one in y too."""
    xs, ys = (column.numerators for column in values.columns)
    across, up = next(filter(any, zip(xs, ys, strict=True)))
    return all(x * up == y * across for x, y in zip(xs, ys, strict=True))


def _subtotals(values: Values) -> Iterator[int]:
    """Rows of positive numbers that are the sums of the rows since the last such row."""
    xs, ys = (column.numerators for column in values.columns)
    most = xs[values.columns[0].extreme_rows[1]]
    count = across = up = 0
    for row, (x, y) in enumerate(zip(xs, ys, strict=True)):
        if across > most or x <= 0 or y <= 0:
            return
        if count > 1 and (x, y) == (across, up):
            yield row
            count = across = up = 0
        else:
            count, across, up = count + 1, across + x, up + y


def _closing_statistics(values: Values) -> list[int]:
    """The last few rows, if they are the sum or mean, and then other statistics, of the rest."""
    end = len(values)
    sample = range(min(end - _MOST_UNLABELLED, 50))
    places = max((_places(value) for row in sample for value in values[row]), default=0)

    def close(exact: Fraction, shown: Fraction) -> bool:
        return _rounds_to(exact, shown) if _places(shown) > places else _equal(exact, shown)

    for first in range(max(end - _MOST_UNLABELLED, _ROWS_FOR_CERTAINTY), end):
        below = [values[row] for row in range(first, end)]
        sums = [total - sum(each) for total, *each in zip(values.totals, *below, strict=True)]
        if not any(below[0]) or not any(
            all(close(total / count, value) for total, value in zip(sums, below[0], strict=True))
            for count in ((first, 1) if len(below) > 1 else (first,))
        ):
            continue
        above = _Group(values, [range(first)])
        if all(samples[0].statistic("range") for samples in above.columns) and all(
            any(all(above.matches(row, name, close)) for name in ("sum", "mean", "sd"))
            for row in range(first + 1, end)
        ):
            return list(range(first, end))
    return []
