"""Recognises a number, or a missing value, in one cell."""

import re
from datetime import date, time, timedelta
from unicodedata import normalize

MARKS = (".", ",")
# What a workbook's cell reads as when no spreadsheet has worked it out.
UNSAVED = "(unsaved formula)"

CURRENCY = (
    r"(?:[A-Z]{0,2}\$|[¢£¤¥₠-⃀＄￠￡￥￦฿元円]"
    r"|EUR|USD|GBP|CHF|JPY|CAD|AUD|INR|[Kk]r\.?|zł|Kč|Rs\.?)"
)
_SIGN = r"[-+−–‐‑]"
SPACES = " \u00a0\u202f\u2009'’"
# What a cell of ours holds for a gap.
MISSING = "NA"
# A footnote's mark, or the letters by which Eurostat says "break", "estimated" or "provisional".
_LETTERS = r"(?=[a-z])b?c?d?e?f?n?p?r?s?u?z?"
_FLAG = rf"(?<=[\d%)])(?: ?(?:[*†‡#]{{1,3}}|\[\w{{1,2}}\]|\([a-zA-Z]\))| {_LETTERS})$"
_CENSORED = r"[<>≤≥]=? ?(?:[-−]?[.,]?\d[\d.,]*+(?:e[-+]?\d+)? ?[^\d\s]{0,8}|lo[dq]|m?dl)|bdl"
# The accounting format of a spreadsheet shows zero as a dash.
_ZERO = re.compile(rf"{CURRENCY}\s*[-–—]\?*|[-–—]\s*{CURRENCY}")
_MISSING = re.compile(
    rf"|:(?: ?{_LETTERS})?|{_CENSORED}|n\.d\.|n/?a|n\.a\.?|<na>"
    rf"|{_SIGN}?(?:nan|inf|infinity|∞)|null|none|missing|[-−–—‐]+|\*+|\?+|\.+|…"
    r"|#(?:n/a|nv|div/0!|value!|num!|ref!|name\?|null!)",
    re.IGNORECASE,
)


def _number_pattern(mark: str) -> re.Pattern[str]:
    """The pattern of a number with this decimal mark, and any sign, currency or exponent."""
    thousands = f"[{SPACES}{',' if mark == '.' else '.'}]"
    # Groups of two are the Indian lakh and crore.
    grouped = rf"[1-9]\d{{0,2}}(?:{thousands}\d{{3}})+|[1-9]\d?(?:,\d\d)+,\d{{3}}"
    grouped = grouped if mark == "." else grouped.partition("|")[0]
    return re.compile(
        rf"(?P<open>\()?(?P<sign>{_SIGN})?\s*(?:{CURRENCY}\s*(?P<inner>{_SIGN})?\s*)?(?P<late>\()?"
        rf"(?=[{mark}]?[0-9])(?P<whole>{grouped}|[0-9]*)(?:[{mark}](?P<part>[0-9]*))?"
        rf"(?:[eE](?P<power>{_SIGN}?[0-9]+))?\s*(?:%|{CURRENCY})?(?P<close>\))?"
        r"(?P<trailing>-)?"
    )


_GRAMMARS = {mark: _number_pattern(mark) for mark in MARKS}
_NARROW = str.maketrans("０１２３４５６７８９．，－＋％", "0123456789.,-+%")
_UNGROUP = str.maketrans("", "", SPACES + ".,")


class Native(str):
    """A workbook's or a table's own number, as Python writes it. No decimal mark applies to it."""

    __slots__ = ()


def as_text(value: object) -> str:
    """The text of a cell for a date, a duration or any other value that is not a number."""
    if isinstance(value, timedelta):
        # pandas' Timedelta adds nanoseconds.
        micros = (value.days * 86_400 + value.seconds) * 10**6 + value.microseconds
        return duration_text(1000 * micros + getattr(value, "nanoseconds", 0))
    return value.isoformat() if isinstance(value, date | time) else str(value).strip()


def duration_text(nanoseconds: int) -> str:
    """A duration as a cell: hours, minutes and seconds."""
    seconds, part = divmod(abs(nanoseconds), 10**9)
    sign = "-" if nanoseconds < 0 else ""
    return f"{sign}{seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02}.{part:09}"


def canonical(cell: str, mark: str) -> str | None:
    """The cell as '-1234.5' or '1.5e-7', or None if it is no number with this decimal mark."""
    if isinstance(cell, Native):
        return cell
    found = _GRAMMARS[mark].fullmatch(cell if cell.isascii() else cell.translate(_NARROW))
    if not found:
        return "0" if _ZERO.fullmatch(cell) else None
    signs = [found[name] for name in ("open", "late", "sign", "inner", "trailing") if found[name]]
    if len(signs) > 1 or (signs == ["("]) != bool(found["close"]):
        return None
    number = found["whole"].translate(_UNGROUP) + f".{found['part'] or ''}"
    if power := found["power"]:
        number += "e" + re.sub("^[−–‐‑]", "-", power)
    return f"-{number}" if signs and signs != ["+"] else number


def is_missing(cell: str) -> bool:
    """Whether the cell is empty, or says that there is no value, as `NA` and `:` do."""
    return _MISSING.fullmatch(cell) is not None


def is_censored(cell: str) -> bool:
    """Whether the cell gives only a limit, as `<0.01` does. It counts as missing."""
    return re.fullmatch(_CENSORED, cell, re.IGNORECASE) is not None


def without_flag(cell: str) -> str:
    """The number in `7*` or `5 b`. Any other cell is returned as it is."""
    found = re.search(_FLAG, cell)
    return cell[: found.start()] if found and is_number(cell[: found.start()]) else cell


def is_number(cell: str) -> bool:
    """Whether the cell is a number with either decimal mark."""
    return any(canonical(cell, mark) for mark in MARKS)


def folded(text: str) -> str:
    """The text without differences of case, spacing or Unicode form, for matching names."""
    return " ".join(normalize("NFKC", text).casefold().split())


def quote(cell: str) -> str:
    """The cell in quotes for a message, on one line and cut short if it is long."""
    cell = " ".join(cell.split())
    return f'"{cell}"' if len(cell) <= 70 else f'"{cell[:60]}…"'
