"""What a build should hold: each clip's facts, taken once from one reading of the data."""

from dataclasses import dataclass, replace
from functools import cache
from importlib import metadata

import cairo

from costbowl.core.errors import ImpossibleClip, within_floats
from costbowl.core.lessons.catalogue import entries_of
from costbowl.core.lessons.entry import Entry, Facts
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.lessons.style import Style
from costbowl.core.text.extraction import ids_of
from costbowl.publish.build.own_sources import OwnSources
from costbowl.publish.build.sources import digest, source_digest, source_files
from costbowl.publish.quality import VIDEOS, Quality, Video

# Named rather than imported, to keep Manim out of the parent process.
RENDER = "costbowl.publish.build.render"
_TRANSCRIPT = "costbowl.publish.subtitles"
_LIBRARIES = ("manim", "av", "typst", "numpy", "pycairo", "pillow", "babel")
_SPEECH_LIBRARIES = ("piper-tts", "onnxruntime", "unicode-rbnf")


@dataclass(frozen=True)
class Job:
    """One clip to make. `content` hashes what it says, and `recipe` how it is made."""

    entry: Entry
    facts: Facts
    style: Style
    video: Video
    content: str
    recipe: str

    @property
    def fingerprint(self) -> str:
        return digest(self.content, self.recipe)

    @property
    def sheet_stamp(self) -> str:
        """What a storyboard must still be true to: the figures and the words."""
        return digest(self.content, repr(self.style.phrasebook.texts))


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
    entries = entries_of(lesson.settings, only or ()).values()
    chosen = [entry for entry in entries if only is None or entry.name in only]
    jobs, impossible = {}, {}
    for entry in entries:
        try:
            jobs[entry.name] = job_of(entry, lesson, quality)
        except ImpossibleClip as reason:
            if entry in chosen:
                impossible[entry.name] = str(reason)
    selected = [entry.name for entry in chosen if entry.name in jobs]
    return Plan(lesson, jobs, selected, impossible, partial=only is not None)


def job_of(entry: Entry, lesson: Lesson, quality: Quality | None = None) -> Job:
    with within_floats(entry.name):
        facts = entry.facts(lesson)
        # A figure that no float holds makes the clip impossible.
        for value in facts.figures.values():
            float(value)
    style, video = style_for(entry, lesson.style), VIDEOS[quality]
    return Job(entry, facts, style, video, digest(repr(facts)), recipe(entry, style, video))


def style_for(entry: Entry, style: Style) -> Style:
    """With only the messages of the files that the clip imports, and of its transcript."""
    if not style.phrasebook.texts:
        return replace(style, phrasebook=style.phrasebook.only(()))
    files = source_files(_TRANSCRIPT, *(module for module in modules_of(entry) if module != RENDER))
    # Supplied words reach a clip through its facts.
    unused = ("supplied.",) if style.voice else ("supplied.", "speech.", "spoken.")
    ids = {key for file in files if file.suffix == ".py" for key in ids_of(file)}
    ids = {key for key in ids if not key.startswith(unused)}
    return replace(style, phrasebook=style.phrasebook.only(ids))


def recipe(entry: Entry, style: Style, video: Video) -> str:
    """A hash of all that goes into a clip besides its facts."""
    libraries = _LIBRARIES + _SPEECH_LIBRARIES * (style.voice is not None)
    tools = cairo.cairo_version_string(), *map(_version, libraries)
    own = [OwnSources().read(entry.file).digest] if entry.file else []
    return digest(repr(style), repr(video), source_digest(*modules_of(entry)), *tools, *own)


def modules_of(entry: Entry) -> list[str]:
    """The modules that are loaded by name to render this clip. The rest are what these import."""
    if entry.file:
        ours = sorted(OwnSources().read(entry.file).modules)
        # A clip of ours finds its facts by its name.
        facts = (module.split(".")[2] for module in ours if module.startswith("costbowl.scenes."))
        return [RENDER, *ours, *(f"costbowl.core.facts.{name}" for name in facts)]
    return [RENDER, f"costbowl.scenes.{entry.module}", entry.facts.__module__]


@cache
def _version(library: str) -> str:
    try:
        return metadata.version(library)
    except metadata.PackageNotFoundError:
        return "missing"
