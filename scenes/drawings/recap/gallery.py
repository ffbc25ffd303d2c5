"""The gallery that closes Recap: a small moving picture of each point, under its heading."""

from collections.abc import Callable
from math import ceil

from manim import Animation, AnimationGroup, Succession

from costbowl.core.facts.recap import RecapFacts, Topic
from costbowl.core.framing.view import DataView
from costbowl.core.maths.dataset import Point
from costbowl.core.maths.line import Line
from costbowl.core.text.messages import messages
from costbowl.scenes.base.stage import GUTTER, STAGE, TEXT_ROW, Layer, Size
from costbowl.scenes.drawings.recap.pictures import CHANCE_ROOM, OverfitCurve, residual_plot
from costbowl.scenes.engine.figure import Figure, Sketch, appear
from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.engine.pen import Pen
from costbowl.scenes.parts.charts.area_bars import AreaBars
from costbowl.scenes.parts.charts.chance_plot import ChancePlot
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.charts.slope_step import SlopeStep
from costbowl.scenes.parts.charts.squares import ErrorSquares
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.sequences.ties import fan
from costbowl.scenes.parts.surface.bowl import Bowl
from costbowl.scenes.parts.surface.hops import leaping_marble
from costbowl.scenes.parts.text.formula import Formula

say = messages("Recap")

HEADINGS = {
    Topic.SQUARES: say("squares_heading", "Square the errors"),
    Topic.BOWL: say("bowl_heading", "Lowest is best"),
    Topic.MEAN_POINT: say("mean_heading", "Through the means"),
    Topic.DESCENT: say("descent_heading", "Step downhill"),
    Topic.RATE: say("rate_heading", "Do not overshoot"),
    Topic.SLOPE: say("slope_heading", "Read the slope"),
    Topic.R_SQUARED: say("fit_heading", "Measure the fit"),
    Topic.RESIDUALS: say("residuals_heading", "Check the residuals"),
    Topic.INTERVAL: say("interval_heading", "Allow for chance"),
    Topic.OVERFITTING: say("overfit_heading", "Test on new dots"),
    Topic.LOGISTIC: say("logistic_heading", "Bend it for yes or no"),
}
_IN_A_ROW = 3

# A picture's figures, and a function that plays its motion in so many seconds.
_Picture = tuple[list[Figure], Callable[[float], Animation]]


def heading(facts: RecapFacts, topic: Topic) -> str:
    """Markup of a point's number and its heading."""
    return f"[[muted|{facts.topics.index(topic) + 1}.]] {HEADINGS[topic]}"


def _redrawing(*figures: Figure) -> Callable[[float], Animation]:
    """A motion that winds these figures back, and draws them again."""
    return lambda seconds: AnimationGroup(
        *(each.drawn.along(_back_and_forth, seconds) for each in figures)
    )


def _back_and_forth(share: float) -> float:
    return max(1 - 4 * share, (4 * share - 1) / 3)


class _BarePlot(DataPlot):
    """A small plot of the data, with no axes."""

    def __init__(self, view: DataView, panel: Box) -> None:
        super().__init__(view, STAGE)
        self.area, self.panel = panel.grown(-GUTTER * 2 / 3), panel
        self.dots.panel = panel
        self.dot_radius, self.gap_width = 0.7 * self.dot_radius, 0.7 * self.gap_width


class Card:
    """One point's heading and picture. `replay` plays the picture's motion."""

    def __init__(self, facts: RecapFacts, topic: Topic, slot: Box) -> None:
        top, self._body = slot.split_top(TEXT_ROW)
        self._facts, self._guess = facts, Guess(facts.best)
        self._plot = plot = _BarePlot(facts.view, self._body)
        self._fitted = [plot.dots, plot.line(self._guess)]
        picture, self.replay = {
            Topic.SQUARES: self._squares,
            Topic.BOWL: self._bowl,
            Topic.MEAN_POINT: self._mean_point,
            Topic.DESCENT: self._descent,
            Topic.RATE: self._rate,
            Topic.SLOPE: self._slope,
            Topic.R_SQUARED: self._r_squared,
            Topic.RESIDUALS: self._residuals,
            Topic.INTERVAL: self._interval,
            Topic.OVERFITTING: self._overfitting,
            Topic.LOGISTIC: self._logistic,
        }[topic]()

        def draw_frame(pen: Pen, drawn: float) -> None:
            pen.box(slot, None, "grid", 3)

        title = Formula(heading(facts, topic), top.inset(left=8, right=8), Size.TEXT)
        self._figures = [Sketch(slot.grown(2), draw_frame, Layer.AXES), title, *picture]

    def appear(self, run_time: float) -> Animation:
        """Fades the card in."""
        return appear(*self._figures, run_time=run_time)

    def _swing(self, *lines: Line) -> Callable[[float], Animation]:
        stops = [*lines, self._facts.best]
        return lambda seconds: Succession(
            *(self._guess.move_to(line, seconds / len(stops)) for line in stops)
        )

    def _squares(self) -> _Picture:
        facts = self._facts
        squares = ErrorSquares(self._plot, self._guess, [facts.best, facts.poor])
        return [*self._fitted, squares], self._swing(facts.poor)

    def _surface(self) -> tuple[Bowl, list[Figure]]:
        # A bowl keeps a row at its foot for ticks, which a card does not draw.
        bowl = Bowl(self._facts.view.cost, self._facts.window, self._body.inset(bottom=-GUTTER))
        return bowl, [bowl.surface, bowl.rings, bowl.star, bowl.marble(self._guess)]

    def _bowl(self) -> _Picture:
        bowl, figures = self._surface()
        bowl.shot.value = bowl.close(*self._facts.tilted)
        return figures, self._swing(*self._facts.tilted)

    def _mean_point(self) -> _Picture:
        return [*self._fitted, self._plot.mean_ring()], self._swing(*self._facts.tilted)

    def _descent(self) -> _Picture:
        (bowl, figures), run = self._surface(), self._facts.run
        assert run
        bowl.shot.value = bowl.close(run)
        self._guess.start(run)
        return figures, lambda seconds: self._guess.roll_along(bowl.pace(run, 0), seconds)

    def _rate(self) -> _Picture:
        (bowl, figures), run = self._surface(), self._facts.diverging
        assert run
        bowl.shot.value = bowl.head_on(run)
        self._guess.start(run)
        figures[-1] = leaping_marble(bowl, self._guess, run, "warning", escapes=False)
        return figures, lambda seconds: self._guess.roll_to(run.steps, seconds, quicken=False)

    def _slope(self) -> _Picture:
        step = SlopeStep(self._plot, self._facts.best, *self._facts.step)
        return [*self._fitted, step], _redrawing(step)

    def _r_squared(self) -> _Picture:
        cost = self._facts.view.cost
        _, total, _, left, _ = self._plot.area.rows((2, 3, 1.5, 3, 2))
        bars = AreaBars(self._plot, [cost.flat_line, self._facts.best], lambda: cost, (total, left))
        self._guess = bars.guess
        return [bars.total, bars.left, bars.removed], self._swing(cost.flat_line)

    def _residuals(self) -> _Picture:
        residuals = residual_plot(self._plot, self._facts.best, self._plot.area, self._body)
        return [residuals], _redrawing(residuals)

    def _interval(self) -> _Picture:
        view, interval = self._facts.view, self._facts.fit.interval
        assert interval
        middle, ends = Point(view.stats.mean_x, view.stats.mean_y), (interval.low, interval.high)
        figures = [*self._fitted, fan(self._plot, middle, *ends)]
        return figures, self._swing(*map(view.cost.through_mean, ends))

    def _overfitting(self) -> _Picture:
        assert self._facts.overfit
        drawn = OverfitCurve(self._plot, self._facts.overfit)
        return [drawn.seen, drawn.curve, drawn.miss], _redrawing(drawn.curve, drawn.miss)

    def _logistic(self) -> _Picture:
        classifier = self._facts.classifier
        assert classifier
        chances = ChancePlot(classifier.view, classifier.outcome, STAGE, CHANCE_ROOM)
        chances.area, chances.panel = self._plot.area, self._body
        centres, curve = (
            chances.all_at(classifier.outcome.dots),
            chances.curve(lambda: classifier.score),
        )
        chances.dot_radius = self._plot.dot_radius
        dots = Sketch(self._body, lambda pen, _: chances.draw_dots(pen, centres), Layer.DOTS)
        return [dots, curve], _redrawing(curve)


def gallery(facts: RecapFacts) -> list[Card]:
    """A card for each of the points, in one row or two, each row centred on the stage."""
    count = len(facts.topics)
    across = count if count <= _IN_A_ROW else ceil(count / 2)
    width = STAGE.width / max(2, across)
    rows = STAGE.rows(2) if count > across else [STAGE.rows((1, 5, 1))[1]]
    slots = []
    for row, held in zip(rows, (across, count - across), strict=False):
        margin = (STAGE.width - held * width) / 2
        slots += row.inset(left=margin, right=margin).columns(held, gap=0)
    return [
        Card(facts, topic, slot.grown(-GUTTER / 3))
        for topic, slot in zip(facts.topics, slots, strict=True)
    ]
