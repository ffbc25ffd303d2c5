"""Made-up measurements above the inputs, and the lines that fit them."""

from collections.abc import Sequence

import numpy as np

from costbowl.core.facts.spread_table import Readings
from costbowl.core.text.messages import messages
from costbowl.scenes.base.stage import NOTE_ROW, Layer, Size
from costbowl.scenes.engine.figure import Figure
from costbowl.scenes.engine.geometry import Box, clip_segment
from costbowl.scenes.engine.knob import Knob, ease, mix
from costbowl.scenes.engine.pen import LEFT, Pen
from costbowl.scenes.parts.charts.dots import MANY_DOTS
from costbowl.scenes.parts.charts.number_line import NumberLine

say = messages("SpreadTable")

# Pixels for a height of 1.
_NOISE = 60


class Wobble(Figure):
    """Readings over a number line's dots, with their line. `reveal()` lifts them off the dots.

    `round` passes through the rounds of readings, and each leaves a faint line behind.
    """

    def __init__(self, line: NumberLine, rounds: Sequence[Readings], top: float) -> None:
        super().__init__(line.panel, z_index=Layer.GUIDES)
        self._line, self._rounds = line, rounds
        panel = line.panel
        self._area = Box(panel.left + 20, top + NOTE_ROW, panel.right - 20, line.level - 60)
        self.round = Knob(0.0)
        self.last_round = float(len(rounds) - 1)

    def draw(self, pen: Pen) -> None:
        """Draws the readings, their line and the earlier lines."""
        line, drawn, (done, share) = self._line, self.drawn.value, divmod(self.round.value, 1)
        earlier = self._rounds[: int(done) + 1]
        now = mix(earlier[-1], self._rounds[int(done) + bool(share)], ease(share))
        xs = line.mean_at + line.offsets
        heights = self._area.middle[1] - _NOISE * np.array(now.heights)
        ys = line.level + (heights - line.level) * min(1, 1.5 * drawn)
        if len(xs) <= MANY_DOTS:
            pen.vertical_lines(xs, xs * 0 + line.level, ys, "grid", 2)
        pen.discs(np.column_stack([xs, ys]), 0.8 * line.radius, "gap", "reading")
        with pen.faded(3 * drawn - 2):
            note = say("made_up", "made-up measurements")
            pen.text(note, (self._area.left, self._area.top - NOTE_ROW / 2), Size.NOTE, "gap", LEFT)
            with pen.faded(0.55):
                for each in earlier:
                    self._draw_fit(pen, each.rise, 2.5)
            self._draw_fit(pen, now.rise, 5)

    def _draw_fit(self, pen: Pen, rise: float, width: float) -> None:
        line, (x, y), half = self._line, self._area.middle, self._area.width / 2
        run = line.length_of(line.inputs.reach * line.apart.value)
        up = _NOISE * rise * half / run
        if ends := clip_segment((x - half, y + up), (x + half, y - up), self._area):
            pen.line(ends, "line", width, kind="line")
