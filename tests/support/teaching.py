"""The teaching audit: a clip opens on its data, asks one question, answers it, and keeps moving."""

from itertools import groupby

MOST_STILL, LONGEST_FREEZE = 0.35, 5.0
# On these a clip must keep moving. On odd data there may be nothing to move.
_ORDINARY = ("builtin", "levelling_off")
# These clips must keep moving on every dataset.
ALWAYS_MOVING = [
    "Curves",
    "Overfitting",
    "AbsoluteError",
    "LocalMinima",
    "Logistic",
    "LogLoss",
    "SecondInput",
]


def _picture(shot):
    """What is on the stage, without the title and the captions."""
    margins = ("title", "caption")
    return [each for each in shot.layers if not any(m.kind.startswith(margins) for m in each.marks)]


def still_spells(screen):
    """(beat, seconds, is still) for each play, but those of a question, which is meant to hold."""
    before = screen.first_frame
    for middle, end in zip(screen.moving, screen.shots, strict=True):
        beat = min(end.beat, len(screen.cues) - 1)
        if not screen.cues[beat].ask:
            is_still = _picture(before) == _picture(middle) == _picture(end)
            yield beat, end.time - before.time, is_still
        before = end


def stillness(screen):
    """The share of the time in which nothing moves, and the longest such spell in seconds."""
    spells = list(still_spells(screen))
    runs = groupby(spells, lambda spell: spell[2])
    freezes = [sum(seconds for _, seconds, _ in run) for is_still, run in runs if is_still]
    return sum(freezes) / sum(seconds for _, seconds, _ in spells), max(freezes, default=0)


def teaching_faults(screen):
    if not any(mark.kind == "dot" for mark in screen.first_frame.marks):
        yield "the first frame has no dots"
    if reminders := [cue.id for cue in screen.cues if set(cue.recalls) - {"story"}]:
        yield f"these beats are reminders: {', '.join(reminders)}"
    asks = [cue.ask for cue in screen.cues if cue.ask]
    if len(asks) != 1:
        yield f"it asks {len(asks)} questions, not one"
    elif len(set(asks[0].choices)) < len(asks[0].choices):
        yield f"two of its choices are the same: {asks[0].choices}"
    elif not any(
        (mark.kind, mark.layout.text.split()) == ("title", screen.right_choice.split())
        for shot in screen.beat_ends
        for mark in shot.words
    ):
        yield "no beat answers its question"
    must_move = screen.data in _ORDINARY or screen.cues[0].id.partition(".")[0] in ALWAYS_MOVING
    if must_move and screen.dialect.phrasebook.language == "en":
        share, freeze = stillness(screen)
        if (share > MOST_STILL or freeze > LONGEST_FREEZE) and not screen.is_made_up:
            yield f"it is still for {share:.0%} of its time, and for {freeze:.1f} s on end"
