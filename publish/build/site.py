"""The incremental build."""

from contextlib import closing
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
from costbowl.publish.page.names import PAGE


def faults_of(plan: Plan, folder: Folder) -> list[str]:
    state = status_of(plan, folder)
    faults = [f"{name}: {reason}" for name, reason in (state.due | state.outdated).items()]
    faults += [f"{name}: no longer matches the lesson" for name in sorted(state.obsolete)]
    indexes = state.indexes(plan).items()
    faults += [
        f"{name}: out of date" for name, content in indexes if not folder.holds(name, content)
    ]
    return faults


def build_site(plan: Plan, folder: Folder, at_once: int | None, summary: Summary) -> Receipt:
    """The folder must be locked."""
    state = status_of(plan, folder)
    summary.skip(state.up_to_date(plan))
    summary.leave_out(state.reasons(plan))
    if state.due:
        _render(plan, state, folder, summary, at_once)
    receipt = Receipt(
        clips=state.up_to_date(plan), impossible=state.reasons(plan), inputs=state.input_files(plan)
    )
    summary.input_files |= receipt.input_files(plan.lesson.style.folder)
    if state.due and state.due.keys().isdisjoint(state.current):
        summary.close(f"The files in {folder.path} are as they were, and out of date.")
        return receipt
    indexes = _write_indexes(plan, state, folder)
    folder.remove(state.obsolete)
    for name, reason in state.outdated.items():
        summary.note("outdated", name, reason)
    for name, files in groupby(sorted(state.obsolete), lambda file: file.partition(".")[0]):
        # One file may go while its clip stays, as a storyboard does.
        first, *more = files
        summary.note("removed", name if more else first, "no longer matches the lesson")
    left_out = " It leaves out the clips that failed." if summary.exit_status else ""
    if state.outdated:
        left_out += (
            " The outdated clips keep their old files and are off the page."
            " Build without --only to bring them up to date."
        )
    summary.close(f"The page is {folder.path / PAGE}.{left_out}")
    if not left_out:
        # What the files should hold: a build is long enough for one to be changed meanwhile.
        made = {name: sha256(content).hexdigest() for name, content in indexes.items()}
        made |= {name: hash for clip in state.current.values() for name, hash in clip.files.items()}
        receipt.files = {n: made.get(n) or hash_of(folder.path / n) for n in folder.owned}
    return receipt


def _render(
    plan: Plan, state: SiteStatus, folder: Folder, summary: Summary, at_once: int | None
) -> None:
    # Progress bars and processes are slow to import, and a build with nothing to do needs neither.
    from costbowl.publish.build.workers import check_words, run_all

    if voice := plan.lesson.style.voice:
        from costbowl.scenes.engine.audio.voice_files import voice_files

        voice_files(voice)
    jobs = [plan.jobs[name] for name in state.due]
    check_words(jobs, at_once)
    with (
        staging_folder(folder.path) as private,
        closing(run_all("build.render:render_clip", jobs, private, at_once)) as results,
    ):
        for job, result in results:
            name = job.entry.name
            summary.input_files |= job.input_files
            if isinstance(result, ImpossibleClip):
                state.leave_out(job, str(result), folder)
                summary.leave_out({name: str(result)})
                continue
            if isinstance(result, CostbowlError):
                summary.fail(name, result)
                continue
            folder.take_in([private / file for file in result.files])
            state.current[name] = result
            # After each clip, so that an interrupted build keeps what it has made.
            _write_indexes(plan, state, folder)
            summary.note("rendered", name, state.due[name])


def _write_indexes(plan: Plan, state: SiteStatus, folder: Folder) -> dict[str, bytes]:
    for name, content in (indexes := state.indexes(plan)).items():
        folder.write(name, content)
    return indexes
