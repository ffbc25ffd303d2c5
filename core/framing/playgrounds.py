"""The values behind the course page's sliders."""

from dataclasses import dataclass, replace
from fractions import Fraction

from costbowl.core.framing.examples import one_dot, second_dot, stacked_column
from costbowl.core.framing.scale import Scale
from costbowl.core.framing.view import DataView, view_of
from costbowl.core.framing.window import gradient_window, line_on_wall
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.maths.cost import Line
from costbowl.core.maths.dataset import Dataset, Point
from costbowl.core.maths.rounding import round_below, round_to

_NOTCHES = 100


@dataclass(frozen=True)
class SliderSetup:
    """Some dots and the sliders' ranges. Without a `b` slider the line pivots about the middle."""

    label: str
    view: DataView
    start: Line
    w: Scale
    b: Scale | None


@dataclass(frozen=True)
class Playground:
    name: str
    title: str
    prompt: str
    settings: tuple[SliderSetup, ...]


def playgrounds(lesson: Lesson) -> list[Playground]:
    dot, second = one_dot(lesson), second_dot(lesson)
    pair = [_free("Two dots", lesson, Dataset.of([dot, second]))] if second else []
    return [
        Playground(
            "one-dot",
            "Tilt the line through one dot",
            "Can you find a slope that makes the cost @J rise above 0?",
            (_pivoting("One dot", lesson, [dot]),),
        ),
        Playground(
            "both-knobs",
            "Set the slope and the intercept",
            "Make the cost @J as small as you can, then check with the button.",
            (*pair, _free("All the dots", lesson, lesson.data)),
        ),
        Playground(
            "column",
            "Tilt about a stacked column",
            "Watch the gaps and the cost @J as the line turns about the column's mean.",
            (_pivoting("A column", lesson, list(stacked_column(lesson))),),
        ),
    ]


def _pivoting(label: str, lesson: Lesson, dots: list[Point]) -> SliderSetup:
    view = view_of(lesson, Dataset.of(dots))
    steep = view.y_scale.span / view.x_scale.span * 2
    slopes = _slider(-steep, steep)
    start = round_to(steep / 3, slopes.step)
    return SliderSetup(
        label, view, Line.through((view.cost.mean_x, view.cost.mean_y), start), slopes, None
    )


def _free(label: str, lesson: Lesson, data: Dataset) -> SliderSetup:
    """On the axes of all the dots, so that the picture holds still when the dots are switched."""
    whole = view_of(lesson)
    view = replace(
        view_of(lesson, data, whole.units),
        x_scale=whole.x_scale,
        y_scale=whole.y_scale,
        digits=whole.digits,
    )
    window = gradient_window(whole.cost, holding=[view.cost.bottom])
    w, b = _slider(window.w.low, window.w.high), _slider(window.b.low, window.b.high)
    wall = line_on_wall(whole.cost, window, along=-0.45, up=0.2)
    return SliderSetup(label, view, Line(round_to(wall.w, w.step), round_to(wall.b, b.step)), w, b)


def _slider(low: Fraction, high: Fraction) -> Scale:
    step = round_below((high - low) / _NOTCHES)
    return Scale(round_to(low, step), round_to(high, step), step)
