"""WorkedStep: one step of gradient descent, number by number."""

from fractions import Fraction

from manim import Animation

from costbowl.core.facts.worked_step import Scoring, WorkedStepFacts
from costbowl.core.maths.line import Line
from costbowl.core.text.handwork import Result
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import written
from costbowl.scenes.base.stage import GUTTER, NOTE_ROW, ROW, STAGE, Size, sides
from costbowl.scenes.drawings.worked_step import arithmetic, tables
from costbowl.scenes.drawings.worked_step.cost_bars import cost_bars
from costbowl.scenes.engine.figure import Figure, vanish
from costbowl.scenes.parts.charts.lever_arms import prediction_marks, prediction_shifts
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.sequences.plot_clip import PlotClip
from costbowl.scenes.parts.sequences.rescaling import explain_any_rescaling, u_ruler
from costbowl.scenes.parts.shapes import card
from costbowl.scenes.parts.text.formula import Formula, footnote
from costbowl.scenes.parts.text.legend import MODEL
from costbowl.scenes.parts.text.units_legend import UnitsLegend

say = messages(
    "WorkedStep",
    parameter="the symbol of the slope or of the intercept",
    rate="a figure with its sign of equality",
)

_LEFT, _RIGHT = sides(0.385)
_EQUATION, _PLOT = _LEFT.split_top(1.6 * ROW)
_SHEET = _RIGHT._replace(top=STAGE.top)
_TABLE, _WORKING = _SHEET.split_top(6 * ROW + NOTE_ROW)
_UNDER_ERRORS = _WORKING.rows(2)[0].inset(right=_WORKING.width / 3)
_COST, _COUNT = _WORKING.split_bottom(1.4 * NOTE_ROW)
_CARD, _UPDATES, _KEY = _SHEET.inset(left=GUTTER, right=GUTTER).rows((4, 10, 1))
_CARD_NAME, _GRADIENT = _CARD.grown(-GUTTER / 5).split_top(NOTE_ROW)


def _moves(parameter: str, partial: Fraction) -> str:
    """The sentence that says which way a parameter moves, and why."""
    if partial < 0:
        return say(
            "rises", "∂@J/∂{parameter} is negative, so {parameter} rises.", parameter=parameter
        )
    if partial > 0:
        return say(
            "falls", "∂@J/∂{parameter} is positive, so {parameter} falls.", parameter=parameter
        )
    return say("rests", "∂@J/∂{parameter} is 0, so {parameter} stays.", parameter=parameter)


class WorkedStep(PlotClip[WorkedStepFacts]):
    """One step of gradient descent, small enough to check with a pencil."""

    def construct(self) -> None:
        facts = self.facts
        self.set_stage(facts.view, facts.run[0], _PLOT)
        self.ruler = u_ruler(self.plot)
        self.opening.units_legend = UnitsLegend(facts.view, self.guess, expecting=facts.run.exact)
        self.opening.show()
        self.gaps = self.plot.gaps(self.guess)
        self.count_key = footnote(say("count_key", "@m: the number of dots"), _COUNT)
        self.set_the_task()
        self.score_the_start()
        self.find_the_gradient()
        self.take_the_step()
        self.score_the_new_line()
        self.repeat()

    def set_the_task(self) -> None:
        facts, plot = self.facts, self.plot
        self.table = table = tables.errors(facts, facts.before, _TABLE)
        with self.beat(
            say(
                "puzzle",
                "Can one step of gradient descent help this line predict {y_name}? "
                "Let's do it by hand, on {count} dot.",
                "Can one step of gradient descent help this line predict {y_name}? "
                "Let's do it by hand, on {count} dots.",
                y_name=self.view.names.y.name,
                count=facts.view.stats.count,
            ),
            say("puzzle_shown", "A line is drawn. The dots' coordinates go into a table."),
        ) as seconds:
            self.play(self.opening.line.reveal(0.4 * seconds))
            # A column of u waits until u has been defined.
            columns = dict.fromkeys("y" if self.view.units.changed else "xy", plot.centres)
            self.play(table.open_with(**columns), run_time=0.5 * seconds)
        explain_any_rescaling(self, plot)
        self.add(*self.ruler)
        self.equation = self.equation_of(facts.before.w, facts.before.b)
        w, b = (each.write.eq(each.value) for each in (facts.before.w, facts.before.b))
        model = Formula(MODEL, _EQUATION)
        with self.beat(
            say(
                "predictions",
                "We start with slope @w {w} and intercept @b {b}. "
                "Each @x gives a prediction, @yhat.",
                w=w,
                b=b,
            ),
            say("predictions_shown", "Points on the line are marked, and go into the table."),
        ) as seconds:
            self.add(model)
            if self.view.units.changed:
                self.play(table.enter("x", plot.centres, 0.25 * seconds))
            else:
                self.wait(0.25 * seconds)
            marks = prediction_marks(plot, self.guess).reveal(0.25 * seconds)
            self.play(self.equation.take_over_from(model, run_time=0.25 * seconds), marks)
            self.play(table.enter("prediction", run_time=0.35 * seconds))

    def score_the_start(self) -> None:
        wording = self.view.wording
        with self.beat(
            wording.error_sentence,
            say("errors_shown", "An upright error joins each dot to the line."),
            id="errors",
        ) as seconds:
            self.play(self.gaps.reveal(0.4 * seconds))
            self.play(self.table.enter("error", run_time=0.55 * seconds))
            self.wait(0.8)
        squares = say("squares", "We square the errors to score the line.")
        with self.beat(
            f"{squares} {wording.cost_sentence}",
            say("squares_shown", "The squares are summed, and the sum drops into the cost."),
        ) as seconds:
            self.work_out_the_cost(self.facts.before, 0.7 * seconds)

    def find_the_gradient(self) -> None:
        facts, squares = self.facts, self.table
        self.table = table = tables.gradient(facts, _TABLE)
        self.partials = by_b, by_w = arithmetic.partials(facts, _WORKING)
        raises, settles = tables.raises(facts, _TABLE), facts.by_b.write.eq(facts.by_b.value)
        limit = say("limit", "for a tiny raise, it settles at ∂@J/∂@b {rate}", rate=settles)
        rate = Formula(limit, _WORKING.rows(2)[1], Size.HEADING)
        with self.beat(
            say(
                "meaning",
                "Raise @b by less and less. The change in @J per unit of @b settles: "
                "that is the derivative, ∂@J/∂@b.",
            ),
            say("meaning_shown", "The line lifts by three amounts, each with a row of a table."),
        ) as seconds:
            self.remove(self.cost.worked, self.count_key, *squares.figures)
            (_, first, _), *smaller = facts.raises
            lift = self.shift_to(first, "intercept", 0.22 * seconds)
            self.play(self.equation.dim_to(0.3), raises.open(), *lift)
            self.play(raises.add_row(0, 0.15 * seconds))
            for row, (_, line, _) in enumerate(smaller, 1):
                lowered = (each.move_to(line, 0.2 * seconds) for each in (self.guess, self.raised))
                self.play(*lowered, raises.add_row(row, 0.2 * seconds))
            self.play(rate.reveal(0.15 * seconds))
        if facts.by_b.value:
            lowers = say("b_helps", "It is negative: raising @b lowers @J.")
            sign = (
                lowers
                if facts.by_b.value < 0
                else say("b_harms", "It is positive: raising @b raises @J.")
            )
        else:
            sign = say("b_level", "Here it is 0.")
        convention = self.view.cost.convention
        if convention.cost == "half-mse" and convention.sign > 0:
            plain = say("by_b_mean", "A shortcut: the mean of the errors is that same number.")
        else:
            plain = say("by_b", "A shortcut: the sum of the errors leads to that same number.")
        shows = say("by_b_shown", "The errors' sum drops into a formula.")
        with self.beat(f"{plain} {sign}", shows, id="by_b"):
            self.guess.place(facts.run[0])
            self.play(vanish(*raises.figures, *self.shifts), self.equation.dim_to(1))
            self.play(table.open_with(x=None, error=None), by_b.rule.reveal())
            self.play(by_b.fill_in(total=table.total("error")))
        self.by_b = arithmetic.gradient(facts, _UNDER_ERRORS)[1]
        with self.beat(
            say(
                "by_w",
                "Raising @w lifts a prediction @x times as far, "
                "so for ∂@J/∂@w we multiply each error by its @x.",
            ),
            say("by_w_shown", "The line tilts and returns. Errors times inputs are summed."),
        ) as seconds:
            self.play(self.by_b.take_over_from(by_b.worked, run_time=0.5), rate.vanish())
            self.play(
                *self.shift_to(facts.steeper, "slope", 0.2 * seconds), self.equation.dim_to(0.3)
            )
            weighted = table.enter("weighted")
            back = self.guess.move_to(facts.run[0]), self.equation.dim_to(1)
            self.play(weighted, by_w.rule.reveal(), *back)
            self.play(by_w.fill_in(total=table.total("weighted")))

    def take_the_step(self) -> None:
        facts, partial = self.facts, self.facts.by_w.value
        self.remove(*self.shifts)
        choices = say("lower", "Lower it"), say("raise", "Raise it"), say("leave", "Leave it")
        question = say("which_way", "Look at ∂@J/∂@w. To lower @J, what should we do to @w?")
        self.ask(question, choices, 1 if partial > 0 else 2 if partial else 3)
        by_w, by_b = arithmetic.gradient(facts, _GRADIENT)
        named = card(_CARD), Formula(say("gradient", "the gradient"), _CARD_NAME, Size.TEXT)
        w, b = arithmetic.updates(facts, _UPDATES.inset(top=GUTTER / 3))
        rate = f"= {written(facts.run.rate)}"
        key = footnote(say("key", "Read := as “becomes”."), _KEY)
        self.sheet: list[Figure] = [by_b, by_w, *named, *b, w.worked]
        subtract = say(
            "subtract",
            "We subtract the derivative, scaled by a learning rate, @alpha {rate}.",
            rate=rate,
        )
        with self.beat(
            f"{subtract} {_moves('@w', partial)}",
            say("new_w_shown", "The derivative drops into the update rule, and the line follows."),
            id="new_w",
            answers=True,
        ) as seconds:
            self.play(vanish(*self.table.figures))
            gathered = by_b.take_over_from(self.by_b), by_w.take_over_from(self.partials[1].worked)
            self.play(*gathered, self.plot.ghost(facts.run[0]).appear())
            self.play(w.rule.reveal(), key.appear(), *(each.appear() for each in named))
            self.play(w.worked.reveal(1.6))
            self.move(facts.tilted, facts.before.b, 0.3 * seconds)
        if facts.turns_back:
            with self.beat(
                say("for_now", "For now, that tilt brings the line closer. Later steps undo it."),
                say("for_now_shown", "The line tilts again, and its errors shrink."),
            ) as seconds:
                self.play(self.equation.dim_to(0.3))
                self.visit(facts.run[0], facts.tilted, run_time=0.38 * seconds)
                self.play(self.equation.dim_to(1))
        same_line = say("old_line", "The whole gradient comes from the old line.")
        with self.beat(
            f"{_moves('@b', facts.by_b.value)} {same_line}",
            say("new_b_shown", "The intercept is updated in the same way."),
            id="new_b",
        ) as seconds:
            self.play(b.rule.reveal(), vanish(w.rule, key))
            self.play(b.worked.reveal(1.6))
            self.move(facts.run[1], facts.after.b, 0.3 * seconds)

    def score_the_new_line(self) -> None:
        facts = self.facts
        self.table = table = tables.errors(facts, facts.after, _TABLE)
        with self.beat(
            say(
                "again",
                "Is the new line better? We find its errors in the same way.",
            ),
            say("again_shown", "The table is filled in for the new line."),
        ) as seconds:
            self.play(vanish(*self.sheet))
            self.enter_the_dots(1.2)
            example = arithmetic.last_prediction(facts, _COST)
            predictions = table.enter("prediction", run_time=0.3 * seconds)
            self.play(predictions, example.reveal(0.2 * seconds))
            self.play(table.enter("error", run_time=0.3 * seconds))
            self.wait(0.8)
        self.remove(example)
        before, after = facts.costs[0], facts.costs[1]
        with self.beat(
            say(
                "compare",
                "Their squares give the new cost. Before, we had @J {cost}.",
                cost=before.write.eq(before.value),
            ),
            say("compare_shown", "The new squares are summed, and give the new cost."),
        ) as seconds:
            self.work_out_the_cost(facts.after, 0.7 * seconds)
            self.wait(0.8)
        if after.value < before.value:
            verdict = say("fell", "So one step has lowered the cost.")
        elif facts.run[1] == facts.run[0]:
            verdict = say("still", "The gradient is 0, so no line has a lower cost.")
        else:
            verdict = say(
                "overshot", "The cost did not fall: at this learning rate, the step overshot."
            )
        self.bars = (old, old_bar), (new, new_bar), *_ = cost_bars(facts, _SHEET)
        shows = say("bars_shown", "Two bars compare the cost before and after.")
        with self.beat(verdict, shows, id="verdict"):
            self.play(vanish(*self.table.figures, self.count_key))
            self.play(new.take_over_from(self.cost.worked, run_time=0.9), old.appear())
            self.play(old_bar.reveal(1.2), new_bar.reveal(1.2))

    def repeat(self) -> None:
        if not (later := self.bars[2:]):
            return
        with self.beat(
            say(
                "repeat",
                "The errors give the gradient, and the gradient gives a better line. "
                "Gradient descent just repeats that.",
            ),
            say(
                "repeat_shown", "With each further step the line moves on, and its bar is shorter."
            ),
            teaches="worked step",
        ) as seconds:
            self.play(self.equation.vanish())
            run = self.facts.run
            for step, (label, bar), share in zip(
                list(self.facts.costs)[2:], later, (0.2, 0.65), strict=True
            ):
                self.add(self.plot.ghost(self.guess.line))
                moved = self.guess.move_to(run[step], share * seconds)
                self.play(moved, label.reveal(1), bar.reveal(share * seconds))

    def enter_the_dots(self, seconds: float) -> None:
        opened = self.table.open_with(x=None, y=None)
        self.play(opened, run_time=seconds)

    def work_out_the_cost(self, line: Scoring, seconds: float) -> None:
        errors, self.table = self.table, tables.squares(line, _TABLE)
        self.play(vanish(*errors.figures, run_time=0.3))
        self.play(self.table.open_with(error=None), run_time=1.1)
        self.play(self.table.enter("square", run_time=0.33 * seconds))
        self.cost = arithmetic.cost(self.facts, line, _COST)
        keys = [self.count_key.appear()] if self.view.wording.divisor else []
        self.play(self.cost.rule.reveal(0.17 * seconds), *keys)
        self.play(self.cost.fill_in(total=self.table.total("square")))

    def shift_to(self, line: Line, colour: str, seconds: float) -> list[Animation]:
        """Moves the line, with arrows that stay to show how far it went."""
        self.raised = raised = Guess(start := self.facts.run[0])
        self.shifts = (
            prediction_shifts(self.plot, start, raised, colour),
            self.plot.line(raised).set_opacity(0.3),
        )
        self.add(*self.shifts)
        return [each.move_to(line, seconds) for each in (self.guess, raised)]

    def move(self, line: Line, b: Result, seconds: float) -> None:
        """Moves the line, as its equation takes the new slope and this intercept."""
        old, self.equation = self.equation, self.equation_of(self.facts.after.w, b)
        self.remove(old)
        self.play(self.equation.appear(seconds), self.guess.move_to(line, seconds))

    def equation_of(self, w: Result, b: Result) -> Formula:
        return Formula(arithmetic.equation(w, b, self.view.digits.intercept_first), _EQUATION)
