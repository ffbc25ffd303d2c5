"""Recap: the lesson's main points, each over the picture that taught it, and then all at once."""

from collections.abc import Iterator
from contextlib import contextmanager

from manim import Animation, AnimationGroup, LaggedStart

from costbowl.core.facts.recap import RecapFacts, Topic
from costbowl.core.framing.judging import share_format
from costbowl.core.maths.dataset import Point
from costbowl.core.maths.statistics.inference import SlopeSign
from costbowl.core.text.messages import messages
from costbowl.core.text.wording import rough_percentage, roughly
from costbowl.scenes.base.stage import GUTTER, ROW, STAGE, TEXT_ROW, Size, sides
from costbowl.scenes.drawings.recap.gallery import gallery, heading
from costbowl.scenes.drawings.recap.pictures import (
    CHANCE_ROOM,
    EVEN_ODDS,
    OverfitCurve,
    bar,
    interval_axis,
    residual_plot,
    step_labels,
)
from costbowl.scenes.engine.figure import Figure, appear, vanish
from costbowl.scenes.engine.knob import linear
from costbowl.scenes.engine.pen import DASHED, LEFT
from costbowl.scenes.parts.charts.area_bars import AreaBars
from costbowl.scenes.parts.charts.chance_plot import ChancePlot
from costbowl.scenes.parts.charts.findings import finding
from costbowl.scenes.parts.charts.slope_step import SlopeStep
from costbowl.scenes.parts.charts.squares import ErrorSquares
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.sequences.bowl_clip import BowlClip
from costbowl.scenes.parts.sequences.ties import fan
from costbowl.scenes.parts.shapes import strokes
from costbowl.scenes.parts.surface.hops import leaping_marble
from costbowl.scenes.parts.text.formula import Formula
from costbowl.scenes.parts.text.legend import MODEL, cost_key, floor_key, legend
from costbowl.scenes.parts.text.paragraph import Paragraph
from costbowl.scenes.parts.text.terms import NAMED_B, NAMED_W

say = messages("Recap", percent='R² as a percentage, such as "about 49%"')

_LEFT, _RIGHT = sides(0.48)
HEADING, PLOT = _LEFT.split_top(ROW)
KEYS, SURFACE = _RIGHT.split_top(ROW + GUTTER / 2)
SIDE = _RIGHT.inset(left=GUTTER, right=GUTTER)._replace(top=STAGE.top + GUTTER)
_BAR = 2 * TEXT_ROW + ROW
UPPER, _, LOWER, RESULT = SIDE.split_top(_BAR, GUTTER, _BAR)
MIDDLE = SIDE.split_top(_BAR, _BAR)[1]


class Recap(BowlClip[RecapFacts]):
    """Recalls up to six points that the lesson has taught, and ends on a gallery of them."""

    def construct(self) -> None:
        facts = self.facts
        self.set_stage(facts.view, facts.poor, PLOT)
        self.set_bowl(facts.window, SURFACE)
        self.keys = legend(floor_key(facts.window), cost_key(self.view), slot=KEYS)
        # What the last point drew, beyond the plot, its dots and its line.
        self.shown: list[Figure] = []
        self.pose_the_puzzle()
        recall = {
            Topic.SQUARES: self.shrink_the_squares,
            Topic.BOWL: self.raise_the_bowl,
            Topic.MEAN_POINT: self.pivot_on_the_means,
            Topic.DESCENT: self.step_downhill,
            Topic.RATE: self.overshoot,
            Topic.SLOPE: self.read_the_slope,
            Topic.R_SQUARED: self.measure_the_fit,
            Topic.RESIDUALS: self.level_the_residuals,
            Topic.INTERVAL: self.swing_through_the_interval,
            Topic.OVERFITTING: self.overfit,
            Topic.LOGISTIC: self.bend_into_an_s,
        }
        for topic in facts.topics:
            recall[topic]()
        self.hang_the_gallery()

    @contextmanager
    def point(self, topic: Topic, caption: str, shows: str, *figures: Figure) -> Iterator[float]:
        """The beat of one point. It clears the last point's picture, except for `figures`.

        `figures` are those that this point shows, which are cleared in their turn.
        """
        title = Formula(heading(self.facts, topic), HEADING, Size.HEADING, LEFT)
        if going := [each for each in self.shown if each not in figures]:
            self.play(vanish(*going, run_time=0.3))
        self.shown = [title, *figures]
        first = topic is Topic.SQUARES
        with self.beat(caption, shows, id=topic.name.lower(), answers=first) as seconds:
            self.play(title.appear(0.3))
            yield seconds

    def to_best(self, run_time: float) -> Animation:
        """Moves the line to the best one."""
        return self.guess.move_to(self.facts.best, run_time)

    def pose_the_puzzle(self) -> None:
        """Asks how the dots led to a line."""
        names, opening = self.view.names, self.opening
        opening.show()
        with self.beat(
            say(
                "puzzle",
                "We began with only these dots. How did we predict {y_name} from {x_name}?",
                x_name=names.x.name,
                y_name=names.y.name,
            ),
            say("puzzle_shown", "A line is drawn across the dots, and an error joins each to it."),
        ) as seconds:
            model, unknowns = (
                Formula(MODEL, MIDDLE, Size.HUGE),
                Formula(
                    f"{NAMED_W} = ?    {NAMED_B} = ?", LOWER.split_bottom(ROW)[1], Size.HEADING
                ),
            )
            self.shown += model, unknowns
            self.play(opening.line.reveal(0.4 * seconds), model.reveal(0.4 * seconds))
            self.play(opening.gaps.reveal(0.45 * seconds), unknowns.appear())
        least = say("least_squares", "Least squared error")
        choices = [say("most_dots", "Hitting most dots"), say("cancelling", "Errors adding to 0")]
        self.ask(say("ask_best", "What makes a line the best one?"), [*choices, least], least)

    def shrink_the_squares(self) -> None:
        """Least squares."""
        facts, guess, cost = self.facts, self.guess, self.view.cost
        squares = ErrorSquares(self.plot, guess, [facts.best, facts.poor])
        score = bar(
            MIDDLE,
            cost_key(self.view),
            lambda: float(cost(guess.line) / cost(facts.poor)),
            lambda: f"@J [[cost|{self.view.digits.cost.eq(cost(guess.line))}]]",
        )
        with self.point(
            Topic.SQUARES,
            say(
                "squares",
                "We score a line by the squares of its [[gap|errors]]. "
                "That score is its cost, and the best line makes it smallest.",
            ),
            say("squares_shown", "As the line moves to the dots, the squares and a bar shrink."),
            squares,
            score,
        ) as seconds:
            self.play(squares.reveal(0.3 * seconds), score.reveal(0.3 * seconds))
            self.play(self.to_best(0.55 * seconds))

    @property
    def on_the_bowl(self) -> list[Figure]:
        """The figures of the cost surface, with its legend."""
        return [*self.surface, *self.keys]

    def bring_the_bowl(self, seconds: float) -> None:
        """Raises the cost surface, unless it is there already."""
        bowl = self.bowl
        if bowl.surface not in self.mobjects:
            rising = bowl.surface.reveal(seconds), bowl.rings.reveal(seconds)
            self.play(appear(bowl.floor, bowl.post, self.marble, *self.keys), *rising)
            self.play(bowl.star.reveal(0.3))

    def raise_the_bowl(self) -> None:
        """The cost surface."""
        with self.point(
            Topic.BOWL,
            say(
                "bowl",
                "The costs of all the lines form a bowl. A worse line sits higher up, "
                "and the best one lies at the bottom, on the @star.",
            )
            if self.view.cost.best_line
            else say(
                "trough", "With only one value of @x, the costs form a trough, and many lines tie."
            ),
            say("bowl_shown", "A surface rises. A marble on it moves as the line does."),
            *self.on_the_bowl,
        ) as seconds:
            self.bring_the_bowl(0.3 * seconds)
            self.play(self.guess.move_to(self.facts.tilted[0], 0.27 * seconds))
            self.play(self.to_best(0.27 * seconds))

    def pivot_on_the_means(self) -> None:
        """The best line passes through the mean of x and the mean of y."""
        ring = self.plot.mean_ring()
        with self.point(
            Topic.MEAN_POINT,
            say(
                "mean_point",
                "The best line passes through the mean of @x and the mean of @y. "
                "That leaves only its slope to find.",
            ),
            say("middle_shown", "The line pivots about a ring at the middle point."),
            ring,
            *self.on_the_bowl,
        ) as seconds:
            self.play(ring.reveal(0.15 * seconds))
            self.visit(*self.facts.tilted[::-1], self.facts.best, run_time=0.25 * seconds)

    def step_downhill(self) -> None:
        """Gradient descent."""
        run, bowl, guess = self.facts.run, self.bowl, self.guess
        assert run
        with self.point(
            Topic.DESCENT,
            say(
                "descent",
                "Gradient descent starts anywhere, and keeps stepping downhill. "
                "As the marble sinks, the line closes in on the dots.",
            ),
            say("roll_shown", "The marble rolls to the bottom, and the line moves with it."),
            *self.on_the_bowl,
        ) as seconds:
            self.bring_the_bowl(0.1 * seconds)
            lead_in = 0.22 * seconds
            self.play(bowl.move_to(bowl.close(run), lead_in), guess.move_to(run[0], lead_in))
            guess.start(run)
            self.play(guess.roll_along(bowl.pace(run, 0), 0.75 * seconds))

    def overshoot(self) -> None:
        """Too large a learning rate."""
        run, bowl, guess = self.facts.diverging, self.bowl, self.guess
        assert run
        leaping = leaping_marble(bowl, guess, run, "warning", escapes=False)
        with self.point(
            Topic.RATE,
            say(
                "too_large",
                "The learning rate sets the size of the steps. "
                "If it is too large, each step overshoots and lands higher.",
            ),
            say("too_large_shown", "The marble leaps from wall to wall, higher each time."),
            leaping,
            *self.on_the_bowl,
        ) as seconds:
            lead_in = 0.25 * seconds
            self.play(bowl.move_to(bowl.head_on(run), lead_in), guess.move_to(run[0], lead_in))
            guess.start(run)
            self.play(self.marble.vanish(0.2), leaping.appear(0.2))
            self.play(guess.roll_to(run.steps, 0.65 * seconds, quicken=False))

    def read_the_slope(self) -> None:
        """What the slope says, in the columns' own words."""
        best, (first, last), digits = self.facts.best, self.facts.step, self.view.digits
        step = SlopeStep(self.plot, best, first, last)
        labels = step_labels(self.plot, step, last - first, best.w * (last - first))
        equation = Formula(digits.equation(best), MIDDLE, Size.DISPLAY)
        caveat = Paragraph(say("no_cause", "a trend, not proof of a cause"), RESULT, colour="muted")
        with self.point(
            Topic.SLOPE,
            self.view.names.slope_sentence(best.w, last - first, digits.significant),
            say("in_words_shown", "A step along the line shows how much it rises or falls."),
            step,
            labels,
            equation,
            caveat,
        ) as seconds:
            self.play(self.to_best(0.2 * seconds), self.opening.gaps.vanish(), equation.reveal())
            self.play(step.reveal(0.6 * seconds))
            self.play(labels.appear(), caveat.reveal(1.2))

    def measure_the_fit(self) -> None:
        """R²."""
        facts, cost, share = self.facts, self.view.cost, self.facts.fit.r_squared
        assert share
        (first, total, _), (second, left, _) = (
            each.split_top(TEXT_ROW, ROW) for each in (UPPER, LOWER)
        )
        lines = [cost.flat_line, facts.best]
        bars = AreaBars(self.plot, lines, lambda: cost, (total, left), self.guess)
        names = [
            Formula(say("about_mean", "squares about the mean"), first, Size.TEXT, LEFT),
            Formula(say("about_line", "squares about the line"), second, Size.TEXT, LEFT),
        ]
        write = share_format(share, self.view.digits.significant)
        result = Formula(f"@Rsquared {write.eq(share)}", RESULT, Size.DISPLAY)
        with self.point(
            Topic.R_SQUARED,
            say(
                "r_squared",
                "Start from the flat mean, and tilt to our line. "
                "It removes {percent} of the squared error, and that share is @Rsquared.",
                percent=rough_percentage(share, share_format(share, 2, most=5).digits),
            ),
            say("r_squared_shown", "The squares shrink, and their bar loses that share."),
            bars.squares, bars.total, bars.left, bars.removed, result, *names,
        ) as seconds:  # fmt: skip
            self.play(self.guess.move_to(lines[0], 0.15 * seconds), appear(bars.squares, names[0]))
            self.play(bars.total.reveal(0.25 * seconds, linear))
            self.play(appear(bars.left, bars.removed, names[1], run_time=0.4))
            self.play(self.to_best(0.35 * seconds))
            self.play(result.appear())

    def level_the_residuals(self) -> None:
        """The residual plot, and any warning that it gives."""
        facts, (name, area) = self.facts, SIDE.split_top(TEXT_ROW)
        label = Formula(say("residuals_name", "the residuals"), name, Size.TEXT)
        residuals, marks = residual_plot(self.plot, facts.best, area), []
        caption = say(
            "residuals",
            "Lay the line level, and look at its misses, the residuals. "
            "A pattern in them would be a warning.",
        )
        if facts.diagnosis and facts.in_doubt:
            marks = [finding(self.plot, facts.best, facts.diagnosis.pattern, facts.stray)]
            caption = say(
                "residuals_warn",
                "Lay the line level, and look at its misses, the residuals. "
                "Ours warn us that the line is not the whole story.",
            )
        shows = say("residuals_shown", "A copy of the line turns level, with its dots.")
        with self.point(Topic.RESIDUALS, caption, shows, residuals, label, *marks) as seconds:
            self.play(self.to_best(0.6), self.opening.gaps.reveal(0.15 * seconds))
            self.play(residuals.reveal(0.55 * seconds))
            self.play(label.appear(), *(mark.reveal(0.25 * seconds) for mark in marks))

    def swing_through_the_interval(self) -> None:
        """The slope's confidence interval."""
        facts, stats, interval = self.facts, self.view.stats, self.facts.fit.interval
        assert interval
        ends = interval.low, interval.high
        lines = fan(self.plot, Point(stats.mean_x, stats.mean_y), *ends)
        axis = interval_axis(MIDDLE, interval, self.guess)
        name = Paragraph(say("interval_name", "95% interval for the slope"), UPPER)
        if facts.in_doubt:
            verdict = say("rough", "The 95% interval shows the range, but here only roughly.")
        elif facts.fit.slope_sign is SlopeSign.HOLDS_ZERO:
            verdict = say("holds_zero", "Our 95% interval includes 0, so the trend may be chance.")
        else:
            verdict = say("clear_of_zero", "But our whole 95% interval is on one side of 0.")
        with self.point(
            Topic.INTERVAL,
            f"{say('other_rows', 'Other rows would give another slope.')} {verdict}",
            say("interval_shown", "The line swings through the slopes of the interval."),
            lines,
            axis,
            name,
        ) as seconds:
            opening = (each.reveal(0.25 * seconds) for each in (lines, axis))
            self.play(*opening, name.appear(), self.opening.gaps.vanish(), self.to_best(0.5))
            self.visit(*map(self.view.cost.through_mean, ends), facts.best, run_time=0.23 * seconds)

    def overfit(self) -> None:
        """A curve that hits the dots it has seen, and misses another."""
        overfit, change = self.facts.overfit, self.view.names.y.change
        assert overfit
        drawn = OverfitCurve(self.plot, overfit)
        seen = bar(UPPER, say("on_seen", "miss on the dots it has seen"), lambda: 0, lambda: "0")
        unseen = bar(
            LOWER,
            say("on_unseen", "miss on a new dot"),
            lambda: float(overfit.miss / self.view.y_scale.span),
            lambda: roughly(overfit.miss, change),
        )
        with self.point(
            Topic.OVERFITTING,
            say("hits", "Keep a few of the dots. A curve that bends enough can hit every one."),
            say("hits_shown", "A curve winds through the dots that are kept."),
            drawn.seen, drawn.curve, drawn.miss, seen, unseen,
        ) as seconds:  # fmt: skip
            hidden = self.plot.dots, self.opening.line, self.opening.gaps
            self.play(vanish(*hidden, run_time=0.2 * seconds), drawn.seen.appear(0.3))
            self.play(drawn.curve.reveal(0.6 * seconds), seen.reveal(0.6 * seconds))
        with self.beat(
            say(
                "misses",
                "But it misses a dot that it has not seen. That is overfitting, "
                "so we test a model on new dots.",
            ),
            say("misses_shown", "A hidden dot comes back, far from the curve."),
        ) as seconds:
            self.play(drawn.miss.reveal(0.7 * seconds), unseen.reveal(0.7 * seconds))

    def bend_into_an_s(self) -> None:
        """Logistic regression."""
        classifier, plot = self.facts.classifier, self.plot
        assert classifier
        chances = ChancePlot(classifier.view, classifier.outcome, SIDE, CHANCE_ROOM)
        score = Guess(EVEN_ODDS)
        curve = chances.curve(lambda: score.line)
        divide = [plot.horizontal_at(classifier.outcome.threshold)]
        threshold = strokes(plot.panel, divide, "text", 3, DASHED)
        with self.point(
            Topic.LOGISTIC,
            say(
                "logistic",
                "When the answer is yes or no, logistic regression fits an S in place of a line. "
                "Its height is the chance of a yes.",
            ),
            say("logistic_shown", "The dots split into yes and no, and an S settles on them."),
            chances, chances.dots, curve, threshold,
        ) as seconds:  # fmt: skip
            back = [] if plot.dots.visibility.value else [plot.dots.appear()]
            gone = vanish(self.opening.line, self.opening.gaps)
            self.play(*back, gone, threshold.reveal(0.2 * seconds))
            self.play(appear(chances, chances.dots), curve.reveal(0.2 * seconds))
            self.play(score.move_to(classifier.score, 0.45 * seconds))

    def hang_the_gallery(self) -> None:
        """Shows every point's picture side by side, and says what they have in common."""
        cards, equation = gallery(self.facts), self.view.digits.equation(self.facts.best)
        self.play(vanish(*self.shown, *self.opening.drawn, run_time=0.4))
        with self.beat(
            say("gallery", "Here it all is again, with one picture to remember for each idea."),
            say("gallery_shown", "The pictures come back small, each under its heading."),
        ) as seconds:
            arrivals = (card.appear(1) for card in cards)
            self.play(LaggedStart(*arrivals, lag_ratio=0.8, run_time=0.85 * seconds))
        with self.beat(
            say(
                "recipe",
                "The recipe: choose a model, score its errors, and find the lowest score. "
                "For a line, we got {equation}.",
                equation=equation,
            )
            if self.view.cost.best_line
            else say(
                "found_tied",
                "Linear regression finds many tied lines here, such as {equation}.",
                equation=equation,
            ),
            say("replay_shown", "All the pictures move once more."),
            id="found",
            teaches="recap",
        ) as seconds:
            self.play(AnimationGroup(*(card.replay(0.85 * seconds) for card in cards)))
