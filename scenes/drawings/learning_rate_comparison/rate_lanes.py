"""Learning rates side by side: a lane for each, and the limits that they are measured against."""

from collections.abc import Sequence
from fractions import Fraction

from manim import Animation

from costbowl.core.facts.learning_rate_comparison import Trial
from costbowl.core.framing.view import DataView
from costbowl.core.framing.window import Window
from costbowl.core.maths.verdicts import Verdict
from costbowl.core.text.numbers import Format, exact_format, written
from costbowl.scenes.base.stage import Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.engine.pen import DASHED, LEFT, RIGHT, Pen
from costbowl.scenes.parts.sequences.race import Lane
from costbowl.scenes.parts.surface.bowl import Bowl
from costbowl.scenes.parts.surface.hops import leaping_marble

_VERDICTS = {
    Verdict.STILL: "starts at the bottom",
    Verdict.SLOW: "too slow",
    Verdict.GOOD: "well chosen",
    Verdict.ZIGZAG: "zigzags, but settles",
    Verdict.SLOW_ZIGZAG: "zigzags for too long",
    Verdict.ENDLESS: "bounces for ever",
    Verdict.DIVERGES: "diverges",
}


def rate_text(rate: Fraction) -> str:
    return f"@alpha {exact_format(rate, most=5).eq(rate)}"


class RateLane(Lane):
    """One trial's column: its rate, its verdict, and a read-out of its real steps."""

    def __init__(self, trial: Trial, view: DataView, column: Box, colour: str) -> None:
        super().__init__(column, trial.run, colour)
        self.trial, self._view = trial, view
        rate = f"[[alpha:rate|{rate_text(trial.run.rate)}]]"
        self.head = self.headed(rate, "text")
        self.verdict = self.headed(
            f"{rate}:  [[verdict:{colour}|{_VERDICTS[trial.assessment.verdict]}]]", "text"
        )
        self.chart_slot, self._foot = self.body.split_bottom(1.3 * Size.LABEL)
        self.readout = Sketch(column, self._draw_readout, z_index=Layer.TEXT)

    def judge(self) -> Animation:
        return self.verdict.take_over_from(self.head, run_time=0.7)

    def bowl(self, window: Window) -> Bowl:
        """Cut open, and seen along the valley."""
        bowl = Bowl(self._view.cost, window, self.panel.inset(top=52, bottom=40), start=self.run[0])
        bowl.shot.value = bowl.head_on(self.run)
        return bowl

    def marble_on(self, bowl: Bowl) -> Figure:
        return leaping_marble(bowl, self.guess, self.run, self.colour, self.trial.assessment.leaves)

    def _draw_readout(self, pen: Pen, drawn: float) -> None:
        write, cost = self._view.digits.cost, self._view.cost(self.guess.reported)
        (x, y), half = self._foot.middle, self._foot.width / 2
        step = f"step {written(self.guess.step)}"
        pen.text(step, (x - 50, y), Size.LABEL, "muted", RIGHT, kind="readout")
        value = f"@J {write.relation(cost)} [[{self.colour}|{write.fixed(cost)}]]"
        pen.text(value, (x - 20, y), Size.LABEL, align=LEFT, room=half + 14, kind="readout")


def limit_bars(limits: dict[str, Fraction], lanes: Sequence[RateLane], panel: Box) -> Figure:
    """For each limit, a line of α that is solid where descent settles, with the lanes' rates."""
    left, right, highest = panel.left + 14, panel.right - 22, max(limits.values())
    most = min(3 * highest, max(highest, *(lane.run.rate for lane in lanes)) * Fraction(6, 5))
    write = Format.significant(min(limits.values()), 4)

    def x_at(rate: Fraction) -> float:
        return left + (right - left) * float(min(rate, most) / most)

    def draw(pen: Pen, drawn: float) -> None:
        for index, (name, limit) in enumerate(limits.items()):
            y = panel.top + panel.height * (index + 0.68) / len(limits)
            text = f"limit on the {name}: @alpha {write.eq(limit)}"
            with pen.faded(drawn * 2):
                pen.text(text, (left - 8, y - 48), Size.LABEL, align=LEFT, room=panel.width - 8)
                pen.line([(left, y), (right, y)], "axis", 2, DASHED)
                edge = left + (x_at(limit) - left) * drawn
                pen.line([(left, y), (edge, y)], "rate", 8)
                pen.line([(edge, y - 18), (edge, y + 18)], "rate", 4)
            for behind, lane in enumerate(reversed(lanes)):
                # Rates that are off the scale queue at its end.
                x = min(x_at(lane.run.rate), right - 24 * behind)
                pen.ball((x, y), 11 * drawn, lane.colour, kind="rate")

    return Sketch(panel, draw)
