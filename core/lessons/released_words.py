"""The messages of the last release, by which a words file saved from it still opens.

`translations/released.csv` has each one's id, its values, and the stamp of our text in each
language. It is frozen: adding, rewording or retiring a message needs no change to it.
"""

import csv
from functools import cache
from importlib.resources import files
from typing import NamedTuple


class ReleasedMessage(NamedTuple):
    """The names of a released message's values, and the stamp of its text by language."""

    values: tuple[str, ...]
    stamps: dict[str, str]


@cache
def released_messages() -> dict[str, ReleasedMessage]:
    """Every released message by id, whether or not it still exists."""
    table = files("costbowl.core.text") / "translations" / "released.csv"
    (_, _, *languages), *rows = csv.reader(table.read_text(encoding="utf-8").splitlines())
    return {
        key: ReleasedMessage(tuple(values.split()), dict(zip(languages, stamps, strict=True)))
        for key, values, *stamps in rows
    }
