"""The cost as bars, one for each step of a descent."""

from costbowl.core.facts.worked_step import WorkedStepFacts
from costbowl.core.text.handwork import Result
from costbowl.core.text.punctuation import labelled
from costbowl.core.text.wording import step_label
from costbowl.scenes.base.stage import GUTTER, Size
from costbowl.scenes.drawings.worked_step.arithmetic import answer
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.engine.pen import LEFT, Pen
from costbowl.scenes.parts.text.formula import Formula

_LEAST_ROWS = 4


def cost_bars(facts: WorkedStepFacts, panel: Box) -> list[tuple[Formula, Figure]]:
    """A label and a bar for the cost at each step. The longest bar is as wide as the panel."""
    longest = max(cost.value for cost in facts.costs.values())

    def bar(step: int, cost: Result, slot: Box) -> tuple[Formula, Figure]:
        above, row, _ = slot.rows((4, 3, 1))
        share = float(cost.value / longest) if longest else 0

        def draw(pen: Pen, drawn: float) -> None:
            pen.line([row.at(0, -0.1), row.at(0, 1.1)], "axis", 2)
            pen.box(row._replace(right=row.left + row.width * share * drawn), "cost", kind="bar")

        markup = labelled(step_label(step), f"$[[name|@J]] {answer(cost, 'cost')}$")
        return Formula(markup, above, Size.HEADING, LEFT), Sketch(row.grown(row.height / 4), draw)

    slots = panel.inset(left=2 * GUTTER, right=GUTTER).rows(max(_LEAST_ROWS, len(facts.costs)))
    return list(map(bar, facts.costs, facts.costs.values(), slots))
