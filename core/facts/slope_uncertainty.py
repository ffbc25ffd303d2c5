"""SlopeUncertainty: another sample would give another slope, and an interval says how far off."""

from dataclasses import dataclass
from fractions import Fraction

from costbowl.core.errors import ImpossibleClip
from costbowl.core.framing.judging import interval_format, padded_view, require_inference
from costbowl.core.framing.scale import Scale
from costbowl.core.framing.view import DataView
from costbowl.core.lessons.entry import Entry
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.maths.dataset import Point
from costbowl.core.maths.line import Line
from costbowl.core.maths.rounding import round_near, square_root
from costbowl.core.maths.statistics.inference import CONFIDENCE, SlopeInterval, SlopeSign
from costbowl.core.maths.statistics.patterns import Diagnosis, diagnose
from costbowl.core.maths.statistics.simulation import SampleFit, sample_fits
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import Format

say = messages("SlopeUncertainty")

_SAMPLES = 200
# The band of scatter reaches so many residual standard deviations from the true line.
BAND = 2
# The fewest samples of which the confidence is a whole number.
_INTERVALS = CONFIDENCE.denominator
# Slopes are "very different" if two standard errors are over this share of the slope.
_VERY_DIFFERENT = Fraction(1, 3)


@dataclass(frozen=True)
class SlopeUncertaintyFacts:
    """The data's interval, and samples from a world whose true line and noise are its fit's."""

    view: DataView
    line: Line
    residual_sd: Fraction
    standard_error: Fraction
    interval: SlopeInterval
    sign: SlopeSign
    # The first slope is too high, and the second too low.
    samples: tuple[SampleFit, ...]
    # Those that are given an interval. As in the long run, all but one catch the true slope.
    with_intervals: tuple[int, ...]
    slope_scale: Scale
    # The x at each end of a round step along the line.
    step: tuple[Fraction, Fraction]
    # Of slopes.
    write: Format
    diagnosis: Diagnosis
    suspect: Point | None

    @property
    def varies_much(self) -> bool:
        """Whether other samples could well give a very different slope."""
        return 2 * self.standard_error > _VERY_DIFFERENT * abs(self.line.w)

    def caught_within(self, t: Fraction) -> int:
        """How many of the samples with intervals are within t standard errors of the true slope."""
        return sum(self.samples[index].clearance(t) > 0 for index in self.with_intervals)

    @property
    def write_error(self) -> Format:
        """The format of the standard error, fine enough to show it halving."""
        return self.write.finer()

    @property
    def ends_with_zero(self) -> tuple[Fraction, Fraction]:
        """The ends of a slope axis that holds 0 as well as `slope_scale`."""
        low, high = self.slope_scale.low, self.slope_scale.high
        return min(low, -high / 8), max(high, -low / 8)

    @property
    def half_scattered(self) -> tuple[Point, ...]:
        """The drawn dots, each halfway to the line, which halves the standard error."""
        return tuple(Point(x, (y + self.line(x)) / 2) for x, y in self.view.points)

    def line_of(self, sample: SampleFit) -> Line:
        """The line that is fitted to a sample."""
        stats = self.view.stats
        lift = sample.height_error * self.residual_sd / square_root(Fraction(stats.count), 6)
        slope = self.line.w + sample.slope_error * self.standard_error
        return Line.through((stats.mean_x, stats.mean_y + lift), slope)

    @property
    def figures(self) -> dict[str, Fraction | float]:
        """The key figures, for the manifest."""
        interval = self.interval
        ends = {"interval_low": float(interval.low), "interval_high": float(interval.high)}
        return {"w": interval.centre, "se_w": float(self.standard_error), **ends}


def _samples(degrees_of_freedom: int) -> tuple[SampleFit, ...]:
    """Led by an ordinary sample whose slope is plainly too high, and one where it is too low."""
    fits = sample_fits(degrees_of_freedom, _SAMPLES)

    def nearest(error: Fraction) -> SampleFit:
        return min(
            fits,
            key=lambda fit: (
                2 * abs(fit.slope_error - error) + abs(fit.height_error) + abs(fit.scatter - 1)
            ),
        )

    first = nearest(Fraction(6, 5)), nearest(Fraction(-1))
    return *first, *(fit for fit in fits if fit not in first)


def _with_intervals(samples: tuple[SampleFit, ...], t: Fraction) -> tuple[int, ...]:
    """The first samples that catch the true slope, and among them the plainest miss."""
    clearances = [sample.clearance(t) for sample in samples]
    chosen = [index for index, reach in enumerate(clearances) if reach > 0][: _INTERVALS - 1]
    chosen.insert(2 * _INTERVALS // 3, clearances.index(min(clearances)))
    return tuple(chosen)


def facts(lesson: Lesson) -> SlopeUncertaintyFacts:
    """The clip's facts. Dots that all lie on a line are refused."""
    fit, data = require_inference(lesson, CLIP.name), lesson.data
    if not (fit.has_scatter and fit.residual_sd and fit.se_w and fit.interval):
        raise ImpossibleClip(
            "SlopeUncertainty needs dots that scatter about the line. These all lie on it, so "
            "every sample has the same slope. Use measured data, or leave the clip out."
        )
    line, diagnosis, samples = fit.line, diagnose(data), _samples(fit.degrees_of_freedom)
    low, high = (data.x[row] for row in data.x.extreme_rows)
    reach, run = BAND * fit.residual_sd, round_near((high - low) / 3)
    band = [Point(x, line(x) + side * reach) for x in (low, high) for side in (-1, 1)]
    suspects = [] if diagnosis.row is None else [data[diagnosis.row]]
    return SlopeUncertaintyFacts(
        padded_view(lesson, *band).including(*suspects),
        line,
        fit.residual_sd,
        fit.se_w,
        fit.interval,
        fit.slope_sign,
        samples,
        _with_intervals(samples, fit.interval.t),
        slope_scale=Scale.about(line.w, (fit.interval.t + 2) * fit.se_w),
        step=((low + high - run) / 2, (low + high + run) / 2),
        write=interval_format(fit.interval),
        diagnosis=diagnosis,
        suspect=suspects[0] if suspects else None,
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
