"""Overfitting: the curve that fits its own dots best need not predict new dots best."""

from collections.abc import Iterable

from manim import Animation

from costbowl.core.facts.overfitting import MoreRows, OverfittingFacts
from costbowl.core.text.messages import messages
from costbowl.core.text.wording import roughly
from costbowl.scenes.base.clip import Clip
from costbowl.scenes.base.stage import GUTTER, ROW, TEXT_ROW, sides
from costbowl.scenes.drawings import overfitting as drawings
from costbowl.scenes.engine.figure import Figure, appear, vanish
from costbowl.scenes.engine.knob import Knob, linear
from costbowl.scenes.parts.charts.plot import DataPlot

say = messages(
    "Overfitting",
    degree="a curve's degree, such as 3",
    times="how many times larger, such as 10",
    simpler="a lower degree that does almost as well",
)

LEFT_HALF, RIGHT_HALF = sides(0.5, gap=2 * GUTTER)
HEADING, PLOT = LEFT_HALF.split_top(ROW)
RIVAL_HEADING, RIVAL = RIGHT_HALF._replace(top=LEFT_HALF.top).split_top(ROW)
TRAINING_ROW, TEST_ROW, _, CHART = RIGHT_HALF.split_top(TEXT_ROW, TEXT_ROW, GUTTER / 2)
# The degree at which the idea of a degree is first named.
_FIRST_BENDS = 3


class Overfitting(Clip[OverfittingFacts]):
    """Higher degrees fit the training dots ever better. Unseen dots say which predicts best."""

    def construct(self) -> None:
        """Plays the clip."""
        self.set_stage()
        self.pose_the_puzzle()
        self.raise_the_degree()
        if self.validation.leaves_one_out:
            self.hide_one()
        else:
            self.bring_back_the_rest()
        if self.validation.overfits:
            self.compare_with_a_simpler_curve()
            self.name_overfitting()
        if self.validation.leaves_one_out:
            self.leave_out_each()
        else:
            self.test_every_degree()
        self.give_the_verdict()
        if more := self.facts.more:
            self.add_more_rows(more)
        self.make_the_point()

    def set_stage(self) -> None:
        """Makes the plot, and what takes turns beside it: the chart, and a rival curve's plot."""
        facts, validation = self.facts, self.facts.validation
        self.validation, self.magnified = validation, Knob(1.0)
        self.plot = drawings.ValidationPlot(facts, PLOT, self.magnified)
        self.rival = drawings.ValidationPlot(facts, RIVAL, self.magnified)
        self.rival.share_y_name()
        degree, top = self.plot.degree, validation.top_degree
        self.heading = drawings.Heading(degree, top, HEADING)
        self.rival_heading = drawings.Heading(self.rival.degree, top, RIVAL_HEADING)
        self.chart = chart = drawings.DegreeChart(facts, degree, CHART)
        training = drawings.TRAINING_NAME, drawings.TRAINING, validation.training_errors
        test = drawings.TEST_NAME, drawings.TEST, validation.test_errors
        self.training_readout = drawings.error_readout(facts, *training, degree, TRAINING_ROW)
        self.training_chart = [chart, chart.cursor, chart.training]
        self.test_chart = [chart.test, drawings.error_readout(facts, *test, degree, TEST_ROW)]
        self.worst = self.plot.ring(lambda: facts.view.points[facts.worst_missed])
        self.beside: list[Figure] = []

    def clear_beside(self) -> Animation:
        """Fades out whatever is beside the plot."""
        gone, self.beside = self.beside, []
        return vanish(*gone)

    def show_beside(self, *figures: Figure) -> Animation:
        """Fades these in beside the plot."""
        self.beside += figures
        return appear(*figures)

    def test_of(self, plot: drawings.ValidationPlot) -> list[Figure]:
        """What shows a curve's test on its plot."""
        if self.validation.leaves_one_out:
            return [plot.hidden_dot]
        return [plot.test_dots, plot.test_misses]

    def show_rival(self) -> Animation:
        """Opens a second plot of the same training dots, with the highest degree's curve."""
        rival = self.rival
        rival.show_fit(self.facts.shown_split, self.validation.top_tested)
        rival.missed.value = 1
        dots = rival.dots if self.validation.leaves_one_out else rival.training_dots
        return self.show_beside(rival, dots, rival.curve, self.rival_heading)

    def simplify_rival(self, run_time: float) -> None:
        """Turns the second plot's curve into the best degree's, and scores it."""
        facts, best = self.facts, self.validation.best_degree
        self.play(self.rival.refit(facts.shown_split, best, run_time))
        self.play(self.rival_heading.tell(drawings.score(facts, best)))
        self.beside.append(self.rival_heading.note)

    def step_through(self, degrees: Iterable[int], traced: Knob[float], seconds: float) -> None:
        """Visits each degree in turn, and traces an error on the chart."""
        degrees = list(degrees)
        for degree in degrees:
            step = seconds / len(degrees)
            self.play(self.plot.refit(self.validation.fit, degree, step), traced.to(degree, step))

    def pose_the_puzzle(self) -> None:
        """The dots, those that we fit, and their best line."""
        facts, plot = self.facts, self.plot
        if facts.own_view:
            own = DataPlot(facts.own_view, PLOT)
            self.add(own, own.dots)
            with self.beat(
                say(
                    "made_up",
                    "How closely should a curve follow the dots? Ours cannot tell us, "
                    "so we make some up.",
                ),
                say("made_up_shown", "Noisy dots along a gentle curve take the place of ours."),
            ) as seconds:
                self.play(vanish(own, own.dots, run_time=0.4 * seconds))
                self.play(plot.appear(), plot.dots.reveal(0.45 * seconds))
        else:
            self.add(plot, plot.dots)
            with self.beat(
                say(
                    "puzzle",
                    "To predict {y_name}, how closely should a curve follow these dots?",
                    y_name=facts.view.names.y.name,
                ),
                say("puzzle_shown", "A straight line is drawn across the dots."),
            ) as seconds:
                if self.validation.leaves_one_out:
                    self.play(plot.curve.reveal(0.45 * seconds))
                    self.play(plot.training_misses.reveal(0.4 * seconds))
                else:
                    self.play(plot.curve.reveal(0.35 * seconds))
                    self.play(plot.refit(self.validation.fit, _FIRST_BENDS, 0.5 * seconds))
        if self.validation.leaves_one_out:
            return
        with self.beat(
            say(
                "split",
                "We fit just {count} of them, starting with a line, and hide the rest for later.",
                count=len(self.validation.fit.training),
            ),
            say("split_shown", "Most dots fade away. A line is fitted to those that stay."),
        ) as seconds:
            self.play(plot.dots.vanish(0.35 * seconds), plot.training_dots.reveal(0.35 * seconds))
            fit, step = self.validation.fit, 0.25 * seconds
            self.play(plot.curve.reveal(step) if facts.own_view else plot.refit(fit, 1, step))
            self.play(plot.training_misses.reveal(0.25 * seconds))

    def raise_the_degree(self) -> None:
        """The training error falls as the degree rises, and the viewer guesses."""
        chart, top = self.chart, self.validation.top_degree
        with self.beat(
            say(
                "degree",
                "Each extra power of @x lets the curve bend more. The highest power is its "
                "[[line|degree]].",
            ),
            say("degree_shown", "One power after another lights up, and the curve gains a bend."),
        ) as seconds:
            self.play(appear(self.heading, self.heading.powers))
            self.step_through(range(2, _FIRST_BENDS + 1), chart.trained, 0.75 * seconds)
        with self.beat(
            say(
                "training_falls",
                "The error on the dots that we fit, the [[gap|training error]], "
                "falls as the degree rises.",
            ),
            say("training_falls_shown", "A chart traces the training error, degree by degree."),
        ) as seconds:
            chart.trained.value = 1
            self.play(
                self.show_beside(*self.training_chart, self.training_readout),
                self.plot.refit(self.validation.fit, 1, 0.15 * seconds),
            )
            self.step_through(range(2, top), chart.trained, 0.75 * seconds)
        with self.beat(
            say("closest", "At degree {degree}, no curve could fit more closely.", degree=top)
            if self.validation.training_errors[top]
            else say(
                "hits_all", "At degree {degree}, it hits every dot. A perfect fit!", degree=top
            ),
            say("top_shown", "The curve runs from dot to dot."),
            id="top",
        ) as seconds:
            self.step_through([top], chart.trained, 0.7 * seconds)
        yes, no = say("yes", "Yes, closer is better"), say("no", "No, a simpler curve will")
        question = say("ask", "Will it also predict new dots best?")
        self.ask(question, [yes, no], no if self.validation.overfits else yes)

    def worst_miss(self) -> str:
        """The size of the highest degree's worst miss, in words."""
        miss = self.facts.miss(self.facts.worst_missed, self.validation.top_tested)
        return roughly(abs(miss), self.facts.view.names.y.change)

    def bring_back_the_rest(self) -> None:
        """The test with many rows: the hidden dots return."""
        facts, plot = self.facts, self.plot
        with self.beat(
            say(
                "unseen",
                "To find out, bring back the [[mean|hidden dots]]. Our curve never saw them.",
            ),
            say("unseen_shown", "The other dots return, in another colour."),
        ) as seconds:
            self.play(
                plot.test_dots.reveal(0.8 * seconds, linear),
                vanish(self.heading.powers, plot.training_misses),
            )
        with self.beat(
            say(
                "far_test_error",
                "It misses one by {y_change}, off the plot. "
                "The mean of its squared misses is the [[mean|test error]].",
                y_change=self.worst_miss(),
            )
            if facts.leaves_the_plot(facts.worst_missed)
            else say(
                "test_error", "The mean of its squared misses on them is the [[mean|test error]]."
            ),
            say("test_error_shown", "An upright error joins each of them to the curve."),
            id="test_error",
            teaches="test error",
        ) as seconds:
            self.play(plot.test_misses.reveal(0.6 * seconds))
            self.play(self.heading.tell(drawings.score(facts, self.validation.top_tested)))

    def hide_one(self) -> None:
        """The test with few rows: one dot is hidden from the fit, which then misses it."""
        facts, plot, top = self.facts, self.plot, self.validation.top_tested
        with self.beat(
            say(
                "hide_one",
                "To find out, we [[mean|hide one dot]]. "
                "The closest fit to the rest has degree {degree}.",
                degree=top,
            ),
            say("hide_one_shown", "One dot is hollowed out, and the curve lets go of it."),
        ) as seconds:
            self.play(
                plot.hidden_dot.reveal(0.25 * seconds),
                plot.training_misses.vanish(),
                self.clear_beside(),
            )
            self.play(plot.refit(facts.shown_split, top, 0.6 * seconds))
        miss = roughly(abs(facts.miss(facts.first_left_out, top)), facts.view.names.y.change)
        with self.beat(
            say("misses_it", "This curve misses the hidden dot by {y_change}.", y_change=miss),
            say("misses_it_shown", "An upright error joins the hidden dot to the curve."),
        ) as seconds:
            self.play(plot.missed.to(1, 0.6 * seconds), self.heading.powers.vanish())
            self.play(self.heading.tell(drawings.score(facts, top)))

    def compare_with_a_simpler_curve(self) -> None:
        """The answer: side by side, a lower degree misses by less."""
        with self.beat(
            say(
                "simpler",
                "Now try degree {degree} on the same dots. It fits less closely, "
                "yet it predicts better.",
                degree=self.validation.best_degree,
            ),
            say("simpler_shown", "In a second plot the curve grows simpler, and misses by less."),
            answers=True,
        ) as seconds:
            if self.beside:
                self.play(self.clear_beside())
            self.play(self.show_rival(), self.show_beside(*self.test_of(self.rival)))
            self.simplify_rival(0.55 * seconds)

    def name_overfitting(self) -> None:
        """The close fit is traced again, magnified if its bends are too small to see."""
        facts, plot, top = self.facts, self.plot, self.validation.top_tested
        if (times := facts.magnification) > 1:
            with self.beat(
                say(
                    "magnify",
                    "The two look alike, so let's stretch each gap from the simpler curve "
                    "{times} times.",
                    times=times,
                ),
                say("magnify_shown", "The dots spread out, and the close fit shows its bends."),
            ) as seconds:
                self.play(self.magnified.to(times, 0.8 * seconds))
        with self.beat(
            say(
                "chases_noise",
                "Degree {degree} bends to follow the noise in its own dots, so it misses new ones. "
                "That is [[warning|overfitting]].",
                degree=top,
            ),
            say("chasing_shown", "The close fit is traced again, from dot to dot."),
            id="overfitting",
            teaches="overfitting",
        ) as seconds:
            if self.validation.leaves_one_out:
                misses, miss_again = plot.missed.to(0, 0.4), plot.missed.to(1, 0.25 * seconds)
            else:
                misses, miss_again = plot.test_misses.vanish(), plot.test_misses.reveal(seconds / 4)
            self.play(plot.curve.vanish(), misses)
            self.play(plot.curve.reveal(0.5 * seconds, linear))
            self.play(miss_again)

    def start_from_the_line(self, run_time: float) -> None:
        """Clears the comparison, and goes back to degree 1."""
        cleared = [self.clear_beside()] if self.beside else []
        self.play(
            *cleared,
            self.heading.note.vanish(),
            self.magnified.to(1, run_time),
            self.plot.refit(self.facts.shown_split, 1, run_time),
        )

    def test_every_degree(self) -> None:
        """With many rows: the test error is traced over the training error."""
        with self.beat(
            say("each_degree", "To choose a degree, let's measure the test error of each one."),
            say("each_degree_shown", "The chart traces the test error, degree by degree."),
        ) as seconds:
            self.start_from_the_line(0.25 * seconds)
            self.play(
                self.show_beside(*self.training_chart, self.training_readout, *self.test_chart)
            )
            higher = range(2, self.validation.top_tested + 1)
            self.step_through(higher, self.chart.tested, max(0.6 * seconds, 0.75 * len(higher)))

    def leave_out_each(self) -> None:
        """With few rows: each dot is hidden from one fit, first for the line and then for all."""
        facts, plot, tests = self.facts, self.plot, self.validation.tests
        self.left_out = left_out = drawings.LeftOutMisses(facts, plot)
        with self.beat(
            say(
                "hide_in_turn",
                "One dot could be luck. So we hide each in turn, refit a line, "
                "and keep the piece by that dot.",
            ),
            say("hide_in_turn_shown", "Each refit leaves a stub of its line, and its miss."),
        ) as seconds:
            self.start_from_the_line(0.2 * seconds)
            self.add(left_out)
            step = max(0.7 * seconds / len(tests), 0.8)
            for row, split in enumerate(tests):
                plot.hidden.value, plot.missed.value = row, 0
                self.play(plot.refit(split, 1, step / 2))
                self.play(plot.missed.to(1, step / 2))
                left_out.done.value += (row,)
            self.play(vanish(plot.hidden_dot, plot.curve))
        top, soars = self.validation.top_tested, facts.leaves_the_plot(facts.worst_missed)
        with self.beat(
            say(
                "mean_of_misses",
                "The mean of these squared misses is the [[mean|test error]]. "
                "We measure it for each degree.",
            ),
            say("mean_of_misses_shown", "The misses change, and the chart traces the test error."),
            id="each_degree",
            teaches="test error",
        ) as seconds:
            # The training error is that of a fit to every dot, which none of these curves is.
            key = drawings.training_key(TRAINING_ROW)
            self.play(self.show_beside(*self.training_chart, key, *self.test_chart))
            self.wait(0.3 * seconds)
            higher = range(2, top + 1 - soars)
            self.step_through(higher, self.chart.tested, max(0.6 * seconds, 0.75 * len(higher)))
        if soars:
            with self.beat(
                say(
                    "soars",
                    "At degree {degree}, one miss is {y_change}, off the plot. "
                    "Its square drives the test error up.",
                    degree=top,
                    y_change=self.worst_miss(),
                ),
                say("soars_shown", "Misses off the plot end in arrows. The worst is ringed."),
            ) as seconds:
                self.step_through([top], self.chart.tested, 0.45 * seconds)
                self.play(self.heading.tell(drawings.worst_score(facts)), self.worst.reveal())

    def give_the_verdict(self) -> None:
        """The least test error is starred, and its curve is shown."""
        plot, validation = self.plot, self.validation
        with self.beat(
            self.verdict(),
            say("verdict_shown", "A star marks the least test error, and we see that degree."),
            id="verdict",
            answers=not validation.overfits,
            teaches="best degree",
        ) as seconds:
            self.play(vanish(self.heading.note, self.worst), self.chart.star.reveal(0.2 * seconds))
            self.beside.append(self.chart.star)
            # A look at the runner-up, or at the line, gives the winner something to beat.
            other = validation.simplest_good_degree if validation.overfits else 1
            degrees = dict.fromkeys([other, validation.best_degree])
            for degree in degrees:
                self.play(plot.refit(validation.fit, degree, 0.6 * seconds / len(degrees)))

    def verdict(self) -> str:
        """Which degree predicted best on this data."""
        best, simpler = self.validation.best_degree, self.validation.simplest_good_degree
        if not self.validation.overfits:
            return say(
                "top_wins",
                "Here the highest degree did predict best. When it does not, "
                "we call that overfitting.",
            )
        if simpler < best:
            return say(
                "narrow_win",
                "Degree {degree} has the lowest test error. Its small lead over "
                "degree {simpler} may be luck.",
                degree=best,
                simpler=simpler,
            )
        return say(
            "wins",
            "Degree {degree} has the lowest test error. Higher degrees fit more closely, "
            "yet predict worse.",
            degree=best,
        )

    def return_to_the_close_fit(self) -> None:
        """Clears the chart, and shows the highest degree's test again, beside a second plot."""
        facts, plot, top = self.facts, self.plot, self.validation.top_tested
        if self.validation.leaves_one_out:
            self.play(self.clear_beside(), self.left_out.vanish())
            plot.hidden.value = facts.first_left_out
            plot.show_fit(facts.shown_split, top)
            back = appear(plot.curve, plot.hidden_dot)
        else:
            self.play(self.clear_beside())
            back = plot.refit(facts.shown_split, top, 0.8)
        self.play(back, self.show_rival())
        self.play(self.heading.tell(drawings.score(facts, top)))

    def add_more_rows(self, more: MoreRows) -> None:
        """In the second plot, more training rows calm the highest degree."""
        rival, top = self.rival, self.validation.top_tested
        count, first = len(more.stages[-1].training), len(self.validation.fit.training)
        with self.beat(
            say(
                "suppose_more",
                "More data helps. Suppose we had {count} dots: "
                "degree {degree} could not chase each one.",
                count=count,
                degree=top,
            )
            if more.are_made_up
            else say(
                "more_to_fit",
                "More data helps. With {count} dots to fit, degree {degree} cannot chase each one.",
                count=count,
                degree=top,
            ),
            say("more_shown", "In a second plot more dots join the fit, and the curve calms down."),
            id="more",
        ) as seconds:
            self.return_to_the_close_fit()
            tests = [] if more.are_made_up else self.test_of(rival)
            self.play(self.show_beside(rival.arrivals, *tests))
            for stage in more.stages:
                step = 0.6 * seconds / len(more.stages)
                self.play(
                    rival.arrived.to(len(stage.training) - first, step, linear),
                    rival.refit(stage, top, step),
                )
            if tests:
                error = more.stages[-1].test_error(top)
                self.play(self.rival_heading.tell(drawings.written_test_error(self.facts, error)))
            self.wait(1)

    def make_the_point(self) -> None:
        """The closest fit and the best degree, side by side, each with its test."""
        facts, plot, rival, validation = self.facts, self.plot, self.rival, self.validation
        with self.beat(
            say(
                "point",
                "A close fit proves little: judge a curve on dots that it has not seen.",
            ),
            say("point_shown", "We see the curve that predicts best, and its misses."),
        ) as seconds:
            if not validation.overfits:
                for degree in (1, validation.best_degree):
                    self.play(plot.refit(validation.fit, degree, 0.4 * seconds))
                return
            if facts.more:
                self.play(
                    self.rival_heading.note.vanish(),
                    rival.arrived.to(0, 0.6, linear),
                    rival.refit(facts.shown_split, validation.top_tested, 0.6),
                )
            else:
                self.return_to_the_close_fit()
            if not facts.more or facts.more.are_made_up:
                self.play(self.show_beside(*self.test_of(rival)))
            self.simplify_rival(0.45 * seconds)
            self.wait(1)
