from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from costbowl.core.facts.ridge import Penalised, RidgeFacts, slope_working
from costbowl.core.maths.line import Line
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import Format, equals_sign, written
from costbowl.scenes.base.stage import GUTTER, MODEL_ROW, RIGHT_PANEL, ROW, Size
from costbowl.scenes.drawings.ridge import way_so_far
from costbowl.scenes.engine.figure import appear, vanish
from costbowl.scenes.parts.sequences.bowl_clip import BowlClip
from costbowl.scenes.parts.text.equations import aligned_equations
from costbowl.scenes.parts.text.formula import Formula
from costbowl.scenes.parts.text.readout import Readout

say = messages("Ridge", penalty="the value of λ, a round number")

COST_ROW, SURFACE = RIGHT_PANEL.inset(left=GUTTER).split_top(2 * ROW)
PENALTY = "[[penalty|@lambda @w^2]]"
# A course may call its cost RSS or MSE, which a cost with a penalty is not.
RIDGE_COST = "@J _(@lambda)"


class Ridge(BowlClip[RidgeFacts]):
    """A penalty on the slope closes a trough into a bowl, and slides the ★ toward a flat line."""

    def construct(self) -> None:
        self.recall_the_tie()
        self.add_the_penalty()
        self.close_the_trough()
        if not (data := self.facts.data):
            self.tell(
                say("one_x", "Our own dots all share one @x too, so ridge gives them a flat line.")
            )
            return
        self.turn_to_the_data(data)
        self.flatten_the_line(data)
        self.give_the_formula(data)
        self.weigh_it_up(data)

    def set_out(self, dots: Penalised, start: Line, lines: Sequence[Line]) -> None:
        view, most = dots.view, dots.penalties[-1]
        self.set_stage(view, start)
        self.set_bowl(dots.window, SURFACE)
        bowl, guess, cost = self.bowl, self.guess, self.bowl.cost
        self.readouts = self.readouts_for(lines)
        left, right = MODEL_ROW.columns((2, 3), GUTTER)
        write, costs = Format.significant(most, 3), map(dots.cost(most), lines)
        self.gauges = (
            Readout("@lambda", lambda: cost.value.penalty, write, left, [most], "rate"),
            Readout(
                f"${RIDGE_COST}$",
                lambda: cost.value(guess.line),
                view.digits.cost,
                right,
                costs,
                "cost",
            ),
        )
        # No heights are written on it, as they would go by the name of the plain cost.
        self.unlabelled = [bowl.floor, bowl.rings, bowl.surface, self.shadow, self.marble]

    def cost_formula(self, name: str, penalty: str = "") -> Formula:
        wording = self.view.wording
        squares = f"[[squares:gap|Σ({wording.error('@yhat', '@y')})^2]]"
        return Formula(f"${name} = {wording.cost_of(squares + penalty)}$", COST_ROW)

    def recall_the_tie(self) -> None:
        facts = self.facts
        self.set_out(facts.column, facts.ties[-1], facts.ties)
        self.opening.play(self.readouts, say("column", "Imagine three dots that share one @x."))
        self.formula = self.cost_formula("@J")
        with self.beat(
            say(
                "tie",
                "Draw each line's cost as a height, and you get a trough. "
                "All along its bottom, lines tie.",
            ),
            say("tie_shown", "The line pivots while a marble slides along a level trough."),
        ):
            self.play(self.opening.recall.clear())
            self.play(appear(*self.unlabelled, self.formula))
            self.visit(*facts.ties, run_time=2)

    def add_the_penalty(self) -> None:
        plain, self.formula = self.formula, self.cost_formula(RIDGE_COST, f" + {PENALTY}")
        with self.beat(
            say(
                "penalty",
                "Ridge regression makes a new cost, with a penalty for steepness: "
                "@lambda times @w squared, and nothing for @b.",
            ),
            say("penalty_shown", "The penalty joins the sum of squares in the formula."),
        ):
            self.play(self.formula.take_over_from(plain, run_time=1.6))
            self.play(appear(*self.gauges))

    def close_the_trough(self) -> None:
        column, bowl = self.facts.column, self.bowl
        closed = column.cost(column.penalties[0])
        with self.beat(
            say(
                "closes",
                "Turn @lambda up. Steep lines now cost more, and the trough closes into a bowl.",
            ),
            say("closes_shown", "The ends of the trough curl up, and lift the marble."),
        ):
            self.play(bowl.cost.to(closed, 3.5))
            # From the trough's angle, the bowl's long rim would look tilted.
            self.play(bowl.move_to(bowl.wide(), 2))
        with self.beat(
            say("broken", "The tie is broken. The flat line wins: it is the @star at the bottom.")
        ):
            self.play(bowl.star.reveal(), self.guess.move_to(closed.bottom, 2))

    def turn_to_the_data(self, data: Penalised) -> None:
        self.play(
            vanish(
                *self.opening.drawn, *self.unlabelled, *self.readouts, *self.gauges, self.bowl.star
            )
        )
        lines = [data.cost(penalty).bottom for penalty in data.penalties]
        self.set_out(data, data.view.cost.bottom, lines)
        plot, bowl = self.plot, self.bowl
        # Without a widened valley, the floor holds still while the bowl moves over it.
        bowl.shot.value = replace(bowl.wide(), stretch=1).orbited(elevation=6)
        self.unlabelled += [bowl.star, way_so_far(bowl, self.guess)]
        with self.beat(
            say(
                "data",
                "Now our own dots. With @lambda = 0, the @star is the usual least-squares line.",
            ),
            say(
                "data_shown",
                "The data with its best line, and the marble at the bottom of its bowl.",
            ),
        ):
            drawn = plot, plot.dots, self.opening.line
            self.play(appear(*drawn, *self.unlabelled, *self.readouts, *self.gauges))

    def raise_penalty(self, data: Penalised, penalty: Fraction) -> None:
        """The line keeps to the bottom of the changing bowl."""
        cost = self.bowl.cost
        self.add(self.plot.ghost(self.guess.line))
        self.play(cost.to(data.cost(penalty), 3), self.guess.along(lambda _: cost.value.bottom, 3))

    def flatten_the_line(self, data: Penalised) -> None:
        gentle, firm = data.penalties
        slopes = data.view.cost.bottom.w
        with self.beat(
            say(
                "slides",
                "At @lambda = {penalty}, the @star slides toward @w = 0, and the line flattens.",
                penalty=gentle,
            )
            if slopes
            else say(
                "flat", "This line is flat already, so it pays no penalty and the @star stays put."
            ),
            say(
                "slides_shown",
                "The bowl narrows as the penalty grows, with the marble at its bottom.",
            ),
        ):
            self.raise_penalty(data, gentle if slopes else firm)
        if slopes:
            with self.beat(
                say(
                    "pivots",
                    "At @lambda = {penalty} it is flatter still. "
                    "It pivots on the middle point, (@xbar, @ybar).",
                    penalty=firm,
                ),
                say("pivots_shown", "The line pivots about a ring at the middle of the dots."),
            ):
                self.play(self.plot.mean_ring().reveal(0.6))
                self.raise_penalty(data, firm)

    def give_the_formula(self, data: Penalised) -> None:
        working, write = slope_working(data), data.view.digits.w
        exact, w = working.is_exact, working.w
        above, below = working.write_sxy(working.sxy), working.write_sxx(working.sxx)
        sums = f"({above})/({below} + [[rate|{written(working.penalty)}]])"
        relation = equals_sign(exact)
        rows = [
            "$@w [[is|=]] (Σ(@x - @xbar)(@y - @ybar))/(Σ(@x - @xbar)^2 + @lambda)$",
            f"$[[is|{relation}]] {sums}$",
            f"$[[is|{write.relation(w) if exact else '≈'}]] [[slope|{write(w)}]]$",
        ]
        with self.beat(
            say(
                "formula", "Its slope comes from the usual formula, with @lambda added underneath."
            ),
            say("formula_shown", "The formula for the slope, worked out with this data's sums."),
        ):
            self.play(vanish(*self.unlabelled))
            for row in aligned_equations(rows, SURFACE.rows((3, 3, 2)), Size.LARGE):
                self.play(row.reveal())
                self.wait(0.8)

    def weigh_it_up(self, data: Penalised) -> None:
        self.tell(
            say(
                "trade",
                "The ridge line fits these dots less closely, "
                "but its slope varies less from sample to sample.",
            )
            if data.view.cost.bottom.w
            else say(
                "steadier", "On data with a slope, ridge gives up some fit to get a steadier slope."
            )
        )
        self.tell(
            say("choose", "To choose @lambda, test the line on dots that it was not fitted to.")
        )
