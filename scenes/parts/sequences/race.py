"""Parts for comparing descents: a lane for each, its contours and its labels."""

import numpy as np

from costbowl.core.maths.descending.convergence import TOLERANCE
from costbowl.core.maths.descending.run import Run
from costbowl.core.maths.line import Line
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import written
from costbowl.core.text.wording import step_count, step_label
from costbowl.scenes.base.stage import GUTTER, STAGE, Layer, Size, row_height
from costbowl.scenes.engine.figure import Figure
from costbowl.scenes.engine.geometry import Array, Box
from costbowl.scenes.engine.pen import DASHED, Pen, blend
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.shapes import strokes
from costbowl.scenes.parts.surface.light import height_colour
from costbowl.scenes.parts.surface.trails import visible_runs
from costbowl.scenes.parts.text.formula import Formula

say = messages("race")

SIDE, TRACK = STAGE.columns((9, 20), GUTTER)
TARGET_KEY = say("target", "dashed: our goal")
FINISH = f"{written((1 - TOLERANCE) * 100)}%"
MARBLE_RADIUS = 12


def rate_is(run: Run) -> str:
    """Markup of the run's rate, such as 'α = 0.1'."""
    return f"@alpha = {written(run.rate)}"


def target_line(plot: DataPlot, line: Line) -> Figure:
    """Makes a dashed copy of the line that descent heads for."""
    ends = plot.ends_of(line)
    return strokes(plot.panel, [ends] if ends else [], "best", 3, DASHED, Layer.GUIDES, "target")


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
