"""Text that wraps into rows in a slot."""

from costbowl.scenes.base.stage import Layer, Size
from costbowl.scenes.engine.figure import Figure
from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.engine.lettering.wrapping import wrapped
from costbowl.scenes.engine.pen import CENTRE, SMALLEST_TEXT, Pen
from costbowl.scenes.parts.text.formula import OVERHANG

TOP, MIDDLE = 0.0, 0.5
# From one row to the next, as a multiple of the type size.
_LINE_SPACING = 1.25


class Paragraph(Figure):
    """Markup wrapped into rows. If they are taller than the slot, it shrinks but stays readable.

    `align` places the rows across the slot, and `anchor` down it, from 0 (top) to 1 (bottom).
    `box` is the band of the slot that the rows fill. `reveal()` brings them in one by one.
    """

    def __init__(
        self,
        markup: str,
        slot: Box,
        size: float = Size.TEXT,
        align: float = CENTRE,
        colour: str = "text",
        anchor: float = MIDDLE,
    ) -> None:
        super().__init__(slot.grown(OVERHANG), z_index=Layer.TEXT)
        self.rows = wrapped(markup, size, slot.width)
        while size > SMALLEST_TEXT and len(self.rows) * size * _LINE_SPACING > slot.height:
            size = max(size - 2, SMALLEST_TEXT)
            self.rows = wrapped(markup, size, slot.width)
        height = len(self.rows) * size * _LINE_SPACING
        top = slot.top + (slot.height - height) * anchor
        self.size, self.box = size, slot._replace(top=top, bottom=top + height)
        self._align, self._colour = align, colour

    def draw(self, pen: Pen) -> None:
        """Draws the rows, which fade in one after another when revealed."""
        count = len(self.rows)
        for index, row in enumerate(self.rows):
            at = self.box.at(self._align, (index + 0.5) / count)
            with pen.faded(self.drawn.value * count - index):
                pen.text(row, at, self.size, self._colour, self._align, self.box.width)
