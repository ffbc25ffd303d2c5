"""Read-outs: numbers and text on screen that update as the guess moves."""

from collections.abc import Callable, Iterable
from fractions import Fraction

from costbowl.core.maths.cost import QuadraticCost
from costbowl.core.maths.line import Line
from costbowl.core.text.digits import Digits
from costbowl.core.text.numbers import Format, written
from costbowl.core.text.wording import step_label
from costbowl.scenes.base.stage import GAUGES, Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.engine.lettering.typeset import TextLayout, typeset
from costbowl.scenes.engine.pen import CENTRE, LEFT, RIGHT, SMALLEST_TEXT, Pen, fitted, place
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.text.formula import OVERHANG, Formula

# In ems. Read-outs in a row stand much further apart than the spaces within one, and each keeps
# a little to spare, for a value that was not expected.
_LEAST_GAP, _SPARE = 1.0, 0.3


class Readout(Figure):
    """A number that follows the picture, such as 'w ≈ 1.14' or 'w = 2', at the left of its slot.

    All digits are equally wide and `box` has room for the widest of `expecting` with every
    place, so nothing shifts as it changes. Only an exact value drops its trailing zeros.
    """

    def __init__(
        self,
        label: str,
        value: Callable[[], Fraction],
        write: Format,
        slot: Box,
        expecting: Iterable[Fraction] = (),
        colour: str = "text",
        size: float = Size.TEXT,
    ) -> None:
        super().__init__(slot.grown(OVERHANG), z_index=Layer.TEXT)
        self._label, self._value, self._write, self._at = label, value, write, slot.at(0, 0.5)
        self._colour, self._room = colour, slot.width
        self.ems = max(
            self._layout(each, write.fixed(each)).width for each in (value(), *expecting)
        )
        self._size = max(SMALLEST_TEXT, min(size, slot.width / self.ems))

    @property
    def box(self) -> Box:
        """The box that it fills at its widest, in pixels."""
        (x, y), half = self._at, self._size / 2
        return Box(x, y - half, x + self.ems * self._size, y + half)

    def _layout(self, value: Fraction, number: str) -> TextLayout:
        relation = self._write.relation(value)
        return typeset(f"{self._label} {relation} [[value:{self._colour}|{number}]]")

    def draw(self, pen: Pen) -> None:
        """Draws the label and the current value."""
        value = self._value()
        layout = self._layout(value, self._write(value))
        size = fitted(layout, self._size, self._room)
        pen.words(layout, place(layout, self._at, size, LEFT), size, kind="readout")


def line_readouts(
    guess: Guess,
    cost: QuadraticCost | Callable[[], QuadraticCost],
    digits: Digits,
    slot: Box,
    expecting: Iterable[Line] = (),
    which: str = "wbJ",
    stacked: bool = False,
    fitted: bool = False,
) -> list[Readout]:
    """Read-outs of the guess's w, b and J, or some of them, in one size, in a row or stacked.

    They are listed as in `which`, and placed in the notation's order. If a row is too long to be
    legible, it is broken in two. If the guess is always a fitted line, `fitted` gives w and b the
    symbols of fitted values.
    """
    cost_now: Callable[[], QuadraticCost] = (
        (lambda: cost) if isinstance(cost, QuadraticCost) else cost
    )
    kinds: dict[str, tuple[Callable[[Line], Fraction], Format, str]] = {
        "w": (lambda line: line.w, digits.w, "slope"),
        "b": (lambda line: line.b, digits.b, "intercept"),
        "J": (lambda line: cost_now()(line), digits.cost, "cost"),
    }
    lines = list(expecting)

    def make(name: str, slot: Box, size: float) -> Readout:
        of, write, role = kinds[name]
        label = f"@{name}fit" if fitted and name in "wb" else f"@{name}"
        return Readout(label, lambda: of(guess.reported), write, slot, map(of, lines), role, size)

    placed = which.replace("wb", "".join(digits.in_order("w", "b")))
    ems = [make(name, slot, Size.TEXT).ems for name in placed]
    needed = max(ems) if stacked else _row_width(ems)
    size = max(SMALLEST_TEXT, min(Size.TEXT, slot.width / needed))
    if stacked:
        slots = slot.rows(len(which))
    elif needed * SMALLEST_TEXT > slot.width and len(which) > 1:
        upper, lower = slot.inset(top=-OVERHANG, bottom=-OVERHANG).rows(2)
        cut = -1 if _row_width(ems[:-1]) * size <= slot.width else 1
        slots = [*_in_a_row(upper, ems[:cut], size), *_in_a_row(lower, ems[cut:], size)]
    else:
        slots = _in_a_row(slot, ems, size)
    return [make(name, slots[placed.index(name)], size) for name in which]


def _row_width(ems: list[float]) -> float:
    return sum(ems) + _LEAST_GAP * (len(ems) - 1) + _SPARE


def _in_a_row(slot: Box, ems: list[float], size: float) -> list[Box]:
    widths, gaps = [(em + _SPARE) * size for em in ems], len(ems) - 1
    used = min(slot.width, sum(widths) + 1.3 * size * gaps)
    return slot._replace(right=slot.left + used).columns(
        widths, (used - sum(widths)) / max(gaps, 1)
    )


def step_counter(
    guess: Guess, slot: Box = GAUGES, size: float = Size.TEXT, align: float = LEFT
) -> Figure:
    """A live label of the step that the guess has reached."""
    return live_text(lambda: step_label(guess.step), slot, size, align)


def rate_gauge(rate: Fraction) -> Formula:
    """A label of the learning rate, at the right of the step counter's row."""
    return Formula(f"@alpha = {written(rate)}", GAUGES, Size.TEXT, RIGHT)


def live_text(words: Callable[[], str], slot: Box, size: float, align: float = CENTRE) -> Figure:
    """A figure of the markup that `words` returns, redrawn when a knob that it reads changes."""

    def draw(pen: Pen, drawn: float) -> None:
        pen.text(words(), slot.at(align, 0.5), size, align=align, room=slot.width, kind="readout")

    return Sketch(slot.grown(OVERHANG), draw, z_index=Layer.TEXT)
