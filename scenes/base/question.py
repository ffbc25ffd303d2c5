"""The card on which a clip asks the viewer to guess, in the captions' place."""

from collections.abc import Sequence
from string import ascii_uppercase

from costbowl.core.text.markup import literal
from costbowl.scenes.base.stage import CAPTION, CAPTION_PITCH, GUTTER, PAGE, SAFE, Layer, Size
from costbowl.scenes.engine.figure import Figure
from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.engine.knob import stagger
from costbowl.scenes.engine.lettering.typeset import width_of
from costbowl.scenes.engine.lettering.wrapping import wrapped
from costbowl.scenes.engine.pen import LEFT, SMALLEST_TEXT, Pen

_BAND = Box(SAFE.left, PAGE.bottom + 6, CAPTION.right, SAFE.bottom)
_ROOM = CAPTION.width - 8
_CHIP_HEIGHT, _CHIP_GAP, _PADDING = 56, 8, 16
# The square at the left of a choice, which holds its letter.
_LETTER = 48


class QuestionCard(Figure):
    """A question above a row of choices. `reveal()` brings the choices in one by one.

    If the words need more rows than the captions' place has, the card grows up over the stage.
    """

    def __init__(self, question: str, choices: Sequence[str]) -> None:
        self._choices = choices
        fitting = _ROOM / width_of(question, 1)
        self._size = min(Size.CAPTION, max(Size.TEXT, int(fitting)))
        self._rows = wrapped(question, self._size, _ROOM)
        self._choice_size, self._chips = _laid_out(self._choices)
        top = self._chips[0].top - _CHIP_GAP - len(self._rows) * CAPTION_PITCH
        super().__init__(_BAND._replace(top=min(top, _BAND.top)), z_index=Layer.CAPTIONS)
        self._top = top

    @property
    def covers_stage(self) -> bool:
        return self.panel.top < _BAND.top

    def draw(self, pen: Pen) -> None:
        if self.covers_stage:
            pen.box(self.panel, "background", kind="caption:plate")
        for index, row in enumerate(self._rows):
            at = CAPTION.middle[0], self._top + (index + 0.5) * CAPTION_PITCH
            pen.text(row, at, self._size, room=_ROOM, kind="caption:question")
        for index, (choice, chip) in enumerate(zip(self._choices, self._chips, strict=True)):
            with pen.faded(stagger(self.drawn.value, index, len(self._chips))):
                self._draw_choice(pen, ascii_uppercase[index], choice, chip.grown(-1))

    def _draw_choice(self, pen: Pen, letter: str, choice: str, chip: Box) -> None:
        kind, square = "caption:choice", chip._replace(right=chip.left + _LETTER)
        pen.box(chip, "panel", "gap", kind=kind)
        pen.box(square, "gap", kind=kind)
        pen.text(literal(letter), square.middle, Size.TEXT, "background", kind=kind)
        at, room = (square.right + _PADDING, chip.middle[1]), chip.right - square.right - _PADDING
        pen.text(choice, at, self._choice_size, align=LEFT, room=room, kind=kind)


def _laid_out(choices: Sequence[str]) -> tuple[float, list[Box]]:
    """The size of the choices' type, and their boxes: in a row if they fit, or else stacked."""
    ems, count = [width_of(choice, 1) for choice in choices], len(choices)
    margins = _LETTER + 2 * _PADDING
    padding = margins * count + GUTTER * (count - 1)
    size = min(Size.TEXT, int((_ROOM - padding) / sum(ems)))
    row = CAPTION._replace(top=_BAND.bottom - _CHIP_HEIGHT, bottom=_BAND.bottom)
    if size >= SMALLEST_TEXT:
        spare = (row.width - padding - sum(ems) * size) / 2
        widths = [em * size + margins for em in ems]
        return size, row.inset(left=spare, right=spare).columns(widths, GUTTER)
    spare = max(0, row.width - margins - max(ems) * SMALLEST_TEXT) / 2
    row, pitch = row.inset(left=spare, right=spare), _CHIP_HEIGHT + _CHIP_GAP
    return SMALLEST_TEXT, [row.shifted(0, (index + 1 - count) * pitch) for index in range(count)]
