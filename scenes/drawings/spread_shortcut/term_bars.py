"""The three terms of the expanded spread as numbers, and as bars laid end to end."""

from fractions import Fraction

from costbowl.core.facts.spread_shortcut import SpreadShortcutFacts
from costbowl.core.framing.inputs import column_format
from costbowl.scenes.base.stage import GUTTER, Size
from costbowl.scenes.engine.figure import Figure
from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.engine.knob import Knob, mix, stagger
from costbowl.scenes.engine.lettering.typeset import width_of
from costbowl.scenes.engine.pen import RIGHT, Pen
from costbowl.scenes.parts.charts.number_line import SPREAD
from costbowl.scenes.parts.shapes import strokes
from costbowl.scenes.parts.text.table import Table

_DOUBLED = "$−2 @m @xbar^2$"


class TermBars(Figure):
    """Out by Σx², back by 2m·x̄² and out by m·x̄², which leaves the spread.

    Their numbers stand in a column, so that digits which cancel are in line.
    `halved` cuts the middle bar in two, and `merged` cancels one half against the last bar.
    """

    def __init__(self, facts: SpreadShortcutFacts, panel: Box) -> None:
        super().__init__(panel)
        self._values = first, _, last, _ = (*facts.terms, facts.inputs.sxx)
        self._write = column_format(list(self._values), facts.write)
        # Lengths are in units of the first bar, which is never shorter than the last.
        self._first, self._last = (1.0, float(last / first)) if first else (0.0, 0.0)
        self.halved, self.merged = Knob(0.0), Knob(0.0)
        names = max(width_of(f"{name} ≈", Size.HEADING) for name in (SPREAD, _DOUBLED))
        numbers = max(width_of(self._write.fixed(value), Size.HEADING) for value in self._values)
        self._names_end = panel.left + names + GUTTER
        self._numbers_end = self._names_end + numbers + GUTTER / 2

    def draw(self, pen: Pen) -> None:
        first, last, merged = self._first, self._last, self.merged.value
        meeting, fading, closing = (stagger(merged, index, 3, 0.34) for index in range(3))
        spread, turn = first - last, first - 2 * last
        lowest = mix(min(0, turn), 0, closing)
        left = self._numbers_end + GUTTER
        unit = (self.panel.right - 4 - left) / (1 - lowest)

        pitch: float = self.panel.height / 4

        def level(lane: float) -> float:
            return self.panel.top + pitch * (lane + 0.5)

        def bar(lane: float, start: float, end: float, role: str, grown: float) -> None:
            tail, head = (left + (at - lowest) * unit for at in (start, mix(start, end, grown)))
            y = level(lane)
            if grown:
                box = Box(min(tail, head), y - pitch / 3, max(tail, head), y + pitch / 3)
                pen.box(box, role, role, 2, 0.25, "bar")
                if abs(head - tail) > 60:
                    inset = 12 if head > tail else -12
                    pen.arrow((tail + inset, y), (head - inset, y), role, 2.5)

        def label(lane: float, name: str, value: Fraction, role: str, opacity: float) -> None:
            write, y = self._write, level(lane)
            texts = f"{name} {write.relation(value)}", write.fixed(value)
            with pen.faded(opacity):
                for text, x in zip(texts, (self._names_end, self._numbers_end), strict=True):
                    pen.text(text, (x, y), Size.HEADING, role, RIGHT, kind="term")

        grown = [stagger(self.drawn.value, index, 4, 0.3) for index in range(4)]
        halved, values = self.halved.value, self._values
        label(0, "$Σ @x^2$", values[0], "data", grown[0])
        bar(0, 0, first, "data", grown[0])
        middle = "$−2 @xbar Σ @x$" if halved < 0.5 else _DOUBLED, values[1]
        middle = ("$-@m @xbar^2$", -values[2]) if fading > 0.5 else middle
        label(1, *middle, "negative", grown[1] * abs(2 * halved - 1) * abs(2 * fading - 1))
        with pen.faded(1 - halved):
            bar(1, first, turn, "negative", grown[1])
        with pen.faded(halved):
            bar(1, first, spread, "negative", 1)
        with pen.faded(1 - fading):
            with pen.faded(halved):
                bar(1, spread, turn, "negative", 1)
            if fading < 1:
                label(2, "$@m @xbar^2$", values[2], "positive", grown[2])
            bar(2 - meeting, turn, spread, "positive", grown[2])
        label(3 - closing, SPREAD, values[3], "spread", grown[3])
        bar(3 - closing, 0, spread, "spread", grown[3])


def heads_rule(grid: Table) -> Figure:
    """An upright between a multiplication grid's first column and the rest."""
    x = grid.heads[0].box.right + grid.heads[0].size / 2
    return strokes(grid.box.grown(1), [((x, grid.box.top + 20), (x, grid.box.bottom))], "axis", 2)
