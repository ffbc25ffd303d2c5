"""Lays out the labels of the floor and the contours so that none overlaps another.

Each is attached to a point of the scene, and fades as it nears something that matters more, so
none jumps or flickers.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np

from costbowl.core.framing.window import Window
from costbowl.scenes.base.stage import Size
from costbowl.scenes.engine.geometry import Array, Box
from costbowl.scenes.engine.knob import clamped
from costbowl.scenes.parts.surface.camera import View
from costbowl.scenes.parts.surface.floor import floor_of, ranked_ticks
from costbowl.scenes.parts.surface.label import FADE, PLATE, SurfaceLabel
from costbowl.scenes.parts.surface.section import baseline_of

# A surface narrower than this has room to name only every other ring.
_SMALL = 650
_PADDING, _FADE_BY_A_MARBLE = 3, 16
_KEPT = 0.35
# A contour's points within about this many pixels of its outermost share in placing its label.
_OUTERMOST = 1.5


def _gaps(boxes: Array, others: Array) -> Array:
    """The gap from each box to each of the others, less padding; negative in an overlap."""
    before, after = (
        boxes[:, np.newaxis, :2] - others[:, 2:],
        others[:, :2] - boxes[:, np.newaxis, 2:],
    )
    gaps: Array = np.maximum(*np.maximum(before, after).transpose(2, 0, 1)) - _PADDING
    return gaps


class LabelLayout:
    """Labels, each faded by how near it is to the panel's edge and to those before it.

    They also give way to all the labels of an `earlier` layout.
    """

    def __init__(
        self, labels: list[SurfaceLabel], panel: Box, earlier: "LabelLayout | None" = None
    ) -> None:
        self._labels = labels
        self._boxes = boxes = np.array([[*label.box] for label in labels]).reshape(-1, 4)
        opacities = np.array([label.opacity for label in labels])
        self._shown: Array = boxes[opacities > 0]
        before = np.tri(len(boxes), k=-1, dtype=bool) & (opacities > 0)
        room = np.where(before, _gaps(boxes, boxes), FADE).min(axis=1, initial=FADE)
        if earlier:
            room = np.minimum(room, _gaps(boxes, earlier._shown).min(axis=1, initial=FADE))
        inner = panel.grown(-PLATE)
        edges = np.minimum(boxes[:, :2] - inner[:2], inner[2:] - boxes[:, 2:]).min(axis=1)
        self._opacities = opacities * (np.minimum(room, edges) / FADE).clip(0, 1)
        # An axis keeps its name for as long as it can.
        self._least = np.array([_KEPT * bool(label.kind) for label in labels])
        self.around = lru_cache(maxsize=1)(self._around)

    def _around(self, taken: Sequence[Box], moving: float) -> list[SurfaceLabel]:
        """The labels, faded near the boxes that are taken.

        Unless the view is `moving`, each is either whole or gone.
        """
        gaps = _gaps(self._boxes, np.array(taken).reshape(-1, 4))
        room = gaps.min(axis=1, initial=_FADE_BY_A_MARBLE).clip(0) / _FADE_BY_A_MARBLE
        fading = self._opacities * room
        opacities = fading * moving + (fading > self._least) * (1 - moving)
        return [
            label if share == label.opacity else label._replace(opacity=share)
            for label, share in zip(self._labels, opacities.tolist(), strict=True)
        ]


@lru_cache(maxsize=4)
def axis_labels(
    view: View, ticked: Window, panel: Box, names: Sequence[str], shown: float, key: int
) -> LabelLayout:
    """Lays out the names and ticks of the floor, or of the baseline that takes its place."""
    if view.floor_opacity:
        return LabelLayout(floor_of(view, ticked, panel).labels(names, shown, key), panel)
    return LabelLayout(baseline_of(view, ticked.w).labels(names[0], shown, key), panel)


@lru_cache(maxsize=4)
def height_labels(
    view: View, ticked: Window, panel: Box, axes: LabelLayout, shown: float, key: int
) -> LabelLayout:
    """Lays out 'J = 0' and then the contours' heights, clear of the axes' labels."""
    zero = _zero(view, key) if view.floor_opacity else baseline_of(view, ticked.w).zero_label(key)
    return LabelLayout([zero, *_ring_labels(view, ticked, shown, key)], panel, axes)


def _ring_labels(view: View, ticked: Window, shown: float, key: int) -> Iterator[SurfaceLabel]:
    """Labels each contour from outside the surface, where it reaches furthest to one side."""
    terrain, cutaway, side = view.terrain, view.cutaway, view.orientation.side
    ticks = [
        (level, text)
        for level, text in ranked_ticks(terrain.window.height, ticked.height, whole=True)
        if terrain.lowest + 0.004 < level < min(0.97, cutaway.top)
    ]
    if view.area.width < _SMALL:
        ticks = ticks[: (len(ticks) + 1) // 2]
    for level, text in ticks:
        if not (paths := cutaway.contours.get(level)):
            continue
        points = view.raised(np.concatenate(paths), level)
        inward = side * points[:, 0]
        # A weighted mean glides as the camera moves, where the outermost corner would jump.
        weights = np.exp((inward.min() - inward) / _OUTERMOST)
        x, y = (weights @ points / weights.sum()).tolist()
        opacity = shown * clamped((cutaway.top - level) / 0.02)
        label = SurfaceLabel(f"@J = {text}", (x, y), Size.TICK, "text", f"tick:J{key}", opacity)
        # The wall leans out above the contour, so the free room is beside it and below.
        yield label.moved(np.array([-side * (label.box.width / 2 + 14), 13]))


def _zero(view: View, key: int) -> SurfaceLabel:
    """'J = 0' on the floor, in front of the surface."""
    terrain = view.terrain
    x, y = view.floor(terrain.centre - terrain.axes[1] * (terrain.half_width(1) + 0.3)).tolist()
    zero = SurfaceLabel("@J = 0", (x, y), Size.TICK, "muted", f"tick:J{key}")
    # Touching the surface, it would be read as the height there, and at the floor's edge as a tick.
    corners = view.floor_under(np.array([zero.box.at(x, y) for x in (0, 1) for y in (0, 1)]))
    on_floor = clamped((1 - float(np.abs(corners).max())) / 0.02 + 1)
    clear = 1 - float(view.hides(corners).max())
    return zero._replace(opacity=view.floor_opacity * on_floor * clear)
