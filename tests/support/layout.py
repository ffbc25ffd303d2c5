"""The layout audit: what is wrong with one frame."""

from collections import Counter
from functools import lru_cache
from math import dist

import numpy as np

from costbowl.scenes.base.stage import CAPTION, LOGO, SAFE
from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.engine.marks import Shaded, Words

from support.ink import crossings

SMALLEST_TEXT = {"tick": 28, "caption": 48, "caption:question": 38, "caption:choice": 34, "": 34}
# Letters, digits and signs in one frame, besides its title, its caption and its ticks.
MOST_GLYPHS = 240
# Ink this close still reads as a collision.
_BREATH = 1.0
# A panel larger than this share of the safe area promises nothing.
_LARGEST_PANEL = 0.8


def _name(mark):
    return repr(mark.layout.text) if isinstance(mark, Words) else mark.kind or type(mark).__name__


def _kind(mark):
    return mark.kind.partition(":")[0]


def _smallest(mark):
    return SMALLEST_TEXT.get(mark.kind) or SMALLEST_TEXT.get(_kind(mark), SMALLEST_TEXT[""])


def _at(box):
    return "({:.0f}, {:.0f}, {:.0f}, {:.0f})".format(*box)


def _where(mark):
    return f"{_name(mark)} at {_at(mark.bounds)}"


@lru_cache(maxsize=512)
def _placing_faults(panel, marks):
    faults, safe, room = [], SAFE.grown(0.5), panel.grown(0.5)
    for mark in marks:
        if not safe.holds(mark.bounds):
            faults.append(f"{_where(mark)} leaves the safe margin")
        elif not room.holds(mark.bounds):
            faults.append(f"{_where(mark)} leaves its panel {_at(panel)}")
        elif mark.kind == "caption:plate":
            faults.append("the question or its choices are too long, and cover the stage")
        elif _kind(mark) != "caption" and mark.bounds.overlaps(CAPTION):
            faults.append(f"{_where(mark)} is in the captions' place")
        elif mark.kind != "logo" and mark.bounds.overlaps(LOGO):
            faults.append(f"{_where(mark)} is in the logo's place")
    words = [mark for mark in marks if isinstance(mark, Words)]
    faults += [
        f"{_name(mark)} is {mark.size:.1f} px"
        for mark in words
        if mark.size < _smallest(mark) - 0.01
    ]
    is_vast = panel.width * panel.height > _LARGEST_PANEL * SAFE.width * SAFE.height
    if words and is_vast:
        faults.append(f"{_name(words[0])} has the whole frame as its panel")
    return faults


def _colliding(words):
    boxes = np.array([mark.bounds for mark in words]).reshape(-1, 4)
    starts_before_end = (boxes[:, None, :2] - _BREATH < boxes[None, :, 2:]).all(axis=2)
    pairs = np.argwhere(np.triu(starts_before_end & starts_before_end.T, 1))
    return [(words[one], words[other]) for one, other in pairs]


def layout_faults(shot):
    faults = [fault for each in shot.layers for fault in _placing_faults(each.panel, each.marks)]
    words = shot.words
    faults += [f"{_where(one)} overlaps {_where(other)}" for one, other in _colliding(words)]
    faults += [f"{_where(text)} is {how} by {_name(mark)}" for text, how, mark in crossings(shot)]
    ticks = Counter((mark.kind, mark.layout.text) for mark in words if mark.kind.startswith("tick"))
    faults += [f"the tick {text!r} repeats" for (_, text), count in ticks.items() if count > 1]
    read = (mark for mark in words if _kind(mark) not in ("tick", "caption", "title"))
    if (glyphs := sum(len(mark.layout.glyphs) for mark in read)) > MOST_GLYPHS:
        faults.append(f"the frame holds {glyphs} glyphs of text, over {MOST_GLYPHS}")
    return list(dict.fromkeys(faults))


def marble_faults(shot):
    """A marble on the 3D surface is whole, in its panel and under no text, in mid-motion too."""
    for index, layer in enumerate(shot.layers):
        for mark in layer.marks:
            if not (isinstance(mark, Shaded) and mark.kind == "marble"):
                continue
            if not layer.panel.grown(0.5).holds(mark.bounds):
                yield "the marble leaves its panel"
            (x, y), radius = mark.bounds.middle, mark.bounds.width / 2
            for word in shot.words:
                box = word.bounds
                nearest = min(max(x, box.left), box.right), min(max(y, box.top), box.bottom)
                if dist(nearest, (x, y)) < radius:
                    yield f"{_name(word)} lies over the marble"
            for above in shot.layers[index + 1 :]:
                for cover in above.marks:
                    if _hides(cover, above.opacity) and cover.bounds.holds(Box(x, y, x, y)):
                        yield f"the marble is hidden by {_name(cover)}"


def _hides(mark, opacity):
    if isinstance(mark, Shaded):
        return mark.kind == "surface"
    fill = getattr(mark, "fill", None)
    return bool(fill) and fill[3] * opacity > 0.6 and mark.kind != "star"
