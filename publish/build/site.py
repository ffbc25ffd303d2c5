"""Brings a site up to date with a plan, or lists what is out of date."""

from contextlib import closing
from dataclasses import replace
from hashlib import sha256
from itertools import groupby

from costbowl.core.errors import CostbowlError, ImpossibleClip
from costbowl.core.files import staging_folder
from costbowl.publish.build.folder import Folder
from costbowl.publish.build.hashing import hash_of
from costbowl.publish.build.plan import Plan
from costbowl.publish.build.receipt import Receipt
from costbowl.publish.build.status import SiteStatus, status_of
from costbowl.publish.build.summary import Summary
from costbowl.publish.changes.comparison import Contents, compare
from costbowl.publish.manifest import Manifest, read_manifest
from costbowl.publish.page.names import PAGE

_CHANGES_SHOWN = 9


def what_is_stale(plan: Plan, folder: Folder) -> list[str]:
    """A line for each clip or file of the folder that does not match the plan."""
    status = status_of(plan, folder)
    stale = [f"{name}: {reason}" for name, reason in (status.due | status.outdated).items()]
    stale += [f"{name}: no longer matches the lesson" for name in sorted(status.obsolete)]
    contents = status.manifest_and_pages(plan).items()
    stale += [
        f"{name}: out of date"
        for name, content in contents
        if not folder.has_content(name, content)
    ]
    return stale


def build_site(plan: Plan, folder: Folder, at_once: int | None, summary: Summary) -> Receipt:
    """Renders the due clips, writes the pages and removes old files. The folder must be locked."""
    status, old = status_of(plan, folder), read_manifest(folder.path)
    summary.skip(status.up_to_date(plan))
    summary.leave_out(status.impossible_clips(plan))
    if status.due:
        _render(plan, status, folder, summary, at_once)
    receipt = Receipt(
        clips=status.up_to_date(plan),
        impossible={
            name: "" if name in status.left_out else reason
            for name, reason in status.impossible_clips(plan).items()
        },
        inputs=status.input_files(plan),
    )
    summary.input_files |= receipt.input_files(plan.lesson.style.folder)
    if status.due and status.due.keys().isdisjoint(status.current):
        summary.close(f"The files in {folder.path} are as they were, and out of date.")
        return receipt
    contents = _write_manifest_and_pages(plan, status, folder)
    folder.remove(status.obsolete)
    for name, reason in status.outdated.items():
        summary.note("outdated", name, reason)
    for name, files in groupby(sorted(status.obsolete), lambda file: file.partition(".")[0]):
        # One file may go while its clip stays, as a storyboard does.
        first, *more = files
        summary.note("removed", name if more else first, "no longer matches the lesson")
    left_out = " It leaves out the clips that failed." if summary.exit_status else ""
    if status.outdated:
        left_out += (
            " The outdated clips keep their old files and are off the page."
            " Build without --only to bring them up to date."
        )
    if old:
        summary.changes = _first_changes(old, plan, status)
    summary.close(f"The page is {folder.path / PAGE}.{left_out}")
    if not left_out:
        # What the files should hold: a build is long enough for one to be changed meanwhile.
        made = {name: sha256(content).hexdigest() for name, content in contents.items()}
        made |= {
            name: hash for clip in status.current.values() for name, hash in clip.files.items()
        }
        receipt.files = {n: made.get(n) or hash_of(folder.path / n) for n in folder.owned}
    return receipt


def _first_changes(old: Manifest, plan: Plan, status: SiteStatus) -> list[str]:
    """The first few lines of what `costbowl diff` would have said of the clips just replaced."""
    had = {record.name for record in old.records}
    replaced = (clip for name, clip in status.current.items() if name in had & status.due.keys())
    contents = {clip.name: Contents(clip.figures, clip.beats) for clip in replaced}
    if not contents:
        return []
    comparison = compare(old, status.manifest(plan), contents)
    lines = list(comparison.lines())
    # A clip's own lines would repeat its verdicts.
    lead = list(replace(comparison, clips={}).lines()) or lines
    shown = lead[:_CHANGES_SHOWN]
    if len(lines) > len(shown):
        if not shown[-1].startswith(" "):
            shown.pop()
        shown.append("  and more. Next time, `costbowl diff` shows them all before you build.")
    return shown


def _render(
    plan: Plan, status: SiteStatus, folder: Folder, summary: Summary, at_once: int | None
) -> None:
    """Renders the due clips, and moves each into the folder as it ends."""
    # Progress bars and processes are slow to import, and a build with nothing to do needs neither.
    from costbowl.publish.build.workers import check_words, run_all

    if voice := plan.lesson.style.voice:
        from costbowl.scenes.engine.audio.voice_files import voice_files

        voice_files(voice)
    jobs = [plan.jobs[name] for name in status.due]
    check_words(jobs, at_once)
    with (
        staging_folder(folder.path) as staging,
        closing(run_all("build.render:render_clip", jobs, staging, at_once)) as results,
    ):
        for job, result in results:
            name = job.entry.name
            summary.input_files |= job.input_files
            if isinstance(result, ImpossibleClip):
                status.leave_out(job, str(result), folder)
                summary.leave_out({name: str(result)})
                continue
            if isinstance(result, CostbowlError):
                summary.fail(name, result)
                continue
            folder.move_in([staging / file for file in result.files])
            status.current[name] = result
            # After each clip, so that an interrupted build keeps what it has made.
            _write_manifest_and_pages(plan, status, folder)
            summary.note("rendered", name, status.due[name])


def _write_manifest_and_pages(plan: Plan, status: SiteStatus, folder: Folder) -> dict[str, bytes]:
    """Writes the manifest and the pages, and gives their contents by name."""
    for name, content in (contents := status.manifest_and_pages(plan)).items():
        folder.write(name, content)
    return contents
