"""Questions on whether the line suits the data, and how sure it is."""

from collections.abc import Iterator

from costbowl.core.facts import outlier as outlier_facts
from costbowl.core.framing.judging import interval_format
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.maths.dataset import Point
from costbowl.core.maths.statistics.inference import CONFIDENCE_PERCENT, Inference, SlopeSign
from costbowl.core.maths.statistics.patterns import ResidualPattern as Pattern
from costbowl.core.maths.statistics.patterns import diagnose
from costbowl.core.questions.question import Question
from costbowl.core.text.findings import yes_or_no
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import paired

say = messages(
    "questions",
    without='the slope without one dot, with its sign of equality, such as "≈ 1.5176"',
    least="the least slope with one dot left out",
    greatest="the greatest slope with one dot left out",
    low="the interval's lower end",
    high="the interval's upper end",
    percent="the interval's confidence, such as 95",
)

_NOTHING_LEFT = say("residuals_none", "Nothing is left to see: the line passes through the dots.")
_STRAYS = say(
    "residuals_stray", "At least one dot strays far from the rest, and is worth checking."
)
_PATTERNS = {
    Pattern.TOO_FEW_ROWS: say("residuals_few", "Very little: there are too few dots to tell."),
    Pattern.PERFECT_FIT: _NOTHING_LEFT,
    Pattern.ROUNDING_ONLY: _NOTHING_LEFT,
    Pattern.LONE_X: say(
        "residuals_lone", "One far dot all but sets the slope, so the plot cannot test the line."
    ),
    Pattern.YES_OR_NO: yes_or_no(),
    Pattern.CURVE: say("residuals_curve", "A curve: a straight line seems to be the wrong shape."),
    Pattern.FUNNEL: say("residuals_funnel", "A funnel: predictions seem less sure at one end."),
    Pattern.OUTLIER: _STRAYS,
    Pattern.OUTLIERS: _STRAYS,
    Pattern.NONE_FOUND: say(
        "residuals_unremarkable",
        "No clear curve, funnel or stray dot. That does not prove that the line is right, or "
        "that the residuals are random.",
    ),
}


def residual_plot(lesson: Lesson) -> Iterator[Question]:
    """Questions on the residuals' sum, and on their pattern in this data."""
    yield Question(
        say("residuals_sum", "The residuals add up to 0. Does that show that the line fits well?"),
        say(
            "residuals_sum_answer",
            "No. Those of a least-squares line add up to 0 on any data, even a perfect curve.",
        ),
    )
    yield Question(
        say("residuals_pattern", "What does this data's residual plot suggest?"),
        _PATTERNS[diagnose(lesson.data).pattern],
    )


def outlier(lesson: Lesson) -> Iterator[Question]:
    """Questions on leverage, and on leaving one dot out."""
    yield Question(
        say("pull", "Does a dot with high leverage always change the line?"),
        say(
            "pull_answer",
            "No. Leverage comes from its @x alone, and says how far it could pull. If it lies on "
            "the line of the other dots, it changes nothing.",
        ),
    )
    facts = outlier_facts.facts(lesson)
    yield _leaving_out(facts, facts.suspect) if facts.suspect else _no_outlier(facts)


def _leaving_out(facts: outlier_facts.OutlierFacts, dot: Point) -> Question:
    """The question about the row that stands out."""
    digits, best, without = facts.view.digits, facts.fit.line, facts.line_without(dot)
    if not without:
        answer = say("pull_decides", "There is no best line any more: every other @x is the same.")
    elif without.w == best.w:
        answer = say("pull_shifts", "It shifts but keeps its slope, as the dot is at the mean @x.")
    else:
        answer = say(
            "pull_tilts",
            "Its slope goes from @w {w} to @w {without}. That alone is no reason to drop the dot.",
            w=digits.w.eq(best.w),
            without=digits.w.eq(without.w),
        )
    asks = say(
        "pull_left_out",
        "What happens to the best line if the dot at {dot} is left out?",
        dot=paired(digits.x(dot.x), digits.y(dot.y)),
    )
    return Question(asks, answer)


def _no_outlier(facts: outlier_facts.OutlierFacts) -> Question:
    """The question for data in which no row stands out."""
    answer = say("pull_none", "Nothing, as the other dots lie on the same line.")
    if facts.fit.has_scatter:
        least, greatest = map(facts.view.digits.w, facts.slope_range)
        answer = say(
            "pull_range",
            "Its slope stays between about {least} and {greatest}, depending on the dot.",
            least=least,
            greatest=greatest,
        )
    return Question(
        say("pull_any", "What happens to the best line if one dot is left out?"), answer
    )


def slope_uncertainty(lesson: Lesson) -> Iterator[Question]:
    """Questions on what the slope's interval shows, and on what its 95% means."""
    fit = Inference(lesson.stats)
    assert fit.interval, "The clip is refused without scatter"
    write = interval_format(fit.interval)
    if fit.slope_sign is SlopeSign.HOLDS_ZERO:
        asks = say("interval_zero", "Does the interval show that @x and @y are unrelated?")
        answer = say(
            "interval_zero_answer",
            "No. It includes 0, but other slopes too. This data cannot tell them apart.",
        )
    else:
        asks = say("interval_cause", "Does the interval show that @x causes a change in @y?")
        answer = say(
            "interval_cause_answer",
            "No. It leaves out 0, which suggests that they go together, but something else could "
            "be driving both.",
        )
    yield Question(asks, answer)
    meaning = say(
        "interval_meaning_answer",
        "If the assumptions hold, {percent}% of intervals made this way hold the population's "
        "slope. It does not say where single dots fall.",
        percent=CONFIDENCE_PERCENT,
    )
    if diagnose(lesson.data).casts_doubt:
        meaning += " " + say(
            "interval_doubt", "This data's residuals put the assumptions in doubt."
        )
    asks = say(
        "interval_meaning",
        "The slope's interval runs from about {low} to {high}. What does its {percent}% mean?",
        low=write(fit.interval.low),
        high=write(fit.interval.high),
        percent=CONFIDENCE_PERCENT,
    )
    yield Question(asks, meaning)
