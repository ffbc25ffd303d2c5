"""The script of NormalEquation."""

from dataclasses import replace
from itertools import chain

from costbowl.core.facts.normal_equation import NormalEquationFacts, Path
from costbowl.core.maths.dataset import Point
from costbowl.core.text.messages import messages
from costbowl.scenes.base.stage import GUTTER, NOTE_ROW, ROW, Size, sides
from costbowl.scenes.drawings.normal_equation import paths
from costbowl.scenes.drawings.normal_equation.algebra import Algebra
from costbowl.scenes.drawings.normal_equation.balances import SignedErrors, ringed
from costbowl.scenes.drawings.normal_equation.columns import ColumnSums
from costbowl.scenes.engine.figure import Figure, appear, vanish
from costbowl.scenes.engine.knob import linear
from costbowl.scenes.parts.charts.lever_arms import prediction_shifts
from costbowl.scenes.parts.sequences.plot_clip import PlotClip
from costbowl.scenes.parts.surface.contour_map import LARGE_STAR, ContourMap
from costbowl.scenes.parts.text.formula import Formula
from costbowl.scenes.parts.text.legend import LINE_KEY, cost_key, legend

say = messages("NormalEquation")

_LEFT, _RIGHT = sides(0.45)
_KEY, _PLOT = _LEFT.inset(right=GUTTER / 2).split_top(2 * NOTE_ROW + 10)
_BALANCES, _, _BELOW = _RIGHT.split_top(2.2 * ROW, GUTTER)
_CURVE = _BELOW.inset(left=4 * GUTTER, right=4 * GUTTER)


class NormalEquation(PlotClip[NormalEquationFacts]):
    """The errors, and the errors times x, add up to 0 only at the best line: two equations."""

    def construct(self) -> None:
        """Plays the storyboard."""
        facts = self.facts
        self.set_stage(facts.view, facts.start, _PLOT)
        self.tied = self.view.cost.best_line is None
        height = say("middle_height", "the line's height in the middle")
        names = say("slope_axis", "slope @w"), f"[[mean|{height}]]"
        self.chart = ContourMap(self.view.cost, facts.window, _BELOW, names)
        self.chart.star_radius = LARGE_STAR
        self.algebra = Algebra(facts, _BELOW)
        self.errors = SignedErrors(self.plot, self.guess)
        lines = [facts.start, *facts.tuning_b, *facts.tuning_w, *facts.b_path, *facts.w_path]
        self.balances = [
            self.errors.balance(name, slot, lines)
            for name, slot in zip("bw", _BALANCES.columns(2), strict=True)
        ]
        self.curves = [paths.cost_curve(facts, self.guess, name, _CURVE) for name in "bw"]
        self.key = legend(LINE_KEY, cost_key(self.view), slot=_KEY)
        self.opening.show(self.opening.line, self.errors, self.key[0])
        self.tune_b()
        self.weight_the_errors()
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
                "lower_b",
                "Overall this line is too high, so lowering @b cuts the cost, "
                "until the errors cancel.",
            ),
            say("tune_b_shown", "The bars become equal as a tangent to the cost settles level."),
            id="tune_b",
        ) as seconds:
            self.play(appear(self.curves[0], self.key[1]))
            self.visit(facts.tuning_b[1], run_time=0.8 * seconds)

    def weight_the_errors(self) -> None:
        """Why the sum for w has each error times its x."""
        facts, tuned = self.facts, self.facts.tuning_b[1]
        shifts = prediction_shifts(self.plot, tuned, self.guess, "slope")
        with self.beat(
            say("lever", "Now change @w. The further @x is from 0, the more the line moves."),
            say("lever_shown", "The line tilts. Arrows show how far it moves at each dot."),
        ) as seconds:
            self.play(vanish(self.curves[0], self.key[1], self.balances[0], self.errors))
            self.add(shifts)
            self.visit(facts.tilted, run_time=0.7 * seconds)
        products = self.errors.products(tuned, _BELOW, _BALANCES.columns(2)[1])
        with self.beat(
            say("times_x", "So for @w, far dots count more: we add up each error times its @x."),
            say("times_x_shown", "Errors widen by their inputs, and fill two more bars."),
            id="weighted",
        ) as seconds:
            self.play(self.guess.move_to(tuned, 0.6), shifts.vanish(0.6), self.errors.appear())
            for rectangle, ring, label in products:
                self.play(rectangle.reveal(0.33 * seconds, linear), ring.appear())
                self.play(label.appear(0.4))
            self.play(self.errors.added.to(1.0, 1.2))
            widening = self.errors.weighted.to(1.0, 0.2 * seconds)
            self.play(widening, self.balances[1].reveal(0.2 * seconds))
            self.play(self.balances[0].appear(0.4))
        self.products = list(chain(*products))

    def tune_w(self) -> None:
        """The second balance, which upsets the first."""
        facts = self.facts
        choices = [say("stays_0", "Yes"), say("leaves_0", "No")]
        question = say("still_cancel", "If we now tune @w, will the first sum stay at 0?")
        self.ask(question, choices, choices[not facts.b_stays_best], id="still_best")
        with self.beat(
            say("still_0", "Tune @w until its sum is 0. Here the first sum stays 0, by luck.")
            if facts.b_stays_best
            else say(
                "not_0",
                "Tune @w until its sum is 0, and the first sum is off again! We need both to be 0.",
            ),
            say("tune_w_shown", "A second curve shows the cost as the slope changes."),
            id="tune_w",
            answers=True,
        ) as seconds:
            self.play(vanish(*self.products))
            self.play(self.curves[1].appear())
            self.visit(facts.tuning_w[1], run_time=0.7 * seconds)

    def trace(self, ends: Path, name: str, seconds: float) -> None:
        """The marble draws a path, from the end that it is at."""
        path, label = paths.level_path(self.chart, ends, name), self.labels[name]
        self.play(path.reveal(seconds), self.guess.move_to(ends[1], seconds))
        self.play(label.appear(0.4))
        self.map += [path, label]

    def trace_the_paths(self) -> None:
        """Each sum is 0 along a path, and both where the paths cross."""
        facts, chart, x = self.facts, self.chart, self.view.stats.mean_x
        middle = self.plot.ring(lambda: Point(x, self.guess.line(x)))
        self.map: list[Figure] = [chart, chart.marble(self.guess), middle]
        self.labels = paths.path_labels(chart, {"b": facts.b_path, "w": facts.w_path})
        with self.beat(
            say(
                "cost_map",
                "On this map of the cost, each point is a line: "
                "its slope, and its [[mean|middle height]].",
            ),
            say("cost_map_shown", "A marble moves over rings of equal cost as the line moves."),
        ) as seconds:
            self.play(self.curves[1].vanish(), self.errors.weighted.to(0.0, 0.4))
            self.play(appear(*self.map), chart.rings.appear(opacity=0.45))
            self.visit(facts.tries[0], facts.b_path[0], run_time=0.36 * seconds)
        with self.beat(
            say("first_zero", "The first sum is 0 all along [[intercept|this path]]."),
            say("b_path_shown", "A marble draws a straight path. The first bars stay equal."),
            id="b_path",
        ) as seconds:
            self.trace(facts.b_path, "b", seconds)
        along = say("w_path", "The second sum is 0 along [[slope|another path]].")
        if self.tied:
            meet = say("same_path", "Here the paths coincide, so many lines tie.")
        elif facts.paths_look_alike:
            meet = say("barely_cross", "They almost coincide, but meet only at the @star.")
        else:
            meet = say("cross_at_bottom", "The paths cross at the bottom: the best line.")
        with self.beat(
            f"{along} {meet}",
            say("w_path_shown", "The marble draws a second path, and stops where it is on both."),
            id="w_path",
            teaches="level paths",
        ) as seconds:
            self.visit(facts.w_path[0], run_time=0.13 * seconds)
            self.trace(facts.w_path, "w", 0.45 * seconds)
            self.visit(facts.goal, run_time=0.25 * seconds)
            self.play(chart.star.reveal(0.5))
        self.map += [chart.rings, chart.star]

    def add_up(self, table: ColumnSums, name: str, seconds: float) -> list[Figure]:
        """Runs down each column to its total, and sets the sum to 0. Returns the bands."""
        bands, (*totals, zero) = table.bands(name), table.totals[name]
        for band, total in zip(bands, totals, strict=True):
            self.play(band.reveal(0.18 * seconds))
            self.play(total.reveal(0.08 * seconds))
        self.play(zero.reveal(0.1 * seconds))
        return bands

    def write_the_equations(self) -> None:
        """Each sum as an equation, added up from the dots' own numbers."""
        facts, plot, table = self.facts, self.plot, ColumnSums(self.facts, _BELOW)
        headings, others, rule = list(map(table.heading, "bw")), table.others(), table.rule()
        rings = [ringed(plot, dot) for dot in facts.listed]
        with self.beat(
            say(
                "error_rows",
                "To calculate that line, write each dot's error with @w and @b as unknowns.",
            ),
            say("error_rows_shown", "A few dots each send their two numbers to a row."),
        ) as seconds:
            self.play(
                vanish(*self.map, *self.balances, self.opening.line, self.errors, self.key[0])
            )
            self.play(headings[0].appear(), self.guess.move_to(facts.start, 0.6))
            each = 0.8 * seconds / len(rings)
            for dot, ring, row in zip(facts.listed, rings, table.rows["b"], strict=True):
                at = plot.at(*dot)
                flights = (cell.grow_from(run_time=each, of_w=at, total=at) for cell in row)
                self.play(ring.appear(0.3), *flights)
            self.play(others.appear(0.4))
        with self.beat(
            say(
                "add_columns",
                "Add up each column to get the [[intercept|first sum]], which must be 0.",
            ),
            say("add_columns_shown", "Each column gets a total, and they make an equation."),
        ) as seconds:
            self.play(rule.appear(0.3))
            bands = self.add_up(table, "b", seconds)
        kept = self.algebra.in_numbers("b", _BALANCES)
        with self.beat(
            say("multiply_rows", "For the [[slope|second sum]], multiply each row by its own @x."),
            say("multiply_rows_shown", "The first equation is kept. The rows are multiplied out."),
        ) as seconds:
            self.play(vanish(*bands, headings[0], *table.totals["b"]), kept.appear(0.4))
            self.play(appear(headings[1], *chain(*table.factors)))
            self.wait(0.25 * seconds)
            for factor, old, new in zip(table.factors, *table.rows.values(), strict=True):
                self.play(vanish(*factor, *old, run_time=0.25))
                self.play(*(cell.reveal(0.45 * seconds / len(rings)) for cell in new))
        with self.beat(
            say("add_again", "Add up the columns again. This sum must be 0 too."),
            say("add_again_shown", "The new totals make a second equation."),
        ) as seconds:
            bands = self.add_up(table, "w", 1.35 * seconds)
        with self.beat(
            say(
                "normal_named",
                "These are the normal equations. Each number is a sum Σ over the @m dots.",
            ),
            say("normal_named_shown", "Under each equation, symbols name its sums."),
            id="normal_sums",
        ) as seconds:
            algebra = self.algebra
            self.play(vanish(*bands, *chain(*table.rows["w"]), *rings, headings[1], others, rule))
            self.play(
                algebra.in_numbers("b").take_over_from(kept, run_time=0.8),
                algebra.in_numbers("w").take_over_from(*table.totals["w"], run_time=0.8),
            )
            for name in "bw":
                self.play(
                    algebra.card(name).appear(), algebra.in_symbols(name).reveal(0.3 * seconds)
                )

    def solve(self) -> None:
        """The solution of the equations, as a line among the dots."""
        facts, algebra = self.facts, self.algebra
        digits = replace(self.view.digits, w=facts.write_w)
        equation = Formula(digits.equation(facts.goal), _KEY, Size.CAPTION)
        with self.beat(
            say(
                "many_solve",
                "Here any @w solves both. We take a level line, one of the tied lines.",
            )
            if self.tied
            else say(
                "solve_and_jump",
                "Solve the pair, and we jump straight to the best line, where both sums are 0.",
            ),
            say("landing_shown", "The line jumps to the solution, and both pairs of bars match."),
            id="jump",
            teaches="normal equations",
        ) as seconds:
            self.play(appear(self.opening.line, self.errors, *self.balances))
            found = (each.reveal(0.3 * seconds) for each in algebra.solution())
            self.play(*found, algebra.note().appear())
            self.play(self.guess.move_to(facts.goal, 0.3 * seconds))
            self.play(equation.reveal(0.2 * seconds))
