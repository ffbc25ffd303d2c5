"""Wraps markup into rows that fit a width."""

import re
from collections.abc import Iterator
from itertools import pairwise

from costbowl.core.text.breaks import GAP
from costbowl.scenes.engine.lettering.typeset import TYPESETTER, width_of

_BESIDE_OPERATOR = re.compile(r"(?<=[=≈×+−/·]) | (?=(?::?=|[≈×+−/·]) )")
_TAG = re.compile(r"\[\[[\w:]+\||\]\]")
# A break after one of these is worth this much of the widest row.
_PAUSES = {".": 0.62, "?": 0.62, "。": 0.62, "？": 0.62, ":": 0.75, "：": 0.75}
_PAUSES |= dict.fromkeys(",;，；", 0.88)


def wrapped(markup: str, size: float, room: float) -> list[str]:
    """Breaks markup into the fewest rows that are no wider than `room`.

    Two rows are made even, or are broken at punctuation. A word that is too long overflows.
    """
    setter = TYPESETTER.get()
    text = setter.dialect.worded(markup)
    whole = 0, 0
    end = len(text), len(text)

    def width(after: tuple[int, int], before: tuple[int, int]) -> float:
        return width_of(_row(text, after[1], before[0]), size)

    def fault(gap: tuple[int, int]) -> float:
        widest = max(width(whole, gap), width(gap, end))
        return widest * _PAUSES.get(text[gap[0] - 1], 1) if widest <= room else widest + room

    breaks = [whole]
    if width_of(markup, size) > room:
        gaps = list(_gaps(text))
        kept_whole = [gap for gap in gaps if not _BESIDE_OPERATOR.match(text, gap[0])]
        if all(width(*word) <= room for word in pairwise([whole, *kept_whole, end])):
            gaps = kept_whole
        for gap, following in pairwise([*gaps, end]):
            if width(breaks[-1], following) > room:
                breaks.append(gap)
        if len(breaks) == 2:
            breaks[1] = min(gaps, key=fault)
    if len(breaks) == 1:
        return [markup]
    rows = [_row(text, after[1], before[0]) for after, before in pairwise([*breaks, end])]
    setter.wrapped_from.update(dict.fromkeys(rows, markup))
    return rows


def _gaps(text: str) -> Iterator[tuple[int, int]]:
    for gap in GAP.finditer(text):
        if 0 < gap.start() < len(text) - 1 and text.count("$", 0, gap.start()) % 2 == 0:
            yield gap.span()


def _row(text: str, start: int, end: int) -> str:
    """The markup from start to end, with any tags that span its ends opened and closed."""
    return "".join(_open_tags(text[:start])) + text[start:end] + "]]" * len(_open_tags(text[:end]))


def _open_tags(text: str) -> list[str]:
    tags: list[str] = []
    for tag in _TAG.findall(text):
        tags = tags[:-1] if tag == "]]" else [*tags, tag]
    return tags
