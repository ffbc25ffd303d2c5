"""The dots in three dimensions, with a plane, its slopes and its upright residuals."""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache

import numpy as np

from costbowl.core.facts.second_input import Row, SecondInputFacts
from costbowl.core.maths.line import Line
from costbowl.core.maths.two_inputs import Plane
from costbowl.core.text.column_names import shortened
from costbowl.core.text.markup import literal
from costbowl.core.text.punctuation import labelled
from costbowl.scenes.base.stage import Layer
from costbowl.scenes.drawings.second_input.axes3d import Axes3D
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Array, Box
from costbowl.scenes.engine.knob import Knob, clamped
from costbowl.scenes.engine.pen import DASHED, Pen
from costbowl.scenes.parts.charts.dots import FEW_DOTS, MANY_DOTS, dot_style, draw_residuals
from costbowl.scenes.parts.charts.labels import draw_on_a_plate
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.surface.terrain import CORNERS, clip_lines, cut_polygon

_LONGEST_NAME = 22
_MESH = np.linspace(-1, 1, 7)[1:-1]
_ALONG = np.linspace(-1, 1, 41)


class PlanePlot:
    """Draws the rows and the plane whose slopes `guess` holds, inside `Axes3D`.

    At first the dots stand on one wall, as a flat plot. `opened` slides them to their x2 and draws
    the line out into a plane, and `alike` moves them on to where the inputs are collinear.
    """

    def __init__(self, facts: SecondInputFacts, guess: Guess, panel: Box) -> None:
        self._facts, self._guess, self._box, self.panel = facts, guess, facts.box, panel
        self.opened, self.alike = Knob(0.0), Knob(Fraction(0))
        self.fit_at = lru_cache(maxsize=1)(facts.fit_at)
        self._start, self._end = self._placed(facts.rows), self._placed(facts.collinear_rows)
        self._radius, self._width, self._opacity = dot_style(len(facts.rows))
        slopes = [self._slopes(each) for each in (facts.line_slopes, facts.best_slopes)]
        self.axes = Axes3D(facts.box, self._axis_names(), panel, slopes, facts.trend)
        self.shadows = Sketch(panel, self._draw_shadows, Layer.BACKDROP)
        self.wedges = Sketch(panel, self._draw_wedges, Layer.SHADING)
        self.sheet = Sketch(panel, self._draw_plane, Layer.SURFACE)
        self.residuals = Sketch(panel, self._draw_residuals, Layer.MEASURES)
        self.dots = Sketch(panel, self._draw_dots, Layer.DOTS)

    @property
    def plane(self) -> Plane:
        """The plane as it is now."""
        slopes = self._guess.line
        return self.fit_at(self.alike.value).through_mean(slopes.w, slopes.b)

    def clearance(self, slopes: Line) -> float:
        """How far a plane of these slopes is from being seen edge on."""
        return self.axes.clearance(*self.axes.angles, self._slopes(slopes))

    def _axis_names(self) -> list[str]:
        view = self._facts.view
        names = view.x_name, self._facts.x2_name, view.y_name
        others = names[1], names[0], names[0]
        return [
            labelled(symbol, literal(shortened(name, other, _LONGEST_NAME))) if name else symbol
            for symbol, name, other in zip(("@rawx", "@xtwo", "@y"), names, others, strict=True)
        ]

    def _placed(self, rows: Iterable[Row]) -> Array:
        """Rows as floor points with heights."""
        scales = self._box.w, self._box.b, self._box.height
        shares = [[scale.share(v) for scale, v in zip(scales, row, strict=True)] for row in rows]
        points: Array = np.array(shares) * (2, 2, 1) - (1, 1, 0)
        return points

    def _slopes(self, slopes: Line) -> Array:
        """Slopes as height for each unit of the floor."""
        across, deep, high = self._box.w.span, self._box.b.span, self._box.height.span
        return np.array([slopes.w * across / high / 2, slopes.b * deep / high / 2], float)

    def _levels(self, plane: Plane | None = None) -> tuple[float, Array]:
        """A plane's height over the floor's middle, and its slopes. By default, the guess's."""
        box, half, plane = self._box, Fraction(1, 2), plane or self.plane
        middle = box.height.share(plane(box.w.at(half), box.b.at(half)))
        return middle, self._slopes(Line(plane.w, plane.w2))

    def _on_plane(self, points: Array) -> Array:
        """Projects floor points at the plane's height, which stops at the floor and the top."""
        middle, slopes = self._levels()
        return self.axes.view.raised(points, (middle + points @ slopes).clip(0, 1))

    def _opening(self, points: Array) -> Array:
        """Points drawn back toward the flat plot's wall, as far as the plot is not yet open."""
        moved = points.copy()
        moved[..., 1] += (self.axes.wall - points[..., 1]) * (1 - self.opened.value)
        return moved

    def _points(self) -> Array:
        return self._opening(self._start + (self._end - self._start) * float(self.alike.value))

    def _within_the_box(self, starts: Array, directions: Array) -> list[Array]:
        """Of each segment start ± direction, the part over which the plane is inside the box."""
        middle, slopes = self._levels()
        limits = np.array([1 - middle, middle])
        first, last = clip_lines(starts, directions, np.array([slopes, -slopes]), limits)
        steps = np.column_stack([first, last]).clip(-1, 1)
        ends = starts[:, np.newaxis] + directions[:, np.newaxis] * steps[..., np.newaxis]
        return list(ends[steps[:, 0] < steps[:, 1]])

    def _draw_plane(self, pen: Pen, drawn: float) -> None:
        (middle, slopes), opened = self._levels(), self.opened.value
        if not opened:
            ends = np.array([[-1, self.axes.wall], [2 * drawn - 1, self.axes.wall]])
            pen.line(self._on_plane(ends), "line", 5, kind="line")
            return
        outline = _floor_under(middle, slopes)
        pen.polygon(
            self._on_plane(self._opening(outline)), "line", "line", 5 - 2 * opened, 0.2, "plane"
        )
        across = np.column_stack([0 * _MESH, _MESH])
        mesh = self._within_the_box(
            np.concatenate([across, across[:, ::-1]]), np.eye(2).repeat(len(_MESH), axis=0)
        )
        if mesh:
            with pen.faded(0.35 * opened):
                pen.lines(self._on_plane(self._opening(np.array(mesh))), "line", 1.5, kind="grid")

    def _draw_wedges(self, pen: Pen, drawn: float) -> None:
        """Shades the rise along each edge that faces the camera, in the colour of its slope."""
        (middle, slopes), view = self._levels(), self.axes.view
        edges = (_ALONG, 0 * _ALONG + self.axes.front), (0 * _ALONG + self.axes.side, _ALONG)
        for edge, role in zip(map(np.column_stack, edges), self._box.roles, strict=True):
            heights = (middle + edge @ slopes).clip(0, 1)
            heights = heights.min() + (heights - heights.min()) * drawn
            top, base = view.raised(edge, heights), view.raised(edge[[-1, 0]], heights.min())
            pen.polygon(np.concatenate([top, base]), role, role, 2.5, 0.4, "wedge")

    def _draw_residuals(self, pen: Pen, drawn: float) -> None:
        points = self._points()
        (xs, starts), feet = self.axes.view.project(points).T, self._on_plane(points[:, :2])
        with pen.faded(self._opacity if len(xs) <= MANY_DOTS else 0.55):
            draw_residuals(pen, xs, starts, starts + (feet[:, 1] - starts) * drawn, self._width)
        if len(xs) <= MANY_DOTS:
            pen.discs(feet, self._width * self.opened.value, "gap")

    def _draw_dots(self, pen: Pen, drawn: float) -> None:
        radius = self._radius * (1 - self.opened.value / 5)
        with pen.faded(self._opacity):
            pen.discs(self.axes.view.project(self._points()), radius, "data", "dot")

    def _draw_shadows(self, pen: Pen, drawn: float) -> None:
        """Marks each row's inputs on the floor. A few dots are also joined to their marks."""
        view, points = self.axes.view, self._points()
        feet, tops = view.floor(points[:, :2]), view.project(points)
        if len(points) <= FEW_DOTS:
            with pen.faded(0.6):
                pen.lines(np.stack([tops, feet], axis=1), "axis", 1.5, (4, 6), "grid")
        pen.discs(feet, self._radius * 0.6, pen.dimmed("second", 0.75), "shadow")

    def ghost(self, plane: Plane) -> Figure:
        """Makes the dashed outline of a plane."""
        middle, slopes = self._levels(plane)
        corners = _floor_under(middle, slopes)
        corners = np.vstack([corners, corners[:1]])

        def draw(pen: Pen, drawn: float) -> None:
            outline = self.axes.view.raised(corners, middle + corners @ slopes)
            pen.line(outline, "muted", 2, DASHED, "ghost")

        return Sketch(self.panel, draw, Layer.SHADING)

    def trend(self, line: Line, colour: str) -> Figure:
        """Makes an arrow on the floor, along which x2 is this line of x."""
        ends = self._walk(line)

        def draw(pen: Pen, drawn: float) -> None:
            start, end = self.axes.view.floor(ends)
            pen.arrow(tuple(start), tuple(start + (end - start) * drawn), colour, 4)

        return Sketch(self.panel, draw, Layer.SHADING)

    def climb(self, line: Line, colour: str, words: str) -> Figure:
        """Makes the path on the plane above a `trend`, with its rise shaded and these words."""
        start, end = self._walk(line)

        def draw(pen: Pen, drawn: float) -> None:
            half = (end - start) / 2
            for first, last in self._within_the_box(np.array([start + half]), np.array([half])):
                floor = np.array([first, first + (last - first) * drawn])
                (middle, slopes), view = self._levels(), self.axes.view
                path, level = self._on_plane(floor), view.raised(floor[1], middle + first @ slopes)
                pen.lines(np.stack([path, view.floor(floor)], axis=1), colour, 2, (4, 6), "grid")
                pen.polygon(np.vstack([path, level]), colour, colour, 2, 0.4)
                pen.line(path, colour, 7, kind="climb")

        def label(pen: Pen, drawn: float) -> None:
            view, (middle, slopes) = self.axes.view, self._levels()
            far = start + (end - start) * 0.8
            level = view.raised(far, clamped(middle + start @ slopes))
            tops = np.vstack([self._on_plane(np.array([start, far])), level])
            x, y = float(view.floor((start + end) / 2)[0]), float(tops[:, 1].min()) - 34
            with pen.faded(clamped(5 * drawn - 4)):
                draw_on_a_plate(pen, words, (x, y), colour, view.area)

        figure, words_of = (
            Sketch(self.panel, draw, Layer.POINTERS),
            Sketch(self.panel, label, Layer.CALLOUTS),
        )
        words_of.visibility, words_of.drawn = figure.visibility, figure.drawn
        return figure.add(words_of)

    def _walk(self, line: Line) -> Array:
        return self._placed(Row(x, line(x), Fraction(0)) for x in self._facts.walk)[:, :2]


def _floor_under(middle: float, slopes: Array) -> Array:
    """The polygon of floor over which a plane is inside the box."""
    return cut_polygon(cut_polygon(CORNERS, slopes, 1 - middle), -slopes, middle)
