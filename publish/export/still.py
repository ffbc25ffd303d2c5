"""One beat as a picture. It needs no built site."""

from pathlib import Path

from costbowl.core.lessons.catalogue import entries_of
from costbowl.core.lessons.lesson import LessonInputs, read_lesson
from costbowl.publish.build.plan import job_of
from costbowl.publish.build.workers import results_of, warm_up
from costbowl.publish.export.destination import check_destination, drafting


def write_still(
    clip: str,
    beat: int | None,
    paper: bool,
    output: Path,
    source: Path | None,
    inputs: LessonInputs,
) -> None:
    check_destination(output, (".png", ".svg", ".pdf"), source, inputs)
    warm_up()
    lesson = read_lesson(inputs)
    job = job_of(entries_of(lesson.settings, [clip])[clip], lesson)
    lesson.report_skipped()
    with drafting(output) as draft:
        given = {"name": draft.name, "beat": beat, "paper": paper}
        results_of("export.pictures:draw_still", [job], draft.parent, 1, **given)
