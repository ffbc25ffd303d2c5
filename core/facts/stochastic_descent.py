"""StochasticDescent: one random dot a step, at a constant rate and at a shrinking one."""

from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import islice

from costbowl.core.framing.scale import Scale
from costbowl.core.framing.starts import near_start
from costbowl.core.framing.view import DataView, descent_view
from costbowl.core.framing.window import Window, close_up
from costbowl.core.lessons.entry import Entry
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.maths.dataset import Point
from costbowl.core.maths.descending.descent import run_descent
from costbowl.core.maths.descending.quadratic import excess_cost
from costbowl.core.maths.descending.rates import LATEST_HALVING, halving_steps, stochastic_rate
from costbowl.core.maths.descending.run import Run
from costbowl.core.maths.descending.stochastic import random_rows, run_stochastic, schedule
from costbowl.core.maths.descending.verdicts import assess_noise
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import Format
from costbowl.core.text.sizes import typical_cost

say = messages("StochasticDescent")

SEED = 3
_STEPS_PER_HALVING = 20
_CHART_POINTS = 200


@dataclass(frozen=True)
class Walk:
    """A stochastic run. `rates` and `costs` are taken every `stride` steps, for the charts."""

    run: Run
    rates: tuple[float, ...]
    costs: tuple[float, ...]
    # The last `tail` steps as a run of their own, and the mean of J over them.
    late: Run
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
    # Whether a line runs through all the dots, but for a file's rounding noise.
    is_exact: bool
    jitters: bool
    settles: bool

    @property
    def walks(self) -> tuple[Walk, Walk]:
        return self.constant, self.shrinking

    @property
    def late_window(self) -> Window:
        return close_up(self.window, [walk.late for walk in self.walks])

    @property
    def figures(self) -> dict[str, Fraction | int]:
        return {"rate": self.batch.rate, "steps": self.batch.steps, "halved_at": self.halved_at}


def facts(lesson: Lesson) -> StochasticDescentFacts:
    view, data = descent_view(lesson), lesson.data
    cost = view.cost
    # The closer the fit, the smaller the jitter, and the closer the maps must look.
    least = cost.least if view.digits.cost.round(cost.least) else Fraction(0)
    rise = min(typical_cost(cost) * Fraction(7, 5), 6 * least)
    start, window = near_start(cost, lesson.start(view.units), rise)
    picks = random_rows(len(data), LATEST_HALVING * _STEPS_PER_HALVING, SEED)
    ends = (end(set(picks), key=data.x.numerators.__getitem__) for end in (min, max))
    rate = stochastic_rate(cost, max(abs(view.units.x(data.x[row])) for row in ends))
    for halved_at in halving_steps(cost, rate):
        steps = halved_at * _STEPS_PER_HALVING
        rows, stride, tail = picks[:steps], steps // _CHART_POINTS, steps // 4
        picked = {row: view.units.point(data[row]) for row in dict.fromkeys(rows)}
        batch = run_descent(cost, start, rate, steps)
        constant, shrinking = (
            run_stochastic(cost, start, picked, rows, rate, each) for each in (None, halved_at)
        )
        noise = assess_noise(cost, batch, constant, shrinking, tail)
        if noise.settles or not least:
            break

    def walk(run: Run, halving: int | None, late_cost: Fraction) -> Walk:
        rates = islice(schedule(float(rate), halving), 0, steps + 1, stride)
        least, excesses = float(cost.least), map(excess_cost(cost), run.offsets[::stride])
        late = replace(run, steps=tail, exact=(), recorded=run.recorded[-tail - 1 :])
        return Walk(run, tuple(rates), tuple(least + each for each in excesses), late, late_cost)

    jitters = noise.jitters and least > 0
    cost_scale = Scale.between(Fraction(0), window.rim)
    if jitters:
        shake = noise.constant_cost - cost.least
        cost_scale = Scale.between(max(cost.least - shake, Fraction(0)), cost.least + 7 * shake)
    return StochasticDescentFacts(
        view.framing([start]),
        close_up(window, [batch, constant, shrinking]),
        tuple(rows),
        picked,
        batch,
        walk(constant, None, noise.constant_cost),
        walk(shrinking, halved_at, noise.shrinking_cost),
        halved_at,
        stride,
        tail,
        cost_scale,
        # Three digits of the least J, and so of every mean J, however close the fit.
        view.digits.cost.resolving(least, 3),
        is_exact=not least,
        jitters=jitters,
        settles=jitters and noise.settles,
    )


CLIP = Entry(
    "StochasticDescent",
    title=say("title", "One random dot at a time"),
    question=say("question", "Must every step look at all of the data?"),
    teaches=say(
        "teaches", "A step from one random dot is cheap but noisy. A shrinking rate lets it settle."
    ),
    facts=facts,
)
