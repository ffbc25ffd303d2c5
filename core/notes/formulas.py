"""Every formula of the notes, under a convention. Symbols follow the notation when they are set."""

from costbowl.core.maths.convention import Convention
from costbowl.core.notes.note import Formula
from costbowl.core.text.messages import messages
from costbowl.core.text.wording import wording_of

say = messages("formulas")

_SXX, _SXY = "sum (@x - @xbar)^2", "sum (@x - @xbar)(@y - @ybar)"
_LEFT_OVER = "sum (@y - @yhat)^2"


def _formula(name: str, *equations: str) -> Formula:
    return Formula(name, equations)


def _partial(parameter: str) -> str:
    return f"(∂ @J)/(∂ {parameter})"


MODEL = _formula(say("model", "Prediction"), "@yhat = @model")
MEANS = _formula(say("means", "Means"), "@xbar = (sum @x)/@m", "@ybar = (sum @y)/@m")
SPREAD = _formula(say("spread", "Spread"), _SXX)
VARIANCE = _formula(say("variance", "Variance"), f"@sigma^2 = ({_SXX})/@m")
SHORTCUT = _formula(say("shortcut", "Shortcut"), f"{_SXX} = sum @x^2 - (sum @x)^2/@m")
BEST_LINE = _formula(
    say("best_line", "Least-squares line"),
    f"@wfit = ({_SXY})/({_SXX})",
    "@bfit = @ybar - @wfit @xbar",
)
UPDATE = _formula(
    say("update", "One step of descent"),
    *(f"{each} := {each} - @alpha {_partial(each)}" for each in ("@w", "@b")),
)
STANDARDISING = _formula(say("standardising", "Standardising"), "@z = (@x - @xbar)/@sigma")
MOMENTUM = _formula(
    say("momentum", "Momentum"),
    *(f"Δ {each} := @beta thin Δ {each} - @alpha {_partial(each)}" for each in ("@w", "@b")),
    *(f"{each} := {each} + Δ {each}" for each in ("@w", "@b")),
)
NORMAL_EQUATIONS = _formula(
    say("normal_equations", "Normal equations"),
    "@w sum @x^2 + @b sum @x = sum @x @y",
    "@w sum @x + @b thin @m = sum @y",
)
RIDGE = _formula(say("ridge", "Ridge slope"), f"@w = ({_SXY})/({_SXX} + @lambda)")
R_SQUARED = _formula(
    say("r_squared", "Share explained"),
    "@Rsquared = 1 - @RSS/@TSS",
    f"@RSS = {_LEFT_OVER}",
    "@TSS = sum (@y - @ybar)^2",
)
RESIDUAL = _formula(say("residual", "Residual"), "@y - @yhat")
LEVERAGE = _formula(say("leverage", "Leverage"), f"1/@m + (@xi - @xbar)^2/({_SXX})")
STANDARD_ERROR = _formula(
    say("standard_error", "Standard error of the slope"),
    f"@RSE/sqrt({_SXX})",
    f"@RSE = sqrt(({_LEFT_OVER})/(@m - 2))",
)
PARABOLA = _formula(say("parabola", "Curve"), "@yhat = @model + @wtwo @x^2")
PLANE = _formula(say("plane", "Two inputs"), "@yhat = @model + @wtwo @xtwo")
ABSOLUTE_ERROR = _formula(say("absolute", "Mean absolute error"), "1/@m sum abs(@y - @yhat)")
SIGMOID = _formula(say("sigmoid", "Chance of a yes"), "p = 1/(1 + exp(-(@model)))")
LOG_LOSS = _formula(say("log_loss", "Log loss"), "-1/@m sum (@y ln p + (1 - @y) ln (1 - p))")


def error(convention: Convention) -> Formula:
    """A row's error, with the convention's sign."""
    return _formula(say("error", "Error"), f"@e = {wording_of(convention).error('@yhat', '@y')}")


def cost(convention: Convention) -> Formula:
    """J, with the convention's divisor."""
    return _formula(say("cost", "Cost"), f"@J = {wording_of(convention).cost_factor} sum @e^2")


def gradient(convention: Convention) -> Formula:
    """The two partial derivatives of J, in terms of the errors."""
    factor = wording_of(convention).signed_gradient_factor
    return _formula(
        say("gradient", "Gradient"),
        f"{_partial('@w')} = {factor} sum @e @x",
        f"{_partial('@b')} = {factor} sum @e",
    )
