"""Small sets of dots and their lines, the two parts of ridge's cost, and charts against λ."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial

import numpy as np

from costbowl.core.facts.ridge import RidgeFacts, Trial
from costbowl.core.framing.scale import Scale
from costbowl.core.maths.dataset import Point
from costbowl.core.maths.line import Line
from costbowl.core.maths.rounding import square_root
from costbowl.core.maths.statistics.validation import TrainingSet
from costbowl.core.text.numbers import Format, eq_to, written
from costbowl.scenes.base.stage import NOTE_ROW, Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import XY, Array, Box
from costbowl.scenes.engine.knob import Knob
from costbowl.scenes.engine.lettering.typeset import width_of
from costbowl.scenes.engine.pen import DASHED, LEFT, Pen
from costbowl.scenes.parts.charts.axes import Axes
from costbowl.scenes.parts.charts.dots import draw_residuals
from costbowl.scenes.parts.charts.fan import draw_fan
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.shapes import strokes

PICKED, WILD, ERRORS, PENALTY = "slope", "warning", "gap", "rate"
_STEPS_A_STOP = 10
_BAR_HEIGHT = 56
# Lengths, and their colours.
Parts = Sequence[tuple[Fraction, str]]


def picked(plot: DataPlot, dots: Callable[[], Sequence[Point]]) -> Figure:
    """The dots of one set, large and in colour."""

    def draw(pen: Pen, drawn: float) -> None:
        centres = plot.all_at(dots())
        pen.discs(centres, 17 * drawn, "background")
        pen.discs(centres, 14 * drawn, PICKED, "picked")

    return Sketch(plot.panel, draw, Layer.MARBLE)


def misses(plot: DataPlot, dots: Sequence[Point], guess: Guess, width: float) -> Figure:
    """The errors of a moving line at these dots."""
    xs, ys = plot.all_at(dots).T

    def draw(pen: Pen, drawn: float) -> None:
        area = plot.area
        ends = np.interp(xs, (area.left, area.right), plot.edge_heights(guess.line))
        draw_residuals(pen, xs, ys, ys + (ends.clip(area.top, area.bottom) - ys) * drawn, width)

    return Sketch(plot.panel, draw, Layer.GUIDES)


def fan(plot: DataPlot, trial: Trial, position: Knob[float]) -> Figure:
    """The line of each set, at the penalty of this position. The wild ones stand out.

    `reveal()` adds them one by one, and the wild ones last.
    """
    tame = [each for each in trial.sets if each not in trial.wild_sets]
    sets = *tame, *trial.wild_sets
    plain, flat = (
        np.array([plot.edge_heights(line(each)) for each in sets])
        for line in (TrainingSet.line, lambda each: each.cost.flat_line)
    )

    def draw(pen: Pen, drawn: float) -> None:
        penalty, spreads = trial.penalty_at(position.value), (each.cost.stats.sxx for each in sets)
        kept = np.array([[float(spread / (spread + penalty))] for spread in spreads])
        heights = (flat + (plain - flat) * kept)[: round(drawn * len(kept))]
        draw_fan(pen, plot.area, heights[: len(tame)], PICKED, 0.32)
        draw_fan(pen, plot.area, heights[len(tame) :], WILD, 1, width=4)

    return Sketch(plot.panel, draw)


def slider(trial: Trial, position: Knob[float], slot: Box) -> Figure:
    """λ in large type, beside a slider that runs through the trial's stops."""
    label, track = slot.columns(2, 0)
    track, y = track.inset(left=24, right=24), slot.middle[1]

    def draw(pen: Pen, drawn: float) -> None:
        text = f"@lambda {eq_to(trial.penalty_at(position.value), 3)}"
        pen.text(text, (label.left + 4, y), Size.FORMULA, align=LEFT, room=label.width - 8)
        x = track.at(position.value / (len(trial.stops) - 1), 0)[0]
        pen.line([(track.left, y), (track.right, y)], "axis", 6)
        pen.line([(track.left, y), (x, y)], PENALTY, 10)
        pen.disc((x, y), 18, PENALTY)

    return Sketch(slot, draw, Layer.TEXT)


class Bar(Figure):
    """A named bar of one or more parts laid end to end, which follow the picture."""

    def __init__(
        self, name: str, parts: Callable[[], Parts], longest: Fraction, write: Format, slot: Box
    ) -> None:
        super().__init__(slot, z_index=Layer.TEXT)
        self._name, self._parts, self._longest, self._write = name, parts, longest, write
        self._track = slot.inset(left=4, top=NOTE_ROW + 16, right=8).split_top(_BAR_HEIGHT)[0]
        self.below = self._track.shifted(0, _BAR_HEIGHT)

    def _x_at(self, length: Fraction) -> float:
        return self._track.at(float(length / self._longest), 0)[0]

    def draw(self, pen: Pen) -> None:
        """Draws the parts, under the name and their total."""
        drawn, parts, end = Fraction(self.drawn.value), self._parts(), Fraction(0)
        for size, colour in parts:
            start, end = end, end + size
            left, right = self._x_at(start * drawn), self._x_at(end * drawn)
            pen.box(self._track._replace(left=left, right=max(right, left + 2)), colour)
        at = self._track.left, self.panel.top + NOTE_ROW / 2 + 4
        colour = parts[0][1] if len(parts) == 1 else "text"
        with pen.faded(3 * self.drawn.value):
            text = f"{self._name} {self._write.eq(end)}"
            pen.text(text, at, Size.TEXT, colour, LEFT, self._track.width, "readout")

    def mark(self, length: Fraction) -> Figure:
        """A tick across the bar at this length."""
        x, track = self._x_at(length), self._track
        ends = (x, track.top - 6), (x, track.bottom + 12)
        return strokes(self.panel, [ends], "text", 4, layer=Layer.TEXT)


def cost_bars(
    trial: Trial, position: Knob[float], guess: Guess, names: Sequence[str], panel: Box
) -> tuple[list[Bar], Figure]:
    """Bars of the steep set's squared errors, penalty and total, and a tick at the least total."""
    rows, best = trial.steep_set, trial.best_penalty

    def parts(first: int, last: int) -> Parts:
        line, strength = guess.line, trial.penalty_at(position.value)
        both = (rows.cost.sum_of_squares(line), ERRORS), (strength * line.w**2, PENALTY)
        return both[first:last]

    def total(line: Line) -> Fraction:
        return rows.cost.sum_of_squares(line) + best * line.w**2

    longest, least = max(total(rows.line()), total(rows.cost.flat_line)), total(rows.line(best))
    write = trial.view.digits.of_size(least)
    bars = [
        Bar(name, partial(parts, *which), longest, write, slot)
        for name, which, slot in zip(names, ((0, 1), (1, 2), (0, 2)), panel.rows(3), strict=True)
    ]
    return bars, bars[-1].mark(least)


def miss_bars(trial: Trial, position: Knob[float], names: Sequence[str], panel: Box) -> list[Bar]:
    """Bars of the steep set's typical miss on unseen dots: with no penalty, and as it now is."""

    def miss(position: float) -> Fraction:
        return square_root(trial.steep_set.test_error(trial.penalty_at(position)), 8)

    longest = miss(0)
    write, (above, below, _) = trial.view.digits.of_size(miss(trial.BEST_STOP)), panel.rows(3)
    return [
        Bar(names[0], lambda: [(longest, "muted")], longest, write, above),
        Bar(names[1], lambda: [(miss(position.value), ERRORS)], longest, write, below),
    ]


class MissChart(Axes):
    """The typical miss on unseen dots, against the penalty's position among the trial's stops.

    `curve` is drawn as far as `reached`, and has a bead at `position`.
    """

    def __init__(
        self, trial: Trial, position: Knob[float], names: tuple[str, str], panel: Box
    ) -> None:
        self._trial, self._position, self.reached = trial, position, Knob(0.0)
        last = len(trial.stops) - 1
        self._positions = np.arange(last * _STEPS_A_STOP + 1) / _STEPS_A_STOP
        heights = [trial.typical_miss(trial.penalty_at(each)) for each in self._positions.tolist()]
        labels = width_of(written(trial.stops[-1]), Size.TICK) / 2
        across = Scale(Fraction(-1, 5), last + Fraction(1, 5), Fraction(1))
        up = Scale.around(heights, zero_within=0)
        super().__init__(panel.inset(right=max(0, labels - 30)), across, up, *names)
        self.panel = panel
        self._path = self.all_at(zip(self._positions.tolist(), heights, strict=True))
        self.curve = Sketch(panel, self._draw_curve, Layer.LINES)

    def _x_ticks(self) -> list[tuple[Fraction, str]]:
        ticks = [(Fraction(index), written(stop)) for index, stop in enumerate(self._trial.stops)]
        widest = max(width_of(label, Size.TICK) for _, label in ticks)
        return ticks[:: 1 if widest + 10 < self.x_at(1) - self.x_at(0) else 2]

    def place(self, position: float) -> XY:
        """Where the curve is at this position."""
        x, y = (float(np.interp(position, self._positions, each)) for each in self._path.T)
        return x, y

    def _draw_curve(self, pen: Pen, drawn: float) -> None:
        reached = self.reached.value
        _draw_so_far(pen, self._path[self._positions < reached], self.place(reached), ERRORS)
        pen.disc(self.place(self._position.value), 13, ERRORS, "bead")
        if reached > self._trial.BEST_STOP:
            pen.star(self.place(self._trial.BEST_STOP), 24, kind="least miss")


class SlopeChart(Axes):
    """The ridge slope of all the rows, against the penalty. A bead follows `penalty`."""

    def __init__(
        self, facts: RidgeFacts, penalty: Knob[Fraction], names: tuple[str, str], panel: Box
    ) -> None:
        self._facts, self._penalty, self.most = facts, penalty, 3 * facts.penalties[-1]
        across = Scale.between(-self.most / 30, self.most * Fraction(21, 20), 4)
        low, high = sorted((Fraction(0), facts.line(Fraction(0)).w * Fraction(11, 10)))
        super().__init__(panel, across, Scale.between(low, high, 4), *names)
        penalties = [self.most * step / 60 for step in range(61)]
        self._path = self.all_at((each, facts.line(each).w) for each in penalties)
        self.curve = Sketch(panel, self._draw_curve, Layer.LINES)

    def _draw_curve(self, pen: Pen, drawn: float) -> None:
        penalty, area = self._penalty.value, self.area
        x, y = self.at(penalty, self._facts.line(penalty).w)
        pen.line(self._path, pen.dimmed("slope", 0.3), 3)
        _draw_so_far(pen, self._path[self._path[:, 0] < x], (x, y), "slope")
        pen.line([(area.left, y), (x, y), (x, area.bottom)], "muted", 2, DASHED)
        pen.disc((x, y), 13, "slope", "bead")


def _draw_so_far(pen: Pen, passed: Array, end: XY, colour: str) -> None:
    pen.line(np.vstack([passed, [end]]), colour, 5)
