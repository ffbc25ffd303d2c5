"""One dot picked out, the line's prediction for it, and the residual between them."""

from costbowl.core.maths.dataset import Point
from costbowl.core.maths.line import Line
from costbowl.scenes.base.stage import Layer
from costbowl.scenes.engine.figure import Sketch
from costbowl.scenes.engine.geometry import beside, between
from costbowl.scenes.engine.pen import Pen
from costbowl.scenes.parts.charts.labels import EAST, WEST, Label, LabelPlacer, Stroke
from costbowl.scenes.parts.charts.plot import DataPlot


class PickedResidual:
    """The figures that highlight one residual: a `ring`, a `prediction_dot` and a `segment`."""

    def __init__(self, plot: DataPlot, line: Line, dot: Point) -> None:
        self.observed, self.predicted = plot.at(*dot), plot.at(dot.x, line(dot.x))
        self.middle = between(self.observed, self.predicted, 0.5)
        self._plot, self._line = plot, line
        self.ring = Sketch(plot.panel, self._draw_ring, z_index=Layer.POINTERS)
        self.prediction_dot = Sketch(plot.panel, self._draw_prediction, z_index=Layer.POINTERS)
        self.segment = Sketch(
            plot.panel, lambda pen, drawn: plot.draw_residual(pen, dot, line, drawn), Layer.MEASURES
        )

    def placer(self, *strokes: Stroke) -> LabelPlacer:
        """A placer of labels that keep off the line, the residual and these strokes."""
        own = self._plot.ends_of(self._line), (self.observed, self.predicted)
        return self._plot.labels(*own, *strokes)

    def labels(self, placer: LabelPlacer) -> tuple[Label, Label, Label]:
        """Places the labels of the observation, the prediction and the residual."""
        falls = self._line.w < 0
        return (
            placer.place("@yi", beside(self.observed, 10)),
            placer.place("@yhati", self.predicted, (1 if falls else -1, -1)),
            placer.place("@ei", self.middle, WEST if falls else EAST),
        )

    def _draw_ring(self, pen: Pen, drawn: float) -> None:
        with pen.faded(drawn):
            pen.disc(self.observed, self._plot.dot_radius, "data")
            pen.ring(self.observed, self._plot.dot_radius + 7, "data", 2.5)

    def _draw_prediction(self, pen: Pen, drawn: float) -> None:
        pen.disc(self.predicted, 11 * drawn, "line")
        pen.disc(self.predicted, 5 * drawn, "background")
