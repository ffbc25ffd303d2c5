"""3:41.5 and 2:31:38, in seconds."""

import re

from costbowl.core.maths.dataset import Column
from costbowl.core.reading.column import Cells, MarkFinder, Quantity

DURATION = re.compile(r"([-−+]?)([0-9]{1,12}(?::[0-5][0-9]){1,2})(?:[.,]([0-9]{1,9}))?")
_SAYS_HOURS = r"(?i)\bhh?:mm\b(?!:)|\b(?:hours?|hrs?)\b|[(\[]h[)\]]"
_PLACES = 9


def read_durations(cells: Cells, mark_of: MarkFinder) -> Quantity:
    ticks, example, settled = [], cells.texts[0], False
    for index, cell in enumerate(cells.texts):
        if not (found := DURATION.fullmatch(cell)):
            raise cells.is_not(index, "a duration such as 3:41.5 or 2:31:38")
        sign, whole, part = found.groups("")
        seconds = 0
        for field in whole.split(":"):
            seconds = 60 * seconds + int(field)
        size = seconds * 10**_PLACES + int(part.ljust(_PLACES, "0"))
        ticks.append(-size if sign in ("-", "−") else size)
        if part or whole.count(":") == 2:
            settled = True
    # Only in a column of nothing but two whole fields may 3:41 be hours and minutes.
    note = "holds durations, taken as seconds."
    if not settled and re.search(_SAYS_HOURS, cells.label):
        ticks = [60 * tick for tick in ticks]
        note += f" {example} was read as hours and minutes, as its header says."
    elif not settled:
        note += f" {example} was read as minutes and seconds. For hours, add (h:mm) to its header."
    return Quantity(Column.reduced(ticks, 10**_PLACES), "seconds", note)
