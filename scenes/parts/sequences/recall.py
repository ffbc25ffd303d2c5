"""The formulas of the line and its cost, annotated for a viewer who has not met them."""

from manim import Animation, AnimationGroup

from costbowl.core.framing.view import DataView
from costbowl.core.text.messages import messages
from costbowl.scenes.base.stage import GUTTER, Size, row_height
from costbowl.scenes.engine.figure import Figure, Sketch, appear, vanish
from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.engine.lettering.typeset import width_of
from costbowl.scenes.engine.pen import Pen
from costbowl.scenes.parts.text.formula import Formula

say = messages("opening")

MODEL = "$@yhat = @model$"
PREDICTION = say("prediction", "prediction")
SLOPE, INTERCEPT = say("slope", "slope"), say("intercept", "intercept")
NAMED_W, NAMED_B = f"[[slope|{SLOPE}]] @w", f"[[intercept|{INTERCEPT}]] @b"


def cost_formula(view: DataView) -> str:
    error = view.wording.error("@yhat", "@y")
    return f"$@J = [[mean_of|{view.wording.cost_factor} sum]] [[gap|({error})^2]]$"


def note_on(formula: Formula, tag: str, text: str, colour: str, above: bool = False) -> Figure:
    """A few words that point at one part of a formula."""
    part, side = formula.part(tag), -1 if above else 1
    x, edge = part.middle[0], (part.top if above else part.bottom) + side * 16
    clear = (formula.box.top if above else formula.box.bottom) + side * 40

    def draw(pen: Pen, drawn: float) -> None:
        # The hooks keep it from reading as the bar of a mean.
        left, right, hook = part.left - 3, part.right + 3, edge - side * 8
        pen.line([(left, hook), (left, edge), (right, edge), (right, hook)], colour, 2)
        pen.line([(x, edge), (x, clear)], colour, 2)
        pen.text(text, (middle, clear + side * 26), Size.DETAIL, colour, room=2 * half)

    room = formula.panel.grown(GUTTER / 2)
    half = min(width_of(text, Size.DETAIL), room.width) / 2
    middle = min(room.right - half, max(room.left + half, x))
    reach = row_height(Size.DETAIL)
    return Sketch(
        formula.panel.grown(GUTTER)._replace(
            top=min(edge, clear) - reach, bottom=max(edge, clear) + reach
        ),
        draw,
    )


class Recall:
    """The line's formula and the cost's, large and annotated, in a panel that is not yet in use."""

    def __init__(self, view: DataView, panel: Box) -> None:
        panel = panel.inset(left=GUTTER, right=GUTTER)
        self.units = Formula(view.unit_definition, panel, Size.DISPLAY)
        self.model = Formula(MODEL, panel.band(0.32), Size.HUGE)
        self.cost = Formula(cost_formula(view), panel.band(0.7), Size.DISPLAY)
        # Neighbouring notes take opposite sides, which leaves room for long words.
        slope_first = self.model.part("w").left < self.model.part("b").left
        self._line_notes = [
            note_on(self.model, "yhat", PREDICTION, "line", above=slope_first),
            note_on(self.model, "w", SLOPE, "slope"),
            note_on(self.model, "b", INTERCEPT, "intercept", above=True),
        ]
        self._cost_notes = [
            note_on(self.cost, "mean_of", view.wording.cost_factor_note, "muted"),
            note_on(self.cost, "gap", say("squared_error", "squared error"), "gap", above=True),
        ]

    def show_line(self) -> Animation:
        return self._show(self.model, self._line_notes)

    def show_cost(self) -> Animation:
        return self._show(self.cost, self._cost_notes)

    def clear(self, into: Formula | None = None) -> Animation:
        """Frees the panel. The line's formula may shrink into another that stays."""
        others = vanish(self.cost, *self._line_notes, *self._cost_notes)
        return AnimationGroup(
            others, into.take_over_from(self.model, run_time=0.9) if into else self.model.vanish()
        )

    def _show(self, formula: Formula, notes: list[Figure]) -> Animation:
        steps = self.units.vanish(0.2), formula.reveal(0.8), appear(*notes)
        return AnimationGroup(*steps, lag_ratio=0.8)
