import re
from fractions import Fraction
from math import inf

import numpy as np
import pytest

from costbowl.core.facts.outlier import CLIP

from support import oracle
from support.family import REFUSED, STORIES, lesson_of, rows_of
from support.screen import conventions, family, numbers, play, readout, stated

possible = family(without=REFUSED["Outlier"])


def caption_with(screen, words):
    return next((caption for caption in screen.captions if words in caption), "")


def leverages(rows):
    middle, spread = oracle.mean(x for x, _ in rows), oracle.spread(rows)
    return [(x - middle) ** 2 / spread + Fraction(1, len(rows)) for x, _ in rows]


def without(rows, row):
    return rows[:row] + rows[row + 1 :]


def cooks_distance(rows, row):
    """By its definition: how far all the predictions move when the row is left out."""
    (w, b), (new_w, new_b) = oracle.fit(rows), oracle.fit(without(rows, row))
    moved = sum(((w - new_w) * x + b - new_b) ** 2 for x, _ in rows)
    return moved / (2 * oracle.residual_variance(rows))


@conventions()
def test_builtin_figures_are_the_published_ones_under_any_convention(settings):
    screen = play("Outlier", "builtin", settings)
    assert "leverage ≈ 0.5237" in screen.text
    assert "(3, 3.65), where it is ≈ 0.3859" in screen.text
    assert "with it: w ≈ 1.1429\nwithout it: w ≈ 1.5176" in screen.closing_text


@possible
def test_the_leverage_is_the_greatest(data):
    (said,) = stated("leverage", play("Outlier", data).text)
    assert said.is_true_of(max(leverages(rows_of(data))))


@family(without=(*REFUSED["Outlier"], "constant_y", "perfect"))
def test_the_row_of_greatest_cooks_distance_is_lifted_out(data):
    screen, rows = play("Outlier", data), rows_of(data)
    h, e = np.array([leverages(rows), oracle.residuals(rows)], dtype=object)
    row = int(np.argmax(e**2 * h / (1 - h) ** 2))
    x, y, distance = numbers(caption_with(screen, "It is greatest"))
    assert x.is_true_of(rows[row][0], among=rows[-1][0])
    assert y.is_true_of(rows[row][1])
    exact = cooks_distance(rows, row)
    assert distance.is_true_of(exact)
    before, after = stated("w", "\n".join(re.findall(r"with\w* it.*", screen.closing_text)))
    slopes = oracle.fit(rows)[0], oracle.fit(without(rows, row))[0]
    assert before.is_true_of(slopes[0], among=slopes[1])
    assert after.is_true_of(slopes[1], among=slopes[0])
    assert (before.value == after.value) == (slopes[0] == slopes[1])
    assert readout(screen.shots[-1], "w").value == after.value
    verdict = "called influential" if exact > 1 else "second look" if exact > 0.5 else "no alarm"
    assert ("too few" if len(rows) == 3 else verdict) in screen.captions[-2]


def test_the_slope_and_the_star_follow_the_dragged_dots():
    screen, rows = play("Outlier"), rows_of("builtin")
    changes = []
    for words, row in (("near the middle", 3), ("farthest", 0)):
        beat = screen.captions.index(caption_with(screen, words))
        # The last four plays are up, down, back and a rest.
        shots = [shot for shot in screen.shots if shot.beat == beat][-4:-2]
        (x, y), stars = rows[row], []
        for shot, lift in zip(shots, (2, -2), strict=True):
            w, _ = oracle.fit([*without(rows, row), (x, y + lift)])
            assert readout(shot, "w").is_true_of(w)
            stars += [mark.bounds.middle[0] for mark in shot.marks if mark.kind == "star"]
        changes.append((abs(w - oracle.fit(rows)[0]), abs(stars[0] - stars[1])))
    (near, near_pixels), (far, far_pixels) = changes
    assert numbers(caption_with(screen, "farthest"))[0].is_true_of(far / near)
    assert far_pixels > max(60, 2 * near_pixels)


@pytest.mark.parametrize("data", ["builtin", STORIES["plain"], "rows_200"], ids=["7", "24", "200"])
def test_the_line_is_said_to_follow_only_a_dot_that_moves_it(data):
    shares = leverages(rows_of(data))
    drags = [cue for cue in play("Outlier", data).cues if "ringed dot moves" in cue.shows]
    barely = [share < Fraction(1, 20) for share in (min(shares), max(shares))]
    assert ["barely" in cue.shows for cue in drags] == barely
    assert ("barely" in drags[0].caption) == barely[0]


@pytest.mark.parametrize(
    ("data", "says", "never"),
    [
        (STORIES["plain"], "no alarm", "curve"),
        (STORIES["curve"], "suggest a curve", "no alarm"),
        (STORIES["stray"], "called influential", "curve"),
        (STORIES["lone"], "no best slope", "Cook"),
        ("perfect", "the line stays", "Cook"),
        ("float_noise", "the line stays", "Cook"),
        ("x,y\n1,1\n2,5\n3,4\n", "left the slope alone", "times as much"),
        ("x,y\n1,1\n1,2\n3,4\n3,6\n", "none swings it more", "near the middle"),
    ],
    ids=["plain", "curve", "stray", "lone", "perfect", "float_noise", "central", "two_columns"],
)
def test_the_story_follows_the_data(data, says, never):
    text = play("Outlier", data).text.replace("\n", " ")
    assert says in text
    assert never not in text


@pytest.mark.parametrize(
    ("ys", "low", "high"),
    [
        ((2_000, 30_000, 41_000, 90_000, 95_000), 0, inf),
        ((-2, -30, -41, -90, -950), -inf, 0),
        ((0, 35, 97, 80, 100), 0, 100),
        ((0.02, 0.3, 0.5, 0.9, 0.99), 0, 1),
        ((0, 0, 0, 0, 0), 0, 1),
    ],
    ids=["prices", "depths", "marks", "shares", "zeros"],
)
def test_no_dot_is_dragged_to_an_impossible_value(ys, low, high):
    data = "x,y\n" + "".join(f"{x},{y}\n" for x, y in zip((1, 4, 5, 7, 8), ys, strict=True))
    facts = CLIP.facts(lesson_of(data))
    sizes = set()
    for drag in (facts.near, facts.far):
        assert drag.stops
        assert all(low < stop.y < high for stop in drag.stops)
        sizes |= {abs(stop.y - drag.dot.y) for stop in drag.stops}
    assert len(sizes) == 1, "the far dot is said to be dragged as much"
