"""A scatter plot whose axes zoom from one view of the data to another."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import reduce

import numpy as np
from manim import Animation, AnimationGroup

from costbowl.core.framing.scale import Scale
from costbowl.core.framing.view import DataView
from costbowl.core.maths.dataset import Point
from costbowl.scenes.engine.geometry import Array, Box
from costbowl.scenes.engine.knob import Easing, Knob, ease, mix
from costbowl.scenes.parts.charts.axes import ticks_across
from costbowl.scenes.parts.charts.plot import DataPlot


class ZoomingPlot(DataPlot):
    """A `DataPlot` of the first view, with room for the ticks of all. Its figures follow a zoom."""

    def __init__(self, views: Sequence[DataView], panel: Box) -> None:
        self._x, self._y = Knob(views[0].x_scale), Knob(views[0].y_scale)
        super().__init__(views[0], panel)
        self.area = reduce(Box.within, (DataPlot(view, panel).area for view in views))
        self._dot_shares = self.shares_of(self.view.points)

    @property
    def x_scale(self) -> Scale:
        """The x axis as it is now."""
        return self._x.value

    @x_scale.setter
    def x_scale(self, scale: Scale) -> None:
        self._x.value = scale

    @property
    def y_scale(self) -> Scale:
        """The y axis as it is now."""
        return self._y.value

    @y_scale.setter
    def y_scale(self, scale: Scale) -> None:
        self._y.value = scale

    @property
    def centres(self) -> Array:
        """Where each dot is on the frame."""
        return self.placed(self._dot_shares)

    def shares_of(self, points: Iterable[Point]) -> Array:
        """Converts points to shares of the first view's axes, which are quick to place."""
        across, up = self.view.x_scale, self.view.y_scale
        return np.array([(across.share(x), up.share(y)) for x, y in points])

    def placed(self, shares: Array) -> Array:
        """Converts such shares to points on the frame."""
        across, up = self.view.x_scale, self.view.y_scale
        low, high = self.all_at([(across.low, up.low), (across.high, up.high)])
        pixels: Array = low + (high - low) * shares
        return pixels

    def easing_to(self, view: DataView) -> Easing:
        """The easing of a zoom to this view, which magnifies by equal factors in equal times."""
        factor = float(view.x_scale.span / self.x_scale.span)
        if abs(factor - 1) < 1e-6:
            return ease
        return lambda share: float(factor ** ease(share) - 1) / (factor - 1)

    def zoom_to(self, view: DataView, run_time: float) -> Animation:
        """Animates both axes to those of this view."""
        easing = self.easing_to(view)

        def zoom(axis: Knob[Scale], end: Scale) -> Animation:
            start = axis.value

            def scale_at(share: float) -> Scale:
                between: Scale = mix(start, end, share)
                return (
                    between if between in (start, end) else Scale.between(between.low, between.high)
                )

            return axis.along(scale_at, run_time, easing)

        return AnimationGroup(zoom(self._x, view.x_scale), zoom(self._y, view.y_scale))

    def _x_ticks(self) -> list[tuple[Fraction, str]]:
        return ticks_across(self.x_scale, self.area.width)
