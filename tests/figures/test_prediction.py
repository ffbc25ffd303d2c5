import re

import numpy as np
import pytest

from support import oracle
from support.family import ONE_X, SETTINGS, rows_of
from support.screen import family, numbers, play, stated, texts_of

CLIP = "Prediction"
with_a_line = family(without=ONE_X)
CURVE = "x,y\n" + "".join(f"{x},{x * x}\n" for x in range(1, 12))


def beat_with(screen, words):
    (beat,) = [index for index, caption in enumerate(screen.captions) if words in caption]
    return beat


def said(screen, words):
    """The caption that has these words, without the figures in the columns' names."""
    return re.sub(r"\(.*?\)", "", screen.captions[beat_with(screen, words)])


def test_builtin_lesson_reads_the_published_line():
    text = play(CLIP).text
    assert "ŷ ≈ 1.1429x + 1.0530" in text
    assert "Where x is higher by 1, the predicted y is higher by ≈ 1.143" in text
    assert "typically by ≈ 1.12" in text


@family(without=(*ONE_X, "constant_y"))
def test_step_rises_by_the_slope_times_its_run(data):
    screen, (w, _) = play(CLIP, data), oracle.fit(rows_of(data))
    caption = said(screen, "the predicted")
    run, rise = numbers(caption)
    assert rise.is_true_of(abs(w) * run.value)
    assert re.findall("higher|lower", caption) == ["higher", "higher" if w > 0 else "lower"]
    (signed,) = stated("× w", screen.text)
    assert signed.is_true_of(w * run.value)


@with_a_line
def test_predictions_are_true_and_can_be_redone(data):
    screen, (w, b) = play(CLIP, data), oracle.fit(rows_of(data))
    xs = [x for x, _ in rows_of(data)]
    for words, is_inside in (("the line predicts", True), ("extrapolation", False)):
        beat = beat_with(screen, words)
        texts = [text for text in texts_of(screen.beat_ends[beat]) if numbers(text)]
        first = max(index for index, text in enumerate(texts) if text.startswith("x = "))
        last = max(index for index, text in enumerate(texts) if text.startswith("ŷ "))
        given, working, result = texts[first], " ".join(texts[first + 1 : last]), texts[last]
        x, y = numbers(given)[0].value, numbers(result)[0]
        slope, factor, size = numbers(working)
        intercept = size.value * (-1 if " − " in working else 1)
        assert factor.value == x
        assert y.is_true_of(w * x + b, among=max(abs(y) for _, y in rows_of(data)))
        assert abs(slope.value * x + intercept - y.value) <= y.step / 2
        assert (min(xs) <= x <= max(xs)) == is_inside
        assert is_inside or x - max(xs) >= (max(xs) - min(xs)) * 0.9


@with_a_line
def test_intercept_is_judged_by_where_zero_lies(data):
    screen, xs = play(CLIP, data), [x for x, _ in rows_of(data)]
    beat = beat_with(screen, "The intercept")
    (b,) = stated("b", screen.captions[beat])
    assert b.is_true_of(oracle.fit(rows_of(data))[1])
    assert any(mark.kind == "intercept" for mark in screen.beat_ends[beat].marks)
    beyond = max(min(xs), -max(xs)) / (max(xs) - min(xs))
    verdict = "within" if beyond <= 0 else "just outside" if beyond <= 0.25 else "far from"
    assert f"0 is {verdict}" in screen.captions[beat + 1]


@pytest.mark.parametrize("data", ["builtin", "years"])
def test_typical_miss_is_the_residual_standard_deviation(data):
    xs, ys = np.array(rows_of(data), float).T
    misses = ys - np.polyval(np.polyfit(xs, ys, 1), xs)
    (miss,) = numbers(said(play(CLIP, data), "typically"))
    assert miss.is_near(misses.std(ddof=2))


@pytest.mark.parametrize(
    ("data", "words"),
    [
        ("two_rows", "Two dots always fit"),
        ("perfect", "no scatter"),
        ("constant_y", "Its slope is 0"),
        ("x,y\n1,2\n1,3\n1,5\n4,9\n", "rests on one dot"),
        ("outlier", "strays"),
        (CURVE, "suggest a curve"),
    ],
)
def test_awkward_data_gets_its_own_words(data, words):
    captions = " ".join(play(CLIP, data).captions)
    assert words in captions
    assert "typically" not in captions


def test_captions_use_the_names_and_units():
    caption = " ".join(play(CLIP, "prices").captions)
    assert re.search(
        r"Area \(sq ft\) is higher by 500, the predicted Price \(\$\) is higher", caption
    )


@pytest.mark.sweep
@pytest.mark.parametrize("settings", sorted(set(SETTINGS) - {"made_up"}))
def test_no_convention_changes_a_prediction(settings):
    w, b = oracle.fit(rows_of("builtin"))
    screen = play(CLIP, "builtin", SETTINGS[settings])
    x, y = numbers(said(screen, "the line predicts"))
    assert y.is_true_of(w * x.value + b)
