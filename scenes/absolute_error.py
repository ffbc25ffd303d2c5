"""AbsoluteError: without squares, the best line passes through two dots and resists a typo."""

from manim import Animation, AnimationGroup, Wait

from costbowl.core.facts.absolute_error import AbsoluteErrorFacts
from costbowl.core.framing.objective_window import lines_through
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import written
from costbowl.core.text.punctuation import labelled
from costbowl.scenes.base.stage import GUTTER, RIGHT_PANEL, STAGE
from costbowl.scenes.drawings.absolute_error import (
    ABSOLUTE,
    SQUARED,
    FitPanel,
    PullChart,
    cost_labels,
    marked_dot,
)
from costbowl.scenes.engine.figure import Figure, appear, vanish
from costbowl.scenes.engine.knob import mix
from costbowl.scenes.parts.charts.squares import ErrorSquares
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.landscape.landscape import Landscape
from costbowl.scenes.parts.sequences.plot_clip import PlotClip
from costbowl.scenes.parts.text.legend import cost_key, floor_names, legend

say = messages("AbsoluteError", true="a value of y", wrong="what it is mistyped as")

ABSOLUTE_KEY = labelled(say("cost", "cost @J"), say("absolute_key", "the mean absolute error"))
LEFT_HALF, RIGHT_HALF = STAGE.columns(2, 2 * GUTTER)
LEAST_SQUARES = say("least_squares", "least squares")
LEAST_ABSOLUTE = say("least_absolute", "least absolute error")


class AbsoluteError(PlotClip[AbsoluteErrorFacts]):
    """Counting errors by their size turns the bowl into flat faces, and makes the fit robust."""

    def construct(self) -> None:
        self.set_stage(self.facts.view, self.facts.view.cost.bottom)
        self.pose_the_puzzle()
        self.tour_the_bowl()
        self.drop_the_squares()
        self.follow_a_crease()
        self.find_the_corner()
        self.suppose_a_typo()
        squares = say("only_squares", "Only least squares")
        self.ask(
            say("ask_moves", "Which line will move?"),
            [say("both", "Both lines"), squares, say("neither", "Neither")],
            squares,
        )
        self.make_the_typo()
        self.compare_the_pulls()

    def pose_the_puzzle(self) -> None:
        facts, squares = self.facts, ErrorSquares(self.plot, self.guess, [self.guess.line])
        self.squares: list[Figure] = [squares] if squares.fit else []
        ends = lines_through(facts.hit[0], facts.window)
        self.swing = [mix(facts.best, end, 0.7) for end in ends]
        later = [(facts.surface, facts.window, [self.guess.line, facts.best, *self.swing])]
        names = floor_names(facts.window)
        self.land = land = Landscape(
            self.view.cost, facts.bowl_window, RIGHT_PANEL, later=later, names=names
        )
        self.marble, self.costs = land.marble(self.guess), cost_labels(facts)
        self.keys = [*legend(cost_key(self.view)), *legend(ABSOLUTE_KEY)]
        self.opening.show(self.opening.line)
        with self.beat(
            say(
                "puzzle",
                "This line predicts {y_name} with the least squared error. "
                "Is it still the best if we do not square?",
                y_name=self.view.names.y.name,
            ),
            say("squares_shown", "The errors are squared, beside the bowl of their cost."),
        ) as seconds:
            self.play(self.opening.gaps.reveal(0.25 * seconds))
            growing = (each.reveal(0.4 * seconds) for each in self.squares)
            self.play(*growing, appear(*land.parts, self.keys[0], run_time=0.4 * seconds))
            self.play(self.marble.appear(0.2 * seconds))

    def tour_the_bowl(self) -> None:
        bottom = self.guess.line
        with self.beat(
            say(
                "bowl",
                "Each spot on this bowl is a line. Tilt ours or lift it, and it climbs to a higher "
                "cost.",
            ),
            say("bowl_shown", "The line tilts and lifts, and each time its marble climbs."),
        ) as seconds:
            tilted, lifted = self.facts.nudged
            # The squares of those worse lines would not fit the plot.
            self.play(*(each.drawn.to(0, 0.5) for each in self.squares), Wait(0.5))
            self.visit(tilted, bottom, lifted, bottom, run_time=0.19 * seconds)
            self.play(*(each.drawn.to(1, 0.8) for each in self.squares), Wait(0.8))

    def drop_the_squares(self) -> None:
        facts, land = self.facts, self.land
        with self.beat(
            say(
                "absolute",
                "Now count just each error's length: the absolute error. "
                "The smooth bowl gets creases.",
            ),
            say(
                "absolute_shown",
                "The squares fold away, and the bowl gets creases, like a cut gem.",
            ),
            teaches="absolute error",
        ) as seconds:
            folding = (each.drawn.to(0, 0.6 * seconds) for each in self.squares)
            morph = land.morph_to(facts.surface, facts.window, 0.6 * seconds)
            self.play(morph, *folding, vanish(land.post, self.keys[0]))
            self.remove(*self.squares)
            paths = [lines_through(dot, facts.window) for dot in facts.creased]
            self.all_creases = land.curves(paths, "text", 2.5)
            self.play(self.all_creases.reveal(0.35 * seconds), self.keys[1].appear())

    def follow_a_crease(self) -> None:
        facts, land = self.facts, self.land
        self.trial = trial = Guess(self.swing[0])
        self.rings = [marked_dot(self.plot, dot) for dot in facts.hit]
        self.creases = [
            land.curve(lines_through(dot, facts.window), ABSOLUTE, 6) for dot in facts.hit
        ]
        self.second = [self.plot.line(trial, ABSOLUTE), land.marble(trial, ABSOLUTE)]
        with self.beat(
            say(
                "crease",
                "Each dot makes one crease. Along it lie all the lines that pass through that dot.",
            ),
            say("crease_shown", "A second line pivots on a dot, and its marble follows a crease."),
        ) as seconds:
            leaving = vanish(self.marble, self.opening.gaps, self.opening.line)
            self.play(leaving, self.rings[0].reveal())
            self.play(self.creases[0].reveal(), appear(*self.second))
            self.play(trial.move_to(self.swing[1], 0.75 * seconds))

    def find_the_corner(self) -> None:
        facts, trial = self.facts, self.trial
        with self.beat(
            say(
                "corner",
                "The lowest point is where two creases cross. "
                "There, the line rests on two of the dots.",
            ),
            say(
                "corner_shown", "The marble stops where two creases cross. Its line hits two dots."
            ),
        ) as seconds:
            self.play(self.creases[1].reveal(0.3 * seconds), self.rings[1].reveal(0.3 * seconds))
            self.play(trial.move_to(facts.best, 0.5 * seconds))
            self.play(self.land.star.reveal(0.1 * seconds))
        gaps = self.plot.gaps(trial)
        with self.beat(
            say(
                "lower",
                "So the winner has changed: by absolute error, the new line beats our first one.",
            )
            if facts.beats_least_squares
            else say("no_lower", "On this data, the least-squares line does just as well."),
            say("lower_shown", "The two lines' mean absolute errors stand side by side."),
            id="lower",
        ) as seconds:
            self.play(self.opening.line.reveal(0.4 * seconds), appear(self.marble, self.costs[0]))
            self.play(gaps.reveal(0.4 * seconds), self.costs[1].reveal(0.4 * seconds))
        self.first_half = [*self.opening.drawn, *self.land.parts, self.land.star, self.marble, gaps]
        self.first_half += [*self.second, self.keys[1], *self.costs, *self.rings, *self.creases]
        self.first_half.append(self.all_creases)
        if facts.tied:
            with self.beat(
                say("tie", "Here the bottom is level, so all of these lines tie."),
                say("tie_shown", "The marble slides along the level bottom, and back."),
            ) as seconds:
                for line in (facts.tied, facts.best):
                    self.play(trial.move_to(line, 0.5 * seconds))

    def suppose_a_typo(self) -> None:
        facts, typo = self.facts, self.facts.typo
        squares = self.view.cost.bottom, typo.least_squares
        first = FitPanel(typo, squares, LEAST_SQUARES, SQUARED, LEFT_HALF)
        best = facts.best, facts.best
        self.panels = first, FitPanel(typo, best, LEAST_ABSOLUTE, ABSOLUTE, RIGHT_HALF, first)
        # The second fit again, for when a chart has its place.
        self.moved_over = FitPanel(typo, best, LEAST_ABSOLUTE, ABSOLUTE, LEFT_HALF)
        for panel in (self.panels[1], self.moved_over):
            panel.figures += [marked_dot(panel.plot, dot) for dot in facts.hit]
        y, write = typo.view.points[typo.moved[0]].y, self.view.digits.y
        with self.beat(
            say(
                "typo",
                "When does that matter? Suppose this value, {true}, had been typed as {wrong}.",
                true=write.about(y),
                wrong=written(y + typo.shift),
            )
            if typo.count == 1
            else say(
                "typos",
                "When does that matter? Suppose {count} of the values had been typed wrongly.",
                count=typo.count,
            ),
            say("typo_shown", "The two lines get a plot each, with the mistake marked in both."),
            id="typo",
        ) as seconds:
            self.play(vanish(*self.first_half))
            self.play(*(appear(*panel.figures, run_time=0.2 * seconds) for panel in self.panels))
            self.play(*(panel.marks.reveal(0.2 * seconds) for panel in self.panels))
            self.play(*(panel.arrow.reveal(0.4 * seconds) for panel in self.panels))

    def mistype(self, is_wrong: bool, run_time: float) -> Animation:
        panels = *self.panels, self.moved_over
        return AnimationGroup(*(panel.mistype(is_wrong, run_time) for panel in panels))

    def make_the_typo(self) -> None:
        with self.beat(
            say(
                "chases",
                "Least squares chases the mistake. The other line stays on its two dots. Why?",
            ),
            say("chases_shown", "The marked dots move far out, and only one line follows."),
            answers=True,
        ) as seconds:
            self.play(self.mistype(True, 0.8 * seconds))
            self.play(vanish(*(panel.arrow for panel in self.panels)))

    def pull_away(self, chart: PullChart, seconds: float, *changes: Animation) -> None:
        """Takes the typo back during these changes, and makes it again beside the chart."""
        self.play(*changes, self.mistype(False, 0.12 * seconds))
        self.play(appear(*chart.figures, run_time=0.12 * seconds))
        self.play(self.mistype(True, 0.65 * seconds))

    def compare_the_pulls(self) -> None:
        (squares, absolute), typo, moved = self.panels, self.facts.typo, self.moved_over
        steep = PullChart(typo, squares, RIGHT_HALF, is_squared=True)
        even = PullChart(typo, moved, RIGHT_HALF, is_squared=False)
        with self.beat(
            say(
                "pulls_harder",
                "The steeper a dot's cost, the harder it [[warning|pulls]] the line. "
                "A square gets steeper as the dot moves out.",
            ),
            say("pulls_shown", "The dot climbs a parabola, and the arrow of its pull grows."),
        ) as seconds:
            self.pull_away(steep, seconds, vanish(*absolute.figures, absolute.marks, squares.marks))
        with self.beat(
            say(
                "pulls_equally",
                "Without the square, the cost is equally steep all the way. "
                "So the dot [[warning|pulls]] no harder as it moves out.",
            ),
            say("equal_shown", "The dot climbs a straight ramp, and the arrow keeps its length."),
        ) as seconds:
            self.remove(*squares.figures, *steep.figures)
            self.pull_away(even, seconds, appear(*moved.figures))
        pulls = steep.pull, PullChart(typo, absolute, RIGHT_HALF, is_squared=False).pull
        with self.beat(
            say(
                "robust",
                "So absolute error is robust: a wild value of {y_name} drags its line far less.",
                y_name=self.view.names.y.name,
            ),
            say("robust_shown", "The mistake is made again. One line swings, and one stays."),
            teaches="robust",
        ) as seconds:
            self.remove(*moved.figures, *even.figures)
            both = appear(*squares.figures, *absolute.figures, *pulls)
            self.play(both, self.mistype(False, 0.25 * seconds))
            self.play(self.mistype(True, 0.5 * seconds))
