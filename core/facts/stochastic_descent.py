"""StochasticDescent: far from the bottom one random dot shows the way, and near it, it jitters."""

from dataclasses import dataclass
from fractions import Fraction

from costbowl.core.framing.sample import evenly_ranked
from costbowl.core.framing.starts import above_the_bottom, pinned_rate, pinned_start, steep_start
from costbowl.core.framing.view import DataView, descent_view
from costbowl.core.lessons.entry import Entry
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.maths.dataset import Point
from costbowl.core.maths.descending.descent import run_descent
from costbowl.core.maths.descending.rates import LATEST_HALVING, halving_steps, stochastic_rate
from costbowl.core.maths.descending.run import Run
from costbowl.core.maths.descending.stochastic import pulled_by, random_rows, run_stochastic
from costbowl.core.maths.descending.verdicts import assess_noise
from costbowl.core.maths.line import Line
from costbowl.core.text.messages import messages
from costbowl.core.text.sizes import typical_cost

say = messages("StochasticDescent")

SEED = 3
_STEPS_PER_HALVING = 20
_MOST_PULLS, _LONGEST_RACE, _MINI_BATCH = 60, 1000, 4
# The start costs this many times the least, so that most dots lie on one side of it.
_FAR = 14
_MOST = Fraction(3, 4)


@dataclass(frozen=True)
class StochasticDescentFacts:
    """Four descents from one start at one rate: full, one-dot, mini-batch and slowing."""

    view: DataView
    full: Run
    constant: Run
    mini_batch: Run
    shrinking: Run
    batch_size: int
    halved_at: int
    # The dots that the first one-dot steps read: as many as one full step does, within reason.
    raced: tuple[Point, ...]
    # Whether a line runs through all the dots, but for a file's rounding noise.
    is_exact: bool
    jitters: bool
    settles: bool

    @property
    def pulling(self) -> list[Point]:
        """The dots whose pulls are drawn, from left to right."""
        return evenly_ranked(sorted(self.view.points), _MOST_PULLS)

    def pulled(self, line: Line, dot: Point) -> Line:
        """The line after a step that reads this dot alone."""
        return pulled_by(dot, line, self.view.cost, self.full.rate)

    @property
    def examples(self) -> list[Point]:
        """A dot from each half of the x axis, which the start misses by most."""
        dots, start = self.pulling, self.full[0]
        halves = dots[len(dots) // 2 :], dots[: len(dots) // 2]
        return [max(half, key=lambda dot: abs(start.height_above(dot))) for half in halves if half]

    @property
    def batch(self) -> list[Point]:
        """An example of a mini-batch: dots that the best line misses, from both sides of it."""
        return evenly_ranked(sorted(self.pulling, key=self.full.goal.height_above), self.batch_size)

    @property
    def batch_step(self) -> Line:
        """Where the average of that batch's pulls takes the best line."""
        ends = [self.pulled(self.full.goal, dot) for dot in self.batch]
        count = Fraction(len(ends))
        return Line(sum(end.w for end in ends) / count, sum(end.b for end in ends) / count)

    @property
    def pulls_agree(self) -> bool:
        """Whether most dots pull the start less than a right angle away from the full step."""
        start, dots = self.full[0], self.pulling
        by_w, by_b = self.view.cost.gradient(start)
        agreeing = sum(start.height_above(dot) * (by_w * dot.x + by_b) > 0 for dot in dots)
        return agreeing >= _MOST * len(dots)

    @property
    def lead(self) -> Fraction:
        """How much lower J is after the raced one-dot steps than after one full step."""
        cost = self.view.cost
        return cost(self.full[1]) - cost(self.constant[len(self.raced)])

    @property
    def figures(self) -> dict[str, Fraction | int]:
        """The manifest's figures."""
        return {"rate": self.full.rate, "steps": self.full.steps, "halved_at": self.halved_at}


def facts(lesson: Lesson) -> StochasticDescentFacts:
    """Runs the descents for as long as the shrinking rate needs to settle."""
    view, data = descent_view(lesson), lesson.data
    cost, race = view.cost, min(len(data), _LONGEST_RACE)
    is_exact = not view.digits.cost.round(cost.least)
    rise = max(_FAR * cost.least, 2 * typical_cost(cost))
    start = above_the_bottom(cost, lesson.start(view.units)) or pinned_start(
        lesson, "StochasticDescent.start", view, steep_start(cost, rise)
    )
    size = min(_MINI_BATCH, len(data))
    picks = random_rows(len(data), LATEST_HALVING * _STEPS_PER_HALVING * size, SEED)
    widest = max(abs(view.units.x(data.x[row])) for row in data.x.extreme_rows)
    rate = stochastic_rate(cost, widest)
    rate = pinned_rate(lesson, "StochasticDescent.rate", rate, 2 * rate)
    for halved_at in halving_steps(cost, rate):
        steps = max(halved_at * _STEPS_PER_HALVING, 2 * race)
        rows = picks[: steps * size]
        picked = {row: view.units.point(data[row]) for row in dict.fromkeys(rows)}
        full = run_descent(cost, start, rate, steps)
        constant, shrinking = (
            run_stochastic(cost, start, picked, rows[:steps], rate, each)
            for each in (None, halved_at)
        )
        noise = assess_noise(cost, full, constant, shrinking, steps // 4)
        if noise.settles or is_exact:
            break
    jitters = noise.jitters and not is_exact
    return StochasticDescentFacts(
        view.framing([start]),
        full,
        constant,
        run_stochastic(cost, start, picked, rows, rate, batch_size=size),
        shrinking,
        size,
        halved_at,
        tuple(picked[row] for row in rows[:race]),
        is_exact,
        jitters,
        settles=jitters and noise.settles,
    )


CLIP = Entry(
    "StochasticDescent",
    title=say("title", "One random dot at a time"),
    question=say("question", "Must every step look at all of the data?"),
    teaches=say(
        "teaches",
        "A step from one random dot is cheap but noisy. A mini-batch or a shrinking rate calms it.",
    ),
    facts=facts,
)
