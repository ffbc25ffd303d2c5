"""The handout's notes: their arithmetic redone from the printed text, and what they cover."""

import re
from fractions import Fraction

import numpy as np
import pytest

from costbowl.core.errors import ImpossibleClip
from costbowl.core.homework.variants import TAUGHT_BY
from costbowl.core.lessons.catalogue import catalogue
from costbowl.core.lessons.lesson import load_lesson
from costbowl.core.maths.convention import Convention
from costbowl.core.notes import example, formulas
from costbowl.core.notes.by_clip import formulas_in, notes_of
from costbowl.core.text.markup import Dialect

from support.family import lesson_of
from support.screen import family

CONVENTIONS = [
    Convention(cost, error)
    for cost in ("half-mse", "mse", "sse")
    for error in ("predicted-observed", "observed-predicted")
]
X, Y = np.array(example.ROWS, float).T
plain = Dialect().plain
_PYTHON = str.maketrans({"−": "-", "×": "*", "²": "**2", ",": ""})
_RAISED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")


def value_of(text):
    """What a printed sum comes to, or None if it holds a symbol."""
    text = re.sub(" × 10([⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+)", lambda found: f"e{found[1].translate(_RAISED)}", text)
    text = text.translate(_PYTHON)
    return eval(text) if re.fullmatch(r"(?:[\d.+*/() -]|(?<=\d)e)+", text) else None


def results(working):
    """Each step's last number, by what stands before its first sign."""
    steps = (re.split(" (?::?=|≈) ", plain(step)) for step in working.steps)
    return {sides[0]: value_of(sides[-1]) for sides in steps}


def checked_sums(working):
    """Redoes each step of arithmetic, and counts them."""
    count = 0
    for step in ";".join(map(plain, working.given + working.steps)).split(";"):
        values = [each for each in map(value_of, re.split(" (?::?=|≈) ", step)) if each is not None]
        if len(values) > 1:
            count += 1
            margin = {"rel": 0.01, "abs": 0} if "≈" in step else {}
            assert values == pytest.approx([values[-1]] * len(values), **margin), step
    return count


@pytest.mark.parametrize("convention", CONVENTIONS)
def test_the_examples_cost_and_step_agree_with_a_finite_difference(convention):
    divisor = {"half-mse": 8, "mse": 4, "sse": 1}[convention.cost]

    def cost(w, b):
        return ((w * X + b - Y) ** 2).sum() / divisor

    working = example.step(convention)
    rate = Fraction(re.search("α = ([\\d.]+)", plain(working.given[0]))[1])
    w, b = 0.5 - rate * (cost(1, 3) - cost(0, 3)), 3 - rate * (cost(0.5, 3.5) - cost(0.5, 2.5))
    assert [results(working)[name] for name in "wb"] == pytest.approx([w, b])
    assert cost(w, b) < cost(0.5, 3) == results(example.cost(convention))["J"]
    assert checked_sums(working) == 6
    error = 5 - 7 if convention.error == "predicted-observed" else 7 - 5
    assert results(example.prediction(convention)) == {"ŷ": 5, "e": error}


def test_the_examples_line_and_r_squared_agree_with_numpy():
    line = results(example.best_line())
    assert [line["w"], line["b"]] == pytest.approx(np.polyfit(X, Y, 1))
    assert results(example.r_squared())["R²"] == round(np.corrcoef(X, Y)[0, 1] ** 2, 3)
    assert results(example.spread())["σ²"] == X.var()


@family()
def test_every_printed_sum_can_be_redone(data):
    lesson, possible = lesson_of(data), []
    for name in ("SpreadShortcut", "SlopeFormula", "WorkedStep", "RSquared", "SlopeUncertainty"):
        try:
            catalogue()[name].facts(lesson)
        except ImpossibleClip:
            continue
        possible.append(name)
    workings = [each for note in notes_of(lesson, possible) for each in note.workings]
    assert sum(map(checked_sums, workings)) >= 5


def test_every_clip_has_an_explanation_that_needs_no_screen():
    for note in notes_of(load_lesson(), list(catalogue())):
        assert note.text and not re.search(r"watch|\$", plain(note.text).lower())


def test_any_one_clip_brings_the_formulas_for_its_homework_and_no_others_clips():
    lesson = load_lesson()
    scoring = [formulas.MODEL, formulas.error(lesson.convention), formulas.cost(lesson.convention)]
    fitting = [formulas.MEANS, formulas.BEST_LINE]
    needed = {
        "prediction": [formulas.MODEL],
        "cost": scoring,
        "slope": fitting,
        "r2": [*fitting, formulas.R_SQUARED],
        "step_w": [*scoring, formulas.gradient(lesson.convention), formulas.UPDATE],
    }
    for question, wanted in needed.items():
        for clip in TAUGHT_BY[question]:
            given = formulas_in(notes_of(lesson, [clip]))
            assert set(wanted) <= set(given), clip
            assert (formulas.UPDATE in given) == (clip in TAUGHT_BY["step_w"])


def test_a_formula_waits_for_its_own_clip_and_is_not_repeated_as_background():
    best, slope, fit = notes_of(load_lesson(), ["BestLine", "SlopeFormula", "RSquared"])
    assert formulas.BEST_LINE not in best.formulas and formulas.BEST_LINE in slope.formulas
    assert fit.formulas == (formulas.R_SQUARED,)
