"""The five stock scenes, made from our parts: as long, with the same things moving."""

from fractions import Fraction as F
from math import degrees

from costbowl.core.facts.bowl_descent import BowlDescentFacts
from costbowl.core.framing.objective_window import objective_window
from costbowl.core.framing.scale import Scale
from costbowl.core.framing.window import Window, window_of
from costbowl.core.lessons.entry import entry_of
from costbowl.core.maths.capped_error import CappedError
from costbowl.core.maths.dataset import Point
from costbowl.core.maths.descending.descent import run_descent
from costbowl.core.maths.line import Line
from costbowl.core.text.numbers import Format, written
from costbowl.scenes.base.clip import Clip
from costbowl.scenes.base.stage import LEFT_PLOT, RIGHT_PANEL
from costbowl.scenes.engine.figure import Sketch, appear
from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.engine.knob import linear
from costbowl.scenes.engine.pen import LEFT, Pen
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.landscape import landscape
from costbowl.scenes.parts.surface.bowl import Bowl
from costbowl.scenes.parts.surface.contour_map import ContourMap
from costbowl.scenes.parts.text.formula import Formula
from costbowl.scenes.parts.text.readout import Readout, line_readouts
from costbowl.scenes.parts.text.table import Table


class Twin(Clip[BowlDescentFacts]):
    """No title and no closing hold, whose still frames would flatter us."""

    entry = entry_of("BowlDescent")

    def before_construct(self) -> None:
        self.view = self.facts.view

    def after_construct(self) -> None:
        pass


class OneDot(Twin):
    def construct(self) -> None:
        dot = Point(F(2), F("2.45"))
        guess = Guess(Line.through(dot, F("1.2")))
        plot = DataPlot(self.view, Box(70, 90, 1250, 990))
        plot.rows.value = (dot,)
        panel = [Formula("$@yhat = @model$", (1400, 400), align=LEFT)]
        for name, y in (("w", 470), ("b", 540)):
            row = Box(1400, y - 30, 1850, y + 30)
            panel += line_readouts(guess, self.view.cost, self.view.digits, row, which=name)
        panel.append(Formula("$@J = 0$", (1400, 610), align=LEFT))
        self.play(plot.appear(1), plot.dots.reveal(1))
        self.play(plot.line(guess).reveal(1), appear(*panel, run_time=1))
        for w in (F(0), F(2), F("1.2")):
            self.play(guess.move_to(Line.through(dot, w), 1.5))
            self.wait(0.5)


class SpreadTable(Twin):
    def construct(self) -> None:
        cost, write = self.view.cost, Format(-4)
        distances = [(x, x - cost.stats.mean_x) for x, _ in self.view.points]
        rows = [[written(x), write.fixed(away), write.fixed(away**2)] for x, away in distances]
        heads = ["$@x$", "$@x - @xbar$", "$(@x - @xbar)^2$"]
        table = Table(heads, rows, Box(70, 150, 1000, 930), size=52)
        box = table.box

        def draw_grid(pen: Pen, drawn: float) -> None:
            across = [[box.at(0, n / 8), box.at(drawn, n / 8)] for n in range(2, 8)]
            down = [[box.at(share, 0), box.at(share, drawn)] for share in (0.24, 0.63)]
            pen.lines([*across, *down], "axis", 2)

        lines = table.rules.reveal(1), Sketch(box.grown(2), draw_grid).reveal(1)
        self.play(*lines, *(head.reveal(2) for head in table.heads))
        for row in range(len(rows)):
            self.play(table.add_row(row, 0.6))
        total = Formula(f"$sum (@x - @xbar)^2 {write.eq(cost.stats.sxx)}$", (1450, 540), 64)
        self.play(total.reveal(1))
        self.wait(1)


class BowlDescent(Twin):
    def construct(self) -> None:
        cost = self.view.cost
        run = run_descent(cost, Line(F("-0.8"), F("-1.5")), F("0.1"), steps=60)
        guess = Guess(run[0])
        bowl = Bowl(cost, window_of(cost, holding=[run[0]]), RIGHT_PANEL.shifted(0, 90))
        # The stock camera turns steadily, 0.15 radians a second for ten seconds.
        second = degrees(0.15)
        bowl.shot.value = first = bowl.wide().orbited(-5 * second)
        plot = DataPlot(self.view.framing([run[0]]), LEFT_PLOT)
        row = Box(74, 180, 800, 240)
        readout = line_readouts(_Unstepped(guess), cost, self.view.digits, row, which="J")
        self.add(plot, plot.dots, plot.line(guess), plot.gaps(guess), *readout)
        self.add(bowl.floor, bowl.post)
        self.play(bowl.surface.reveal(2), bowl.rings.reveal(2))
        guess.start(run)
        self.add(bowl.marble(guess), bowl.shadow(guess), bowl.star)
        turn = bowl.move_to(first.orbited(9 * second), 9, linear)
        self.play(guess.roll_to(60, 9, quicken=False), turn)
        self.play(bowl.move_to(first.orbited(10 * second), 1, linear))


class Landscape(Twin):
    def construct(self) -> None:
        mean_x = self.view.stats.mean_x
        cost = CappedError(tuple(Point(x - mean_x, y) for x, y in self.view.points), F("0.75"))
        window = objective_window(
            cost, Scale.between(F("-1.5"), F("3.5")), Scale.between(F(1), F(5))
        )
        run = run_descent(cost, Line(F("1.6"), F("3.4")), F("0.3"), steps=60)
        guess, second = Guess(run[0]), degrees(0.15)
        guess.start(run)
        land = landscape.Landscape(cost, window, Box(380, 40, 1540, 1040), [run])
        land.shot.value = land.orbited(-5 * second)
        moving, slot = _Unstepped(guess), Box(1560, 60, 1880, 120)
        readout = Readout("@J", lambda: cost(moving.reported), Format(-4), slot)
        self.add(*land.parts, land.marble(guess), readout)
        turn = land.move_to(land.orbited(4 * second), 9, linear)
        self.play(guess.roll_to(60, 9, quicken=False), turn)
        self.play(land.move_to(land.orbited(5 * second), 1, linear))


class LearningRates(Twin):
    def construct(self) -> None:
        cost = self.view.cost
        window = Window(
            Scale(F(-1), F(3), F(1)), Scale(F(-2), F(4), F(1)), Scale(F(0), F(18), F(3))
        )
        panels, rolls = Box(50, 230, 1870, 850).columns(3), []
        for panel, rate, colour in zip(
            panels, (F("0.01"), F("0.2"), F("0.43")), ("slow", "positive", "negative"), strict=True
        ):
            run = run_descent(cost, Line(F("-0.5"), F("-0.5")), rate, steps=30)
            guess, chart = Guess(run[0]), ContourMap(cost, window, panel)
            guess.start(run)
            label = Formula(f"@alpha = {written(rate)}", (panel.middle[0], 190), colour=colour)
            self.add(chart, chart.rings, chart.marble(guess, colour), label)
            row, moving = Box(panel.left + 160, 870, panel.right, 930), _Unstepped(guess)
            self.add(*line_readouts(moving, cost, self.view.digits, row, which="J"))
            rolls.append(guess.roll_to(30, 8, quicken=False))
        self.play(*rolls)
        self.wait(1)


class _Unstepped(Guess):
    """As in the stock scenes, J changes on every frame and not only on every step."""

    def __init__(self, guess: Guess) -> None:
        self._guess = guess

    @property
    def reported(self) -> Line:
        return self._guess.line
