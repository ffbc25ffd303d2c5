"""What every export is made from."""

from dataclasses import dataclass
from pathlib import Path

from costbowl.core.lessons.lesson import Lesson
from costbowl.publish.build.plan import Plan
from costbowl.publish.manifest import ClipRecord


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

    def movie(self, clip: ClipRecord) -> Path:
        return self.folder.absolute() / f"{clip.name}.mp4"
