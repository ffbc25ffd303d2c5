"""Questions on whether the line suits the data, and how sure it is."""

from collections.abc import Iterator

from costbowl.core.facts import outlier as outlier_facts
from costbowl.core.framing.judging import interval_format
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.maths.statistics.inference import CONFIDENCE_PERCENT, Inference, SlopeSign
from costbowl.core.maths.statistics.patterns import diagnose
from costbowl.core.questions.common import yes_no
from costbowl.core.questions.question import Choice, Choices, Question
from costbowl.core.text.messages import messages

say = messages(
    "questions",
    low="the interval's lower end",
    high="the interval's upper end",
    percent="the interval's confidence, such as 95",
)


def residual_plot(lesson: Lesson) -> Iterator[Question]:
    """Questions on the residuals' sum, and on reading a pattern."""
    yield Question(
        say("residuals_total", "A best line's residuals add up to 0. What does that show?"),
        say(
            "residuals_sum_answer",
            "Those of a least-squares line add up to 0 on any data, even a perfect curve.",
        ),
        Choices.of(
            say("residuals_total_right", "Nothing about the fit"),
            Choice(
                say("residuals_total_fits", "The line fits well"),
                say("residuals_total_fits_why", "Large misses can cancel as well as small ones."),
            ),
            Choice(
                say("residuals_total_half", "Half the dots are above the line"),
                say("residuals_total_half_why", "One far dot can balance many near ones."),
            ),
        ),
        beat="still_cancel",
    )
    yield Question(
        say(
            "residuals_bend",
            "From left to right, the residuals lie above 0, then below, then above. "
            "What does that suggest?",
        ),
        say("residuals_bend_answer", "The dots bend, and a straight line cannot follow them."),
        Choices.of(
            say("residuals_bend_right", "A line is the wrong shape"),
            Choice(
                say("residuals_bend_chance", "Only chance is left"),
                say("residuals_bend_chance_why", "Chance leaves an even band, with no pattern."),
            ),
            Choice(
                say("residuals_bend_slope", "The line needs another slope"),
                say("residuals_bend_slope_why", "A tilt that helps one end harms the other."),
            ),
        ),
        beat="curve_pattern",
    )


def outlier(lesson: Lesson) -> Iterator[Question]:
    """Questions on where a slip matters most, and on leverage without pull if the clip shows it."""
    yield Question(
        say("slip", "One @y is typed too high by 10. In which dot does that tilt the line most?"),
        say("slip_answer", "The farther its @x is from the middle, the longer a dot's lever."),
        Choices.of(
            say("slip_right", "One far to the left or right"),
            Choice(
                say("slip_middle", "One near the middle"),
                say("slip_middle_why", "There it lifts the line, but hardly tilts it."),
            ),
            Choice(
                say("slip_any", "It is the same in every dot"),
                say("slip_any_why", "Think of a seesaw: it matters where you push."),
            ),
        ),
        beat="each",
    )
    facts = outlier_facts.facts(lesson)
    if facts.crowd_holds_the_line or not facts.line_of_others:
        return
    yield Question(
        say("no_pull", "Can a dot with high leverage leave the best line unchanged?"),
        say("no_pull_answer", "If it lies on the line of the other dots, it changes nothing."),
        yes_no(True, say("no_pull_why", "Leverage only says how far a dot could pull.")),
        beat="harmless",
    )


def slope_uncertainty(lesson: Lesson) -> Iterator[Question]:
    """Questions on what this data's interval shows, and on what its 95% means."""
    fit = Inference(lesson.stats)
    assert fit.interval, "The clip is refused without scatter"
    write = interval_format(fit.interval)
    trend = say("interval_trend", "There is good evidence of a trend")
    unsure = say("interval_unsure", "The trend may be just chance")
    find_zero = say("interval_find_zero", "A level line has slope 0. Is that in the interval?")
    if fit.slope_sign is SlopeSign.HOLDS_ZERO:
        answer = say("interval_zero_answer", "It includes 0, a level line, but other slopes too.")
        overreach = Choice(
            say("interval_unrelated", "@x and @y are surely unrelated"),
            say("interval_unrelated_why", "The true slope could be any in the interval."),
        )
        key = Choices.of(unsure, Choice(trend, find_zero), overreach)
    else:
        answer = say("interval_trend_answer", "It leaves out 0, so a level line is unlikely.")
        overreach = Choice(
            say("interval_causes", "@x causes the change in @y"),
            say("interval_causes_why", "Something else could be driving both."),
        )
        key = Choices.of(trend, Choice(unsure, find_zero), overreach)
    if diagnose(lesson.data).casts_doubt:
        answer += " " + say("interval_doubt", "This data's residuals put the assumptions in doubt.")
    asks = say(
        "interval_shows",
        "Our slope's interval runs from about {low} to {high}. Taken as it is, what does it say?",
        low=write(fit.interval.low),
        high=write(fit.interval.high),
    )
    yield Question(asks, answer, key, beat="verdict")
    yield Question(
        say(
            "confidence",
            "What happens {percent}% of the time with a slope's confidence interval?",
            percent=CONFIDENCE_PERCENT,
        ),
        say(
            "interval_meaning_answer",
            "If the assumptions hold, {percent}% of intervals made this way hold the population's "
            "slope. It does not say where single dots fall.",
            percent=CONFIDENCE_PERCENT,
        ),
        Choices.of(
            say("confidence_right", "It catches the true slope"),
            Choice(
                say("confidence_dot", "It catches the next dot"),
                say("confidence_dot_why", "It is a range of slopes, not of dots."),
            ),
            Choice(
                say("confidence_own", "It catches its own sample's slope"),
                say("confidence_own_why", "It always does: it is built around that slope."),
            ),
        ),
        beat="catches",
    )
