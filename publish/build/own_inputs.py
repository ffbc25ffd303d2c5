"""Which files a lesson's own clips read."""

from contextlib import closing
from pathlib import Path

from costbowl.core.lessons.own_clips import own_entry
from costbowl.publish.snapshot import Snapshot


def files_read_by_own_clips(snapshot: Snapshot) -> set[Path]:
    """The absolute paths of the scripts, modules and other files that the own clips open.

    It runs each of them, without painting. One that fails counts with what it had opened by then.
    """
    entries = [own_entry(clip) for clip in snapshot.settings.clips or () if ":" in clip]
    if not entries:
        return set()
    from costbowl.publish.build.plan import job_of  # Slow to import.
    from costbowl.publish.build.workers import NO_OUTPUT, run_all

    jobs = [job_of(entry, snapshot.lesson) for entry in entries]
    with closing(run_all("build.render:dry_run", jobs, NO_OUTPUT, None)) as results:
        paths = {path for job, _ in results for path in job.input_files}
    return {path for path in paths if path.is_file()}
