"""Checks that a teacher's own words fit their places, before anything is rendered."""

from collections.abc import Iterator
from dataclasses import replace

from costbowl.core.errors import WordsError
from costbowl.core.lessons.style import Style
from costbowl.core.text.messages import ids_in
from costbowl.scenes.base.captions import ROWS, caption_rows
from costbowl.scenes.base.rehearsal import ClipClass, Shot, rehearse
from costbowl.scenes.engine.lettering.typeset import TYPESETTER

# What is dimmed to this is no longer meant to be read.
_FAINT = 0.35


def proofread(clip: ClipClass, facts: object, style: Style) -> list[str]:
    """Raises for a mistake in the teacher's words or edits. Returns the unreached ids."""
    style = style.silent()
    if style.phrasebook.own:
        _check_words(clip, facts, style)
    return rehearse(clip, facts, style).unreached if style.edits.ids else []


def _check_words(clip: ClipClass, facts: object, style: Style) -> None:
    """Raises `WordsError` if a teacher's text overflows where the default text does not."""
    book = style.phrasebook
    misfits = [misfit for misfit in _misfits(clip, facts, style) if set(misfit[0]) & set(book.own)]
    if not misfits:
        return
    ours = replace(style, phrasebook=book.without_own())
    excused = {ids for ids, _ in _misfits(clip, facts, ours)}
    for ids, fault in misfits:
        if ids not in excused:
            key = max(
                sorted(set(ids) & set(book.own)), key=lambda key: len(book.texts[key]["other"])
            )
            raise WordsError(
                f'In the words file, "{key}" is too long for its place: {fault}. Shorten it.'
            )


def _misfits(clip: ClipClass, facts: object, style: Style) -> list[tuple[tuple[str, ...], str]]:
    """Each text that does not fit: the ids of its messages, and what is wrong."""
    played = rehearse(clip, facts, style, (1.0,))
    found = [fault for shot in played.shots for fault in _crowded(shot)]
    for caption in played.captions if style.captions == "burned" else ():
        with TYPESETTER.using(played.typesetter):
            rows = len(caption_rows(caption))
        if rows > ROWS:
            found.append((caption, f"the caption needs {rows} rows, and has {ROWS}"))
    whole = played.typesetter.wrapped_from
    return [(tuple(ids_in(whole.get(text, text))), fault) for text, fault in found]


def _crowded(shot: Shot) -> Iterator[tuple[str, str]]:
    """Yields the markup of each text that leaves its panel or overlaps another, and which."""
    panels = {
        id(mark): each.panel for each in shot.layers if each.opacity > _FAINT for mark in each.marks
    }
    words = [mark for mark in shot.words if id(mark) in panels]
    for mark in words:
        if not panels[id(mark)].grown(1).holds(mark.bounds):
            yield mark.layout.markup, "it runs over the edge"
        elif any(mark.bounds.overlaps(other.bounds) for other in words if other is not mark):
            yield mark.layout.markup, "it runs into other text"
