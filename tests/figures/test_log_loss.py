import numpy as np
import pytest
from scipy.special import expit

from costbowl.core.facts.log_loss import facts
from costbowl.core.framing.outcome import outcome_of

from support import logistic_oracle as oracle
from support.family import REFUSED, lesson_of, rows_of
from support.screen import family, numbers, play, stated


def height(shot):
    (label,) = [mark.layout.text for mark in shot.words if mark.kind == "height"]
    return stated("J", label)[0]


def setting(data):
    """The rows with x as the descent measures it, whether each is a yes, and the start."""
    _, outcome, classes = outcome_of(lesson_of(data), "LogLoss")
    rows = [(classes.units.x(x), y) for x, y in rows_of(data)]
    start = classes.units.line(facts(lesson_of(data)).squared.run[0])
    return *oracle.labelled(rows, outcome.threshold), (float(start.w), float(start.b))


def descend(xs, yes, start, steps, squared):
    w, b = start
    for _ in range(int(steps)):
        chances = expit(w * xs + b)
        pulls = (chances - yes) * (chances * (1 - chances) if squared else 1)
        w, b = w - np.mean(pulls * xs), b - np.mean(pulls)
    return w, b


def test_the_builtin_lesson_ends_on_the_published_fit():
    screen = play("LogLoss")
    assert "J ≈ 0.382" in screen.cue("end").caption
    assert {"★ w ≈ 2.76, b ≈ −4.61", "J ≈ 0.382"} <= set(screen.closing_text.splitlines())
    marks = {mark.kind: mark.bounds for mark in screen.end_of("end").marks}
    assert marks["marble"].overlaps(marks["star"])


@family(without=REFUSED["LogLoss"], also=("pass_or_fail", "levelling_off"))
def test_one_start_crawls_on_squared_error_and_rolls_on_log_loss(data):
    screen, (xs, yes, start) = play("LogLoss", data), setting(data)

    def squared(w, b):
        return np.mean((expit(w * xs + b) - yes) ** 2) / 2

    wrong, rows = (each.value for each in numbers(screen.cue("bad_start").caption))
    assert (wrong, rows) == (sum((start[0] * xs + start[1] > 0) != yes), len(xs))
    (steps,) = {numbers(screen.cue(name).caption)[0].value for name in ("crawls", "rolls")}
    crawled = squared(*descend(xs, yes, start, steps, squared=True))
    assert height(screen.end_of("squared")).is_near(squared(*start))
    assert height(screen.end_of("crawls")).is_near(crawled)
    assert crawled > 0.95 * squared(*start)
    assert screen.right_choice == "It will barely move"
    first = oracle.mean_log_loss(xs, yes, *start)
    rolled = oracle.mean_log_loss(xs, yes, *descend(xs, yes, start, steps, squared=False))
    assert height(screen.end_of("convex")).is_near(first)
    assert height(screen.end_of("rolls")).is_near(rolled, among=first)
    assert rolled < first / 2


@family(without=REFUSED["LogLoss"], also=("pass_or_fail", "levelling_off"))
def test_it_ends_at_scipys_minimum_or_says_that_there_is_none(data):
    screen, (xs, yes, _) = play("LogLoss", data), setting(data)
    caption, has_star = (
        screen.cue("end").caption,
        "star" in {m.kind for m in screen.shots[-1].marks},
    )
    assert has_star == oracle.overlaps(xs, yes) == ("no bottom" not in caption)
    if has_star:
        least = oracle.best_fit(xs, yes)[2]
        assert stated("J", caption)[0].is_near(least)
        assert "stops at" not in caption or height(screen.shots[-1]).is_near(least)


@pytest.mark.parametrize(("cost", "times"), [("mse", 2), ("sse", 14)])
def test_squared_error_follows_the_lessons_cost_and_log_loss_stays_a_mean(cost, times):
    screen, (xs, yes, (w, b)) = play("LogLoss", "builtin", f'cost = "{cost}"'), setting("builtin")
    half_mean = np.mean((expit(w * xs + b) - yes) ** 2) / 2
    assert height(screen.end_of("squared")).is_near(half_mean * times)
    assert "J ≈ 0.382" in screen.cue("end").caption


def test_the_worked_cost_is_minus_the_log_of_its_chance():
    texts = [mark.layout.text for mark in play("LogLoss").end_of("log_loss").words]
    worked = [numbers(text) for text in texts if text.startswith("−ln(")]
    assert [float(chance.value) for chance, _ in worked] == [0.125]
    for chance, cost in worked:
        assert float(cost.value) == pytest.approx(-np.log(float(chance.value)), abs=0.005)


def rises(shot):
    """The height of each arrow of the staircase, from the first halving on."""
    marks = [mark.bounds for mark in shot.marks if mark.kind == "rise"]
    shafts, heads = marks[::2], marks[1::2]
    return np.array([shaft.bottom - head.top for shaft, head in zip(shafts, heads, strict=True)])


def test_halvings_add_less_and_less_to_squared_error_and_the_same_to_log_loss():
    screen = play("LogLoss")
    squared, log = rises(screen.end_of("capped")), rises(screen.end_of("log_loss"))
    added = np.diff((1 - 0.5 ** np.arange(len(squared) + 1)) ** 2)
    assert squared == pytest.approx(added * squared[0] / added[0], abs=4)
    assert log == pytest.approx([log[0]] * 7)


@pytest.mark.parametrize("data", ["builtin", "pass_or_fail", "years"])
def test_the_floor_names_the_x_whose_score_it_shows(data):
    texts = [mark.layout.text for mark in play("LogLoss", data).end_of("end").words]
    (name,) = (text for text in texts if text.startswith("score at x"))
    found, (xs, yes, _) = facts(lesson_of(data)), setting(data)
    w, b, _ = oracle.best_fit(xs, yes)
    x = outcome_of(lesson_of(data), "LogLoss")[2].units.x(numbers(name)[0].value)
    score = found.log.window.coordinates(found.end)[1]
    assert float(score) == pytest.approx(w * float(x) + b, abs=1e-4)
