"""How the lesson's convention for the cost and the error is said and set, in markup."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from fractions import Fraction

from costbowl.core.maths.convention import Convention, CostKind
from costbowl.core.maths.rounding import magnitude, power, round_to
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import MINUS, Format, about, written

say = messages("wording", number="a rounded number, with its unit if it has one")

_LONGEST_COUNT = 10**13
# By the error's sign.
_ERROR_SENTENCES = {
    1: say("error", "An [[gap|error]] is the prediction minus the observed value."),
    -1: say("residual", "An [[gap|error]] is the observed value minus the prediction."),
}


def roughly(value: Fraction, with_unit: Callable[[str], str] = str, digits: int = 2) -> str:
    """Markup of a value rounded hard for a caption: 'about 2.6', or '2.5' where that is exact.

    `with_unit` is a column's `amount` or `change`, for 'about 2.6 cm'.
    """
    rounded = round_to(value, power(magnitude(value) - digits + 1))
    write = Format.significant(rounded, digits)
    number = with_unit(write.fixed(rounded, trim=rounded == value))
    return number if rounded == value else say("about", "about {number}", number=number)


def rough_percentage(share: Fraction, digits: int = 2) -> str:
    """Markup of a share, rounded hard for a caption: 'about 52%'."""
    return roughly(100 * share, "{}%".format, digits)


def step_label(step: int) -> str:
    """Markup such as 'step 12'."""
    return say("step", "step {step}", step=step_count(step))


def step_count(steps: int) -> str:
    """Writes a number of steps in full, or as '≈ 1.23 × 10¹⁵' past what can be read."""
    if steps < _LONGEST_COUNT:
        return written(steps)
    return about(Fraction(steps), 3)


@dataclass(frozen=True)
class Wording:
    """The names, sentences and formula parts for one kind of cost and sign of error."""

    # A label, and what J is, to follow a sentence about a line.
    cost_name: str
    cost_sentence: str
    divisor: str
    # What stands before the Σ of a gradient that is written with prediction − observation.
    gradient_factor: str
    convention: Convention = field(default_factory=Convention)

    @property
    def error_sentence(self) -> str:
        """The sentence that defines an error."""
        return _ERROR_SENTENCES[self.convention.sign]

    @property
    def cost_factor(self) -> str:
        """What stands before the Σ of J."""
        return f"1/({self.divisor})" if self.divisor else ""

    def cost_of(self, squares: str, count: int | None = None) -> str:
        """A sum of squares over its divisor, with the count as a symbol or as a number."""
        divisor = self.convention.divisor(count) if count else f"({self.divisor})"
        return f"({squares})/{divisor}" if self.divisor else squares

    @property
    def signed_gradient_factor(self) -> str:
        """What stands before the Σ of a gradient that is written with the errors."""
        return MINUS * (self.convention.sign < 0) + self.gradient_factor

    def error(self, predicted: str, observed: str) -> str:
        """Markup of the subtraction that gives an error, in the convention's order."""
        return f" {MINUS} ".join((predicted, observed)[:: self.convention.sign])


_WORDINGS: dict[CostKind, Wording] = {
    "half-mse": Wording(
        say("half_mse", "half the mean squared error"),
        say("cost_half_mse", "Its cost @J is half the mean squared [[gap|error]]."),
        divisor="2 @m",
        gradient_factor="1/@m",
    ),
    "mse": Wording(
        say("mse", "mean squared error"),
        say("cost_mse", "Its cost @J is the mean squared [[gap|error]]."),
        divisor="@m",
        gradient_factor="2/@m",
    ),
    "sse": Wording(
        say("sse", "sum of squared errors"),
        say("cost_sse", "Its cost @J is the sum of squared [[gap|errors]]."),
        divisor="",
        gradient_factor="2",
    ),
}


def wording_of(convention: Convention) -> Wording:
    """The wording for this kind of cost and sign of error."""
    return replace(_WORDINGS[convention.cost], convention=convention)
