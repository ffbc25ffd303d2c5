"""The script of SlopeFormula."""

from functools import partial

import numpy as np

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
    widths,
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
_BARS = _RIGHT.inset(right=GUTTER / 3)
*_ROWS, _BELOW = _BARS.split_top(*[TEXT_ROW, NOTE_ROW, GUTTER / 2] * 3)
(_NAME_1, _NAME_2, _NAME_3), (_BAR_1, _BAR_2) = _ROWS[::3], _ROWS[1:6:3]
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
            self.sign_the_areas()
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
                "Can we calculate the best line for {y_name}, without searching?",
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
                "long_springs",
                "Picture each error as a [[gap|spring]]: the longer it is, "
                "the harder it pulls on the line.",
            ),
            say("springs_shown", "The errors coil into springs. Two bars add up their pulls."),
            id="springs",
        ) as seconds:
            self.play(self.opening.gaps.vanish(), self.springs.reveal(0.4 * seconds))
            self.play(appear(*names), *(bar.reveal(0.4 * seconds) for bar in bars))
        with self.beat(
            say(
                "give_way",
                "Giving way to the stronger side lowers the cost, until the pulls balance.",
            ),
            say("rise_shown", "The bars become equal just as a chart of the cost is lowest."),
            id="rise",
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
        with self.beat(
            say("pin", "To find the tilt, pin the line there like a seesaw."),
            say("seesaw_shown", "Two equal arrows pull on a level line, one near and one far."),
            id="seesaw",
        ) as seconds:
            self.play(vanish(self.springs, *self.beside), plot.dots.dim_to(0.2))
            self.play(pivot.reveal(0.3 * seconds))
            self.play(arrows.reveal(0.4 * seconds))
        choices = [say("near", "The near one"), say("far", "The far one"), say("tie", "Neither")]
        question = say("equal_pulls", "Of two equal pulls, which wins?")
        self.ask(question, choices, facts.winning_pull, id="which_wins")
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
                "The far one. Its turning effect is pull times distance: this rectangle's area.",
            ),
            say("moment_shown", "The line tips. The far pull spans the larger rectangle."),
            answers=True,
        ) as seconds:
            self.play(guess.move_to(facts.tipped, 0.22 * seconds))
            self.play(guess.move_to(self.view.cost.flat_line, 0.1 * seconds))
            growing = (each.reveal(0.2 * seconds) for each in (near, far))
            self.play(*growing, appear(*labels))
            self.play(*(bar.reveal(0.3 * seconds) for bar in bars), appear(*names))
        self.made_up = [arrows, pivot, near, far, *labels, *bars, *names]

    def sign_the_areas(self) -> None:
        """Which way the areas of each sign turn the line."""
        plot, guess = self.plot, self.guess
        self.signs = quadrant_signs(plot)
        with self.beat(
            say(
                "signs",
                "An area is [[positive|plus]] if it turns the line anticlockwise, "
                "and [[negative|minus]] if clockwise.",
            ),
            say("signs_shown", "Two pulls turn the line one way, and two others the other way."),
        ) as seconds:
            for sign in (1, -1):
                tips, turned = self.facts.turning_pulls(sign)
                self.play(vanish(*self.made_up), guess.move_to(self.view.cost.flat_line, 0.4))
                areas = Rectangles(plot, partial(plot.all_at, tips), 0.3)
                self.made_up = [areas, pulls.pull_arrows(plot, guess, tips)]
                self.play(appear(*self.made_up, *[self.signs] * (sign > 0), run_time=0.4))
                self.visit(turned, run_time=0.33 * seconds)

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
            level = self.guess.move_to(self.view.cost.flat_line, 0.5)
            self.play(vanish(*self.made_up, self.signs), plot.dots.dim_to(0.35), level)
            self.add(self.spring)
            self.play(self.example.reveal(0.4 * seconds), labels[0].appear(0.4 * seconds))
            self.play(labels[1].appear(0.3 * seconds), self.close_up.reveal(0.3 * seconds))
        rectangles, signs = Rectangles(plot, lambda: plot.centres, 0.12), self.signs
        shares = np.array([float(a * facts.direction / facts.longest_total) for a in facts.areas])
        colours = sign_role(facts.direction), sign_role(-facts.direction)
        bar = StackedBar(_BAR_1, lambda: shares, colours, rectangles.boxes)
        name = f"{say('level_turning', 'turning when level')}  ${sheet.PRODUCTS}$"
        write = facts.write_sum(sxy)
        total = Readout(name, lambda: sxy, write, _NAME_1, colour=sign_role(sxy))
        self.arrows = pulls.turning_arrows(plot, self.guess, facts)
        if sxy > 0:
            total_says = say(
                "total_plus", "The total is [[positive|plus]], so the slope will be positive."
            )
        elif sxy < 0:
            total_says = say(
                "total_minus", "The total is [[negative|minus]], so the slope will be negative."
            )
        else:
            total_says = say("total_zero", "Here they cancel, so the line will stay level.")
        with self.beat(
            f"{say('add_areas', 'Σ adds up the areas of all the dots.')} {total_says}",
            say("add_up_shown", "One by one, the rectangles fly into a bar."),
            id="add_up",
        ) as seconds:
            one = vanish(*labels, self.example, self.spring, self.close_up)
            self.play(one, plot.dots.dim_to(1), appear(rectangles, signs, run_time=0.4))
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
            self.play(vanish(*self.outlines, self.arrows), plot.dots.dim_to(0.35), one)
            self.play(guess.move_to(facts.partway, 0.7 * seconds))
        with self.beat(
            say(
                "strip_size",
                "The strip's height is slope times width, so its area is @w times width squared.",
            ),
            say("strip_size_shown", "In a close-up, the strip gets its height and its area."),
        ) as seconds:
            self.play(self.close_up.measured.to(1.0, seconds, linear))
        self.outlines = [strip, rest, self.spring]

    def subtract_the_strips(self) -> None:
        """The strips' total, w × Sxx, and the turning that is left without them."""
        facts, plot, guess, stats = self.facts, self.plot, self.guess, self.view.stats
        self.strips = Rectangles(plot, lambda: plot.on_line(guess.line), 0.07, "line")
        sxx, longest = stats.sxx, facts.longest_total
        shares = np.array([float(square / sxx) for square in facts.squared_widths])
        write = facts.write_sum(stats.sxy or longest)
        lost_bar = StackedBar(
            _BAR_2,
            lambda: shares * float(abs(guess.line.w) * sxx / longest),
            ("line", "line"),
            self.strips.boxes,
        )
        name = f"{say('all_strips', 'all strips')}  $@w × {sheet.SQUARES}$"
        lost = Readout(name, lambda: guess.line.w * sxx, write, _NAME_2, [stats.sxy], "line")
        self.left_over = sheet.left_over(facts, guess, _BAR_2, _NAME_3)
        with self.beat(
            say(
                "subtract_strips",
                "Subtract such a strip for every dot, and this much turning is left over.",
            ),
            say("gap_shown", "The strips fill a second bar, beside the first. A gap is left."),
            id="subtract",
        ) as seconds:
            self.play(vanish(*self.outlines, self.close_up), plot.dots.dim_to(1))
            self.play(self.strips.appear(0.4))
            self.play(lost_bar.reveal(0.65 * seconds, linear), lost.appear())
            self.play(self.left_over.reveal(0.25 * seconds), self.arrows.appear())
        self.totals += [lost_bar, lost]

    def come_to_rest(self) -> None:
        """The cost is least where no turning is left."""
        chart = sheet.slope_chart(self.facts, _BELOW)
        self.beside = [chart, chart.curve, chart.marble(self.guess), *self.key]
        with self.beat(
            say(
                "no_turning",
                "Let the line tilt until no turning is left. In balance, it has the lowest cost.",
            ),
            say("no_turning_shown", "The gap closes, as the two bars become equal."),
            id="match",
            teaches="balance",
        ) as seconds:
            self.visit(self.view.cost.bottom, run_time=0.6 * seconds)
            self.play(appear(*self.beside))

    def write_the_formulas(self) -> None:
        """The slope out of the two bars, and the intercept out of the middle point."""
        facts, balance = self.facts, sheet.balance(self.facts, _BELOW)
        formula, numbers = sheet.slope_working(facts, _BELOW)
        sxx, arms = self.view.stats.sxx, widths(self.plot)
        name = f"$[[spread|{sheet.SQUARES}]]$"
        spread = Readout(name, lambda: sxx, facts.write_sum(sxx), _NAME_3, colour="spread")
        with self.beat(
            say(
                "quotient",
                "So these two totals are equal. "
                "Divide both by the [[spread|sum of squared widths]], and we have the slope.",
            ),
            say("quotient_shown", "The two sums become the top and the bottom of a fraction."),
        ) as seconds:
            self.play(vanish(*self.beside, self.left_over, self.strips))
            for half in balance:
                self.play(half.reveal(0.12 * seconds))
            self.play(arms.reveal(0.2 * seconds), spread.appear())
            self.play(formula.grow_from(balance[0], run_time=0.28 * seconds))
            self.play(numbers.reveal(0.2 * seconds))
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
            self.play(vanish(arms, spread, *balance, *self.totals))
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
            self.play(vanish(*self.made_up), self.plot.dots.dim_to(1), self.springs.appear())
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
