"""Dots and their residuals, which look the same wherever they are drawn."""

import numpy as np

from costbowl.core.text.messages import messages
from costbowl.scenes.base.stage import NOTE_ROW, Size
from costbowl.scenes.engine.geometry import Array, Box
from costbowl.scenes.engine.knob import stagger
from costbowl.scenes.engine.pen import RIGHT, Pen

say = messages("chart", shown="how many dots are drawn")

FEW_DOTS, MANY_DOTS = 12, 60
_WAVES = 12


def dot_style(count: int) -> tuple[float, float, float]:
    """The radius of so many dots, the width of their residuals, and their opacity."""
    return (11, 4, 1) if count <= FEW_DOTS else (8, 3, 1) if count <= MANY_DOTS else (5.5, 2, 0.8)


def staggered_progress(drawn: float, count: int) -> Array:
    """A column of how far each of so many things has flown, when they set off in turn."""
    return np.array([[stagger(drawn, index, count)] for index in range(count)])


def draw_dots(pen: Pen, centres: Array, radius: float, drawn: float) -> None:
    """They grow in waves, in the order given."""
    waves = np.array_split(centres, min(len(centres), _WAVES))
    for index, wave in enumerate(waves):
        pen.discs(wave, radius * stagger(drawn, index, len(waves)), "data", kind="dot")


def draw_sample_note(pen: Pen, panel: Box, shown: int, count: int) -> None:
    """In the panel's last `NOTE_ROW`."""
    note = say("sample", "{shown} of {count} dots; figures use all", shown=shown, count=count)
    at = panel.right - 4, panel.bottom - NOTE_ROW / 2
    pen.text(note, at, Size.NOTE, "muted", RIGHT, room=panel.width - 8)


def draw_residuals(
    pen: Pen, xs: Array, starts: Array, ends: Array, width: float, signed: bool = False
) -> None:
    """Uprights from dots to a line. Only where the sign is the point do they differ by it."""
    if not signed:
        pen.vertical_lines(xs, starts, ends, "gap", width, "gap")
        return
    for colour, which in (("positive", ends < starts), ("negative", ends > starts)):
        if len(xs) > FEW_DOTS:
            pen.vertical_lines(xs[which], starts[which], ends[which], colour, width)
            continue
        for x, start, end in zip(xs[which], starts[which], ends[which], strict=True):
            pen.arrow((x, start), (x, end), colour, width)
