"""Questions on a fit with two inputs."""

from collections.abc import Iterator
from fractions import Fraction

from costbowl.core.lessons.lesson import Lesson
from costbowl.core.questions.question import Choice, Choices, Question
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import eq_to

say = messages(
    "questions",
    alone='the slope with no second input, with its sign of equality, such as "≈ 1.14"',
    both='the slope beside a second input, with its sign of equality, such as "≈ 0.395"',
)


def second_input(lesson: Lesson) -> Iterator[Question]:
    """Questions on what a slope means beside another input, and on collinearity."""
    assert lesson.with_x2, "The clip is refused without a second input"
    fit = lesson.with_x2.data.fit
    if fit.is_unique:
        yield _held_still(fit.alone.line.w, fit.plane.w, lesson.settings.digits)
    yield Question(
        say("collinear", "Suppose @xtwo is always twice @x. What happens when we fit both?"),
        say(
            "collinear_answer",
            "Raise the slope for @xtwo by 1 and lower that for @x by 2, and no prediction changes. "
            "The plane can see-saw on the dots: this is collinearity.",
        ),
        Choices.of(
            say("collinear_tie", "Many pairs of slopes fit equally well"),
            Choice(
                say("collinear_better", "The fit is better than with @x alone"),
                say("collinear_better_reply", "Here @xtwo tells us nothing that @x did not."),
            ),
            Choice(
                say("collinear_worse", "The fit is worse than with @x alone"),
                say(
                    "collinear_worse_reply", "With a slope of 0 for @xtwo, we still have the line."
                ),
            ),
        ),
        beat="collinearity" if fit.is_unique else "rocks",
    )


def _held_still(line_slope: Fraction, plane_slope: Fraction, digits: int) -> Question:
    explanation = say(
        "held_still_answer",
        "It compares rows that have the same @xtwo. A line's slope also carries whatever goes "
        "with @x, so the two can differ.",
    )
    alone, both = eq_to(line_slope, digits), eq_to(plane_slope, digits)
    explanation += " " + say(
        "held_still_here",
        "Here the line has @w {alone}, and the plane has @w {both}.",
        alone=alone,
        both=both,
    )
    return Question(
        say("held_still", "With two inputs, @x and @xtwo, what does the slope for @x tell us?"),
        explanation,
        Choices.of(
            say("held_still_right", "How the prediction changes with @x while @xtwo is held still"),
            Choice(
                say("held_still_same", "The same as the slope of the line on @x alone"),
                say(
                    "held_still_same_reply",
                    "The two agree only if the inputs are uncorrelated, or @xtwo has no slope.",
                ),
            ),
            Choice(
                say("held_still_cause", "How much @x causes @y to change"),
                say(
                    "held_still_cause_reply",
                    "A fit shows what goes together. Something that we did not measure may be "
                    "the cause.",
                ),
            ),
        ),
        beat="meaning",
    )
