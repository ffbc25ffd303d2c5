"""Chooses the columns x and y."""

import re
from collections import Counter
from collections.abc import Collection, Iterable

from costbowl.core.errors import InputError, did_you_mean, listed
from costbowl.core.reading.cells.kinds import DATE, DURATION, FORMULA, MEASURE, SAVE_FORMULAS, TEXT
from costbowl.core.reading.cells.measures import is_unit, split_measure, unit_key, without_unit
from costbowl.core.reading.cells.numerals import folded, quote
from costbowl.core.reading.cells.outcomes import OutcomeKind
from costbowl.core.reading.layout.detection import Layout
from costbowl.core.reading.layout.header import is_counter

_INDEX_NAMES = {"", "idx", "index", "row", "rownames", "no", "no.", "nr", "nr.", "unnamed: 0"}
_PERSON = (
    "student|pupil|candidate|roll|exam|admission|registration|reg|enroll?ment|matric\\w*|employee"
    "|staff|member|patient|participant|subject|customer|account|card|passport|serial|security"
)
_IDENTIFIER = re.compile(
    rf"\b(?:(?:{_PERSON}|user|person|case|record) ?id|(?:{_PERSON}) ?(?:number|num|no|nr|code|#)"
    r"|ids?|[gu]?uid|identifier|identifiant|identificador|ssn|upn|dni|isbn|(?:tele)?phone(?! \w)"
    r"|phone (?:number|no)|zip(?: ?code)?|post(?:al)? ?code|matrikel\w*|matr[ií]cul[ae])(?!\w)"
    r"|学号|學號|学籍番号|身份证"
)


def choose_columns(
    layout: Layout, x: str | None, y: str | None, fixed: Collection[int] = ()
) -> tuple[tuple[int, int], list[str]]:
    """The columns of x and y, and a notice of any numeric ones that were left out.

    `fixed` columns hold one value only, since `--where` names them.
    """
    across, up = (None if name is None else _numeric_column(layout, name) for name in (x, y))
    if up is None:
        outcomes = (each for each in layout.numeric if isinstance(layout.kinds[each], OutcomeKind))
        up = next(outcomes, None)
    if across is not None and up is not None:
        if across == up:
            raise InputError(f"x and y are both {layout.label(up)}. Choose two different columns.")
        return (across, up), []
    numeric = [column for column in layout.numeric if column not in fixed or column in (across, up)]
    private = {
        column: reason
        for column in numeric
        if column not in (across, up) and (reason := why_never_chosen(layout, column))
    }
    usable = [column for column in numeric if column not in private]
    if private and len(usable) < 2:
        column, reason = next(iter(private.items()))
        raise InputError(
            f"{layout.label(column)} {reason}, and a site shows the values that it fits. "
            f"{_numbers_in(layout)} Name two columns with --x and --y."
        )
    first, second = _likeliest_two(layout, usable, across, up)
    if across is not None or up is not None:
        swapped = across == second or up == first
    elif {"x", "y"} & {_letter(layout, first), _letter(layout, second)}:
        swapped = _letter(layout, first) == "y" or _letter(layout, second) == "x"
    else:
        swapped = layout.kinds[second] is DATE and layout.kinds[first] is not DATE
    chosen = (second, first) if swapped else (first, second)
    if not (others := [column for column in numeric if column not in chosen]):
        return chosen, []
    return chosen, [
        f"x is {layout.label(chosen[0])} and y is {layout.label(chosen[1])}. "
        f"Left out: {_labels(layout, others)}. Choose others with --x and --y."
    ]


def choose_beside_x2(
    layout: Layout, x: str | None, y: str | None, x2: str, fixed: Collection[int] = ()
) -> tuple[tuple[int, int], int, list[str]]:
    """The columns of x and y, that of x2, and a notice of any that were left out.

    Where x and y could be chosen without x2, they are the same with it.
    """
    second = _numeric_column(layout, x2)
    try:
        chosen, _ = choose_columns(layout, x, y, fixed)
    except InputError:
        chosen, _ = choose_columns(layout, x, y, [*fixed, second])
    if second in chosen:
        raise InputError(
            f"{'xy'[chosen.index(second)]} and x2 are both {layout.label(second)}. "
            f"{_numbers_in(layout)} Name three different columns with --x, --y and --x2."
        )
    return chosen, second, choose_columns(layout, x, y, [*fixed, second])[1]


def why_never_chosen(layout: Layout, column: int) -> str:
    """Why a column is fitted only if the user names it, or nothing if it may be chosen."""
    if any(column in each for each in layout.hidden_columns):
        return "is hidden"
    name = layout.names[column]
    # With a unit, ID is a measurement, such as an inner diameter.
    if (bare := without_unit(name)) != name and is_unit(name[len(bare) :].strip(" /()[]")):
        return ""
    words = re.sub(r"[_.-]|(?<=[a-z])(?=[A-Z])|(?<=ID)(?=[A-Z\d])", " ", name)
    return "seems to be an identifier" if _IDENTIFIER.search(folded(words)) else ""


def columns_named(layout: Layout, wanted: str) -> list[int]:
    """The columns that match: by name, else without the unit, a higher row's name, or number."""
    key, header = folded(wanted), layout.header
    for spellings in (
        ([name] for name in header.names),
        ([without_unit(name)] for name in header.names),
        ([*aliases, *map(without_unit, aliases)] for aliases in header.aliases),
        ([str(column + 1)] for column in range(len(header.names))),
    ):
        if found := [column for column, each in enumerate(spellings) if key in map(folded, each)]:
            return found
    return []


def find_column(layout: Layout, wanted: str) -> int:
    """The one column that matches. Raises if there is none, or several."""
    matches = columns_named(layout, wanted)
    if len(matches) > 1:
        raise InputError(
            f"several columns are named {quote(wanted)}: {_labels(layout, matches)}. "
            "Choose by number."
        )
    if not matches:
        named = any(layout.names) and not wanted.strip().isdigit()
        hint = f"Give a number from 1 to {len(layout.names)}."
        hint = did_you_mean(wanted, filter(None, layout.names)) if named else hint
        raise InputError(f"there is no column {quote(wanted)}. {hint}")
    return matches[0]


def _numeric_column(layout: Layout, wanted: str) -> int:
    column = find_column(layout, wanted)
    if not (kind := layout.kinds[column]).has_values:
        words = " Words can only be y, and then just two of them." * (kind is TEXT)
        raise InputError(f"{layout.label(column)} holds {kind.noun}. {_numbers_in(layout)}{words}")
    return column


def _likeliest_two(
    layout: Layout, numeric: list[int], across: int | None, up: int | None
) -> list[int]:
    """Passes over what is least likely to be meant, until two columns are left."""
    if len(numeric) == 2:
        return numeric
    lettered = [
        [given]
        if given is not None
        else [each for each in numeric if _letter(layout, each) == name]
        for name, given in (("x", across), ("y", up))
    ]
    if all(len(columns) == 1 for columns in lettered) and lettered[0] != lettered[1]:
        return [column for (column,) in lettered]
    if FORMULA in layout.kinds:
        label = layout.label(layout.kinds.index(FORMULA))
        raise InputError(f"{label} holds {FORMULA.noun}. {SAVE_FORMULAS}")
    left = numeric
    for unlikely in (_lacks_one_unit, is_index, _is_time):
        left = [each for each in left if each in (across, up) or not unlikely(layout, each)]
        if len(left) == 2:
            return left
    raise InputError(_why_not_two(layout, numeric))


def _letter(layout: Layout, column: int) -> str:
    return folded(without_unit(layout.names[column])).lstrip("# ")


def _lacks_one_unit(layout: Layout, column: int) -> bool:
    """Whether a column only looks like measures, as places (1st, 2nd) and classes (3A) do."""
    if layout.kinds[column] is not MEASURE:
        return False
    measures = filter(None, (split_measure(row.cell(column)) for row in layout.sample))
    units = Counter(unit_key(unit) for _, unit in measures)
    ordinal = units.keys() <= {"st", "nd", "rd", "th"} and len(units) > 1
    return ordinal or 4 * max(units.values(), default=0) < 3 * len(layout.sample)


def is_index(layout: Layout, column: int) -> bool:
    """Whether a column of numbers only counts the rows, and its header says so or is empty."""
    if not layout.header.rows:
        return False
    # A title or a group's name may stand above an index's empty cell.
    blank = layout.header.rows[-1][column : column + 1] == [""]
    says_so = blank or folded(layout.names[column]).strip("#") in _INDEX_NAMES
    first = next(each for each in layout.numeric if not _is_time(layout, each) or each == column)
    return says_so and column == first and is_counter(layout.sample, column)


def _is_time(layout: Layout, column: int) -> bool:
    return layout.kinds[column] in (DATE, DURATION)


def _labels(layout: Layout, columns: Iterable[int]) -> str:
    return listed(map(layout.label, columns))


def _numbers_in(layout: Layout) -> str:
    numbers = (each for each in layout.numeric if not isinstance(layout.kinds[each], OutcomeKind))
    return f"The numbers are in {_labels(layout, numbers) or 'no column'}."


def _why_not_two(layout: Layout, numeric: list[int]) -> str:
    """The error message for a table that has more or fewer than two columns of numbers."""
    if len(numeric) > 2:
        return (
            f"more than two columns hold numbers. {_numbers_in(layout)} "
            "Choose with --x and --y, or with `x` and `y` in a lesson file."
        )
    reason = f"it needs two columns of numbers, x and y. {_numbers_in(layout)}"
    if TEXT in layout.kinds:
        column = layout.kinds.index(TEXT)
        example = next((row for row in layout.sample if row.cell(column)), layout.sample[0])
        return (
            f"{reason} There is text in {layout.label(column)}, such as "
            f"{quote(example.cell(column))} on line {example.line}. Write each value as one "
            "number, or as a date such as 2020-01-31."
        )
    return f"{reason} Separate the columns with commas, semicolons, tabs or spaces."
