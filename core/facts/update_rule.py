"""UpdateRule: steps against the derivative, first of the slope alone and then of both."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import count
from math import sin, tau

from costbowl.core.framing.gradient_map import along_contour, map_window, round_contour, step_window
from costbowl.core.framing.slice_view import SliceView, require_a_slope_slice
from costbowl.core.framing.starts import above_the_bottom, lesson_rate, pinned_start
from costbowl.core.framing.view import DataView, descent_view
from costbowl.core.framing.window import Window, gradient_window, line_on_wall
from costbowl.core.lessons.entry import Entry
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.maths.descending.rates import good_rate
from costbowl.core.maths.descending.run import Run
from costbowl.core.maths.descending.verdicts import assess
from costbowl.core.maths.line import Line
from costbowl.core.maths.rounding import round_about, round_near
from costbowl.core.maths.slices import Slice
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import Format

say = messages("UpdateRule")

_EXTRA_DIGITS, _SLICE_STEPS = 5, 4
# The share of the way to a slice's bottom that a step can go, and still be plain to see.
_SHORTEST_STRIDE, _LONGEST_STRIDE = Fraction(1, 5), Fraction(4, 5)
# The map widens this many times at most to hold the whole of the start's ring.
_WIDEST, _RING_POINTS = 3, 48
_TRAIL_POINTS = 400


@dataclass(frozen=True)
class SlopeStep:
    """One step of the slope alone. Its formats have digits enough to redo the sum."""

    old: Line
    partial: Fraction
    new: Line
    write_w: Format
    write_partial: Format


@dataclass(frozen=True)
class UpdateRuleFacts:
    """Steps along the slice at the best intercept, and a descent of both parameters."""

    view: DataView
    slice_view: SliceView
    # Where the derivative is negative: the step that adds it, and the one that subtracts it.
    added: SlopeStep
    subtracted: SlopeStep
    # The descent from where it is positive, its first step, and a step at the bottom.
    slice_run: Run
    from_the_right: SlopeStep
    at_rest: SlopeStep
    run: Run
    converges: bool
    # Where the first step lands if the intercept moves first, and ∂J/∂w is measured after.
    mistaken: Line
    # Where it would land if it added the gradient.
    uphill: Line
    # Maps of the first step and of the whole descent.
    close_up: Window
    window: Window
    # How far the marble slides each way, for `along_contour`. None if it goes right round.
    ring_reach: Fraction | None

    def on_the_ring(self, share: float) -> Line:
        """A line that costs as much as the start, on a tour from it at 0 and back at 1."""
        cost, start = self.view.cost, self.run[0]
        if self.ring_reach is None:
            return round_contour(cost, start, share)
        offset = self.ring_reach * Fraction(sin(tau * (share % 1)))
        return (offset and along_contour(cost, start, offset)) or start

    @property
    def tour(self) -> list[Line]:
        """Lines all along the tour of the ring."""
        return [self.on_the_ring(n / _RING_POINTS) for n in range(_RING_POINTS)]

    @property
    def trail(self) -> list[Line]:
        """Lines all along the descent: every step, unless there are very many."""
        steps = self.run.waypoints
        return [self.run[step] for step in steps[:: 1 + len(steps) // _TRAIL_POINTS]]

    @property
    def figures(self) -> dict[str, Fraction | int]:
        """The rate and the first step's two landings, for the manifest."""
        mistaken = self.view.units.original_line(self.mistaken)
        new = self.view.line_figures(self.run[1])
        return {"rate": self.run.rate, **new, "mistaken_w": mistaken.w}


def facts(lesson: Lesson) -> UpdateRuleFacts:
    """Works out what UpdateRule shows of this lesson."""
    view = descent_view(lesson)
    cost = view.cost
    require_a_slope_slice(cost, CLIP.name)
    chosen = above_the_bottom(cost, lesson.start(view.units))
    start = chosen or pinned_start(
        lesson,
        "UpdateRule.start",
        view,
        line_on_wall(cost, gradient_window(cost), along=-0.2, up=0.6),
    )
    rate = lesson.settings.rate or lesson_rate(lesson, cost)
    run = view.descent(start, rate)
    halfway = Slice(cost, start, "b").step(start, rate)
    mistaken = Slice(cost, halfway, "w").step(halfway, rate)
    window = map_window(cost, start, [run[1], run.goal], room=Fraction(2))
    ring_reach: Fraction | None = _ring_reach(view, start, window)
    if cost.best_line:
        ring = [round_contour(cost, start, n / _RING_POINTS) for n in range(_RING_POINTS)]
        wider = map_window(cost, start, [run[1], *ring], room=Fraction(11, 10))
        if wider.w.span < _WIDEST * window.w.span:
            window, ring_reach = wider, None
    uphill = Line(2 * start.w - run[1].w, 2 * start.b - run[1].b)

    b = round_about(cost.bottom.b, view.y_scale.span / 40)
    cut = Slice(cost, Line(cost.bottom.w, b), "w")
    is_plain = _SHORTEST_STRIDE <= rate * cut.curvature <= _LONGEST_STRIDE
    slice_rate = rate if is_plain else good_rate(cut.stable_limit)
    reach = view.y_scale.span / max(abs(x) for x, _ in view.points) / 2
    left, right = cut.round_line(-reach * Fraction(2, 3)), cut.round_line(reach)
    added, *steps = (
        _slope_step(view, cut, old, sign * slice_rate)
        for old, sign in ((left, -1), (left, 1), (right, 1), (cut.lowest, 1))
    )
    widest = max(abs(cut.offset(line)) for line in (added.new, right))
    return UpdateRuleFacts(
        view.framing([start, left, right]),
        SliceView.of(Slice(cost, left, "w"), widest * Fraction(6, 5)),
        added,
        subtracted=steps[0],
        slice_run=Slice(cost, right, "w").descend(slice_rate, _SLICE_STEPS),
        from_the_right=steps[1],
        at_rest=steps[2],
        run=run,
        converges=assess(cost, run, window.rim).steps is not None,
        mistaken=mistaken,
        uphill=uphill,
        close_up=step_window(cost, start, uphill, run[1]),
        window=window,
        ring_reach=ring_reach,
    )


def _slope_step(view: DataView, cut: Slice, old: Line, rate: Fraction) -> SlopeStep:
    partial, new = cut.partial(old), cut.step(old, rate)
    write = view.digits.w.showing_digits(old.w, new.w, most=_EXTRA_DIGITS)

    def adds_up(fine: Format) -> bool:
        return write.round(write.round(old.w) - rate * fine.round(partial)) == write.round(new.w)

    usual = view.digits.of_size(partial or Fraction(1))
    return SlopeStep(old, partial, new, write, usual.until(adds_up, _EXTRA_DIGITS))


def _ring_reach(view: DataView, start: Line, window: Window) -> Fraction:
    """About a fifth of the map, or less if the ring turns back sooner on either side."""
    widest = round_near(window.w.span / 5 / max(map(abs, view.cost.gradient(start))))
    return next(
        reach
        for reach in (widest / (1 << halvings) for halvings in count())
        if all(along_contour(view.cost, start, side * reach) for side in (1, -1))
    )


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
