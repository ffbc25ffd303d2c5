"""What `costbowl fit` prints."""

import json
from dataclasses import asdict, dataclass, replace
from fractions import Fraction
from typing import TypedDict

from costbowl.core.framing.view import view_of
from costbowl.core.lessons.lesson import Lesson, WithX2
from costbowl.core.maths.dataset import Dataset
from costbowl.core.maths.statistics.inference import CONFIDENCE_PERCENT, Inference
from costbowl.core.maths.two_inputs import TwoInputFit
from costbowl.core.text.digits import Digits
from costbowl.core.text.numbers import Format, eq_to, written
from costbowl.core.text.plane_digits import PlaneDigits

_COST_IS = {"half-mse": "half the mean", "mse": "the mean", "sse": "the sum"}
# A smaller p is reported as being below this, since no data meets the test's assumptions so well.
_LEAST_P = Fraction(1, 10**16)


class Both(TypedDict):
    """The fit on x and x2, of the `n` rows that have both. In a tie it has no slopes."""

    n: int
    unique: bool
    w: float | None
    w2: float | None
    b: float | None
    r2: float | None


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
    t_w: float | None
    p_w: float | None
    ci_w: list[float] | None
    exact: dict[str, str | None]
    both: Both | None


def fit_as_json(lesson: Lesson) -> str:
    """The fit as one JSON object, which has `both` only if there is an x2."""
    fit = asdict(fit_of(lesson))
    return json.dumps({key: value for key, value in fit.items() if key != "both" or value})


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
        "t_w": fit.t_w,
    }
    return Fit(
        n=cost.stats.count,
        skipped=len(lesson.skipped),
        x_unit=lesson.x_unit or None,
        y_unit=lesson.y_unit or None,
        unique=best is not None,
        **{name: _float(value) for name, value in figures.items()},
        p_w=None if (p := _p_value(fit)) is None else float(p),
        ci_w=[float(ends.low), float(ends.high)] if (ends := fit.interval) else None,
        both=_both(lesson.with_x2.data.fit) if lesson.with_x2 else None,
        exact={name: None if value is None else str(value) for name, value in exact.items()},
    )


def _float(value: Fraction | None) -> float | None:
    return None if value is None else float(value)


def _p_value(fit: Inference) -> Fraction | None:
    """The slope's p, without the last digits, which differ between machines."""
    return None if (p := fit.p_w) is None else Fraction(f"{p:.9e}")


def _both(fit: TwoInputFit) -> Both:
    w, w2, b = (float(each) if fit.is_unique else None for each in fit.plane)
    r2 = _float(fit.r_squared(fit.plane))
    return Both(n=fit.alone.stats.count, unique=fit.is_unique, w=w, w2=w2, b=b, r2=r2)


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
    rows += _test_rows(fit, digits)
    if lesson.with_x2:
        rows += _rows_on_both(lesson, lesson.with_x2)
    return "\n".join(f"{label:<10} {text}" for label, text in rows)


def _test_rows(fit: Inference, digits: Digits) -> list[tuple[str, str]]:
    """The slope's t, p and interval, if it has a standard error."""
    if not (interval := fit.interval):
        return []
    t, p = fit.t_w, _p_value(fit)
    if t is None or p is None:
        return [("Slope test", "none: every dot is on the line")]
    chance = Format.significant(p or Fraction(1), 3).eq(p)
    chance = f"< {written(_LEAST_P)}" if p < _LEAST_P else chance
    freedom = f"{written(count := fit.degrees_of_freedom)} degree{'s' * (count != 1)} of freedom"
    write = digits.w.resolving(interval.margin, 3)
    ends = f"{write.fixed(interval.low)} to {write.fixed(interval.high)}"
    return [
        ("Slope test", f"t {eq_to(t)}, p {chance} (two-sided, against a slope of 0; {freedom})"),
        ("Interval", f"≈ {ends} ({CONFIDENCE_PERCENT}% confidence, for the slope)"),
    ]


def _rows_on_both(lesson: Lesson, second: WithX2) -> list[tuple[str, str]]:
    """The fit on both inputs, and that on x alone too if some rows lack an x2."""
    fit, plain = second.data.fit, lesson.style.dialect().plain
    significant = max(5, lesson.settings.digits)
    rows = [("x2", second.name)] if second.name else []
    if len(second.data) < len(lesson.data):
        data = Dataset(second.data.x, second.data.y)
        digits = _digits(replace(lesson, data=data), significant)
        line = plain(digits.equation(fit.alone.line)) if fit.alone.stats.sxx else "no one best line"
        count = f"{written(len(data))} of the {written(len(lesson.data))} rows have an x2"
        rows += [("x alone", f"{line}, {_share(fit.alone.r_squared)} ({count})")]
    if fit.is_unique:
        found = PlaneDigits.of(second.data, significant, lesson.style.notation)
        both = plain(found.equation(fit.plane))
    elif not fit.inputs.stats.sxx:
        both = "no one best plane: x has no spread"
    elif not fit.inputs.stats.syy:
        both = "no one best plane: x2 has no spread"
    else:
        both = "no one best plane: x and x2 are perfectly collinear"
    return [*rows, ("Both", both), ("", _share(fit.r_squared(fit.plane)))]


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
