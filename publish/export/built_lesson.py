"""A lesson with its built site: the input of every export."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from costbowl.core.lessons.style import Style
from costbowl.publish.build.request import Request
from costbowl.publish.manifest import Beat, ClipRecord, Manifest, without_repeats


@dataclass(frozen=True)
class BuiltLesson:
    """An up-to-date site, the request that built it, and the clips to export, in order."""

    request: Request
    manifest: Manifest
    clips: list[ClipRecord]

    @property
    def folder(self) -> Path:
        """The site's folder."""
        return self.request.out

    @property
    def style(self) -> Style:
        """The lesson's theme, fonts, notation and words."""
        return self.request.snapshot.style

    @property
    def title(self) -> str:
        """The lesson's title, on one line."""
        return " ".join(self.request.snapshot.settings.title.split())

    @property
    def language(self) -> str:
        """The lesson's language tag, such as "pt-BR"."""
        return self.style.phrasebook.language

    @property
    def bare_language(self) -> str:
        """The language without its script or region, such as "pt"."""
        return self.language.partition("-")[0]

    def kept_beats(self) -> Iterator[tuple[ClipRecord, list[Beat]]]:
        """Each clip, with the beats that do not just recall an earlier one."""
        return zip(self.clips, without_repeats(self.clips), strict=True)
