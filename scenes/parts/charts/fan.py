"""Many lines on one plot."""

from costbowl.scenes.engine.geometry import Array, Box, clip_segment
from costbowl.scenes.engine.pen import Pen

# Lines of one stroke do not add up where they cross, and a stroke for each line is slow.
_LINES_A_STROKE = 8


def draw_fan(
    pen: Pen, area: Box, heights: Array, colour: str, opacity: float, width: float = 2.5
) -> None:
    """Draws faint lines, each given by its heights at the area's left and right edges."""
    clipped = (
        clip_segment((area.left, left), (area.right, right), area)
        for left, right in heights.tolist()
    )
    lines = [ends for ends in clipped if ends]
    with pen.faded(opacity):
        for first in range(0, len(lines), _LINES_A_STROKE):
            pen.lines(lines[first : first + _LINES_A_STROKE], colour, width, kind="fan")
