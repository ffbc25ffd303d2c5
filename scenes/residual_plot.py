from fractions import Fraction

from costbowl.core.facts.residual_plot import ResidualPlotFacts
from costbowl.core.maths.statistics.patterns import ResidualPattern as Pattern
from costbowl.core.text.findings import yes_or_no
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import MINUS, eq_to
from costbowl.scenes.base.stage import GUTTER, STAGE, TEXT_ROW, Size
from costbowl.scenes.drawings import residual_plot as drawings
from costbowl.scenes.engine.figure import Figure, appear, vanish
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.charts.residual import PickedResidual
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.sequences.plot_clip import PlotClip
from costbowl.scenes.parts.text.formula import Formula
from costbowl.scenes.parts.text.names import caption_names
from costbowl.scenes.parts.text.paragraph import Paragraph

say = messages("ResidualPlot", size="the residual standard deviation, with its sign of equality")

LEFT, RIGHT = STAGE.columns((6, 7), gap=2 * GUTTER)
RESIDUAL = f"[[gap|{say('residual', 'residual')}]]"
EXAMPLES = {
    Pattern.NONE_FOUND: (say("band", "an even band"), drawings.BAND),
    Pattern.CURVE: (say("curve", "a curve"), drawings.CURVE),
    Pattern.FUNNEL: (say("funnel", "a funnel"), drawings.FUNNEL),
}
VERDICTS = {
    Pattern.TOO_FEW_ROWS: say(
        "too_few", "Our data has too few dots to tell. With so few, chance alone can make a shape."
    ),
    Pattern.PERFECT_FIT: say("perfect", "Our data shows none of these: the line hits every dot."),
    Pattern.ROUNDING_ONLY: say(
        "rounding", "Our data shows none of these: apart from rounding, the line hits every dot."
    ),
    Pattern.LONE_X: say(
        "lone", "Here one far dot all but sets the slope, so its residual cannot test the line."
    ),
    Pattern.YES_OR_NO: yes_or_no(),
    Pattern.CURVE: say(
        "curved", "Our residuals suggest a curve. A straight line seems to be the wrong shape."
    ),
    Pattern.FUNNEL: say(
        "funnelled", "Our residuals suggest a funnel: the line misses by more at one end."
    ),
    Pattern.OUTLIER: say(
        "stray", "Here one dot strays far from the pattern of the rest. That row is worth checking."
    ),
    Pattern.OUTLIERS: say(
        "strays",
        "Here several dots stray far from the rest, this one most. They are worth checking.",
    ),
    Pattern.NONE_FOUND: say(
        "none_found",
        "Our residuals show no clear curve, funnel or stray dot. That does not prove the line "
        "right.",
    ),
}


class ResidualPlot(PlotClip[ResidualPlotFacts]):
    """With the best line laid level, a pattern in what it misses is plain to see."""

    def construct(self) -> None:
        self.best = self.facts.view.cost.bottom
        self.set_stage(self.facts.view, self.best, LEFT, RIGHT)
        self.level = DataPlot(self.facts.levelled, RIGHT, y_symbol=RESIDUAL)
        self.opening.name_the_columns().show_line()
        self.work_out_a_residual()
        self.swing_the_line_level()
        self.add_them_up()
        self.measure_them()
        self.look_for_a_pattern()

    def work_out_a_residual(self) -> None:
        dot, write = self.facts.example, self.facts.write
        picked, predicted = PickedResidual(self.plot, self.best, dot), self.best(dot.x)
        terms = f"{write(dot.y)} {MINUS} [[line|{write.factor(predicted)}]]"
        steps = (
            f"{RESIDUAL} = @y {MINUS} @yhat",
            f"{write.relation(dot.y, predicted)} {terms}",
            f"[[gap|{write.eq(dot.y - predicted)}]]",
        )
        slots = RIGHT.rows((1, 1, 1, 1, 1))[1:]
        working = [
            Formula(step, slot, Size.LARGE) for step, slot in zip(steps, slots, strict=False)
        ]
        with self.beat(
            say(
                "definition",
                "This is the best line. A dot's [[gap|residual]] is its observed value minus the "
                "line's prediction.",
            ),
            say("definition_shown", "One dot is ringed, and its residual is worked out."),
        ):
            self.play(self.opening.recall.clear(), picked.ring.reveal())
            self.play(picked.prediction_dot.reveal(), picked.segment.reveal(), working[0].reveal())
            for step in working[1:]:
                self.play(step.reveal(0.8))
            self.play(self.opening.gaps.reveal(1.2))
        self.play(vanish(*working, picked.ring, picked.prediction_dot, picked.segment))

    def swing_the_line_level(self) -> None:
        level, flat = self.level, Guess(drawings.LEVEL)
        swing = drawings.Swing(self.plot, self.best, level)
        with self.beat(
            say("swing", "Lay the line level, and let it carry its residuals along."),
            say("swing_shown", "A copy of the line moves aside and lies level, with its dots."),
        ):
            self.play(swing.reveal(3))
        with self.beat(
            say(
                "named",
                "On an axis of its own, this is a residual plot. A dot above 0 is higher than "
                "predicted.",
            )
            if self.facts.residual_sd
            else say("named_perfect", "This is a residual plot. Here every residual is 0.")
        ):
            self.play(level.appear(), swing.stretched.to(1.0, 1.5))
            landed = appear(level.line(flat), level.gaps(flat), level.dots, run_time=0.3)
            self.play(landed)
            self.play(swing.vanish(0.3))

    def add_them_up(self) -> None:
        dots, write = self.facts.labelled, self.facts.write
        labels = drawings.height_labels(self.level, dots, write)
        caption = say("sum", "The residuals of a best line always add up to 0.")
        if not write.adds_up([dot.y for dot in dots], Fraction(0)):
            caption = say("sum_rounded", "Before rounding, a best line's residuals add up to 0.")
        total = Formula(f"$sum [[gap|(@y {MINUS} @yhat)]] = 0$", LEFT, Size.DISPLAY)
        self.play(vanish(*self.opening.drawn))
        with self.beat(caption):
            self.play(appear(total, *labels))
            self.wait(4)
        self.play(vanish(total, *labels))

    def measure_them(self) -> None:
        facts, view = self.facts, self.view
        if facts.diagnosis.pattern in (Pattern.PERFECT_FIT, Pattern.ROUNDING_ONLY):
            return
        size = eq_to(facts.residual_sd)
        _, rule, result, note, _ = LEFT.rows((1, 5, 2, 3, 1))
        shown: list[Figure] = [
            Formula(f"$@s = sqrt((sum [[gap|(@y {MINUS} @yhat)^2]]) / (@m {MINUS} 2))$", rule),
            Formula(f"@s {size}", result, Size.LARGE),
            Paragraph(
                say(
                    "count",
                    "There are @m = {count} dots, and fitting a slope and an intercept uses up 2.",
                    count=view.stats.count,
                ),
                note,
            ),
            drawings.band(self.level, facts.residual_sd),
        ]
        with self.beat(
            say(
                "typical",
                "The line typically misses {y_name} by @s {size}, the residual standard deviation.",
                y_name=caption_names(view)[1],
                size=size,
            ),
            say("typical_shown", "A band reaches @s above and below the level line."),
        ):
            self.play(*(figure.reveal(1.2) for figure in shown))
            self.wait(5)
        self.play(vanish(*shown))

    def look_for_a_pattern(self) -> None:
        pattern, suspect = self.facts.diagnosis.pattern, self.facts.suspect
        head, body = LEFT.split_top(TEXT_ROW)
        heading = Paragraph(say("made_up", "made-up examples"), head, align=0, colour="muted")
        plots, slots = {}, body.rows(len(EXAMPLES), gap=GUTTER / 2)
        for (shape, (name, heights)), slot in zip(EXAMPLES.items(), slots, strict=True):
            # Turned round, a curve bends the other way and a funnel narrows, as ours does.
            turned = shape is pattern and self.facts.diagnosis.direction < 0
            plots[shape] = drawings.example(name, -heights[::-1] if turned else heights, slot)
        captions = (
            say("band_means", "Where a line suits the data, its residuals form an even band."),
            say("curve_means", "A curve means that the data bends, and the line cannot follow."),
            say("funnel_means", "A funnel means that predictions are less sure at one end."),
        )
        self.play(heading.appear(0.3))
        for caption, figures in zip(captions, plots.values(), strict=True):
            with self.beat(caption):
                self.play(*(figure.reveal() for figure in figures))
        # Finding nothing is not the same as finding an even band.
        found = None if pattern is Pattern.NONE_FOUND else pattern
        others = [figure for shape in plots if shape is not found for figure in plots[shape]]
        with self.beat(
            VERDICTS[pattern], say("verdict_shown", "The residual plot stands beside the examples.")
        ):
            self.play(*(figure.dim_to(0.5) for figure in others))
            if suspect:
                self.play(PickedResidual(self.level, drawings.LEVEL, suspect).ring.reveal())
