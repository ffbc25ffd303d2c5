"""Recap: the whole lesson in one picture, and the points to remember from the parts that it has."""

from dataclasses import dataclass
from fractions import Fraction

from costbowl.core.framing.view import DataView, descent_view, view_of
from costbowl.core.framing.window import Window, high_start, line_on_wall, window_of
from costbowl.core.lessons.catalogue import PARTS, names_in
from costbowl.core.lessons.entry import Entry
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.maths.descending.descent import run_descent
from costbowl.core.maths.descending.rates import diverging_rate, good_rate
from costbowl.core.maths.descending.run import Run
from costbowl.core.maths.line import Line
from costbowl.core.maths.statistics.inference import Inference, SlopeSign
from costbowl.core.maths.statistics.patterns import diagnose
from costbowl.core.text.messages import messages

say = messages("Recap")

MEASURING, FITTING, DESCENDING, *_ = PARTS
_OTHER_DESCENTS = "FeatureScaling", "StochasticDescent", "Momentum"
_DIVERGING_STEPS = 7


@dataclass(frozen=True)
class Certainty:
    """The slope's 95% interval. The margin is in the file's units, the lines in the view's."""

    sign: SlopeSign
    margin: Fraction = Fraction(0)
    extremes: tuple[Line, ...] = ()
    # Whether the residuals speak against what the interval assumes.
    in_doubt: bool = False


@dataclass(frozen=True)
class RecapFacts:
    view: DataView
    window: Window
    # Those of our clips that the lesson has.
    taught: tuple[str, ...]
    start: Line
    # A good rate, then one just past the limit; neither if nothing in the lesson descends.
    run: Run | None
    diverging: Run | None
    # Lines through the middle point, which tie if there is no spread.
    pivoted: tuple[Line, ...]
    r_squared: Fraction | None
    certainty: Certainty | None

    def covers(self, part: int) -> bool:
        return not set(self.taught).isdisjoint(names_in(part))

    @property
    def goal(self) -> Line:
        return self.run.goal if self.run else self.view.cost.bottom

    @property
    def slope(self) -> Fraction:
        return self.view.units.original_line(self.goal).w

    @property
    def figures(self) -> dict[str, Fraction | int]:
        cost, units = self.view.cost, self.view.units
        middle = {"mean_x": units.original_x(cost.stats.mean_x), "mean_y": cost.stats.mean_y}
        spread = cost.stats.sxx * units.unit**2
        return {"spread": spread, **middle, **self.view.line_figures(self.goal)}


def facts(lesson: Lesson) -> RecapFacts:
    ours = [name for part in PARTS for name in names_in(part) if name != "Recap"]
    # On its own, it sums up all that there is.
    taught = tuple([name for name in ours if name in (lesson.settings.clips or ())] or ours)
    descends = not set(taught).isdisjoint([*names_in(DESCENDING), *_OTHER_DESCENTS])
    view = descent_view(lesson) if descends else view_of(lesson)
    cost, run, diverging = view.cost, None, None
    window = window_of(cost)
    start = high_start(cost, window)
    if descends:
        run = view.descent(start, good_rate(cost.stable_limit))
        diverging = run_descent(cost, run[1], diverging_rate(cost.stable_limit), _DIVERGING_STEPS)
    slopes = (line_on_wall(cost, window, along, up=0).w for along in (-0.6, 0.5))
    return RecapFacts(
        view.framing([start, cost.bottom]),
        window,
        taught,
        start,
        run,
        diverging,
        tuple(map(cost.through_mean, slopes)),
        Inference(cost.stats).r_squared,
        _certainty(lesson, view) if "SlopeUncertainty" in taught else None,
    )


def _certainty(lesson: Lesson, view: DataView) -> Certainty:
    inference, cost = Inference(lesson.stats), view.cost
    if (interval := inference.interval) is None:
        return Certainty(inference.slope_sign)
    if not view.digits.cost.round(cost.least):
        return Certainty(SlopeSign.NO_SCATTER)
    return Certainty(
        inference.slope_sign,
        interval.margin,
        tuple(cost.through_mean(w * view.units.unit) for w in (interval.low, interval.high)),
        diagnose(lesson.data).casts_doubt,
    )


CLIP = Entry(
    "Recap",
    title=say("title", "The whole picture"),
    question=say("question", "How does it all fit together?"),
    teaches=say("teaches", "The errors give every line a cost, and the best line has the least."),
    facts=facts,
)
