"""The errors by their signs, and the two sums of them that the best line brings to 0."""

import numpy as np

from costbowl.core.maths.line import Line
from costbowl.core.text.messages import messages
from costbowl.scenes.base.stage import TEXT_ROW, Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Array, Box
from costbowl.scenes.engine.knob import Knob
from costbowl.scenes.engine.pen import Pen
from costbowl.scenes.parts.charts.dots import FEW_DOTS
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.guess import Guess

say = messages("NormalEquation")

_SIGNS = (1, "positive", "+"), (-1, "negative", "−")


class SignedErrors(Figure):
    """The errors, coloured by sign. As `weighted` turns to 1, each gets as wide as its x."""

    def __init__(self, plot: DataPlot, guess: Guess) -> None:
        super().__init__(plot.panel, z_index=Layer.GUIDES)
        self._plot, self._guess, self.weighted = plot, guess, Knob(0.0)
        self._xs, self._ys = np.array([(float(x), float(y)) for x, y in plot.view.points]).T

    def terms(self, line: Line, name: str) -> Array:
        """Each drawn dot's error for "b", or its error times x for "w"."""
        errors = float(line.w) * self._xs + float(line.b) - self._ys
        signed: Array = errors * self._plot.view.wording.convention.sign
        return signed * self._xs if name == "w" else signed

    def draw(self, pen: Pen) -> None:
        """Draws a stroke from each dot to the line."""
        plot, line, weighted = self._plot, self._guess.line, self.weighted.value
        (xs, ys), ends = plot.centres.T, plot.on_line(line)[:, 1]
        terms, sizes = self.terms(line, "w" if weighted > 0.5 else "b"), np.abs(self._xs)
        widest = 26 if len(xs) <= FEW_DOTS else 9
        wide = np.maximum(1, widest * sizes / (sizes.max() or 1))
        widths = np.round(plot.gap_width + (wide - plot.gap_width) * weighted)
        for sign, role, _ in _SIGNS:
            for width in np.unique(widths).tolist():
                rows = (terms * sign > 0) & (widths == width)
                pen.vertical_lines(xs[rows], ys[rows], ends[rows], role, width)

    def balance(self, name: str, slot: Box, lines: list[Line]) -> Figure:
        """A bar of the plus `terms` over one of the minus, with room for those of these lines."""
        view = self._plot.view
        head, bars = slot.split_top(TEXT_ROW)
        title = (
            f"[[slope|{say('weighted_sum', 'sum of errors × @x')}]]"
            if name == "w"
            else f"[[intercept|{say('error_sum', 'sum of errors')}]]"
        )

        def sides(line: Line) -> tuple[float, float, float]:
            # The dots may be a sample, so the bars' difference comes from all the rows.
            partial = view.cost.gradient(line)["wb".index(name)]
            net = float(partial / view.cost.weight) * view.wording.convention.sign
            gross = max(abs(net), float(np.abs(self.terms(line, name)).mean()))
            return net, (gross + net) / 2, (gross - net) / 2

        longest = max(max(sides(line)[1:]) for line in lines) or 1

        def draw(pen: Pen, drawn: float) -> None:
            net, *lengths = sides(self._guess.line)
            relation = ">" if net > 0 else "<" if net < 0 else "="
            pen.text(f"{title} {relation} 0", head.middle, Size.TEXT, room=head.width)
            for (_, role, sign), length, row in zip(_SIGNS, lengths, bars.rows(2), strict=True):
                pen.text(sign, (row.left + 18, row.middle[1]), Size.TEXT, role)
                room = row.inset(46, 5, 4, 5)
                end = room.at(min(1, length / longest) * drawn, 0)[0]
                pen.box(room._replace(right=end), role, role, 2, 0.6, f"balance:{name}")

        return Sketch(slot.grown(4), draw, Layer.TEXT)
