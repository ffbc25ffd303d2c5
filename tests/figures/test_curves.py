import re
from fractions import Fraction

import numpy as np
import pytest
from scipy.stats import f as f_distribution

from costbowl.core.facts.curves import facts

from support import oracle
from support.family import REFUSED, STORIES, lesson_of, rows_of
from support.screen import conventions, family, numbers, play, stated, texts_of

CLIP = "Curves"


def parabola(rows):
    """The weights from the constant up, by Cramer's rule on the normal equations."""

    def determinant(m):
        return sum(
            m[0][i] * (m[1][i - 2] * m[2][i - 1] - m[1][i - 1] * m[2][i - 2]) for i in range(3)
        )

    left = [[sum(x ** (i + j) for x, _ in rows) for i in range(3)] for j in range(3)]
    right = [sum(x**i * y for x, y in rows) for i in range(3)]
    return [determinant([*left[:k], right, *left[k + 1 :]]) / determinant(left) for k in range(3)]


def predict(weights, x):
    return sum(weight * x**k for k, weight in enumerate(weights))


def squares(rows):
    """About the mean, the line and the parabola."""
    mean, weights = oracle.mean(y for _, y in rows), parabola(rows)
    left = sum((predict(weights, x) - y) ** 2 for x, y in rows)
    return sum((y - mean) ** 2 for _, y in rows), oracle.least_cost(rows, "sse"), left


def path_of(shot, kind):
    (mark,) = (mark for mark in shot.marks if mark.kind == kind)
    return np.frombuffer(b"".join(mark.paths)).reshape(-1, 2)


def r_squared_readouts(shot):
    return [shown for text in texts_of(shot) if ": R²" in text for shown in stated("R²", text)]


@conventions()
def test_builtin_figures_are_the_published_ones_under_any_convention(settings):
    figures = facts(lesson_of("builtin", settings)).figures
    assert {key: round(float(each), 4) for key, each in figures.items()} == {
        "r2_line": 0.492,
        "r2_curve": 0.498,
    }
    shot = play(CLIP, "builtin", settings).end_of("verdict")
    assert "≈ −0.172x² + 1.74x + 0.656" in texts_of(shot)


@family(without=REFUSED[CLIP], also=["levelling_off"])
def test_r_squared_the_gain_and_the_answer_are_the_oracle_s(data):
    screen, (total, line, curve) = play(CLIP, data), squares(rows_of(data))
    expected = [1 - line / total, 1 - curve / total]
    assert [*facts(lesson_of(data)).figures.values()] == expected
    shown = r_squared_readouts(screen.end_of("verdict"))
    assert all(each.is_true_of(value) for each, value in zip(shown, expected, strict=True))
    verdict = screen.cue("verdict").caption
    assert ("line itself" in verdict) == (line == curve)
    if "barely" in verdict:
        assert 0 < expected[1] - expected[0] <= 0.03
    # The cost has one bottom, as the three inputs are independent.
    assert len({x for x, _ in rows_of(data)}) >= 3
    assert "bowl" in screen.right_choice


@family(without=REFUSED[CLIP], also=["levelling_off"])
def test_a_prediction_can_be_redone_from_the_equation(data):
    screen, rows = play(CLIP, data), rows_of(data)
    (equation,) = (
        text for text in texts_of(screen.end_of("verdict")) if text[0] in "=≈" and "x²" in text
    )
    shown = [each.value for each in numbers(re.sub(r"− ?\(?", "−", equation))][::-1]
    reach = max(y for _, y in rows) - min(y for _, y in rows)
    for x, _ in (rows[0], rows[len(rows) // 2], rows[-1]):
        assert abs(predict(shown, x) - predict(parabola(rows), x)) <= reach / 100


@pytest.mark.parametrize("data", ["builtin", "years", "levelling_off", "timestamps"])
def test_the_drawn_curve_is_numpy_s(data):
    shot = play(CLIP, data).end_of("verdict")
    dots = np.vstack(
        [np.frombuffer(m.centres).reshape(-1, 2) for m in shot.marks if m.kind == "dot"]
    )
    (curve,) = (mark for mark in shot.marks if mark.kind == "curve" and mark.width == 5)
    xs, ys = np.frombuffer(b"".join(curve.paths)).reshape(-1, 2).T
    assert ys == pytest.approx(np.polynomial.Polynomial.fit(*dots.T, 2)(xs), abs=0.01)


@pytest.mark.parametrize(
    ("data", "says"),
    [
        ("builtin", "next to nothing"),
        ("levelling_off", "worth having"),
        pytest.param(STORIES["curve"], "worth having", id="curve"),
        ("three_rows", "could be luck"),
        ("prices", "luck|nothing"),
        ("outlier_x", "one unusual dot"),
        ("perfect", "buys nothing"),
        ("pass_or_fail", "only two values"),
    ],
)
def test_the_verdict_is_what_happened(data, says):
    assert re.search(says, play(CLIP, data).cue("verdict").caption)
    if says == "worth having":
        (_, line, curve), freedom = squares(rows_of(data)), len(rows_of(data)) - 3
        assert f_distribution.sf(float((line - curve) / curve * freedom), 1, freedom) < 0.01


def test_dots_that_curve_are_not_moved():
    assert play(CLIP, "levelling_off").index_of("suppose") is None


def test_the_supposed_dots_gain_what_their_read_outs_show():
    shot = play(CLIP, "builtin").end_of("suppose")
    dots = np.vstack(
        [np.frombuffer(m.centres).reshape(-1, 2) for m in shot.marks if m.kind == "dot"]
    )
    total, line, curve = squares([tuple(map(Fraction, dot)) for dot in dots.tolist()])
    for shown, left in zip(r_squared_readouts(shot), (line, curve), strict=True):
        assert shown.is_near(float(1 - left / total))
    assert curve < line / 2


@pytest.mark.parametrize("data", ["builtin", "years", "levelling_off"])
def test_one_dot_s_error_is_straight_and_the_dots_bowls_average_to_the_oracle_s(data):
    screen, rows, found = play(CLIP, data), rows_of(data), facts(lesson_of(data))
    b, w, _ = parabola(rows)
    for bend in found.held.bends:
        errors = [predict((b, w, bend), x) - y for x, y in rows]
        assert found.held.error(found.dot, bend) == errors[rows.index(found.dot)]
        assert found.held.mean_square(bend) == oracle.mean(error**2 for error in errors)
    for beat, degree in (("why", 1), ("squaring", 2), ("still_linear", 1)):
        xs, ys = path_of(screen.end_of(beat), "error").T
        assert ys == pytest.approx(np.polynomial.Polynomial.fit(xs, ys, degree)(xs), abs=0.01)
    shot, x = screen.end_of("fixed"), found.dot.x
    (square,) = (text for text in texts_of(shot) if text.startswith("x² "))
    assert numbers(square)[-1].is_true_of(x * x)


def per_pixel(shot, axis, right_of):
    """What a pixel is worth along an axis of the right-hand chart, going by its tick labels."""
    ticks = [m for m in shot.words if m.kind.startswith("tick") and m.bounds.left > right_of]
    lowest = max(mark.bounds.middle[1] for mark in ticks)
    ticks = [mark for mark in ticks if (lowest - mark.bounds.middle[1] > 10) == axis]
    values = [float(numbers(mark.layout.text)[0].value) for mark in ticks]
    return np.polyfit([mark.bounds.middle[axis] for mark in ticks], values, 1)[0]


@pytest.mark.parametrize("beat", ["why", "still_linear"])
@pytest.mark.parametrize(("data", "x"), [("builtin", 3), ("levelling_off", None)])
def test_the_drawn_error_rises_by_x_squared_for_each_unit_of_bend(data, x, beat):
    shot, x = play(CLIP, data).end_of(beat), x or max(x for x, _ in rows_of(data))
    xs, ys = path_of(shot, "error").T
    across, up = (per_pixel(shot, axis, xs.min() - 180) for axis in (0, 1))
    assert np.polyfit(xs * across, ys * up, 1)[0] == pytest.approx(float(x * x), rel=0.02)


def test_the_drawn_curve_keeps_its_w_and_b_while_the_error_is_traced():
    shot, rows = play(CLIP, "builtin").end_of("why"), np.array(rows_of("builtin"), float)
    dots = np.vstack(
        [np.frombuffer(m.centres).reshape(-1, 2) for m in shot.marks if m.kind == "dot"]
    )
    path = path_of(shot, "curve")
    xs, ys = (np.polyval(np.polyfit(dots[:, k], rows[:, k], 1), path[:, k]) for k in (0, 1))
    (bend, w, b), best = np.polyfit(xs, ys, 2), np.polyfit(*rows.T, 2)
    assert [w, b] == pytest.approx(best[1:], abs=0.001)
    assert bend > best[0] + 0.1
