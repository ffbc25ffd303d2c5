"""What a build should hold: each clip's facts, taken once from one reading of the data."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from importlib import metadata

import cairo

from costbowl.core.errors import ImpossibleClip, within_floats
from costbowl.core.lessons.catalogue import catalogue, entries_named
from costbowl.core.lessons.entry import Entry, Facts
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.lessons.settings import Settings
from costbowl.core.lessons.style import Style
from costbowl.publish.build.sources import digest, source_digest
from costbowl.publish.manifest import RecordedFigure
from costbowl.publish.quality import VIDEOS, Quality, Video

# Named rather than imported, to keep Manim out of the parent process.
RENDER = "costbowl.publish.build.render"
_LIBRARIES = ("manim", "av", "typst", "numpy", "pycairo", "pillow")
_SPEECH_LIBRARIES = ("piper-tts", "onnxruntime")


@dataclass(frozen=True)
class Job:
    """One clip to make. `content` hashes what it says, and `recipe` how it is made."""

    entry: Entry
    facts: Facts
    style: Style
    video: Video
    content: str
    recipe: str
    figures: dict[str, RecordedFigure]

    @property
    def fingerprint(self) -> str:
        return digest(self.content, self.recipe)


@dataclass(frozen=True)
class Plan:
    """`jobs` has every clip that may be on the page; `selected` names those to bring up to date.

    A `partial` plan, as from --only, has no say over the files of the other clips.
    """

    lesson: Lesson
    jobs: dict[str, Job]
    selected: list[str]
    impossible: dict[str, str]
    partial: bool = False


def make_plan(lesson: Lesson, only: list[str] | None, quality: Quality | None) -> Plan:
    entries = entries_in_play(lesson.settings, only)
    chosen = entries_named(only) if only is not None else entries
    video, style = VIDEOS[quality], lesson.style
    jobs, impossible = {}, {}
    for entry in entries:
        try:
            with within_floats(entry.name):
                facts = entry.facts(lesson)
                figures = {name: RecordedFigure.of(value) for name, value in facts.figures.items()}
        except ImpossibleClip as reason:
            if entry in chosen:
                impossible[entry.name] = str(reason)
            continue
        hashes = digest(repr(facts)), recipe(entry, style, video)
        jobs[entry.name] = Job(entry, facts, style, video, *hashes, figures)
    selected = [entry.name for entry in chosen if entry.name in jobs]
    return Plan(lesson, jobs, selected, impossible, partial=only is not None)


def entries_in_play(settings: Settings, only: list[str] | None) -> list[Entry]:
    return entries_named([*(settings.clips or catalogue()), *(only or ())])


def recipe(entry: Entry, style: Style, video: Video) -> str:
    """A hash of all that goes into a clip besides its facts."""
    libraries = _LIBRARIES + _SPEECH_LIBRARIES * (style.voice is not None)
    tools = cairo.cairo_version_string(), *versions(libraries)
    return digest(repr(style), repr(video), source_digest(*modules_of(entry)), *tools)


def modules_of(entry: Entry) -> list[str]:
    """The modules that are loaded by name to render this clip. The rest are what these import."""
    return [RENDER, f"costbowl.scenes.{entry.module}", entry.facts.__module__]


def versions(libraries: Iterable[str]) -> list[str]:
    return list(map(_version, libraries))


@cache
def _version(library: str) -> str:
    try:
        return metadata.version(library)
    except metadata.PackageNotFoundError:
        return "missing"
