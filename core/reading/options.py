"""What the user may say about how a table is to be read."""

import re
import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

_END = sys.maxsize
# Among the codes for a missing value, it says that every other value is real.
NO_CODE = "none"


@dataclass(frozen=True)
class Lines:
    """A choice of line numbers, as `--lines` takes it: "1-52", "8-" or "1-4,6,9-"."""

    ranges: tuple[range, ...] = (range(_END),)

    @staticmethod
    def parse(text: str) -> "Lines":
        """Reads the option's text, or raises a ValueError that says how to write it."""
        ranges = []
        for part in text.split(","):
            found = re.fullmatch(
                r"([0-9]{0,9})([-–]?)([0-9]{0,9})", re.sub(r" *(\D) *", r"\1", part).strip()
            )
            if not found or not (found[1] or found[3]) or (found[3] and not found[2]):
                raise ValueError('write line numbers such as "1-52", "8-" or "1-4,6-9"')
            last = found[3] if found[2] else found[1]
            ranges.append(range(int(found[1] or 0), int(last) + 1 if last else _END))
            if not ranges[-1]:
                raise ValueError(f'write the lower line first, as in "{last}-{found[1]}"')
        return Lines(tuple(sorted(ranges, key=lambda each: each.start)))

    def __contains__(self, line: int) -> bool:
        return any(line in each for each in self.ranges)

    def __str__(self) -> str:
        return ",".join(
            str(each.start)
            if len(each) == 1
            else f"{each.start}-{'' if each.stop == _END else each.stop - 1}"
            for each in self.ranges
        )

    def names_alone(self, line: int) -> bool:
        """Whether the line is a range of its own, which says that it is data."""
        return range(line, line + 1) in self.ranges

    def ends_at(self, line: int) -> bool:
        """Whether a range stops at this line."""
        return any(each.stop == line + 1 for each in self.ranges)

    def between(self, first: int, last: int | None = None) -> "Lines":
        """Those from `first` to `last`, or to the end."""
        stop = _END if last is None else last + 1
        cut = (range(max(each.start, first), min(each.stop, stop)) for each in self.ranges)
        return Lines(tuple(filter(None, cut)))

    def without(self, first: int, last: int) -> "Lines":
        """All but those from `first` to `last`."""
        return Lines(self.between(0, first - 1).ranges + self.between(last + 1).ranges)

    def naming_alone(self, lines: Iterable[int]) -> "Lines":
        """The same lines, with each of these as a range of its own."""
        ranges = self.ranges
        for line in lines:
            ranges = (*Lines(ranges).without(line, line).ranges, range(line, line + 1))
        return Lines(tuple(sorted(ranges, key=lambda each: each.start)))


@dataclass(frozen=True)
class ReadOptions:
    """The lesson keys that say which cells to read, and how. docs/data-files.md has each."""

    x: str | None = None
    y: str | None = None
    sheet: str | None = None
    decimal: str | None = None
    where: Mapping[str, str] = field(default_factory=dict)
    encoding: str | None = None
    missing: tuple[str, ...] = ()
    lines: Lines = Lines()
    positive: str | None = None
    x2: str | None = field(default=None, kw_only=True)
