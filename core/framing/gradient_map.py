"""What a close-up contour map shows around one line."""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from math import ceil, cos, sin, tau

from costbowl.core.framing.scale import Scale
from costbowl.core.framing.window import Window
from costbowl.core.maths.cost import QuadraticCost
from costbowl.core.maths.line import Line
from costbowl.core.maths.rounding import square_root

_RINGS_BELOW, _RINGS_ABOVE = 3, 6


def map_window(cost: QuadraticCost, start: Line, holding: Iterable[Line], room: Fraction) -> Window:
    """A square window, `room` times as wide as the lines need, with a contour through `start`.

    The start must not be at the bottom.
    """
    ws, bs = zip(*((line.w, line.b) for line in (start, *holding)), strict=True)
    half = max(max(ws) - min(ws), max(bs) - min(bs)) * room / 2
    w, b = (Scale.about((min(values) + max(values)) / 2, half) for values in (ws, bs))
    height = cost(start)
    step = height / round(_RINGS_BELOW * height / (height - cost.least))
    low = max(Fraction(0), height - (_RINGS_BELOW + 1) * step)
    return Window(w, b, Scale(low, height + _RINGS_ABOVE * step, step))


def step_window(cost: QuadraticCost, start: Line, uphill: Line, downhill: Line) -> Window:
    """A square window round a step each way from `start`, with contours close enough to show it."""
    window = map_window(cost, start, [uphill, downhill], room=Fraction(8, 5))
    height = cost(start)
    step = height / ceil(2 * height / (cost(uphill) - height))
    low = max(Fraction(0), height - _RINGS_ABOVE * step)
    return replace(window, height=Scale(low, height + _RINGS_ABOVE * step, step))


def zoomed(start: Window, end: Window, share: float) -> Window:
    """The window this share of the way through a steady zoom from one square window to another."""
    ratio = end.w.span / start.w.span
    scale = Fraction(f"{float(ratio) ** share:.6g}")
    moved = (scale - 1) / (ratio - 1) if ratio != 1 else Fraction(share)

    def axis(old: Scale, new: Scale) -> Scale:
        low = old.low + (new.low - old.low) * moved
        return Scale.between(low, low + old.span * scale)

    return Window(
        axis(start.w, end.w), axis(start.b, end.b), (start if share < 0.5 else end).height
    )


def against_gradient(cost: QuadraticCost, line: Line, share: Fraction) -> Line:
    """The line that is this share of the way to the lowest point straight against the gradient."""
    by_w, by_b = gradient = cost.gradient(line)
    rate = share * (by_w**2 + by_b**2) / _curvature(cost, gradient, gradient)
    return Line(line.w - rate * by_w, line.b - rate * by_b)


def along_contour(cost: QuadraticCost, line: Line, offset: Fraction) -> Line | None:
    """The line of equal cost that is `offset` gradient lengths to one side of this one.

    None if the contour turns back before then.
    """
    by_w, by_b = up = cost.gradient(line)
    side = -by_b * offset, by_w * offset
    # J is a quadratic in the distance back along the gradient.
    square, constant = _curvature(cost, up, up), _curvature(cost, side, side)
    linear = by_w**2 + by_b**2 + _curvature(cost, up, side)
    if linear <= 0 or (discriminant := linear**2 - square * constant) < 0:
        return None
    back = (square_root(discriminant) - linear) / square
    return Line(line.w + side[0] + back * by_w, line.b + side[1] + back * by_b)


def round_contour(cost: QuadraticCost, line: Line, turns: float) -> Line:
    """The line of equal cost so many turns round this one's ellipse. The cost must be a bowl."""
    if not turns % 1:
        return line
    (ww, wb, bb), (by_w, by_b), bottom = cost.hessian, cost.gradient(line), cost.bottom
    # The radius through the line, and its conjugate, which runs along the contour there.
    radial = Fraction(cos(tau * turns))
    conjugate = Fraction(sin(tau * turns)) / square_root(ww * bb - wb**2)
    return Line(
        bottom.w + radial * (line.w - bottom.w) - conjugate * by_b,
        bottom.b + radial * (line.b - bottom.b) + conjugate * by_w,
    )


def _curvature(
    cost: QuadraticCost, one: tuple[Fraction, Fraction], other: tuple[Fraction, Fraction]
) -> Fraction:
    """The Hessian's bilinear form of two vectors."""
    ww, wb, bb = cost.hessian
    return one[0] * (ww * other[0] + wb * other[1]) + one[1] * (wb * other[0] + bb * other[1])
