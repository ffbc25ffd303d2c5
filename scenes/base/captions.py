"""The title and the burned-in captions."""

import re

from costbowl.scenes.base.stage import CAPTION, CAPTION_PITCH, PAGE, SAFE, TITLE, Layer, Size
from costbowl.scenes.engine.figure import Figure
from costbowl.scenes.engine.geometry import FRAME, between
from costbowl.scenes.engine.knob import Knob, ease
from costbowl.scenes.engine.pen import LEFT, Pen, fitted
from costbowl.scenes.engine.typeset import typeset, width_of

_FADE = 0.25
# A line may break at a space, but not inside a tag, nor beside an operator.
_BREAK = re.compile(r"(?<![=≈×+−/·]) (?![=≈×+−/·] )(?![^\[]*\]\])")


def two_lines(markup: str, size: float, room: float) -> list[str]:
    """The markup whole if it fits, else in even halves, broken after a sentence if one is near."""
    if width_of(markup, size) <= room:
        return [markup]

    def fault(halves: list[str]) -> float:
        widest = max(width_of(half, size) for half in halves)
        pause = {".": 0.62, "?": 0.62, ":": 0.75, ",": 0.88}.get(halves[0][-1], 1)
        return widest * pause if widest <= room else widest

    splits = [[markup[: gap.start()], markup[gap.end() :]] for gap in _BREAK.finditer(markup)]
    return min(splits, key=fault, default=[markup])


class Caption(Figure):
    def __init__(self, clock: Knob[float]) -> None:
        super().__init__(CAPTION, z_index=Layer.CAPTIONS)
        self._clock = clock
        self._rows: list[str] = []
        self._since = 0.0

    def change(self, markup: str) -> None:
        self._rows = two_lines(markup, Size.CAPTION, CAPTION.width * 0.94)
        self._since = self._clock.value

    def draw(self, pen: Pen) -> None:
        size = min(
            (fitted(typeset(row), Size.CAPTION, CAPTION.width - 8) for row in self._rows), default=0
        )
        x, y = CAPTION.middle
        with pen.faded((self._clock.value - self._since) / _FADE):
            for index, row in enumerate(self._rows):
                offset = (index - (len(self._rows) - 1) / 2) * CAPTION_PITCH
                pen.text(row, (x, y + offset), size, kind="caption")


class Title(Figure):
    """Opens in the middle, over the clip's question, then retires to the corner."""

    def __init__(self, title: str, question: str) -> None:
        super().__init__(SAFE, z_index=Layer.CAPTIONS)
        self._title, self._question = title, question
        self.retired = Knob(0.0)

    def draw(self, pen: Pen) -> None:
        retired = self.retired.value
        self.panel = TITLE if retired == 1 else PAGE
        layout = typeset(self._title)
        large, small = (
            fitted(layout, Size.OPENING_TITLE, SAFE.width * 0.9),
            fitted(layout, Size.TITLE, TITLE.width - 20),
        )
        opening = FRAME.middle[0] - layout.width * large / 2, 470
        at = between(opening, (TITLE.left + 4, TITLE.middle[1]), retired)
        pen.text(self._title, at, large + (small - large) * retired, align=LEFT, kind="title")
        with pen.faded(1 - ease(min(1, retired * 3))):
            half = 90 + 130 * self.drawn.value
            pen.line([(960 - half, 556), (960 + half, 556)], "line", 4)
            pen.text(self._question, (960, 630), Size.FORMULA, "muted", room=SAFE.width * 0.9)
