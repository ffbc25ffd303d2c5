"""What only Logistic draws: the sorting into yes and no, the line that bends, and its score."""

from collections.abc import Callable
from fractions import Fraction
from math import copysign

import numpy as np

from costbowl.core.framing.sample import evenly_ranked
from costbowl.core.framing.scale import Scale
from costbowl.core.maths.line import Line
from costbowl.core.maths.logistic import sigmoid
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import Format
from costbowl.core.text.wording import roughly
from costbowl.scenes.base.stage import Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Array, Box, clip_segment
from costbowl.scenes.engine.knob import Knob
from costbowl.scenes.engine.lettering.typeset import width_of
from costbowl.scenes.engine.pen import DASHED, LEFT, RIGHT, Pen, blend
from costbowl.scenes.parts.charts.axes import Axes
from costbowl.scenes.parts.charts.chance_plot import OUTCOME_COLOURS, SCORE_KEY, ChancePlot
from costbowl.scenes.parts.charts.labels import draw_on_a_plate
from costbowl.scenes.parts.guess import Guess

say = messages("Logistic", percent='a chance, such as "100%"')

_MOST_PULLS = 40
_FINE = np.linspace(0, 1, 601)
_WHOLE, _TENTHS = Format(0), Format(-1)
_SCORES = Scale(Fraction(-7), Fraction(7), Fraction(2))
# The scores whose chances are written beside the chart, and the room that they take.
_RULED, _RULER = (-4, -2, 0, 2, 4), 104


class SortingDots(Figure):
    """The dots, which take their outcome's colour (`coloured`) and fly to 0% or 100% (`flown`)."""

    def __init__(self, plot: ChancePlot, origins: Array) -> None:
        super().__init__(plot.panel, z_index=Layer.DOTS)
        self._plot, self._origins = plot, origins
        self.coloured, self.flown = Knob(0.0), Knob(0.0)

    def draw(self, pen: Pen) -> None:
        """Draws the dots where they are now."""
        plot, share = self._plot, self.coloured.value
        colours = [blend(pen.rgb("data"), pen.rgb(role), share) for role in OUTCOME_COLOURS]
        plot.draw_dots(
            pen, self._origins + (plot.centres - self._origins) * self.flown.value, colours
        )


def yes_and_no_zones(axes: Axes, threshold: Fraction) -> Figure:
    """A dashed line at the threshold, with a tint on each side, which sweeps in from the left."""

    def draw(pen: Pen, drawn: float) -> None:
        area, y = (
            axes.area._replace(right=axes.area.left + axes.area.width * drawn),
            axes.y_at(threshold),
        )
        for zone, role in zip(
            (area._replace(top=y), area._replace(bottom=y)), OUTCOME_COLOURS, strict=True
        ):
            pen.box(zone, role, fill_opacity=0.13)
        pen.line([(area.left, y), (area.right, y)], "text", 3, DASHED, "threshold")

    return Sketch(axes.panel, draw, Layer.SHADING)


def levels(plot: ChancePlot, rises: bool) -> Figure:
    """Dashed lines at 0% and 100%, named no and yes at the ends that the line leaves free."""
    words = say("no", "no"), say("yes", "yes")

    def draw(pen: Pen, drawn: float) -> None:
        left, width = plot.area.left, plot.area.width
        for level, (word, role) in enumerate(zip(words, OUTCOME_COLOURS, strict=True)):
            y = plot.y_at(level)
            pen.line(
                [(left, y), (left + width * drawn, y)], pen.dimmed(role, 0.7), 2, DASHED, "grid"
            )
            with pen.faded(drawn * 3):
                align = RIGHT if bool(level) != rises else LEFT
                at = left + 16 + (width - 32) * align, y + 42 - 86 * level
                pen.text(word, at, Size.TEXT, role, align)

    return Sketch(plot.panel, draw, Layer.SHADING)


def impossible_zones(plot: ChancePlot) -> Figure:
    """A tint over all that is above 100% or below 0%."""

    def draw(pen: Pen, drawn: float) -> None:
        for zone in (plot.area._replace(bottom=plot.y_at(1)), plot.area._replace(top=plot.y_at(0))):
            pen.box(zone, "warning", fill_opacity=0.2 * drawn)

    return Sketch(plot.panel, draw, Layer.BACKDROP)


def guess_zones(plot: ChancePlot, score: Line, boundary: Fraction | None) -> Figure:
    """A dashed line at any boundary, and tints that spread from it in the colour of each guess."""
    area = plot.area._replace(top=plot.y_at(1), bottom=plot.y_at(0))
    x = area.left if boundary is None else plot.x_at(boundary)

    def draw(pen: Pen, drawn: float) -> None:
        for edge, end in ((area.left, plot.x_scale.low), (area.right, plot.x_scale.high)):
            left, right = sorted((x, x + (edge - x) * drawn))
            role = OUTCOME_COLOURS[score(end) > 0]
            pen.box(area._replace(left=left, right=right), role, fill_opacity=0.14)
            is_yes = score(end) > 0
            name = say("guess_yes", "guess yes") if is_yes else say("guess_no", "guess no")
            if abs(edge - x) > width_of(name, Size.TEXT) + 40:
                # The S is high where we guess yes, so the name is low.
                at = (x + edge) / 2, plot.y_at(0.25 if is_yes else 0.75)
                with pen.faded(drawn):
                    pen.text(name, at, Size.TEXT, role)
        if boundary is not None:
            pen.line([(x, area.top), (x, area.bottom)], "text", 3, DASHED, "boundary")
            pen.disc((x, area.middle[1]), 9, "text")

    return Sketch(plot.panel, draw, Layer.SHADING)


def pulls(plot: ChancePlot, guess: Guess) -> Figure:
    """Arrows from the S toward some dots, each as long as its error and in its dot's colour."""
    rows = evenly_ranked(list(range(len(plot.centres))), _MOST_PULLS)

    def draw(pen: Pen, drawn: float) -> None:
        for row in rows:
            x, y = plot.centres[row].tolist()
            share = np.array([(x - plot.area.left) / plot.area.width])
            start = plot.y_at(float(sigmoid(plot.heights(guess.line, share))[0]))
            if (length := (abs(y - start) - plot.dot_radius) * drawn) > 4:
                tip = x, start + copysign(length, y - start)
                pen.arrow((x, start), tip, OUTCOME_COLOURS[int(plot.is_yes[row])], 5, "pull")

    return Sketch(plot.panel, draw, Layer.GUIDES)


class BendingLine(Figure):
    """The `straight` line of chances, which `bent` turns into the S-curve of the guess's score."""

    def __init__(self, plot: ChancePlot, straight: Line, guess: Guess) -> None:
        super().__init__(plot.panel, z_index=Layer.LINES)
        self._plot, self._guess = plot, guess
        self.straight, self.bent = Knob(straight), Knob(0.0)

    @property
    def falls(self) -> bool:
        """Whether its high end is on the left."""
        return self._guess.line.w < 0

    def chances(self, shares: Array) -> Array:
        """Its heights at these shares of the way along the x axis."""
        plot, bent = self._plot, self.bent.value
        curve: Array = sigmoid(plot.heights(self._guess.line, shares))
        return curve * bent + plot.heights(self.straight.value, shares) * (1 - bent)

    def draw(self, pen: Pen) -> None:
        """Draws the part that is within the axes, outward from the mean x as far as `drawn`."""
        plot = self._plot
        shares = np.union1d(_FINE, plot.samples(self._guess.line))
        points = plot.pixels(shares, self.chances(shares))
        inside = (points[:, 1] >= plot.area.top) & (points[:, 1] <= plot.area.bottom)
        middle = plot.x_scale.share(plot.view.stats.mean_x)
        along = np.abs(shares - middle) / max(middle, 1 - middle)
        pen.line(points[inside & (along <= self.drawn.value)], "line", 6, kind="line")


def percentage(chance: Fraction, is_bounded: bool = False) -> str:
    """Markup such as '≈ 107%'. A bounded chance is never rounded to 0% or 100%."""
    if is_bounded and not 0.005 <= chance < 0.995:
        return "> 99%" if chance > 0.5 else "< 1%"
    return f"{_WHOLE.about(100 * chance)}%"


def percentage_in_words(chance: Fraction, is_bounded: bool = False) -> str:
    """The same for a caption: 'about 107%'."""
    if (label := percentage(chance, is_bounded)).startswith(("<", ">")):
        return say("nearly", "nearly {percent}", percent=f"{100 * round(chance)}%")
    return roughly(100 * chance, "{}%".format, len(label.strip("≈ −%")))


def probe(plot: ChancePlot, line: BendingLine, x: Knob[Fraction]) -> Figure:
    """A bead on the line at x, with a dashed line down to the axis and a label of its chance."""

    def draw(pen: Pen, drawn: float) -> None:
        share = plot.x_scale.share(x.value)
        bent, area = line.bent.value, plot.area
        chance = (
            Fraction(line.chances(np.array([share]))[0]) if bent else line.straight.value(x.value)
        )
        across, up = area.nearest(plot.at(x.value, chance))
        colour = "text" if 0 <= chance <= 1 else "warning"
        pen.line([(across, area.bottom), (across, up)], "muted", 2, DASHED, "grid")
        pen.disc((across, up), 13, "background")
        pen.disc((across, up), 10, "line", "probe")
        text = percentage(chance, bent == 1)
        # Over the line on its low side, or under it on its high side: neither hides a dot.
        is_under = 0.5 < chance <= 1 or chance < 0
        side = (1 if is_under else -1) * (-1 if line.falls else 1)
        x_at, y_at = (
            across + side * (width_of(text, Size.TEXT) / 2 + 14),
            up + (50 if is_under else -44),
        )
        draw_on_a_plate(pen, text, (x_at, y_at), colour, area)

    return Sketch(plot.panel, draw, Layer.CALLOUTS)


def question_mark(plot: ChancePlot, x: Callable[[], Fraction]) -> Figure:
    """A dashed upright at x, with a question mark half-way up."""

    def draw(pen: Pen, drawn: float) -> None:
        pen.line(plot.vertical_at(x()), "text", 2, DASHED, "grid")
        draw_on_a_plate(pen, "?", plot.at(x(), 0.5), "text", plot.area)

    return Sketch(plot.panel, draw, Layer.MEASURES)


class ScoreChart(Axes):
    """Axes of the score against x. `line(guess)` and `bead(guess, x)` are figures of their own."""

    def __init__(self, x_scale: Scale, panel: Box) -> None:
        super().__init__(panel.inset(right=_RULER), x_scale, _SCORES, "@x", SCORE_KEY)
        self.panel = panel

    def ruler(self) -> Figure:
        """A figure of the chance that each score becomes, down the right side."""

        def draw(pen: Pen, drawn: float) -> None:
            x = self.panel.right - 4
            pen.text(
                say("ruler", "chance"), (x, self.y_at(6)), Size.LABEL, "text", RIGHT, 2 * _RULER
            )
            for score in _RULED:
                chance = f"{round(100 * float(sigmoid(score)))}%"
                pen.text(chance, (x, self.y_at(score)), Size.LABEL, "text", RIGHT)

        return Sketch(self.panel, draw, Layer.SHADING)

    def line(self, guess: Guess) -> Figure:
        """A figure of the score's straight line, over a dashed line at 0."""

        def draw(pen: Pen, drawn: float) -> None:
            pen.line(self.horizontal_at(0), "axis", 2, DASHED, "grid")
            start, end = (self.at(x, guess.line(x)) for x in (self.x_scale.low, self.x_scale.high))
            if ends := clip_segment(start, end, self.area):
                first, last = np.array(ends)
                pen.line(np.array([first, first + (last - first) * drawn]), "line", 5)

        return Sketch(self.panel, draw, Layer.LINES)

    def bead(self, guess: Guess, x: Knob[Fraction]) -> Figure:
        """A figure of a bead on the line at x, with a label of its score."""

        def draw(pen: Pen, drawn: float) -> None:
            score = guess.line(x.value)
            across, up = self.area.nearest(self.at(x.value, score))
            pen.line([(self.area.left, up), (self.area.right, up)], "text", 2, DASHED, "grid")
            pen.disc((across, up), 13, "background")
            pen.disc((across, up), 10, "line")
            at = across - 56 * np.sign(float(guess.line.w)), up - 48
            draw_on_a_plate(pen, _TENTHS.about(score), at, "text", self.area)

        return Sketch(self.panel, draw, Layer.CALLOUTS)
