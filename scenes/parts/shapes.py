"""The plainest figures: strokes and arrows that grow when revealed, and a box."""

from collections.abc import Sequence

from costbowl.scenes.base.stage import Layer
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import XY, Box, between
from costbowl.scenes.engine.pen import Pen

Segment = tuple[XY, XY]


def strokes(
    panel: Box,
    segments: Sequence[Segment],
    colour: str,
    width: float,
    dash: tuple[float, ...] = (),
    layer: float = Layer.SHADING,
    kind: str = "",
) -> Figure:
    """A figure of straight segments, which grow from their starts when revealed."""

    def draw(pen: Pen, drawn: float) -> None:
        grown = [(start, between(start, end, drawn)) for start, end in segments]
        pen.lines(grown, colour, width, dash, kind)

    return Sketch(panel, draw, layer)


def arrows(
    panel: Box, segments: Sequence[Segment], colour: str, width: float, layer: float = Layer.SHADING
) -> Figure:
    """A figure of arrows, which grow from their tails when revealed."""

    def draw(pen: Pen, drawn: float) -> None:
        for start, end in segments:
            pen.arrow(start, between(start, end, drawn), colour, width)

    return Sketch(panel, draw, layer)


def card(box: Box, edge: str = "grid", fill: str = "panel", opacity: float = 1) -> Figure:
    """A filled, outlined rectangle to put text on."""
    return Sketch(box.grown(1), lambda pen, _: pen.box(box, fill, edge, 2, opacity))
