import re

import pytest

from support.family import rows_of
from support.screen import family, numbers, play, readout, stated, texts_of


def working(screen):
    """The numbers of the prediction's row, and of the error's."""
    rows = [text for text in screen.closing_text.splitlines() if text[0] in "=≈"]
    return [[shown.value for shown in numbers(row)] for row in rows]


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
def test_prediction_and_error_are_those_of_a_real_dot_and_the_line_shown(data):
    screen = play("TwoWorlds", data)
    (b, w, x, prediction), (predicted, y, error) = working(screen)
    assert (w, b) == tuple(readout(screen.shots[-1], name).value for name in "wb")
    assert (x, y) in screen.rows
    assert prediction == predicted == w * x + b
    assert error == prediction - y != 0
    assert ("too low" if error < 0 else "too high") in " ".join(screen.captions)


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


def test_years_are_not_rescaled():
    assert play("TwoWorlds", "years").rows == rows_of("years")
