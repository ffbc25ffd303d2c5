"""Overfitting: the curve that fits its own dots best need not predict new dots best."""

from collections.abc import Iterable
from fractions import Fraction

from manim import Animation

from costbowl.core.facts.overfitting import MoreRows, OverfittingFacts
from costbowl.core.maths.statistics.cross_validation import Split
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
    error='a test error, after "about" if it is rounded',
    simpler="a lower degree that does almost as well",
)

LEFT_HALF, RIGHT_HALF = sides(0.54, gap=2 * GUTTER)
POWERS, PLOT = LEFT_HALF.split_top(ROW)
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
            self.leave_out_each()
        else:
            self.bring_back_the_rest()
        self.test_every_degree()
        if self.validation.overfits:
            self.name_overfitting()
        if more := self.facts.more:
            self.add_more_rows(more)
        self.make_the_point()

    def set_stage(self) -> None:
        """Makes the plot, the chart and the read-outs, which all follow `degree`."""
        facts = self.facts
        self.validation, self.degree = facts.validation, Knob(1.0)
        # The training rows once more have joined them.
        self.grown: Knob[Split | None] = Knob(None)
        self.plot = drawings.ValidationPlot(facts, PLOT)
        self.chart = drawings.DegreeChart(facts, self.degree, CHART)
        self.training_readout = drawings.error_readout(
            facts,
            say("training", "training error"),
            drawings.TRAINING,
            self.training_error,
            TRAINING_ROW,
        )
        self.test_readout = drawings.error_readout(
            facts, say("test", "test error"), drawings.TEST, self.test_error, TEST_ROW
        )
        # What shows the test on the plot.
        self.tests: list[Figure] = []
        # What the last beat brings back, and what it clears.
        self.set_aside: list[Figure] = []
        self.added: list[Figure] = [self.chart.gap]

    def training_error(self) -> Fraction:
        """The training error of the nearest whole degree."""
        degree, grown = round(self.degree.value), self.grown.value
        return grown.training_error(degree) if grown else self.validation.training_errors[degree]

    def test_error(self) -> Fraction | None:
        """The test error of the nearest whole degree, if it has one."""
        degree, grown = round(self.degree.value), self.grown.value
        return grown.test_error(degree) if grown else self.validation.test_errors.get(degree)

    def to_degree(self, degree: int, run_time: float) -> list[Animation]:
        """Turns the curve into the fit of this degree."""
        curve = self.validation.fit.curve(degree)
        return [self.degree.to(degree, run_time), self.plot.turn_into(curve, run_time)]

    def step_through(self, degrees: Iterable[int], traced: Knob[float], seconds: float) -> None:
        """Visits each degree in turn, and traces an error on the chart."""
        degrees = list(degrees)
        for degree in degrees:
            step = seconds / len(degrees)
            self.play(*self.to_degree(degree, step), traced.to(degree, step))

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
                    self.play(
                        plot.turn_into(self.validation.fit.curve(_FIRST_BENDS), 0.5 * seconds)
                    )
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
            line, step = self.validation.fit.curve(1), 0.25 * seconds
            self.play(plot.curve.reveal(step) if facts.own_view else plot.turn_into(line, step))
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
            self.play(drawings.powers(self.degree, top, POWERS).appear())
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
                appear(chart, chart.cursor, chart.training, self.training_readout),
                *self.to_degree(1, 0.15 * seconds),
            )
            self.step_through(range(2, top), chart.trained, 0.75 * seconds)
        with self.beat(
            say("closest", "At degree {degree}, no curve could fit more closely.", degree=top)
            if self.validation.training_errors[top]
            else say(
                "hits_all", "At degree {degree}, it hits every dot. A perfect fit!", degree=top
            ),
            say("top_shown", "The curve swings from dot to dot."),
            id="top",
        ) as seconds:
            self.step_through([top], chart.trained, 0.7 * seconds)
        yes, no = say("yes", "Yes, closer is better"), say("no", "No, a simpler curve will")
        question = say("ask", "Will the closest fit also predict new dots best?")
        self.ask(question, [yes, no], no if self.validation.overfits else yes)

    def bring_back_the_rest(self) -> None:
        """The test with many rows: the hidden dots return."""
        plot = self.plot
        self.tests = [plot.test_dots, plot.test_misses]
        with self.beat(
            say(
                "unseen",
                "To find out, bring back the [[mean|hidden dots]]. Our curve never saw them.",
            ),
            say("unseen_shown", "The other dots return, in another colour."),
        ) as seconds:
            self.play(plot.test_dots.reveal(0.8 * seconds, linear))
        with self.beat(
            say("test_error", "Its mean squared error on these dots is the [[mean|test error]]."),
            say("test_error_shown", "An upright error joins each of them to the curve."),
            teaches="test error",
        ) as seconds:
            self.play(plot.test_misses.reveal(0.6 * seconds))
            self.play(appear(self.test_readout, self.chart.test))

    def leave_out_each(self) -> None:
        """The test with few rows: each dot is hidden from one fit."""
        facts, plot, validation = self.facts, self.plot, self.validation
        top, first = validation.top_tested, facts.first_left_out
        self.left_out = left_out = drawings.LeftOutCurves(facts, plot, self.degree)

        def last_miss() -> Fraction | None:
            miss = abs(facts.miss_when_left_out(left_out.hidden.value))
            return miss if left_out.missed.value else None

        miss_readout = drawings.error_readout(
            facts, say("miss", "miss"), drawings.TEST, last_miss, TEST_ROW
        )
        self.tests = [left_out]
        with self.beat(
            say(
                "hide_one",
                "We have no new dots, so we [[mean|hide one]]. "
                "The closest fit to the others has degree {degree}.",
                degree=top,
            ),
            say("hide_one_shown", "One dot is hollowed out, and the curve lets go of it."),
        ) as seconds:
            self.play(
                left_out.hidden_dot.reveal(0.25 * seconds),
                vanish(plot.training_misses, self.training_readout),
            )
            curve = validation.tests[first].curve(top)
            self.play(self.degree.to(top, 0.6 * seconds), plot.turn_into(curve, 0.6 * seconds))
        miss = roughly(abs(facts.miss_when_left_out(first)), facts.view.names.y.change)
        with self.beat(
            say("misses_it", "This curve misses the hidden dot by {y_change}.", y_change=miss),
            say("misses_it_shown", "An upright error joins the hidden dot to the curve."),
        ) as seconds:
            self.play(left_out.missed.to(1, 0.75 * seconds), miss_readout.appear())
        others = [row for row in range(len(validation.tests)) if row != first]
        with self.beat(
            say(
                "hide_each",
                "Now hide each dot in turn. The mean of those squared misses is the "
                "[[mean|test error]].",
            ),
            say("hide_each_shown", "Each refit leaves a faint curve, and its miss."),
            teaches="test error",
        ) as seconds:
            self.add(left_out)
            left_out.done.value, step = (first,), max(1.2 * seconds / len(others), 0.7)
            for row in others:
                left_out.hidden.value, left_out.missed.value = row, 0
                self.play(plot.turn_into(validation.tests[row].curve(top), 0.5 * step))
                self.play(left_out.missed.to(1, 0.5 * step))
                left_out.done.value += (row,)
            self.play(vanish(left_out.hidden_dot, plot.curve, miss_readout))
            self.play(appear(self.training_readout, self.test_readout, self.chart.test))

    def test_every_degree(self) -> None:
        """The test error is traced from the top degree down, and the least of it is starred."""
        chart, validation = self.chart, self.validation
        with self.beat(
            say(
                "each_degree",
                "Let's test every lower degree in the same way, right down to the line.",
            ),
            say("each_degree_shown", "The chart traces the test error, from right to left."),
        ) as seconds:
            lower = range(validation.top_tested - 1, 0, -1)
            self.step_through(lower, chart.tested, max(0.9 * seconds, 0.75 * len(lower)))
        with self.beat(
            self.verdict(),
            say("verdict_shown", "A star marks the least test error, and we see that degree."),
            id="verdict",
            answers=True,
            teaches="best degree",
        ) as seconds:
            best = validation.best_degree
            # If the line has won, a look at the top degree gives it something to return from.
            for degree in (validation.top_tested, best) if best == 1 else (best,):
                self.play(*self.to_degree(degree, (0.3 if best == 1 else 0.6) * seconds))
            back = [self.plot.curve.appear()] if validation.leaves_one_out else []
            self.play(chart.star.reveal(0.2 * seconds), *back)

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
                "Degree {degree} has the lowest test error. Its lead over the simpler "
                "degree {simpler} is small, and may be luck.",
                degree=best,
                simpler=simpler,
            )
        return say(
            "wins",
            "Degree {degree} has the lowest test error. Higher degrees fit more closely, "
            "yet predict worse.",
            degree=best,
        )

    def name_overfitting(self) -> None:
        """Back at the top degree, the two errors are far apart."""
        with self.beat(
            say(
                "overfitting",
                "A high degree bends to follow the noise in its own dots, so it misses new ones. "
                "That is [[warning|overfitting]].",
            ),
            say("overfitting_shown", "The degree rises again, and the two errors move apart."),
            teaches="overfitting",
        ) as seconds:
            top, step = self.validation.top_tested, 0.55 * seconds
            if self.validation.leaves_one_out:
                self.return_to_the_hidden_dot(step, 0.3 * seconds)
            else:
                self.play(*self.to_degree(top, step))
                self.play(self.chart.gap.reveal(0.3 * seconds))

    def return_to_the_hidden_dot(self, bending: float, missing: float) -> None:
        """Of the many curves of the top degree, shows only the first, and its miss."""
        left_out, top, first = self.left_out, self.validation.top_tested, self.facts.first_left_out
        left_out.hidden.value, left_out.missed.value = first, 0
        # The training error is that of the fit to every dot, which this curve is not.
        self.play(
            vanish(left_out, self.training_readout),
            left_out.hidden_dot.appear(),
            self.degree.to(top, bending),
            self.plot.turn_into(self.validation.tests[first].curve(top), bending),
        )
        self.play(left_out.missed.to(1, missing), self.chart.gap.reveal(missing))
        self.added.append(left_out.hidden_dot)

    def add_more_rows(self, more: MoreRows) -> None:
        """More training rows calm the top degree."""
        plot, chart, top = self.plot, self.chart, self.validation.top_degree
        count, first = len(more.stages[-1].training), len(self.validation.fit.training)
        charted = [chart, chart.training, chart.test, chart.star]
        gone = [self.training_readout, self.test_readout, *self.tests] if more.are_made_up else []
        ghost = plot.ghost_of(self.validation.fit.curve(top))
        with self.beat(
            say(
                "suppose_more",
                "More data reduces overfitting. Suppose we had {count} such dots: "
                "even degree {degree} would calm down.",
                count=count,
                degree=top,
            )
            if more.are_made_up
            else say(
                "more",
                "More data helps. With {count} dots to fit, the test error of degree {degree} "
                "falls to {error}.",
                count=count,
                degree=top,
                error=roughly(more.stages[-1].test_error(top)),
            ),
            say("more_shown", "More dots join the fit, and the curve's swings die down."),
            id="more",
        ) as seconds:
            self.play(
                vanish(*self.added, chart.cursor, plot.training_misses, *gone),
                *(each.dim_to(0.2) for each in charted),
                *self.to_degree(top, 0.8),
            )
            self.add(plot.arrivals, ghost)
            for stage in more.stages:
                step = 0.8 * seconds / len(more.stages)
                self.play(
                    plot.arrived.to(len(stage.training) - first, step, linear),
                    plot.turn_into(stage.curve(top), step),
                )
                self.grown.value = None if more.are_made_up else stage
            self.wait(0.6)
        self.set_aside += [*charted, chart.cursor, *gone]
        self.added.append(ghost)

    def make_the_point(self) -> None:
        """The best degree, over a faint copy of the closest fit."""
        plot, validation = self.plot, self.validation
        with self.beat(
            say(
                "point",
                "So a close fit proves little. "
                "Judge a curve by how well it predicts dots that it has not seen.",
            ),
            say("point_shown", "The curve that predicts best lies over the closest fit."),
        ) as seconds:
            ghost = plot.ghost_of(validation.fit.curve(validation.top_degree))
            self.grown.value = None
            self.play(
                vanish(*self.added),
                ghost.appear(),
                plot.arrived.to(0, 0.6, linear),
                plot.turn_into(validation.fit.curve(validation.top_tested), 0.6),
                self.degree.to(validation.top_tested, 0.6),
                *(each.dim_to(1) for each in self.set_aside),
            )
            # If the top degree has won, a look at the line gives it something to return from.
            if not validation.overfits:
                self.play(*self.to_degree(1, 0.25 * seconds))
            self.play(*self.to_degree(validation.best_degree, 0.6 * seconds))
