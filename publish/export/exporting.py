"""The steps that all exports share: check the name, build the site, write the file."""

import sys
from contextlib import redirect_stdout
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from costbowl.core.errors import CostbowlError, InputError, MissingLibrary, needs_extra
from costbowl.publish.build.request import Request
from costbowl.publish.build.summary import Summary
from costbowl.publish.export.built_lesson import BuiltLesson
from costbowl.publish.export.destination import (
    check_destination,
    refuse_name_of_clip,
    writing_export,
)
from costbowl.publish.manifest import read_manifest

# Each kind is a module of this folder, with a function `write`.
_ENDINGS = {
    "film": (".mp4", ".vtt"),
    "slides": (".pptx",),
    "handout": (".pdf",),
    "scorm": (".zip",),
}


def export_lesson(
    kind: str, output: Path, source: Path | None, request: Request, **options: bool
) -> str:
    """Brings the site up to date, and writes one kind of export to the output file.

    `options` are those of that kind's `write`.
    Returns any text that goes with the file. What the build says goes to stderr.
    """
    check_destination(output, _ENDINGS[kind], source, request.snapshot)
    if kind == "slides" and not find_spec("pptx"):
        raise MissingLibrary(needs_extra("slides"))
    refuse_name_of_clip(output, request)
    write, summary = import_module(f"costbowl.publish.export.{kind}").write, Summary()
    building = request.built(summary, lambda plan: _require_a_clip(plan.selected, plan.impossible))
    with redirect_stdout(sys.stderr), building as names:
        if status := summary.exit_status:
            raise (InputError if status == InputError.exit_status else CostbowlError)(
                f"{output} is not written, as a clip failed. "
                "Correct it, or leave it out with --only."
            )
        # An own clip is found impossible only when it is run.
        _require_a_clip(names, summary.impossible)
        manifest = read_manifest(request.out)
        assert manifest
        clips = [clip for clip in manifest.clips if clip.name in names]
        with writing_export(output) as staged:
            return write(BuiltLesson(request, manifest, clips), staged, **options) or ""


def _require_a_clip(names: list[str], impossible: dict[str, str]) -> None:
    if not names:
        reasons = (f"{name}: {reason}" for name, reason in impossible.items())
        raise InputError("\n".join(["There is no clip to export.", *reasons]))
