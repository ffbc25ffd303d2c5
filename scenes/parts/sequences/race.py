"""Parts for comparing descents: a lane for each, its map and its labels."""

from collections.abc import Callable

import numpy as np
from manim import Animation, AnimationGroup

from costbowl.core.framing.view import DataView
from costbowl.core.framing.window import Window
from costbowl.core.maths.cost import QuadraticCost
from costbowl.core.maths.descending.convergence import TOLERANCE
from costbowl.core.maths.descending.run import Run
from costbowl.core.maths.line import Line
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import written
from costbowl.core.text.wording import step_count, step_label
from costbowl.scenes.base.stage import GUTTER, STAGE, Layer, Size, row_height
from costbowl.scenes.engine.figure import Figure, appear
from costbowl.scenes.engine.geometry import Array, Box
from costbowl.scenes.engine.pen import DASHED, Pen, blend
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.sequences.plot_clip import F, PlotClip
from costbowl.scenes.parts.shapes import strokes
from costbowl.scenes.parts.surface.contour_map import LARGE_STAR, ContourMap
from costbowl.scenes.parts.surface.light import height_colour
from costbowl.scenes.parts.surface.trails import visible_runs
from costbowl.scenes.parts.text.formula import Formula
from costbowl.scenes.parts.text.readout import live_text

say = messages("race")

SIDE, TRACK = STAGE.columns((9, 20), GUTTER)
LANES = TRACK.columns(2, GUTTER)
FINISH = f"{written((1 - TOLERANCE) * 100)}%"
MARBLE_RADIUS = 12


def rate_is(run: Run) -> str:
    """Markup of the run's rate, such as 'α = 0.1'."""
    return f"@alpha = {written(run.rate)}"


def target_line(plot: DataPlot, line: Line) -> tuple[Figure, str]:
    """Makes a dashed copy of the line that descent heads for, and its key for a legend."""
    ends = plot.ends_of(line)
    figure = strokes(plot.panel, [ends] if ends else [], "best", 3, DASHED, Layer.GUIDES, "target")
    return figure, say("target", "dashed: our goal")


def draw_ring(pen: Pen, outline: Array, height: float, area: Box | None = None) -> None:
    """Draws a closed contour in the colour of its height, from 0 to 1, within any `area`."""
    colour, closed = height_colour(pen, height), np.vstack([outline, outline[:1]])
    inside = closed.clip(area[:2], area[2:]) if area else closed
    pen.polygon(inside, colour, fill_opacity=0.08 + 0.2 * (1 - height))
    edge = blend(colour, pen.rgb("text"), 0.25)
    pen.lines(visible_runs(closed, (inside == closed).all(axis=1)), edge, 2, kind="contour")


class Lane:
    """A column in which one marble runs, under a heading."""

    def __init__(self, panel: Box, run: Run, colour: str) -> None:
        self.panel, self.colour, self.run = panel, colour, run
        self.head_row, self.body = panel.split_top(row_height(Size.DETAIL))
        self.guess = Guess(run[0])
        self.guess.start(run)

    def headed(self, markup: str, colour: str | None = None) -> Formula:
        """Makes a heading, in the lane's colour unless another is given."""
        return Formula(markup, self.head_row, Size.HEADING, colour=colour or self.colour)


class MapLane(Lane):
    """Under the heading are a row of detail, a live row and a map of the cost."""

    def __init__(
        self,
        cost: QuadraticCost,
        window: Window,
        panel: Box,
        run: Run,
        colour: str,
        heading: str,
        names: tuple[str, str] | None = None,
    ) -> None:
        super().__init__(panel, run, colour)
        row = row_height(Size.LABEL) - GUTTER / 5
        self._detail, self._status, below = self.body.split_top(row, row)
        self.map = ContourMap(cost, window, below, names)
        self.marble = self.map.marble(self.guess, colour, MARBLE_RADIUS)
        # The marble ends on the ★, whose points must still show.
        self.map.star_radius = LARGE_STAR
        self.heading = self.headed(heading)

    def detail(self, markup: str) -> Formula:
        return Formula(markup, self._detail, Size.DETAIL)

    def note(self, markup: str) -> Formula:
        """Words that stand still where the status was."""
        return Formula(markup, self._status, Size.DETAIL)

    def status(self, words: Callable[[Guess], str]) -> Figure:
        return live_text(lambda: words(self.guess), self._status, Size.DETAIL)

    def words(self) -> list[Figure]:
        """The heading, the rate and the progress."""
        return [self.heading, self.detail(rate_is(self.run)), self.status(progress)]

    def open(self) -> Animation:
        """Shows the map, with its marble at the start."""
        return AnimationGroup(
            appear(self.map),
            self.map.rings.reveal(1.4),
            self.map.star.reveal(),
            self.marble.reveal(),
        )


class RaceClip(PlotClip[F]):
    """The plot stands in the column on the left."""

    def open_on_the_maps(self, view: DataView, first: MapLane, second: MapLane) -> None:
        """Sets the stage, with the first lane's line on the plot."""
        self.set_stage(view, first.guess, SIDE, TRACK)
        self.opening.play()
        self.play(self.opening.recall.clear())
        caption = say(
            "map", "Each point on these maps is a line. Rings join equal costs, and @star is best."
        )
        if not view.cost.best_line:
            caption = say(
                "map_tied",
                "Each point on these maps is a line. With one value of @rawx, the valley is level.",
            )
        shows = say("maps_shown", "Two maps of the cost, each with a marble.")
        with self.beat(caption, shows, recalls="map"):
            self.play(first.open(), second.open())


def progress(guess: Guess) -> str:
    """The step that the guess has reached, or at the end of its run how many it took."""
    assert guess.run
    if guess.step < guess.run.steps:
        return step_label(guess.step)
    return say(
        "converged",
        "converged in {count} step",
        "converged in {count} steps",
        count=step_count(guess.step),
    )
