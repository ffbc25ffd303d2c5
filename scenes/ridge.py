"""The script of Ridge."""

from fractions import Fraction
from functools import partial

from costbowl.core.facts.ridge import SET_SIZE, RidgeFacts, Trial
from costbowl.core.maths.line import Line
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import eq_to, written
from costbowl.core.text.wording import roughly
from costbowl.scenes.base.stage import GUTTER, ROW, STAGE, TEXT_ROW, Size, sides
from costbowl.scenes.drawings import ridge as drawings
from costbowl.scenes.engine.figure import Figure, appear, vanish
from costbowl.scenes.engine.knob import Knob, linear
from costbowl.scenes.engine.pen import LEFT
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.sequences.plot_clip import PlotClip
from costbowl.scenes.parts.text.formula import Formula
from costbowl.scenes.parts.text.paragraph import Paragraph
from costbowl.scenes.parts.text.readout import live_text

say = messages(
    "Ridge",
    before='the typical miss with no penalty, after "about" if it is rounded',
    miss="a typical miss with its sign of equality",
    number="which set of dots it is",
    strength="the best penalty's strength, with its sign of equality",
    low="the least slope",
    high="the greatest slope",
    after="the same with the best penalty",
)

PLOT_SIDE, RIGHT = sides(0.48, gap=2 * GUTTER)
GAUGE, PLOT = PLOT_SIDE.split_top(TEXT_ROW)
RULE, SLIDER, BELOW_RULE = RIGHT.split_top(ROW, 1.3 * ROW)
HALVES = STAGE.columns(2, 2 * GUTTER)
SLOPE = f"[[slope|{say('slope', 'slope')}]]"
PENALTY = f"[[rate|{say('penalty_name', 'penalty')}]]"
STRENGTH = say("strength", "strength @lambda")
BEST = Trial.BEST_STOP


class Ridge(PlotClip[RidgeFacts]):
    """Lines fitted to a few rows swing wildly. A penalty on the slope steadies them."""

    def construct(self) -> None:
        """Plays the clip."""
        self.trial = self.facts.trial
        # Where the penalty is, among the trial's stops.
        self.position = Knob(0.0)
        self.fit_a_few_rows()
        self.charge_for_steepness()
        self.name_the_method()
        self.test_on_unseen_dots()
        self.overdo_it()
        if self.facts.is_made_up:
            self.return_to_our_dots()
        self.make_the_point()

    def fit_a_few_rows(self) -> None:
        """The puzzle, the fan of plain lines, and the viewer's guess."""
        facts, trial = self.facts, self.trial
        self.set_stage(facts.view, facts.view.cost.bottom, PLOT)
        self.opening.show()
        if facts.is_made_up:
            own = self.plot
            self.set_stage(trial.view, trial.view.cost.bottom, PLOT)
            with self.beat(
                say(
                    "made_up",
                    "To see a best line mislead, we make up some noisy dots.",
                ),
                say("made_up_shown", "A dozen noisy dots take the place of ours."),
            ) as seconds:
                self.play(vanish(own, own.dots, run_time=0.4 * seconds))
                self.play(self.plot.appear(), self.plot.dots.reveal(0.5 * seconds))
        kept: list[Figure] = []
        plot, shown = self.plot, Knob(trial.steep_set.dots)
        self.picked, self.line = (
            drawings.picked(plot, lambda: shown.value),
            plot.line(self.guess, "slope"),
        )

        def fit(number: int, seconds: float) -> None:
            rows, slot = trial.contrasting_sets[number - 1], BELOW_RULE.rows(6)[number]
            self.line.visibility.value, shown.value = 0, rows.dots
            self.guess.place(rows.line())
            slope = self.view.digits.w.eq(rows.line().w)
            words = say("set_slope", "set {number}: slope {w}", number=number, w=slope)
            kept.extend([Paragraph(words, slot, Size.HEADING), plot.ghost(rows.line(), "slope")])
            self.play(self.picked.reveal(0.4 * seconds))
            self.play(self.line.reveal(0.6 * seconds), kept[-2].appear())
            self.add(kept[-1])

        with self.beat(
            say(
                "few",
                "Suppose we had only {count} of these dots. Could we trust their best line to "
                "predict {y_name}?",
                y_name=self.view.names.y.name,
                count=SET_SIZE,
            ),
            say("few_shown", "A few dots light up and get a line."),
        ) as seconds:
            fit(1, 0.8 * seconds)
        self.fan = drawings.fan(plot, trial, self.position)
        with self.beat(
            say(
                "wild",
                "Try many sets of {count}. Each line is the best fit to its own dots, yet "
                "[[warning|some are wild]].",
                count=SET_SIZE,
            ),
            say("wild_shown", "A wide fan of lines grows, one for each set."),
        ) as seconds:
            fit(2, 0.24 * seconds)
            fit(3, 0.24 * seconds)
            self.play(vanish(self.line, self.picked), self.fan.reveal(0.44 * seconds, linear))
        best_fits, flatter = (
            say("best_fits", "These best fits"),
            say("flatter", "Flatter lines that fit worse"),
        )
        helps = trial.typical_miss(trial.best_penalty) < trial.typical_miss(Fraction(0))
        self.ask(
            say("guess", "Which lines would predict the other dots better?"),
            (best_fits, flatter),
            flatter if helps else best_fits,
        )
        shown.value = trial.steep_set.dots
        self.play(vanish(*kept, run_time=0.3))

    def charge_for_steepness(self) -> None:
        """One steep line pays a penalty, and settles where its total is least."""
        rows, penalty, guess = self.trial.steep_set, self.trial.best_penalty, self.guess
        names = say("errors", "squared errors"), PENALTY, say("total", "total")
        self.bars, self.least = drawings.cost_bars(
            self.trial, self.position, guess, names, BELOW_RULE
        )
        errors, charged, total = self.bars
        self.line = self.plot.line(guess, drawings.WILD)
        self.steep = self.plot.ghost(rows.line(), drawings.WILD)
        self.own_errors = drawings.misses(self.plot, rows.dots, guess, 5)
        guess.place(rows.line())
        self.rule = Formula(f"{PENALTY} = @lambda × {SLOPE}²", RULE, Size.HEADING)
        self.gauge = drawings.slider(self.trial, self.position, SLIDER)
        eq, of_size = self.view.digits.eq, self.view.digits.of_size
        self.slope = live_text(lambda: f"{SLOPE} {eq(guess.line.w)}", GAUGE, Size.TEXT, LEFT)

        def working() -> str:
            strength = of_size(penalty)(self.trial.penalty_at(self.position.value))
            slope = f"[[slope|{of_size(guess.line.w)(guess.line.w)}]]"
            return f"[[rate|{strength}]] × " + (f"({slope})²" if guess.line.w < 0 else f"{slope}²")

        self.working = live_text(working, charged.below, Size.DETAIL, LEFT)
        with self.beat(
            say(
                "own_errors",
                "Take one wild line. It fits its own dots best: turn it, and its "
                "[[gap|squared errors]] grow.",
            ),
            say("own_errors_shown", "One steep line tilts and returns. A bar shows its errors."),
        ) as seconds:
            self.play(self.fan.vanish(0.8), self.plot.dots.dim_to(), self.picked.reveal())
            self.play(appear(self.line, self.slope, self.own_errors, errors))
            self.play(guess.move_to(rows.line(penalty), 0.4 * seconds))
            self.play(guess.move_to(rows.line(), 0.35 * seconds))
        with self.beat(
            say(
                "charge",
                "Now add a [[rate|penalty]] for being steep: the slope squared, times a strength "
                "that we choose, @lambda (lambda).",
            ),
            say(
                "charge_shown", "Bars show the line's squared errors, its penalty and their total."
            ),
        ) as seconds:
            self.position.value = BEST
            self.play(self.rule.reveal(0.25 * seconds), self.gauge.appear())
            self.play(self.working.appear(), charged.reveal(0.35 * seconds))
            self.play(total.reveal(0.25 * seconds))
        with self.beat(
            say(
                "settle",
                "Now flatten it. The penalty shrinks, but the errors grow. We stop where the "
                "total is least.",
            ),
            say(
                "settle_shown", "The line tilts to level and part of the way back. The bars follow."
            ),
        ):
            self.add(self.steep)
            self.play(guess.move_to(rows.cost.flat_line, 4.2))
            self.play(self.least.appear(), guess.move_to(rows.line(penalty), 2.4))

    def turn(self, stop: float, seconds: float, *followers: Knob[float]) -> None:
        """Turns the penalty to a stop. The steep set's line follows, and so do any other knobs."""
        trial, start = self.trial, self.position.value

        def line(share: float) -> Line:
            return trial.steep_set.line(trial.penalty_at(start + (stop - start) * share))

        knobs = (knob.to(stop, seconds) for knob in (self.position, *followers))
        self.play(self.guess.along(line, seconds), *knobs)

    def name_the_method(self) -> None:
        """Names the method, and turns its strength up and back."""
        with self.beat(
            say(
                "named",
                "This is ridge regression. The larger we make @lambda, the flatter the line.",
            ),
            say("named_shown", "The line flattens as a slider turns @lambda up."),
            teaches="ridge",
        ) as seconds:
            self.play(self.least.vanish())
            self.turn(BEST + 1, 0.6 * seconds)
            self.wait(0.15 * seconds)

    def test_on_unseen_dots(self) -> None:
        """The penalty helps the steep line, and then all the lines on average."""
        trial, plot = self.trial, self.plot
        names = (
            say("miss_plain", "this line's miss with no penalty"),
            say("miss_now", "its miss with the penalty"),
        )
        bars = drawings.miss_bars(trial, self.position, names, BELOW_RULE)
        others = [dot for dot in self.view.points if dot not in trial.steep_set.dots]
        unseen = drawings.misses(plot, others, self.guess, plot.gap_width)
        with self.beat(
            say(
                "unseen",
                "Why accept a worse fit? Test the line on the dots it never saw. With a penalty, "
                "it misses them by less.",
            ),
            say("unseen_shown", "The gaps to the other dots shrink as the line flattens."),
        ) as seconds:
            self.play(vanish(self.own_errors, self.working, *self.bars), plot.dots.dim_to(1))
            self.turn(0, 0.8)
            self.play(unseen.reveal(0.25 * seconds), bars[0].reveal(0.25 * seconds))
            self.play(bars[1].appear(0.3))
            self.turn(BEST, 0.45 * seconds)
        self.play(vanish(unseen, self.slope, self.line, self.picked, self.steep, *bars))
        self.position.value = 0
        names = (
            say("strength_axis", "strength @lambda (not to scale)"),
            say("miss_axis", "all lines' typical miss on unseen dots"),
        )
        self.chart = chart = drawings.MissChart(trial, self.position, names, BELOW_RULE)
        before, after = (
            roughly(trial.typical_miss(penalty), digits=trial.digits_of_a_miss)
            for penalty in (Fraction(0), trial.best_penalty)
        )
        with self.beat(
            say(
                "calms",
                "Give every line the penalty. The [[warning|wild ones]] calm down, and the "
                "typical miss of all falls from {before} to {after}.",
                before=before,
                after=after,
            ),
            say("calms_shown", "The fan closes, while a chart of the miss against @lambda dips."),
            answers=True,
        ) as seconds:
            self.play(appear(self.fan, chart, chart.curve, run_time=1))
            self.turn(BEST, 0.75 * seconds, chart.reached)

    def overdo_it(self) -> None:
        """Too strong a penalty levels every line."""
        with self.beat(
            say(
                "too_far",
                "But turn @lambda too far, and every line goes flat and ignores the trend. The "
                "miss grows again.",
            ),
            say("too_far_shown", "The lines go level, and the chart climbs."),
        ) as seconds:
            self.turn(len(self.trial.stops) - 1, 0.85 * seconds, self.chart.reached)
        with self.beat(
            say(
                "choose",
                "So we choose the @lambda that misses unseen dots least: @lambda {strength}.",
                strength=f"= {written(self.trial.best_penalty)}",
            ),
            say("choose_shown", "The slider goes back to the lowest point of the chart."),
        ) as seconds:
            self.turn(BEST, 0.75 * seconds)
        self.play(vanish(self.fan, self.chart, self.chart.curve, self.gauge, self.rule))
        self.shown: list[Figure] = [self.plot, self.plot.dots]

    def return_to_our_dots(self) -> None:
        """After a trial on made-up dots, charts the slope of the lesson's own against λ."""
        facts, penalty = self.facts, Knob(Fraction(0))
        self.play(vanish(*self.shown))
        self.set_stage(facts.view, facts.view.cost.bottom, PLOT)
        self.play(appear(self.plot, self.plot.dots))
        guess, line, stats = self.guess, self.opening.line, facts.view.stats
        guess.place(facts.view.cost.bottom)
        self.shown = [self.plot, self.plot.dots, line]
        if not stats.sxy:
            self.leave_a_flat_line()
            return

        def turn(to: Fraction, seconds: float) -> None:
            self.play(
                penalty.to(to, seconds), guess.along(lambda _: facts.line(penalty.value), seconds)
            )

        chart = drawings.SlopeChart(facts, penalty, (STRENGTH, SLOPE), BELOW_RULE)
        gauge = live_text(lambda: f"{STRENGTH} {eq_to(penalty.value, 3)}", SLIDER, Size.HEADING)
        plain = self.plot.ghost(guess.line)
        self.shown += [chart, chart.curve, gauge, plain]
        with self.beat(
            say(
                "shrinks",
                "On our own {count} dots, too, a larger @lambda flattens the line.",
                count=stats.count,
            ),
            say("shrinks_shown", "The line pivots toward level, beside a chart of its slope."),
        ) as seconds:
            self.play(appear(line, plain, chart, chart.curve, gauge))
            turn(facts.penalties[0], 0.25 * seconds)
            turn(chart.most, 0.6 * seconds)

    def leave_a_flat_line(self) -> None:
        """Our own rows have no slope to shrink: they tie, or their line is level already."""
        facts = self.facts
        if facts.view.stats.sxx:
            with self.beat(
                say("flat", "Our own line is flat already, so it pays no penalty, and stays put.")
            ) as seconds:
                self.play(self.opening.line.reveal(0.7 * seconds))
            return
        with self.beat(
            say(
                "tie_broken",
                "Our own dots share one @x, so all slopes tie. Any penalty picks the flat line.",
            ),
            say("tie_broken_shown", "The line pivots on the mean, and comes to rest level."),
        ):
            self.play(self.opening.line.appear())
            self.visit(*facts.ties, facts.view.cost.flat_line, run_time=1.6)

    def make_the_point(self) -> None:
        """The plain fan beside the ridge fan."""
        trial, position = self.trial, Knob(0.0)
        figures: list[Figure] = []
        misses = [trial.typical_miss(penalty) for penalty in (Fraction(0), trial.best_penalty)]
        plain, ridged = map(trial.view.digits.eq, misses)
        headings = [
            Paragraph(words, slot.split_top(TEXT_ROW)[0])
            for words, slot in (
                (say("plain", "no penalty: typical miss {miss}", miss=plain), HALVES[0]),
                (say("ridged", "ridge: typical miss {miss}", miss=ridged), HALVES[1]),
            )
        ]

        def slopes(knob: Knob[float]) -> str:
            ends = trial.slope_range(trial.penalty_at(knob.value))
            low, high = map(trial.view.digits.of_size(max(map(abs, ends))), ends)
            return say("slopes", "[[slope|slopes from {low} to {high}]]", low=low, high=high)

        for slot, knob in zip(HALVES, (Knob(0.0), position), strict=True):
            _, below_heading, body = slot.split_top(TEXT_ROW, TEXT_ROW)
            plot = DataPlot(trial.view, body)
            figures += [plot, plot.dots, drawings.fan(plot, trial, knob)]
            figures.append(live_text(partial(slopes, knob), below_heading, Size.TEXT))
        self.play(vanish(*self.shown))
        with self.beat(
            say(
                "steadier_lines",
                "With few, noisy dots, ridge gives up a little fit for steadier lines, which can "
                "predict new dots better.",
            ),
            say(
                "steadier_lines_shown",
                "The fan of ridge lines closes, beside the wide fan of best fits.",
            ),
        ) as seconds:
            self.play(appear(*figures, headings[0]))
            self.play(position.to(BEST, 0.6 * seconds))
            self.play(headings[1].appear())
