"""J against step for several rates at once."""

from collections.abc import Sequence

from costbowl.core.framing.scale import Scale
from costbowl.core.maths.cost import Cost
from costbowl.core.maths.descent import excess_cost
from costbowl.scenes.base.stage import NOTE_ROW, Layer, Size
from costbowl.scenes.drawings.learning_rate_comparison.rate_lanes import RateLane, rate_text
from costbowl.scenes.engine.figure import Sketch
from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.engine.pen import LEFT, RIGHT, Pen
from costbowl.scenes.parts.charts.axes import widest_label
from costbowl.scenes.parts.charts.labels import Labels
from costbowl.scenes.parts.charts.step_chart import StepChart
from costbowl.scenes.parts.surface.hops import draw_trail, ended_at_edge, so_far

_LABEL_ROOM = 7.5 * Size.NOTE
# A label stays to the right of its curve, and moves up or down only to clear the others.
_RIGHTWARD = [(1, rows * 1.5) for rows in (-1, 1, -2, 2, -3, 3)]


class RateChart(StepChart):
    """A low chart, so its axes are named at their sides. Each curve is named at its head."""

    def __init__(
        self, lanes: Sequence[RateLane], cost: Cost, height: Scale, steps: int, panel: Box
    ) -> None:
        super().__init__(panel, steps, height, "@J", squeezed=True)
        left, top = widest_label(height) + 1.7 * Size.LABEL, NOTE_ROW + 6 if height.factor else 20
        self.area = panel.inset(left, top, _LABEL_ROOM, 1.5 * Size.TICK)
        self._lanes, self._floor, self._paths = lanes, self.y_at(cost.least), []
        for lane in lanes:
            path = self.path([*map(excess_cost(cost), lane.run.offsets)], above=cost.least)
            path[:, 0] = [self.x_at(float(step)) for step in lane.run.waypoints]
            self._paths.append(
                ended_at_edge(path, self.area.grown(14)) if lane.trial.assessment.leaves else path
            )
        self.lowest = self.level(cost.least)
        self.curves = Sketch(panel, self._draw_curves, z_index=Layer.LINES)

    def _draw_names(self, pen: Pen) -> None:
        left, top, right, bottom = self.area
        if bottom - self._floor > Size.NOTE:
            pen.text("lowest @J", (left + 10, self._floor + 16), Size.NOTE, "muted", LEFT)
        else:
            # No room under the rule, and curves come down onto it from above.
            pen.text("dashed: lowest @J", (right - 10, top + 16), Size.NOTE, "muted", RIGHT)
        pen.text("@J", (self.panel.left + 4, self.area.middle[1]), Size.DETAIL, align=LEFT)
        pen.text("step", (right + 1.7 * Size.TICK, bottom + Size.TICK - 4), Size.TICK, align=LEFT)
        pen.text(self.y_scale.factor, (left + 4, top - 18), Size.NOTE, "muted", LEFT)

    def _draw_curves(self, pen: Pen, drawn: float) -> None:
        heads = []
        for lane, whole in zip(self._lanes, self._paths, strict=True):
            index = lane.run.index_at(lane.guess.position)
            path = so_far(whole, index)
            leaving = lane.trial.assessment.leaves and index > len(whole) - 2
            draw_trail(pen, path, lane.colour, 4, arrow=leaving)
            pen.discs(path[:-1][:5], 5, lane.colour)
            pen.discs(path[-1:], 0 if leaving else 7, lane.colour)
            if lane.guess.position > 0.4:
                heads.append((float(path[-1, 0]), float(path[-1, 1]), lane))
        area, room = self.area._replace(right=self.panel.right), _LABEL_ROOM - 28
        labels = Labels(area, size=Size.NOTE, sides=_RIGHTWARD)
        for x, y, lane in sorted(heads, key=lambda head: -head[1]):
            # Arrows that leave at the top are all named past the last of them.
            x = max(other for other, _, _ in heads if other < x + room * (y < area.top) + 1)
            y = y if x >= self.area.right else min(y, self._floor - 20)
            text = f"[[{lane.colour}|{rate_text(lane.run.rate)}]]"
            labels.place(text, (x, y), room=room).draw(pen)
