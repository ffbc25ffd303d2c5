"""Equations one under another, lined up at their equals signs."""

from collections.abc import Sequence

from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.engine.pen import LEFT, SMALLEST_TEXT
from costbowl.scenes.engine.typeset import typeset
from costbowl.scenes.parts.text.formula import Formula


def lined_up(
    rows: Sequence[tuple[str, float]], panel: Box, size: float, align: float = 0.5
) -> list[Formula]:
    """A formula for each markup and height, all in one size, with their `[[is|…]]` in a column.

    `align` places the block across the panel, from 0 at the left to 1 at the right.
    """
    layouts = [typeset(markup) for markup, _ in rows]
    befores = [layout.part("is").middle[0] for layout in layouts]
    after = max(layout.width - before for layout, before in zip(layouts, befores, strict=True))
    ems = max(befores) + after
    size = max(SMALLEST_TEXT, min(size, panel.width / ems))
    column = panel.left + (panel.width - ems * size) * align + max(befores) * size
    return [
        Formula(markup, (column - before * size, y), size, LEFT)
        for (markup, y), before in zip(rows, befores, strict=True)
    ]
