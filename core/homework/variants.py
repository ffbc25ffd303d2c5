"""A lesson's homework, in as many variants as there are students."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from random import Random

from costbowl.core.errors import InputError
from costbowl.core.homework.best_line import best_line_questions
from costbowl.core.homework.descent import descent_questions
from costbowl.core.homework.given_line import given_line_questions
from costbowl.core.homework.grid import Grid
from costbowl.core.homework.residual_plot import residual_plot_question
from costbowl.core.homework.rows import Taken, draw_rows
from costbowl.core.homework.tolerance import Degenerate
from costbowl.core.homework.worksheet import Worksheet
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.maths.dataset import Point
from costbowl.core.questions.question import Question
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import exact_format

say = messages(
    "homework",
    points="how many data points: always 5",
    digits="how many significant digits to keep: 3 or more",
)

MOST_VARIANTS = 1000
_FITTING = ("BestLine", "SpreadTable", "SlopeFormula", "NormalEquation")
_STEPPING = ("UpdateRule", "WorkedStep")
# Each question, and the clips that teach it. It is asked if the lesson has any of them.
TAUGHT_BY = {
    "prediction": ("TwoWorlds", "Prediction"),
    "residual": ("SquaredErrors", "ResidualPlot"),
    "cost": ("SquaredErrors", "WorkedStep"),
    "slope": _FITTING,
    "intercept": _FITTING,
    "r2": ("RSquared",),
    "step_w": _STEPPING,
    "step_b": _STEPPING,
    "rate": ("LearningRateComparison",),
    "residual_plot": ("ResidualPlot",),
}
# As lines run short, a variant gives up these wishes after so many tries each.
_TRIES_FOR_UNLIKE, _TRIES_FOR_ROUND_MEAN, _TRIES_FOR_OTHER_DIGITS = 100, 250, 2000
_TRIES = 20_000


@dataclass(frozen=True)
class Variant:
    """One student's homework. `intro` and `table`, whose first row is its headings, are markup."""

    number: int
    rows: tuple[Point, ...]
    intro: str
    table: tuple[tuple[str, str], ...]
    questions: tuple[Question, ...]


def short_id(question: Question) -> str:
    """The question's key in `TAUGHT_BY`."""
    return question.id.removeprefix("homework.")


def variants_of(lesson: Lesson, count: int, clips: Iterable[str]) -> list[Variant]:
    """The first so many variants, with the questions that these clips teach.

    Each depends only on those before it, so a larger count adds variants and changes none.
    """
    clips, taken = set(clips), Taken(Grid.for_x(lesson.data.x), Grid.for_y(lesson.data.y))
    asked = {name for name, teachers in TAUGHT_BY.items() if clips.intersection(teachers)}
    variants = []
    for number in range(1, count + 1):
        sheet, questions = _draw(lesson, Random(number), taken)
        taken.add(sheet.draw)
        kept = tuple(each for each in questions if short_id(each) in asked)
        variants.append(Variant(number, tuple(sheet.rows), _intro(sheet), _table(sheet), kept))
    return variants


def _draw(lesson: Lesson, dice: Random, taken: Taken) -> tuple[Worksheet, list[Question]]:
    """Draws rows until they are new and make every question a good one, asked or not."""
    x, y, rising, names = taken.x, taken.y, lesson.stats.sxy >= 0, lesson.names
    for tries in range(_TRIES):
        draw = draw_rows(dice, x, y, rising, round_mean=tries < _TRIES_FOR_ROUND_MEAN)
        if (
            not draw
            or taken.has_same(draw)
            or (tries < _TRIES_FOR_OTHER_DIGITS and taken.has_same_digits(draw))
            or (tries < _TRIES_FOR_UNLIKE and taken.has_alike(draw))
        ):
            continue
        sheet = Worksheet(draw, x, y, lesson.convention, names, lesson.style.notation != "wb")
        with suppress(Degenerate):
            return sheet, [
                *given_line_questions(sheet, dice),
                *best_line_questions(sheet),
                *descent_questions(sheet, dice),
                residual_plot_question(sheet, dice),
            ]
    raise InputError(f"This data gives only {len(taken.lines)} variants. Ask for no more.")


def _intro(sheet: Worksheet) -> str:
    return say(
        "intro",
        "Use the @m = {points} data points in this table. Keep at least {digits} significant "
        "digits at each step.",
        points=len(sheet.rows),
        digits=sheet.digits,
    )


def _table(sheet: Worksheet) -> tuple[tuple[str, str], ...]:
    x, y = sheet.names.x.full, sheet.names.y.full
    headings = x if x == "@rawx" else f"@x: {x}", y if y == "@y" else f"@y: {y}"
    write_x, write_y = (exact_format(*column, most=45) for column in zip(*sheet.rows, strict=True))
    return headings, *((write_x.fixed(row.x), write_y.fixed(row.y)) for row in sheet.rows)
