"""Steps of descent: in numbers, as arrows along a slice, and by the mistaken route on a map."""

from fractions import Fraction

from costbowl.core.facts.update_rule import SlopeStep
from costbowl.core.maths.line import Line
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import equals_sign, written
from costbowl.scenes.base.stage import Layer
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Box, between
from costbowl.scenes.engine.knob import clamped, mix
from costbowl.scenes.engine.pen import DASHED, Pen
from costbowl.scenes.parts.charts.slice_chart import SliceChart
from costbowl.scenes.parts.charts.vector_map import VectorMap
from costbowl.scenes.parts.text.rule import partial

say = messages("UpdateRule")

_CROSS = 11


def rule_with(sign: str) -> str:
    """The markup of the slope's rule with another sign, tagged as `update` tags it."""
    return (
        f"$[[new|@w]] [[becomes|:=]] [[old|@w]] thick [[minus:warning|{sign}]] thick "
        f"@alpha thin [[partial|{partial('w')}]]$"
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


def mistaken_route(above: VectorMap, mistaken: Line) -> Figure:
    """A figure of the route that changes the intercept first, and the slope from there."""
    start, end = above.tail, above.point_of(mistaken)
    corner = start[0], end[1]
    words = say("wrong_place", "∂@J/∂@w measured here")
    label = above.labels.place(words, corner, (0, 1.6 * above.way[1]), "warning")

    def draw(pen: Pen, drawn: float) -> None:
        first, named, second = (clamped(3 * drawn - index) for index in range(3))
        pen.line([start, between(start, corner, first)], "warning", 5, DASHED, kind="mistake")
        with pen.faded(named):
            pen.ring(corner, 30 - 18 * named, "warning", 4)
            label.draw(pen)
        if second:
            pen.line([corner, between(corner, end, second)], "warning", 5, DASHED, kind="mistake")
        with pen.faded(second * 5 - 4):
            box = Box(*end, *end).grown(_CROSS)
            cross = [[box.at(0, 0), box.at(1, 1)], [box.at(0, 1), box.at(1, 0)]]
            pen.lines(cross, "background", 11)
            pen.lines(cross, "warning", 5, kind="cross")

    return Sketch(above.panel, draw, z_index=Layer.POINTERS)
