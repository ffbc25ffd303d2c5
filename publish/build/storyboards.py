"""`costbowl build --storyboard`: one contact sheet a clip, in place of video."""

from contextlib import closing

from costbowl.core.errors import CostbowlError, ImpossibleClip
from costbowl.core.files import staging_folder
from costbowl.publish.build.folder import Folder, storyboard_name
from costbowl.publish.build.request import Request
from costbowl.publish.build.status import current_storyboards
from costbowl.publish.build.summary import Summary
from costbowl.publish.build.workers import check_words, run_all, warm_up


def build_storyboards(request: Request, summary: Summary) -> None:
    """Draws a contact sheet of each clip asked for, and removes those that are out of date."""
    warm_up()
    plan, out, at_once = request.plan(), request.out, request.at_once
    folder = Folder(out)
    folder.refuse_collisions(map(storyboard_name, plan.selected))
    jobs = [plan.jobs[name] for name in plan.selected]
    check_words(jobs, at_once)
    drawn = set()
    with (
        folder.locked(),
        staging_folder(out) as staging,
        closing(run_all("build.render:render_storyboard", jobs, staging, at_once)) as results,
    ):
        summary.headers = request.snapshot.headers
        summary.leave_out(plan.impossible)
        for job, result in results:
            summary.input_files |= job.input_files
            if isinstance(result, ImpossibleClip):
                summary.leave_out({job.entry.name: str(result)})
            elif isinstance(result, CostbowlError):
                summary.fail(job.entry.name, result)
            else:
                folder.move_in([result])
                drawn.add(result.name)
                summary.note("drawn", job.entry.name, result.name)
        sheets = {storyboard_name(name.partition(".")[0]) for name in folder.owned} & folder.owned
        for name in sorted(sheets - current_storyboards(plan, folder).keys() - drawn):
            folder.remove([name])
            summary.note("removed", name, "no longer matches the lesson")
    summary.close(f"The sheets are in {out}.")
