"""What BowlDescent adds to the surface: the tilt under the marble, its steps, and a bump."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from math import floor

import numpy as np

from costbowl.core.maths.line import Line
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import Format
from costbowl.scenes.base.stage import Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Array, Box, clip_segment
from costbowl.scenes.engine.knob import Knob, clamped
from costbowl.scenes.engine.lettering.typeset import width_of
from costbowl.scenes.engine.pen import LEFT, Pen
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.surface.bowl import Bowl
from costbowl.scenes.parts.surface.contour_map import ContourMap
from costbowl.scenes.parts.surface.label import SurfaceLabel
from costbowl.scenes.parts.surface.light import height_colour
from costbowl.scenes.parts.surface.terrain import CIRCLE, cut_polygon

say = messages("BowlDescent")

_PATCH_RADIUS, _FIRST_ARROW, _STEP_GAP = 0.27, 130, 6
# In shares of the way from the bottom to the rim: the bump's middle, width and height.
_BUMP_AT, _BUMP_WIDTH, _BUMP_HEIGHT = 0.36, 0.14, 0.42
_RELEASED_AT = 0.88
_PROFILE = np.linspace(0, 1, 101)


def ground_patch(bowl: Bowl, guess: Guess) -> Figure:
    """A bright patch of the surface around the marble: all that descent knows of it."""

    def draw(pen: Pen, drawn: float) -> None:
        view, point = bowl.view, np.array(bowl.terrain.place(guess.line))
        if view.cutaway.margin_at(point, slack=1) <= 0:
            return
        terrain, offsets = view.terrain, CIRCLE[::3] @ view.from_world[:2, :2].T
        # Measured along the surface, so that the patch is round however steep the wall.
        climbs = offsets @ terrain.curvature @ (point - terrain.centre) * view.shot.z_scale
        reaches = _PATCH_RADIUS / np.hypot(1, climbs)
        rim = terrain.below(point[np.newaxis], offsets, view.cutaway.top)[1]
        patch = point + offsets * np.minimum(reaches, rim)[:, np.newaxis]
        for normal, limit in zip(*view.cutaway.half_planes, strict=True):
            patch = cut_polygon(patch, normal, limit)
        if len(patch) > 2:
            rise = view.terrain.share_of_rise(float(view.terrain.height(point)))
            pen.polygon(view.surface(patch), height_colour(pen, rise), kind="surface")

    return Sketch(bowl.panel, draw, Layer.CROWD)


def downhill_arrow(bowl: Bowl, guess: Guess, lengths: Sequence[float]) -> Figure:
    """An arrow from the marble toward its next step, in proportion to that step's length."""

    def aim(step: int) -> Array:
        assert guess.run
        points = bowl.terrain.steps(guess.run)[step : step + 2]
        if len(points) < 2 or step >= len(lengths):
            return np.zeros(2)
        # The way that the step sets off, as it may end on the far wall.
        move = points[1] - points[0]
        ahead = points[0] + move * 0.01 / max(float(np.hypot(*move)), 1e-300)
        way = bowl.view.surface(ahead) - bowl.view.surface(points[0])
        arrow: Array = way / max(np.hypot(*way), 1e-9) * _FIRST_ARROW * lengths[step]
        return arrow

    def draw(pen: Pen, drawn: float) -> None:
        (x, y), radius = bowl.marble_at(guess)
        share = guess.position - guess.step
        arrow = (aim(guess.step) * (1 - share) + aim(guess.step + 1) * share) * drawn
        if length := float(np.hypot(*arrow)):
            tail = (x, y) + arrow / length * radius
            tip = tail + arrow * (1 + 10 / length)
            if inside := clip_segment(tuple(tail), tuple(tip), bowl.panel.grown(-16)):
                pen.arrow(*inside, "text", 6, kind="downhill")

    return Sketch(bowl.panel, draw, Layer.POINTERS)


def step_arrows(guess: Guess, lengths: Sequence[float], slot: Box) -> Figure:
    """The steps taken so far, as arrows laid end to end at one scale."""

    def draw(pen: Pen, drawn: float) -> None:
        label = say("step_lengths", "step lengths")
        x, y = pen.text(label, slot.at(0, 0.5), Size.NOTE, "muted", LEFT).right + 24, slot.middle[1]
        scale = (slot.right - x - _STEP_GAP * len(lengths)) / (sum(lengths) or 1)
        for step, length in enumerate(lengths):
            end = x + length * scale * clamped(guess.position - step)
            pen.arrow((x, y), (end, y), "line", 5, kind="step")
            x = end + _STEP_GAP

    return Sketch(slot.grown(4), draw, Layer.LINES)


def progress_bar(guess: Guess, share_done: Callable[[Line], Fraction], slot: Box) -> Figure:
    """A bar that fills as J comes down, and that share as a percentage."""

    def words(share: Fraction) -> str:
        # Rounded down, so that it reads as the finish line only once that is crossed.
        percent = Format(-2).fixed(Fraction(floor(share * 10_000), 100))
        return say("way_down", "{share} of the way down", share=f"{percent}%")

    left = slot.left + width_of(words(Fraction(1)), Size.NOTE) + 24
    track = slot._replace(left=min(left, slot.right - _FIRST_ARROW)).inset(top=12, bottom=12)

    def draw(pen: Pen, drawn: float) -> None:
        share = share_done(guess.reported)
        pen.text(words(share), slot.at(0, 0.5), Size.NOTE, align=LEFT, kind="progress")
        pen.box(track, "grid")
        pen.box(track._replace(right=track.at(float(share), 0)[0]), "cost")

    return Sketch(slot.grown(4), draw, Layer.LINES)


def valley_names(chart: ContourMap, start: Line, turn: Line, goal: Line) -> list[Figure]:
    """Labels on the map: beside the first steps of the path, and beside the rest of it."""
    first, second, last = (np.array(chart.point_of(line)) for line in (start, turn, goal))
    along = (last - second) / max(float(np.hypot(*(last - second))), 1e-9)
    across = along[::-1] * (1, -1)
    across *= 1 if across @ (first - second) >= 0 else -1

    def named(markup: str, colour: str, point: Array, way: Array) -> Figure:
        label = SurfaceLabel(markup, (point[0], point[1]), Size.DETAIL, colour)
        reach = (abs(way[0]) * label.box.width + abs(way[1]) * label.box.height) / 2
        label = label.moved(way * (reach + 34)).kept_in(chart.area.grown(-8))
        return Sketch(chart.panel, lambda pen, _: label.draw(pen), Layer.CALLOUTS)

    return [
        named(say("steep_side", "steep side"), "gap", first, across),
        named(say("gentle", "gentle valley"), "text", (second + last) / 2, -across),
    ]


class Bump(Figure):
    """A made-up bump in the side view, and a grey marble that it traps.

    `height_share` raises the bump, and `rolled` takes the marble from high on the wall (0) to the
    dip behind the bump (1) and on to the bottom (2).
    """

    def __init__(self, bowl: Bowl, start: Array) -> None:
        super().__init__(bowl.panel, z_index=Layer.MEASURES)
        self._bowl, self.height_share, self.rolled = bowl, Knob(0.0), Knob(0.0)
        terrain = bowl.terrain
        # On the far side of the bottom from the real marble's start.
        way = -terrain.valley if (start - terrain.centre) @ terrain.valley > 0 else terrain.valley
        reach = float(((terrain.region(1) - terrain.centre) @ way).max())
        rim = terrain.below(terrain.centre[np.newaxis], way[np.newaxis], 1.0)[1][0]
        self._points = terrain.centre + np.outer(_PROFILE, way * min(reach, rim))
        behind = _PROFILE > _BUMP_AT
        self._dip = float(_PROFILE[behind][self._heights(1)[behind].argmin()])

    def _heights(self, share: float) -> Array:
        ground = self._bowl.terrain.height(self._points)
        bump = _BUMP_HEIGHT * np.exp(-(((_PROFILE - _BUMP_AT) / _BUMP_WIDTH) ** 2))
        heights: Array = ground + bump * share * (ground[-1] - ground[0])
        return heights

    def draw(self, pen: Pen) -> None:
        """Draws the bump on the valley's bottom, and the marble on top of both."""
        view, share = self._bowl.view, self.height_share.value
        curve = view.raised(self._points, self._heights(share))
        with pen.faded(5 * share):
            ground = view.surface(self._points)[::-1]
            pen.polygon(np.vstack([curve, ground]), pen.dimmed("muted", 0.55), kind="bump")
            pen.line(curve, "text", 3, kind="bump")
        at = np.interp(self.rolled.value, (0, 1, 2), (_RELEASED_AT, self._dip, 0))
        x, y = (np.interp(at, _PROFILE, column) for column in curve.T)
        slope = np.interp(at, _PROFILE, np.gradient(curve[:, 1], curve[:, 0]))
        radius = 0.8 * self._bowl.marble_radius
        lift = radius / np.hypot(1, slope)
        pen.ball((x + slope * lift, y - lift), radius, "muted", kind="trapped")
