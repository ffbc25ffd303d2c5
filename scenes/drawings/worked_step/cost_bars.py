"""The cost as bars: at each step of a descent, and as the intercept is raised."""

from costbowl.core.facts.worked_step import WorkedStepFacts
from costbowl.core.text.handwork import Result
from costbowl.core.text.messages import messages
from costbowl.core.text.punctuation import labelled
from costbowl.core.text.wording import step_label
from costbowl.scenes.base.stage import GUTTER, Size
from costbowl.scenes.drawings.worked_step.arithmetic import answer
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.engine.pen import LEFT, Pen
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.text.formula import Formula
from costbowl.scenes.parts.text.readout import live_text

say = messages("WorkedStep")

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


def cost_change(facts: WorkedStepFacts, guess: Guess, panel: Box) -> Figure:
    """A figure of two bars: the start's cost, and the guess's as its intercept is raised."""
    cost, start, digits = facts.view.cost, facts.run[0], facts.view.digits
    longest = max(cost(start), cost(facts.raised[0])) or 1
    names = say("at_first", "at first"), say("b_raised", "with @b raised")
    slots = panel.inset(left=2 * GUTTER, right=GUTTER).rows(_LEAST_ROWS)[1:3]

    def draw(pen: Pen, drawn: float) -> None:
        for name, line, slot in zip(names, (start, guess.line), slots, strict=True):
            above, row, _ = slot.rows((4, 3, 1))
            markup = labelled(name, f"@J {digits.eq(cost(line))}")
            pen.text(markup, above.at(0, 0.5), Size.HEADING, align=LEFT, room=above.width)
            pen.box(row._replace(right=row.at(float(cost(line) / longest), 0)[0]), "cost")

    return Sketch(panel, draw)


def rate_of_change(facts: WorkedStepFacts, guess: Guess, slot: Box) -> Figure:
    """A read-out of the change in cost per unit of b, between the start and the guess."""
    cost, start = facts.view.cost, facts.run[0]
    over = say("change_in_cost", "change in @J"), say("change_in_b", "change in @b")

    def markup() -> str:
        rate = (cost(guess.line) - cost(start)) / (guess.line.b - start.b)
        return f"{over[0]} ÷ {over[1]} ≈ [[intercept|{facts.by_b.write(rate)}]]"

    return live_text(markup, slot, Size.HEADING)
