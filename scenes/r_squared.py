from costbowl.core.facts.r_squared import RSquaredFacts
from costbowl.core.lessons.theme import sign_role
from costbowl.core.maths.statistics.patterns import ResidualPattern
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import MINUS, equals_sign
from costbowl.scenes.base.stage import GUTTER, ROW, STAGE, Size, sides
from costbowl.scenes.drawings.r_squared import area_bar, correlation_scale, share_gone
from costbowl.scenes.engine.figure import Figure, vanish
from costbowl.scenes.engine.pen import LEFT
from costbowl.scenes.parts.charts.squares import ErrorSquares
from costbowl.scenes.parts.sequences.plot_clip import PlotClip
from costbowl.scenes.parts.text.formula import Formula
from costbowl.scenes.parts.text.names import caption_names
from costbowl.scenes.parts.text.paragraph import BOTTOM, Paragraph

say = messages(
    "RSquared",
    mean='the mean of y with its sign of equality, such as "≈ 314"',
    sum='a sum of squares with its sign of equality, such as "≈ 1230"',
    percent='R² as a percentage without the % sign, such as "≈ 49"',
)

PLOT, SIDE = sides(0.57)
SIDE = SIDE.inset(left=GUTTER / 2)
TOTAL_NAME, TOTAL_BAR, LEFT_NAME, LEFT_BAR, _, BELOW = SIDE.split_top(*[2 * ROW, ROW] * 2, GUTTER)
WORKING, RESULT = BELOW.rows((3, 2))
_, ROOT, SCALE = SIDE._replace(top=STAGE.top, bottom=RESULT.top).rows((1, 3, 5))

_EXACT = say("exact", "An @Rsquared of 1 means a perfect fit. Measured data almost never has one.")
DOUBTS = {
    ResidualPattern.PERFECT_FIT: _EXACT,
    ResidualPattern.ROUNDING_ONLY: _EXACT,
    ResidualPattern.LONE_X: say(
        "lone", "Always look at the dots too. This @Rsquared rests on one dot, far from the rest."
    ),
    ResidualPattern.CURVE: say(
        "curve", "Always look at the dots too. These suggest a curve, which @Rsquared cannot show."
    ),
    **dict.fromkeys(
        (ResidualPattern.OUTLIER, ResidualPattern.OUTLIERS),
        say(
            "stray", "Always look at the dots too. At least one strays far, and may sway @Rsquared."
        ),
    ),
}
LOOK = say(
    "look", "Always look at the dots too: @Rsquared cannot say if a line is the right shape."
)


class RSquared(PlotClip[RSquaredFacts]):
    """Squares about the mean shrink into squares about the line. R² is the share that went."""

    def construct(self) -> None:
        facts = self.facts
        self.set_stage(facts.view, facts.flat, PLOT, SIDE)
        self.squares = ErrorSquares(self.plot, self.guess, [facts.flat, facts.best])
        self.bars: list[Figure] = []
        self.guess_the_mean()
        self.add_up_the_squares()
        self.tilt_to_the_best_line()
        self.measure_what_went()
        self.take_the_root()
        self.look_at_the_dots()

    def guess_the_mean(self) -> None:
        view, dots = self.view, self.opening.name_the_columns().show_dots()
        mean = view.digits.y.eq(view.stats.mean_y)
        with self.beat(
            say(
                "mean",
                "Without @x, our best guess for every dot is the mean, @ybar {mean}.",
                mean=mean,
            ),
            say("mean_shown", "A flat line crosses the dots at their mean height."),
        ):
            self.play(*dots, self.opening.line.reveal(1.6))

    def add_up_the_squares(self) -> None:
        facts = self.facts
        with self.beat(
            say(
                "squares", "That guess leaves an [[gap|error]] at each dot. Stand a square on each."
            ),
            say("squares_shown", "A square grows between each dot and the flat line."),
        ):
            self.play(self.opening.gaps.reveal())
            self.play(self.squares.reveal(1.6))
        label = say(
            "total_label",
            "squares about the mean {sum}",
            sum=f"[[gap|{facts.sums[0].eq(facts.total)}]]",
        )
        bar = area_bar(self.squares, TOTAL_BAR.inset(top=GUTTER / 2), facts.flat)
        self.bars += [bar, Paragraph(label, TOTAL_NAME, Size.TEXT, LEFT, anchor=BOTTOM)]
        with self.beat(
            say(
                "total",
                "Add up their areas. This total sum of squares measures how much @y varies.",
            ),
            say("total_shown", "The squares fly into one long bar."),
        ):
            self.play(bar.reveal(2.4))
            self.play(self.bars[-1].appear())

    def tilt_to_the_best_line(self) -> None:
        facts = self.facts
        label = say(
            "left_label",
            "squares about the line {sum}",
            sum=f"[[gap|{facts.sums[1].eq(facts.left)}]]",
        )
        bar = area_bar(self.squares, LEFT_BAR.inset(top=GUTTER / 2))
        self.bars += [bar, Paragraph(label, LEFT_NAME, Size.TEXT, LEFT, anchor=BOTTOM)]
        with self.beat(
            say("tilt", "Now use @x: tilt to the best line, and watch the bar shrink.")
            if facts.r_squared
            else say(
                "stays", "Now use @x. But the best line is this flat one, so nothing shrinks."
            ),
            say("tilt_shown", "A second bar follows the squares about the best line."),
        ):
            self.play(bar.appear())
            self.add(self.plot.ghost(facts.flat))
            self.play(self.guess.move_to(facts.best, 4))
        with self.beat(
            say("left", "What is left is the residual sum of squares. No line can leave less.")
            if facts.left
            else say("none_left", "The line hits every dot, so the residual sum of squares is 0.")
        ):
            self.play(self.bars[-1].appear())

    def measure_what_went(self) -> None:
        facts, (total, left) = self.facts, self.facts.sums
        share = facts.share(facts.r_squared).eq(facts.r_squared)
        relation = equals_sign(total.is_exact(facts.total) and left.is_exact(facts.left))
        ratio = f"[[gap|{left(facts.left)}]]/[[gap|{total(facts.total)}]]"
        working = Formula(f"$@Rsquared {relation} 1 {MINUS} {ratio}$", WORKING, Size.LARGE)
        result = Formula(f"@Rsquared [[positive|{share}]]", RESULT, Size.DISPLAY)
        gone = share_gone(LEFT_BAR.inset(top=GUTTER / 2), facts.r_squared)
        self.bars += [gone, working]
        with self.beat(
            say(
                "share",
                "@Rsquared is the [[positive|share that the line removes]]: "
                "0 means none, and 1 means all.",
            ),
            say("share_shown", "The part that the second bar has lost is filled in."),
        ):
            self.play(gone.reveal())
            self.play(working.reveal(1.6))
            self.play(result.appear())
        explains = say(
            "explains",
            "We say the line explains {percent}% of the variance in {y_name}. "
            "That does not show a cause.",
            percent=facts.percent,
            y_name=caption_names(facts.view)[1],
        )
        self.tell(explains)

    def take_the_root(self) -> None:
        r = self.facts.correlation
        sign = MINUS * (r < 0)
        root = f"$@r = {sign} sqrt(@Rsquared)$ [[{sign_role(r)}|{self.facts.share(r).eq(r)}]]"
        with self.beat(
            say(
                "root",
                "The square root of @Rsquared, with the slope's sign, is the correlation @r.",
            ),
            say("root_shown", "A marker slides along a scale from −1, falling, to 1, rising."),
        ):
            self.play(vanish(*self.bars))
            self.play(Formula(root, ROOT, Size.LARGE).reveal())
            self.play(correlation_scale(SCALE, r).reveal(2))

    def look_at_the_dots(self) -> None:
        caption = DOUBTS.get(self.facts.pattern, LOOK)
        if self.view.stats.count == 2:
            caption = say(
                "two_rows", "But two dots always fit a line, so this @Rsquared tells us nothing."
            )
        with self.beat(caption):
            self.play(vanish(self.squares, self.opening.gaps, run_time=1))
