import numpy as np
import pytest
from scipy.special import expit

from support import logistic_oracle as oracle
from support.audit import clip_faults
from support.family import REFUSED
from support.screen import family, numbers, play, readout
from support.teaching import teaching_faults


def labelled(screen):
    """The rows, split as the first caption says."""
    caption = screen.captions[0]
    return oracle.labelled(screen.rows, numbers(caption)[-1].value if "above" in caption else 0.5)


def test_the_builtin_lesson_has_the_published_figures():
    screen = play("Logistic")
    for said in ("above 2.5 cm", "about 107%", "about 1.7 litres", "5 of 7", "sigmoid"):
        assert said in " ".join(screen.captions)
    assert {"w ≈ 2.76", "b ≈ −4.61"} <= set(screen.closing_text.splitlines())


@family(without=REFUSED["Logistic"], also=("pass_or_fail", "levelling_off"))
def test_the_answer_and_the_impossible_chance_are_the_least_squares_lines(data):
    screen = play("Logistic", data)
    xs, yes = labelled(screen)
    x = float(numbers(screen.cue("ask_height").caption)[-1].value)
    height = np.polyval(np.polyfit(xs - x, yes, 1), 0)
    assert screen.right_choice == ("Over 100%" if height > 1 else "Under 100%")
    said = numbers(screen.cue("impossible").caption)[0].value
    assert float(said) == pytest.approx(100 * height, abs=0.501)


@family(without=REFUSED["Logistic"], also=("pass_or_fail", "levelling_off"))
def test_the_curve_its_boundary_and_its_count_are_scipys(data):
    screen = play("Logistic", data)
    xs, yes = labelled(screen)
    assert (screen.index_of("no_best") is None) == oracle.overlaps(xs, yes)
    shown = [readout(screen.shots[-1], name) for name in "wb"]
    w, b = (float(each.value) for each in shown)
    if oracle.overlaps(xs, yes):
        best_w, best_b, _ = oracle.best_fit(xs, yes)
        assert shown[0].is_near(best_w)
        assert shown[1].is_near(best_b)
        assert expit(w * xs + b) == pytest.approx(expit(best_w * xs + best_b), abs=0.02)
        w, b = best_w, best_b
    half, *boundary, right, rows = numbers(screen.cue("boundary").caption)
    assert (half.value, right.value, rows.value) == (50, sum((w * xs + b > 0) == yes), len(xs))
    for each in boundary[:1]:
        assert float(each.value) == pytest.approx(-b / w, abs=np.ptp(xs) / 12)
    x = float(numbers(screen.cue("ask_height").caption)[-1].value)
    chance = numbers(screen.cue("point").caption)[1].value
    assert float(chance) == pytest.approx(100 * expit(w * x + b), abs=0.6)


@family(without=REFUSED["Logistic"], also=("pass_or_fail", "levelling_off"))
def test_the_bars_of_the_pulls_start_uneven_and_end_level(data):
    screen = play("Logistic", data)

    def bars(beat):
        marks = screen.end_of(beat).marks
        return [mark.bounds.height for mark in marks if mark.kind.startswith("total:")]

    assert min(bars("pulls")) < 0.8 * max(bars("pulls"))
    assert (screen.index_of("fit") is not None) == oracle.overlaps(*labelled(screen))
    if screen.index_of("fit") is not None:
        down, up = bars("fit")
        assert down == pytest.approx(up, abs=1)


def test_the_sigmoid_is_drawn_and_read_on_its_own():
    screen = play("Logistic")
    assert "sigmoid" in {mark.kind for mark in screen.end_of("sigmoid").marks}
    texts = {mark.layout.text for shot in screen.shots for mark in shot.words}
    readings = [numbers(text) for text in texts if " gives " in text]
    assert {-6, 0, 6} <= {score.value for score, _ in readings}
    for score, chance in readings:
        assert float(chance.value) == pytest.approx(100 * expit(float(score.value)), abs=1.8)


def test_an_outcome_in_words_is_called_by_its_word():
    for keys, word in (("", "pass"), ('positive = "fail"', "fail")):
        screen = play("Logistic", oracle.OUTCOMES["words"], keys)
        assert screen.captions[0] == f"Can Hours tell us the chance that Result is {word}?"
        assert (readout(screen.shots[-1], "w").value > 0) == (word == "pass")


def test_a_level_or_one_sided_curve_claims_no_boundary():
    assert "flat at 50%" in play("Logistic", oracle.OUTCOMES["level"]).cue("boundary").caption
    rare = play("Logistic", oracle.OUTCOMES["rare"])
    assert "the same for every row. That gets 34 of 36" in rare.cue("boundary").caption
    assert rare.right_choice == "Under 100%"


@pytest.mark.sweep
@pytest.mark.parametrize("clip", ["Logistic", "LogLoss"])
@pytest.mark.parametrize("name", oracle.OUTCOMES)
def test_awkward_outcomes_pass_the_audits(clip, name):
    screen = play(clip, oracle.OUTCOMES[name])
    assert [*clip_faults(screen), *teaching_faults(screen)] == []
