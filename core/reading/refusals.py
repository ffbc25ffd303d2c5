"""Errors about particular rows. Each ends with the exact option that gets past it."""

from collections.abc import Iterable, Sequence
from shlex import quote

from costbowl.core.errors import InputError
from costbowl.core.reading.options import NO_CODE, Lines, ReadOptions


class RowError(InputError):
    """A row that cannot be read. `code` is its cell, if that may be a way to write "missing"."""

    def __init__(self, problem: str, line: int | None, code: str = "") -> None:
        super().__init__(problem)
        self.line, self.code = line, code

    def cure(self, options: ReadOptions) -> str:
        """The sentence that ends the message. Its option includes what was given already."""
        if self.line is None or (self.code and self.code not in options.missing):
            return f'To take it as "missing", use {_missing(options, self.code)}'
        rest = options.lines.without(self.line, self.line)
        return f"To leave the row out, use {_lines(rest)}"


class SuspectedCode(RowError):
    """A number that is probably a code for a missing value."""

    def cure(self, options: ReadOptions) -> str:
        return (
            f"If it is a real value, use {_missing(options, NO_CODE)}; "
            f"to skip its rows, use {_missing(options, self.code)}"
        )


class SuspectedSummary(RowError):
    """Rows that may be totals or means, and may be observations."""

    def __init__(self, problem: str, lines: Sequence[int]) -> None:
        super().__init__(problem, lines[0])
        self._lines = lines

    def cure(self, options: ReadOptions) -> str:
        rest = options.lines
        for line in self._lines:
            rest = rest.without(line, line)
        them = "them" if len(self._lines) > 1 else "it"
        return (
            f"To fit {them} as data, use {_lines(options.lines.naming_alone(self._lines))}; "
            f"to leave {them} out, use {_lines(rest)}"
        )


class SecondTable(RowError):
    """More rows of numbers below a new heading. `start` is the first line of the second table."""

    def __init__(self, last_above: int, start: int, first_below: int) -> None:
        super().__init__(f"a second table seems to start on line {start}.", start)
        self._lines = last_above, start, first_below

    def cure(self, options: ReadOptions) -> str:
        lines, (above, start, below) = options.lines, self._lines
        return (
            f"To fit both as one, use {_lines(lines.without(above + 1, below - 1))}; "
            f"for the second, {_lines(lines.between(start))}; "
            f"for the first, {_lines(lines.between(0, above))}"
        )


class AmbiguousRow(RowError):
    """Several rows have the name that was given for x or y. `line` is the first of them."""

    def __init__(self, problem: str, lines: Sequence[int]) -> None:
        super().__init__(problem, lines[0])
        self._second = lines[1]

    def cure(self, options: ReadOptions) -> str:
        return f"For the first, use {_lines(options.lines.between(0, self._second - 1))}"


def explain(error: InputError, options: ReadOptions, notices: Iterable[str] = ()) -> str:
    """The whole message: the error, what was assumed (which may be its cause), and the cure."""
    cure = [error.cure(options)] if isinstance(error, RowError) else []
    return " ".join([str(error), *notices, *cure])


def _lines(lines: Lines) -> str:
    return f"--lines {lines}"


def _missing(options: ReadOptions, code: str) -> str:
    return " ".join(f"--missing={quote(each)}" for each in (*options.missing, code))
