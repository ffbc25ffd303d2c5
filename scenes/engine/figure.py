"""`Figure`, a mobject that draws itself with a pen, and the animations that show and hide it."""

from collections.abc import Callable, Iterable
from copy import copy, deepcopy
from itertools import count
from math import hypot
from typing import Any, NamedTuple, NoReturn, Self

import numpy as np
from manim import PURE_YELLOW, Animation, AnimationGroup, ManimColor, Mobject, ValueTracker

from costbowl.core.errors import InputError
from costbowl.scenes.engine.geometry import XY, Array, Box
from costbowl.scenes.engine.knob import (
    Easing,
    Knob,
    KnobAnimation,
    KnobValues,
    ease,
    mix,
    tracking_reads,
)
from costbowl.scenes.engine.marks import RGB, Mark, Palette
from costbowl.scenes.engine.pen import Pen
from costbowl.scenes.engine.pose import PIXELS_A_UNIT, Pose, to_manim, to_pixels
from costbowl.scenes.engine.scoped import Scoped

PALETTE: Scoped[Palette] = Scoped("palette")
_serials = count()
_UNMOVED = Pose()


class _NoPalette(Palette):
    """Outside a clip, a figure can draw in plain RGB. To ask for a role raises `InputError`."""

    def __missing__(self, role: str) -> RGB:
        return PALETTE.get()[role]


class FigureLayer(NamedTuple):
    """The marks that one figure puts on one frame, with its panel and its opacity."""

    key: int
    panel: Box
    opacity: float
    marks: tuple[Mark, ...]


class Figure(Mobject):
    """A mobject that draws itself from knobs with a `Pen`, and must stay inside its panel.

    Figures stack by `z_index`, then in the order in which they were made. To Manim a figure is the
    four corners of its ink, and what is done to those is kept as a `Pose`.
    """

    # The kind of the marks that are the thing itself, where others are only its trail or guides.
    body_kind: str | None = None

    def __init__(self, panel: Box, z_index: float = 0) -> None:
        super().__init__(z_index=z_index)
        self.panel = panel
        self.visibility = Knob(1.0)
        self.drawn = Knob(1.0)
        self.serial = next(_serials)
        self._marks: tuple[Mark, ...] = ()
        self._knobs_read: KnobValues | None = None
        self._pose, self._faded = Knob(_UNMOVED), False
        # A copy draws nothing itself: it shows the marks that its original had.
        self._snapshot: Knob[tuple[Mark, ...] | None] = Knob(None)
        self._original = self.serial

    def __bool__(self) -> bool:
        # A mobject with no points and no children is otherwise false.
        return True

    def draw(self, pen: Pen) -> None:
        """Draws the figure with the pen. To be revealed bit by bit, read `self.drawn.value`."""
        raise NotImplementedError

    def appear(self, run_time: float = 0.6, opacity: float = 1.0) -> Animation:
        """Adds the figure and fades it in."""
        return KnobAnimation(self.visibility, lambda: lambda t: t * opacity, run_time, ease, self)

    def reveal(self, run_time: float = 1.0, easing: Easing = ease) -> Animation:
        """Adds the figure and runs `drawn` from 0 to 1."""

        def begin() -> Callable[[float], float]:
            self.visibility.value = 1.0
            return lambda share: mix(0.0, 1.0, share)

        return KnobAnimation(self.drawn, begin, run_time, easing, self)

    def dim_to(self, opacity: float = 0.3, run_time: float = 0.5) -> Animation:
        """Fades the figure to this opacity."""
        return self.visibility.to(opacity, run_time)

    def vanish(self, run_time: float = 0.4) -> Animation:
        """Fades the figure out."""
        return self.dim_to(0.0, run_time)

    def invalidate(self) -> None:
        """Makes the next frame draw the figure again, even if no knob has changed."""
        self._knobs_read = None

    def layer(self, palette: Palette) -> FigureLayer | None:
        """The figure's marks for this frame, or None if nothing shows.

        It calls `draw` again only if a knob that it read last time has changed.
        """
        if self.visibility.value <= 0:
            return None
        knobs_read = self._knobs_read
        if (
            knobs_read is None
            or self.updaters
            or not all(knob.still_is(value) for knob, value in knobs_read.items())
        ):
            with tracking_reads() as knobs_read:
                marks, pose = self._unposed(palette), self._pose.value
            self._knobs_read = knobs_read
            if (marks := marks if pose == _UNMOVED else pose.marks(marks)) != self._marks:
                self._marks = marks
        if not self._marks:
            return None
        pose = self._pose.value
        panel = self.panel if pose == _UNMOVED else pose.box(self.panel)
        # A figure with no way of its own to be revealed fades in.
        opacity = self.visibility.value * (1 if self.drawn in knobs_read else self.drawn.value)
        return FigureLayer(self.serial, panel, opacity, self._marks)

    def _unposed(self, palette: Palette | None = None) -> tuple[Mark, ...]:
        if (snapshot := self._snapshot.value) is not None:
            return snapshot
        self.draw(pen := Pen(palette or PALETTE.get_or(_NoPalette())))
        return tuple(pen.marks)

    def _ink_corners(self) -> Array:
        marks = self._unposed()
        body = [mark for mark in marks if mark.kind == self.body_kind] or marks
        left, top, right, bottom = Box.joining([mark.bounds for mark in body] or [self.panel])
        return np.array([(left, top), (right, top), (right, bottom), (left, bottom)])

    def point_at(self, pixels: XY | Array) -> Array:
        """The Manim point of a place that the figure draws at, wherever it has been moved since."""
        return to_manim(self._pose.value.place(pixels))

    def pose_of(self, other: "Figure") -> Pose:
        """The pose that converts another figure's drawing coordinates to this one's."""
        mine, theirs = self._pose.value, other._pose.value
        right, down = (
            (theirs.right - mine.right) / mine.scale,
            (theirs.down - mine.down) / mine.scale,
        )
        return Pose(theirs.scale / mine.scale, right, down)

    # The rest is what Manim asks of a mobject.

    @property
    def points(self) -> Array:
        """The four corners of the ink, as Manim points. Setting them moves and scales it."""
        return self.point_at(self._ink_corners())

    @points.setter
    def points(self, points: Array) -> None:
        if not len(points):  # Mobject.__init__ starts with none.
            return
        ink, wanted = self._ink_corners(), to_pixels(points)
        scale = hypot(*np.ptp(wanted, axis=0)) / (hypot(*np.ptp(ink, axis=0)) or 1)
        pose = self._pose.value.mapping(ink[0], wanted[0], scale)
        if wanted.shape != ink.shape or not np.allclose(pose.place(ink), wanted, atol=0.01):
            self._unsupported("be rotated, flipped, stretched or bent")
        self._pose.value = pose

    def get_num_points(self) -> int:
        """Always four: the corners of the ink."""
        return 4

    def has_points(self) -> bool:
        """Always true, which saves drawing the figure to find out."""
        return True

    def get_boundary_point(self, direction: Any) -> Array:
        """Where a ray from the middle leaves the box, so that an arrow aims at the middle."""
        corners, ray = self.points, np.asarray(direction, float)
        overshoot = np.max(np.abs(ray) / (np.ptp(corners, axis=0) / 2 + 1e-9))
        edge: Array = corners.mean(axis=0) + ray / (overshoot or 1)
        return edge

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        twin = memo[id(self)] = copy(self)
        vars(twin).update({k: copy(v) for k, v in vars(self).items() if isinstance(v, Knob)})
        twin.submobjects, twin.updaters = deepcopy(self.submobjects, memo), list(self.updaters)
        twin.serial, twin._knobs_read = next(_serials), None
        twin._snapshot.value, twin.drawn.value = self._unposed(), 1.0
        return twin

    def set_opacity(self, opacity: float, family: bool = True) -> Self:
        """Sets the opacity of the whole figure."""
        self.visibility.value = opacity
        return self

    def fade(self, darkness: float = 0.5, family: bool = True) -> Self:
        """Reduces the opacity by this share."""
        self.visibility.value *= 1 - darkness
        self._faded = True
        return super().fade(darkness, family)

    def set_color(self, color: Any = PURE_YELLOW, alpha: Any = None, family: bool = True) -> Self:
        """Paints all of the figure in one colour."""
        red, green, blue = ManimColor(color).to_rgb().tolist()
        self._pose.value = self._pose.value._replace(tint=(red, green, blue, 1.0))
        return super().set_color(color, alpha, family)

    def pointwise_become_partial(self, whole: Mobject, start: float, end: float) -> Self:
        """Reveals the figure up to `end`, which is how `Create` draws it."""
        self.drawn.value, self.visibility.value = end, self.visibility.value or 1.0
        return self

    def align_points(self, mobject: Mobject) -> Self:
        """Checks that the other mobject is a figure, before a `Transform` into it."""
        return self if isinstance(mobject, Figure) else self.fill_rgbas

    def interpolate(self, start: Any, end: Any, alpha: float, path_func: Any = None) -> Self:
        """Shows the state `alpha` of the way between two figures, for Manim's transforms."""
        first, last = start.get_center(), end.get_center()
        straight = first + (last - first) * alpha
        middle = to_pixels(path_func(first, last, alpha) if path_func else straight)
        # FadeIn also brings back a figure that has vanished.
        shown = end.visibility.value or float(start._faded and not end._faded)
        if shown != start.visibility.value:
            self.visibility.value = min(1.0, mix(start.visibility.value, shown, alpha))
        same = start._snapshot.value == end._snapshot.value or (
            start._original == end._original == self.serial
        )
        if same or alpha in (0, 1):
            pose = mix(start._pose.value, end._pose.value, alpha)
            right, down = (middle - to_pixels(straight)).tolist()
            model = end if alpha == 1 else start
            self._pose.value = pose._replace(right=pose.right + right, down=pose.down + down)
            self._original, self.body_kind = model._original, model.body_kind
            self._snapshot.value = None if model._original == self.serial else model._unposed()
            return self
        # One drawing dissolves into the other, while both take the same place and size.
        size = mix(hypot(start.width, start.height), hypot(end.width, end.height), alpha)
        marks: tuple[Mark, ...] = ()
        for figure, opacity in ((start, 1 - alpha), (end, alpha)):
            ink = figure._ink_corners()
            scale = size * PIXELS_A_UNIT / (hypot(*np.ptp(ink, axis=0)) or 1)
            pose = figure._pose.value.mapping(ink.mean(axis=0), middle, scale)
            marks += pose.marks(figure._unposed(), opacity)
        self._pose.value, self._snapshot.value = _UNMOVED, marks
        return self

    def become(self, mobject: Mobject, *args: Any, **kwargs: Any) -> Self:
        """Takes on the look and the place of another figure."""
        if any((*args, *kwargs.values())):
            self._unsupported("match a size or a centre in `become`")
        return self.align_points(mobject).interpolate(self.copy(), mobject, 1)

    @property
    def fill_rgbas(self) -> NoReturn:
        """Raises `InputError`. A stock mobject reads this when asked to turn into a figure."""
        self._unsupported("turn into a stock mobject, nor one into it")

    def set_fill(self, *args: Any, **kwargs: Any) -> NoReturn:
        """Raises `InputError`: a figure has no separate fill or stroke."""
        self._unsupported("have a fill or a stroke set apart")

    set_stroke = set_style = set_fill

    def _unsupported(self, what: str) -> NoReturn:
        raise InputError(
            f"A figure ({type(self).__name__}) cannot {what}. It can be moved, scaled, copied, "
            "faded, coloured with set_color, and transformed into another figure."
        )


class Sketch(Figure):
    """A figure made of one function, which is given the pen and how much to draw, 0 to 1."""

    def __init__(
        self,
        panel: Box,
        sketch: Callable[[Pen, float], object],
        z_index: float = 0,
        body_kind: str | None = None,
    ) -> None:
        super().__init__(panel, z_index)
        self._sketch, self.body_kind = sketch, body_kind

    def draw(self, pen: Pen) -> None:
        """Calls the sketch's function."""
        self._sketch(pen, self.drawn.value)


def appear(*figures: Figure, run_time: float = 0.6) -> Animation:
    """Adds several figures and fades them in together."""
    return AnimationGroup(*(figure.appear(run_time) for figure in figures))


def vanish(*figures: Figure, run_time: float = 0.4) -> Animation:
    """Fades several figures out together."""
    return AnimationGroup(*(figure.vanish(run_time) for figure in figures))


def split_figures(mobjects: Iterable[Mobject]) -> tuple[list[Figure], list[Mobject]]:
    """Splits these mobjects' families into figures and stock mobjects, each bottom first."""
    figures: dict[int, Figure] = {}
    stock: dict[int, Mobject] = {}
    waiting = list(mobjects)[::-1]
    while waiting:
        mobject = waiting.pop()
        waiting.extend(reversed(mobject.submobjects))
        if isinstance(mobject, Figure):
            figures[mobject.serial] = mobject
        elif len(mobject.points) and not isinstance(mobject, ValueTracker):
            stock[id(mobject)] = mobject
    ordered = sorted(figures.values(), key=lambda figure: (figure.z_index, figure.serial))
    return ordered, sorted(stock.values(), key=lambda mobject: mobject.z_index)
