"""BestLine: the line of least cost need not hit any dot, and it is the bottom of the bowl."""

from functools import partial

from manim import Succession

from costbowl.core.facts.best_line import BestLineFacts
from costbowl.core.maths.dataset import Point
from costbowl.core.text.messages import messages
from costbowl.scenes.base.stage import GUTTER, RIGHT_PANEL, ROW
from costbowl.scenes.drawings.best_line import CostBars, NudgeChart, try_marker
from costbowl.scenes.engine.figure import Figure, appear, vanish
from costbowl.scenes.parts.charts.squares import ErrorSquares
from costbowl.scenes.parts.sequences.bowl_clip import BowlClip
from costbowl.scenes.parts.sequences.plot_clip import above_readouts
from costbowl.scenes.parts.text.legend import LINE_KEY, cost_key, legend

say = messages("BestLine", x="the x about which the line pivots")

CHART = RIGHT_PANEL.inset(left=GUTTER, top=2 * ROW)


class BestLine(BowlClip[BestLineFacts]):
    """One line costs less than any other: it is the bottom of the bowl."""

    def construct(self) -> None:
        facts = self.facts
        self.set_stage(facts.view, facts.tries[1])
        self.set_bowl(facts.window)
        self.cost, self.best = self.view.cost, self.view.cost.bottom
        self.tried = [*facts.tries, facts.joined]
        self.bars = CostBars(self.view, self.guess, self.tried, CHART)
        self.pose_the_puzzle()
        self.keep_score()
        self.join_two_dots()
        self.nudge_it()
        self.raise_the_bowl()
        self.revisit_the_tries()
        self.state_the_result()

    def pose_the_puzzle(self) -> None:
        facts, names = self.facts, self.view.names
        lines = [*self.tried, *facts.slope_nudges, *facts.intercept_nudges, *facts.ties]
        w, b, self.cost_readout = self.readouts_for(lines)
        self.keys = legend(LINE_KEY, cost_key(self.view))
        self.opening.show(self.opening.line, self.keys[0], w, b)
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
            self.play(self.opening.gaps.reveal(0.25 * seconds))
            self.play(self.guess.move_to(facts.tries[0], 0.6 * seconds))

    def keep_score(self) -> None:
        bars, squares = self.bars, ErrorSquares(self.plot, self.guess, [self.best, *self.tried])
        self.squares: list[Figure] = [squares] if squares.fit else []
        with self.beat(
            say(
                "score",
                "We score each try by its cost @J, which grows with the squared [[gap|errors]]. "
                "Lower is better.",
            ),
            say("score_shown", "The line tries two positions, and a bar records the cost of each."),
        ) as seconds:
            growing = (each.reveal(0.25 * seconds) for each in self.squares)
            self.play(appear(self.keys[1], self.cost_readout), bars.reveal(0.3 * seconds), *growing)
            self.play(bars.keep())
            self.play(self.guess.move_to(self.facts.tries[1], 0.4 * seconds))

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
            self.play(bars.keep(), *(ring.reveal(0.2 * seconds) for ring in rings))
            self.play(self.guess.move_to(facts.joined, 0.6 * seconds))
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
            self.play(bars.keep())
            self.play(self.guess.move_to(self.best, 0.7 * seconds))
        self.play(vanish(bars, *rings, *self.squares))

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
            NudgeChart(view, "w", facts.slope_nudges, CHART),
            "tilt",
        )
        self.nudge(
            say("slide", "Slide the line down or up instead, and the cost rises again."),
            NudgeChart(view, "b", facts.intercept_nudges, CHART),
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

    def raise_the_bowl(self) -> None:
        bowl = self.bowl
        with self.beat(
            say(
                "all_at_once",
                "To check all lines at once, give each a point on this floor, "
                "and draw its cost as a height.",
            ),
            say("floor_shown", "A marble, which stands for our line, rises from a floor."),
        ) as seconds:
            anchored = [self.pivot] if self.facts.window.anchor else []
            self.play(appear(bowl.floor, bowl.post, *anchored), self.shadow.reveal(0.15 * seconds))
            self.play(self.marble.reveal(0.15 * seconds))
            self.visit(self.facts.tries[1], self.best, run_time=0.3 * seconds)
        with self.beat(
            say("bowl", "The heights form a bowl, and our line is the marble at the bottom.")
            if self.cost.best_line
            else say(
                "trough", "The heights form a trough, and our line is the marble at the bottom."
            ),
            say("surface_shown", "A surface rises over the floor, with the marble at its bottom."),
            id="bowl",
        ) as seconds:
            self.play(
                *(each.reveal(0.7 * seconds) for each in (bowl.surface, bowl.rings, bowl.star))
            )

    def revisit_the_tries(self) -> None:
        facts, bowl = self.facts, self.bowl
        worse = self.tried if facts.can_beat_joined else facts.tries
        self.markers: list[Figure] = []
        with self.beat(
            say(
                "higher",
                "Seen from the side, our earlier tries sit higher. So does every other line.",
            )
            if self.cost.best_line
            else say(
                "ties", "Its bottom is level: pivot the line about the dots, and many lines tie."
            ),
            say("side_shown", "From the side, a dashed level line touches the bottom."),
            id="higher",
        ):
            self.play(bowl.move_to(bowl.side_view(), 2))
            for number, line in enumerate(facts.ties or worse, 1):
                self.play(self.guess.move_to(line, 1.6))
                if not facts.ties:
                    self.markers.append(try_marker(bowl, line, number))
                    self.add(self.markers[-1])
                self.wait(0.5)

    def state_the_result(self) -> None:
        bowl, equation = self.bowl, self.view.original_equation(self.best)
        with self.beat(
            say(
                "result",
                "The @star has the least cost of all. It is the least-squares line, "
                "and finding it is linear regression.",
            )
            if self.cost.best_line
            else say(
                "result_tied",
                "Linear regression has no single answer here. This is one of the tied lines.",
            ),
            say(
                "result_shown",
                "The marble rests at the bottom, and the line is {equation}.",
                equation=equation,
            ),
            id="result",
            teaches="least squares",
        ) as seconds:
            squares = (each.appear() for each in self.squares)
            self.play(self.guess.move_to(self.best, 0.3 * seconds), *squares)
            self.play(
                bowl.move_to(bowl.close(), 0.3 * seconds), *(each.vanish() for each in self.markers)
            )
            self.play(Succession(vanish(*self.keys), above_readouts(equation).reveal()))
