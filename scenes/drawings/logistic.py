"""What only Logistic draws: the sorting into yes and no, the line that bends, and the sigmoid."""

from collections.abc import Callable
from fractions import Fraction
from math import copysign

import numpy as np

from costbowl.core.facts.logistic import LogisticFacts
from costbowl.core.framing.scale import Scale
from costbowl.core.maths.line import Line
from costbowl.core.maths.logistic import sigmoid
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import Format
from costbowl.core.text.wording import roughly
from costbowl.scenes.base.stage import TEXT_ROW, Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Array, Box
from costbowl.scenes.engine.knob import Knob, mix
from costbowl.scenes.engine.lettering.typeset import width_of
from costbowl.scenes.engine.pen import DASHED, LEFT, RIGHT, Pen, blend
from costbowl.scenes.parts.charts.axes import Axes
from costbowl.scenes.parts.charts.chance_plot import OUTCOME_COLOURS, ChancePlot, PercentScale
from costbowl.scenes.parts.charts.dots import FEW_DOTS
from costbowl.scenes.parts.charts.labels import draw_on_a_plate
from costbowl.scenes.parts.guess import Guess

say = messages(
    "Logistic", percent='a chance, such as "100%"', score="a score, with its sign of equality"
)

SCORE = say("score_name", "score")
_FINE = np.linspace(0, 1, 601)
_WHOLE, _TENTHS = Format(0), Format(-1)
_SCORES = Scale(Fraction(-7), Fraction(7), Fraction(2))
_CHANCES = PercentScale(Fraction(0), Fraction(21, 20), Fraction(1, 2))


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
            if edge == x:
                continue
            left, right = sorted((x, x + (edge - x) * drawn))
            role = OUTCOME_COLOURS[score(end) > 0]
            pen.box(area._replace(left=left, right=right), role, fill_opacity=0.14)
            is_yes = score(end) > 0
            name = say("guess_yes", "guess yes") if is_yes else say("guess_no", "guess no")
            # The S is high where we guess yes, so the name is low. It stands outside a narrow zone.
            half = width_of(name, Size.TEXT) / 2 + 20
            heights = (0.75, 0.25) if abs(edge - x) > 2 * half else (-0.2, 1.2)
            across = min(area.right - half, max(area.left + half, (x + edge) / 2))
            with pen.faded(drawn):
                pen.text(name, (across, plot.y_at(heights[is_yes])), Size.TEXT, role)
        if boundary is not None:
            pen.line([(x, area.top), (x, area.bottom)], "text", 3, DASHED, "boundary")
            pen.disc((x, area.middle[1]), 9, "text")

    return Sketch(plot.panel, draw, Layer.SHADING)


def pulls(plot: ChancePlot, guess: Guess) -> Figure:
    """Arrows from the S toward the dots, each as long as its error and in its dot's colour."""
    xs, ys = plot.centres.T
    shares, width = (xs - plot.area.left) / plot.area.width, 5 if len(xs) <= FEW_DOTS else 3

    def draw(pen: Pen, drawn: float) -> None:
        starts = plot.pixels(shares, sigmoid(plot.heights(guess.line, shares)))[:, 1]
        for x, y, start, is_yes in zip(xs, ys, starts, plot.is_yes.tolist(), strict=True):
            if (length := (abs(y - start) - plot.dot_radius) * drawn) > 4:
                tip = x, start + copysign(length, y - start)
                pen.arrow((x, start), tip, OUTCOME_COLOURS[is_yes], width, "pull")

    return Sketch(plot.panel, draw, Layer.GUIDES)


def pull_totals(facts: LogisticFacts, guess: Guess, panel: Box) -> Figure:
    """Two bars, of the pulls up and the pulls down laid end to end, which match at the fit."""
    heading, area = panel.split_top(TEXT_ROW)
    area, foot = area.split_bottom(TEXT_ROW)
    way = (mix(facts.shifted[-1], facts.fit, share / 10) for share in range(11))
    scale = (area.height - 60) / max(sum(side) for score in way for side in facts.pulls(score))
    names = say("down", "pulls down"), say("up", "pulls up")

    def draw(pen: Pen, drawn: float) -> None:
        title = say("totals", "all the arrows, added up")
        pen.text(title, heading.middle, Size.TEXT, room=heading.width)
        sides = facts.pulls(guess.line)
        for sizes, share, name, role in zip(
            sides, (0.75, 0.25), names, OUTCOME_COLOURS, strict=True
        ):
            x, tops = area.at(share, 0)[0], area.bottom - np.cumsum(sizes) * scale * drawn
            bar = Box(x - 50, max(area.top, tops[-1]), x + 50, area.bottom)
            pen.box(bar, role, kind=f"total:{role}")
            joints = tops[(np.array(sizes) * scale > 8) & (tops > bar.top + 4)]
            pen.lines([[(bar.left, y), (bar.right, y)] for y in joints], "background", 2)
            pen.text(name, (x, foot.middle[1]), Size.TEXT, role, room=area.width / 2 - 10)
        pen.line([area.at(0.1, 1), area.at(0.9, 1)], "axis", 2)
        if facts.overlaps and guess.line == facts.fit:
            level = area.bottom - sum(sides[0]) * scale
            pen.line([(area.at(share, 0)[0], level) for share in (0.1, 0.9)], "text", 3, DASHED)
            pen.text(say("balanced", "balanced"), (area.middle[0], level - 36), Size.TEXT)

    return Sketch(panel, draw, Layer.SHADING)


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


class SigmoidChart(Axes):
    """Axes of chance against score, level with the plot's. `curve` is a figure of its own."""

    def __init__(self, plot: ChancePlot, panel: Box) -> None:
        names = SCORE, say("ruler", "chance")
        super().__init__(panel, _SCORES, _CHANCES, *names)
        self.area = self.area._replace(top=plot.y_at(_CHANCES.high), bottom=plot.y_at(0))
        scores = np.linspace(float(_SCORES.low), float(_SCORES.high), 141)
        points = self.all_at(zip(scores, sigmoid(scores), strict=True))

        def draw(pen: Pen, drawn: float) -> None:
            pen.line(self.horizontal_at(1), pen.dimmed("positive", 0.7), 2, DASHED, "grid")
            pen.line(points[: round(drawn * len(points))], "text", 5, kind="sigmoid")

        self.curve = Sketch(panel, draw, Layer.LINES)

    def bead(self, score: Callable[[], Fraction]) -> Figure:
        """A figure of a bead on the sigmoid, with dashed lines to its score and its chance."""

        def draw(pen: Pen, drawn: float) -> None:
            area, (x, y) = self.area, self.at(score(), sigmoid(float(score())))
            if area.left <= x <= area.right:
                pen.line([(x, area.bottom), (x, y), (area.left, y)], "line", 3, DASHED, "grid")
                pen.disc((x, y), 13, "background")
                pen.disc((x, y), 10, "line")

        return Sketch(self.panel, draw, Layer.MARBLE)


def sigmoid_reading(score: Callable[[], Fraction], slot: Box) -> Figure:
    """A figure of a score, and of the chance that the sigmoid turns it into."""

    def draw(pen: Pen, drawn: float) -> None:
        chance = percentage(Fraction(float(sigmoid(float(score())))), is_bounded=True)
        text = say(
            "reading", "score {score} gives {percent}", score=_TENTHS.about(score()), percent=chance
        )
        pen.text(text, slot.middle, Size.TEXT, "line", room=slot.width)

    return Sketch(slot, draw, Layer.TEXT)
