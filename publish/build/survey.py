"""How a folder stands against a plan."""

from dataclasses import dataclass

from costbowl.publish.build.folder import Folder, site_files, storyboard_name
from costbowl.publish.build.plan import Job, Plan
from costbowl.publish.build.sources import digest
from costbowl.publish.manifest import (
    FORMAT,
    MANIFEST,
    ClipRecord,
    LeftOut,
    Manifest,
    file_names,
    read_manifest,
)
from costbowl.publish.page.pages import pages

_STAMP_WITHIN = 256


@dataclass
class Survey:
    """`current` clips may be on the page. `due` gives the reason to render each of the others.

    `outdated` clips are neither, being outside --only. Their files stay, for the pages that embed
    them. `obsolete` files are ours, and belong to none of these clips. `former` has the records
    of due and outdated clips. `left_out` clips proved impossible when they were run.
    """

    current: dict[str, ClipRecord]
    due: dict[str, str]
    outdated: dict[str, str]
    obsolete: set[str]
    former: list[ClipRecord]
    left_out: dict[str, LeftOut]

    def up_to_date(self, plan: Plan) -> list[str]:
        return [name for name in plan.selected if name in self.current]

    def reasons(self, plan: Plan) -> dict[str, str]:
        """Why the data cannot have some of the clips that were asked for."""
        found = {name: each.reason for name, each in self.left_out.items() if name in plan.selected}
        return plan.impossible | found

    def leave_out(self, job: Job, reason: str, folder: Folder) -> None:
        name = job.entry.name
        self.left_out[name] = LeftOut(fingerprint=job.fingerprint, reason=reason)
        del self.due[name]
        self.former = [record for record in self.former if record.name != name]
        staying = {*self.current, *self.due, *self.outdated}
        self.obsolete |= folder.owned & site_files([name]) - site_files(staying)

    def indexes(self, plan: Plan) -> dict[str, bytes]:
        """The manifest and the pages of the current clips."""
        clips = [self.current[name] for name in plan.jobs if name in self.current]
        off_the_page = [record for record in self.former if record.name not in self.current]
        files = pages(plan.lesson, clips, off_the_page)
        manifest = Manifest(
            format=FORMAT,
            generator="costbowl",
            builtin_data=plan.lesson.is_builtin,
            clips=clips,
            outdated=off_the_page,
            pages=list(files),
            left_out=dict(sorted(self.left_out.items())),
        )
        return {MANIFEST: manifest.as_bytes(), **files}


def survey(plan: Plan, folder: Folder) -> Survey:
    manifest = read_manifest(folder.path) if MANIFEST in folder.owned else None
    records = {record.name: record for record in manifest.records} if manifest else {}
    tried = manifest.left_out if manifest else {}
    current, due, outdated, left_out = {}, {}, {}, {}
    for name, job in plan.jobs.items():
        selected = name in plan.selected
        if name in tried and tried[name].fingerprint == job.fingerprint:
            left_out[name] = tried[name]
        elif not (reason := _why_stale(job, records.get(name), folder, selected)):
            current[name] = records[name]
        elif selected:
            due[name] = reason
        elif folder.owned.intersection(file_names(name)):
            outdated[name] = reason if name in records else "the manifest has no record of it"
    if plan.partial:
        clip_files = folder.owned - site_files([])
        for name in sorted({file.partition(".")[0] for file in clip_files}):
            dropped = name not in plan.jobs and name not in plan.impossible
            if dropped and folder.owned.intersection(file_names(name)):
                outdated[name] = "the lesson no longer has it"
    kept = site_files({*current, *due, *outdated}) | {
        storyboard_name(name) for name, job in plan.jobs.items() if _has_storyboard(job, folder)
    }
    former = [records[name] for name in sorted(records) if name in due or name in outdated]
    return Survey(current, due, outdated, folder.owned - kept, former, left_out)


def _why_stale(job: Job, record: ClipRecord | None, folder: Folder, selected: bool) -> str | None:
    """A clip outside --only may stay in another quality or style, but never with other figures."""
    if record is None:
        return "not built yet"
    if record.content != job.content:
        # Other code may work out other facts from the same data.
        made_alike = record.fingerprint == digest(record.content, job.recipe)
        causes = "its data or its settings" if made_alike else "its data, its settings or costbowl"
        return f"{causes} changed"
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
