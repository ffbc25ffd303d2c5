"""How the lesson's convention for the cost and the error is said and set, in markup."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from costbowl.core.maths.convention import Convention, CostKind
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import MINUS, about, written

say = messages("wording")

_LONGEST_COUNT = 10**13
_COST_NAMES: dict[CostKind, str] = {
    "half-mse": say("half_mse", "half the mean squared error"),
    "mse": say("mse", "mean squared error"),
    "sse": say("sse", "sum of squared errors"),
}
_COST_SENTENCES: dict[CostKind, str] = {
    "half-mse": say("cost_half_mse", "Its cost @J is half the mean squared [[gap|error]]."),
    "mse": say("cost_mse", "Its cost @J is the mean squared [[gap|error]]."),
    "sse": say("cost_sse", "Its cost @J is the sum of squared [[gap|errors]]."),
}
_FACTOR_NOTES: dict[CostKind, str] = {
    "half-mse": say("factor_half_mse", "half the mean, over @m dots"),
    "mse": say("factor_mse", "the mean, over @m dots"),
    "sse": say("factor_sse", "the sum, over all dots"),
}
# These two go by the error's sign.
_ERROR_SENTENCES = {
    1: say("error", "An [[gap|error]] is the prediction minus the observed value."),
    -1: say(
        "residual", "An [[gap|error]], or residual, is the observed value minus the prediction."
    ),
}
_GRADIENT_SENTENCES: dict[tuple[CostKind, int], str] = {
    ("half-mse", 1): say(
        "gradient_half_mse", "Each partial derivative is the mean of the weighted errors."
    ),
    ("half-mse", -1): say(
        "gradient_half_mse_minus",
        "Each partial derivative is minus the mean of the weighted errors.",
    ),
    ("mse", 1): say(
        "gradient_mse", "Each partial derivative is twice the mean of the weighted errors."
    ),
    ("mse", -1): say(
        "gradient_mse_minus",
        "Each partial derivative is minus twice the mean of the weighted errors.",
    ),
    ("sse", 1): say(
        "gradient_sse", "Each partial derivative is twice the sum of the weighted errors."
    ),
    ("sse", -1): say(
        "gradient_sse_minus",
        "Each partial derivative is minus twice the sum of the weighted errors.",
    ),
}


def step_label(step: int) -> str:
    return say("step", "step {step}", step=step)


def step_count(steps: int) -> str:
    """A value for a message's `count`: in full, or '≈ 1.23 × 10¹⁵' past what can be read."""
    if steps < _LONGEST_COUNT:
        return written(steps)
    return about(Fraction(steps), 3)


class _Forms(NamedTuple):
    divisor: str
    gradient_factor: str


_FORMS: dict[CostKind, _Forms] = {
    "half-mse": _Forms("2 @m", "1/@m"),
    "mse": _Forms("@m", "2/@m"),
    "sse": _Forms("", "2"),
}


@dataclass(frozen=True)
class Wording:
    convention: Convention

    @property
    def cost_name(self) -> str:
        """A label."""
        return _COST_NAMES[self.convention.cost]

    @property
    def cost_sentence(self) -> str:
        """What J is, to follow a sentence about a line."""
        return _COST_SENTENCES[self.convention.cost]

    @property
    def cost_factor_note(self) -> str:
        """A label for `cost_factor` and the Σ."""
        return _FACTOR_NOTES[self.convention.cost]

    @property
    def error_sentence(self) -> str:
        return _ERROR_SENTENCES[self.convention.sign]

    @property
    def gradient_sentence(self) -> str:
        return _GRADIENT_SENTENCES[self.convention.cost, self.convention.sign]

    @property
    def cost_factor(self) -> str:
        """What stands before the Σ of J."""
        divisor = _FORMS[self.convention.cost].divisor
        return f"1/({divisor})" if divisor else ""

    def cost_of(self, squares: str, count: int | None = None) -> str:
        """A sum of squares over its divisor, with the count as a symbol or as a number."""
        divisor = _FORMS[self.convention.cost].divisor
        if not divisor:
            return squares
        return f"({squares})/{self.convention.divisor(count) if count else f'({divisor})'}"

    @property
    def gradient_factor(self) -> str:
        """What stands before the Σ of a gradient that is written with prediction − observation."""
        return _FORMS[self.convention.cost].gradient_factor

    @property
    def signed_gradient_factor(self) -> str:
        """The same, for one that is written with the errors."""
        return MINUS * (self.convention.sign < 0) + self.gradient_factor

    def error(self, predicted: str, observed: str, minus: str = MINUS) -> str:
        return f" {minus} ".join((predicted, observed)[:: self.convention.sign])
