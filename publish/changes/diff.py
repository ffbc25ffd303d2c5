"""`costbowl diff`: how the lesson differs from its built site. It renders no video."""

from pathlib import Path
from tempfile import TemporaryDirectory

from costbowl.core.errors import CostbowlError, ImpossibleClip
from costbowl.publish.build.folder import Folder
from costbowl.publish.build.request import Request
from costbowl.publish.build.site import what_is_stale
from costbowl.publish.build.status import status_of
from costbowl.publish.build.workers import run_all, warm_up
from costbowl.publish.changes.comparison import Contents, compare
from costbowl.publish.changes.pin import built_manifest
from costbowl.publish.export.destination import writing_export
from costbowl.publish.page.rendering import data_url, templates


def differences(request: Request, report: Path | None) -> list[str]:
    """The lines of the report, or none if a build would change nothing.

    `report` is an HTML file to write, which adds the pictures of the changed beats.
    """
    old, folder = built_manifest(request.out), Folder(request.out)
    warm_up()
    plan = request.plan()
    status = status_of(plan, folder)
    jobs = [plan.jobs[name] for name in status.due]
    records = {record.name: record for record in old.records} if report else {}
    contents: dict[str, Contents | None] = dict.fromkeys(status.due)
    with TemporaryDirectory() as pictures:
        given = {"old": records, "site": request.out.absolute()}
        task = "changes.rehearsal:contents_of"
        for job, result in run_all(task, jobs, Path(pictures), request.at_once, **given):
            if isinstance(result, CostbowlError) and not isinstance(result, ImpossibleClip):
                raise result
            contents[job.entry.name] = result if isinstance(result, Contents) else None
        contents |= dict.fromkeys(plan.dropped_from(old))
        comparison = compare(old, status.manifest(plan), contents)
        lines = list(comparison.lines())
        # A new theme, voice or quality changes no figure and no word.
        others = [] if lines else what_is_stale(plan, folder)
        if report:
            images = {file.stem: file.read_bytes() for file in Path(pictures).glob("*.jpg")}
            page = (
                templates()
                .get_template("changes.html")
                .render(
                    comparison=comparison,
                    others=others,
                    images={name: data_url("image/jpeg", image) for name, image in images.items()},
                )
            )
            with writing_export(report) as staged:
                staged.write_bytes(page.encode())
    if others:
        return [
            "No figure or caption differs, but a build is due",
            *(f"  {each}" for each in others),
        ]
    return lines
