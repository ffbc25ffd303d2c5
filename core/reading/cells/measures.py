"""Reads numbers with their units, and matches the units in cells and in headers."""

import re
from dataclasses import replace
from unicodedata import normalize

from costbowl.core.reading.cells.column import Cells, MarkFinder, Quantity
from costbowl.core.reading.cells.numerals import CURRENCY, SPACES, is_number, quote, without_flag

# Left to `re` to compile when first used: most files need few of them.
_WORD = r"(?:[^\W\d_]|[°‰′″/])(?:[^\W\d_]|[°/·.*⁻-]|\^-?\d|[23](?!\d))*+"
_MEASURE = (
    rf"(\D{{0,5}}\d(?:[.,{SPACES}]?\d)*+(?:[eE][-+−]?\d+)?+)\s*({_WORD}(?: {_WORD}){{0,2}}|[\"'])"
)
_LONGEST_MEASURE = 80
_UNIT_SIGN = "[℃℉㎀-㏟]"
_SYMBOL = f"%|{CURRENCY}"
_BRACKETED = r"(.*?) ?[(\[]([^()\[\]]*)[)\]]"
_KNOWN_UNIT = (
    r"[%$€£]|(?:°|deg ?)[CF]?|USD|EUR|GBP|mins?|minutes|secs?|seconds"
    r"|h|hours|days?|years?|ft|in|lbs?|units?"
    r"|[kcmµn]?(?:[msgVANJWKlL]|Pa|Hz|mol|Ω)[²³23]?(?:/\w+)?|(?i:[dmyhs]+(?:[-/.:][dmyhs]+)+)"
)


def split_measure(cell: str) -> tuple[str, str] | None:
    """Splits '74 bhp' into ('74', 'bhp'), or gives None for any other kind of cell."""
    cell = re.sub(_UNIT_SIGN, lambda sign: normalize("NFKC", sign[0]), cell)
    found = re.fullmatch(_MEASURE, cell) if len(cell) <= _LONGEST_MEASURE else None
    return (found[1], found[2]) if found and is_number(found[1]) else None


def unit_key(unit: str) -> str:
    """A form for comparing units: 'day' equals 'days', but 'm' is not 'ms', nor 'mW' 'MW'."""
    unit = normalize("NFKC", unit).replace(" ", "").removesuffix(".")
    unit = unit.lower() if len(unit) > 3 else unit
    return unit.removesuffix("s") if len(unit) > 2 else unit


def read_numbers(cells: Cells, mark_of: MarkFinder) -> Quantity:
    """Reads a column of numbers. A currency or percent sign in any cell is its unit."""
    flagged = {
        index: number
        for index in cells.not_ending_in_digits()
        if (number := without_flag(cells.texts[index])) != cells.texts[index]
    }
    note = ""
    if flagged:
        first = min(flagged)
        note = (
            f"has flagged numbers, such as {quote(cells.texts[first])} on line "
            f"{cells.lines[first]}. They were read without their flags."
        )
        cells = replace(cells, texts=[flagged.get(*each) for each in enumerate(cells.texts)])
    values = cells.numbers(mark := mark_of(cells))
    signs = [""] * len(values)
    for index in cells.unusual(mark):
        if sign := re.search(_SYMBOL, normalize("NFKC", cells.texts[index])):
            signs[index] = sign[0]
    return Quantity(values, _one_unit(cells, signs), note)


def read_measures(cells: Cells, mark_of: MarkFinder) -> Quantity:
    """Reads a column of numbers that all have one unit, such as '74 bhp'."""
    numbers, units = [], []
    for index, cell in enumerate(cells.texts):
        if not (parts := split_measure(cell)):
            raise cells.is_not(index, "a number with a unit, like the rest of its column")
        numbers.append(parts[0])
        units.append(parts[1])
    unit = _one_unit(cells, units)
    values, sign, *_ = read_numbers(replace(cells, texts=numbers), mark_of)
    return Quantity(values, sign + unit if unit.startswith("/") else f"{sign} {unit}".strip())


def _one_unit(cells: Cells, units: list[str]) -> str:
    first, *others = [unit for unit in dict.fromkeys(units) if unit] or [""]
    for other in others:
        if unit_key(other) != unit_key(first):
            raise cells.fault(
                units.index(other),
                f"is in {quote(other)}, but line {cells.lines[units.index(first)]} is in "
                f"{quote(first)}. Write the whole column in one unit.",
            )
    return max([first, *others], key=len)


def is_unit(cell: str) -> bool:
    """Whether a cell could stand in a row of units, below the names."""
    return bool(re.fullmatch(r"|-|\(.*\)|\[.*\]", cell) or re.fullmatch(_KNOWN_UNIT, cell))


def without_unit(name: str) -> str:
    """A column's name without its unit: 'time (s)' and 'time / s' are 'time'."""
    found = re.fullmatch(_BRACKETED, name)
    return found[1] if found else re.sub(r" / \S+$", "", name)


def with_unit(name: str, unit: str) -> str:
    """The name with the unit of its values, once: 3:41 under 'Lap (min)' is 'Lap (seconds)'."""
    if not name or not unit:
        return name or unit
    if found := re.fullmatch(_BRACKETED, name):
        stem, aside = found.groups()
        if unit in aside.split() or (re.fullmatch(_SYMBOL, unit) and re.search(_SYMBOL, aside)):
            return name
        replaced = re.fullmatch(_KNOWN_UNIT, aside) or unit_key(aside) == unit_key(unit)
        return f"{stem} ({unit if replaced else f'{aside}, {unit}'})".strip()
    said = unit_key(unit) == unit_key(re.split(r"[ _]", name)[-1])
    return name if said or (re.fullmatch(_SYMBOL, unit) and unit in name) else f"{name} ({unit})"
