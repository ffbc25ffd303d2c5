"""Recap's short forms of earlier pictures. Most are drawn twice: large, and in the gallery."""

from collections.abc import Callable
from fractions import Fraction

import numpy as np

from costbowl.core.facts.recap import Overfit
from costbowl.core.framing.judging import interval_format
from costbowl.core.maths.line import Line
from costbowl.core.maths.statistics.inference import SlopeInterval
from costbowl.core.text.numbers import written
from costbowl.scenes.base.stage import GUTTER, PAGE, ROW, TEXT_ROW, Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Box, beside
from costbowl.scenes.engine.knob import mix
from costbowl.scenes.engine.lettering.typeset import width_of
from costbowl.scenes.engine.pen import DASHED, LEFT, RIGHT, Pen
from costbowl.scenes.parts.charts.dots import draw_dots, draw_residuals
from costbowl.scenes.parts.charts.findings import draw_outline
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.charts.slope_step import SlopeStep
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.text.formula import OVERHANG

# The room on a plot of chances beyond 0% and 100%, and the score whose S is level at 50%.
CHANCE_ROOM, EVEN_ODDS = Fraction(1, 10), Line(Fraction(0), Fraction(0))


def bar(slot: Box, name: str, share: Callable[[], float], value: Callable[[], str]) -> Figure:
    """A bar that fills a share of the slot's width, with a name above and a value below."""
    above, body, below = slot.split_top(TEXT_ROW, ROW, TEXT_ROW)[:3]

    def draw(pen: Pen, drawn: float) -> None:
        with pen.faded(4 * drawn):
            pen.text(name, above.at(0, 0.5), Size.TEXT, align=LEFT, room=slot.width)
            pen.line([body.at(0, -0.1), body.at(0, 1.1)], "axis", 2)
            pen.box(body, None, "grid", 2)
            filled = body._replace(right=body.at(drawn * min(1, share()), 0)[0])
            pen.box(filled, "gap", "gap", 2, 0.45, "bar")
        with pen.faded(4 * drawn - 3):
            at = below.at(0, 0.5)
            pen.text(value(), at, Size.HEADING, align=LEFT, room=slot.width, kind="readout")

    return Sketch(slot.grown(OVERHANG), draw, Layer.TEXT)


def step_labels(plot: DataPlot, step: SlopeStep, run: Fraction, rise: Fraction) -> Figure:
    """The sizes of a step's run and rise, beside its arrows."""
    placer, write = plot.labels(*step.strokes), plot.view.digits.of_size(rise or run)
    labels = [
        placer.place(f"+{written(run)}", step.run_middle, step.outside),
        placer.place("+" * (rise > 0) + write(rise), step.rise_middle, colour="slope"),
    ]

    def draw(pen: Pen, drawn: float) -> None:
        with pen.faded(drawn):
            for label in labels:
                label.draw(pen)

    return Sketch(plot.panel, draw, Layer.CALLOUTS)


def residual_plot(plot: DataPlot, line: Line, area: Box, panel: Box = PAGE) -> Figure:
    """The residuals about a level line across `area`. `reveal()` carries them from the plot."""
    (xs, ys), on_line = plot.centres.T, plot.predictions(line)
    residuals = ys - on_line
    zoom = 0.45 * area.height / np.abs(residuals).max()
    across = area.left + (xs - plot.area.left) * area.width / plot.area.width
    level = area.middle[1]
    ends = np.array(plot.ends_of(line))
    flat = np.array([area.at(0, 0.5), area.at(1, 0.5)])

    def draw(pen: Pen, drawn: float) -> None:
        x, foot = xs + (across - xs) * drawn, on_line + (level - on_line) * drawn
        y = foot + residuals * mix(1, zoom, drawn)
        pen.line(ends + (flat - ends) * drawn, "line", 5)
        draw_residuals(pen, x, y, foot, plot.gap_width)
        draw_dots(pen, np.column_stack([x, y]), plot.dot_radius, 1)

    return Sketch(panel, draw, Layer.DOTS)


def interval_axis(slot: Box, interval: SlopeInterval, guess: Guess) -> Figure:
    """A number line of slopes with 0 and the interval on it, and a bead at the guess's slope."""
    low, high = min(interval.low, Fraction(0)), max(interval.high, Fraction(0))
    texts = [interval_format(interval).fixed(end) for end in (interval.low, interval.high)]
    # Each end's label stands outside the interval, so the axis leaves that much room.
    left, right = (width_of(text, Size.TEXT) + GUTTER for text in texts)
    inner = slot.inset(left=left, right=right)

    def at(slope: Fraction) -> tuple[float, float]:
        return inner.at(float((slope - low) / (high - low)), 0.5)

    low_right, high_left = at(interval.low)[0] - 8, at(interval.high)[0] + 8

    def draw(pen: Pen, drawn: float) -> None:
        zero = at(Fraction(0))
        with pen.faded(4 * drawn):
            pen.line([slot.at(0, 0.5), slot.at(1, 0.5)], "axis", 3)
            pen.line([beside(zero, down=-22), beside(zero, down=34)], "text", 3, DASHED)
            pen.text("0", beside(zero, down=64), Size.TEXT)
        ends = [at(interval.centre + side * interval.margin * Fraction(drawn)) for side in (-1, 1)]
        pen.line(ends, "slope", 12)
        with pen.faded(4 * drawn - 3):
            y = slot.middle[1] - 52
            pen.text(texts[0], (low_right, y), Size.TEXT, "slope", RIGHT)
            pen.text(texts[1], (high_left, y), Size.TEXT, "slope", LEFT)
        if interval.low <= guess.line.w <= interval.high:
            pen.disc(at(guess.line.w), 14, "line")

    return Sketch(slot.grown(OVERHANG), draw, Layer.MEASURES)


class OverfitCurve:
    """The dots that were `seen`, the `curve` through them, and its `miss` of another."""

    def __init__(self, plot: DataPlot, overfit: Overfit) -> None:
        radius, area = max(plot.dot_radius, min(10, plot.area.width / 70)), plot.area
        seen, (x, y) = plot.all_at(overfit.seen), plot.at(*overfit.unseen)
        path = plot.all_at(overfit.path)
        end = min(area.bottom, max(area.top, plot.y_at(overfit.curve(overfit.unseen.x))))

        def draw_miss(pen: Pen, drawn: float) -> None:
            pen.line([(x, y), (x, mix(y, end, drawn))], "gap", 6, kind="miss")
            with pen.faded(4 * drawn):
                pen.disc((x, y), radius, "data")
                pen.ring((x, y), radius + 7, "text", 3)

        self.seen = Sketch(plot.panel, lambda pen, _: pen.discs(seen, radius, "data"), Layer.DOTS)
        self.curve = Sketch(
            plot.panel, lambda pen, drawn: draw_outline(pen, [path], area, drawn), Layer.LINES
        )
        self.miss = Sketch(plot.panel, draw_miss, Layer.MARBLE)
