"""AbsoluteError: without squares, the best line passes through two dots and resists a typo."""

from manim import Animation, AnimationGroup

from costbowl.core.facts.absolute_error import FEW_FACES, AbsoluteErrorFacts
from costbowl.core.framing.objective_window import lines_through
from costbowl.core.maths.dataset import Point
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import written
from costbowl.core.text.punctuation import labelled
from costbowl.scenes.base.stage import GUTTER, RIGHT_PANEL, STAGE
from costbowl.scenes.drawings.absolute_error import (
    ABSOLUTE,
    SQUARED,
    AbsoluteChart,
    FitPanel,
    cost_labels,
    marked_dot,
)
from costbowl.scenes.engine.figure import Figure, appear, vanish
from costbowl.scenes.engine.knob import mix
from costbowl.scenes.parts.charts.loss_chart import LOSS_PANEL
from costbowl.scenes.parts.charts.squares import ErrorSquares
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.landscape.landscape import Landscape
from costbowl.scenes.parts.sequences.plot_clip import PlotClip
from costbowl.scenes.parts.text.legend import cost_key, floor_names, legend

say = messages("AbsoluteError", true="a value of y", wrong="what it is mistyped as")

ABSOLUTE_KEY = labelled(say("cost", "cost @J"), say("absolute_key", "the mean absolute error"))
LEAST_SQUARES = say("least_squares", "least squares")
LEAST_ABSOLUTE = say("least_absolute", "least absolute error")


class AbsoluteError(PlotClip[AbsoluteErrorFacts]):
    """Counting errors by their size turns the bowl into flat faces, and makes the fit robust."""

    def construct(self) -> None:
        self.set_stage(self.facts.view, self.facts.view.cost.bottom)
        self.pose_the_puzzle()
        self.drop_the_squares()
        self.cut_the_bowl()
        self.follow_a_crease()
        self.add_the_folds()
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
        squares = ErrorSquares(self.plot, self.guess, [self.guess.line])
        self.squares: list[Figure] = [squares] if squares.fit else []
        self.chart = chart = AbsoluteChart(LOSS_PANEL, self.view)
        self.riders = chart.riders(self.view, self.guess)
        self.opening.show(self.opening.line, chart)
        with self.beat(
            say(
                "puzzle",
                "This line predicts {y_name} with the least squared error. "
                "Is it still the best if we do not square?",
                y_name=self.view.names.y.name,
            ),
            say("puzzle_shown", "The errors are squared, so each dot's cost lies on a parabola."),
        ) as seconds:
            self.play(self.opening.gaps.reveal(0.2 * seconds))
            self.play(*(each.reveal(0.4 * seconds) for each in (chart.curve, *self.squares)))
            self.play(self.riders.reveal(0.15 * seconds), chart.steps.reveal(0.25 * seconds))

    def drop_the_squares(self) -> None:
        with self.beat(
            say(
                "absolute",
                "Just drop each error's sign: that is the absolute error. "
                "Twice the miss now costs twice as much, not four times.",
            ),
            say("absolute_shown", "The squares fold away, and the parabola straightens to a V."),
            teaches="absolute error",
        ) as seconds:
            folding = (each.drawn.to(0, 0.7 * seconds) for each in self.squares)
            self.play(self.chart.bent.to(1, 0.7 * seconds), *folding)
            self.remove(*self.squares)

    def cut_the_bowl(self) -> None:
        facts, chart, squares = self.facts, self.chart, self.guess.line
        ends = lines_through(facts.hit[0], facts.window)
        self.swing = [mix(facts.best, end, 0.7) for end in ends]
        later = [(facts.surface, facts.window, [squares, facts.best, *self.swing])]
        later.append((facts.fold, facts.fold_window, self.swing))
        names = floor_names(facts.window)
        self.land = land = Landscape(
            self.view.cost, facts.bowl_window, RIGHT_PANEL, later=later, names=names
        )
        self.marble, self.costs = land.marble(self.guess), cost_labels(facts)
        paths = [lines_through(dot, facts.window) for dot in facts.creased]
        self.all_creases = land.curves(paths, "contour", 2.5)
        self.keys = [*legend(cost_key(self.view)), *legend(ABSOLUTE_KEY)]
        with self.beat(
            say(
                "bowl",
                "Each spot on this floor is a line, and the height is its cost. "
                "With squares, ours is at the bottom.",
            ),
            say("bowl_shown", "The line swings and comes back, as its marble does in a bowl."),
        ) as seconds:
            self.play(vanish(chart, chart.curve, chart.steps, self.riders))
            self.play(appear(*land.parts, self.marble, self.keys[0]))
            for line in (*self.swing, squares):
                self.play(self.guess.move_to(line, 0.27 * seconds))

    def crease(self, dot: Point) -> Figure:
        return self.land.curve(lines_through(dot, self.facts.window), ABSOLUTE, 6)

    def follow_a_crease(self) -> None:
        facts, land = self.facts, self.land
        self.trial = trial = Guess(self.swing[0])
        self.rings = [marked_dot(self.plot, dot) for dot in facts.hit]
        self.creases = [self.crease(dot) for dot in facts.hit]
        self.second = [self.plot.line(trial, ABSOLUTE), land.marble(trial, ABSOLUTE)]
        with self.beat(
            say(
                "crease",
                "Without squares, take one dot. Lines through it cost nothing: "
                "they lie along the crease of a V.",
            ),
            say("crease_shown", "A second line pivots on a dot, and its marble follows a crease."),
        ) as seconds:
            self.play(
                land.morph_to(facts.fold, facts.fold_window, 0.35 * seconds),
                vanish(land.post, self.keys[0], self.marble, self.opening.gaps, self.opening.line),
                self.plot.dots.dim_to(0.3),
                self.rings[0].reveal(),
            )
            self.play(self.creases[0].reveal(), appear(*self.second))
            self.play(trial.move_to(self.swing[1], 0.55 * seconds))

    def add_the_folds(self) -> None:
        facts, land = self.facts, self.land
        with self.beat(
            say("faces", "Every dot adds a crease of its own, and the bowl becomes a cut gem.")
            if self.view.stats.count <= FEW_FACES
            else say("small_faces", "Every dot adds a crease of its own, too fine to see here."),
            say("faces_shown", "The one fold turns into a surface of flat faces."),
            id="faces",
        ) as seconds:
            self.play(
                land.morph_to(facts.surface, facts.window, 0.6 * seconds),
                self.plot.dots.dim_to(1, 0.6 * seconds),
                self.keys[1].appear(),
            )
            self.play(self.all_creases.reveal(0.4 * seconds))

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
        left, right = STAGE.columns(2, 2 * GUTTER)
        squares = self.view.cost.bottom, typo.least_squares
        first = FitPanel(typo, squares, LEAST_SQUARES, SQUARED, left)
        best = facts.best, facts.best
        self.panels = first, FitPanel(typo, best, LEAST_ABSOLUTE, ABSOLUTE, right, beside=first)
        self.panels[1].figures += [marked_dot(self.panels[1].plot, dot) for dot in facts.hit]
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
        return AnimationGroup(*(panel.mistype(is_wrong, run_time) for panel in self.panels))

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

    def pull_away(self, panel: FitPanel, equal: bool, seconds: float) -> None:
        """Takes the typo back, draws a panel's pulls, and makes the typo again."""
        self.play(self.mistype(False, 0.15 * seconds))
        self.play(panel.pulls(equal).reveal(0.2 * seconds), panel.inset(equal).appear())
        self.play(self.mistype(True, 0.55 * seconds))

    def compare_the_pulls(self) -> None:
        squares, absolute = self.panels
        with self.beat(
            say(
                "pulls_harder",
                "A dot pulls on the line as hard as its cost is steep. "
                "A parabola is steepest far out, so a far dot pulls hard.",
            ),
            say("pulls_shown", "Arrows show the pulls. One grows as its dot moves out."),
        ) as seconds:
            self.pull_away(squares, False, seconds)
        with self.beat(
            say(
                "pulls_equally",
                "But a V is equally steep all the way up, "
                "so the dot pulls no harder as it moves farther out.",
            ),
            say("equal_shown", "These arrows are all of one length, and none grows."),
        ) as seconds:
            self.pull_away(absolute, True, seconds)
        with self.beat(
            say(
                "robust",
                "So absolute error is robust: a wild value of {y_name} drags its line far less.",
                y_name=self.view.names.y.name,
            ),
            say("robust_shown", "The mistake is made again. One line swings, and one stays."),
            teaches="robust",
        ) as seconds:
            self.play(self.mistype(False, 0.3 * seconds))
            self.play(self.mistype(True, 0.45 * seconds))
