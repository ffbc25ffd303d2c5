"""LearningRateComparison: three rates from one start, on a slice and then on the whole bowl."""

from dataclasses import dataclass, replace
from fractions import Fraction

from costbowl.core.framing.slice_view import SliceView
from costbowl.core.framing.starts import ROOM_TO_CLIMB, first_descent
from costbowl.core.framing.view import DataView, descent_view
from costbowl.core.framing.window import Window, gradient_window, window_of
from costbowl.core.lessons.entry import Entry
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.maths.cost import QuadraticCost
from costbowl.core.maths.descending.convergence import steps_to_converge
from costbowl.core.maths.descending.descent import run_descent
from costbowl.core.maths.descending.modes import bowl_modes, limit_from
from costbowl.core.maths.descending.rates import diverging_rate, slow_rate
from costbowl.core.maths.descending.run import Run
from costbowl.core.maths.descending.verdicts import Assessment, assess, step_budget
from costbowl.core.maths.line import Line
from costbowl.core.maths.slices import Slice
from costbowl.core.text.messages import messages
from costbowl.core.text.sizes import typical_cost

say = messages("LearningRateComparison")

_SLICE_STEPS, _MOST_SLICE_STEPS = 12, 24
_LONGEST_WAIT = 2000
# Below this share of the way up to the rim, a marble touches the ★.
_BESIDE_THE_STAR = Fraction(1, 30)


@dataclass(frozen=True)
class Trial:
    """One rate's run, which ends early only if it leaves the picture, and what becomes of it."""

    run: Run
    assessment: Assessment
    # Whether it ends so low that the marble seems to be at the bottom, converged or not.
    looks_arrived: bool = False


@dataclass(frozen=True)
class LearningRateComparisonFacts:
    view: DataView
    # The slice is cut over w and b; the marbles roll on a floor that is never a needle.
    window: Window
    open_window: Window
    slice_view: SliceView
    on_slice: tuple[Trial, ...]
    on_bowl: tuple[Trial, ...]
    steps: int
    # What to suggest when none of the lesson's own rates does well.
    good_rate: Fraction
    # The rate past which descent from this start diverges.
    limit: Fraction

    @property
    def start(self) -> Line:
        return self.slice_view.cut.through

    @property
    def figures(self) -> dict[str, Fraction | float]:
        rates = {f"rate_{place}": trial.run.rate for place, trial in enumerate(self.on_bowl, 1)}
        limits = {"slice_limit": self.slice_view.cut.stable_limit}
        bowl_limit = self.view.cost.float_unless_exact(self.limit)
        return {**rates, **limits, "bowl_limit": bowl_limit, "steps": self.steps}


def facts(lesson: Lesson) -> LearningRateComparisonFacts:
    view = descent_view(lesson)
    cost = view.cost
    chosen = lesson.start(view.units)
    cut = _steeper_slice(cost, chosen or cost.bottom)
    limit = limit_from(cost, cut.through)
    _, start, good = first_descent(view, chosen, None)
    diverging = diverging_rate(limit)
    rise = max(typical_cost(cost), cost(cut.through) - cost.least) * ROOM_TO_CLIMB
    window = gradient_window(cost, [start], rise)
    cut = replace(cut, through=start)
    widest = cut.reach(window.rim)
    slice_view = SliceView.of(cut, min(widest, abs(cut.offset(start)) * Fraction(8, 5)) or widest)
    slice_steps = min(_MOST_SLICE_STEPS, max(_SLICE_STEPS, steps_to_converge(cut.modes, good)))
    rates = sorted(lesson.settings.rates or (slow_rate(cost.stable_limit), good, diverging))
    runs = [
        run_descent(cost, start, rate).until(lambda line: cost(line) > window.rim) for rate in rates
    ]
    # From near the bottom a diverging marble is slow to leave, and the race waits for it.
    exits = [run.steps for run in runs if run.steps <= _LONGEST_WAIT]
    steps = max([step_budget(cost, bowl_modes(cost, start)), *exits])
    shown = [run.up_to(steps) for run in runs]
    low = cost.least + (window.rim - cost.least) * _BESIDE_THE_STAR
    return LearningRateComparisonFacts(
        view.framing([start]),
        window,
        window_of(cost, [start], rise),
        slice_view,
        tuple(_on_slice(slice_view, rate, slice_steps) for rate in rates),
        tuple(
            Trial(run, assess(cost, run, window.rim, steps), cost(run[-1]) < low) for run in shown
        ),
        steps,
        good,
        limit_from(cost, start),
    )


def _steeper_slice(cost: QuadraticCost, through: Line) -> Slice:
    """Along the gentler knob, a rate that diverged would leave the bowl in a single bound."""
    cuts = Slice(cost, through, "w"), Slice(cost, through, "b")
    return max(cuts, key=lambda cut: (bool(cut.partial(through)), cut.curvature))


def _on_slice(view: SliceView, rate: Fraction, steps: int) -> Trial:
    cut = view.cut
    run = cut.descend(rate, steps).until(lambda line: cut.cost(line) > view.rim)
    return Trial(run, assess(cut.cost, run, view.rim, steps, cut.modes))


CLIP = Entry(
    "LearningRateComparison",
    title=say("title", "Choosing the learning rate"),
    question=say("question", "How large should each step downhill be?"),
    teaches=say(
        "teaches",
        "Too small a rate crawls, too large a rate diverges, and a plot of the cost shows which.",
    ),
    facts=facts,
)
