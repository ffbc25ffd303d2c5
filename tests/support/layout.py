"""The layout audit: what is wrong with one frame."""

from collections import Counter
from itertools import combinations

from costbowl.scenes.base.stage import CAPTION, SAFE
from costbowl.scenes.engine.marks import Words

SMALLEST_TEXT = 22
# Ink this close still reads as a collision.
_BREATH = 1.0


def _name(mark):
    return repr(mark.layout.text) if isinstance(mark, Words) else mark.kind or type(mark).__name__


def _at(box):
    return "({:.0f}, {:.0f}, {:.0f}, {:.0f})".format(*box)


def layout_faults(shot):
    faults = []
    for layer in shot.layers:
        for mark in layer.marks:
            where = f"{_name(mark)} at {_at(mark.bounds)}"
            if not SAFE.grown(0.5).holds(mark.bounds):
                faults.append(f"{where} leaves the safe margin")
            elif not layer.panel.grown(0.5).holds(mark.bounds):
                faults.append(f"{where} leaves its panel {_at(layer.panel)}")
            elif mark.kind != "caption" and mark.bounds.overlaps(CAPTION):
                faults.append(f"{where} is in the captions' place")
    words = shot.words
    faults += [
        f"{_name(mark)} is {mark.size:.1f} px" for mark in words if mark.size < SMALLEST_TEXT - 0.01
    ]
    faults += [
        f"{_name(one)} at {_at(one.bounds)} overlaps {_name(other)} at {_at(other.bounds)}"
        for one, other in combinations(words, 2)
        if one.bounds.grown(_BREATH).overlaps(other.bounds)
    ]
    ticks = Counter((mark.kind, mark.layout.text) for mark in words if mark.kind.startswith("tick"))
    faults += [f"the tick {text!r} repeats" for (_, text), count in ticks.items() if count > 1]
    return faults
