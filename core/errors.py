"""The errors that a user is meant to read, and helpers for wording them."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from itertools import accumulate
from pathlib import Path

_LONGEST_LIST = 500


class CostbowlError(Exception):
    """A failure whose message names the cause and the cure."""

    exit_status = 1

    def report(self) -> None:
        """Prints the message to stderr."""
        print(f"costbowl: {printable(str(self))}", file=sys.stderr)


class InputError(CostbowlError):
    """The data, the lesson file or an option is wrong."""

    exit_status = 2


class ImpossibleClip(InputError):
    """The clip cannot be made from this data."""


class WordsError(InputError):
    """A text of the words file cannot be shown."""


class DataWarning(UserWarning):
    """Warns of what was left out or assumed when the data was read."""


class OutputError(CostbowlError):
    """A result could not be written."""


class MissingLibrary(CostbowlError):
    """The installation is incomplete."""

    @staticmethod
    def of(error: ImportError) -> "MissingLibrary":
        """The error to report for a failed import."""
        return MissingLibrary(
            f"A library that costbowl needs is missing or broken ({error}). "
            "Install costbowl again, with its dependencies, as its README says."
        )


def needs_extra(name: str) -> str:
    """The message that says how to install an optional extra, such as "slides"."""
    # Without --editable, pip would swap the checkout for a copy that is never updated.
    return (
        f"This needs the {name} extra. In the costbowl folder, run: "
        f'pip install --editable ".[{name}]" --constraint constraints.txt'
    )


@contextmanager
def within_floats(clip: str) -> Iterator[None]:
    """Turns an OverflowError in the block into an ImpossibleClip.

    Exact values have any size, but descent and drawing take floats.
    """
    try:
        yield
    except OverflowError:
        raise ImpossibleClip(
            f"{clip} would need numbers beyond 10³⁰⁸. Measure the data in other units, "
            "or choose a smaller start, rate or example in the lesson file."
        ) from None


@contextmanager
def reading_from(path: Path) -> Iterator[None]:
    """Turns an OSError in the block into an InputError about this path."""
    try:
        yield
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from None


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """A sentence offering the nearest choice, or all of them if none is near."""
    spellings = {choice.casefold(): choice for choice in choices}
    if near := get_close_matches(word.casefold(), spellings, n=1):
        return f'Did you mean "{spellings[near[0]]}"?'
    return f"Choose from: {listed(spellings.values())}."


def listed(items: Iterable[str]) -> str:
    """Joins the items with commas, and cuts a long list short with "and 3 more"."""
    items = [item if len(item) <= 90 else f"{item[:80]}…" for item in items]
    shown = sum(end <= _LONGEST_LIST for end in accumulate(len(item) + 2 for item in items))
    more = f" and {len(items) - shown:,} more" if shown < len(items) else ""
    return ", ".join(items[:shown]) + more


def printable(text: str) -> str:
    """The text with control characters spelt out, so that it cannot drive a terminal."""
    return "".join(
        repr(char)[1:-1] if (char < " " or "\x7f" <= char <= "\x9f") and char != "\n" else char
        for char in text
    )
