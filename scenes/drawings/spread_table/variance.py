"""The spread under its textbook names."""

from fractions import Fraction

from costbowl.core.facts.spread_table import SpreadTableFacts
from costbowl.core.framing.spread import figure_format
from costbowl.core.text.messages import messages
from costbowl.scenes.base.stage import Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.engine.pen import Pen
from costbowl.scenes.parts.charts.number_line import SPREAD, NumberLine
from costbowl.scenes.parts.text.formula import Formula

say = messages("SpreadTable")

_KINDS = (
    (say("variance_name", "variance"), "@m"),
    (say("sample_variance_name", "sample variance"), "(@m - 1)"),
)


def variance_lines(facts: SpreadTableFacts, panel: Box) -> list[tuple[Formula, Formula]]:
    """The name and the formula of each variance that the inputs have."""
    return [
        (
            Formula(name, slot.band(0.15), Size.HEADING, colour="muted"),
            Formula(f"${SPREAD}/{divisor} {_stated(value)}$", slot.band(0.53)),
        )
        for (name, divisor), value, slot in zip(
            _KINDS, facts.variances, panel.rows(2), strict=False
        )
    ]


def _stated(variance: Fraction) -> str:
    """Four digits, or up to six if that makes it exact."""
    whole = figure_format(variance, 6)
    return (whole if whole.is_exact(variance) else figure_format(variance, 4)).eq(variance)


def mean_square(line: NumberLine, side: Fraction) -> Figure:
    """A square of the average area, picked out among the others."""

    def draw(pen: Pen, drawn: float) -> None:
        if length := line.length_of(side) * drawn:
            square = Box(line.mean_at, line.level - length, line.mean_at + length, line.level)
            pen.box(square, "spread", "text", 5, 0.55, "variance")

    return Sketch(line.panel, draw, z_index=Layer.GUIDES)
