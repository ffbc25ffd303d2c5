from costbowl.core.facts.slope_formula import SlopeFormulaFacts
from costbowl.scenes.base.clip import Clip
from costbowl.scenes.base.stage import GUTTER, ROW, Size, sides
from costbowl.scenes.drawings.slope_formula import SlopeSheet, cross_hairs, slide_chart
from costbowl.scenes.engine.figure import appear, vanish
from costbowl.scenes.parts.charts.middle_point import Rectangles
from costbowl.scenes.parts.charts.number_line import SPREAD
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.sequences.opening import Opening
from costbowl.scenes.parts.text.readout import Readout, line_readouts

_LEFT, _SHEET = sides(0.505, 2 * GUTTER)
_READOUTS, _PLOT = _LEFT.split_top(ROW)


class SlopeFormula(Clip[SlopeFormulaFacts]):
    """The best line passes through the middle point, at a slope of rectangles over spread."""

    def construct(self) -> None:
        self.guess = Guess(self.facts.slides[0])
        self.plot = DataPlot(self.facts.view, _PLOT)
        self.sheet = SlopeSheet(self.facts, _SHEET)
        self.rectangles = Rectangles(self.plot, self.guess, len(self.sheet.table.listed))
        self.recall_the_cost()
        self.slide_through_the_middle()
        self.span_the_rectangles()
        if self.facts.view.cost.best_line:
            self.match_the_totals()
            self.take_away_the_spread()
        else:
            self.divide_by_no_spread()

    def recall_the_cost(self) -> None:
        facts, view, plot = self.facts, self.facts.view, self.plot
        lines = [*facts.slides, *facts.pivots, view.cost.bottom]
        self.readouts = line_readouts(self.guess, view.cost, view.digits, _READOUTS, lines)
        opening = Opening(self, plot, self.guess, _SHEET)
        self.line, self.gaps = opening.line, opening.gaps
        opening.play(self.readouts)
        self.play(opening.recall.clear())

    def slide_through_the_middle(self) -> None:
        facts, guess, sheet = self.facts, self.guess, self.sheet
        middle, (gentle, steep) = self.rectangles.middle, facts.pivots
        chart = slide_chart(facts.view.cost, guess, [*facts.slides, steep], sheet.below)
        with self.beat(
            "The means of @x and @y, each a total Σ over the count @m, "
            "mark the [[mean|middle point]], (@xbar, @ybar).",
            shows="Two dashed lines cross at the middle of the dots.",
        ):
            self.play(cross_hairs(self.plot).reveal())
            self.play(*(mean.grow_from(xbar=middle, ybar=middle) for mean in sheet.large_means))
        with self.beat(
            "Slide the line up and down. "
            "At any tilt, @J is least when it passes through that point.",
            shows="A chart of the cost against the line's height is a "
            "parabola, lowest at the mean.",
        ):
            pairs = zip(sheet.means, sheet.large_means, strict=True)
            self.play(*(small.take_over_from(large, run_time=0.7) for small, large in pairs))
            self.play(appear(*chart.figures))
            self.play(guess.move_to(facts.slides[1], 2.2))
            self.play(guess.move_to(gentle, 1.4))
            self.play(guess.move_to(steep, 2.2))
        self.play(vanish(*chart.figures, self.gaps), self.line.dim_to(0.3))

    def span_the_rectangles(self) -> None:
        table, rectangles, wide = self.sheet.table, self.rectangles, self.facts.view.cost.spread
        with self.beat(
            "Now the slope. "
            "From the middle, each dot spans a rectangle: @x − @xbar wide and @y − @ybar tall."
            + ("" if wide else " Here every width is 0."),
            shows="A rectangle grows from the middle point to each dot, "
            "and its area joins a table.",
        ):
            self.add(rectangles)
            self.play(table.open_rows(), *map(table.open_column, range(3)))
            for row, (width, height, area) in enumerate(table.listed):
                self.play(rectangles.grown[row].to(1.0, 0.45), appear(width, height, run_time=0.45))
                self.play(area.grow_from(area=rectangles.middle_of(row), run_time=0.45))
        with self.beat(
            "Width × height has a sign: [[positive|plus]] votes for a rising line, "
            "[[negative|minus]] for a falling one. Add them up."
            if wide
            else "So width × height is 0 for every dot, and so is the total."
        ):
            self.play(rectangles.grown[-1].to(1.0), rectangles.signs.appear())
            self.play(appear(*table.totals, self.sheet.table_note))
        self.play(
            vanish(*table.figures, self.sheet.table_note),
            self.sheet.area.grow_from(table.heads[-1], table.totals[-1], run_time=0.9),
        )

    def match_the_totals(self) -> None:
        sheet, cost, guess = self.sheet, self.facts.view.cost, self.guess
        write = self.facts.write_sum(cost.co_spread or self.facts.pivots[1].w * cost.spread)
        live = Readout(
            f"@w × {SPREAD}",
            lambda: guess.line.w * cost.spread,
            write,
            sheet.live,
            size=Size.HEADING,
        )
        with self.beat(
            "Move each corner onto the line. Its height is @w × width, its area @w × width².",
            shows="The rectangles' corners move from the dots to the line.",
        ):
            self.play(self.line.dim_to(1), self.rectangles.on_line.to(1.0, 1.6))
        with self.beat(
            f"The squared widths add up to the {SPREAD}, so these areas total @w × {SPREAD}."
        ):
            self.play(sheet.spread.reveal())
            self.play(appear(live, *sheet.headings))
        with self.beat("@J is least at the tilt where the two totals agree. So divide to find @w."):
            self.play(guess.move_to(self.facts.pivots[0], 1.5))
            self.play(guess.move_to(cost.bottom, 1.2))
            self.wait(1.6)
            self.play(vanish(live, *sheet.headings), self.rectangles.on_line.to(0.0, 0.6))
            sources = sheet.area, sheet.spread
            self.play(sheet.slope.take_over_from(*sources), sheet.quotient.grow_from(*sources))
        with self.beat("The line passes through the middle point, and that fixes @b."):
            self.play(sheet.intercept.grow_from(sheet.slope, *sheet.means))
            self.play(sheet.difference.grow_from(sheet.intercept), sheet.footnote.appear())

    def take_away_the_spread(self) -> None:
        facts, sheet, guess = self.facts, self.sheet, self.guess
        worked = sheet.intercept, sheet.difference, sheet.footnote, *self.readouts
        with self.beat(
            f"With no {SPREAD} the fraction is 0/0: every line through the middle ties.",
            shows="The dots slide into one column, the rectangles close up, and the line pivots.",
        ):
            self.play(vanish(*worked), self.plot.rows.to(facts.stacked, 1.3))
            self.play(
                sheet.no_quotient.take_over_from(sheet.quotient, run_time=0.7),
                sheet.verdict.appear(),
            )
            self.play(guess.move_to(facts.pivots[0], 1.2))
            self.play(guess.move_to(facts.pivots[1], 1.2))
        with self.beat(
            f"The best line passes through the middle, with slope = signed total / {SPREAD}.",
            shows="The dots return, and the best line's equation is written under its working.",
        ):
            self.play(
                self.plot.rows.to(facts.view.points, 1.2),
                guess.move_to(facts.view.cost.bottom),
                sheet.quotient.take_over_from(sheet.no_quotient),
                sheet.verdict.vanish(),
            )
            self.play(appear(*worked))
            self.play(sheet.equation.grow_from(sheet.difference))

    def divide_by_no_spread(self) -> None:
        sheet, pivots = self.sheet, self.facts.pivots
        with self.beat(
            f"The best slope would be that total divided by the {SPREAD} of @x. Here both are 0."
        ):
            self.play(sheet.spread.reveal(), self.line.dim_to(1), self.gaps.appear())
            self.wait(1.5)
            sources = sheet.area, sheet.spread
            self.play(sheet.slope.take_over_from(*sources), sheet.no_quotient.grow_from(*sources))
        with self.beat(
            "The fraction 0/0 picks no slope: every line through the middle point ties.",
            shows="The line pivots about the middle point, and its cost does not change.",
        ):
            self.play(sheet.verdict.appear(), self.guess.move_to(pivots[0], 2))
            self.play(self.guess.move_to(pivots[1], 2))
