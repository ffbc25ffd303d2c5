"""What BowlDescent adds to the surface: the tilt under the marble, its steps, and a bump."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import pairwise
from math import floor, sqrt

import numpy as np

from costbowl.core.facts.bowl_descent import BowlDescentFacts
from costbowl.core.maths.line import Line
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import Format, written
from costbowl.scenes.base.stage import TEXT_ROW, Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import XY, Array, Box, clip_segment
from costbowl.scenes.engine.knob import Knob, clamped, mix
from costbowl.scenes.engine.lettering.typeset import width_of
from costbowl.scenes.engine.pen import DASHED, LEFT, RIGHT, Pen
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.surface.bowl import Bowl
from costbowl.scenes.parts.surface.label import SurfaceLabel
from costbowl.scenes.parts.surface.light import height_colour
from costbowl.scenes.parts.surface.terrain import CIRCLE, cut_polygon

say = messages("BowlDescent")

_PATCH_RADIUS, _FIRST_ARROW = 0.27, 130
_STEPS_LABEL, _STEP = say("step_lengths", "step lengths"), say("step_length", "step")
# Half a tangent's length and the table's width, in pixels, and the profile's points for each step.
_TANGENT, _TABLE_WIDTH, _PER_STEP = 66, 660, 24
# One for each step that is worked out, to match its steepness with its tangent.
_STEP_COLOURS = "gap", "slow", "intercept"
_WORKED_STEPS = len(_STEP_COLOURS)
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


def tilt_arrow(bowl: Bowl, guess: Guess, facts: BowlDescentFacts, uphill: bool) -> Figure:
    """A named arrow from the marble: the gradient if `uphill`, or else the next step.

    Its length is in proportion to the steepness there.
    """
    name, colour = (say("gradient", "gradient"), "text") if uphill else (_STEP, "line")
    # Measured once, as the bowl's other labels ask for its box at every frame.
    extent = SurfaceLabel(name, (0, 0), Size.TEXT).box

    def aim() -> Array:
        line, rate = guess.line, facts.run.rate
        by_w, by_b = facts.view.cost.gradient(line)
        here = np.array(bowl.terrain.place(line))
        move = bowl.terrain.place(Line(line.w - rate * by_w, line.b - rate * by_b)) - here
        # The way that the step sets off, as it may end on the far wall.
        ahead = here + move * 0.01 / max(float(np.hypot(*move)), 1e-300)
        way = bowl.view.surface(ahead) - bowl.view.surface(here)
        steepest = max(facts.steepnesses) or Fraction(1)
        share = sqrt(min(Fraction(1), (by_w**2 + by_b**2) / steepest**2))
        arrow: Array = way / max(np.hypot(*way), 1e-9) * _FIRST_ARROW * share
        return -arrow if uphill else arrow

    def ends(drawn: float) -> tuple[XY, XY] | None:
        centre, radius = bowl.marble_at(guess)
        arrow = aim() * drawn
        if (length := float(np.hypot(*arrow))) < 1:
            return None
        tail = centre + arrow / length * radius
        tip = tail + arrow * (1 + min(3, 24 / length))
        return clip_segment(tuple(tail), tuple(tip), bowl.panel.grown(-16))

    def name_at() -> XY:
        """Beside both the tip and the marble, and on the right if there is room."""
        (x, y), radius = bowl.marble_at(guess)
        tip = shaft[1] if (shaft := ends(1)) else (x, y)
        half = extent.width / 2 + 16
        middle = max(tip[0], x + radius) + half
        if middle + half > bowl.panel.right:
            middle = min(tip[0], x - radius) - half
        return bowl.panel.inset(half, extent.height, half, extent.height).nearest((middle, tip[1]))

    def draw(pen: Pen, drawn: float) -> None:
        if shaft := ends(drawn):
            pen.arrow(*shaft, colour, 6, kind="gradient" if uphill else "downhill")
            SurfaceLabel(name, name_at(), Size.TEXT, colour, opacity=2 * drawn - 1).draw(pen)

    arrow = Sketch(bowl.panel, draw, Layer.POINTERS)
    arrow.visibility.value = 0.0
    return bowl.keep_clear(arrow, lambda: extent.shifted(*name_at()))


def _step_ends(lengths: Sequence[float], slot: Box) -> Array:
    """Where the first step starts and each step ends, laid end to end after their label."""
    left = slot.left + width_of(_STEPS_LABEL, Size.NOTE) + 24
    shares = np.append(0, np.cumsum(lengths)) / (sum(lengths) or 1)
    ends: Array = left + shares * (slot.right - _TANGENT - left)
    return ends


def step_arrows(guess: Guess, lengths: Sequence[float], slot: Box) -> Figure:
    """The steps taken so far, as arrows laid end to end at one scale."""

    def draw(pen: Pen, drawn: float) -> None:
        y = slot.middle[1]
        pen.text(_STEPS_LABEL, slot.at(0, 0.5), Size.NOTE, "muted", LEFT)
        for step, (start, end) in enumerate(pairwise(_step_ends(lengths, slot).tolist())):
            tip = mix(start, end, clamped(guess.position - step))
            pen.arrow((start, y), (tip, y), "line", 5, kind="step")

    return Sketch(slot.grown(4), draw, Layer.LINES)


def _draw_tilt(pen: Pen, point: Array, way: Array, colour: str) -> None:
    """Draws a tangent on a wedge, whose height shows how steep it is."""
    high, low = sorted([point - way * _TANGENT, point + way * _TANGENT], key=lambda end: end[1])
    pen.polygon(np.array([high, low, (high[0], low[1])]), colour, fill_opacity=0.45)
    pen.line(np.array([high, low]), colour, 6, kind="tangent")


def _worked_step(steepness: Fraction, rate: Fraction) -> tuple[str, ...]:
    """The cells of 'steepness × rate ≈ step', with enough digits to check by hand."""
    step = steepness * rate
    short = Format.significant(step, 3)
    long = Format.significant(steepness, 3).until(
        lambda write: short.round(write.round(steepness) * rate) == short.round(step), most=2
    )
    return long.fixed(steepness), "×", written(rate), "≈", short.fixed(step)


class PathProfile:
    """The ground under the first steps, seen from the side, over the arrows of `step_arrows`.

    It stands as high above the bowl's bottom as it really is.
    `ground.reveal()` lifts it off the bowl. `table` works out the first few steps' lengths.
    """

    def __init__(self, bowl: Bowl, guess: Guess, facts: BowlDescentFacts, steps_slot: Box) -> None:
        self._bowl, self._guess, self._facts = bowl, guess, facts
        run, hops, cost = facts.run, facts.hops, facts.view.cost
        self._positions = np.linspace(0, hops, hops * _PER_STEP + 1)
        self._lines = [
            mix(run[step], run[step + 1], part / _PER_STEP)
            for step in range(hops)
            for part in range(_PER_STEP)
        ] + [run[hops]]
        costs = [cost(line) for line in self._lines]
        least, drop = cost.least, max(costs) - cost.least
        heights = np.array([float((each - least) / (drop or 1)) for each in costs])
        ends = _step_ends(facts.step_lengths[:hops], steps_slot)
        xs = np.interp(self._positions, range(hops + 1), ends)
        panel, self._foot = bowl.panel._replace(bottom=steps_slot.bottom), steps_slot.top
        self._rows = min(hops, _WORKED_STEPS)
        top, right = bowl.panel.top + 10, steps_slot.right
        self._table = Box(right - _TABLE_WIDTH, top, right, top + (self._rows + 1) * TEXT_ROW)
        bottom, top = self._foot - 60, top + _TANGENT + 50
        # A path that stays high is drawn lower, to keep under the table.
        under = heights[xs > self._table.left - _TANGENT].max()
        rise = min(bottom - top, (bottom - self._table.bottom - _TANGENT) / max(under, 1e-9))
        self._curve = np.column_stack([xs, bottom - rise * heights])
        self._level = bottom
        self.ground = Sketch(panel, self._draw_ground, Layer.MARBLE)
        self.costs = Sketch(panel, self._draw_costs, Layer.POINTERS)
        self.table = Sketch(panel, self._draw_table, Layer.POINTERS)

    def _tangent(self, curve: Array, position: float) -> tuple[Array, Array]:
        """The point so many steps along the curve, and the unit vector of the way on from it."""
        point = np.array([np.interp(position, self._positions, column) for column in curve.T])
        index = min(int(position * _PER_STEP), len(curve) - 2)
        way = curve[index + 1] - curve[index]
        return point, way / max(float(np.hypot(*way)), 1e-9)

    def _draw_ground(self, pen: Pen, drawn: float) -> None:
        curve, position, foot = self._curve, self._guess.position, self._foot
        if drawn < 1:
            on_the_bowl = np.array([self._bowl.on_surface(line) for line in self._lines])
            curve = on_the_bowl + (curve - on_the_bowl) * drawn
        point, way = self._tangent(curve, position)
        with pen.faded(4 * drawn - 3):
            left, right = self._curve[[0, -1], 0].tolist()
            outline = np.vstack([curve, [(right, foot), (left, foot)]])
            pen.polygon(outline, "middle", fill_opacity=0.2)
            for x, y in curve[: int(position) * _PER_STEP + 1 : _PER_STEP].tolist():
                pen.line([(x, y), (x, foot + 10)], "muted", 2, DASHED)
            self._draw_bottom(pen)
            name_at = left - _TANGENT - 12, (self._curve[0, 1] + self._level) / 2
            pen.text(say("height_axis", "cost @J"), name_at, Size.LABEL, align=RIGHT)
        pen.line(curve, "cost", 5, kind="profile")
        pen.discs(curve[: int(position) * _PER_STEP + 1 : _PER_STEP], 7, "line")
        with pen.faded(4 * drawn - 3):
            _draw_tilt(pen, point, way, "text")
        radius = mix(self._bowl.marble_radius, 26, drawn)
        x, y = (point + way[::-1] * (radius, -radius) * drawn).tolist()
        pen.ball((x, y), radius, "line")

    def _draw_bottom(self, pen: Pen) -> None:
        view, level = self._facts.view, self._level
        left, right = self._curve[[0, -1], 0].tolist()
        pen.line([(left, level), (right + 30, level)], "text", 2.5, DASHED, kind="bottom")
        if view.cost.best_line:
            pen.star((right + 36, level), 22)

    def _draw_costs(self, pen: Pen, drawn: float) -> None:
        """Writes the cost at the start, and at the bottom."""
        view, (left, top), right = self._facts.view, self._curve[0].tolist(), self._curve[-1, 0]
        start, least = map(view.digits.cost.eq, (view.cost(self._lines[0]), view.cost.least))
        SurfaceLabel(f"@J {start}", (left, top - 50), Size.LABEL).draw(pen)
        words = say("bottom", "the bottom: {cost}", cost=f"@J {least}")
        SurfaceLabel(words, ((left + right) / 2, self._level + 34), Size.LABEL).draw(pen)

    def _draw_table(self, pen: Pen, drawn: float) -> None:
        rate, (head, *rows) = self._facts.run.rate, self._table.rows(self._rows + 1)

        def write(row: Box, cells: Sequence[str], colours: Sequence[str], kind: str) -> None:
            slots = row.columns((10, 1.5, 6, 2, 10), gap=0)
            for cell, colour, slot in zip(cells, colours, slots, strict=True):
                pen.text(cell, slot.middle, Size.TEXT, colour, room=slot.width, kind=kind)

        names = say("steepness", "steepness"), "×", "@alpha", "=", _STEP
        write(head, names, ("text", "text", "rate", "text", "line"), "heading")
        for step, row in enumerate(rows):
            steepness, colour = self._facts.steepnesses[step], _STEP_COLOURS[step]
            cells = _worked_step(steepness, rate)
            point, way = self._tangent(self._curve, step)
            with pen.faded(3 * (drawn * self._rows - step)):
                write(row, cells, (colour, "text", "rate", "text", "line"), "working")
                _draw_tilt(pen, point, way, colour)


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


class Bump(Figure):
    """A made-up bump in the valley, and a grey marble that it traps.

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
