"""The script of ResidualPlot."""

from fractions import Fraction

from costbowl.core.facts.residual_plot import ResidualPlotFacts
from costbowl.core.maths.dataset import Point
from costbowl.core.maths.statistics.patterns import ResidualPattern as Pattern
from costbowl.core.text.findings import yes_or_no
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import MINUS
from costbowl.scenes.base.stage import BESIDE_TITLE, GUTTER, NOTE_ROW, STAGE, TEXT_ROW, Size
from costbowl.scenes.drawings import residual_plot as drawings
from costbowl.scenes.engine.figure import Figure, vanish
from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.engine.pen import LEFT
from costbowl.scenes.parts.charts.findings import finding
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.charts.residual import PickedResidual
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.sequences.plot_clip import PlotClip
from costbowl.scenes.parts.text.equations import aligned_equations
from costbowl.scenes.parts.text.paragraph import Paragraph

say = messages(
    "ResidualPlot",
    size="the residual standard deviation, with its sign of equality and its unit",
    within="how many rows miss by less than that",
)

DATA, LEVEL, MARGIN = STAGE.columns((12, 12, 4.4), gap=GUTTER)
_, STACKS = MARGIN.split_top(2 * TEXT_ROW)
RESIDUAL = f"[[gap|{say('residual', 'residual')}]]"
# Each shape's name, and what it means.
SHAPES = {
    Pattern.CURVE: (say("curve", "a curve"), say("curve_lesson", "A line is the wrong shape.")),
    Pattern.FUNNEL: (say("funnel", "a funnel"), say("funnel_lesson", "The scatter is uneven.")),
    Pattern.NONE_FOUND: (say("band", "an even band"), say("band_lesson", "A line will do.")),
}
_NOTHING_LEFT = say("perfect", "Our real dots show none of these: the line hits every one.")
VERDICTS = {
    Pattern.TOO_FEW_ROWS: say(
        "too_few",
        "Now our real dots again. They show no clear pattern, but they are too few to tell.",
    ),
    Pattern.PERFECT_FIT: _NOTHING_LEFT,
    Pattern.ROUNDING_ONLY: _NOTHING_LEFT,
    Pattern.LONE_X: say(
        "lone", "In our real rows, one far dot all but sets the slope, so we cannot test the line."
    ),
    Pattern.CURVE: say(
        "curved",
        "Now our real dots again. They make a curve, so a straight line is the wrong shape.",
    ),
    Pattern.FUNNEL: say(
        "funnelled", "Now our real dots again. They make a funnel: the line misses more at one end."
    ),
    Pattern.OUTLIER: say(
        "stray",
        "Now our real dots again. One stands out from the rest, and that row is worth checking.",
    ),
    Pattern.OUTLIERS: say(
        "strays",
        "Now our real dots again. Several stand out, this one most. They are worth checking.",
    ),
    Pattern.NONE_FOUND: say(
        "none_found", "Now our real dots again. They show no clear curve, funnel or stray dot."
    ),
}


class ResidualPlot(PlotClip[ResidualPlotFacts]):
    """With the best line laid level, a pattern in what it misses is plain to see."""

    def construct(self) -> None:
        """Plays the clip."""
        facts = self.facts
        self.set_stage(facts.view, facts.line, DATA)
        self.level = DataPlot(facts.levelled, LEVEL, y_symbol=RESIDUAL)
        self.dots = drawings.LinkedDots(self.plot, facts.line, self.level)
        self.copies: list[drawings.SmallCopy] = []
        self.copy_names: list[Figure] = []
        self.opening.show()
        self.work_out_a_residual()
        self.swing_the_line_level()
        if facts.has_scatter:
            self.measure_them()
        self.stack_them()
        self.bend_the_dots()
        self.show_the_shapes()
        self.judge_our_own()
        self.make_the_point()

    def work_out_a_residual(self) -> None:
        """The puzzle, and one dot's residual."""
        facts, dot, write = self.facts, self.facts.example, self.facts.write
        with self.beat(
            say(
                "puzzle",
                "This is the best straight line for {y_name}. But is straight the right shape?",
                y_name=self.view.names.y.name,
            )
        ) as seconds:
            self.play(self.opening.line.reveal(0.7 * seconds))
        picked, predicted = PickedResidual(self.plot, facts.line, dot), facts.line(dot.x)
        words = f"{say('real', 'real')} {MINUS} [[line|{say('predicted', 'predicted')}]]"
        terms = f"{write(dot.y)} {MINUS} [[line|{write.factor(predicted)}]]"
        steps = (
            f"{RESIDUAL} [[is|=]] {words}",
            f"[[is|{write.relation(dot.y, predicted)}]] {terms}",
            f"[[is|{write.relation(dot.y - predicted)}]] [[gap|{write(dot.y - predicted)}]]",
        )
        slots = Box.joining([LEVEL, MARGIN]).rows(6)[1:4]
        working = aligned_equations(steps, slots, Size.LARGE)
        marks = picked.ring, picked.prediction_dot, picked.segment
        with self.beat(
            say(
                "definition",
                "To tell, look at what it misses. A dot's [[gap|residual]] is its real value "
                "minus the "
                "line's prediction.",
            ),
            say("definition_shown", "One dot is ringed, and its residual is worked out."),
        ):
            self.play(picked.ring.reveal(), self.plot.dots.dim_to(0.35))
            self.play(picked.prediction_dot.reveal(), picked.segment.reveal(1.5))
            for step in working:
                self.play(step.reveal(1.2))
        self.play(vanish(*working, *marks), self.plot.dots.dim_to(1, 0.4))

    def swing_the_line_level(self) -> None:
        """The residual plot, seen and then named."""
        facts, level = self.facts, self.level
        swing = drawings.Swing(self.plot, facts.line, level)
        self.zero = level.line(Guess(drawings.LEVEL))
        with self.beat(
            say(
                "swing",
                "Every dot has one. Now lay the line level, and let it carry them along.",
            ),
            say("swing_shown", "A copy of the line moves aside and lies level, with its dots."),
        ):
            self.play(self.opening.gaps.reveal(1.3))
            self.play(swing.reveal(3.5))
        named = say(
            "named",
            "This is a residual plot. Dots above 0 are higher than predicted, and dots below are "
            "lower.",
        )
        if not facts.has_scatter:
            named = say("named_perfect", "This is a residual plot. Here every residual is 0.")
        scale = level.y_scale
        halves = [
            drawings.band(level, *ends, drawings.SIDES[side], edged=False)
            for side, ends in ((1, (Fraction(0), scale.high)), (-1, (scale.low, Fraction(0))))
        ]
        labels = drawings.height_labels(level, facts.labelled, facts.write)
        with self.beat(
            named, say("named_shown", "The level line becomes 0 on a new axis."), id="named"
        ):
            self.play(level.appear(), swing.stretched.to(1.0, 1.6))
            self.add(self.zero, self.dots.on_data, self.dots.on_level)
            self.remove(swing, self.plot.dots, self.opening.gaps)
            if facts.has_scatter:
                self.play(halves[0].reveal(2.3), *(label.appear() for label in labels))
                self.play(halves[1].reveal(2.3))
        if facts.has_scatter:
            self.play(vanish(*halves, *labels))

    def measure_them(self) -> None:
        """The residual standard deviation, and how many dots it holds."""
        facts, view, size = self.facts, self.view, self.facts.residual_sd
        band = drawings.band(self.level, -size, size, "gap", edged=True)
        stated = view.digits.eq(size)
        name = say("sd_name", "residual standard deviation")
        if self.style.notation == "beta":
            name = say("rse_name", "residual standard error")
        label = Paragraph(f"{name} @RSE {stated}", BESIDE_TITLE, colour="gap")
        with self.beat(
            say(
                "within",
                "One number sums up their size: @RSE {size}. Here {within} of {count} dots miss "
                "by less.",
                size=view.names.y.change(stated),
                within=facts.within_sd,
                count=view.stats.count,
            ),
            say(
                "within_shown",
                "A band reaches @RSE each way: the root of Σ(@y − @yhat)² / (@m − 2).",
            ),
        ) as seconds:
            self.play(band.reveal(0.7 * seconds), label.appear(1))
        self.play(vanish(band, label))

    def stack_them(self) -> None:
        """The residuals cancel, and the viewer guesses whether that means anything."""
        facts = self.facts
        self.stacks = stacks = drawings.Stacks(self.dots, self.level, STACKS, facts.tallest_stack)
        total = self.view.digits.of_size(facts.total_above)(facts.total_above)
        slots = MARGIN._replace(bottom=stacks.top).split_bottom(TEXT_ROW, TEXT_ROW)[1:]
        totals = [
            Paragraph(f"{sign}{total}", slot, colour=colour)
            for sign, slot, colour in zip(("+", MINUS), slots, drawings.SIDES.values(), strict=True)
        ]
        self.add(stacks)
        if facts.has_scatter:
            with self.beat(
                say(
                    "cancel",
                    "Stack up the residuals above 0, and then those below. They cancel exactly.",
                ),
                say("cancel_shown", "The residuals fly into two stacks of equal height."),
            ):
                for side, label in zip(drawings.SIDES, totals, strict=True):
                    self.play(stacks.stack(side, 2.2))
                    self.play(label.appear(0.4))
        if facts.diagnosis.pattern is Pattern.CURVE:
            question = say("guess_curved", "Does that total of 0 show that our line fits well?")
            choices = say("fits", "Yes, the misses cancel"), say("nothing", "No, it shows nothing")
        else:
            question = say("guess", "If the dots lay on a curve, would the residuals add up to 0?")
            choices = say("no", "No, a bad fit would show"), say("yes", "Yes, exactly")
        # A least-squares line's residuals add up to 0 on any data.
        self.ask(question, choices, choices[1], id="guess")
        if facts.has_scatter:
            self.play(vanish(*totals))

    def bend_the_dots(self) -> None:
        """The residuals of a curve cancel too."""
        stacks = self.stacks
        self.made_up = Paragraph(say("made_up_dots", "made-up dots"), BESIDE_TITLE, colour="mean")
        with self.beat(
            say(
                "still_cancel",
                "Put the dots on a smooth curve. The stacks cancel for any best line, however "
                "badly it fits.",
            ),
            say("still_cancel_shown", "The dots bend into a curve. The two stacks stay equal."),
            answers=True,
        ) as seconds:
            # With no scatter, there was nothing to stack until now.
            unstacked = () if self.facts.has_scatter else drawings.SIDES
            bending = seconds * (0.4 if unstacked else 0.8)
            self.play(self.made_up.appear(), self.dots.move_to(self.facts.curve, bending))
            for side in unstacked:
                self.play(stacks.stack(side, 0.22 * seconds))
        self.play(stacks.vanish())

    def show_the_shapes(self) -> None:
        """A curve, a funnel and an even band, each kept as a small copy."""
        facts = self.facts
        with self.beat(
            say(
                "curve_pattern",
                "The clue is the pattern: above, then below, then above. The dots bend, and the "
                "line cannot follow.",
            ),
            say("curve_pattern_shown", "A curve is traced through the dots on both plots."),
            teaches="residual_plot",
        ) as seconds:
            trace = self.dots.trace(Pattern.CURVE, facts.curve)
            self.play(trace.reveal(0.75 * seconds))
            self.keep_a_copy(Pattern.CURVE, facts.curve)
        others = {
            Pattern.FUNNEL: (
                say(
                    "funnel_means",
                    "Here are other made-up dots. A funnel means that predictions are less sure "
                    "at one end.",
                ),
                facts.funnel,
            ),
            Pattern.NONE_FOUND: (
                say(
                    "band_means",
                    "When a line does suit the dots, only chance is left: an even band, with no "
                    "pattern.",
                ),
                facts.band,
            ),
        }
        for shape, (caption, dots) in others.items():
            with self.beat(
                caption, say("shape_shown", "The dots move, and their edges are traced.")
            ):
                self.play(trace.vanish(), self.dots.move_to(dots, 2.4))
                trace = self.dots.trace(shape, dots)
                self.play(trace.reveal(2.2))
                self.keep_a_copy(shape, dots)
        self.play(trace.vanish())

    def keep_a_copy(self, shape: Pattern, dots: tuple[Point, ...]) -> None:
        """Shrinks a copy of the residual plot into the margin, over its name."""
        slot = MARGIN.rows(len(SHAPES), gap=GUTTER / 2)[len(self.copies)]
        box, words = slot.split_bottom(2 * NOTE_ROW)
        copy = drawings.SmallCopy(dots, self.facts.line, self.level, STAGE)
        name = Paragraph(SHAPES[shape][0], words, Size.NOTE, anchor=0)
        self.copies.append(copy)
        self.copy_names.append(name)
        self.play(copy.appear(0.2), copy.box.to(box, 1.1))
        self.play(name.appear(0.3))

    def judge_our_own(self) -> None:
        """The real dots return, and what the screening found in them is traced."""
        facts, pattern = self.facts, self.facts.diagnosis.pattern
        verdicts = VERDICTS | {Pattern.YES_OR_NO: yes_or_no(self.view.names.y.name)}
        found: list[Figure] = []
        if dot := facts.suspect:
            levelled = Point(dot.x, -facts.line.height_above(dot))
            found = [finding(self.level, drawings.LEVEL, pattern, levelled)]
        elif facts.diagnosis.casts_doubt or pattern is Pattern.NONE_FOUND:
            found = [self.dots.trace(pattern, self.view.points, on_data=False)]
        self.found_on_data = [finding(self.plot, facts.line, pattern, dot) for _ in found]
        with self.beat(
            verdicts[pattern],
            say("verdict_shown", "The real dots return to both plots."),
            id="verdict",
        ) as seconds:
            moving = seconds * (0.4 if found else 0.75)
            self.play(self.made_up.vanish(), self.dots.move_to(self.view.points, moving))
            if found:
                self.play(*(each.reveal(0.45 * seconds) for each in (*found, *self.found_on_data)))

    def make_the_point(self) -> None:
        """The three shapes take the data's place, each with its meaning."""
        slots = DATA.rows(len(SHAPES), gap=GUTTER)
        with self.beat(
            say(
                "point",
                "So always plot the residuals. A pattern in them is something the line has missed.",
            ),
            say("point_shown", "The three shapes stand beside our residuals, with their meanings."),
        ):
            data = self.plot, self.opening.line, self.dots.on_data, *self.found_on_data
            self.play(vanish(*data, *self.copy_names))
            for copy, slot, (name, lesson) in zip(self.copies, slots, SHAPES.values(), strict=True):
                box, words = slot.columns((5, 6), gap=GUTTER)
                above, below = words.rows((1, 2))
                self.play(copy.box.to(box, 1))
                self.play(
                    Paragraph(name, above, align=LEFT, colour="mean").appear(0.4),
                    Paragraph(lesson, below, align=LEFT, anchor=0).appear(0.4),
                )
