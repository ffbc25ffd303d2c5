"""Steps of descent: in numbers, and as arrows along a slice."""

from fractions import Fraction

from costbowl.core.facts.update_rule import SlopeStep
from costbowl.core.maths.line import Line
from costbowl.core.text.numbers import equals_sign, written
from costbowl.scenes.base.stage import Layer
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.knob import mix
from costbowl.scenes.engine.pen import DASHED, Pen
from costbowl.scenes.parts.charts.slice_chart import SliceChart
from costbowl.scenes.parts.text.rule import partial


def rule_with(sign: str) -> str:
    """The markup of the slope's rule with another sign, tagged as `update` tags it."""
    return (
        f"$[[new|@w]] [[becomes|:=]] [[old|@w]] thick [[minus:warning|{sign}]] thick "
        f"@alpha thin [[partial|{partial('w')}]]$"
    )


def amount(step: SlopeStep, rate: Fraction) -> str:
    """The markup of the rate times the derivative, with its numbers in."""
    write, product = step.write_partial, rate * step.write_partial.round(step.partial)
    return (
        f"@alpha × ∂@J/∂@w {write.relation(step.partial)} [[rate|{written(rate)}]] × "
        f"{write.factor(step.partial)} = {written(product)}"
    )


def worked(step: SlopeStep, rate: Fraction, sign: str = "−") -> str:
    """The markup of the slope's rule with its numbers in."""
    write, old, new = step.write_w, step.old.w, step.new.w
    exact = write.relation(old, new) == step.write_partial.relation(step.partial) == "="
    return (
        f"@w := [[slope|{write(old)}]] {sign} [[rate|{written(rate)}]] × "
        f"{step.write_partial.factor(step.partial)} {equals_sign(exact)} [[slope|{write(new)}]]"
    )


def step_arrow(chart: SliceChart, old: Line, new: Line, colour: str = "rate") -> Figure:
    """A figure of one step of the slope: a level arrow from the parabola, and a drop back to it."""
    (x, y), end = chart.point_of(old), chart.point_of(new)

    def draw(pen: Pen, drawn: float) -> None:
        tip = mix(x, end[0], drawn), y
        pen.arrow((x, y), tip, colour, 6, kind="step")
        with pen.faded(4 * drawn - 3):
            pen.line([(end[0], y), end], colour, 2, DASHED)

    return Sketch(chart.panel, draw, z_index=Layer.DOTS)
