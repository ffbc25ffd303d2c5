"""Words that mark a row as a summary of other rows: "Total", "Mean", "SD"."""

from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

# The statistics that each word may stand for. A pivot table's "Total" is often a mean.
_CLEAR_WORDS = {
    "total totals totale totaal totaux subtotal subtotals sum sums summe somme gesamt insgesamt "
    "gesamtsumme gesamtergebnis zwischensumme итого всего 合計 合计 总计 總計 総計 小计 小計 ∑ "
    "all overall": ("sum", "mean"),
    "mean means average averages avg mittelwert durchschnitt moyenne promedio среднее 平均 "
    "平均值": ("mean",),
    "median": ("median",),
    "stdev stddev deviation standardabweichung": ("sd", "population sd"),
    "variance": ("variance", "population variance"),
}
# These are also pupils, states and school subjects.
_UNCLEAR_WORDS = {
    "suma soma somma world combined": ("sum",),
    "σ": ("sum", "sd", "population sd"),
    "media média x̄ ȳ": ("mean",),
    "sd std dev": ("sd", "population sd"),
    "var": ("variance", "population variance"),
    "se sem": ("standard error",),
    "min minimum lowest": ("min",),
    "max maximum highest": ("max",),
    "range": ("range",),
    "n count": ("count",),
    "slope gradient intercept correlation r r2 r² mode iqr cv quartile 25% 50% 75% "
    "sxx sxy syy sse ssr rss": (),
}
_CLEAR, _UNCLEAR = (
    {word: statistics for words, statistics in table.items() for word in words.split()}
    for table in (_CLEAR_WORDS, _UNCLEAR_WORDS)
)
_STATISTICS = _CLEAR | _UNCLEAR
_WORDS = frozenset(_STATISTICS)
_QUALIFIERS = frozenset({"grand", "sub", "standard", "std", "class", "column", "general"})
_NEVER_NAMES = frozenset({"grand", "sub", "subtotal", "subtotals", "zwischensumme", "小计", "小計"})
_UNPUNCTUATE = str.maketrans(dict.fromkeys("()[]:;,/=*-_", " ") | {".": None})


class Clarity(IntEnum):
    """How surely a label alone marks a summary."""

    MAYBE_A_NAME = 1  # Max, SD
    PHRASE = 2  # North total, All Saints
    BARE = 3  # Total, Mean
    CERTAIN = 4  # Subtotal, Grand total


class Label(NamedTuple):
    """A cell with a summary's word in it, and the statistics that the word may stand for."""

    clarity: Clarity
    words: tuple[str, ...]
    statistics: frozenset[str]


def _words(text: str) -> list[str]:
    return text.lower().translate(_UNPUNCTUATE).split()


def mentions_summary(text: str) -> bool:
    """Whether any word is a summary's. It is quick enough for many cells joined together."""
    return not _WORDS.isdisjoint(_words(text))


@lru_cache(maxsize=4096)
def summary_label(cell: str) -> Label | None:
    """The cell as a summary's label, or None if it has no such word."""
    words = tuple(_words(cell))
    if not (known := _WORDS.intersection(words)):
        return None
    if known.isdisjoint(_CLEAR):
        clarity = Clarity.MAYBE_A_NAME
    elif not all(word in _CLEAR or word in _QUALIFIERS for word in words):
        clarity = Clarity.PHRASE
    else:
        clarity = Clarity.BARE if _NEVER_NAMES.isdisjoint(words) else Clarity.CERTAIN
    return Label(clarity, words, frozenset(name for word in known for name in _STATISTICS[word]))


def says_summary(cell: str, clarity: Clarity = Clarity.PHRASE) -> bool:
    """Whether the cell is a summary's label, at least this clearly."""
    label = summary_label(cell)
    return label is not None and label.clarity >= clarity
