"""The script of SlopeUncertainty."""

from fractions import Fraction

from costbowl.core.facts.slope_uncertainty import SlopeUncertaintyFacts
from costbowl.core.maths.statistics.inference import CONFIDENCE_PERCENT, SlopeSign
from costbowl.core.maths.statistics.patterns import ResidualPattern as Pattern
from costbowl.core.text.findings import yes_or_no
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import equals_sign, written
from costbowl.core.text.wording import roughly
from costbowl.scenes.base.stage import GUTTER, NOTE_ROW, TEXT_ROW, Size, sides
from costbowl.scenes.drawings.slope_uncertainty.slope_axis import Pile, SlopeAxis
from costbowl.scenes.drawings.slope_uncertainty.world import (
    MORE_ROWS,
    TRUTH,
    World,
    distances_from_the_mean,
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
    caught="how many of the intervals hold the true slope",
    percent="the interval's confidence, such as 95",
    low="the interval's lower end",
    high="the interval's upper end",
)

PLOT_SIDE, RIGHT = sides(0.47, gap=2 * GUTTER)
HEADING, PLOT = PLOT_SIDE.split_top(TEXT_ROW)
ABOVE_AXIS, AXIS = RIGHT.split_top(2.4 * TEXT_ROW)
NAME, FORMULA, _ = RIGHT.split_top(NOTE_ROW + GUTTER / 3, 2.1 * TEXT_ROW)
_, WORDS = ABOVE_AXIS.split_bottom(1.4 * TEXT_ROW)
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
        "doubt_lone", "Here one far dot all but sets the slope, so do not rely on our interval."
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
        """The puzzle, and the viewer's guess."""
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
                "Our line for {y_name} has a slope of {slope}. But we only measured {count} rows.",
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
        little, very = (
            say("little", "A little different"),
            say("very", "Very different"),
        )
        self.ask(
            say("guess", "What slope might {count} other rows give?", count=count),
            (say("same", "The same"), little, very),
            very if facts.varies_much else little,
        )
        self.passing = [step, *labels, working, self.plot.dots, self.opening.line]

    def invent_a_world(self) -> None:
        """Our line becomes a true one, with chance scatter about it."""
        world = self.world
        self.invented = self.head(say("invented", "an invented world, and its true line"), TRUTH)
        self.truth = self.axis.mark(self.facts.line.w, say("true_slope", "true slope"))
        with self.beat(
            say(
                "world",
                "To find out, let's invent a world like ours, where we know the true line.",
            ),
            say("world_shown", "The line turns dashed, in a soft band. Its slope is marked."),
        ):
            self.play(vanish(*self.passing, run_time=1), world.true_line.appear(1))
            self.play(self.invented.appear(), world.band.reveal(2))
            self.play(self.axis.appear(), self.truth.reveal(2))
        self.add(world.fan, self.pile)

    def draw_two_samples(self) -> None:
        """One slope comes out too high, and the next too low."""
        captions = (
            say(
                "too_high",
                "Draw {count} new dots from that world, and fit a line. Its slope comes out too "
                "high.",
                count=self.view.stats.count,
            ),
            say("too_low", "Draw again. This time, by pure chance, the slope is too low."),
        )
        shows = say("sample_shown", "New dots get a line, whose slope drops onto a number line.")
        drawn: list[Figure] = []
        write = self.facts.write
        for sample, caption in enumerate(captions):
            fitted = self.facts.line_of(self.facts.samples[sample])
            words = say("its_slope", "this sample's slope {equals}", equals=write.eq(fitted.w))
            with self.beat(caption, shows) as seconds:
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
        very = say(
            "pile_wide",
            "Keep drawing. The slopes pile up round the true one, and some are very different.",
        )
        little = say(
            "pile_narrow",
            "Keep drawing. The slopes pile up round the true one, each a little different.",
        )

        def counted() -> str:
            return say("counted", "{count} samples", count=int(world.fitted.value))

        counter = live_text(counted, WORDS, Size.HEADING)
        with self.beat(
            very if facts.varies_much else little,
            say("pile_shown", "A fan of lines grows, and their slopes pile up in a bell."),
            id="pile",
            answers=True,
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
                "A typical slope is off by {error}. This measure of the pile's width is called the "
                "[[line|standard error]].",
                error=roughly(facts.standard_error),
            ),
            say("width_shown", "Arrows reach one standard error each way from the true slope."),
            teaches="standard_error",
        ) as seconds:
            self.play(counter.vanish(), self.pile.width_bar.reveal(0.6 * seconds, linear))
            self.play(self.measured.appear(1.2))

    def narrow_the_pile(self) -> None:
        """Less scatter narrows it, and so do more rows."""
        world, self.sample = self.world, self.world.dots(0)
        with self.beat(
            say("less_scatter", "With half the scatter, the pile is half as wide."),
            say("less_scatter_shown", "The band, the fan and the pile narrow together."),
        ):
            self.play(self.sample.appear())
            self.play(world.scatter.to(0.5, 3))
        with self.beat(
            say(
                "more_rows",
                "Put the scatter back. With {count} rows, four times as many, the width halves "
                "too.",
                count=MORE_ROWS * self.view.stats.count,
            ),
            say("more_rows_shown", "The dots multiply, and the fan and the pile narrow again."),
        ):
            self.play(world.scatter.to(1.0, 1.8))
            self.play(world.multiplied.to(1.0, 3.5))

    def estimate_the_width(self) -> None:
        """The standard error's formula, from the real rows alone."""
        facts, world, plot = self.facts, self.world, self.plot
        size, spread = facts.working
        values = facts.residual_sd, self.view.stats.sxx
        scatter, of_x = say("scatter", "scatter"), say("spread", "spread of @x")
        rule = f"= ([[gap|{scatter}]]) / sqrt([[spread|{of_x}]])"
        relation = equals_sign(size.is_exact(values[0]) and spread.is_exact(values[1]))
        sums = f"([[gap|{size(values[0])}]]) / sqrt([[spread|{spread(values[1])}]])"
        result = facts.write_error.eq(facts.standard_error)
        name = Paragraph(STANDARD_ERROR, NAME, colour="line")
        working = Formula(f"${rule} {relation} {sums} {result}$", FORMULA, Size.HEADING)
        rungs, gaps = distances_from_the_mean(plot), self.opening.gaps
        ours = plot.dots, self.opening.line, self.our_slope
        invented = world.band, world.true_line, self.invented, self.truth
        with self.beat(
            say(
                "estimate",
                "In real life we get one sample. We estimate that width from its "
                "[[gap|scatter]] and its [[spread|spread]] in {x_name}.",
                x_name=self.view.names.x.name,
            ),
            say(
                "estimate_shown",
                "The standard error is the scatter @RSE, over the root of Σ(@x − @xbar)².",
            ),
        ):
            leaving = self.sample, world.fan, self.measured, *invented
            self.play(vanish(*leaving, run_time=1), world.multiplied.to(0.0, 1.2))
            self.play(appear(*ours, name))
            self.play(gaps.reveal(2), working.reveal(2.5))
            self.play(rungs.reveal(2.2))
        self.play(vanish(rungs, gaps, name, working, *ours, self.pile.width_bar, run_time=0.3))
        self.play(appear(*invented, world.fan, run_time=0.3))

    def give_each_a_margin(self) -> None:
        """Twenty intervals, of which one misses."""
        facts, pile, count = self.facts, self.pile, len(self.facts.with_intervals)
        with self.beat(
            say(
                "margin",
                "Now give {count} invented slopes a margin: {t} of their own standard errors, "
                "each way.",
                count=count,
                t=roughly(facts.interval.t),
            ),
            say("margin_shown", "Some slopes leave the pile, and each grows a bar to both sides."),
        ) as seconds:
            self.play(pile.lined_up.to(1.0, 0.35 * seconds))
            self.play(pile.opened.to(1.0, 0.6 * seconds, linear))

        def tally() -> str:
            caught, checked = pile.tally
            return say("tally", "{caught} of {count} catch it", caught=caught, count=checked)

        self.tally = live_text(tally, WORDS, Size.HEADING)
        with self.beat(
            say(
                "catches",
                "That catches the true slope {caught} times in {count}. Such a range is called a "
                "{percent}% confidence interval.",
                caught=facts.caught,
                count=count,
                percent=CONFIDENCE_PERCENT,
            ),
            say("catches_shown", "Bars that cross the true slope turn green. One misses, in red."),
            teaches="confidence_interval",
        ) as seconds:
            self.play(self.tally.appear(), pile.checked.to(count, 0.75 * seconds, linear))

    def return_to_our_rows(self) -> None:
        """Clears the invented world, and says if the real dots are unlike it."""
        facts, world, pattern = self.facts, self.world, self.facts.diagnosis.pattern
        invented = world.band, world.true_line, world.fan, self.invented
        self.play(vanish(*invented, self.pile, self.tally, self.truth, self.axis))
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
        with self.beat(
            say(
                "ours",
                "Our own interval runs from about {low} to {high}. "
                "The true slope could be any of these.",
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
                Paragraph(name, WORDS, Size.HEADING, colour="line").appear(),
            )
            self.play(self.guess.move_to(through(far), 1.8), swept.to((interval.centre, far), 1.8))
            self.play(self.guess.move_to(through(interval.centre), 1))
            self.play(self.guess.move_to(through(near), 1.8), swept.to((near, far), 1.8))
        level = axis.mark(Fraction(0), say("level", "0: a level line"), "text", 0.8)
        with self.beat(
            self.verdict(),
            say("verdict_shown", "A level line is drawn, and 0 is marked beside the interval."),
            id="verdict",
        ):
            if facts.sign is SlopeSign.HOLDS_ZERO:
                self.play(level.reveal(1.5))
                self.play(self.guess.move_to(self.view.cost.flat_line, 2))
            else:
                self.play(axis.ends.to(facts.ends_with_zero, 2))
                self.play(level.reveal(2), level_line(self.plot).reveal(2))

    def verdict(self) -> str:
        """What the interval says of the trend."""
        names = self.view.names
        if self.facts.sign is SlopeSign.HOLDS_ZERO:
            return say(
                "unproven",
                "The interval includes 0, a level line. So these {count} rows alone cannot prove "
                "a trend.",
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
