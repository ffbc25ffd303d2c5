"""The sums of one step: each a rule, and the same rule with its numbers in."""

from dataclasses import replace
from typing import NamedTuple

from manim import Animation

from costbowl.core.facts.worked_step import Scoring, WorkedStepFacts
from costbowl.core.text.handwork import Result, SummedColumn
from costbowl.core.text.numbers import MINUS, equals_sign, written
from costbowl.scenes.base.stage import GUTTER, Size
from costbowl.scenes.engine.geometry import XY, Box
from costbowl.scenes.parts.text.equations import aligned_equations
from costbowl.scenes.parts.text.formula import Formula
from costbowl.scenes.parts.text.rule import partial


class Working(NamedTuple):
    """A rule, and the same rule with its numbers in."""

    rule: Formula
    worked: Formula

    def fill_in(self, **places: XY) -> Animation:
        """Turns the rule into the worked sum, with tagged numbers flying in from these places."""
        return self.worked.grow_from(self.rule, keep=False, run_time=1.4, **places)


def equation(w: Result, b: Result, intercept_first: bool) -> str:
    """The markup of a line's equation, with its slope and intercept in their colours."""
    terms = [("slope", w, "@x"), ("intercept", b, "")]
    written_terms = []
    for colour, result, times in terms[:: -1 if intercept_first else 1]:
        size = _operand(replace(result, value=abs(result.value)))
        written_terms.append(f"{MINUS if result.value < 0 else '+'} [[{colour}|{size}]] {times}")
    relation = equals_sign(w.is_exact and b.is_exact)
    return f"$@yhat {relation} {' '.join(written_terms).removeprefix('+ ')}$"


def last_prediction(facts: WorkedStepFacts, slot: Box) -> Formula:
    """The working of the new line's prediction for the table's last row."""
    line, xs = facts.after, facts.xs
    x, result = (
        Result(xs.cells[-1], xs.write),
        Result(line.predictions.cells[-1], line.predictions.write),
    )
    exact = line.w.is_exact and line.b.is_exact and x.is_exact
    terms = f"[[slope|{_operand(line.w)}]] × {_operand(x)}", f"[[intercept|{_operand(line.b)}]]"
    total = " + ".join(facts.view.digits.in_order(*terms))
    return Formula(f"$@yhat {equals_sign(exact)} {total} {answer(result, 'line', exact)}$", slot)


def cost(facts: WorkedStepFacts, line: Scoring, slot: Box) -> Working:
    """The working of a line's cost from its sum of squares."""
    cost_of, squares = facts.view.wording.cost_of, line.squares
    rule = f"[[name|@J]] [[is|=]] [[rule|{cost_of('Σ @e^2')}]]"
    total = f"[[total:cost|{squares.write(squares.total)}]]"
    if facts.view.wording.cost_factor:
        worked = _summed(cost_of(total, len(squares.cells)), squares, line.cost, "cost")
    else:
        worked = answer(line.cost, "cost")
    return _workings([rule, f"{rule} {worked}"], [slot] * 2, Size.DISPLAY)[0]


def partials(facts: WorkedStepFacts, panel: Box) -> list[Working]:
    """The workings of the partial derivatives: by the intercept, then by the slope."""
    factor, markups = facts.view.wording.signed_gradient_factor, []
    for name, term, tally, result, role in (
        ("b", "@e", facts.before.errors, facts.by_b, "intercept"),
        ("w", "(@e × @x)", facts.weighted, facts.by_w, "slope"),
    ):
        rule = f"[[name|{partial(name)}]] [[is|=]] [[rule|{factor} thin Σ {term}]]"
        times = factor.replace("@m", str(len(tally.cells)))
        numbers = f"{times} × [[total:{role}|{tally.write.factor(tally.total)}]]"
        markups += [rule, f"{rule} {_summed(numbers, tally, result, role)}"]
    return _workings(markups, [row for row in panel.rows(2) for _ in range(2)], Size.FORMULA)


def gradient(facts: WorkedStepFacts, row: Box) -> list[Formula]:
    """The results of `partials` alone, side by side, with the slope's first."""
    results = ("w", facts.by_w, "slope"), ("b", facts.by_b, "intercept")
    return [
        Formula(
            f"$[[name|{partial(name)}]] [[is|{equals_sign(each.is_exact)}]] "
            f"[[answer:{role}|{_number(each)}]]$",
            slot,
        )
        for (name, each, role), slot in zip(results, row.columns(2, GUTTER), strict=True)
    ]


def updates(facts: WorkedStepFacts, panel: Box) -> list[Working]:
    """The workings of the slope's update and the intercept's, with numbers under each rule."""
    rate, markups = written(facts.run.rate), []
    for name, old, by, new, role in (
        ("w", facts.before.w, facts.by_w, facts.after.w, "slope"),
        ("b", facts.before.b, facts.by_b, facts.after.b, "intercept"),
    ):
        exact = old.is_exact and by.is_exact
        markups += [
            f"@{name} [[is|:=]] [[old|@{name}]] − @alpha thin [[partial|{partial(name)}]]",
            f"@{name} [[is|:=]] [[old:{role}|{_number(old)}]] − [[alpha:rate|{rate}]] × "
            f"[[partial:{role}|{_operand(by)}]] {answer(new, role, exact)}",
        ]
    return _workings(markups, panel.rows(4), Size.FORMULA)


def answer(result: Result, role: str, after_exact: bool = True) -> str:
    """The markup of a result that follows an expression, such as '≈ 0.367'."""
    relation = equals_sign(after_exact and result.write.is_exact(result.value))
    return f"{relation} [[answer:{role}|{_number(result)}]]"


def _workings(markups: list[str], slots: list[Box], size: float) -> list[Working]:
    formulas = aligned_equations([f"${markup}$" for markup in markups], slots, size)
    return list(map(Working, formulas[::2], formulas[1::2]))


def _summed(numbers: str, tally: SummedColumn, result: Result, role: str) -> str:
    exact = tally.write.is_exact(tally.total)
    return f"{equals_sign(exact)} {numbers} {answer(result, role, exact)}"


def _number(result: Result) -> str:
    return result.write(result.value)


def _operand(result: Result) -> str:
    return result.write.factor(result.value)
