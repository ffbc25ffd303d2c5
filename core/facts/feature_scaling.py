"""FeatureScaling: the unit of x shapes the bowl, and standardising x makes it round."""

from dataclasses import dataclass, replace
from fractions import Fraction
from math import asinh, exp, log, sinh

from costbowl.core.errors import ImpossibleClip
from costbowl.core.framing.scale import Scale
from costbowl.core.framing.starts import above_the_bottom, first_descent, pinned_rate
from costbowl.core.framing.view import DataView, descent_view
from costbowl.core.lessons.entry import Entry
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.maths.cost import QuadraticCost
from costbowl.core.maths.descending.convergence import run_to_convergence
from costbowl.core.maths.descending.descent import run_descent
from costbowl.core.maths.descending.modes import Mode, bowl_modes, limit_from
from costbowl.core.maths.descending.rates import good_rate
from costbowl.core.maths.descending.run import Decay, Run
from costbowl.core.maths.descending.verdicts import assess
from costbowl.core.maths.line import Line
from costbowl.core.maths.rounding import round_near, square_root
from costbowl.core.maths.units import Units
from costbowl.core.text.messages import messages

say = messages("FeatureScaling")

# Where the file's unit suits descent, the clip tries one that is this many times smaller.
FACTOR = 10
_RIM_OVER_START, _MARGIN = Fraction(3, 2), Fraction(11, 10)
_MOST_DIVERGING_STEPS = 40
# In stds from 0: a mean that slants the bowl, and one that keeps it too thin to see the slant.
_TILTING_MEAN, _THINNING_MEAN = Fraction(1, 4), 5
_STEEPER = 5
# The share of the room that a tilted line takes, on the plot and on the map.
_TILT = Fraction(4, 5)


@dataclass(frozen=True)
class Trial:
    """A descent with x in other units, at the good rate for those.

    The units are measured from the view's, and the run's lines are converted back to the view's.
    """

    units: Units
    run: Run


@dataclass(frozen=True)
class FeatureScalingFacts:
    """Descents from one line: in the lesson's units, in awkward ones, and standardised."""

    view: DataView
    usual: Trial
    # In the file's units if the lesson descends in others, and otherwise in smaller ones.
    awkward: Trial
    standard: Trial

    @property
    def start(self) -> Line:
        """The line from which every descent sets off."""
        return self.usual.run[0]

    @property
    def rise(self) -> Fraction:
        """How far the map's outer ring is above the least cost."""
        return (self.view.cost(self.start) - self.view.cost.least) * _RIM_OVER_START

    @property
    def step(self) -> tuple[Fraction, Fraction]:
        """The x at each end of a round step along the best line, about the mean."""
        stats = self.view.stats
        run = round_near(stats.std_x)
        return stats.mean_x - run / 2, stats.mean_x + run / 2

    @property
    def divided(self) -> Units:
        """The awkward units, divided by their standard deviation."""
        return Units(self.awkward.units.origin, self.standard.units.unit)

    @property
    def divided_mean(self) -> Fraction:
        """The inputs' mean after that division."""
        return self.divided.x(self.view.stats.mean_x)

    @property
    def widens(self) -> bool:
        """Whether that division alone makes the bowl clearly rounder."""
        before, after = (
            each.cost(self.view.cost).condition for each in (self.awkward.units, self.divided)
        )
        return (
            bool(before and after and 2 * after < before)
            and abs(self.divided_mean) < _THINNING_MEAN
        )

    @property
    def is_tilted(self) -> bool:
        """Whether the bowl can be seen to slant after that division."""
        return _TILTING_MEAN < abs(self.divided_mean) < _THINNING_MEAN

    @property
    def tilted_line(self) -> Line | None:
        """The best line, tilted about the mean as far as keeps its intercept on the plot.

        None if the plot does not show that intercept, or the bowl cannot be seen to slant.
        """
        view, zero = self.view, self.divided.origin
        best, mean, xs, ys = view.cost.bottom, view.stats.mean_x, view.x_scale, view.y_scale
        if not (self.is_tilted and xs.low <= zero <= xs.high and ys.low <= best(zero) <= ys.high):
            return None
        room = max(ys.high - best(zero), ys.low - best(zero), key=abs)
        most = view.cost.slope_shift(self.rise)
        turn = _TILT * max(-most, min(most, room / (zero - mean)))
        return Line(best.w + turn, best.b - turn * mean)

    @property
    def modes(self) -> list[Mode]:
        """The start's offsets along the awkward bowl's valley and across it, in its units."""
        units = self.awkward.units
        return bowl_modes(units.cost(self.view.cost), units.line(self.start))

    @property
    def is_steep_and_flat(self) -> bool:
        """Whether the awkward descent crawls, from ground far steeper across than along."""
        if not self.crawls or len(self.modes) < 2:
            return False
        along, across = (mode.curvature * mode.excess for mode in self.modes)
        return across > _STEEPER**2 * along

    @property
    def crawls(self) -> bool:
        """Whether the awkward descent spends most of its steps along a valley."""
        units, rate = self.awkward.units, self.awkward.run.rate
        cost = units.cost(self.view.cost)
        run = run_descent(cost, units.line(self.start), rate, 0)
        return assess(cost, run, cost.least + self.rise).long_valley

    def at_the_old_rate(self) -> Run | None:
        """The usual rate's run in the awkward units, until it passes the rim. None if safe."""
        units, rate = self.awkward.units, self.usual.run.rate
        cost, start = units.cost(self.view.cost), units.line(self.start)
        if rate <= limit_from(cost, start):
            return None
        run = replace(run_descent(cost, start, rate), steps=_MOST_DIVERGING_STEPS)
        return _converted_back(run.until(lambda at: cost(at) > cost.least + self.rise), units)

    def map_scales(self, units: Units) -> tuple[Scale, Scale]:
        """Equally long axes of slope and intercept, which hold the outer ring in these units."""
        cost = self.view.cost
        turn, shift = cost.slope_shift(self.rise), cost.intercept_shift(self.rise)
        intercepts = square_root(shift**2 + (turn * (units.origin - cost.stats.mean_x)) ** 2, 4)
        half = Fraction(float(max(turn * units.unit, intercepts) * _MARGIN))
        bottom = units.line(cost.bottom)
        return Scale.about(bottom.w, half), Scale.about(bottom.b, half)

    def units_between(self, first: Units, last: Units, share: float) -> Units:
        """Units part of the way from one to another, at an even pace over many powers of ten."""
        if share in (0, 1):
            return last if share else first
        mean, std = self.standard.units.origin, self.standard.units.unit
        unit = exp(log(first.unit) + share * log(last.unit / first.unit))
        before, after = (asinh((each.origin - mean) / std) for each in (first, last))
        return Units(mean + std * Fraction(sinh(before + share * (after - before))), Fraction(unit))

    @property
    def figures(self) -> dict[str, Fraction | int]:
        """The figures for the manifest."""
        own = self.awkward if self.view.units.changed else self.usual
        return {
            "steps_in_own_units": own.run.steps,
            "steps_in_canyon": self.awkward.run.steps,
            "steps_standardised": self.standard.run.steps,
        }


def facts(lesson: Lesson) -> FeatureScalingFacts:
    """Descends in three units, the first of which is the lesson's first descent."""
    if not lesson.stats.sxx:
        raise ImpossibleClip(
            "FeatureScaling divides by the spread of x, and every x is the same. "
            "Add a row with another x."
        )
    view = descent_view(lesson)
    cost, rescaled = view.cost, view.units
    _, start, rate = first_descent(
        lesson, view, above_the_bottom(cost, lesson.start(rescaled)), None
    )
    awkward = Units(unit=Fraction(1, FACTOR))
    if rescaled.changed:
        awkward = Units(rescaled.x(Fraction(0)), 1 / rescaled.unit)
    standard = Units(cost.stats.mean_x, cost.stats.std_x)
    trials = [_trial(cost, start, Units(), rate)]
    for name, units in (("awkward", awkward), ("standardised", standard)):
        limit = units.cost(cost).stable_limit
        rate = pinned_rate(lesson, f"FeatureScaling.{name}_rate", good_rate(limit), limit)
        trials.append(_trial(cost, start, units, rate))
    return FeatureScalingFacts(view.framing([start, cost.bottom]), *trials)


def _trial(cost: QuadraticCost, start: Line, units: Units, rate: Fraction) -> Trial:
    run = run_to_convergence(units.cost(cost), units.line(start), rate)
    return Trial(units, _converted_back(run, units))


def _converted_back(run: Run, units: Units) -> Run:
    """A plain descent in these units, with its lines in the original ones."""

    def converted(decay: Decay) -> Decay:
        offset = units.original_line(Line(Fraction(decay.w), Fraction(decay.b)))
        return decay._replace(w=float(offset.w), b=float(offset.b))

    exact, decays = map(units.original_line, run.exact), map(converted, run.decays)
    return Run(run.rate, units.original_line(run.goal), run.steps, (*exact,), (*decays,))


CLIP = Entry(
    "FeatureScaling",
    title=say("title", "Feature scaling"),
    question=say("question", "Do the input's units matter to gradient descent?"),
    teaches=say(
        "teaches",
        "The input's units shape the bowl. Standardising makes it round, so descent is quick.",
    ),
    facts=facts,
)
