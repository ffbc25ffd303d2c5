"""The points to remember: a card for each, and the marks on the plot that it comes from."""

from manim import Animation, AnimationGroup

from costbowl.core.facts.recap import RecapFacts
from costbowl.core.text.numbers import paired
from costbowl.scenes.base.stage import Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import XY, Box, between
from costbowl.scenes.engine.pen import DASHED, Pen
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.text.formula import OVERHANG, Formula


class Card:
    """A heading, a formula and its value on this data."""

    def __init__(self, box: Box, heading: str, formula: str, value: str) -> None:
        top, middle, bottom = box.inset(left=12, right=12).rows((3, 5.5, 3))
        self._frame = Sketch(box.grown(1), lambda pen, _: pen.box(box, "panel", "grid"))
        self._heading = Formula(heading, top, Size.LABEL, colour="muted")
        self.formula = Formula(formula, middle, Size.TEXT)
        self._value = Formula(value, bottom, Size.DETAIL)

    def deal(self, *sources: Formula, **places: XY) -> Animation:
        """Its formula flies in from other formulas, or from places in a picture."""
        return AnimationGroup(
            AnimationGroup(self._frame.appear(), self._heading.appear()),
            self.formula.grow_from(*sources, run_time=1.4, keep=True, **places),
            self._value.reveal(),
            lag_ratio=0.8,
        )


def cards(facts: RecapFacts, row: Box) -> list[Card]:
    """Spread, its shortcut, the middle point, the slope and the tie."""
    cost, digits, (x, y) = facts.view.cost, facts.view.digits, facts.middle
    (squares, write), (correction, write_too) = facts.shortcut
    exact = write.is_exact(squares) and write_too.is_exact(correction)
    located = digits.x.is_exact(x) and digits.y.is_exact(y)
    slope = f"[[slope|{digits.w.eq(cost.best_line.w)}]]" if cost.best_line else "undefined here"
    contents = (
        ("Spread", "$[[mark|Σ (@x − @xbar)^2]]$", facts.spread_format.eq(cost.spread)),
        (
            "Its shortcut",
            "$[[mark|Σ @x^2 − (Σ @x)^2/@m]]$",
            f"{'=' if exact else '≈'} {write(squares)} − {write_too(correction)}",
        ),
        (
            "Middle point",
            "$[[mark|(@xbar, @ybar)]]$",
            f"{'=' if located else '≈'} {paired(digits.x(x), digits.y(y))}",
        ),
        ("Best slope", '$@w = ([[mark|Σ (@x − @xbar)(@y − @ybar)]])/"spread"$', slope),
        ("No spread", "$@w = [[mark|0/0]]$", "many lines tie"),
    )
    return [Card(box, *each) for box, each in zip(row.columns(5, 16), contents, strict=True)]


def distances_from(plot: DataPlot, middle: XY) -> Figure:
    """An upright at the mean of x, and a level segment from it to each dot."""

    def draw(pen: Pen, drawn: float) -> None:
        x = middle[0]
        pen.line([(x, plot.area.top), (x, plot.area.bottom)], "mean", 2, DASHED)
        segments = [[(x, y), (x + (end - x) * drawn, y)] for end, y in plot.centres.tolist()]
        with pen.faded(plot.gap_width / 4):
            pen.lines(segments, "mean", plot.gap_width)

    return Sketch(plot.panel, draw, z_index=Layer.GUIDES)


def link(slot: Box, colour: str, label: str = "", backward: bool = False) -> Figure:
    """An arrow from one picture to the other, with a few words above it."""
    start, end = slot.at(backward, 0.5), slot.at(not backward, 0.5)

    def draw(pen: Pen, drawn: float) -> None:
        pen.arrow(start, between(start, end, drawn), colour, 6)
        with pen.faded(drawn):
            x, y = between(start, end, 0.5)
            pen.text(label, (x, y - 36), Size.DETAIL)

    return Sketch(slot.grown(OVERHANG), draw)
