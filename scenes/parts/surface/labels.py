"""The floor's grid, and the words on the floor and on the rings.

Every label rides on a point of the scene, and fades as it nears something that matters more. So
none jumps or flickers, and none lies over another.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from costbowl.core.framing.scale import Scale
from costbowl.core.framing.window import Window
from costbowl.core.maths.rounding import magnitude
from costbowl.scenes.base.stage import Size
from costbowl.scenes.engine.geometry import XY, Array, Box, beside
from costbowl.scenes.engine.knob import mix
from costbowl.scenes.engine.lettering.typeset import TextLayout, typeset
from costbowl.scenes.engine.marks import Mark
from costbowl.scenes.engine.pen import Pen
from costbowl.scenes.parts.surface.camera import View
from costbowl.scenes.parts.surface.light import tone
from costbowl.scenes.parts.surface.terrain import CIRCLE, SIDES, chords

_ROUND = CIRCLE[2::4]
_EDGE_WAYS = np.abs(SIDES[:, ::-1]).tolist()
_ROLES = ("slope", "intercept")
# A surface narrower than this has room to name only every other ring.
_SMALL = 650
_BREATH, _FADE, _FADE_BY_A_MARBLE = 3, 7, 16
_PLATE = 4
_KEPT = 0.35
_CHANGE_OF_WALL = 8


class SurfaceLabel(NamedTuple):
    markup: str
    at: XY
    size: float
    colour: str = "text"
    kind: str = ""
    opacity: float = 1.0
    # On the surface, its plate takes the colour of this share of the way up.
    tint: float | None = None

    @property
    def box(self) -> Box:
        return _extent(typeset(self.markup), self.size).shifted(*self.at)

    def moved(self, by: Array) -> "SurfaceLabel":
        return SurfaceLabel(self.markup, beside(self.at, *by.tolist()), *self[2:])

    def kept_in(self, panel: Box) -> "SurfaceLabel":
        box = self.box
        right = max(0, panel.left - box.left) - max(0, box.right - panel.right)
        down = max(0, panel.top - box.top) - max(0, box.bottom - panel.bottom)
        return self.moved(np.array([right, down]))

    def draw(self, pen: Pen, plate: bool = True) -> None:
        """The plate lifts it off what is behind, and is the last to fade."""
        if self.opacity <= 0:
            return
        if plate:
            outline = _plate(typeset(self.markup), self.size) + self.at
            fill = pen.rgb("background")
            if self.tint is not None:
                fill = mix(tone(pen, self.tint), fill, 0.35 + 0.2 * _share(self.tint))
            pen.polygon(outline, fill, fill_opacity=0.85 * _share(3 * self.opacity) ** 3)
        with pen.faded(self.opacity):
            pen.text(self.markup, self.at, self.size, self.colour, kind=self.kind)


@lru_cache(maxsize=256)
def _extent(layout: TextLayout, size: float) -> Box:
    """Of a label at the origin."""
    half = layout.width * size / 2 + 3
    up, down = min(-0.42, layout.ink.top + 0.33), max(0.42, layout.ink.bottom + 0.33)
    return Box(-half, up * size, half, down * size)


@lru_cache(maxsize=256)
def _plate(layout: TextLayout, size: float) -> Array:
    box = _extent(layout, size).grown(_PLATE)
    radius = min(box.height, box.width) / 2.6
    corners = box.grown(-radius)
    outline: Array = np.where(_ROUND > 0, corners[2:], corners[:2]) + _ROUND * radius
    return outline


class DrawnLabels:
    """Keeps its marks while its labels stay the same, as most do while only the marble moves."""

    def __init__(self, plated: Callable[[SurfaceLabel], bool] = lambda label: True) -> None:
        self._plated = plated
        self._marks: dict[tuple[SurfaceLabel, float], list[Mark]] = {}

    def draw(self, pen: Pen, labels: Iterable[tuple[SurfaceLabel, float]]) -> None:
        """Each label comes with how much of it shows."""
        before, self._marks = self._marks, {}
        for label, shown in labels:
            if (marks := before.get((label, shown))) is None:
                own = Pen(pen.palette)
                with own.faded(shown):
                    label.draw(own, self._plated(label))
                marks = own.marks
            self._marks[label, shown] = marks
            pen.marks += marks


def _share(value: float) -> float:
    return min(1.0, max(0.0, value))


def _gaps(boxes: Array, others: Array) -> Array:
    """From each box to each of the others, less a breath. Below 0 where they overlap."""
    before, after = (
        boxes[:, np.newaxis, :2] - others[:, 2:],
        others[:, :2] - boxes[:, np.newaxis, 2:],
    )
    gaps: Array = np.maximum(*np.maximum(before, after).transpose(2, 0, 1)) - _BREATH
    return gaps


class Lettering:
    """A view's labels, each faded by how near it is to the panel's edge and to those before it."""

    def __init__(
        self, view: View, ticked: Window, panel: Box, names: Sequence[str], shown: float, key: int
    ) -> None:
        floor = floor_of(view, ticked, panel).labels(names, shown, key)
        self._labels = [*floor, *_ring_labels(view, ticked, shown, key)]
        self._on_floor = len(floor)
        self._boxes = boxes = np.array([label.box for label in self._labels])
        opacities = np.array([label.opacity for label in self._labels])
        earlier = np.tri(len(boxes), k=-1, dtype=bool) & (opacities > 0)
        room = np.where(earlier, _gaps(boxes, boxes), _FADE).min(axis=1)
        inner = panel.grown(-_PLATE)
        edges = np.minimum(boxes[:, :2] - inner[:2], inner[2:] - boxes[:, 2:]).min(axis=1)
        self._opacities = opacities * (np.minimum(room, edges) / _FADE).clip(0, 1)
        # An axis keeps its name for as long as it can.
        self._least = np.array([_KEPT * bool(label.kind) for label in self._labels])
        self.around = lru_cache(maxsize=1)(self._around)

    def _around(
        self, taken: Sequence[Box], stirred: float
    ) -> tuple[list[SurfaceLabel], list[SurfaceLabel]]:
        """Those of the floor's axes and those of the heights, faded near what is taken.

        Unless the view is `stirred`, each is either whole or gone.
        """
        gaps = _gaps(self._boxes, np.array(taken).reshape(-1, 4))
        room = gaps.min(axis=1, initial=_FADE_BY_A_MARBLE).clip(0) / _FADE_BY_A_MARBLE
        fading = self._opacities * room
        opacities = fading * stirred + (fading > self._least) * (1 - stirred)
        shares = zip(self._labels, opacities.tolist(), strict=True)
        labels = [
            label if share == label.opacity else label._replace(opacity=share)
            for label, share in shares
        ]
        return labels[: self._on_floor], labels[self._on_floor :]


@lru_cache(maxsize=64)
def _ticks(scale: Scale, ticked: Scale) -> list[tuple[float, str]]:
    """Shares and labels. Every fourth comes first, then every second, to outlast a crowd."""

    def rank(tick: tuple[Fraction, str]) -> int:
        index = tick[0] / ticked.step
        return (index % 4 != 0) + (index % 2 != 0)

    ticks = sorted(zip(ticked.ticks, ticked.labels, strict=True), key=rank)
    return [(scale.share(tick), label) for tick, label in ticks]


@lru_cache(maxsize=64)
def _finer_ticks(scale: Scale, ticked: Scale) -> list[tuple[float, str]]:
    """Round ticks in between, for a close shot, which sees few of the others."""
    tenths = replace(ticked, step=ticked.step / 10)
    # Steps of 5 are cut into ones, and others into halves.
    places = (2, 4, 6, 8) if ticked.step / Fraction(10) ** magnitude(ticked.step) == 5 else (5,)
    return [
        (scale.share(tick), label.rstrip("0").rstrip(".") if "." in label else label)
        for tick, label in zip(tenths.ticks, tenths.labels, strict=True)
        if tick / tenths.step % 10 in places and tenths.exponent == ticked.exponent
    ]


class Floor:
    """`ticked` is the window whose ticks to use; it differs from the view's only in a morph."""

    def __init__(self, view: View, ticked: Window, panel: Box) -> None:
        self._view, self._panel, window = view, panel, view.terrain.window
        self._scales = ticked.w, ticked.b
        close = _share(2 * view.shot.cut - 1)
        # For each axis: places on the floor, labels and opacities.
        self._ticks = [
            [(2 * share - 1, text, 1.0) for share, text in _ticks(*scales)]
            + [(2 * share - 1, text, close) for share, text in _finer_ticks(*scales) if close]
            for scales in ((window.w, ticked.w), (window.b, ticked.b))
        ]
        (low, high), (normals, limits) = view.section.floor_box, view.floor_within(panel.grown(-3))
        self._limits = np.array([high[0], -low[0], high[1], -low[1]])
        self._fences = (
            np.concatenate([SIDES, normals]),
            np.concatenate([self._limits + 1e-9, limits]),
        )
        # The floor's edges, then a rule for each tick.
        starts, ways = (SIDES * self._limits[:, np.newaxis]).tolist(), _EDGE_WAYS.copy()
        for axis, ticks in enumerate(self._ticks):
            starts += [[place, 0][:: 1 - 2 * axis] for place, *_ in ticks]
            ways += [[axis, 1 - axis]] * len(ticks)
        lines = self._seen(np.array(starts), np.array(ways, float))
        self._edges, self._rules = lines[: len(SIDES)], lines[len(SIDES) :]
        # End on, neither of two opposite edges faces the camera.
        self._facing = ((SIDES @ view.eye[:2] - 0.06) / 0.2).clip(0, 1).tolist()

    def _seen(self, starts: Array, ways: Array) -> list[Array | None]:
        """The ends, on the frame, of what is seen of each line across the floor."""
        first, last = chords(starts, ways, *self._fences)
        steps = np.array([first, last]).T.clip(-9, 9)[..., np.newaxis]
        ends = self._view.floor(starts[:, np.newaxis] + ways[:, np.newaxis] * steps)
        return [pair if seen else None for pair, seen in zip(ends, first < last, strict=True)]

    def draw(self, pen: Pen, ticks_shown: float) -> None:
        looks = [(_ROLES[axis], tick[2]) for axis in (0, 1) for tick in self._ticks[axis]]
        for (role, opacity), alike in groupby(zip(looks, self._rules, strict=True), itemgetter(0)):
            with pen.faded(0.3 * ticks_shown * opacity):
                pen.threads([rule for _, rule in alike if rule is not None], role, 1.6, "grid")
        for edge, facing in zip(self._edges, self._facing, strict=True):
            if edge is not None:
                with pen.faded(0.35 + 0.65 * facing):
                    pen.threads([edge], "axis", 2)

    def labels(self, names: Sequence[str], ticks_shown: float, key: int) -> list[SurfaceLabel]:
        """The axes' names, then their ticks, along the two edges that face the camera."""
        named, ticks = [], []
        # While the cut is made the floor's edges sweep in, too fast for their ticks to be read.
        ticks_shown *= _share(5 * abs(2 * self._view.shot.cut - 1) - 4)
        for side, edge in enumerate(self._edges):
            if edge is None or not (facing := self._facing[side]):
                continue
            axis, base = 1 - side // 2, SIDES[side] * self._limits[side]
            way = edge[1] - edge[0]
            length = float(np.hypot(*way))
            outward = way[::-1] * (1, -1) / max(length, 1e-6)
            outward *= np.sign(outward @ (edge[0] - self._view.floor(self._view.terrain.centre)))
            along = np.array([place for place, *_ in self._ticks[axis]])
            high, low = self._limits[2 * axis : 2 * axis + 2]
            points = base + np.outer([*along, (high - low) / 2], np.eye(2)[axis])
            places = self._view.floor(points[:-1]).tolist()
            # Close up, the surface may hang over the floor's edges.
            clear = 1 - self._view.hides(points)
            on_edge = (np.minimum(high - along, low + along) / 0.02 - 1).clip(0, 1)
            inside = (on_edge * clear[:-1]).tolist()
            depth = 0.0
            for (_, text, opacity), (x, y), on in zip(
                self._ticks[axis], places, inside, strict=True
            ):
                shown = facing * ticks_shown * opacity * on
                tick = SurfaceLabel(text, (x, y), Size.TICK, "muted", f"tick:{axis}:{key}", shown)
                reach = _reach(tick, outward)
                depth = max(depth, 2 * reach * opacity)
                if shown:
                    ticks.append(tick.moved(outward * (reach + 8)))
            if not clear[-1]:
                continue
            x, y = edge.mean(axis=0).tolist()
            markup = f"{names[axis]} {self._scales[axis].factor}".strip()
            opacity = facing * _share(length / 40) * float(clear[-1])
            name = SurfaceLabel(markup, (x, y), Size.TEXT, opacity=opacity)
            name = name.moved(outward * (depth + _reach(name, outward) + 18))
            named.append(name.kept_in(self._panel.grown(-_FADE - _PLATE)))
        return named + ticks


floor_of = lru_cache(maxsize=4)(Floor)


def _reach(label: SurfaceLabel, way: Array) -> float:
    box = label.box
    return float(abs(way[0]) * box.width + abs(way[1]) * box.height) / 2


def _ring_labels(view: View, ticked: Window, shown: float, key: int) -> Iterator[SurfaceLabel]:
    """Up the wall that faces the camera, each on its own ring; and 0, on the floor."""
    terrain, (along, across) = view.terrain, view.axes
    # As the camera passes the valley, the labels fade from one wall and come back on the other.
    past = (view.shot.azimuth - view.stance.valley_azimuth(terrain) - _CHANGE_OF_WALL) / 4
    across, changing = across * (-1 if past > 0 else 1), _share(abs(past))
    # In a trough the marble comes straight down the middle, so the labels stand further back.
    foot = terrain.centre + along * (0.14 * (1 - view.shot.cut) - 0.02 - 0.62 * terrain.levelness)
    factor = ticked.height.factor.strip("()")
    ticks = [
        (level, text)
        for level, text in _ticks(terrain.window.height, ticked.height)
        if terrain.lowest + 0.004 < level < 0.97
    ]
    if view.area.width < _SMALL:
        ticks = ticks[: (len(ticks) + 1) // 2]
    levels = np.array([level for level, _ in ticks])
    _, reaches = terrain.below(foot[np.newaxis], across[np.newaxis], levels)
    points = foot + np.outer(reaches, across)
    seen = np.minimum(view.section.stands_at(points) / 0.02, (view.horizon(points) - 1) / 0.01)
    seen = np.minimum(seen, reaches / 0.02).clip(0, 1) * shown * changing
    for index, (x, y) in enumerate(view.raised(points, levels).tolist()):
        markup = f"@J = {ticks[index][1]} {factor}".strip()
        opacity, tint = float(seen[index]), terrain.share_of_rise(ticks[index][0])
        yield SurfaceLabel(markup, (x, y), Size.TICK, "text", f"tick:J{key}", opacity, tint)
    cut = view.shot.cut
    aside = terrain.half_width(view.section.top) * (0.8 - 0.3 * cut) + 0.3 * (1 - cut)
    point = terrain.centre - across * aside + along * (0.2 - 0.08 * cut)
    x, y = view.floor(point).tolist()
    zero = SurfaceLabel("@J = 0", (x, y), Size.TICK, "muted", f"tick:J{key}", changing)
    # Touching the surface, it would be read as the height there.
    hidden = float(view.hides(_under_corners(view, point, zero.box)).max())
    yield zero._replace(opacity=changing * (1 - hidden))


def _under_corners(view: View, point: Array, box: Box) -> Array:
    """The points of the floor behind the corners of a small box, drawn where `point` is seen."""
    seen, step = view.floor(point), 0.01
    per_unit = (view.floor(point + step * np.eye(2)) - seen) / step
    corners = np.array([box.at(across, down) for across in (0, 1) for down in (0, 1)])
    under: Array = point + (corners - seen) @ np.linalg.inv(per_unit)
    return under
