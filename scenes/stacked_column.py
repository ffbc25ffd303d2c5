"""StackedColumn: dots that share one x leave every slope tied, until they spread sideways."""

from fractions import Fraction
from functools import lru_cache

from costbowl.core.facts.stacked_column import StackedColumnFacts
from costbowl.core.framing.few_dots import coordinate_format
from costbowl.core.framing.scale import Scale
from costbowl.core.text.messages import messages
from costbowl.scenes.base.stage import GUTTER, NOTE_ROW, ROW, Size, sides
from costbowl.scenes.drawings.stacked_column import (
    SlopeChart,
    column_guide,
    error_sizes,
    footprints,
    gaps_abreast,
    prediction_chart,
    rival_line,
    spread_bar,
)
from costbowl.scenes.engine.figure import appear, vanish
from costbowl.scenes.parts.sequences.centred import Centred
from costbowl.scenes.parts.sequences.few_dots import popping
from costbowl.scenes.parts.sequences.plot_clip import PlotClip
from costbowl.scenes.parts.text.legend import cost_key, legend
from costbowl.scenes.parts.text.readout import line_readouts

say = messages("StackedColumn")

PLOT, _RIGHT = sides(0.5)
KEY, READOUTS, CHART = _RIGHT.inset(left=GUTTER, top=ROW, right=GUTTER).split_top(NOTE_ROW, ROW)


class StackedColumn(PlotClip[StackedColumnFacts]):
    """Dots that share one x leave every slope tied, until they spread sideways."""

    def construct(self) -> None:
        facts = self.facts
        self.set_stage(facts.view, facts.slides[0], PLOT)
        cost_of = lru_cache(maxsize=1)(facts.cost_of)
        self.cost = lambda: cost_of(self.plot.rows.value)
        lines = [facts.steep, *facts.pivots, *facts.slides]
        self.readouts = line_readouts(
            self.guess, self.cost, self.view.digits, READOUTS, lines, "Jw"
        )
        self.gaps = gaps_abreast(self.plot, self.guess, facts.mean)
        self.flat, self.ring = self.view.cost.flat_line, self.plot.mean_ring()
        self.pose_the_puzzle()
        self.find_the_best_height()
        self.try_a_steep_line()
        self.add_more_dots()
        self.spread_the_dots()
        self.state_the_result()

    def pose_the_puzzle(self) -> None:
        plot, x, names = self.plot, self.facts.mean.x, self.view.names
        ys = [dot.y for dot in self.view.points]
        labels = plot.labels(size=Size.LABEL)
        self.heights = [labels.place(coordinate_format(*ys).fixed(y), plot.at(x, y)) for y in ys]
        self.guide = column_guide(plot, x)
        ripples = [popping(plot, [dot]) for dot in self.view.points]
        self.middle = Centred(PLOT)
        self.middle.add(plot, plot.dots, self.opening.line, self.gaps, self.guide)
        self.middle.add(*self.heights, *ripples)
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
            for ripple, height in zip(ripples, self.heights, strict=True):
                self.play(ripple.reveal(0.14 * seconds), height.appear())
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
                "The line slides down the column. An error joins it to each dot.",
            ),
        ) as seconds:
            self.play(vanish(*self.heights, self.guide), self.opening.line.reveal())
            self.play(self.gaps.reveal())
            self.play(self.guess.move_to(facts.slides[1], 0.6 * seconds))
        with self.beat(
            say(
                "best_height",
                "The cost @J of those [[gap|errors]] is lowest when we predict the dots' mean, "
                "@ybar {y_amount}.",
                y_amount=self.view.names.y.amount(coordinate_format(mean).eq(mean)),
            ),
            say("best_height_shown", "The line settles on the mean, at the parabola's bottom."),
        ) as seconds:
            self.play(self.middle.move_home(self.mobjects, 0.8))
            key = legend(cost_key(self.view), slot=KEY)
            self.play(
                appear(chart, chart.guess_marble, *key, self.readouts[0]), chart.curve.reveal()
            )
            self.visit(facts.slides[0], self.flat, run_time=0.33 * seconds)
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
        slopes = Scale.about(Fraction(0), abs(facts.steep.w) * 9 / 8)
        self.chart_of_slopes = chart = SlopeChart(
            self.cost, guess, slopes, crowded.least * 3 / 2, CHART
        )
        self.sizes = error_sizes(self.plot, facts)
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
            self.play(appear(chart, chart.marble, self.rivals[1], *self.sizes, self.readouts[1]))
            self.play(guess.move_to(facts.steep, 0.7 * seconds), chart.level.reveal(0.7 * seconds))

    def add_more_dots(self) -> None:
        facts, plot = self.facts, self.plot
        with self.beat(
            say(
                "more_dots",
                "Would more dots help? In the same column they change the cost, "
                "but every slope through the mean still ties.",
            ),
            say(
                "more_dots_shown",
                "More dots join the column. The chart's line moves, and stays level.",
            ),
        ) as seconds:
            self.play(vanish(*self.sizes, *self.rivals))
            for pair in facts.more:
                plot.rows.value += pair
                self.play(popping(plot, pair).reveal(0.18 * seconds))
            self.play(self.guess.move_to(facts.pivots[facts.steep.w < 0], 0.5 * seconds))

    def spread_the_dots(self) -> None:
        facts, plot, (left, right) = self.facts, self.plot, self.facts.pivots
        self.spread_cost = cost = facts.cost_of(facts.spread)
        margin = (right.w - left.w) / 8
        slopes = Scale.between(left.w - margin, right.w + margin)
        highest = max(cost(cost.through_mean(w)) for w in (slopes.low, slopes.high))
        chart = SlopeChart(self.cost, self.guess, slopes, highest * 9 / 8, CHART)
        self.star, tied = chart.star_on(cost), chart.tie_at(self.view.cost.least)
        with self.beat(
            say(
                "three_again",
                "Back to three dots. Tilt the line about their mean, and the cost stays level.",
            ),
            say("three_again_shown", "The line pivots, and its marble runs along a level chart."),
        ) as seconds:
            self.play(vanish(*self.chart_of_slopes.figures))
            plot.rows.value = self.view.points
            self.play(appear(*chart.figures))
            self.play(self.guess.move_to(facts.pivots[facts.steep.w > 0], 0.7 * seconds))
        prints = footprints(plot)
        with self.beat(
            say(
                "spread_apart",
                "Now suppose we had varied {x_name}, which changes @y too. "
                "The level cost curls up into a U.",
                x_name=self.view.names.x.name,
            ),
            say("spread_shown", "Two dots leave the column, and the ends of the chart curl up."),
            id="spread_out",
        ) as seconds:
            self.play(self.ring.vanish(), appear(prints, tied))
            self.play(plot.rows.to(facts.spread, 0.75 * seconds))
        with self.beat(
            say(
                "slope_matters",
                "Tilting the line now changes its errors, so a wrong slope costs more.",
            ),
            say(
                "slope_matters_shown", "The line pivots both ways, and the marble climbs each time."
            ),
        ) as seconds:
            self.play(prints.vanish())
            self.visit(*facts.pivots[:: 1 if facts.steep.w > 0 else -1], run_time=0.45 * seconds)

    def state_the_result(self) -> None:
        with self.beat(
            say(
                "needs_spread",
                "In one column, the slopes tie. "
                "For one best slope, the @star, we need spread in {x_name}.",
                x_name=self.view.names.x.name,
            ),
            say("result_shown", "The dots gather and spread again. The marble settles on a star."),
            id="result",
            teaches="spread",
        ) as seconds:
            self.play(self.plot.rows.to(self.view.points, 0.25 * seconds))
            self.play(self.plot.rows.to(self.facts.spread, 0.3 * seconds))
            self.play(self.guess.move_to(self.spread_cost.bottom, 0.25 * seconds))
            self.play(self.star.reveal(), spread_bar(self.plot).reveal(0.15 * seconds))
