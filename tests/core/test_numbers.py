from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction as F

import pytest
from hypothesis import given
from hypothesis import strategies as st

from costbowl.core.framing.scale import Scale
from costbowl.core.maths.rounding import roundest_between
from costbowl.core.text.markup import Dialect, literal
from costbowl.core.text.numbers import Format, written
from costbowl.core.text.speech import spoken

from support.screen import numbers

decimals = st.builds(
    lambda digits, power: F(digits) * F(10) ** power,
    st.integers(-(10**7), 10**7),
    st.integers(-12, 9),
)


@pytest.mark.parametrize(
    ("value", "text"),
    [
        ("2.675", "≈ 2.68"),
        ("-2.675", "≈ −2.68"),
        ("-0.001", "≈ 0.00"),
        ("1.2", "= 1.2"),
        ("2018", "= 2018"),
    ],
)
def test_rounding_and_relation(value, text):
    assert Format(-2).eq(F(value)) == text


def test_digits_follow_the_size():
    assert Format.significant(F("188463922.36"))(F("188463922.36")) == "1.8846 × 10⁸"
    assert Format.significant(F("0.0000114288"))(F("0.0000114288")) == "1.1429 × 10⁻⁵"
    assert Format.significant(F(71270))(F("71270.49")) == "71,270"
    assert (Format(-2).term(F("-1.55")), Format(-2).factor(F("-1.55"))) == ("− 1.55", "(−1.55)")


@given(st.integers(-(10**8), 10**8), st.integers(0, 4))
def test_rounding_is_decimals_half_up(millionths, places):
    expected = Decimal(millionths).scaleb(-6).quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP)
    assert numbers(Format(-places).fixed(F(millionths, 10**6)))[0].value == F(expected)


@given(decimals, decimals, st.integers(3, 8))
def test_any_value_reads_back_as_its_own_rounding(value, size, digits):
    write = Format.significant(size, digits)
    (shown,) = numbers(write.fixed(value))
    assert (
        shown.is_true_of(value, among=size) if shown.value else abs(value) < F(10) ** write.last / 2
    )
    assert numbers(written(value))[0].value == value


@given(st.lists(decimals, min_size=1, max_size=4))
def test_ticks_are_distinct_true_and_around_the_values(values):
    scale = Scale.around(values)
    assert scale.low <= min(values) <= max(values) <= scale.high
    assert 2 <= len(set(scale.labels)) == len(scale.ticks) <= 9
    assert [
        numbers(label)[0].value * F(10) ** scale.exponent for label in scale.labels
    ] == scale.ticks


def test_roundest_number_in_a_range():
    assert roundest_between(F(1943), F(1961)) == 1950
    assert roundest_between(F("0.68"), F("1.02")) == 1


@given(st.text())
def test_a_literal_is_only_ever_its_text(text):
    assert Dialect().plain(literal(text)) == " ".join(text.split())


@pytest.mark.parametrize(
    ("markup", "words"),
    [
        ("@xbar ≈ −1.55.", "x bar is about minus one point five five."),
        ("@w = 12,050, @b = 0", "theta one equals twelve thousand fifty, theta zero equals zero"),
        ("@model", "theta zero plus theta one times x"),
        ("Σ(@x − @xbar)²", "the sum of x minus x bar, all squared"),
        ("1.2 × 10⁻⁵", "one point two times ten to the minus five"),
    ],
)
def test_spoken_form(markup, words):
    assert spoken(markup, Dialect("theta")) == words
