"""A table that is filled in cell by cell."""

from collections.abc import Sequence

from manim import Animation, AnimationGroup

from costbowl.scenes.base.stage import Size
from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.engine.lettering.typeset import typeset
from costbowl.scenes.engine.pen import RIGHT, SMALLEST_TEXT
from costbowl.scenes.parts.shapes import strokes
from costbowl.scenes.parts.text.formula import Formula

_LEAST_GUTTER, _GUTTER, _PITCH = 0.6, 1.1, 1.55


class Table:
    """A table of right-aligned markup, as large as fits, centred at the top of the panel.

    `heads[column]` and `cells[row][column]` are formulas and `rules` is a figure; nothing shows
    until it is played. With `total`, the last row is ruled off.
    """

    def __init__(
        self,
        heads: Sequence[str],
        rows: Sequence[Sequence[str]],
        panel: Box,
        size: float = Size.TEXT,
        total: bool = False,
    ) -> None:
        columns = zip(heads, *rows, strict=True)
        widths = [max(typeset(text).width for text in column) for column in columns]
        # The columns close up before the type becomes too small to read.
        spare = (panel.width / SMALLEST_TEXT - sum(widths)) / len(widths)
        gutter = max(_LEAST_GUTTER, min(_GUTTER, spare - 0.01))
        ems = [width + gutter for width in widths]
        size = min(size, panel.width / sum(ems), panel.height / (len(rows) + 1.3) / 1.2)
        pitch = min(size * _PITCH, panel.height / (len(rows) + 1.3))
        left = panel.middle[0] - sum(ems) * size / 2
        rights = [left + (sum(ems[: index + 1]) - gutter / 2) * size for index in range(len(ems))]
        top = panel.top + pitch * 1.2
        self.box = Box(left, panel.top, left + sum(ems) * size, top + pitch * (len(rows) + 0.1))

        def row_at(texts: Sequence[str], y: float) -> list[Formula]:
            """One row's cells at this y, each right-aligned in its column."""
            band = panel.band((y - panel.top) / panel.height)
            return [
                Formula(
                    text,
                    band._replace(left=right - (em - gutter / 2) * size, right=right),
                    size,
                    RIGHT,
                )
                for text, em, right in zip(texts, ems, rights, strict=True)
            ]

        self.heads = row_at(heads, panel.top + pitch * 0.55)
        self.cells = [row_at(row, top + pitch * (index + 0.6)) for index, row in enumerate(rows)]
        heights = [top, top + pitch * (len(rows) - 0.92)] if total else [top]
        rules = [((left + 1, y), (self.box.right - 1, y)) for y in heights]
        self.rules = strokes(panel, rules, "axis", 2)
        self.figures = [self.rules, *self.heads, *(cell for row in self.cells for cell in row)]

    def open(self, run_time: float = 0.7) -> Animation:
        """Shows the heads and the rules."""
        heads = (head.appear(run_time) for head in self.heads)
        return AnimationGroup(self.rules.reveal(run_time), *heads)

    def add_row(self, row: int, run_time: float = 0.6) -> Animation:
        """Fades in the cells of this row."""
        return AnimationGroup(*(cell.appear(run_time) for cell in self.cells[row]))
