"""The script of SlopeFormula."""

from functools import partial

import numpy as np
from manim import Animation, AnimationGroup

from costbowl.core.facts.slope_formula import SlopeFormulaFacts
from costbowl.core.lessons.theme import sign_role
from costbowl.core.text.messages import messages
from costbowl.scenes.base.stage import GUTTER, NOTE_ROW, TEXT_ROW, Size, sides
from costbowl.scenes.drawings.slope_formula import pulls, sheet
from costbowl.scenes.drawings.slope_formula.close_up import CloseUp
from costbowl.scenes.drawings.slope_formula.rectangles import (
    Rectangles,
    quadrant_signs,
    side_labels,
    spring_rectangle,
)
from costbowl.scenes.engine.figure import appear, vanish
from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.engine.knob import linear
from costbowl.scenes.engine.pen import LEFT
from costbowl.scenes.parts.charts.stacked_bar import StackedBar
from costbowl.scenes.parts.sequences.plot_clip import PlotClip
from costbowl.scenes.parts.text.formula import Formula
from costbowl.scenes.parts.text.legend import cost_key, legend
from costbowl.scenes.parts.text.readout import Readout

say = messages("SlopeFormula")

_LEFT, _RIGHT = sides(0.52, 2 * GUTTER)
_KEY, _PLOT = _LEFT.split_top(TEXT_ROW)
_BARS = _RIGHT.inset(right=GUTTER / 3)
*_ROWS, _BELOW = _BARS.split_top(*[TEXT_ROW, NOTE_ROW, GUTTER / 2] * 3)
(_NAME_1, _NAME_2, _NAME_3), (_BAR_1, _BAR_2, _BAR_3) = _ROWS[::3], _ROWS[1::3]
_BELOW_TWO = _BELOW._replace(top=_NAME_3.top + GUTTER / 2)


class SlopeFormula(PlotClip[SlopeFormulaFacts]):
    """The best line is where the dots' pulls balance, which gives its slope and its intercept."""

    def construct(self) -> None:
        """Plays the storyboard."""
        self.set_stage(self.facts.view, self.facts.beyond, _PLOT)
        self.springs = pulls.springs(self.plot, self.guess)
        self.key = legend(cost_key(self.view), slot=_KEY)
        self.opening.show(self.opening.line, self.opening.gaps)
        self.ask_for_a_formula()
        self.balance_up_and_down()
        self.try_a_seesaw()
        if self.view.cost.best_line:
            self.add_the_rectangles()
            self.lose_one_strip()
            self.subtract_the_strips()
            self.come_to_rest()
            self.write_the_formulas()
        else:
            self.find_no_turning()

    def ask_for_a_formula(self) -> None:
        """The puzzle, over a line that searches."""
        names = self.view.names
        with self.beat(
            say(
                "puzzle",
                "Can we calculate the best line for {y_name}, without trying line after line?",
                y_name=names.y.name,
            ),
            say("puzzle_shown", "A line tries several places. An error joins it to each dot."),
        ) as seconds:
            lines = self.view.cost.flat_line, self.facts.partway, self.facts.too_low
            self.visit(*lines, run_time=0.3 * seconds)

    def balance_up_and_down(self) -> None:
        """Why the best line passes through the middle point."""
        facts, guess, flat = self.facts, self.guess, self.view.cost.flat_line
        lines = facts.too_low, facts.partway, facts.beyond, flat
        bars = pulls.pull_bars(self.plot, guess, lines, (_BAR_1, _BAR_2))
        names = [
            Formula(say("pulls_up", "pulls up"), _NAME_1, Size.TEXT, LEFT),
            Formula(say("pulls_down", "pulls down"), _NAME_2, Size.TEXT, LEFT),
        ]
        chart = sheet.height_chart(facts, guess, _BELOW_TWO)
        with self.beat(
            say(
                "springs",
                "Picture each error as a [[gap|spring]] that pulls on the line. "
                "Here the upward pulls win.",
            ),
            say("springs_shown", "The errors coil into springs. Two bars add up their pulls."),
        ) as seconds:
            self.play(self.opening.gaps.vanish(), self.springs.reveal(0.4 * seconds))
            self.play(appear(*names), *(bar.reveal(0.4 * seconds) for bar in bars))
        with self.beat(
            say(
                "rise", "So the line rises until the pulls balance. Just there, its cost is lowest."
            ),
            say("rise_shown", "The bars become equal just as a chart of the cost is lowest."),
        ) as seconds:
            self.play(appear(chart, chart.curve, chart.guess_marble, *self.key))
            self.play(guess.move_to(facts.partway, 0.75 * seconds))
        with self.beat(
            say(
                "any_tilt",
                "At any tilt, they balance if the line goes through the [[mean|middle point]]: "
                "the means @xbar and @ybar.",
            ),
            say("any_tilt_shown", "The line pivots about the middle point. The bars stay equal."),
        ) as seconds:
            means = (each.reveal(0.25 * seconds) for each in pulls.cross_hairs(self.plot))
            self.play(*means, chart.lowest.appear())
            self.visit(facts.beyond, flat, run_time=0.33 * seconds)
        self.beside = [*bars, *names, *chart.figures, *self.key]

    def try_a_seesaw(self) -> None:
        """Why a pull counts by its distance from the pin."""
        facts, plot, guess = self.facts, self.plot, self.guess
        tips = facts.equal_pulls
        arrows, pivot = pulls.pull_arrows(plot, guess, tips), pulls.pivot(plot, facts.middle)
        equal = [
            StackedBar(slot, partial(np.array, [0.5]), ("gap", "gap")) for slot in (_BAR_1, _BAR_2)
        ]
        called = [
            Formula(say("near_pull", "near pull"), _NAME_1, Size.TEXT, LEFT),
            Formula(say("far_pull", "far pull"), _NAME_2, Size.TEXT, LEFT),
        ]
        with self.beat(
            say(
                "seesaw",
                "To find the tilt, pin the line there like a seesaw. "
                "Suppose it gets two equal pulls.",
            ),
            say("seesaw_shown", "Two equal arrows pull on a level line, one near and one far."),
        ) as seconds:
            self.play(vanish(self.springs, *self.beside), plot.dots.dim_to(0.2))
            self.play(pivot.reveal(0.3 * seconds))
            growing = (each.reveal(0.45 * seconds) for each in (arrows, *equal))
            self.play(*growing, appear(*called))
        choices = [
            say("near", "The near one"),
            say("far", "The far one"),
            say("neither", "Neither: they are equal"),
        ]
        self.ask(say("which_wins", "Which pull wins?"), choices, facts.winning_pull)
        near = Rectangles(plot, lambda: plot.all_at(tips[:1]), 0.1, "gap")
        far = Rectangles(plot, lambda: plot.all_at(tips[1:]), 0.35, "gap")
        labels = side_labels(plot, tips[1], say("distance", "distance"), say("pull", "pull"))
        moments = [abs(facts.area_to(tip)) for tip in tips]
        bars = [
            StackedBar(
                slot,
                partial(np.array, [float(moment / max(moments))]),
                ("gap", "gap"),
                partial(list, [box]),
            )
            for slot, moment, box in zip(
                (_BAR_1, _BAR_2), moments, near.boxes() + far.boxes(), strict=True
            )
        ]
        names = [
            Formula(say("near_area", "near pull × distance"), _NAME_1, Size.TEXT, LEFT),
            Formula(say("far_area", "far pull × distance"), _NAME_2, Size.TEXT, LEFT),
        ]
        with self.beat(
            say(
                "moment",
                "The far one. Its turning effect is pull times distance from the pin: "
                "this rectangle's area.",
            ),
            say("moment_shown", "The line tips. The far pull spans the larger rectangle."),
            answers=True,
        ) as seconds:
            self.play(guess.move_to(facts.tipped, 0.28 * seconds))
            self.play(guess.move_to(self.view.cost.flat_line, 0.15 * seconds))
            growing = (each.reveal(0.2 * seconds) for each in (near, far))
            self.play(*growing, appear(*labels), vanish(*equal, *called))
            self.play(*(bar.reveal(0.3 * seconds) for bar in bars), appear(*names))
        self.made_up = [arrows, pivot, near, far, *labels, *bars, *names]

    def dim_the_dots_to(self, opacity: float) -> Animation:
        """Fades all the dots and their springs, so that one can stand out, or brings them back."""
        return AnimationGroup(self.plot.dots.dim_to(opacity), self.springs.dim_to(opacity**2))

    def add_the_rectangles(self) -> None:
        """The dots' rectangles, one and then all, and their total Sxy."""
        facts, plot, sxy = self.facts, self.plot, self.view.stats.sxy
        self.example = Rectangles(plot, lambda: plot.all_at([facts.example]), 0.3)
        self.spring = pulls.one_spring(plot, self.guess, facts.example)
        labels = side_labels(plot, facts.example, "$@x - @xbar$", "$@y - @ybar$")
        self.close_up = CloseUp(facts, self.guess, _BELOW)
        with self.beat(
            say(
                "one_rectangle",
                "On this level line, each dot's spring has such a rectangle: "
                "@x − @xbar wide and @y − @ybar tall.",
            ),
            say("one_rectangle_shown", "A rectangle joins one dot to the middle point."),
        ) as seconds:
            self.play(vanish(*self.made_up), self.dim_the_dots_to(0.35), self.spring.appear())
            self.play(self.example.reveal(0.45 * seconds), labels[0].appear(0.45 * seconds))
            self.play(labels[1].appear(0.3 * seconds), self.close_up.reveal(0.3 * seconds))
        rectangles, signs = Rectangles(plot, lambda: plot.centres, 0.06), quadrant_signs(plot)
        shares = np.array([float(a * facts.direction / facts.longest_total) for a in facts.areas])
        colours = sign_role(facts.direction), sign_role(-facts.direction)
        bar = StackedBar(_BAR_1, lambda: shares, colours, rectangles.boxes)
        name = f"{say('level_turning', 'turning when level')}  ${sheet.PRODUCTS}$"
        write = facts.write_sum(sxy)
        total = Readout(name, lambda: sxy, write, _NAME_1, colour=sign_role(sxy))
        self.arrows = pulls.turning_arrows(plot, self.guess, facts)
        with self.beat(
            say(
                "add_up",
                "Σ adds up their turning. [[positive|Plus]] areas turn the line anticlockwise, "
                "and [[negative|minus]] areas clockwise.",
            ),
            say("add_up_shown", "One by one, the rectangles fly into a bar."),
        ) as seconds:
            one = vanish(*labels, self.example, self.spring, self.close_up)
            self.play(one, self.dim_the_dots_to(1), appear(rectangles, signs, run_time=0.4))
            self.play(bar.reveal(0.65 * seconds, linear))
            self.play(total.appear(0.4), self.arrows.reveal(0.15 * seconds))
        self.outlines, self.totals = [rectangles, signs], [bar, total]

    def lose_one_strip(self) -> None:
        """What a tilt takes off one dot's rectangle."""
        facts, plot, guess = self.facts, self.plot, self.guess
        x = facts.example.x
        strip = Rectangles(plot, lambda: plot.all_at([(x, guess.line(x))]), 0.14, "line")
        rest = spring_rectangle(plot, guess, facts.example)
        with self.beat(
            say(
                "shorter",
                "Tilt the line to slope @w. This spring gets shorter, "
                "so its rectangle loses a [[line|strip]].",
            )
            if facts.example_relaxes
            else say(
                "changed",
                "Tilt the line to slope @w. This spring changes, "
                "so we subtract a [[line|strip]] from its rectangle.",
            ),
            say("strip_shown", "As the line tilts, a strip comes off one dot's rectangle."),
            id="strip",
        ) as seconds:
            one = appear(rest, self.spring, strip, self.close_up)
            self.play(vanish(*self.outlines, self.arrows), self.dim_the_dots_to(0.35), one)
            self.play(guess.move_to(facts.partway, 0.7 * seconds))
        with self.beat(
            say(
                "strip_size",
                "The strip's height is slope times width, so its area is @w times width squared.",
            ),
            say("strip_size_shown", "In a close-up, the strip gets its height and its area."),
        ) as seconds:
            self.play(self.close_up.measured.to(1.0, 0.85 * seconds, linear))
        self.outlines = [strip, rest, self.spring]

    def subtract_the_strips(self) -> None:
        """The strips' total, w × Sxx, and the turning that is left without them."""
        facts, plot, guess, stats = self.facts, self.plot, self.guess, self.view.stats
        self.strips = Rectangles(plot, lambda: plot.on_line(guess.line), 0.07, "line")
        sxx, longest, left = stats.sxx, facts.longest_total, facts.turning(facts.partway)
        shares = np.array([float(square / sxx) for square in facts.squared_widths])
        write, role = facts.write_sum(stats.sxy or longest), sign_role(left)
        lost_bar = StackedBar(
            _BAR_2,
            lambda: shares * float(abs(guess.line.w) * sxx / longest),
            ("line", "line"),
            self.strips.boxes,
        )
        name = f"{say('lost', 'lost by tilting')}  $@w × {sheet.SQUARES}$"
        lost = Readout(name, lambda: guess.line.w * sxx, write, _NAME_2, [stats.sxy], "line")
        ends = (float(abs(total) / longest) for total in (stats.sxy, stats.sxy - left))
        difference = Box.around(np.array([_BAR_1.at(end, side) for side, end in enumerate(ends)]))
        left_bar = StackedBar(
            _BAR_3,
            lambda: np.array([float(abs(facts.turning(guess.line)) / longest)]),
            (role, role),
            lambda: [difference],
        )
        name, write = say("turning_left", "turning left over"), facts.write_sum(left or longest)
        now = Readout(name, lambda: facts.turning(guess.line), write, _NAME_3, colour=role)
        with self.beat(
            say(
                "subtract",
                "Every dot loses such a strip. Subtract them all, "
                "and this much turning is left over.",
            ),
            say("subtract_shown", "The strips fill a second bar. A third is the difference."),
        ) as seconds:
            self.play(vanish(*self.outlines), self.strips.appear(0.4), self.dim_the_dots_to(1))
            self.play(lost_bar.reveal(0.65 * seconds, linear), lost.appear())
            self.play(left_bar.reveal(0.45 * seconds, linear), appear(now, self.arrows))
        self.totals += [lost_bar, lost]
        self.left_over = [left_bar, now]

    def come_to_rest(self) -> None:
        """The cost is least where no turning is left."""
        chart = sheet.slope_chart(self.facts, _BELOW)
        self.beside = [chart, chart.curve, chart.marble(self.guess), *self.key]
        with self.beat(
            say(
                "match",
                "Let the line tilt until no turning is left over. Just there, its cost is lowest.",
            ),
            say("match_shown", "The third bar shrinks to nothing, as the first two become equal."),
            teaches="balance",
        ) as seconds:
            self.play(self.close_up.vanish(0.3))
            self.play(appear(*self.beside, run_time=0.4))
            self.visit(self.view.cost.bottom, run_time=0.75 * seconds)

    def write_the_formulas(self) -> None:
        """The slope out of the two bars, and the intercept out of the middle point."""
        facts, balance = self.facts, sheet.balance(self.facts, _BELOW)
        formula, numbers = sheet.slope_working(facts, _BELOW)
        with self.beat(
            say(
                "quotient",
                "So these two totals are equal. "
                "Divide both by the [[spread|sum of squared widths]], and we have the slope.",
            ),
            say("quotient_shown", "The two sums become the top and the bottom of a fraction."),
        ) as seconds:
            self.play(vanish(*self.beside))
            self.play(balance.reveal(0.3 * seconds))
            self.play(formula.grow_from(balance, run_time=0.35 * seconds), vanish(*self.left_over))
            self.play(numbers.reveal(0.25 * seconds))
        raised = sheet.slope_working(facts, _BARS._replace(bottom=_BARS.at(0, 0.6)[1]))
        rows = zip(raised, (formula, numbers), strict=True)
        formula, numbers = sheet.intercept_working(facts, _BELOW)
        equation = Formula(self.view.digits.equation(self.view.cost.bottom), _KEY, Size.HEADING)
        with self.beat(
            say(
                "walk_back",
                "Follow that slope to @x = 0, and we have the intercept too, "
                "with no search at all.",
            )
            if facts.shows_intercept
            else say(
                "no_search",
                "The middle point then fixes the intercept, and we have the best line "
                "with no search at all.",
            ),
            say("no_search_shown", "The intercept is worked out, and the line gets its equation."),
            id="no_search",
            teaches="slope formula",
        ) as seconds:
            self.play(vanish(self.strips, self.springs, balance, *self.totals))
            self.play(*(new.take_over_from(old, run_time=0.7) for new, old in rows))
            walk = pulls.walk_to_intercept(self.plot) if facts.shows_intercept else []
            self.play(*(each.reveal(0.35 * seconds) for each in (formula, *walk)))
            self.play(numbers.reveal(0.2 * seconds))
            self.play(equation.reveal(0.15 * seconds))

    def find_no_turning(self) -> None:
        """The ending for dots that share one x."""
        facts = self.facts
        with self.beat(
            say(
                "no_arms",
                "But all our dots have the same @x. Pulls at the pin cannot turn the line.",
            ),
            say("no_arms_shown", "The line pivots, and no spring changes its length."),
        ) as seconds:
            self.play(vanish(*self.made_up), self.dim_the_dots_to(1))
            self.visit(facts.beyond, run_time=0.7 * seconds)
        formula, numbers = sheet.slope_working(facts, _BELOW)
        with self.beat(
            say(
                "no_slope",
                "The slope's formula, rectangles over squared widths, gives 0/0. Every tilt ties.",
            ),
            teaches="slope formula",
        ) as seconds:
            self.play(formula.reveal(0.25 * seconds))
            self.play(numbers.grow_from(formula))
            self.visit(self.view.cost.flat_line, facts.partway, run_time=0.25 * seconds)
