"""The review questions. Numbers are read back from their words, and worked out with numpy."""

import re
from collections import Counter
from fractions import Fraction
from importlib import import_module
from inspect import getmembers, isgeneratorfunction
from pkgutil import iter_modules

import numpy as np
import pytest

from costbowl.core import questions
from costbowl.core.lessons.catalogue import catalogue
from costbowl.core.questions.by_clip import QUESTIONS, questions_for, questions_of
from costbowl.core.questions.question import Choice, Choices, Number, WrongNumber

from support.family import FAMILY, ONE_X, REFUSED, lesson_of, rows_of
from support.screen import numbers, play

CONVENTIONS = [
    (cost, error)
    for cost in ("half-mse", "mse", "sse")
    for error in ("predicted-observed", "observed-predicted")
]


def possible(data):
    return [clip for clip in catalogue() if data not in REFUSED.get(clip, ())]


def asked(clip, name, data="builtin", settings=""):
    """The question, the figures in it, and the function that words its markup."""
    lesson = lesson_of(data, settings)
    plain = lesson.style.dialect().plain
    (found,) = (each for each in questions_of(lesson, clip) if each.id == f"questions.{name}")
    return found, [float(each.value) for each in numbers(plain(found.asks))], plain


def review(clips):
    return [each.id for each in questions_for(lesson_of("builtin"), clips)]


def test_a_lesson_gets_the_questions_of_its_clips_in_their_order():
    names = [each.partition(".")[2] for each in review(["UpdateRule", "MyOwn", "OneDot"])]
    assert names == ["update", "together", "one_dot"]


def test_a_subclass_keeps_its_questions_and_a_skipped_beat_takes_its_own_away():
    lesson = lesson_of("builtin", 'skip = ["UpdateRule.descent", "Mine.subtracting"]')
    assert [each.id for each in questions_of(lesson, "UpdateRule")] == ["questions.update"]
    mine = questions_of(lesson, "Mine", "UpdateRule")
    assert [each.id for each in mine] == ["questions.together"]


@pytest.mark.sweep
@pytest.mark.parametrize("data", FAMILY)
@pytest.mark.parametrize("clip", QUESTIONS)
def test_a_clip_plays_the_beat_that_prepares_for_each_question(clip, data):
    if clip in possible(data):
        beats = [each.beat for each in questions_of(lesson_of(data), clip)]
        assert [beat for beat in beats if play(clip, data).index_of(beat) is None] == []


@pytest.mark.parametrize("data", FAMILY)
def test_every_clip_has_one_or_two_questions_that_can_be_marked(data):
    lesson = lesson_of(data)
    plain, ids = lesson.style.dialect().plain, []
    for clip in possible(data):
        found = questions_of(lesson, clip)
        assert 1 <= len(found) <= 2, clip
        for each in found:
            ids.append(each.id)
            assert each.beat and plain(each.explanation), each.id
            assert each.key.wrong or isinstance(each.key, Number), each.id
            assert all(plain(wrong.reply) for wrong in each.key.wrong), each.id
            if isinstance(each.key, Number):
                assert each.key.accepts(numbers(plain(each.key.right))[0].value), each.id
                assert not any(each.key.accepts(wrong.value) for wrong in each.key.wrong), each.id
            else:
                texts = [plain(choice.text) for choice in each.key.offered]
                assert len(set(texts)) == len(texts), each.id
    assert len(set(ids)) == len(ids)


def test_neither_its_place_nor_its_length_gives_the_right_choice_away():
    lesson = lesson_of("builtin")
    plain = lesson.style.dialect().plain
    keys = [each.key for each in questions_for(lesson, catalogue())]
    keys = [key for key in keys if isinstance(key, Choices) and len(key.wrong) == 2]
    places = Counter(key.offered.index(Choice(key.right)) for key in keys)
    assert len(places) == 3 and max(places.values()) <= len(keys) / 2
    for extreme in (min, max):
        guesses = [extreme(key.offered, key=lambda each: len(plain(each.text))) for key in keys]
        assert sum(not guess.reply for guess in guesses) <= len(keys) / 2, extreme


def test_the_order_of_choices_does_not_depend_on_which_is_right():
    orders = [
        [each.text for each in Choices.of(right, *(Choice(text, "why") for text in "abcd")).offered]
        for right in "abcd"
    ]
    assert orders == [orders[0]] * 4
    assert sorted(orders[0]) == list("abcd")


def test_a_mistake_that_gives_the_right_number_is_dropped():
    wrong = [WrongNumber(Fraction(value), value) for value in ("1.001", "2", "2.001")]
    key = Number.of(Fraction(1), Fraction(1, 100), wrong)
    assert [each.reply for each in key.wrong] == ["2"]
    assert Number(Fraction(10_000, 3), Fraction(1, 100)).right == "≈ 3333.33"


@pytest.mark.parametrize(("cost", "error"), CONVENTIONS)
def test_errors_costs_and_derivatives_follow_the_convention(cost, error):
    settings = f'cost = "{cost}"\nerror = "{error}"'
    sign = 1 if error == "predicted-observed" else -1
    total = {"half-mse": lambda a: np.mean(a) / 2, "mse": np.mean, "sse": np.sum}[cost]

    def check(question, plain, right):
        assert float(question.key.value) == pytest.approx(right)
        assert float(numbers(plain(question.explanation))[-1].value) == pytest.approx(right)
        assert -right in [pytest.approx(float(each.value)) for each in question.key.wrong] or (
            question.id == "questions.cost"
        )

    question, (predicted, observed), plain = asked("TwoWorlds", "error", settings=settings)
    check(question, plain, sign * (predicted - observed))
    question, errors, plain = asked("SquaredErrors", "cost", settings=settings)
    check(question, plain, total(np.square(errors)))
    question, figures, plain = asked("WorkedStep", "derivative", settings=settings)
    x, errors = np.array(figures[::2]), np.array(figures[1::2])
    # The line y = 0 has these errors on these dots.
    y = -sign * errors
    above, below = (total((w * x - y) ** 2) for w in (1e-3, -1e-3))
    check(question, plain, (above - below) / 2e-3)


@pytest.mark.parametrize(
    ("clip", "name", "oracle"),
    [
        ("SpreadTable", "spread", lambda *values: np.var(values) * len(values)),
        ("SpreadShortcut", "shortcut", lambda count, total, squares: squares - total**2 / count),
        ("SlopeFormula", "slope", lambda sxy, sxx: sxy / sxx),
        ("SlopeFormula", "intercept", lambda w, x, y: np.polyfit([x, x + 1], [y, y + w], 1)[1]),
        ("UpdateRule", "update", lambda w, derivative, rate: w - rate * derivative),
        ("RSquared", "share", lambda before, after: 1 - after / before),
        ("LogLoss", "log_loss", lambda chance: -np.log(chance)),
    ],
)
def test_a_sum_is_right_for_the_figures_that_it_states(clip, name, oracle):
    question, figures, plain = asked(clip, name)
    assert float(question.key.value) == pytest.approx(oracle(*figures))
    working = numbers(plain(question.explanation))[-1]
    assert float(working.value) == pytest.approx(oracle(*figures), abs=0.005)


def exact_fit(data):
    """The least-squares line, in fractions, by Cramer's rule."""
    x, y = (np.array(column) for column in zip(*rows_of(data), strict=True))
    count = len(x)
    w = (count * (x @ y) - x.sum() * y.sum()) / (count * (x @ x) - x.sum() ** 2)
    return w, (y.sum() - w * x.sum()) / count


@pytest.mark.parametrize("digits", [2, 3, 6])
@pytest.mark.parametrize("data", [name for name in FAMILY if name not in ONE_X])
def test_a_prediction_may_be_worked_from_the_written_line_or_the_exact_one(data, digits):
    question, _, plain = asked("Prediction", "predict", data, f"digits = {digits}")
    w, x, b, result = (each.value for each in numbers(plain(question.explanation)))
    b = -abs(b) if re.search(r"[\d)⁰-⁹¹²³] − ", plain(question.explanation)) else b
    stated = [abs(each.value) for each in numbers(plain(question.asks))]
    assert {abs(w), abs(x), abs(b)} - {0, 1} <= set(stated)
    exact_w, exact_b = exact_fit(data)
    for answer in (w * x + b, exact_w * x + exact_b, result):
        assert question.key.accepts(answer)
    ys = [y for _, y in rows_of(data)]
    assert question.key.tolerance <= (max(ys) - min(ys) or max(ys)) / 8


@pytest.mark.parametrize("data", FAMILY)
def test_a_cost_of_zero_is_possible_only_if_the_dots_are_on_a_line(data):
    rows = rows_of(data)
    w, b = (0, rows[0][1]) if data in ONE_X else exact_fit(data)
    question, _, plain = asked("BestLine", "zero_cost", data)
    assert plain(question.key.right) == ("Yes" if all(w * x + b == y for x, y in rows) else "No")


@pytest.mark.parametrize("data", [name for name in FAMILY if "SlopeUncertainty" in possible(name)])
def test_the_interval_shows_a_trend_only_if_the_slope_is_significant(data):
    from scipy.stats import linregress

    x, y = np.array(rows_of(data), float).T
    fit = linregress((x - x.mean()) / x.std(), y)
    question, (low, high), plain = asked("SlopeUncertainty", "interval_shows", data)
    assert ("good evidence" in plain(question.key.right)) == (fit.pvalue < 0.05)
    assert (low <= 0 <= high) == (fit.pvalue >= 0.05), "the written ends must show it"


@pytest.mark.parametrize(
    ("clip", "name", "data", "says"),
    [
        ("BestLine", "zero_cost", "builtin", "J ≈ 0.446."),
        ("Prediction", "intercept_means", "years", "far from this data"),
        ("Prediction", "intercept_means", "perfect", "within the range"),
        ("SlopeFormula", "tied_middle", "equal_x", "At any tilt"),
        ("SlopeUncertainty", "interval_shows", "outlier", "in doubt"),
    ],
)
def test_explanations_follow_the_data(clip, name, data, says):
    question, _, plain = asked(clip, name, data)
    assert says in plain(question.explanation)


def test_a_misspelt_clip_is_an_error(monkeypatch):
    monkeypatch.setitem(QUESTIONS, "Rigde", QUESTIONS["Ridge"])
    with pytest.raises(LookupError, match=r"Rigde.*Ridge"):
        review(["OneDot"])


def test_every_question_that_is_written_belongs_to_a_clip():
    names = [f"{questions.__name__}.{each.name}" for each in iter_modules(questions.__path__)]
    written = {
        function
        for module in map(import_module, names)
        for name, function in getmembers(module, isgeneratorfunction)
        if function.__module__ == module.__name__ and not name.startswith("_")
    }
    assert written == set(QUESTIONS.values())
