"""How a folder stands against a plan."""

from dataclasses import dataclass

from costbowl.core.lessons.catalogue import catalogue
from costbowl.publish.build.folder import PAGE, Folder, storyboard_name
from costbowl.publish.build.plan import Job, Plan
from costbowl.publish.manifest import MANIFEST, ClipRecord, file_names, manifest_of, read_manifest
from costbowl.publish.page.course_page import course_page

_STAMP_WITHIN = 256


@dataclass
class Survey:
    """`current` clips may be on the page. `due` gives the reason to render each of the others.

    `obsolete` files are ours, and belong to no clip that is current or due.
    """

    current: dict[str, ClipRecord]
    due: dict[str, str]
    obsolete: set[str]

    def indexes(self, plan: Plan) -> dict[str, bytes]:
        """The manifest and the page of the current clips."""
        clips = [self.current[name] for name in catalogue() if name in self.current]
        return {MANIFEST: manifest_of(clips).as_bytes(), PAGE: course_page(plan.lesson, clips)}


def survey(plan: Plan, folder: Folder) -> Survey:
    manifest = read_manifest(folder.path) if MANIFEST in folder.owned else None
    records = {record.name: record for record in manifest.clips} if manifest else {}
    current, due = {}, {}
    for name, job in plan.jobs.items():
        selected = name in plan.selected
        if not (reason := _why_stale(job, records.get(name), folder, selected)):
            current[name] = records[name]
        elif selected:
            due[name] = reason
    kept = {MANIFEST, PAGE, *(file for name in (*current, *due) for file in file_names(name))}
    kept |= {
        storyboard_name(name) for name, job in plan.jobs.items() if _has_storyboard(job, folder)
    }
    return Survey(current, due, folder.owned - kept)


def _why_stale(job: Job, record: ClipRecord | None, folder: Folder, selected: bool) -> str | None:
    """A clip outside --only may stay in another quality or style, but never with other figures."""
    if record is None:
        return "not built yet"
    if record.content != job.content:
        return "its data changed"
    if selected and record.quality != str(job.video):
        return "the quality changed"
    if selected and record.fingerprint != job.fingerprint:
        return "the style, costbowl or a library changed"
    if not (folder.owned >= set(file_names(record.name)) and record.is_intact(folder.path)):
        return "a file is missing or damaged"
    return None


def _has_storyboard(job: Job, folder: Folder) -> bool:
    if (name := storyboard_name(job.entry.name)) not in folder.owned:
        return False
    with (folder.path / name).open("rb") as sheet:
        return job.content.encode() in sheet.read(_STAMP_WITHIN)
