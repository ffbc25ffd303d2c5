from fractions import Fraction

import pytest

from support import oracle
from support.family import ONE_X, SETTINGS, rows_of
from support.screen import family, numbers, play, readout, texts_of

CLIP = "Ridge"


def ridge(rows, penalty):
    """By Cramer's rule on the penalised normal equations."""
    count, (x, y) = len(rows), (sum(column) for column in zip(*rows, strict=True))
    xx, xy = sum(x * x for x, _ in rows) + penalty, sum(x * y for x, y in rows)
    determinant = count * xx - x * x
    return (count * xy - x * y) / determinant, (xx * y - x * xy) / determinant


def beat_with(screen, words):
    return next(index for index, caption in enumerate(screen.captions) if words in caption)


def check_read_outs(screen, rows):
    """From the lesson's own dots on, every beat ends on the ridge line of the λ shown."""
    w_name, b_name, cost_name = (screen.dialect.symbol(name).plain for name in ("w", "b", "J"))
    size, lines = max(abs(y) for _, y in rows), []
    for shot in screen.beat_ends[beat_with(screen, "Now our own") :]:
        penalty = readout(shot, "λ")
        w, b = ridge(rows, penalty.value)
        squares = oracle.cost(rows, w, b, "sse") + penalty.value * w**2
        assert penalty.relation == "="
        assert readout(shot, w_name).is_true_of(w)
        assert readout(shot, b_name).is_true_of(b, among=size)
        assert readout(shot, cost_name).is_true_of(oracle.cost(rows, w, b, screen.cost))
        penalised = readout(shot, f"{cost_name} _(λ)")
        assert penalised.is_true_of(squares / oracle.divisor(rows, screen.cost))
        lines.append((penalty.value, w))
    return dict(lines)


def test_builtin_lesson_shows_the_published_lines():
    text = play(CLIP).text
    assert all(f in text for f in ("w ≈ 0.9400", "b ≈ 1.4239", "w ≈ 0.5497", "b ≈ 2.1376"))


@family(without=ONE_X)
def test_line_is_the_ridge_line_of_each_penalty(data):
    slopes = check_read_outs(play(CLIP, data), rows_of(data))
    assert len(slopes) == (2 if data == "constant_y" else 3)
    assert 0 in slopes


@pytest.mark.sweep
@pytest.mark.parametrize("settings", sorted(set(SETTINGS) - {"made_up"}))
def test_penalty_joins_the_squares_under_every_convention(settings):
    slopes = check_read_outs(play(CLIP, "builtin", SETTINGS[settings]), rows_of("builtin"))
    assert list(slopes) == [0, 1, 5]


@family(without=ONE_X)
def test_slope_formula_can_be_redone(data):
    screen, rows = play(CLIP, data), rows_of(data)
    sums, result = [text for text in texts_of(screen.shots[-1]) if text[0] in "=≈"]
    (above, below, penalty), (w,) = numbers(sums), numbers(result)
    assert below.follows(oracle.spread(rows))
    assert above.follows(oracle.fit(rows)[0] * oracle.spread(rows))
    assert w.follows(ridge(rows, penalty.value)[0])
    assert abs(above.value / (below.value + penalty.value) - w.value) <= w.step / 2


@family()
def test_penalty_breaks_the_tie_in_favour_of_the_flat_line(data):
    screen = play(CLIP, data)
    tied = [shot for shot in screen.shots if shot.beat == beat_with(screen, "lines tie")]
    (least,) = {readout(shot, "J").value for shot in tied}
    assert len({readout(shot, "w").value for shot in tied}) > 1
    steep, flat = (screen.beat_ends[beat_with(screen, words)] for words in ("closes", "broken"))
    w, penalty, cost = (readout(steep, name) for name in ("w", "λ", "J _(λ)"))
    assert abs(cost.value - least - penalty.value * w.value**2 / 6) <= cost.step
    assert cost.value > least == readout(steep, "J").value
    assert (readout(flat, "w").value, readout(flat, "J").value) == (Fraction(0), least)
    assert any(mark.kind == "star" for mark in flat.marks)


@pytest.mark.parametrize(
    ("data", "words"), [("equal_x", "all share one x too"), ("constant_y", "flat already")]
)
def test_a_line_that_cannot_flatten_is_not_said_to(data, words):
    captions = " ".join(play(CLIP, data).captions)
    assert words in captions
    assert "flattens" not in captions
    assert "less closely" not in captions
