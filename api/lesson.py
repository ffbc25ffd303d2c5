"""The Python interface. Each method imports what it alone needs."""

import os
import warnings
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from costbowl.arguments import checked_options, in_python_terms, python_errors, read_arguments
from costbowl.core.errors import DataWarning, ImpossibleClip, printable
from costbowl.core.lessons.lesson import lesson_of, with_own_clips_found
from costbowl.core.lessons.style import Style
from costbowl.publish.quality import Quality

if TYPE_CHECKING:
    from costbowl.descent import Descent
    from costbowl.publish.fit_report import Fit
    from costbowl.rendered import RenderedClip


class Lesson:
    """Data and settings, read once, as they are now.

    `source` is a pandas or polars table, a dict of columns, or the path of a data file or a lesson
    file. Without it, the lesson is the built-in one. `keys` are those of a lesson file.
    """

    def __init__(self, source: object = ..., **keys: object) -> None:
        with python_errors():
            self._lesson, self._table = read_arguments(source, keys)
        self._is_bare = source is ... and self._lesson.is_builtin
        if remarks := self._lesson.remarks():
            warnings.warn(printable(in_python_terms("\n".join(remarks))), DataWarning, stacklevel=2)

    def __repr__(self) -> str:
        lesson = self._lesson
        names = f"x={lesson.x_name or 'x'!r}, y={lesson.y_name or 'y'!r}"
        return f"<costbowl.Lesson: {len(lesson.data):,} rows, {names}>"

    @property
    def skipped(self) -> list[tuple[int, str]]:
        """Each row left out, with why: a table's by its position from 0, a file's by its line."""
        return [(row.line, row.reason) for row in self._lesson.skipped]

    def fit(self) -> "Fit":
        """The best line and its cost: the keys of `costbowl fit --json`, as attributes."""
        from costbowl.publish.fit_report import fit_of

        # Units are in English for a program, whatever the lesson's language.
        return fit_of(lesson_of(self._table, self._lesson.settings, Style()))

    def descent(self) -> "Descent":
        """BowlDescent's run, as rows of step, w, b and cost in the data's own units."""
        from costbowl.descent import descent_of

        return descent_of(self._lesson)

    def clip(
        self,
        name: str,
        quality: Quality | None = None,
        *,
        out: str | os.PathLike[str] = "renders/clips",
    ) -> "RenderedClip":
        """Renders one clip, unless `out` has it already. It plays inline in a notebook.

        Each version has its own folder in `out`, so no other lesson's clip replaces this one.
        """
        from costbowl.core.lessons.catalogue import entries_of
        from costbowl.publish.build.plan import make_plan
        from costbowl.publish.build.site import build_site
        from costbowl.publish.build.summary import Summary
        from costbowl.rendered import RenderedClip

        with python_errors():
            name = checked_options(quality=quality, only=[name]).only[0]
            settings = self._lesson.settings
            if ":" not in name and (file := entries_of(settings, [name])[name].file):
                name = f"{file}:{name}"
            alone = with_own_clips_found(settings.model_copy(update={"clips": (name,)}), Path())
            plan = make_plan(replace(self._lesson, settings=alone), None, quality)
            left_out = plan.impossible
            for job in plan.jobs.values():
                folder = Path(out).expanduser() / f"{job.entry.name}-{job.fingerprint[:16]}"
                summary = Summary(quiet=True)
                build_site(plan, folder, 1, summary)
                summary.raise_failures()
                if not (left_out := summary.impossible):
                    return RenderedClip.in_folder(folder.absolute())
            raise ImpossibleClip(*left_out.values())

    def build(
        self,
        out: str | os.PathLike[str] = "renders/site",
        *,
        only: str | list[str] | None = None,
        quality: Quality | None = None,
        jobs: int | None = None,
    ) -> Path:
        """Does what `costbowl build` does, and gives the path of the course page.

        If a clip fails, the others are still built, and then the error is raised.
        """
        from costbowl.publish.build.demo import refuse_to_replace_own_data
        from costbowl.publish.build.plan import make_plan
        from costbowl.publish.build.site import build_site
        from costbowl.publish.build.summary import Summary
        from costbowl.publish.options import clip_names
        from costbowl.publish.page.names import PAGE

        folder, summary = Path(out).expanduser(), Summary()
        with python_errors():
            names = clip_names(only) if isinstance(only, str) else only
            given = {} if names is None else {"only": names}
            options = checked_options(quality=quality, jobs=jobs, **given)
            plan = make_plan(self._lesson, options.only or None, quality)
            if self._is_bare:
                refuse_to_replace_own_data(self._lesson, folder)
            build_site(plan, folder, options.jobs, summary)
            summary.raise_failures()
        return (folder / PAGE).absolute()
