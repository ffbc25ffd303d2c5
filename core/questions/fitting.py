"""Questions on fitting a line: what it changes, when one line is best, and which."""

from collections.abc import Iterator
from fractions import Fraction

from costbowl.core.framing.view import view_of
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.questions.common import as_factor, listed, number_key, yes_no
from costbowl.core.questions.question import Choice, Choices, Question
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import paired, written

say = messages(
    "questions",
    values='a list of inputs, such as "2, 5, 11"',
    total="the sum of the inputs",
    squares="the sum of the inputs' squares",
    rectangles="the sum of the rectangles' areas",
    total_spread="the spread of the inputs",
)

_NONE = say("lines_none", "None")
_ONE = say("lines_one", "Exactly one")
_MANY = say("lines_many", "Endlessly many")
_VARIANCE = say("spread_variance", "That is a variance. The spread is the total, not an average.")


def one_dot(lesson: Lesson) -> Iterator[Question]:
    """A question on how many lines fit one dot."""
    yield Question(
        say("one_dot", "How many lines fit a single dot perfectly?"),
        say("one_dot_answer", "Choose any slope, and one intercept puts the line through the dot."),
        Choices.of(
            _MANY,
            Choice(_ONE, say("one_dot_one", "Pivot that line about the dot. Does it ever miss?")),
            Choice(_NONE, say("one_dot_none", "Any line that hits the dot has a cost of 0.")),
        ),
        beat="pivot",
    )


def two_dots(lesson: Lesson) -> Iterator[Question]:
    """A question on how many lines fit two dots."""
    yield Question(
        say("two_dots", "Two dots have different @x. How many lines have a cost of 0?"),
        say("two_dots_answer", "Only the line through both. Any other misses at least one dot."),
        Choices.of(
            _ONE,
            Choice(_MANY, say("two_dots_many", "Pivot about one dot, and you miss the other.")),
            Choice(_NONE, say("two_dots_none", "A ruler can always join two dots.")),
        ),
        beat="one_slope",
    )


def best_line(lesson: Lesson) -> Iterator[Question]:
    """Questions on what makes a line best, and on whether its cost is 0 on this data."""
    yield Question(
        say("best", "What makes a line the best, by least squares?"),
        say("best_answer", "Every dot's squared error counts, so the best line may hit no dot."),
        Choices.of(
            say("best_right", "No line has a lower cost"),
            Choice(
                say("best_hits", "It hits the most dots"),
                say("best_hits_why", "Hitting a few dots can mean missing the rest badly."),
            ),
            Choice(
                say("best_halves", "Half the dots lie on each side"),
                say("best_halves_why", "That ignores how far away the dots are."),
            ),
        ),
        beat="score",
    )
    if least := lesson.cost.least:
        answer = say(
            "zero_cost_no",
            "No straight line passes through every dot, and the least cost is @J {cost}.",
            cost=view_of(lesson).digits.cost.eq(least),
        )
    else:
        answer = say("zero_cost_yes", "A line passes through every dot, so every error is 0.")
    yield Question(
        say("zero_cost", "Can any line bring @J down to 0 on this data?"),
        answer,
        yes_no(not least, say("zero_cost_why", "@J is 0 just when a line hits every dot.")),
        beat="puzzle",
    )


def stacked_column(lesson: Lesson) -> Iterator[Question]:
    """A question on whether dots with one x have one best line."""
    yield Question(
        say("column", "A hundred dots all have the same @x. Is there one best line?"),
        say(
            "column_answer",
            "Every line through the mean of the column has the same, least, cost. "
            "Only spread in @x can choose a slope.",
        ),
        Choices.of(
            say("column_right", "No: many lines tie"),
            Choice(
                say("column_steep", "Yes: the steepest line"),
                say("column_steep_why", "Errors run straight up and down, so steep is no nearer."),
            ),
            Choice(
                say("column_flat", "Yes: the flat line at their mean"),
                say("column_flat_why", "Tilt it about the mean. Does any error change?"),
            ),
        ),
        beat="pivot",
    )


def spread_table(lesson: Lesson) -> Iterator[Question]:
    """A question on the spread of three inputs."""
    values = 2, 5, 11
    mean = Fraction(sum(values), len(values))
    distances = [value - mean for value in values]
    spread = sum((distance**2 for distance in distances), Fraction())
    unsquared = say("spread_unsquared", "Square each distance from the mean before you add.")
    from_zero = say("spread_from_zero", "Subtract the mean before you square.")
    squares = " + ".join(f"{as_factor(distance)}²" for distance in distances)
    yield Question(
        say("spread", "What is the spread of the inputs {values}?", values=listed(values)),
        f"@xbar = {written(mean)}; Σ(@x − @xbar)² = {squares} = {written(spread)}",
        number_key(
            spread,
            (sum(distances), unsquared),
            (sum(map(abs, distances)), unsquared),
            (max(values) - min(values), unsquared),
            (spread / len(values), _VARIANCE),
            (spread / (len(values) - 1), _VARIANCE),
            (sum(value**2 for value in values), from_zero),
        ),
        beat="total",
    )


def spread_shortcut(lesson: Lesson) -> Iterator[Question]:
    """A question on the spread from two totals."""
    count, total, squares = 4, 20, 130
    mean = Fraction(total, count)
    spread = squares - count * mean**2
    taken = say("shortcut_taken", "Take away the mean's square once for each input.")
    yield Question(
        say(
            "shortcut",
            "For @m = {count} inputs, Σ@x = {total} and Σ@x² = {squares}. What is their spread?",
            count=count,
            total=total,
            squares=squares,
        ),
        f"@xbar = {total} / {count} = {written(mean)}; "
        f"Σ@x² − @m × @xbar² = {squares} − {count} × {written(mean)}² = {written(spread)}",
        number_key(
            spread,
            *((squares - wrong, taken) for wrong in (mean**2, total**2, total)),
            (spread / count, _VARIANCE),
        ),
        beat="subtract",
    )


def slope_formula(lesson: Lesson) -> Iterator[Question]:
    """Questions on the slope from its two sums, and on the intercept from the middle point.

    With no spread, the clip stops before either, and the question is on the tie.
    """
    if not lesson.stats.sxx:
        yield _tied_lines()
        return
    sxy, sxx = 12, 8
    slope = Fraction(sxy, sxx)
    yield Question(
        say(
            "slope",
            "The dots' rectangles add up to {rectangles}, and the spread of @x is {total_spread}. "
            "What is the best slope?",
            rectangles=sxy,
            total_spread=sxx,
        ),
        f"@w = {sxy} / {sxx} = {written(slope)}",
        number_key(
            slope,
            (1 / slope, say("slope_inverted", "Divide by the spread, not by the rectangles.")),
        ),
        beat="quotient",
    )
    w, x, y = 2, 3, 10
    back = say("intercept_back", "Go back along the line, from the middle point to @x = 0.")
    yield Question(
        say(
            "intercept",
            "A best line has slope @w {w}, and the middle point (@xbar, @ybar) is {dot}. "
            "What is the intercept @b?",
            w=f"= {w}",
            dot=paired(written(x), written(y)),
        ),
        f"@b = @ybar − @w@xbar = {y} − {w} × {x} = {y - w * x}",
        number_key(y - w * x, (y + w * x, back), (y, back), (x - w * y, back)),
        beat="no_search",
    )


def recap(lesson: Lesson) -> Iterator[Question]:
    """A question on what fitting changes, which holds whichever clips came before."""
    yield Question(
        say("fitting", "What do we change, in order to lower the cost?"),
        say("fitting_answer", "The dots and the way of scoring stay put, while we tune the model."),
        Choices.of(
            say("fitting_right", "The slope and the intercept"),
            Choice(
                say("fitting_dots", "The dots that fit badly"),
                say("fitting_dots_why", "The dots are what we measured. The line must suit them."),
            ),
            Choice(
                say("fitting_score", "The way that errors are scored"),
                say("fitting_score_why", "A kinder score would not make any prediction better."),
            ),
        ),
        beat="found",
    )


def _tied_lines() -> Question:
    """A question on what the best lines share, for data on which many tie."""
    any_tilt = say("tied_any", "Pivot a best line, and its slope changes, but not its cost.")
    return Question(
        say("tied_middle", "Many lines tie for best on this data. What do they share?"),
        say("tied_middle_answer", "At any tilt, the pulls balance on (@xbar, @ybar)."),
        Choices.of(
            say("tied_right", "The middle point"),
            Choice(say("tied_slope", "Their slope"), any_tilt),
        ),
        beat="any_tilt",
    )
