"""The title and the burned-in captions."""

from manim import Animation

from costbowl.scenes.base.stage import CAPTION, CAPTION_PITCH, TITLE, Layer, Size
from costbowl.scenes.engine.figure import Figure
from costbowl.scenes.engine.knob import Knob
from costbowl.scenes.engine.lettering.wrapping import wrapped
from costbowl.scenes.engine.pen import LEFT, Pen

_FADE = 0.25
ROWS = 2


def caption_rows(markup: str) -> list[str]:
    """The rows into which a caption wraps."""
    return wrapped(markup, Size.CAPTION, CAPTION.width - 8) if markup else []


class Caption(Figure):
    """The burned-in caption. It never shrinks, so a long one is shown two rows at a time."""

    def __init__(self, clock: Knob[float]) -> None:
        super().__init__(CAPTION, z_index=Layer.CAPTIONS)
        self._clock = clock
        self._pages: list[tuple[float, list[str]]] = []

    def change(self, markup: str, seconds: float) -> None:
        """Shows this caption from now on, with its rows spread over so many seconds."""
        rows, now = caption_rows(markup), self._clock.value
        self._pages = [
            (now + seconds * first / len(rows), rows[first : first + ROWS])
            for first in range(0, len(rows), ROWS)
        ]

    def draw(self, pen: Pen) -> None:
        now, (x, y) = self._clock.value, CAPTION.middle
        for since, rows in [page for page in self._pages if page[0] <= now][-1:]:
            # The first caption is whole on the first frame.
            with pen.faded((now - since) / _FADE if since else 1):
                for index, row in enumerate(rows):
                    offset = (index - (len(rows) - 1) / 2) * CAPTION_PITCH
                    pen.text(
                        row, (x, y + offset), Size.CAPTION, room=CAPTION.width - 8, kind="caption"
                    )


class Title(Figure):
    """The title in its corner. For a moment, the answer to a question can take its place."""

    def __init__(self, title: str) -> None:
        super().__init__(TITLE, z_index=Layer.CAPTIONS)
        self._title, self._answer = title, ""
        self._answered = Knob(0.0)

    def show_answer(self, choice: str) -> Animation:
        """Puts the right choice, with a tick, where the title was."""
        self._answer = choice
        return self._answered.to(1.0, 0.5)

    def hide_answer(self) -> None:
        self._answered.value = 0.0

    def draw(self, pen: Pen) -> None:
        answered, (x, y) = self._answered.value, TITLE.at(0, 0.5)
        with pen.faded(1 - 2 * answered):
            room = TITLE.width - 20
            pen.text(self._title, (x + 4, y), Size.TITLE, align=LEFT, room=room, kind="title")
        if answered > 0.5:
            with pen.faded(2 * answered - 1):
                pen.line([(x + 8, y), (x + 22, y + 15), (x + 48, y - 17)], "positive", 6)
                at, room = (x + 66, y), TITLE.width - 76
                pen.text(self._answer, at, Size.CAPTION, "positive", LEFT, room, "title")
