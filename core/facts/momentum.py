"""Momentum: a marble that keeps part of its last step races one that zigzags."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import hypot

from costbowl.core.framing.starts import above_the_bottom, pinned_start, usual_start
from costbowl.core.framing.view import DataView, narrow_bowl_view
from costbowl.core.framing.window import Window, window_of
from costbowl.core.lessons.entry import Entry
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.maths.descending.convergence import run_to_convergence
from costbowl.core.maths.descending.modes import Mode, bowl_modes, limit_from
from costbowl.core.maths.descending.rates import momentum_for, zigzag_rate
from costbowl.core.maths.descending.run import Run
from costbowl.core.text.messages import messages

say = messages("Momentum")

# A place or a step, as its parts along the valley and across it.
Parts = tuple[float, float]

_ZIGZAG = Fraction(4, 5)


@dataclass(frozen=True)
class MomentumFacts:
    """Two descents from one start at one rate: a plain one, and one with momentum `beta`."""

    view: DataView
    window: Window
    beta: Fraction
    plain: Run
    heavy: Run

    @cached_property
    def _modes(self) -> list[Mode]:
        return bowl_modes(self.view.cost, self.plain[0])

    @property
    def follows_a_valley(self) -> bool:
        """Whether the steps also lead along a valley, and all the same way."""
        return len(self._modes) > 1 and self.plain.rate * self._modes[0].curvature < 1

    @property
    def calms(self) -> bool:
        """Whether the zigzag dies down sooner with momentum, which shrinks it by √β a step."""
        return self.beta < (1 - self.plain.rate * self._modes[-1].curvature) ** 2

    def path(self, run: Run) -> list[Parts]:
        """The run's waypoints, measured from its goal. It starts at along ≤ 0 and across > 0."""
        w, b = float(self._modes[-1].w), float(self._modes[-1].b)
        w, b = w / hypot(w, b), b / hypot(w, b)
        places = [(b * by_w - w * by_b, w * by_w + b * by_b) for by_w, by_b in run.offsets]
        side = -1 if places[0][0] > 0 else 1
        return [(side * along, across) for along, across in places]

    @property
    def figures(self) -> dict[str, Fraction | int]:
        """The figures for the manifest."""
        return {
            "rate": self.plain.rate,
            "beta": self.beta,
            "plain_steps": self.plain.steps,
            "momentum_steps": self.heavy.steps,
        }


def facts(lesson: Lesson) -> MomentumFacts:
    """Runs both descents at a rate just under the limit, where plain descent zigzags."""
    view = narrow_bowl_view(lesson)
    cost = view.cost
    start = above_the_bottom(cost, lesson.start(view.units))
    # From the very floor of the valley, there would be no zigzag to calm.
    if not start or limit_from(cost, start) != cost.stable_limit:
        start = pinned_start(lesson, "Momentum.start", view, usual_start(cost))
    limit, choose = cost.stable_limit, lesson.choices.choose
    # The clip is about a zigzag, which a rate well under the limit does not make.
    rate = choose("Momentum.rate", zigzag_rate(limit), lambda rate: _ZIGZAG < rate / limit < 1)
    beta = choose("Momentum.beta", momentum_for(cost, rate), lambda beta: 0 < beta < 1)
    plain, heavy = (run_to_convergence(cost, start, rate, each) for each in (Fraction(0), beta))
    return MomentumFacts(view.framing([start]), window_of(cost, [start]), beta, plain, heavy)


CLIP = Entry(
    "Momentum",
    title=say("title", "Rolling with momentum"),
    question=say("question", "What if the marble kept some of its speed?"),
    teaches=say(
        "teaches",
        "Keeping part of the last step calms a zigzag, and builds up speed along the valley.",
    ),
    facts=facts,
)
