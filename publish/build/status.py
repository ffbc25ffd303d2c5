"""Which of a site's clips and files match a plan, and why the others do not."""

import sys
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction

from costbowl.core.lessons.lesson import Lesson
from costbowl.core.maths.statistics.inference import Inference
from costbowl.publish.build.folder import STORYBOARD_KEY, Folder, site_files, storyboard_name
from costbowl.publish.build.plan import Job, Plan
from costbowl.publish.manifest import (
    FORMAT,
    MANIFEST,
    ClipRecord,
    Fingerprinted,
    LeftOut,
    Manifest,
    RecordedFigure,
    file_names,
    read_manifest,
)
from costbowl.publish.page.pages import pages


@dataclass
class SiteStatus:
    """A site's clips and files, sorted by what a build must do with them.

    `current` clips may be on the page. `due` gives the reason to render each of the others.

    `outdated` clips are neither, being outside --only. Their files stay, for the pages that embed
    them. `obsolete` files are ours, and belong to none of these clips. `old_records` has the
    records of due and outdated clips. `left_out` clips proved impossible when they were run.
    """

    current: dict[str, ClipRecord]
    due: dict[str, str]
    outdated: dict[str, str]
    obsolete: set[str]
    old_records: list[ClipRecord]
    left_out: dict[str, LeftOut]
    storyboards: dict[str, Fingerprinted]

    def input_files(self, plan: Plan) -> list[tuple[str, str | None]]:
        """The name and hash of each own clip's file on which this status rests."""
        used = [self.current[name].dependencies for name in self.up_to_date(plan)]
        used += [each.dependencies for each in (self.left_out | self.storyboards).values()]
        return [file for each in used for file in each.files.items()]

    def up_to_date(self, plan: Plan) -> list[str]:
        """The names of the selected clips that are current."""
        return [name for name in plan.selected if name in self.current]

    def impossible_clips(self, plan: Plan) -> dict[str, str]:
        """Why the data cannot have some of the clips that were asked for."""
        found = {name: each.reason for name, each in self.left_out.items() if name in plan.selected}
        return plan.impossible | found

    def leave_out(self, job: Job, reason: str, folder: Folder) -> None:
        """Records that a clip proved impossible when it was run, and marks its files obsolete."""
        name = job.entry.name
        self.left_out[name] = LeftOut(
            fingerprint=job.fingerprint, dependencies=job.dependencies, reason=reason
        )
        del self.due[name]
        self.old_records = [record for record in self.old_records if record.name != name]
        staying = {*self.current, *self.due, *self.outdated}
        self.obsolete |= folder.owned & site_files([name]) - site_files(staying)

    def manifest(self, plan: Plan) -> Manifest:
        """The manifest of the current clips, without its list of pages."""
        lesson = plan.lesson
        x2 = {"x2": lesson.with_x2.name} if lesson.with_x2 else {}
        return Manifest(
            format=FORMAT,
            generator="costbowl",
            builtin_data=lesson.is_builtin,
            columns={"x": lesson.x_name, "y": lesson.y_name, **x2},
            fit=_fit_figures(lesson),
            choices=plan.choices,
            clips=[self.current[name] for name in plan.jobs if name in self.current],
            outdated=[record for record in self.old_records if record.name not in self.current],
            left_out=dict(sorted(self.left_out.items())),
        )

    def manifest_and_pages(self, plan: Plan) -> dict[str, bytes]:
        """The manifest and the pages of the current clips."""
        manifest = self.manifest(plan)
        files = pages(plan.lesson, manifest.clips, manifest.outdated)
        manifest.pages = list(files)
        return {MANIFEST: manifest.as_bytes(), **files}


def _fit_figures(lesson: Lesson) -> dict[str, RecordedFigure]:
    """The number of rows, and those figures of the best line that are defined and fit a float."""
    best, r_squared = lesson.cost.best_line, Inference(lesson.stats).r_squared
    figures = {
        "rows": Fraction(lesson.stats.count),
        "slope": best.w if best else None,
        "intercept": best.b if best else None,
        "cost": lesson.cost.least,
        "r_squared": r_squared,
    }
    return {
        name: RecordedFigure.of(value)
        for name, value in figures.items()
        if value is not None and abs(value) < sys.float_info.max
    }


def status_of(plan: Plan, folder: Folder) -> SiteStatus:
    """Compares the folder's manifest and files with the plan. It changes nothing."""
    manifest = read_manifest(folder.path) if MANIFEST in folder.owned else None
    records = {record.name: record for record in manifest.records} if manifest else {}
    tried = manifest.left_out if manifest else {}
    current, due, outdated, left_out = {}, {}, {}, {}
    for name, job in plan.jobs.items():
        selected = name in plan.selected
        if selected and plan.force:
            due[name] = "--force"
        elif name in tried and job.is_current(tried[name]):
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
    storyboards = current_storyboards(plan, folder)
    kept = site_files({*current, *due, *outdated}) | storyboards.keys()
    old_records = [records[name] for name in sorted(records) if name in due or name in outdated]
    return SiteStatus(
        current, due, outdated, folder.owned - kept, old_records, left_out, storyboards
    )


def _why_stale(job: Job, record: ClipRecord | None, folder: Folder, selected: bool) -> str | None:
    """Why the clip's files are out of date, or None if they are current.

    A clip outside --only may stay in another quality or style, but never with other figures.
    """
    if record is None:
        return "not built yet"
    if record.content != job.content:
        # Other code may work out other facts from the same data.
        then = replace(job.using(record.dependencies), content=record.content)
        made_alike = record.fingerprint == then.fingerprint
        causes = "its data or its settings" if made_alike else "its data, its settings or costbowl"
        return f"{causes} changed"
    if selected:
        job = job.using(record.dependencies)
        if record.quality != str(job.video):
            return "the quality changed"
        if changed := job.changed_files():
            return f"{', '.join(changed)} changed"
        if record.fingerprint != job.fingerprint:
            return "its words, the style, costbowl or a library changed"
    if not (folder.owned >= set(file_names(record.name)) and record.is_intact(folder.path)):
        return "a file is missing or damaged"
    return None


def current_storyboards(plan: Plan, folder: Folder) -> dict[str, Fingerprinted]:
    """The folder's storyboards that would be drawn the same again, by file name."""
    current = {}
    for clip, job in plan.jobs.items():
        if (name := storyboard_name(clip)) in folder.owned:
            from PIL import Image  # Slow to import, and seldom needed.

            with suppress(OSError, KeyError, ValueError), Image.open(folder.path / name) as sheet:
                made = Fingerprinted.model_validate_json(sheet.info[STORYBOARD_KEY])
                if job.for_storyboard().is_current(made):
                    current[name] = made
    return current
