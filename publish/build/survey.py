"""How a folder stands against a plan."""

from dataclasses import dataclass

from costbowl.publish.build.folder import Folder, storyboard_name
from costbowl.publish.build.plan import Job, Plan
from costbowl.publish.build.sources import digest
from costbowl.publish.manifest import MANIFEST, ClipRecord, file_names, manifest_of, read_manifest
from costbowl.publish.page.names import page_files
from costbowl.publish.page.pages import pages

_STAMP_WITHIN = 256


@dataclass
class Survey:
    """`current` clips may be on the page. `due` gives the reason to render each of the others.

    `outdated` clips are neither, being outside --only. Their files stay, for the pages that embed
    them. `obsolete` files are ours, and belong to none of these clips. `former` has the records
    of due and outdated clips.
    """

    current: dict[str, ClipRecord]
    due: dict[str, str]
    outdated: dict[str, str]
    obsolete: set[str]
    former: list[ClipRecord]

    def indexes(self, plan: Plan) -> dict[str, bytes]:
        """The manifest and the pages of the current clips."""
        clips = [self.current[name] for name in plan.jobs if name in self.current]
        off_the_page = [record for record in self.former if record.name not in self.current]
        files = pages(plan.lesson, clips, off_the_page)
        manifest = manifest_of(clips, off_the_page, plan.lesson.is_builtin, list(files))
        return {MANIFEST: manifest.as_bytes(), **files}


def survey(plan: Plan, folder: Folder) -> Survey:
    manifest = read_manifest(folder.path) if MANIFEST in folder.owned else None
    records = {record.name: record for record in manifest.records} if manifest else {}
    current, due, outdated = {}, {}, {}
    for name, job in plan.jobs.items():
        selected = name in plan.selected
        if not (reason := _why_stale(job, records.get(name), folder, selected)):
            current[name] = records[name]
        elif selected:
            due[name] = reason
        elif folder.owned.intersection(file_names(name)):
            outdated[name] = reason if name in records else "the manifest has no record of it"
    if plan.partial:
        clip_files = folder.owned - {MANIFEST, *page_files([])}
        for name in sorted({file.partition(".")[0] for file in clip_files}):
            left_out = name not in plan.jobs and name not in plan.impossible
            if left_out and folder.owned.intersection(file_names(name)):
                outdated[name] = "the lesson no longer has it"
    staying = {*current, *due, *outdated}
    kept = {MANIFEST, *page_files(staying)}
    kept |= {file for name in staying for file in file_names(name)}
    kept |= {
        storyboard_name(name) for name, job in plan.jobs.items() if _has_storyboard(job, folder)
    }
    former = [records[name] for name in sorted(records) if name in due or name in outdated]
    return Survey(current, due, outdated, folder.owned - kept, former)


def _why_stale(job: Job, record: ClipRecord | None, folder: Folder, selected: bool) -> str | None:
    """A clip outside --only may stay in another quality or style, but never with other figures."""
    if record is None:
        return "not built yet"
    if record.content != job.content:
        # Other code may work out other facts from the same data.
        made_alike = record.fingerprint == digest(record.content, job.recipe)
        return "its data changed" if made_alike else "its data, its settings or costbowl changed"
    if selected and record.quality != str(job.video):
        return "the quality changed"
    if selected and record.fingerprint != job.fingerprint:
        return "its words, the style, costbowl or a library changed"
    if not (folder.owned >= set(file_names(record.name)) and record.is_intact(folder.path)):
        return "a file is missing or damaged"
    return None


def _has_storyboard(job: Job, folder: Folder) -> bool:
    if (name := storyboard_name(job.entry.name)) not in folder.owned:
        return False
    with (folder.path / name).open("rb") as sheet:
        return job.sheet_stamp.encode() in sheet.read(_STAMP_WITHIN)
