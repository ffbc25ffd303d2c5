"""How the lesson's convention for the cost and the error is said and set, in markup."""

from dataclasses import dataclass
from typing import NamedTuple

from costbowl.core.maths.convention import Convention, CostKind
from costbowl.core.text.numbers import MINUS


class _Forms(NamedTuple):
    cost_is: str
    divisor: str
    gradient_is: str
    gradient_factor: str


_FORMS: dict[CostKind, _Forms] = {
    "half-mse": _Forms("half the mean", "2 @m", "the mean", "1/@m"),
    "mse": _Forms("the mean", "@m", "twice the mean", "2/@m"),
    "sse": _Forms("the sum", "", "twice the sum", "2"),
}


@dataclass(frozen=True)
class Wording:
    convention: Convention

    @property
    def cost_is(self) -> str:
        """'half the mean', to go before 'of the squared errors'."""
        return _FORMS[self.convention.cost].cost_is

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
    def gradient_is(self) -> str:
        """'the mean', to go before 'of the errors'."""
        return "minus " * (self.convention.sign < 0) + _FORMS[self.convention.cost].gradient_is

    @property
    def gradient_factor(self) -> str:
        """What stands before the Σ of a gradient that is written with prediction − observation."""
        return _FORMS[self.convention.cost].gradient_factor

    @property
    def signed_gradient_factor(self) -> str:
        """The same, for one that is written with the errors."""
        return MINUS * (self.convention.sign < 0) + self.gradient_factor

    def gradient_of(self, errors: str, count: int | None = None) -> str:
        """A partial derivative from a sum of errors, with the count as a symbol or as a number."""
        times, _, divisor = self.gradient_factor.replace("@m", str(count or "@m")).partition("/")
        scaled = f"({errors})/{divisor}" if divisor else f"({errors})"
        return MINUS * (self.convention.sign < 0) + (
            scaled if times == "1" else f"{times} × {scaled}"
        )

    def error(self, predicted: str, observed: str, minus: str = MINUS) -> str:
        return f" {minus} ".join((predicted, observed)[:: self.convention.sign])
