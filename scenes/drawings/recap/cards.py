"""The points to remember: a card for each, and the marks on the plot that go with them."""

from manim import Animation

from costbowl.core.maths.cost import Line
from costbowl.core.text.messages import messages
from costbowl.scenes.base.stage import GUTTER, Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch, appear
from costbowl.scenes.engine.geometry import Box, between
from costbowl.scenes.engine.pen import LEFT, Pen
from costbowl.scenes.parts.charts.plot import DataPlot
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
        card = (
            Sketch(box.grown(1), lambda pen, _: pen.box(box, "panel", "grid")),
            Paragraph(name, left, Size.HEADING, LEFT, "muted"),
            Formula(markup, right, Size.FORMULA, LEFT),
        )
        self.dealt += card
        return appear(*card)


def stair(plot: DataPlot, line: Line) -> Figure:
    """A step along the middle third of the line: across, then up or down."""
    xs = [point.x for point in plot.view.points]
    first, last = ((min(xs) * share + max(xs) * (3 - share)) / 3 for share in (2, 1))
    start, end = plot.at(first, line(first)), plot.at(last, line(last))
    corner = end[0], start[1]

    def draw(pen: Pen, drawn: float) -> None:
        pen.arrow(start, between(start, corner, min(1, 2 * drawn)), "text", 5)
        pen.arrow(corner, between(corner, end, max(0, 2 * drawn - 1)), "slope", 5)

    return Sketch(plot.panel, draw, z_index=Layer.POINTERS)


def link(slot: Box, colour: str, backward: bool = False) -> Figure:
    """An arrow from one picture to the other."""
    start, end = slot.at(backward, 0.5), slot.at(not backward, 0.5)
    return Sketch(
        slot.grown(OVERHANG),
        lambda pen, drawn: pen.arrow(start, between(start, end, drawn), colour, 6),
    )
