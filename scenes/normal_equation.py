"""The script of NormalEquation."""

from costbowl.core.facts.normal_equation import NormalEquationFacts, Path
from costbowl.core.text.messages import messages
from costbowl.scenes.base.stage import GUTTER, NOTE_ROW, ROW, Size, sides
from costbowl.scenes.drawings.normal_equation import paths
from costbowl.scenes.drawings.normal_equation.algebra import Algebra
from costbowl.scenes.drawings.normal_equation.balances import SignedErrors
from costbowl.scenes.engine.figure import appear, vanish
from costbowl.scenes.parts.sequences.plot_clip import PlotClip
from costbowl.scenes.parts.surface.contour_map import LARGE_STAR, ContourMap
from costbowl.scenes.parts.text.formula import Formula
from costbowl.scenes.parts.text.legend import LINE_KEY, cost_key, legend

say = messages("NormalEquation")

_LEFT, _RIGHT = sides(0.45)
_KEY, _PLOT = _LEFT.inset(right=GUTTER / 2).split_top(2 * NOTE_ROW + 10)
_BALANCES, _, _BELOW = _RIGHT.split_top(2.2 * ROW, GUTTER)


class NormalEquation(PlotClip[NormalEquationFacts]):
    """The errors, and the errors times x, add up to 0 only at the best line: two equations."""

    def construct(self) -> None:
        """Plays the storyboard."""
        facts = self.facts
        self.set_stage(facts.view, facts.start, _PLOT)
        self.tied = self.view.cost.best_line is None
        self.chart = ContourMap(self.view.cost, facts.window, _BELOW)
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
                "pulls",
                "Each error pulls the line toward its dot. "
                "[[positive|Plus]] and [[negative|minus]] errors pull opposite ways.",
            ),
            say("pulls_shown", "One bar adds up the plus errors, and another the minus errors."),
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
                "At each dot, a change in @w moves the line @x times as much. "
                "So for @w, each error counts @x times.",
            ),
            say("weighted_shown", "Errors widen with their inputs, and fill two more bars."),
        ) as seconds:
            self.add(ghost := self.plot.ghost(facts.tuning_b[1]))
            self.visit(facts.tuning_w[0], run_time=0.45 * seconds)
            widening = self.errors.weighted.to(1.0, 0.4 * seconds)
            self.play(widening, self.balances[1].reveal(0.4 * seconds))
        with self.beat(
            say("b_stayed", "Tune @w until these cancel. Here @b is still best, but that is luck.")
            if facts.b_stays_best
            else say(
                "b_upset",
                "Tune @w until these cancel. But now @b is off again! We need both sums to be 0.",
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
        self.map.append(path := paths.level_path(self.chart, ends, name))
        self.play(path.reveal(0.75 * seconds), self.guess.move_to(ends[1], 0.75 * seconds))

    def trace_the_paths(self) -> None:
        """Each sum is 0 along a path, and both where the paths cross."""
        facts = self.facts
        self.map = [self.chart, self.chart.marble(self.guess)]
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

    def write_the_equations(self) -> None:
        """Each balance as an equation, expanded term by term."""
        first, second = self.algebra.expansion("b"), self.algebra.expansion("w")
        label = self.algebra.error_label(first[0])
        with self.beat(
            say(
                "first_sum",
                "To calculate that point, write down the first sum. "
                "Σ means that we add over all @m dots.",
            ),
            say("first_sum_shown", "The sum of the errors is set equal to zero."),
        ) as seconds:
            self.play(vanish(*self.map, self.chart.star))
            self.play(first[0].reveal(0.45 * seconds))
            self.play(label.reveal(0.3 * seconds))
        with self.beat(
            say(
                "expand",
                "Add up each part separately. Every dot brings one @b, so that makes @m times @b.",
            ),
            say("expand_shown", "The sum splits into three, and the unknowns come out of them."),
        ) as seconds:
            for row in first[1:]:
                self.play(row.reveal(0.45 * seconds))
        with self.beat(
            say(
                "normal",
                "Do the same for the errors times @x. "
                "These two results are called the normal equations.",
            ),
            say("normal_shown", "The second sum splits in the same way."),
        ) as seconds:
            self.play(vanish(*first[:2], label), self.errors.weighted.to(1.0, 0.5))
            for row in second:
                self.play(row.reveal(0.25 * seconds))
            self.play(*(row.dim_to(0.4) for row in second[:2]))
        self.working, self.results = second[:2], (first[2], second[2])

    def solve(self) -> None:
        """The equations in numbers, their solution, and the jump to it."""
        facts, algebra = self.facts, self.algebra
        with self.beat(
            say("sums", "Our dots supply all these sums, so only @w and @b are unknown."),
            say("sums_shown", "Under each equation, numbers take the place of its sums."),
        ) as seconds:
            self.play(vanish(*self.working), self.errors.weighted.to(0.0, 0.4))
            rows = zip(algebra.in_symbols(), self.results, strict=True)
            back = self.guess.move_to(facts.start, 1)
            self.play(*(new.take_over_from(old, run_time=1) for new, old in rows), back)
            for row in algebra.in_numbers():
                self.play(row.reveal(0.35 * seconds))
        with self.beat(
            say(
                "solve_tied",
                "Here any @w solves both. We take a level line, one of the tied lines.",
            )
            if self.tied
            else say(
                "solve",
                "Solve this pair, and both sums drop to 0 at once. "
                "We reach the best line in one jump.",
            ),
            say("jump_shown", "The line swings into place, and both pairs of bars become equal."),
            id="jump",
            teaches="normal equations",
        ) as seconds:
            found = (each.reveal(0.3 * seconds) for each in algebra.solution())
            self.play(*found, algebra.note().appear(), self.key[0].vanish())
            equation = Formula(self.view.digits.equation(facts.goal), _KEY, Size.LARGE)
            self.play(
                self.guess.move_to(facts.goal, 0.55 * seconds), equation.reveal(0.55 * seconds)
            )
