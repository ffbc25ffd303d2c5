"""What every export is made from."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from costbowl.core.lessons.style import Style
from costbowl.publish.build.request import Request
from costbowl.publish.manifest import Beat, ClipRecord, Manifest, without_repeats


@dataclass(frozen=True)
class Material:
    """A site that is true to its request, and those of its clips that are wanted, in order."""

    request: Request
    manifest: Manifest
    clips: list[ClipRecord]

    @property
    def folder(self) -> Path:
        return self.request.out

    @property
    def style(self) -> Style:
        return self.request.snapshot.style

    @property
    def title(self) -> str:
        return " ".join(self.request.snapshot.settings.title.split())

    @property
    def language(self) -> str:
        return self.style.phrasebook.language

    @property
    def bare_language(self) -> str:
        """Without a script or a region."""
        return self.language.partition("-")[0]

    def told(self) -> Iterator[tuple[ClipRecord, list[Beat]]]:
        """Each clip, with the beats that do not just recall an earlier one."""
        return zip(self.clips, without_repeats(self.clips), strict=True)
