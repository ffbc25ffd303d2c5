"""Draws dots and their residuals, so that they look the same in every chart."""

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
    """The dots' radius, their residuals' width and their opacity, for this many dots."""
    return (11, 4, 1) if count <= FEW_DOTS else (8, 3, 1) if count <= MANY_DOTS else (5.5, 2, 0.8)


def staggered_progress(drawn: float, count: int) -> Array:
    """A column of the progress of `count` things, which start one after another."""
    return np.array([[stagger(drawn, index, count)] for index in range(count)])


def draw_dots(pen: Pen, centres: Array, radius: float, drawn: float) -> None:
    """Draws the data's dots. As `drawn` goes to 1 they grow in waves, in the order given."""
    waves = np.array_split(centres, min(len(centres), _WAVES))
    for index, wave in enumerate(waves):
        pen.discs(wave, radius * stagger(drawn, index, len(waves)), "data", kind="dot")


def draw_sample_note(pen: Pen, panel: Box, shown: int, count: int) -> None:
    """Writes how many of the dots are drawn, in the panel's last `NOTE_ROW`."""
    note = say("sample", "{shown} of {count} dots; figures use all", shown=shown, count=count)
    at = panel.right - 4, panel.bottom - NOTE_ROW / 2
    pen.text(note, at, Size.NOTE, "muted", RIGHT, room=panel.width - 8)


def draw_residuals(
    pen: Pen, xs: Array, starts: Array, ends: Array, width: float, signed: bool = False
) -> None:
    """Draws vertical segments from dots to a line. If `signed`, each has its sign's colour."""
    if not signed:
        pen.vertical_lines(xs, starts, ends, "gap", width, "gap")
        return
    for colour, which in (("positive", ends < starts), ("negative", ends > starts)):
        if len(xs) > FEW_DOTS:
            pen.vertical_lines(xs[which], starts[which], ends[which], colour, width)
            continue
        for x, start, end in zip(xs[which], starts[which], ends[which], strict=True):
            pen.arrow((x, start), (x, end), colour, width)
