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
    """

    name: str
    kind: str
    follows: tuple[str, ...]
    view: DataView
    floor: tuple[str, str]
    setups: list[Values]


def script_marks(marks: Marks) -> Values:
    """The signs with which the script writes numbers. Digits are grouped from `grouped_from` on."""
    signs = {"minus": MINUS, "times_ten": "× 10", "raised": SUPERSCRIPTS, "grouped_from": 5}
    return signs | {"point": marks.point, "group": marks.group, "sizes": marks.sizes}


def playgrounds(lesson: Lesson) -> list[Playground]:
    """All the playgrounds, set up for this lesson's data."""
    free = [framing.through_two_dots(lesson), framing.through_all_dots(lesson)]
    return [
        _line_sliders(lesson, "one-dot", ("OneDot",), [framing.about_one_dot(lesson)]),
        _line_sliders(lesson, "both-knobs", ("TwoDots", "BestLine"), list(filter(None, free))),
        _line_sliders(lesson, "column", ("StackedColumn",), [framing.about_a_column(lesson)]),
        _descent(lesson, ("BowlDescent", "LearningRateComparison")),
        _dot_dragging(lesson, ("RSquared", "Outlier")),
    ]


def _line_sliders(
    lesson: Lesson, name: str, follows: tuple[str, ...], choices: list[framing.Sliders]
) -> Playground:
    setups = [
        _plot(lesson, each.view, height=each.view.digits.b)
        | {
            "anchor": str(each.anchor),
            "start": _exact(w=each.start.w, b=each.start.b),
            "notches": _notches(w=each.slopes, height=each.heights),
        }
        for each in choices
    ]
    return Playground(name, "slide", follows, choices[-1].view, choices[-1].names, setups)


def _descent(lesson: Lesson, follows: tuple[str, ...]) -> Playground:
    given = framing.descent_playground(lesson)
    view, window, digits = given.view, given.window, given.view.digits
    w, height = window.coordinates(given.start)
    setup = _plot(
        lesson, view, wu=digits.w, bu=digits.b, first_w=digits.w, first_height=digits.b
    ) | {
        "floor": _floor(window, lesson.style.dialect(view.letter)),
        "units": _exact(origin=view.units.origin, unit=view.units.unit),
        "start": _exact(first_w=w, first_height=height, rate=given.rate),
        "notches": _notches(first_w=given.slopes, first_height=given.heights, rate=given.rates),
        "rate_labels": [lesson.style.dialect().plain(f"= {written(rate)}") for rate in given.rates],
        "limit": str(view.cost.stable_limit),
        "tolerance": float(TOLERANCE),
        "exact_steps": EXACT_STEPS,
    }
    return Playground("bowl", "roll", follows, view, window.names, [setup])


def _dot_dragging(lesson: Lesson, follows: tuple[str, ...]) -> Playground:
    given = framing.drag_playground(lesson)
    xs, ys = zip(*given.view.points, strict=True)
    x, y = (
        exact_format(*notches[:2], *values, most=_COORDINATE_DIGITS)
        for notches, values in ((given.xs, xs), (given.ys, ys))
    )
    r_squared = Format(-given.view.digits.significant)
    setup = _plot(lesson, given.view, x=x, y=y, r_squared=r_squared) | {
        "floor": _floor(given.window, lesson.style.dialect()),
        "notches": _notches(x=given.xs, y=given.ys),
    }
    return Playground("drag", "drag", follows, given.view, given.window.names, [setup])


def _plot(lesson: Lesson, view: DataView, **formats: Format) -> Values:
    """The values that every playground needs: dots, axes, sums and number formats.

    The dots, the axes, `w` and `b` are in the file's units, and the sums in the view's.
    """
    cost, own, marks = view.cost, view.original_digits, lesson.style.dialect().marks
    formats |= {"w": own.w, "b": own.b, "cost": view.digits.cost, "count": Format(0, digits=99)}
    return {
        "dots": [[str(view.units.original_x(x)), str(y)] for x, y in view.points],
        "x": _axis(view.original_x_scale, marks),
        "y": _axis(view.y_scale, marks),
        "sums": _exact(
            count=cost.stats.count, divisor=cost.divisor, x=cost.stats.sum_x, y=cost.stats.sum_y
        )
        | _exact(xx=cost.stats.sum_xx, xy=cost.stats.sum_xy, yy=cost.stats.sum_yy),
        "formats": {name: vars(write) for name, write in formats.items()},
        "digits": view.digits.significant,
        "marks": script_marks(marks),
    }


def _floor(window: Window, dialect: Dialect) -> Values:
    w, b = map(dialect.plain, window.names)
    heights = window.height
    write = exact_format(*heights.ticks)
    return {
        "w": _axis(window.w, dialect.marks, w),
        "b": _axis(window.b, dialect.marks, b),
        "levels": [
            [heights.share(level), dialect.plain(f"@J {write.eq(level)}")]
            for level in heights.ticks
        ],
        **_exact(rim=window.rim, anchor=window.anchor),
    }


def _axis(scale: Scale, marks: Marks, name: str = "") -> Values:
    ticks = list(zip(map(scale.share, scale.ticks), map(marks.local, scale.labels), strict=True))
    name = f"{name} {scale.factor}".strip()
    return {"ticks": ticks, "name": name, **_exact(low=scale.low, high=scale.high)}


def _exact(**values: Fraction | int) -> dict[str, str]:
    return {name: str(value) for name, value in values.items()}


def _notches(**sliders: Iterable[Fraction]) -> dict[str, list[str]]:
    return {name: list(map(str, values)) for name, values in sliders.items() if values}
