"""Read-outs of the moving line, beside a table that records where it has paused."""

from collections.abc import Sequence
from fractions import Fraction
from string import ascii_uppercase

from manim import Animation, AnimationGroup

from costbowl.core.framing.view import DataView
from costbowl.core.maths.cost import Line
from costbowl.core.text.numbers import Format
from costbowl.scenes.base.stage import TEXT_SIZE
from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.text.readout import Readout
from costbowl.scenes.parts.text.table import Table

_READOUT_ROOM = 270
_ROWS = 0.2, 0.5, 0.8


class LineLog:
    """`readouts` are of w, b and J. The table has a lettered row for each of the lines."""

    def __init__(self, view: DataView, guess: Guess, lines: Sequence[Line], panel: Box) -> None:
        digits, self.letters = view.digits, ascii_uppercase[: len(lines)]
        kinds = [
            ("@w", lambda: guess.reported.w, digits.w, "slope"),
            ("@b", lambda: guess.reported.b, digits.b, "intercept"),
            ("@J", lambda: view.cost(guess.reported), digits.cost, "cost"),
        ]
        values = [(line.w, line.b, view.cost(line)) for line in lines]

        def readouts(size: float) -> list[Readout]:
            return [
                Readout(name, value, write, panel.at(0, down), expected, role, size, _READOUT_ROOM)
                for (name, value, write, role), down, expected in zip(
                    kinds, _ROWS, zip(*values, strict=True), strict=True
                )
            ]

        # All take the size at which the longest fits.
        self.readouts = readouts(min(readout.box.height for readout in readouts(TEXT_SIZE)))
        rows = [
            [letter, *(_cell(value, *kind[2:]) for value, kind in zip(row, kinds, strict=True))]
            for letter, row in zip(self.letters, values, strict=True)
        ]
        heads = ["line", *(name for name, *_ in kinds)]
        self.table = Table(heads, rows, panel.inset(left=_READOUT_ROOM + 16))

    def record(self, row: int) -> Animation:
        """The read-outs' values fly into the row."""
        letter, *cells = self.table.cells[row]
        flights = (
            cell.grow_from(value=readout.box.at(0.4, 0.75), run_time=0.9)
            for cell, readout in zip(cells, self.readouts, strict=True)
        )
        return AnimationGroup(letter.appear(), *flights)


def _cell(value: Fraction, write: Format, role: str) -> str:
    return f"[[value:{role}|{'' if write.is_exact(value) else '≈ '}{write(value)}]]"
