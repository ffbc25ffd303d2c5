"""Recognises dates, and converts them to days since the first or to years with a fraction."""

import re
from calendar import isleap
from collections.abc import Callable
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from functools import cache, lru_cache

from costbowl.core.maths.column import Column
from costbowl.core.reading.cells.column import Cells, MarkFinder, Quantity
from costbowl.core.reading.cells.numerals import folded

_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\.?"
)
_DAY = r"\d\d?(?:st|nd|rd|th)?"
# dateutil makes a date of almost anything, so it is only given cells of these shapes.
DATE = (
    r"(?i)(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6}[.,]? )?"
    r"(?P<day>\d{4}(?P<mark>[-/.])\d\d?(?P=mark)\d\d?|\d{4}[-/]\d\d|\d\d?/\d{4}"
    r"|(?P<lead>\d\d?)(?P<between>[-/.]) ?\d\d?(?P=between) ?(?:\d\d){1,2}"
    rf"|(?:{_DAY}[-./ ]*)?{_MONTH}[-,/ ]*(?:{_DAY}[-,/ ]+)?\d{{2,4}}|{_DAY}[- ]{_MONTH}"
    rf"|{_MONTH} \d|\d{{4}}[- ]{_MONTH}(?:[- ]\d\d?)?"
    r"|\d{8}|\d{4}[- ]?Q[1-4]|Q[1-4][- ]\d{4}|\d{4}年\d\d?月(?:\d\d?日)?)"
    r"(?:[ T,]+(?P<time>\d\d?:\d[\d:.]* ?(?:[ap]m)? ?(?:Z|UTC|GMT|[-+]\d\d:?(?:\d\d)?)?))?"
)
_NAMES = {"date", "dates", "datum", "fecha", "дата", "日付", "日期"}
_PACKED = r"(?:1[89]|20)\d\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])"
# A spreadsheet's count of days, from 1954 to 2036: what a date becomes when it loses its format.
_SERIAL = r"[234]\d{4}(?:[.,]\d+)?"
_SERIAL_ZERO = datetime(1899, 12, 30)
_NO_YEAR = datetime(4, 1, 1)
_ORDERS = {True: "day/month/year", False: "month/day/year"}
_SAYS_ORDER = r"(?i)\b(?:(dd?[-/.]mm?)|mm?[-/.]dd?)\b"
_MICROSECOND = timedelta(microseconds=1)
_MICROSECONDS_A_DAY = timedelta(days=1) // _MICROSECOND
_FEWEST_YEARS = 3
_PARTS_OF_A_YEAR = 10_000
# A long column repeats its dates.
_DAYS_REMEMBERED = 1 << 16


def are_dates(name: str, numbers: list[str]) -> bool:
    """Whether a column's numbers are dates: under the name Date, 20200131 and 43861 both are."""
    return folded(name) in _NAMES and (_all(_PACKED, numbers) or _all(_SERIAL, numbers))


def _all(pattern: str, cells: list[str]) -> bool:
    return all(re.fullmatch(pattern, cell) for cell in cells)


def read_dates(cells: Cells, mark_of: MarkFinder) -> Quantity:
    """Converts a column of dates to days, or to years if it spans three or more."""
    moments, order = _moments(cells)
    if (offsets := set(map(datetime.utcoffset, moments))) != {None}:
        # Midnights are calendar days, which stay whole when the clocks change.
        if len(offsets) > 1 and any(moment.time() != time() for moment in moments):
            zone = min(moment for moment in moments if moment.tzinfo).tzinfo
            moments = [moment.astimezone(zone) if moment.tzinfo else moment for moment in moments]
        moments = [moment.replace(tzinfo=None) for moment in moments]
    first, last = min(moments), max(moments)
    note = f"holds dates{order} from {first.date()} to {last.date()}, taken as"
    if (last.year - _FEWEST_YEARS, *last.timetuple()[1:6]) >= first.timetuple()[:6]:
        years = Column.reduced(list(map(_parts_of_years, moments)), _PARTS_OF_A_YEAR)
        return Quantity(years, "years", f"{note} years with a fraction.", True)
    days = Column.reduced(
        [(moment - first) // _MICROSECOND for moment in moments], _MICROSECONDS_A_DAY
    )
    origin = first.date() if first.time() == time() else first
    return Quantity(days, f"days since {origin}", f"{note} days since the first.", True)


@lru_cache(maxsize=_DAYS_REMEMBERED)
def _parts_of_years(moment: datetime) -> int:
    gone = (moment - datetime(moment.year, 1, 1)) // _MICROSECOND
    whole = (365 + isleap(moment.year)) * _MICROSECONDS_A_DAY
    return moment.year * _PARTS_OF_A_YEAR + (2 * gone * _PARTS_OF_A_YEAR + whole) // (2 * whole)


def _moments(cells: Cells) -> tuple[list[datetime], str]:
    """Parses the cells with one order of day and month, and names it if any cell depends on it."""
    if _all(r"\d{1,5}(?:[.,]\d+)?", cells.texts):
        seconds = (round(float(cell.replace(",", ".")) * 86_400) for cell in cells.texts)
        return [_SERIAL_ZERO + timedelta(seconds=each) for each in seconds], " (as day numbers)"
    with suppress(ValueError):
        if all(cell[4:5] == cell[7:8] == "-" for cell in cells.texts):
            return list(map(datetime.fromisoformat, cells.texts)), ""
    parse = _parser()
    readings = {dayfirst: [parse(cell, dayfirst) for cell in cells.texts] for dayfirst in _ORDERS}
    if said := re.search(_SAYS_ORDER, cells.label):
        del readings[not said[1]]
    dayfirst = min(readings, key=lambda dayfirst: readings[dayfirst].count(None))
    reading, other_order = readings[dayfirst], readings.get(not dayfirst)
    order = f" ({_ORDERS[dayfirst]})" if reading != other_order else ""
    moments = []
    for index, moment in enumerate(reading):
        if moment is None:
            raise cells.is_not(index, f"a date{order}")
        if moment.year == _NO_YEAR.year:
            raise cells.ambiguity(index, "does not say which year. Write dates as 2020-01-31.")
        moments.append(moment)
    if not said:
        _refuse_ambiguous_forms(cells, dayfirst)
    if other_order and None not in other_order:
        for index, cell in enumerate(cells.texts):
            # Between dots, the day comes first in every country.
            if reading[index] != other_order[index] and not re.match(r"\D*\d+\.", cell):
                raise cells.ambiguity(
                    index,
                    "could have its day and month either way round. Add (dd/mm) or (mm/dd) to "
                    "the column's header, or write dates as 2020-01-31.",
                )
    return moments, order


def _refuse_ambiguous_forms(cells: Cells, dayfirst: bool) -> None:
    """Raises an error for dates that read two ways, such as 2011-12 or 20-01-21."""
    texts = cells.texts
    seasons = (re.fullmatch(r"\d\d(\d\d)[-/](\d\d)", cell) for cell in texts)
    if all(season and int(season[1]) + 1 == int(season[2]) for season in seasons):
        raise cells.ambiguity(
            0, "could be a month or a season. Write a year, or a date as 2020-01-31."
        )
    if dayfirst and all(re.match(r"\d\d\D\d\d\D[0-3]\d(?!\d)", cell) for cell in texts):
        # The field that changes fastest is likely to be the day.
        leads, ends = {cell[:2] for cell in texts}, {cell[6:8] for cell in texts}
        if len(leads) < len(ends) and sorted(texts) in (texts, texts[::-1]):
            raise cells.ambiguity(
                0,
                "could start with its day or its year. Add (dd/mm) to the column's header, or "
                "write dates as 2020-01-31.",
            )


def _parser() -> Callable[[str, bool], datetime | None]:
    """A function that parses a date. It caches days and times apart, as a column repeats both."""
    from dateutil.parser import parser, parserinfo

    class SpreadsheetYears(parserinfo):
        def convertyear(self, year: int, century_specified: bool = False) -> int:
            # dateutil's own window moves with today's date.
            if year >= 100 or century_specified:
                return year
            return year + (2000 if year < 30 else 1900)

    library = parser(SpreadsheetYears())

    @cache
    def day_of(text: str, dayfirst: bool) -> date:
        if quarter := re.search(r"[- ]?Q([1-4])[- ]?", text, re.IGNORECASE):
            return date(int(text.replace(quarter[0], "")), 3 * int(quarter[1]) - 2, 1)
        text = re.sub(r"[年月日]|(?<=\d)[./-] (?=\d)", "-", text).strip("-")
        return library.parse(text, _NO_YEAR, dayfirst=dayfirst).date()

    @cache
    def time_of(text: str) -> time:
        return library.parse(text.upper(), _NO_YEAR).timetz() if text else time()

    @lru_cache(maxsize=_DAYS_REMEMBERED)
    def parse(cell: str, dayfirst: bool) -> datetime | None:
        """The cell's date and time, or None if it is no date with day and month in this order."""
        if not (found := re.fullmatch(DATE, cell)):
            return None
        try:
            day = day_of(found["day"], dayfirst and bool(found["lead"]))
            moment = datetime.combine(day, time_of(found["time"] or ""))
            moment.utcoffset()
        except (ValueError, OverflowError):
            return None
        # To dateutil the order is a hint, which it drops for 13/01.
        kept_order = not found["lead"] or int(found["lead"]) == (day.day if dayfirst else day.month)
        return moment if kept_order else None

    return parse
