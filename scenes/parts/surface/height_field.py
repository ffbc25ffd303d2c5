"""Any objective over a window's floor: its contours, and where lines and runs lie.

The floor is the square where p (for w) and q (for b) run from −1 to 1. Height runs from 0 at the
foot of the window's height axis to 1 at the rim.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import hypot
from typing import ClassVar

import numpy as np

from costbowl.core.framing.window import Window
from costbowl.core.maths.descending.run import Run
from costbowl.core.maths.line import Line
from costbowl.core.maths.objective import Objective
from costbowl.scenes.engine.geometry import XY, Array

FINEST_EDGE = 0.04


@dataclass(frozen=True, eq=False)
class HeightField(ABC):
    """An objective in a window's floor coordinates. A subclass finds its contours."""

    cost: Objective
    window: Window
    # A marble's radius, where the floor is 2 wide.
    marble_size: ClassVar[float] = 0.095

    @property
    @abstractmethod
    def lowest(self) -> float:
        """The height of the lowest point."""

    @abstractmethod
    def contour(self, level: float) -> list[Array]:
        """The polylines on the floor along which the surface is at this level."""

    @abstractmethod
    def regions(self, level: float) -> list[Array]:
        """The polygons of floor over which the surface is below this level."""

    @property
    @abstractmethod
    def centre(self) -> Array:
        """The floor point under the lowest point."""

    @abstractmethod
    def height(self, points: Array) -> Array:
        """The surface's height over these floor points."""

    @abstractmethod
    def slopes(self, points: Array) -> Array:
        """The height's gradient at these floor points."""

    @abstractmethod
    def overshoot(self, points: Array) -> Array:
        """How far these floor points are past the drawn surface's edge. It is negative inside."""

    @property
    def axes(self) -> Array:
        """Unit vectors, as rows: along any valley, and across it."""
        return np.eye(2)

    @property
    def valley_stretch(self) -> float:
        """How much to widen any valley so that a marble has room between its walls."""
        return 1

    def lifted(self, points: Array) -> Array:
        """These floor points, with the surface's height as a third column."""
        return np.column_stack([points, self.height(points)])

    def place(self, line: Line) -> XY:
        """A line's point on the floor."""
        w, height = self.window.coordinates(line)
        return 2 * self.window.w.share(w) - 1, 2 * self.window.b.share(height) - 1

    def share_of_rise(self, level: float) -> float:
        """How far up the wall a level is: 0 at the bottom, and 1 at the rim."""
        return (level - self.lowest) / max(1 - self.lowest, 1e-6)

    @cached_property
    def levels(self) -> list[float]:
        """The heights of the contours below the rim."""
        heights = map(self.window.height.share, self.window.height.ticks)
        return [height for height in heights if self.lowest + 0.004 < height < 0.97]

    @cached_property
    def contours(self) -> dict[float, list[Array]]:
        """The polylines of each contour and of the rim, by level."""
        return {level: self.contour(level) for level in (*self.levels, 1.0)}

    def steps(self, run: Run) -> Array:
        """The floor point of every step."""
        return _steps(self, run)

    def path(self, run: Run) -> tuple[Array, Array]:
        """A run as a finely divided polyline: places among its waypoints, and floor points."""
        return _trail(self, run)

    def trail(self, run: Run, position: float) -> Array:
        """The floor points of a run so far."""
        positions, points = self.path(run)
        position = run.index_at(position)
        done = int(positions.searchsorted(position))
        around = slice(max(done - 1, 0), done + 1)
        now = [np.interp(position, positions[around], column) for column in points[around].T]
        return np.concatenate([points[:done], [now]])


@lru_cache(maxsize=16)
def _steps(field: HeightField, run: Run) -> Array:
    spans = float(field.window.w.span), float(field.window.b.span)
    offsets = np.array(run.offsets)
    offsets[:, 1] += offsets[:, 0] * float(field.window.anchor)
    points: Array = field.place(run.goal) + 2 * offsets / spans
    return points.clip(-1e3, 1e3)


@lru_cache(maxsize=16)
def _trail(field: HeightField, run: Run) -> tuple[Array, Array]:
    """Divides a run into short pieces, and gives each end's place in the run and floor point."""
    steps = _steps(field, run)
    positions, corners = [0.0], steps.tolist()
    last = 0
    for step, (p, q) in enumerate(corners):
        distance = hypot(p - corners[last][0], q - corners[last][1])
        if distance > FINEST_EDGE / 8 or step == len(corners) - 1:
            pieces = min(200, int(distance / FINEST_EDGE * 2) + 1)
            positions += [last + (step - last) * (piece + 1) / pieces for piece in range(pieces)]
            last = step
    along = np.array(positions)
    whole = np.arange(len(steps))
    return along, np.column_stack([np.interp(along, whole, steps[:, axis]) for axis in (0, 1)])
