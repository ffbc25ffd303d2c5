"""Questions on what the line predicts and how well it fits."""

from collections.abc import Iterator
from fractions import Fraction

from costbowl.core.framing.view import view_of
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.maths.statistics.extrapolation import RangePosition, range_position
from costbowl.core.questions.common import number_key, yes_no
from costbowl.core.questions.question import Choice, Choices, Number, Question, WrongNumber
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import Format, written

say = messages(
    "questions",
    before="the squared error of guessing the mean",
    after="the squared error of the best line",
)

_AT_ZERO = {
    RangePosition.INSIDE: say(
        "intercept_inside",
        "It is the prediction at @x = 0. That is within the range of this data, so it can be read "
        "like any other prediction.",
    ),
    RangePosition.NEAR: say(
        "intercept_near",
        "It is the prediction at @x = 0. That is just outside the range of this data, so read it "
        "with care.",
    ),
    RangePosition.FAR: say(
        "intercept_far",
        "It is the prediction at @x = 0. That is far from this data, so it only places the line, "
        "and may mean nothing in real life.",
    ),
}


def prediction(lesson: Lesson) -> Iterator[Question]:
    """Questions on a prediction of this data's best line, and on what its intercept means."""
    yield _predicting(lesson)
    yield Question(
        say("intercept_means", "What does the intercept @b mean for this data?"),
        _AT_ZERO[range_position(lesson.data, Fraction(0))],
        Choices.of(
            say("intercept_right", "The prediction at @x = 0"),
            Choice(
                say("intercept_slope", "The change for each extra 1 in @x"),
                say("intercept_slope_why", "That is the slope."),
            ),
            Choice(
                say("intercept_root", "The @x at which the prediction is 0"),
                say("intercept_root_why", "The intercept is a height: a value of @y."),
            ),
        ),
        beat="at_zero",
    )


def _predicting(lesson: Lesson) -> Question:
    """A prediction at a middle row, which may be worked from the line as written or in full."""
    digits, best = view_of(lesson).digits, lesson.cost.bottom
    x = digits.x.round(lesson.data.x[lesson.stats.count // 2])
    w, b = digits.w.round(best.w), digits.b.round(best.b)
    value = w * x + b
    write = Format.significant(value or Fraction(1), digits.significant)
    # Leading digits that every y shares would say nothing about the student's sum.
    ys = [lesson.data.y[row] for row in lesson.data.y.extreme_rows]
    write = write.resolving(max(ys) - min(ys), 2)
    step = write.step(value) if value else min(write.step(value), digits.y.step(value))
    tolerance = abs(value - (best.w * x + best.b)) + step / 2
    order = say("predict_order", "Multiply the slope by @x, and then add the intercept.")
    return Question(
        say(
            "predict",
            "The best line is {equation}. What does it predict when {x_name} is {x_amount}?",
            equation=f"[[maths|{digits.equation(best)}]]",
            x_name=lesson.names.x.name,
            x_amount=lesson.names.x.amount(digits.x(x)),
        ),
        f"{digits.w(w)} × {digits.x.factor(x)} {digits.b.term(b)} {write.eq(value)}",
        Number.of(
            value,
            tolerance,
            [WrongNumber(wrong, order) for wrong in (w * x, w * x - b, b * x + w, w * (x + b))],
            write.digits,
        ),
        beat="read_off",
    )


def r_squared(lesson: Lesson) -> Iterator[Question]:
    """Questions on R² from its two sums, and on what it cannot say."""
    before, after = 50, 10
    share = Fraction(before - after, before)
    as_share = say("share_of_one", "Give it as a share of @TSS, between 0 and 1.")
    yield Question(
        say(
            "share",
            "Guessing the mean gives @TSS = {before}, and the best line leaves @RSS = {after}. "
            "What is @Rsquared?",
            before=before,
            after=after,
        ),
        f"@Rsquared = (@TSS − @RSS) / @TSS = ({before} − {after}) / {before} = {written(share)}",
        number_key(
            share,
            (1 - share, say("share_left", "That share is left. How much has the line removed?")),
            (before - after, as_share),
            (100 * share, as_share),
            (Fraction(before, after), as_share),
        ),
        beat="share_removed",
    )
    yield Question(
        say("r_squared_high", "Does a high @Rsquared prove that a line is the right model?"),
        say(
            "r_squared_high_answer",
            "Dots on a curve can give a high @Rsquared too, so always look at the dots.",
        ),
        yes_no(False, say("r_squared_high_why", "It only says that the line beats the mean.")),
        beat="curve_scores",
    )
