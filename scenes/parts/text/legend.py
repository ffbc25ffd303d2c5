"""A small key to the symbols that a clip borrows from earlier ones."""

from costbowl.core.framing.view import DataView
from costbowl.core.framing.window import Window
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import written
from costbowl.core.text.punctuation import labelled
from costbowl.scenes.base.stage import LEGEND, NOTE_ROW, Size
from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.engine.lettering.typeset import width_of
from costbowl.scenes.engine.pen import LEFT
from costbowl.scenes.parts.text.formula import Formula
from costbowl.scenes.parts.text.terms import NAMED_B, NAMED_W

say = messages("legend", model='the line\'s formula, such as "ŷ = wx + b"', x="a value of x")

MODEL = "$@yhat = @model$"
LINE_KEY = say(
    "line", "{model}, with [[slope|slope]] @w and [[intercept|intercept]] @b", model=MODEL
)
RATE_KEY = labelled("@alpha", say("rate", "the learning rate"))
STAR_KEY = labelled("@star", say("star", "the best line"))
BEST_KEY = say("star_and_dashes", "@star and dashes: the best line")

# A longer number would crowd the other axis's name off the floor.
LONGEST_ANCHOR = 12
_GAP = 1.3 * Size.NOTE


def cost_key(view: DataView) -> str:
    """Markup such as 'cost J: half the mean squared error'."""
    return labelled(say("cost", "cost @J"), view.wording.cost_name)


def floor_key(window: Window) -> str:
    """Markup that explains a floor's two axes: the slope, and the intercept or a height."""
    if not window.anchor:
        return LINE_KEY
    return say("floor", "[[slope|slope]] @w, and prediction @yhat at one @x")


def floor_names(window: Window) -> tuple[str, str]:
    """A floor's two axes, named in words."""
    if not window.anchor:
        return NAMED_W, NAMED_B
    if len(anchor := written(window.anchor)) > LONGEST_ANCHOR:
        return NAMED_W, say("prediction_at_typical", "prediction at a typical @x")
    return NAMED_W, say("prediction_at", "prediction at @x = {x}", x=anchor)


def legend(*keys: str, slot: Box = LEGEND, align: float = LEFT) -> list[Formula]:
    """One figure for each key, set in as many rows of the slot as they need."""
    widths = [width_of(key, Size.NOTE) for key in keys]
    rows: list[list[int]] = []
    for index, width in enumerate(widths):
        if not rows or sum(widths[each] + _GAP for each in rows[-1]) + width > slot.width:
            rows.append([])
        rows[-1].append(index)
    top = max(slot.top, slot.middle[1] - len(rows) * NOTE_ROW / 2)
    figures = []
    for number, row in enumerate(rows):
        used = sum(widths[each] + _GAP for each in row) - _GAP
        left = slot.left + max(0, slot.width - used) * align
        for each in row:
            at = left, top + (number + 0.5) * NOTE_ROW
            figure = Formula(keys[each], at, Size.NOTE, LEFT, "muted")
            figure.panel = slot.grown(4)
            figures.append(figure)
            left += widths[each] + _GAP
    return figures
