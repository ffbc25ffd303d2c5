"""A 3D plot of any objective."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from math import copysign

import numpy as np
from manim import Animation, AnimationGroup

from costbowl.core.framing.window import Window
from costbowl.core.maths.descending.run import Run
from costbowl.core.maths.line import Line
from costbowl.core.maths.objective import Objective
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import written
from costbowl.scenes.base.stage import NOTE_ROW, Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Array, Box
from costbowl.scenes.engine.knob import Knob, clamped, ease, linear, mix
from costbowl.scenes.engine.pen import RIGHT, Colour, Pen
from costbowl.scenes.parts.landscape.block import draw_rings, draw_sides, draw_top
from costbowl.scenes.parts.landscape.ring_labels import ring_label_places
from costbowl.scenes.parts.landscape.view import LandscapeView, best_shot
from costbowl.scenes.parts.surface.floor import floor_of
from costbowl.scenes.parts.surface.label import DrawnLabels, SurfaceLabel, shift_into
from costbowl.scenes.parts.surface.label_layout import LabelLayout
from costbowl.scenes.parts.surface.plot3d import Plot3D
from costbowl.scenes.parts.surface.sampled_field import SampledField
from costbowl.scenes.parts.surface.shots import CameraShot, Orientation
from costbowl.scenes.parts.surface.trails import visible_runs

say = messages("landscape")

_STAR = Layer.MARBLE + 0.2
# Room round the block: for ticks and names at its sides and foot, and for a marble's label above.
_SIDE_ROOM, _TOP_ROOM, _FOOT = 70, 62, 52
_CURVE_POINTS = 240
_view = lru_cache(maxsize=4)(LandscapeView)
_ORIENTATION = Orientation()


@dataclass(frozen=True, eq=False)
class _Morph(SampledField):
    """The field that is this share of the way through some others."""

    fields: tuple[SampledField, ...]
    share: float

    @property
    def ends(self) -> tuple[SampledField, SampledField]:
        return self.fields[0], self.fields[-1]

    @cached_property
    def heights(self) -> Array:
        position = self.share * (len(self.fields) - 1)
        done = min(int(position), len(self.fields) - 2)
        before, after = self.fields[done].heights, self.fields[done + 1].heights
        # Frames wait in a queue with their fields, so these are kept small.
        heights: Array = (before + (after - before) * (position - done)).astype(np.float32)
        return heights


class Landscape(Plot3D):
    """Draws an objective over a window, as a lit block with rings of equal height.

    `surface`, `floor` (the ticks and names), `post` (the rings' heights) and `star` (on the lowest
    known minimum) are figures. The camera stands where the runs and lines that it is `holding`
    are in sight, on this surface and on those that it will `morph_to`, which are given as `later`.
    """

    def __init__(
        self,
        cost: Objective,
        window: Window,
        panel: Box,
        holding: Sequence[Run | Line] = (),
        later: Sequence[tuple[Objective, Window, Sequence[Run | Line]]] = (),
        names: tuple[str, str] | None = None,
    ) -> None:
        super().__init__(panel)
        self._least_radius = max(15.0, 0.8 * self._least_radius)
        surfaces = [(cost, window, holding), *later]
        self._fields = [SampledField(each, framed) for each, framed, _ in surfaces]
        self._needed = [
            _floor_points(field, [*held, *field.cost.minima[:1]])
            for field, (*_, held) in zip(self._fields, surfaces, strict=True)
        ]
        self._field, self._names = Knob(self._fields[0]), names
        note = NOTE_ROW * any(framed.log_gain for _, framed, _ in surfaces)
        self._area = panel.inset(_SIDE_ROOM, _TOP_ROOM, _SIDE_ROOM, _FOOT + note)
        self.home = best_shot(self._fields, self._needed, self._area)
        self.shot, self.ring_opacity = Knob(self.home), Knob(1.0)
        self._axis_labels, self._heights = DrawnLabels(lambda label: False), DrawnLabels()
        self.surface = Sketch(panel, self._draw_surface, Layer.SURFACE)
        self.floor = Sketch(panel, self._draw_axis_labels, Layer.CROWD)
        self.post = Sketch(panel, self._draw_heights, Layer.CALLOUTS)
        self.star = Sketch(panel, self._draw_star, _STAR)
        self._label_places = lru_cache(maxsize=4)(self._place_labels)

    @property
    def parts(self) -> tuple[Figure, ...]:
        """Every figure of the plot but the ★, for a clip that shows them at once."""
        return self.surface, self.floor, self.post

    @property
    def terrain(self) -> SampledField:
        return self._field.value

    @property
    def view(self) -> LandscapeView:
        return _view(self.terrain, _ORIENTATION, self.shot.value, self._area)

    @property
    def shown_share(self) -> float:
        return self.surface.visibility.value * self.surface.drawn.value

    def orbited(self, azimuth: float = 0, elevation: float = 0) -> CameraShot:
        """The `home` shot, moved round by these degrees. Up to about 65° up, it keeps its shape."""
        return self.home.orbited(azimuth, elevation)

    def cornerwise(self, degrees: float) -> CameraShot:
        """The `home` shot, moved round toward the floor's nearest corner, and a little up."""
        return self.orbited(copysign(degrees, 45 - self.home.azimuth % 90), degrees / 4)

    def show(self, cost: Objective, window: Window) -> None:
        """Changes to another surface at once."""
        self._field.value = self._field_of(cost, window)

    def morph_to(self, cost: Objective, window: Window, run_time: float = 2.5) -> Animation:
        """Turns the surface into another. Rings and ticks fade out, and the new ones fade in."""
        return self.morph_through([cost], window, run_time)

    def morph_through(
        self, costs: Sequence[Objective], window: Window, run_time: float = 2.5
    ) -> Animation:
        """Turns the surface into each of these in turn. Only the last gets rings."""
        fields = (self.terrain, *(self._field_of(cost, window) for cost in costs))

        def field(share: float) -> SampledField:
            if share in (0, 1):
                return fields[-1] if share else fields[0]
            done, part = divmod(share * len(costs), 1)
            share = (done + ease(part)) / len(costs)
            nearer = fields[-1] if share > 0.5 else fields[0]
            between = mix(fields[0].window, window, share)
            between = replace(between, log_gain=nearer.window.log_gain)
            return _Morph(nearer.cost, between, fields, share)

        return AnimationGroup(
            self._field.along(field, run_time, linear), self._mark_moving(run_time)
        )

    def _field_of(self, cost: Objective, window: Window) -> SampledField:
        known = (each for each in self._fields if (each.cost, each.window) == (cost, window))
        return next(known, None) or SampledField(cost, window)

    def callout(self, markup: str, line: Line, colour: str = "text") -> Figure:
        """Makes a label above the surface, with a leader down to a marble at this line."""

        label = SurfaceLabel(markup, (0, 0), Size.TEXT, colour)
        extent = label.box

        def centre() -> Array:
            at = self.on_surface(line)[0], self.view.summit - 34
            return at + shift_into(extent.shifted(*at), self.panel.grown(-8))

        def box() -> Box:
            return extent.shifted(*centre().tolist())

        def draw(pen: Pen, drawn: float) -> None:
            (x, y), bottom = self.on_surface(line), box().bottom
            with pen.faded(drawn * self.clear_of_marbles(box())):
                if (foot := y - 2.2 * self.marble_radius) > bottom + 16:
                    pen.line([(x, bottom + 6), (x, foot)], "text", 2.5, (2, 6), "grid")
                label.moved(centre()).draw(pen)

        return self.keep_clear(Sketch(self.panel, draw, Layer.DOTS), box)

    def curve(self, lines: Sequence[Line], colour: Colour = "text", width: float = 3) -> Figure:
        """Makes a path over the surface through these lines' points. `reveal()` traces it."""
        return self.curves([lines], colour, width)

    def curves(self, paths: Sequence[Sequence[Line]], colour: Colour, width: float) -> Figure:
        """Makes several such paths, as one figure. Empty ones are left out."""

        @lru_cache(maxsize=1)
        def on_floor(field: SampledField) -> list[Array]:
            corners = (np.array([field.place(line) for line in lines]) for lines in paths if lines)
            return list(map(_divided_evenly, corners))

        def draw(pen: Pen, drawn: float) -> None:
            view = self.view
            traced = (whole[: 1 + round(drawn * len(whole))] for whole in on_floor(view.terrain))
            runs = (visible_runs(view.surface(points), view.sees(points)) for points in traced)
            pen.curves([run for seen in runs for run in seen], colour, width, "curve")

        return Sketch(self.panel, draw, Layer.LINES)

    def star_on(self, line: Line, colour: Colour = "best") -> Figure:
        """Makes a ★ on the surface over a line's point."""

        def draw(pen: Pen, drawn: float) -> None:
            centre, radius = self._star_at(self._place(line))
            pen.star(centre, radius * drawn, colour)

        figure = Sketch(self.panel, draw, _STAR)
        return self.keep_clear(figure, lambda: self._star_at(self._place(line)).box)

    def _settled(self) -> tuple[SampledField, float]:
        """The field whose rings and ticks to draw, and how fully: in a morph, the nearer end's."""
        field = self.terrain
        if not isinstance(field, _Morph):
            return field, 1
        return field.ends[field.share > 0.5], clamped(abs(2 * field.share - 1) * 12 - 11)

    def _ticks_shown(self) -> float:
        field = self.terrain
        if isinstance(field, _Morph):
            before, after = ((end.window.w, end.window.b, end.window.anchor) for end in field.ends)
            return 1 if before == after else self._settled()[1]
        return 1

    def _draw_surface(self, pen: Pen, drawn: float) -> None:
        view, (field, shown) = self.view, self._settled()
        with pen.faded(drawn):
            draw_sides(pen, view, field.window, self._ticks_shown())
            draw_top(pen, view, self.home.azimuth)
            with pen.faded(shown * self.ring_opacity.value):
                draw_rings(pen, view, field)

    def _axis_layout(self) -> LabelLayout:
        ticked = self._settled()[0].window
        floor, names = floor_of(self.view, ticked, self.panel), self._names or ticked.names
        return LabelLayout(floor.labels(names, self._ticks_shown(), self.floor.serial), self.panel)

    def _draw_axis_labels(self, pen: Pen, drawn: float) -> None:
        labels = self._giving_way(self._axis_layout())
        self._axis_labels.draw(pen, ((label, drawn) for label in labels))
        field, shown = self._settled()
        if field.window.log_gain:
            with pen.faded(shown * drawn):
                at = self.panel.right - 4, self.panel.bottom - NOTE_ROW / 2
                note = say("logarithmic", "heights on a log scale")
                pen.text(note, at, Size.NOTE, "muted", RIGHT, self.panel.width - 8)

    def _place_labels(self, field: SampledField) -> list[tuple[str, Array]]:
        known = field in self._fields
        needed = self._needed[self._fields.index(field)] if known else np.zeros((0, 2))
        places = ring_label_places(_view(field, _ORIENTATION, self.home, self._area), needed)
        return [(f"@J = {written(value)}", point) for value, point in places]

    def _draw_heights(self, pen: Pen, drawn: float) -> None:
        """Draws the labels that give J on the contours, where the camera can see them."""
        view, (field, shown) = self.view, self._settled()
        if not (shown and (places := self._label_places(field))):
            return
        points, kind = np.array([point for _, point in places]), f"tick:J{self.floor.serial}"
        ats, seen = view.surface(points).tolist(), view.sees(points)
        labels = [
            SurfaceLabel(text, (x, y), Size.TICK, "text", kind, shown * is_seen)
            for (text, _), (x, y), is_seen in zip(places, ats, seen.tolist(), strict=True)
        ]
        placed = self._giving_way(LabelLayout(labels, self.panel))
        self._heights.draw(pen, ((label, drawn * self.shown_share) for label in placed))

    def _draw_star(self, pen: Pen, drawn: float) -> None:
        field, shown = self._settled()
        if (minima := field.cost.minima) and drawn * shown > 0:
            centre, radius = self._star_at(np.array(field.place(minima[0])))
            pen.star(centre, radius * drawn * shown)


def _divided_evenly(corners: Array) -> Array:
    along = np.append(0, np.hypot(*np.diff(corners, axis=0).T).cumsum())
    even = np.linspace(0, along[-1], _CURVE_POINTS)
    return np.column_stack([np.interp(even, along, column) for column in corners.T])


def _floor_points(field: SampledField, holding: Sequence[Run | Line]) -> Array:
    """Points along these runs, and at these lines. A line counts for as much as a run."""
    points = [np.zeros((0, 2))]
    for each in holding:
        path = field.path(each)[1] if isinstance(each, Run) else np.array([field.place(each)])
        ends = np.linspace(-0.15, 1.15, 40).clip(0, 1)
        points.append(path[(ends * (len(path) - 1)).round().astype(int)])
    return np.concatenate(points)
