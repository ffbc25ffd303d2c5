"""What a wiggle of one knob does to the errors, and the derivative that this leads to."""

from collections.abc import Sequence
from fractions import Fraction

from costbowl.core.facts.gradient_slice import GradientSliceFacts
from costbowl.core.maths.line import Line
from costbowl.core.text.marks import COMMA
from costbowl.core.text.numbers import equals_sign, paired
from costbowl.scenes.base.stage import GUTTER, ROW, Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.engine.knob import mix
from costbowl.scenes.engine.pen import Pen
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.charts.slice_chart import SliceChart
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.shapes import strokes
from costbowl.scenes.parts.text.formula import Formula
from costbowl.scenes.parts.text.rule import partial


def _weighted(knob: str, factor: str, leverage: str, two: str = "") -> str:
    return f"$[[left|{partial(knob)}]] = {factor} sum {two} [[error:gap|@ei]] dot {leverage}$"


class Derivation:
    """The formulas from the error to the gradient, under the lesson's convention."""

    def __init__(self, facts: GradientSliceFacts, panel: Box) -> None:
        self._facts, self._order = facts, -1 if facts.view.digits.intercept_first else 1
        wording = facts.view.wording
        upper, middle, _ = panel.inset(bottom=ROW).rows(3)
        left, right = upper.columns(2, GUTTER)
        share = wording.cost_factor.replace("2", "[[half|2]]")
        factor = wording.gradient_factor.replace("2", "[[two|2]]")
        self._signed = signed = wording.signed_gradient_factor.replace("2", "[[two|2]]")
        error = wording.error("@yhati", "@yi")
        self.error = Formula(f"$[[error:gap|@ei]] = {error}$", left, Size.LARGE)
        cost = f"$[[left|@J]] = {share} sum [[error:gap|@ei]]^[[two|2]]$"
        self.cost = Formula(cost, right, Size.LARGE)
        of_error, of_prediction = (f"[[lever|(∂ {of})/(∂ @w)]]" for of in ("@ei", "@yhati"))
        self.chain_rule, self.tidied, self.by_prediction = (
            Formula(markup, middle, Size.HUGE)
            for markup in (
                _weighted("w", share, of_error, "[[two|2]]"),
                _weighted("w", factor, of_error),
                _weighted("w", signed, of_prediction),
            )
        )
        self._results = (
            _weighted("w", signed, "[[lever:slope|@xi]]"),
            _weighted("b", signed, "[[lever:intercept|1]]"),
        )
        rows = panel.inset(top=2 * ROW, bottom=2 * ROW).rows(2)
        self.by_w, self.by_b = map(Formula, self._results, rows, [Size.HUGE] * 2)

    def two_columns(self, slot: Box) -> list[Box]:
        """For the slope and the intercept, placed as they stand in the gradient."""
        return list(slot.columns(2, GUTTER))[:: self._order]

    def side_by_side(self, row: Box) -> list[Formula]:
        """`by_w` and `by_b` again, smaller."""
        return list(map(Formula, self._results, self.two_columns(row), [Size.HEADING] * 2))

    def either_parameter(self, slot: Box) -> Formula:
        return Formula(_weighted("thetaj", self._signed, "[[lever|@xij]]"), slot, Size.HUGE)

    def gradient(self, slot: Box) -> Formula:
        """With parts tagged by_w and by_b."""
        names = [f"[[by_{knob}|{partial(knob)}]]" for knob in "wb"][:: self._order]
        wiggles = {"slope": self._facts.slope, "intercept": self._facts.intercept}
        partials = [
            (role, by.slice_view.partial_format, by.partial) for role, by in wiggles.items()
        ]
        values = [f"[[{role}|{write(value)}]]" for role, write, value in partials][:: self._order]
        relation = equals_sign(all(write.is_exact(value) for _, write, value in partials))
        return Formula(f"$@gradJ = ({f'{COMMA} '.join(names)})$ {relation} {paired(*values)}", slot)


def struck_out(formula: Formula, *tags: str) -> Figure:
    boxes = [formula.part(tag).grown(7) for tag in tags]
    rising = [(box.at(0, 1), box.at(1, 0)) for box in boxes]
    return strokes(formula.panel, rising, "warning", 4, layer=Layer.TEXT, kind="strike")


def lifts(
    plot: DataPlot, before: Line, guess: Guess, xs: Sequence[Fraction], colour: str
) -> Figure:
    """At each input, an arrow from the line as it was to where it is now."""
    ghost, feet = plot.ghost(before), [plot.at(x, before(x)) for x in xs]

    def draw(pen: Pen, drawn: float) -> None:
        ghost.draw(pen)
        for x, foot in zip(xs, feet, strict=True):
            pen.arrow(foot, plot.at(x, guess.line(x)), colour, 5, kind="lift")

    return Sketch(plot.panel, draw, z_index=Layer.MARBLE)


def downhill(chart: SliceChart, guess: Guess) -> Figure:
    """An arrow along the knob's axis, against the partial derivative and in proportion to it."""

    def draw(pen: Pen, drawn: float) -> None:
        if abs(share := chart.share_of(guess.line)) <= 1:
            x, y = chart.point_of(guess.line)[0], chart.arrow_level(share)
            tip = mix(x, chart.point_of(chart.cut.lowest)[0], 0.6 * drawn)
            pen.arrow((x, y), (tip, y), "line", 5, kind="downhill")

    return Sketch(chart.panel, draw, z_index=Layer.DOTS)
