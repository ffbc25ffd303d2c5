"""Three pictures of why errors are squared: signs cancel, size matters, and corners are bad."""

from fractions import Fraction

import numpy as np

from costbowl.core.text.messages import messages
from costbowl.scenes.base.stage import SAFE, Layer, Size, row_height
from costbowl.scenes.drawings.squared_errors.cost_working import TOTAL
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Box, beside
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

    `links.reveal()` flies them in from the plot. `each_way` is the length of either column.
    """

    def __init__(self, plot: DataPlot, guess: Guess, each_way: Fraction, panel: Box) -> None:
        zone, self._total = panel.split_bottom(row_height(Size.LARGE))
        self._width = plot.gap_width
        xs, ys = plot.centres.T
        self._sign = plot.view.cost.convention.sign
        self._from = np.column_stack([xs, *(ys, plot.predictions(guess.line))[:: self._sign]])
        self._to = self._from.copy()
        self._zone, self._each_way, self._write = zone, each_way, plot.view.digits.y
        climbs = self._from[:, 1] - self._from[:, 2]
        for way, base in ((1, zone.bottom), (-1, zone.top)):
            which = climbs * way > 0
            # Scaled column by column, since a sample's errors do not cancel as all the rows' do.
            lengths = climbs[which] * zone.height / abs(climbs[which].sum() or 1)
            ends = base - np.cumsum(lengths)
            lane = np.full(len(ends), zone.middle[0] - way * _LANE)
            self._to[which] = np.column_stack([lane, ends + lengths, ends])
        self.links = Sketch(SAFE, self._draw_links, z_index=Layer.POINTERS)
        self.totals = Sketch(panel.grown(1), self._draw_totals)

    def _draw_links(self, pen: Pen, drawn: float) -> None:
        flown = staggered_progress(drawn, len(self._from))
        xs, starts, ends = (self._from + (self._to - self._from) * flown).T
        draw_residuals(pen, xs, starts, ends, self._width, signed=True)

    def _draw_totals(self, pen: Pen, drawn: float) -> None:
        zone, room = self._zone, self._zone.width / 2 - 2 * _LANE
        x, y = zone.middle
        pen.lines([[(x - 70, end), (x + 70, end)] for end in (zone.top, zone.bottom)], "axis", 2)
        positive, negative = (say("too_high", "line too high"), say("too_low", "line too low"))[
            :: self._sign
        ]
        for words, colour, way, align in (
            (positive, "positive", -1, RIGHT),
            (negative, "negative", 1, LEFT),
        ):
            at = x + way * 2 * _LANE, y
            pen.text(words, beside(at, down=-30), Size.TEXT, colour, align, room)
            total = f"{say('sum', 'sum')} {self._write.eq(-way * self._each_way)}"
            pen.text(total, beside(at, down=30), Size.TEXT, colour, align, room)
        pen.text(f"{TOTAL} = 0", self._total.middle, Size.FORMULA)


class GrowingSquares(Figure):
    """The square on an error, tiled with copies of itself as `times` multiplies the error by 3."""

    def __init__(self, zone: Box) -> None:
        super().__init__(zone)
        self.times = Knob(1.0)

    def draw(self, pen: Pen) -> None:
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


class CornerAndCurve(Figure):
    """The graphs of |e| and e², each with a tangent at `error`, which runs from −1 to 1."""

    def __init__(self, zone: Box) -> None:
        super().__init__(zone)
        self.error = Knob(-0.7)

    def draw(self, pen: Pen) -> None:
        errors, here = np.linspace(-1, 1, 61), self.error.value
        cornered, smooth = self.panel.inset(2, 130, 2, 150).columns(2, gap=60)
        for box, power, name, verdict, colour in (
            (cornered, 1, "|@e|", say("has_corner", "a corner"), "muted"),
            (smooth, 2, "@e[[gap|²]]", say("smooth", "smooth"), "gap"),
        ):
            origin, stretch = np.array(box.at(0.5, 1)), (box.width / 2 - 14, -box.height)
            pen.lines([[box.at(0, 1), box.at(1, 1)], [box.at(0.5, 0), box.at(0.5, 1)]], "axis", 2)
            pen.line(
                origin + np.column_stack([errors, abs(errors) ** power]) * stretch, colour, 3.5
            )
            point = origin + np.multiply((here, abs(here) ** power), stretch)
            along = np.multiply(
                (1, np.copysign(1, here) * power * abs(here) ** (power - 1)), stretch
            )
            along *= 80 / np.hypot(*along)
            pen.line(np.array([point - along, point + along]), "slope", 6)
            pen.discs(point[np.newaxis], 9, "slope")
            pen.text(name, beside(box.at(0.5, 0), down=-46), Size.HEADING)
            pen.text("0", beside(box.at(0.5, 1), down=34), Size.LABEL, "muted")
            pen.text("@e", beside(box.at(1, 1), -12, 30), Size.LABEL)
            pen.text(
                verdict, beside(box.at(0.5, 1), down=110), Size.HEADING, colour, room=box.width
            )
