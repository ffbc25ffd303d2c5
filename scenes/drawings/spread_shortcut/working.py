"""The written side of SpreadShortcut: the long sum, the algebra and the running totals."""

from fractions import Fraction

from costbowl.core.facts.spread_shortcut import EasyNumbers, SpreadShortcutFacts, Totals
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import Format, equals_sign, written
from costbowl.scenes.base.stage import Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.engine.knob import Knob, stagger
from costbowl.scenes.engine.pen import Pen
from costbowl.scenes.parts.charts.number_line import SPREAD, SUM_OF_SQUARES, NumberLine
from costbowl.scenes.parts.text.readout import Readout

say = messages("SpreadShortcut")

_SQUARES = "[[whole:data|Σ @x^2]]"
_NAME = f"[[name|{SPREAD}]]"
DEFINITION = f"{SPREAD} $= {SUM_OF_SQUARES}$"
SUMMED = f"${_SQUARES} [[is|=]] [[means:mean|@m @xbar^2]] +$ {_NAME}"
SOLVED = f"{_NAME} $[[is|=]] {_SQUARES} - [[means:mean|@m @xbar^2]]$"
SHORTCUT = f"{_NAME} $[[is|=]] {_SQUARES} - [[means:mean|(Σ @x)^2 \\/ @m]]$"
MEAN_PUT_IN = (
    f"$= {_SQUARES} - [[mean|@m (Σ @x \\/ @m)^2]] = {_SQUARES} - [[mean|(Σ @x)^2 \\/ @m]]$"
)
_MOST_TERMS = 4
_WHOLE = Format(0, digits=9)


def easy_sums(easy: EasyNumbers) -> tuple[str, str, str]:
    """The markup of the example's spread, of its Σx², and of what the second is made of."""
    spread, whole = f"[[result:spread|{sum(easy.squared_distances)}]]", sum(easy.squares)
    small, large = (" + ".join(map(str, each)) for each in (easy.squared_distances, easy.squares))
    means = f"[[mean|{easy.mean_squares_over} × {easy.mean**2}]]"
    return (
        f"{SPREAD} = {small} = {spread}",
        f"$Σ @x^2$ = {large} = [[whole|{whole}]]",
        f"$Σ @x^2$ = [[whole|{whole}]] = {means} + {spread}",
    )


def cancelling_distances(easy: EasyNumbers) -> str:
    """The markup of the example's distances from the mean, added up."""
    first, *others = easy.distances
    terms = " ".join([written(first), *(_WHOLE.term(Fraction(each)) for each in others)])
    return f"[[gap|{terms}]] = {sum(easy.distances)}"


def long_sum(line: NumberLine, panel: Box) -> Figure:
    """The spread's terms, one to a row, with the mean as it is now marked on the line."""
    inputs = line.inputs
    values: list[Fraction | None] = list(inputs.listed)
    if inputs.count > _MOST_TERMS:
        values[2:-1] = [None]
    rows = panel.rows(_MOST_TERMS)

    def draw(pen: Pen, drawn: float) -> None:
        mean = inputs.write_mean.factor(line.centre.value)
        for index, (x, row) in enumerate(zip(values, rows, strict=False)):
            term = "…" if x is None else f"({inputs.write_x(x)} − [[mean|{mean}]])²"
            with pen.faded(stagger(drawn, index, len(values))):
                pen.text("+ " * bool(index) + term, row.middle, Size.HEADING, room=row.width)

    return Sketch(panel, draw, Layer.TEXT)


def newcomers(facts: SpreadShortcutFacts, line: NumberLine) -> Figure:
    """Made-up dots that drop onto the line, and a faint mark where the mean was."""
    x, count = facts.newcomers
    across, pitch = line.x_at(x), 2 * line.radius + 2
    shown, top = min(count, 15), line.panel.at(0, 0.3)[1]

    def draw(pen: Pen, drawn: float) -> None:
        with pen.faded(0.5):
            pen.line([(line.mean_at, line.level), (line.mean_at, top)], "mean", 2)
        for index in range(shown):
            fallen = stagger(drawn, index, shown)
            with pen.faded(3 * fallen):
                y = top + (line.level - pitch * (index + 1) - top) * fallen
                pen.disc((across, y), line.radius, "line")

    return Sketch(line.panel, draw, Layer.POINTERS)


class RunningTotals(Figure):
    """A pointer that moves along the dots with `passed`, and `readouts` of the totals."""

    def __init__(self, facts: SpreadShortcutFacts, line: NumberLine, slot: Box) -> None:
        super().__init__(line.panel, z_index=Layer.POINTERS)
        self._running, self._line, inputs = facts.running, line, facts.inputs
        self.passed = Knob(0.0)
        count, total, squares = slot.rows(3)
        self.readouts = [
            Readout(
                f"{say('count', 'count')}  @m",
                lambda: Fraction(self._now.rows),
                _WHOLE,
                count,
                size=Size.FORMULA,
            ),
            Readout(
                f"{say('total', 'total')}  $Σ @x$",
                lambda: self._now.total,
                inputs.write_total,
                total,
                [inputs.total],
                size=Size.FORMULA,
            ),
            Readout(
                f"{say('total_of_squares', 'total of squares')}  $Σ @x^2$",
                lambda: self._now.total_of_squares,
                facts.write,
                squares,
                [inputs.total_of_squares],
                size=Size.FORMULA,
            ),
        ]

    @property
    def _now(self) -> Totals:
        return self._running[int(self.passed.value * (len(self._running) - 1))]

    def draw(self, pen: Pen) -> None:
        """Draws the dots that are counted, and the pointer on its way to the next."""
        line = self._line
        index, share = divmod(self.passed.value * (len(self._running) - 1), 1)
        here, *ahead = (line.x_at(each.last) for each in self._running[int(index) :][:2])
        x = here + (ahead[0] - here) * share if ahead else here
        pen.discs(line.centres[line.centres[:, 0] <= x + 0.01], line.radius, "line")
        pen.arrow((x, line.level - 200), (x, line.level - 90), "line", 7)


def arithmetic(facts: SpreadShortcutFacts) -> tuple[str, str]:
    """The markup of the shortcut in the data's numbers, and of its result."""
    inputs, write = facts.inputs, facts.write
    total, squares = inputs.write_total.factor(inputs.total), write(inputs.total_of_squares)
    exact = write.is_exact(inputs.total_of_squares) and inputs.write_total.is_exact(inputs.total)
    return (
        f"{equals_sign(exact)} [[whole:data|{squares}]] − "
        f"[[means:mean|{total}² / {written(inputs.count)}]]",
        inputs.write_square.eq(inputs.sxx, "name:spread"),
    )
