"""Momentum: a marble that keeps part of its last step races one that does not."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from math import hypot

from costbowl.core.framing.starts import race_start
from costbowl.core.framing.view import DataView, canyon_view
from costbowl.core.framing.window import Window, close_up
from costbowl.core.lessons.entry import Entry
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.maths.descending.convergence import excess_shares, run_to_convergence
from costbowl.core.maths.descending.rates import longest_safe_rate, momentum_for
from costbowl.core.maths.descending.run import Offset, Run
from costbowl.core.maths.descending.verdicts import Assessment, assess
from costbowl.core.text.messages import messages

say = messages("Momentum")

_EARLY_STEPS = 5


@dataclass(frozen=True)
class Hop:
    """One step of the heavy marble, as changes of w and b: whole = beta × last + a plain step."""

    step: int
    last: Offset
    carried: Offset
    whole: Offset


@dataclass(frozen=True)
class MomentumFacts:
    view: DataView
    window: Window
    beta: Fraction
    plain: Run
    heavy: Run
    # The share of the drop in J still to go, at each run's waypoints.
    plain_left: tuple[float, ...]
    heavy_left: tuple[float, ...]
    hop: Hop
    plain_assessment: Assessment

    @property
    def helps(self) -> bool:
        return self.heavy.steps < self.plain.steps

    @property
    def figures(self) -> dict[str, Fraction | int]:
        return {
            "rate": self.plain.rate,
            "beta": self.beta,
            "plain_steps": self.plain.steps,
            "momentum_steps": self.heavy.steps,
        }


def facts(lesson: Lesson) -> MomentumFacts:
    view = canyon_view(lesson)
    cost = view.cost
    start, window = race_start(cost, lesson.start(view.units))
    rate = longest_safe_rate(cost.stable_limit)
    beta = momentum_for(cost, rate)
    plain, heavy = (
        run_to_convergence(cost, start, rate),
        run_to_convergence(cost, start, rate, beta),
    )
    return MomentumFacts(
        view.framing([start]),
        close_up(window, [plain, heavy]),
        beta,
        plain,
        heavy,
        excess_shares(cost, plain),
        excess_shares(cost, heavy),
        _clearest_hop(heavy, float(beta)),
        assess(cost, plain, window.rim),
    )


def _clearest_hop(run: Run, beta: float) -> Hop:
    """Of the early hops, the one whose two parts make the most open triangle."""
    moves = [(w - from_w, b - from_b) for (from_w, from_b), (w, b) in pairwise(run.offsets)]
    hops = [
        Hop(step, last, (beta * last[0], beta * last[1]), whole)
        for step, (last, whole) in enumerate(pairwise(moves[:_EARLY_STEPS]), start=2)
    ]

    def openness(hop: Hop) -> float:
        size = max(hypot(*hop.last), hypot(*hop.whole))
        (p, q), (r, s) = ((w / size, b / size) for w, b in (hop.last, hop.whole))
        return round(abs(p * s - q * r), 6)

    return max(hops, key=openness)


CLIP = Entry(
    "Momentum",
    title=say("title", "Rolling with momentum"),
    question=say("question", "What if the marble kept some of its speed?"),
    teaches=say("teaches", "Keeping part of the last step builds up speed along a gentle valley."),
    facts=facts,
)
