"""The script of NormalEquation."""

from manim import Animation, AnimationGroup

from costbowl.core.facts.normal_equation import NormalEquationFacts, Path
from costbowl.core.maths.line import Line
from costbowl.core.text.messages import messages
from costbowl.scenes.base.stage import GUTTER, NOTE_ROW, Size, sides
from costbowl.scenes.drawings.normal_equation import paths
from costbowl.scenes.drawings.normal_equation.algebra import MIDDLE, TALL, TOP, Algebra
from costbowl.scenes.engine.figure import Figure, appear, vanish
from costbowl.scenes.parts.sequences.plot_clip import PlotClip
from costbowl.scenes.parts.shapes import strokes
from costbowl.scenes.parts.surface.contour_map import LARGE_STAR, ContourMap
from costbowl.scenes.parts.text.formula import Formula
from costbowl.scenes.parts.text.legend import LINE_KEY, cost_key, legend

say = messages("NormalEquation")

_LEFT, _MAP = sides(0.53)
_KEY, _PLOT = _LEFT.inset(right=GUTTER).split_top(2 * NOTE_ROW + 10)
_CURVES = _PLOT.inset(top=GUTTER, bottom=GUTTER).columns(2)


def _each_from(lines: list[Formula], sources: list[Formula], run_time: float) -> Animation:
    pairs = zip(lines, sources, strict=True)
    return AnimationGroup(*(line.grow_from(source, run_time=run_time) for line, source in pairs))


class NormalEquation(PlotClip[NormalEquationFacts]):
    """Both partial derivatives are 0 only at the best line: two equations, solved in one go."""

    def construct(self) -> None:
        """Plays the storyboard."""
        facts = self.facts
        self.set_stage(facts.view, facts.start, _PLOT)
        self.tied = self.view.cost.best_line is None
        self.chart = ContourMap(self.view.cost, facts.window, _MAP)
        self.chart.star_radius = LARGE_STAR
        self.algebra = Algebra(facts, _LEFT)
        self.key = legend(LINE_KEY, cost_key(self.view), slot=_KEY)
        self.opening.show(self.opening.line, self.opening.gaps, self.key[0])
        self.trails: list[Figure] = []
        self.open_the_map()
        self.tune_one_at_a_time()
        self.trace_the_paths()
        self.write_the_equations()
        self.solve()
        self.jump()

    def open_the_map(self) -> None:
        """The puzzle, and the map of all lines."""
        facts, chart = self.facts, self.chart
        with self.beat(
            say(
                "puzzle",
                "Can we jump straight to the best line for {y_name}, with no small steps downhill?",
                y_name=self.view.names.y.name,
            ),
            say("puzzle_shown", "A line moves among the dots, with an error to each."),
        ) as seconds:
            self.visit(*facts.tries, run_time=0.45 * seconds)
        with self.beat(
            say("map", "On this map each point is one line, and the inner bands cost less."),
            say("map_shown", "A marble on a map of the cost moves whenever the line does."),
        ) as seconds:
            self.play(appear(chart, chart.rings, chart.marble(self.guess), self.key[1]))
            self.visit(facts.start, run_time=0.75 * seconds)

    def tune_one_at_a_time(self) -> None:
        """The tempting answer, to tune b and then w, fails."""
        facts = self.facts
        self.curves = by_b, by_w = [
            paths.cost_curve(facts, self.guess, name, slot)
            for name, slot in zip("bw", _CURVES, strict=True)
        ]
        with self.beat(
            say(
                "tune_b",
                "Hold @w still, and tune @b. It is best where the cost's curve is level, "
                "so its derivative is 0.",
            ),
            say("tune_b_shown", "A tangent to the curve of the cost tilts, and settles level."),
        ) as seconds:
            self.play(vanish(*self.opening.drawn))
            self.play(by_b.appear())
            self.visit(*facts.tuning_b, run_time=0.38 * seconds)
            self.leave_a_trail(facts.start, facts.tuning_b[1])
        choices = [
            say("stays", "Yes, it is already tuned"),
            say("shifts", "No, its best value moves"),
        ]
        question = say("still_best", "If we now tune @w, will @b still be at its best?")
        self.ask(question, choices, choices[not facts.b_stays_best])
        with self.beat(
            say(
                "stayed",
                "On this data it is, but that is luck. "
                "To be sure, we need both curves level at once.",
            )
            if facts.b_stays_best
            else say(
                "shifted",
                "No. As we level the curve for @w, the one for @b tilts. "
                "We need both level at once.",
            ),
            say("tune_w_shown", "A second curve shows the cost as the slope changes."),
            id="tune_w",
            answers=True,
        ) as seconds:
            self.play(by_w.appear())
            self.visit(*facts.tuning_w, run_time=0.36 * seconds)
            self.leave_a_trail(facts.tuning_b[1], facts.tuning_w[1])

    def leave_a_trail(self, start: Line, end: Line) -> None:
        """Marks one move of the marble on the map."""
        segment = self.chart.point_of(start), self.chart.point_of(end)
        self.trails.append(strokes(self.chart.panel, [segment], "line", 4))
        self.play(self.trails[-1].appear(0.2))

    def trace(self, ends: Path, name: str, seconds: float) -> None:
        """The marble goes to one end of a path, and draws it on its way to the other."""
        self.visit(ends[0], run_time=0.25 * seconds)
        path = paths.level_path(self.chart, ends, name)
        self.play(path.reveal(0.75 * seconds), self.guess.move_to(ends[1], 0.75 * seconds))

    def trace_the_paths(self) -> None:
        """Each derivative is 0 along a path, and both where the paths cross."""
        facts = self.facts
        with self.beat(
            say(
                "b_path",
                "Each slope has its own best @b. "
                "Along this [[intercept|path]], the curve for @b stays level.",
            ),
            say("b_path_shown", "The marble draws a straight path across the map."),
        ) as seconds:
            self.play(vanish(*self.trails, run_time=0.2))
            self.trace(facts.b_path, "b", 0.9 * seconds)
        along = say("w_path", "The curve for @w is level along a [[slope|second path]].")
        if self.tied:
            meet = say("same_path", "Here the paths coincide, so many lines tie.")
        elif facts.paths_look_alike:
            meet = say("barely_cross", "They almost coincide, but meet only at the @star.")
        else:
            meet = say("crossing", "Both are level only where the paths cross.")
        with self.beat(
            f"{along} {meet}",
            say("w_path_shown", "The marble draws a second path, and stops where it is on both."),
            id="w_path",
            teaches="level paths",
        ) as seconds:
            self.trace(facts.w_path, "w", 0.62 * seconds)
            self.visit(facts.goal, run_time=0.28 * seconds)
            self.play(self.chart.star.reveal(0.5))

    def write_the_equations(self) -> None:
        """The paths as equations: in symbols, in numbers and as a matrix."""
        algebra = self.algebra
        partials, symbols, self.given = (
            algebra.partials(),
            algebra.in_symbols(),
            algebra.in_numbers(),
        )
        tall, middle, self.samples = map(algebra.samples, (TALL, MIDDLE, TOP))
        with self.beat(
            say(
                "derivatives",
                "Each path is an equation. "
                "The errors must add up to 0, and so must the errors times @x.",
            ),
            say("zero_shown", "The formulas of the two derivatives are each set equal to zero."),
        ) as seconds:
            self.play(vanish(*self.curves, *self.key))
            for row in self.view.digits.in_order(0, 1)[::-1]:
                self.play(tall[row].reveal(), partials[row].reveal(0.4 * seconds))
        with self.beat(
            say("normal", "Split up the sums, and we have the normal equations."),
            say("normal_shown", "Each sum becomes three terms."),
        ) as seconds:
            self.play(_each_from(symbols, partials, 0.7 * seconds), appear(*middle))
        with self.beat(
            say("sums", "Our data supplies the sums, so only @w and @b are unknown.")
        ) as seconds:
            self.play(vanish(*partials, *tall))
            self.play(_each_from(self.given, symbols, 0.6 * seconds), appear(*self.samples))
        matrix, (name, working) = algebra.matrix(), algebra.determinant()
        with self.beat(
            say(
                "matrix_tied",
                "Here they are as a matrix. "
                "Its determinant is zero, so there is no single crossing.",
            )
            if self.tied
            else say(
                "matrix",
                "Here they are as a matrix. "
                "Its determinant is not zero, so the paths cross just once.",
            ),
            say("matrix_shown", "The sums form a matrix, whose determinant is worked out."),
            id="matrix",
        ) as seconds:
            self.play(vanish(*symbols, *middle))
            self.play(matrix.reveal(0.35 * seconds))
            self.play(name.appear(), working.reveal(0.35 * seconds))
        self.page = [matrix, name, working]

    def solve(self) -> None:
        """The crossing, by substitution."""
        facts, algebra = self.facts, self.algebra
        by_w, by_b = (self.given[row] for row in self.view.digits.in_order(0, 1))
        for_b, put_in = algebra.substitution()
        with self.beat(
            say(
                "substitute",
                "To solve them, get @b from one equation, and put that into the other.",
            ),
            say("substitute_shown", "A fraction for the intercept takes its place in an equation."),
        ) as seconds:
            self.play(vanish(*self.page))
            self.play(for_b.grow_from(top=by_b.box.middle, run_time=0.35 * seconds))
            self.play(put_in.grow_from(by_w, for_b, run_time=0.45 * seconds))
        (reduced, w, b), note = algebra.solution(), algebra.note()
        # Under an anchor, the map's second axis is not b.
        guides = [
            paths.guide(self.chart, facts.goal, name)
            for name in "wb"[: 2 - bool(facts.window.anchor)]
        ]
        with self.beat(
            say("any_slope", "Any @w fits what is left. We take a level line, and that gives @b.")
            if self.tied
            else say(
                "solved", "Collect the terms and divide, and we have @w. That in turn gives @b."
            ),
            say("solved_shown", "The slope and the intercept are found, and marked on the map."),
            id="solved",
        ) as seconds:
            step = 0.3 * seconds
            self.play(reduced.grow_from(put_in, run_time=step), note.appear())
            self.play(w.grow_from(reduced, run_time=step), guides[0].reveal(step))
            self.play(
                b.grow_from(for_b, run_time=step), *(each.reveal(step) for each in guides[1:])
            )
        self.answer = w, b
        self.page = [*self.given, *self.samples, for_b, put_in, reduced, note, *guides]

    def jump(self) -> None:
        """From the start to the solution, in one move."""
        facts = self.facts
        equation = Formula(self.view.digits.equation(facts.goal), _KEY, Size.LARGE)
        with self.beat(
            say(
                "jump_tied", "With no learning rate and no steps, we land on one of the tied lines."
            )
            if self.tied
            else say(
                "jump",
                "So from any start, the normal equations take us to the best line in one jump.",
            ),
            say("jump_shown", "The marble jumps across the map, and the line swings into place."),
            id="jump",
            teaches="normal equations",
        ) as seconds:
            self.play(vanish(*self.page))
            self.guess.place(facts.start)
            self.play(
                equation.take_over_from(*self.answer), appear(*self.opening.drawn, run_time=1.2)
            )
            self.add(paths.jump_arrow(self.chart, facts.start, self.guess))
            self.play(self.guess.move_to(facts.goal, 0.45 * seconds))
