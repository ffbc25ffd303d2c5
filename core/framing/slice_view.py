"""Which part of a slice to show."""

from dataclasses import dataclass
from fractions import Fraction

from costbowl.core.errors import ImpossibleClip
from costbowl.core.framing.scale import Scale
from costbowl.core.maths.cost import QuadraticCost
from costbowl.core.maths.line import Line
from costbowl.core.maths.slices import Slice
from costbowl.core.text.numbers import Format


def require_a_slope_slice(cost: QuadraticCost, clip: str) -> None:
    """Raises `ImpossibleClip` if every x is 0, so that J does not depend on w."""
    if not cost.stats.sum_xx:
        raise ImpossibleClip(
            f"{clip} cannot be made: every x is 0, so the slope has no effect on the cost. "
            "Add a row with another x."
        )


@dataclass(frozen=True)
class SliceView:
    """The part of a slice within `reach` of its lowest point, and the axes that hold it."""

    cut: Slice
    reach: Fraction
    across: Scale
    height: Scale

    @staticmethod
    def of(cut: Slice, reach: Fraction) -> "SliceView":
        """The view of a slice out to `reach` on either side of its lowest point."""
        rise = cut.curvature * reach**2 / 2
        low, high = max(Fraction(0), cut.least - rise / 5), cut.least + rise * Fraction(21, 20)
        across = Scale.about(cut.value(cut.lowest), reach * Fraction(11, 10))
        return SliceView(cut, reach, across, Scale.between(low, high, ticks=4))

    @staticmethod
    def up_to(rim: Fraction, cut: Slice) -> "SliceView":
        """The view of a slice up to where J is `rim`."""
        return SliceView.of(cut, cut.reach(rim))

    @property
    def rim(self) -> Fraction:
        """J at the two ends of the part shown."""
        return self.cut.least + self.cut.curvature * self.reach**2 / 2

    def partial_format(self, digits: int) -> Format:
        """The format of the partial derivatives on the part shown, to so many digits."""
        write = Format.significant(self.cut.curvature * self.reach / 2, digits)
        return write.showing_digits(*map(self.cut.partial, self.either_side), most=2, digits=digits)

    @property
    def either_side(self) -> tuple[Line, Line]:
        """Two lines, of positive and of negative partial. One is `through`, if it can be."""
        own, offset = self.cut.through, self.cut.offset(self.cut.through)
        right, left = (self.cut.round_line(side * self.reach * Fraction(3, 5)) for side in (1, -1))
        return own if offset > 0 else right, own if offset < 0 else left
