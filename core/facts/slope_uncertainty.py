"""SlopeUncertainty: another sample would give another slope, and an interval says how far off."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction

from costbowl.core.errors import ImpossibleClip
from costbowl.core.framing.judging import (
    interval_format,
    padded_view,
    require_inference,
    with_slope_digits,
)
from costbowl.core.framing.sample import drawn_rows
from costbowl.core.framing.scale import Scale
from costbowl.core.framing.view import DataView
from costbowl.core.lessons.entry import Entry
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.maths.line import Line
from costbowl.core.maths.rounding import round_near
from costbowl.core.maths.statistics.inference import SlopeInterval, SlopeSign
from costbowl.core.maths.statistics.patterns import ResidualPattern, diagnose
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import Format

say = messages("SlopeUncertainty")

_SHOWN_SINGLY = 3
_BINS = 32
# Of the plot's height.
_NARROWEST_FAN = Fraction(1, 30)


@dataclass(frozen=True)
class SlopeUncertaintyFacts:
    view: DataView
    # The best line of each resample.
    lines: tuple[Line, ...]
    # For the first few, how often each of the view's dots was drawn. Empty with bundles.
    picks: tuple[tuple[int, ...], ...]
    tied: int
    bundles: int | None
    slope_scale: Scale
    bin_width: Fraction
    residual_sd: Fraction
    standard_error: Fraction
    interval: SlopeInterval
    # Of the standard error and the interval.
    write: Format
    sign: SlopeSign
    pattern: ResidualPattern

    @property
    def bins(self) -> list[int]:
        """For each line, how many bin widths from 0 its slope lies, rounded down."""
        return [line.w // self.bin_width for line in self.lines]

    @property
    def fan_shows(self) -> bool:
        slopes, view = [line.w for line in self.lines], self.view
        return (max(slopes) - min(slopes)) * view.x_scale.span > _NARROWEST_FAN * view.y_scale.span

    @property
    def figures(self) -> dict[str, Fraction | float]:
        interval = self.interval
        ends = {"interval_low": float(interval.low), "interval_high": float(interval.high)}
        return {"w": interval.centre, "se_w": float(self.standard_error), **ends}


def facts(lesson: Lesson) -> SlopeUncertaintyFacts:
    # Listing the clips must not wait for numpy.
    from costbowl.core.maths.statistics.resampling import bootstrap

    fit = require_inference(lesson, "SlopeUncertainty")
    if not (fit.has_scatter and fit.residual_sd and fit.se_w and fit.interval):
        raise ImpossibleClip(
            "SlopeUncertainty needs dots that scatter about the line. These all lie on it, so "
            "every resample has the same slope. Use measured data, or leave the clip out."
        )
    drawn, rows = bootstrap(lesson.data), drawn_rows(lesson.data)
    counts = [Counter(each.rows) for each in drawn.resamples[:_SHOWN_SINGLY]]
    slopes = [*drawn.slopes, fit.interval.low, fit.interval.high]
    if max(map(abs, slopes)) <= 2 * (max(slopes) - min(slopes)):
        slopes.append(Fraction(0))
    scale = Scale.around(slopes, zero_within=0)
    return SlopeUncertaintyFacts(
        with_slope_digits(padded_view(lesson).framing([fit.line]), fit.se_w, 4),
        lines=tuple(each.line for each in drawn.resamples),
        picks=tuple(tuple(count[row] for row in rows if count) for count in counts),
        tied=drawn.tied,
        bundles=drawn.bundles,
        slope_scale=scale,
        bin_width=round_near(scale.span / _BINS),
        residual_sd=fit.residual_sd,
        standard_error=fit.se_w,
        interval=fit.interval,
        write=interval_format(fit.interval),
        sign=fit.slope_sign,
        pattern=diagnose(lesson.data).pattern,
    )


CLIP = Entry(
    "SlopeUncertainty",
    title=say("title", "How sure is the slope?"),
    question=say("question", "Would another sample give the same line?"),
    teaches=say(
        "teaches",
        "The slope varies from sample to sample. Its standard error and interval say how much.",
    ),
    facts=facts,
)
