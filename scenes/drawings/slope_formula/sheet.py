"""The side of SlopeFormula's stage: charts of the cost, and the working of the formulas."""

from fractions import Fraction

import numpy as np

from costbowl.core.facts.slope_formula import SlopeFormulaFacts
from costbowl.core.framing.scale import Scale
from costbowl.core.lessons.theme import sign_role
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import equals_sign
from costbowl.scenes.base.stage import Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.engine.lettering.typeset import width_of
from costbowl.scenes.engine.pen import LEFT, RIGHT, Pen
from costbowl.scenes.parts.charts.parabola import HeightChart, ParabolaChart
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.text.formula import Formula

say = messages("SlopeFormula")

PRODUCTS, SQUARES = "Σ (@x - @xbar)(@y - @ybar)", "Σ (@x - @xbar)^2"
_HEADROOM = Fraction(11, 10)


def height_chart(facts: SlopeFormulaFacts, guess: Guess, panel: Box) -> HeightChart:
    """J against the line's height, with room for the parabola at each slope that is visited."""
    cost, (x, y) = facts.view.cost, facts.middle
    reach = (y - facts.too_low(x)) * Fraction(5, 4)
    floor = max(map(cost, (facts.partway, facts.beyond, cost.flat_line)))
    costs = Scale.between(Fraction(0), (floor + cost.weight * reach**2 / 2) * _HEADROOM)
    name = say("middle_height", "the line's height in the middle")
    return HeightChart(panel, (Scale.about(y, reach), costs), name, cost, guess)


def slope_chart(facts: SlopeFormulaFacts, panel: Box) -> ParabolaChart:
    """J against the slope of a line through the middle point."""
    cost = facts.view.cost
    best = cost.bottom.w
    slopes = Scale.about(best, max(abs(best), abs(facts.beyond.w - best)) * _HEADROOM)
    ends = cost.through_mean(slopes.low), cost.through_mean(slopes.high)
    costs = Scale.between(Fraction(0), (cost(ends[0]) or Fraction(1)) * _HEADROOM)
    name = say("slope_axis", "slope @w")
    return ParabolaChart(panel, (slopes, costs), name, cost, lambda line: line.w, lambda: ends)


def balance(facts: SlopeFormulaFacts, panel: Box) -> list[Formula]:
    """The two totals, set equal: "w × Sxx", and "= Sxy"."""
    products = f"[[top:{sign_role(facts.view.stats.sxy)}|{PRODUCTS}]]"
    halves = f"$@wfit × [[bottom:spread|{SQUARES}]]$", f"$= {products}$"
    slots = panel.band(0.1).columns([width_of(half, 1) for half in halves], 14)
    return [
        Formula(half, slot, align=align)
        for half, slot, align in zip(halves, slots, (RIGHT, LEFT), strict=True)
    ]


def left_over(facts: SlopeFormulaFacts, guess: Guess, bar: Box, row: Box) -> Figure:
    """The gap in the strips' bar that the level total still fills, and its size in a row below."""
    sxy, longest = facts.view.stats.sxy, facts.longest_total
    write = facts.write_sum(facts.turning(facts.partway) or longest)
    name = say("turning_left", "turning left over")

    def draw(pen: Pen, drawn: float) -> None:
        left = facts.turning(guess.line)
        ends = (float(abs(total) / longest) for total in (sxy - left, sxy))
        gap = Box.around(np.array([bar.at(end, side) for side, end in enumerate(ends)]))
        role, x = sign_role(left), gap.middle[0]
        grown = gap._replace(right=gap.left + gap.width * drawn)
        pen.box(grown, role, role, 3, 0.12, "left over")
        text = f"{name} {write.relation(left)} [[{role}|{write(left)}]]"
        half = min(row.width, width_of(text, Size.TEXT)) / 2
        at = row.inset(left=half, right=half).nearest((x, row.middle[1]))
        with pen.faded(drawn):
            pen.line([(x, gap.bottom), (x, row.top + 4)], role, 3)
            pen.text(text, at, Size.TEXT, room=row.width, kind="readout")

    return Sketch(Box.joining([bar, row]).grown(8), draw, Layer.TEXT)


def slope_working(facts: SlopeFormulaFacts, panel: Box) -> tuple[Formula, Formula]:
    """The slope's formula, and under it the same in numbers."""
    stats, write, slope = facts.view.stats, facts.view.digits.w, facts.view.cost.bottom.w
    role = sign_role(stats.sxy)
    top, bottom = (facts.write_sum(total)(total) for total in (stats.sxy, stats.sxx))
    exact = all(facts.write_sum(total).is_exact(total) for total in (stats.sxy, stats.sxx))
    numbers = f"{equals_sign(exact)} [[top:{role}|{top}]]/[[bottom:spread|{bottom}]]"
    if stats.sxx:
        numbers += f" {equals_sign(exact and write.is_exact(slope))} [[slope|{write(slope)}]]"
    formula = f"$@wfit = [[top:{role}|{PRODUCTS}]]/[[bottom:spread|{SQUARES}]]$"
    return Formula(formula, panel.band(0.44)), Formula(f"${numbers}$", panel.band(0.81))


def intercept_working(facts: SlopeFormulaFacts, panel: Box) -> tuple[Formula, Formula]:
    """The intercept's formula, and under it the same in numbers if they fit, and the result."""
    digits, best, (x, y) = facts.view.digits, facts.view.cost.bottom, facts.middle
    terms = (digits.y, y), (digits.w, best.w), (facts.write_mean_x, x), (digits.b, best.b)
    relation = equals_sign(all(write.is_exact(value) for write, value in terms))
    numbers = (
        f"{relation} [[ybar:mean|{digits.y(y)}]] − [[slope|{digits.w.factor(best.w)}]]"
        f" × [[xbar:mean|{facts.write_mean_x.factor(x)}]]"
    )
    result = f"{relation} [[intercept|{digits.b(best.b)}]]"
    fits = width_of(f"{numbers} {result}", Size.NOTE) <= panel.width
    return (
        Formula("$@bfit = @ybar - @wfit @xbar$", panel.band(0.7)),
        Formula(f"{numbers} {result}" if fits else result, panel.band(0.88), Size.HEADING),
    )
