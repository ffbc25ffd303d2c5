"""What a wiggle of one knob does to the errors, and the derivative that this leads to."""

from collections.abc import Sequence
from fractions import Fraction

from costbowl.core.maths.cost import Line
from costbowl.core.text.numbers import Format, paired
from costbowl.core.text.wording import Wording
from costbowl.scenes.base.stage import Layer
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import between
from costbowl.scenes.engine.knob import mix
from costbowl.scenes.engine.pen import Pen
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.charts.slice_chart import SliceChart
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.text.formula import Formula
from costbowl.scenes.parts.text.rule import partial

_LEVER = "[[lever|(∂ @ei)/(∂ @w)]]"


class Derivation:
    """The formulas from the error to the gradient, under one convention."""

    def __init__(self, wording: Wording) -> None:
        def weighted(knob: str, leverage: str, factor: str = wording.signed_gradient_factor) -> str:
            return f"$[[left|{partial(knob)}]] = {factor} sum [[error:gap|@ei]] dot {leverage}$"

        share = wording.cost_factor.replace("2", "[[half|2]]")
        self.error = f"$[[error:gap|@ei]] = {wording.error('@yhati', '@yi')}$"
        self.cost = f"$[[left|@J]] = {share} sum [[error:gap|@ei]]^[[two|2]]$"
        self.chain_rule = weighted("w", _LEVER, share).replace(" sum ", " sum [[two|2]] ")
        self.tidied = weighted("w", _LEVER, wording.gradient_factor)
        self.by_slope = weighted("w", "[[lever:slope|@xi]]")
        self.by_intercept = weighted("b", "[[lever:intercept|1]]")
        self.either_knob = weighted("thetaj", "[[lever|@xij]]")


def gradient(partials: Sequence[tuple[Format, Fraction]], intercept_first: bool) -> str:
    """From the slope's partial derivative and the intercept's, in parts tagged by_w and by_b."""
    order = -1 if intercept_first else 1
    names = [f"[[by_{knob}|{partial(knob)}]]" for knob in "wb"]
    values = [
        f"[[{colour}|{write(value)}]]"
        for colour, (write, value) in zip(("slope", "intercept"), partials, strict=True)
    ]
    relation = "=" if all(write.is_exact(value) for write, value in partials) else "≈"
    return f"$@gradJ = ({', '.join(names[::order])})$ {relation} {paired(*values[::order])}"


def struck_out(formula: Formula, *tags: str) -> Figure:
    def draw(pen: Pen, drawn: float) -> None:
        for tag in tags:
            box = formula.part(tag).grown(7)
            pen.line(
                [box.at(0, 1), between(box.at(0, 1), box.at(1, 0), drawn)],
                "warning",
                4,
                kind="strike",
            )

    return Sketch(formula.panel, draw, z_index=Layer.TEXT)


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
