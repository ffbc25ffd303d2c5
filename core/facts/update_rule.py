"""UpdateRule: one step against the gradient, with both parameters moved from their old values."""

from dataclasses import dataclass
from fractions import Fraction

from costbowl.core.framing.scale import Scale
from costbowl.core.framing.slice_view import SliceView, require_a_slope_slice
from costbowl.core.framing.view import DataView, descent_view
from costbowl.core.framing.window import Window, gradient_window, line_on_wall
from costbowl.core.lessons.entry import Entry
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.maths.cost import QuadraticCost
from costbowl.core.maths.descending.descent import run_descent
from costbowl.core.maths.descending.rates import longest_safe_rate
from costbowl.core.maths.descending.run import Run
from costbowl.core.maths.descending.verdicts import Assessment, assess
from costbowl.core.maths.line import Line
from costbowl.core.maths.slices import Slice
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import Format

say = messages("UpdateRule")

_EXTRA_DIGITS = 5


@dataclass(frozen=True)
class Case:
    """One step of the slope alone. `write_partial` has digits enough to redo the sum."""

    old: Line
    partial: Fraction
    new: Line
    write_partial: Format
    lands_higher: bool


@dataclass(frozen=True)
class UpdateRuleFacts:
    view: DataView
    window: Window
    slice_view: SliceView
    # A positive partial, a negative one and none.
    cases: tuple[Case, ...]
    hop: Run
    # Where the hop lands if the intercept moves first and the slope's partial is measured after.
    mistaken: Line
    # Fine enough to tell the two landings apart, and to show a small value well.
    write_w: Format
    write_b: Format
    close_up: Window
    assessment: Assessment

    @property
    def figures(self) -> dict[str, Fraction | int]:
        mistaken = self.view.units.original_line(self.mistaken)
        new = self.view.line_figures(self.hop[1])
        return {"rate": self.hop.rate, **new, "mistaken_w": mistaken.w}


def facts(lesson: Lesson) -> UpdateRuleFacts:
    view = descent_view(lesson)
    cost, write = view.cost, view.digits.w
    require_a_slope_slice(cost, CLIP.name)
    chosen = lesson.start(view.units)
    window = gradient_window(cost, holding=[chosen] if chosen else [])
    start = chosen or line_on_wall(cost, window, along=0.1, up=0.75)
    # The longest round step that cannot overshoot, since the mistake grows with the rate.
    rate = lesson.settings.rate or longest_safe_rate(cost.stable_limit)
    hop = run_descent(cost, start, rate, steps=1)
    slice_view = SliceView.up_to(window.rim, Slice(cost, start, "w"))
    halfway = Slice(cost, start, "b").step(start, rate)
    mistaken = Slice(cost, halfway, "w").step(halfway, rate)
    lines = *slice_view.either_side, slice_view.cut.lowest
    write_w = write.until(
        lambda fine: fine.round(mistaken.w) != fine.round(hop[1].w), _EXTRA_DIGITS
    )
    return UpdateRuleFacts(
        view.framing([start]),
        window,
        slice_view,
        tuple(_case(slice_view, line, rate, write) for line in lines),
        hop,
        mistaken,
        write_w.showing_digits(hop[1].w, mistaken.w, most=_EXTRA_DIGITS),
        view.digits.b.showing_digits(hop[1].b, most=_EXTRA_DIGITS),
        _close_up(cost, window, [start, hop[1], mistaken]),
        assess(cost, hop, window.rim),
    )


def _case(view: SliceView, old: Line, rate: Fraction, write: Format) -> Case:
    partial, new = view.cut.partial(old), view.cut.step(old, rate)

    def adds_up(fine: Format) -> bool:
        return write.round(write.round(old.w) - rate * fine.round(partial)) == write.round(new.w)

    write_partial = view.partial_format.until(adds_up, _EXTRA_DIGITS)
    return Case(old, partial, new, write_partial, view.cut.cost(new) > view.cut.cost(old))


def _close_up(cost: QuadraticCost, whole: Window, lines: list[Line]) -> Window:
    """A square window around the lines, with a contour through the first."""
    ws, bs = [line.w for line in lines], [line.b for line in lines]
    half = max(max(ws) - min(ws), max(bs) - min(bs)) * Fraction(9, 10) or whole.w.span / 8
    w, b = ((min(values) + max(values)) / 2 for values in (ws, bs))
    # The intercept's arrow is labelled beside the start.
    w += half / 4 if lines[0].w >= w else -half / 4
    step = cost(lines[0]) / 6 or whole.height.step
    return Window(Scale.about(w, half), Scale.about(b, half), Scale(Fraction(0), step * 12, step))


CLIP = Entry(
    "UpdateRule",
    title=say("title", "The update rule"),
    question=say("question", "How does the gradient become a step downhill?"),
    teaches=say(
        "teaches",
        "Each parameter moves against its partial derivative, scaled by the learning rate.",
    ),
    facts=facts,
)
