"""What a build should hold: a job for each clip, all from one reading of the data."""

import os
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from pathlib import Path

from costbowl.core.errors import ImpossibleClip, InputError, within_floats
from costbowl.core.lessons.catalogue import catalogue, entries_of
from costbowl.core.lessons.entry import Entry, Facts
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.lessons.pinned import as_toml
from costbowl.core.lessons.style import Style
from costbowl.core.text.messages import Phrasebook
from costbowl.publish.build.hashing import digest, input_hash, package_digest
from costbowl.publish.build.libraries import version_of, versions
from costbowl.publish.manifest import ClipRecord, Dependencies, Fingerprinted, Manifest
from costbowl.publish.quality import VIDEOS, Quality, Video


@dataclass(frozen=True)
class Job:
    """One clip to make. `content` is a hash of its facts.

    Only running a clip shows its `dependencies`, so a new job has none: see `using`.
    """

    entry: Entry
    facts: Facts
    style: Style
    video: Video
    content: str
    dependencies: Dependencies = field(default_factory=Dependencies)

    def using(self, dependencies: Dependencies) -> "Job":
        """The same job, with the dependencies that a run of it has recorded."""
        return replace(self, dependencies=dependencies)

    @property
    def fingerprint(self) -> str:
        """A hash of all that the clip's bytes depend on."""
        style, used = self.style, self.dependencies
        book = style.phrasebook
        inputs = (
            self.entry.name,
            self.entry.file and self.relative(self.entry.file),
            replace(style, phrasebook=Phrasebook(book.language)),
            [(key, book.texts.get(key)) for key in used.messages],
            used.files,
            self.video,
            versions(narrated=style.voice is not None),
            [(name, version_of(name)) for name in used.libraries],
        )
        return digest(self.content, package_digest(), ascii(inputs))

    def is_current(self, made: Fingerprinted | ClipRecord) -> bool:
        """Whether running the job again would give what was made before."""
        job = self.using(made.dependencies)
        return job.fingerprint == made.fingerprint and not job.changed_files()

    def changed_files(self) -> list[str]:
        """The names of the files in `dependencies` that are no longer as the clip read them."""
        files = self.dependencies.files.items()
        return [name for name, then in files if input_hash(self._absolute(name)) != then]

    @property
    def input_files(self) -> dict[Path, str | None]:
        """The hash of each file in `dependencies`, by its absolute path."""
        return {self._absolute(name): then for name, then in self.dependencies.files.items()}

    def relative(self, path: Path) -> str:
        """A path from the lesson's folder, so that the folder may move."""
        folder = self.style.folder
        return Path(
            os.path.relpath(path, folder) if path.drive == folder.drive else path
        ).as_posix()

    def _absolute(self, name: str) -> Path:
        return Path(os.path.normpath(self.style.folder / name))

    @property
    def reworded(self) -> set[str]:
        """The ids of the teacher's texts that the clip is likely to say: all but other clips'."""
        others = () if self.entry.file else catalogue().keys() - {self.entry.name}
        return {key for key in self.style.phrasebook.own if key.partition(".")[0] not in others}

    def for_storyboard(self) -> "Job":
        """The job as its storyboard shows it: silent, with captions, whatever the quality."""
        style = replace(self.style.silent(), captions="burned")
        return replace(self, style=style, video=VIDEOS[None])


@dataclass(frozen=True)
class Plan:
    """The jobs of one build, and why the data cannot have the `impossible` clips.

    `jobs` has every clip that may be on the page; `selected` names those to bring up to date.
    A `partial` plan, as from --only, leaves the files of the other clips alone. With `force`, the
    selected clips are rendered even if they are current.
    """

    lesson: Lesson
    jobs: dict[str, Job]
    selected: list[str]
    impossible: dict[str, str]
    partial: bool = False
    force: bool = False
    # The automatic choices that the jobs rest on, as TOML by their keys.
    choices: dict[str, str] = field(default_factory=dict)

    def dropped_from(self, old: Manifest) -> list[str]:
        """The clips of an older site that a build of this plan removes."""
        gone = (clip.name for clip in old.clips if clip.name not in self.jobs)
        return [name for name in gone if name in self.impossible or not self.partial]


def make_plan(
    lesson: Lesson,
    only: list[str] | None,
    quality: Quality | None,
    force: bool = False,
    built: Collection[str] = (),
) -> Plan:
    """Works out the facts of the lesson's clips, or of those that `only` names.

    The clips that are already `built` are among the jobs too, since they may have gone stale.
    """
    entries = entries_of(lesson.settings, only or ()).values()
    chosen = [entry for entry in entries if only is None or entry.name in only]
    jobs, impossible = {}, {}
    for entry in (each for each in entries if each in chosen or each.name in built):
        try:
            jobs[entry.name] = job_of(entry, lesson, quality)
        except ImpossibleClip as reason:
            if entry in chosen:
                impossible[entry.name] = str(reason)
    selected = [entry.name for entry in chosen if entry.name in jobs]
    choices = {key: as_toml(value) for key, value in lesson.choices.made.items()}
    return Plan(lesson, jobs, selected, impossible, only is not None, force, choices)


def job_of(entry: Entry, lesson: Lesson, quality: Quality | None = None) -> Job:
    """Works out one clip's facts. Raises ImpossibleClip if the data cannot have the clip."""
    if entry.file:
        try:
            entry.file.open("rb").close()
        except OSError as error:
            message = f"Cannot read {entry.file}: {error.strerror}. Check `clips`."
            raise InputError(message) from None
    with within_floats(entry.name):
        facts = entry.facts(lesson)
        # A figure that no float holds makes the clip impossible.
        for value in facts.figures.values():
            float(value)
    return Job(entry, facts, lesson.style.of_clip(entry.name), VIDEOS[quality], digest(repr(facts)))
