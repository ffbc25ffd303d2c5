"""ResidualPlot: with the line laid level, what it misses is plain to see."""

from dataclasses import dataclass, replace
from fractions import Fraction

from costbowl.core.framing.judging import padded_view, require_inference
from costbowl.core.framing.scale import Scale
from costbowl.core.framing.view import DataView
from costbowl.core.lessons.entry import Entry
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.maths.dataset import Point
from costbowl.core.maths.statistics.patterns import Diagnosis, diagnose
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import Format

say = messages("ResidualPlot")

_MOST_LABELLED = 8
_HEADROOM = Fraction(13, 10)


@dataclass(frozen=True)
class ResidualPlotFacts:
    view: DataView
    # The same dots, each as high as its residual.
    levelled: DataView
    # The dot whose residual is worked out, and the format of that sum.
    example: Point
    write: Format
    # Those of the levelled dots that have their height written beside them: all, or none.
    labelled: tuple[Point, ...]
    residual_sd: Fraction
    diagnosis: Diagnosis
    # The levelled dot that the diagnosis is about, if any.
    suspect: Point | None

    @property
    def figures(self) -> dict[str, Fraction | float]:
        return {"residual_sd": float(self.residual_sd)}


def facts(lesson: Lesson) -> ResidualPlotFacts:
    fit, diagnosis = require_inference(lesson, "ResidualPlot"), diagnose(lesson.data)
    cost, residual_sd = lesson.cost, fit.residual_sd or Fraction(0)

    def level(dot: Point) -> Point:
        return Point(dot.x, fit.residual(dot))

    suspects = [] if diagnosis.row is None else [lesson.data[diagnosis.row]]
    view = padded_view(lesson).including(*suspects).framing([cost.bottom])
    dots = tuple(map(level, view.points))
    # Rounding noise, magnified, would pass for a pattern.
    furthest = max(residual_sd, *(abs(dot.y) for dot in dots)) if fit.has_scatter else 0
    reach = furthest * _HEADROOM or view.y_scale.span / 2
    return ResidualPlotFacts(
        view,
        levelled=replace(view, points=dots, y_scale=Scale.between(-reach, reach, 6)),
        example=max(view.points, key=lambda dot: fit.residual(dot)),
        write=view.digits.y.resolving(residual_sd if fit.has_scatter else Fraction(0), 4),
        labelled=dots if fit.has_scatter and len(dots) <= _MOST_LABELLED else (),
        residual_sd=residual_sd,
        diagnosis=diagnosis,
        suspect=level(suspects[0]) if suspects else None,
    )


CLIP = Entry(
    "ResidualPlot",
    title=say("title", "What the line misses"),
    question=say("question", "Is a straight line the right shape for this data?"),
    teaches=say(
        "teaches", "A residual plot lays the line level, so a curve, a funnel or a stray dot shows."
    ),
    facts=facts,
)
