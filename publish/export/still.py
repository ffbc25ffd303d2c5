"""`costbowl still`: one beat as a picture. It needs no built site."""

from pathlib import Path

from costbowl.core.lessons.catalogue import entries_of
from costbowl.publish.build.plan import job_of
from costbowl.publish.build.workers import results_of, warm_up
from costbowl.publish.export.destination import check_destination, writing_export
from costbowl.publish.snapshot import Snapshot


def write_still(
    clip: str, beat: int | None, paper: bool, output: Path, source: Path | None, snapshot: Snapshot
) -> None:
    """Checks the output's name, and writes there the picture that a beat of the clip ends on."""
    check_destination(output, (".png", ".svg", ".pdf"), source, snapshot)
    warm_up()
    lesson = snapshot.lesson_to_draw()
    job = job_of(entries_of(lesson.settings, [clip])[clip], lesson)
    lesson.report_skipped()
    with writing_export(output) as staged:
        given = {"name": staged.name, "beat": beat, "paper": paper}
        results_of("export.pictures:draw_still", [job], staged.parent, 1, **given)
