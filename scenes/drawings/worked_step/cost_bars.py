"""The cost before a step and after it, as bars."""

from costbowl.core.facts.worked_step import WorkedStepFacts
from costbowl.core.text.handwork import Result
from costbowl.core.text.messages import messages
from costbowl.scenes.base.stage import GUTTER, Size
from costbowl.scenes.drawings.worked_step.arithmetic import answer
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.engine.pen import LEFT, Pen
from costbowl.scenes.parts.text.formula import Formula

say = messages("WorkedStep")


def cost_bars(facts: WorkedStepFacts, panel: Box) -> list[tuple[Formula, Figure]]:
    """A label and a bar for each. The longer bar is as wide as the panel."""
    longest = max(facts.before.cost.value, facts.after.cost.value)

    def labelled(when: str, cost: Result, slot: Box, opacity: float) -> tuple[Formula, Figure]:
        above, row, _ = slot.rows((5, 2, 1.5))
        share = float(cost.value / longest) if longest else 0

        def draw(pen: Pen, drawn: float) -> None:
            pen.line([row.at(0, -0.1), row.at(0, 1.1)], "axis", 2)
            bar = row._replace(right=row.left + row.width * share * drawn)
            pen.box(bar, "cost", fill_opacity=opacity, kind="bar")

        markup = f"{when} $[[name|@J]] {answer(cost, 'cost')}$"
        return Formula(markup, above, Size.FORMULA, LEFT), Sketch(row.grown(row.height / 4), draw)

    upper, lower = panel.inset(left=2 * GUTTER, right=GUTTER).rows(2)
    return [
        labelled(say("before", "before:"), facts.before.cost, upper, 0.45),
        labelled(say("after", "after:"), facts.after.cost, lower, 1),
    ]
