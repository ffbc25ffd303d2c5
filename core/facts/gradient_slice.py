"""GradientSlice: the derivative along each slice of the bowl, and the formula for it."""

from dataclasses import dataclass
from fractions import Fraction

from costbowl.core.framing.sample import evenly_ranked
from costbowl.core.framing.slice_view import SliceView, require_a_slope_slice
from costbowl.core.framing.view import DataView, descent_view
from costbowl.core.framing.window import Window, gradient_window, line_on_wall
from costbowl.core.lessons.entry import Entry
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.maths.dataset import Point
from costbowl.core.maths.line import Line
from costbowl.core.maths.rounding import round_near
from costbowl.core.maths.slices import Slice
from costbowl.core.text.messages import messages

say = messages("GradientSlice")

_MOST_ARROWS = 9


@dataclass(frozen=True)
class Perturbation:
    """One knob's slice, and the line after that knob is raised by a round amount."""

    slice_view: SliceView
    by: Fraction
    line: Line

    @property
    def partial(self) -> Fraction:
        cut = self.slice_view.cut
        return cut.partial(cut.through)


@dataclass(frozen=True)
class GradientSliceFacts:
    view: DataView
    window: Window
    start: Line
    slope: Perturbation
    intercept: Perturbation
    # The dot whose error is named, and the inputs at which each perturbation is drawn.
    example: Point
    inputs: tuple[Fraction, ...]

    @property
    def figures(self) -> dict[str, Fraction | int]:
        return {**self.view.gradient_figures(self.start)}


def facts(lesson: Lesson) -> GradientSliceFacts:
    view = descent_view(lesson)
    cost = view.cost
    require_a_slope_slice(cost, CLIP.name)
    chosen = lesson.start(view.units)
    start = chosen or line_on_wall(cost, gradient_window(cost), along=0.2, up=0.5)
    xs = sorted({point.x for point in view.points})
    lift = view.framing([start]).y_scale.span / 5
    by_w, by_b = round_near(lift / max(map(abs, xs))), round_near(lift * Fraction(2, 3))
    tipped, lifted = Line(start.w + by_w, start.b), Line(start.w, start.b + by_b)
    window = gradient_window(cost, holding=[start, tipped, lifted])
    slope = Perturbation(SliceView.up_to(window.rim, Slice(cost, start, "w")), by_w, tipped)
    intercept = Perturbation(SliceView.up_to(window.rim, Slice(cost, start, "b")), by_b, lifted)
    return GradientSliceFacts(
        view.framing([start, tipped, lifted]),
        window,
        start,
        slope,
        intercept,
        example=max(view.points, key=lambda point: abs(start.height_above(point))),
        inputs=tuple(evenly_ranked(xs, _MOST_ARROWS)),
    )


CLIP = Entry(
    "GradientSlice",
    title=say("title", "Finding the gradient"),
    question=say("question", "Which way should a line move to lower its cost?"),
    teaches=say(
        "teaches", "Each partial derivative comes from the errors, weighted by their leverage."
    ),
    facts=facts,
)
