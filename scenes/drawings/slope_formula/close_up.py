"""One dot's rectangle, enlarged, with its sides and the strip that it loses named."""

from fractions import Fraction

import numpy as np

from costbowl.core.facts.slope_formula import SlopeFormulaFacts
from costbowl.core.lessons.theme import sign_role
from costbowl.core.text.messages import messages
from costbowl.scenes.base.stage import ROW, Layer, Size
from costbowl.scenes.drawings.slope_formula.pulls import zigzag
from costbowl.scenes.engine.figure import Figure
from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.engine.knob import Knob, clamped, stagger
from costbowl.scenes.engine.pen import LEFT, RIGHT, Pen
from costbowl.scenes.parts.guess import Guess

say = messages("SlopeFormula")

_SIDE_LABEL = 250


class CloseUp(Figure):
    """The example's rectangle, facing as it does in the plot, and the line across it.

    `measured` writes the height of the strip, and then its area.
    """

    def __init__(self, facts: SlopeFormulaFacts, guess: Guess, panel: Box) -> None:
        super().__init__(panel, z_index=Layer.TEXT)
        self._facts, self._guess, self.measured = facts, guess, Knob(0.0)

    def draw(self, pen: Pen) -> None:
        """Draws the rectangle, the strip that the tilt takes off it, and their labels."""
        facts, dot, middle = self._facts, self._facts.example, self._facts.middle
        is_right, is_high = dot.x > middle.x, dot.y > middle.y
        picture, foot = self.panel.split_bottom(ROW)
        box = picture.inset(
            20 if is_right else _SIDE_LABEL,
            20 if is_high else ROW,
            _SIDE_LABEL if is_right else 20,
            ROW if is_high else 20,
        )
        (x, y), (far_x, far_y) = box.at(not is_right, is_high), box.at(is_right, not is_high)
        rise, pull = self._guess.line(dot.x) - middle.y, dot.y - middle.y
        lost = clamped(float(rise / pull)) if pull else 0
        edge, role = y + (far_y - y) * lost, sign_role(facts.area_to(dot))
        beside, align = (far_x + 28, LEFT) if is_right else (far_x - 28, RIGHT)
        with pen.faded(self.drawn.value):
            pen.box(Box.around(np.array([(x, edge), (far_x, far_y)])), role, role, 3, 0.3)
            if lost:
                pen.box(Box.around(np.array([(x, y), (far_x, edge)])), "line", "line", 2, 0.14)
            pen.line(zigzag(far_x, far_y, edge, 12), "gap", 4)
            pen.line([(x, y), (far_x, edge)], "line", 6)
            pen.ring((x, y), 13, "mean")
            pen.disc((far_x, far_y), 13, "data")
            width = f"{say('width', 'width')} $= @x - @xbar$"
            pen.text(width, (box.middle[0], y + (40 if is_high else -40)), Size.HEADING)
            if not self.measured.value:
                with pen.faded(1 - 4 * lost):
                    height = f"$@y - @ybar {_if_negative(pull)}$"
                    pen.text(height, (beside, box.middle[1]), Size.HEADING, align=align)
        with pen.faded(2 * stagger(self.measured.value, 0, 2)):
            pen.line([(far_x, y), (far_x, edge)], "slope", 8)
            pen.text("$@w (@x - @xbar)$", (beside, (y + edge) / 2), Size.HEADING, align=align)
        with pen.faded(stagger(self.measured.value, 1, 2)):
            area = f"[[line|{say('strip_area', 'area of the strip')}]] $= @w (@x - @xbar)^2$"
            area += f" {_if_negative(self._guess.line.w)}"
            pen.text(area, foot.middle, Size.HEADING, room=foot.width)


def _if_negative(value: Fraction) -> str:
    return "< 0" if value < 0 else ""
