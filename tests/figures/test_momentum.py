import numpy as np
import pytest

from costbowl.core.facts.momentum import facts

from support import oracle
from support.audit import clip_faults
from support.family import ONE_X, lesson_of
from support.screen import conventions, family, numbers, play, stated, texts_of

CLIP = "Momentum"


def oracle_runs(screen, settings=""):
    """The plain run and the heavy one, each as the arguments of `oracle.descend`."""
    start = facts(lesson_of(screen.data, settings)).plain[0]
    rate, beta = (stated(name, screen.text)[0].value for name in "αβ")
    common = {"rows": screen.rows, "w": start.w, "b": start.b, "rate": rate, "kind": screen.cost}
    return common, {**common, "momentum": beta}


def parts_of(run, steps):
    """Each step's parts along the valley and across it, by numpy's eigenvectors."""
    inputs = np.array([(x, 1) for x, _ in run["rows"]], float)
    return (
        np.diff(oracle.descend(**run, steps=steps), axis=0) @ np.linalg.eigh(inputs.T @ inputs)[1]
    )


def check_the_counts(screen, settings=""):
    plain, heavy = (
        oracle.steps_to_converge(**run, most=1000) for run in oracle_runs(screen, settings)
    )
    assert [each.value for each in numbers(screen.cue("counts").caption)] == [heavy, plain]
    finished = [text for text in texts_of(screen.end_of("point")) if text.startswith("converged")]
    assert [numbers(text)[0].value for text in finished] == [plain, heavy]
    assert 2 * heavy < plain


@family(without=ONE_X)
def test_the_counts_are_the_oracles_and_momentum_wins_clearly(data):
    check_the_counts(play(CLIP, data))


@conventions()
def test_they_follow_the_convention(settings):
    check_the_counts(play(CLIP, "builtin", settings), settings)


@family()
def test_plain_descent_zigzags_and_momentum_calms_it(data):
    screen = play(CLIP, data)
    plain, heavy = (parts_of(run, 16)[:, 1] for run in oracle_runs(screen))
    assert (plain[1:] / plain[:-1]).max() < -0.89
    assert np.abs(heavy[8:]).sum() < np.abs(plain[8:]).sum() / 2
    assert screen.right_choice == "Calm it down"


def lengths(shot, kind):
    """Of the arrows of this kind, each of which is a shaft and a head."""
    boxes = [mark.bounds for mark in shot.marks if mark.kind == kind]
    wholes = (
        type(shaft).joining([shaft, head])
        for shaft, head in zip(boxes[::2], boxes[1::2], strict=True)
    )
    return np.array([max(box.width, box.height) - 3 for box in wholes])


@family(without=ONE_X)
def test_the_close_ups_add_a_share_of_the_first_step_to_a_plain_one(data):
    screen = play(CLIP, data)
    plain, heavy = oracle_runs(screen)
    (first, usual), whole = parts_of(plain, 2), parts_of(heavy, 2)[1]
    shown = screen.end_of("agreed")
    for index, axis in enumerate((1, 0)):
        arrows = np.array([*lengths(shown, "part")[2 * index :][:2], lengths(shown, "sum")[index]])
        expected = np.abs([float(heavy["momentum"]) * first[axis], usual[axis], whole[axis]])
        assert arrows / arrows.max() == pytest.approx(expected / expected.max(), abs=0.02)


def test_with_one_x_there_is_no_star_and_no_progress_along_the_valley():
    screen = play(CLIP, "equal_x")
    assert "★" not in screen.text
    assert (screen.index_of("progress"), screen.index_of("agreed")) == (None, None)


def test_a_map_that_is_stretched_says_so():
    narrow = play(CLIP, "years", "rescale = false")
    assert "not to scale: the bowl is much narrower" in narrow.closing_text
    assert "stretched along" in play(CLIP, "builtin", "start = { w = 0, b = 0 }").closing_text
    assert "not to scale" not in play(CLIP, "years").text
    assert clip_faults(narrow) == []


@family()
def test_the_percentage_that_is_kept_is_beta(data):
    percent, beta = numbers(play(CLIP, data).cue("keeps").caption)
    assert percent.value == 100 * beta.value


def test_a_rate_for_a_rescaled_input_says_so():
    assert "the steps use" in play(CLIP, "years").closing_text
    assert "the steps use" not in play(CLIP, "builtin").text
