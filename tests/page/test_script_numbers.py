"""The script writes numbers as core does."""

import random
from fractions import Fraction

from costbowl.core.text.marks import ENGLISH, marks_of
from costbowl.core.text.numbers import Format
from costbowl.publish.page.playgrounds import number_punctuation
from costbowl.publish.page.rendering import script

from support.browser import in_the_browser

pytestmark = in_the_browser

VECTORS = [
    (Format(-2), "2.675", "≈ 2.68"),
    (Format(-2), "-2.675", "≈ −2.68"),
    (Format(-2), "-0.004", "≈ 0.00"),
    (Format(-4), "0", "= 0.0000"),
    (Format(-4), "3e-33", "≈ 0.0000"),
    (Format(-4), "41/20", "= 2.0500"),
    (Format(0), "2018", "= 2018"),
    (Format(-1), "9999.96", "≈ 10,000.0"),
    (Format(0), "-188463922.36", "≈ −188,463,922"),
    (Format(-4), "1234567890123", "≈ 1.2346 × 10¹²"),
    (Format(-9, 5, True), "0.0000999996", "≈ 1.00000 × 10⁻⁴"),
    (Format(-9, 5, True), "1e-12", "≈ 0"),
    (Format(3, 5, True), "12500000", "= 1.2500 × 10⁷"),
]


def in_core(write, value):
    return f"{write.relation(value)} {write.fixed(value)}"


def in_script(tab, cases, marks=ENGLISH):
    stated = "([write, value]) => new Format(write, marks).stated(Rational.of(value))"
    return tab.evaluate(
        f"([cases, marks]) => {{ {script('maths/numbers')}; return cases.map({stated}); }}",
        [[[vars(write), str(value)] for write, value in cases], number_punctuation(marks)],
    )


def test_both_write_the_vectors(tab):
    cases, texts = (
        [(write, Fraction(value)) for write, value, _ in VECTORS],
        [v[2] for v in VECTORS],
    )
    assert [in_core(*case) for case in cases] == texts
    assert in_script(tab, cases) == texts


def test_they_agree_at_any_size(tab):
    chance, cases = random.Random(0), []
    for _ in range(1500):
        size = Fraction(10) ** chance.randint(-12, 14)
        share = Fraction(
            chance.randint(-(10**6), 10**6), chance.choice((1, 3, 10**3, 10**5, 10**9))
        )
        cases.append((Format.significant(size, chance.randint(1, 8)), size * share))
    assert in_script(tab, cases) == [in_core(*case) for case in cases]


def test_the_marks_are_the_languages(tab):
    texts = {"de": "= 1.234.567,50", "fr": "= 1\u202f234\u202f567,50", "hi": "= 12,34,567.50"}
    for language, text in texts.items():
        assert in_script(tab, [(Format(-2), Fraction("1234567.5"))], marks_of(language)) == [text]
