"""The script of SlopeFormula."""

from functools import partial

import numpy as np
from manim import Animation, AnimationGroup

from costbowl.core.facts.slope_formula import SlopeFormulaFacts
from costbowl.core.lessons.theme import sign_role
from costbowl.core.text.messages import messages
from costbowl.scenes.base.stage import GUTTER, ROW, TEXT_ROW, Size, row_height, sides
from costbowl.scenes.drawings.slope_formula import pulls, sheet
from costbowl.scenes.drawings.slope_formula.close_up import CloseUp
from costbowl.scenes.drawings.slope_formula.rectangles import (
    Rectangles,
    quadrant_signs,
    side_labels,
)
from costbowl.scenes.engine.figure import appear, vanish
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
_BARS, _BAR_ROW = _RIGHT.inset(top=GUTTER / 3, right=GUTTER / 3), row_height(Size.DETAIL)
_NAME_1, _BAR_1, _, _NAME_2, _BAR_2, _, _BELOW = _BARS.split_top(
    ROW, _BAR_ROW, GUTTER / 3, ROW, _BAR_ROW, GUTTER
)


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
            self.use_them_up()
            self.match_the_totals()
            self.write_the_formulas()
        else:
            self.find_no_lever_arms()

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
        chart = sheet.height_chart(facts, guess, _BELOW)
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
                "At any tilt, they balance on the [[mean|middle point]], "
                "where the means @xbar and @ybar meet.",
            ),
            say("any_tilt_shown", "The line pivots about the middle point. The bars stay equal."),
        ) as seconds:
            means = (each.reveal(0.25 * seconds) for each in pulls.cross_hairs(self.plot))
            self.play(*means, chart.lowest.appear())
            self.visit(facts.beyond, flat, run_time=0.33 * seconds)
        self.beside = [*bars, *names, *chart.figures, *self.key]

    def try_a_seesaw(self) -> None:
        """Why a pull counts by its lever arm."""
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
        areas = Rectangles(plot, lambda: plot.all_at(tips), 0.3, "gap")
        ghost = plot.ghost(facts.tipped)
        labels = side_labels(plot, tips[1], say("lever_arm", "lever arm"), say("pull", "pull"))
        moments = [abs(facts.area_to(tip)) for tip in tips]
        bars = [
            StackedBar(
                slot,
                partial(np.array, [float(moment / max(moments))]),
                ("gap", "gap"),
                partial(list, [box]),
            )
            for slot, moment, box in zip((_BAR_1, _BAR_2), moments, areas.boxes(), strict=True)
        ]
        names = [
            Formula(say("near_area", "near pull × lever arm"), _NAME_1, Size.TEXT, LEFT),
            Formula(say("far_area", "far pull × lever arm"), _NAME_2, Size.TEXT, LEFT),
        ]
        with self.beat(
            say(
                "moment",
                "The far one. Turning is pull times distance from the pin, "
                "the lever arm: a rectangle's area.",
            ),
            say("moment_shown", "The line tips. The far pull spans the larger rectangle."),
            answers=True,
        ) as seconds:
            self.play(guess.move_to(facts.tipped, 0.28 * seconds))
            self.add(ghost)
            self.play(guess.move_to(self.view.cost.flat_line, 0.15 * seconds))
            self.play(areas.reveal(0.2 * seconds), appear(*labels), vanish(*equal, *called))
            self.play(*(bar.reveal(0.3 * seconds) for bar in bars), appear(*names))
        self.made_up = [arrows, pivot, areas, ghost, *labels, *bars, *names]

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
                "Back to our dots. Each has such a rectangle, @x − @xbar wide and @y − @ybar tall.",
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
        name = f"{say('all_rectangles', 'turning')}  ${sheet.PRODUCTS}$"
        write = facts.write_sum(sxy)
        total = Readout(name, lambda: sxy, write, _NAME_1, colour=sign_role(sxy))
        with self.beat(
            say(
                "add_up",
                "Σ adds them all up, into the total turning. "
                "In the [[negative|minus]] corners, an area counts as negative.",
            ),
            say("add_up_shown", "One by one, the rectangles fly into a bar."),
        ) as seconds:
            one = vanish(*labels, self.example, self.spring)
            self.play(one, self.dim_the_dots_to(1), appear(rectangles, signs, run_time=0.4))
            self.play(bar.reveal(0.8 * seconds, linear))
            self.play(total.appear(0.4))
        self.outlines, self.totals = [rectangles, signs], [bar, total]

    def use_them_up(self) -> None:
        """The line's own rectangles, one and then all, and their total w × Sxx."""
        facts, plot, guess, stats = self.facts, self.plot, self.guess, self.view.stats
        x = facts.example.x
        part = Rectangles(plot, lambda: plot.all_at([(x, guess.line(x))]), 0.6, "line")
        with self.beat(
            say(
                "relax",
                "As the line tilts to slope @w, this spring relaxes, "
                "and part of its rectangle is [[line|used up]].",
            ),
            say("relax_shown", "A rectangle with its corner on the line grows inside the dot's."),
        ) as seconds:
            one = appear(self.example, self.spring, part)
            self.play(vanish(*self.outlines), self.dim_the_dots_to(0.35), one)
            self.play(guess.move_to(facts.partway, 0.6 * seconds))
        with self.beat(
            say(
                "used_area",
                "Its height is slope times width. So its area is @w times the width squared.",
            ),
            say("used_area_shown", "In a close-up, the used part gets its height and its area."),
        ) as seconds:
            self.play(self.close_up.measured.to(1.0, 0.85 * seconds, linear))
        self.used = Rectangles(plot, lambda: plot.on_line(guess.line), 0.1, "line")
        sxx, longest = stats.sxx, facts.longest_total
        shares = np.array([float(square / sxx) for square in facts.squared_widths])
        bar = StackedBar(
            _BAR_2,
            lambda: shares * float(abs(guess.line.w) * sxx / longest),
            ("line", "line"),
            self.used.boxes,
        )
        total = Readout(
            f"{say('used_up', 'used up')}  $@w × {sheet.SQUARES}$",
            lambda: guess.line.w * sxx,
            facts.write_sum(stats.sxy or longest),
            _NAME_2,
            [facts.beyond.w * sxx],
            "line",
        )
        with self.beat(
            say("used", "We add up the used areas of all the dots too."),
            say("used_shown", "The line's rectangles fly into a second bar, under the first."),
        ) as seconds:
            self.play(self.example.vanish(), self.used.appear(0.4))
            self.play(bar.reveal(0.75 * seconds, linear))
            self.play(total.appear(0.4))
        self.totals += [bar, total]
        self.outlines = [part, self.spring, self.close_up]

    def match_the_totals(self) -> None:
        """The cost is least where the two bars are equal."""
        chart = sheet.slope_chart(self.facts, _BELOW)
        self.beside = [chart, chart.curve, chart.marble(self.guess), *self.key]
        with self.beat(
            say(
                "match",
                "When the two totals match, nothing is left to turn the line, "
                "and its cost is lowest.",
            ),
            say("match_shown", "The line turns too far, and comes back until the bars are equal."),
            teaches="balance",
        ) as seconds:
            self.play(vanish(*self.outlines), self.dim_the_dots_to(1), appear(*self.beside))
            self.visit(self.facts.beyond, self.view.cost.bottom, run_time=0.43 * seconds)

    def write_the_formulas(self) -> None:
        """The slope out of the two bars, and the intercept out of the middle point."""
        facts, balance = self.facts, sheet.balance(self.facts, _BELOW)
        formula, numbers = sheet.slope_working(facts, _BELOW)
        with self.beat(
            say(
                "quotient",
                "That match is an equation for @w. "
                "Divide by the squared widths' total, and we have the slope.",
            ),
            say("quotient_shown", "The two sums become the top and the bottom of a fraction."),
        ) as seconds:
            self.play(vanish(*self.beside))
            for row in (balance, formula, numbers):
                self.play(row.reveal(0.3 * seconds))
        raised = sheet.slope_working(facts, _BARS._replace(bottom=_BARS.at(0, 0.66)[1]))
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
            self.play(vanish(self.used, self.springs, balance, *self.totals))
            self.play(*(new.take_over_from(old, run_time=0.7) for new, old in rows))
            walk = pulls.walk_to_intercept(self.plot) if facts.shows_intercept else []
            self.play(*(each.reveal(0.35 * seconds) for each in (formula, *walk)))
            self.play(numbers.reveal(0.2 * seconds))
            self.play(equation.reveal(0.15 * seconds))

    def find_no_lever_arms(self) -> None:
        """The ending for dots that share one x."""
        facts = self.facts
        with self.beat(
            say(
                "no_arms",
                "But all our dots have the same @x. With no lever arm, none can turn the line.",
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
