import re

import pytest

from support import oracle
from support.family import SETTINGS, rows_of
from support.screen import family, numbers, play, readout, stated, texts_of

CLIP = "TwoWorlds"


def working(screen):
    """The numbers of each row of the prediction's and the error's working."""
    rows = [text for text in texts_of(screen.end_of("error")) if text[0] in "=≈"]
    return [[shown.value for shown in numbers(row)] for row in rows]


def dials(shot):
    """The slope, the x at which the map measures a line's height, and that height."""
    anchor = re.search(r"ŷ at (\S+)", "\n".join(texts_of(shot)))
    height = readout(shot, anchor[0] if anchor else "b").value
    return readout(shot, "w").value, numbers(anchor[1])[0].value if anchor else 0, height


def line_of(shot):
    w, anchor, height = dials(shot)
    return w, height - w * anchor


def bounds(shot, kind):
    (found,) = [mark.bounds for mark in shot.marks if mark.kind == kind]
    return found


@family(without=("one_row",))
def test_count_is_of_all_the_rows(data):
    assert numbers(play(CLIP, data).cue("puzzle").caption)[-1].value == len(rows_of(data))


@family()
@pytest.mark.parametrize("sign", [1, -1])
def test_prediction_and_error_are_those_of_a_real_dot_and_the_line_shown(data, sign):
    screen = play(CLIP, data, "" if sign > 0 else 'error = "observed-predicted"')
    (w, across, height), (prediction,), difference, (error,) = working(screen)
    predicted, y = difference[::sign]
    slope, anchor, start = dials(screen.end_of("on_the_map"))
    address = [stated(name, screen.text)[0].value for name in ("xᵢ", "yᵢ")]
    assert (w, height) == (slope, start)
    assert address == [anchor + across, y]
    assert tuple(address) in rows_of(data)
    assert prediction == predicted == w * across + height
    assert error == sign * (prediction - y) != 0
    assert ("too low" if prediction < y else "too high") in screen.cue("error").caption


def test_the_working_keeps_the_notations_order():
    (w, x, b), *_ = working(play(CLIP))
    assert working(play(CLIP, "builtin", SETTINGS["beta_mse_light"]))[0] == [b, w, x]


@family()
def test_error_is_an_upright_from_a_dot_to_the_line(data):
    shot = play(CLIP, data).end_of("error")
    error = bounds(shot, "gap")
    assert error.width < 8
    for kind in ("dot", "line"):
        assert any(error.overlaps(mark.bounds) for mark in shot.marks if mark.kind == kind)


@family()
def test_moving_up_slides_the_line_and_moving_sideways_tilts_it(data):
    screen = play(CLIP, data)
    shots = [screen.end_of(beat) for beat in ("on_the_map", "slide", "pivot")]
    (w, _, height), (slid_w, _, slid), (tilted_w, _, tilted) = map(dials, shots)
    start, raised, aside = (bounds(shot, "marble").middle for shot in shots)
    assert raised[0] == start[0] != aside[0]
    assert aside[1] == raised[1] < start[1]
    assert w == slid_w != tilted_w
    assert height < slid == tilted
    assert screen.right_choice == "It slides up"


@family()
def test_the_search_ends_on_a_better_line(data):
    screen = play(CLIP, data)
    first, last = (line_of(screen.end_of(beat)) for beat in ("on_the_map", "regression"))
    assert oracle.cost(rows_of(data), *last) < oracle.cost(rows_of(data), *first)


def test_years_fill_the_plot_and_the_map_follows_the_height_at_one_of_them():
    closing = play(CLIP, "years").end_of("regression")
    assert 1948 < dials(closing)[1] < 2020
    dots = [mark.bounds for mark in closing.marks if mark.kind == "dot"]
    assert max(dot.right for dot in dots) - min(dot.left for dot in dots) > 600


def test_an_error_of_zero_is_neither_too_high_nor_too_low():
    screen = play(CLIP, "two_rows", "pinned.TwoWorlds.line = [-0.5, 4.5]")
    assert working(screen)[-1] == [0]
    assert "too " not in screen.cue("error").caption
