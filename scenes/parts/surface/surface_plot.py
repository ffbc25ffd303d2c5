"""A 3D plot of the cost surface: its floor, its labels and its camera."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from manim import Animation, AnimationGroup

from costbowl.core.framing.window import Window
from costbowl.core.maths.cost import QuadraticCost
from costbowl.core.maths.descending.run import Run
from costbowl.core.maths.line import Line
from costbowl.scenes.base.stage import NOTE_ROW, Layer
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import XY, Array, Box
from costbowl.scenes.engine.knob import Knob, clamped, ease, linear
from costbowl.scenes.engine.pen import Pen
from costbowl.scenes.parts.surface.camera import View
from costbowl.scenes.parts.surface.floor import floor_of
from costbowl.scenes.parts.surface.label import DrawnLabels
from costbowl.scenes.parts.surface.label_layout import LabelLayout, axis_labels, height_labels
from costbowl.scenes.parts.surface.plot3d import Plot3D, smoothstep
from costbowl.scenes.parts.surface.scale_note import draw_scale_note, is_misleading
from costbowl.scenes.parts.surface.section import baseline_of
from costbowl.scenes.parts.surface.shots import (
    CameraShot,
    Orientation,
    close_shot,
    following_shot,
    head_on_shot,
    side_shot,
    wide_shot,
)
from costbowl.scenes.parts.surface.terrain import Terrain
from costbowl.scenes.parts.surface.trails import contour_colour
from costbowl.scenes.parts.surface.walls import GLASS, RaisedSurface

# The degrees that the camera swings as `turn` goes from 0 to 1.
_TURN_DEGREES = 16
_STAR = GLASS + 0.1
# Room under the surface for a row of ticks and a name.
_FOOT = 92
# A panel wider than this keeps room for the contours' labels at one side, and a marble's above.
_ROOMY, _LABEL_ROOM, _CALLOUT_ROOM = 700, 70, 30


@lru_cache(maxsize=8)
def _turned_view(
    terrain: Terrain,
    orientation: Orientation,
    shot: CameraShot,
    turn: float,
    area: Box,
    holding: tuple[Terrain, ...],
) -> View:
    """The view of a shot that is swung round by `turn`. Cached, since every figure asks for it."""
    return View(
        terrain, orientation, shot.swung(_TURN_DEGREES * turn * orientation.side), area, holding
    )


class SurfacePlot(Plot3D):
    """Draws a cost as a 3D surface over a floor of w and b, seen by a camera that can move.

    `floor`, `rings` (on the floor), `surface`, `post` (the heights beside the surface's
    rings) and `star` are figures. `surface.reveal()` grows it.

    `names` are the window's by default. If a descent is to be filmed, give its `start`: the
    camera then looks along the valley from its other end, and a note says if the bowl is drawn
    much rounder than it is. Turn `cost` to change the surface's shape; the camera follows,
    unless it is already `holding` those costs in view.
    """

    def __init__(
        self,
        cost: QuadraticCost,
        window: Window,
        panel: Box,
        turn: float = 0.0,
        names: tuple[str, str] | None = None,
        start: Line | None = None,
        holding: Sequence[QuadraticCost] = (),
    ) -> None:
        super().__init__(panel)
        self.cost, self.window, self.turn = Knob(cost), Knob(window), Knob(turn)
        self.names = Knob(names or window.names)
        self._ticked, self._ticks_shown = Knob(window), Knob(1.0)
        self._terrain = Terrain(cost, window)
        self._holding = tuple(Terrain(each, window) for each in holding)
        terrain, side = self.terrain, -1 if cost.stats.mean_x < window.anchor else 1
        along = (self._place(start) - terrain.centre) @ terrain.valley if start else 0
        self._orientation = Orientation(side, -1 if cost.best_line and side * along > 0 else 1)
        self.shot = Knob(self.wide())
        room = self._least_radius
        self._notes_scale = start is not None
        foot = _FOOT + NOTE_ROW * (self._notes_scale and is_misleading(terrain))
        self._area = panel.inset(room + 10, room + 6, room + 10, foot)
        if panel.width > _ROOMY:
            self._area = self._area.inset(
                left=_LABEL_ROOM * (side > 0), top=_CALLOUT_ROOM, right=_LABEL_ROOM * (side < 0)
            )
        self.floor = Sketch(panel, self._draw_floor, Layer.AXES)
        # Its words give way to a moving marble, so they are drawn apart from its lines.
        words = Sketch(panel, self._draw_axis_labels, Layer.SHADING)
        level = Sketch(panel, self._draw_level, Layer.CROWD)
        note = Sketch(panel, self._draw_scale_note, Layer.CALLOUTS)
        for each in (words, level, note):
            each.visibility, each.drawn = self.floor.visibility, self.floor.drawn
            self.floor.add(each)
        self.rings = Sketch(panel, self._draw_rings, Layer.BACKDROP)
        self.surface = RaisedSurface(panel, lambda: self.view)
        self._axis_labels, self._heights = DrawnLabels(lambda label: not label.kind), DrawnLabels()
        self.post = Sketch(panel, self._draw_heights, Layer.CALLOUTS)
        self.star = Sketch(panel, self._draw_star, _STAR)
        self.keep_clear(self.star, lambda: self._star_at(self.terrain.centre).box.grown(-8))

    @property
    def parts(self) -> tuple[Figure, ...]:
        """Every figure of the plot but the ★, for a clip that shows them at once."""
        return self.floor, self.post, self.rings, self.surface

    @property
    def terrain(self) -> Terrain:
        """The geometry of the current cost in the current window."""
        cost, window = self.cost.value, self.window.value
        if cost is not self._terrain.cost or window is not self._terrain.window:
            self._terrain = Terrain(cost, window)
        return self._terrain

    @property
    def view(self) -> View:
        """The projection for the current shot."""
        return _turned_view(
            self.terrain,
            self._orientation,
            self.shot.value,
            self.turn.value,
            self._area,
            self._holding,
        )

    @property
    def shown_share(self) -> float:
        return self.surface.shown_share

    @property
    def _lowered(self) -> float:
        return 1 - self.view.cutaway.top

    def on_floor(self, line: Line) -> XY:
        """Where a line's point on the floor is on the frame."""
        x, y = self.view.floor(self._place(line)).tolist()
        return x, y

    def wide(self) -> CameraShot:
        """The shot of the whole surface on its floor."""
        return wide_shot(self.terrain, self._orientation)

    def close(self, *holding: Run | Line) -> CameraShot:
        """A shot with the near wall cut away along the valley, as far as leaves these in view."""
        return close_shot(self.terrain, self._orientation, self._points_of(holding))

    def head_on(self, *holding: Run | Line) -> CameraShot:
        """A close shot squarely along the valley, where a marble is seen to go wall to wall."""
        return head_on_shot(self.terrain, self._orientation, self._points_of(holding))

    def side_view(self) -> CameraShot:
        """A level shot of the valley's bottom in profile, over a dashed level line."""
        return side_shot(self.terrain, self._orientation, across=False)

    def end_view(self) -> CameraShot:
        """A level shot of the valley's two sides in profile, at the scale of `side_view`."""
        return side_shot(self.terrain, self._orientation, across=True)

    def following(self, run: Run, step: float) -> CameraShot:
        """A close shot of just as much of the surface as the run needs from this step on."""
        ahead = self.terrain.steps(run)[int(run.index_at(step)) :]
        return following_shot(self.terrain, self._orientation, ahead)

    def turn_to(self, turn: float, run_time: float) -> Animation:
        """Swings the camera a little to one side, in any shot."""
        return AnimationGroup(self.turn.to(turn, run_time, smoothstep), self._mark_moving(run_time))

    def reshape(
        self,
        cost: QuadraticCost,
        window: Window,
        run_time: float = 2.5,
        names: tuple[str, str] | None = None,
    ) -> Animation:
        """Morphs into another surface in another window. The ticks change while they are faded."""
        before, old_names = self._ticked.value, self.names.value
        changes = before != window
        return AnimationGroup(
            self.cost.to(cost, run_time),
            self._mark_moving(run_time),
            self.window.to(window, run_time),
            self.names.along(lambda share: names if names and share > 0.5 else old_names, run_time),
            self._ticked.along(lambda share: before if share < 0.5 else window, run_time),
            self._ticks_shown.along(
                lambda share: max(0, abs(2 * share - 1) * 3 - 2) if changes else 1, run_time, linear
            ),
        )

    def _points_of(self, holding: Sequence[Run | Line]) -> Array:
        points = [
            self.terrain.steps(each) if isinstance(each, Run) else self._place(each)
            for each in holding
        ]
        return np.vstack(points or [self.terrain.centre])

    def _axis_layout(self) -> LabelLayout:
        ticked, shown, key = self._ticked.value, self._ticks_shown.value, self.floor.serial
        return axis_labels(self.view, ticked, self.panel, self.names.value, shown, key)

    def _draw_floor(self, pen: Pen, drawn: float) -> None:
        view, ticked, shown = self.view, self._ticked.value, self._ticks_shown.value
        if view.floor_opacity:
            floor_of(view, ticked, self.panel).draw(pen, shown)
        else:
            baseline_of(view, ticked.w).draw(pen, shown)

    def _draw_level(self, pen: Pen, drawn: float) -> None:
        if self.view.flatness:
            baseline_of(self.view, self._ticked.value.w).draw_level(pen)

    def _draw_scale_note(self, pen: Pen, drawn: float) -> None:
        if self._notes_scale:
            with pen.faded(self.surface.shown_share):
                draw_scale_note(pen, self.terrain, self.panel)

    def _draw_axis_labels(self, pen: Pen, drawn: float) -> None:
        self._axis_labels.draw(pen, ((label, 1) for label in self._giving_way(self._axis_layout())))

    def _draw_heights(self, pen: Pen, drawn: float) -> None:
        ticked, shown, key = self._ticked.value, self._ticks_shown.value, self.floor.serial
        layout = height_labels(self.view, ticked, self.panel, self._axis_layout(), shown, key)
        floor, *rings = self._giving_way(layout)
        shown_share = self.surface.shown_share
        self._heights.draw(pen, [(floor, 1), *((label, shown_share) for label in rings)])

    def _draw_rings(self, pen: Pen, drawn: float) -> None:
        view = self.view
        for level, paths in view.cutaway.contours.items():
            shown = ease(clamped((drawn * 1.2 - level) * 5))
            with pen.faded(shown * view.floor_opacity):
                if pen.shows:
                    rings = [view.floor(path) for path in paths]
                    colour = pen.dimmed(contour_colour(pen, view.terrain, level), 0.8)
                    pen.curves(rings, colour, 2, "contour")

    def _draw_star(self, pen: Pen, drawn: float) -> None:
        if self.terrain.cost.best_line and drawn > 0:
            centre, radius = self._star_at(self.terrain.centre)
            pen.star(centre, radius * drawn)
