"""The cost along w alone and along b alone, and the map's paths where each is level."""

import numpy as np

from costbowl.core.facts.normal_equation import NormalEquationFacts, Path
from costbowl.core.maths.line import Line
from costbowl.core.text.messages import messages
from costbowl.scenes.base.stage import ROW, Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.engine.pen import Pen
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.shapes import strokes
from costbowl.scenes.parts.surface.contour_map import ContourMap

say = messages("NormalEquation", letter="the symbol of the slope or of the intercept")

# Each parameter's colour and dashes.
STROKES: dict[str, tuple[str, tuple[float, ...]]] = {
    "w": ("slope", (16.0, 11.0)),
    "b": ("intercept", ()),
}
_ALONG = np.linspace(-1, 1, 41)


def cost_curve(facts: NormalEquationFacts, guess: Guess, name: str, panel: Box) -> Figure:
    """J as "w" or "b" alone changes, centred on its lowest point, with the guess's tangent."""
    index, (colour, _) = "wb".index(name), STROKES[name]
    head, area, foot = panel.rows([ROW, panel.height - 2 * ROW, ROW])
    curve = area.inset(50, 100, 50, 50)
    half, depth = curve.width / 2, curve.height * bool(facts.reaches[index])
    cost, rim = facts.view.cost, facts.window.rim
    title = say("curve", "cost @J as {letter} changes", letter=f"@{name}")

    def draw(pen: Pen, drawn: float) -> None:
        pen.box(area, "panel", "grid", 2)
        pen.text(title, head.middle, Size.TEXT, room=head.width)
        offset = max(-1, min(1, facts.offsets(guess.line)[index]))
        height = min(1, float((cost(guess.line) - cost.least) / (rim - cost.least)))
        floor = max(0, height - offset**2)

        def on_curve(share: float) -> tuple[float, float]:
            return curve.middle[0] + half * share, curve.bottom - depth * (floor + share**2)

        pen.line([on_curve(share) for share in _ALONG * (1.1 - floor) ** 0.5], "cost", 4)
        at, way = np.array(on_curve(offset)), np.array([half, -2 * depth * offset])
        way *= 95 / np.hypot(*way)
        pen.line(np.array([at - way, at + way]), colour, 7, kind=f"tangent:{name}")
        pen.ball(on_curve(offset), 14, "line", kind="point")
        sign = ">" if offset > 0 else "<" if offset < 0 else "="
        pen.text(f"{say('derivative', 'derivative')} {sign} 0", foot.middle, Size.TEXT, colour)

    return Sketch(panel.grown(2), draw)


def level_path(chart: ContourMap, ends: Path, name: str) -> Figure:
    """The path on the map along which the derivative by "w" or "b" is 0."""
    colour, dash = STROKES[name]
    segment = chart.point_of(ends[0]), chart.point_of(ends[1])
    return strokes(chart.panel, [segment], colour, 5, dash, Layer.GUIDES, "level")


def to_the_axes(chart: ContourMap, line: Line) -> Figure:
    """Guides from a line's point to the map's axes, where its two numbers can be read."""
    x, y = point = chart.point_of(line)
    segments = [(point, (x, chart.area.bottom)), (point, (chart.area.left, y))]
    return strokes(chart.panel, segments, "text", 2.5, (3.0, 8.0), Layer.GUIDES)
