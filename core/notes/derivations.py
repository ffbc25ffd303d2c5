"""The algebra that leads to a formula, one step to a line."""

from costbowl.core.maths.convention import Convention
from costbowl.core.notes.note import Working
from costbowl.core.text.messages import messages
from costbowl.core.text.wording import wording_of

say = messages("notes")

_HEADING = say("derivation", "Where the formula comes from")


def _derivation(*steps: str) -> Working:
    return Working(_HEADING, steps=tuple(f"${step}$" for step in steps))


SHORTCUT = _derivation(
    "@x^2 = @xbar^2 + 2 @xbar (@x - @xbar) + (@x - @xbar)^2",
    "Σ @x^2 = @m @xbar^2 + 0 + Σ (@x - @xbar)^2",
    "Σ (@x - @xbar)^2 = Σ @x^2 - @m @xbar^2 = Σ @x^2 - (Σ @x)^2 \\/ @m",
)
BEST_LINE = _derivation(
    "Σ (@yhat - @y) = 0 quad ⇒ quad @bfit = @ybar - @wfit @xbar",
    "@yhat - @y = @wfit (@x - @xbar) - (@y - @ybar)",
    "Σ (@yhat - @y)(@x - @xbar) = 0 quad ⇒ quad "
    "@wfit thin Σ (@x - @xbar)^2 = Σ (@x - @xbar)(@y - @ybar)",
)
NORMAL_EQUATIONS = _derivation(
    "∂ @J \\/ ∂ @w = 0 quad ⇒ quad Σ (@model - @y) thin @x = 0",
    "∂ @J \\/ ∂ @b = 0 quad ⇒ quad Σ (@model - @y) = 0",
)


def gradient(convention: Convention) -> Working:
    """The chain rule for one row's squared error, and then for the whole cost."""
    wording, sign = wording_of(convention), "−" * (convention.sign < 0)
    factor = wording.signed_gradient_factor
    return _derivation(
        f"@e = {wording.error('(@model)', '@y')}",
        f"∂ @e \\/ ∂ @w = {sign}@x quad ⇒ quad ∂ (@e^2) \\/ ∂ @w = {sign}2 @e @x",
        f"∂ @e \\/ ∂ @b = {sign}1 quad ⇒ quad ∂ (@e^2) \\/ ∂ @b = {sign}2 @e",
        f"∂ @J \\/ ∂ @w = {wording.cost_factor} Σ ({sign}2 @e @x) = {factor} Σ @e @x",
        f"∂ @J \\/ ∂ @b = {wording.cost_factor} Σ ({sign}2 @e) = {factor} Σ @e",
    )
