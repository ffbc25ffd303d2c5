"""Numbers that follow the picture."""

from collections.abc import Callable, Iterable
from fractions import Fraction

from costbowl.core.maths.cost import Cost, Line
from costbowl.core.text.digits import Digits
from costbowl.core.text.numbers import Format, written
from costbowl.scenes.base.stage import SAFE, TEXT_SIZE, Layer
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import XY, Box
from costbowl.scenes.engine.pen import LEFT, SMALLEST_TEXT, Pen, fitted, place
from costbowl.scenes.engine.typeset import Layout, typeset
from costbowl.scenes.parts.guess import Guess


class Readout(Figure):
    """'w ≈ 1.1429', starting at a point.

    All digits are equally wide and `box` has room for the widest of `expecting`, so nothing
    jitters as it changes.
    """

    def __init__(
        self,
        label: str,
        value: Callable[[], Fraction],
        write: Format,
        at: XY,
        expecting: Iterable[Fraction] = (),
        colour: str = "text",
        size: float = TEXT_SIZE,
        room: float | None = None,
    ) -> None:
        super().__init__(SAFE, z_index=Layer.TEXT)
        self._label, self._value, self._write, self._at = label, value, write, at
        self._colour, self._room = colour, room
        self._ems = max(self._layout(each).width for each in (value(), *expecting))
        self._size = size if room is None else max(SMALLEST_TEXT, min(size, room / self._ems))

    @property
    def box(self) -> Box:
        (x, y), half = self._at, self._size / 2
        return Box(x, y - half, x + self._ems * self._size, y + half)

    def _layout(self, value: Fraction) -> Layout:
        relation, number = self._write.relation(value), self._write.fixed(value)
        return typeset(f"{self._label} {relation} [[value:{self._colour}|{number}]]")

    def draw(self, pen: Pen) -> None:
        layout = self._layout(self._value())
        size = fitted(layout, self._size, self._room)
        pen.words(layout, place(layout, self._at, size, LEFT), size, kind="readout")


def line_readouts(
    guess: Guess,
    cost: Cost | Callable[[], Cost],
    digits: Digits,
    row: Box,
    expecting: Iterable[Line] = (),
    which: str = "wbJ",
) -> list[Readout]:
    """Read-outs of the guess's w, b and J, or some of them, side by side in one size."""
    cost_now: Callable[[], Cost] = (lambda: cost) if isinstance(cost, Cost) else cost
    kinds: dict[str, tuple[Callable[[Line], Fraction], Format, str]] = {
        "w": (lambda line: line.w, digits.w, "slope"),
        "b": (lambda line: line.b, digits.b, "intercept"),
        "J": (lambda line: cost_now()(line), digits.cost, "cost"),
    }
    lines = list(expecting)

    def make(name: str, x: float, size: float, room: float | None = None) -> Readout:
        of, write, role = kinds[name]
        at, values = (x, row.middle[1]), [of(line) for line in lines]
        return Readout(f"@{name}", lambda: of(guess.reported), write, at, values, role, size, room)

    ems = [make(name, 0, 1).box.width for name in which]
    gaps = len(which) - 1
    size = max(SMALLEST_TEXT, min(TEXT_SIZE, row.width / (sum(ems) + 0.7 * gaps)))
    gap = min(1.6 * size, (row.width - sum(ems) * size) / max(gaps, 1))
    lefts = [row.left + sum(ems[:index]) * size + gap * index for index in range(len(which))]
    return [
        make(name, left, size, room=(em + 0.4) * size)
        for name, left, em in zip(which, lefts, ems, strict=True)
    ]


def step_counter(guess: Guess, at: XY, size: float = TEXT_SIZE, align: float = LEFT) -> Figure:
    def draw(pen: Pen, drawn: float) -> None:
        pen.text(f"step {written(guess.step)}", at, size, align=align, kind="readout")

    return Sketch(SAFE, draw, z_index=Layer.TEXT)
