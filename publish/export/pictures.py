"""Draws the pictures that a clip's beats end on, for stills and handouts. Runs in a worker."""

from dataclasses import replace
from pathlib import Path

from costbowl.core.errors import InputError
from costbowl.core.files import writing_to
from costbowl.core.notes.key_beats import key_beats
from costbowl.publish.build.plan import Job
from costbowl.publish.build.render import rehearsed
from costbowl.publish.export.paper import on_paper
from costbowl.publish.export.passages import (
    KeyPictures,
    Passage,
    is_question,
    is_teachers,
    printed_caption,
)
from costbowl.scenes.base.rehearsal import Shot
from costbowl.scenes.engine.geometry import FRAME, Box
from costbowl.scenes.engine.vector import box_of, write_picture

# What a second and a third picture must add, as a share of all that the fullest one shows.
_LEAST_NEW = (0.1, 0.9)
_LAYER_WEIGHT, _TEACHING_WEIGHT = 8, 4
_MARGIN = 16


def draw_still(job: Job, folder: Path, name: str, beat: int | None, paper: bool) -> None:
    """Writes the picture that a beat ends on. Beat 0 is the first frame, and None the last beat."""
    played = rehearsed(job, on_paper(job.style) if paper else job.style)
    shots = [played.first_frame, *played.beat_ends]
    if beat is not None and not 0 <= beat < len(shots):
        raise InputError(
            f"{job.entry.name} has no beat {beat}. Give --beat a number from 1 to "
            f"{len(shots) - 1}, or 0 for the first frame."
        )
    shot = shots[-1 if beat is None else beat]
    _write_shot(_without_title(shot) if paper else shot, folder / name, paper)


def draw_key_pictures(job: Job, folder: Path, kept: dict[str, list[int]]) -> KeyPictures:
    """Writes a clip's key pictures as PDFs, and gives their beats and those that a teacher worded.

    `kept` has, for each clip, the numbers of the beats to choose from.
    """
    played, beats = rehearsed(job, on_paper(job.style)), kept[job.entry.name]
    dialect, cues = played.typesetter.dialect, played.cues
    captions = {beat: printed_caption(played.captions[beat], cues[beat], dialect) for beat in beats}
    shots = [
        _without_title(shot)
        for shot in played.beat_ends
        if captions.get(shot.beat) and not cues[shot.beat].ask
    ]
    passages = {
        beat: Passage(captions[beat])
        for beat in beats
        if is_teachers(played.captions[beat], dialect)
    }
    wanted = set() if job.entry.file else key_beats(job.entry.name)
    chosen = [shot for shot in shots if cues[shot.beat].id in wanted]
    if not wanted or len(chosen) < len(wanted):
        chosen = _key_shots(shots, chosen, {beat for beat in beats if cues[beat].teaches})
    for shot in chosen:
        name, cue = f"{job.entry.name}-{shot.beat}.pdf", cues[shot.beat]
        if width := _write_shot(shot, folder / name, cropped=True):
            caption, before = captions[shot.beat], shot.beat - 1
            # A caption that answers a question makes no sense without it.
            if captions.get(before) and before not in passages and is_question(cues[before]):
                caption = f"{played.captions[before]} {caption}"
            passages[shot.beat] = Passage(caption, name, cue.shows or cue.caption, width)
    return KeyPictures([passages[beat] for beat in sorted(passages)], dialect)


def _without_title(shot: Shot) -> Shot:
    layers = [layer for layer in shot.layers if all(mark.kind != "title" for mark in layer.marks)]
    return replace(shot, layers=layers)


def _key_shots(shots: list[Shot], given: list[Shot], teaching: set[int]) -> list[Shot]:
    """Chooses up to three shots: those given, and those that show most of what they lack.

    With none given, it starts from the last that teaches, or else from the last.
    """
    if not shots:
        return []
    contents = list(map(_contents, shots))
    fullest = max(sum(content.values()) for content in contents)
    first = max(range(len(shots)), key=lambda at: (shots[at].beat in teaching, at))
    beats = {shot.beat for shot in given}
    chosen = {at for at, shot in enumerate(shots) if shot.beat in beats} or {first}
    seen = {key for at in chosen for key in contents[at]}

    def novelty(at: int) -> float:
        # A definition is worth more than a picture in which only the figures are new.
        worth = _TEACHING_WEIGHT if shots[at].beat in teaching else 1
        return worth * sum(size for key, size in contents[at].items() if key not in seen)

    for least in _LEAST_NEW[len(chosen) - 1 :]:
        best = max(reversed(range(len(shots))), key=novelty)
        if novelty(best) > least * fullest:
            chosen.add(best)
            seen |= contents[best].keys()
    return [shots[at] for at in sorted(chosen)]


def _contents(shot: Shot) -> dict[object, int]:
    """What is on the stage, each with its weight in glyphs."""
    texts = (words.layout for words in shot.words if not words.kind.startswith("tick"))
    return {
        **{layer.key: _LAYER_WEIGHT for layer in shot.layers},
        **{mobject.points.tobytes(): 1 for mobject in shot.stock},
        **{layout.text: len(layout.glyphs) for layout in texts},
    }


def _write_shot(shot: Shot, path: Path, cropped: bool) -> float:
    """Writes the picture, and returns its width as a share of the frame's: 0 if it is empty."""
    inks = [*(mark.bounds for mark in shot.marks), *map(box_of, shot.stock)]
    inks = [ink for ink in inks if ink.overlaps(FRAME)]
    box = FRAME
    if cropped and inks:
        ink = Box.joining(inks).grown(_MARGIN)
        box = Box(*map(max, ink[:2], FRAME[:2]), *map(min, ink[2:], FRAME[2:]))
    with writing_to(path.parent.parent):
        write_picture(path, shot.layers, shot.stock, shot.background_rgba, box)
    return float(box.width / FRAME.width) if inks else 0
