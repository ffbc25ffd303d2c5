import re
from dataclasses import replace
from itertools import pairwise, permutations
from math import dist, gcd

import numpy as np
import pytest

from support import oracle
from support.family import rows_of
from support.screen import family, numbers, play, readout, stated


def step_of(shot):
    texts = [mark.layout.text for mark in shot.words if mark.kind == "readout"]
    return next((int(numbers(text)[0].value) for text in texts if text.startswith("step")), None)


def test_builtin_lesson_ends_on_the_published_fit():
    screen = play("BowlDescent")
    assert "ŷ ≈ 1.14x + 1.05" in screen.captions[-1]
    for name in ("gradient descent", "learning rate", "convex", "converged"):
        assert name in " ".join(screen.captions)
    for figure in ("w ≈ 1.14", "b ≈ 1.05", "J ≈ 0.446"):
        assert figure in screen.closing_text.splitlines()


def test_marble_ends_on_the_star():
    marks = play("BowlDescent").shots[-1].marks
    (marble,) = [mark.bounds for mark in marks if mark.kind == "marble"]
    kinds = [mark.kind for mark in marks]
    assert marble.overlaps(marks[kinds.index("star")].bounds)
    assert kinds.index("star") > kinds.index("marble"), "the marble must not hide it"


@pytest.mark.parametrize("rate", ["0.1", "0.35", "0.5"])
def test_the_answer_is_what_the_steps_really_do(rate):
    screen = play("BowlDescent", "builtin", f"start = {{ w = 0, b = 0 }}\nrate = {rate}")
    path = oracle.descend(screen.rows, 0, 0, float(rate), 12)
    first, *_, last = (dist(*pair) for pair in pairwise(path))
    assert screen.right_choice == ("They grow" if last > first else "They shrink")


def test_the_arrows_are_in_proportion_to_the_steps():
    screen = play("BowlDescent", "builtin", "start = { w = -0.5, b = 5.8 }\nrate = 0.1")
    heads = [mark.bounds.right for mark in screen.end_of("rate").marks if mark.kind == "step"][1::2]
    steps = [dist(*pair) for pair in pairwise(oracle.descend(screen.rows, -0.5, 5.8, 0.1, 6))]
    slope, gap = np.polyfit(steps[1:], np.diff(heads), 1)
    assert np.diff(heads) == pytest.approx(slope * np.array(steps[1:]) + gap)
    assert gap == pytest.approx(0, abs=1e-6)


@pytest.mark.parametrize(("cost", "times"), [("half-mse", 1), ("mse", 2)])
def test_the_table_works_out_the_real_steps(cost, times):
    settings = f'start = {{ w = -0.5, b = 5.8 }}\nrate = 0.05\ncost = "{cost}"'
    screen = play("BowlDescent", "builtin", settings)
    cells = [mark.layout.text for mark in screen.end_of("rate").words if mark.kind == "working"]
    steps = [
        dist(*pair) for pair in pairwise(oracle.descend(screen.rows, -0.5, 5.8, 0.05 * times, 3))
    ]
    assert [float(cell) for cell in cells[4::5]] == pytest.approx(steps, rel=0.005)
    assert [float(cell) * 0.05 for cell in cells[::5]] == pytest.approx(steps, rel=0.005)


def test_the_ground_is_seen_to_flatten():
    marks = play("BowlDescent").end_of("rate").marks
    tilts = sorted((mark.bounds for mark in marks if mark.kind == "tangent"), key=lambda b: b.left)
    assert len(tilts) == 4
    assert np.diff([tilt.height for tilt in tilts]).max() < -5


@family(without=("one_row",))
def test_the_gradient_points_uphill_and_the_step_against_it(data):
    screen = play("BowlDescent", data)

    def way(beat, kind):
        shaft = next(mark for mark in screen.end_of(beat).marks if mark.kind == kind)
        tail, neck = np.frombuffer(shaft.paths[0]).reshape(2, 2)
        return (neck - tail) / dist(neck, tail)

    assert way("blind", "gradient")[1] < 0
    assert way("descent", "gradient") == pytest.approx(-way("descent", "downhill"))


def test_the_side_view_keeps_the_marble_as_far_above_the_bottom_as_it_is():
    screen = play("BowlDescent", "builtin", "start = { w = -0.5, b = 5.8 }\nrate = 0.1")
    marks = {mark.kind: mark.bounds for mark in screen.end_of("rate").marks}
    path, least = oracle.descend(screen.rows, -0.5, 5.8, 0.1, 6), oracle.least_cost(screen.rows)
    first, last = (oracle.cost(screen.rows, *line) - least for line in (path[0], path[-1]))
    level, ground = marks["bottom"].middle[1], marks["profile"]
    assert (level - ground.bottom) / (level - ground.top) == pytest.approx(last / first, abs=0.02)


def test_the_bump_traps_a_marble_that_then_reaches_the_star():
    screen = play("BowlDescent")

    def gap(name):
        marks = {mark.kind: mark.bounds for mark in screen.end_of(name).marks}
        return abs(marks["trapped"].middle[0] - marks["star"].middle[0])

    assert gap("bump") > 200
    assert gap("convex") < 1


@family()
def test_marble_line_and_gaps_stay_in_view_as_it_rolls(data):
    screen = play("BowlDescent", data)
    in_3d = [screen.index_of(name) for name in ("descent", "settling", "converged")]
    rolling = [shot for shot in screen.shots + screen.moving if shot.beat in in_3d]
    rolling = [shot for shot in rolling if step_of(shot) is not None or shot.beat == in_3d[-1]]
    assert len(rolling) > 10
    for shot in rolling:
        (marble,) = [mark for mark in shot.marks if mark.kind == "marble"]
        assert (marble.opacity, marble.bounds.width >= 49) == (1, True)
        assert {"line", "gap"} <= {mark.kind for mark in shot.marks}


def test_the_bar_says_how_far_down_the_cost_has_come():
    screen = play("BowlDescent", "builtin", "start = { w = 0, b = 0 }\nrate = 0.1")
    least = oracle.least_cost(screen.rows)
    barred = [
        (shot, mark) for shot in screen.shots for mark in shot.words if mark.kind == "progress"
    ]
    assert "99.99%" in barred[-1][1].layout.text
    for shot, mark in barred:
        path = oracle.descend(screen.rows, 0, 0, 0.1, step_of(shot))
        first, now = (oracle.cost(screen.rows, *line) - least for line in (path[0], path[-1]))
        assert 0 <= 100 * (1 - now / first) - numbers(mark.layout.text)[0].value < 0.01


@family(without=("one_row", "equal_x"))
def test_closing_figures_are_the_exact_fit(data):
    screen = play("BowlDescent", data)
    w, b = oracle.fit(screen.rows)
    least = oracle.least_cost(screen.rows)
    for name, exact in ((f"w{screen.mark}", w), (f"b{screen.mark}", b), ("J", least)):
        shown = readout(screen.shots[-1], name)
        # The marble is only very near the fit, so "≈" is right even where that is a round number.
        assert replace(shown, relation="").is_true_of(exact)


@family()
def test_readouts_show_real_steps_even_in_mid_hop(data):
    check_every_step(play("BowlDescent", data))


@pytest.mark.sweep
@pytest.mark.parametrize("error", ["predicted-observed", "observed-predicted"])
@pytest.mark.parametrize(("cost", "times"), [("half-mse", 1), ("mse", 2), ("sse", 14)])
def test_the_steps_follow_the_lessons_cost(cost, times, error):
    check_every_step(play("BowlDescent", "builtin", f'cost = "{cost}"\nerror = "{error}"'), times)


def check_every_step(screen, times=1):
    """The lesson's cost is so many `times` half the mean squared error."""
    rolling = [shot for shot in screen.shots + screen.moving if step_of(shot) is not None]
    first = min(rolling, key=step_of)
    (rate,) = set(stated("α", screen.text))
    start = readout(first, f"w{screen.mark}").value, readout(first, f"b{screen.mark}").value
    path = oracle.descend(screen.rows, *start, rate.value * times, max(map(step_of, rolling)))
    rows = [(float(x), float(y)) for x, y in screen.rows]
    costs = [oracle.cost(rows, *line) * times for line in path]
    least = float(oracle.least_cost(screen.rows)) * times
    (said,) = [numbers(caption)[0].value for caption in screen.captions if "converged" in caption]
    assert costs[int(said)] - least <= (costs[0] - least) / 10_000 < costs[int(said) - 1] - least
    columns = zip(
        (f"w{screen.mark}", f"b{screen.mark}", "J"), (*zip(*path, strict=True), costs), strict=True
    )
    for name, truths in columns:
        shown = [readout(shot, name) for shot in rolling]
        # A read-out keeps one format, so zeros that end all its values only hold places.
        whole = gcd(*(each.value.numerator for each in shown))
        place = next((10**n for n in range(12, 0, -1) if whole and whole % 10**n == 0), 0)
        for shot, each in zip(rolling, shown, strict=True):
            each = replace(each, step=max(each.step, place * (each.step >= 1)))
            assert each.is_near(truths[step_of(shot)], among=max(map(abs, truths)))


@family(without=("one_row", "equal_x"))
def test_line_in_original_units_predicts_as_the_true_one_does(data):
    screen, rows = play("BowlDescent", data, "digits = 5"), rows_of(data)
    equations = re.findall(r"ŷ [=≈] (.*\d.*?)x ([+−]) (.+)", screen.closing_text)
    assert len(equations) == 2, "one in the caption, and one in the picture"
    w, b = oracle.fit(rows)
    heights = [y for _, y in rows]
    for slope, sign, intercept in equations:
        shown_w, shown_b = numbers(slope)[0].value, numbers(intercept)[0].value
        shown_b *= 1 if sign == "+" else -1
        worst = max(abs((shown_w - w) * x + shown_b - b) for x, _ in rows)
        assert worst <= (max(heights) - min(heights)) / 1000


@family()
def test_no_label_rests_half_faded(data):
    for shot in play("BowlDescent", data).beat_ends:
        assert {mark.colours[0][1][3] for mark in shot.words if "tick" in mark.kind} <= {1}


def test_a_tie_claims_no_best_line():
    screen = play("BowlDescent", "equal_x")
    assert "tied" in screen.captions[-1]
    assert not any("best" in caption or "★" in caption for caption in screen.captions[1:])
    assert not any(mark.kind == "star" for shot in screen.shots for mark in shot.marks)


def test_the_lessons_own_start_and_rate_get_true_words():
    assert play("BowlDescent", "overshoot").right_choice == "They grow"
    assert "the best line" in play("BowlDescent", "never_settles").captions[-1]
    assert "too large" in " ".join(play("BowlDescent", "builtin", "rate = 0.5").captions)
    assert "not arrived" in play("BowlDescent", "builtin", "rate = 1e-30").captions[-1]
    from_zero = play("BowlDescent", "builtin", "start = { w = 0, b = 0 }\nrate = 0.1\ndigits = 4")
    for figure in ("J = 5.8175", "w ≈ 0.650", "J ≈ 1.8704", "J ≈ 0.8312"):
        assert figure in from_zero.text


def test_a_marble_that_has_left_over_the_rim_does_not_flash_back():
    screen = play("BowlDescent", "builtin", "rate = 0.43")
    late = [shot for shot in screen.shots + screen.moving if (step_of(shot) or 0) > 10]
    assert late
    assert not any(mark.kind == "marble" for shot in late for mark in shot.marks)
    (trail,) = [mark for mark in late[-1].marks if mark.kind == "trail"]
    assert len(trail.paths) <= 10


@pytest.mark.parametrize("data", ["builtin", "years"])
def test_the_counter_holds_while_the_caption_quotes_it(data):
    screen = play("BowlDescent", data)
    said = numbers(screen.cue("converged").caption)[0].value
    beat = screen.index_of("converged")
    assert {step_of(shot) for shot in screen.shots if shot.beat == beat} - {None} == {said}
    assert max(step_of(shot) or 0 for shot in screen.moving) <= said


def test_the_line_that_is_announced_has_already_been_reached():
    screen = play("BowlDescent")
    for name in "wb":
        assert readout(screen.end_of("converged"), name) == readout(screen.shots[-1], name)


@family()
def test_readouts_in_a_row_stand_an_em_apart(data):
    rows = [
        [mark for mark in shot.words if mark.kind == "readout"]
        for shot in play("BowlDescent", data).shots
    ]
    gaps = [
        (right.bounds.left - left.bounds.right) / left.size
        for readouts in rows
        for left, right in permutations(readouts, 2)
        if left.origin[1] == right.origin[1] and left.origin[0] < right.origin[0]
    ]
    assert min(gaps) >= 0.95
