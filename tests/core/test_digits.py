from fractions import Fraction as F

import pytest

from costbowl.core.errors import InputError
from costbowl.core.framing.view import view_of
from costbowl.core.text.handwork import Result
from costbowl.core.text.markup import Dialect
from costbowl.core.text.speech import spoken
from costbowl.core.text.wording import roughly
from costbowl.publish.fit_report import fit_as_text

from support import oracle
from support.family import FAMILY, ONE_X, lesson_of, rows_of
from support.screen import numbers

BETA = 'notation = "beta"'


def best_line(data, settings="", **how):
    lesson = lesson_of(data, settings)
    view = view_of(lesson)
    equation = view.digits.equation(view.cost.bottom, **how)
    return lesson.style.dialect().plain(f"{equation}; @J {view.digits.cost.eq(view.cost.least)}")


@pytest.mark.parametrize(
    ("settings", "text"),
    [
        ("", "ŷ ≈ 1.14x + 1.05; J ≈ 0.446"),
        ("digits = 2", "ŷ ≈ 1.14x + 1.1; J ≈ 0.45"),
        ("digits = 5", "ŷ ≈ 1.1429x + 1.0530; J ≈ 0.44635"),
    ],
)
def test_the_digits_key_sets_the_significant_digits(settings, text):
    assert best_line("builtin", settings) == text


@pytest.mark.parametrize("data", [name for name in FAMILY if name not in ONE_X])
def test_the_line_as_shown_predicts_to_within_two_in_the_last_digit(data):
    rows, digits = rows_of(data), view_of(lesson_of(data)).digits
    w, b = oracle.fit(rows)
    (shown_w,), (shown_b,) = numbers(digits.w.eq(w)), numbers(digits.b.eq(b))
    assert shown_w.is_true_of(w)
    assert shown_b.is_true_of(b)
    for x, _ in (min(rows), max(rows)):
        miss = (shown_w.value - w) * x + shown_b.value - b
        assert abs(miss) <= 2 * digits.y.step(w * x + b)


def test_a_large_value_is_rounded_too_but_a_year_is_not():
    digits = view_of(lesson_of("builtin")).digits
    written = [digits.eq(F(value)) for value in ("265432.1", "1948", "0.49204", "0")]
    assert written == ["≈ 265,000", "= 1948", "≈ 0.492", "= 0"]


@pytest.mark.parametrize(
    ("value", "text"),
    [
        ("2.5706", "about 2.6"),
        ("2.5", "2.5"),
        ("-9449.96", "about −9400"),
        ("0", "0"),
        ("9.97", "about 10"),
        ("0.0000114288", "about 1.1 × 10⁻⁵"),
        ("188463922", "about 1.9 × 10⁸"),
    ],
)
def test_a_caption_rounds_harder(value, text):
    assert Dialect().plain(roughly(F(value))) == text


def test_a_result_is_exact_only_while_it_is_short():
    results = [Result.of(value, 3) for value in (F(11, 30), F("12.25"), F("532.365"))]
    assert [result.shown for result in results] == [F("0.367"), F("12.25"), F(532)]


@pytest.mark.parametrize(
    ("settings", "text"),
    [
        ("", "wx + b; SSE SST s"),
        ('notation = "theta"', "θ₀ + θ₁x; SSE SST s"),
        (BETA, "β̂₀ + β̂₁x; RSS TSS RSE"),
        (BETA + '\nsymbols = { cost = "RSS" }', "β̂₀ + β̂₁x; SSE SST s"),
    ],
)
def test_fitted_values_and_sums_of_squares_follow_the_notation(settings, text):
    assert lesson_of("builtin", settings).style.dialect().plain("@modelfit; @RSS @TSS @RSE") == text


def test_hats_are_spoken_and_stand_in_the_equation():
    assert spoken("@wfit, @RSS", Dialect("beta")) == "beta one hat, R S S"
    assert best_line("builtin", BETA, fitted=True).startswith("ŷ = β̂₀ + β̂₁x ≈ 1.05 + 1.14x")


def test_the_report_has_the_lessons_symbols_and_more_digits():
    report = fit_as_text(lesson_of("builtin", BETA + '\nsymbols = { cost = "L" }'))
    for part in ("β̂₁ ≈ 1.1429", "L ≈ 0.4464", "RSE ≈ 1.1179", "SE(β̂₁)"):
        assert part in report


def test_a_story_stays_text():
    assert not lesson_of("builtin").style.story
    story = lesson_of("builtin", "story = 'We paid $5  or $6 @w [[{x}'").style.story
    assert Dialect().plain(story) == "We paid $5 or $6 @w [[{x}"


@pytest.mark.parametrize(
    ("settings", "says"),
    [
        ("digits = 1", "from 2 to 8"),
        ("digits = 3.5", "whole"),
        (f"story = '{'a' * 131}'", "Shorten"),
    ],
)
def test_a_bad_digits_or_story_names_its_cure(settings, says):
    with pytest.raises(InputError, match=says):
        lesson_of("builtin", settings)


def test_a_thousand_rows_are_drawn_before_any_are_left_out():
    for count in (392, 1000, 1001):
        table = "x,y\n" + "".join(f"{row},{row % 7}\n" for row in range(count))
        assert len(view_of(lesson_of(table)).points) == min(count, 1000)
