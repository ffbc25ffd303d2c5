"""The table and the arithmetic of one step of descent, and its marks on the plot."""

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from manim import Animation, AnimationGroup

from costbowl.core.facts.worked_step import Result, Tally, WorkedStepFacts
from costbowl.core.maths.cost import Line
from costbowl.core.text.numbers import MINUS, written
from costbowl.scenes.base.stage import NOTE_ROW, TEXT_ROW, Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import XY, Box
from costbowl.scenes.engine.knob import mix
from costbowl.scenes.engine.pen import LEFT, RIGHT, Pen
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.text.equations import lined_up
from costbowl.scenes.parts.text.formula import Formula
from costbowl.scenes.parts.text.readout import Readout
from costbowl.scenes.parts.text.rule import partial
from costbowl.scenes.parts.text.table import Table

X, Y, ERROR, SQUARE, WEIGHTED, NEW_ERROR, NEW_SQUARE = range(7)
_COLUMNS = (
    ("@x", "text"),
    ("@y", "text"),
    ("@e = {}", "gap"),
    ("@e²", "cost"),
    ("@e × @x", "slope"),
    ("new @e", "gap"),
    ("new @e²", "cost"),
)
_TABLE_HEIGHT = 5 * TEXT_ROW


class Working(NamedTuple):
    """A rule, and the same rule with its numbers in."""

    rule: Formula
    worked: Formula

    def fill_in(self, **places: XY) -> Animation:
        return self.worked.grow_from(self.rule, keep=False, run_time=1.4, **places)

    @property
    def answer(self) -> XY:
        return self.worked.part("answer").middle


class Worksheet:
    """A table of the dots over five rows of working. The first cost has their place before them."""

    def __init__(self, facts: WorkedStepFacts, panel: Box) -> None:
        self._facts = facts
        tallies = (facts.xs, facts.ys, facts.errors, facts.squares, facts.weighted)
        self._tabulate([*tallies, facts.new_errors, facts.new_squares], panel)
        below = panel._replace(top=self.footnote.box.bottom + 8)
        cost, gradient = facts.view.wording.cost_of, facts.view.wording.gradient_of
        rows = [
            _summed(partial("b"), gradient, "@e", facts.errors, facts.by_b, "intercept"),
            _summed(partial("w"), gradient, "(@e × @x)", facts.weighted, facts.by_w, "slope"),
            self._update("b", facts.by_b, facts.b, "intercept"),
            self._update("w", facts.by_w, facts.w, "slope"),
            _summed('"new" @J', cost, '("new" @e^2)', facts.new_squares, facts.new_cost, "cost"),
        ]
        markups = [f"${markup}$" for stages in rows for markup in stages]
        formulas = lined_up(markups, [slot for slot in below.rows(5) for _ in range(2)], Size.TEXT)
        self.by_b, self.by_w, self.b, self.w, self.new_cost = map(
            Working, formulas[::2], formulas[1::2]
        )
        first = _summed("@J", cost, "@e^2", facts.squares, facts.cost, "cost")
        self.cost = Working(*lined_up([f"${each}$" for each in first], [below] * 2, Size.DISPLAY))
        self._last_row = below.rows(5)[-1]

    def _tabulate(self, tallies: list[Tally], panel: Box) -> None:
        columns = [
            [f"[[cell:{role}|{tally.write.fixed(cell)}]]" for cell in (*tally.cells, tally.total)]
            for tally, (_, role) in zip(tallies, _COLUMNS, strict=True)
        ]
        columns[X][-1], columns[Y][-1], columns[NEW_ERROR][-1] = "sum Σ", "", ""
        area = panel._replace(bottom=panel.top + _TABLE_HEIGHT)
        heads = [head.format(self._facts.view.wording.error("@yhat", "@y")) for head, _ in _COLUMNS]
        self.table = Table(heads, list(zip(*columns, strict=True)), area, Size.TEXT, total=True)
        note = "Long cells are rounded; the working uses unrounded values."
        under = panel._replace(top=self.table.box.bottom, right=self.table.box.right)
        self.footnote = Formula(note, under.split_top(NOTE_ROW)[0], Size.NOTE, RIGHT, "muted")
        self._first_rounded = next(
            (column for column, tally in enumerate(tallies) if not tally.is_exact), None
        )

    def _update(self, knob: str, gradient: Result, new: Result, role: str) -> tuple[str, str]:
        rule = f"[[rule|@{knob}]] [[is|:=]] [[rule|@{knob} − @alpha thin {partial(knob)}]]"
        return rule, f"{rule} {self._stepped(knob, gradient, new, role)}"

    def _stepped(self, knob: str, gradient: Result, new: Result, role: str) -> str:
        run = self._facts.run
        exact = gradient.is_fraction or gradient.write.is_exact(gradient.value)
        factor = gradient.write.factor(gradient.value)
        if gradient.is_fraction:
            factor = f"({_fraction(gradient.value)})"
        old, rate = written(getattr(run[0], knob)), written(run.rate)
        return (
            f"{'=' if exact else '≈'} {old} − [[rate|{rate}]] × [[gradient:{role}|{factor}]] "
            + _answer(new, role, exact, fraction=True)
        )

    def slip(self, gradient: Result, w: Result) -> Formula:
        """The slope that comes of updating one knob after the other."""
        worked = self._stepped("w", gradient, w, "warning")
        markup = f"[[warning|Wrong,]] measured at the new @b: $@w {worked}$"
        return Formula(markup, self._last_row, Size.TEXT)

    def enter(self, column: int, places: list[XY] | None = None) -> Animation:
        """Fills a column. Its cells fly out of these places, and then its sum appears."""
        *cells, total = (row[column] for row in self.table.cells)
        flights = [
            cell.grow_from(cell=place, run_time=0.9)
            for cell, place in zip(cells, places or self.places(column), strict=True)
        ]
        note = [self.footnote.appear()] if column == self._first_rounded else []
        head = self.table.heads[column]
        return AnimationGroup(head.appear(), *flights, total.appear(), *note, lag_ratio=0.35)

    def places(self, column: int) -> list[XY]:
        return [row[column].box.middle for row in self.table.cells[:-1]]

    def total(self, column: int) -> XY:
        return self.table.cells[-1][column].box.middle


def _fraction(value: Fraction) -> str:
    return f"{MINUS * (value < 0)}{abs(value.numerator)}/{value.denominator}"


def _answer(result: Result, role: str, after_exact: bool, fraction: bool) -> str:
    relation = result.write.relation(result.value) if after_exact else "≈"
    decimal = f"{relation} [[answer:{role}|{result.write(result.value)}]]"
    if fraction and result.is_fraction:
        return f"{'=' if after_exact else '≈'} {_fraction(result.value)} {decimal}"
    return decimal


def _summed(
    name: str,
    scaled: Callable[[str, int | None], str],
    term: str,
    tally: Tally,
    result: Result,
    role: str,
) -> tuple[str, str]:
    rule = f"[[rule|{name}]] [[is|=]] [[rule|{scaled(f'Σ {term}', None)}]]"
    write, total = tally.write, tally.total
    exact = write.is_exact(total)
    numbers = scaled(f"[[total:{role}|{write(total)}]]", len(tally.cells))
    quotient = f"{write.relation(total)} {numbers}"
    if numbers.startswith("[[total"):
        # With no divisor, the total is the answer.
        return rule, f"{rule} {_answer(result, role, after_exact=True, fraction=False)}"
    worked = f"{rule} {quotient} {_answer(result, role, exact, fraction=False)}"
    if result.is_fraction and not exact:
        worked += f' quad [[aside:muted|"exactly" thick {_fraction(result.value)}]]'
    return rule, worked


def leverage(plot: DataPlot, start: Line, nudged: Line, colour: str) -> Figure:
    """`reveal()` turns one knob of a copy of the line; arrows show how far predictions move."""

    def draw(pen: Pen, drawn: float) -> None:
        line = mix(start, nudged, drawn)
        plot.draw_line(pen, line, colour, 3)
        for old, new in zip(plot.on_line(start).tolist(), plot.on_line(line).tolist(), strict=True):
            pen.arrow(old, new, colour, 6)

    return Sketch(plot.panel, draw, z_index=Layer.LINES)


def cost_bar(result: Result, longest: Fraction, row: Box, opacity: float) -> Figure:
    """A bar as long as J; the longest fills the row."""
    share = float(result.value / longest) if longest else 0

    def draw(pen: Pen, drawn: float) -> None:
        pen.line([row.at(0, -0.2), row.at(0, 1.2)], "axis", 2)
        bar = row._replace(right=row.left + row.width * share * drawn)
        pen.box(bar, "cost", fill_opacity=opacity, kind="bar")

    return Sketch(row.grown(row.height / 4), draw)


def cost_chart(facts: WorkedStepFacts, panel: Box) -> list[tuple[Formula, Figure]]:
    """The label and the bar of J before the step, and of J after it."""
    results = {"before": facts.cost, "after": facts.new_cost}
    heights = [row.middle[1] for row in panel.rows(2)]
    markups = [
        f"{when}: @J [[is|{each.write.relation(each.value)}]] "
        f"[[answer:cost|{each.write(each.value)}]]"
        for when, each in results.items()
    ]
    labels = lined_up(markups, panel.columns((7, 3), gap=0)[0].rows(2), Size.TEXT, LEFT)
    left = max(label.box.right for label in labels) + 22
    longest = max(each.value for each in results.values())
    return [
        (label, cost_bar(each, longest, Box(left, y - 16, panel.right, y + 16), opacity))
        for label, each, y, opacity in zip(
            labels, results.values(), heights, (0.45, 1), strict=True
        )
    ]


def knob_readouts(facts: WorkedStepFacts, guess: Guess, row: Box) -> list[Readout]:
    """The slope and the intercept, to the same digits as in the working."""
    left, right = row.columns(2)
    return [
        Readout("@w", lambda: guess.reported.w, facts.w.write, left, colour="slope"),
        Readout("@b", lambda: guess.reported.b, facts.b.write, right, colour="intercept"),
    ]
