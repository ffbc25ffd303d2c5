"""What Curves draws: a parabola that bends, and its cost and errors against the bend."""

from collections.abc import Callable
from fractions import Fraction

import numpy as np

from costbowl.core.facts.curves import CurvesFacts, Held
from costbowl.core.framing.sample import evenly_ranked
from costbowl.core.maths.dataset import Point
from costbowl.core.maths.polynomial import Polynomial
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import (
    DIGITS,
    Format,
    bracketed,
    equals_sign,
    exact_format,
)
from costbowl.core.text.punctuation import labelled
from costbowl.scenes.base.stage import ROW, Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import XY, Array, Box, between
from costbowl.scenes.engine.knob import Knob, mix, stagger
from costbowl.scenes.engine.lettering.typeset import width_of
from costbowl.scenes.engine.pen import DASHED, LEFT, Pen
from costbowl.scenes.parts.charts.axes import Axes
from costbowl.scenes.parts.charts.curve_plot import CurvePlot, parts_within
from costbowl.scenes.parts.charts.dots import draw_residuals
from costbowl.scenes.parts.charts.labels import draw_on_a_plate
from costbowl.scenes.parts.charts.parabola import MARBLE_RADIUS
from costbowl.scenes.parts.text.formula import Formula

say = messages("Curves", term="the formula of the squared term")

LINE, CURVE = say("line", "line"), say("curve", "curve")
BEND = say("bend", "[[second|bend]] @wtwo")
_STEPS, _MOST_IN_FULL, _MOST_BOWLS = 80, 8, 12


class BendingPlot(CurvePlot):
    """The dots, with the best parabola for `bend`. Turn `best` to bend the dots themselves.

    `extra` adds to the weight of x² alone, with w and b held still.
    """

    def __init__(self, facts: CurvesFacts, panel: Box) -> None:
        super().__init__(facts.view, panel)
        self._own, self._unit = facts.bending.best, facts.plain_bend
        self.bend, self.best = Knob(Fraction(0)), Knob(self._own)
        self._straight = self.heights(facts.bending.line)
        plain = self.rises(facts.bending.with_bend(self._unit))
        self._lift = plain - self.rises(facts.bending.line)
        self.extra, self._reach = Knob(Fraction(0)), facts.held.reach
        self._square = self.rises(Polynomial((Fraction(0), Fraction(0), self._reach)))
        self._followed = facts.view.points.index(facts.dot)
        self.curve = Sketch(panel, self._draw_curve, Layer.LINES)
        self.errors = Sketch(panel, self._draw_errors, Layer.GUIDES)
        self.straight = Sketch(panel, self._draw_straight, Layer.LINES - 0.1)
        self.followed = Sketch(panel, self._draw_followed, Layer.MARBLE)

    @property
    def centres(self) -> Array:
        """Where each dot is on the frame, as the dots are now bent."""
        lifts = self.at_dots(self._lift) * float((self.best.value - self._own) / self._unit)
        return super().centres - np.outer(lifts, (0, 1))

    @property
    def _heights(self) -> Array:
        refitted = self._straight - self._lift * float(self.bend.value / self._unit)
        return refitted - self._square * float(self.extra.value / self._reach)

    def _draw_curve(self, pen: Pen, drawn: float) -> None:
        self.draw_curve(pen, self._heights, drawn=drawn)

    def _draw_straight(self, pen: Pen, drawn: float) -> None:
        self.draw_curve(pen, self._straight, "muted", 3, drawn)

    def _draw_errors(self, pen: Pen, drawn: float) -> None:
        (xs, ys), ends = self.centres.T, self.on_curve(self._heights)[:, 1]
        with pen.faded(self._strength**2):
            draw_residuals(pen, xs, ys, ys + (ends - ys) * drawn, self.gap_width)

    def _draw_followed(self, pen: Pen, drawn: float) -> None:
        """A ring round the followed dot, with its error and its prediction."""
        (x, y), end = self.centres[self._followed], self.on_curve(self._heights)[self._followed, 1]
        pen.line([(x, y), (x, mix(y, end, drawn))], "gap", 7)
        for colour, width in (("background", 9), ("mean", 4)):
            pen.ring((x, y), (self.dot_radius + 8) * drawn, colour, width)
        if self.area.top < end < self.area.bottom:
            pen.disc((x, end), 11 * drawn, "line")


def in_order(facts: CurvesFacts, terms: list[str]) -> list[str]:
    """Terms, given from the constant up, in the order in which the notation writes them."""
    return terms if facts.view.digits.intercept_first else terms[::-1]


def model(facts: CurvesFacts, degree: int) -> str:
    """Markup of the line's or the parabola's formula, in symbols."""
    terms = in_order(facts, ["@b", "@w[[x|@x]]", "@wtwo[[square|@x^2]]"][: degree + 1])
    return f"$@yhat = {' + '.join(terms)}$"


def equation(facts: CurvesFacts, slot: Box) -> Figure:
    """The numbers of the best parabola, to follow its formula.

    Where they need more digits than fit, as with timestamps, it is the bend alone.
    """
    formats, roles = facts.weight_formats, ("intercept", "slope", "second")
    weights, terms = facts.bending.curve.coefficients, []
    for write, weight, role, of in zip(formats, weights, roles, ("", "@x", "@x²"), strict=True):
        sign, size = write.term(weight).split(" ", 1)
        terms.append(f"{sign} [[{role}|{bracketed(size)}]]{of}")
    first, *others = in_order(facts, terms)
    is_exact = all(write.is_exact(each) for write, each in zip(formats, weights, strict=True))
    text = " ".join([equals_sign(is_exact), first.replace(" ", "", 1).lstrip("+"), *others])
    if width_of(text, Size.HEADING) > slot.width:
        return bend_readout(facts, Knob(facts.bending.best), slot.inset(left=slot.width / 10))
    return Formula(text, slot, Size.HEADING, LEFT)


def bend_readout(facts: CurvesFacts, bend: Knob[Fraction], slot: Box) -> Figure:
    """The weight of x², as it changes."""
    write = facts.view.digits.of_size(facts.tried_bends[1] - facts.bending.best)

    def draw(pen: Pen, drawn: float) -> None:
        text = f"@wtwo {write.eq(bend.value)}"
        pen.text(text, slot.at(0, 0.5), Size.HEADING, align=LEFT, room=slot.width, kind="readout")

    return Sketch(slot.grown(4), draw, Layer.TEXT)


def square_term(facts: CurvesFacts, bend: Knob[Fraction], panel: Box) -> Figure:
    """The shape of the new term alone, on a pair of bare axes through 0."""
    name, area = panel.split_top(ROW)
    area, across = area.inset(60, 10, 60, 20), np.linspace(-1, 1, _STEPS)
    x, y = area.middle

    def draw(pen: Pen, drawn: float) -> None:
        title = say("term", "the new term, {term}", term="$@wtwo[[square|@x^2]]$")
        pen.text(title, name.middle, Size.HEADING, room=name.width)
        pen.lines([[(area.left, y), (area.right, y)], [(x, area.top), (x, area.bottom)]], "axis", 2)
        pen.text("@x", (area.right + 28, y), Size.LABEL)
        rise = 0.45 * area.height * float(bend.value / facts.first_bend)
        pen.line(
            np.column_stack([x + 0.4 * area.width * across, y - rise * across**2]), "second", 6
        )

    return Sketch(panel, draw, Layer.LINES)


def prediction(facts: CurvesFacts, slot: Box) -> Formula:
    """The followed dot's prediction, such as 'ŷ = w₂ × 0.25 + w × 0.5 + b'."""

    def written(most: int) -> str:
        x, square = (_legible(each, most).factor(each) for each in (facts.dot.x, facts.dot.x**2))
        terms = ["@b", f"@w × [[mean|{x}]]", f"@wtwo × [[mean|{square}]]"]
        return "@yhat = " + " + ".join(in_order(facts, terms))

    fits = width_of(written(_MOST_IN_FULL), Size.NOTE) <= slot.width
    return Formula(written(_MOST_IN_FULL if fits else DIGITS), slot, Size.HEADING, LEFT)


def inputs(facts: CurvesFacts, slot: Box) -> list[Formula]:
    """The followed dot's x, over its square."""
    values = ("@x", facts.dot.x), ("@x²", facts.dot.x**2)
    texts = (f"{name} {_legible(each, _MOST_IN_FULL).eq(each, 'mean')}" for name, each in values)
    rows = zip(texts, slot.rows(2), strict=True)
    return [Formula(text, row, Size.HEADING, LEFT) for text, row in rows]


def _legible(value: Fraction, most: int) -> Format:
    """A format that writes a value in full if it has at most so many digits, or else rounds it."""
    full = exact_format(value, most=most)
    return full if full.is_exact(value) else Format.significant(value, DIGITS)


def _parabola(start: XY, middle: XY, end: XY) -> Array:
    """The path through three points that are evenly spaced across the frame."""
    first, centre, last = np.array([start, middle, end])
    terms = np.array([centre, (last - first) / 2, (last + first) / 2 - centre])
    path: Array = np.vander(np.linspace(-1, 1, _STEPS), 3, increasing=True) @ terms
    return path


class BendChart(Axes):
    """J against the bend. `bowl` runs over the bends in `traced`, and on to the marble's."""

    def __init__(self, facts: CurvesFacts, plot: BendingPlot, panel: Box) -> None:
        super().__init__(panel, *facts.cost_scales, BEND, say("cost", "[[cost|cost]] @J"))
        self._facts, self._bend, self._best = facts, plot.bend, plot.best
        self.traced = Knob((Fraction(0), Fraction(0)))
        self.bowl = Sketch(panel, self._draw_bowl, Layer.LINES)
        self.marble = Sketch(panel, self._draw_marble, Layer.MARBLE, body_kind="marble")
        self.line_mark = Sketch(panel, self._draw_line_mark, Layer.MEASURES)

    def _point(self, bend: Fraction) -> XY:
        return self.at(bend, self._facts.cost(bend, self._best.value))

    def _draw_bowl(self, pen: Pen, drawn: float) -> None:
        bends = *self.traced.value, self._bend.value
        low, high = min(bends), max(bends)
        path = _parabola(*(self._point(at) for at in (low, (low + high) / 2, high)))
        pen.lines(parts_within(path, self.area), "cost", 5, kind="bowl")

    def _draw_marble(self, pen: Pen, drawn: float) -> None:
        x, y = self._point(self._bend.value)
        top = mix(self.area.bottom, y, drawn)
        with pen.faded(0.7):
            pen.line([(x, top), (x, self.area.bottom)], "line", 2, (5, 6))
        pen.ball((x, top), MARBLE_RADIUS * min(1, 4 * drawn), "line")

    def _draw_line_mark(self, pen: Pen, drawn: float) -> None:
        x, area = self.x_at(0), self.area
        pen.line([(x, area.bottom), (x, mix(area.bottom, area.top, drawn))], "muted", 3, DASHED)
        with pen.faded(4 * drawn - 3):
            draw_on_a_plate(pen, LINE, (x, area.top), "muted", area)


def r_squared_readouts(facts: CurvesFacts, plot: BendingPlot, panel: Box) -> Figure:
    """R² of the line, over that of the curve with this bend."""
    bending, write = facts.bending, facts.r_squared_format

    def draw(pen: Pen, drawn: float) -> None:
        looks = (LINE, "muted", Fraction(0)), (CURVE, "line", plot.bend.value)
        for (name, colour, at), row in zip(looks, panel.rows(2), strict=True):
            text = labelled(name, f"@Rsquared {write.eq(bending.r_squared(at, plot.best.value))}")
            pen.text(text, row.at(0, 0.5), Size.HEADING, colour, LEFT, row.width, "readout")

    return Sketch(panel.grown(4), draw, Layer.TEXT)


class ErrorChart:
    """The followed dot's error against the bend, on `errors`, or its square, on `squares`.

    w and b are held, and the bend is `extra` more than theirs.
    `trace` runs from the least bend to `reached`, and `squared` takes it from one to the other.
    `bowls` are the other dots' squared errors, and `averaged` draws them into their mean.
    `faint_bowls` stay where they were.
    """

    def __init__(self, held: Held, extra: Knob[Fraction], panel: Box) -> None:
        across, errors, squares = held.scales
        name = say("bend_change", "change in @wtwo") if held.origin else BEND
        self.errors = Axes(panel, across, errors, name, say("error", "this dot's [[gap|error]]"))
        self.squares = Axes(panel, across, squares, name, say("squared", "squared error"))
        low, high = held.bends
        self._held, self._extra, self._bends = held, extra, (low, held.middle, high)
        self.reached, self.squared, self.averaged = Knob(low), Knob(0.0), Knob(0.0)
        dots = list(held.view.points)
        self._bowls = [self._bowl(dot) for dot in evenly_ranked(dots, min(len(dots), _MOST_BOWLS))]
        self._mean = self._on_squares(held.mean_square)
        self.trace = Sketch(panel, self._draw_trace, Layer.LINES)
        self.tip = Sketch(panel, self._draw_tip, Layer.MARBLE)
        self.bowls = Sketch(panel, self._draw_bowls, Layer.GUIDES)
        self.faint_bowls = Sketch(panel, self._draw_faint_bowls, Layer.GUIDES)
        self.mean = Sketch(panel, self._draw_mean, Layer.MEASURES)

    def _bowl(self, dot: Point) -> Array:
        return self._on_squares(lambda bend: self._held.error(dot, bend) ** 2)

    def _on_squares(self, square: Callable[[Fraction], Fraction]) -> Array:
        origin = self._held.origin
        return _parabola(*(self.squares.at(at - origin, square(at)) for at in self._bends))

    def _point(self, bend: Fraction) -> XY:
        error = self._held.error(self._held.dot, bend)
        across = bend - self._held.origin
        ends = self.errors.at(across, error), self.squares.at(across, error**2)
        return between(*ends, self.squared.value)

    def _draw_trace(self, pen: Pen, drawn: float) -> None:
        low, high = self._bends[0], self.reached.value
        path = _parabola(*(self._point(at) for at in (low, (low + high) / 2, high)))
        pen.line(path, "gap", 6, kind="error")

    def _draw_tip(self, pen: Pen, drawn: float) -> None:
        at = self._point(self._held.middle + self._extra.value)
        pen.disc(at, 10, "gap")
        pen.ring(at, 18, "mean", 4)

    def _draw_bowls(self, pen: Pen, drawn: float) -> None:
        for index, bowl in enumerate(self._bowls):
            path = bowl + (self._mean - bowl) * self.averaged.value
            with pen.faded(0.7 * stagger(drawn, index, len(self._bowls))):
                pen.lines(parts_within(path, self.squares.area), "gap", 3)

    def _draw_faint_bowls(self, pen: Pen, drawn: float) -> None:
        with pen.faded(0.35):
            for bowl in self._bowls:
                pen.lines(parts_within(bowl, self.squares.area), "gap", 2)

    def _draw_mean(self, pen: Pen, drawn: float) -> None:
        pen.line(self._mean, "cost", 8, kind="bowl")
