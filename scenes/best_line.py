"""BestLine: the line of least cost need not hit any dot, and it is the bottom of the bowl."""

from dataclasses import replace
from functools import partial

from manim import Succession

from costbowl.core.facts.best_line import BestLineFacts
from costbowl.core.maths.dataset import Point
from costbowl.core.text.messages import messages
from costbowl.scenes.base.stage import GUTTER, LEFT_PLOT, ROW, STAGE, sides
from costbowl.scenes.drawings.best_line import (
    CostBars,
    NudgeChart,
    SomeSquares,
    error_label,
    height_axis,
    large_star,
    line_label,
    many_lines,
    standing_bar,
    try_marker,
)
from costbowl.scenes.engine.figure import Figure, appear, vanish
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.sequences.bowl_clip import BowlClip
from costbowl.scenes.parts.sequences.plot_clip import above_readouts
from costbowl.scenes.parts.text.legend import LINE_KEY, cost_key, legend

say = messages("BestLine", x="the x about which the line pivots")

# The side view is taller than usual, so that close costs come apart, and has room for a label.
_TALL, _WIDE = 1.8, 1.15


class BestLine(BowlClip[BestLineFacts]):
    """One line costs less than any other: it is the bottom of the bowl."""

    def construct(self) -> None:
        facts = self.facts
        # Costs with a power of ten need some of the plot's room.
        left, right = sides(0.407 if facts.view.digits.cost.scientific else 0.47)
        self.chart_slot = right.inset(left=GUTTER, top=2 * ROW)
        self.set_stage(facts.view, facts.tries[1], left._replace(top=LEFT_PLOT.top))
        self.set_bowl(facts.window, right)
        # Only a tie needs the marble. Until then, no label should give way to it.
        self.marble.visibility.value = 0.0
        self.cost, self.best = self.view.cost, self.view.cost.bottom
        self.tried = [*facts.tries, facts.joined]
        self.bars = CostBars(self.view, self.guess, self.tried, self.chart_slot)
        self.pose_the_puzzle()
        self.keep_score()
        self.join_two_dots()
        self.nudge_it()
        self.stand_the_bars()
        self.raise_the_bowl()
        self.look_from_the_side()
        self.state_the_result()

    def pose_the_puzzle(self) -> None:
        facts, names = self.facts, self.view.names
        wide = DataPlot(self.view, STAGE)
        line, gaps, label = (
            wide.line(self.guess),
            wide.gaps(self.guess),
            error_label(wide, facts.tries[0]),
        )
        self.first_plot = [wide, wide.dots, line, gaps, label]
        self.add(wide, wide.dots, line, self.opening.units_legend)
        caption = say(
            "puzzle",
            "Which line best predicts {y_name} from {x_name}?",
            x_name=names.x.name,
            y_name=names.y.name,
        )
        if self.cost.least:
            misses = say(
                "cannot_hit", "No line hits all {count} dots.", count=self.cost.stats.count
            )
            caption = f"{caption} {misses}"
        with self.beat(
            caption,
            say("puzzle_shown", "A line swings over the dots. An upright error joins each to it."),
        ) as seconds:
            self.play(self.guess.move_to(facts.tries[0], 0.45 * seconds))
            self.play(gaps.reveal(0.25 * seconds))
            self.play(label.appear(), gaps.dim_to(0.55))
            self.wait(1)

    def keep_score(self) -> None:
        facts, bars = self.facts, self.bars
        lines = [*self.tried, *facts.slope_nudges, *facts.intercept_nudges, *facts.ties]
        w, b, self.cost_readout = self.readouts_for(lines)
        self.keys = legend(LINE_KEY, cost_key(self.view))
        squares = SomeSquares(self.plot, self.guess, [self.best, *self.tried])
        self.squares: list[Figure] = [squares] if squares.fit else []
        is_sample = squares.fit and squares.is_sample
        self.play(vanish(*self.first_plot))
        with self.beat(
            say(
                "score_some",
                "We score each try by its cost @J, from all the squared [[gap|errors]] "
                "(a few are drawn). Lower is better.",
            )
            if is_sample
            else say(
                "score",
                "We score each try by its cost @J, which grows with the squared [[gap|errors]]. "
                "Lower is better.",
            ),
            say("poured_shown", "A bar rises to record the line's cost."),
            id="score",
        ) as seconds:
            *drawn, gaps = self.opening.drawn
            faint = gaps.appear(opacity=0.3 if is_sample else 1)
            self.play(appear(*drawn, *self.keys, w, b, bars), faint)
            if squares.fit:
                self.play(squares.reveal(0.25 * seconds))
            self.score_a_try(squares, 0, 0.4 * seconds)
        with self.beat(
            say("second_try", "Our next try has smaller squared errors overall, so it costs less."),
            say("second_try_shown", "The line moves, and a shorter bar rises."),
        ) as seconds:
            self.play(self.guess.move_to(facts.tries[1], 0.35 * seconds))
            self.score_a_try(squares, 1, 0.35 * seconds)

    def score_a_try(self, squares: SomeSquares, index: int, seconds: float) -> None:
        """Pours a try's squares into its bar, or just raises the bar if they are not drawn."""
        if not squares.fit:
            self.play(self.bars.score(seconds))
            return
        poured = squares.poured(self.tried[index], self.bars.box_of(index))
        self.play(poured.reveal(seconds))
        self.play(self.bars.score(0.8), poured.vanish(0.8))

    def join_two_dots(self) -> None:
        facts, bars = self.facts, self.bars
        rings = [self.plot.ring(partial(Point, *dot)) for dot in facts.hit]
        with self.beat(
            say("join", "A natural idea is to join two of the dots, so that their errors vanish.")
            if len(rings) > 1
            else say("hit_one", "A natural idea is to hit a dot, so that its error vanishes."),
            say("join_shown", "The line moves onto the ringed dots, and its cost is lower."),
            id="join",
        ) as seconds:
            self.play(*(ring.reveal(0.2 * seconds) for ring in rings))
            self.play(self.guess.move_to(facts.joined, 0.5 * seconds))
            self.play(bars.score())
        no, yes = say("no", "No, hitting dots is best"), say("yes", "Yes, missing them can pay")
        question = say("ask_miss", "Could a line that misses the ringed dots cost less?")
        self.ask(question, [no, yes], yes if facts.can_beat_joined else no)
        with self.beat(
            say(
                "missing_pays",
                "Yes. The line gives up those hits to fit the other dots better, "
                "and the cost falls.",
            )
            if facts.can_beat_joined
            else say("no_better", "Not on this data: here no other line costs less."),
            say("settles_shown", "The line settles among the dots."),
            id="settles",
            answers=True,
            teaches="best line",
        ) as seconds:
            self.play(bars.score(0.6), self.cost_readout.appear())
            self.play(self.guess.move_to(self.best, 0.7 * seconds))
        self.play(vanish(bars, *rings, *self.squares), self.opening.gaps.dim_to(1))

    def nudge_it(self) -> None:
        facts, view = self.facts, self.view
        self.pivot = self.plot.intercept(self.guess, at=facts.window.anchor)
        self.nudge(
            say("tilt", "Can we do better still? Tilt the line either way, and the cost @J rises.")
            if self.cost(facts.slope_nudges[0]) > self.cost.least
            else say(
                "no_difference",
                "Every dot is at @x = 0, so pivot the line there and @J stays the same.",
            ),
            NudgeChart(view, "w", facts.slope_nudges, self.chart_slot),
            "tilt",
        )
        self.nudge(
            say("slide", "Slide the line down or up instead, and the cost rises again."),
            NudgeChart(view, "b", facts.intercept_nudges, self.chart_slot),
            "slide",
        )

    def nudge(self, caption: str, chart: NudgeChart, name: str) -> None:
        shown = [chart, chart.curve, chart.reading(self.best), self.pivot]
        marble = chart.marble(self.guess)
        with self.beat(
            caption,
            say("nudge_shown", "A marble follows the cost along a curve, and returns."),
            id=name,
        ):
            self.play(appear(*shown, marble))
            for line, seconds in zip(chart.nudges, (1.3, 1.9), strict=True):
                self.play(self.guess.move_to(line, seconds))
                shown += [chart.reading(line), self.plot.ghost(line)]
                self.play(appear(*shown[-2:]))
            self.play(self.guess.move_to(self.best, 1.2))
        self.play(vanish(*shown, marble))

    def stand_the_bars(self) -> None:
        facts, bowl = self.facts, self.bowl
        standing = [standing_bar(bowl, line) for line in (*self.tried, self.best)]
        markers = [
            try_marker(bowl, line, index + 1, self.tried[:index])
            for index, line in enumerate(self.tried)
        ]
        self.last_marker = try_marker(bowl, self.best, len(standing), None)
        with self.beat(
            say(
                "stand_bars",
                "Each try's slope and intercept fix a point on this floor. "
                "We stand its cost bar on that point.",
            )
            if not facts.window.anchor
            else say(
                "stand_bars_anchored",
                "Each try's slope and height fix a point on this floor. "
                "We stand its cost bar on that point.",
            ),
            say("four_bars_shown", "Four numbered bars rise from a floor."),
            id="stand_bars",
        ):
            anchored = [self.pivot] if facts.window.anchor else []
            self.play(appear(bowl.floor, self.shadow, *anchored))
            lines, markers = [*self.tried, self.best], [*markers, self.last_marker]
            for line, bar, marker in zip(lines, standing, markers, strict=True):
                self.play(self.guess.move_to(line, 1.1))
                self.play(Succession(bar.reveal(0.8), marker.appear(0.3)))

    def raise_the_bowl(self) -> None:
        bowl, others = self.bowl, self.facts.others
        pins, lines = bowl.pins(lambda: others, opacity=0.5), many_lines(self.plot, others)
        with self.beat(
            say(
                "more_lines",
                "Could any line cost less than try 4? Let's try many more, each with its bar.",
            ),
            say(
                "more_lines_shown", "Dozens of lines cross the dots, and a thin bar rises for each."
            ),
            id="many_more",
        ) as seconds:
            self.play(pins.reveal(0.85 * seconds), lines.reveal(0.85 * seconds))
        with self.beat(
            say("bars_bowl", "The tips of the bars form a bowl, with try 4 at the bottom.")
            if self.cost.best_line
            else say(
                "bars_trough", "The tips of the bars form a trough, with try 4 at the bottom."
            ),
            say("bars_surface_shown", "A surface rises through the tips of the bars."),
            id="bowl",
        ) as seconds:
            self.play(bowl.surface.reveal(0.7 * seconds))
            self.play(vanish(pins, lines, run_time=0.8))

    def look_from_the_side(self) -> None:
        facts, bowl = self.facts, self.bowl
        with self.beat(
            say(
                "none_below",
                "Seen from the side, nothing in the bowl dips below try 4's dashed level.",
            )
            if self.cost.best_line
            else say(
                "ties", "Its bottom is level: pivot the line about the dots, and many lines tie."
            ),
            say("side_shown", "From the side, a dashed level line touches the bottom."),
            id="higher",
        ) as seconds:
            side = bowl.side_view()
            shot = replace(side, z_scale=_TALL, half_width=_WIDE * side.half_width)
            self.play(bowl.move_to(shot, 0.6 * seconds))
            self.play(height_axis(bowl, self.view.digits.cost.eq(self.cost.least)).appear())
            if facts.ties:
                self.play(self.marble.appear())
                self.visit(*facts.ties, self.best, run_time=1.5)
                self.play(self.marble.vanish())

    def state_the_result(self) -> None:
        equation = self.view.original_equation(self.best)
        with self.beat(
            say(
                "result_try",
                "So try 4 earns the @star. It is the least-squares line, "
                "and finding it is linear regression.",
            )
            if self.cost.best_line
            else say(
                "result_tied",
                "Linear regression has no single answer here. This is one of the tied lines.",
            ),
            say(
                "bottom_shown",
                "The line at the bottom is {equation}.",
                equation=equation,
            ),
            id="result",
            teaches="least squares",
        ) as seconds:
            if self.cost.best_line:
                self.play(self.last_marker.vanish(), large_star(self.bowl).reveal(0.25 * seconds))
                self.play(line_label(self.plot, self.best).appear(0.2 * seconds))
            self.play(Succession(vanish(*self.keys), above_readouts(equation).reveal()))
