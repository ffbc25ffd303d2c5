"""The points to remember: a card for each, and the marks on the plot that go with them."""

from manim import Animation

from costbowl.core.maths.line import Line
from costbowl.core.text.messages import messages
from costbowl.scenes.base.stage import GUTTER, Size
from costbowl.scenes.engine.figure import Figure, appear
from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.engine.pen import LEFT
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.charts.slope_step import SlopeStep
from costbowl.scenes.parts.shapes import arrows, card
from costbowl.scenes.parts.text.formula import OVERHANG, Formula
from costbowl.scenes.parts.text.paragraph import Paragraph

say = messages("Recap")

_FEWEST_ROWS = 3

# For each clip of "Going further": its method, and what that does.
METHODS = {
    "FeatureScaling": (
        say("scaling", "Feature scaling"),
        say("scaling_does", "rounds the bowl"),
    ),
    "StochasticDescent": (
        say("stochastic", "Stochastic descent"),
        say("stochastic_does", "reads one dot a step"),
    ),
    "Momentum": (say("momentum", "Momentum"), say("momentum_does", "keeps some speed")),
    "NormalEquation": (
        say("normal", "Normal equations"),
        say("normal_does", "jump to the bottom"),
    ),
    "Ridge": (say("ridge", "Ridge"), say("ridge_does", "shrinks the slope")),
}


class Cards:
    """A page of up to so many cards, dealt from the top. Each has a name, and beside it a line."""

    def __init__(self, panel: Box, count: int = _FEWEST_ROWS) -> None:
        self._free = panel.rows(max(count, _FEWEST_ROWS), GUTTER / 2)
        self.dealt: list[Figure] = []

    def deal(self, name: str, markup: str) -> Animation:
        box = self._free.pop(0).grown(-1)
        left, right = box.inset(left=GUTTER, right=GUTTER / 2).columns((2, 5), GUTTER)
        figures = (
            card(box),
            Paragraph(name, left, Size.HEADING, LEFT, "muted"),
            Formula(markup, right, Size.FORMULA, LEFT),
        )
        self.dealt += figures
        return appear(*figures)


def stair(plot: DataPlot, line: Line) -> Figure:
    """Along the middle third of the line."""
    xs = [point.x for point in plot.view.points]
    first, last = ((min(xs) * share + max(xs) * (3 - share)) / 3 for share in (2, 1))
    return SlopeStep(plot, line, first, last)


def link(slot: Box, colour: str, backward: bool = False) -> Figure:
    """An arrow from one picture to the other."""
    ends = slot.at(backward, 0.5), slot.at(not backward, 0.5)
    return arrows(slot.grown(OVERHANG), [ends], colour, 6)
