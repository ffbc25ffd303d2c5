from manim import AnimationGroup

from costbowl.core.facts.two_worlds import TwoWorldsFacts
from costbowl.core.maths.dataset import Point
from costbowl.core.text.messages import messages
from costbowl.scenes.base.stage import GUTTER, ROW, STAGE, Size
from costbowl.scenes.drawings.two_worlds.line_anatomy import Address, PredictionWalk, SlopeTriangle
from costbowl.scenes.drawings.two_worlds.line_plane import LinePlane
from costbowl.scenes.drawings.two_worlds.row_list import data_table, highlight
from costbowl.scenes.drawings.two_worlds.working import error_working, prediction_working, stated
from costbowl.scenes.engine.figure import appear, vanish
from costbowl.scenes.engine.geometry import XY
from costbowl.scenes.parts.charts.residual import PickedResidual
from costbowl.scenes.parts.sequences.plot_clip import PlotClip
from costbowl.scenes.parts.sequences.recall import NAMED_B, NAMED_W
from costbowl.scenes.parts.text.formula import Formula

say = messages(
    "TwoWorlds",
    run="the length of the step drawn along the x axis",
    height='the intercept\'s symbol, or where x = 0 is far away, a name such as "ŷ at 1970"',
)

DATA_SIDE, SIDE = STAGE.columns((10, 9), 2 * GUTTER)
DATA_HEADING, PLOT = DATA_SIDE.split_top(ROW)
PLANE_HEADING, DIALS, PLANE = SIDE.split_top(ROW, ROW)
_, FIRST, SECOND, _ = SIDE.rows((2, 1, 1, 2))
PREDICTION, ERROR = SIDE.inset(top=GUTTER, bottom=GUTTER).rows(2, 2 * GUTTER)


class TwoWorlds(PlotClip[TwoWorldsFacts]):
    """A line among the dots is a point in the plane of slope and intercept."""

    def construct(self) -> None:
        facts = self.facts
        self.set_stage(facts.view, facts.line, PLOT)
        self.plane = LinePlane(PLANE, facts.plane)
        self.residual = PickedResidual(self.plot, facts.line, facts.chosen.dot)
        self.anchor, self.height = facts.plane.anchor, facts.plane.names[1]
        self.name_the_dots()
        self.draw_a_line()
        self.find_its_two_numbers()
        self.enter_the_second_world()
        self.predict_one_dot()
        self.measure_its_error()
        self.name_the_search()

    def name_the_dots(self) -> None:
        facts, plot, ring = self.facts, self.plot, self.residual.ring
        table, address = (
            data_table(facts.listed, SIDE),
            Address(plot, facts.chosen.dot, "@xi", "@yi"),
        )
        frame = highlight(table, facts.listed.index(facts.chosen))
        rows = (table.add_row(row) for row in range(len(table.cells)))
        with self.beat(
            say(
                "rows",
                "Each row of the data is one dot. We count them: @m = {count}.",
                count=facts.view.stats.count,
            ),
            say("rows_shown", "A plot of the dots stands beside a table of their numbers."),
        ):
            self.play(plot.appear(), table.open())
            self.play(plot.dots.reveal(1.6), AnimationGroup(*rows, lag_ratio=0.25))
        with self.beat(
            say("address", "Dot number @i has an input @xi and an observed value @yi."),
            teaches="dots",
        ):
            self.play(frame.appear(), ring.reveal(0.6))
            self.play(address.guides.reveal())
            self.play(appear(*address.labels))
        self.play(vanish(frame, ring, *address.figures, *table.figures))

    def draw_a_line(self) -> None:
        plot, line, x = self.plot, self.facts.line, self.plot.x_scale.at(0.6)
        address = Address(plot, Point(x, line(x)), "@x", "@yhat", plot.ends_of(line))
        with self.beat(say("line", "Draw a line. Its height at any @x is a prediction, @yhat.")):
            self.play(plot.line(self.guess).reveal(), plot.dots.dim_to())
            self.play(address.guides.reveal())
            self.play(appear(*address.labels))
        self.play(vanish(*address.figures))

    def find_its_two_numbers(self) -> None:
        plot, line, run = self.plot, self.facts.line, self.facts.run
        triangle = SlopeTriangle(plot, line, run, self.facts.plane)
        self.named = (
            Formula(stated(NAMED_W, "slope", line.w), SECOND, Size.LARGE),
            Formula(stated(NAMED_B, "intercept", line.b), FIRST, Size.LARGE),
        )
        mark = plot.intercept(self.guess, measured=True, at=self.anchor)
        intercept = say("intercept", "Its height at @x = 0 is its intercept, @b.")
        if self.anchor:
            far = say("far", "That is far from the dots, so we watch {height}.", height=self.height)
            intercept += f" {far}"
        with self.beat(intercept):
            self.play(mark.reveal(), triangle.height_label.appear())
            self.play(self.named[1].reveal())
        with self.beat(
            say("slope", "Its slope, @w, is how much its height changes when @x grows by 1.")
            if run == 1
            else say(
                "slope_over",
                "Its slope, @w, is the change in height per unit of @x. Here we go {run} across.",
                run=run,
            ),
            say("slope_shown", "A step goes across from the line, and then back to it."),
            teaches="line",
        ):
            self.play(triangle.reveal(1.4))
            self.play(appear(*triangle.labels))
            self.play(self.named[0].grow_from(slope_value=triangle.rise_middle))
        self.play(vanish(triangle, triangle.height_label, *triangle.labels), plot.dots.dim_to(1))

    def enter_the_second_world(self) -> None:
        facts, guess, plane = self.facts, self.guess, self.plane
        point, copies = plane.point(guess), plane.miniatures(self.plot, facts.lattice)
        worlds = {
            DATA_HEADING: say("data_world", "the world of the data"),
            PLANE_HEADING: say("line_world", "the world of all lines"),
        }
        labels = (
            *(Formula(name, slot, Size.HEADING, colour="muted") for slot, name in worlds.items()),
            *plane.dials(guess, facts.plane_formats, DIALS, facts.view.digits),
        )
        self.second_world = plane, point, copies, *labels
        with self.beat(
            say(
                "point",
                "Two numbers fix the line. So in a second world, the whole line is one point.",
            ),
            say(
                "point_shown", "A plane with an axis for each number appears, with one point on it."
            ),
        ):
            self.play(vanish(*self.named))
            self.play(plane.appear(1), appear(*labels))
            self.play(point.reveal())
        with self.beat(
            say(
                "slide",
                "Change only {height}: the point moves up and down, and the line slides.",
                height=self.height,
            )
        ):
            self.visit(*facts.slides, run_time=1.5)
        with self.beat(
            say("pivot", "Change only @w: the point moves sideways, and the line pivots.")
        ):
            self.visit(*facts.pivots, run_time=1.5)
        with self.beat(
            say("every_point", "Every point on the right is a different line on the left."),
            say(
                "every_point_shown",
                "Small copies of the plot fill the plane, each with its own line.",
            ),
        ):
            self.play(copies.reveal(2))
        self.play(vanish(*self.second_world))

    def predict_one_dot(self) -> None:
        facts, residual, dot = self.facts, self.residual, self.facts.chosen.dot
        self.walk = walk = PredictionWalk(self.plot, facts.line, facts.plane, dot, residual)
        self.working = prediction_working(facts.line, facts.plane, dot, PREDICTION)
        with self.beat(
            say(
                "predict",
                "To predict a dot, start at {height}, and add the slope times the distance across.",
                height=self.height,
            ),
            say("predict_shown", "An arrow goes across to one dot's input, and then to the line."),
        ):
            self.play(
                self.plot.dots.dim_to(),
                residual.ring.reveal(0.6),
                appear(walk.observed, walk.start_label),
            )
            self.play(walk.reveal(1.6))
            self.play(
                appear(walk.run_label, walk.rise_label, walk.predicted),
                residual.prediction_dot.reveal(0.6),
            )
            self.work_out(self.working, b=walk.start, w=walk.rise_middle, xi=walk.run_middle)
        self.play(vanish(*walk.figures))
        if self.anchor:
            near = self.working
            self.working = prediction_working(facts.line, None, dot, PREDICTION)
            with self.beat(
                say("from_zero", "Starting at @x = 0, from @b, gives the same prediction.")
            ):
                self.play(
                    *(new.take_over_from(old) for new, old in zip(self.working, near, strict=True))
                )

    def measure_its_error(self) -> None:
        view, line, dot, residual = self.view, self.facts.line, self.facts.chosen.dot, self.residual
        rows = error_working(view, line, dot, ERROR)
        verdict = say("too_high", "Here the line is too high.")
        if line.height_above(dot) < 0:
            verdict = say("too_low", "Here the line is too low.")
        with self.beat(
            f"{view.wording.error_sentence} {verdict}",
            say("error_shown", "An upright segment joins the dot to its prediction."),
            teaches="residual",
        ):
            self.play(residual.segment.reveal(), self.walk.error.appear())
            self.work_out(rows, ei=residual.middle, yhati=residual.predicted, yi=residual.observed)
        every = say("every_dot", "Every dot has its own error.")
        if view.cost.convention.sign > 0:
            every += " " + say("residual", "With its sign flipped, it is called a residual.")
        with self.beat(every):
            self.play(
                vanish(*self.walk.names, residual.ring, residual.prediction_dot),
                self.plot.dots.dim_to(1),
            )
            self.play(self.plot.gaps(self.guess).reveal(1.2))
        self.play(vanish(*self.working, *rows, residual.segment))

    def name_the_search(self) -> None:
        with self.beat(
            say(
                "regression",
                "Linear regression is the search, among all lines, for one with small errors.",
            ),
            say(
                "regression_shown",
                "The point wanders over the plane, and the line's errors grow and shrink.",
            ),
        ):
            self.play(appear(*self.second_world))
            self.visit(*self.facts.tour, run_time=1.1)

    def work_out(self, rows: list[Formula], **places: XY) -> None:
        symbols, numbers, result = rows
        self.play(symbols.grow_from(run_time=1.2, keep=True, **places))
        self.play(numbers.grow_from(symbols))
        self.play(result.appear())
        self.wait(0.6)
