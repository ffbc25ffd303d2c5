"""The question on what a residual plot tells."""

from random import Random

from costbowl.core.homework.worksheet import Worksheet, listed
from costbowl.core.questions.question import Choice, Choices, Question
from costbowl.core.text.messages import messages

say = messages("homework", residuals='ten residuals, such as "3; −1; −2; …"')

# Each verdict, with residuals that show it. They sum to 0 and have no trend, as a best line's do.
_PATTERNS = {
    say("curve", "The data follow a curve"): (12, 4, -2, -6, -8, -8, -6, -2, 4, 12),
    say("funnel", "The scatter grows with @x"): (0, 1, -1, -2, 4, -5, 7, -10, 15, -9),
    say("outlier", "One row is an outlier"): (-2, -3, -1, -3, 20, -3, -1, -3, -2, -2),
    say("no_pattern", "A straight line fits well"): (3, -5, 5, -2, -4, 5, -3, 4, -5, 2),
}
_HOW_TO_READ = say(
    "how_to_read",
    "An arch or a U means a curve, a widening fan means growing scatter, and one far dot is an "
    "outlier. An even band means that the line fits.",
)


def residual_plot_question(sheet: Worksheet, dice: Random) -> Question:
    """Ten residuals to sketch and judge. A variant's own five are too few to show a pattern."""
    right, sign = dice.choice(list(_PATTERNS)), dice.choice((-1, 1))
    jitter = dice.sample((-1, 1, -1, 1, 0, 0, 0, 0, 0, 0), 10)
    steps = (sign * each + nudge for each, nudge in zip(_PATTERNS[right], jitter, strict=True))
    return Question(
        say(
            "residual_plot",
            "Another study's residuals, in order of @x, are {residuals}. Sketch them. "
            "What do they suggest?",
            residuals=listed(each * sheet.y.step for each in steps),
        ),
        _HOW_TO_READ,
        Choices.of(right, *(Choice(each) for each in _PATTERNS if each != right)),
    )
