"""The steps that all exports share: check the name, build the site, write the file."""

import sys
from contextlib import redirect_stdout
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from costbowl.core.errors import CostbowlError, InputError, MissingLibrary
from costbowl.core.lessons.lesson import LessonInputs, find_source, read_lesson
from costbowl.publish.build.demo import refuse_to_replace_own_data
from costbowl.publish.build.folder import Folder
from costbowl.publish.build.plan import make_plan
from costbowl.publish.build.site import build_site
from costbowl.publish.build.survey import survey
from costbowl.publish.export.destination import check_destination, drafting, refuse_name_of_clip
from costbowl.publish.export.material import Material
from costbowl.publish.quality import Quality

# Each kind is a module of this folder, with a function `write`.
_ENDINGS = {
    "film": (".mp4", ".vtt"),
    "slides": (".pptx",),
    "handout": (".pdf",),
    "scorm": (".zip",),
}


def export_lesson(
    kind: str,
    output: Path,
    source: Path | None,
    inputs: LessonInputs,
    only: list[str] | None,
    quality: Quality | None,
    out: Path,
    at_once: int | None,
) -> str:
    """Returns any text that goes with the file. What the build says goes to stderr."""
    check_destination(output, _ENDINGS[kind], source, inputs)
    if kind == "slides" and not find_spec("pptx"):
        raise MissingLibrary(
            'Slides need their extra. In the costbowl folder, run: pip install ".[slides]"'
        )
    lesson = read_lesson(inputs)
    plan = make_plan(lesson, only, quality)
    refuse_name_of_clip(output, out, plan.jobs)
    if not find_source(source):
        refuse_to_replace_own_data(lesson, out)
    lesson.report_skipped()
    _need_a_clip(plan.selected, plan.impossible)
    write = import_module(f"costbowl.publish.export.{kind}").write
    with redirect_stdout(sys.stderr):
        status = build_site(plan, out, at_once)
    if status:
        raise (InputError if status == InputError.exit_status else CostbowlError)(
            f"{output} is not written, as a clip failed. Correct it, or leave it out with --only."
        )
    folder = Folder(out)
    with folder.locked(), drafting(output) as draft:
        state = survey(plan, folder)
        if state.due:
            raise CostbowlError(f"Another build has changed {out} meanwhile. Export again.")
        names = state.up_to_date(plan)
        _need_a_clip(names, state.reasons(plan))
        clips = [state.current[name] for name in names]
        return write(Material(plan, out, clips, at_once), draft) or ""


def _need_a_clip(names: list[str], impossible: dict[str, str]) -> None:
    if not names:
        reasons = (f"{name}: {reason}" for name, reason in impossible.items())
        raise InputError("\n".join(["There is no clip to export.", *reasons]))
