"""What the course page's playgrounds look at, and where their sliders can stand."""

from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction

from costbowl.core.errors import InputError
from costbowl.core.framing.examples import one_dot, second_dot, stacked_column
from costbowl.core.framing.scale import Scale
from costbowl.core.framing.starts import first_descent
from costbowl.core.framing.view import DataView, descent_view, view_of
from costbowl.core.framing.window import Window, line_on_wall, window_of
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.maths.dataset import Dataset, Point
from costbowl.core.maths.line import Line
from costbowl.core.maths.rounding import magnitude, power, round_below, round_to
from costbowl.core.text.sizes import typical_y

SliderValues = tuple[Fraction, ...]

_FEWEST_SLIDER_STEPS = 100
# The leading digits of the rates on offer.
_RATE_DIGITS = (10, 12, 15, 17, 20, 25, 30, 35, 40, 45, 50, 60, 70, 80, 90)
_SLOWEST, _FASTEST = Fraction(1, 100), Fraction(2)


@dataclass(frozen=True)
class Sliders:
    """A playground with a slider for the slope, and perhaps one for the height at `anchor`.

    It is in the file's units. With no `heights`, the line pivots.
    """

    view: DataView
    start: Line
    slopes: SliderValues
    heights: SliderValues = ()
    anchor: Fraction = Fraction(0)
    names: tuple[str, str] = "@w", "@b"


@dataclass(frozen=True)
class DescentPlayground:
    """The playground that runs descent, in the lesson's u. It opens as BowlDescent does."""

    view: DataView
    window: Window
    start: Line
    rate: Fraction
    slopes: SliderValues
    heights: SliderValues
    rates: SliderValues


@dataclass(frozen=True)
class DragPlayground:
    """The playground in which a dot is dragged, in the file's units."""

    view: DataView
    window: Window
    xs: SliderValues
    ys: SliderValues


def about_one_dot(lesson: Lesson) -> Sliders:
    """The playground whose line pivots about one dot."""
    return _pivoting(lesson, [one_dot(lesson)])


def about_a_column(lesson: Lesson) -> Sliders:
    """The playground whose line pivots about the middle of three dots with one x."""
    return _pivoting(lesson, list(stacked_column(lesson)))


def through_two_dots(lesson: Lesson) -> Sliders | None:
    """The playground for fitting a line to two dots, or None if all x are equal."""
    second = second_dot(lesson)
    return _with_both_sliders(lesson, Dataset.of([one_dot(lesson), second])) if second else None


def through_all_dots(lesson: Lesson) -> Sliders:
    """The playground for fitting a line to all the rows."""
    return _with_both_sliders(lesson, lesson.data)


def descent_playground(lesson: Lesson) -> DescentPlayground:
    """The descent playground, with the starts and rates that its sliders offer."""
    view = descent_view(lesson)
    cost, chosen = view.cost, None
    # A start that is out of reach is an error only in a lesson whose clips use it.
    with suppress(InputError):
        chosen = lesson.start(view.units)
    window, start, rate = first_descent(lesson, view, chosen, lesson.settings.rate)
    w, height = window.coordinates(start)
    return DescentPlayground(
        view.framing([start]),
        window,
        start,
        rate,
        _slider_values(window.w, w),
        _slider_values(window.b, height),
        tuple(sorted({rate, *_rates_around(cost.stable_limit)})),
    )


def drag_playground(lesson: Lesson) -> DragPlayground:
    """The dragging playground, with room above and below the dots."""
    view = view_of(lesson)
    room = typical_y(view.stats) / 2
    beyond = [Point(x, y + side * room) for x, y in view.points for side in (-1, 1)]
    view = view.holding(beyond)
    return DragPlayground(
        view, window_of(view.cost), _slider_values(view.x_scale), _slider_values(view.y_scale)
    )


def _on_the_lessons_axes(lesson: Lesson, data: Dataset) -> DataView:
    """A view of these rows on the whole lesson's axes, which so hold still."""
    view = view_of(lesson, data)
    return replace(view_of(lesson).holding(view.points), points=view.points, cost=view.cost)


def _pivoting(lesson: Lesson, dots: list[Point]) -> Sliders:
    view = _on_the_lessons_axes(lesson, Dataset.of(dots))
    steep = view.y_scale.span / view.x_scale.span * 2
    slopes = _slider_values(Scale.between(-steep, steep))
    return Sliders(view, view.cost.through_mean(slopes[len(slopes) * 2 // 3]), slopes)


def _with_both_sliders(lesson: Lesson, data: Dataset) -> Sliders:
    """The playground for these rows with a slider for the slope and one for the height."""
    view = _on_the_lessons_axes(lesson, data)
    window = window_of(lesson.cost, holding=[view.cost.bottom])
    wall = window.coordinates(line_on_wall(lesson.cost, window, along=-0.45, up=0.2))
    # The window is centred on the best fit, so each slider runs farther to one side.
    ws = Scale.between(window.w.low, window.w.at(Fraction(3, 2)))
    bs = Scale.between(window.b.at(Fraction(-2, 5)), window.b.high)
    start = window.line_at(round_to(wall[0], _step(ws)), round_to(wall[1], _step(bs)))
    w, height = window.coordinates(view.cost.bottom)
    slopes, heights = _slider_values(ws, w), _slider_values(bs, height)
    return Sliders(view, start, slopes, heights, window.anchor, window.names)


def _step(scale: Scale) -> Fraction:
    return round_below(scale.span / _FEWEST_SLIDER_STEPS)


def _slider_values(scale: Scale, *answers: Fraction) -> SliderValues:
    """A slider's values: round ones, and any others that a student must be able to reach."""
    return tuple(sorted({*replace(scale, step=_step(scale)).ticks, *answers}))


def _rates_around(limit: Fraction) -> list[Fraction]:
    units = (power(magnitude(limit) + shift) for shift in range(-3, 1))
    rates = (unit * digits for unit in units for digits in _RATE_DIGITS)
    return [rate for rate in rates if _SLOWEST <= rate / limit <= _FASTEST]
