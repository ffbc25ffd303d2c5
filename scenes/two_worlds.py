from fractions import Fraction

from manim import AnimationGroup

from costbowl.core.facts.two_worlds import TwoWorldsFacts
from costbowl.core.text.numbers import written
from costbowl.scenes.base.clip import Clip
from costbowl.scenes.base.stage import GUTTER, ROW, Size, sides
from costbowl.scenes.drawings.two_worlds.line_anatomy import Address, SlopeTriangle, Stair
from costbowl.scenes.drawings.two_worlds.line_plane import LinePlane
from costbowl.scenes.drawings.two_worlds.row_list import (
    data_table,
    error_sum,
    highlight,
    prediction_sum,
)
from costbowl.scenes.engine.figure import appear, vanish
from costbowl.scenes.engine.geometry import XY, Box
from costbowl.scenes.engine.pen import LEFT
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.charts.residual import PickedResidual
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.text.formula import Formula
from costbowl.scenes.parts.text.names import in_brackets
from costbowl.scenes.parts.text.readout import Readout

DATA_SIDE, LINE_SIDE = sides(0.545)
UPPER, LOWER, PLOT = DATA_SIDE.split_top(ROW, ROW)
HEADING, DIALS, PLANE = LINE_SIDE.split_top(ROW, ROW)


class TwoWorlds(Clip[TwoWorldsFacts]):
    """A line among the dots is a point in the plane of slope and intercept."""

    def construct(self) -> None:
        self.guess = Guess(self.facts.line)
        self.plot = DataPlot(self.facts.view, PLOT)
        self.plane = LinePlane(PLANE, *self.facts.plane)
        self.residual = PickedResidual(self.plot, self.facts.line, self.facts.chosen.dot)
        self.headings = [
            Formula("the world of the data", LOWER, Size.HEADING, colour="muted"),
            Formula("the world of all lines", HEADING, Size.HEADING, colour="muted"),
        ]
        self.name_the_dots()
        self.describe_a_line()
        self.turn_the_knobs()
        self.measure_one_residual()
        self.state_the_point()

    def name_the_dots(self) -> None:
        view, plot, dot = self.facts.view, self.plot, self.facts.chosen.dot
        table, address = data_table(self.facts.listed, PLANE), Address(plot, dot)
        rows = (table.add_row(row) for row in range(len(table.cells)))
        count = row(f"number of dots: @m = {written(view.cost.count)}", UPPER)
        with self.beat(
            "Each row of the data is one dot. The number of dots is called @m.",
            shows="A plot of the dots stands beside a table of their numbers.",
        ):
            self.play(plot.appear(), table.open())
            self.play(plot.dots.reveal(1.6), AnimationGroup(*rows, lag_ratio=0.25))
            self.play(count.grow_from(m=plot.area.middle))
        frame = highlight(table, self.facts.listed.index(self.facts.chosen))
        x, y = in_brackets(view.x_name), in_brackets(view.y_name)
        with self.beat(f"Dot number @i has an input @xi{x} and an output @yi{y}."):
            self.play(frame.appear(), self.residual.ring.reveal(0.6))
            self.play(address.guides.reveal())
            self.play(appear(*address.labels))
        self.play(vanish(frame, count, self.residual.ring, address.guides, *address.labels))
        self.table = table

    def describe_a_line(self) -> None:
        plot, guess, line = self.plot, self.guess, self.facts.line
        triangle = SlopeTriangle(plot, line, self.facts.run)
        write_w, write_b = self.facts.knob_formats
        b = f"[[b:intercept|@b]] = [[b:intercept|{write_b.fixed(line.b)}]]"
        w = f"[[w:slope|@w]] = [[w:slope|{write_w.fixed(line.w)}]]"
        named = row(f"[[intercept|intercept]] {b}", UPPER), row(f"[[slope|slope]] {w}", LOWER)
        with self.beat(
            "Draw a line to follow the dots. Its height at @x = 0 is its intercept, @b."
        ):
            self.play(plot.line(guess).reveal())
            self.play(
                plot.intercept(guess, measured=True).reveal(), triangle.intercept_label.appear()
            )
            self.play(named[0].grow_from(b=plot.at(0, line.b)))
        run = written(self.facts.run)
        longer = "" if self.facts.run == 1 else f" Over a step of {run}, it changes by @w × {run}."
        with self.beat(
            f"Its slope, @w, is how much its height changes when @x grows by 1.{longer}",
            shows="A step goes across from the line, and then back to it.",
        ):
            self.play(plot.dots.dim_to(0.15), triangle.steps.reveal(1.4))
            self.play(appear(*triangle.labels))
            self.play(named[1].grow_from(w=triangle.rise_middle))
        self.play(
            vanish(triangle.steps, triangle.intercept_label, *triangle.labels), plot.dots.dim_to(1)
        )
        slots = DIALS.inset(left=3 * GUTTER).columns(2, GUTTER)
        moved = row(w, slots[0]), row(b, slots[1])
        dials = (
            Readout("@w", lambda: guess.line.w, write_w, slots[0], (), "slope", Size.HEADING),
            Readout("@b", lambda: guess.line.b, write_b, slots[1], (), "intercept", Size.HEADING),
        )
        with self.beat(
            "Two numbers fix the line. So in a second world, the whole line is one point, @pair.",
            shows="The table gives way to a plane of slopes and intercepts, with one point on it.",
        ):
            self.play(vanish(*self.table.figures))
            flights = moved[0].take_over_from(named[1]), moved[1].take_over_from(named[0])
            self.play(self.plane.appear(1), *flights)
            self.remove(*moved)
            self.add(*dials)
            self.play(self.plane.point(guess).reveal(), appear(*self.headings))

    def turn_the_knobs(self) -> None:
        facts, guess = self.facts, self.guess
        with self.beat("Change only @b: the point moves up and down, and the line slides."):
            for line in facts.slides:
                self.play(guess.move_to(line, 1.5))
        with self.beat("Change only @w: the point moves sideways, and the line pivots."):
            for line in facts.pivots:
                self.play(guess.move_to(line, 1.5))
        with self.beat(
            "Every point on the right is a different line on the left.",
            shows="Small copies of the plot fill the plane, each with its own line.",
        ):
            self.play(self.plane.miniatures(self.plot, facts.lattice).reveal(1.4))
            for line in facts.tour:
                self.play(guess.move_to(line, 1.1))

    def measure_one_residual(self) -> None:
        plot, residual, line, dot = self.plot, self.residual, self.facts.line, self.facts.chosen.dot
        stair = Stair(plot, line, Fraction(0), dot.x)
        placer = residual.placer(*stair.strokes)
        observed, predicted, error = residual.labels(placer)
        walk = [
            placer.place("@b", stair.start, (-1, 0)),
            placer.place("@xi", stair.run_middle, stair.outside),
            placer.place("@w@xi", stair.rise_middle, (-stair.beyond[0], 0)),
        ]
        with self.beat(
            "To predict a dot, start at @b, and add the slope times the distance @xi.",
            shows="An arrow goes across from the intercept to one dot's input, then to the line.",
        ):
            self.play(plot.dots.dim_to(0.4), residual.ring.reveal(0.6), appear(observed, walk[0]))
            self.play(stair.steps.reveal(2))
            self.play(appear(*walk[1:]), residual.bead.reveal(0.6))
        self.walk = [stair.steps, *walk]
        with self.beat("That height is the line's prediction, @yhati."):
            self.play(predicted.appear(), self.headings[0].vanish())
            places = {"b": stair.start, "w": stair.rise_middle, "xi": stair.run_middle}
            self.work_out("@yhati = @b + @w@xi", prediction_sum(line, dot), UPPER, places)
        view = self.facts.view
        sign = "low" if line.height_above(dot) < 0 else "high"
        sign += ", so it is " + ("negative" if self.facts.error < 0 else "positive")
        error_is = view.wording.error("the prediction", "the observed @yi", "minus")
        verdict = f"The line is too {sign}." if self.facts.error else "Here it is 0."
        with self.beat(
            f"The [[gap|error]] @ei is {error_is}. {verdict}",
            shows="An upright segment joins the dot to its prediction.",
        ):
            self.play(residual.segment.reveal(), error.appear())
            places = {"ei": residual.middle, "yhati": residual.predicted, "yi": residual.observed}
            rule = "@ei = " + view.wording.error("@yhati", "@yi")
            self.work_out(rule, error_sum(view, line, dot), LOWER, places)

    def work_out(self, symbols: str, numbers: str, slot: Box, places: dict[str, XY]) -> None:
        size = row(f"{symbols} {numbers}", slot).size
        rule = Formula(symbols, slot, size, LEFT)
        self.play(rule.grow_from(run_time=1.3, keep=True, **places))
        self.play(
            Formula(numbers, slot._replace(left=rule.box.right + size / 3), size, LEFT).grow_from(
                rule
            )
        )

    def state_the_point(self) -> None:
        with self.beat("One point, @pair, makes one line, and each dot gives that line an error."):
            self.play(
                vanish(*self.walk), self.plot.dots.dim_to(1), self.plot.gaps(self.guess).reveal(1.5)
            )


def row(markup: str, slot: Box) -> Formula:
    return Formula(markup, slot, Size.HEADING, LEFT)
