import pickle
from math import exp, prod

import numpy as np
import pytest

from costbowl.core.facts.overfitting import facts
from costbowl.core.maths.statistics.cross_validation import Split

from support.audit import clip_faults
from support.family import ONE_X, lesson_of, rows_of
from support.screen import conventions, numbers, play, readout, stated, texts_of
from support.teaching import teaching_faults

CLIP = "Overfitting"
SMOOTH = "x,y\n" + "".join(f"{x},{exp(x / 3):.9f}\n" for x in range(8))
TIED = "x,y\n1,2\n2,3\n2,4.5\n3,3.5\n4,6\n5,5\n6,7.5\n6,6.5\n"
TEN = "x,y\n" + "".join(f"{x},{50 * x + x * x % 7}\n" for x in range(10))
TIGHT = "x,y\n" + "".join(f"{x},{x * x + x * x % 7}\n" for x in range(40))
SWEPT = [pytest.param(name, marks=pytest.mark.sweep) for name in ("rows_200", "rows_10000", "tiny")]
own_dots = pytest.mark.parametrize(
    "data",
    ["builtin", "years", "prices", "levelling_off", pytest.param(TIED, id="tied"), *SWEPT],
)


def error(training, test, degree):
    curve = np.polynomial.Polynomial.fit(*np.array(training, float).T, degree)
    xs, ys = np.array(test, float).T
    return np.mean((curve(xs) - ys) ** 2)


def without(rows, taken):
    rest = list(rows)
    for row in taken:
        rest.remove(row)
    return rest


def unseen_error(rows, training, degree):
    if len(rows) > 10:
        return error(training, without(rows, training), degree)
    return np.mean([error(without(rows, [row]), [row], degree) for row in rows])


def centres(shot, kind):
    found = [np.frombuffer(mark.centres) for mark in shot.marks if mark.kind == kind]
    return np.concatenate(found).reshape(-1, 2)


def degrees(shot):
    """The degree over each plot, from the left."""
    return [int(text.split()[1]) for text in texts_of(shot) if text.startswith("degree ")]


def errors_shown(shot):
    return [shown for text in texts_of(shot) for shown in stated("test error", text)]


@conventions()
def test_builtin_figures_are_the_published_ones_under_any_convention(settings):
    found = facts(lesson_of("builtin", settings))
    test, (first, *_) = found.validation.test_errors, found.validation.tests
    every_row = Split(found.view.points, first.whole)
    assert [f"{float(every_row.training_error(degree)):.4f}" for degree in range(1, 7)] == [
        *("0.8927", "0.8823", "0.5080", "0.5070", "0.4576", "0.0000")
    ]
    assert [f"{float(each):.4g}" for each in test.values()] == [
        *("1.697", "4.675", "1.423", "26.36", "7289")
    ]
    assert found.figures == {"best_degree": 3}
    assert "luck" in play(CLIP, "builtin", settings).cue("verdict").caption


@own_dots
def test_each_degree_s_errors_the_verdict_and_the_answer_are_numpy_s(data):
    screen, rows = play(CLIP, data), rows_of(data)
    training, errors = facts(lesson_of(data)).validation.fit.training, {}
    tracing = screen.index_of("each_degree")
    for shot in (s for s in screen.shots if s.beat == tracing and errors_shown(s)):
        for degree, shown in zip(degrees(shot), errors_shown(shot), strict=False):
            errors[degree] = unseen_error(rows, training, degree)
            assert shown.is_near(errors[degree])
    cells = [numbers(m.layout.text) for m in screen.end_of("verdict").words if m.kind == "cell"][3:]
    for (degree,), (fitted,), (unseen,) in zip(cells[::3], cells[1::3], cells[2::3], strict=True):
        degree = int(degree.value)
        errors[degree] = unseen_error(rows, training, degree)
        assert unseen.is_near(errors[degree])
        assert fitted.is_near(error(training, training, degree) * (degree < len(training) - 1))
    for shot in (s for s in screen.shots if readout(s, "training error")):
        (degree,), shown = degrees(shot), readout(shot, "training error")
        assert shown.is_near(error(training, training, degree)) or degree == len(training) - 1
    assert sorted(errors) == [*range(1, len(errors) + 1)]
    best = min(errors, key=errors.get)
    assert facts(lesson_of(data)).figures == {"best_degree": best}
    assert numbers(screen.cue("verdict").caption)[0].value == best < max(errors)
    assert screen.right_choice.startswith("No")


FAR_APART = "x,y\n1,2.1\n2,2.9\n3,4.2\n4,4.8\n4000,6.3\n9000,7\n"


@pytest.mark.parametrize("data", ["builtin", "years", "prices", "timestamps", FAR_APART])
def test_the_drawn_curve_of_the_top_degree_hits_every_training_dot(data):
    screen = play(CLIP, data)
    shot = screen.end_of("top")
    (curve,) = (mark for mark in shot.marks if mark.kind == "curve")
    path = np.frombuffer(b"".join(curve.paths)).reshape(-1, 2)
    assert all(np.hypot(*(path - dot).T).min() < 0.01 for dot in centres(shot, "dot"))
    assert "every dot" in screen.cue("top").caption
    assert readout(shot, "training error").value == 0


def test_dots_that_share_an_x_are_not_said_to_be_hit():
    assert "every dot" not in play(CLIP, TIED).cue("top").caption


@pytest.mark.parametrize("data", ["builtin", "prices"])
def test_the_hidden_dot_s_miss_is_lagrange_s(data):
    rows = rows_of(data)
    screen, found = play(CLIP, data), facts(lesson_of(data))

    def miss(x, y):
        rest = without(rows, [(x, y)])
        return abs(y - sum(b * prod((x - c) / (a - c) for c, _ in rest if c != a) for a, b in rest))

    (said,) = numbers(screen.cue("unseen").caption)
    assert said.is_true_of(miss(*rows[found.hidden_row]))
    assert numbers(screen.cue("worst").caption)[1].is_true_of(max(miss(*row) for row in rows))


@own_dots
@pytest.mark.parametrize("beat", ["simpler", "overfitting"])
def test_side_by_side_the_simpler_curve_misses_by_less(data, beat):
    shot, rows, found = play(CLIP, data).end_of(beat), rows_of(data), facts(lesson_of(data))
    training = found.validation.fit.training
    expected = [error(training, without(rows, training), degree) for degree in degrees(shot)]
    shown = errors_shown(shot)
    if found.validation.leaves_one_out:
        shown = [numbers(text)[0] for text in texts_of(shot) if text.startswith("miss:")]
        expected = np.sqrt(expected).tolist()
    assert all(each.is_near(value) for each, value in zip(shown, expected, strict=True))
    assert expected[1] < expected[0]


def test_bends_too_small_to_see_are_magnified_by_as_much_as_is_said():
    screen = play(CLIP, TIGHT)

    def gaps(beat):
        shot = screen.end_of(beat)
        paths = (b"".join(mark.paths) for mark in shot.marks if mark.kind == "curve")
        curves = [np.frombuffer(path).reshape(-1, 2).T for path in paths]
        xs = centres(shot, "test dot")[:, 0].reshape(2, -1)[:, 3:-3]
        closest, simpler = (np.interp(at, *curve) for at, curve in zip(xs, curves, strict=True))
        return closest - simpler

    (times,) = numbers(screen.cue("magnify").caption)
    assert gaps("overfitting") == pytest.approx(float(times.value) * gaps("simpler"), abs=0.01)
    assert play(CLIP, "levelling_off").index_of("magnify") is None


@pytest.mark.parametrize("data", [TEN, TIGHT], ids=["ten", "tight"])
def test_the_longest_tellings_pass_the_audits(data):
    screen = play(CLIP, data)
    assert not [*clip_faults(screen), *teaching_faults(screen)]


def test_more_rows_are_tested_on_the_rows_that_are_still_unseen():
    screen, rows = play(CLIP, "levelling_off"), rows_of("levelling_off")
    training = facts(lesson_of("levelling_off")).more.stages[-1].training
    count, degree = numbers(screen.cue("more").caption)
    shot, expected = screen.end_of("more"), unseen_error(rows, training, int(degree.value))
    unseen_before = len(centres(screen.end_of("unseen"), "test dot"))
    unseen = len(centres(shot, "test dot")) - unseen_before
    assert count.value == len(training) == len(rows) - unseen
    before, after = errors_shown(shot)
    assert after.is_near(expected)
    assert expected < before.value


def test_with_no_rows_to_spare_none_are_made_up():
    assert play(CLIP, "builtin").index_of("more") is None


@pytest.mark.parametrize("data", ["builtin", "levelling_off"])
def test_both_curves_are_refitted_to_the_nudged_dot(data):
    screen = play(CLIP, data)
    shot = screen.end_of("noise")
    dots = centres(shot, "dot")
    assert (dots != centres(screen.end_of("simpler"), "dot")).any(axis=1).sum() == 2
    curves = [mark for mark in shot.marks if mark.kind == "curve" and mark.width == 5]
    for curve, own, degree in zip(curves, np.split(dots, 2), degrees(shot), strict=True):
        xs, ys = np.frombuffer(b"".join(curve.paths)).reshape(-1, 2)[1:-1].T
        assert ys == pytest.approx(np.polynomial.Polynomial.fit(*own.T, degree)(xs), abs=0.5)


def test_the_top_degree_may_win():
    screen, rows = play(CLIP, SMOOTH), rows_of(SMOOTH)
    assert min(range(1, 7), key=lambda degree: unseen_error(rows, rows, degree)) == 6
    assert screen.right_choice.startswith("Yes")
    assert screen.index_of("overfitting") is screen.index_of("more") is None
    assert not [*clip_faults(screen), *teaching_faults(screen)]


@pytest.mark.parametrize("data", [*ONE_X, "three_rows", "perfect", "constant_y", "outlier_x"])
def test_rows_that_cannot_be_used_give_way_to_made_up_ones_and_to_no_figures(data):
    found = facts(lesson_of(data))
    assert found.own_view
    assert found.validation.overfits
    assert found.figures == {}


def test_the_facts_of_many_rows_are_small():
    assert len(pickle.dumps(facts(lesson_of("rows_10000")))) < 200_000


def test_a_pinned_training_row_is_fitted_and_drawn_though_the_sample_lacks_it():
    drawn = facts(lesson_of("rows_10000")).view.points
    x, y = row = next(each for each in rows_of("rows_10000")[5000:] if each not in drawn)
    pin = f"pinned.Overfitting.dot_5 = [{float(x)}, {float(y)}]"
    assert row in facts(lesson_of("rows_10000", pin)).validation.fit.training
    assert len(centres(play(CLIP, "rows_10000", pin).end_of("top"), "dot")) == 10
