"""The update rule, in its box."""

from manim import Animation, AnimationGroup

from costbowl.scenes.base.stage import FORMULA_SIZE, SAFE, Layer
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import XY, Box, beside
from costbowl.scenes.engine.pen import LEFT, Pen
from costbowl.scenes.engine.typeset import width_of
from costbowl.scenes.parts.text.formula import Formula

# In ems: from one row to the next, and from the ink to the box.
_PITCH, _PADDING = 2.8, 0.5


def partial(knob: str) -> str:
    """∂J/∂w or ∂J/∂b, for use inside mathematics."""
    return f"(∂ @J)/(∂ @{knob})"


def update(knob: str, scaled: bool = True) -> str:
    """One row of the rule, with parts tagged new, becomes, old, minus, alpha and tilt."""
    rate = "@alpha thin " if scaled else ""
    return (
        f"$[[new|@{knob}]] [[becomes|:=]] [[old|@{knob}]] [[minus|−]] "
        f"{rate}[[tilt|{partial(knob)}]]$"
    )


class BoxedRule:
    """Both rows of the rule around a centre. The box is about 7.5 by 6 times the size.

    `rows["w"]`, `rows["b"]` and `frame` can be played singly; `reveal()` plays them all.
    """

    def __init__(self, centre: XY, size: float = FORMULA_SIZE) -> None:
        self.starts = {
            knob: beside(centre, -width_of(update(knob), size) / 2, side * _PITCH * size / 2)
            for knob, side in (("w", -1), ("b", 1))
        }
        self.rows = {
            knob: Formula(update(knob), at, size, LEFT) for knob, at in self.starts.items()
        }
        self.box = Box.joining([row.box for row in self.rows.values()]).grown(_PADDING * size)
        self.frame = Sketch(SAFE, self._draw_frame, z_index=Layer.CALLOUTS)

    @property
    def figures(self) -> list[Figure]:
        return [self.frame, *self.rows.values()]

    def reveal(self, run_time: float = 1.2) -> Animation:
        return AnimationGroup(*(figure.reveal(run_time) for figure in self.figures))

    def _draw_frame(self, pen: Pen, drawn: float) -> None:
        with pen.faded(drawn):
            pen.box(self.box.grown(12 * (1 - drawn)), "panel", "rate", 3, kind="rule")
