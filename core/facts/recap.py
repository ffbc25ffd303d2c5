"""The facts of Recap: which points of the lesson it recalls, and the figures of their pictures."""

from collections.abc import Container
from dataclasses import dataclass, replace
from enum import Enum
from fractions import Fraction

from costbowl.core.errors import ImpossibleClip
from costbowl.core.framing.judging import padded_view
from costbowl.core.framing.outcome import Outcome, outcome_of
from costbowl.core.framing.sample import evenly_ranked
from costbowl.core.framing.starts import first_descent, steep_start
from costbowl.core.framing.view import DataView, descent_view
from costbowl.core.framing.window import Window, line_on_wall, window_of
from costbowl.core.lessons.catalogue import PARTS, names_in
from costbowl.core.lessons.entry import Entry
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.maths.dataset import Dataset, Point
from costbowl.core.maths.descending.descent import run_descent
from costbowl.core.maths.descending.rates import diverging_rate
from costbowl.core.maths.descending.run import Run
from costbowl.core.maths.line import Line
from costbowl.core.maths.polynomial import Polynomial, PowerSums
from costbowl.core.maths.rounding import round_about
from costbowl.core.maths.statistics.inference import Inference
from costbowl.core.maths.statistics.patterns import Diagnosis, diagnose
from costbowl.core.maths.units import Units
from costbowl.core.text.messages import messages

say = messages("Recap")

MOST_TOPICS = 6
_DIVERGING_STEPS, _DIVERGING_START = 6, Fraction(1, 30)
_FEWEST_DOTS, _MOST_DOTS = 4, 7
# A miss is plain to see from this share of the y axis.
_PLAIN_MISS = Fraction(1, 10)
# The y axis grows by at most this share each way to hold the curve.
_HEADROOM, _CURVE_STEPS = Fraction(1, 5), 240


class Topic(Enum):
    """A point that Recap can recall, in teaching order. Its value names the clips that teach it."""

    # Every clip rests on this one, so it is always recalled.
    SQUARES = ""
    BOWL = "TwoDots BestLine BowlDescent GradientSlice LearningRateComparison"
    MEAN_POINT = "SlopeFormula"
    DESCENT = "BowlDescent UpdateRule WorkedStep LearningRateComparison"
    RATE = "LearningRateComparison"
    SLOPE = "Prediction"
    R_SQUARED = "RSquared"
    RESIDUALS = "ResidualPlot"
    INTERVAL = "SlopeUncertainty"
    OVERFITTING = "Overfitting"
    LOGISTIC = "Logistic"

    def is_taught_by(self, clips: Container[str]) -> bool:
        """Whether a lesson of these clips has taught it."""
        return not self.value or any(name in clips for name in self.value.split())


# If more than `MOST_TOPICS` were taught, these give way, the last first.
_DISPENSABLE = (
    Topic.R_SQUARED,
    Topic.INTERVAL,
    Topic.RATE,
    Topic.RESIDUALS,
    Topic.MEAN_POINT,
    Topic.LOGISTIC,
)


@dataclass(frozen=True)
class Overfit:
    """A curve through a few dots, and one more dot that it has not seen."""

    seen: tuple[Point, ...]
    unseen: Point
    curve: Polynomial

    @property
    def path(self) -> list[Point]:
        """Points along the curve, from the first dot to the last."""
        first, last = self.seen[0].x, self.seen[-1].x
        xs = (first + (last - first) * step / _CURVE_STEPS for step in range(_CURVE_STEPS + 1))
        return [Point(x, self.curve(x)) for x in xs]

    @property
    def miss(self) -> Fraction:
        """How far the curve is from the dot that it has not seen."""
        return abs(self.curve(self.unseen.x) - self.unseen.y)


@dataclass(frozen=True)
class Classifier:
    """The data as yes and no, and the score of the S-curve that fits it."""

    view: DataView
    outcome: Outcome
    score: Line


@dataclass(frozen=True)
class RecapFacts:
    """The points to recall and what their pictures need. All of it is in the file's units."""

    view: DataView
    window: Window
    topics: tuple[Topic, ...]
    best: Line
    # A poor line, and two through the mean point, one on each side of the best.
    poor: Line
    tilted: tuple[Line, ...]
    # The lesson's descent at a good rate, and one at too large a rate.
    run: Run | None
    diverging: Run | None
    diagnosis: Diagnosis | None
    stray: Point | None
    overfit: Overfit | None
    classifier: Classifier | None
    figures: dict[str, Fraction | int]

    @property
    def fit(self) -> Inference:
        """The best line's R² and interval."""
        return Inference(self.view.stats)

    @property
    def in_doubt(self) -> bool:
        """Whether the residuals speak against a straight line with even scatter."""
        return bool(self.diagnosis and self.diagnosis.casts_doubt)

    @property
    def step(self) -> tuple[Fraction, Fraction]:
        """The two xs of a step that shows the slope: a round way apart, amid the dots."""
        xs = [dot.x for dot in self.view.points]
        span = max(xs) - min(xs)
        run = Fraction(1) if 2 <= span <= 6 else round_about(span / 3)
        first = min(xs) + (span - run) / 2
        return first, first + run


def _in_file_units(run: Run, units: Units) -> Run:
    """The same steps, with each line in the file's units, so that no rescaled x need be shown."""
    decays = []
    for decay in run.decays:
        offset = units.original_line(Line(Fraction(decay.w), Fraction(decay.b)))
        decays.append(decay._replace(w=float(offset.w), b=float(offset.b)))
    exact = tuple(map(units.original_line, run.exact))
    return replace(run, goal=units.original_line(run.goal), exact=exact, decays=tuple(decays))


def _diverging(view: DataView, rim: Fraction) -> Run:
    """A run that starts near the bottom and climbs, for as long as it stays below the rim."""
    cost = view.cost
    start = steep_start(cost, (rim - cost.least) * _DIVERGING_START)
    run = run_descent(cost, start, diverging_rate(cost.stable_limit), _DIVERGING_STEPS)
    return run.up_to(max(step for step in range(run.steps + 1) if cost(run[step]) <= rim))


def _overfit(view: DataView) -> Overfit | None:
    """A curve through a few dots that plainly misses another between them, if there is one."""
    dots = evenly_ranked(sorted({dot.x: dot for dot in view.points}.values()), _MOST_DOTS)
    if len(dots) < _FEWEST_DOTS:
        return None
    trials = []
    for unseen in dots[1:-1]:
        seen = tuple(dot for dot in dots if dot != unseen)
        curve = PowerSums.of(Dataset.of(seen), len(seen) - 1).fit(len(seen) - 1)
        trials.append(Overfit(seen, unseen, curve))
    scale = view.y_scale
    return max(
        (each for each in trials if each.miss >= _PLAIN_MISS * scale.span),
        key=lambda each: (scale.low <= each.curve(each.unseen.x) <= scale.high, each.miss),
        default=None,
    )


def _classifier(lesson: Lesson) -> Classifier | None:
    """The logistic fit, unless the data cannot be split into yes and no."""
    try:
        view, outcome, classes = outcome_of(lesson, "Recap")
    except ImpossibleClip:
        return None
    return Classifier(view, outcome, classes.best or classes.parting_line())


def _chosen(topics: list[Topic], in_doubt: bool) -> tuple[Topic, ...]:
    """At most `MOST_TOPICS` of them. Residuals that give a warning keep their place."""
    spare = [each for each in _DISPENSABLE if not (in_doubt and each is Topic.RESIDUALS)]
    while len(topics) > MOST_TOPICS:
        dropped = spare.pop()
        topics = [each for each in topics if each is not dropped]
    return tuple(topics)


def facts(lesson: Lesson) -> RecapFacts:
    """Chooses the points that the lesson has taught and that this data can show."""
    ours = [name for part in PARTS for name in names_in(part) if name != "Recap"]
    # On its own, it sums up all that there is.
    clips = [name for name in ours if name in (lesson.settings.clips or ())] or ours
    taught = [topic for topic in Topic if topic.is_taught_by(clips)]

    view, fit = padded_view(lesson), Inference(lesson.stats)
    overfit = _overfit(view) if Topic.OVERFITTING in taught else None
    if overfit:
        scale = view.y_scale
        low, high = scale.low - _HEADROOM * scale.span, scale.high + _HEADROOM * scale.span
        view = padded_view(lesson, *(each for each in overfit.path if low <= each.y <= high))
    cost, plain = view.cost, window_of(view.cost)
    poor = line_on_wall(cost, plain, along=-0.5, up=0.3)
    tilted = tuple(cost.through_mean(line_on_wall(cost, plain, at, 0).w) for at in (-0.6, 0.6))
    lines = [poor, cost.bottom, cost.flat_line]
    view = view.framing(lines).with_room_for_squares(lines)

    stepping, run, diverging = view, None, None
    goal = cost.bottom
    if Topic.DESCENT in taught:
        stepping = descent_view(lesson)
        steps = stepping.descent(*first_descent(lesson, stepping, None, None)[1:])
        goal, run = steps.goal, _in_file_units(steps, stepping.units)
    window = window_of(cost, holding=[poor, *([run[0]] if run else [])])
    if Topic.RATE in taught:
        diverging = _in_file_units(_diverging(stepping, window.rim), stepping.units)

    judges = Topic.RESIDUALS in taught or Topic.INTERVAL in taught
    diagnosis = diagnose(lesson.data) if judges else None
    stray = lesson.data[diagnosis.row] if diagnosis and diagnosis.row is not None else None
    has_slope = bool(cost.best_line)
    can_show = {
        Topic.MEAN_POINT: has_slope,
        Topic.SLOPE: has_slope,
        Topic.R_SQUARED: has_slope and bool(fit.r_squared),
        Topic.RESIDUALS: has_slope and fit.has_scatter,
        Topic.INTERVAL: bool(fit.interval) and fit.has_scatter,
        Topic.OVERFITTING: bool(overfit),
    }
    showable = [topic for topic in taught if can_show.get(topic, True)]
    topics = _chosen(showable, bool(diagnosis and diagnosis.casts_doubt))
    # The slowest fit waits until its point is sure of a place.
    classifier = _classifier(lesson) if Topic.LOGISTIC in topics else None
    stats = lesson.stats
    figures = {"spread": stats.sxx, "mean_x": stats.mean_x, "mean_y": stats.mean_y}
    return RecapFacts(
        view.including(stray) if stray else view,
        window,
        tuple(topic for topic in topics if classifier or topic is not Topic.LOGISTIC),
        stepping.units.original_line(goal),
        poor,
        tilted,
        run,
        diverging,
        diagnosis,
        stray,
        overfit,
        classifier,
        {**figures, **stepping.line_figures(goal)},
    )


CLIP = Entry(
    "Recap",
    title=say("title", "The whole picture"),
    question=say("question", "How does it all fit together?"),
    teaches=say("teaches", "The errors give every line a cost, and the best line has the least."),
    facts=facts,
)
