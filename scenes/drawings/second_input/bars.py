"""Bars that compare the line's slope with the plane's."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction

from costbowl.scenes.base.stage import Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.engine.lettering.typeset import width_of
from costbowl.scenes.engine.pen import LEFT, RIGHT, Pen
from costbowl.scenes.parts.text.formula import Formula

_GAP, _THICKNESS, _WIDEST_NAME = 18, 34, 130


def name_or_symbol(name: str, symbol: str) -> str:
    """An input's name, or its symbol if the name would crowd a bar or a column."""
    return name if width_of(name, Size.TEXT) <= _WIDEST_NAME else symbol


class Bars:
    """A heading over named bars on one scale, which holds 0 and all of `expecting`."""

    def __init__(
        self,
        heading: str,
        names: Sequence[str],
        slot: Box,
        write: Callable[[Fraction], str],
        expecting: Iterable[Fraction],
    ) -> None:
        top, *self._rows = slot.rows(1 + len(names))
        self.heading = Formula(heading, top, Size.TEXT, LEFT)
        self._slot, self._names, self._write = slot, names, write
        values = [Fraction(0), *expecting]
        self._low, self._span = min(values), max(values) - min(values) or Fraction(1)
        self._left = slot.left + max(width_of(name, Size.TEXT) for name in names) + 2 * _GAP
        widest = max(width_of(write(value), Size.TEXT) for value in values)
        self._length = slot.right - widest - 2 * _GAP - self._left

    def bar(self, row: int, value: Fraction, colour: str) -> Figure:
        """Makes a bar, with its name and its value."""
        _, y = self._rows[row].middle

        def draw(pen: Pen, drawn: float) -> None:
            zero, last = self._x_at(Fraction(0)), self._x_at(value)
            left, right = sorted((zero, zero + (last - zero) * drawn))
            pen.text(self._names[row], (self._left - _GAP, y), Size.TEXT, "muted", RIGHT)
            pen.box(Box(left, y - _THICKNESS / 2, right, y + _THICKNESS / 2), colour)
            pen.line([(zero, y - _THICKNESS), (zero, y + _THICKNESS)], "axis", 2)
            x = max(right, zero) + _GAP
            with pen.faded(10 * drawn - 9):
                room = self._slot.right - x
                pen.text(self._write(value), (x, y), Size.TEXT, "text", LEFT, room, "bar")

        return Sketch(self._slot.grown(6), draw, Layer.TEXT)

    def difference(self, row: int, start: Fraction, end: Fraction, colour: str) -> Figure:
        """Makes a named bar with no value, which spans the gap between two values."""
        _, y = self._rows[row].middle
        first, last = self._x_at(start), self._x_at(end)

        def draw(pen: Pen, drawn: float) -> None:
            left, right = sorted((first, first + (last - first) * drawn))
            pen.text(self._names[row], (self._left - _GAP, y), Size.TEXT, colour, RIGHT)
            pen.box(Box(left - 1, y - _THICKNESS / 2, right + 1, y + _THICKNESS / 2), colour)

        return Sketch(self._slot.grown(6), draw, Layer.TEXT)

    def _x_at(self, value: Fraction) -> float:
        return self._left + self._length * min(
            1.0, max(0.0, float((value - self._low) / self._span))
        )
