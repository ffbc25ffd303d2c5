"""J against step for several rates at once."""

from collections.abc import Sequence
from fractions import Fraction
from math import log1p

import numpy as np

from costbowl.core.framing.scale import Scale
from costbowl.core.maths.cost import Cost
from costbowl.core.maths.descent import excess_cost
from costbowl.core.maths.rounding import round_above
from costbowl.core.text.numbers import written
from costbowl.scenes.base.stage import LABEL_SIZE, Layer
from costbowl.scenes.drawings.learning_rate_comparison.rate_lanes import RateLane, rate_text
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Array, Box
from costbowl.scenes.engine.pen import DASHED, LEFT, RIGHT, Pen
from costbowl.scenes.engine.typeset import width_of
from costbowl.scenes.parts.charts.axes import spaced_ticks, widest_label
from costbowl.scenes.parts.surface.hops import draw_trail, ended_at_edge, so_far

_SMALL = 26
_LABEL_ROOM, _LABEL_PITCH = 200, 30


class RateChart(Figure):
    """Later steps are squeezed together, so that the first hops and the long roll both show."""

    def __init__(
        self, lanes: Sequence[RateLane], cost: Cost, height: Scale, steps: int, panel: Box
    ) -> None:
        super().__init__(panel, z_index=Layer.AXES)
        self._lanes, self._cost, self._scale, self._steps = lanes, cost, height, steps
        left = widest_label(height, _SMALL) + 56
        self.area = panel.inset(left, 36 if height.factor else 20, _LABEL_ROOM, 42)
        self._floor = self._y_at(height.share(cost.least))
        self._paths = [self._path(lane) for lane in lanes]
        self.curves = Sketch(panel, self._draw_curves, z_index=Layer.LINES)

    def _x_at(self, step: int) -> float:
        return self.area.left + self.area.width * log1p(step) / log1p(self._steps)

    def _y_at(self, share: float) -> float:
        return self.area.bottom - self.area.height * min(share, 1e3)

    def _path(self, lane: RateLane) -> Array:
        span, lowest = float(self._scale.span), self._scale.share(self._cost.least)
        shares = [lowest + rise / span for rise in map(excess_cost(self._cost), lane.run.offsets)]
        path = np.array([(self._x_at(step), self._y_at(each)) for step, each in enumerate(shares)])
        return ended_at_edge(path, self.area.grown(14)) if lane.trial.escapes else path

    def _step_ticks(self) -> list[int]:
        ticks, tick = [0], 1
        while self._x_at(self._steps) - self._x_at(tick) > 76:
            ticks.append(tick)
            tick = int(round_above(Fraction(tick + 1)))
        return [*ticks, self._steps]

    def draw(self, pen: Pen) -> None:
        left, top, right, bottom = area = self.area
        across = [(self._x_at(step), written(step)) for step in self._step_ticks()]
        up = spaced_ticks(self._scale, area.height, _SMALL + 10)
        levels = [(self._y_at(self._scale.share(tick)), label) for tick, label in up]
        grid = [[(x, top), (x, bottom)] for x, _ in across]
        pen.lines(grid + [[(left, y), (right, y)] for y, _ in levels], "grid", 1.5)
        pen.line([(left, top), (left, bottom), (right, bottom)], "axis", 2)
        pen.line([(left, self._floor), (right, self._floor)], "muted", 2, DASHED)
        clear_of_curves = 14 if bottom - self._floor > 25 else -16
        pen.text("lowest @J", (left + 10, self._floor + clear_of_curves), 23, "muted", LEFT)
        for x, label in across:
            pen.text(label, (x, bottom + 26), _SMALL, "muted", kind="tick:step")
        for y, label in levels:
            pen.text(label, (left - 14, y), _SMALL, "muted", RIGHT, kind="tick:cost")
        pen.text("@J", (self.panel.left + 4, area.middle[1]), LABEL_SIZE + 4, align=LEFT)
        pen.text("step", (right + 44, bottom + 26), LABEL_SIZE - 2, align=LEFT)
        if self._scale.factor:
            pen.text(self._scale.factor, (left + 4, top - 18), 22, "muted", LEFT)

    def _draw_curves(self, pen: Pen, drawn: float) -> None:
        heads = []
        for lane, whole in zip(self._lanes, self._paths, strict=True):
            path = so_far(whole, lane.guess.position)
            leaving = lane.trial.escapes and lane.guess.position > len(whole) - 2
            draw_trail(pen, path, lane.colour, 4, arrow=leaving)
            pen.discs(path[:-1][:5], 5, lane.colour)
            pen.discs(path[-1:], 0 if leaving else 7, lane.colour)
            if lane.guess.position > 0.4:
                heads.append((float(path[-1, 0]), float(path[-1, 1]), lane))
        self._label(pen, heads)

    def _label(self, pen: Pen, heads: list[tuple[float, float, RateLane]]) -> None:
        """Each rate beside the end of its curve, moved up or down only to clear the others."""
        placed: list[Box] = []
        room, lowest = _LABEL_ROOM - 22, self.area.bottom - 12
        for x, y, lane in sorted(heads, key=lambda head: -head[1]):
            x = max(other for other, _, _ in heads if other < x + room * (y < self.area.top) + 1)
            text = f"[[{lane.colour}|{rate_text(lane.run.rate)}]]"
            y = max(
                self.area.top + 18, min(y, lowest if x >= self.area.right else self._floor - 18)
            )
            spot = Box(x + 18, y - 14, x + 18 + min(room, width_of(text, _SMALL)), y + 14)
            for rows in (0, -1, 1, -2, 2, 3, -3):
                free = spot.shifted(0, _LABEL_PITCH * rows)
                fits = self.area.top <= free.top and free.middle[1] <= lowest
                if fits and not any(map(free.overlaps, placed)):
                    placed.append(free)
                    pen.text(text, free.at(0, 0.5), _SMALL, align=LEFT, room=room)
                    break
