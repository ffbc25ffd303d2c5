"""What a build should hold: each clip's facts, taken once from one reading of the data."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from importlib import metadata
from pathlib import Path

import cairo

from costbowl import core, scenes
from costbowl.core.errors import ImpossibleClip
from costbowl.core.lessons.catalogue import catalogue, entries_named
from costbowl.core.lessons.entry import Entry, Facts
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.lessons.style import Style
from costbowl.publish.quality import VIDEOS, Quality, Video

_CORE, _SCENES = Path(core.__file__).parent, Path(scenes.__file__).parent
_LIBRARIES = ("manim", "av", "typst", "numpy", "pycairo", "pillow")
_SPEECH_LIBRARIES = ("piper-tts", "onnxruntime")


@dataclass(frozen=True)
class Job:
    """One clip to make. `content` hashes what it says; `fingerprint` adds how it is made."""

    entry: Entry
    facts: Facts
    style: Style
    video: Video
    content: str
    fingerprint: str


@dataclass(frozen=True)
class Plan:
    """`jobs` has every clip that may be on the page; `selected` names those to bring up to date."""

    lesson: Lesson
    jobs: dict[str, Job]
    selected: list[str]
    impossible: dict[str, str]


def digest(*parts: bytes | str) -> str:
    hashes = (hashlib.sha256(part.encode() if isinstance(part, str) else part) for part in parts)
    return hashlib.sha256(b"".join(each.digest() for each in hashes)).hexdigest()


def make_plan(lesson: Lesson, only: list[str] | None, quality: Quality | None) -> Plan:
    wanted = entries_named(lesson.settings.clips or catalogue())
    chosen = entries_named(only) if only is not None else wanted
    video, style = VIDEOS[quality], lesson.style
    tools = _tools(narrated=style.voice is not None)
    jobs, impossible = {}, {}
    for entry in entries_named(entry.name for entry in (*wanted, *chosen)):
        try:
            facts = entry.facts(lesson)
        except ImpossibleClip as reason:
            if entry in chosen:
                impossible[entry.name] = str(reason)
            continue
        content = digest(repr(facts))
        own_code = _code(_SCENES.glob(f"{entry.module}.py"))
        fingerprint = digest(content, repr(style), repr(video), tools, own_code)
        jobs[entry.name] = Job(entry, facts, style, video, content, fingerprint)
    return Plan(lesson, jobs, [entry.name for entry in chosen if entry.name in jobs], impossible)


@cache
def _tools(narrated: bool) -> str:
    """The code that all clips share, and the libraries under it."""
    shared = [
        *_CORE.rglob("*.py"),
        *_SCENES.glob("*/**/*.py"),
        Path(__file__).with_name("render.py"),
    ]
    libraries = _LIBRARIES + _SPEECH_LIBRARIES * narrated
    return digest(_code(shared), cairo.cairo_version_string(), *map(_version, libraries))


def _code(files: Iterable[Path]) -> str:
    return digest(*sorted(digest(file.read_text(encoding="utf-8")) for file in files))


def _version(library: str) -> str:
    try:
        return metadata.version(library)
    except metadata.PackageNotFoundError:
        return "missing"
