"""`costbowl build --storyboard`."""

from contextlib import closing

from costbowl.core.errors import CostbowlError, ImpossibleClip
from costbowl.core.files import staging_folder
from costbowl.publish.build.folder import Folder, storyboard_name
from costbowl.publish.build.request import Request
from costbowl.publish.build.summary import Summary
from costbowl.publish.build.workers import check_words, run_all, warm_up


def build_storyboards(request: Request) -> int:
    warm_up()
    plan, out, at_once = request.plan(), request.out, request.at_once
    folder, summary = Folder(out), Summary()
    folder.refuse_collisions(map(storyboard_name, plan.selected))
    jobs = [plan.jobs[name] for name in plan.selected]
    check_words(jobs, at_once)
    with (
        folder.locked(),
        staging_folder(out) as private,
        closing(run_all("build.render:render_storyboard", jobs, private, at_once)) as results,
    ):
        summary.leave_out(plan.impossible)
        folder.remove(map(storyboard_name, plan.impossible))
        for job, result in results:
            if isinstance(result, ImpossibleClip):
                summary.leave_out({job.entry.name: str(result)})
                folder.remove([storyboard_name(job.entry.name)])
            elif isinstance(result, CostbowlError):
                summary.fail(job.entry.name, result)
            else:
                folder.take_in([result])
                summary.note("drawn", job.entry.name, result.name)
    summary.close(f"The sheets are in {out}.")
    return summary.exit_status
