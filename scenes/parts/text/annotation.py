"""A note that points at one part of a formula."""

from costbowl.scenes.base.stage import GUTTER, Size, row_height
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.lettering.typeset import width_of
from costbowl.scenes.engine.pen import Pen
from costbowl.scenes.parts.text.formula import Formula


def note_on(formula: Formula, tag: str, text: str, colour: str, above: bool = False) -> Figure:
    """A few words that point at one part of a formula."""
    part, side = formula.part(tag), -1 if above else 1
    x, edge = part.middle[0], (part.top if above else part.bottom) + side * 16
    clear = (formula.box.top if above else formula.box.bottom) + side * 40

    def draw(pen: Pen, drawn: float) -> None:
        # The hooks keep it from reading as the bar of a mean.
        left, right, hook = part.left - 3, part.right + 3, edge - side * 8
        pen.line([(left, hook), (left, edge), (right, edge), (right, hook)], colour, 2)
        pen.line([(x, edge), (x, clear)], colour, 2)
        pen.text(text, (middle, clear + side * 26), Size.DETAIL, colour, room=2 * half)

    room = formula.panel.grown(GUTTER / 2)
    half = min(width_of(text, Size.DETAIL), room.width) / 2
    middle = min(room.right - half, max(room.left + half, x))
    reach = row_height(Size.DETAIL)
    return Sketch(
        formula.panel.grown(GUTTER)._replace(
            top=min(edge, clear) - reach, bottom=max(edge, clear) + reach
        ),
        draw,
    )
