"""TwoDots' pictures: a dot that is set aside, and each dot's track on a map or a floor."""

import numpy as np

from costbowl.core.framing.objective_window import lines_through
from costbowl.core.maths.dataset import Point
from costbowl.core.maths.line import Line
from costbowl.scenes.base.stage import Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import between, clip_segment
from costbowl.scenes.engine.pen import Pen
from costbowl.scenes.parts.charts.labels import LabelPlacer
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.shapes import Segment, strokes
from costbowl.scenes.parts.surface.bowl import Bowl
from costbowl.scenes.parts.surface.contour_map import ContourMap


def hollow_dot(plot: DataPlot, dot: Point) -> Figure:
    """The outline of a dot that does not count yet."""
    at = plot.at(*dot)
    return Sketch(plot.panel, lambda pen, _: pen.ring(at, plot.dot_radius - 1, "data", 3))


def tracks(
    chart: ContourMap, dots: tuple[Point, ...], names: list[str], colours: tuple[str, ...]
) -> list[tuple[Figure, Figure]]:
    """For each dot, the straight track of the lines through it, and that track's label."""
    segments = [_track(chart, dot) for dot in dots]
    labels = LabelPlacer(chart.area, segments, size=Size.DETAIL)
    return [
        (
            strokes(chart.panel, [segment], colour, 5, layer=Layer.LINES, kind="track"),
            labels.place(name, between(*segment, share), colour=colour),
        )
        for segment, name, colour, share in zip(segments, names, colours, (0.1, 0.1), strict=True)
    ]


def floor_track(bowl: Bowl, dot: Point, colour: str) -> Figure:
    """The track of the lines through a dot, on the bowl's floor."""
    ends = lines_through(dot, bowl.window.value)

    def draw(pen: Pen, drawn: float) -> None:
        view = bowl.view
        start, end = view.floor(np.array([view.terrain.place(line) for line in ends])).tolist()
        pen.line([start, between(start, end, drawn)], colour, 6)

    return Sketch(bowl.panel, draw, Layer.LINES)


def _track(chart: ContourMap, dot: Point) -> Segment:
    start, end = (
        chart.point_of(Line.through(dot, w)) for w in (chart.x_scale.low, chart.x_scale.high)
    )
    segment = clip_segment(start, end, chart.area)
    assert segment, "The map holds the line through both dots"
    return segment
