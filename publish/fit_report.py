"""What `costbowl fit` prints."""

import json
from dataclasses import asdict, dataclass, replace
from fractions import Fraction

from costbowl.core.framing.view import view_of
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.maths.statistics.inference import Inference
from costbowl.core.text.digits import Digits
from costbowl.core.text.numbers import Format, written

_COST_IS = {"half-mse": "half the mean", "mse": "the mean", "sse": "the sum"}


@dataclass(frozen=True)
class Fit:
    """The best line and its statistics, as `fit --json` prints them.

    A figure is None where it is undefined. `exact` has fractions, as text such as "3/2".
    """

    n: int
    skipped: int
    x_unit: str | None
    y_unit: str | None
    unique: bool
    w: float | None
    b: float | None
    cost: float | None
    spread: float | None
    r2: float | None
    residual_sd: float | None
    se_w: float | None
    se_b: float | None
    exact: dict[str, str | None]


def fit_as_json(lesson: Lesson) -> str:
    """The fit as one JSON object."""
    return json.dumps(asdict(fit_of(lesson)))


def fit_of(lesson: Lesson) -> Fit:
    """Fits the lesson's data."""
    cost = lesson.cost
    best = cost.best_line
    exact = {
        "w": best.w if best else None,
        "b": best.b if best else None,
        "cost": cost.least,
        "spread": cost.stats.sxx,
    }
    fit = Inference(cost.stats)
    figures = exact | {
        "r2": fit.r_squared,
        "residual_sd": fit.residual_sd,
        "se_w": fit.se_w,
        "se_b": fit.se_b,
    }
    return Fit(
        n=cost.stats.count,
        skipped=len(lesson.skipped),
        x_unit=lesson.x_unit or None,
        y_unit=lesson.y_unit or None,
        unique=best is not None,
        **{name: None if value is None else float(value) for name, value in figures.items()},
        exact={name: None if value is None else str(value) for name, value in exact.items()},
    )


def fit_as_text(lesson: Lesson) -> str:
    """The best line and its statistics, as rows for a terminal."""
    cost = lesson.cost
    # A teacher checks these against other programs, so there are more digits than on screen.
    digits = replace(_digits(lesson, 5), cost=_digits(lesson, 4).cost)
    plain = lesson.style.dialect().plain
    skipped = f", {len(lesson.skipped)} skipped" if lesson.skipped else ""
    count = f"{written(cost.stats.count)} row{'s' * (cost.stats.count != 1)}"
    cost_is = _COST_IS[lesson.settings.cost]
    names = [("x", lesson.x_name), ("y", lesson.y_name)]
    rows = [("Data", count + skipped), *(row for row in names if row[1])]
    if best := cost.best_line:
        rows += [
            ("Best line", plain(digits.equation(best))),
            ("Slope", plain(f"@wfit {digits.w.eq(best.w)}")),
            ("Intercept", plain(f"@bfit {digits.b.eq(best.b)}")),
        ]
    else:
        point = f"x {digits.x.eq(cost.stats.mean_x)}, y {digits.y.eq(cost.stats.mean_y)}"
        rows += [("Best line", f"none: x has no spread, so all lines through {point} tie")]
    rows += [
        ("Cost", f"{plain('@J')} {digits.cost.eq(cost.least)} ({cost_is} of the squared errors)"),
        ("Spread", f"Σ(x − x̄)² {Format.significant(cost.stats.sxx).eq(cost.stats.sxx)}"),
    ]
    fit = Inference(cost.stats)
    too_few = "none: it needs three rows"
    no_error = too_few if best else "none: there is no one best line"
    rows += [
        ("Explained", _share(fit.r_squared)),
        (
            "Scatter",
            _figure(plain("@RSE"), fit.residual_sd, "residual standard deviation") or too_few,
        ),
        ("Std. error", _figure(plain("SE(@wfit)"), fit.se_w, "of the slope") or no_error),
    ]
    if of_intercept := _figure(plain("SE(@bfit)"), fit.se_b, "of the intercept"):
        rows += [("", of_intercept)]
    return "\n".join(f"{label:<10} {text}" for label, text in rows)


def _digits(lesson: Lesson, at_least: int) -> Digits:
    settings = lesson.settings.model_copy(update={"digits": max(at_least, lesson.settings.digits)})
    return view_of(replace(lesson, settings=settings)).digits


def _figure(symbol: str, value: Fraction | None, meaning: str) -> str | None:
    """A statistic's symbol, value and meaning as text, or None if it is undefined."""
    if value is None:
        return None
    return f"{symbol} {Format.significant(value).eq(value)} ({meaning})"


def _share(r_squared: Fraction | None) -> str:
    """R² as text, or why there is none."""
    if r_squared is None:
        return "no R²: y is constant"
    return f"R² {Format(last=-4).eq(r_squared)}"
