from costbowl.core.facts.worked_step import Scoring, WorkedStepFacts
from costbowl.core.maths.descending.verdicts import Verdict
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import written
from costbowl.scenes.base.stage import BESIDE_TITLE, NOTE_ROW, ROW, SAFE, STAGE, sides
from costbowl.scenes.drawings.worked_step import arithmetic, tables
from costbowl.scenes.drawings.worked_step.cost_bars import cost_bars
from costbowl.scenes.engine.figure import appear, vanish
from costbowl.scenes.parts.sequences.opening import units_caption
from costbowl.scenes.parts.sequences.plot_clip import PlotClip
from costbowl.scenes.parts.text.formula import Formula
from costbowl.scenes.parts.text.units_legend import UnitsLegend

say = messages("WorkedStep")

_LEFT, _RIGHT = sides(0.385)
_EQUATION, _PLOT = _LEFT.split_top(1.6 * ROW)
_SHEET = _RIGHT._replace(top=STAGE.top)
_TABLE, _WORKING = _SHEET.split_top(6 * ROW + NOTE_ROW)
_UNITS_LEGEND = BESIDE_TITLE._replace(top=SAFE.top, bottom=STAGE.top)
_GRADIENT, _UPDATES = _SHEET.rows((1, 4))


class WorkedStep(PlotClip[WorkedStepFacts]):
    """One step of gradient descent, small enough to check with a pencil."""

    def construct(self) -> None:
        facts = self.facts
        self.set_stage(facts.view, facts.run[0], _PLOT, _WORKING.inset(top=ROW))
        self.table = tables.errors(facts, facts.before, _TABLE)
        self.equation, self.new_equation = (
            Formula(arithmetic.equation(line, facts.view.digits.intercept_first), _EQUATION)
            for line in (facts.before, facts.after)
        )
        self.set_out_the_dots()
        self.score_the_start()
        self.find_the_gradient()
        self.take_the_step()
        self.score_the_new_line()
        self.compare_the_costs()

    def set_out_the_dots(self) -> None:
        facts, plot, table = self.facts, self.plot, self.table
        dots = say(
            "dots",
            "Take just @m = {count} dot.",
            "Take just @m = {count} dots.",
            count=facts.view.stats.count,
        )
        shows = say("dots_shown", "A plot of the dots. Their coordinates go into a table.")
        entering = [plot.appear(), plot.dots.reveal(0.6)]
        if facts.view.units.changed:
            converted = tables.conversions(facts, _TABLE)
            with self.beat(units_caption(facts.view), shows):
                self.play(*entering, appear(*converted.figures))
            units_legend = UnitsLegend(facts.view, self.guess, _UNITS_LEGEND, facts.run.exact)
            entering = [vanish(*converted.figures), units_legend.appear()]
        with self.beat(dots, shows):
            self.play(*entering)
            self.play(table.open_with(x=plot.centres, y=plot.centres))
        w, b = (each.write.eq(each.value) for each in (facts.before.w, facts.before.b))
        with self.beat(
            say("start", "Start from the line with slope @w {w} and intercept @b {b}.", w=w, b=b),
            say("start_shown", "The starting line is drawn."),
        ):
            self.play(self.opening.recall.show_line(), self.opening.line.reveal())

    def score_the_start(self) -> None:
        facts, table, plot = self.facts, self.table, self.plot
        wording, predicted = facts.view.wording, plot.on_line(self.guess.line)
        with self.beat(say("predict", "Put each @x into the line to get its prediction, @yhat.")):
            self.play(self.opening.recall.clear(into=self.equation))
            self.play(table.enter("prediction", predicted))
        with self.beat(
            wording.error_sentence,
            say("errors_shown", "An upright error joins each dot to the line."),
        ):
            self.play(self.opening.gaps.reveal())
            self.play(table.enter("error", (plot.centres + predicted) / 2))
        with self.beat(say("squares", "To score the line, square the errors and add them up.")):
            self.square_the_errors(facts.before)
        with self.beat(wording.cost_sentence):
            self.work_out_the_cost(facts.before)

    def find_the_gradient(self) -> None:
        squares, table = self.table, tables.gradient(self.facts, _TABLE)
        self.table = table
        self.by_b, self.by_w = by_b, by_w = arithmetic.partials(self.facts, _WORKING)
        with self.beat(
            say("by_b", "The partial derivative for @b comes from the sum of the errors."),
            say("by_b_shown", "The sum of the errors drops into a formula."),
        ):
            self.play(vanish(self.cost.worked, *squares.figures))
            self.play(table.open_with(x=self.plot.centres, error=squares.places("error")))
            self.play(by_b.rule.reveal())
            self.play(by_b.fill_in(total=table.total("error")))
            self.wait(1.5)
        self.gradient = arithmetic.gradient(self.facts, _WORKING.rows(2)[0])[0]
        with self.beat(
            say("by_w", "For @w, first multiply each error by its @x. Now we have the gradient."),
            say("by_w_shown", "A column of errors times inputs is summed."),
        ):
            self.play(self.gradient.take_over_from(by_b.worked, run_time=0.7))
            self.play(table.enter("weighted", table.places("error")), by_w.rule.reveal())
            self.play(by_w.fill_in(total=table.total("weighted")))
            self.wait(1.5)

    def take_the_step(self) -> None:
        facts, rate = self.facts, f"= {written(self.facts.run.rate)}"
        by_b, by_w = arithmetic.gradient(facts, _GRADIENT)
        self.b, self.w = b, w = arithmetic.updates(facts, _UPDATES)
        self.step = [by_b, by_w, *b, *w]
        with self.beat(
            say(
                "new_b",
                "Step against it, with the learning rate @alpha {rate}. Read := as “becomes”.",
                rate=rate,
            ),
            say("new_b_shown", "The table leaves. Each derivative drops into its update rule."),
        ):
            self.play(vanish(*self.table.figures))
            self.play(by_b.take_over_from(self.gradient), by_w.take_over_from(self.by_w.worked))
            self.play(b.rule.reveal())
            self.play(b.worked.grow_from(b.rule, partial=by_b.part("answer").middle))
            self.wait(1.5)
        with self.beat(say("new_w", "Do the same for @w.")):
            self.play(w.rule.reveal())
            self.play(w.worked.grow_from(w.rule, partial=by_w.part("answer").middle))
            self.wait(2)
        if slip := facts.slip:
            self.tell(
                say(
                    "slip",
                    "Both updates use the old line. Using the new @b would wrongly give @w {w}.",
                    w=slip.write.eq(slip.value),
                )
            )

    def score_the_new_line(self) -> None:
        facts, plot = self.facts, self.plot
        if facts.assessment.verdict is Verdict.STILL:
            moves = say("stays", "The line stays where it is.")
        elif facts.assessment.downhill:
            moves = say("approaches", "The line moves toward the dots.")
        else:
            moves = say("overshoots", "The line overshoots.")
        self.guess.start(facts.run)
        with self.beat(moves, shows=moves):
            arrive = self.new_equation.grow_from(new_w=self.w.answer, new_b=self.b.answer)
            self.play(self.equation.vanish(), arrive)
            self.play(plot.ghost(facts.run[0]).appear(), self.guess.hop(1.8))
        self.table = table = tables.errors(facts, facts.after, _TABLE)
        with self.beat(say("again", "Work out its predictions and errors in the same way.")):
            self.play(vanish(*self.step))
            self.play(table.open_with(x=plot.centres, y=plot.centres))
            self.play(table.enter("prediction", plot.on_line(self.guess.line)))
            self.play(table.enter("error", table.places("prediction")))
            self.wait(1)
        with self.beat(say("new_cost", "Their squares give the new cost.")):
            self.square_the_errors(facts.after)
            self.work_out_the_cost(facts.after)

    def compare_the_costs(self) -> None:
        assessment = self.facts.assessment
        if assessment.verdict is Verdict.STILL:
            verdict = say("still", "The gradient is 0, so no line has a lower cost.")
        elif assessment.downhill:
            verdict = say(
                "lowered", "One step has lowered the cost. Gradient descent repeats such steps."
            )
        else:
            verdict = say("too_large", "The cost did not fall: this learning rate is too large.")
        (before, old_bar), (after, new_bar) = cost_bars(self.facts, _SHEET.inset(top=ROW))
        with self.beat(verdict, say("bars_shown", "Two bars compare the cost before and after.")):
            self.play(vanish(*self.table.figures))
            self.play(after.take_over_from(self.cost.worked), before.appear())
            self.play(old_bar.reveal(1.2), new_bar.reveal(1.2))

    def square_the_errors(self, line: Scoring) -> None:
        errors, self.table = self.table, tables.squares(line, _TABLE)
        self.play(vanish(*errors.figures), self.table.open_with(error=errors.places("error")))
        self.play(self.table.enter("square", self.table.places("error")))

    def work_out_the_cost(self, line: Scoring) -> None:
        self.cost = arithmetic.cost(self.facts, line, _WORKING)
        self.play(self.cost.rule.reveal(0.7))
        self.play(self.cost.fill_in(total=self.table.total("square")))
        self.wait(1.2)
