"""The note that a bowl is drawn much rounder than descent finds it."""

from fractions import Fraction
from functools import lru_cache

from costbowl.core.maths.rounding import round_about, square_root
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import written
from costbowl.scenes.base.stage import NOTE_ROW, Size
from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.engine.pen import Pen
from costbowl.scenes.parts.surface.terrain import Terrain

say = messages("floor", times="how many times the bowl's length is its width")

# A close shot that makes the bowl this many times rounder gets the note.
_MISLEADING = 8
_ROOM_FOR_FIGURES = 900


def _elongation(ww: Fraction, wb: Fraction, bb: Fraction) -> Fraction:
    """How many times as long as they are wide the contours of a bowl with this Hessian are."""
    steepest = (ww + bb) / 2 + square_root((ww - bb) ** 2 / 4 + wb**2)
    return steepest / square_root(ww * bb - wb**2)


@lru_cache(maxsize=4)
def _true_elongation(terrain: Terrain) -> Fraction | None:
    """The bowl's elongation over w and b, rounded, or None if the picture is near enough to it."""
    cost, window = terrain.cost, terrain.window
    if not cost.best_line:
        return None
    ww, wb, bb = window.over_floor(cost).hessian
    aspect = window.w.span / window.b.span
    drawn = max(1, _elongation(ww * aspect, wb, bb / aspect) / terrain.valley_stretch)
    true = _elongation(*cost.hessian)
    return round_about(true, true / 10) if true > _MISLEADING * drawn else None


def is_misleading(terrain: Terrain) -> bool:
    """Whether the bowl is drawn so much rounder than it is that it needs the note."""
    return _true_elongation(terrain) is not None


def draw_scale_note(pen: Pen, terrain: Terrain, panel: Box) -> None:
    """Writes the bowl's true shape at the panel's foot, if its picture is misleading."""
    if not (times := _true_elongation(terrain)):
        return
    note = say("not_to_scale", "not to scale")
    if panel.width > _ROOM_FOR_FIGURES:
        note = say(
            "stretched", "not to scale: {times} times as long as wide", times=f"≈ {written(times)}"
        )
    pen.text(note, (panel.middle[0], panel.bottom - NOTE_ROW / 2), Size.NOTE, "muted")
