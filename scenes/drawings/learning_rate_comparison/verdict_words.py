"""Captions that say what each rate really does."""

from collections.abc import Sequence
from fractions import Fraction

from costbowl.core.facts.learning_rate_comparison import Trial
from costbowl.core.maths.descending.verdicts import Verdict
from costbowl.core.text.messages import messages
from costbowl.core.text.wording import step_count
from costbowl.scenes.drawings.learning_rate_comparison.rate_lanes import rate_is

say = messages("LearningRateComparison")


def turn_caption(trial: Trial) -> str:
    verdict, rate = trial.assessment.verdict, rate_is(trial.run.rate)
    count = step_count(trial.assessment.steps or 0)
    if verdict is Verdict.SLOW and trial.looks_arrived:
        return say(
            "slow_near",
            "With @alpha {rate} it looks close, but it crawls: converging takes {count} step.",
            "With @alpha {rate} it looks close, but it crawls: converging takes {count} steps.",
            rate=rate,
            count=count,
        )
    if verdict is Verdict.SLOW:
        return say(
            "slow",
            "With @alpha {rate} the marble crawls. It would need {count} step to converge.",
            "With @alpha {rate} the marble crawls. It would need {count} steps to converge.",
            rate=rate,
            count=count,
        )
    if verdict is Verdict.GOOD:
        return say(
            "good",
            "With @alpha {rate} it never overshoots, and it converges in {count} step.",
            "With @alpha {rate} it never overshoots, and it converges in {count} steps.",
            rate=rate,
            count=count,
        )
    if verdict is Verdict.DIVERGES:
        return say(
            "diverges",
            "With @alpha {rate} it overshoots the valley by more each time. It diverges.",
            rate=rate,
        )
    if verdict is Verdict.ENDLESS:
        return say(
            "endless", "With @alpha {rate} it bounces from wall to wall for ever.", rate=rate
        )
    return say(
        "zigzag",
        "With @alpha {rate} it overshoots by less each time, and converges in {count} step.",
        "With @alpha {rate} it overshoots by less each time, and converges in {count} steps.",
        rate=rate,
        count=count,
    )


def closing_caption(trials: Sequence[Trial], good: Fraction) -> str:
    verdicts = {trial.assessment.verdict for trial in trials}
    if Verdict.STILL in verdicts:
        return say("start_higher", "To compare the rates, start somewhere higher up.")
    if verdicts.isdisjoint((Verdict.GOOD, Verdict.ZIGZAG)):
        return say(
            "none_good",
            "None of these rates converges in good time. Try @alpha {rate}.",
            rate=rate_is(good),
        )
    return say(
        "moral", "Too small a rate crawls, and too large a rate diverges. Choose one between."
    )
