"""Which review questions belong to which clip."""

from collections.abc import Callable, Iterable

from costbowl.core.errors import did_you_mean
from costbowl.core.lessons.catalogue import catalogue
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.questions import (
    classifying,
    descending,
    fitting,
    going_further,
    judging,
    measuring,
    other_costs,
    polynomials,
    reading_the_line,
    two_inputs,
)
from costbowl.core.questions.question import Question

QUESTIONS: dict[str, Callable[[Lesson], Iterable[Question]]] = {
    "TwoWorlds": measuring.two_worlds,
    "SquaredErrors": measuring.squared_errors,
    "OneDot": fitting.one_dot,
    "TwoDots": fitting.two_dots,
    "BestLine": fitting.best_line,
    "StackedColumn": fitting.stacked_column,
    "SpreadTable": fitting.spread_table,
    "SpreadShortcut": fitting.spread_shortcut,
    "SlopeFormula": fitting.slope_formula,
    "GradientSlice": descending.gradient_slice,
    "UpdateRule": descending.update_rule,
    "WorkedStep": descending.worked_step,
    "BowlDescent": descending.bowl_descent,
    "LearningRateComparison": descending.learning_rate_comparison,
    "FeatureScaling": going_further.feature_scaling,
    "StochasticDescent": going_further.stochastic_descent,
    "Momentum": going_further.momentum,
    "NormalEquation": going_further.normal_equation,
    "Ridge": going_further.ridge,
    "Prediction": reading_the_line.prediction,
    "RSquared": reading_the_line.r_squared,
    "ResidualPlot": judging.residual_plot,
    "Outlier": judging.outlier,
    "SlopeUncertainty": judging.slope_uncertainty,
    "Curves": polynomials.curves,
    "Overfitting": polynomials.overfitting,
    "AbsoluteError": other_costs.absolute_error,
    "LocalMinima": other_costs.local_minima,
    "SecondInput": two_inputs.second_input,
    "Logistic": classifying.logistic,
    "LogLoss": classifying.log_loss,
    "Recap": fitting.recap,
}


def questions_for(lesson: Lesson, clips: Iterable[str]) -> list[Question]:
    """The questions of these clips, in their order. The clips must be possible on the data."""
    for name in QUESTIONS:
        if name not in catalogue():
            hint = did_you_mean(name, catalogue())
            raise LookupError(f'QUESTIONS names "{name}", which is no clip. {hint}')
    return [each for clip in clips for each in questions_of(lesson, clip)]


def questions_of(lesson: Lesson, clip: str, base: str = "") -> list[Question]:
    """One clip's questions, less those whose beat the lesson skips.

    A teacher's own clip has those of its `base`, the clip of ours from which it derives.
    """
    ask = QUESTIONS.get(base or clip)
    skipped = lesson.style.edits.skip
    return [each for each in ask(lesson) if f"{clip}.{each.beat}" not in skipped] if ask else []
