"""The three terms of the expanded spread as bars, laid end to end."""

from fractions import Fraction

from costbowl.scenes.base.stage import Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.engine.knob import Knob, mix, stagger
from costbowl.scenes.engine.pen import RIGHT, Pen
from costbowl.scenes.parts.text.table import Table

_LABELS = 200


class TermBars(Figure):
    """Out by Σx², back by 2m·x̄² and out by m·x̄², which leaves the spread.

    `halved` cuts the middle bar in two, and `merged` cancels one half against the last bar.
    Turning `ceiling` down squeezes the bars, to make room above them.
    """

    def __init__(self, first: Fraction, last: Fraction, panel: Box) -> None:
        super().__init__(panel)
        # Lengths are in units of the first bar, which is never shorter than the last.
        self._first, self._last = (1.0, float(last / first)) if first else (0.0, 0.0)
        self.halved, self.merged = Knob(0.0), Knob(0.0)
        self.ceiling = Knob(panel.top)
        self.last_name = "$-@m @xbar^2$"

    def draw(self, pen: Pen) -> None:
        first, last, merged = self._first, self._last, self.merged.value
        meeting, fading, closing = (stagger(merged, index, 3, 0.34) for index in range(3))
        spread, turn = first - last, first - 2 * last
        lowest = mix(min(0, turn), 0, closing)
        left = self.panel.left + _LABELS + 24
        unit = (self.panel.right - 4 - left) / (1 - lowest)

        pitch: float = (self.panel.bottom - self.ceiling.value) / mix(4, 3, closing)

        def level(lane: float) -> float:
            return self.ceiling.value + pitch * (lane + 0.5)

        def bar(lane: float, start: float, end: float, role: str, grown: float) -> None:
            tail, head = (left + (at - lowest) * unit for at in (start, mix(start, end, grown)))
            y = level(lane)
            if grown:
                box = Box(min(tail, head), y - pitch / 3, max(tail, head), y + pitch / 3)
                pen.box(box, role, role, 2, 0.25, "bar")
                if abs(head - tail) > 60:
                    inset = 12 if head > tail else -12
                    pen.arrow((tail + inset, y), (head - inset, y), role, 2.5)

        def label(lane: float, markup: str, role: str, opacity: float) -> None:
            with pen.faded(opacity):
                pen.text(markup, (self.panel.left + _LABELS, level(lane)), Size.TEXT, role, RIGHT)

        grown = [stagger(self.drawn.value, index, 4, 0.3) for index in range(4)]
        halved = self.halved.value
        label(0, "$Σ @x^2$", "data", grown[0])
        bar(0, 0, first, "data", grown[0])
        middle = "$−2 @xbar Σ @x$" if halved < 0.5 else "$−2 @m @xbar^2$"
        middle = self.last_name if fading > 0.5 else middle
        label(1, middle, "negative", grown[1] * abs(2 * halved - 1) * abs(2 * fading - 1))
        with pen.faded(1 - halved):
            bar(1, first, turn, "negative", grown[1])
        with pen.faded(halved):
            bar(1, first, spread, "negative", 1)
        with pen.faded(1 - fading):
            with pen.faded(halved):
                bar(1, spread, turn, "negative", 1)
            label(2, "$+@m @xbar^2$", "positive", grown[2])
            bar(2 - meeting, turn, spread, "positive", grown[2])
        label(3 - closing, "spread", "spread", grown[3])
        bar(3 - closing, 0, spread, "spread", grown[3])


def heads_rule(grid: Table) -> Figure:
    """An upright between a multiplication grid's first column and the rest."""
    x = grid.heads[0].box.right + grid.heads[0].size / 2
    upright = [(x, grid.box.top + 20), (x, grid.box.bottom)]
    return Sketch(grid.box.grown(1), lambda pen, _: pen.line(upright, "axis", 2))


def outline(row: Box) -> Figure:
    return Sketch(row.grown(1), lambda pen, _: pen.box(row, "spread", "spread", 2, 0.08))
