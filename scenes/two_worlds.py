"""TwoWorlds: two numbers fix a line and its errors, so every line is a point on a map."""

from collections.abc import Sequence

from costbowl.core.facts.two_worlds import TwoWorldsFacts
from costbowl.core.maths.line import Line
from costbowl.core.text.messages import messages
from costbowl.scenes.base.stage import GUTTER, ROW, STAGE, Size
from costbowl.scenes.drawings.two_worlds.line_anatomy import Address, PredictionWalk, SlopeTriangle
from costbowl.scenes.drawings.two_worlds.line_plane import LinePlane
from costbowl.scenes.drawings.two_worlds.working import error_working, prediction_working, stated
from costbowl.scenes.engine.figure import appear, vanish
from costbowl.scenes.engine.geometry import XY
from costbowl.scenes.parts.charts.residual import PickedResidual
from costbowl.scenes.parts.sequences.plot_clip import PlotClip
from costbowl.scenes.parts.text.formula import Formula
from costbowl.scenes.parts.text.terms import NAMED_B, NAMED_W

say = messages(
    "TwoWorlds",
    run="the length of the step drawn along the x axis",
    height='the intercept\'s symbol, or where x = 0 is far away, a name such as "ŷ at 1970"',
)

PLOT, SIDE = STAGE.columns((10, 9), 2 * GUTTER)
HEADING, READOUT_ROW, PLANE = SIDE.split_top(ROW, ROW)
PREDICTION, ERROR = PLANE.inset(top=GUTTER).rows(2, GUTTER)


class TwoWorlds(PlotClip[TwoWorldsFacts]):
    """A line among the dots is a point in the plane of slope and intercept."""

    def construct(self) -> None:
        facts = self.facts
        self.set_stage(facts.view, facts.tries[1], PLOT)
        self.plane = LinePlane(PLANE, facts.plane)
        self.residual = PickedResidual(self.plot, facts.line, facts.dot)
        self.anchor, self.height_name = facts.plane.anchor, facts.plane.names[1]
        self.opening.show()
        self.try_a_line()
        self.find_its_two_numbers()
        self.predict_one_dot()
        self.measure_its_error()
        self.draw_the_map()
        self.move_the_point()
        self.search_the_map()

    def try_a_line(self) -> None:
        """Poses the puzzle."""
        names = self.view.names
        with self.beat(
            say(
                "puzzle",
                "Could a straight line predict {y_name} from {x_name}? Let's try one on our dot.",
                "Could a straight line predict {y_name} from {x_name}? "
                "Let's try one on our {count} dots.",
                y_name=names.y.name,
                x_name=names.x.name,
                count=self.view.stats.count,
            ),
            say("puzzle_shown", "A line is drawn across the dots, and swings to rest."),
        ) as seconds:
            self.play(self.opening.line.reveal(0.35 * seconds))
            self.play(self.guess.move_to(self.facts.line, 0.5 * seconds))

    def find_its_two_numbers(self) -> None:
        """Measures the line's intercept and its slope on the plot."""
        plot, line, run = self.plot, self.facts.line, self.facts.run
        triangle = SlopeTriangle(plot, line, run, self.facts.plane)
        name = f"[[intercept|{self.height_name}]]" if self.anchor else NAMED_B
        height = Formula(stated(name, "intercept", line(self.anchor)), HEADING, Size.FORMULA)
        slope = Formula(stated(NAMED_W, "slope", line.w), READOUT_ROW, Size.FORMULA)
        self.parameter_labels = height, slope
        mark = plot.intercept(self.guess, measured=True, at=self.anchor)
        with self.beat(
            say(
                "height",
                "Two numbers describe it. The intercept, at @x = 0, is far away, "
                "so we use a nearer height: {height}.",
                height=self.height_name,
            )
            if self.anchor
            else say(
                "intercept",
                "Two numbers describe it. One is the intercept, @b: its height where @x is 0.",
            ),
            say("intercept_shown", "A diamond moves to the line, and marks its height."),
            id="intercept",
        ) as seconds:
            self.play(plot.dots.dim_to(), mark.reveal(0.45 * seconds))
            crossing = plot.at(self.anchor, line(self.anchor))
            flight = height.grow_from(run_time=0.3 * seconds, intercept_value=crossing)
            self.play(triangle.height_label.appear(), flight)
        with self.beat(
            say(
                "slope",
                "The other is the slope, @w: how much the height changes when @x grows by 1.",
            )
            if run == 1
            else say(
                "slope_over",
                "The other is the slope, @w: the change in height for each 1 across. "
                "Here we go {run} across.",
                run=run,
            ),
            say("slope_shown", "A step goes across from the line, and then back to it."),
            id="slope",
        ) as seconds:
            self.play(triangle.reveal(0.45 * seconds))
            self.play(appear(*triangle.labels))
            self.play(slope.grow_from(run_time=0.25 * seconds, slope_value=triangle.rise_middle))
        self.play(vanish(triangle, triangle.height_label, *triangle.labels))

    def predict_one_dot(self) -> None:
        """Names one dot's coordinates, and works out the line's prediction for it."""
        facts, plot, residual = self.facts, self.plot, self.residual
        x_label, y_label = stated("@xi", "text", facts.dot.x), stated("@yi", "text", facts.dot.y)
        coordinates = Address(plot, facts.dot, x_label, y_label, plot.ends_of(facts.line))
        with self.beat(
            say(
                "address",
                "Let's test the line. Dot number @i has an input @xi and an observed value @yi.",
            ),
            say("address_shown", "One dot is ringed, and guides run from it to both axes."),
        ) as seconds:
            self.play(residual.ring.reveal(0.25 * seconds))
            self.play(coordinates.guides.reveal(0.4 * seconds))
            self.play(appear(*coordinates.labels))
        self.walk = walk = PredictionWalk(plot, facts.line, facts.plane, facts.dot, residual)
        self.working = prediction_working(self.view, facts.line, facts.plane, facts.dot, PREDICTION)
        with self.beat(
            say(
                "predict",
                "To get the prediction @yhati, start at {height}, and add the slope times the "
                "distance across.",
                height=self.height_name,
            ),
            say("predict_shown", "An arrow goes across to one dot's input, and then to the line."),
            teaches="line",
        ):
            self.play(vanish(*coordinates.figures), appear(walk.observed, walk.start_label))
            self.play(walk.reveal(2))
            self.play(
                appear(walk.run_label, walk.rise_label, walk.predicted),
                residual.prediction_dot.reveal(0.6),
            )
            self.work_out(self.working, b=walk.start, w=walk.rise_middle, xi=walk.run_middle)
        self.play(vanish(*walk.figures))

    def measure_its_error(self) -> None:
        """Subtracts to find that dot's error, and then shows every dot's."""
        facts, view, residual = self.facts, self.view, self.residual
        rows = error_working(view, facts.line, facts.dot, ERROR)
        caption, above = view.wording.error_sentence, facts.line.height_above(facts.dot)
        # A pinned line may pass through every dot, and then it is neither.
        if above > 0:
            caption = say("too_high", "Here the line is too high.") + f" {caption}"
        elif above < 0:
            caption = say("too_low", "Here the line is too low.") + f" {caption}"
        with self.beat(
            caption,
            say("error_shown", "An upright segment joins the dot to its prediction."),
            id="error",
        ):
            self.play(residual.segment.reveal(1.6), self.walk.error.appear())
            self.work_out(rows, ei=residual.middle, yhati=residual.predicted, yi=residual.observed)
        with self.beat(
            say(
                "every_dot",
                "Every dot has its own error, and each line that we try makes different ones.",
            ),
            say("every_dot_shown", "The line swings, and the errors grow and shrink."),
        ) as seconds:
            picked = *self.walk.names, residual.ring, residual.prediction_dot, residual.segment
            self.play(
                vanish(*picked, *self.working, *rows, *self.parameter_labels),
                self.plot.dots.dim_to(1),
                self.opening.gaps.reveal(0.2 * seconds),
            )
            self.visit(*facts.tries, facts.line, run_time=0.25 * seconds)

    def draw_the_map(self) -> None:
        """Plots the line's two numbers as one point."""
        facts, plane = self.facts, self.plane
        name = Formula(say("map", "a map of all lines"), HEADING, Size.HEADING, colour="muted")
        readouts = plane.dials(self.guess, facts.plane_formats, READOUT_ROW, self.view.digits)
        with self.beat(
            say(
                "on_the_map",
                "To keep track, we draw a map, with @w across and {height} up. "
                "Our whole line is this one point.",
                height=self.height_name,
            ),
            say(
                "point_shown", "A plane with an axis for each number appears, with one point on it."
            ),
        ) as seconds:
            self.play(appear(plane, name, *readouts, run_time=0.25 * seconds))
            self.play(plane.point(self.guess).reveal(0.55 * seconds))

    def move_the_point(self) -> None:
        """Moves the point along each axis alone."""
        facts = self.facts
        steeper, slides = say("steeper", "It gets steeper"), say("slides", "It slides up")
        self.ask(
            say("ask_up", "If the point moves straight up, what does the line do?"),
            [steeper, slides],
            slides,
        )
        self.follow(
            say(
                "slide",
                "It slides up, and keeps its tilt, because only {height} has changed.",
                height=self.height_name,
            ),
            say("slide_shown", "The point rises, and the line stays parallel to where it was."),
            [facts.raised],
            answers=True,
        )
        self.follow(
            say(
                "pivot", "To tilt the line, move the point sideways. Now only the slope @w changes."
            ),
            say("pivot_shown", "The point moves right and left, and the line pivots."),
            facts.pivots,
        )

    def follow(
        self, caption: str, shows: str, lines: Sequence[Line], answers: bool = False
    ) -> None:
        """A beat that visits these lines, and marks in both pictures where it began."""
        start = self.guess.line
        traces = self.plot.ghost(start), self.plane.trail(start, self.guess)
        with self.beat(caption, shows, answers=answers) as seconds:
            self.add(*traces)
            self.visit(*lines, run_time=0.8 * seconds / len(lines))
        self.play(vanish(*traces))

    def search_the_map(self) -> None:
        """Fills the map with lines, and looks among them for a good one."""
        facts = self.facts
        with self.beat(
            say("every_point", "Every point of the map is a different line that we could try."),
            say(
                "every_point_shown",
                "Small copies of the plot fill the plane, each with its own line.",
            ),
            teaches="map",
        ) as seconds:
            copies = self.plane.miniatures(self.plot, facts.lattice)
            self.play(copies.reveal(0.8 * seconds))
        with self.beat(
            say(
                "regression",
                "So to fit a line, we search this map for a point whose errors are small. "
                "That search is linear regression.",
            ),
            say(
                "regression_shown", "The point wanders, and stops where the line is near the dots."
            ),
        ) as seconds:
            self.play(copies.dim_to(0.5))
            self.visit(*facts.tries, facts.found, run_time=0.25 * seconds)

    def work_out(self, rows: list[Formula], **places: XY) -> None:
        """Flies symbols out of these places in the plot, and then gives numbers and a result."""
        symbols, numbers, result = rows
        self.play(symbols.grow_from(run_time=1.2, keep=True, **places))
        self.play(numbers.grow_from(symbols))
        self.play(result.appear())
        self.wait(0.8)
