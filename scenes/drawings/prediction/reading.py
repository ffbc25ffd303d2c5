"""Reading the line: a prediction on the plot and as a sum, its margin, and the slope's step."""

from fractions import Fraction
from math import pi, sin

import numpy as np

from costbowl.core.facts.prediction import PredictionFacts
from costbowl.core.framing.few_dots import coordinate_format
from costbowl.core.maths.dataset import Point
from costbowl.core.text.numbers import bracketed, written
from costbowl.scenes.base.stage import Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Box, beside
from costbowl.scenes.engine.knob import Knob
from costbowl.scenes.engine.lettering.typeset import width_of
from costbowl.scenes.engine.pen import DASHED, Pen
from costbowl.scenes.parts.charts.labels import EAST, LabelPlacer, draw_on_a_plate
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.charts.slope_step import SlopeStep, draw_elbow
from costbowl.scenes.parts.text.readout import live_text
from costbowl.scenes.parts.text.terms import PREDICTION


def unknown(plot: DataPlot, at: Point) -> Figure:
    """A question mark on a guide at this point's x. `reveal()` moves it up and down the guide."""
    area, x = plot.area, plot.x_at(at.x)

    def draw(pen: Pen, drawn: float) -> None:
        y = area.at(0, 0.5 - 0.3 * sin(2 * pi * drawn))[1]
        pen.line([(x, area.bottom), (x, area.top)], "muted", 2.5, DASHED)
        pen.disc((x, y), 30, "line")
        pen.text("?", (x, y), Size.HEADING, "background")

    return Sketch(plot.panel, draw, Layer.POINTERS)


def route(plot: DataPlot, facts: PredictionFacts, at: Knob[Fraction]) -> Figure:
    """Arrows from the x axis up to the line, and across to the y axis."""

    def draw(pen: Pen, drawn: float) -> None:
        x, y = plot.at(at.value, facts.line(at.value))
        draw_elbow(pen, ((x, plot.area.bottom), (x, y), (plot.area.left, y)), drawn, "line")
        pen.ring((x, y), 13 * max(0, min(1, 6 * drawn - 2)), "line", 4)

    return Sketch(plot.panel, draw, Layer.POINTERS)


def margin(plot: DataPlot, facts: PredictionFacts) -> Figure:
    """An error bar that reaches the mean miss above and below the prediction among the data."""
    x, y = plot.at(*facts.inside)
    reach = y - plot.y_at(facts.inside.y + facts.mean_miss)

    def draw(pen: Pen, drawn: float) -> None:
        ends = y - reach * drawn, y + reach * drawn
        caps = [[(x - 18, end), (x + 18, end)] for end in ends]
        pen.lines([[(x, end) for end in ends], *caps], "gap", 7, kind="margin")

    return Sketch(plot.panel, draw, Layer.CALLOUTS)


def working(facts: PredictionFacts, at: Knob[Fraction], slot: Box) -> list[Figure]:
    """Rows that follow x: its value, the line's sum with it, and the prediction."""
    digits, line = facts.view.digits, facts.line
    write = coordinate_format(facts.inside.x, facts.far.x)

    def terms(x: Fraction) -> tuple[str, str]:
        times = f"× {write.factor(write.round(x))}"
        if digits.intercept_first:
            slope = f"[[slope|{digits.w.term(line.w)}]] {times}"
            return f"[[intercept|{digits.b(line.b)}]]", slope
        slope = f"[[slope|{bracketed(digits.w(line.w))}]] {times}"
        return slope, f"[[intercept|{digits.b.term(line.b)}]]"

    def result() -> str:
        x = write.round(at.value)
        return f"[[line|{PREDICTION}]] @yhat [[line|{(digits.y if x else digits.b).eq(line(x))}]]"

    given, total, answer = slot.rows((2, 3, 2))
    widest = max(width_of(" ".join(terms(x)), Size.TEXT) for x, _ in (facts.inside, facts.far))
    if widest <= total.width:
        sums = [live_text(lambda: " ".join(terms(at.value)), total, Size.FORMULA)]
    else:
        upper, lower = total.rows(2)
        sums = [
            live_text(lambda: terms(at.value)[0], upper, Size.TEXT),
            live_text(lambda: terms(at.value)[1], lower, Size.TEXT),
        ]
    return [
        live_text(lambda: f"@x {write.eq(write.round(at.value))}", given, Size.FORMULA),
        *sums,
        live_text(result, answer, Size.FORMULA),
    ]


class SlidingStep(Figure):
    """The slope's step, labelled, which starts at x = `first`. It leaves a faint copy behind."""

    def __init__(self, plot: DataPlot, facts: PredictionFacts) -> None:
        super().__init__(plot.panel, Layer.POINTERS)
        self._plot, self._line, self._run = plot, facts.line, facts.run
        self.first = Knob((facts.low + facts.high - facts.run) / 2)
        # The farthest start that leaves room for the label on its right.
        self.last = max(self.first.value, facts.high - facts.run - plot.x_scale.span / 12)
        self._home = home = self._step()
        placer, rise = LabelPlacer(plot.area, home.strokes), facts.line.w * facts.run
        self._labels = [
            (text, colour, placer.place(text, anchor, side).box.middle)
            for text, colour, anchor, side in (
                (written(facts.run), "text", home.run_middle, home.outside),
                (facts.view.digits.of_size(rise).about(rise), "slope", home.rise_middle, EAST),
            )
        ]

    def _step(self) -> SlopeStep:
        return SlopeStep(self._plot, self._line, self.first.value, self.first.value + self._run)

    def draw(self, pen: Pen) -> None:
        """Draws the run's arrow and then the rise's, each with its length."""
        step, drawn = self._step(), self.drawn.value
        with pen.faded(0.35):
            draw_elbow(pen, self._home.corners, drawn)
        draw_elbow(pen, step.corners, drawn)
        moved = np.subtract(step.start, self._home.start).tolist()
        for leg, (text, colour, at) in enumerate(self._labels):
            with pen.faded(6 * drawn - 3 * leg - 2):
                draw_on_a_plate(pen, text, beside(at, *moved), colour, self._plot.area)
