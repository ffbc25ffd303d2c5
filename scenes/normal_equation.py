from manim import Animation, AnimationGroup

from costbowl.core.facts.normal_equation import NormalEquationFacts
from costbowl.scenes.base.clip import Clip
from costbowl.scenes.base.stage import GUTTER, ROW, sides
from costbowl.scenes.drawings.normal_equation import (
    Elimination,
    jump_arrow,
    legend,
    level_cross,
    level_lines,
)
from costbowl.scenes.engine.figure import appear, vanish
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.sequences.opening import Opening
from costbowl.scenes.parts.surface.bowl import Bowl
from costbowl.scenes.parts.surface.contour_map import ContourMap
from costbowl.scenes.parts.text.formula import Formula

_LEFT, _RIGHT = sides(0.545)
_LEGEND, _MAP = _RIGHT.split_top(2 * ROW)
_, _UNDER_ANSWER = _LEFT.inset(right=GUTTER).rows((3, 8))


def _each_from(lines: list[Formula], sources: list[Formula], keep: bool = True) -> Animation:
    pairs = zip(lines, sources, strict=True)
    return AnimationGroup(
        *(line.grow_from(source, keep=keep, run_time=1.5) for line, source in pairs)
    )


class NormalEquation(Clip[NormalEquationFacts]):
    """Where both gradients are zero: two equations, solved in one go."""

    def construct(self) -> None:
        view, window = self.facts.view, self.facts.window
        self.tied = view.cost.best_line is None
        self.guess = Guess(self.facts.start)
        self.bowl = Bowl(view.cost, window, _RIGHT.inset(left=-2 * GUTTER))
        self.chart = ContourMap(view.cost, window, _MAP)
        self.algebra = Elimination(self.facts, _LEFT)
        self.tangents = level_cross(self.bowl)
        self.recall_the_bowl()
        self.set_the_gradients_to_zero()
        self.cross_the_lines()
        self.solve()
        self.jump()

    def recall_the_bowl(self) -> None:
        view, bowl = self.facts.view, self.bowl
        opening = Opening(self, DataPlot(view, _LEFT.inset(right=2 * GUTTER)), self.guess, _RIGHT)
        self.marble, self.first_plot = bowl.marble(self.guess), [opening.plot, *opening.drawn]
        opening.play()
        shape = "a trough. Along its floor" if self.tied else "a bowl. At its bottom, @star,"
        with self.beat(
            f"The costs of all lines form {shape} the ground is level in every direction.",
            shows="The cost surface rises, with a marble high on its wall.",
        ):
            self.play(opening.recall.clear())
            self.play(
                appear(bowl.floor, bowl.post), bowl.rings.reveal(1.4), bowl.surface.reveal(1.4)
            )
            self.play(self.marble.appear(), bowl.star.reveal(), bowl.turn_to(0.4, 2.4))

    def set_the_gradients_to_zero(self) -> None:
        algebra = self.algebra
        with self.beat(
            "So both parts of the gradient, the tilts of @J along @w and along @b, must be 0.",
            shows="The formulas of the two gradients are each set equal to zero.",
        ):
            self.play(vanish(*self.first_plot), self.tangents.reveal())
            for gradient in algebra.gradients:
                self.play(gradient.reveal(1.4))
        with self.beat("Drop the factor and split the sums: these are the normal equations."):
            self.play(_each_from(algebra.sums, algebra.gradients))
        with self.beat("The data supplies the sums. Only @w and @b are unknown."):
            self.play(_each_from(algebra.numbers, algebra.sums))

    def cross_the_lines(self) -> None:
        algebra, bowl, chart = self.algebra, self.bowl, self.chart
        equations, samples = legend(_LEGEND)
        caption = (
            "Seen from above, both equations hold all along the floor of the trough."
            if self.tied
            else "Seen from above, among rings of equal cost, each equation holds along a line. "
            "The two cross at the @star."
        )
        with self.beat(caption, shows="A contour map replaces the surface. " + caption):
            self.play(vanish(*bowl.scenery, bowl.star, self.marble, self.tangents))
            self.play(
                appear(chart, chart.marble(self.guess), samples),
                chart.rings.appear(opacity=0.5),
                _each_from(equations, algebra.sums),
            )
            lines = (line.reveal(1.5) for line in level_lines(chart, self.facts))
            self.play(*lines)
            self.play(chart.star.reveal(0.6))

    def solve(self) -> None:
        algebra = self.algebra
        with self.beat(
            "Scale the equations until their @b terms match, then subtract.",
            shows="The two equations are multiplied and subtracted, leaving one without @b.",
        ):
            self.play(vanish(*algebra.gradients, *algebra.sums))
            self.play(_each_from(algebra.given, algebra.numbers, keep=False))
            self.play(appear(*algebra.multipliers))
            self.play(_each_from(algebra.matched, algebra.given))
            self.play(algebra.subtraction.reveal(0.7))
            self.play(algebra.difference.grow_from(algebra.matched[0]))
            self.wait(0.8)
        verdict = (
            "Here it is 0: every @x is the same."
            if self.tied
            else "It is 0 only if every @x is the same."
        )
        with self.beat(
            "The factor on @w is the determinant: @m times the spread of @x about its mean, @xbar. "
            + verdict
        ):
            self.play(algebra.determinant[0].grow_from(of_w=algebra.difference.part("of_w").middle))
            self.play(algebra.determinant[1].reveal(1.4))
        if self.tied:
            with self.beat(
                "We cannot divide by 0. The equations leave the slope free, so take a flat line."
            ):
                self.play(algebra.solution[0].grow_from(algebra.difference))
            return
        with self.beat("Divide by it to get @w. The second equation then gives @b."):
            for line, source in zip(
                algebra.solution, (algebra.difference, algebra.given[1]), strict=True
            ):
                self.play(line.grow_from(source, run_time=1.5))
                self.wait(1)

    def jump(self) -> None:
        facts, algebra, view = self.facts, self.algebra, self.facts.view
        plot = DataPlot(view, _UNDER_ANSWER)
        found = "one of the tied lines" if self.tied else "the @star, the best line"
        figures = f"{view.digits.knobs(facts.goal)}, @J {view.digits.cost.eq(view.cost.least)}"
        with self.beat(
            f"No rate and no steps: one jump lands on {found}. {figures}.",
            shows="The marble jumps across the map, and the line swings into place among the dots.",
        ):
            self.play(vanish(*algebra.working))
            self.play(_each_from(algebra.answer, algebra.solution, keep=False))
            self.play(appear(plot, plot.dots, plot.line(self.guess), plot.gaps(self.guess)))
            self.add(jump_arrow(self.chart, facts.start, self.guess))
            self.play(self.guess.move_to(facts.goal, 1.6))
