"""Captions that say what each rate really does."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from costbowl.core.facts.learning_rate_comparison import Trial
from costbowl.core.maths.convergence import TOLERANCE
from costbowl.core.maths.verdicts import Verdict
from costbowl.core.text.numbers import steps_in_words, written
from costbowl.scenes.drawings.learning_rate_comparison.rate_lanes import rate_text

_ON_A_SLICE = {
    Verdict.STILL: "nothing moves: the start is already the lowest point",
    Verdict.SLOW: "every step goes downhill, but the steps are too short",
    Verdict.GOOD: "it hops to the bottom and never overshoots",
    Verdict.ZIGZAG: "it overshoots, but by less each time, and settles",
    Verdict.SLOW_ZIGZAG: "it overshoots by only a little less each time",
    Verdict.ENDLESS: "it bounces between the same two points for ever",
    Verdict.DIVERGES: "each step overshoots and lands higher than the last",
}
_PLACES = ("first", "second", "third")
_SETTLING = (Verdict.GOOD, Verdict.ZIGZAG)


def slice_caption(trial: Trial) -> str:
    return f"With {rate_text(trial.run.rate)}, {_ON_A_SLICE[trial.assessment.verdict]}."


def first_steps_caption(trials: Sequence[Trial], steps: int) -> str:
    verdicts = [trial.assessment.verdict for trial in trials]
    if Verdict.STILL in verdicts:
        return "This start is already at the bottom. With no tilt, no rate can move it."
    out = [trial.assessment.leaves and trial.run.steps <= steps for trial in trials]
    if not any(out):
        if not trials[0].assessment.starts_clear:
            return "This start is so near the bottom that the first steps are too small to see."
        if all(verdict in (Verdict.SLOW, Verdict.GOOD) for verdict in verdicts):
            return "No marble overshoots, so each @J falls at every step."
        return "Where the rate is large, the marble overshoots the valley and crosses back."
    who, verb = _who(out)
    walls = all(trial.run.steps > 1 for trial, left in zip(trials, out, strict=True) if left)
    if walls:
        return (
            f"{who} {verb('overshoot')} the valley from wall to wall, "
            f"and {verb('leave')} over the rim."
        )
    return f"{who} {verb('overshoot')} so far as to leave over the rim."


def _who(chosen: Sequence[bool]) -> tuple[str, Callable[[str], str]]:
    places = [place for place, named in zip(_PLACES, chosen, strict=True) if named]
    if len(places) == 1:
        return f"The {places[0]} marble", lambda verb: f"{verb}s"
    return "All three marbles" if all(chosen) else f"The {' and '.join(places)} marbles", str


def long_run_caption(trials: Sequence[Trial]) -> str:
    needs = [
        f"{steps_in_words(trial.assessment.steps)} with {rate_text(trial.run.rate)}"
        for trial in reversed(trials)
        if trial.assessment.steps is not None
    ]
    if not needs:
        return "However long they run, none of these rates settles at the bottom."
    listed = " and ".join(filter(None, [", ".join(needs[:-1]), needs[-1]]))
    return f"Getting {written(100 * (1 - TOLERANCE))}% of the way down takes {listed}."


def closing_caption(trials: Sequence[Trial], good: Fraction) -> str:
    verdicts, advice = {trial.assessment.verdict for trial in trials}, f"Try {rate_text(good)}."
    if Verdict.STILL in verdicts:
        return "To compare the rates, start somewhere higher up."
    if verdicts == {Verdict.DIVERGES}:
        return f"All three rates are too large: each one diverges. {advice}"
    if verdicts == {Verdict.SLOW}:
        return f"All three rates are too small: each one crawls. {advice}"
    if verdicts.isdisjoint(_SETTLING):
        return f"None of these rates gets to the bottom in good time. {advice}"
    if {Verdict.SLOW, Verdict.DIVERGES} <= verdicts:
        return "Too small a rate crawls. Too large a rate diverges. Plot @J, and pick one between."
    return "A good rate stays below the limit, yet is large enough to get down in good time."
