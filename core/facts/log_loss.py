"""The facts of LogLoss: descent from one bad S-curve, on squared error and then on log loss."""

from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product
from math import hypot, log

from costbowl.core.framing.objective_window import floor_around, objective_window
from costbowl.core.framing.outcome import Outcome, outcome_of, score_digits
from costbowl.core.framing.scale import Scale
from costbowl.core.framing.view import DataView
from costbowl.core.framing.window import Window
from costbowl.core.lessons.entry import Entry
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.maths.dataset import Point
from costbowl.core.maths.descending.descent import run_descent
from costbowl.core.maths.descending.run import Run
from costbowl.core.maths.line import Line
from costbowl.core.maths.logistic import SigmoidCost, logit
from costbowl.core.maths.units import Units
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import Format

say = messages("LogLoss")

# Both costs descend at this rate, with x standardised. Log loss is stable there up to about 7.
RATE = Fraction(1)
# Steps: of the trial on each surface, of a run, and of one that is slow to reach the bottom.
_TRIAL, _USUAL_STEPS, _MOST_STEPS = 30, 1000, 8000
# The other two marbles take at least this many, as they may have further to go.
_OTHERS = 200
# Bins for the read-outs and the steps, which keep five digits, and for the picture.
_FINE, _COARSE, _MOST_DIGITS = 500, 24, 5
# A start is badly wrong from this mean squared error up, and crawls if it keeps this share of it.
_BADLY_WRONG, _KEPT = 0.45, 0.96
# The halving starts from a chance that looks like 100%.
_SURE, _HALVINGS = Fraction(99, 100), 7


@dataclass(frozen=True)
class Surface:
    """One cost: as it is read out, as it is drawn, its window, and the descent on it."""

    cost: SigmoidCost
    drawn: SigmoidCost
    window: Window
    run: Run


@dataclass(frozen=True)
class LogLossFacts:
    """The two surfaces, the dot whose cost is traced, and what may be said of the descents."""

    view: DataView
    outcome: Outcome
    squared: Surface
    log: Surface
    # How many rows the starting curve gets wrong, and the dot to trace: a yes if one is drawn.
    wrong: int
    culprit: Point
    # The slope of the backward S that slides past it.
    backward: Fraction
    # Descents of log loss from two more bad starts.
    others: tuple[Run, ...]
    # The best score, or if the groups do not overlap, the last one reached; and its log loss.
    end: Line
    end_cost: Fraction
    overlaps: bool
    arrives: bool

    @property
    def gentle(self) -> Line:
        """A gentle score that leans against the start's, to open on."""
        return Line.through((self.view.stats.mean_x, Fraction(0)), -self.backward / 2)

    @property
    def halvings(self) -> list[tuple[Fraction, Fraction]]:
        """Chances from one half down, each half the last, with their log losses."""
        chances = (Fraction(1, 2 ** (count + 1)) for count in range(_HALVINGS))
        return [(chance, Fraction(-log(chance))) for chance in chances]

    @property
    def sure(self) -> Line:
        """A backward score that is sure of what happened to the culprit."""
        return self.giving(_SURE)

    def giving(self, chance: Fraction) -> Line:
        """A backward score that gives this chance to what happened to the culprit."""
        x, y = self.culprit
        return Line.through((x, Fraction(logit(float(chance))) * (2 * y - 1)), self.backward)

    @property
    def figures(self) -> dict[str, Fraction | float]:
        """For the manifest: the best curve, and its mean log loss."""
        return {"w": float(self.end.w), "b": float(self.end.b), "cost": float(self.end_cost)}


def _distance(one: Line, other: Line) -> float:
    return hypot(one.w - other.w, one.b - other.b)


def _stranded(cost: SigmoidCost, lean: int) -> Run:
    """A descent of the squared error that crawls, from a badly wrong S whose slope has this sign.

    It starts where the ground is flattest. Larger scores lie further out on a plateau, so they
    grow until some start crawls.
    """
    xs = [x for x, _, _ in cost.bins]
    span = Scale.between(Fraction(min(xs)), Fraction(max(xs)))
    boundaries = [span.at(Fraction(share, 16)) for share in range(-1, 18)]
    size = Fraction(10)

    def unevenness(start: Line) -> Fraction:
        steps, height = product((-size / 5, Fraction(0), size / 5), repeat=2), cost(start)
        return max(abs(cost(Line(start.w + w, start.b + b)) - height) for w, b in steps)

    while True:
        starts = [
            Line.through((x, Fraction(0)), lean * size / max(Fraction(1), abs(x)))
            for x in boundaries
        ]
        wrong = [start for start in starts if cost(start) >= _BADLY_WRONG * cost.factor]
        for start in sorted(wrong, key=unevenness)[:3]:
            if cost((run := run_descent(cost, start, RATE, _TRIAL))[-1]) >= _KEPT * cost(start):
                return run
        size *= Fraction(4, 3)


def _other_starts(start: Line, lean: int) -> list[Line]:
    """Of a backward S and two that are sure of one answer, the two farthest from this start."""
    size = max(abs(start.w), abs(start.b))
    starts = [Line(lean * size, Fraction(0)), *(Line(lean * size / 9, b) for b in (size, -size))]
    return sorted(starts, key=lambda other: _distance(start, other))[1:]


def _in_file_units(run: Run, units: Units) -> Run:
    unit, origin = float(units.unit), float(units.origin)
    return replace(
        run,
        goal=units.original_line(run.goal),
        exact=tuple(map(units.original_line, run.exact)),
        recorded=tuple((w / unit, b - w / unit * origin) for w, b in run.recorded),
    )


def facts(lesson: Lesson) -> LogLossFacts:
    """Descends both costs from one start."""
    view, outcome, classes = outcome_of(lesson, "LogLoss")
    units, best, count = classes.units, classes.best, len(lesson.data)
    fine, coarse = (classes.outcomes.binned(bins) for bins in (_FINE, _COARSE))
    log_loss = SigmoidCost(fine, units, is_log_loss=True, best=best)
    squared = SigmoidCost(fine, units, False, float(count / lesson.convention.divisor(count)))
    lean = 1 if classes.data.stats.sxy < 0 else -1
    crawl = _stranded(replace(squared, factor=0.5).standardised(), lean)
    scaled, digits = log_loss.standardised(), min(view.digits.significant, _MOST_DIGITS)
    run = run_descent(scaled, crawl[0], RATE, _USUAL_STEPS)
    end = best or units.original_line(run[-1])
    end_cost, goal = classes.mean_log_loss(end), units.line(end)
    write = Format.significant(max(end_cost, Fraction(1, 100)), digits)

    def has_arrived(line: Line) -> bool:
        reads_alike = write.round(scaled(line)) == write.round(scaled(goal))
        return reads_alike and _distance(line, goal) < _distance(crawl[0], goal) / 40

    if best and not has_arrived(run[-1]):
        run = run_descent(scaled, crawl[0], RATE, _MOST_STEPS)
    if best:
        run = run.until(has_arrived, earliest=2)
    crawl = crawl.up_to(max(1, run.steps // 3))
    corners = _other_starts(crawl[0], lean)
    others = [run_descent(scaled, start, RATE, max(run.steps, _OTHERS)) for start in corners]
    lines = [each[step] for each in (run, *others) for step in (0, crawl.steps, -1)]
    lines += [goal, Line(Fraction(-5 * lean), Fraction(0))]
    w, b = floor_around(map(units.original_line, lines), units.origin, Fraction(1, 5))

    def surface(cost: SigmoidCost, descent: Run) -> Surface:
        drawn = replace(cost, bins=coarse)
        window = objective_window(drawn, w, b, units.origin, logarithmic=False)
        return Surface(cost, drawn, window, _in_file_units(descent, units))

    start = units.original_line(crawl[0])
    yeses = [dot for dot in outcome.dots if dot.y] or outcome.dots
    formats = replace(score_digits(view, end, units.unit), cost=write)
    return LogLossFacts(
        replace(view, digits=formats, original_digits=formats),
        outcome,
        surface(squared, crawl),
        surface(log_loss, run),
        wrong=count - classes.count_right(start),
        culprit=min(yeses, key=lambda dot: abs(start(dot.x) + 5)),
        backward=4 * lean / units.unit,
        others=tuple(_in_file_units(each, units) for each in others),
        end=end,
        end_cost=end_cost,
        overlaps=best is not None,
        arrives=best is not None and has_arrived(run[-1]),
    )


CLIP = Entry(
    "LogLoss",
    title=say("title", "A cost for chances"),
    question=say("question", "How can a computer find the best S-curve?"),
    teaches=say(
        "teaches",
        "Squared error strands an S-curve on a plateau. Log loss is convex, so descent works.",
    ),
    facts=facts,
)
