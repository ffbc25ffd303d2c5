"""What a cut shot has in place of the floor: a baseline at J = 0, with ticks for w."""

from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

import numpy as np

from costbowl.core.framing.scale import Scale
from costbowl.core.maths.rounding import magnitude
from costbowl.scenes.base.stage import Size
from costbowl.scenes.engine.geometry import Array
from costbowl.scenes.engine.knob import clamped
from costbowl.scenes.engine.pen import DASHED, Pen
from costbowl.scenes.parts.surface.camera import View
from costbowl.scenes.parts.surface.floor import ranked_ticks
from costbowl.scenes.parts.surface.label import SurfaceLabel

_TICK_LENGTH = 9
# Ticks go once the b axis leans this much on the frame, as w then varies with depth.
_MOST_LEAN = 0.1


@lru_cache(maxsize=64)
def _finer_ticks(scale: Scale, ticked: Scale) -> list[tuple[float, str]]:
    """Round ticks in between, for a shot that sees few of the others."""
    tenths = replace(ticked, step=ticked.step / 10)
    # Steps of 5 are cut into ones, and others into halves.
    places = (2, 4, 6, 8) if ticked.step / Fraction(10) ** magnitude(ticked.step) == 5 else (5,)
    return [
        (scale.share(tick), label.rstrip("0").rstrip(".") if "." in label else label)
        for tick, label in zip(tenths.ticks, tenths.labels, strict=True)
        if tick / tenths.step % 10 in places and tenths.exponent == ticked.exponent
    ]


class Baseline:
    """The line at J = 0 under the lowest point, and the level line through that point.

    It has ticks only while the camera looks along the b axis. Then a marble stands over its own
    w, wherever it is on the surface.
    """

    def __init__(self, view: View, ticked: Scale) -> None:
        self._view, self._scale, terrain, shot = view, ticked, view.terrain, view.shot
        self._opacity = clamped(4 * shot.cut - 3)
        self._ends = view.section_ends
        right, _, depth = (view.basis @ view.to_world[:, 1]).tolist()
        upright = clamped(2 - 2 * abs(right) / max(_MOST_LEAN * depth, 1e-9)) * self._opacity
        # The name goes with the ticks, which are not shown faint at rest.
        self._upright = upright if upright > 0.4 else 0
        self._ticks: list[tuple[Array, str, float]] = []
        if self._upright:
            finer = clamped((0.6 - shot.top) / 0.1)
            ticks = [(*tick, 1.0) for tick in ranked_ticks(terrain.window.w, ticked)]
            ticks += [(*tick, finer) for tick in _finer_ticks(terrain.window.w, ticked) if finer]
            start, end = self._ends
            for share, text, opacity in ticks:
                along = (2 * share - 1 - start[0]) / (end[0] - start[0])
                if shown := opacity * clamped(50 * min(along, 1 - along)) * self._upright:
                    self._ticks.append((view.floor(start + (end - start) * along), text, shown))

    def draw(self, pen: Pen, ticks_shown: float) -> None:
        """Draws the baseline and its tick marks."""
        with pen.faded(self._opacity):
            pen.curves([self._view.floor(self._ends)], "axis", 2)
        for point, _, opacity in self._ticks:
            with pen.faded(opacity * ticks_shown):
                pen.curves([np.array([point, point + np.array([0, _TICK_LENGTH])])], "axis", 2)

    def draw_level(self, pen: Pen) -> None:
        """Draws a dashed horizontal line through the lowest point, in a side view."""
        view = self._view
        with pen.faded(0.8 * view.flatness * self._opacity):
            pen.line(view.raised(self._ends, view.terrain.lowest), "text", 2.5, DASHED, "level")

    def labels(self, name: str, ticks_shown: float, key: int) -> list[SurfaceLabel]:
        """The name of w, then its ticks."""
        if not self._upright:
            return []
        x, y = self._view.floor(self._ends).mean(axis=0).tolist()
        markup = f"{name} {self._scale.factor}".strip()
        return [SurfaceLabel(markup, (x, y + 62), Size.TEXT, opacity=self._upright)] + [
            SurfaceLabel(
                text, (x, y + 26), Size.TICK, "muted", f"tick:0:{key}", shown * ticks_shown
            )
            for (x, y), text, shown in self._ticks
        ]

    def zero_label(self, key: int) -> SurfaceLabel:
        """'J = 0', beyond the baseline's end."""
        side = self._view.orientation.side
        x, y = self._view.floor(self._ends[0 if side > 0 else 1]).tolist()
        zero = SurfaceLabel("@J = 0", (x, y), Size.TICK, "muted", f"tick:J{key}", self._opacity)
        return zero.moved(np.array([-side * (zero.box.width / 2 + 8), 0]))


baseline_of = lru_cache(maxsize=4)(Baseline)
