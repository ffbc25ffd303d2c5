"""The notes of a lesson's clips, and the formulas that they teach."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from costbowl.core.homework.variants import TAUGHT_BY
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.notes import derivations, example, formulas, own_data
from costbowl.core.notes.explanations import EXPLANATIONS
from costbowl.core.notes.note import Formula, Note, Working


def notes_of(lesson: Lesson, clips: Sequence[str]) -> list[Note]:
    """A note for each clip, with all that its homework needs. One not of ours gets an empty note.

    Each note's `formulas` begin with those that it needs and that no earlier note has.
    """
    fitting = [name for name in clips if name in TAUGHT_BY["slope"]]
    # The homework asks for the least-squares line even where its formula has no clip.
    stand_in = fitting[-1] if fitting and "SlopeFormula" not in fitting else None
    notes: list[Note] = []
    for name in clips:
        note = _note(lesson, name)
        if name == stand_in:
            note = replace(
                note,
                formulas=(*note.formulas, formulas.BEST_LINE),
                needs=(*note.needs, formulas.MEANS),
                workings=(*note.workings, example.best_line()),
            )
        known = [*formulas_in(notes), *note.formulas]
        new = dict.fromkeys(each for each in note.needs if each not in known)
        notes.append(replace(note, formulas=(*new, *note.formulas)))
    return notes


def formulas_in(notes: Iterable[Note]) -> list[Formula]:
    """The formulas of these notes, each once, in the order in which they are taught."""
    return list(dict.fromkeys(formula for note in notes for formula in note.formulas))


def _note(lesson: Lesson, name: str) -> Note:
    """One clip's note: its explanation, the formulas that it teaches and needs, and workings."""
    convention = lesson.convention
    error, cost = formulas.error(convention), formulas.cost(convention)
    gradient, scoring = formulas.gradient(convention), (formulas.MODEL, error, cost)
    fitting = formulas.MODEL, formulas.MEANS, formulas.BEST_LINE
    # What each clip teaches, and what it builds on.
    taught, needs = {
        "TwoWorlds": ((formulas.MODEL, error), ()),
        "SquaredErrors": ((cost,), scoring),
        "BestLine": ((), scoring),
        "SpreadTable": ((formulas.SPREAD, formulas.VARIANCE), (formulas.MEANS,)),
        "SpreadShortcut": ((formulas.SHORTCUT,), (formulas.MEANS,)),
        "SlopeFormula": ((formulas.BEST_LINE,), fitting),
        "BowlDescent": ((), scoring),
        "GradientSlice": ((gradient,), scoring),
        "UpdateRule": ((formulas.UPDATE,), (*scoring, gradient)),
        "WorkedStep": ((gradient, formulas.UPDATE), scoring),
        "FeatureScaling": ((formulas.STANDARDISING,), (formulas.MEANS, formulas.VARIANCE)),
        "Momentum": ((formulas.MOMENTUM,), ()),
        "NormalEquation": ((formulas.NORMAL_EQUATIONS,), (formulas.MODEL,)),
        "Ridge": ((formulas.RIDGE,), (formulas.MEANS,)),
        "Prediction": ((formulas.MODEL,), ()),
        "RSquared": ((formulas.R_SQUARED,), fitting),
        "ResidualPlot": ((formulas.RESIDUAL,), (formulas.MODEL,)),
        "Outlier": ((formulas.LEVERAGE,), (formulas.MEANS,)),
        "SlopeUncertainty": ((formulas.STANDARD_ERROR,), fitting),
        "Curves": ((formulas.PARABOLA,), ()),
        "SecondInput": ((formulas.PLANE,), ()),
        "AbsoluteError": ((formulas.ABSOLUTE_ERROR,), ()),
        "Logistic": ((formulas.SIGMOID,), ()),
        "LogLoss": ((formulas.LOG_LOSS,), (formulas.SIGMOID,)),
    }.get(name, ((), ()))
    return Note(EXPLANATIONS.get(name, ""), taught, needs, _workings(lesson, name))


def _workings(lesson: Lesson, name: str) -> tuple[Working, ...]:
    """The derivations and worked examples in one clip's note."""
    match name:
        case "TwoWorlds":
            return (example.prediction(lesson.convention),)
        case "SquaredErrors":
            return (example.cost(lesson.convention),)
        case "SpreadTable":
            return (example.spread(),)
        case "SpreadShortcut":
            return derivations.SHORTCUT, example.shortcut()
        case "SlopeFormula":
            return derivations.BEST_LINE, example.best_line(), *own_data.best_line(lesson)
        case "GradientSlice":
            return (derivations.gradient(lesson.convention),)
        case "NormalEquation":
            return (derivations.NORMAL_EQUATIONS,)
        case "UpdateRule":
            return (example.step(lesson.convention),)
        case "WorkedStep":
            return own_data.step(lesson)
        case "Prediction":
            return own_data.reading(lesson)
        case "RSquared":
            return example.r_squared(), *own_data.r_squared(lesson)
        case "SlopeUncertainty":
            return own_data.interval(lesson)
    return ()
