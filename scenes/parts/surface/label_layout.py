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

# A surface narrower than this has room to name only every other ring.
_SMALL = 650
_PADDING, _FADE_BY_A_MARBLE = 3, 16
_KEPT = 0.35
_CHANGE_OF_WALL = 8


def _gaps(boxes: Array, others: Array) -> Array:
    """The gap from each box to each of the others, less padding; negative in an overlap."""
    before, after = (
        boxes[:, np.newaxis, :2] - others[:, 2:],
        others[:, :2] - boxes[:, np.newaxis, 2:],
    )
    gaps: Array = np.maximum(*np.maximum(before, after).transpose(2, 0, 1)) - _PADDING
    return gaps


class LabelLayout:
    """A view's labels, each faded by how near it is to the panel's edge and to those before it."""

    def __init__(
        self, view: View, ticked: Window, panel: Box, names: Sequence[str], shown: float, key: int
    ) -> None:
        floor = floor_of(view, ticked, panel).labels(names, shown, key)
        self._labels = [*floor, *_ring_labels(view, ticked, shown, key)]
        self._on_floor = len(floor)
        self._boxes = boxes = np.array([[*label.box] for label in self._labels])
        opacities = np.array([label.opacity for label in self._labels])
        earlier = np.tri(len(boxes), k=-1, dtype=bool) & (opacities > 0)
        room = np.where(earlier, _gaps(boxes, boxes), FADE).min(axis=1)
        inner = panel.grown(-PLATE)
        edges = np.minimum(boxes[:, :2] - inner[:2], inner[2:] - boxes[:, 2:]).min(axis=1)
        self._opacities = opacities * (np.minimum(room, edges) / FADE).clip(0, 1)
        # An axis keeps its name for as long as it can.
        self._least = np.array([_KEPT * bool(label.kind) for label in self._labels])
        self.around = lru_cache(maxsize=1)(self._around)

    def _around(
        self, taken: Sequence[Box], moving: float
    ) -> tuple[list[SurfaceLabel], list[SurfaceLabel]]:
        """The floor's labels and the heights' labels, faded near the boxes that are taken.

        Unless the view is `moving`, each is either whole or gone.
        """
        gaps = _gaps(self._boxes, np.array(taken).reshape(-1, 4))
        room = gaps.min(axis=1, initial=_FADE_BY_A_MARBLE).clip(0) / _FADE_BY_A_MARBLE
        fading = self._opacities * room
        opacities = fading * moving + (fading > self._least) * (1 - moving)
        shares = zip(self._labels, opacities.tolist(), strict=True)
        labels = [
            label if share == label.opacity else label._replace(opacity=share)
            for label, share in shares
        ]
        return labels[: self._on_floor], labels[self._on_floor :]


def _ring_labels(view: View, ticked: Window, shown: float, key: int) -> Iterator[SurfaceLabel]:
    """Labels each contour up the wall that faces the camera, and 0 on the floor."""
    terrain, (along, across) = view.terrain, view.axes
    # As the camera passes the valley, the labels fade from one wall and come back on the other.
    past = (view.shot.azimuth - view.orientation.valley_azimuth(terrain) - _CHANGE_OF_WALL) / 4
    across, changing = across * (-1 if past > 0 else 1), clamped(abs(past))
    # In a trough the marble comes straight down the middle, so the labels stand further back.
    foot = terrain.centre + along * (0.14 * (1 - view.shot.cut) - 0.02 - 0.62 * terrain.levelness)
    ticks = [
        (level, text)
        for level, text in ranked_ticks(terrain.window.height, ticked.height, whole=True)
        if terrain.lowest + 0.004 < level < 0.97
    ]
    if view.area.width < _SMALL:
        ticks = ticks[: (len(ticks) + 1) // 2]
    levels = np.array([level for level, _ in ticks])
    _, reaches = terrain.below(foot[np.newaxis], across[np.newaxis], levels)
    points = foot + np.outer(reaches, across)
    seen = np.minimum(
        view.cutaway.margin_at(points) / 0.02, (view.silhouette_ratio(points) - 1) / 0.01
    )
    seen = np.minimum(seen, reaches / 0.02).clip(0, 1) * shown * changing
    for index, (x, y) in enumerate(view.raised(points, levels).tolist()):
        markup = f"@J = {ticks[index][1]}"
        opacity, tint = float(seen[index]), terrain.share_of_rise(ticks[index][0])
        yield SurfaceLabel(markup, (x, y), Size.TICK, "text", f"tick:J{key}", opacity, tint)
    cut = view.shot.cut
    aside = terrain.half_width(view.cutaway.top) * (0.8 - 0.3 * cut) + 0.3 * (1 - cut)
    point = terrain.centre - across * aside + along * (0.2 - 0.08 * cut)
    x, y = view.floor(point).tolist()
    zero = SurfaceLabel("@J = 0", (x, y), Size.TICK, "muted", f"tick:J{key}", changing)
    # Touching the surface, it would be read as the height there, and at the floor's edge as a tick.
    box, (low, high) = zero.box, view.cutaway.floor_box
    corners = view.floor_under(np.array([box.at(x, y) for x in (0, 1) for y in (0, 1)]))
    on_floor = clamped(float(np.minimum(corners - low, high - corners).min()) / 0.02 + 1)
    yield zero._replace(opacity=changing * on_floor * (1 - float(view.hides(corners).max())))
