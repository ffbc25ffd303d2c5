"""Homework, solved from its printed text by a student who rounds, and by one who slips."""

import re
from decimal import ROUND_HALF_UP, Context, Decimal, localcontext
from functools import cache

import numpy as np
import pytest

from costbowl import ImpossibleClip, InputError, Lesson

DATA = {
    "hours": ([1, 2, 3.5, 4, 6], [2.1, 4, 5, 9, 9.5]),
    "years": ([1960, 1975, 1990, 2005, 2020], [316.9, 331.1, 354.4, 379.8, 414.2]),
    "prices": ([850, 1200, 1900, 2600, 3400], [189_000, 265_000, 350_000, 520_000, 610_000]),
    "tiny": ([1e-9, 3e-9, 4e-9, 8e-9], [9e-20, 7e-20, 4e-20, 1e-20]),
    "huge": ([-3, -1, 0, 2, 5], [-4e18, -1e18, 2e18, 3e18, 9e18]),
    "far from zero": ([1, 2, 3, 4], [1_000_001, 1_000_004, 1_000_005, 1_000_009]),
    "one row": ([3], [7]),
    "zeros": ([0], [0]),
    "constant y": ([1, 2, 3, 4], [5, 5, 5, 5]),
    "yes or no": ([1, 2, 3, 4, 5, 6], [0, 0, 1, 0, 1, 1]),
}
CONVENTIONS = [
    ("half-mse", "predicted-observed"),
    ("mse", "observed-predicted"),
    ("sse", "predicted-observed"),
]
CASES = [(name, *CONVENTIONS[at % 3], 25) for at, name in enumerate(DATA)] + [
    pytest.param(name, *convention, 100, marks=pytest.mark.sweep)
    for name in DATA
    for convention in CONVENTIONS
]
every_case = pytest.mark.parametrize(("name", "cost", "error", "count"), CASES)
pytestmark = pytest.mark.filterwarnings("ignore::costbowl.DataWarning")

NUMBER = r"−?\d+(?:,\d{3})*(?:\.\d+)?(?: × 10[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+)?"
PLAIN = str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789", ",")


@cache
def quiz(name, cost="half-mse", error="predicted-observed", count=25):
    x, y = DATA[name]
    return Lesson({"x": x, "y": y}, cost=cost, error=error).quiz(count)["variants"]


def numbers(text):
    found = re.findall(NUMBER, text.replace("− ", "−"))
    return [Decimal(each.replace(" × 10", "E").translate(PLAIN)) for each in found]


def solve(variant, digits=60, slip=None):
    """Every answer, from the rows and the questions' words, with each operation rounded."""
    text = {each["id"]: each["text"] for each in variant["questions"]}
    xs, ys = ([Decimal(repr(row[at])) for row in variant["rows"]] for at in (0, 1))
    divisor = 10 if "(2m)" in text["cost"] else 5 if "/ m" in text["cost"] else 1
    if slip == "divisor":
        divisor = {10: 5, 5: 10, 1: 5}[divisor]
    sign = (1 if "ŷ − y" in text["residual"] else -1) * (-1 if slip == "sign" else 1)
    rounded = Context(digits, ROUND_HALF_UP).plus
    found = {}

    def total(terms):
        return rounded(sum(map(rounded, terms)))

    with localcontext(prec=80):
        w, b, x = numbers(text["prediction"])
        found["prediction"] = rounded(rounded(w * x) + b)
        errors = {x: rounded(rounded(rounded(w * x) + b) - y) for x, y in zip(xs, ys, strict=True)}
        found["residual"] = sign * errors[numbers(text["residual"])[-1]]
        found["cost"] = rounded(total(e * e for e in errors.values()) / divisor)

        mean_x, mean_y = rounded(sum(xs) / 5), rounded(sum(ys) / 5)
        dx, dy = [rounded(x - mean_x) for x in xs], [rounded(y - mean_y) for y in ys]
        sxy = total(p * q for p, q in zip(dx, dy, strict=True))
        sxx, syy = total(p * p for p in dx), total(q * q for q in dy)
        w = found["slope"] = rounded(sxy / (syy if slip == "swapped" else sxx))
        b = found["intercept"] = rounded(
            mean_y + (1 if slip == "sign" else -1) * rounded(w * mean_x)
        )
        rss = total(
            rounded(rounded(rounded(w * x) + b) - y) ** 2 for x, y in zip(xs, ys, strict=True)
        )
        found["r2"] = rounded(1 - rounded(rss / syy))
        if slip == "r":
            found["r2"] = found["r2"].sqrt()

        start, _, rescaled = text["step_w"].partition("with")[2].partition("Use u = ")
        w, b, rate = numbers(start)
        shifted, _, scale = rescaled.partition("/")
        us = [(x + sum(numbers(shifted))) / (numbers(scale) or [1])[0] for x in xs]

        def move(w, b, weights):
            terms = (
                rounded(rounded(w * u) + b - y) * k for u, y, k in zip(us, ys, weights, strict=True)
            )
            return rounded(rate * rounded(total(terms) * 2 / divisor)) * (
                -1 if slip == "sign" else 1
            )

        new_w, new_b = rounded(w - move(w, b, us)), rounded(b - move(w, b, [1] * 5))
        found["step_w"] = w - move(w, new_b, us) if slip == "in turn" else new_w
        found["step_b"] = b - move(new_w, b, [1] * 5) if slip == "in turn" else new_b
    return found


def accepted(variant, answers):
    return {
        each["id"]
        for each in variant["questions"]
        if "tolerance" in each
        and abs(float(answers[each["id"]]) - each["answer"]) <= each["tolerance"]
    }


@every_case
def test_the_key_is_exact_and_honest_rounding_is_accepted(name, cost, error, count):
    for variant in quiz(name, cost, error, count):
        exact = solve(variant)
        key = {each["id"]: each["answer"] for each in variant["questions"] if "tolerance" in each}
        assert key == pytest.approx({k: float(v) for k, v in exact.items()}, rel=1e-9, abs=0)
        told = int(re.search(r"at least (\d+)", variant["intro"])[1])
        for digits in (told, told + 1, told + 2):
            assert accepted(variant, solve(variant, digits)) == set(key), (digits, variant)


@every_case
def test_the_usual_mistakes_are_rejected(name, cost, error, count):
    spoiled = {
        "divisor": {"cost", "step_w", "step_b"},
        "sign": {"residual", "intercept", "step_w", "step_b"},
        "in turn": {"step_w", "step_b"},
        "swapped": {"slope"},
        "r": {"r2"},
    }
    for variant in quiz(name, cost, error, count):
        told = int(re.search(r"at least (\d+)", variant["intro"])[1])
        for slip, ids in spoiled.items():
            for digits in (told, 60):
                assert not ids & accepted(variant, solve(variant, digits, slip)), (slip, variant)


@every_case
def test_variants_differ_and_none_is_degenerate(name, cost, error, count):
    variants = quiz(name, cost, error, count)
    keys = [{each["id"]: each["answer"] for each in variant["questions"]} for variant in variants]
    assert len({str(variant["rows"]) for variant in variants}) == count
    assert len({key["slope"] for key in keys}) == len({key["intercept"] for key in keys}) == count
    assert len({f"{key['slope']:.2e} {key['intercept']:.2e}" for key in keys}) == count
    for variant, key in zip(variants, keys, strict=True):
        x, y = np.array(variant["rows"]).T
        assert len(set(x)) == 5
        assert 0.59 < np.corrcoef(x, y)[0, 1] ** 2 < 0.93
        assert (key["slope"] < 0) == (name == "tiny")
        assert y.min() >= 0 or name == "huge"


def test_the_right_choice_is_what_the_numbers_show():
    seen = set()
    for variant in quiz("hours") + quiz("prices", "sse"):
        *_, rate, plot = variant["questions"]
        first, *_, last = numbers(rate["text"])
        word = "large" if last > first else "small" if last > first * Decimal("0.9") else "right"
        assert rate["answer"].endswith(word)
        e, x = np.array(numbers(plot["text"]), float), np.arange(10)
        shape = "fits"
        if abs(np.corrcoef(e, (x - 4.5) ** 2)[0, 1]) > 0.9:
            shape = "curve"
        elif max(abs(e)) > 4 * sorted(abs(e))[-2]:
            shape = "outlier"
        elif np.corrcoef(abs(e), x)[0, 1] > 0.8:
            shape = "grows"
        assert shape in plot["answer"]
        seen |= {word, shape}
    assert len(seen) == 7


def test_more_variants_or_fewer_clips_change_no_variant():
    x, y = DATA["hours"]
    lesson = Lesson({"x": x, "y": y})
    assert lesson.quiz(7)["variants"] == quiz("hours")[:7]
    short, whole = lesson.quiz(7, only="RSquared")["variants"][6], quiz("hours")[6]
    assert short == whole | {"questions": [q for q in whole["questions"] if q["id"] == "r2"]}


def test_rows_are_round_and_in_the_range_of_the_data():
    x, y = np.array([row for variant in quiz("years") for row in variant["rows"]]).T
    assert set(x) <= set(range(1960, 2021, 5))
    assert set(y) <= set(range(316, 417, 2))


def test_an_outlier_does_not_set_the_range():
    y = [*range(99), 10**9]
    (variant,) = Lesson({"x": range(100), "y": y}).quiz(1)["variants"]
    assert max(y for _, y in variant["rows"]) <= 100


def test_questions_use_the_names_and_the_notation():
    data = {"Age (years)": [1, 2, 4], "Height (cm)": [70, 85, 99]}
    (variant,) = Lesson(data, notation="theta").quiz(1)["variants"]
    text = {each["id"]: each["text"] for each in variant["questions"]}
    assert variant["columns"] == ["x: Age (years)", "y: Height (cm)"]
    assert re.search(r"hθ\(x\) = \S+ \+ \S+x predict for Height when Age is", text["prediction"])
    assert "θ₁" in text["slope"]
    assert "(2n)" in text["cost"]


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ({"variants": 0}, "variants=0"),
        ({"variants": "many"}, "variants='many'"),
        ({"variants": 1001}, "1 to 1000"),
        ({"only": "Ridge"}, "None of these clips has homework"),
        ({"only": "RSquare"}, 'Did you mean "RSquared"'),
    ],
)
def test_a_bad_request_is_refused(options, says):
    with pytest.raises(InputError, match=says):
        Lesson().quiz(**options)


def test_figures_are_those_of_the_clip(tmp_path):
    x, y = np.array([1, 2, 4]), np.array([3, 5, 6])
    points = np.column_stack([x, y])
    lesson = Lesson(x=x, y=y, worked_points=points, worked_rate=0.05, rescale=False)
    figures = lesson.figures("WorkedStep")
    assert (figures["w"], figures["b"]) == pytest.approx((0.05 * (x * y).mean(), 0.05 * y.mean()))
    with pytest.raises(ImpossibleClip):
        Lesson(x=[1], y=[2]).figures("ResidualPlot")


@pytest.mark.sweep
def test_figures_of_a_clip_of_ones_own(tmp_path):
    (tmp_path / "mine.py").write_text(
        "from costbowl.scenes.kit import Start, SurfaceClip\n"
        "class Dish(SurfaceClip, title='Dish'):\n"
        "    w_range, b_range = (-2, 2), (-1, 3)\n"
        "    starts = [Start(1.8, 2.5, rate=0.2)]\n"
        "    def cost(self, w, b):\n"
        "        return (w - 0.5) ** 2 + (b - 1) ** 2\n"
    )
    figures = Lesson().figures(f"{tmp_path}/mine.py:Dish")
    assert (figures["w_1"], figures["b_1"]) == pytest.approx((0.5, 1), abs=0.05)
