"""GradientSlice: the derivative along each slice of the bowl, and the gradient that they make."""

from dataclasses import dataclass
from fractions import Fraction

from costbowl.core.framing.gradient_map import against_gradient, map_window
from costbowl.core.framing.slice_view import SliceView, require_a_slope_slice
from costbowl.core.framing.starts import above_the_bottom, pinned_start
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

# The share of itself by which the example's error grows.
_GROWTH = Fraction(3, 10)
# The map widens this many times at most to hold the bottom, or its arrows would be too short.
_WIDEST = Fraction(8, 5)


@dataclass(frozen=True)
class GradientSliceFacts:
    """A starting line, its slice along the slope, and the lines to which it is nudged."""

    view: DataView
    window: Window
    slice_view: SliceView
    start: Line
    # The start with a greater slope, and with a greater intercept.
    tilted: Line
    lifted: Line
    # The dot whose square is drawn, and the start with a slope that makes its error grow.
    example: Point
    nudged: Line
    close_up: Window
    # Where the gradient's arrow ends, and a lower line in the opposite direction.
    uphill: Line
    downhill: Line

    @property
    def gradient(self) -> tuple[Fraction, Fraction]:
        """∂J/∂w and ∂J/∂b at the start."""
        return self.view.cost.gradient(self.start)

    @property
    def errors(self) -> list[Fraction]:
        """The start's error at each dot that is drawn."""
        return [self.view.cost.error(self.start, point) for point in self.view.points]

    @property
    def means(self) -> tuple[Fraction, Fraction]:
        """The mean over all rows of error × x, and of the error."""
        cost = self.view.cost
        by_w, by_b = (cost.convention.sign * each / cost.weight for each in self.gradient)
        return by_w, by_b

    @property
    def moves_most(self) -> tuple[bool, bool]:
        """Whether the leftmost dot's prediction moves most with the slope, and the rightmost's."""
        xs = [point.x for point in self.view.points]
        left, right = abs(min(xs)), abs(max(xs))
        return left >= right, right >= left

    @property
    def figures(self) -> dict[str, Fraction | int]:
        """The gradient at the start, for the manifest."""
        return {**self.view.gradient_figures(self.start)}


def facts(lesson: Lesson) -> GradientSliceFacts:
    """Works out what GradientSlice shows of this lesson."""
    view = descent_view(lesson)
    cost = view.cost
    require_a_slope_slice(cost, CLIP.name)
    start = _start(lesson, view)
    lift = view.framing([start]).y_scale.span / 5
    tilted = Line(start.w + round_near(lift / max(abs(x) for x, _ in view.points)), start.b)
    lifted = Line(start.w, start.b + round_near(lift * Fraction(2, 3)))
    example = max(view.points, key=lambda point: abs(start.height_above(point) * point.x))
    nudged = Line(start.w + _GROWTH * start.height_above(example) / (example.x or 1), start.b)
    window = gradient_window(cost, holding=[start, tilted])
    uphill, downhill = (against_gradient(cost, start, Fraction(share, 5)) for share in (-5, 4))
    close_up, wider = (
        map_window(cost, start, [uphill, downhill, *more], room=Fraction(3, 2))
        for more in ([], [cost.bottom])
    )
    lines = [start, tilted, lifted, nudged]
    if view.x_scale.low <= 0 <= view.x_scale.high:
        # A level line through the pivot keeps the pivot on the plot.
        lines.append(Line(Fraction(0), start.b))
    return GradientSliceFacts(
        view.framing(lines),
        window,
        SliceView.up_to(window.rim, Slice(cost, start, "w")),
        start,
        tilted,
        lifted,
        example,
        nudged,
        wider if wider.w.span < _WIDEST * close_up.w.span else close_up,
        uphill,
        downhill,
    )


def _start(lesson: Lesson, view: DataView) -> Line:
    """The lesson's start, unless it has no gradient, or no error that the slope can change."""
    cost = view.cost
    start = above_the_bottom(cost, lesson.start(view.units))
    if start and any(start.height_above(point) * point.x for point in view.points):
        return start
    automatic = line_on_wall(cost, gradient_window(cost), along=0.2, up=0.5)
    return pinned_start(lesson, "GradientSlice.start", view, automatic)


CLIP = Entry(
    "GradientSlice",
    title=say("title", "Finding the gradient"),
    question=say("question", "Which way should a line move to lower its cost?"),
    teaches=say(
        "teaches", "Each partial derivative comes from the errors, weighted by their lever arms."
    ),
    facts=facts,
)
