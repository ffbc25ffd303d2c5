"""Which part of the cost surface to show, and where on it to start."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from math import ceil

from costbowl.core.framing.scale import Scale
from costbowl.core.framing.units import floor_anchor
from costbowl.core.maths.cost import QuadraticCost
from costbowl.core.maths.line import Line
from costbowl.core.maths.rounding import round_about, round_near, roundest_between, square_root
from costbowl.core.maths.units import Units
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import written
from costbowl.core.text.sizes import typical_cost

say = messages("floor", x="the x at which a line's height is measured")

_FLOOR_MARGIN = Fraction(21, 20)
_HEADROOM = Fraction(9, 8)


@dataclass(frozen=True)
class Window:
    """The part of a cost surface that is shown: the floor's two axes, and heights to the rim.

    Contours lie at the height's ticks. The second axis, `b`, is a line's height at x = `anchor`,
    which at 0 is its intercept.
    """

    w: Scale
    b: Scale
    height: Scale
    anchor: Fraction = Fraction(0)
    # If not 0, a share s of the height axis is drawn in proportion to log(1 + log_gain × s).
    log_gain: float = 0
    # The colours of the two axes' grid lines.
    roles: tuple[str, str] = ("slope", "intercept")

    @property
    def names(self) -> tuple[str, str]:
        """The names of the floor's two axes, in markup."""
        if not self.anchor:
            return "@w", "@b"
        return "@w", say("height_at", "@yhat at {x}", x=written(self.anchor))

    def coordinates(self, line: Line) -> tuple[Fraction, Fraction]:
        """Where a line is on the floor's two axes."""
        return line.w, line(self.anchor)

    def line_at(self, w: Fraction, height: Fraction) -> Line:
        """The line at these coordinates on the floor."""
        return Line.through((self.anchor, height), w)

    def over_floor(self, cost: QuadraticCost) -> QuadraticCost:
        """The cost as a function of the floor's coordinates."""
        return Units(self.anchor).cost(cost) if self.anchor else cost

    @property
    def rim(self) -> Fraction:
        """The greatest J that is shown."""
        return self.height.high


def window_of(
    cost: QuadraticCost,
    holding: Iterable[Line] = (),
    rise: Fraction | None = None,
    square: bool = False,
    anchor: Fraction | None = None,
) -> Window:
    """Frames the surface up to a round rim, with the given lines inside it.

    `rise` is about how far the rim stands above the bottom. A square window has equal scales for
    w and b, as a map must if the gradient is to cross its contours at right angles. The anchor
    is `floor_anchor` unless one is given; a square window keeps to w and b.
    """
    if anchor is None:
        anchor = Fraction(0) if square else floor_anchor(cost.stats)
    floor = Units(anchor)
    cost, lines = floor.cost(cost), list(map(floor.line, holding))
    bottom = cost.bottom
    rises = [(cost(line) - cost.least) * _HEADROOM for line in lines]
    wanted = cost.least + max([rise or typical_cost(cost) * Fraction(7, 5), *rises])
    step = round_near(wanted / 5)
    height = Scale(Fraction(0), ceil(wanted / step) * step, step)
    residual = cost.intercept_shift(height.high - cost.least)
    if cost.best_line:
        centre = bottom
        half_w, half_b = _half_widths(cost, height.high)
    else:
        slopes = [line.w for line in lines] or [bottom.w]
        centre = cost.through_mean((min(slopes) + max(slopes)) / 2)
        shortest = residual * Fraction(3, 2) / (abs(cost.stats.mean_x) or 1)
        half_w = max((max(slopes) - centre.w) * Fraction(7, 5), shortest)
        half_b = (half_w * abs(cost.stats.mean_x) + residual) * _FLOOR_MARGIN
    if square:
        half_w = half_b = max(half_w, half_b)
    return Window(_centred(centre.w, half_w), _centred(centre.b, half_b), height, anchor)


def _half_widths(cost: QuadraticCost, rim: Fraction) -> tuple[Fraction, Fraction]:
    """Half the floor's width in w and in b, if it is to hold a bowl up to this rim."""
    half_w = cost.slope_shift(rim - cost.least) * _FLOOR_MARGIN
    ww, _, bb = cost.hessian
    return half_w, half_w * square_root(ww / bb)


def _centred(centre: Fraction, half: Fraction) -> Scale:
    # Short ends keep the arithmetic of every frame quick.
    slack = half / 200
    low = roundest_between(centre - half - slack, centre - half)
    return Scale.between(
        low, low + roundest_between(2 * (half + slack), 2 * (half + slack) + slack)
    )


def gradient_window(
    cost: QuadraticCost, holding: Iterable[Line] = (), rise: Fraction | None = None
) -> Window:
    """A window whose axes are w and b themselves, with no anchor, as slices need."""
    return window_of(cost, holding, rise, anchor=Fraction(0))


def line_on_wall(cost: QuadraticCost, window: Window, along: float, up: float) -> Line:
    """A line with round numbers at about this place in the bowl.

    `along` runs down the valley and `up` across it, toward greater b; the rim is the circle where
    their squares add to 1.
    """
    residual = cost.intercept_shift(window.rim - cost.least)
    if cost.best_line:
        centre, reach = cost.bottom.w, cost.slope_shift(window.rim - cost.least)
    else:
        centre, reach = window.w.at(Fraction(1, 2)), window.w.span / 2
    side = -1 if cost.stats.mean_x < 0 else 1
    w = round_about(centre + side * reach * Fraction(along), reach / 14)
    valley = cost.through_mean(w)
    return Line(w, round_about(valley.b + residual * Fraction(up), residual / 18))
