"""The errors by their signs, and the two sums of them that the best line brings to 0."""

import numpy as np

from costbowl.core.lessons.theme import sign_role
from costbowl.core.maths.dataset import Point
from costbowl.core.maths.line import Line
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import equals_sign, exact_format
from costbowl.scenes.base.stage import PAGE, TEXT_ROW, Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Array, Box
from costbowl.scenes.engine.knob import Knob, clamped, ease, mix
from costbowl.scenes.engine.pen import LEFT, Pen
from costbowl.scenes.parts.charts.dots import FEW_DOTS
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.text.formula import Formula

say = messages("NormalEquation")

_SIGNS = (1, "positive", "+"), (-1, "negative", "−")
_BAR_MARGINS = 46, 5, 4, 5


def sum_name(name: str) -> str:
    """Markup of the name of the sum for "b" or "w", in that parameter's colour."""
    if name == "w":
        return f"[[slope|{say('product_sum', 'sum of (error × @x)')}]]"
    return f"[[intercept|{say('error_sum', 'sum of errors')}]]"


def ringed(plot: DataPlot, dot: Point) -> Figure:
    """A ring round a dot. Next to an axis it is smaller, to keep off the ticks."""
    x, y = plot.at(*dot)
    room = min(x - plot.area.left, plot.area.bottom - y) + 6
    return plot.ring(lambda: dot, min(plot.dot_radius + 8, room))


class SignedErrors(Figure):
    """The errors, coloured by sign. As `weighted` turns to 1, each gets as wide as its x.

    As `added` turns to 1, copies of the `products` fly into their bars.
    """

    def __init__(self, plot: DataPlot, guess: Guess) -> None:
        super().__init__(plot.panel, z_index=Layer.GUIDES)
        self._plot, self._guess, self.weighted = plot, guess, Knob(0.0)
        self.added = Knob(0.0)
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
        title = sum_name(name)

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
                room = row.inset(*_BAR_MARGINS)
                end = room.at(min(1, length / longest) * drawn, 0)[0]
                pen.box(room._replace(right=end), role, role, 2, 0.6, f"balance:{name}")

        return Sketch(slot.grown(4), draw, Layer.TEXT)

    def products(self, line: Line, panel: Box, bars: Box) -> list[list[Figure]]:
        """For a near dot and a far one: its error stretched to a rectangle x wide, and a label."""
        plot, view = self._plot, self._plot.view
        sign = view.wording.convention.sign
        dots = sorted(view.points, key=lambda dot: abs(dot.x))
        third = max(1, len(dots) // 3)
        ends = dots[:third], dots[-third:]
        pair = [max(end, key=lambda dot: abs(line.height_above(dot))) for end in ends]
        tallest = max(abs(line.height_above(dot)) for dot in pair) or 1
        widest = abs(pair[1].x) or 1

        def rectangle(dot: Point, slot: Box) -> list[Figure]:
            error, (head, room) = sign * line.height_above(dot), slot.split_top(TEXT_ROW)
            room = room.inset(20, 6, 20, 24)
            size = (
                room.width * float(abs(dot.x) / widest),
                room.height * float(abs(error) / tallest),
            )
            end = Box(room.left, room.top, room.left + max(3, size[0]), room.top + size[1])
            (x, y), on_line = plot.at(*dot), plot.area.nearest(plot.at(dot.x, line(dot.x)))
            start = Box.around(np.array([(x - 2, y), (x + 2, on_line[1])]))
            row = bars.inset(top=TEXT_ROW).rows(2)[error * dot.x < 0].inset(*_BAR_MARGINS)
            bar = row._replace(right=row.left + 4)
            writes = [exact_format(each, most=3) for each in (error, dot.x)]
            relation = equals_sign(writes[0].is_exact(error) and writes[1].is_exact(dot.x))
            numbers = f"{writes[0](error)} × {writes[1].factor(dot.x)}"
            label = f"{say('product', 'error × @x')} {relation} {numbers}"

            def draw(pen: Pen, drawn: float) -> None:
                flown, widened = ease(clamped(2 * drawn)), ease(clamped(2 * drawn - 1))
                box = mix(start, end._replace(right=mix(end.left + 3, end.right, widened)), flown)
                role = sign_role(error * dot.x if widened else error)
                pen.box(box, role, role, 2, 0.6, "product")
                if 0 < (added := self.added.value) < 1:
                    pen.box(mix(box, bar, added), role, role, 2, 0.4)

            return [
                Sketch(PAGE, draw, Layer.MEASURES),
                ringed(plot, dot),
                Formula(label, head.inset(left=20), Size.TEXT, LEFT),
            ]

        return [rectangle(dot, slot) for dot, slot in zip(pair, panel.rows(2), strict=True)]
