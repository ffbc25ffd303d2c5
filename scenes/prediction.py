from costbowl.core.facts.prediction import PredictionFacts, rise_format
from costbowl.core.framing.few_dots import coordinate_format
from costbowl.core.framing.view import DataView
from costbowl.core.maths.dataset import Point
from costbowl.core.maths.statistics.extrapolation import RangePosition
from costbowl.core.maths.statistics.patterns import ResidualPattern
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import about, written
from costbowl.scenes.base.stage import STAGE, Size, sides
from costbowl.scenes.drawings import prediction as draw
from costbowl.scenes.engine.figure import Figure, appear, vanish
from costbowl.scenes.parts.charts.labels import EAST, LabelPlacer
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.charts.slope_step import SlopeStep
from costbowl.scenes.parts.sequences.plot_clip import PlotClip
from costbowl.scenes.parts.text.names import caption_names
from costbowl.scenes.parts.text.paragraph import TOP, Paragraph

say = messages(
    "Prediction",
    run="the width of a step along x, a round number",
    rise='how much the prediction changes over that step, such as "≈ 9450"',
    x="the x at which a prediction is made",
    y='the prediction with its sign of equality, such as "≈ 391"',
    miss='the residual standard deviation, such as "≈ 112"',
)

PLOT, SIDE = sides(0.6)
_, EQUATION, GIVEN, WORKING = SIDE._replace(top=STAGE.top).rows((1, 3, 2, 4))

AT_ZERO = {
    RangePosition.INSIDE: say(
        "zero_inside", "Here 0 is within the shaded range of the data, so @b is worth reading."
    ),
    RangePosition.NEAR: say(
        "zero_near", "But 0 is just outside the shaded range of the data, so read @b with care."
    ),
    RangePosition.FAR: say(
        "zero_far", "But 0 is far from the shaded range of the data. Here @b just places the line."
    ),
}
_EXACT = say("exact", "These dots follow the line with no scatter to speak of. New ones may not.")
DOUBTS = {
    ResidualPattern.PERFECT_FIT: _EXACT,
    ResidualPattern.ROUNDING_ONLY: _EXACT,
    ResidualPattern.LONE_X: say(
        "lone", "Take care: this slope rests on one dot, far from all the others in @x."
    ),
    ResidualPattern.CURVE: say(
        "curve", "Take care: the dots suggest a curve, so a straight line can be off even here."
    ),
    ResidualPattern.FUNNEL: say(
        "funnel", "Real dots miss the line, and seem to miss by more at one end than at the other."
    ),
    **dict.fromkeys(
        (ResidualPattern.OUTLIER, ResidualPattern.OUTLIERS),
        say(
            "stray", "Take care: at least one dot strays far from the rest, and may pull the line."
        ),
    ),
}


class Prediction(PlotClip[PredictionFacts]):
    """The slope as a step, the intercept, and predictions among the data and far from it."""

    def construct(self) -> None:
        self.set_stage(self.facts.view, self.facts.line, PLOT, SIDE)
        self.x_name, self.y_name = caption_names(self.view)
        self.show_the_best_line()
        self.read_the_slope()
        self.predict_among_the_data()
        self.read_the_intercept()
        self.predict_far_away()

    def show_the_best_line(self) -> None:
        opening = self.opening.name_the_columns()
        opening.show_line()
        self.line = opening.line
        equation = Paragraph(self.view.digits.equation(self.facts.line), EQUATION, Size.LARGE)
        with self.beat(say("best", "This is the best line, found by least squares.")):
            self.play(opening.recall.clear())
            self.play(equation.appear())

    def read_the_slope(self) -> None:
        facts, plot, write = self.facts, self.plot, rise_format(self.facts.rise)
        if not facts.rise:
            flat = say(
                "flat",
                "Its slope is 0: it predicts the same {y_name} whatever {x_name} is.",
                x_name=self.x_name,
                y_name=self.y_name,
            )
            self.tell(flat)
            return
        x_name, y_name, run = self.x_name, self.y_name, written(facts.run)
        rise = write.about(abs(facts.rise))
        caption = (
            say(
                "rises",
                "Where {x_name} is higher by {run}, the predicted {y_name} is higher by {rise}.",
                run=run,
                x_name=x_name,
                rise=rise,
                y_name=y_name,
            )
            if facts.rise > 0
            else say(
                "falls",
                "Where {x_name} is higher by {run}, the predicted {y_name} is lower by {rise}.",
                run=run,
                x_name=x_name,
                rise=rise,
                y_name=y_name,
            )
        )
        x = facts.steps[(len(facts.steps) - 1) // 2]
        step, stairs = SlopeStep(plot, facts.line, x, x + facts.run), draw.staircase(plot, facts)
        placer, signed = LabelPlacer(plot.area, step.strokes), write.eq(facts.rise)
        labels = [
            placer.place(write.about(facts.rise), step.rise_middle, EAST, "slope"),
            placer.place(run, step.run_middle, step.outside),
        ]
        working = Paragraph(f"{run} × @w [[slope|{signed}]]", GIVEN, Size.FORMULA)
        shows = say("step_shown", "An arrow steps to the right, and another returns to the line.")
        with self.beat(caption, shows):
            self.play(plot.dots.dim_to(), step.reveal(2))
            self.play(appear(*labels, working))
        with self.beat(
            say(
                "no_cause",
                "The line repeats that step all along. "
                "It is a pattern, not proof that @x causes @y.",
            ),
            say("stairs_shown", "Equal steps follow the line like a staircase."),
        ):
            self.play(vanish(*labels), stairs.reveal(2.4))
        self.play(vanish(step, stairs, working), plot.dots.dim_to(1))

    def predict_among_the_data(self) -> None:
        facts, (x, y) = self.facts, self.facts.inside
        caption = say(
            "inside",
            "At {x_name} = {x}, the line predicts {y_name} {y}.",
            x_name=self.x_name,
            x=coordinate_format(x)(x),
            y_name=self.y_name,
            y=facts.view.digits.y.eq(y),
        )
        shows = say("route_shown", "An arrow rises to the line, and another crosses to the axis.")
        with self.beat(caption, shows):
            shown = self.predict(facts.inside)
        gaps = self.plot.gaps(self.guess)
        with self.beat(self.how_far_to_trust_it()):
            self.play(gaps.reveal(1.2))
        self.play(vanish(*shown, gaps))

    def how_far_to_trust_it(self) -> str:
        if (miss := self.facts.residual_sd) is None:
            return say(
                "two_rows", "Two dots always fit a line, so nothing here tests that prediction."
            )
        return DOUBTS.get(self.facts.pattern) or say(
            "scatter",
            "That is an estimate: real dots miss the line, typically by {miss}.",
            miss=about(miss, 3),
        )

    def read_the_intercept(self) -> None:
        facts, b = self.facts, self.view.digits.b.eq(self.facts.line.b)
        self.band = draw.data_range(self.plot)
        with self.beat(
            say(
                "intercept",
                "The intercept, @b {b}, is the prediction at {x_name} = 0.",
                b=b,
                x_name=self.x_name,
            ),
            say("intercept_shown", "A diamond marks the line at 0. The data's range is shaded."),
        ):
            self.play(self.band.appear())
            self.zoom_to(facts.zero_view)
            plot = self.plot
            placer = plot.labels(plot.ends_of(facts.line))
            side = 1, 1 if facts.line.w > 0 else -1
            shown = (
                plot.intercept(self.guess),
                placer.place(f"@b {b}", plot.at(0, facts.line.b), side),
            )
            self.play(shown[0].reveal(), shown[1].appear())
        self.tell(AT_ZERO[facts.zero_position])
        self.play(vanish(*shown))

    def predict_far_away(self) -> None:
        facts = self.facts
        with self.beat(
            say(
                "far", "The line gives a prediction far beyond the data too. That is extrapolation."
            ),
            say(
                "far_shown", "The axes widen, and a prediction is read off where there are no dots."
            ),
        ):
            self.zoom_to(facts.far_view)
            self.predict(facts.far)
        with self.beat(
            say(
                "bends", "But out there the trend could bend either way, and no dot would tell us."
            ),
            say("bends_shown", "Two dashed curves leave the line where the data ends."),
        ):
            self.play(draw.other_trends(self.plot, facts).reveal(2.4))
        self.tell(say("moral", "The farther from the data, the less a prediction can be trusted."))

    def predict(self, prediction: Point) -> list[Figure]:
        """Reads it off the plot, and works it out beside."""
        (x, y), digits, line = prediction, self.view.digits, self.facts.line
        exact = digits.rounded(line) == line and coordinate_format(x).is_exact(x)
        times = f"× {coordinate_format(x).factor(x)}"
        if digits.intercept_first:
            terms = f"[[intercept|{digits.b(line.b)}]] [[slope|{digits.w.term(line.w)}]] {times}"
        else:
            terms = f"[[slope|{digits.w.factor(line.w)}]] {times}"
            terms += f" [[intercept|{digits.b.term(line.b)}]]"
        result = digits.y.eq(y) if exact else f"≈ {digits.y(y)}"
        sum_slot, result_slot = WORKING.rows(2)
        given = Paragraph(f"@x {coordinate_format(x).eq(x)}", GIVEN, Size.FORMULA)
        working = Paragraph(terms, sum_slot, Size.FORMULA)
        answer = Paragraph(f"@yhat [[line|{result}]]", result_slot, Size.LARGE, anchor=TOP)
        route = draw.route(self.plot, prediction)
        self.play(given.appear(), route.reveal(2))
        self.play(working.appear())
        self.play(answer.appear())
        return [given, route, working, answer]

    def zoom_to(self, view: DataView) -> None:
        if view == self.plot.view:
            return
        old, self.plot = self.plot, DataPlot(view, PLOT)
        passing = draw.zoom(old, self.plot, self.facts)
        self.remove(old.dots, self.line, self.band)
        self.play(old.vanish(), passing.reveal(1.6))
        self.line, self.band = self.plot.line(self.guess), draw.data_range(self.plot)
        self.remove(passing).add(self.plot.dots, self.line, self.band)
        self.play(self.plot.appear(0.4))
