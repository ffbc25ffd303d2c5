"""AbsoluteError: a cost shaped like a V is equally steep all the way, so it resists a typo."""

from manim import Animation, AnimationGroup

from costbowl.core.facts.absolute_error import AbsoluteErrorFacts
from costbowl.core.framing.objective_window import lines_through
from costbowl.core.maths.line import Line
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import written
from costbowl.scenes.base.stage import GUTTER, ROW, STAGE, Size, sides
from costbowl.scenes.drawings.absolute_error import (
    ABSOLUTE,
    LEAST_ABSOLUTE,
    LEAST_SQUARES,
    SQUARED,
    CostChart,
    CostCurve,
    FitPanel,
    error_totals,
    marked_dot,
    mistyped_dots,
    some_squares,
    typo_arrows,
)
from costbowl.scenes.engine.figure import appear, vanish
from costbowl.scenes.engine.knob import mix
from costbowl.scenes.engine.pen import LEFT
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.landscape.landscape import Landscape
from costbowl.scenes.parts.sequences.plot_clip import PlotClip
from costbowl.scenes.parts.text.formula import Formula
from costbowl.scenes.parts.text.terms import NAMED_W

say = messages("AbsoluteError", true="a value of y", wrong="what it is mistyped as")

DATA_SIDE, COST_SIDE = sides(0.44)
NAMES, PLOT = DATA_SIDE.split_top(ROW)
CHART = COST_SIDE._replace(top=STAGE.top)
LEFT_HALF, RIGHT_HALF = STAGE.columns(2, 2 * GUTTER)


class AbsoluteError(PlotClip[AbsoluteErrorFacts]):
    """Least squares chases a typo. Counting errors by their length gives a line that stays."""

    def construct(self) -> None:
        self.set_stage(self.facts.typo.view, self.facts.view.cost.bottom, PLOT)
        self.chase_a_typo()
        self.blame_the_square()
        self.fold_the_squares()
        self.show_the_corner()
        self.crease_the_bowl()
        self.find_the_lowest_point()
        self.compare_the_totals()
        self.race_the_lines()
        self.compare_the_pulls()

    def mistype(self, is_wrong: bool, run_time: float) -> Animation:
        """Makes the typo or takes it back. The least-squares line keeps in step."""
        typo = self.facts.typo
        points = typo.points if is_wrong else typo.view.points
        line = typo.least_squares if is_wrong else self.facts.view.cost.bottom
        return AnimationGroup(
            self.plot.rows.to(points, run_time), self.guess.move_to(line, run_time)
        )

    def chase_a_typo(self) -> None:
        typo, plot = self.facts.typo, self.plot
        first, second = NAMES.columns((2, 3), 20)
        self.names = [
            Formula(LEAST_SQUARES, first, Size.TEXT, LEFT, SQUARED),
            Formula(LEAST_ABSOLUTE, second, Size.TEXT, LEFT, ABSOLUTE),
        ]
        self.red, self.ghost = mistyped_dots(plot, typo), plot.ghost(self.guess.line)
        self.arrows = typo_arrows(plot, typo)
        self.opening.show(self.opening.line, self.ghost, self.names[0])
        y = typo.view.points[typo.moved[0]].y
        with self.beat(
            say(
                "one_typo",
                "Suppose this value, {true}, had been typed as {wrong}. "
                "The least-squares line chases the [[warning|typo]].",
                true=self.view.digits.y.about(y),
                wrong=written(y + typo.shift),
            )
            if typo.count == 1
            else say(
                "many_typos",
                "Suppose {count} of the values had been typed wrongly. "
                "The least-squares line chases the [[warning|typos]].",
                count=typo.count,
            ),
            say("chase_shown", "What is mistyped turns red and moves far out. The line follows."),
            id="typo",
        ) as seconds:
            self.play(self.red.reveal(0.2 * seconds))
            self.play(self.mistype(True, 0.65 * seconds), self.arrows.reveal(0.65 * seconds))

    def blame_the_square(self) -> None:
        self.squares = some_squares(self.plot, self.guess, self.facts.typo)
        self.chart = CostChart(self.plot, self.facts, CHART)
        self.parabola = curve = CostCurve(self.chart, self.guess, is_squared=True)
        with self.beat(
            say(
                "costly",
                "That is because squaring makes a far dot very costly. "
                "Could a fairer cost resist a typo?",
            ),
            say("costly_shown", "The errors grow squares, and each dot sits on a parabola."),
        ) as seconds:
            self.play(vanish(self.arrows, self.ghost), self.opening.gaps.reveal(0.15 * seconds))
            growing = (each.reveal(0.35 * seconds) for each in (*self.squares, curve.curve))
            self.play(*growing, appear(self.chart, curve.name))
            self.play(curve.dots.reveal(0.2 * seconds), curve.mistyped.reveal(0.2 * seconds))

    def fold_the_squares(self) -> None:
        self.trial, parabola = Guess(self.guess.line), self.parabola
        self.vee = vee = CostCurve(self.chart, self.trial, is_squared=False)
        with self.beat(
            say(
                "vee",
                "Count just each error's length: the absolute error. The curve becomes a V.",
            ),
            say("vee_shown", "The squares fold into lengths, and the parabola into a V."),
            teaches="absolute error",
        ) as seconds:
            self.play(appear(vee.curve, vee.dots, vee.mistyped, vee.name), parabola.curve.dim_to())
            self.remove(parabola.dots, parabola.mistyped)
            folding = (each.drawn.to(0, 0.65 * seconds) for each in self.squares)
            self.play(vee.folded.to(1, 0.65 * seconds), *folding)
            self.remove(*self.squares)

    def show_the_corner(self) -> None:
        facts, vee, dot = self.facts, self.vee, self.facts.hit[0]
        self.start = start = mix(facts.best, lines_through(dot, facts.window)[1], 0.8)
        self.rings = [marked_dot(self.plot, each) for each in facts.hit]
        self.new_line, followed = self.plot.line(self.trial, ABSOLUTE), vee.follow(dot)
        scale = self.view.y_scale
        lift = scale.span / 4 * (1 if scale.share(dot.y) < 0.5 else -1)
        with self.beat(
            say(
                "sharp",
                "Back on the true data, try a new line. A dot on the line sits in the V's corner.",
            ),
            say("sharp_shown", "A line slides onto a dot, which slides down to the V's corner."),
        ) as seconds:
            gone = vanish(vee.dots, vee.mistyped, self.parabola.curve, self.parabola.name)
            self.play(gone, vanish(self.opening.gaps), self.mistype(False, 0.2 * seconds))
            self.trial.place(Line(start.w, start.b + lift))
            gone = vanish(self.red, self.opening.line, self.names[0])
            self.play(gone, appear(self.new_line, self.rings[0], *followed))
            self.play(self.trial.move_to(start, 0.55 * seconds))
        self.leaving = [self.chart, vee.curve, vee.name, *followed]

    def crease_the_bowl(self) -> None:
        facts = self.facts
        later = [(facts.surface, facts.window, [facts.best, self.start])]
        names = NAMED_W, say("line_height", "height of the line")
        self.land = land = Landscape(
            facts.view.cost, facts.bowl_window, COST_SIDE, later=later, names=names
        )
        self.marble = land.marble(self.trial, ABSOLUTE)
        self.creases = [
            land.curve(lines_through(dot, facts.window), ABSOLUTE, 6) for dot in facts.hit
        ]
        others = land.curves([lines_through(dot, facts.window) for dot in facts.creased], "text", 2)
        with self.beat(
            say(
                "creased",
                "Each spot on this bowl is a line, as high as its cost. "
                "Without squares, each dot's V folds a crease into it.",
            ),
            say("creased_shown", "The smooth bowl gets creases, like a cut gem."),
        ) as seconds:
            self.play(vanish(*self.leaving))
            self.play(appear(land.surface, land.floor, self.marble))
            self.wait(0.25 * seconds)
            self.play(
                land.morph_to(facts.surface, facts.window, 0.35 * seconds), land.ring_opacity.to(0)
            )
            self.play(self.creases[0].reveal(0.2 * seconds), others.appear(0.2 * seconds, 0.75))
        self.leaving = [land.surface, land.floor, land.star, self.marble, others, *self.creases]

    def find_the_lowest_point(self) -> None:
        facts, trial = self.facts, self.trial
        with self.beat(
            say(
                "pivot",
                "Along a crease, the line pivots on that crease's dot. "
                "At the bottom, it rests on two dots.",
            ),
            say("pivot_shown", "The line pivots, and its marble stops where two creases cross."),
        ) as seconds:
            self.play(trial.move_to(facts.best, 0.6 * seconds))
            arriving = self.creases[1], self.rings[1], self.land.star
            self.play(*(each.reveal(0.25 * seconds) for each in arriving))
        if facts.tied:
            with self.beat(
                say("tie", "Here the bottom is level, so all of these lines tie."),
                say("tie_shown", "The marble slides along the level bottom, and back."),
            ) as seconds:
                for line in (facts.tied, facts.best):
                    self.play(trial.move_to(line, 0.5 * seconds))

    def compare_the_totals(self) -> None:
        totals = error_totals(self.plot, self.facts, CHART)
        with self.beat(
            say("shorter", "Laid end to end, the new line's errors are shorter in total.")
            if self.facts.beats_least_squares
            else say("no_lower", "On this data, the least-squares line does just as well."),
            say("totals_shown", "Each line's errors are laid end to end, as a bar."),
            id="lower",
        ) as seconds:
            self.play(vanish(*self.leaving), appear(self.opening.line, *self.names))
            for bar, label in totals:
                self.play(bar.reveal(0.35 * seconds))
                self.play(label.appear(0.3))
        self.leaving = [figure for total in totals for figure in total]

    def race_the_lines(self) -> None:
        facts, typo = self.facts, self.facts.typo
        squares = facts.view.cost.bottom, typo.least_squares
        first = FitPanel(typo, squares, LEAST_SQUARES, SQUARED, LEFT_HALF)
        second = FitPanel(typo, (facts.best,) * 2, LEAST_ABSOLUTE, ABSOLUTE, RIGHT_HALF, first)
        second.figures += [marked_dot(second.plot, dot) for dot in facts.hit]
        panels, figures = (first, second), [*first.figures, *second.figures]
        stage = self.plot, self.plot.dots, self.opening.line, self.new_line
        self.play(vanish(*self.leaving, *stage, *self.names, *self.rings))
        self.play(appear(*figures), first.arrow.reveal(), second.arrow.reveal())
        stays = say("stays_put", "The new line stays put")
        self.ask(
            say("ask_follows", "We mistype again. What will the new line do?"),
            [say("as_far", "It follows as far"), say("a_little", "It follows a little"), stays],
            stays,
            say("typo_shown", "The two lines get a plot each, with the mistake marked in both."),
        )
        with self.beat(
            say("stays", "Least squares is dragged away, but the new line stays. Why?"),
            say("chases_shown", "The marked dots move far out, and only one line follows."),
            answers=True,
        ) as seconds:
            self.play(*(panel.mistype(True, 0.8 * seconds) for panel in panels))
            self.play(vanish(first.arrow, second.arrow))
        self.leaving = figures

    def compare_the_pulls(self) -> None:
        parabola, vee = self.parabola, self.vee
        steep = parabola.mistyped, parabola.steepness, parabola.pull
        with self.beat(
            say(
                "growing_pull",
                "With squares, the cost gets steeper as a dot moves out. "
                "So the dot [[line|pulls]] the line harder.",
            ),
            say("pulls_shown", "The dot climbs a parabola, and the arrow of its pull grows."),
        ) as seconds:
            self.play(vanish(*self.leaving))
            stage = self.plot, self.plot.dots, self.red, self.opening.line, self.ghost
            chart = self.chart, parabola.curve, parabola.name
            self.play(appear(*stage, self.names[0], *chart, *steep))
            self.play(self.mistype(True, 0.7 * seconds))
        squared = parabola.mistyped, parabola.steepness, parabola.curve
        old_line = self.opening.line, self.ghost, self.names[0], parabola.pull
        with self.beat(
            say(
                "even_pull",
                "The V is equally steep all the way. "
                "The [[intercept|pull]] does not grow, so the new line does not move.",
            ),
            say("equal_shown", "The dot climbs a straight ramp, and the arrow keeps its length."),
        ) as seconds:
            dimmed = (each.dim_to(0.25) for each in squared)
            self.play(self.mistype(False, 0.8), *dimmed, vanish(*old_line))
            even = vee.curve, vee.name, vee.mistyped, vee.steepness, vee.pull
            self.play(appear(*even, self.new_line, self.names[1], *self.rings))
            self.play(self.mistype(True, 0.7 * seconds))
        with self.beat(
            say(
                "robust",
                "So absolute error is robust: its line feels which side a wild value of {y_name} "
                "is on, but not how far out.",
                y_name=self.view.names.y.name,
            ),
            say("robust_shown", "The mistake is made again. One line swings, and one stays."),
            teaches="robust",
        ) as seconds:
            lit = (each.dim_to(1) for each in squared)
            self.play(self.mistype(False, 0.2 * seconds), *lit, appear(*old_line))
            self.play(self.mistype(True, 0.5 * seconds))
