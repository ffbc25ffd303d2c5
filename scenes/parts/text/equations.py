"""Equations one under another, lined up at their equals signs."""

from collections.abc import Sequence

from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.engine.lettering.typeset import typeset
from costbowl.scenes.engine.pen import LEFT, SMALLEST_TEXT
from costbowl.scenes.parts.text.formula import Formula, size_in


def aligned_equations(
    markups: Sequence[str], slots: Sequence[Box], size: float, align: float = 0.5
) -> list[Formula]:
    """Makes a formula in each of these equally wide slots, in one size, aligned at `[[is|…]]`.

    `align` places the block across the slots, from 0 at the left to 1 at the right.
    """
    layouts, (left, _, right, _) = [typeset(markup) for markup in markups], slots[0]
    befores = [layout.part("is").middle[0] for layout in layouts]
    after = max(layout.width - before for layout, before in zip(layouts, befores, strict=True))
    ems = max(befores) + after
    size = min(size_in(layout, slot, size) for layout, slot in zip(layouts, slots, strict=True))
    size = max(SMALLEST_TEXT, min(size, (right - left) / ems))
    column = left + (right - left - ems * size) * align + max(befores) * size
    return [
        Formula(markup, slot._replace(left=column - before * size), size, LEFT)
        for markup, slot, before in zip(markups, slots, befores, strict=True)
    ]
