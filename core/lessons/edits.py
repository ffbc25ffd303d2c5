"""A teacher's changes to the beats: skips, added questions, and recordings of their voice."""

import hashlib
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from costbowl.core.errors import InputError, did_you_mean, reading_from
from costbowl.core.lessons.asset import Asset
from costbowl.core.lessons.settings import Settings
from costbowl.core.text.markup import literal

# Every clip tells the same story, so one recording of it serves them all.
STORY = "story"
_HASH_DIGITS = 6


@dataclass(frozen=True)
class OwnQuestion:
    """A question to ask before the beat with this id, in markup. `answer` counts from 1."""

    before: str
    question: str
    choices: tuple[str, ...]
    answer: int


@dataclass(frozen=True)
class Edits:
    """The ids of the beats to skip, the questions to add, and the sound files by their stems."""

    skip: tuple[str, ...] = ()
    questions: tuple[OwnQuestion, ...] = ()
    recordings: tuple[Asset, ...] = ()

    @property
    def ids(self) -> list[str]:
        """The ids of the beats that are skipped or asked about."""
        return list(dict.fromkeys([*self.skip, *(each.before for each in self.questions)]))

    def of_clip(self, clip: str) -> "Edits":
        """Those that concern one clip, so that editing another does not make it stale."""
        return Edits(
            tuple(key for key in self.skip if clip_of(key) == clip),
            tuple(each for each in self.questions if clip_of(each.before) == clip),
            tuple(each for each in self.recordings if clip_of(each.name) in (clip, STORY)),
        )

    def recording(self, name: str) -> Asset | None:
        """The sound file with this `recording_name`, if there is one."""
        return next((each for each in self.recordings if each.name == name), None)

    def check_clips(self, known: Iterable[str]) -> None:
        """Raises InputError if an id is of none of these clips."""
        names = list(known)
        for key in self.ids:
            if clip_of(key) not in names:
                hint = did_you_mean(clip_of(key), names)
                raise InputError(f'There is no beat "{key}", as there is no such clip. {hint}')


def clip_of(beat: str) -> str:
    """The name of the clip in a beat's id."""
    return beat.partition(".")[0]


def recording_name(beat: str, caption: str, choices: Sequence[str] = ()) -> str:
    """A beat's sound file, less its ending. It has a hash of the words, so it fits no others."""
    words = hashlib.sha256("\n".join([caption, *choices]).encode()).hexdigest()
    return f"{STORY if beat.partition('.')[2] == STORY else beat}.{words[:_HASH_DIGITS]}"


def unreached_notice(key: str) -> str:
    """The sentence that tells a teacher of an id that this data does not reach."""
    return f'With this data there is no beat "{key}", so `skip` or `ask` did nothing there.'


def edits_of(settings: Settings, folder: Path) -> Edits:
    """The edits that the settings ask for. `recordings` is relative to the folder."""
    questions = tuple(
        OwnQuestion(each.before, _text(each.question), tuple(map(_text, each.choices)), each.answer)
        for each in settings.ask
    )
    named = settings.recordings
    recordings = _recordings(folder / Path(named).expanduser()) if named else ()
    return Edits(tuple(sorted(set(settings.skip))), questions, recordings)


def _text(words: str) -> str:
    """Markup that shows the teacher's words as typed. No font has a ★, so ours is drawn."""

    def part(text: str) -> str:
        return "@star" if text == "★" else text if text.isspace() else literal(text)

    return "".join(map(part, filter(None, re.split(r"(★| (?=★)|(?<=★) )", words))))


def _recordings(folder: Path) -> tuple[Asset, ...]:
    if not folder.is_dir():
        raise InputError(f"There is no folder {folder}. Make it, or correct `recordings`.")
    with reading_from(folder):
        files = sorted(file for file in folder.iterdir() if file.is_file() and file.name[0] != ".")
    by_name: dict[str, Path] = {}
    for file in files:
        if (other := by_name.setdefault(file.stem, file)) != file:
            raise InputError(f"{other} and {file.name} are for the same beat. Remove one of them.")
    return tuple(Asset.from_file(name, file) for name, file in by_name.items())
