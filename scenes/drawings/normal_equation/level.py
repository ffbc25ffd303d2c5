"""Where the cost is level: a plate under the surface, and each equation's path on the map."""

from math import dist

from costbowl.core.facts.normal_equation import NormalEquationFacts
from costbowl.core.maths.line import Line
from costbowl.core.text.digits import Digits
from costbowl.scenes.base.stage import Layer, Size
from costbowl.scenes.drawings.normal_equation.elimination import sums
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Box, between, clip_segment
from costbowl.scenes.engine.pen import Pen
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.shapes import strokes
from costbowl.scenes.parts.surface.bowl import Bowl
from costbowl.scenes.parts.surface.contour_map import ContourMap
from costbowl.scenes.parts.surface.terrain import CORNERS
from costbowl.scenes.parts.text.equations import aligned_equations
from costbowl.scenes.parts.text.formula import Formula

# The slope's path is solid and the intercept's is dashed.
_STROKES = (("slope", ()), ("intercept", (16.0, 11.0)))


def legend(panel: Box, digits: Digits) -> tuple[list[Formula], Figure]:
    """The two equations, and beside each a sample of its line on the map."""
    rows = panel.inset(left=130).rows(2)
    formulas = aligned_equations(sums(digits), rows, Size.HEADING)
    right = min(formula.box.left for formula in formulas) - 30

    def draw(pen: Pen, drawn: float) -> None:
        for (colour, dash), row in zip(digits.in_order(*_STROKES), rows, strict=True):
            pen.line([(x, row.middle[1]) for x in (right - 97, right)], colour, 5, dash)

    return formulas, Sketch(panel, draw)


def level_lines(chart: ContourMap, facts: NormalEquationFacts) -> list[Figure]:
    """For each equation, the line of the map along which it holds."""

    def level_line(ends: tuple[Line, Line], colour: str, dash: tuple[float, ...]) -> Figure:
        inside = clip_segment(chart.point_of(ends[0]), chart.point_of(ends[1]), chart.area)
        assert inside, "It passes through the goal, which is on the map"
        return strokes(chart.panel, [inside], colour, 4, dash, Layer.GUIDES, "level")

    pairs = zip(facts.level_lines, _STROKES, strict=True)
    return [level_line(ends, *stroke) for ends, stroke in pairs if ends]


def jump_arrow(chart: ContourMap, start: Line, guess: Guess) -> Figure:
    """From where the marble stood to just short of where it is."""
    origin = chart.point_of(start)

    def draw(pen: Pen, drawn: float) -> None:
        here = chart.point_of(guess.line)
        pen.disc(origin, 6, "line")
        if (length := dist(origin, here)) > 40:
            pen.arrow(origin, between(origin, here, 1 - 38 / length), "line", 5)

    return Sketch(chart.panel, draw, z_index=Layer.LINES)


def plate(bowl: Bowl) -> Figure:
    """A level plate that touches the bottom of the surface."""

    def draw(pen: Pen, drawn: float) -> None:
        view = bowl.view
        corners = view.raised(view.terrain.centre + CORNERS * 0.4 * drawn, view.terrain.lowest)
        pen.polygon(corners, "text", "text", 2, fill_opacity=0.16)

    return Sketch(bowl.panel, draw, z_index=Layer.LINES)
