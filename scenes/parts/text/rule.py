"""The update rule, in its box."""

from costbowl.core.text.digits import Digits
from costbowl.scenes.base.stage import Layer, Size
from costbowl.scenes.engine.figure import Sketch
from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.engine.pen import Pen
from costbowl.scenes.parts.text.formula import Formula

# In ems: from one row to the next, and from the ink to the box.
_PITCH, _PADDING = 2.8, 0.5
# In ems, with the subscripts of rescaled parameters.
_TALLEST = 6.6


def partial(knob: str) -> str:
    """The markup of ∂J/∂w or ∂J/∂b, for use inside mathematics."""
    return f"(∂@J)/(∂ @{knob})"


def update(knob: str, scaled: bool = True) -> str:
    """The markup of one row of the update rule.

    Its parts are tagged new, becomes, old, minus, alpha and partial.
    """
    rate = "@alpha thin " if scaled else ""
    return (
        f"$[[new|@{knob}]] [[becomes|:=]] [[old|@{knob}]] [[minus|−]] "
        f"{rate}[[partial|{partial(knob)}]]$"
    )


class BoxedRule:
    """The update rule's two rows in a box, about 7.5 by 6 times the size, centred in a slot.

    `rows["w"]`, `rows["b"]` and `frame` are its `figures`.
    """

    def __init__(self, slot: Box, digits: Digits, size: float = Size.FORMULA) -> None:
        size = min(size, slot.height / _TALLEST)
        spare = slot.height / 2 - _PITCH * size
        rows = digits.in_order(*slot.inset(top=spare, bottom=spare).rows(2))
        self.rows = {
            knob: Formula(update(knob), row, size) for knob, row in zip("wb", rows, strict=True)
        }
        self.box = Box.joining([row.box for row in self.rows.values()]).grown(_PADDING * size)
        self.frame = Sketch(slot, self._draw_frame, z_index=Layer.CALLOUTS)
        self.figures = self.frame, *self.rows.values()

    def _draw_frame(self, pen: Pen, drawn: float) -> None:
        with pen.faded(drawn):
            pen.box(self.box.grown(12 * (1 - drawn)), "panel", "rate", 3, kind="rule")
