"""Prediction: read the line among the dots, and see why it cannot be trusted far from them."""

from fractions import Fraction

from manim import AnimationGroup

from costbowl.core.facts.prediction import PredictionFacts
from costbowl.core.framing.few_dots import coordinate_format
from costbowl.core.framing.view import DataView
from costbowl.core.maths.statistics.extrapolation import RangePosition
from costbowl.core.maths.statistics.patterns import ResidualPattern
from costbowl.core.text.findings import yes_or_no
from costbowl.core.text.messages import messages
from costbowl.core.text.wording import roughly
from costbowl.scenes.base.clip import Clip
from costbowl.scenes.base.stage import GUTTER, ROW, STAGE, Size, sides
from costbowl.scenes.drawings.prediction import beyond, reading
from costbowl.scenes.drawings.prediction.zooming_plot import ZoomingPlot
from costbowl.scenes.engine.figure import appear, vanish
from costbowl.scenes.engine.knob import Knob
from costbowl.scenes.parts.charts.findings import finding
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.text.paragraph import Paragraph
from costbowl.scenes.parts.text.terms import INTERCEPT, SLOPE

say = messages("Prediction", times='how many times as large, such as "about 6"')

PLOT, SIDE = sides(0.66)
EQUATION, SLOPE_ROW, INTERCEPT_ROW, _, WORKING, _ = SIDE._replace(top=STAGE.top).split_top(
    2 * ROW, ROW, ROW, 2 * GUTTER, 4.5 * ROW
)

AT_ZERO = {
    RangePosition.INSIDE: say(
        "zero_inside",
        "Our dots cover the shaded range. It includes 0, so the intercept is worth reading.",
    ),
    RangePosition.NEAR: say(
        "zero_near",
        "But our dots only cover the shaded range. 0 is just outside, "
        "so read the intercept with care.",
    ),
    RangePosition.FAR: say(
        "zero_far",
        "But our dots only cover the shaded range. 0 is well outside, "
        "so the intercept may mean nothing.",
    ),
}
_STRAY = say(
    "stray", "Take care, though: the ringed dot strays from the rest, and may pull the line."
)
DOUBTS = {
    ResidualPattern.LONE_X: say(
        "lone", "Take care, though: this line rests on the ringed dot, far from all the others."
    ),
    ResidualPattern.CURVE: say(
        "curve", "Take care, though: these dots follow a curve, so a line can be off even here."
    ),
    ResidualPattern.FUNNEL: say(
        "funnel", "Expect a miss, though. Our dots stray farther at one end than at the other."
    ),
    ResidualPattern.OUTLIER: _STRAY,
    ResidualPattern.OUTLIERS: _STRAY,
}


class Prediction(Clip[PredictionFacts]):
    """A prediction among the data, the slope and the intercept, and a prediction far away."""

    def construct(self) -> None:
        facts = self.facts
        self.view, self.names = facts.view, facts.view.names
        views = facts.view, facts.zero_view, facts.near_view, facts.far_view
        self.plot, self.guess = ZoomingPlot(views, PLOT), Guess(facts.line)
        self.input = Knob(facts.inside.x)
        self.route = reading.route(self.plot, facts, self.input)
        self.working = reading.working(facts, self.input, WORKING)
        self.add(self.plot, self.plot.dots)
        self.predict_among_the_dots()
        self.expect_a_miss()
        self.read_the_slope()
        self.read_the_intercept()
        self.predict_far_away()
        self.call_it_absurd()
        self.compare_with_rivals()

    def predict_among_the_dots(self) -> None:
        """Poses the puzzle, and reads its answer off the line."""
        facts, plot, names = self.facts, self.plot, self.names
        mark = reading.unknown(plot, facts.inside)
        with self.beat(
            say(
                "puzzle",
                "What {y_name} should we expect when {x_name} is {x_amount}?",
                y_name=names.y.name,
                x_name=names.x.name,
                x_amount=self.x_amount(facts.inside.x),
            ),
            say("puzzle_shown", "A question mark moves up and down among the dots."),
        ) as seconds:
            self.play(mark.reveal(0.9 * seconds))
        equation = Paragraph(self.view.digits.equation(facts.line), EQUATION, Size.FORMULA)
        with self.beat(
            say(
                "read_off",
                "Draw the best line. Go up to it, and then across: it predicts {y_amount}.",
                y_amount=roughly(facts.inside.y, names.y.amount),
            ),
            say("route_shown", "An arrow rises to the line, and another crosses to the axis."),
            teaches="prediction",
        ) as seconds:
            self.play(
                mark.vanish(), plot.line(self.guess).reveal(0.25 * seconds), equation.appear()
            )
            rows = AnimationGroup(
                *(row.appear(0.15 * seconds) for row in self.working), lag_ratio=1
            )
            self.play(self.route.reveal(0.5 * seconds), rows)

    def expect_a_miss(self) -> None:
        """Shows how far the dots miss the line, or what the screening found wrong with it."""
        facts, plot = self.facts, self.plot
        doubts = {**DOUBTS, ResidualPattern.YES_OR_NO: yes_or_no(self.names.y.name)}
        if caption := doubts.get(facts.pattern):
            shown = [finding(plot, facts.line, facts.pattern, facts.stray)]
            shows = say("doubt_shown", "What the line fails to follow is marked on the dots.")
        elif facts.pattern is ResidualPattern.ROUNDING_ONLY or not facts.mean_miss:
            caption = say("exact", "Our dots all lie on this line, but a new one might not.")
            shown, shows = [], ""
        else:
            caption = say(
                "mean_miss",
                "Expect a miss, though. On average, our own dots miss the line by {y_change}.",
                y_change=roughly(facts.mean_miss, self.names.y.change),
            )
            shown = [plot.gaps(self.guess), reading.margin(plot, facts)]
            shows = say("miss_shown", "Each dot's error grows, then a bar round the prediction.")
        with self.beat(caption, shows, id="miss") as seconds:
            for figure in shown:
                self.play(figure.reveal(0.8 * seconds / len(shown)))
        self.play(vanish(*shown, self.route, *self.working))

    def read_the_slope(self) -> None:
        """Steps along the line, in the columns' own words."""
        facts, digits = self.facts, self.view.digits
        step = reading.SlidingStep(self.plot, facts)
        with self.beat(
            self.names.slope_sentence(facts.line.w, facts.run, digits.significant),
            say("step_shown", "An arrow steps to the right, and another returns to the line."),
            id="step",
        ) as seconds:
            self.play(self.plot.dots.dim_to(), step.reveal(0.75 * seconds))
        slope = Paragraph(f"[[slope|{SLOPE}]] @wfit {digits.w.eq(facts.line.w)}", SLOPE_ROW)
        with self.beat(
            say(
                "same_step",
                "The step is the same all along the line. Its change per unit across is the slope.",
            ),
            say("same_step_shown", "The step slides along the line, and keeps its shape."),
        ) as seconds:
            self.play(step.first.to(step.last, 0.3 * seconds))
            self.play(step.first.to(facts.low, 0.5 * seconds), slope.appear())
        self.play(step.vanish(), self.plot.dots.dim_to(1), appear(self.route, *self.working))

    def read_the_intercept(self) -> None:
        """Predicts at 0, and compares that with the range of the data."""
        facts, b = self.facts, self.view.digits.b.eq(self.facts.line.b)
        diamond = self.plot.intercept(self.guess)
        with self.beat(
            say(
                "at_zero",
                "Now slide {x_name} to 0. The prediction there is the intercept, {y_amount}.",
                x_name=self.names.x.name,
                y_amount=roughly(facts.line.b, self.names.y.amount, self.view.digits.significant),
            ),
            say("at_zero_shown", "The arrows slide to 0, where a diamond marks the line."),
        ) as seconds:
            self.predict_at(Fraction(0), facts.zero_view, 0.6 * seconds)
            self.play(
                appear(diamond, Paragraph(f"[[intercept|{INTERCEPT}]] @bfit {b}", INTERCEPT_ROW))
            )
        with self.beat(
            AT_ZERO[facts.zero_position],
            say("range_shown", "A band is shaded from the first dot to the last."),
            id="range",
        ) as seconds:
            self.play(beyond.data_range(self.plot, facts).reveal(0.65 * seconds))
        self.play(diamond.vanish())

    def predict_far_away(self) -> None:
        """Follows the line far past the last dot."""
        facts = self.facts
        with self.beat(
            say(
                "far_away",
                "Let's leave the data far behind. When {x_name} is {x_amount}, "
                "the line predicts {y_amount}.",
                x_name=self.names.x.name,
                x_amount=self.x_amount(facts.far.x),
                y_amount=roughly(facts.far.y, self.names.y.amount),
            ),
            say(
                "far_shown", "The axes widen, and a prediction is read off where there are no dots."
            ),
        ) as seconds:
            self.predict_at(facts.far.x, facts.far_view, 0.75 * seconds)

    def call_it_absurd(self) -> None:
        """Measures the far prediction against the data, if it is out of all keeping with it."""
        facts = self.facts
        if facts.turns_negative:
            caption = say(
                "negative",
                "That is negative, unlike any of our dots. A line keeps going, however absurd "
                "its answer.",
            )
            shows = say("negative_shown", "All that is below 0 turns red.")
            proof = beyond.below_zero(self.plot)
        elif facts.times_tallest:
            caption = say(
                "times",
                "That is {times} times as high as our top dot. A line keeps going, however absurd "
                "its answer.",
                times=roughly(facts.times_tallest),
            )
            shows = say("times_shown", "Copies of that dot's height stack up to the prediction.")
            proof = beyond.stacked_heights(self.plot, facts)
        else:
            return
        with self.beat(caption, shows, id="absurd") as seconds:
            self.play(proof.reveal(0.7 * seconds))
        self.play(proof.vanish())

    def compare_with_rivals(self) -> None:
        """Shows trends that agree with the line over the data, and nowhere else."""
        facts, rivals = self.facts, beyond.RivalTrends(self.plot, self.facts, self.input)
        with self.beat(
            say(
                "rivals",
                "Here are two other possible trends, which end up somewhere quite different.",
            ),
            say("rivals_shown", "Two curves are drawn, and end far from the line's prediction."),
        ) as seconds:
            self.play(self.route.vanish(), rivals.curves.reveal(0.75 * seconds))
            self.play(rivals.predictions.appear())
        line, tie = say("the_line", "The straight line"), say("a_tie", "It is a tie")
        self.ask(
            say("ask_best", "Which of the three fits our dots best?"),
            [line, say("a_curve", "One of the curves"), tie],
            tie if facts.rivals_tie else line,
        )
        with self.beat(
            say(
                "tie",
                "It is a tie. Wherever we have dots, all three agree, so the dots cannot choose "
                "between them.",
            ),
            say("tie_shown", "The axes close in on the data, where the three trends coincide."),
            answers=True,
        ) as seconds:
            self.predict_at(facts.inside.x, facts.near_view, 0.7 * seconds)
        with self.beat(
            say(
                "moral",
                "Predicting beyond the data is called extrapolation. The farther out we go, "
                "the less we can trust the line.",
            ),
            say("moral_shown", "Away from the dots, the three predictions spread far apart."),
            teaches="extrapolation",
        ) as seconds:
            self.add(rivals.fan)
            self.predict_at(facts.far.x, facts.far_view, 0.8 * seconds)

    def predict_at(self, x: Fraction, view: DataView, run_time: float) -> None:
        """Slides the prediction to this x, as the axes zoom to a view that holds it."""
        easing = self.plot.easing_to(view)
        self.play(self.input.to(x, run_time, easing), self.plot.zoom_to(view, run_time))

    def x_amount(self, x: Fraction) -> str:
        """Markup of a round x with its unit."""
        return self.names.x.amount(coordinate_format(x).about(x))
