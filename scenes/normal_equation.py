from manim import Animation, AnimationGroup

from costbowl.core.facts.normal_equation import NormalEquationFacts
from costbowl.core.text.messages import messages
from costbowl.scenes.base.stage import GUTTER, ROW, sides
from costbowl.scenes.drawings.normal_equation.elimination import Elimination
from costbowl.scenes.drawings.normal_equation.level import jump_arrow, legend, level_lines, plate
from costbowl.scenes.engine.figure import appear, vanish
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.sequences.bowl_clip import BowlClip
from costbowl.scenes.parts.surface.contour_map import LARGE_STAR, ContourMap
from costbowl.scenes.parts.text.formula import Formula

say = messages("NormalEquation")

_LEFT, _RIGHT = sides(0.545)
_LEGEND, _MAP = _RIGHT.split_top(2 * ROW)
_, _UNDER_ANSWER = _LEFT.inset(right=GUTTER).split_top(2 * ROW)


def _each_from(lines: list[Formula], sources: list[Formula], keep: bool = True) -> Animation:
    pairs = zip(lines, sources, strict=True)
    return AnimationGroup(
        *(line.grow_from(source, keep=keep, run_time=1.4) for line, source in pairs)
    )


class NormalEquation(BowlClip[NormalEquationFacts]):
    """Where both partial derivatives are zero: two equations, solved in one go."""

    def construct(self) -> None:
        view, window = self.facts.view, self.facts.window
        self.tied = view.cost.best_line is None
        self.set_stage(view, self.facts.start, _LEFT.inset(right=2 * GUTTER), _RIGHT)
        self.set_bowl(window, _RIGHT)
        self.chart = ContourMap(view.cost, window, _MAP)
        self.chart.star_radius = LARGE_STAR
        self.algebra = Elimination(self.facts, _LEFT)
        self.recall_the_bowl()
        self.set_the_partials_to_zero()
        self.cross_the_lines()
        self.eliminate()
        self.solve()
        self.jump()

    def recall_the_bowl(self) -> None:
        window, self.plate = self.facts.window, plate(self.bowl)
        self.opening.play()
        with self.beat(
            say("trough", "The costs of all lines form a trough. Its bottom is level.")
            if self.tied
            else say("bowl", "The costs of all lines form a bowl. It is level only at the @star."),
            say("surface_shown", "The cost surface rises. A level plate touches its bottom."),
        ):
            self.play(self.opening.recall.clear())
            self.raise_the_surface(1.4, self.plate.reveal(1.4))
        if window.anchor:
            self.tell(
                say(
                    "floor",
                    "The floor places each line by its slope and its height, {height}.",
                    height=window.names[1],
                )
            )

    def set_the_partials_to_zero(self) -> None:
        algebra = self.algebra
        with self.beat(
            say("zero", "At the bottom, both partial derivatives of @J must be 0."),
            say("zero_shown", "The formulas of the two derivatives are each set equal to zero."),
        ):
            self.play(vanish(*self.opening.drawn))
            for partial in algebra.partials:
                self.play(partial.reveal(1.4))
            self.wait(1)
        with self.beat(
            say("normal", "Drop the factor and split the sums. These are the normal equations.")
        ):
            self.play(_each_from(algebra.sums, algebra.partials))
        with self.beat(say("sums", "The data supplies the sums. Only @w and @b are unknown.")):
            self.play(vanish(*algebra.partials))
            self.play(_each_from(algebra.given, algebra.sums))

    def cross_the_lines(self) -> None:
        chart = self.chart
        equations, samples = legend(_LEGEND, self.view.digits)
        if self.tied:
            meet = say("coincide", "Here there is only one: the bottom of the trough.")
        elif self.facts.paths_look_alike:
            meet = say("barely_cross", "They almost coincide, but meet only at the @star.")
        else:
            meet = say("cross", "They cross at the @star.")
        with self.beat(
            f"{say('paths', 'From above, each equation holds along a straight path.')} {meet}",
            say("paths_shown", "A map of rings of equal cost replaces the surface."),
        ):
            self.play(vanish(*self.surface, self.plate))
            self.play(
                appear(chart, chart.marble(self.guess), samples),
                chart.rings.appear(opacity=0.5),
                _each_from(equations, self.algebra.sums, keep=False),
            )
            self.play(*(line.reveal(1.5) for line in level_lines(chart, self.facts)))
            self.play(chart.star.reveal(0.6))

    def eliminate(self) -> None:
        algebra = self.algebra
        with self.beat(
            say("match", "To solve them, multiply each so that their @b terms match."),
            say("match_shown", "Each equation is multiplied by the other's factor on @b."),
        ):
            self.play(appear(*algebra.multipliers))
            self.play(_each_from(algebra.matched, algebra.given))
            self.wait(1.5)
        with self.beat(say("subtract", "Subtract one from the other, and @b drops out.")):
            self.play(vanish(*algebra.given, *algebra.multipliers))
            self.play(_each_from(algebra.stacked, algebra.matched, keep=False))
            self.play(algebra.difference.grow_from(algebra.minuend), algebra.subtraction.reveal())
            self.wait(1.5)
        determinant = say("determinant", "The factor on @w is the determinant.")
        zero = (
            say("is_zero", "It is 0, because every @x is the same.")
            if self.tied
            else say("not_zero", "It would be 0 only if every @x were the same.")
        )
        with self.beat(f"{determinant} {zero}"):
            self.play(vanish(*algebra.stacked, algebra.subtraction))
            self.play(algebra.reduced.take_over_from(algebra.difference))
            self.play(algebra.determinant[0].grow_from(of_w=algebra.reduced.part("of_w").middle))
            self.play(appear(*algebra.determinant[1:]))
            self.wait(2)

    def solve(self) -> None:
        algebra = self.algebra
        with self.beat(
            say("free", "We cannot divide by 0. Any slope will do, so take a flat line.")
            if self.tied
            else say("divide", "Divide by it to get @w.")
        ):
            self.play(vanish(*algebra.determinant))
            self.play(algebra.w.grow_from(algebra.reduced))
            self.wait(1)
        with self.beat(say("back", "Put @w back into one of the equations to get @b.")):
            self.play(algebra.second.reveal())
            self.play(algebra.b.grow_from(algebra.second))
            self.wait(1.5)

    def jump(self) -> None:
        facts, algebra = self.facts, self.algebra
        self.plot = plot = DataPlot(facts.view, _UNDER_ANSWER)
        with self.beat(
            say(
                "jump_tied", "With no learning rate and no steps, we land on one of the tied lines."
            )
            if self.tied
            else say(
                "jump", "With no learning rate and no steps, we land on the least-squares line."
            ),
            say("jump_shown", "The marble jumps across the map, and the line swings into place."),
        ):
            self.play(vanish(algebra.reduced, algebra.second))
            self.play(algebra.answer[0].take_over_from(algebra.w, algebra.b))
            self.play(appear(plot, plot.dots, plot.line(self.guess), plot.gaps(self.guess)))
            self.add(jump_arrow(self.chart, facts.start, self.guess))
            self.play(self.guess.move_to(facts.goal, 1.6))
            self.play(algebra.answer[1].appear())
