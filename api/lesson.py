"""`costbowl.Lesson`, the Python interface. Each method imports what it alone needs."""

import os
import warnings
from pathlib import Path
from typing import TYPE_CHECKING, Any

from costbowl.arguments import checked_options, in_python_terms, python_errors, read_arguments
from costbowl.core.errors import DataWarning, printable
from costbowl.core.lessons.lesson import lesson_of, with_own_clips_found
from costbowl.core.lessons.style import Style
from costbowl.publish.quality import Quality

if TYPE_CHECKING:
    from costbowl.descent import Descent
    from costbowl.publish.build.plan import Job
    from costbowl.publish.fit_report import Fit
    from costbowl.rendered import RenderedClip


class Lesson:
    """Data and settings, read once, as they are now.

    `source` is a pandas or polars table, a dict of columns, or the path of a data file or a lesson
    file. Without it, the lesson is the built-in one. `keys` are those of a lesson file.
    """

    def __init__(self, source: object = ..., **keys: object) -> None:
        with python_errors():
            self._snapshot = read_arguments(source, keys)
            remarks = self._snapshot.remarks()
        self._has_no_source = source is ... and self._snapshot.is_builtin
        if remarks:
            warnings.warn(printable(in_python_terms("\n".join(remarks))), DataWarning, stacklevel=2)

    def __repr__(self) -> str:
        lesson = self._snapshot.lesson
        names = f"x={lesson.x_name or 'x'!r}, y={lesson.y_name or 'y'!r}"
        return f"<costbowl.Lesson: {len(lesson.data):,} rows, {names}>"

    @property
    def skipped(self) -> list[tuple[int, str]]:
        """Each row left out, with why: a table's by its position from 0, a file's by its line."""
        return [(row.line, row.reason) for row in self._snapshot.lesson.skipped]

    def fit(self) -> "Fit":
        """The best line and its cost: the keys of `costbowl fit --json`, as attributes."""
        from costbowl.publish.fit_report import fit_of

        # Units are in English for a program, whatever the lesson's language.
        return fit_of(lesson_of(self._snapshot.table, self._snapshot.settings, Style()))

    def descent(self) -> "Descent":
        """BowlDescent's run, as rows of step, w, b and cost in the data's own units."""
        from costbowl.descent import descent_of

        return descent_of(self._snapshot.lesson)

    def clip(
        self,
        name: str,
        quality: Quality | None = None,
        *,
        out: str | os.PathLike[str] | None = None,
        force: bool = False,
    ) -> "RenderedClip":
        """Renders one clip, which plays inline in a notebook.

        One that was rendered lately is reused, unless `force` is set.
        Its files go to a folder of their own in `out`. Without `out` they go to renders/clips,
        once the clip's `path` is asked for.
        """
        from costbowl.rendered import RenderedClip

        with python_errors():
            return RenderedClip.of(self._job(name, quality), out, force)

    def figures(self, clip: str) -> dict[str, float]:
        """A clip's key numbers by name, as `clip(...).figures` has them, but with no rendering."""
        from costbowl.publish.build.workers import NO_OUTPUT, results_of

        with python_errors():
            job = self._job(clip)
            if job.entry.file:
                # Only a worker runs the teacher's code.
                (found,) = results_of("build.render:own_figures", [job], NO_OUTPUT, 1).values()
                return dict(found)
            return {name: float(value) for name, value in job.facts.figures.items()}

    def quiz(self, variants: int = 30, *, only: str | list[str] | None = None) -> dict[str, Any]:
        """Homework with each student's own rows: what `costbowl export quiz` writes as JSON."""
        from costbowl.publish.export.quiz.bank import Bank

        with python_errors():
            options = checked_options(variants=variants, **_only(only))
            return Bank.of(self._snapshot.lesson, options.variants, options.only).as_data()

    def _job(self, name: str, quality: Quality | None = None) -> "Job":
        """The facts and style of one clip: ours, one in `clips`, or "mine.py:MyClip"."""
        from costbowl.core.lessons.catalogue import entries_of
        from costbowl.publish.build.plan import job_of

        name = checked_options(quality=quality, only=[name]).only[0]
        lesson = self._snapshot.lesson_to_draw()
        if ":" in name:
            alone = lesson.settings.model_copy(update={"clips": (name,)})
            (entry,) = entries_of(with_own_clips_found(alone, Path())).values()
        else:
            entry = entries_of(lesson.settings, [name])[name]
        return job_of(entry, lesson, quality)

    def build(
        self,
        out: str | os.PathLike[str] = "renders/site",
        *,
        only: str | list[str] | None = None,
        quality: Quality | None = None,
        jobs: int | None = None,
        force: bool = False,
    ) -> Path:
        """Does what `costbowl build` does, and gives the path of the course page.

        If a clip fails, the others are still built, and then the error is raised.
        """
        from costbowl.publish.build.request import Request
        from costbowl.publish.build.summary import Summary
        from costbowl.publish.page.names import PAGE

        folder, summary = Path(out).expanduser(), Summary()
        with python_errors():
            options = checked_options(quality=quality, jobs=jobs, **_only(only))
            names, jobs = options.only or None, options.jobs
            request = Request(
                self._snapshot,
                folder,
                names,
                quality,
                jobs,
                self._has_no_source,
                prints_remarks=False,
                force=force,
            )
            with request.built(summary):
                summary.raise_failures()
        return (folder / PAGE).absolute()


def _only(only: str | list[str] | None) -> dict[str, object]:
    """The option `only`, if it is given. A string is read as --only is."""
    from costbowl.publish.build.request import clip_names

    return {} if only is None else {"only": clip_names(only) if isinstance(only, str) else only}
