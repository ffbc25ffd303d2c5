"""What a wiggle of one knob does to the errors, and the derivative that this leads to."""

from collections.abc import Sequence
from fractions import Fraction

from costbowl.core.maths.cost import Line
from costbowl.core.maths.dataset import Point
from costbowl.core.text.numbers import Format, paired
from costbowl.scenes.base.stage import Layer
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import XY, Box, between
from costbowl.scenes.engine.pen import DASHED, Pen
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.text.formula import Formula
from costbowl.scenes.parts.text.rule import partial

ERROR = "$[[error|@ei]] = @yhati − @yi$"
COST_OF_ERRORS = "$[[left|@J]] = 1/([[half|2]] @m) sum [[error|@ei]]^[[two|2]]$"
_LEVER = "(∂ @ei)/(∂ @w)"
CHAIN_RULE = (
    f"$[[left|{partial('w')}]] = 1/([[half|2]] @m) sum [[two|2]] [[error|@ei]] dot "
    f"[[lever|{_LEVER}]]$"
)


def _weighted_mean(knob: str, leverage: str) -> str:
    return f"$[[left|{partial(knob)}]] = 1/@m sum [[error|@ei]] dot {leverage}$"


CANCELLED = _weighted_mean("w", f"[[lever|{_LEVER}]]")
BY_SLOPE = _weighted_mean("w", "[[lever:slope|@xi]]")
BY_INTERCEPT = _weighted_mean("b", "[[lever:intercept|1]]")
EITHER_KNOB = _weighted_mean("thetaj", "[[lever|@xij]]")


def gradient(tilts: Sequence[tuple[Format, Fraction]], intercept_first: bool) -> str:
    """From the slope's tilt and the intercept's, in parts tagged by_w and by_b."""
    order = -1 if intercept_first else 1
    names = [f"[[by_{knob}|{partial(knob)}]]" for knob in "wb"]
    values = [
        f"[[{colour}|{write(tilt)}]]"
        for colour, (write, tilt) in zip(("slope", "intercept"), tilts, strict=True)
    ]
    relation = "=" if all(write.is_exact(tilt) for write, tilt in tilts) else "≈"
    return f"$@gradJ = ({', '.join(names[::order])})$ {relation} {paired(*values[::order])}"


def struck_out(formula: Formula, *tags: str) -> Figure:
    def draw(pen: Pen, drawn: float) -> None:
        for tag in tags:
            box = formula.part(tag).grown(7)
            pen.line([box.at(0, 1), between(box.at(0, 1), box.at(1, 0), drawn)], "gap", 4)

    return Sketch(formula.panel, draw, z_index=Layer.TEXT)


class NamedError(Figure):
    """One dot's signed error, with its symbol at `label_at`."""

    def __init__(self, plot: DataPlot, dot: Point, line: Line) -> None:
        super().__init__(plot.panel, z_index=Layer.MEASURES)
        self._ends = plot.at(*dot), plot.at(dot.x, line(dot.x))
        x, y = between(*self._ends, 0.5)
        self.label_at: XY = x + (-36 if x > plot.area.right - 80 else 36), y

    def draw(self, pen: Pen) -> None:
        dot, on_line = self._ends
        pen.line([dot, between(dot, on_line, self.drawn.value)], "error", 5, DASHED)
        with pen.faded(self.drawn.value):
            pen.box(Box(*self.label_at, *self.label_at).grown(23), "background", fill_opacity=0.85)
            pen.text("@ei", self.label_at, 42)


def lifts(
    plot: DataPlot, before: Line, guess: Guess, xs: Sequence[Fraction], colour: str
) -> Figure:
    """The line as it was, and at each input an arrow to where it is now."""
    feet = [plot.at(x, before(x)) for x in xs]

    def draw(pen: Pen, drawn: float) -> None:
        plot.draw_line(pen, before, "muted", 2.5, DASHED)
        for x, foot in zip(xs, feet, strict=True):
            pen.arrow(foot, plot.at(x, guess.line(x)), colour, 5, kind="lift")

    return Sketch(plot.panel, draw, z_index=Layer.MARBLE)
