"""StackedColumn: dots that share one x leave every slope tied, until they spread sideways."""

from costbowl.core.facts.stacked_column import StackedColumnFacts
from costbowl.core.framing.few_dots import coordinate_format
from costbowl.core.text.messages import messages
from costbowl.scenes.base.stage import GUTTER, RIGHT_PANEL, Size
from costbowl.scenes.drawings.stacked_column import (
    LeastCost,
    SlopeChart,
    column_guide,
    footprints,
    gaps_abreast,
    prediction_chart,
    rival_line,
    spread_bar,
)
from costbowl.scenes.engine.figure import appear, vanish
from costbowl.scenes.parts.sequences.few_dots import FewDotsClip, popping

say = messages("StackedColumn")

CHART, WORKING = RIGHT_PANEL.inset(3 * GUTTER, GUTTER, GUTTER).rows((3, 1))


class StackedColumn(FewDotsClip[StackedColumnFacts]):
    """Dots that share one x leave every slope tied, until they spread sideways."""

    def construct(self) -> None:
        facts = self.facts
        self.set_stage(facts.view, facts.slides[0])
        self.set_bowl(facts.window)
        self.set_symbols([facts.steep, *facts.pivots, *facts.slides])
        self.gaps = gaps_abreast(self.plot, self.guess, facts.mean)
        self.flat, self.ring = self.view.cost.flat_line, self.plot.mean_ring()
        self.pose_the_puzzle()
        self.find_the_best_height()
        self.try_a_steep_line()
        self.add_more_dots()
        self.raise_the_trough(say("back_to_three", "Back to three dots."))
        self.roll_along_the_level_bottom()
        self.spread_the_dots()
        self.state_the_result()

    def pose_the_puzzle(self) -> None:
        plot, x, names = self.plot, self.facts.mean.x, self.view.names
        ys = [dot.y for dot in self.view.points]
        labels = plot.labels(size=Size.LABEL)
        self.heights = [labels.place(coordinate_format(*ys).fixed(y), plot.at(x, y)) for y in ys]
        self.guide = column_guide(plot, x)
        self.opening.show()
        with self.beat(
            say(
                "puzzle",
                "Suppose we measured {y_name} three times, all with {x_name} at {x_amount}. "
                "What is the slope?",
                y_name=names.y.name,
                x_name=names.x.name,
                x_amount=names.x.amount(coordinate_format(x).about(x)),
            ),
            say("puzzle_shown", "Three dots stand one above another, each with its height."),
        ) as seconds:
            for dot, height in zip(self.view.points, self.heights, strict=True):
                self.play(popping(plot, [dot]).reveal(0.14 * seconds), height.appear())
            self.play(self.guide.reveal(0.3 * seconds))

    def find_the_best_height(self) -> None:
        facts, mean = self.facts, self.facts.mean.y
        self.chart = chart = prediction_chart(self.view.cost, facts.predictions, self.guess, CHART)
        with self.beat(
            say(
                "one_prediction",
                "A line makes just one prediction for the whole column, "
                "so it cannot hit all three dots.",
            ),
            say(
                "one_prediction_shown",
                "The line slides down the column, while a chart traces its cost: a parabola.",
            ),
        ) as seconds:
            symbols = appear(*self.keys, *self.readouts)
            self.play(vanish(*self.heights, self.guide), self.opening.line.reveal(), symbols)
            self.play(self.gaps.reveal(), appear(chart, chart.guess_marble), chart.curve.reveal())
            self.play(self.guess.move_to(facts.slides[1], 0.6 * seconds))
        with self.beat(
            say(
                "best_height",
                "The cost @J of those [[gap|errors]] is lowest when we predict the dots' mean, "
                "@ybar {y_amount}.",
                y_amount=self.view.names.y.amount(coordinate_format(mean).eq(mean)),
            ),
            say(
                "best_height_shown", "The line settles on the middle dot, at the parabola's bottom."
            ),
        ) as seconds:
            self.play(self.guess.move_to(self.flat, 0.5 * seconds))
            self.play(appear(chart.lowest, self.ring, run_time=0.2 * seconds))

    def try_a_steep_line(self) -> None:
        facts, guess = self.facts, self.guess
        self.rivals = rival_line(self.plot, facts.steep), self.plot.ghost(self.flat)
        with self.beat(
            say(
                "flat_or_steep",
                "That settles the height. Now, should the line stay flat, "
                "or tilt steeply to pass close to all three?",
            ),
            say("flat_or_steep_shown", "A dashed line swings up until it is nearly upright."),
        ) as seconds:
            self.wait(0.2 * seconds)
            self.play(self.rivals[0].reveal(0.65 * seconds))
        tie = say("same", "They tie")
        choices = [say("flat", "The flat one"), say("steep", "The steep one"), tie]
        self.ask(say("ask_slope", "Which of these two lines has the lower cost?"), choices, tie)
        crowded = facts.cost_of([*self.view.points, *facts.more[0]])
        self.chart_of_slopes = chart = SlopeChart(
            self.bowl.cost, guess, facts.steep, crowded.least, CHART
        )
        self.working = working = LeastCost(self.plot, facts, WORKING)
        with self.beat(
            say(
                "pivot",
                "They tie. [[gap|Errors]] are measured straight up and down, "
                "so tilting changes none of them.",
            ),
            say(
                "pivot_shown", "The line pivots. The errors stay, and a chart of the cost is level."
            ),
            answers=True,
            teaches="tie",
        ) as seconds:
            self.play(vanish(*self.chart.figures))
            self.play(appear(chart, chart.marble, self.rivals[1], *working.sizes))
            self.play(
                guess.move_to(facts.steep, 0.55 * seconds), chart.level.reveal(0.55 * seconds)
            )
            self.play(working.assemble())

    def add_more_dots(self) -> None:
        facts, plot, cost = self.facts, self.plot, self.bowl.cost
        with self.beat(
            say(
                "more_dots",
                "Would more dots help? In the same column they change the cost, "
                "but every slope still ties.",
            ),
            say(
                "more_dots_shown",
                "More dots join the column. The chart's line moves, and stays level.",
            ),
        ) as seconds:
            self.play(vanish(self.working.formula, *self.working.sizes, *self.rivals))
            for pair in facts.more:
                plot.rows.value += pair
                cost.value = facts.cost_of(plot.rows.value)
                self.play(popping(plot, pair).reveal(0.18 * seconds))
            self.play(self.guess.move_to(facts.pivots[facts.steep.w < 0], 0.5 * seconds))
        self.play(vanish(*self.chart_of_slopes.figures))
        plot.rows.value, cost.value = self.view.points, self.view.cost

    def roll_along_the_level_bottom(self) -> None:
        bowl, pivots = self.bowl, self.facts.pivots
        with self.beat(
            say(
                "tie",
                "The marble is our line. From the side, the bottom is level, "
                "so no slope is better than another.",
            ),
            say("tie_shown", "The marble rolls along the trough while the line pivots."),
        ) as seconds:
            self.play(bowl.move_to(bowl.side_view(), 0.35 * seconds))
            self.visit(pivots[self.facts.steep.w > 0], self.flat, run_time=0.3 * seconds)

    def spread_the_dots(self) -> None:
        facts, bowl = self.facts, self.bowl
        self.cost = facts.cost_of(facts.spread)
        self.footprints = footprints(self.plot)
        with self.beat(
            say(
                "spread_out",
                "Now suppose {x_name} had been different each time. "
                "The trough curls up into a bowl.",
                x_name=self.view.names.x.name,
            ),
            say("spread_shown", "Two dots leave the column, and the ends of the trough curl up."),
            teaches="spread",
        ) as seconds:
            self.play(self.ring.vanish(), self.footprints.appear(0.4))
            moving = 0.75 * seconds
            self.play(
                self.plot.rows.to(facts.spread, moving),
                bowl.reshape(self.cost, facts.window, moving),
            )
        with self.beat(
            say(
                "slope_matters",
                "Tilting the line now changes its errors, so a wrong slope costs more.",
            ),
            say(
                "slope_matters_shown", "The line pivots both ways, and the marble climbs each time."
            ),
        ) as seconds:
            self.play(self.footprints.vanish())
            self.visit(*facts.pivots, run_time=0.45 * seconds, pause=0.3)

    def state_the_result(self) -> None:
        bowl = self.bowl
        with self.beat(
            say(
                "needs_spread",
                "So piling up dots cannot choose a slope. "
                "For one best line, the @star, we need spread in {x_name}.",
                x_name=self.view.names.x.name,
            ),
            say("result_shown", "The marble settles on a star at the bottom of the bowl."),
            id="result",
        ) as seconds:
            self.play(self.guess.move_to(self.cost.bottom, 0.3 * seconds))
            self.play(bowl.star.reveal(), spread_bar(self.plot).reveal(0.2 * seconds))
            self.play(bowl.move_to(bowl.close(), 0.3 * seconds))
