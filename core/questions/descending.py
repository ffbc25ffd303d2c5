"""Questions on gradient descent."""

from collections.abc import Iterator
from fractions import Fraction

from costbowl.core.lessons.lesson import Lesson
from costbowl.core.questions.common import as_factor, number_key, yes_no
from costbowl.core.questions.question import Choice, Choices, Question
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import written

say = messages(
    "questions",
    first='the first dot\'s input and error, such as "x = 1, e = −2"',
    second="the same for the second dot",
    derivative="the derivative with its sign of equality",
)


def bowl_descent(lesson: Lesson) -> Iterator[Question]:
    """Questions on how a step is chosen, and on whether descent can get stuck."""
    yield Question(
        say("next_step", "How does gradient descent choose its next step?"),
        say("next_step_answer", "It feels only the tilt under the marble, and steps downhill."),
        Choices.of(
            say("next_step_right", "From the tilt where it stands"),
            Choice(
                say("next_step_aims", "It aims at the lowest point"),
                say("next_step_aims_why", "It cannot see where that is."),
            ),
            Choice(
                say("next_step_tries", "It tries a few lines at random"),
                say("next_step_tries_why", "The same start always gives the same step."),
            ),
        ),
        beat="blind",
    )
    # If every x is the same, the surface is a trough, and "one lowest point" would be false.
    if lesson.stats.sxx:
        yield Question(
            say(
                "stuck",
                "On our bowl, could descent get stuck in a dip that is not the lowest?",
            ),
            say(
                "stuck_bowl", "The cost is convex: a bowl with one lowest point, and no other dip."
            ),
            yes_no(False, say("stuck_why", "That would take a bump. Does this bowl have one?")),
            beat="convex",
        )


def gradient_slice(lesson: Lesson) -> Iterator[Question]:
    """Questions on the lever arm in the slope's derivative, and on the gradient's direction."""
    yield Question(
        say(
            "leverage",
            "Why is each error multiplied by @xi for the slope, but not for the intercept?",
        ),
        say(
            "leverage_answer",
            "That is each parameter's lever arm. Raise the intercept by 1 and every "
            "prediction rises by 1; raise the slope by 1 and a prediction rises by its own "
            "@xi.",
        ),
        Choices.of(
            say("leverage_right", "Tilting moves far predictions more"),
            Choice(
                say("leverage_errors", "Far dots have larger errors"),
                say("leverage_errors_why", "They need not: a far dot can lie right on the line."),
            ),
            Choice(
                say("leverage_matters", "The slope matters more than the intercept"),
                say(
                    "leverage_matters_why", "Either can spoil a fit. What does a nudge to each do?"
                ),
            ),
        ),
        beat="lever_arm",
    )
    yield Question(
        say("gradient", "Which way does the gradient @gradJ point?"),
        say("gradient_answer", "It points where @J rises fastest, so the way down is opposite."),
        Choices.of(
            say("gradient_right", "Straight uphill"),
            Choice(
                say("gradient_down", "Straight downhill"),
                say("gradient_down_why", "A positive derivative means that @J rises that way."),
            ),
            Choice(
                say("gradient_along", "Along a contour"),
                say("gradient_along_why", "Along a contour, @J does not change at all."),
            ),
        ),
        beat="downhill",
    )


def update_rule(lesson: Lesson) -> Iterator[Question]:
    """Questions on one update of the slope, and on changing both parameters at once."""
    w, derivative, rate = 2, -6, Fraction(1, 10)
    after = w - rate * derivative
    added = say("update_added", "Subtract the step. Subtracting a negative number adds.")
    no_rate = say("update_no_rate", "Multiply the derivative by @alpha first.")
    step_alone = say("update_step", "That is only the step. Start from the old @w.")
    yield Question(
        say(
            "update",
            "@w {w}, ∂@J/∂@w {derivative} and @alpha {rate}. What is @w after one step?",
            w=f"= {w}",
            derivative=f"= {written(derivative)}",
            rate=f"= {written(rate)}",
        ),
        f"@w − @alpha × ∂@J/∂@w = {w} − {written(rate)} × {as_factor(derivative)} "
        f"= {written(after)}",
        number_key(
            after,
            (w + rate * derivative, added),
            (w - derivative, no_rate),
            *((sign * rate * derivative, step_alone) for sign in (1, -1)),
        ),
        beat="subtracting",
    )
    yield Question(
        say("together", "Why work out both partial derivatives before changing @w or @b?"),
        say(
            "together_answer",
            "Each depends on both parameters. Change one first, and the other derivative is"
            " taken at another place, so the step no longer follows the gradient.",
        ),
        Choices.of(
            say("together_right", "Changing one can alter the other's derivative"),
            Choice(
                say("together_time", "It only saves time: the step is the same"),
                say("together_time_why", "A new @b gives new errors. What do those go into?"),
            ),
            Choice(
                say("together_equal", "So that both change by the same amount"),
                say("together_equal_why", "They share a rate, but each has its own derivative."),
            ),
        ),
        beat="descent",
    )


def worked_step(lesson: Lesson) -> Iterator[Question]:
    """A question on the slope's derivative, given the x and the error of two dots."""
    xs_and_errors = (1, -2), (4, 3)
    count = len(xs_and_errors)
    sum_ex = sum(x * error for x, error in xs_and_errors)
    scale = Fraction(2 * lesson.convention.sign, lesson.convention.divisor(count))
    scale_markup = {"half-mse": "(1/@m)", "mse": "(2/@m)", "sse": "2"}[lesson.convention.cost]
    formula = f"∂@J/∂@w = {'−' * (scale < 0)}{scale_markup} Σ@e@x"
    wrong_scale = say(
        "derivative_front", "Check the factor and its sign: {formula}.", formula=formula
    )
    no_x = say("derivative_no_x", "That is ∂@J/∂@b. For the slope, multiply each error by its @x.")
    first, second = (f"@x = {x}, @e = {written(error)}" for x, error in xs_and_errors)
    products = " + ".join(f"{as_factor(error)} × {x}" for x, error in xs_and_errors)
    # These include the right scale, which `number_key` drops from the wrong answers.
    scales = (Fraction(top, bottom) for top in (1, -1, 2, -2) for bottom in (1, count, 2 * count))
    yield Question(
        say(
            "derivative",
            "There are two dots. One has {first}, and the other {second}. What is ∂@J/∂@w?",
            first=first,
            second=second,
        ),
        f"{formula} = {written(scale)} × ({products}) = {written(scale * sum_ex)}",
        number_key(
            scale * sum_ex,
            (scale * sum(error for _, error in xs_and_errors), no_x),
            *((each * sum_ex, wrong_scale) for each in scales),
        ),
        beat="by_w",
    )


def learning_rate_comparison(lesson: Lesson) -> Iterator[Question]:
    """A question on what to do about a cost that climbs."""
    yield Question(
        say("climbs", "The cost climbs at every step of a descent. What should you do?"),
        say(
            "large_rate_answer",
            "Past a limit, a step overshoots the bottom and lands higher than it began. The"
            " next step is longer still, and the descent diverges.",
        ),
        Choices.of(
            say("climbs_right", "Lower the learning rate"),
            Choice(
                say("climbs_raise", "Raise the learning rate"),
                say("climbs_raise_why", "That is the cure for a cost that only creeps down."),
            ),
            Choice(
                say("climbs_wait", "Let it run for more steps"),
                say("climbs_wait_why", "Each jump lands on a steeper side, so the next is wider."),
            ),
        ),
        beat="advice",
    )
