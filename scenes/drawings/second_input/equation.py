"""The plane's equation, which follows the picture."""

from costbowl.core.facts.second_input import SecondInputFacts
from costbowl.core.maths.two_inputs import Plane
from costbowl.scenes.base.stage import Layer, Size
from costbowl.scenes.drawings.second_input.plane_plot import PlanePlot
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.engine.lettering.typeset import width_of
from costbowl.scenes.engine.pen import LEFT, SMALLEST_TEXT, Pen
from costbowl.scenes.parts.text.formula import OVERHANG

# Between the planes that are measured, the equation may be a little longer.
_SPARE = 1.08


def live_equation(facts: SecondInputFacts, plot: PlanePlot, slot: Box) -> Figure:
    """Makes the equation in one size throughout, and in two rows if it is ever too long for one."""

    def rows(plane: Plane, cut: int, with_x2: bool = True) -> list[str]:
        terms = facts.digits_for(plane).terms(plane, with_x2)
        return [" ".join(row) for row in (terms[:cut], terms[cut:]) if row]

    planes = [facts.fit.through_mean(each.w, each.b) for each in facts.shown_slopes]
    ems = {
        cut: _SPARE * max(width_of(row, 1) for plane in planes for row in rows(plane, cut))
        for cut in (3, 2, 1)
    }
    if ems[3] * SMALLEST_TEXT <= slot.width:
        cut, size, slots = 3, min(Size.HEADING, slot.width / ems[3]), [slot]
    else:
        cut, size, slots = min(ems, key=ems.__getitem__), SMALLEST_TEXT, slot.rows(2)

    def draw(pen: Pen, drawn: float) -> None:
        for row, box in zip(rows(plot.plane, cut, plot.opened.value > 0), slots, strict=False):
            pen.text(row, box.at(0, 0.5), size, align=LEFT, room=box.width, kind="readout")

    return Sketch(slot.grown(OVERHANG), draw, Layer.TEXT)
