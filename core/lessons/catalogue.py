"""Every clip, in the order of the lesson: one for each module of `facts`."""

from collections.abc import Iterable
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pkgutil import iter_modules

from costbowl.core import facts
from costbowl.core.errors import InputError, did_you_mean
from costbowl.core.lessons.entry import Entry, module_name

PARTS = {
    1: "How wrong is a line?",
    2: "Why there is one best line",
    3: "Rolling downhill",
    4: "Going further",
}


@cache
def catalogue() -> dict[str, Entry]:
    entries: list[Entry] = [
        import_module(f"{facts.__name__}.{module.name}").CLIP
        for module in iter_modules(facts.__path__)
    ]
    return {entry.name: entry for entry in sorted(entries, key=lambda entry: entry.number)}


def entry_of(name: str) -> Entry | None:
    """Loads no other clip's facts, so that a change to those cannot reach this clip."""
    module = f"{facts.__name__}.{module_name(name)}"
    entry: Entry | None = import_module(module).CLIP if find_spec(module) else None
    return entry if entry and entry.name == name else None


def entries_named(names: Iterable[str]) -> list[Entry]:
    """These clips, in the order of the lesson."""
    names = list(names)
    for name in names:
        if name not in catalogue():
            raise InputError(f'There is no clip "{name}". {did_you_mean(name, catalogue())}')
    return [entry for name, entry in catalogue().items() if name in names]
