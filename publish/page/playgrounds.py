"""The playgrounds of a lesson, with the values that their scripts need, as exact fractions."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from costbowl.core.framing import playgrounds as framing
from costbowl.core.framing.scale import Scale
from costbowl.core.framing.view import DataView
from costbowl.core.framing.window import Window
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.maths.descending.convergence import TOLERANCE
from costbowl.core.maths.descending.run import EXACT_STEPS
from costbowl.core.text.marks import Marks
from costbowl.core.text.markup import Dialect
from costbowl.core.text.numbers import MINUS, SUPERSCRIPTS, Format, exact_format, written

Values = dict[str, Any]

_COORDINATE_DIGITS = 7


@dataclass(frozen=True)
class Playground:
    """One interactive exercise, with the values that its script needs in `setups`.

    `kind` names its template and its script. It goes after the last of `follows` on the page.
    `view` and `floor`, the names of the floor's axes, are what its labels are made from.

    In a setup, `notches` are the values at which each slider can stand, a `height` is the line's
    prediction at x = `anchor`, and `rim` is the greatest J that is drawn.
    """

    name: str
    kind: str
    follows: tuple[str, ...]
    view: DataView
    floor: tuple[str, str]
    setups: list[Values]


def number_punctuation(marks: Marks) -> Values:
    """The minus sign, decimal point and other marks with which the page's script writes numbers.

    A whole part is split into groups once it has `grouped_from` digits.
    """
    signs = {"minus": MINUS, "times_ten": "× 10", "raised": SUPERSCRIPTS, "grouped_from": 5}
    return signs | {"point": marks.point, "group": marks.group, "sizes": marks.sizes}


def playgrounds(lesson: Lesson) -> list[Playground]:
    """All the playgrounds, set up for this lesson's data."""
    fits = list(filter(None, [framing.through_two_dots(lesson), framing.through_all_dots(lesson)]))
    return [
        _sliders_playground(lesson, "one-dot", ("OneDot",), [framing.about_one_dot(lesson)]),
        _sliders_playground(lesson, "both-knobs", ("TwoDots", "BestLine"), fits),
        _sliders_playground(lesson, "column", ("StackedColumn",), [framing.about_a_column(lesson)]),
        _descent_playground(lesson, ("BowlDescent", "LearningRateComparison")),
        _drag_playground(lesson, ("RSquared", "Outlier")),
    ]


def _sliders_playground(
    lesson: Lesson, name: str, follows: tuple[str, ...], choices: list[framing.Sliders]
) -> Playground:
    """A playground in which sliders set the line, with one setup for each choice of dots."""
    setups = [
        _common_setup(lesson, each.view, height=each.view.digits.b)
        | {
            "anchor": str(each.anchor),
            "start": _fraction_strings(w=each.start.w, b=each.start.b),
            "notches": _slider_values(w=each.slopes, height=each.heights),
        }
        for each in choices
    ]
    return Playground(name, "slide", follows, choices[-1].view, choices[-1].names, setups)


def _descent_playground(lesson: Lesson, follows: tuple[str, ...]) -> Playground:
    """The playground in which a student picks a start and a rate, and runs gradient descent."""
    given = framing.descent_playground(lesson)
    view, window, digits = given.view, given.window, given.view.digits
    w, height = window.coordinates(given.start)
    formats = {"wu": digits.w, "bu": digits.b, "first_w": digits.w, "first_height": digits.b}
    setup = _common_setup(lesson, view, **formats) | {
        "floor": _surface_axes(window, lesson.style.dialect(view.letter)),
        "units": _fraction_strings(origin=view.units.origin, unit=view.units.unit),
        "start": _fraction_strings(first_w=w, first_height=height, rate=given.rate),
        "notches": _slider_values(
            first_w=given.slopes, first_height=given.heights, rate=given.rates
        ),
        "rate_labels": [lesson.style.dialect().plain(f"= {written(rate)}") for rate in given.rates],
        "limit": str(view.cost.stable_limit),
        "tolerance": float(TOLERANCE),
        "exact_steps": EXACT_STEPS,
    }
    return Playground("bowl", "roll", follows, view, window.names, [setup])


def _drag_playground(lesson: Lesson, follows: tuple[str, ...]) -> Playground:
    """The playground in which a student drags a dot, and the best line follows."""
    given = framing.drag_playground(lesson)
    xs, ys = zip(*given.view.points, strict=True)
    x, y = (
        exact_format(*on_slider[:2], *values, most=_COORDINATE_DIGITS)
        for on_slider, values in ((given.xs, xs), (given.ys, ys))
    )
    r_squared = Format(-given.view.digits.significant)
    setup = _common_setup(lesson, given.view, x=x, y=y, r_squared=r_squared) | {
        "floor": _surface_axes(given.window, lesson.style.dialect()),
        "notches": _slider_values(x=given.xs, y=given.ys),
    }
    return Playground("drag", "drag", follows, given.view, given.window.names, [setup])


def _common_setup(lesson: Lesson, view: DataView, **formats: Format) -> Values:
    """The values that every playground needs: dots, axes, sums and number formats.

    The dots, the axes, `w` and `b` are in the file's units, and the sums in the view's.
    """
    cost, own, marks = view.cost, view.original_digits, lesson.style.dialect().marks
    count = Format.without_exponent(0)
    formats |= {"w": own.w, "b": own.b, "cost": view.digits.cost, "count": count}
    return {
        "dots": [[str(view.units.original_x(x)), str(y)] for x, y in view.points],
        "x": _axis(view.original_x_scale, marks),
        "y": _axis(view.y_scale, marks),
        "sums": _fraction_strings(count=cost.stats.count, divisor=cost.divisor)
        | _fraction_strings(x=cost.stats.sum_x, y=cost.stats.sum_y)
        | _fraction_strings(xx=cost.stats.sum_xx, xy=cost.stats.sum_xy, yy=cost.stats.sum_yy),
        "formats": {name: vars(write) for name, write in formats.items()},
        "digits": view.digits.significant,
        "marks": number_punctuation(marks),
    }


def _surface_axes(window: Window, dialect: Dialect) -> Values:
    """The cost surface's axes of w and b, its labelled contour levels, and its greatest J."""
    w, b = map(dialect.plain, window.names)
    cost_axis = window.height
    write = exact_format(*cost_axis.ticks)
    return {
        "w": _axis(window.w, dialect.marks, w),
        "b": _axis(window.b, dialect.marks, b),
        "levels": [
            [cost_axis.share(level), dialect.plain(f"@J {write.eq(level)}")]
            for level in cost_axis.ticks
        ],
        **_fraction_strings(rim=window.rim, anchor=window.anchor),
    }


def _axis(scale: Scale, marks: Marks, name: str = "") -> Values:
    """An axis's name, its ends, and each tick as its share of the way along and its label."""
    ticks = list(zip(map(scale.share, scale.ticks), map(marks.local, scale.labels), strict=True))
    name = f"{name} {scale.factor}".strip()
    return {"ticks": ticks, "name": name, **_fraction_strings(low=scale.low, high=scale.high)}


def _fraction_strings(**values: Fraction | int) -> dict[str, str]:
    """Each value as text such as "3/7", since a JSON number would round it."""
    return {name: str(value) for name, value in values.items()}


def _slider_values(**sliders: Iterable[Fraction]) -> dict[str, list[str]]:
    """The values of each slider as exact text. A slider that has none is left out."""
    return {name: list(map(str, values)) for name, values in sliders.items() if values}
