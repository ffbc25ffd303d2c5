"""Learning rates side by side: a lane for each, and the limits that they are measured against."""

from collections.abc import Sequence
from fractions import Fraction

from manim import Animation

from costbowl.core.facts.learning_rate_comparison import Trial
from costbowl.core.framing.view import DataView
from costbowl.core.framing.window import Window
from costbowl.core.maths.descending.verdicts import Verdict
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import Format, exact_format
from costbowl.core.text.punctuation import labelled
from costbowl.core.text.wording import step_label
from costbowl.scenes.base.stage import ROW, Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.engine.lettering.typeset import width_of
from costbowl.scenes.engine.pen import DASHED, LEFT, RIGHT, Pen
from costbowl.scenes.parts.sequences.race import Lane
from costbowl.scenes.parts.surface.bowl import Bowl
from costbowl.scenes.parts.surface.hops import leaping_marble
from costbowl.scenes.parts.surface.shots import CameraShot

say = messages("LearningRateComparison")

_VERDICTS = {
    Verdict.STILL: say("is_still", "stays put"),
    Verdict.SLOW: say("is_slow", "too slow"),
    Verdict.GOOD: say("is_good", "well chosen"),
    Verdict.ZIGZAG: say("is_zigzag", "zigzags down"),
    Verdict.SLOW_ZIGZAG: say("is_slow_zigzag", "zigzags too long"),
    Verdict.ENDLESS: say("is_endless", "never settles"),
    Verdict.DIVERGES: say("is_diverging", "diverges"),
}


def rate_is(rate: Fraction) -> str:
    return exact_format(rate, most=5).eq(rate)


class RateLane(Lane):
    """One trial's column: its rate, its verdict, and a read-out of its real steps."""

    def __init__(self, trial: Trial, view: DataView, column: Box, colour: str) -> None:
        super().__init__(column, trial.run, colour)
        self.trial, self._view = trial, view
        rate = f"[[alpha:rate|@alpha {rate_is(trial.run.rate)}]]"
        self.head = self.headed(rate, "text")
        self.verdict = self.headed(
            labelled(rate, f" [[verdict:{colour}|{_VERDICTS[trial.assessment.verdict]}]]"), "text"
        )
        self.chart_slot, self._foot = self.body.split_bottom(1.3 * Size.LABEL)
        self.readout = Sketch(column, self._draw_readout, z_index=Layer.TEXT)

    def judge(self) -> Animation:
        return self.verdict.take_over_from(self.head, run_time=0.7)

    def bowl(self, window: Window) -> Bowl:
        """Cut open, and seen along the valley."""
        bowl = Bowl(self._view.cost, window, self.body.inset(bottom=-ROW), start=self.run[0])
        bowl.shot.value = bowl.head_on(self.run)
        return bowl

    def shot_of(self, bowl: Bowl) -> CameraShot:
        """A marble that climbs needs the walls whole, and both in view."""
        converges = self.trial.assessment.steps is not None
        return bowl.following(self.run, 0) if converges else bowl.head_on(self.run)

    def marble_on(self, bowl: Bowl) -> Figure:
        if self.trial.assessment.verdict in (Verdict.SLOW, Verdict.GOOD):
            return bowl.marble(self.guess, self.colour)
        return leaping_marble(bowl, self.guess, self.run, self.colour, self.trial.assessment.leaves)

    def _draw_readout(self, pen: Pen, drawn: float) -> None:
        write, cost = self._view.digits.cost, self._view.cost(self.guess.reported)
        (x, y), half = self._foot.middle, self._foot.width / 2
        step = step_label(self.guess.step)
        pen.text(step, (x - 50, y), Size.LABEL, "muted", RIGHT, kind="readout")
        value = f"@J {write.relation(cost)} [[{self.colour}|{write.fixed(cost)}]]"
        pen.text(value, (x - 20, y), Size.LABEL, align=LEFT, room=half + 14, kind="readout")


def limit_bars(limits: dict[str, Fraction], lanes: Sequence[RateLane], panel: Box) -> Figure:
    """For each named limit, a line of α that is solid up to it, with the lanes' rates on it."""
    left, right, highest = panel.left + 18, panel.right - 22, max(limits.values())
    most = min(3 * highest, max(highest, *(lane.run.rate for lane in lanes)) * Fraction(6, 5))
    write = Format.significant(min(limits.values()), 4)

    def x_at(rate: Fraction) -> float:
        return left + (right - left) * float(min(rate, most) / most)

    def draw(pen: Pen, drawn: float) -> None:
        for index, (name, limit) in enumerate(limits.items()):
            y = panel.top + panel.height * (index + 0.7) / len(limits)
            text = f"@alpha {write.eq(limit)}"
            with pen.faded(drawn * 2):
                pen.text(name, (left - 8, y - 116), Size.TEXT, align=LEFT, room=panel.width - 8)
                half = width_of(text, Size.TEXT) / 2
                x = min(max(x_at(limit), left + half), right - half)
                pen.text(text, (x, y - 52), Size.TEXT, kind="limit")
                pen.line([(left, y), (right, y)], "axis", 2, DASHED)
                edge = left + (x_at(limit) - left) * drawn
                pen.line([(left, y), (edge, y)], "rate", 8)
                pen.line([(edge, y - 18), (edge, y + 18)], "rate", 4)
            for behind, lane in enumerate(reversed(lanes)):
                # Rates that are off the scale queue at its end.
                x = min(x_at(lane.run.rate), right - 32 * behind)
                pen.ball((x, y), 15 * drawn, lane.colour, kind="rate")

    return Sketch(panel, draw)
