"""One beat as a picture. It needs no built site."""

from contextlib import closing
from functools import partial
from pathlib import Path

from costbowl.core.errors import CostbowlError, ImpossibleClip
from costbowl.core.lessons.lesson import LessonInputs, read_lesson
from costbowl.publish.build.plan import make_plan
from costbowl.publish.build.workers import run_all
from costbowl.publish.export.destination import check_destination, drafting
from costbowl.publish.export.pictures import draw_still


def write_still(
    clip: str,
    beat: int | None,
    paper: bool,
    output: Path,
    source: Path | None,
    inputs: LessonInputs,
) -> None:
    check_destination(output, (".png", ".svg", ".pdf"), source, inputs)
    lesson = read_lesson(inputs)
    plan = make_plan(lesson, [clip], None)
    lesson.report_skipped()
    if clip in plan.impossible:
        raise ImpossibleClip(plan.impossible[clip])
    with drafting(output) as draft:
        task = partial(draw_still, name=draft.name, beat=beat, paper=paper)
        with closing(run_all(task, [plan.jobs[clip]], draft.parent, 1)) as results:
            for _, result in results:
                if isinstance(result, CostbowlError):
                    raise result
