"""The sum that shows the line's rise to be the rises of two steps across the plane."""

from collections.abc import Sequence
from fractions import Fraction

from costbowl.core.facts.second_input import Row, SecondInputFacts
from costbowl.core.maths.rounding import magnitude
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import DIGITS, Format, exact_format
from costbowl.scenes.base.stage import Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.engine.lettering.typeset import width_of
from costbowl.scenes.engine.pen import LEFT, RIGHT, Pen

say = messages("SecondInput")

_GAP = 20


def _signed(write: Format, value: Fraction) -> str:
    return "+" * (write.round(value) > 0) + write(value)


class WalkSum:
    """A table of step × slope = rise: for x, for x2, and under a rule, for the line.

    `names` are those of x and x2. `steps` and `rises` are the texts for the two arrows.
    """

    def __init__(
        self, facts: SecondInputFacts, walk: Sequence[Row], names: Sequence[str], slot: Box
    ) -> None:
        start, turn, end = walk
        across, deep = turn.x - start.x, end.x2 - turn.x2
        parts, total = [turn.y - start.y, end.y - turn.y], end.y - start.y
        size = max(map(abs, parts)) or Fraction(1)
        rise = Format.significant(size, DIGITS)
        if not rise.scientific and size < 10_000:
            rise = rise.showing_digits(*parts, most=1, digits=2)
            rise = rise.until(lambda write: write.adds_up(parts, total), most=2)
        # A slope for x has as many digits as its rise, so that each row can be checked.
        steepest = max(map(abs, (*parts, total))) / across or Fraction(1)
        slope = Format.down_to(rise.last + magnitude(1 / across), steepest)
        step, step2 = exact_format(across), Format.significant(deep or Fraction(1), DIGITS)

        def cells(name: str, by: Format, length: Fraction, write: Format, w: Fraction) -> list[str]:
            is_exact = by.is_exact(length) and write.is_exact(w) and rise.is_exact(length * w)
            product = f"{by(length)} × {write.factor(w)} {'=' if is_exact else '≈'}"
            return [name, product, _signed(rise, length * w)]

        self._cells = [
            ["", say("step_times_slope", "step × slope ="), say("change", "change")],
            cells(names[0], step, across, slope, facts.best_slopes.w),
            cells(names[1], step2, deep, facts.digits.w2, facts.best_slopes.b),
            cells(say("old_line", "old line"), step, across, slope, facts.line_slopes.w),
        ]
        self.steps = [f"{names[0]} {_signed(step, across)}", f"{names[1]} {_signed(step2, deep)}"]
        self.rises = [row[2] for row in self._cells[1:3]]
        self._slot = slot
        colours = "muted", *facts.box.roles, "line"
        self.head, *self.parts, self.total = (self._row(*each) for each in enumerate(colours))

    def _row(self, index: int, colour: str) -> Figure:
        slot, row = self._slot, self._slot.rows(len(self._cells))[index]
        columns = zip(*self._cells, strict=True)
        widths = [max(width_of(text, Size.TEXT) for text in column if text) for column in columns]
        # If room is short, the colours alone tell the rows apart.
        first = int(sum(widths) > slot.width - 3 * _GAP)
        widths[0] *= 1 - first
        shrink = min(1, (slot.width - 3 * _GAP) / sum(widths))
        middle = slot.left + shrink * sum(widths[:2]) + 1.5 * _GAP
        right = middle + shrink * widths[2] + _GAP
        places = (slot.left, LEFT), (middle, RIGHT), (right, RIGHT)

        def draw(pen: Pen, drawn: float) -> None:
            for text, (x, align) in zip(self._cells[index][first:], places[first:], strict=True):
                if text:
                    pen.text(
                        text, (x, row.middle[1]), Size.TEXT * shrink, colour, align, kind="sum"
                    )
            if index == len(self._cells) - 1:
                pen.line([(slot.left, row.top), (right, row.top)], "axis", 2)

        return Sketch(slot.grown(6), draw, Layer.TEXT)
