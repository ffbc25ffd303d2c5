"""Labels and captions that say what each rate really does."""

from fractions import Fraction

from costbowl.core.facts.learning_rate_comparison import Trial
from costbowl.core.maths.descending.verdicts import Verdict
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import exact_format
from costbowl.core.text.punctuation import labelled
from costbowl.core.text.wording import step_count

say = messages("LearningRateComparison")


def rate_is(rate: Fraction) -> str:
    """The rate with its sign of equality, such as '= 0.1'."""
    return exact_format(rate, most=5).eq(rate)


def rate_label(trial: Trial) -> str:
    """Markup such as 'α = 0.1'."""
    return f"@alpha {rate_is(trial.run.rate)}"


def verdict(trial: Trial) -> str:
    """Whether the rate is too small, good or too large."""
    if trial.assessment.is_good:
        return say("is_good", "a good rate")
    if trial.assessment.verdict is Verdict.SLOW:
        return say("is_slow", "too small")
    return say("is_large", "too large")


def heading(trial: Trial, colour: str) -> str:
    """The rate, and the verdict on it in this colour."""
    return labelled(rate_label(trial), f"[[verdict:{colour}|{verdict(trial)}]]")


def outcome(trial: Trial) -> str:
    """How many steps the rate needs, or that it never converges."""
    if steps := trial.assessment.steps:
        return say("needs", "needs {count} step", "needs {count} steps", count=step_count(steps))
    if trial.assessment.verdict is Verdict.ENDLESS:
        return say("is_endless", "never settles")
    return say("is_diverging", "diverges")


def advice(trial: Trial) -> str:
    """What to do about the rate."""
    if trial.assessment.is_good:
        return say("keep", "✓ keep @alpha")
    if trial.assessment.verdict is Verdict.SLOW:
        return say("raise", "↑ raise @alpha")
    return say("lower", "↓ lower @alpha")


def turn_caption(trial: Trial, before: Trial | None) -> str:
    """The caption of the trial's whole run, which follows that of `before`."""
    assessment, rate, count = trial.assessment, rate_is(trial.run.rate), step_count(trial.run.steps)
    if assessment.verdict is Verdict.SLOW and trial.looks_arrived:
        return say(
            "creeps_close",
            "With @alpha {rate} the steps are tiny. After {count} of them we look close, but are "
            "still creeping.",
            rate=rate,
            count=count,
        )
    if assessment.verdict is Verdict.SLOW and before and before.run.steps == trial.run.steps:
        return say(
            "creeps_as_long",
            "With @alpha {rate} the steps are safe, but tiny. After the same {count} steps, we "
            "still have not arrived.",
            rate=rate,
            count=count,
        )
    if assessment.verdict is Verdict.SLOW:
        return say(
            "creeps",
            "With @alpha {rate} the steps are safe, but tiny. After {count} of them, we still "
            "have not arrived.",
            rate=rate,
            count=count,
        )
    if assessment.is_good:
        return say(
            "arrives",
            "With @alpha {rate} the marble reaches the bottom in {count} step. It has converged.",
            "With @alpha {rate} the marble reaches the bottom in {count} steps. It has converged.",
            rate=rate,
            count=count,
        )
    if assessment.verdict is Verdict.DIVERGES:
        return say(
            "diverges",
            "With @alpha {rate} the marble overshoots the valley by more each time. It diverges.",
            rate=rate,
        )
    return say(
        "bounces", "With @alpha {rate} the marble keeps bouncing from side to side.", rate=rate
    )
