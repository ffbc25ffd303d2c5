"""A legend for a rescaled x: the definition of u, and the line in the file's own units."""

from collections.abc import Callable, Iterable

from costbowl.core.framing.view import DataView
from costbowl.core.maths.line import Line
from costbowl.scenes.base.stage import BESIDE_TITLE, Layer, Size
from costbowl.scenes.engine.figure import Figure
from costbowl.scenes.engine.geometry import Box, beside
from costbowl.scenes.engine.lettering.typeset import width_of
from costbowl.scenes.engine.pen import LEFT, SMALLEST_TEXT, Pen
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.text.formula import OVERHANG

_GAP, _PADDING, _PITCH = 1.2, 8, 1.08
# In ems, the height of a row that has brackets and powers of ten.
_ROW_WITH_POWERS = 1.18


def below_units_legend(panel: Box, view: DataView) -> Box:
    """The part of the panel that a `UnitsLegend` beside the title leaves free."""
    covered = view.units.changed and BESIDE_TITLE.overlaps(panel)
    return panel._replace(top=BESIDE_TITLE.bottom) if covered else panel


class UnitsLegend(Figure):
    """Shows u's definition and the line in the file's units, live, at the right of its slot.

    For example: 'u = (x − 1950) / 20 ŷ ≈ 0.0073x − 14.1'.

    It takes two rows if one is too long. In the file's own units it draws nothing, so a script need
    not ask. Set `line` to follow another line, which it must give in the view's units.
    """

    def __init__(
        self, view: DataView, guess: Guess, slot: Box = BESIDE_TITLE, expecting: Iterable[Line] = ()
    ) -> None:
        super().__init__(slot.grown(OVERHANG), z_index=Layer.TEXT)
        self.line: Callable[[], Line] = lambda: guess.reported
        self._view = view
        if not view.units.changed:
            return
        lines = guess.reported, view.cost.bottom, *expecting
        definition = width_of(view.unit_definition, 1)
        # An em to spare, for a sign or a digit that was not expected.
        equation = max(width_of(self._equation(line), 1) for line in lines) + 1
        room = slot.width - 2 * _PADDING
        stacked = (definition + _GAP + equation) * Size.DETAIL > room
        ems = max(definition, equation) if stacked else definition + _GAP + equation
        tallest = slot.height / 2 / _ROW_WITH_POWERS if stacked else Size.DETAIL
        self._size = size = max(SMALLEST_TEXT, min(Size.DETAIL, tallest, room / ems))
        left, y = slot.right - _PADDING - ems * size, slot.middle[1]
        pitch = max(slot.height / 2, _ROW_WITH_POWERS * size)
        half = min(pitch / 2, _PITCH * size) if stacked else 0
        self._definition_at = left, y - half
        self._equation_at = left + (0 if stacked else (definition + _GAP) * size), y + half
        self._plate = Box(left - _PADDING, y - half - size, slot.right, y + half + size).within(
            slot
        )

    def _equation(self, line: Line) -> str:
        return self._view.original_equation(line, fixed=True)

    def draw(self, pen: Pen) -> None:
        """Draws the definition and the equation, unless x is in the file's units."""
        if not self._view.units.changed:
            return
        (x, y), equation = self._equation_at, self._equation(self.line())
        # An equation that is longer than expected pushes the legend to the left.
        over = x + width_of(equation, self._size) - self._plate.right
        shift = max(0.0, min(over, self._plate.left - self.panel.left - OVERHANG))
        pen.box(self._plate.inset(left=-shift), "background", fill_opacity=0.85)
        at = beside(self._definition_at, -shift)
        pen.text(self._view.unit_definition, at, self._size, align=LEFT)
        at, room = (x - shift, y), self.panel.right - x + shift
        pen.text(equation, at, self._size, align=LEFT, room=room, kind="original equation")
