"""One step of descent: in numbers, along a slice, and from above beside the mistaken route."""

from math import copysign

from costbowl.core.facts.update_rule import Case, UpdateRuleFacts
from costbowl.core.framing.window import Window
from costbowl.core.maths.cost import QuadraticCost
from costbowl.core.maths.line import Line
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import equals_sign, written
from costbowl.scenes.base.stage import Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Box, between
from costbowl.scenes.engine.pen import DASHED, Pen
from costbowl.scenes.parts.charts.labels import LabelPlacer
from costbowl.scenes.parts.charts.slice_chart import SliceChart
from costbowl.scenes.parts.surface.contour_map import ContourMap
from costbowl.scenes.parts.surface.trails import contour_colour
from costbowl.scenes.parts.text.rule import partial
from costbowl.scenes.parts.text.table import Table

say = messages("UpdateRule")

_HOP = "−@alpha@gradJ"
_MISTAKE = f"[[warning|{say('b_first', '@b first')}]]"
_CROSS = 11


def worked(facts: UpdateRuleFacts, case: Case) -> str:
    """The slope's rule with its numbers in, tagged as the rule is."""
    write, old, new = facts.view.digits.w, case.old.w, case.new.w
    exact = write.relation(old, new) == case.write_partial.relation(case.partial) == "="
    return (
        f"[[new|@w]] [[becomes|:=]] [[old:slope|{write(old)}]] "
        f"[[minus|−]] [[alpha:rate|{written(facts.hop.rate)}]] × "
        f"[[partial|{case.write_partial.factor(case.partial)}]] {equals_sign(exact)} "
        f"[[result:slope|{write(new)}]]"
    )


def landings(facts: UpdateRuleFacts, panel: Box) -> Table:
    """The line before the step, after it, and after the mistake."""
    in_order = facts.view.digits.in_order
    lines = {
        say("before", "before"): facts.hop[0],
        f"[[line|{say('after', 'after')}]]": facts.hop[1],
        _MISTAKE: facts.mistaken,
    }
    rows = [
        (name, *in_order(facts.write_w.about(line.w), facts.write_b.about(line.b)))
        for name, line in lines.items()
    ]
    heads = f"@alpha = {written(facts.hop.rate)}", *in_order("@w", "@b")
    return Table(heads, rows, panel, Size.HEADING)


class HopMap(ContourMap):
    """`parts`, `whole` and `mistake` are figures to reveal. Labels keep outside the routes."""

    def __init__(
        self, cost: QuadraticCost, window: Window, panel: Box, old: Line, new: Line, mistaken: Line
    ) -> None:
        super().__init__(cost, window, panel)
        self._old, self._new, self._mistaken = map(self.point_of, (old, new, mistaken))
        self._across, self._down = (end - at for at, end in zip(self._old, self._new, strict=True))
        corner = self._old[0], self._mistaken[1]
        ends = corner, self._new, (self._new[0], self._old[1])
        routes = [(corner, self._mistaken), *((self._old, end) for end in ends)]
        labels = LabelPlacer(self.area, routes, size=Size.TEXT)
        (x, y), away = self._old, (-copysign(1, self._across), -copysign(1, self._down))
        by_w, by_b = (f"$−@alpha {partial(knob)}$" for knob in "wb")
        self._by_w = labels.place(by_w, (x + self._across / 2, y), (0, 1.2 * away[1]))
        self._by_b = labels.place(by_b, (x, y + self._down / 2), (away[0], 0))
        detour = (x + self._mistaken[0]) / 2, self._mistaken[1]
        self._wrong = labels.place(_MISTAKE, detour, (0, -1.7 * away[1]))
        self._hop = labels.place(_HOP, (x + self._across * 0.74, y + self._down * 0.3), (0, 0))
        self.parts = Sketch(panel, self._draw_parts, z_index=Layer.LINES)
        self.whole = Sketch(panel, self._draw_whole, z_index=Layer.DOTS)
        self.mistake = Sketch(panel, self._draw_mistake, z_index=Layer.POINTERS)

    def _draw_rings(self, pen: Pen, drawn: float) -> None:
        """Unfilled: this close up, the bands would only be a murky ground for the arrows."""
        for level, paths in self.terrain.contours.items():
            with pen.faded(0.55):
                colour = contour_colour(pen, self.terrain, level)
                pen.lines([self._placed(path) for path in paths], colour, 2)

    def _draw_parts(self, pen: Pen, drawn: float) -> None:
        corner, other = (self._new[0], self._old[1]), (self._old[0], self._new[1])
        first, second = min(1, 2 * drawn), max(0, 2 * drawn - 1)
        pen.arrow(self._old, between(self._old, corner, first), "slope", 5)
        pen.arrow(self._old, between(self._old, other, second), "intercept", 5)
        with pen.faded(first * (abs(self._across) > 1)):
            self._by_w.draw(pen)
        with pen.faded(second * (abs(self._down) > 1)):
            self._by_b.draw(pen)

    def _draw_whole(self, pen: Pen, drawn: float) -> None:
        pen.arrow(self._old, between(self._old, self._new, drawn * 0.965), "line", 7, kind="hop")
        if abs(self._across) > 260 and abs(self._down) > 120:
            with pen.faded(drawn):
                self._hop.draw(pen)

    def _draw_mistake(self, pen: Pen, drawn: float) -> None:
        corner = self._old[0], self._mistaken[1]
        route = [self._old, between(self._old, corner, min(1, 2 * drawn))]
        if drawn > 0.5:
            route.append(between(corner, self._mistaken, 2 * drawn - 1))
        pen.line(route, "warning", 4, DASHED, kind="mistake")
        with pen.faded(drawn * 8 - 7):
            box = Box(*self._mistaken, *self._mistaken).grown(_CROSS)
            cross = [[box.at(0, 0), box.at(1, 1)], [box.at(0, 1), box.at(1, 0)]]
            pen.lines(cross, "background", 11)
            pen.lines(cross, "warning", 5)
            self._wrong.draw(pen)


def step_arrow(chart: SliceChart, old: Line, new: Line) -> Figure:
    """One step of the free knob, along its axis."""
    room = chart.area.inset(left=8, right=8)
    start, end = (
        min(room.right, max(room.left, chart.x_at(chart.cut.value(line)))) for line in (old, new)
    )
    y = chart.arrow_level(chart.share_of(old))

    def draw(pen: Pen, drawn: float) -> None:
        if abs(chart.share_of(old)) <= 1:
            pen.line([chart.point_of(old), (start, y)], "muted", 1.5, DASHED)
        pen.arrow((start, y), (start + (end - start) * drawn, y), "rate", 5, kind="step")

    return Sketch(chart.panel, draw, z_index=Layer.DOTS)
