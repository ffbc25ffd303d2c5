"""Which rows are drawn when there are too many."""

import random
from typing import TypeVar

from costbowl.core.maths.dataset import Dataset

T = TypeVar("T")
MOST_DOTS_DRAWN = 1000


def drawn_rows(data: Dataset, also: tuple[int, ...] = ()) -> tuple[int, ...]:
    """The indices of the rows to draw: all, or a fixed sample with the extremes and `also`."""
    if len(data) <= MOST_DOTS_DRAWN:
        return tuple(range(len(data)))
    rows = {*data.x.extreme_rows, *data.y.extreme_rows, *also}
    # random() is the one method whose sequence Python keeps across versions.
    chance = random.Random(0)
    while len(rows) < MOST_DOTS_DRAWN:
        rows.add(int(chance.random() * len(data)))
    return tuple(sorted(rows))


def evenly_ranked(items: list[T], most: int) -> list[T]:
    """At most `most` of the items, at even gaps, with the first and the last."""
    if len(items) <= most:
        return items
    return [items[(len(items) - 1) * place // (most - 1)] for place in range(most)]
