import re

import numpy as np
import pytest

from costbowl.scenes.engine.marks import Shaded

from support import oracle
from support.layout import layout_faults
from support.screen import family, numbers, play, readout, stated

CLIP = "LearningRateComparison"
USUAL = ["too slow", "well chosen", "diverges"]


def by_lane(shot, pattern):
    """The texts that match, from left to right."""
    marks = sorted(shot.words, key=lambda mark: mark.bounds.left)
    texts = [mark.layout.text for mark in marks if not mark.kind.startswith("tick")]
    return [text for text in texts if re.match(pattern, text)]


def verdicts(shot):
    return [text.partition(":")[2].strip() for text in by_lane(shot, r"α [=≈] .*:")]


def rates(screen):
    return [stated("α", text)[0].value for text in by_lane(screen.shots[-1], r"α [=≈] .*:")]


def readings(shot):
    steps, costs = by_lane(shot, r"step \d"), by_lane(shot, "J [=≈]")
    return [
        (int(numbers(a)[0].value), stated("J", b)[0]) for a, b in zip(steps, costs, strict=False)
    ]


def surfaces(shot):
    return sum(mark.kind == "surface" and isinstance(mark, Shaded) for mark in shot.marks)


def on_bowls(shot):
    return surfaces(shot) > 2


def last_on_slices(screen):
    return [shot for shot in screen.beat_ends if verdicts(shot) and not surfaces(shot)][-1]


def turns(screen):
    """The last frame of each marble's turn."""
    return [shot for shot in screen.beat_ends if len(verdicts(shot)) == 1]


def start_of(screen):
    w, b = f"w{screen.mark}", f"b{screen.mark}"
    shot = next(shot for shot in screen.shots if readout(shot, w))
    return readout(shot, w).value, readout(shot, b).value


def costs_along(screen, rate, steps):
    xs, ys = np.array(screen.rows, dtype=float).T
    path = oracle.descend(screen.rows, *start_of(screen), rate, steps)
    return [((w * xs + b - ys) ** 2).mean() / 2 for w, b in path]


def hessian(screen):
    design = np.array([(float(x), 1) for x, _ in screen.rows])
    return design.T @ design / len(design)


def test_builtin_lesson_shows_both_limits_and_a_rate_above_them():
    screen = play(CLIP)
    assert "the limit on the slice\nα ≈ 0.4993" in screen.text
    assert "the limit on the whole surface\nα ≈ 0.4107" in screen.text
    assert rates(screen)[2] > 0.4993


@family()
def test_the_three_rates_really_crawl_arrive_and_diverge(data):
    screen = play(CLIP, data)
    assert verdicts(last_on_slices(screen)) == verdicts(screen.shots[-1]) == USUAL
    steps, least = readings(turns(screen)[0])[0][0], float(oracle.least_cost(screen.rows))
    slow, good, wild = (
        np.array(costs_along(screen, rate, count)) - least
        for rate, count in zip(rates(screen), (steps, steps, 8), strict=True)
    )
    assert (np.diff(slow) < 0).all()
    assert slow[-1] > slow[0] / 5
    assert good[-1] < good[0] / 10_000 < good[0] / 100 < good[2]
    assert rates(screen)[1] <= 1 / np.linalg.eigvalsh(hessian(screen))[1]
    assert (np.diff(wild) > 0).all()
    assert rates(screen)[2] > 2 / hessian(screen).diagonal().max()
    assert readings(turns(screen)[2])[0][0] > 1, "it lands on the other wall before it leaves"


@family()
def test_each_marble_has_a_large_turn_of_its_own(data):
    shots = turns(play(CLIP, data))
    assert [verdict for shot in shots for verdict in verdicts(shot)] == USUAL
    for shot in shots:
        assert surfaces(shot) == 1
        assert max(mark.bounds.width for mark in shot.marks if mark.kind == "surface") > 600


@pytest.mark.sweep
@pytest.mark.parametrize("error", ["predicted-observed", "observed-predicted"])
@pytest.mark.parametrize(("cost", "times"), [("half-mse", 1), ("mse", 2), ("sse", 14)])
def test_the_steps_and_the_limit_follow_the_lessons_cost(cost, times, error):
    screen = play(CLIP, "builtin", f'cost = "{cost}"\nerror = "{error}"')
    for rate, shot in zip(rates(screen), turns(screen), strict=True):
        ((step, shown),) = readings(shot)
        assert shown.is_near(costs_along(screen, rate * times, step)[-1] * times)
    limit = 2 / np.linalg.eigvalsh(hessian(screen))[1] / times
    assert any(shown.is_near(limit) for shown in stated("α", screen.text))


@family()
def test_the_step_counts_are_those_of_a_real_descent(data):
    screen = play(CLIP, data)
    caption = " ".join(each for each in screen.captions if re.search(r"\d steps?", each))
    counts = re.findall(r"([\d,]+) steps?", caption)
    least = float(oracle.least_cost(screen.rows))
    assert len(counts) == 2
    for count, rate in zip(counts, stated("α", caption), strict=True):
        costs = costs_along(screen, rate.value, int(count.replace(",", "")))
        assert costs[-1] - least <= (costs[0] - least) / 10_000 < costs[-2] - least


@family()
def test_readouts_show_real_steps_even_in_mid_hop(data):
    screen = play(CLIP, data)
    longest = [readings(shot)[0][0] for shot in turns(screen)]
    bowls = [costs_along(screen, *lane) for lane in zip(rates(screen), longest, strict=True)]
    free, slices = int(hessian(screen).diagonal().argmax()), []
    rows = [(float(x), float(y)) for x, y in screen.rows]
    for rate in rates(screen):
        line, costs = list(map(float, start_of(screen))), []
        for _ in range(25):
            costs.append(oracle.cost(rows, *line))
            line[free] -= float(rate) * oracle.gradient(rows, *line)[free]
        slices.append(costs)
    shots = [shot for shot in screen.shots + screen.moving if len(readings(shot)) in (1, 3)]
    assert {len(readings(shot)) for shot in shots} == {1, 3}
    ends = [shot.beat for shot in turns(screen)]
    for shot in shots:
        runs = slices
        if len(readings(shot)) == 1:
            runs = [bowls[sum(end < shot.beat for end in ends[:2])]]
        lanes = zip(readings(shot), runs, strict=True)
        assert all(shown.is_near(costs[step], among=costs[0]) for (step, shown), costs in lanes)


@family()
def test_the_third_marble_climbs_and_leaves_inside_its_own_panel(data):
    screen = play(CLIP, data)
    for shot in filter(surfaces, screen.moving):
        for layer in shot.layers:
            moving = [mark for mark in layer.marks if mark.kind in ("marble", "trail", "escape")]
            assert all(layer.panel.grown(0.5).holds(mark.bounds) for mark in moving)
    marks = screen.shots[-1].marks
    assert sum(mark.kind == "marble" for mark in marks) == 2
    assert any(mark.kind == "escape" for mark in marks)


@family(without=("one_row", "equal_x"))
def test_only_the_well_chosen_marble_reaches_its_star(data):
    marks = play(CLIP, data).shots[-1].marks
    stars = sorted((mark.bounds for mark in marks if mark.kind == "star"), key=lambda s: -s.width)
    marbles = sorted(mark.bounds for mark in marks if mark.kind == "marble")
    assert any(marbles[1].overlaps(star) for star in stars[:3])
    assert not any(star.holds(marbles[0].grown(-11)) for star in stars[:3])


@pytest.mark.parametrize(
    ("settings", "on_slice", "on_bowl", "closing"),
    [
        (
            "rates = [0.01, 0.1, 0.44]",
            [*USUAL[:2], "zigzags too long"],
            USUAL,
            "Too small a rate crawls",
        ),
        (
            "rates = [0.35, 0.2, 0.41]",
            ["well chosen", "zigzags down", "zigzags down"],
            ["well chosen", "zigzags down", "zigzags too long"],
            "Too small a rate crawls",
        ),
        ("rates = [0.6, 1, 1e100]", ["diverges"] * 3, ["diverges"] * 3, "Try α = 0.1"),
        ("rates = [1e-30, 0.001, 0.01]", ["too slow"] * 3, ["too slow"] * 3, "Try α = 0.1"),
        (
            "rates = [0.001, 0.411, 0.6]",
            ["too slow", "zigzags down", "diverges"],
            ["too slow", "diverges", "diverges"],
            "None of these rates",
        ),
        ("start = { w = 0, b = 0 }", USUAL, USUAL, "Too small a rate crawls"),
        ("start = { w = -400, b = 90 }", USUAL, USUAL, "Too small a rate crawls"),
    ],
)
def test_the_lessons_own_rates_and_start_get_true_verdicts(settings, on_slice, on_bowl, closing):
    screen = play(CLIP, "builtin", settings)
    assert verdicts(last_on_slices(screen)) == on_slice
    assert verdicts(screen.shots[-1]) == on_bowl
    assert closing in screen.captions[-1]
    assert [fault for shot in screen.shots for fault in layout_faults(shot)] == []
    assert screen.cues[-1].end <= 90
    for rate, shot in zip(rates(screen), turns(screen), strict=True):
        ((step, shown),) = readings(shot)
        assert shown.is_near(costs_along(screen, rate, step)[-1])


def test_the_start_is_the_lessons_own_in_the_files_units():
    screen = play(CLIP, "years", "start = { w = 0.01, b = -19 }")
    w, b = start_of(screen)
    assert float(w * screen.rows[0][0] + b) == pytest.approx(0.01 * 1948 - 19)


def test_a_start_at_the_bottom_has_no_winner():
    screen = play(CLIP, "perfect", "start = { w = 2, b = 1 }")
    assert verdicts(screen.shots[-1]) == ["stays put"] * 3
    assert not any("99.99%" in caption for caption in screen.captions)


def test_a_rate_exactly_at_the_limit_bounces_for_ever():
    screen = play(CLIP, "three_rows", "rates = [0.01, 1, 2]")
    assert verdicts(screen.shots[-1])[2] == "never settles"
    assert costs_along(screen, 2, 500)[-1] > oracle.least_cost(screen.rows) * 1.5


def test_a_tie_claims_no_best_line():
    assert not re.search("best|★|bowl", play(CLIP, "equal_x").text)


@pytest.mark.parametrize("data", ["builtin", "by_hand", "near_bottom"])
def test_a_slow_marble_that_ends_by_the_star_is_said_to_look_close(data):
    captions = " ".join(play("LearningRateComparison", data).captions)
    assert ("looks close" in captions) == (data != "builtin")
