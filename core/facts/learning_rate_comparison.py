"""LearningRateComparison: three rates from one start, and the limit past which descent diverges."""

from dataclasses import dataclass
from fractions import Fraction

from costbowl.core.framing.starts import ROOM_TO_CLIMB, above_the_bottom, first_descent, pinned_rate
from costbowl.core.framing.view import DataView, descent_view
from costbowl.core.framing.window import Window, window_of
from costbowl.core.lessons.entry import Entry
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.maths.cost import QuadraticCost
from costbowl.core.maths.descending.convergence import steps_to_converge
from costbowl.core.maths.descending.descent import run_descent
from costbowl.core.maths.descending.modes import Mode, bowl_modes, goal_from
from costbowl.core.maths.descending.rates import diverging_rate, slow_rate
from costbowl.core.maths.descending.run import Run
from costbowl.core.maths.descending.verdicts import Assessment, Verdict, assess, step_budget
from costbowl.core.maths.line import Line
from costbowl.core.maths.rounding import square_root
from costbowl.core.text.messages import messages
from costbowl.core.text.sizes import typical_cost

say = messages("LearningRateComparison")

# How many steps are shown of a run that does not converge.
_FEWEST_SLOW_STEPS, _ENDLESS_STEPS, _MOST_DIVERGING_STEPS = 10, 8, 2000


@dataclass(frozen=True)
class Trial:
    """One rate's run, as far as it is shown, and the verdict on it."""

    run: Run
    assessment: Assessment


@dataclass(frozen=True)
class CrossSection:
    """A slice across the bowl through its bottom, on which a descent stays once it starts there.

    A position on it is 0 at the bottom, and 1 at the offset of `mode`.
    """

    bottom: Line
    mode: Mode

    @property
    def limit(self) -> Fraction:
        """The learning rate past which descent diverges."""
        return 2 / self.mode.curvature

    def line_at(self, position: Fraction) -> Line:
        """The line at this position."""
        return Line(self.bottom.w + position * self.mode.w, self.bottom.b + position * self.mode.b)

    def positions(self, rate: Fraction, steps: int) -> list[Fraction]:
        """The start, at 1, and where each step at this rate lands."""
        return [(1 - rate * self.mode.curvature) ** step for step in range(steps + 1)]

    def steps_at(self, rate: Fraction) -> int | None:
        """How many steps this rate needs to converge on the slice. None if it never does."""
        return steps_to_converge([self.mode], rate) if rate < self.limit else None


@dataclass(frozen=True)
class LearningRateComparisonFacts:
    """The trials of three rates, from the smallest, and the slice that explains their limit."""

    view: DataView
    window: Window
    trials: tuple[Trial, ...]
    section: CrossSection
    # The length of the race: a rate that is too small is stopped here.
    steps: int

    @property
    def start(self) -> Line:
        """The line from which every trial sets off."""
        return self.trials[0].run[0]

    @property
    def winner(self) -> Trial | None:
        """The trial that converges first on the slice. None if there is a tie, or none does."""
        counts = [self.section.steps_at(trial.run.rate) for trial in self.trials]
        fewest = min(filter(None, counts), default=0)
        return self.trials[counts.index(fewest)] if counts.count(fewest) == 1 else None

    @property
    def figures(self) -> dict[str, Fraction | float]:
        """The figures for the manifest."""
        rates = {f"rate_{place}": trial.run.rate for place, trial in enumerate(self.trials, 1)}
        limit = self.view.cost.float_unless_exact(self.section.limit)
        return {**rates, "slice_limit": limit, "bowl_limit": limit, "steps": self.steps}


def facts(lesson: Lesson) -> LearningRateComparisonFacts:
    """Runs the lesson's three rates, or else one too small, the good one and one too large."""
    view = descent_view(lesson)
    cost = view.cost
    _, start, good = first_descent(
        lesson, view, above_the_bottom(cost, lesson.start(view.units)), None
    )
    modes = bowl_modes(cost, start)
    section = CrossSection(goal_from(cost, start), _resized(modes[-1], typical_cost(cost) / 2))
    rates = sorted(lesson.settings.rates or _three_rates(lesson, cost, good, section.limit))
    rise = max(typical_cost(cost) * ROOM_TO_CLIMB, 2 * (cost(start) - cost.least))
    window = window_of(cost, [start], rise)
    runs = [run_descent(cost, start, rate) for rate in rates]
    found = [assess(cost, run.up_to(0), window.rim) for run in runs]
    in_time = [each.steps or 0 for each in found if each.is_good]
    steps = max(_FEWEST_SLOW_STEPS, *in_time) if in_time else step_budget(cost, modes)

    def shown(run: Run, assessment: Assessment) -> Run:
        if assessment.verdict is Verdict.DIVERGES:
            return run.up_to(_MOST_DIVERGING_STEPS).until(lambda line: cost(line) > window.rim)
        return run.up_to(min(steps, assessment.steps) if assessment.steps else _ENDLESS_STEPS)

    trials = tuple(Trial(run, assess(cost, run, window.rim)) for run in map(shown, runs, found))
    return LearningRateComparisonFacts(
        view.framing([start, section.bottom]), window, trials, section, steps
    )


def _three_rates(
    lesson: Lesson, cost: QuadraticCost, good: Fraction, limit: Fraction
) -> list[Fraction]:
    """A rate that is too small, the good one, and one that is past the limit."""
    slow = pinned_rate(lesson, "slow_rate", slow_rate(cost.stable_limit), good)
    large = lesson.choices.choose("large_rate", diverging_rate(limit), lambda rate: rate > limit)
    return [slow, good, large]


def _resized(mode: Mode, excess: Fraction) -> Mode:
    """The mode with its offset scaled so that it adds this much to J."""
    factor = square_root(excess / mode.excess, 6)
    return Mode(mode.curvature, mode.w * factor, mode.b * factor)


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
