"""What a nudge of the slope does to one squared error, and the derivative that this leads to."""

from fractions import Fraction

import numpy as np

from costbowl.core.facts.gradient_slice import GradientSliceFacts
from costbowl.core.maths.line import Line
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import MINUS
from costbowl.scenes.base.stage import TEXT_ROW, Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Box, between
from costbowl.scenes.engine.knob import Knob, clamped, mix
from costbowl.scenes.engine.pen import DASHED, LEFT, Pen
from costbowl.scenes.parts.charts.dots import staggered_progress
from costbowl.scenes.parts.charts.labels import BELOW, EAST, LabelPlacer
from costbowl.scenes.parts.charts.parabola import MARBLE_RADIUS
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.charts.slice_chart import TangentChart
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.shapes import strokes
from costbowl.scenes.parts.text.formula import Formula
from costbowl.scenes.parts.text.readout import live_text
from costbowl.scenes.parts.text.rule import partial

say = messages("GradientSlice")

_NUDGE = say("nudge", "nudge")
_EXTRA_COST = say("extra_cost", "extra cost")
_SIDE = 380
_MOST_LABELLED = 9
# The room that one character of a bar's label needs, in pixels.
_CHARACTER = 0.58 * Size.LABEL


def rise_over_run(chart: TangentChart, nudged: Guess, high: Line) -> Figure:
    """A named triangle of the nudge from the guess to a line, and of the extra cost.

    Its long side runs on as a secant, which nears the tangent as the guess comes closer.
    """
    first, end = chart.point_of(nudged.line), chart.point_of(high)
    corner = end[0], first[1]
    taken = np.array([first, between(first, end, 0.5), end]), 20
    placer = LabelPlacer(chart.area, ((first, corner), (corner, end)), taken)
    names = (
        placer.place(_NUDGE, between(first, corner, 0.7), BELOW, "slope"),
        placer.place(_EXTRA_COST, between(corner, end, 0.4), EAST, "cost"),
    )

    def draw(pen: Pen, drawn: float) -> None:
        start = chart.point_of(nudged.line)
        size, corner = (end[0] - start[0]) / (end[0] - first[0]), (end[0], start[1])
        legs = (start, corner), (corner, (end[0], min(corner[1], end[1] + MARBLE_RADIUS)))
        for index, colour in enumerate(("slope", "cost")):
            share, (tail, tip) = clamped(2 * drawn - index), legs[index]
            pen.arrow(tail, between(tail, tip, share), colour, 6, kind="leg")
            with pen.faded(min(3 * share, 4 * size - 2.5)):
                names[index].draw(pen)
        with pen.faded(2 * drawn - 1):
            pen.line([between(end, start, 1 / size), end], "text", 3, DASHED)

    return Sketch(chart.panel, draw, z_index=Layer.CALLOUTS)


def cost_per_nudge(chart: TangentChart, nudged: Guess, high: Line, digits: int) -> Figure:
    """A read-out of the triangle's rise over its run, above the chart."""
    cut, write = chart.cut, chart.view.partial_format(digits)

    def markup() -> str:
        line = nudged.line
        ratio = (cut.cost(high) - cut.cost(line)) / (cut.value(high) - cut.value(line))
        return f"[[cost|{_EXTRA_COST}]] ÷ [[slope|{_NUDGE}]] ≈ {write(ratio)}"

    return live_text(markup, chart.readout.panel, Size.HEADING, LEFT)


def error_formula(facts: GradientSliceFacts) -> str:
    """The markup of an error's definition, in the lesson's order."""
    return f"@e = {facts.view.wording.error('@yhat', '@y')}"


class GrowingSquare:
    """The square on one dot's error, enlarged, which gains two strips and a corner as w is nudged.

    `reveal()` of `square` brings the error over from the plot, and sweeps out the square.
    """

    def __init__(self, facts: GradientSliceFacts, plot: DataPlot, guess: Guess, panel: Box) -> None:
        self._facts, self._plot, self._guess = facts, plot, guess
        picture, row = panel.split_bottom(2 * TEXT_ROW)
        left, bottom = picture.left + 80, picture.bottom - TEXT_ROW
        self._box = Box(left, bottom - _SIDE, left + _SIDE, bottom)
        minus = MINUS * (facts.view.cost.convention.sign < 0)
        self._strip = say("strip", "area of each strip"), f"{minus}@e · [[slope|@x · {_NUDGE}]]"
        area = f"[[area|{say('extra_area', 'extra area')}]]"
        rate = f"[[is|≈]] {minus}[[two|2]] · [[error:gap|@e]] · [[arm:slope|@x]]"
        per, times = f"[[per|÷ {_NUDGE}]]", f"· [[times|{_NUDGE}]]"
        # The extra area; both sides divided by the nudge; and what is left when it cancels.
        self.growth, self.divided, self.rate = (
            Formula(markup, row)
            for markup in (
                f"{area} {rate} {times}",
                f"{area} {per} {rate} {times} ÷ [[over|{_NUDGE}]]",
                f"{area} {per} {rate}",
            )
        )
        self.square = Sketch(Box.joining([plot.panel, panel]), self._draw_square, Layer.MEASURES)
        self.names = Sketch(panel, self._draw_names, Layer.TEXT)
        self.strips = Sketch(panel, self._draw_strips, Layer.LINES)
        self.figures = self.square, self.names, self.strips

    def _draw_square(self, pen: Pen, drawn: float) -> None:
        plot, dot, start, box = self._plot, self._facts.example, self._facts.start, self._box
        foot, old, new = (plot.at(dot.x, y) for y in (dot.y, start(dot.x), self._guess.line(dot.x)))
        pen.ring(foot, plot.dot_radius + 8, "gap", 3)
        pen.line([foot, old], "gap", 7)
        if new != old:
            pen.line([old, new], "slope", 9)
        flown, swept = clamped(2 * drawn), clamped(2 * drawn - 1)
        pen.line([between(foot, box.at(0, 1), flown), between(old, box.at(0, 0), flown)], "gap", 7)
        if swept:
            pen.box(box._replace(right=box.left + _SIDE * swept), "gap", "gap", 3, 0.2, "square")

    def _draw_names(self, pen: Pen, drawn: float) -> None:
        box = self._box
        pen.text("@e", (box.left - 36, box.middle[1]), Size.FORMULA)
        pen.text(error_formula(self._facts), (box.left, box.bottom + 38), Size.HEADING, align=LEFT)
        pen.text("@e²", box.middle, Size.DISPLAY)

    def _draw_strips(self, pen: Pen, drawn: float) -> None:
        box, dot = self._box, self._facts.example
        old, new = (line.height_above(dot) for line in (self._facts.start, self._guess.line))
        width = _SIDE * clamped(float(new / old - 1)) if old else 0
        top, right = box.top - width, box.right + width
        upper, side = (
            box._replace(top=top, bottom=box.top),
            box._replace(left=box.right, right=right),
        )
        for strip in (upper, side):
            pen.box(strip, "slope", "slope", 2, 0.45, "strip")
        pen.box(Box(box.right, top, right, box.top), "warning", "warning", 2, 0.6, "corner")
        below = box.bottom + 14
        pen.line([(box.right, below), (right, below)], "slope", 7)
        thickness = f"[[slope|@x · {_NUDGE}]]"
        pen.text(thickness, (box.right - 20, below + 36), Size.TEXT, align=LEFT)
        room = self.strips.panel.right - right - 24
        for row, words in zip((-26, 26), self._strip, strict=True):
            pen.text(words, (right + 20, box.middle[1] + row), Size.TEXT, align=LEFT, room=room)
        corner = say("corner", "corner")
        pen.text(corner, (right + 20, top + width / 2), Size.TEXT, "warning", LEFT, room)


class ErrorBars:
    """A bar for each dot's error, in the order of x. `reveal()` of `bars` brings them off the plot.

    Turn `weighted` to 1 to multiply each by its x, and `levelled` to 1 to even them out.
    """

    def __init__(self, facts: GradientSliceFacts, plot: DataPlot, panel: Box) -> None:
        self.weighted, self.levelled = Knob(0.0), Knob(0.0)
        self._facts, self._plot = facts, plot
        self._order = order = np.argsort(plot.centres[:, 0], kind="stable")
        errors, points = facts.errors, facts.view.points
        self._inputs = [points[row].x for row in order]
        columns = [errors[row] for row in order], [errors[row] * points[row].x for row in order]
        values = [Fraction(0), *columns[0], *columns[1], *facts.means]
        low, high = min(values), max(values)
        self._head, area, self._foot = panel.inset(left=10, right=170).rows((1, 6, 1))

        def height(value: Fraction) -> float:
            return area.bottom - area.height * float((value - low) / (high - low))

        self._area, self._zero = area, height(Fraction(0))
        self._ends = [np.array(list(map(height, column))) for column in columns]
        self._means = [height(mean) for mean in reversed(facts.means)]
        self._pitch = area.width / len(order)
        self._xs = area.left + self._pitch * (np.arange(len(order)) + 0.5)
        self.bars = Sketch(Box.joining([plot.panel, panel]), self._draw_bars, Layer.MEASURES)
        self.names = Sketch(panel, self._draw_names, Layer.TEXT)
        self.mean = Sketch(panel, self._draw_mean, Layer.DOTS)
        self.figures = self.bars, self.names, self.mean

    def _blended(self, plain: float, weighted: float) -> float:
        return plain + (weighted - plain) * self.weighted.value

    def _draw_bars(self, pen: Pen, drawn: float) -> None:
        (plain, weighted), plot = self._ends, self._plot
        ends = plain + (weighted - plain) * self.weighted.value
        width = mix(plot.gap_width, min(60, max(1, 0.6 * self._pitch)), drawn**4)
        with pen.faded(0.3 * self.levelled.value):
            pen.vertical_lines(self._xs, np.full(len(ends), self._zero), ends, "gap", width)
        ends += (self._blended(*self._means) - ends) * self.levelled.value
        flown = staggered_progress(drawn, len(ends))[:, 0]
        xs, ys = plot.centres[self._order].T
        on_line = plot.on_line(self._facts.start)[self._order, 1]
        homes = (xs, self._xs), (ys, self._zero), (on_line, ends)
        xs, starts, ends = (old + (new - old) * flown for old, new in homes)
        pen.vertical_lines(xs, starts, ends, "gap", width, "bar")
        with pen.faded(drawn):
            pen.line([(self._area.left, self._zero), (self._area.right, self._zero)], "axis", 2)

    def _draw_names(self, pen: Pen, drawn: float) -> None:
        is_weighted = self.weighted.value > 0.05
        colour, write = "slope" if is_weighted else "intercept", self._facts.view.digits.x
        head = "@e · [[slope|@x]]" if is_weighted else error_formula(self._facts)
        pen.text(head, self._head.at(0.5, 0.4), Size.FORMULA)
        if len(self._inputs) > _MOST_LABELLED or not all(map(write.is_exact, self._inputs)):
            return
        factors = [f"× {write.factor(x) if is_weighted else 1}" for x in self._inputs]
        if all(len(each) * _CHARACTER < self._pitch for each in factors):
            for x, factor in zip(self._xs.tolist(), factors, strict=True):
                pen.text(factor, (x, self._foot.middle[1]), Size.LABEL, colour)

    def _draw_mean(self, pen: Pen, drawn: float) -> None:
        area, y = self._area, self._blended(*self._means)
        pen.line([(area.left, y), (area.left + area.width * drawn, y)], "mean", 4, DASHED, "mean")
        with pen.faded(drawn):
            pen.text(say("mean", "mean"), (area.right + 14, y), Size.TEXT, "mean", LEFT, 156)


def derivative(facts: GradientSliceFacts, knob: str, factor: str = "", valued: bool = True) -> str:
    """The markup of one partial derivative as a sum over the errors, with or without its value."""
    view, value = facts.view, facts.gradient[knob == "b"]
    arm = {"w": "[[arm:slope|@x]]", "b": "[[arm:intercept|1]]"}[knob]
    factor = factor or view.wording.signed_gradient_factor.replace("2", "[[two|2]]")
    total = f"$[[left|{partial(knob)}]] [[is|=]] {factor} sum [[error:gap|@e]] dot {arm}$"
    return f"{total} {view.digits.eq(value)}" if valued else total


def uncancelled(facts: GradientSliceFacts) -> str:
    """The markup of ∂J/∂w with the strips' 2 beside the cost's own factor."""
    wording = facts.view.wording
    minus = MINUS * (wording.convention.sign < 0)
    half = wording.cost_factor.replace("2", "[[half|2]]")
    return derivative(facts, "w", f"{minus}[[two|2]] × {half}", valued=False)


def either_derivative(facts: GradientSliceFacts) -> str:
    """The markup of the one formula for both parameters, as courses in θ write it."""
    return f"${partial('thetaj')} = {facts.view.wording.signed_gradient_factor} sum @ei @xij$"


def struck_out(formula: Formula, *tags: str) -> Figure:
    """A figure of a stroke through each of these parts of a formula."""
    boxes = [formula.part(tag).grown(7) for tag in tags]
    rising = [(box.at(0, 1), box.at(1, 0)) for box in boxes]
    return strokes(formula.panel.grown(8), rising, "warning", 4, layer=Layer.TEXT, kind="strike")
