"""SquaredErrors: plain errors cancel, so a line's cost comes from the areas of their squares."""

from costbowl.core.facts.squared_errors import SquaredErrorsFacts
from costbowl.core.text.messages import messages
from costbowl.core.text.punctuation import labelled
from costbowl.core.text.wording import roughly
from costbowl.scenes.base.stage import GUTTER, ROW, Size, sides
from costbowl.scenes.drawings.squared_errors.cost_working import CostWorking
from costbowl.scenes.drawings.squared_errors.squares import SquareTray, mean_square
from costbowl.scenes.drawings.squared_errors.why_squares import (
    ErrorChain,
    GrowingSquares,
)
from costbowl.scenes.engine.figure import appear, vanish
from costbowl.scenes.parts.charts.residual import PickedResidual
from costbowl.scenes.parts.charts.squares import ErrorSquares
from costbowl.scenes.parts.sequences.plot_clip import PlotClip
from costbowl.scenes.parts.text.annotation import note_on
from costbowl.scenes.parts.text.formula import Formula
from costbowl.scenes.parts.text.terms import PREDICTION

say = messages(
    "SquaredErrors",
    before="the cost of the poor line, roughly",
    after="the cost of the better line",
)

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
        self.opening.show(self.opening.line)
        self.pose_the_puzzle()
        self.define_an_error()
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

    def pose_the_puzzle(self) -> None:
        """Shows a poor line's errors, and asks for a score."""
        with self.beat(
            say(
                "puzzle",
                "How badly does this line predict {y_name}? We want one number that tells us.",
                y_name=self.view.names.y.name,
            ),
            say("puzzle_shown", "An upright segment grows from each dot to the line."),
        ) as seconds:
            self.play(self.opening.gaps.reveal(0.8 * seconds))

    def define_an_error(self) -> None:
        """Writes one dot's error as a subtraction."""
        residual = PickedResidual(self.plot, self.facts.line, self.facts.worst)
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
            f"{say('one_dot', 'Start with one dot.')} {self.wording.error_sentence}",
            say("error_shown", "One dot's segment is picked out, and written as a subtraction."),
            id="one_error",
        ):
            self.play(
                self.opening.gaps.dim_to(0.2),
                residual.segment.reveal(1.2),
                residual.prediction_dot.reveal(1.2),
                appear(*labels),
            )
            places = {"ei": residual.middle, "yhati": residual.predicted, "yi": residual.observed}
            self.play(large.grow_from(run_time=1.8, keep=True, **places))
            self.play(appear(*self.notes))
        self.working = CostWorking(self.view, WORKING, large)
        self.play(vanish(*labels, residual.segment, residual.prediction_dot, self.opening.gaps))

    def watch_errors_cancel(self) -> None:
        """Tries the plain sum of the errors as a score, and shows it failing."""
        facts, arrows = self.facts, self.plot.gaps(self.guess, signed=True)
        poor, best = facts.balanced
        with self.beat(
            say(
                "add_errors",
                "The obvious score is to add up all the errors, "
                "[[positive|positive]] and [[negative|negative]] alike.",
            ),
            say("add_errors_shown", "Each error takes the colour of its sign."),
        ) as seconds:
            self.play(arrows.reveal(0.7 * seconds), self.guess.move_to(poor, 0.7 * seconds))
        zero, large = say("zero", "Exactly 0"), say("far_from_zero", "A large number")
        self.ask(
            say("ask_total", "What will this line's errors add up to?"),
            [zero, large],
            zero if facts.errors_cancel else large,
        )
        chain = ErrorChain(self.plot, self.guess, facts.positive_errors, SIDE)
        with self.beat(
            say(
                "cancel",
                "Exactly 0, as if the line were perfect! The [[positive|positive]] and "
                "[[negative|negative]] errors cancel.",
            ),
            say(
                "cancel_shown",
                "End to end, the positive errors climb exactly as far as the negative ones fall.",
            ),
            answers=True,
        ) as seconds:
            self.play(vanish(*self.notes), self.working.rewrite(f"@ei = {self.error}"))
            self.play(chain.links.reveal(0.6 * seconds))
            self.play(appear(chain.names, chain.sums))
        pivot = self.plot.mean_ring()
        with self.beat(
            say(
                "still_zero",
                "Swing the line about this ring, and the total stays 0. "
                "This score cannot tell good from bad.",
            ),
            say("still_zero_shown", "The line swings, and the two columns of errors stay equal."),
        ) as seconds:
            self.play(chain.sums.vanish(), pivot.reveal(0.5))
            self.play(self.guess.move_to(best, 0.7 * seconds))
        self.play(
            vanish(chain.links, chain.names, arrows, pivot), self.guess.move_to(facts.line, 0.9)
        )

    def square_them(self) -> None:
        """Stands a square on each error, and shows how its area grows."""
        tiles = GrowingSquares(SIDE)
        with self.beat(
            say(
                "squares",
                "So we stand a square on each error. "
                "An area is never negative, so nothing cancels.",
            ),
            say("squares_shown", "A square grows on each error, between the line and its dot."),
            teaches="squares",
        ) as seconds:
            self.play(vanish(*self.notes), self.opening.gaps.reveal(0.7))
            squared = self.working.rewrite(f"[[ei:gap|@e _@i^2]] = {self.square}")
            self.play(self.squares.reveal(0.55 * seconds), squared)
            self.play(tiles.appear())
        # A lone dot has no errors that could cancel, so the guess comes here.
        if asks := not self.facts.positive_errors:
            twice, fourfold = say("twice", "Twice as large"), say("fourfold", "Four times as large")
            question = say("ask_double", "If an error doubles, how large does its square get?")
            self.ask(question, [twice, fourfold], fourfold)
        with self.beat(
            say("large", "Large errors count for more: twice the error has four times the area."),
            say("large_shown", "Squares with two and three times the side hold 4 and 9 tiles."),
            answers=asks,
        ) as seconds:
            for factor in (2.0, 3.0):
                self.play(tiles.times.to(factor, 0.4 * seconds))
        self.play(tiles.vanish())

    def add_up_the_areas(self) -> None:
        """Lines the squares up, and writes their sum."""
        line, working = self.facts.line, self.working
        self.tray = SquareTray(self.squares, self.facts.mean_area(line), TRAY)
        with self.beat(
            say(
                "add_areas",
                "Add up the areas, one for each of our @m = {count} dots. "
                "The sign Σ means “add up”.",
                count=self.view.stats.count,
            ),
            say("total_area_shown", "Copies of the squares fly out of the plot and line up."),
        ) as seconds:
            self.play(self.tray.reveal(0.55 * seconds))
            self.play(working.rewrite(self.sum), working.total(line))

    def name_the_total(self) -> None:
        """Names the sum as the cost, where the lesson takes no mean."""
        working = self.working
        with self.beat(
            say("cost_is_total", "This sum of squared errors is the line's cost, @J."),
            teaches="cost",
        ):
            self.play(working.rewrite(f"@J = {self.sum}"), working.cost(self.facts.line))
            self.play(self.cost_name().appear())

    def take_the_mean(self) -> None:
        """Evens the squares out, and shows that extra rows leave their mean alone."""
        line, working, tray = self.facts.line, self.working, self.tray
        with self.beat(
            say(
                "mean_area",
                "Share the total equally among the @m dots. That is the mean squared error.",
            ),
            say("mean_area_shown", "The squares even out, until all have the same area."),
        ) as seconds:
            self.play(tray.evened.to(1.0, 0.55 * seconds))
            self.play(working.rewrite(f"[[share|1/@m]] {self.sum}"), working.mean(line))
        with self.beat(
            say(
                "why_mean",
                "Why the mean? List every dot twice: the total doubles, but the mean stays.",
            ),
            say("why_mean_shown", "A second set of the same squares is laid out."),
        ) as seconds:
            self.play(tray.doubled.to(1.0, 0.5 * seconds))
            self.play(working.mean(line, copies=2))

    def name_the_mean(self) -> None:
        """Names the mean square, or half of it, as the cost."""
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
            self.play(self.tray.gathered.to(1.0, 1.6))
            self.remove(self.tray)
            self.play(square.reveal(1.4), self.cost_name().appear())
            rule = f"@J = [[share|{self.wording.cost_factor}]] {self.sum}"
            self.play(working.rewrite(rule), working.cost(facts.line))

    def try_a_better_line(self) -> None:
        """Moves the line to the dots, while its cost follows."""
        facts = self.facts
        self.remove(*self.working.numbers)
        self.add(self.working.following(self.guess), self.plot.ghost(facts.line))
        with self.beat(
            say(
                "falls",
                "Now the score works. As the line fits better, the area shrinks, "
                "and @J falls from {before} to {after}.",
                before=roughly(self.view.cost(facts.line), digits=self.view.digits.significant),
                after=roughly(self.view.cost(facts.closer), digits=self.view.digits.significant),
            ),
            say("better_shown", "The line moves closer to the dots, and the cost falls."),
        ) as seconds:
            self.play(self.guess.move_to(facts.closer, 0.75 * seconds))

    def cost_name(self) -> Formula:
        """The label that says what J is."""
        return Formula(labelled("@J", self.wording.cost_name), NAME, Size.HEADING, colour="cost")
