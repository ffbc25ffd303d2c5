"""What the clips about one, two and three dots say above the surface, and of its floor."""

from costbowl.core.framing.window import Window
from costbowl.core.text.messages import messages
from costbowl.scenes.base.stage import BESIDE_TITLE, RIGHT_PANEL, Size, row_height
from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.parts.text.formula import Formula

say = messages("few_dots")

# The surface leaves a row above itself for the clip's finding.
SURFACE = RIGHT_PANEL.inset(top=row_height(Size.LABEL))


def headline(markup: str, slot: Box = BESIDE_TITLE) -> Formula:
    return Formula(markup, slot, Size.HEADING)


def floor_caption(window: Window) -> str:
    if not window.anchor:
        return say("floor", "Each line is one point, @pair, on this floor.")
    return say(
        "floor_anchored",
        "Each line is one point on this floor, placed by its slope @w and by {height}.",
        height=window.names[1],
    )
