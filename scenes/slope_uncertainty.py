from costbowl.core.facts.slope_uncertainty import SlopeUncertaintyFacts
from costbowl.core.maths.statistics.inference import CONFIDENCE_PERCENT, SlopeSign
from costbowl.core.maths.statistics.patterns import ResidualPattern as Pattern
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import MINUS, Format, about, equals_sign
from costbowl.scenes.base.stage import GUTTER, TEXT_ROW, Size, sides
from costbowl.scenes.drawings.slope_uncertainty import Histogram, fan, picked
from costbowl.scenes.engine.figure import appear, vanish
from costbowl.scenes.engine.knob import Knob
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.sequences.plot_clip import PlotClip
from costbowl.scenes.parts.sequences.recall import NAMED_W
from costbowl.scenes.parts.text.formula import Formula
from costbowl.scenes.parts.text.names import caption_names
from costbowl.scenes.parts.text.paragraph import Paragraph

say = messages(
    "SlopeUncertainty",
    bundles="how many bundles the rows are dealt into",
    t="how many standard errors, after ≈ if it is rounded",
    percent="the interval's confidence, such as 95",
)

LEFT, RIGHT = sides(0.44, gap=2 * GUTTER)
READOUTS, PLOT = LEFT.split_top(TEXT_ROW)
CHART, _, NAME, WORKING, NOTE = RIGHT.split_bottom(GUTTER / 2, TEXT_ROW, 2.4 * TEXT_ROW, TEXT_ROW)
_STRAYS = say(
    "doubt_stray", "Here a dot strays far from the rest, so do not rely on this interval."
)
DOUBTS = {
    Pattern.CURVE: say(
        "doubt_curve", "Here the dots suggest a curve, so do not rely on this interval."
    ),
    Pattern.FUNNEL: say(
        "doubt_funnel", "Here the scatter looks uneven, so do not rely on this interval."
    ),
    Pattern.OUTLIER: _STRAYS,
    Pattern.OUTLIERS: _STRAYS,
    Pattern.LONE_X: say(
        "doubt_lone", "Here one far dot all but sets the slope, so do not rely on this interval."
    ),
    Pattern.TOO_FEW_ROWS: say("doubt_few", "Here there are too few dots to check that."),
}


class SlopeUncertainty(PlotClip[SlopeUncertaintyFacts]):
    """Resamples show how the slope varies; the standard error and the interval measure it."""

    def construct(self) -> None:
        self.set_stage(self.facts.view, self.facts.view.cost.bottom, PLOT, RIGHT)
        self.fitted = Knob(0.0)
        names = (
            NAMED_W,
            say("resamples", "count, of {count} resamples", count=len(self.facts.lines)),
        )
        self.histogram = Histogram(self.facts, self.fitted, names, CHART)
        self.doubt_the_line()
        self.resample_slowly()
        self.resample_quickly()
        self.work_out_the_standard_error()
        self.widen_it_to_an_interval()
        self.read_the_interval()

    def doubt_the_line(self) -> None:
        self.opening.name_the_columns().show_line(*self.readouts_for([], READOUTS, "w"))
        with self.beat(
            say("doubt", "This is the best line for our sample. Another sample would give another.")
        ):
            self.play(self.opening.recall.clear())
        self.add(fan(self.plot, self.facts.lines, self.fitted))

    def resample_slowly(self) -> None:
        facts, plot, trial = self.facts, self.plot, Guess(self.guess.line)
        caption = say(
            "resample",
            "To mimic that, resample: pick {count} of our dots at random, with repeats, and fit "
            "again.",
            count=facts.view.stats.count,
        )
        if facts.bundles:
            caption = say(
                "resample_bundles",
                "To mimic that, resample: deal the dots into {bundles} bundles, and draw as many, "
                "with repeats.",
                bundles=facts.bundles,
            )
        line = plot.line(trial, "slope")
        key = say("key", "A faint dot was not picked. A ringed one was picked more than once.")
        if facts.bundles:
            key = say("key_bundles", "Each resample has about as many dots as our data.")
        note = Paragraph(key, WORKING, colour="muted")
        with self.beat(caption, say("resample_shown", "Each resample has a line of its own.")):
            self.play(appear(self.histogram, self.histogram.bars, line, note))
            self.play(plot.dots.dim_to(1 if facts.bundles else 0.3))
            for index, times in enumerate(facts.picks):
                dots = picked(plot, times)
                self.play(dots.reveal(0.5))
                self.play(trial.move_to(facts.lines[index], 0.9))
                self.fitted.value = index + 1
                self.wait(1)
                if index + 1 < len(facts.picks):
                    self.play(dots.vanish(0.2))
        self.play(vanish(dots, line, note), plot.dots.dim_to(1, 0.4))

    def resample_quickly(self) -> None:
        count, tied = len(self.facts.lines), self.facts.tied
        with self.beat(
            say(
                "bootstrap",
                "Repeat that, and the lines fan out while their slopes pile up. This is the "
                "bootstrap.",
            )
            if self.facts.fan_shows
            else say(
                "bootstrap_narrow",
                "Repeat that. The lines barely differ, and their slopes pile up. This is the "
                "bootstrap.",
            ),
            say("bootstrap_shown", "A fan of lines grows beside a histogram of their slopes."),
        ):
            self.play(self.fitted.to(count, 4.5, lambda share: share**2))
        if tied:
            self.tell(
                say(
                    "tied",
                    "We left out {count} other resample, in which every @x was the same.",
                    "We left out {count} other resamples, in which every @x was the same.",
                    count=tied,
                )
            )

    def work_out_the_standard_error(self) -> None:
        facts, histogram = self.facts, self.histogram
        error, values = facts.standard_error, (facts.residual_sd, facts.view.stats.sxx)
        size, spread = (Format.significant(value)(value) for value in values)
        exact = all(Format.significant(value).is_exact(value) for value in values)
        rule = f"@s / sqrt(sum (@x {MINUS} @xbar)^2)"
        figures = f"{equals_sign(exact)} ({size}) / sqrt({spread}) {facts.write.eq(error)}"
        self.working = [
            Paragraph(say("standard_error", "standard error"), NAME, colour="line"),
            Formula(f"${rule} {figures}$", WORKING, Size.HEADING),
            Paragraph(
                say("symbols", "@s: typical residual; @xbar: mean of @x"), NOTE, colour="muted"
            ),
        ]
        with self.beat(
            say(
                "error",
                "A formula also estimates how much the slope varies: it is the standard error.",
            ),
            say("error_shown", "A bar reaches one standard error to each side of our slope."),
        ):
            self.play(*(figure.reveal() for figure in self.working))
            self.play(histogram.bracket.appear(), histogram.reach.to(error))
        self.tell(
            say("surer", "Less scatter about the line, or more spread in @x, makes it smaller.")
        )

    def widen_it_to_an_interval(self) -> None:
        interval, write = self.facts.interval, self.facts.write
        name = say("interval_name", "{percent}% confidence interval", percent=CONFIDENCE_PERCENT)
        stated = f"[[slope|{write(interval.centre)}]] ± {write(interval.margin)}"
        with self.beat(
            say(
                "interval",
                "For a confidence interval, Student's t table says to go {t} standard errors "
                "each way.",
                t=about(interval.t),
            ),
            say("interval_shown", "The bar widens into the confidence interval."),
        ):
            self.play(vanish(*self.working))
            self.play(
                self.histogram.reach.to(interval.margin, 1.5),
                Paragraph(name, NAME, colour="line").appear(),
                Formula(stated, WORKING, Size.LARGE).appear(),
            )
        self.tell(
            say(
                "meaning",
                "Over many samples, {percent}% of such intervals hold the population's slope.",
                percent=CONFIDENCE_PERCENT,
            )
        )

    def read_the_interval(self) -> None:
        x, y = caption_names(self.view)
        verdicts = {
            SlopeSign.HOLDS_ZERO: say(
                "holds_zero",
                "Ours includes 0: we cannot tell if {y_name} rises or falls with {x_name}.",
                x_name=x,
                y_name=y,
            ),
            SlopeSign.POSITIVE: say(
                "positive",
                "Ours is all above 0: a sign that {y_name} tends to rise with {x_name}.",
                x_name=x,
                y_name=y,
            ),
            SlopeSign.NEGATIVE: say(
                "negative",
                "Ours is all below 0: a sign that {y_name} tends to fall as {x_name} rises.",
                x_name=x,
                y_name=y,
            ),
        }
        with self.beat(verdicts[self.facts.sign]):
            self.play(self.histogram.zero.appear())
        assumes = say(
            "assumes",
            "This assumes a straight trend, and independent errors that all follow one bell curve.",
        )
        for caption in filter(None, (assumes, DOUBTS.get(self.facts.pattern))):
            self.tell(caption)
