from costbowl.core.facts.slope_formula import SlopeFormulaFacts
from costbowl.core.text.messages import messages
from costbowl.scenes.base.stage import GUTTER, ROW, Size, sides
from costbowl.scenes.drawings.slope_formula.rectangles import Rectangles
from costbowl.scenes.drawings.slope_formula.sheet import SlopeSheet, cross_hairs, slide_chart
from costbowl.scenes.engine.figure import appear, vanish
from costbowl.scenes.parts.charts.number_line import SPREAD
from costbowl.scenes.parts.sequences.plot_clip import PlotClip
from costbowl.scenes.parts.text.formula import Formula
from costbowl.scenes.parts.text.readout import Readout

say = messages("SlopeFormula")

_LEFT, _SHEET = sides(0.505, 2 * GUTTER)
_READOUTS, _PLOT = _LEFT.split_top(ROW)


class SlopeFormula(PlotClip[SlopeFormulaFacts]):
    """The best line passes through the middle point, at a slope of rectangles over spread."""

    def construct(self) -> None:
        self.set_stage(self.facts.view, self.facts.slides[0], _PLOT, _SHEET)
        self.sheet = SlopeSheet(self.facts, _SHEET)
        self.rectangles = Rectangles(self.plot, self.guess, len(self.sheet.table.listed))
        self.recall_the_cost()
        self.slide_through_the_middle()
        self.span_the_rectangles()
        if self.facts.view.cost.best_line:
            self.match_the_totals()
            self.find_the_intercept()
            self.take_away_the_spread()
        else:
            self.divide_by_no_spread()

    def recall_the_cost(self) -> None:
        lines = [*self.facts.slides, *self.facts.pivots, self.view.cost.bottom]
        self.readouts = self.readouts_for(lines, _READOUTS)
        self.line, self.gaps = self.opening.line, self.opening.gaps
        self.opening.play(self.readouts)

    def slide_through_the_middle(self) -> None:
        facts, guess, sheet = self.facts, self.guess, self.sheet
        middle, (gentle, steep) = self.rectangles.middle, facts.pivots
        chart = slide_chart(facts.view.cost, guess, [*facts.slides, steep], sheet.below)
        with self.beat(
            say(
                "middle",
                "The mean of @x and the mean of @y mark the [[mean|middle point]], (@xbar, @ybar).",
            ),
            say("middle_shown", "Two dashed lines cross at the middle of the dots."),
        ):
            self.play(self.opening.recall.clear(), cross_hairs(self.plot).reveal())
            self.play(*(mean.grow_from(xbar=middle, ybar=middle) for mean in sheet.means))
            self.wait(1.8)
        with self.beat(
            say(
                "slide",
                "Slide the line up and down. At any slope, "
                "@J is least when the line meets that point.",
            ),
            say(
                "slide_shown",
                "A chart of the cost against the line's height is a parabola, lowest at the mean.",
            ),
        ):
            self.play(vanish(*sheet.means))
            self.play(appear(*chart.figures))
            self.play(guess.move_to(facts.slides[1], 2.2))
            self.play(guess.move_to(gentle, 1.4))
            self.play(guess.move_to(steep, 2.2))
        self.play(vanish(*chart.figures, self.gaps, *self.readouts), self.line.dim_to(0.3))

    def span_the_rectangles(self) -> None:
        table, rectangles, wide = self.sheet.table, self.rectangles, self.view.stats.sxx
        with self.beat(
            say(
                "rectangles",
                "Now the slope. From the middle, each dot spans a rectangle, "
                "@x − @xbar wide and @y − @ybar tall.",
            )
            if wide
            else say(
                "no_width",
                "Now the slope. Each dot would span a rectangle from the middle, "
                "but here no dot gives any width.",
            ),
            say("rectangles_shown", "Each rectangle's width, height and area join a table."),
        ):
            self.add(rectangles)
            self.play(table.open_rows(), *map(table.open_column, range(3)))
            for row, (width, height, area) in enumerate(table.listed):
                self.play(rectangles.grown[row].to(1.0, 0.45), appear(width, height, run_time=0.45))
                self.play(area.grow_from(area=rectangles.middle_of(row), run_time=0.45))
            if len(self.view.points) > len(table.listed):
                self.play(rectangles.grown[-1].to(1.0))
        with self.beat(
            say(
                "signs",
                "Each area has a sign: [[positive|plus]] votes for a rising line, "
                "[[negative|minus]] for a falling one. Add them up.",
            )
            if wide
            else say("no_area", "So width times height is 0 for every dot, and so is the total.")
        ):
            self.play(rectangles.signs.appear())
            self.play(appear(*table.totals, table.footnote))
        self.play(
            vanish(*table.figures, rectangles.signs),
            self.sheet.area.grow_from(table.heads[-1], table.totals[-1], run_time=0.9),
        )

    def match_the_totals(self) -> None:
        sheet, cost, guess = self.sheet, self.view.cost, self.guess
        write = self.facts.write_sum(cost.stats.sxy or self.facts.pivots[1].w * cost.stats.sxx)
        live = Readout(
            f"@w × {SPREAD}",
            lambda: guess.line.w * cost.stats.sxx,
            write,
            sheet.live,
            [line.w * cost.stats.sxx for line in (*self.facts.pivots, cost.bottom)],
            size=Size.FORMULA,
        )
        with self.beat(
            say(
                "on_line",
                "Move each corner onto the line. Each area is now @w times its width squared.",
            ),
            say("on_line_shown", "The rectangles' corners move from the dots to the line."),
        ):
            self.play(self.line.dim_to(1), sheet.headings[0].appear())
            self.play(self.rectangles.on_line.to(1.0, 1.8))
        with self.beat(
            say(
                "spread",
                "The squared widths add up to the [[spread|spread]], "
                "so these areas total @w times the spread.",
            )
        ):
            self.play(sheet.spread.reveal())
            self.play(appear(live, sheet.headings[1]))
        with self.beat(
            say("agree", "Turn the line and watch @J. It is least where the two totals agree."),
            say(
                "agree_shown", "The line pivots about the middle point until the totals are equal."
            ),
        ):
            self.play(appear(*self.readouts))
            self.play(guess.move_to(self.facts.pivots[0], 1.8))
            self.play(guess.move_to(cost.bottom, 1.5))
            self.wait(1)
        with self.beat(say("divide", "So divide by the spread to find the best slope.")):
            self.play(
                vanish(live, *sheet.headings, *self.readouts), self.rectangles.on_line.to(0.0, 0.6)
            )
            sources = sheet.area, sheet.spread
            self.play(sheet.slope.take_over_from(*sources), sheet.quotient.grow_from(*sources))

    def find_the_intercept(self) -> None:
        sheet, middle = self.sheet, self.rectangles.middle
        with self.beat(
            say(
                "intercept",
                "The line passes through the middle point, and that fixes the intercept, @b.",
            )
        ):
            self.play(sheet.intercept.grow_from(sheet.slope, xbar=middle, ybar=middle))
            self.play(sheet.difference.grow_from(sheet.intercept, sheet.quotient))
            self.play(appear(sheet.remainder, sheet.footnote))

    def take_away_the_spread(self) -> None:
        facts, sheet, guess, best = self.facts, self.sheet, self.guess, self.view.cost.bottom
        worked = sheet.intercept, sheet.difference, sheet.remainder, sheet.footnote
        with self.beat(
            say(
                "if_stacked",
                "If the dots had no [[spread|spread]], we would get 0/0: "
                "every line through the middle would tie.",
            ),
            say(
                "if_stacked_shown",
                "The dots slide into one column, the rectangles close up, and the line pivots.",
            ),
        ):
            self.play(vanish(*worked), self.plot.rows.to(facts.stacked, 1.3))
            self.play(sheet.no_quotient.take_over_from(sheet.quotient, run_time=0.7))
            self.visit(*facts.pivots)
        with self.beat(
            say(
                "result", "These two formulas give the least-squares line, straight from the dots."
            ),
            say(
                "result_shown",
                "The dots return, and the best line's equation is written above them.",
            ),
        ):
            self.play(
                self.plot.rows.to(facts.view.points, 1.2),
                guess.move_to(best),
                sheet.quotient.take_over_from(sheet.no_quotient),
            )
            self.play(appear(*worked))
            equation = Formula(facts.view.digits.equation(best), _READOUTS)
            self.play(equation.grow_from(sheet.quotient, sheet.remainder))

    def divide_by_no_spread(self) -> None:
        sheet = self.sheet
        with self.beat(
            say(
                "no_spread",
                "The best slope would be that total divided by the [[spread|spread]] of @x. "
                "Here both are 0.",
            )
        ):
            self.play(sheet.spread.reveal(), self.line.dim_to(1), appear(self.gaps, *self.readouts))
            self.wait(1.5)
            sources = sheet.area, sheet.spread
            self.play(sheet.slope.take_over_from(*sources), sheet.no_quotient.grow_from(*sources))
        with self.beat(
            say(
                "tie", "The fraction 0/0 picks no slope: every line through the middle point ties."
            ),
            say(
                "tie_shown", "The line pivots about the middle point, and its cost does not change."
            ),
        ):
            self.visit(*self.facts.pivots, run_time=2)
