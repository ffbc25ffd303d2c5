"""Points and boxes on the frame, in pixels of 1080p: x runs right and y down from the top left."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

XY = tuple[float, float]
Array = NDArray[np.float64]

_FEW_POINTS = 32


class Box(NamedTuple):
    """An upright rectangle, given by its edges."""

    left: float
    top: float
    right: float
    bottom: float

    @staticmethod
    def around(points: Array) -> "Box":
        """The bounding box of these points."""
        if len(points) < _FEW_POINTS:
            xs, ys = points.T.tolist()
            return Box(min(xs), min(ys), max(xs), max(ys))
        # numpy is many times quicker along a row than down two columns.
        rows = points.T.copy()
        return Box(*np.minimum.reduce(rows, 1).tolist(), *np.maximum.reduce(rows, 1).tolist())

    @staticmethod
    def joining(boxes: "list[Box]") -> "Box":
        """The bounding box of these boxes."""
        lefts, tops, rights, bottoms = zip(*boxes, strict=True)
        return Box(min(lefts), min(tops), max(rights), max(bottoms))

    @property
    def width(self) -> float:
        """From the left edge to the right."""
        return self.right - self.left

    @property
    def height(self) -> float:
        """From the top edge to the bottom."""
        return self.bottom - self.top

    @property
    def middle(self) -> XY:
        """The centre point."""
        return self.at(0.5, 0.5)

    def at(self, across: float, down: float) -> XY:
        """The point at these shares of the width and the height, from the top left."""
        return self.left + across * self.width, self.top + down * self.height

    def grown(self, by: float) -> "Box":
        """The box with every edge moved outward by this much."""
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def inset(self, left: float = 0, top: float = 0, right: float = 0, bottom: float = 0) -> "Box":
        """The box with each edge moved inward by its own amount."""
        return Box(self.left + left, self.top + top, self.right - right, self.bottom - bottom)

    def shifted(self, right: float = 0, down: float = 0) -> "Box":
        """The box moved right and down."""
        return Box(self.left + right, self.top + down, self.right + right, self.bottom + down)

    def within(self, other: "Box") -> "Box":
        """The intersection with another box."""
        return Box(
            max(self.left, other.left),
            max(self.top, other.top),
            min(self.right, other.right),
            min(self.bottom, other.bottom),
        )

    def nearest(self, point: XY) -> XY:
        """The point of the box that is closest to this one."""
        x, y = point
        return min(self.right, max(self.left, x)), min(self.bottom, max(self.top, y))

    def overlaps(self, other: "Box") -> bool:
        """Whether the two share any area."""
        return (
            self.left < other.right
            and other.left < self.right
            and self.top < other.bottom
            and other.top < self.bottom
        )

    def holds(self, other: "Box") -> bool:
        """Whether the other box lies wholly inside this one."""
        return self.within(other) == other

    def columns(self, shares: int | Sequence[float], gap: float = 40) -> "list[Box]":
        """Splits into so many equal columns, or into columns in proportion to the shares."""
        spans = _spans(self.left, self.right, shares, gap)
        return [self._replace(left=left, right=right) for left, right in spans]

    def rows(self, shares: int | Sequence[float], gap: float = 0) -> "list[Box]":
        """Splits into so many equal rows, or into rows in proportion to the shares."""
        spans = _spans(self.top, self.bottom, shares, gap)
        return [self._replace(top=top, bottom=bottom) for top, bottom in spans]

    def split_top(self, *heights: float) -> "list[Box]":
        """Splits off rows of these heights at the top. The rest of the box comes last."""
        return self.rows([*heights, self.height - sum(heights)])

    def split_bottom(self, *heights: float) -> "list[Box]":
        """Splits off rows of these heights at the bottom. The rest of the box comes first."""
        return self.rows([self.height - sum(heights), *heights])

    def band(self, down: float) -> "Box":
        """The tallest row that has its middle this share of the way down."""
        y, half = self.at(0, down)[1], self.height * min(down, 1 - down)
        return self._replace(top=y - half, bottom=y + half)


FRAME = Box(0, 0, 1920, 1080)


def _spans(start: float, end: float, shares: int | Sequence[float], gap: float) -> list[XY]:
    weights = [1.0] * shares if isinstance(shares, int) else shares
    unit = (end - start - gap * (len(weights) - 1)) / sum(weights)
    starts = accumulate((weight * unit + gap for weight in weights), initial=start)
    return [(at, at + weight * unit) for at, weight in zip(starts, weights, strict=False)]


def between(start: XY, end: XY, share: float) -> XY:
    """The point this share of the way from start to end."""
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def beside(point: XY, right: float = 0, down: float = 0) -> XY:
    """The point moved right and down."""
    return point[0] + right, point[1] + down


def clip_segment(start: XY, end: XY, box: Box) -> tuple[XY, XY] | None:
    """The part of a segment inside the box, however far outside its ends are."""
    first, last = 0.0, 1.0
    for origin, target, low, high in (
        (start[0], end[0], box.left, box.right),
        (start[1], end[1], box.top, box.bottom),
    ):
        if origin == target:
            if not low <= origin <= high:
                return None
            continue
        enters, leaves = sorted((edge - origin) / (target - origin) for edge in (low, high))
        first, last = max(first, enters), min(last, leaves)
    return (between(start, end, first), between(start, end, last)) if first < last else None
