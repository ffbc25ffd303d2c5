"""FeatureScaling: standardising x turns a canyon into a round bowl."""

from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import chain

from costbowl.core.errors import ImpossibleClip
from costbowl.core.framing.scale import Scale
from costbowl.core.framing.starts import race_start
from costbowl.core.framing.view import DataView, canyon_view
from costbowl.core.framing.window import Window, window_of
from costbowl.core.lessons.entry import Entry
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.maths.cost import QuadraticCost
from costbowl.core.maths.descending.convergence import run_to_convergence, steps_to_converge
from costbowl.core.maths.descending.descent import run_descent
from costbowl.core.maths.descending.modes import bowl_modes, limit_from
from costbowl.core.maths.descending.rates import diverging_rate, fast_rate
from costbowl.core.maths.descending.run import Run
from costbowl.core.maths.descending.verdicts import Assessment, assess, is_canyon
from costbowl.core.maths.line import Line
from costbowl.core.maths.rounding import round_near
from costbowl.core.maths.units import Units
from costbowl.core.text.messages import messages

say = messages("FeatureScaling")

_WELL_OVER_THE_RIM = Fraction(8, 5)
_NARROWEST_SHARE = Fraction(1, 4)
_NEEDLE_CONDITION = 2000


@dataclass(frozen=True)
class ScalingPhase:
    """The surface part of the way to z. The units are measured from those of the view."""

    units: Units
    cost: QuadraticCost
    window: Window


@dataclass(frozen=True)
class OwnUnits:
    """The descent in the units of the file, where the canyon that is drawn has others."""

    rate: Fraction
    steps: int


@dataclass(frozen=True)
class FeatureScalingFacts:
    view: DataView
    # Whether one axis suits the dots in every phase. If not, they stay and its ticks move.
    slides: bool
    canyon: ScalingPhase
    centred: ScalingPhase
    standard: ScalingPhase
    crawl: Run
    # At a slightly larger rate, up to where it has left the bowl.
    diverging: Run
    own: OwnUnits | None
    straight: Run
    leap: Run

    @property
    def crawl_assessment(self) -> Assessment:
        return assess(self.canyon.cost, self.crawl, self.canyon.window.rim)

    @property
    def has_canyon(self) -> bool:
        """False only for round data that the lesson forbids to shift."""
        return is_canyon(self.canyon.cost)

    @property
    def is_needle(self) -> bool:
        """Seen end on, it would be a hairline."""
        return (self.canyon.cost.condition or 0) > _NEEDLE_CONDITION

    @property
    def given(self) -> OwnUnits | Run:
        """The descent on the data as it came."""
        return self.own or self.crawl

    @property
    def standardiser(self) -> Units:
        """The mean and the std of the input that is standardised: x, or the v that was made."""
        units, original = self.standard.units, self.view.units
        if self.view.makes_canyon:
            return units
        return Units(original.original_x(units.origin), original.unit * units.unit)

    @property
    def speeds_up(self) -> bool:
        """Whether standardising beats the data as it came."""
        return self.straight.steps < self.given.steps

    @property
    def figures(self) -> dict[str, Fraction | int]:
        return {
            "steps_in_own_units": self.given.steps,
            "steps_in_canyon": self.crawl.steps,
            "steps_standardised": self.straight.steps,
        }


def facts(lesson: Lesson) -> FeatureScalingFacts:
    original = lesson.cost
    if not original.stats.sxx:
        raise ImpossibleClip(
            "FeatureScaling divides by the spread of x, and every x is the same. "
            "Add a row with another x."
        )
    view = canyon_view(lesson)
    cost = view.cost
    start, window = race_start(cost, lesson.start(view.units))
    centred = _phase(cost, Units(cost.stats.mean_x), window)
    standard = _phase(cost, Units(cost.stats.mean_x, cost.stats.std_x), window)
    xs = min(view.points).x, max(view.points).x
    ends = [[units.x(x) for x in xs] for units in (Units(), centred.units, standard.units)]
    shared = Scale.around([*chain(*ends), Fraction(-1), Fraction(1)])
    slides = min(high - low for low, high in ends) >= shared.span * _NARROWEST_SHARE
    # A round bowl curves alike every way, so one rate lands on its bottom in a single step.
    straight, leap = (
        run_to_convergence(standard.cost, standard.units.line(start), rate)
        for rate in (round_near(1 / cost.weight / 2), 1 / cost.weight)
    )
    return FeatureScalingFacts(
        replace(view.framing([start]), x_scale=shared if slides else view.x_scale),
        slides,
        ScalingPhase(Units(), cost, window),
        centred,
        standard,
        crawl=run_to_convergence(cost, start, fast_rate(cost)),
        diverging=_diverging_run(cost, start, window),
        own=_own_units(original, view, start) if view.units.changed else None,
        straight=straight,
        leap=leap,
    )


def _phase(cost: QuadraticCost, units: Units, canyon: Window) -> ScalingPhase:
    moved = units.cost(cost)
    floor = window_of(moved, rise=canyon.rim - cost.least, square=True)
    return ScalingPhase(units, moved, replace(floor, height=canyon.height))


def _diverging_run(cost: QuadraticCost, start: Line, window: Window) -> Run:
    run = run_descent(cost, start, diverging_rate(limit_from(cost, start)))
    out = cost.least + (window.rim - cost.least) * _WELL_OVER_THE_RIM
    return run.until(lambda line: cost(line) > out)


def _own_units(original: QuadraticCost, view: DataView, start: Line) -> OwnUnits:
    rate = fast_rate(original)
    steps = steps_to_converge(bowl_modes(original, view.units.original_line(start)), rate)
    return OwnUnits(rate, steps)


CLIP = Entry(
    "FeatureScaling",
    title=say("title", "From canyon to round bowl"),
    question=say("question", "Why do the input's units decide how long descent takes?"),
    teaches=say(
        "teaches", "In a canyon no rate suits both directions. Standardising @x makes it round."
    ),
    facts=facts,
)
