"""The dots in three dimensions, with a plane, its slopes and its upright residuals."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import lru_cache

import numpy as np

from costbowl.core.facts.second_input import Row, SecondInputFacts
from costbowl.core.maths.line import Line
from costbowl.core.maths.two_inputs import Plane
from costbowl.core.text.column_names import shortened
from costbowl.core.text.markup import literal
from costbowl.core.text.punctuation import labelled
from costbowl.scenes.base.stage import Layer, Size
from costbowl.scenes.drawings.second_input.axes3d import LEAST_CLEARANCE, Axes3D
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Array, Box
from costbowl.scenes.engine.knob import Knob
from costbowl.scenes.engine.lettering.typeset import width_of
from costbowl.scenes.engine.pen import DASHED, Pen
from costbowl.scenes.parts.charts.dots import FEW_DOTS, MANY_DOTS, dot_style, draw_residuals
from costbowl.scenes.parts.charts.labels import BELOW, EAST, WEST, LabelPlacer
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.surface.label import SurfaceLabel
from costbowl.scenes.parts.surface.terrain import CIRCLE, CORNERS, clip_lines, cut_polygon

_LONGEST_NAME = 22
_MESH = np.linspace(-1, 1, 7)[1:-1]
_ALONG = np.linspace(-1, 1, 41)
# A shadow's radius on the floor, for each pixel of its dot's.
_SHADOW = 0.006
# Between the planes that are measured, a label may be this much wider.
_SPARE = 40


class PlanePlot:
    """Draws the rows and the plane whose slopes `guess` holds, inside `Axes3D`.

    At first the dots stand on one wall, as a flat plot. `spread` slides them to their x2, `opened`
    draws the line out into a plane, and `alike` slides the dots along x2 until it follows x.
    """

    def __init__(self, facts: SecondInputFacts, guess: Guess, panel: Box) -> None:
        self._facts, self._guess, self._box, self.panel = facts, guess, facts.box, panel
        self.spread, self.opened, self.alike = Knob(0.0), Knob(0.0), Knob(Fraction(0))
        self._fit_at = lru_cache(maxsize=1)(facts.fit_at)
        self._start, self._end = self._placed(facts.rows), self._placed(facts.collinear_rows)
        self._radius, self._width, self._opacity = dot_style(len(facts.rows))
        slopes = [self._slopes(each) for each in (facts.line_slopes, facts.best_slopes)]
        trend = (facts.collinear.w > 0) - (facts.collinear.w < 0)
        self.axes = Axes3D(facts.box, self._axis_names(), panel, slopes, trend)
        self.shadows = Sketch(panel, self._draw_shadows, Layer.BACKDROP)
        self.sheet = Sketch(panel, self._draw_plane, Layer.SURFACE)
        self.residuals = Sketch(panel, self._draw_residuals, Layer.MEASURES)
        self.dots = Sketch(panel, self._draw_dots, Layer.DOTS)

    @property
    def plane(self) -> Plane:
        """The plane as it is now."""
        slopes = self._guess.line
        return self._fit_at(self.alike.value).through_mean(slopes.w, slopes.b)

    def how_well_seen(self, slopes: Line) -> tuple[float, float]:
        """A key to sort planes by: best is one that is not edge on, nor steep enough to be cut."""
        tilts = self._slopes(slopes)
        clearance = self.axes.clearance(*self.axes.angles, tilts)
        return min(clearance, LEAST_CLEARANCE), -float(np.abs(tilts).sum())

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

    def _opening(self, points: Array, share: float) -> Array:
        """Points drawn back toward the flat plot's wall, with this share of their depth left."""
        moved = points.copy()
        moved[..., 1] += (self.axes.wall - points[..., 1]) * (1 - share)
        return moved

    def _points(self) -> Array:
        points = self._start + (self._end - self._start) * float(self.alike.value)
        return self._opening(points, self.spread.value)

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
            self._on_plane(self._opening(outline, opened)),
            "line",
            "line",
            5 - 2 * opened,
            0.2,
            "plane",
        )
        across = np.column_stack([0 * _MESH, _MESH])
        mesh = self._within_the_box(
            np.concatenate([across, across[:, ::-1]]), np.eye(2).repeat(len(_MESH), axis=0)
        )
        if mesh:
            with pen.faded(0.35 * opened):
                pen.lines(
                    self._on_plane(self._opening(np.array(mesh), opened)), "line", 1.5, kind="grid"
                )

    def wedge(self, axis: int) -> Figure:
        """Makes the shaded rise of the plane along x (0) or x2 (1), on the edge that is nearest."""
        edges = (_ALONG, 0 * _ALONG + self.axes.front), (0 * _ALONG + self.axes.side, _ALONG)
        edge, role = np.column_stack(edges[axis]), self._box.roles[axis]

        def draw(pen: Pen, drawn: float) -> None:
            (middle, slopes), view = self._levels(), self.axes.view
            heights = (middle + edge @ slopes).clip(0, 1)
            heights = heights.min() + (heights - heights.min()) * drawn
            top, base = view.raised(edge, heights), view.raised(edge[[-1, 0]], heights.min())
            pen.polygon(np.concatenate([top, base]), role, role, 2, 0.3, "wedge")
            pen.line(top, role, 6)

        return Sketch(self.panel, draw, Layer.LINES)

    def wedge_label(self, axis: int, words: Callable[[Plane], str]) -> Figure:
        """Makes a wedge's label. It stands under the name of its axis, where no dot can be."""
        facts, role = self._facts, self._box.roles[axis]
        planes = (facts.fit.through_mean(each.w, each.b) for each in facts.shown_slopes)
        width = max(width_of(words(plane), Size.LABEL) for plane in planes)
        at = self.axes.under_name(axis, width + _SPARE)

        def draw(pen: Pen, drawn: float) -> None:
            label = SurfaceLabel(words(self.plane), at, Size.LABEL, role, "slope")
            label.kept_in(self.panel.grown(-4)).draw(pen, plate=False)

        return Sketch(self.panel, draw, Layer.TEXT)

    def _draw_residuals(self, pen: Pen, drawn: float) -> None:
        points = self._points()
        (xs, starts), feet = self.axes.view.project(points).T, self._on_plane(points[:, :2])
        with pen.faded(self._opacity if len(xs) <= MANY_DOTS else 0.55):
            draw_residuals(pen, xs, starts, starts + (feet[:, 1] - starts) * drawn, self._width)
        if len(xs) <= MANY_DOTS:
            pen.discs(feet, self._width * self.opened.value, "gap")

    def _draw_dots(self, pen: Pen, drawn: float) -> None:
        radius = self._radius * (1 - self.spread.value / 8)
        with pen.faded(self._opacity):
            pen.discs(self.axes.view.project(self._points()), radius, "data", "dot")

    def _draw_shadows(self, pen: Pen, drawn: float) -> None:
        """Shows depth by a shadow under each dot, unless they are a crowd. A few get stalks too."""
        view, points = self.axes.view, self._points()
        if len(points) > MANY_DOTS:
            return
        with pen.faded(1 - 2 * self.axes.overhead.value):
            for point in points:
                outline = view.floor(point[:2] + CIRCLE[::4] * self._radius * _SHADOW)
                pen.polygon(outline, pen.dimmed("axis", 0.55), kind="shadow")
            if len(points) <= FEW_DOTS:
                stalks = np.stack([view.project(points), view.floor(points[:, :2])], axis=1)
                pen.lines(stalks, pen.dimmed("axis", 0.7), 2, (4, 6), "grid")

    def ghost(self, plane: Plane) -> Figure:
        """Makes the dashed outline of a plane."""
        middle, slopes = self._levels(plane)
        corners = _floor_under(middle, slopes)
        corners = np.vstack([corners, corners[:1]])

        def draw(pen: Pen, drawn: float) -> None:
            outline = self.axes.view.raised(corners, middle + corners @ slopes)
            pen.line(outline, "muted", 2, DASHED, "ghost")

        return Sketch(self.panel, draw, Layer.SHADING)

    def step(self, walk: Sequence[Row], axis: int) -> Figure:
        """Makes an arrow for a walk's step in x (0) or in x2 (1), with its rise shaded."""
        start, end = self._placed(walk[axis : axis + 2])
        role = self._box.roles[axis]

        def draw(pen: Pen, drawn: float) -> None:
            tip = start + (end - start) * drawn
            low, high = (start, tip) if start[2] < tip[2] else (tip, start)
            corners = self.axes.view.project(np.array([start, tip, [*high[:2], low[2]]]))
            pen.polygon(corners, role, role, 2, 0.25, "rise")
            pen.arrow(tuple(corners[0]), tuple(corners[1]), role, 7, "step")

        return Sketch(self.panel, draw, Layer.MEASURES)

    def step_labels(
        self, walk: Sequence[Row], texts: Sequence[str], on_rises: bool = False
    ) -> list[Figure]:
        """Makes labels for a walk's first steps, or for their rises, as the camera stands now."""
        view, stops = self.axes.view, self._placed(walk)
        start, turn, end = map(tuple, view.project(stops).tolist())
        low, high = sorted(stops[:2], key=lambda stop: stop[2])
        top, corner = map(tuple, view.project(np.array([high, [*high[:2], low[2]]])).tolist())
        strokes = [(start, turn), (turn, end), (start, end), (start, corner), (corner, turn)]
        dots = view.project(self._points()), self._radius
        placer = LabelPlacer(self.axes.area, strokes, dots)
        foot = tuple(view.project(low).tolist())
        anchors = np.mean([(top, corner) if on_rises else (foot, corner), (turn, end)], axis=1)
        sides = (EAST if top == turn else WEST) if on_rises else BELOW, EAST
        labels = zip(texts, map(tuple, anchors.tolist()), sides, self._box.roles, strict=False)
        return [placer.place(*label) for label in labels]

    def line_over(self, trend: Line, colour: str, dash: tuple[float, ...] = ()) -> Figure:
        """Makes the line of y on x alone, standing where x2 is this line of x."""
        box, line = self._box, self._facts.fit.alone.line
        rows = (Row(x, trend(x), line(x)) for x in (box.w.low, box.w.high))
        start, end = self._placed(rows)
        # The part that is inside the box.
        points = start + np.outer(np.linspace(0, 1, 201), end - start)
        start, end = points[(np.abs(points - (0, 0, 0.5)) <= (1, 1, 0.5)).all(axis=1)][[0, -1]]

        def draw(pen: Pen, drawn: float) -> None:
            ends = self.axes.view.project(np.array([start, start + (end - start) * drawn]))
            pen.line(ends, colour, 3 if dash else 6, dash, "line")

        return Sketch(self.panel, draw, Layer.LINES)


def _floor_under(middle: float, slopes: Array) -> Array:
    """The polygon of floor over which a plane is inside the box."""
    return cut_polygon(cut_polygon(CORNERS, slopes, 1 - middle), -slopes, middle)
