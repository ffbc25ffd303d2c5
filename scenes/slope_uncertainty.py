"""The script of SlopeUncertainty."""

from fractions import Fraction

from costbowl.core.facts.slope_uncertainty import SlopeUncertaintyFacts
from costbowl.core.maths.statistics.inference import CONFIDENCE_PERCENT, SlopeSign
from costbowl.core.maths.statistics.patterns import ResidualPattern as Pattern
from costbowl.core.text.findings import yes_or_no
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import written
from costbowl.core.text.wording import roughly
from costbowl.scenes.base.stage import GUTTER, TEXT_ROW, Size, sides
from costbowl.scenes.drawings.slope_uncertainty.slope_axis import Pile, SlopeAxis
from costbowl.scenes.drawings.slope_uncertainty.world import (
    MORE_ROWS,
    TRUTH,
    World,
    level_line,
    swept_wedge,
)
from costbowl.scenes.engine.figure import Figure, appear, vanish
from costbowl.scenes.engine.knob import Knob, linear
from costbowl.scenes.engine.pen import LEFT
from costbowl.scenes.parts.charts.findings import finding
from costbowl.scenes.parts.charts.slope_step import SlopeStep
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.sequences.plot_clip import PlotClip
from costbowl.scenes.parts.text.formula import Formula
from costbowl.scenes.parts.text.paragraph import Paragraph
from costbowl.scenes.parts.text.readout import live_text

say = messages(
    "SlopeUncertainty",
    slope='a slope, after "about" if it is rounded',
    error='the standard error, after "about" if it is rounded',
    equals="a figure with its sign of equality",
    t='how many standard errors, after "about" if it is rounded',
    reach="a number of standard errors",
    caught="how many of the intervals hold the true slope",
    percent="the interval's confidence, such as 95",
    low="the interval's lower end",
    high="the interval's upper end",
)

PLOT_SIDE, RIGHT = sides(0.47, gap=2 * GUTTER)
HEADING, PLOT = PLOT_SIDE.split_top(TEXT_ROW)
ABOVE_AXIS, AXIS = RIGHT.split_top(2.4 * TEXT_ROW)
MARGIN, WORDS = ABOVE_AXIS.split_bottom(1.4 * TEXT_ROW)
SLOPE = say("axis", "slope")
STANDARD_ERROR = say("standard_error", "standard error")
_STRAYS = say(
    "rough_stray",
    "One real dot stands out, unlike the invented ones, so our interval is only rough.",
)
DOUBTS = {
    Pattern.CURVE: say(
        "rough_curve",
        "Our real dots bend, unlike the invented ones, so our interval is only rough.",
    ),
    Pattern.FUNNEL: say(
        "rough_funnel",
        "Our real dots fan out, unlike the invented ones, so our interval is only rough.",
    ),
    Pattern.OUTLIER: _STRAYS,
    Pattern.OUTLIERS: _STRAYS,
    Pattern.LONE_X: say(
        "doubt_lone", "Here one far dot all but sets the slope, so our interval is shaky."
    ),
}


class SlopeUncertainty(PlotClip[SlopeUncertaintyFacts]):
    """Samples from a known line show how a slope varies, and what an interval promises."""

    def construct(self) -> None:
        """Plays the clip."""
        facts = self.facts
        self.set_stage(facts.view, facts.line, PLOT)
        self.world = World(facts, self.plot)
        self.axis = SlopeAxis(facts.slope_scale, SLOPE, AXIS)
        self.pile = Pile(facts, self.world, self.axis)
        self.opening.show()
        self.doubt_the_slope()
        self.invent_a_world()
        self.ask_how_far_off()
        self.draw_two_samples()
        self.pile_up_the_slopes()
        self.narrow_the_pile()
        self.estimate_the_width()
        self.give_each_a_margin()
        self.return_to_our_rows()
        self.read_our_interval()

    def head(self, words: str, colour: str) -> Figure:
        """A few words above the plot, which say whose dots it shows."""
        return Paragraph(words, HEADING, align=LEFT, colour=colour)

    def doubt_the_slope(self) -> None:
        """The puzzle."""
        facts, names, count = self.facts, self.view.names, self.view.stats.count
        step, run = SlopeStep(self.plot, facts.line, *facts.step), facts.step[1] - facts.step[0]
        placer, rise = self.plot.labels(*step.strokes), facts.line.w * run
        write = self.view.digits.of_size(rise)
        labels = (
            placer.place(written(run), step.run_middle, step.outside),
            placer.place(write(rise), step.rise_middle, colour="slope"),
        )
        ours = say("our_slope", "our slope {equals}", equals=facts.write.eq(facts.line.w))
        self.our_slope = self.head(ours, "line")
        sums = f"{write.relation(rise)} ([[slope|{write(rise)}]]) / ({written(run)})"
        rule = f"{SLOPE} = ([[slope|{say('rise', 'rise')}]]) / ({say('run', 'run')})"
        working = Formula(f"${rule} {sums} {facts.write.eq(facts.line.w)}$", AXIS)
        with self.beat(
            say(
                "few_rows",
                "Our line for {y_name} has a slope of {slope}. But it rests on just {count} dots.",
                y_name=names.y.name,
                slope=roughly(facts.line.w, digits=self.view.digits.significant),
                count=count,
            ),
            say("few_rows_shown", "A step along the best line shows its slope."),
        ):
            self.play(self.opening.line.reveal(1.2))
            self.play(step.reveal(1.6))
            self.play(appear(*labels))
            self.play(working.reveal(2))
        self.passing = [step, *labels, working, self.opening.line]

    def invent_a_world(self) -> None:
        """Our line becomes a true one, with chance scatter about it."""
        world = self.world
        self.invented = self.head(say("invented", "an invented world, and its true line"), TRUTH)
        slope = self.facts.line.w
        name = say("true_slope_is", "true slope {equals}", equals=self.facts.write.eq(slope))
        self.truth = self.axis.mark(slope, name)
        with self.beat(
            say(
                "world",
                "Can we trust it? Let's invent a world where this line is the truth, and chance "
                "scatters dots as widely as ours.",
            ),
            say("world_shown", "The line turns dashed, in a soft band. Its slope is marked."),
        ) as seconds:
            self.play(vanish(*self.passing, run_time=1), world.true_line.appear(1))
            self.play(self.invented.appear(), world.band.reveal(0.45 * seconds))
            self.play(
                self.axis.appear(), self.truth.reveal(0.35 * seconds), self.plot.dots.vanish(2)
            )
        self.add(world.fan, self.pile)

    def ask_how_far_off(self) -> None:
        """Offers the standard error, no error at all, and one that is ten times out."""
        error = self.facts.standard_error
        sizes = (error / 10, error) if self.facts.varies_much else (error, 10 * error)
        offered = [say("off_by", "By {error}", error=roughly(size)) for size in sizes]
        self.ask(
            say(
                "how_far",
                "How far off will the slope of {count} new dots typically be?",
                count=self.view.stats.count,
            ),
            (say("not_off", "Not at all"), *offered),
            offered[sizes.index(error)],
        )

    def draw_two_samples(self) -> None:
        """One slope comes out too high, and the next too low."""
        draws = {
            "too_high": say(
                "draw",
                "Draw {count} new dots from that world, and fit a line.",
                count=self.view.stats.count,
            ),
            "too_low": say("draw_again", "Draw again, and fit again."),
        }
        steep = say("too_steep", "By chance, it is too steep.")
        shallow = say("too_shallow", "By chance, it is too shallow.")
        shows = say("sample_shown", "New dots get a line, whose slope drops onto a number line.")
        drawn: list[Figure] = []
        write = self.facts.write
        for sample, (name, draw) in enumerate(draws.items()):
            fitted = self.facts.line_of(self.facts.samples[sample])
            words = say("its_slope", "this sample's slope {equals}", equals=write.eq(fitted.w))
            outcome = steep if abs(fitted.w) > abs(self.facts.line.w) else shallow
            with self.beat(f"{draw} {outcome}", shows, id=name) as seconds:
                if drawn:
                    self.play(vanish(*drawn))
                drawn = [self.world.dots(sample), self.plot.line(Guess(fitted), "slope")]
                self.play(drawn[0].reveal(0.3 * seconds))
                self.play(drawn[1].reveal(0.2 * seconds))
                flight = self.pile.flight(sample, self.plot)
                self.play(flight.reveal(0.25 * seconds))
                self.world.fitted.value = sample + 1
                self.remove(flight)
                drawn.append(Paragraph(words, WORDS, Size.HEADING, colour="slope"))
                self.play(drawn[-1].appear(0.3))
        self.passing = drawn

    def pile_up_the_slopes(self) -> None:
        """Many samples make a fan and a pile, whose width is the standard error."""
        facts, world, count = self.facts, self.world, len(self.facts.samples)

        def counted() -> str:
            return say("counted", "{count} samples", count=int(world.fitted.value))

        counter = live_text(counted, WORDS, Size.HEADING)
        with self.beat(
            say(
                "pile",
                "Keep drawing, and drop each slope on the pile. They gather round the true one.",
            ),
            say("pile_shown", "A fan of lines grows, and their slopes pile up in a bell."),
        ):
            self.play(vanish(*self.passing, run_time=0.2))
            self.add(world.latest_dots, counter)
            self.play(world.fitted.to(count, 4.8, lambda share: share**3))

        def measured() -> str:
            size = facts.write_error.eq(facts.standard_error * Fraction(world.width))
            return f"[[line|{STANDARD_ERROR} {size}]]"

        self.measured = live_text(measured, WORDS, Size.HEADING)
        with self.beat(
            say(
                "width",
                "A typical slope is off by {error}, either way. That distance is "
                "the [[line|standard error]].",
                error=roughly(facts.standard_error),
            ),
            say("width_shown", "Arrows reach one standard error each way from the true slope."),
            answers=True,
            teaches="standard_error",
        ) as seconds:
            self.play(counter.vanish(), self.pile.width_bar.reveal(0.6 * seconds, linear))
            self.play(self.measured.appear(1.2))

    def narrow_the_pile(self) -> None:
        """More dots narrow it."""
        world, self.sample = self.world, self.world.dots(0)
        with self.beat(
            say(
                "more_rows",
                "More dots steady the line. With {count}, four times as many, the standard error "
                "halves.",
                count=MORE_ROWS * self.view.stats.count,
            ),
            say("more_rows_shown", "The dots multiply, and the fan and the pile narrow."),
        ) as seconds:
            self.play(self.sample.appear())
            self.play(world.multiplied.to(1.0, 0.8 * seconds))

    def estimate_the_width(self) -> None:
        """The real dots alone give an estimate of the standard error."""
        world, gaps = self.world, self.opening.gaps
        ours = self.plot.dots, self.opening.line, self.our_slope
        invented = world.band, world.true_line, self.invented, self.truth
        with self.beat(
            say(
                "one_sample",
                "In real life, we estimate the standard error from our {count} dots' "
                "[[gap|scatter]]. Half the scatter would halve it.",
                count=self.view.stats.count,
            ),
            say("one_sample_shown", "Our own dots close in on our line, and the pile narrows."),
            id="estimate",
        ) as seconds:
            leaving = self.sample, world.fan, *invented
            self.play(vanish(*leaving, run_time=1), world.multiplied.to(0.0, 1.2))
            self.play(appear(*ours), gaps.reveal(0.15 * seconds))
            for scatter, dots in ((0.5, self.facts.half_scattered), (1.0, self.view.points)):
                self.play(world.scatter.to(scatter, 2.4), self.plot.rows.to(dots, 2.4))
        self.play(vanish(gaps, self.measured, *ours, self.pile.width_bar, run_time=0.3))
        self.play(appear(*invented, world.fan, run_time=0.3))

    def give_each_a_margin(self) -> None:
        """Twenty margins of one standard error often miss. Widened, all but one catch."""
        facts, pile, count = self.facts, self.pile, len(self.facts.with_intervals)

        def tally() -> str:
            caught = facts.caught_within(pile.reach.value)
            return say("tally", "{caught} of {count} catch it", caught=caught, count=count)

        def margin() -> str:
            reach = self.view.digits.of_size(facts.interval.t)(pile.reach.value)
            return say("reach", "each way: {reach} × its standard error", reach=reach)

        self.tally = live_text(tally, WORDS, Size.HEADING), live_text(margin, MARGIN, Size.TEXT)
        with self.beat(
            say(
                "one_error",
                "Let {count} invented slopes each reach out by their own estimate. "
                "Only {caught} catch the true slope.",
                count=count,
                caught=facts.caught_within(Fraction(1)),
            ),
            say("one_error_shown", "Slopes leave the pile and grow bars. Those that miss are red."),
        ) as seconds:
            self.play(pile.lined_up.to(1.0, 0.25 * seconds))
            self.play(pile.opened.to(1.0, 0.5 * seconds, linear), self.tally[1].appear())
            self.play(self.tally[0].appear())
        with self.beat(
            say(
                "widened",
                "Widen them to {t} standard errors, and {caught} in {count} catch it. These are "
                "{percent}% confidence intervals.",
                t=roughly(facts.interval.t),
                caught=facts.caught_within(facts.interval.t),
                count=count,
                percent=CONFIDENCE_PERCENT,
            ),
            say("catches_shown", "Bars that cross the true slope turn green. One misses, in red."),
            id="catches",
            teaches="confidence_interval",
        ) as seconds:
            self.play(pile.reach.to(facts.interval.t, 0.75 * seconds))

    def return_to_our_rows(self) -> None:
        """Clears the invented world, and says if the real dots are unlike it."""
        facts, world, pattern = self.facts, self.world, self.facts.diagnosis.pattern
        invented = world.band, world.true_line, world.fan, self.invented
        self.play(vanish(*invented, self.pile, *self.tally, self.truth, self.axis))
        self.play(appear(self.plot.dots, self.opening.line, run_time=0.4))
        doubts = DOUBTS | {Pattern.YES_OR_NO: yes_or_no(self.view.names.y.name)}
        if doubt := doubts.get(pattern):
            found = finding(self.plot, facts.line, pattern, facts.suspect)
            with self.beat(doubt, id="doubt") as seconds:
                self.play(found.reveal(0.7 * seconds))
            self.play(found.vanish())

    def read_our_interval(self) -> None:
        """The line swings through the interval, and reaches level or stops short of it."""
        facts, axis, interval = self.facts, self.axis, self.facts.interval
        # The end that is nearer to 0 comes last.
        near, far = sorted((interval.low, interval.high), key=abs)
        swept, through = Knob((interval.centre,) * 2), self.view.cost.through_mean
        low, high = facts.write(interval.low), facts.write(interval.high)
        name = say("interval_name", "{percent}% confidence interval", percent=CONFIDENCE_PERCENT)
        t = self.view.digits.of_size(interval.t)(interval.t)
        error = facts.write_error(facts.standard_error)
        working = f"{facts.write(interval.centre)} ± {t} × {error}"
        with self.beat(
            say(
                "ours",
                "Our own interval runs from about {low} to {high}. "
                "The real slope could be any of these.",
                low=low,
                high=high,
            ),
            say("ours_shown", "Our line swings through every slope of its interval."),
        ):
            self.add(swept_wedge(self.plot, swept), self.plot.ghost(facts.line))
            self.play(
                axis.appear(),
                axis.interval(interval.low, interval.high, (low, high)).reveal(1.5),
                axis.bead(self.guess, axis.own_level).reveal(),
                Paragraph(name, MARGIN, colour="line").appear(),
                Formula(working, WORDS, Size.HEADING).appear(),
            )
            self.play(self.guess.move_to(through(far), 1.8), swept.to((interval.centre, far), 1.8))
            self.play(self.guess.move_to(through(interval.centre), 1))
            self.play(self.guess.move_to(through(near), 1.8), swept.to((near, far), 1.8))
        level = axis.mark(Fraction(0), say("no_slope", "slope 0"), "text", 0.8, axis.label_band)
        with self.beat(
            self.verdict(),
            say("verdict_shown", "A level line is drawn, and 0 is marked beside the interval."),
            id="verdict",
        ):
            if facts.sign is SlopeSign.HOLDS_ZERO:
                self.play(self.guess.move_to(through(interval.centre), 1.5), level.reveal(1.5))
                self.play(self.guess.move_to(self.view.cost.flat_line, 3))
            else:
                self.play(axis.ends.to(facts.ends_with_zero, 2))
                self.play(level.reveal(2), level_line(self.plot).reveal(2))

    def verdict(self) -> str:
        """What the interval says of the trend."""
        names = self.view.names
        if self.facts.sign is SlopeSign.HOLDS_ZERO:
            return say(
                "unproven",
                "Even slope 0, a level line, is inside. So these {count} dots alone "
                "cannot prove a trend.",
                count=self.view.stats.count,
            )
        if self.facts.sign is SlopeSign.POSITIVE:
            return say(
                "positive",
                "That is all above 0: good evidence that {y_name} rises with {x_name}.",
                x_name=names.x.name,
                y_name=names.y.name,
            )
        return say(
            "negative",
            "That is all below 0: good evidence that {y_name} falls as {x_name} rises.",
            x_name=names.x.name,
            y_name=names.y.name,
        )
