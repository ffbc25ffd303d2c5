"""Three axes round a box of data, which turn from a flat plot of x and y into depth."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import product
from math import radians, tan

import numpy as np

from costbowl.core.framing.window import Window
from costbowl.scenes.base.stage import NOTE_ROW, Layer, Size
from costbowl.scenes.engine.figure import Sketch
from costbowl.scenes.engine.geometry import XY, Array, Box
from costbowl.scenes.engine.knob import Knob, clamped, mix
from costbowl.scenes.engine.pen import Pen
from costbowl.scenes.parts.charts.axes import widest_label
from costbowl.scenes.parts.surface.floor import Floor, ranked_ticks
from costbowl.scenes.parts.surface.label import DrawnLabels, SurfaceLabel, shift_into
from costbowl.scenes.parts.surface.label_layout import LabelLayout
from costbowl.scenes.parts.surface.projection import Perspective
from costbowl.scenes.parts.surface.shots import CameraShot, Orientation

_BOX = np.array(list(product((-1.0, 1), (-1, 1), (0, 1))))
_X_SCALE, _Z_SCALE, _DISTANCE = 1.25, 1.45, 10.0
# From so many times as far, perspective cannot be seen.
_FLAT = 300
# How far the camera swings aside and rises, best first.
_ANGLES = (29, 24), (25, 27), (20, 30), (16, 33)
# With no height left, this elevation shows the floor as a map.
_OVERHEAD = 42
# A plane with less clearance than this is seen nearly edge on.
LEAST_CLEARANCE = 0.22
_FOOT = 96 + NOTE_ROW


@dataclass(frozen=True, eq=False)
class BoxView(Perspective):
    """Projects a box whose floor is x and x2, with a camera that squarely faces the x axis.

    So uprights stay upright, and a slope along x looks as it does in a flat plot.
    If `depth` is −1, x2 increases toward the camera.
    """

    box: Window
    orientation: Orientation
    shot: CameraShot
    area: Box
    depth: int

    @property
    def window(self) -> Window:
        return self.box

    @property
    def target(self) -> Array:
        return np.array([0, 0, 0.5])

    @property
    def framed(self) -> Array:
        return _BOX

    @cached_property
    def to_world(self) -> Array:
        shot, depth = self.shot, self.depth
        return np.array([[_X_SCALE, shot.shear * depth, 0], [0, depth, 0], [0, 0, shot.z_scale]])

    def hides(self, points: Array) -> Array:
        return np.zeros(len(points))


class Axes3D:
    """Axes for x, x2 and y. As `turned` goes from 0 to 1, the camera swings round to show x2.

    As `overhead` goes from 0 to 1 it rises, until the floor is a flat plot of x and x2.
    `slopes` are those of the planes to be seen, in the floor's coordinates, and the last is the
    one that matters most. `trend` is the sign of the inputs' correlation, or 0 if x2 is constant.
    """

    def __init__(
        self, box: Window, names: Sequence[str], panel: Box, slopes: Sequence[Array], trend: int
    ) -> None:
        self.box, self.panel, self._names, self.turned = box, panel, names, Knob(0.0)
        self.overhead = Knob(0.0)
        # The plane rises away from the camera, and the dots run across the frame.
        self._depth = -1 if slopes[-1][1] < 0 else 1
        self.side = trend * self._depth or (-1 if slopes[0][0] > 0 else 1)
        self.front = -self._depth
        self.angles = next(
            (
                each
                for each in _ANGLES
                if min(self.clearance(*each, s) for s in slopes) > LEAST_CLEARANCE
            ),
            _ANGLES[-1],
        )
        # The flat plot stands on the wall whose left edge stays the leftmost as the camera turns.
        self.wall = self.front * self.side
        left = widest_label(box.height) + 30
        self.area = panel.inset(max(left, 110 * (self.side < 0)), NOTE_ROW + 20, 60, _FOOT)
        self._view = lru_cache(maxsize=1)(self._view_at)
        # The last row is kept for what goes under a name.
        named = panel.inset(bottom=NOTE_ROW)
        self._floor = lru_cache(maxsize=1)(lambda view: Floor(view, box, named))
        self._labels = DrawnLabels(lambda label: False)
        self.frame = Sketch(panel, self._draw_frame, Layer.AXES)
        self.words = Sketch(panel, self._draw_words, Layer.SHADING)

    @property
    def view(self) -> BoxView:
        """The projection as it is now."""
        return self._view(self.turned.value, self.overhead.value)

    def clearance(self, swing: float, elevation: float, slopes: Array) -> float:
        """How much more steeply the line to the camera climbs than a plane of these slopes."""
        toward = self.side * tan(radians(swing)) / _X_SCALE, self.front
        return tan(radians(elevation)) - float(slopes @ toward) * _Z_SCALE

    def under_name(self, axis: int, width: float) -> XY:
        """A free place for a label this wide, under the name of x (0) or x2 (1) once turned."""
        view = self._view_at(1, 0)
        labels = self._floor(view).labels(self._names, 1, 0, Size.LABEL)
        edge = view.floor(np.linspace((self.side, -1), (self.side, 1), 30)).tolist()
        taken = [*(each.box for each in labels), *(Box(x, y, x, y) for x, y in edge)]
        x, y = next(each.at for each in labels if self._is_of_x2(each) == axis)
        box = Box(x - width / 2, y - NOTE_ROW / 2, x + width / 2, y + NOTE_ROW / 2)
        box = box.shifted(*shift_into(box, self.panel).tolist())
        while any(box.overlaps(each.grown(4)) for each in taken):
            box = box.shifted(0, 2)
        return box.middle

    def _view_at(self, turned: float, overhead: float) -> BoxView:
        upright = max(1 - overhead, 1 / _FLAT)
        swing, elevation = self.angles[0] * turned * upright, self.angles[1] * turned
        distance = _DISTANCE / max(turned * upright, 1 / _FLAT)
        shot = CameraShot(
            0, mix(elevation, _OVERHEAD, overhead), distance, z_scale=_Z_SCALE * upright
        )
        return BoxView(
            self.box, Orientation(), shot.swung(self.side * swing), self.area, self._depth
        )

    def _draw_frame(self, pen: Pen, drawn: float) -> None:
        view, back, far = self.view, -self.front, -self.side
        self._floor(view).draw(pen, self.turned.value)
        walls = np.array([[far, self.front], [far, back], [-far, back]], float)
        levels = [view.raised(walls, level) for level, _ in self._ticks()]
        posts = [view.raised(np.array([corner] * 2), np.array([0, 1])) for corner in walls]
        x, y = view.floor(np.array([-1.0, self.wall])).tolist()
        with pen.faded(1 - 3 * self.overhead.value):
            pen.lines([*levels, *posts], "grid", 1.5, kind="grid")
            pen.line([(x, y), (x, self.area.top)], "axis", 2)

    def _ticks(self) -> list[tuple[float, str]]:
        return ranked_ticks(self.box.height, self.box.height)

    def _draw_words(self, pen: Pen, drawn: float) -> None:
        view, key = self.view, self.frame.serial
        deep, overhead = clamped(2 * self.turned.value - 1), self.overhead.value
        upright = clamped(1 - 5 * overhead)
        labels = (
            [label._replace(opacity=upright) for label in self._y_labels(key)] if upright else []
        )
        for label in self._floor(view).labels(self._names, 1, key, Size.LABEL):
            if not self._is_of_x2(label):
                labels += [label]
            elif label.kind or overhead < 0.5:
                labels += [
                    label._replace(opacity=label.opacity * deep * (1 if label.kind else upright))
                ]
            else:
                # Beside an upright edge there is no room for the name.
                x, _ = view.floor(np.array([self.side, -self.front], float)).tolist()
                name = label._replace(at=(x, self.area.top - 30), opacity=clamped(5 * overhead - 4))
                labels += [name.kept_in(self.panel.grown(-12))]
        layout = LabelLayout(labels, self.panel)
        moving = float(0 < self.turned.value < 1 or 0 < overhead < 1)
        self._labels.draw(pen, ((label, 1) for label in layout.around((), moving)))

    def _is_of_x2(self, label: SurfaceLabel) -> bool:
        return label.kind.startswith("tick:1") or label.markup.startswith(self._names[1])

    def _y_labels(self, key: int) -> Iterator[SurfaceLabel]:
        def at(level: float) -> tuple[float, float]:
            x, y = self.view.project(np.array([-1, self.wall, level])).tolist()
            return x, y

        markup = f"{self._names[2]} {self.box.height.factor}".strip()
        name = SurfaceLabel(markup, (at(0)[0], self.area.top), Size.LABEL)
        yield name.moved(np.array([name.box.width / 2 - 70, -30])).kept_in(self.panel.grown(-12))
        for level, text in self._ticks():
            tick = SurfaceLabel(text, at(level), Size.TICK, "muted", f"tick:y:{key}")
            yield tick.moved(np.array([-tick.box.width / 2 - 8, 0]))
