from costbowl.core.facts.squared_errors import SquaredErrorsFacts
from costbowl.core.text.messages import messages
from costbowl.core.text.punctuation import labelled
from costbowl.scenes.base.stage import GUTTER, ROW, Size, sides
from costbowl.scenes.drawings.squared_errors.cost_working import CostWorking
from costbowl.scenes.drawings.squared_errors.squares import SquareTray, mean_square
from costbowl.scenes.drawings.squared_errors.why_squares import (
    CornerAndCurve,
    ErrorChain,
    GrowingSquares,
)
from costbowl.scenes.engine.figure import appear, vanish
from costbowl.scenes.engine.knob import linear
from costbowl.scenes.parts.charts.residual import PickedResidual
from costbowl.scenes.parts.charts.squares import ErrorSquares
from costbowl.scenes.parts.sequences.plot_clip import PlotClip
from costbowl.scenes.parts.sequences.recall import PREDICTION, note_on
from costbowl.scenes.parts.text.formula import Formula

say = messages("SquaredErrors")

PLOT, RIGHT_SIDE = sides(0.54)
WORKING, UNDER_WORKING = RIGHT_SIDE.rows((7, 13))
_, SIDE = RIGHT_SIDE.rows((2, 5))
TRAY, NAME = UNDER_WORKING.inset(top=GUTTER).split_bottom(ROW)


class SquaredErrors(PlotClip[SquaredErrorsFacts]):
    """The cost of a line comes from the areas of the squares on its errors."""

    def construct(self) -> None:
        facts = self.facts
        self.set_stage(facts.view, facts.line, PLOT)
        self.squares = ErrorSquares(self.plot, self.guess, [facts.line, facts.closer])
        self.wording = facts.view.wording
        self.error = self.wording.error("@yhati", "@yi")
        self.square = f"[[area:gap|({self.error})^2]]"
        self.sum = f"[[sum|sum_(@i = 1)^(@m)]] {self.square}"
        self.recall_the_error()
        if facts.positive_errors:
            self.watch_errors_cancel()
        self.square_them()
        self.add_up_the_areas()
        if facts.view.cost.convention.cost == "sse":
            self.name_the_total()
        else:
            self.take_the_mean()
            self.name_the_mean()
        self.try_a_better_line()

    def recall_the_error(self) -> None:
        plot, residual = self.plot, PickedResidual(self.plot, self.facts.line, self.facts.worst)
        labels = residual.labels(residual.placer())
        large = Formula(f"$@ei = {self.error}$", SIDE.band(0.35), Size.HUGE)
        self.notes = (
            note_on(
                large, "ei", say("error", "error"), "gap", above=self.wording.convention.sign < 0
            ),
            note_on(large, "yhati", PREDICTION, "line", above=True),
            note_on(large, "yi", say("observed", "observed"), "text"),
        )
        with self.beat(
            self.wording.error_sentence,
            say(
                "error_shown",
                "A line crosses the dots. An upright segment joins it to one of them.",
            ),
            recalls="residual",
        ):
            self.play(plot.appear(), plot.dots.reveal(), plot.line(self.guess).reveal())
            self.play(
                residual.segment.reveal(0.8), residual.prediction_dot.reveal(0.8), appear(*labels)
            )
            self.play(
                large.grow_from(ei=residual.middle, yhati=residual.predicted, yi=residual.observed)
            )
            self.play(appear(*self.notes))
            self.wait(0.8)
        self.working = CostWorking(self.view, WORKING, large)
        self.play(vanish(*labels, residual.segment, residual.prediction_dot))

    def watch_errors_cancel(self) -> None:
        facts, arrows = self.facts, self.plot.gaps(self.guess, signed=True)
        with self.beat(
            say("add_errors", "Could we score a line by adding up its errors? Try this one.")
        ):
            self.play(arrows.reveal())
            self.play(self.guess.move_to(facts.balanced, 2))
        chain = ErrorChain(self.plot, self.guess, facts.positive_errors, SIDE)
        with self.beat(
            say("cancel", "It misses dots, yet it scores 0. Positive and negative errors cancel."),
            say(
                "cancel_shown",
                "End to end, the positive errors climb exactly as far as the negative ones fall.",
            ),
        ):
            self.play(vanish(*self.notes), self.working.rewrite(f"@ei = {self.error}"))
            self.play(chain.links.reveal(2))
            self.play(chain.totals.appear())
            self.wait(1.6)
        self.play(vanish(chain.links, chain.totals, arrows), self.guess.move_to(facts.line, 0.9))

    def square_them(self) -> None:
        tiles, graphs = GrowingSquares(SIDE), CornerAndCurve(SIDE)
        with self.beat(
            say(
                "squares",
                "Stand a square on each error. An area is never negative, so areas cannot cancel.",
            ),
            say("squares_shown", "A square grows on each error, between the line and its dot."),
        ):
            self.play(vanish(*self.notes), self.plot.gaps(self.guess).reveal(0.7))
            self.play(
                self.squares.reveal(2), self.working.rewrite(f"[[ei:gap|@e _@i^2]] = {self.square}")
            )
            self.play(tiles.appear())
        with self.beat(
            say("large", "Large errors count for more: twice the error has four times the area.")
        ):
            for times in (2.0, 3.0):
                self.play(tiles.times.to(times, 1.6))
        with self.beat(
            say(
                "corner",
                "Just dropping the sign, |@e|, leaves a sharp corner at 0. The square is smooth.",
            ),
            say(
                "corner_shown",
                "A tangent jumps at the corner of a V, but turns gently along a parabola.",
            ),
        ):
            self.play(tiles.vanish())
            self.play(graphs.appear())
            self.play(graphs.error.to(0.7, 4, linear))
        self.play(graphs.vanish())

    def add_up_the_areas(self) -> None:
        line, working = self.facts.line, self.working
        self.tray = SquareTray(self.squares, self.facts.mean_area(line), TRAY)
        with self.beat(
            say("total_area", "Add up the areas of all @m squares. The sign Σ means “add up”."),
            say("total_area_shown", "Copies of the squares fly out of the plot and line up."),
        ):
            self.play(self.tray.reveal(2))
            self.play(working.rewrite(self.sum), working.total(line))

    def name_the_total(self) -> None:
        working = self.working
        with self.beat(
            say("cost_is_total", "This sum of squared errors is the line's cost, @J."),
            teaches="cost",
        ):
            self.play(working.rewrite(f"@J = {self.sum}"), working.cost(self.facts.line))
            self.play(self.cost_name().appear())

    def take_the_mean(self) -> None:
        line, working, tray = self.facts.line, self.working, self.tray
        with self.beat(
            say(
                "mean_area",
                "Share the total equally among the @m dots. That is the mean squared error.",
            )
        ):
            self.play(tray.evened.to(1.0, 1.6))
            self.play(working.rewrite(f"[[share|1/@m]] {self.sum}"), working.mean(line))
        with self.beat(
            say(
                "why_mean",
                "Why the mean? List every dot twice: the total doubles, but the mean stays.",
            )
        ):
            self.play(tray.doubled.to(1.0, 1.2))
            self.play(working.mean(line, copies=2))

    def name_the_mean(self) -> None:
        facts, guess, working = self.facts, self.guess, self.working
        halved = facts.view.cost.convention.cost == "half-mse"
        square = mean_square(self.squares, lambda: facts.mean_area(guess.line), TRAY, halved)
        with self.beat(
            say(
                "cost_is_half",
                "The line's cost, @J, is half the mean. The half only makes later algebra tidier.",
            )
            if halved
            else say("cost_is_mean", "We take that mean as the line's cost, @J."),
            say(
                "cost_shown",
                "The equal squares merge into one, and the part that is the cost is filled in.",
            ),
            teaches="cost",
        ):
            self.play(self.tray.doubled.to(0.0, 0.6), working.mean(facts.line))
            self.play(self.tray.gathered.to(1.0, 1.1))
            self.remove(self.tray)
            self.play(square.reveal(), self.cost_name().appear())
            rule = f"@J = [[share|{self.wording.cost_factor}]] {self.sum}"
            self.play(working.rewrite(rule), working.cost(facts.line))

    def try_a_better_line(self) -> None:
        self.remove(*self.working.numbers)
        self.add(self.working.following(self.guess))
        with self.beat(
            say("better", "Now one number scores any line: the better the fit, the lower @J."),
            say("better_shown", "The line moves closer to the dots, and the cost falls."),
        ):
            self.play(self.guess.move_to(self.facts.closer, 3.5))

    def cost_name(self) -> Formula:
        return Formula(labelled("@J", self.wording.cost_name), NAME, Size.HEADING, colour="cost")
