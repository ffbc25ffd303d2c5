"""The cost along w alone and along b alone, and the map's paths where each is level."""

import numpy as np

from costbowl.core.facts.normal_equation import NormalEquationFacts, Path
from costbowl.core.maths.line import Line
from costbowl.core.text.messages import messages
from costbowl.scenes.base.stage import ROW, Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Box, between
from costbowl.scenes.engine.pen import DASHED, Pen
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.shapes import strokes
from costbowl.scenes.parts.surface.contour_map import ContourMap
from costbowl.scenes.parts.text.rule import partial

say = messages("NormalEquation", letter="the symbol of the slope or of the intercept")

# Each parameter's colour and dashes.
_STROKES: dict[str, tuple[str, tuple[float, ...]]] = {
    "w": ("slope", (16.0, 11.0)),
    "b": ("intercept", ()),
}
_ALONG = np.linspace(-1, 1, 41)


def cost_curve(facts: NormalEquationFacts, guess: Guess, name: str, panel: Box) -> Figure:
    """J as "w" or "b" alone changes, centred on its lowest point, with the guess's tangent."""
    index, (colour, _) = "wb".index(name), _STROKES[name]
    head, area, foot = panel.rows([ROW, panel.height - 3 * ROW, 2 * ROW])
    curve = area.inset(50, 50, 50, 50)
    half, depth = curve.width / 2, curve.height * bool(facts.reaches[index])
    title = say("curve", "@J as {letter} changes", letter=f"@{name}")

    def on_curve(share: float) -> tuple[float, float]:
        return curve.middle[0] + half * share, curve.bottom - depth * share**2

    def draw(pen: Pen, drawn: float) -> None:
        pen.box(area, "panel", "grid", 2)
        pen.text(title, head.middle, Size.TEXT, room=head.width)
        pen.line([on_curve(share) for share in _ALONG], "cost", 4)
        offset = max(-1, min(1, facts.offsets(guess.line)[index]))
        at, way = np.array(on_curve(offset)), np.array([half, -2 * depth * offset])
        way *= 95 / np.hypot(*way)
        pen.line(np.array([at - way, at + way]), colour, 7, kind=f"tangent:{name}")
        pen.ball(on_curve(offset), 14, "line", kind="point")
        sign = ">" if offset > 0 else "<" if offset < 0 else "="
        pen.text(f"${partial(name)} {sign} 0$", foot.middle, Size.FORMULA)

    return Sketch(panel.grown(2), draw)


def level_path(chart: ContourMap, ends: Path, name: str) -> Figure:
    """The path on the map along which the derivative by "w" or "b" is 0."""
    colour, dash = _STROKES[name]
    segment = chart.point_of(ends[0]), chart.point_of(ends[1])
    return strokes(chart.panel, [segment], colour, 5, dash, Layer.GUIDES, "level")


def path_sample(name: str, row: Box) -> Figure:
    """A short piece of a path, to stand at the left of its equation."""
    colour, dash = _STROKES[name]
    x, y = row.at(0, 0.5)
    return strokes(row.grown(4), [((x, y), (x + 70, y))], colour, 5, dash)


def guide(chart: ContourMap, goal: Line, name: str) -> Figure:
    """A dashed line from the solution to the axis of "w" or "b"."""
    x, y = at = chart.point_of(goal)
    end = (x, chart.area.bottom) if name == "w" else (chart.area.left, y)
    return strokes(chart.panel, [(at, end)], "text", 3, DASHED, Layer.GUIDES)


def jump_arrow(chart: ContourMap, start: Line, guess: Guess) -> Figure:
    """An arrow from where the marble stood to just short of where it is."""
    origin = chart.point_of(start)

    def draw(pen: Pen, drawn: float) -> None:
        here = chart.point_of(guess.line)
        pen.disc(origin, 6, "line")
        if (length := float(np.hypot(*np.subtract(origin, here)))) > 40:
            pen.arrow(origin, between(origin, here, 1 - 38 / length), "line", 5)

    return Sketch(chart.panel, draw, z_index=Layer.LINES)
