"""Two pictures of why errors are squared: signs cancel, and size matters."""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from costbowl.core.text.messages import messages
from costbowl.scenes.base.stage import SAFE, TEXT_ROW, Layer, Size, row_height
from costbowl.scenes.drawings.squared_errors.cost_working import TOTAL
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Array, Box
from costbowl.scenes.engine.knob import Knob
from costbowl.scenes.engine.pen import LEFT, RIGHT, Pen
from costbowl.scenes.parts.charts.dots import draw_residuals, staggered_progress
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.charts.squares import draw_squares
from costbowl.scenes.parts.guess import Guess

say = messages("SquaredErrors")

_LANE = 34


class ErrorChain:
    """Errors that add up to 0, end to end: the positive ones climb, the negative ones come back.

    `links.reveal()` flies them in from the plot, and they then follow the guess. The `sums` are
    those of the line that it starts on, whose positive errors add up to `each_way`.
    """

    def __init__(self, plot: DataPlot, guess: Guess, each_way: Fraction, panel: Box) -> None:
        self._plot, self._guess, self._each_way = plot, guess, each_way
        self._zone, self._total = panel.inset(top=2).split_bottom(row_height(Size.HUGE))
        self._sign = plot.view.cost.convention.sign
        _, starts, ends = self._arrows().T
        self._zoom = 2 * self._zone.height / np.abs(starts - ends).sum()
        self.links = Sketch(SAFE, self._draw_links, z_index=Layer.POINTERS)
        self.names = Sketch(panel.grown(1), self._draw_names)
        self.sums = Sketch(panel.grown(1), self._draw_sums)

    def _arrows(self) -> Array:
        """Each error on the plot, as a row of its x, its start and its end."""
        xs, ys = self._plot.centres.T
        return np.column_stack([xs, *(ys, self._plot.predictions(self._guess.line))[:: self._sign]])

    def _draw_links(self, pen: Pen, drawn: float) -> None:
        arrows, (x, _), floor = self._arrows(), self._zone.middle, self._zone.bottom
        climbs, stacked = arrows[:, 1] - arrows[:, 2], arrows.copy()
        height = min(self._zone.height, self._zoom * np.abs(climbs).sum() / 2)
        for way, base in ((1, floor), (-1, floor - height)):
            which = climbs * way > 0
            # Scaled column by column, since a sample's errors do not cancel as all the rows' do.
            lengths = climbs[which] * height / abs(climbs[which].sum() or 1)
            ends = base - np.cumsum(lengths)
            stacked[which] = np.column_stack(
                [np.full(len(ends), x - way * _LANE), ends + lengths, ends]
            )
        xs, starts, ends = (arrows + (stacked - arrows) * staggered_progress(drawn, len(arrows))).T
        draw_residuals(pen, xs, starts, ends, max(6, self._plot.gap_width), signed=True)
        with pen.faded(5 * drawn - 4):
            levels = [[(x - 60, y), (x + 60, y)] for y in (floor, floor - height)]
            pen.lines(levels, "axis", 2, kind="levels")

    def _draw_names(self, pen: Pen, drawn: float) -> None:
        names = say("too_high", "line too high"), say("too_low", "line too low")
        self._draw_beside(pen, names[:: self._sign], 2)
        pen.text(f"{TOTAL} = 0", self._total.middle, Size.LARGE)

    def _draw_sums(self, pen: Pen, drawn: float) -> None:
        eq = self._plot.view.digits.eq
        self._draw_beside(
            pen, [f"{say('sum', 'sum')} {eq(way * self._each_way)}" for way in (1, -1)], 1
        )

    def _draw_beside(self, pen: Pen, texts: Sequence[str], row: int) -> None:
        """Writes a text beside each column, so many rows above their foot."""
        zone, sides = self._zone, (("positive", -1, RIGHT), ("negative", 1, LEFT))
        for text, (colour, way, align) in zip(texts, sides, strict=True):
            at = zone.middle[0] + way * 2.2 * _LANE, zone.bottom - row * TEXT_ROW
            pen.text(text, at, Size.TEXT, colour, align, zone.width / 2 - 2.2 * _LANE)


class GrowingSquares(Figure):
    """The square on an error, tiled with copies of itself as `times` multiplies the error by 3."""

    def __init__(self, zone: Box) -> None:
        super().__init__(zone)
        self.times = Knob(1.0)

    def draw(self, pen: Pen) -> None:
        """Draws the squares side by side, each with its side and its area."""
        unit, reached = self.panel.width / 7.2, self.times.value
        gap, floor = unit / 2, self.panel.middle[1] + unit * 1.2
        shares = {times: min(1, max(0, reached - times + 1)) for times in (1, 2, 3)}
        width = sum((times * unit + gap) * share for times, share in shares.items()) - gap
        left = self.panel.middle[0] - width / 2
        for times, share in shares.items():
            tile, factor = unit * share, "" if times == 1 else times
            cells = np.array([divmod(index, times) for index in range(times**2)])
            corners, middle = cells * (tile, -tile) + (left, floor - tile), left + times * tile / 2
            with pen.faded(share * 2 - 0.5):
                draw_squares(pen, np.hstack([corners, corners + tile]))
                pen.line([(left, floor), (left + times * tile, floor)], "gap", 6)
                pen.text(f"[[gap|{factor}]]@e", (middle, floor + 44), Size.HEADING)
                area = f"[[gap|{factor and times**2}]]@e[[gap|²]]"
                pen.text(area, (middle, floor - times * tile - 40), Size.HEADING)
            left += (times * unit + gap) * share
