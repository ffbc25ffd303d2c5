"""The script of NormalEquation."""

from typing import Any

from manim import LEFT, Animation

from costbowl.core.facts.normal_equation import NormalEquationFacts, Path
from costbowl.core.text.messages import messages
from costbowl.scenes.base.stage import GUTTER, NOTE_ROW, ROW, Size, sides
from costbowl.scenes.drawings.normal_equation import paths
from costbowl.scenes.drawings.normal_equation.algebra import Algebra
from costbowl.scenes.drawings.normal_equation.balances import SignedErrors
from costbowl.scenes.engine.figure import Figure, appear, vanish
from costbowl.scenes.engine.pose import PIXELS_A_UNIT
from costbowl.scenes.parts.sequences.plot_clip import PlotClip
from costbowl.scenes.parts.surface.contour_map import LARGE_STAR, ContourMap
from costbowl.scenes.parts.text.formula import Formula
from costbowl.scenes.parts.text.legend import LINE_KEY, cost_key, legend

say = messages("NormalEquation")

_LEFT, _RIGHT = sides(0.45)
_KEY, _PLOT = _LEFT.inset(right=GUTTER / 2).split_top(2 * NOTE_ROW + 10)
_BALANCES, _, _BELOW = _RIGHT.split_top(2.2 * ROW, GUTTER)
# The map is as wide as the plot, whose place it takes during the algebra.
_SPARE = (_BELOW.width - _PLOT.width) / 2
_MAP = _BELOW.inset(left=_SPARE, right=_SPARE)
_SLIDE = LEFT * (_MAP.left - _PLOT.left) / PIXELS_A_UNIT


class NormalEquation(PlotClip[NormalEquationFacts]):
    """The errors, and the errors times x, add up to 0 only at the best line: two equations."""

    def construct(self) -> None:
        """Plays the storyboard."""
        facts = self.facts
        self.set_stage(facts.view, facts.start, _PLOT)
        self.tied = self.view.cost.best_line is None
        self.chart = ContourMap(self.view.cost, facts.window, _MAP)
        self.chart.star_radius = LARGE_STAR
        self.algebra = Algebra(facts, _BELOW)
        self.errors = SignedErrors(self.plot, self.guess)
        lines = [facts.start, *facts.tuning_b, *facts.tuning_w, *facts.b_path, *facts.w_path]
        self.balances = [
            self.errors.balance(name, slot, lines)
            for name, slot in zip("bw", _BALANCES.columns(2), strict=True)
        ]
        self.curves = [
            paths.cost_curve(facts, self.guess, name, slot)
            for name, slot in zip("bw", _BELOW.columns(2), strict=True)
        ]
        self.key = legend(LINE_KEY, cost_key(self.view), slot=_KEY)
        self.opening.show(self.opening.line, self.errors, self.key[0])
        self.tune_b()
        self.tune_w()
        self.trace_the_paths()
        self.write_the_equations()
        self.solve()
        self.return_to_the_dots()

    def tune_b(self) -> None:
        """The puzzle, and the first balance."""
        facts = self.facts
        with self.beat(
            say(
                "puzzle",
                "Can we jump straight to the best line for {y_name}, without trial and error?",
                y_name=self.view.names.y.name,
            ),
            say("puzzle_shown", "A line moves among the dots, with an error to each."),
        ) as seconds:
            self.visit(*facts.tries, facts.start, run_time=0.3 * seconds)
        with self.beat(
            say(
                "plus_if_high",
                "An error is [[positive|plus]] where the line is too high, "
                "and [[negative|minus]] where it is too low.",
            )
            if self.view.wording.convention.sign > 0
            else say(
                "plus_if_low",
                "An error is [[positive|plus]] where the line is too low, "
                "and [[negative|minus]] where it is too high.",
            ),
            say("pulls_shown", "One bar adds up the plus errors, and another the minus errors."),
            id="pulls",
        ) as seconds:
            self.play(self.balances[0].reveal(0.35 * seconds))
            self.visit(facts.tuning_b[0], run_time=0.55 * seconds)
        with self.beat(
            say(
                "tune_b",
                "Tune @b until they cancel. Just there the cost is lowest, "
                "and its derivative is 0.",
            ),
            say("tune_b_shown", "The bars become equal as a tangent to the cost settles level."),
        ) as seconds:
            self.play(appear(self.curves[0], self.key[1]))
            self.visit(facts.start, facts.tuning_b[1], run_time=0.42 * seconds)

    def tune_w(self) -> None:
        """The second balance, which upsets the first."""
        facts = self.facts
        choices = [
            say("stays", "Yes, it is already tuned"),
            say("shifts", "No, its best value moves"),
        ]
        question = say("still_best", "If we now tune @w, will @b still be at its best?")
        self.ask(question, choices, choices[not facts.b_stays_best])
        with self.beat(
            say(
                "weighted",
                "Changing @w moves the line more, the further @x is from 0. "
                "So for @w, we weight each error by its @x.",
            ),
            say("weighted_shown", "Errors widen with their inputs, and fill two more bars."),
        ) as seconds:
            self.add(ghost := self.plot.ghost(facts.tuning_b[1]))
            self.visit(facts.tuning_w[0], run_time=0.45 * seconds)
            widening = self.errors.weighted.to(1.0, 0.4 * seconds)
            self.play(widening, self.balances[1].reveal(0.4 * seconds))
        with self.beat(
            say("b_stayed", "Tune @w until its sum is 0. Here @b is still best, but that is luck.")
            if facts.b_stays_best
            else say(
                "b_upset",
                "Tune @w until its sum is 0. But now @b is off again! We need both sums to be 0.",
            ),
            say("tune_w_shown", "A second curve shows the cost as the slope changes."),
            id="tune_w",
            answers=True,
        ) as seconds:
            self.play(self.curves[1].appear(), vanish(ghost, self.key[1]))
            self.visit(facts.tuning_w[1], run_time=0.7 * seconds)

    def trace(self, ends: Path, name: str, seconds: float) -> None:
        """The marble goes to one end of a path, and draws it on its way to the other."""
        self.visit(ends[0], run_time=0.25 * seconds)
        path = self.paths[name] = paths.level_path(self.chart, ends, name)
        self.play(path.reveal(0.75 * seconds), self.guess.move_to(ends[1], 0.75 * seconds))

    def trace_the_paths(self) -> None:
        """Each sum is 0 along a path, and both where the paths cross."""
        facts = self.facts
        self.marble = self.chart.marble(self.guess)
        self.map = [self.chart, self.marble]
        self.paths: dict[str, Figure] = {}
        with self.beat(
            say(
                "b_path",
                "On this map, each point is one line. "
                "All along this [[intercept|path]], the errors add up to 0.",
            ),
            say("b_path_shown", "A marble draws a straight path. The first bars stay equal."),
        ) as seconds:
            self.play(vanish(*self.curves), self.errors.weighted.to(0.0, 0.4))
            self.play(appear(*self.map))
            self.trace(facts.b_path, "b", 0.8 * seconds)
        along = say("w_path", "The second sum is 0 along [[slope|another path]].")
        if self.tied:
            meet = say("same_path", "Here the paths coincide, so many lines tie.")
        elif facts.paths_look_alike:
            meet = say("barely_cross", "They almost coincide, but meet only at the @star.")
        else:
            meet = say("crossing", "So the best line is where the paths cross.")
        with self.beat(
            f"{along} {meet}",
            say("w_path_shown", "The marble draws a second path, and stops where it is on both."),
            id="w_path",
            teaches="level paths",
        ) as seconds:
            self.trace(facts.w_path, "w", 0.7 * seconds)
            self.visit(facts.goal, run_time=0.3 * seconds)
            self.play(self.chart.star.reveal(0.5))

    def set_aside(self, name: str) -> list[Animation]:
        """Dims the path of "b" or "w", and hides its sum, while the other gets its equation."""
        return [self.paths[name].dim_to(0.25), self.balances["bw".index(name)].vanish()]

    def write_the_equations(self) -> None:
        """Each path's sum as an equation, expanded term by term beside the map."""
        facts, algebra, guess = self.facts, self.algebra, self.guess
        first, second = algebra.expansion("b"), algebra.expansion("w")
        label = algebra.error_label(first[0])
        self.map += [*self.paths.values(), self.chart.star]
        with self.beat(
            say(
                "first_path",
                "To calculate where they meet, we need equations. "
                "On the [[intercept|first path]], the sum Σ of the errors is 0.",
            ),
            say("first_path_shown", "The map moves aside. Its first path gets an equation."),
        ) as seconds:
            self.play(vanish(self.plot, self.plot.dots, self.opening.line, self.errors))
            slides: list[Any] = [each.animate.shift(_SLIDE) for each in self.map]
            self.play(*slides, run_time=0.2 * seconds)
            self.play(*self.set_aside("w"), algebra.card("b").appear())
            along = guess.move_to(facts.b_path[0], 0.4 * seconds)
            self.play(first[0].reveal(0.4 * seconds), along)
            self.play(label.appear())
        with self.beat(
            say(
                "expand",
                "Add up each part, and put Σ@y on its own side. Each of the @m dots brings one @b.",
            ),
            say("expand_shown", "The sum splits into three, and the unknowns come out of them."),
        ) as seconds:
            self.play(label.vanish())
            for row in first[1:]:
                self.play(row.reveal(0.45 * seconds))
        with self.beat(
            say(
                "second_path",
                "On the [[slope|second path]], the errors times @x add up to 0. "
                "We expand that in the same way.",
            ),
            say("second_path_shown", "The second path lights up, and gets its equation."),
        ) as seconds:
            self.play(vanish(*first[:2]), *self.set_aside("b"), self.paths["w"].dim_to(1))
            self.play(
                algebra.in_symbols("b").take_over_from(first[2], run_time=0.7),
                algebra.card("w").appear(),
                guess.move_to(facts.w_path[1], 0.7),
            )
            along = guess.move_to(facts.w_path[0], 0.3 * seconds)
            self.play(second[0].reveal(0.3 * seconds), along, self.balances[1].appear())
            for row in second[1:]:
                self.play(row.reveal(0.22 * seconds))
        with self.beat(
            say(
                "normal_sums",
                "These are the normal equations. Our dots supply the sums, "
                "so only @w and @b are unknown.",
            ),
            say("sums_shown", "Under each equation, numbers take the place of its sums."),
        ) as seconds:
            self.play(vanish(*second[:2], self.marble, self.balances[1]), self.paths["b"].dim_to(1))
            raised = algebra.in_symbols("w").take_over_from(second[2], run_time=0.7)
            self.play(raised, guess.move_to(facts.goal, 0.7))
            for row in algebra.in_numbers():
                self.play(row.reveal(0.35 * seconds))

    def solve(self) -> None:
        """The solution of the equations is the point on both paths."""
        facts, algebra = self.facts, self.algebra
        self.map.append(guides := paths.to_the_axes(self.chart, facts.goal).shift(_SLIDE))
        with self.beat(
            say(
                "solve_tied",
                "Here any @w solves both. We take a level line, one of the tied lines.",
            )
            if self.tied
            else say(
                "solve_pair", "Solve the pair, and we get the one point that lies on both paths."
            ),
            say("solve_shown", "The marble lands on both paths, and both sums are 0."),
            id="solve",
        ) as seconds:
            found = (each.reveal(0.45 * seconds) for each in algebra.solution())
            self.play(*found, algebra.note().appear())
            self.play(guides.reveal(0.45 * seconds), appear(self.marble, *self.balances))

    def return_to_the_dots(self) -> None:
        """That point, as a line among the dots."""
        equation = Formula(self.view.digits.equation(self.facts.goal), _KEY, Size.LARGE)
        with self.beat(
            say("no_better", "No line costs less than this one, though others are tied with it.")
            if self.tied
            else say(
                "no_trial", "So two equations give us the best line, with no trial and error."
            ),
            say("jump_shown", "The dots return, with the line that solves both equations."),
            id="jump",
            teaches="normal equations",
        ) as seconds:
            self.play(vanish(*self.map, self.key[0]))
            self.play(appear(self.plot, self.plot.dots))
            self.play(self.opening.line.reveal(0.45 * seconds), equation.reveal(0.45 * seconds))
            self.play(self.errors.appear())
