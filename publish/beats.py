"""`costbowl beats`, and what a build says about skipped beats and recordings."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from costbowl.core.errors import CostbowlError, ImpossibleClip
from costbowl.core.lessons.edits import Edits, recording_name, unreached_notice
from costbowl.publish.manifest import Beat, ClipRecord
from costbowl.publish.subtitles import with_choices

if TYPE_CHECKING:
    from costbowl.publish.build.plan import Plan

_ENDING = ".m4a"


def recording_of(beat: Beat) -> str:
    """The name of a beat's sound file, less its ending."""
    return recording_name(beat.id, beat.caption, beat.ask.choices if beat.ask else ())


def list_of_beats(plan: "Plan", at_once: int | None) -> Iterator[str]:
    """Lines with each beat's id, its caption on this data, and its recording's file name."""
    from costbowl.publish.build.workers import run_all

    edits, jobs = plan.lesson.style.edits, [plan.jobs[name] for name in plan.selected]
    with TemporaryDirectory() as folder:
        results = run_all("build.render:all_beats", jobs, Path(folder), at_once)
        found = {job.entry.name: beats for job, beats in results}
    for name in plan.selected:
        if isinstance(beats := found[name], ImpossibleClip):
            continue
        if isinstance(beats, CostbowlError):
            raise beats
        for beat in beats:
            file = edits.recording(recording_of(beat))
            sound = f"{file.path.name} (recorded)" if file and file.path else None
            yield f"{beat.id} (skipped)" if beat.id in edits.skip else beat.id
            yield f"    {with_choices(beat)}"
            yield f"    {sound or recording_of(beat) + _ENDING}"


def edit_notices(clips: list[ClipRecord], edits: Edits, has_recordings: bool) -> Iterator[str]:
    """Lines on the edits that did nothing in these clips, and on the beats still to record."""
    yield from (unreached_notice(key) for clip in clips for key in clip.unreached)
    if has_recordings:
        yield from _recording_notices(clips, edits)


def _recording_notices(clips: list[ClipRecord], edits: Edits) -> Iterator[str]:
    """Lines on the beats whose words have changed since they were recorded, and on those left."""
    beats = {recording_of(beat): beat for clip in clips for beat in clip.beats}
    recorded = {each.name for each in edits.recordings}
    older = {name.rpartition(".")[0] for name in recorded - beats.keys()}
    lacking = {name: beat for name, beat in beats.items() if name not in recorded}
    again = {name: beat for name, beat in lacking.items() if name.rpartition(".")[0] in older}
    for name, beat in again.items():
        yield f"Record again, as {name}{_ENDING}: {with_choices(beat)}"
    if never := len(lacking) - len(again):
        yield f"Beats with no recording yet: {never}. `costbowl beats` names their files."
