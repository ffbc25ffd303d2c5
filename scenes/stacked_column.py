from costbowl.core.facts.stacked_column import StackedColumnFacts
from costbowl.core.framing.few_dots import as_given, relation_of
from costbowl.scenes.base.stage import GUTTER, LEFT_PLOT, READOUTS, RIGHT_PANEL, Size
from costbowl.scenes.drawings.stacked_column import (
    footing,
    footprints,
    gaps_abreast,
    prediction_chart,
)
from costbowl.scenes.engine.figure import appear, vanish
from costbowl.scenes.engine.geometry import between
from costbowl.scenes.parts.charts.labels import EAST, WEST
from costbowl.scenes.parts.charts.middle_point import middle_mark
from costbowl.scenes.parts.sequences.few_dots import SURFACE, FewDotsClip, headline
from costbowl.scenes.parts.sequences.opening import above_readouts, answer
from costbowl.scenes.parts.sequences.recall import MODEL
from costbowl.scenes.parts.sequences.ties import Track
from costbowl.scenes.parts.surface.bowl import Bowl
from costbowl.scenes.parts.text.formula import Formula
from costbowl.scenes.parts.text.readout import line_readouts

_CHART, _WORKING = RIGHT_PANEL.inset(3 * GUTTER, GUTTER, 2 * GUTTER).rows((3, 1))


class StackedColumn(FewDotsClip[StackedColumnFacts]):
    """Dots that share one x leave every slope tied, until they spread sideways."""

    def construct(self) -> None:
        facts = self.facts
        self.set_stage(facts.view, LEFT_PLOT, facts.slides[0])
        self.bowl = Bowl(facts.view.cost, facts.window, SURFACE)
        self.opening.gaps = gaps_abreast(self.plot, self.guess, facts.mean)
        self.ring = middle_mark(self.plot)
        self.stack_the_dots()
        self.find_the_best_height()
        self.add_up_the_gaps()
        self.pivot_about_the_mean()
        self.raise_the_trough()
        self.spread_the_dots()
        self.state_the_result()

    def stack_the_dots(self) -> None:
        facts, plot, x = self.facts, self.plot, self.facts.mean.x
        ys = [dot.y for dot in facts.view.points]
        labels = plot.labels(size=Size.LABEL)
        self.heights = [labels.place(as_given(*ys).fixed(y), plot.at(x, y)) for y in ys]
        lines = [*facts.pivots, *facts.slides]
        readouts = line_readouts(
            self.guess, lambda: self.bowl.cost.value, facts.view.digits, READOUTS, lines
        )
        self.open_on_the_dots(
            f"Stack three dots at @x {as_given(x).eq(x)}.", self.heights, readouts
        )

    def find_the_best_height(self) -> None:
        facts = self.facts
        self.chart = chart = prediction_chart(
            facts.view.cost, facts.predictions, self.guess, _CHART
        )
        self.model = above_readouts(MODEL)
        with self.beat(
            "A line makes just one prediction for the whole column, so it cannot hit all three.",
            shows="The line slides down the column, while a chart traces its cost: a parabola.",
        ):
            self.play(self.opening.recall.clear(into=self.model), vanish(*self.heights))
            self.play(appear(chart, chart.rider), chart.curve.reveal())
            self.visit(facts.slides[1], run_time=2.8)
        mean = f"@ybar {as_given(facts.mean.y).eq(facts.mean.y)}"
        with self.beat(f"The cost is least when it predicts their mean, {mean}."):
            self.play(self.guess.move_to(facts.pivots[-1], 1.5))
            self.play(appear(chart.lowest, self.ring))

    def add_up_the_gaps(self) -> None:
        view, gap, plot = self.facts.view, self.facts.gap, self.plot
        low, middle, high = (plot.at(*dot) for dot in view.points)
        below, above = between(middle, low, 0.7), between(middle, high, 0.7)
        length, factor = as_given(gap)(gap), as_given(gap).factor(gap)
        labels = plot.labels(size=Size.LABEL)
        self.lengths = (
            labels.place(length, below, EAST, "gap"),
            labels.place(length, above, WEST, "gap"),
        )
        squares = f"[[below:gap|{factor}^2]] + [[middle:gap|0^2]] + [[above:gap|{factor}^2]]"
        self.least = f"[[least:cost|{view.digits.cost.eq(view.cost.least)}]]"
        exact = f"= {least}" if (least := self.facts.least_as_fraction) else ""
        cost = view.wording.cost_of(squares, view.cost.count)
        markup = f"$@J {relation_of([gap])} {cost} {exact}$ {self.least}"
        self.working = Formula(markup, _WORKING, Size.LARGE)
        with self.beat(
            f"Two gaps remain, so even the least possible cost is above 0: @J {self.least}.",
            shows="The lengths of the gaps fly into the formula for the cost.",
        ):
            self.play(appear(*self.lengths))
            self.play(self.working.grow_from(below=below, middle=middle, above=above, run_time=2))

    def pivot_about_the_mean(self) -> None:
        self.ghosts = [self.plot.ghost(line) for line in self.facts.pivots]
        with self.beat(
            "Now tilt the line about the mean. Each gap keeps its length, so @J does not budge.",
            shows="The line pauses at three tilts. The gaps and the cost stay the same.",
        ):
            for line, left_behind in zip(self.facts.pivots, self.ghosts, strict=True):
                self.visit(line, run_time=1.4)
                self.add(left_behind)

    def raise_the_trough(self) -> None:
        bowl, track = self.bowl, Track(self.bowl, self.facts.mean)
        self.finding = headline(f"every line through the mean has @J {self.least}")
        self.level = track.on_floor(), track.in_trough(), *footing(track)
        with self.beat(
            "Make each line a point, @pair, and its cost a height. The heights form a trough.",
            shows="A trough rises over a floor of slopes and intercepts.",
        ):
            self.play(vanish(*self.chart.figures), self.finding.take_over_from(self.working))
            self.play(appear(bowl.floor, bowl.post, bowl.shadow(self.guess)))
            self.play(bowl.marble(self.guess).reveal(), self.level[0].reveal())
            self.play(bowl.surface.reveal(1.6))
        with self.beat(
            "Its bottom is raised above 0, but it is level: endlessly many lines tie.",
            shows="The marble slides along the trough while the line tilts.",
        ):
            self.play(*(figure.reveal() for figure in self.level[1:]))
            self.visit(*self.facts.pivots, pause=0.1)

    def spread_the_dots(self) -> None:
        facts, spread = self.facts, self.facts.spread
        with self.beat(
            "Now spread the dots sideways. The trough closes into a bowl, "
            "because tilting the line now changes the gaps.",
            shows="Two dots leave the column, and the ends of the trough curl up.",
        ):
            self.play(vanish(*self.lengths, *self.level, *self.ghosts, self.finding, self.ring))
            self.play(footprints(self.plot).appear(0.2), self.bowl.rings.appear())
            self.play(
                self.plot.rows.to(spread.points, 3), self.bowl.reshape(spread.cost, facts.window, 3)
            )
            self.visit(*facts.pivots[:2])

    def state_the_result(self) -> None:
        spread = self.facts.spread
        best = spread.cost.bottom
        with self.beat(
            "More dots alone do not break a tie. Spread in @rawx does: one best line, the @star.",
            shows="The marble settles on a star at the bottom of the bowl.",
        ):
            self.play(self.guess.move_to(best, 1.8), self.bowl.star.reveal())
            self.play(
                answer(spread, best).take_over_from(self.model),
                headline("no spread, a trough;  some spread, a bowl").appear(),
            )
