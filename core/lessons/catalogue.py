"""Every clip, one for each module of `facts`, and the order in which a lesson has them."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from importlib import import_module
from itertools import groupby
from pkgutil import iter_modules
from typing import NamedTuple

from costbowl.core import facts
from costbowl.core.errors import InputError, did_you_mean
from costbowl.core.lessons.entry import Entry
from costbowl.core.lessons.own_clips import own_entry
from costbowl.core.lessons.settings import Settings
from costbowl.core.text.messages import messages

say = messages("parts")

_OUTLINE = {
    say("measuring", "How wrong is a line?"): "TwoWorlds SquaredErrors",
    say("fitting", "Why there is one best line"): (
        "OneDot TwoDots BestLine StackedColumn SpreadTable SpreadShortcut SlopeFormula"
    ),
    say("descending", "Rolling downhill"): (
        "BowlDescent GradientSlice UpdateRule WorkedStep LearningRateComparison"
    ),
    say("going_further", "Going further"): (
        "FeatureScaling StochasticDescent Momentum NormalEquation Ridge"
    ),
    say("interpreting", "What the line says"): (
        "Prediction RSquared ResidualPlot Outlier SlopeUncertainty"
    ),
    say("bending", "Past one straight line"): "Curves Overfitting SecondInput",
    say("surfaces", "Other surfaces"): "AbsoluteError LocalMinima Logistic LogLoss Recap",
}
PARTS = dict(enumerate(_OUTLINE, 1))


class Section(NamedTuple):
    """A run of consecutive clips from one of the `PARTS`. `number` counts from 1."""

    number: int
    part: int
    title: str
    names: list[str]


@cache
def catalogue() -> dict[str, Entry]:
    """All our clips by name, in teaching order.

    A clip that the outline lacks goes where its entry says, or else last.
    """
    modules = (f"{facts.__name__}.{module.name}" for module in iter_modules(facts.__path__))
    found = {entry.name: entry for entry in (import_module(module).CLIP for module in modules)}
    order = [
        replace(found.pop(name), part=part)
        for part, names in enumerate(_OUTLINE.values(), 1)
        for name in names.split()
        if name in found
    ]
    for entry in sorted(found.values(), key=lambda entry: entry.number):
        place = entry.number - 1 if entry.number else len(order)
        order.insert(place, replace(entry, part=entry.part or len(PARTS)))
    return _numbered(order)


def entries_of(settings: Settings, also: Iterable[str] = ()) -> dict[str, Entry]:
    """The lesson's clips in its order, and then those of ours that `also` adds."""
    entries: dict[str, Entry] = {}
    for name in dict.fromkeys(settings.clips or catalogue()):
        entry = own_entry(name) if ":" in name or name.endswith(".py") else _ours(name, catalogue())
        # Some file systems ignore case.
        if entry.file and entry.name.casefold() in map(str.casefold, [*catalogue(), *entries]):
            raise InputError(f'Two clips have the name "{entry.name}". Rename your class.')
        entries[entry.name] = entry
    added = {_ours(name, entries | catalogue()).name for name in also} - entries.keys()
    return _numbered([*entries.values(), *(e for e in catalogue().values() if e.name in added)])


def sections_of(names: Iterable[str]) -> list[Section]:
    """Groups these clips into sections, in their order.

    Recap and a teacher's own clip join the clip before them, or the one after if they come first.
    """
    names = list(names)
    known = {name: entry.part for name, entry in catalogue().items() if name != "Recap"}
    part = next((known[name] for name in names if name in known), 1)
    parts = {name: (part := known.get(name, part)) for name in names}
    return [
        Section(number, part, PARTS[part], list(members))
        for number, (part, members) in enumerate(groupby(names, parts.__getitem__), 1)
    ]


def clip_names(settings: Settings) -> list[str]:
    """The names of all our clips, and of the lesson's own. It imports none of them."""
    own = [name.rpartition(":")[2] for name in settings.clips or () if ":" in name]
    return [*(name for part in PARTS for name in names_in(part)), *own]


def names_in(part: int) -> list[str]:
    """The names of our clips in one of the `PARTS`. It imports none of them."""
    return _OUTLINE[PARTS[part]].split()


def _ours(name: str, known: dict[str, Entry]) -> Entry:
    if name not in known:
        raise InputError(f'There is no clip "{name}". {did_you_mean(name, known)}')
    return known[name]


def _numbered(order: list[Entry]) -> dict[str, Entry]:
    return {entry.name: replace(entry, number=number) for number, entry in enumerate(order, 1)}
