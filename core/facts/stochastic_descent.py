"""StochasticDescent: one random dot a step, at a constant rate and at a shrinking one."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from statistics import fmean

from costbowl.core.framing.scale import Scale
from costbowl.core.framing.view import DataView, view_of
from costbowl.core.framing.window import Window, close_up, race_start
from costbowl.core.lessons.entry import Entry
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.maths.cost import Cost
from costbowl.core.maths.dataset import Point
from costbowl.core.maths.descent import Run, excess_cost, run_descent
from costbowl.core.maths.rates import stochastic_rate
from costbowl.core.maths.rounding import round_near
from costbowl.core.maths.stochastic import random_rows, run_stochastic, schedule
from costbowl.core.text.numbers import Format

SEED = 3
_SOONEST_HALVING, _LATEST_HALVING = 10, 500
_STEPS_PER_HALVING = 20
_CHART_POINTS = 200


@dataclass(frozen=True)
class Walk:
    """A stochastic run. `rates` and `costs` are taken every `stride` steps, for the charts."""

    run: Run
    rates: tuple[float, ...]
    costs: tuple[float, ...]
    # The mean of J over the last `tail` steps.
    late_cost: Fraction


@dataclass(frozen=True)
class StochasticDescentFacts:
    view: DataView
    window: Window
    # The row that each step looks at, and the dots of those rows.
    rows: tuple[int, ...]
    picked: dict[int, Point]
    batch: Run
    constant: Walk
    shrinking: Walk
    halved_at: int
    stride: int
    tail: int
    cost_scale: Scale
    write_cost: Format
    # Whether noise, not distance still to go, is what keeps the constant rate off the bottom.
    jitters: bool
    settles: bool

    @property
    def figures(self) -> dict[str, Fraction | int]:
        return {"rate": self.batch.rate, "steps": self.batch.steps, "halved_at": self.halved_at}


def facts(lesson: Lesson) -> StochasticDescentFacts:
    view, data = view_of(lesson), lesson.data
    cost = view.cost
    # The closer the fit, the smaller the jitter, and the closer the maps must look.
    rise = min(cost.size * Fraction(7, 5), 6 * cost.least)
    start, window = race_start(cost, lesson.start(view.units), rise)
    rows = random_rows(len(data), _LATEST_HALVING * _STEPS_PER_HALVING, SEED)
    ends = (end(set(rows), key=data.x.numerators.__getitem__) for end in (min, max))
    rate = stochastic_rate(cost, max(abs(view.units.x(data.x[row])) for row in ends))
    halved_at = _halving(cost, rate)
    steps = halved_at * _STEPS_PER_HALVING
    rows, stride, tail = rows[:steps], steps // _CHART_POINTS, steps // 4
    picked = {row: view.units.point(data[row]) for row in dict.fromkeys(rows)}
    rise_of, least = excess_cost(cost), float(cost.least)

    def late_rise(run: Run) -> Fraction:
        return Fraction(fmean(map(rise_of, run.offsets[-tail:])))

    def walk(halving: int | None) -> Walk:
        run = run_stochastic(cost, start, picked, rows, rate, halving)
        rates = islice(schedule(float(rate), halving), 0, steps + 1, stride)
        costs = (least + rise_of(offset) for offset in run.offsets[::stride])
        return Walk(run, tuple(rates), tuple(costs), cost.least + late_rise(run))

    batch, constant, shrinking = (
        run_descent(cost, start, rate, steps=steps),
        walk(None),
        walk(halved_at),
    )
    noise = constant.late_cost - cost.least
    jitters = cost.least > 0 and noise > 10 * late_rise(batch)
    cost_scale = Scale.between(Fraction(0), window.rim, ticks=3)
    if jitters:
        cost_scale = Scale.between(max(cost.least - noise, Fraction(0)), cost.least + 7 * noise, 3)
    return StochasticDescentFacts(
        view.framing([start]),
        close_up(window, [batch, constant.run, shrinking.run]),
        tuple(rows),
        picked,
        batch,
        constant,
        shrinking,
        halved_at,
        stride,
        tail,
        cost_scale,
        Format.significant(cost.least, 4) if cost.least else view.digits.cost,
        jitters,
        settles=jitters and shrinking.late_cost - cost.least < noise / 3,
    )


def _halving(cost: Cost, rate: Fraction) -> int:
    """A rate that halves much sooner than this would strand the marble in the valley."""
    gentle, steep = cost.curvatures
    steps = round_near(Fraction(3, 2) / (rate * (gentle or steep)))
    return min(_LATEST_HALVING, max(_SOONEST_HALVING, int(steps)))


CLIP = Entry(
    "StochasticDescent",
    number=16,
    part=4,
    title="One random dot at a time",
    question="Must every step look at all of the data?",
    teaches="A step from one random dot is cheap but noisy. A shrinking rate lets it settle.",
    facts=facts,
)
