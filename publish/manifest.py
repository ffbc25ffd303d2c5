"""manifest.json: what the folder's clips are, and what they were made from."""

from fractions import Fraction
from pathlib import Path

from pydantic import BaseModel, Field, ValidationError

from costbowl.core.errors import InputError
from costbowl.publish.build.hashing import hash_of

MANIFEST = "manifest.json"
FORMAT = 1


class Ask(BaseModel):
    """The choices that a beat offers, and the right one's number, counted from 1."""

    choices: tuple[str, ...]
    answer: int


class Beat(BaseModel):
    """One beat of a rendered clip: its caption, and its place in the video.

    `frame` is its first, a keyframe, and `hold` the last before what leads to the next beat.

    Older manifests have only the times and the caption.
    """

    id: str = ""
    start: float
    end: float
    caption: str
    shows: str = ""
    teaches: tuple[str, ...] = ()
    recalls: tuple[str, ...] = ()
    frame: int | None = None
    hold: int | None = None
    # The ids of its caption's messages, and a hash of what it ends on.
    says: tuple[str, ...] = ()
    picture: str = ""
    ask: Ask | None = Field(None, exclude_if=lambda ask: ask is None)


class RecordedFigure(BaseModel):
    """A key number of a clip, as a float and, if it is exact, as a fraction."""

    value: float
    exact: str | None

    @staticmethod
    def of(value: Fraction | float) -> "RecordedFigure":
        """Records a number. A float counts as inexact."""
        return RecordedFigure(
            value=float(value), exact=None if isinstance(value, float) else str(value)
        )


class Dependencies(BaseModel):
    """What one run of a clip used: the ids of its messages, and an own clip's files and libraries.

    `files` has a hash for each path from the lesson's folder, or None where there was no file.
    """

    messages: list[str] = []
    files: dict[str, str | None] = {}
    libraries: list[str] = []


class Fingerprinted(BaseModel):
    """The result of a job, with what it takes to tell whether that is still current."""

    fingerprint: str
    dependencies: Dependencies = Dependencies()


class ClipRecord(BaseModel):
    """One rendered clip. `files` has each of its files' SHA-256, and `sha256` is the MP4's."""

    name: str
    title: str
    question: str = ""
    # The clip of ours from which a teacher's own derives.
    base: str = Field("", exclude_if=lambda name: not name)
    seconds: float
    quality: str
    captions: str
    sha256: str
    content: str
    fingerprint: str
    files: dict[str, str]
    figures: dict[str, RecordedFigure]
    description: str
    beats: list[Beat]
    # The ids in `skip` and `ask` that this data does not reach.
    unreached: list[str] = Field([], exclude_if=lambda ids: not ids)
    dependencies: Dependencies = Dependencies()

    def held_until(self, beat: Beat) -> float:
        """When the beat's picture ends, in seconds. It may then clear the stage for the next."""
        rate = int(self.quality.partition("p")[2])
        return beat.end if beat.hold is None else round((beat.hold + 1) / rate, 3)

    def is_intact(self, folder: Path) -> bool:
        """Whether each of the clip's files is in the folder, with its recorded hash."""
        names = file_names(self.name)
        return all(hash_of(folder / name) == self.files.get(name, "") for name in names)


class LeftOut(Fingerprinted):
    """Why the data cannot have a teacher's own clip, which only running it shows."""

    reason: str


class _Versioned(BaseModel):
    """A manifest's format number alone, which any version can read."""

    format: int


class Manifest(_Versioned):
    """All of manifest.json. `clips` are on the page; `outdated` ones only still have files."""

    generator: str
    builtin_data: bool | None = None
    # The name on each axis, by its role.
    columns: dict[str, str] = {}
    # The number of rows and the best line; and each automatic choice, as TOML.
    fit: dict[str, RecordedFigure] = {}
    choices: dict[str, str] = {}
    clips: list[ClipRecord]
    outdated: list[ClipRecord] = []
    pages: list[str] = []
    left_out: dict[str, LeftOut] = {}

    @property
    def records(self) -> list[ClipRecord]:
        """The record of every clip that has files."""
        return [*self.outdated, *self.clips]

    def as_bytes(self) -> bytes:
        """The file's content."""
        unused = None if self.left_out else {"left_out"}
        return self.model_dump_json(indent=2, exclude=unused).encode() + b"\n"


def without_repeats(clips: list[ClipRecord]) -> list[list[Beat]]:
    """Each clip's beats, less those that only recall what an earlier clip has shown."""
    known: set[str] = set()
    kept = []
    for clip in clips:
        kept.append(
            [
                beat
                for beat in clip.beats
                if beat.teaches or not beat.recalls or {*beat.recalls} - known
            ]
        )
        known.update(idea for beat in clip.beats for idea in (*beat.teaches, *beat.recalls))
    return kept


def file_names(clip: str) -> list[str]:
    """The names of a clip's video, subtitles, poster and transcript."""
    return [f"{clip}.{ending}" for ending in ("mp4", "vtt", "jpg", "txt")]


def read_manifest(folder: Path) -> Manifest | None:
    """Reads the folder's manifest. It gives None if that is missing, damaged or someone else's."""
    try:
        text = (folder / MANIFEST).read_bytes()
        if b'"costbowl"' in text and _Versioned.model_validate_json(text).format > FORMAT:
            raise InputError(f"A newer costbowl built {folder}. Upgrade, or choose another --out.")
        manifest = Manifest.model_validate_json(text)
    except (OSError, ValidationError):
        return None
    return manifest if manifest.generator == "costbowl" else None
