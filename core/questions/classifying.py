"""Questions on logistic regression and its cost."""

from collections.abc import Iterator
from fractions import Fraction
from math import log

from costbowl.core.lessons.lesson import Lesson
from costbowl.core.maths.logistic import sigmoid
from costbowl.core.questions.question import Choice, Choices, Number, Question, WrongNumber
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import about, eq_to, written

say = messages(
    "questions",
    loss='a log loss with its sign of equality, such as "≈ 2.30"',
    chance='a chance, such as "0.1"',
    percent='a chance as a percentage without the % sign, such as "≈ 12"',
)

# The chance that the question on log loss gives to yes, and a score for the one on the boundary.
_CHANCE, _LOW_SCORE = Fraction(1, 10), -2.0


def logistic(lesson: Lesson) -> Iterator[Question]:
    """Questions on why a line will not do, and on what the sigmoid makes of a score."""
    yield Question(
        say("line_as_chance", "Why is a straight line a poor way to predict a chance?"),
        say(
            "line_as_chance_answer",
            "A sloping line goes over 100% at one end and under 0% at the other. The sigmoid "
            "turns any score into a chance between the two.",
        ),
        Choices.of(
            say("line_leaves", "It can go over 100%, or under 0%"),
            Choice(
                say("line_misses", "It does not pass through every dot"),
                say("line_misses_reply", "Nor does the S-curve. A chance is not a certainty."),
            ),
            Choice(
                say("line_unfitted", "No line can be fitted to yes and no"),
                say("line_unfitted_reply", "One can, with yes as 1 and no as 0."),
            ),
        ),
        beat="impossible",
    )
    low = about(100 * Fraction(float(sigmoid(_LOW_SCORE))), 2)
    yield Question(
        say("boundary", "Where does logistic regression change its guess from no to yes?"),
        say(
            "boundary_answer",
            "The guess changes where the chance is 50%, and the sigmoid turns a score of 0 into "
            "50%. A negative score is still a chance: −2 gives {percent}%.",
            percent=low,
        ),
        Choices.of(
            say("score_zero", "Where the score {formula} is 0", formula="@model"),
            Choice(
                say("score_half", "Where the score {formula} is one half", formula="@model"),
                say("score_half_reply", "It is the chance that is one half there, not the score."),
            ),
            Choice(
                say("at_mean_x", "Always at the mean of @x"),
                say("at_mean_x_reply", "The intercept @b can slide the S to either side of it."),
            ),
        ),
        beat="score",
    )


def log_loss(lesson: Lesson) -> Iterator[Question]:
    """Questions on the plateau of squared error, and on what log loss charges."""
    yield Question(
        say("plateau", "Why does descent crawl on squared error when an S-curve is badly wrong?"),
        say(
            "plateau_answer",
            "No dot's squared error can pass 1. When the curve is sure and wrong, a small change "
            "hardly alters the cost, so the gradient is nearly 0.",
        ),
        Choices.of(
            say("plateau_flat", "The cost is high there, but almost flat"),
            Choice(
                say("plateau_low", "The cost is already low"),
                say("plateau_low_reply", "It is high. Steps follow the tilt, not the height."),
            ),
            Choice(
                say("plateau_steep", "The ground is too steep"),
                say("plateau_steep_reply", "Steep ground gives big steps."),
            ),
        ),
        beat="capped",
    )
    loss, digits = Fraction(-log(_CHANCE)), lesson.settings.digits
    wrong = [
        WrongNumber(-loss, say("log_sign", "Take minus the log, so that the cost is positive.")),
        WrongNumber(Fraction(1), say("log_base", "Use the natural log, ln, and not base 10.")),
        WrongNumber(
            Fraction(-log(1 - _CHANCE)), say("log_other", "Use the chance of what happened: yes.")
        ),
        WrongNumber((1 - _CHANCE) ** 2, say("log_squared", "That is its squared error.")),
    ]
    yield Question(
        say(
            "log_loss",
            "An S-curve gives yes a chance of {chance}, and the row is a yes. "
            "What is that row's log loss?",
            chance=written(_CHANCE),
        ),
        say(
            "log_loss_answer",
            "It is minus the natural log of the chance given to what happened: "
            "−ln({chance}) {loss}.",
            chance=written(_CHANCE),
            loss=eq_to(loss, digits),
        ),
        Number.of(loss, Fraction(1, 100), wrong, digits),
        beat="log_loss",
    )
