"""Type sizes, the slots of the frame that follow from them, and the layers.

A slot is a `Box`. Scripts cut their own from these with `columns`, `rows` and `split_top`.
"""

from enum import Enum, IntEnum

from costbowl.scenes.engine.geometry import FRAME, Box
from costbowl.scenes.engine.pen import SMALLEST_TEXT

MARGIN, GUTTER = 40, 30


class Size(IntEnum):
    """Type sizes, in pixels of 1080p."""

    TICK = 28
    NOTE = SMALLEST_TEXT
    LABEL = SMALLEST_TEXT
    DETAIL = 36
    TEXT = 38
    HEADING = 44
    CAPTION = 48
    FORMULA = 52
    TITLE = 56
    LARGE = 58
    DISPLAY = 68
    HUGE = 80


def row_height(size: float) -> int:
    """The height of a slot for one line of type, with space above and below."""
    return round(1.6 * size)


ROW, TEXT_ROW = row_height(Size.HEADING), row_height(Size.TEXT)
NOTE_ROW = round(1.2 * Size.NOTE)
CAPTION_PITCH = 1.2 * Size.CAPTION
_CAPTION_ROWS = 2 * CAPTION_PITCH + 2

SAFE = FRAME.grown(-MARGIN)
_, _FOOT = SAFE.split_bottom(_CAPTION_ROWS)
# The logo's corner is kept free with or without one, so that no layout depends on it.
LOGO = _FOOT._replace(left=_FOOT.right - 104)
CAPTION = _FOOT.inset(left=LOGO.width + 8, right=LOGO.width + 8)
# All that is above the captions, and the part of it that is also below the title.
PAGE = SAFE.inset(GUTTER, GUTTER / 3, GUTTER / 3, CAPTION.height + GUTTER / 2 - 1)
TITLE_ROW, _, STAGE = PAGE.split_top(round(1.32 * Size.TITLE), GUTTER / 3)
TITLE, BESIDE_TITLE = TITLE_ROW.columns((6, 7), gap=0)


def full_height(slot: Box) -> Box:
    """Extends a slot on the right up to the top of the page, beside the title."""
    return slot._replace(top=PAGE.top)


def sides(share: float, gap: float = GUTTER) -> tuple[Box, Box]:
    """A left side with this share of the stage's width, and a right side at full height."""
    edge = round(STAGE.left + (STAGE.width - gap) * share)
    return STAGE._replace(right=edge), full_height(STAGE._replace(left=edge + gap))


# The usual layout: a formula and read-outs above the data, and the cost surface beside them.
LEFT_SIDE, RIGHT_PANEL = sides(0.407)
MODEL_ROW, READOUTS = LEFT_SIDE.inset(right=-GUTTER).split_top(ROW, ROW)[:2]
# Two small rows in place of that formula.
# Raised a little, as read-outs that take two rows overhang their slot.
LEGEND = MODEL_ROW._replace(top=MODEL_ROW.bottom - 2 * NOTE_ROW).shifted(0, -3)
LEFT_PLOT = LEFT_SIDE._replace(top=READOUTS.bottom)
GAUGES = RIGHT_PANEL.inset(left=GUTTER, right=GUTTER / 2).split_bottom(TEXT_ROW)[1]
ABOVE_GAUGES = RIGHT_PANEL._replace(bottom=GAUGES.top)


class Layer(float, Enum):
    """What covers what, from the back to the front. Each serves as a figure's `z_index`."""

    AXES = -2
    BACKDROP = -1
    SHADING = 0
    GUIDES = 1
    SURFACE = 1
    CROWD = 1.5
    LINES = 2
    MEASURES = 2.5
    DOTS = 3
    MARBLE = 4
    POINTERS = 5
    CALLOUTS = 8
    TEXT = 10
    CAPTIONS = 100
