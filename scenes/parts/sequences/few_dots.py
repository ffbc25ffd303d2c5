"""The stage and the beats that the clips about one, two and three dots share."""

from collections.abc import Callable, Iterable, Sequence

from costbowl.core.framing.view import DataView
from costbowl.core.maths.dataset import Point
from costbowl.core.maths.line import Line
from costbowl.scenes.base.stage import LEFT_PLOT, READOUTS, Layer
from costbowl.scenes.engine.figure import Figure, Sketch, vanish
from costbowl.scenes.engine.knob import mix
from costbowl.scenes.engine.pen import Pen
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.sequences.bowl_clip import BowlClip
from costbowl.scenes.parts.sequences.plot_clip import F
from costbowl.scenes.parts.text.legend import LINE_KEY, cost_key, legend
from costbowl.scenes.parts.text.readout import line_readouts


def popping(plot: DataPlot, dots: Sequence[Point]) -> Figure:
    """Ripples round dots that have just arrived. They spread and fade as it is `reveal`ed."""

    def draw(pen: Pen, drawn: float) -> None:
        with pen.faded(1 - drawn):
            for dot in dots:
                pen.ring(plot.at(*dot), plot.dot_radius + 30 * drawn, "data")

    return Sketch(plot.panel, draw, z_index=Layer.DOTS)


def _ring(plot: DataPlot, dot: Point) -> Figure:
    """A ring round a dot, which keeps off the ticks where the dot is at the edge of the axes."""
    x, y = plot.at(*dot)
    room = min(x - plot.area.left, plot.area.bottom - y) + 9
    return plot.ring(lambda: dot, min(plot.dot_radius + 8, room))


class FewDotsClip(BowlClip[F]):
    """A clip whose plot has only a few dots, and whose cost is that of the bowl's `cost` knob."""

    def set_symbols(self, expecting: Iterable[Line]) -> None:
        """Makes the legend's `keys`, and `readouts` of w, b and J."""
        self.keys = legend(LINE_KEY, cost_key(self.view))
        self.readouts = line_readouts(
            self.guess, lambda: self.bowl.cost.value, self.view.digits, READOUTS, expecting
        )

    def show_all_dots(self, whole: DataView) -> Callable[[float], None]:
        """Puts all the data on the first frame.

        Returns a function that, in so many seconds, rings the view's own dots, fades the others,
        and carries them over to their own axes.
        """
        wide, plot, dots = DataPlot(whole, LEFT_PLOT), self.plot, self.view.points
        self.add(wide, wide.dots)

        def draw(pen: Pen, drawn: float) -> None:
            places = mix(
                tuple(wide.at(*dot) for dot in dots), tuple(plot.at(*d) for d in dots), drawn
            )
            pen.discs(places, mix(wide.dot_radius, plot.dot_radius, drawn), "data")

        def pick_out(seconds: float) -> None:
            kept = Sketch(LEFT_PLOT, draw, Layer.DOTS)
            kept.drawn.value = 0.0
            rings = [_ring(wide, dot) for dot in dots]
            self.play(*(ring.reveal(0.25 * seconds) for ring in rings), kept.appear())
            self.play(wide.dots.vanish(0.4 * seconds))
            self.play(vanish(wide, *rings, run_time=0.1 * seconds))
            self.play(plot.appear(0.25 * seconds), kept.reveal(0.25 * seconds))
            self.remove(kept).add(plot.dots)

        return pick_out
