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
# Seconds for each of the first dots that are hidden in turn, and for all the later ones.
_SLOW_TURN, _LATER_TURNS = 2.2, 4.2


class Overfitting(Clip[OverfittingFacts]):
    """Higher degrees fit the training dots ever better. Unseen dots say which predicts best."""

    def construct(self) -> None:
        """Plays the clip."""
        self.set_stage()
        self.pose_the_puzzle()
        self.raise_the_degree()
        if self.validation.leaves_one_out:
            self.bring_back_the_one()
        else:
            self.bring_back_the_rest()
        if self.validation.overfits:
            self.compare_with_a_simpler_curve()
            self.name_overfitting()
        if more := self.facts.more:
            self.add_more_rows(more)
        if self.validation.leaves_one_out:
            self.leave_out_each()
        else:
            self.test_every_degree()
        self.give_the_verdict()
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
        self.table = drawings.ErrorTable(facts, degree, RIVAL)
        # Each plot that is tested, with its heading and its degree.
        self.tested = [(self.plot, self.heading, top)]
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
                self.play(plot.curve.reveal(0.35 * seconds))
                self.play(plot.refit(self.validation.fit, _FIRST_BENDS, 0.5 * seconds))
        count, hides_one = len(self.validation.fit.training), self.validation.leaves_one_out
        with self.beat(
            say(
                "split_one",
                "We [[mean|hide one dot]] for later, and fit the other {count}, "
                "starting with a line.",
                count=count,
            )
            if hides_one
            else say(
                "split",
                "We fit just {count} of them, starting with a line, and hide the rest for later.",
                count=count,
            ),
            say("hiding_shown", "The hidden dots fade away. A line is fitted to those that stay."),
            id="split",
        ) as seconds:
            step = (0.2 if hides_one else 0.35) * seconds
            if hides_one:
                self.play(plot.hidden_dot.reveal(step))
            self.play(plot.dots.vanish(step), plot.training_dots.reveal(step))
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
            self.play(appear(self.heading, self.heading.powers), self.plot.hidden_dot.vanish())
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
            say("highest", "Degree {degree}, our highest, fits most closely of all.", degree=top)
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
        miss = self.facts.miss(self.facts.worst_missed, self.validation.top_degree)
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
            if facts.misses_off_the_plot
            else say(
                "test_error", "The mean of its squared misses on them is the [[mean|test error]]."
            ),
            say("test_error_shown", "An upright error joins each of them to the curve."),
            id="test_error",
            teaches="test error",
        ) as seconds:
            self.play(plot.test_misses.reveal(0.6 * seconds))
            self.play(self.heading.tell(drawings.score(facts, self.validation.top_degree)))

    def bring_back_the_one(self) -> None:
        """The test with few rows: the hidden dot returns."""
        facts, plot, top = self.facts, self.plot, self.validation.top_degree
        miss = roughly(abs(facts.miss(facts.hidden_row, top)), facts.view.names.y.change)
        with self.beat(
            say(
                "one_unseen",
                "To find out, bring back the [[mean|hidden dot]]. "
                "Our curve misses it by {y_change}.",
                y_change=miss,
            ),
            say("misses_it_shown", "An upright error joins the hidden dot to the curve."),
            id="unseen",
        ) as seconds:
            self.play(
                plot.hidden_dot.reveal(0.3 * seconds),
                vanish(self.heading.powers, plot.training_misses),
            )
            self.play(plot.missed.to(1, 0.4 * seconds))
            self.play(self.heading.tell(drawings.score(facts, top)))

    def compare_with_a_simpler_curve(self) -> None:
        """The answer: side by side, a lower degree misses by less."""
        rival, fit, best = self.rival, self.validation.fit, self.validation.best_degree
        self.tested.append((rival, self.rival_heading, best))
        with self.beat(
            say(
                "simpler",
                "Now try degree {degree} on the same dots. It fits less closely, "
                "yet it predicts better.",
                degree=best,
            ),
            say("simpler_shown", "In a second plot the curve grows simpler, and misses by less."),
            answers=True,
        ) as seconds:
            self.play(self.clear_beside())
            rival.show_fit(fit, self.validation.top_degree)
            rival.missed.value = 1
            shown = rival, rival.training_dots, rival.curve, self.rival_heading
            self.play(self.show_beside(*shown, *self.test_of(rival)))
            self.play(rival.refit(fit, best, 0.55 * seconds))
            self.play(self.rival_heading.tell(drawings.score(self.facts, best)))
            self.beside.append(self.rival_heading.note)

    def name_overfitting(self) -> None:
        """A nudge shows what noise does to each curve, magnified if it is too small to see."""
        facts, plots, top = self.facts, (self.plot, self.rival), self.validation.top_degree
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
        tests = [figure for plot in plots for figure in self.test_of(plot)]
        notes = self.heading.note, self.rival_heading.note
        marks = [figure for plot in plots for figure in (plot.nudged_ring, plot.unnudged)]
        with self.beat(
            say(
                "noise",
                "Each dot is partly chance, or noise. Nudge [[gap|one dot]], "
                "and watch both curves.",
            ),
            say("noise_shown", "One dot moves up and down, and both curves are refitted."),
        ) as seconds:
            self.play(vanish(*tests, *notes), appear(*marks))
            for end, share in ((1, 0.35), (-1, 0.5)):
                self.play(*(plot.nudged.to(end, share * seconds) for plot in plots))
        with self.beat(
            say(
                "chases_noise",
                "Degree {degree} bends to follow the noise in its own dots, so it misses new ones. "
                "That is [[warning|overfitting]].",
                degree=top,
            ),
            say("chased_shown", "The dot goes back to its place, and the misses return."),
            id="overfitting",
            teaches="overfitting",
        ) as seconds:
            for end, share in ((1, 0.3), (0, 0.2)):
                self.play(*(plot.nudged.to(end, share * seconds) for plot in plots))
            self.play(vanish(*marks), appear(*notes), *(t.reveal(0.25 * seconds) for t in tests))

    def add_more_rows(self, more: MoreRows) -> None:
        """In the second plot, more training rows calm the highest degree."""
        plot, top = self.rival, self.validation.top_degree
        count, first = len(more.stages[-1].training), len(self.validation.fit.training)
        with self.beat(
            say(
                "more_to_fit",
                "More data helps. With {count} dots to fit, degree {degree} cannot chase each one.",
                count=count,
                degree=top,
            ),
            say("more_shown", "In a second plot more dots join the fit, and the curve calms down."),
            id="more",
        ) as seconds:
            self.play(self.rival_heading.note.vanish(), plot.refit(self.validation.fit, top, 1.2))
            self.play(self.show_beside(plot.arrivals))
            for stage in more.stages:
                step = 0.65 * seconds / len(more.stages)
                self.play(
                    plot.arrived.to(len(stage.training) - first, step, linear),
                    plot.refit(stage, top, step),
                )
            error = more.stages[-1].test_error(top)
            self.play(self.rival_heading.tell(drawings.written_test_error(self.facts, error)))
            self.wait(1)

    def test_every_degree(self) -> None:
        """With many rows: the test error is traced over the training error."""
        with self.beat(
            say("each_degree", "To choose a degree, let's measure the test error of each one."),
            say("each_degree_shown", "The chart traces the test error, degree by degree."),
        ) as seconds:
            step = 0.25 * seconds
            self.play(
                self.clear_beside(),
                self.heading.note.vanish(),
                self.magnified.to(1, step),
                self.plot.refit(self.validation.fit, 1, step),
            )
            self.play(
                self.show_beside(*self.training_chart, self.training_readout, *self.test_chart)
            )
            higher = range(2, self.validation.top_degree + 1)
            self.step_through(higher, self.chart.tested, max(0.6 * seconds, 0.75 * len(higher)))

    def hide(self, row: int, run_time: float) -> None:
        """Refits each plot's curve without this dot, and shows how far it misses."""
        split, plots = self.validation.tests[row], [plot for plot, _, _ in self.tested]
        for plot, heading, _ in self.tested:
            plot.hidden.value, plot.missed.value, heading.note.visibility.value = row, 0, 0
        self.play(
            *(plot.hidden_dot.reveal(run_time / 3) for plot in plots),
            *(plot.refit(split, degree, run_time / 2) for plot, _, degree in self.tested),
        )
        self.play(
            *(plot.missed.to(1, run_time / 2) for plot in plots),
            *(
                heading.tell(drawings.written_miss(self.facts, row, degree), run_time / 5)
                for _, heading, degree in self.tested
            ),
        )
        for plot in plots:
            plot.keep_miss()

    def leave_out_each(self) -> None:
        """With few rows: each dot is hidden in turn, and the misses give the test error."""
        facts, errors = self.facts, self.validation.test_errors
        plots, worst = [plot for plot, _, _ in self.tested], facts.worst_missed
        rows = range(len(self.validation.tests))
        set_apart = facts.hidden_row, worst if facts.misses_off_the_plot else None
        others = [row for row in rows if row not in set_apart]
        # From the smallest miss up, so that the first refits stay in the plot.
        others.sort(key=lambda row: abs(facts.miss(row, self.validation.top_degree)))
        with self.beat(
            say(
                "each_in_turn",
                "One test could be luck. So we hide each dot in turn, refit, and keep its miss.",
            ),
            say("each_in_turn_shown", "The curve lets go of one dot after another."),
        ):
            if not self.validation.overfits:
                self.play(self.clear_beside())
            self.play(*(plot.dots.appear() for plot in plots), self.magnified.to(1, 0.6))
            for plot in plots:
                plot.keep_miss()
                self.add(plot.kept_misses)
            for turn, row in enumerate(others):
                self.hide(row, _SLOW_TURN if turn < 2 else _LATER_TURNS / max(3, len(others) - 2))
        if facts.misses_off_the_plot:
            self.show_the_worst_miss()
        with self.beat(
            say(
                "mean_miss",
                "We square a degree's {count} misses, and take their mean. "
                "That is its [[mean|test error]].",
                count=len(rows),
            ),
            say("mean_miss_shown", "Only the misses stay, under their test error."),
            id="each_degree",
            teaches="test error",
        ) as seconds:
            notes = [heading.note for _, heading, _ in self.tested]
            curves = [figure for plot in plots for figure in (plot.curve, plot.hidden_dot)]
            self.play(
                vanish(*curves, *notes), *(plot.zoomed.to(0, 0.35 * seconds) for plot in plots)
            )
            for _, heading, degree in self.tested:
                text = drawings.written_test_error(facts, errors[degree])
                self.play(heading.tell(text, 0.25 * seconds))

    def show_the_worst_miss(self) -> None:
        """The last dot to be hidden is missed by more than the plot can hold."""
        facts = self.facts
        with self.beat(
            say(
                "zoom_out",
                "Hide this dot, and degree {degree} misses by {y_change}. We zoom out to see it.",
                degree=self.validation.top_degree,
                y_change=self.worst_miss(),
            )
            if facts.zoomed_out
            else say(
                "worst",
                "Hide this dot, and degree {degree} makes its worst miss: {y_change}.",
                degree=self.validation.top_degree,
                y_change=self.worst_miss(),
            ),
            say("worst_shown", "The curve is refitted without the dot that it misses by most."),
            id="worst",
        ) as seconds:
            self.hide(facts.worst_missed, _SLOW_TURN)
            if facts.zoomed_out:
                self.play(*(plot.zoomed.to(1, 0.5 * seconds) for plot, _, _ in self.tested))
                self.wait(1)

    def list_every_degree(self, run_time: float) -> None:
        """With few rows: a table of the errors takes the second plot's place."""
        plot, rival = self.plot, self.rival
        self.beside += [rival.dots, rival.kept_misses]
        self.play(self.clear_beside(), vanish(plot.kept_misses, self.heading.note))
        self.play(self.table.reveal(run_time, linear))
        plot.show_fit(self.validation.fit, self.validation.top_degree)
        plot.hidden.value = self.facts.hidden_row
        self.play(appear(plot.curve, plot.hidden_dot, self.table.cursor))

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
            if validation.leaves_one_out:
                self.list_every_degree(0.25 * seconds)
            star = (self.table if validation.leaves_one_out else self.chart).star
            self.play(star.reveal(0.2 * seconds))
            if not validation.overfits:
                # A look at the line gives the winner something to beat.
                self.play(plot.refit(validation.fit, 1, 0.3 * seconds))
            self.play(plot.refit(validation.fit, validation.best_degree, 0.4 * seconds))
            if not validation.leaves_one_out and (labels := self.chart.sides()):
                self.play(appear(*labels))

    def verdict(self) -> str:
        """Which degree predicted best on this data."""
        best, simpler = self.validation.best_degree, self.validation.simplest_good_degree
        if not self.validation.overfits:
            return say(
                "top_wins",
                "Here the highest degree did predict best. When it does not, "
                "we call that overfitting.",
            )
        if simpler < best and self.validation.leaves_one_out:
            return say(
                "lucky_win",
                "Test every degree this way, and degree {degree} wins. "
                "Its small lead over degree {simpler} may be luck.",
                degree=best,
                simpler=simpler,
            )
        if simpler < best:
            return say(
                "near_tie",
                "Degree {degree} has the lowest test error, "
                "though degree {simpler} does almost as well.",
                degree=best,
                simpler=simpler,
            )
        return say(
            "wins",
            "Degree {degree} has the lowest test error. Higher degrees fit more closely, "
            "yet predict worse.",
            degree=best,
        )

    def make_the_point(self) -> None:
        """Beside the errors of every degree, a worse one gives way to the best."""
        plot, validation = self.plot, self.validation
        with self.beat(
            say(
                "point",
                "A close fit proves little: judge a curve on dots that it has not seen.",
            ),
            say("point_shown", "We see the curve that predicts best, and its misses."),
        ) as seconds:
            loser = validation.top_degree if validation.overfits else 1
            self.play(plot.refit(validation.fit, loser, 0.3 * seconds))
            self.wait(0.15 * seconds)
            self.play(plot.refit(validation.fit, validation.best_degree, 0.4 * seconds))
