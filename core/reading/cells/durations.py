"""Recognises durations such as 3:41.5 and 2:31:38, and converts them to seconds."""

import re

from costbowl.core.maths.column import Column
from costbowl.core.reading.cells.column import Cells, MarkFinder, Quantity

DURATION = re.compile(
    r"([-−+]?)([0-9]{1,12}(?::[0-5][0-9]){1,2})(?:[.,]([0-9]{1,9}))?(?:\s?([AaPp])[Mm])?"
)
_SAYS_HOURS = r"(?i)\bhh?:mm\b(?!:)|\b(?:hours?|hrs?)\b|[(\[]h[)\]]"
_SAYS_MINUTES = r"(?i)\bmm?:ss\b|\bmin(?:ute)?s?\b"
_PLACES = 9


def read_durations(cells: Cells, mark_of: MarkFinder) -> Quantity:
    """Converts a column of durations or times of day to seconds."""
    scale, how = _two_fields(cells)
    nanoseconds = []
    for index, cell in enumerate(cells.texts):
        if not (found := DURATION.fullmatch(cell)):
            raise cells.is_not(index, "a duration such as 3:41.5 or 2:31:38")
        sign, whole, part, half_of_day = found.groups("")
        fields = list(map(int, whole.split(":")))
        if half_of_day:
            fields = [fields[0] % 12 + 12 * (half_of_day in "Pp"), *fields[1:], 0][:3]
        seconds = sum(field * 60**place for place, field in enumerate(reversed(fields)))
        size = scale * seconds * 10**_PLACES + int(part.ljust(_PLACES, "0"))
        nanoseconds.append(-size if sign in ("-", "−") else size)
    note = f"holds durations, taken as seconds. {how}".strip()
    return Quantity(Column.reduced(nanoseconds, 10**_PLACES), "seconds", note, True)


def _two_fields(cells: Cells) -> tuple[int, str]:
    """Whether 3:41 is h:mm or m:ss, as the seconds in its last field's unit, and a note."""
    texts = cells.texts
    if re.search(_SAYS_MINUTES, cells.label) and not re.search(_SAYS_HOURS, cells.label):
        return 1, ""
    if not all(re.fullmatch(r"\D?\d+:\d\d", cell) for cell in texts):
        return 1, ""
    if re.search(_SAYS_HOURS, cells.label):
        return 60, f"{texts[0]} was read as hours and minutes, as the header says."
    if all(re.fullmatch(r"(?:[01]\d|2[0-3]):\d\d", cell) for cell in texts):
        raise cells.ambiguity(
            0, "could be a time of day or minutes and seconds. Add (h:mm) or (m:ss) to its header."
        )
    return 1, f"{texts[0]} was read as minutes and seconds. For hours, add (h:mm) to the header."
