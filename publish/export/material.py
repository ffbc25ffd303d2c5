"""What every export is made from."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from costbowl.core.lessons.lesson import Lesson
from costbowl.publish.build.plan import Plan
from costbowl.publish.manifest import Beat, ClipRecord, without_repeats


@dataclass(frozen=True)
class Material:
    """A site that is true to its plan, and those of its clips that are wanted, in order."""

    plan: Plan
    folder: Path
    clips: list[ClipRecord]
    at_once: int | None

    @property
    def lesson(self) -> Lesson:
        return self.plan.lesson

    @property
    def title(self) -> str:
        return " ".join(self.lesson.settings.title.split())

    @property
    def language(self) -> str:
        return self.lesson.style.phrasebook.language

    @property
    def bare_language(self) -> str:
        """Without a script or a region."""
        return self.language.partition("-")[0]

    def told(self) -> Iterator[tuple[ClipRecord, list[Beat]]]:
        """Each clip, with the beats that do not just recall an earlier one."""
        return zip(self.clips, without_repeats(self.clips), strict=True)
