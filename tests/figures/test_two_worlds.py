import re

import pytest

from support.family import SETTINGS, rows_of
from support.screen import family, numbers, play, readout, stated, texts_of


def working(screen, words):
    """The numbers of each row of working, at the end of the beat with these words."""
    (beat,) = [index for index, text in enumerate(screen.captions) if words in text]
    rows = [text for text in texts_of(screen.beat_ends[beat]) if text[0] in "=≈"]
    return [[shown.value for shown in numbers(row)] for row in rows]


def line_of(screen):
    return [stated(name, screen.text)[0].value for name in ("slope w", "intercept b")]


def bounds(shot, kind):
    (found,) = [mark.bounds for mark in shot.marks if mark.kind == kind]
    return found


def test_builtin_lesson_lists_every_row():
    cells = texts_of(play("TwoWorlds").beat_ends[1])
    listed = [numbers(cell)[0].value for cell in cells if re.fullmatch(r"[\d.]+", cell)]
    rows = enumerate(rows_of("builtin"), 1)
    assert listed == [value for number, row in rows for value in (number, *row)]


@family()
def test_count_is_of_all_the_rows(data):
    (count,) = stated("m", play("TwoWorlds", data).text)
    assert count.value == len(rows_of(data))


@family()
@pytest.mark.parametrize("sign", [1, -1])
def test_prediction_and_error_are_those_of_a_real_dot_and_the_line_shown(data, sign):
    screen = play("TwoWorlds", data, "" if sign > 0 else 'error = "observed-predicted"')
    (b, w, x), (prediction,), difference, (error,) = working(screen, "Here the line is")
    predicted, y = difference[::sign]
    assert [w, b] == line_of(screen)
    assert w == readout(screen.shots[-1], "w").value
    assert (x, y) in rows_of(data)
    assert prediction == predicted == w * x + b
    assert error == sign * (prediction - y) != 0
    assert ("too low" if prediction < y else "too high") in " ".join(screen.captions)


@pytest.mark.parametrize("settings", ["default", "beta_sse_observed_own_light"])
def test_it_gives_the_textbooks_names_and_teaches_what_others_recall(settings):
    screen = play("TwoWorlds", "builtin", SETTINGS[settings])
    assert all(name in " ".join(screen.captions) for name in ("Linear regression", "residual"))
    assert {idea for cue in screen.cues for idea in cue.teaches} >= {"line", "residual"}


@family()
def test_error_is_an_upright_from_a_dot_to_the_line(data):
    screen = play("TwoWorlds", data)
    marks = next(shot.marks for shot in screen.shots if any(m.kind == "gap" for m in shot.marks))
    (error,) = [mark.bounds for mark in marks if mark.kind == "gap"]
    assert error.width < 8
    for kind in ("dot", "line"):
        assert any(error.overlaps(mark.bounds) for mark in marks if mark.kind == kind)


@pytest.mark.parametrize(("turned", "held", "still_axis"), [("b", "w", 0), ("w", "b", 1)])
def test_each_knob_moves_alone(turned, held, still_axis):
    screen = play("TwoWorlds")
    (beat,) = [index for index, text in enumerate(screen.captions) if f"only {turned}" in text]
    shots = [shot for shot in screen.shots + screen.moving if shot.beat == beat]
    assert len({readout(shot, turned).value for shot in shots}) > 1
    assert len({readout(shot, held).value for shot in shots}) == 1
    assert len({bounds(shot, "marble").middle[still_axis] for shot in shots}) == 1


def test_years_fill_the_plot_and_the_plane_follows_the_height_at_one_of_them():
    screen = play("TwoWorlds", "years")
    closing, (w, b) = screen.shots[-1], line_of(screen)
    anchor = int(re.search(r"ŷ at (\d+)", screen.closing_text)[1])
    assert 1948 < anchor < 2020
    (height, slope, across), (prediction,) = working(screen, "To predict")
    assert readout(closing, f"ŷ at {anchor}").value == height == w * anchor + b
    assert prediction == height + slope * across == w * (anchor + across) + b
    dots = [mark.bounds for mark in closing.marks if mark.kind == "dot"]
    assert max(dot.right for dot in dots) - min(dot.left for dot in dots) > 600
