"""Questions on scaling, stochastic descent, momentum, the normal equations and ridge."""

from collections.abc import Iterator

from costbowl.core.lessons.lesson import Lesson
from costbowl.core.questions.question import Question
from costbowl.core.text.messages import messages

say = messages("questions")


def feature_scaling(lesson: Lesson) -> Iterator[Question]:
    """A question on why standardising speeds up descent."""
    if lesson.stats.sxx:
        answer = say(
            "standardise_round",
            "It makes the bowl round, so one rate @alpha suits every direction. In a long, "
            "narrow bowl, a rate that is safe on the steep sides crawls along the valley.",
        )
    else:
        answer = say(
            "standardise_impossible",
            "It makes a bowl round, so one rate @alpha suits every direction. This data "
            "cannot be standardised: every @x is the same, so @sigma is 0.",
        )
    yield Question(say("standardise", "Why does standardising the input speed up descent?"), answer)


def stochastic_descent(lesson: Lesson) -> Iterator[Question]:
    """A question on whether the rate must fall."""
    if lesson.cost.least:
        answer = say(
            "shrinking_rate_noisy",
            "As a rule, yes. Each step follows one dot, and dots that miss the line pull "
            "different ways even at the bottom. Only shrinking steps let that jitter die "
            "away.",
        )
    else:
        answer = say(
            "shrinking_rate_exact",
            "Not on this data. At the bottom every error is 0, so nothing jitters. When "
            "dots miss the line, only shrinking steps let the marble settle.",
        )
    yield Question(say("shrinking_rate", "Must the rate fall during stochastic descent?"), answer)


def momentum(lesson: Lesson) -> Iterator[Question]:
    """A question on how momentum helps in a narrow valley."""
    yield Question(
        say("momentum", "How does momentum help in a long, narrow valley?"),
        say(
            "momentum_answer",
            "It keeps a share @beta of the last step. Steps along the valley agree and add "
            "up, while steps across it partly cancel.",
        ),
    )


def normal_equation(lesson: Lesson) -> Iterator[Question]:
    """A question on when the normal equations are singular."""
    if lesson.stats.sxx:
        answer = say(
            "singular_other_data",
            "When their determinant, @m times the spread, is 0: when all inputs are equal. "
            "These inputs differ, so there is one solution.",
        )
    else:
        answer = say(
            "singular_this_data",
            "When their determinant, @m times the spread, is 0: when all inputs are equal, "
            "as they are in this data.",
        )
    yield Question(say("singular", "When do the normal equations have no single solution?"), answer)


def ridge(lesson: Lesson) -> Iterator[Question]:
    """Questions on what λ does to the line, and on the units of x."""
    if not lesson.stats.sxx:
        answer = say(
            "ridge_tie",
            "Every @x here is the same, so at @lambda = 0 all slopes tie. Any @lambda above 0 "
            "picks the flat line at the mean of @y.",
        )
    elif not lesson.stats.sxy:
        answer = say("ridge_flat", "Nothing. The best line is flat already, so it pays no penalty.")
    else:
        answer = say(
            "ridge_shrinks",
            "Its slope shrinks toward 0, but never gets there. It pivots on (@xbar, @ybar), and "
            "comes ever closer to the flat line at the mean of @y.",
        )
    yield Question(say("ridge_grows", "What happens to the ridge line as @lambda grows?"), answer)
    yield Question(
        say("ridge_units", "Does the same @lambda do the same if @x is measured in other units?"),
        say(
            "ridge_units_answer",
            "In general, no. The size of a slope depends on the units of @x, and so does its "
            "penalty. That is why inputs are usually standardised before ridge regression.",
        ),
    )
