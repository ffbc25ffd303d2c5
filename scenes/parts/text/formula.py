"""Formulas and labels, whose terms can move from one to the next."""

from collections.abc import Callable
from difflib import SequenceMatcher
from math import pi, sin

from manim import Animation

from costbowl.scenes.base.stage import SAFE, Layer, Size
from costbowl.scenes.engine.figure import Figure
from costbowl.scenes.engine.geometry import XY, Box, between
from costbowl.scenes.engine.knob import Knob, KnobAnimation, ease, linear
from costbowl.scenes.engine.lettering.typeset import Glyph, TextLayout, typeset
from costbowl.scenes.engine.marks import RGB
from costbowl.scenes.engine.pen import (
    CENTRE,
    LEFT,
    SMALLEST_TEXT,
    Pen,
    blend,
    fitted,
    place,
    scaled,
)

# How far the ink of a slanted letter may reach past the width that it is set in.
OVERHANG = 4


class _Sprite:
    """One glyph of a formula, with its place, size and colour on the frame."""

    def __init__(self, glyph: Glyph, at: XY, size: float, colour: str) -> None:
        self.glyph, self.at, self.size, self.colour = glyph, at, size, glyph.role or colour


_Route = tuple[_Sprite | None, _Sprite | None]


def size_in(layout: TextLayout, slot: Box, size: float) -> float:
    """The type size, shrunk until the text fits the slot both ways, but still readable."""
    ink = scaled(layout.ink, place(layout, (0, 0), 1, LEFT), 1)
    tallest = slot.height / 2 / max(-ink.top, ink.bottom)
    return fitted(layout, min(size, max(SMALLEST_TEXT, tallest)), slot.width)


class Formula(Figure):
    """One line of markup, which shrinks to fit its slot. `reveal()` writes it from left to right.

    In place of a slot, a point will do for its midline to pass through.
    """

    def __init__(
        self,
        markup: str,
        slot: Box | XY,
        size: float = Size.FORMULA,
        align: float = CENTRE,
        colour: str = "text",
    ) -> None:
        self.layout, self._colour = typeset(markup), colour
        if isinstance(slot, Box):
            at, size, panel = (
                slot.at(align, 0.5),
                size_in(self.layout, slot, size),
                slot.grown(OVERHANG),
            )
        else:
            at, panel = slot, SAFE
        super().__init__(panel, z_index=Layer.TEXT)
        self.size, self._origin = size, place(self.layout, at, size, align)
        self._routes: list[_Route] = []
        self._arrived = Knob(1.0)

    @property
    def box(self) -> Box:
        """The bounding box of its ink, in pixels."""
        return scaled(self.layout.ink, self._origin, self.size)

    def part(self, tag: str) -> Box:
        """The box of a `[[tag|…]]`. A symbol outside any tag is tagged with its own name."""
        return scaled(self.layout.part(tag), self._origin, self.size)

    def grow_from(
        self, *sources: "Formula", run_time: float = 1.2, keep: bool = True, **places: XY
    ) -> Animation:
        """Adds this formula, its terms flying in from where they stand in the sources.

        Parts with the same tag go together, then untagged glyphs that match. A tag given as a
        keyword flies out of that place in a picture instead. Without `keep` the sources go.
        """

        def begin() -> Callable[[float], float]:
            old = [sprite for source in sources for sprite in source._sprites(self)]
            self._routes = _routes(old, self._sprites(self), places, keep)
            self.visibility.value = 1.0
            return lambda share: self._arrive(share, () if keep else sources)

        return KnobAnimation(self._arrived, begin, run_time, linear, introduces=self)

    def take_over_from(self, *sources: "Formula", run_time: float = 1.2) -> Animation:
        """Transforms the sources into this formula: `grow_from`, without keeping them."""
        return self.grow_from(*sources, run_time=run_time, keep=False)

    def _arrive(self, share: float, replaced: "tuple[Formula, ...]") -> float:
        for source in replaced if share > 0 else ():
            source.visibility.value = 0.0
        return share

    def _sprites(self, drawn_by: Figure) -> list[_Sprite]:
        pose = drawn_by.pose_of(self)
        (left, baseline), size = pose.place(self._origin).tolist(), self.size * pose.scale
        return [
            _Sprite(glyph, (left + glyph.x * size, baseline + glyph.y * size), size, self._colour)
            for glyph in self.layout.glyphs
        ]

    def draw(self, pen: Pen) -> None:
        """Draws the formula: in flight from its sources, partly written, or whole."""
        arrived, drawn = self._arrived.value, self.drawn.value
        if arrived < 1:
            for start, end in self._routes if arrived > 0 else ():
                _draw_in_flight(pen, start, end, arrived)
        elif drawn < 1:
            for sprite in self._sprites(self):
                with pen.faded((drawn * 1.25 - sprite.glyph.x / self.layout.width) * 4):
                    _draw_sprite(pen, sprite, sprite.at, sprite.size, pen.rgb(sprite.colour))
        else:
            pen.words(self.layout, self._origin, self.size, self._colour)


def footnote(markup: str, slot: Box) -> Formula:
    """A formula in small, muted type."""
    return Formula(markup, slot, Size.NOTE, colour="muted")


def _routes(
    old: list[_Sprite], new: list[_Sprite], places: dict[str, XY], keep: bool
) -> list[_Route]:
    """Pairs each glyph's start with its end, by tag. One that only fades has None for the other."""
    routes: list[_Route] = []
    for tag in dict.fromkeys(sprite.glyph.tag for sprite in (*new, *old)):
        starts = [sprite for sprite in old if sprite.glyph.tag == tag]
        ends = [sprite for sprite in new if sprite.glyph.tag == tag]
        if tag in places:
            routes += [(_shrunk(end, ends[0], places[tag]), end) for end in ends]
        else:
            routes += _paired(starts, ends, travel=tag is not None)
    return [(start, end) for start, end in routes if end or not keep]


def _shrunk(sprite: _Sprite, first: _Sprite, at: XY) -> _Sprite:
    place = tuple(at[axis] + (sprite.at[axis] - first.at[axis]) * 0.6 for axis in (0, 1))
    return _Sprite(sprite.glyph, (place[0], place[1]), sprite.size * 0.6, sprite.colour)


def _paired(starts: list[_Sprite], ends: list[_Sprite], travel: bool) -> list[_Route]:
    """Pairs old glyphs with like new ones. With `travel`, the others change on the way."""
    before, after = ([sprite.glyph.outline for sprite in side] for side in (starts, ends))
    matcher = SequenceMatcher(None, before, after, autojunk=False)
    routes: list[_Route] = []
    for change, first, last, new_first, new_last in matcher.get_opcodes():
        leaving, coming = starts[first:last], ends[new_first:new_last]
        if change == "equal":
            routes += zip(leaving, coming, strict=True)
        elif travel and starts and ends:
            twins = {sprite.glyph.outline: sprite for sprite in starts}
            for index, end in enumerate(coming):
                near = starts[min(first + index, max(last - 1, 0), len(starts) - 1)]
                routes.append((twins.get(end.glyph.outline, near), end))
            routes += [(start, None) for start in leaving[len(coming) :]]
        else:
            routes += [(start, None) for start in leaving] + [(None, end) for end in coming]
    return routes


def _draw_in_flight(pen: Pen, start: _Sprite | None, end: _Sprite | None, share: float) -> None:
    """Draws a glyph `share` of the way along its route, or fading if the route lacks an end."""
    if start and end:
        eased = ease(share)
        x, y = between(start.at, end.at, eased)
        # Terms that swap places along a line pass over and under each other.
        y += sin(pi * eased) * max(-28, min(28, (start.at[0] - end.at[0]) * 0.12))
        size = round(start.size + (end.size - start.size) * eased)
        colour = blend(pen.rgb(start.colour), pen.rgb(end.colour), eased)
        same = start.glyph.outline is end.glyph.outline
        for sprite, opacity in ((end, 1),) if same else ((start, 1 - eased), (end, eased)):
            with pen.faded(opacity):
                _draw_sprite(pen, sprite, (x, y), size, colour)
    elif lone := start or end:
        with pen.faded(1 - share * 2.5 if start else share * 2.5 - 1.5):
            _draw_sprite(pen, lone, lone.at, lone.size, pen.rgb(lone.colour))


def _draw_sprite(pen: Pen, sprite: _Sprite, at: XY, size: float, colour: RGB) -> None:
    alone = TextLayout("", (Glyph(sprite.glyph.outline, 0, 0, None, None),), 0)
    pen.words(alone, at, size, colour, kind="moving")
