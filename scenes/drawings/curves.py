"""What Curves draws: a parabola that bends, its cost against the bend, and what it gains."""

from fractions import Fraction

import numpy as np

from costbowl.core.facts.curves import CurvesFacts
from costbowl.core.maths.rounding import magnitude
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import (
    DIGITS,
    Format,
    bracketed,
    equals_sign,
    exact_format,
    fewest_digits,
)
from costbowl.core.text.punctuation import labelled
from costbowl.core.text.wording import rough_percentage
from costbowl.scenes.base.stage import NOTE_ROW, Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import XY, Array, Box
from costbowl.scenes.engine.knob import Knob, mix
from costbowl.scenes.engine.lettering.typeset import width_of
from costbowl.scenes.engine.pen import DASHED, LEFT, RIGHT, Pen
from costbowl.scenes.parts.charts.axes import Axes
from costbowl.scenes.parts.charts.curve_plot import CurvePlot, parts_within
from costbowl.scenes.parts.charts.dots import draw_residuals
from costbowl.scenes.parts.charts.labels import draw_on_a_plate
from costbowl.scenes.parts.charts.parabola import MARBLE_RADIUS
from costbowl.scenes.parts.text.formula import Formula

say = messages("Curves", gain='a share of the squared errors, such as "about 74%"')

LINE, CURVE = say("line", "line"), say("curve", "curve")
_STEPS, _BAR_HEIGHT = 80, 34
_MOST_IN_FULL, _MOST_DIGITS = 8, 12


class BendingPlot(CurvePlot):
    """The dots, with the best parabola for `bend`. Turn `best` to bend the dots themselves."""

    def __init__(self, facts: CurvesFacts, panel: Box) -> None:
        super().__init__(facts.view, panel)
        self._own, self._unit = facts.bending.best, facts.plain_bend
        self.bend, self.best = Knob(Fraction(0)), Knob(self._own)
        self._straight = self.heights(facts.bending.line)
        plain = self.rises(facts.bending.with_bend(self._unit))
        self._lift = plain - self.rises(facts.bending.line)
        self._samples = [facts.view.points.index(dot) for dot in facts.samples]
        self.curve = Sketch(panel, self._draw_curve, Layer.LINES)
        self.errors = Sketch(panel, self._draw_errors, Layer.GUIDES)
        self.straight = Sketch(panel, self._draw_straight, Layer.LINES - 0.1)
        self.rings = Sketch(panel, self._draw_rings, Layer.MARBLE)
        self.predicted = Sketch(panel, self._draw_predicted, Layer.MARBLE)

    @property
    def centres(self) -> Array:
        """Where each dot is on the frame, as the dots are now bent."""
        lifts = self.at_dots(self._lift) * float((self.best.value - self._own) / self._unit)
        return super().centres - np.outer(lifts, (0, 1))

    @property
    def _heights(self) -> Array:
        return self._straight - self._lift * float(self.bend.value / self._unit)

    def _draw_curve(self, pen: Pen, drawn: float) -> None:
        self.draw_curve(pen, self._heights, drawn=drawn)

    def _draw_straight(self, pen: Pen, drawn: float) -> None:
        self.draw_curve(pen, self._straight, "muted", 3, drawn)

    def _draw_errors(self, pen: Pen, drawn: float) -> None:
        (xs, ys), ends = self.centres.T, self.on_curve(self._heights)[:, 1]
        with pen.faded(self._strength**2):
            draw_residuals(pen, xs, ys, ys + (ends - ys) * drawn, self.gap_width)

    def _draw_rings(self, pen: Pen, drawn: float) -> None:
        for x, y in self.centres[self._samples].tolist():
            for colour, width in (("background", 9), ("mean", 4)):
                pen.ring((x, y), (self.dot_radius + 8) * drawn, colour, width)

    def _draw_predicted(self, pen: Pen, drawn: float) -> None:
        points = self.on_curve(self._heights)[self._samples]
        points = points[(points[:, 1] > self.area.top) & (points[:, 1] < self.area.bottom)]
        pen.discs(points, 15 * drawn, "background")
        pen.discs(points, 12 * drawn, "line")


def in_order(facts: CurvesFacts, terms: list[str]) -> list[str]:
    """Terms, given from the constant up, in the order in which the notation writes them."""
    return terms if facts.view.digits.intercept_first else terms[::-1]


def model(facts: CurvesFacts, degree: int) -> str:
    """Markup of the line's or the parabola's formula, in symbols."""
    terms = in_order(facts, ["@b", "@w[[x|@x]]", "@wtwo[[square|@x^2]]"][: degree + 1])
    return f"$@yhat = {' + '.join(terms)}$"


def equation(facts: CurvesFacts, bend: Knob[Fraction], slot: Box) -> Figure:
    """The numbers of the parabola that has this bend, to follow its formula.

    Where they need more digits than fit, as with timestamps, it is the bend alone.
    """
    formats, roles = facts.weight_formats, ("intercept", "slope", "second")

    def numbers(value: Fraction) -> str:
        weights, terms = facts.bending.with_bend(value).coefficients, []
        for write, weight, role, of in zip(formats, weights, roles, ("", "@x", "@x²"), strict=True):
            sign, size = write.term(weight).split(" ", 1)
            terms.append(f"{sign} [[{role}|{bracketed(size)}]]{of}")
        first, *others = in_order(facts, terms)
        is_exact = all(write.is_exact(each) for write, each in zip(formats, weights, strict=True))
        return " ".join([equals_sign(is_exact), first.replace(" ", "", 1).lstrip("+"), *others])

    fits = all(width_of(numbers(each), Size.HEADING) <= slot.width for each in facts.tried_bends)
    write_bend = facts.view.digits.of_size(facts.tried_bends[1] - facts.bending.best)

    def draw(pen: Pen, drawn: float) -> None:
        text = numbers(bend.value) if fits else f"@wtwo {write_bend.eq(bend.value)}"
        at = slot.at(0 if fits else 0.1, 0.5)
        pen.text(text, at, Size.HEADING, align=LEFT, room=slot.width, kind="readout")

    return Sketch(slot.grown(4), draw, Layer.TEXT)


class SampleRows:
    """Three ways to write the sample dots, a row for each: x, its square, and the prediction."""

    def __init__(self, facts: CurvesFacts) -> None:
        self._facts, self._xs = facts, [dot.x for dot in facts.samples]
        self._squares = [x * x for x in self._xs]

    def inputs(self, slot: Box) -> list[Formula]:
        """Rows such as 'x = 0.5'."""
        return self._column([f"@x {write.eq(x, 'x')}" for x, write in _legible(self._xs)], slot)

    def squares(self, slot: Box) -> list[Formula]:
        """Rows such as 'x² = 0.25'."""
        rows = [f"@x² {write.eq(each, 'square')}" for each, write in _legible(self._squares)]
        return self._column(rows, slot)

    def sums(self, slot: Box) -> list[Formula]:
        """Rows such as 'ŷ = w₂ × 0.25 + w × 0.5 + b', or shorter ones if those do not fit."""

        def written(start: str, most: int) -> list[str]:
            xs, squares = (
                [write.factor(each) for each, write in _legible(values, most)]
                for values in (self._xs, self._squares)
            )
            rows = (
                ["@b", f"@w × [[x|{x}]]", f"@wtwo × [[square|{square}]]"]
                for x, square in zip(xs, squares, strict=True)
            )
            return [start + " + ".join(in_order(self._facts, row)) for row in rows]

        def fit(rows: list[str]) -> bool:
            return all(width_of(row, Size.NOTE) <= slot.width for row in rows)

        ways = written("@yhat = ", _MOST_DIGITS), written("", _MOST_DIGITS)
        return self._column(next(filter(fit, ways), written("", DIGITS)), slot)

    def _column(self, rows: list[str], slot: Box) -> list[Formula]:
        places = zip(rows, slot.rows(len(rows)), strict=True)
        return [Formula(row, place, Size.HEADING, LEFT) for row, place in places]


def _legible(values: list[Fraction], most: int = _MOST_DIGITS) -> list[tuple[Fraction, Format]]:
    """Each value with a format: in full if it is short, or else with digits to tell them apart."""

    def formats(extra: int) -> list[Format]:
        full = (exact_format(each, most=min(most, _MOST_IN_FULL)) for each in values)
        return [
            write if write.is_exact(each) else Format.significant(each, DIGITS + extra)
            for each, write in zip(values, full, strict=True)
        ]

    def tell_apart(found: list[Format]) -> bool:
        return len(set(map(Format.round, found, values))) == len(set(values))

    return list(zip(values, fewest_digits(formats, tell_apart, most - DIGITS), strict=True))


class BendChart(Axes):
    """J against the bend. `bowl` runs over the bends in `traced`, and on to the marble's."""

    def __init__(self, facts: CurvesFacts, plot: BendingPlot, panel: Box) -> None:
        names = say("bend", "[[second|bend]] @wtwo"), say("cost", "[[cost|cost]] @J")
        super().__init__(panel, *facts.cost_scales, *names)
        self._facts, self._bend, self._best = facts, plot.bend, plot.best
        self.traced = Knob((Fraction(0), Fraction(0)))
        self.bowl = Sketch(panel, self._draw_bowl, Layer.LINES)
        self.marble = Sketch(panel, self._draw_marble, Layer.MARBLE, body_kind="marble")
        self.star = Sketch(panel, self._draw_star, Layer.POINTERS)
        self.line_mark = Sketch(panel, self._draw_line_mark, Layer.MEASURES)

    def _point(self, bend: Fraction) -> XY:
        return self.at(bend, self._facts.cost(bend, self._best.value))

    def _draw_bowl(self, pen: Pen, drawn: float) -> None:
        bends = *self.traced.value, self._bend.value
        low, high = min(bends), max(bends)
        start, middle, end = np.array([self._point(at) for at in (low, (low + high) / 2, high)])
        terms = np.array([middle, (end - start) / 2, (end + start) / 2 - middle])
        path = np.vander(np.linspace(-1, 1, _STEPS), 3, increasing=True) @ terms
        pen.lines(parts_within(path, self.area), "cost", 5, kind="bowl")

    def _draw_marble(self, pen: Pen, drawn: float) -> None:
        x, y = self._point(self._bend.value)
        top = mix(self.area.bottom, y, drawn)
        with pen.faded(0.7):
            pen.line([(x, top), (x, self.area.bottom)], "line", 2, (5, 6))
        pen.ball((x, top), MARBLE_RADIUS * min(1, 4 * drawn), "line")

    def _draw_star(self, pen: Pen, drawn: float) -> None:
        x, y = self._point(self._best.value)
        pen.star((x, y + MARBLE_RADIUS), 16 * drawn)

    def _draw_line_mark(self, pen: Pen, drawn: float) -> None:
        (x, y), area = self._point(Fraction(0)), self.area
        pen.line([(x, area.bottom), (x, mix(area.bottom, area.top, drawn))], "muted", 3, DASHED)
        pen.disc((x, y), 10 * drawn, "muted")
        with pen.faded(4 * drawn - 3):
            draw_on_a_plate(pen, LINE, (x, area.top), "muted", area)


def r_squared_readouts(facts: CurvesFacts, bend: Knob[Fraction], panel: Box) -> Figure:
    """R² of the line, over that of the curve with this bend."""
    bending, write = facts.bending, facts.r_squared_format

    def draw(pen: Pen, drawn: float) -> None:
        looks = (LINE, "muted", Fraction(0)), (CURVE, "line", bend.value)
        for (name, colour, at), row in zip(looks, panel.rows(3)[1:], strict=True):
            text = labelled(name, f"@Rsquared {write.eq(bending.r_squared(at, bending.best))}")
            pen.text(text, row.at(0, 0.5), Size.HEADING, colour, LEFT, kind="readout")

    return Sketch(panel.grown(4), draw, Layer.TEXT)


def percentage(gain: Fraction) -> str:
    """Markup of a share, to two digits, or a few more if it would otherwise read as 100%."""
    return rough_percentage(gain, min(max(2, -magnitude(1 - gain)), 6))


class ErrorBars(Figure):
    """The line's squared errors as a whole bar, and the curve's as a share of it.

    Turn `removed` to 1 to take from the second bar what the best bend removes.
    """

    def __init__(self, facts: CurvesFacts, best: Knob[Fraction], panel: Box) -> None:
        super().__init__(panel.grown(4), z_index=Layer.TEXT)
        self._bending, self._best, self.removed = facts.bending, best, Knob(0.0)
        self._rows = panel.rows(2, 12)

    def draw(self, pen: Pen) -> None:
        """Draws each bar under its name, with an outline round the part that has gone."""
        drawn, removed, best = self.drawn.value, self.removed.value, self._best.value
        whole = self._bending.squares(Fraction(0), best)
        gain = 1 - self._bending.least_squares / whole if whole else Fraction(0)
        bars = (
            (say("line_squares", "the line's squared errors"), "muted", 1.0),
            (say("curve_squares", "the curve's"), "line", 1 - float(gain) * removed),
        )
        with pen.faded(4 * drawn):
            for (name, colour, share), row in zip(bars, self._rows, strict=True):
                label, track, _ = row.split_top(NOTE_ROW + 8, _BAR_HEIGHT)
                pen.text(name, label.at(0, 0.45), Size.TEXT, colour, LEFT)
                pen.box(track, None, "axis", 2)
                right = track.at(share * drawn * bool(whole), 0)[0]
                pen.box(track._replace(right=right), colour, kind="bar")
        with pen.faded(3 * removed - 2):
            text = (
                say("removed_little", "under 1% removed")
                if 0 < 100 * gain < 1
                else say("removed", "{gain} removed", gain=percentage(gain))
            )
            pen.text(text, label.at(1, 0.45), Size.TEXT, "text", RIGHT, kind="readout")
