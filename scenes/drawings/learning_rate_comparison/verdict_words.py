"""Labels and captions that say what each rate really does."""

from fractions import Fraction

from costbowl.core.facts.learning_rate_comparison import CrossSection, Trial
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


def extent(trial: Trial) -> str:
    """How many steps the trial's chart covers, and whether they reach the bottom."""
    steps, needed = trial.run.steps, trial.assessment.steps
    if needed is None:
        return say(
            "first_steps",
            "the first {count} step",
            "the first {count} steps",
            count=step_count(steps),
        )
    if needed > steps:
        return say("not_there", "not there by step {count}", count=step_count(steps))
    return say("there", "arrives at step {count}", count=step_count(needed))


def advice(trial: Trial) -> str:
    """What to do about the rate."""
    if trial.assessment.is_good:
        return say("keep", "✓ keep @alpha")
    if trial.assessment.verdict is Verdict.SLOW:
        return say("raise", "↑ raise @alpha")
    return say("lower", "↓ lower @alpha")


def score(section: CrossSection, rate: Fraction) -> str:
    """How many steps the rate needs on the slice, or that it never converges."""
    if steps := section.steps_at(rate):
        return say("steps", "{count} step", "{count} steps", count=step_count(steps))
    if rate == section.limit:
        return say("is_endless", "never settles")
    return say("is_diverging", "diverges")


def turn_caption(section: CrossSection, rate: Fraction, shown: int) -> str:
    """The caption of a rate's run on the slice, of which so many steps are shown."""
    steps = section.steps_at(rate)
    if steps == shown:
        return say(
            "arrives",
            "With @alpha {rate} the marble reaches the bottom in {count} step. It has converged.",
            "With @alpha {rate} the marble reaches the bottom in {count} steps. It has converged.",
            rate=rate_is(rate),
            count=step_count(shown),
        )
    if steps and rate < section.limit / 2:
        return say(
            "would_creep",
            "With @alpha {rate} the steps are safe, but tiny. The marble would need {count} of "
            "them to arrive.",
            rate=rate_is(rate),
            count=step_count(steps),
        )
    if rate > section.limit:
        return say(
            "diverges",
            "With @alpha {rate} the marble overshoots the valley by more each time. It diverges.",
            rate=rate_is(rate),
        )
    return say(
        "bounces",
        "With @alpha {rate} the marble keeps bouncing from side to side.",
        rate=rate_is(rate),
    )
