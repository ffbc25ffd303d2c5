"""What BowlDescent adds to the surface: the tilt under the marble, its steps, and a bump."""

from collections.abc import Sequence

import numpy as np

from costbowl.core.text.messages import messages
from costbowl.scenes.base.stage import Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import XY, Array, Box, clip_segment
from costbowl.scenes.engine.knob import Knob, clamped, mix
from costbowl.scenes.engine.pen import LEFT, Pen
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.surface.bowl import Bowl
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


def profile_names(bowl: Bowl) -> list[Figure]:
    """Labels for the two curves of the side view: the cross-section, and the valley's bottom."""

    def above_the_section() -> XY:
        return bowl.view.floor(bowl.terrain.centre)[0], bowl.view.summit - 36

    def under_the_valley() -> XY:
        view = bowl.view
        x, _ = view.floor(view.section_ends[1 if view.orientation.side > 0 else 0]).tolist()
        middle, y = view.surface(bowl.terrain.centre).tolist()
        return mix(middle, x, 0.88), y - 76

    return [
        bowl.note(say("steep", "steep sides"), above_the_section, "gap"),
        bowl.note(say("gentle", "gentle valley"), under_the_valley),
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
