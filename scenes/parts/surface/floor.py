"""The floor's grid, and the ticks and names along its edges."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

import numpy as np

from costbowl.core.framing.scale import Scale
from costbowl.core.framing.window import Window
from costbowl.core.maths.rounding import magnitude
from costbowl.core.text.numbers import Format
from costbowl.scenes.base.stage import Size
from costbowl.scenes.engine.geometry import Array, Box, clip_segment
from costbowl.scenes.engine.knob import clamped
from costbowl.scenes.engine.pen import Pen
from costbowl.scenes.parts.surface.label import FADE, PLATE, SurfaceLabel
from costbowl.scenes.parts.surface.projection import Perspective
from costbowl.scenes.parts.surface.terrain import SIDES, clip_lines

_EDGE_DIRECTIONS = np.abs(SIDES[:, ::-1]).tolist()
# An edge that leans by fewer pixels than this makes little room, so a name slides little.
_UPRIGHT = 20
# How far a name may slide, in lengths of its edge.
_PAST_THE_END = 0.6


@lru_cache(maxsize=64)
def ranked_ticks(scale: Scale, ticked: Scale, whole: bool = False) -> list[tuple[float, str]]:
    """A scale's ticks as (share, label), in the order in which to keep them when crowded.

    Every fourth comes first, then every second. A `whole` label has its own power of ten, as a
    read-out beside it has.
    """

    def rank(tick: tuple[Fraction, str]) -> int:
        index = tick[0] / ticked.step
        return (index % 4 != 0) + (index % 2 != 0)

    scientific = Format(magnitude(ticked.step), scientific=True)
    labels = map(scientific, ticked.ticks) if whole and ticked.exponent else ticked.labels
    ticks = sorted(zip(ticked.ticks, labels, strict=True), key=rank)
    return [(scale.share(tick), label) for tick, label in ticks]


class Floor:
    """The floor's edges, grid lines and axis labels in one view.

    `ticked` is the window whose ticks to use; it differs from the view's only in a morph.
    """

    def __init__(self, view: Perspective, ticked: Window, panel: Box) -> None:
        self._view, self._panel, window = view, panel, view.window
        self._scales, self._roles = (ticked.w, ticked.b), ticked.roles
        # For each axis: places on the floor, and labels.
        self._ticks = [
            [(2 * share - 1, text) for share, text in ranked_ticks(*scales)]
            for scales in ((window.w, ticked.w), (window.b, ticked.b))
        ]
        normals, limits = view.floor_within(panel.grown(-3))
        self._half_planes = np.concatenate([SIDES, normals]), np.append([1 + 1e-9] * 4, limits)
        # The floor's edges, then a grid line for each tick.
        starts, directions = SIDES.tolist(), _EDGE_DIRECTIONS.copy()
        for axis, ticks in enumerate(self._ticks):
            starts += [[place, 0][:: 1 - 2 * axis] for place, _ in ticks]
            directions += [[axis, 1 - axis]] * len(ticks)
        lines = self._seen(np.array(starts), np.array(directions, float))
        self._edges, self._grid_lines = lines[: len(SIDES)], lines[len(SIDES) :]
        # End on, neither of two opposite edges faces the camera.
        self._facing = ((SIDES @ view.eye[:2] - 0.06) / 0.2).clip(0, 1).tolist()

    def _seen(self, starts: Array, directions: Array) -> list[Array | None]:
        """The ends, on the frame, of what is seen of each line across the floor."""
        first, last = clip_lines(starts, directions, *self._half_planes)
        steps = np.array([first, last]).T.clip(-9, 9)[..., np.newaxis]
        ends = self._view.floor(starts[:, np.newaxis] + directions[:, np.newaxis] * steps)
        return [pair if seen else None for pair, seen in zip(ends, first < last, strict=True)]

    def draw(self, pen: Pen, ticks_shown: float) -> None:
        """Draws the grid and the edges."""
        slopes = len(self._ticks[0])
        grids = self._grid_lines[:slopes], self._grid_lines[slopes:]
        with pen.faded(self._view.floor_opacity):
            for role, grid in zip(self._roles, grids, strict=True):
                with pen.faded(ticks_shown):
                    lines = [line for line in grid if line is not None]
                    pen.curves(lines, pen.dimmed(role, 0.3), 1.6, "grid", faint=True)
            for edge, facing in zip(self._edges, self._facing, strict=True):
                if edge is not None:
                    pen.curves([edge], pen.dimmed("axis", 0.35 + 0.65 * facing), 2)

    def draw_guides(self, pen: Pen, point: Array) -> None:
        """Draws dashed lines from a floor point to its own places on the two ticked edges."""
        for side, facing in enumerate(self._facing):
            if facing:
                end = np.where(SIDES[side], SIDES[side], point)
                start, stop = self._view.floor(np.array([point, end])).tolist()
                inside = clip_segment(start, stop, self._panel.grown(-4))
                with pen.faded(0.7 * facing):
                    pen.line(inside or [], self._roles[1 - side // 2], 2, (5, 6), "grid")

    def labels(
        self, names: Sequence[str], ticks_shown: float, key: int, size: float = Size.TEXT
    ) -> list[SurfaceLabel]:
        """The axes' names, then their ticks, along the two edges that face the camera."""
        named, ticks = [], []
        for side, edge in enumerate(self._edges):
            if edge is None or not (facing := self._facing[side] * self._view.floor_opacity):
                continue
            axis, base = 1 - side // 2, SIDES[side]
            way = edge[1] - edge[0]
            length = float(np.hypot(*way))
            outward = way[::-1] * (1, -1) / max(length, 1e-6)
            outward *= np.sign(outward @ (edge[0] - self._view.floor(np.zeros(2))))
            along = np.array([place for place, _ in self._ticks[axis]])
            points = base + np.outer([*along, 0], np.eye(2)[axis])
            places = self._view.floor(points[:-1]).tolist()
            # The surface may hang over the floor's edges.
            clear = 1 - self._view.hides(points)
            on_edge = ((1 - np.abs(along)) / 0.02 - 1).clip(0, 1)
            inside = (on_edge * clear[:-1]).tolist()
            depth = 0.0
            for (_, text), (x, y), on in zip(self._ticks[axis], places, inside, strict=True):
                shown = facing * ticks_shown * on
                tick = SurfaceLabel(text, (x, y), Size.TICK, "muted", f"tick:{axis}:{key}", shown)
                reach = _reach(tick, outward)
                depth = max(depth, 2 * reach)
                if shown:
                    ticks.append(tick.moved(outward * (reach + 8)))
            if not clear[-1]:
                continue
            x, y = edge.mean(axis=0).tolist()
            markup = f"{names[axis]} {self._scales[axis].factor}".strip()
            opacity = facing * clamped(length / 40) * float(clear[-1])
            name = SurfaceLabel(markup, (x, y), size, opacity=opacity)
            name = name.moved(outward * (depth + _reach(name, outward) + 18))
            named.append(self._in_the_panel(name, way))
        return named + ticks

    def _in_the_panel(self, name: SurfaceLabel, edge: Array) -> SurfaceLabel:
        """It slides along its edge first, since pushed straight in it may go under the surface."""
        room = self._panel.grown(-FADE - PLATE)
        push = name.kept_in(room).at[0] - name.at[0]
        share = push * edge[0] / (edge[0] ** 2 + _UPRIGHT**2)
        return name.moved(edge * min(_PAST_THE_END, max(-_PAST_THE_END, share))).kept_in(room)


floor_of = lru_cache(maxsize=4)(Floor)


def _reach(label: SurfaceLabel, way: Array) -> float:
    box = label.box
    return float(abs(way[0]) * box.width + abs(way[1]) * box.height) / 2
