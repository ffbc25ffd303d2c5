from costbowl.core.facts.stacked_column import StackedColumnFacts
from costbowl.core.framing.few_dots import coordinate_format
from costbowl.core.text.messages import messages
from costbowl.scenes.base.stage import GUTTER, READOUTS, RIGHT_PANEL, Size
from costbowl.scenes.drawings.stacked_column import (
    LeastCost,
    footing,
    footprints,
    gaps_abreast,
    prediction_chart,
)
from costbowl.scenes.engine.figure import appear, vanish
from costbowl.scenes.parts.sequences.bowl_clip import BowlClip
from costbowl.scenes.parts.sequences.few_dots import floor_caption
from costbowl.scenes.parts.sequences.ties import Track
from costbowl.scenes.parts.text.readout import line_readouts

say = messages(
    "StackedColumn",
    x='the column\'s x with its sign of equality, such as "= 2"',
    mean='the mean of its dots with its sign of equality, such as "= 3"',
)

CHART, WORKING = RIGHT_PANEL.inset(3 * GUTTER, GUTTER, GUTTER).rows((3, 1))


class StackedColumn(BowlClip[StackedColumnFacts]):
    """Dots that share one x leave every slope tied, until they spread sideways."""

    def construct(self) -> None:
        facts = self.facts
        self.set_stage(facts.view, facts.slides[0])
        self.set_bowl(facts.window)
        self.opening.gaps = gaps_abreast(self.plot, self.guess, facts.mean)
        self.ring = self.plot.mean_ring()
        self.stack_the_dots()
        self.find_the_best_height()
        self.add_up_the_errors()
        self.pivot_about_the_mean()
        self.raise_the_trough()
        self.spread_the_dots()
        self.state_the_result()

    def stack_the_dots(self) -> None:
        facts, plot, x = self.facts, self.plot, self.facts.mean.x
        ys = [dot.y for dot in facts.view.points]
        labels = plot.labels(size=Size.LABEL)
        self.heights = [labels.place(coordinate_format(*ys).fixed(y), plot.at(x, y)) for y in ys]
        lines = [*facts.pivots, *facts.slides]
        readouts = line_readouts(
            self.guess, lambda: self.bowl.cost.value, facts.view.digits, READOUTS, lines
        )
        caption = say("stack", "Imagine three dots, all at @x {x}.", x=coordinate_format(x).eq(x))
        self.opening.play(readouts, caption, self.heights)

    def find_the_best_height(self) -> None:
        facts, mean = self.facts, self.facts.mean.y
        self.chart = chart = prediction_chart(facts.view.cost, facts.predictions, self.guess, CHART)
        with self.beat(
            say(
                "one_prediction",
                "A line makes one prediction for the whole column, so it cannot hit all three.",
            ),
            say(
                "one_prediction_shown",
                "The line slides down the column, while a chart traces its cost: a parabola.",
            ),
        ):
            self.play(self.keep_the_model(), vanish(*self.heights))
            self.play(appear(chart, chart.guess_marble), chart.curve.reveal())
            self.visit(facts.slides[1], run_time=2.8, pause=0.4)
        with self.beat(
            say(
                "mean",
                "The cost is least when it predicts their mean, @ybar {mean}.",
                mean=coordinate_format(mean).eq(mean),
            )
        ):
            self.play(self.guess.move_to(facts.pivots[-1], 1.5))
            self.play(appear(chart.lowest, self.ring))

    def add_up_the_errors(self) -> None:
        view = self.view
        self.working = working = LeastCost(self.plot, self.facts, WORKING)
        with self.beat(
            say(
                "least",
                "Two errors remain, so even the least cost is above 0: @J {cost}.",
                cost=view.digits.cost.eq(view.cost.least),
            ),
            say("least_shown", "The sizes of the errors fly into the formula for the cost."),
        ):
            self.play(appear(*working.sizes))
            self.play(working.assemble())

    def pivot_about_the_mean(self) -> None:
        with self.beat(
            say(
                "pivot", "Now pivot the line about the mean. No error changes, so neither does @J."
            ),
            say(
                "pivot_shown",
                "The line pauses at three slopes. The errors and the cost stay the same.",
            ),
        ):
            self.ghosts = self.visit_leaving_ghosts(*self.facts.pivots, run_time=1.4)

    def raise_the_trough(self) -> None:
        bowl, track, window = self.bowl, Track(self.bowl, self.facts.mean), self.facts.window
        reading = self.height_label()
        self.level = track.on_floor(), track.in_trough(), footing(track)
        with self.beat(
            floor_caption(window) + " " + say("trough", "As heights, the costs form a trough."),
            say("trough_shown", "A trough rises over the floor, with a marble in it for our line."),
        ):
            self.play(vanish(*self.chart.figures, self.working.formula, *self.working.sizes))
            self.play(appear(bowl.floor, bowl.post, self.shadow))
            self.mark_the_anchor()
            self.play(self.marble.reveal(), self.level[0].reveal())
            self.play(bowl.surface.reveal(1.6))
        with self.beat(
            say(
                "tie",
                "Its bottom is raised above the floor, but it is level: endlessly many lines tie.",
            ),
            say("tie_shown", "The marble rolls along the trough while the line pivots."),
        ):
            self.play(*(figure.reveal() for figure in self.level[1:]), reading.appear())
            self.visit(*self.facts.pivots, run_time=1.5, pause=0.1)

    def spread_the_dots(self) -> None:
        facts, spread, bowl = self.facts, self.facts.spread, self.bowl
        with self.beat(
            say("spread", "Now spread the dots sideways. The trough closes into a bowl."),
            say("spread_shown", "Two dots leave the column, and the ends of the trough curl up."),
        ):
            self.play(vanish(*self.level, *self.ghosts, self.ring))
            self.play(footprints(self.plot).appear(0.2), bowl.rings.appear())
            self.play(
                self.plot.rows.to(spread.points, 3), bowl.reshape(spread.cost, facts.window, 3)
            )
            self.play(bowl.move_to(bowl.wide(), 2))
        with self.beat(
            say("slope_matters", "Pivoting the line now changes its errors, so the slope matters.")
        ):
            self.play(bowl.move_to(bowl.close(*facts.pivots, spread.cost.bottom), 2))
            self.visit(*facts.pivots[:2], run_time=1.5, pause=0.4)

    def state_the_result(self) -> None:
        spread = self.facts.spread
        with self.beat(
            say(
                "result",
                "More dots alone do not break a tie. Spread in @x does: one best line, the @star.",
            ),
            say("result_shown", "The marble settles on a star at the bottom of the bowl."),
        ):
            self.play(self.guess.move_to(spread.cost.bottom, 1.8), self.bowl.star.reveal())
            self.play(self.write_the_answer(spread, spread.cost.bottom))
