"""Questions on fitting a curve, and on overfitting."""

from collections.abc import Iterator

from costbowl.core.lessons.lesson import Lesson
from costbowl.core.questions.question import Choice, Choices, Question
from costbowl.core.text.messages import messages

say = messages("questions")


def curves(lesson: Lesson) -> Iterator[Question]:
    """Questions on why a curve is still linear regression, and on what its higher R² shows."""
    yield Question(
        say("still_linear", "A model with a term in @x² is curved. Is it still linear regression?"),
        say(
            "still_linear_answer",
            "Each dot's @x² is a fixed number, so a prediction is still a sum of weights "
            "times fixed numbers. The cost is still one bowl.",
        ),
        Choices.of(
            say("still_linear_right", "Yes: it is a sum of weights times fixed numbers"),
            Choice(
                say("still_linear_straight", "No: linear regression draws only straight lines"),
                say("still_linear_straight_why", "“Linear” is not about the shape on the plot."),
            ),
            Choice(
                say("still_linear_dips", "No: its cost has several dips to get stuck in"),
                say("still_linear_dips_why", "Think of the shape that the marble traced."),
            ),
        ),
        beat="still_linear",
    )
    yield Question(
        say("bend_gain", "Adding @x² makes @Rsquared rise a little. What does that show?"),
        say(
            "bend_gain_answer",
            "The line is the curve with no bend, so @Rsquared can never fall. "
            "Noise alone makes it rise a little.",
        ),
        Choices.of(
            say("bend_gain_right", "Very little, as it can never fall"),
            Choice(
                say("bend_gain_real", "That the true trend is curved"),
                say("bend_gain_real_why", "Where in the curves' bowl was the straight line?"),
            ),
            Choice(
                say("bend_gain_new", "That it will predict new dots better"),
                say("bend_gain_new_why", "@Rsquared is measured on the dots that were fitted."),
            ),
        ),
        beat="line_in_bowl",
    )


def overfitting(lesson: Lesson) -> Iterator[Question]:
    """Questions on choosing a degree, and on recognising overfitting."""
    yield Question(
        say("choose_degree", "To predict new dots, which degree should you choose?"),
        say(
            "choose_degree_answer",
            "The one with the least test error, which is measured on dots that the curve has not "
            "seen. The training error always favours the highest degree.",
        ),
        Choices.of(
            say("choose_degree_right", "The one with the least test error"),
            Choice(
                say("choose_degree_training", "The one with the least training error"),
                say(
                    "choose_degree_training_why",
                    "That error never rises with the degree, even when the curve follows noise.",
                ),
            ),
            Choice(
                say("choose_degree_lowest", "The lowest one, whatever the data"),
                say("choose_degree_lowest_why", "A line is too stiff for dots that really curve."),
            ),
        ),
        beat="each_degree",
    )
    yield Question(
        say("error_gap", "A curve's training error is 0, but its test error is huge. Why?"),
        say(
            "error_gap_answer",
            "It is overfitting: it bends to follow the noise in its own dots. "
            "A lower degree, or more dots, would help.",
        ),
        Choices.of(
            say("error_gap_right", "It follows the noise in its own dots"),
            Choice(
                say("error_gap_stiff", "It needs a still higher degree"),
                say("error_gap_stiff_why", "It already hits every dot that it was fitted to."),
            ),
            Choice(
                say("error_gap_faulty", "The test dots must be badly measured"),
                say("error_gap_faulty_why", "They come from the same data as the training dots."),
            ),
        ),
        beat="overfitting",
    )
