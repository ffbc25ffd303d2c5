"""The title and the burned-in captions."""

from costbowl.scenes.base.stage import CAPTION, CAPTION_PITCH, PAGE, SAFE, TITLE, Layer, Size
from costbowl.scenes.engine.figure import Figure
from costbowl.scenes.engine.geometry import FRAME, between
from costbowl.scenes.engine.knob import Knob, ease
from costbowl.scenes.engine.lettering.typeset import typeset
from costbowl.scenes.engine.lettering.wrapping import wrapped
from costbowl.scenes.engine.pen import LEFT, Pen, fitted

_FADE = 0.25
ROWS = 2


def caption_rows(markup: str) -> list[str]:
    return wrapped(markup, Size.CAPTION, CAPTION.width - 8)


class Caption(Figure):
    """It never shrinks. One that needs more than two rows is shown two at a time."""

    def __init__(self, clock: Knob[float]) -> None:
        super().__init__(CAPTION, z_index=Layer.CAPTIONS)
        self._clock = clock
        self._pages: list[tuple[float, list[str]]] = []

    def change(self, markup: str, seconds: float) -> None:
        rows, now = caption_rows(markup), self._clock.value
        self._pages = [
            (now + seconds * first / len(rows), rows[first : first + ROWS])
            for first in range(0, len(rows), ROWS)
        ]

    def draw(self, pen: Pen) -> None:
        now, (x, y) = self._clock.value, CAPTION.middle
        for since, rows in [page for page in self._pages if page[0] <= now][-1:]:
            with pen.faded((now - since) / _FADE):
                for index, row in enumerate(rows):
                    offset = (index - (len(rows) - 1) / 2) * CAPTION_PITCH
                    pen.text(
                        row, (x, y + offset), Size.CAPTION, room=CAPTION.width - 8, kind="caption"
                    )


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
