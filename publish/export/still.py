"""One beat as a picture. It needs no built site."""

from pathlib import Path

from costbowl.core.lessons.catalogue import entries_of
from costbowl.publish.build.plan import job_of
from costbowl.publish.build.workers import results_of, warm_up
from costbowl.publish.export.destination import check_destination, drafting
from costbowl.publish.snapshot import Snapshot


def write_still(
    clip: str, beat: int | None, paper: bool, output: Path, source: Path | None, snapshot: Snapshot
) -> None:
    check_destination(output, (".png", ".svg", ".pdf"), source, snapshot)
    warm_up()
    lesson = snapshot.lesson
    job = job_of(entries_of(lesson.settings, [clip])[clip], lesson)
    lesson.report_skipped()
    with drafting(output) as draft:
        given = {"name": draft.name, "beat": beat, "paper": paper}
        results_of("export.pictures:draw_still", [job], draft.parent, 1, **given)
