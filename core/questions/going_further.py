"""Questions on scaling, stochastic descent, momentum, the normal equations and ridge."""

from collections.abc import Iterator

from costbowl.core.lessons.lesson import Lesson
from costbowl.core.questions.question import Choice, Choices, Question
from costbowl.core.text.messages import messages

say = messages("questions")


def feature_scaling(lesson: Lesson) -> Iterator[Question]:
    """A question on why standardising speeds up descent."""
    yield Question(
        say("standardise", "Why does standardising the input speed up descent?"),
        say(
            "standardise_round",
            "It makes the bowl round, so one rate @alpha suits every direction. In a long, "
            "narrow bowl, a rate that is safe on the steep sides crawls along the valley.",
        ),
        Choices.of(
            say("standardise_right", "It makes the bowl round"),
            Choice(
                say("standardise_lower", "It lowers the least cost"),
                say("standardise_lower_why", "The dots stay put, so the best line is the same."),
            ),
            Choice(
                say("standardise_small", "Small numbers are quicker to multiply"),
                say("standardise_small_why", "A step takes just as long. It needs fewer of them."),
            ),
        ),
        beat="standardised_descent",
    )


def stochastic_descent(lesson: Lesson) -> Iterator[Question]:
    """A question on what one step reads."""
    yield Question(
        say("stochastic", "What does one step of stochastic gradient descent follow?"),
        say("stochastic_answer", "A random dot's pull is right on average, and quick to read."),
        Choices.of(
            say("stochastic_right", "The pull of one random dot"),
            Choice(
                say("stochastic_all", "The average pull of all the dots"),
                say("stochastic_all_why", "That is a full step, which must read every dot."),
            ),
            Choice(
                say("stochastic_worst", "The pull of the worst dot"),
                say("stochastic_worst_why", "To find the worst, it would have to read them all."),
            ),
        ),
        beat="one_pull",
    )


def momentum(lesson: Lesson) -> Iterator[Question]:
    """A question on how momentum helps in a narrow valley."""
    yield Question(
        say("momentum", "How does momentum help in a long, narrow valley?"),
        say(
            "momentum_answer",
            "It keeps a share @beta of the last step. Steps along the valley agree and add "
            "up, while steps across it partly cancel.",
        ),
        Choices.of(
            say("momentum_right", "It builds up the steps that agree"),
            Choice(
                say("momentum_longer", "It makes every step longer"),
                say("momentum_longer_why", "Longer steps across the valley would zigzag more."),
            ),
            Choice(
                say("momentum_round", "It makes the valley wider and rounder"),
                say("momentum_round_why", "Both marbles raced in the same bowl."),
            ),
        ),
        beat="point",
    )


def normal_equation(lesson: Lesson) -> Iterator[Question]:
    """A question on what the normal equations say."""
    yield Question(
        say("normal", "What do the normal equations say about a best line?"),
        say(
            "normal_answer",
            "At the bottom, the cost is level both in @w and in @b. That gives two equations, "
            "which we solve with no steps.",
        ),
        Choices.of(
            say("normal_right", "Both derivatives of @J are 0"),
            Choice(
                say("normal_cost", "Its cost @J is 0"),
                say("normal_cost_why", "That needs a line through every dot, which is rare."),
            ),
            Choice(
                say("normal_bell", "Its errors have a normal distribution"),
                say("normal_bell_why", "Despite their name, they hold for errors of any shape."),
            ),
        ),
        beat="tune_w",
    )


def ridge(lesson: Lesson) -> Iterator[Question]:
    """Questions on what a large λ does to a line, and on why a penalty is worth paying."""
    yield Question(
        say("ridge_large", "What happens to a sloping ridge line if @lambda is very large?"),
        say("ridge_large_answer", "The penalty on the slope outweighs the errors, and the trend."),
        Choices.of(
            say("ridge_large_right", "It goes almost flat"),
            Choice(
                say("ridge_large_fits", "It fits the dots more closely"),
                say("ridge_large_fits_why", "The closest fit is the one with no penalty."),
            ),
            Choice(
                say("ridge_large_zero", "It sinks to @y = 0"),
                say("ridge_large_zero_why", "Only the slope is charged, not the intercept."),
            ),
        ),
        beat="too_far",
    )
    yield Question(
        say("ridge_gain", "With few, noisy rows, what can ridge do better than least squares?"),
        say("ridge_gain_answer", "It gives up a little fit, for lines that noise sways less."),
        Choices.of(
            say("ridge_gain_right", "Predict new dots"),
            Choice(
                say("ridge_gain_own", "Fit the dots that it was given"),
                say("ridge_gain_own_why", "On those, no line beats least squares."),
            ),
            Choice(
                say("ridge_gain_curve", "Follow a curve"),
                say("ridge_gain_curve_why", "A ridge line is still straight."),
            ),
        ),
        beat="unseen",
    )
