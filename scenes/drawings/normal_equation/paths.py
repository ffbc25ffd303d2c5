"""The cost along w alone and along b alone, and the map's paths where each is level."""

import numpy as np

from costbowl.core.facts.normal_equation import NormalEquationFacts, Path
from costbowl.core.text.messages import messages
from costbowl.scenes.base.stage import ROW, Layer, Size
from costbowl.scenes.drawings.normal_equation.balances import sum_name
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Box, beside
from costbowl.scenes.engine.pen import LEFT, Pen
from costbowl.scenes.parts.charts.labels import LabelPlacer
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
    curve = area.inset(130, 100, 130, 70)
    half, depth = curve.width / 2, curve.height * bool(facts.reaches[index])
    cost, rim = facts.view.cost, facts.window.rim
    title = say("curve", "cost @J as {letter} changes", letter=f"@{name}")

    def draw(pen: Pen, drawn: float) -> None:
        left, bottom = area.left + 10, area.bottom - 10
        pen.arrow((left, bottom), (left, area.top), "axis", 2)
        pen.arrow((left, bottom), (area.right - 70, bottom), "axis", 2)
        pen.text(f"@{name}", (area.right - 32, bottom), Size.TEXT)
        pen.text("@J", (left + 20, area.top + 16), Size.TEXT, align=LEFT)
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


def path_labels(chart: ContourMap, paths: dict[str, Path]) -> dict[str, Figure]:
    """The name of the sum that is 0 on each path, by its right end."""
    ends = {name: sorted(map(chart.point_of, path)) for name, path in paths.items()}
    placer = LabelPlacer(chart.area, [(a, b) for a, b in ends.values()], size=Size.LABEL)
    away = 1 if ends["w"][1][1] >= ends["b"][1][1] else -1
    return {
        "b": placer.place(f"{sum_name('b')} = 0", beside(ends["b"][1], 0, -14 * away), (0, -away)),
        "w": placer.place(f"{sum_name('w')} = 0", ends["w"][1], (0, away)),
    }
