from costbowl.core.facts.worked_step import WorkedStepFacts
from costbowl.core.text.numbers import counted, written
from costbowl.scenes.base.clip import Clip
from costbowl.scenes.base.stage import TEXT_ROW, Size, sides
from costbowl.scenes.drawings import worked_step as column
from costbowl.scenes.drawings.worked_step import Worksheet, cost_chart, knob_readouts, leverage
from costbowl.scenes.engine.figure import appear, vanish
from costbowl.scenes.engine.geometry import XY
from costbowl.scenes.engine.pen import LEFT
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.sequences.opening import units_caption
from costbowl.scenes.parts.sequences.recall import MODEL, Recall
from costbowl.scenes.parts.text.formula import Formula
from costbowl.scenes.parts.text.real_line import RealLine

_LEFT, _SHEET = sides(0.37)
_MODEL, _READOUTS, _BELOW = _LEFT.split_top(TEXT_ROW, TEXT_ROW)
_PLOT, _BARS = _BELOW.split_bottom(2 * TEXT_ROW)


class WorkedStep(Clip[WorkedStepFacts]):
    """One step of gradient descent, small enough to check with a pencil."""

    def construct(self) -> None:
        self.guess = Guess(self.facts.run[0])
        self.plot = DataPlot(self.facts.view, _PLOT)
        self.sheet = Worksheet(self.facts, _SHEET)
        self.before, self.after = cost_chart(self.facts, _BARS)
        self.recall = Recall(self.facts.view, _SHEET.rows(2)[1])
        self.model = Formula(MODEL, _MODEL, Size.HEADING, LEFT)
        self.set_out_the_dots()
        self.price_the_start()
        self.find_the_gradients()
        self.update_the_knobs()
        self.price_the_new_line()

    def set_out_the_dots(self) -> None:
        facts, plot, sheet, guess = self.facts, self.plot, self.sheet, self.guess
        start, dots = guess.line, [(x, y) for x, y in plot.centres.tolist()]
        count = f"Take just @m = {counted(len(dots), 'dot')}."
        with self.beat(
            f"{count} {units_caption(facts.view)}" if facts.view.units.changed else count,
            shows="A plot of the dots. Their coordinates fly into a table.",
        ):
            self.play(plot.appear(), plot.dots.reveal(0.6), sheet.table.rules.reveal(0.6))
            self.play(sheet.enter(column.X, dots), sheet.enter(column.Y, dots))
        self.add(RealLine(facts.view, guess, expecting=facts.run.exact))
        self.readouts = knob_readouts(facts, guess, _READOUTS)
        with self.beat(
            f"Start from the line with slope @w = {written(start.w)} "
            f"and intercept @b = {written(start.b)}.",
            shows="The starting line is drawn.",
        ):
            self.play(self.recall.show_line(), plot.line(guess).reveal(), appear(*self.readouts))

    def price_the_start(self) -> None:
        wording = self.facts.view.wording
        error_is = wording.error("the prediction @yhat", "the observed @y", "minus")
        sheet, (label, bar) = self.sheet, self.before
        with self.beat(
            f"Each error @e is {error_is}.",
            shows="An upright error joins each dot to the line, and its value enters the table.",
        ):
            self.play(self.plot.gaps(self.guess).reveal())
            self.play(sheet.enter(column.ERROR, self.middles_of_errors()))
        with self.beat(
            f"The cost @J is {wording.cost_is} of their squares: {self.facts.cost.about}."
        ):
            self.play(self.recall.clear(into=self.model))
            self.play(
                sheet.enter(column.SQUARE, sheet.places(column.ERROR)), sheet.cost.rule.reveal()
            )
            self.play(sheet.cost.fill_in(total=sheet.total(column.SQUARE)))
            self.wait(1.2)
            self.play(label.grow_from(answer=sheet.cost.answer), bar.reveal(1.2))

    def find_the_gradients(self) -> None:
        facts, sheet = self.facts, self.sheet
        lift = leverage(self.plot, facts.run[0], facts.nudges[0], "intercept")
        pivot = leverage(self.plot, facts.run[0], facts.nudges[1], "slope")
        with self.beat(
            "The gradient is how fast each knob changes @J. "
            "The intercept moves all predictions alike, "
            f"so ∂@J/∂@b is {facts.view.wording.gradient_is} of the errors: {facts.by_b.about}.",
            shows="A copy of the line shifts, moving every prediction by the same amount.",
        ):
            self.play(sheet.cost.worked.vanish())
            self.play(lift.reveal(2))
            self.play(sheet.by_b.rule.reveal())
            self.wait(0.8)
            self.play(sheet.by_b.fill_in(total=sheet.total(column.ERROR)))
        with self.beat(
            "The slope moves each prediction in proportion to @x, "
            f"so ∂@J/∂@w is {facts.view.wording.gradient_is} of error times @x: "
            f"{facts.by_w.about}.",
            shows="A copy of the line tilts. A column of errors times inputs is summed.",
        ):
            self.play(lift.vanish(), pivot.reveal(1.8))
            self.play(
                sheet.enter(column.WEIGHTED, sheet.places(column.ERROR)), sheet.by_w.rule.reveal()
            )
            self.play(sheet.by_w.fill_in(total=sheet.total(column.WEIGHTED)))
        self.play(pivot.vanish())

    def update_the_knobs(self) -> None:
        facts, sheet = self.facts, self.sheet
        with self.beat(
            f"Subtract each, times the rate @alpha = {written(facts.run.rate)}. "
            "The sign := means “becomes”. "
            f"The intercept becomes {facts.b.about}, and the slope {facts.w.about}.",
            shows="Each part of the gradient drops into its update rule.",
        ):
            for update, gradient in ((sheet.b, sheet.by_b), (sheet.w, sheet.by_w)):
                self.play(update.rule.reveal())
                self.play(update.fill_in(gradient=gradient.answer))
                self.wait(0.6)
        if facts.slip:
            slip = sheet.slip(*facts.slip)
            with self.beat(
                "Take the whole gradient from the old line. "
                f"Changing @b first would give the wrong slope, {facts.slip[1].about}."
            ):
                self.play(slip.reveal(1.6))
            self.play(slip.vanish())

    def price_the_new_line(self) -> None:
        facts, sheet, (cost, bar) = self.facts, self.sheet, self.after
        old, new, run = facts.cost, facts.new_cost, facts.run
        if run[0] == run[1]:
            move, verdict = "stays put", f"The gradient is zero, so @J stays at {old.about}."
        elif new.value < old.value:
            move = "moves toward the data"
            verdict = f"One step has lowered the cost @J from {old.about} to {new.about}."
        else:
            move, change = "overshoots", f"rose from {old.about} to {new.about}"
            change = change if new.value > old.value else f"stays at {old.about}"
            verdict = f"This rate is too large: the cost @J {change}. Try a smaller @alpha."
        trace = self.plot.ghost(run[0])
        self.guess.start(run)
        with self.beat(f"The line {move}. Measure its errors again.", shows=f"The line {move}."):
            self.play(trace.appear(), self.guess.hop(2))
            self.play(sheet.enter(column.NEW_ERROR, self.middles_of_errors()))
            squares = sheet.enter(column.NEW_SQUARE, sheet.places(column.NEW_ERROR))
            self.play(squares, sheet.new_cost.rule.reveal())
        if facts.view.units.changed:
            original = facts.view.original_equation(run[1])
            with self.beat(f"In the original units, it is {original}."):
                self.play(vanish(self.model, *self.readouts))
                label = Formula("in the original units:", _MODEL, Size.DETAIL, LEFT, "muted")
                answer = Formula(original, _READOUTS, Size.HEADING, LEFT)
                self.play(label.appear(), answer.reveal())
        with self.beat(verdict, shows="Two bars compare the cost before and after the step."):
            self.play(sheet.new_cost.fill_in(total=sheet.total(column.NEW_SQUARE)))
            self.play(cost.grow_from(answer=sheet.new_cost.answer), bar.reveal(1.2))

    def middles_of_errors(self) -> list[XY]:
        middles = (self.plot.centres + self.plot.on_line(self.guess.line)) / 2
        return [(x, y) for x, y in middles.tolist()]
