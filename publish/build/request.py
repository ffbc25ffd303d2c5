"""A request to build a site, whether from the command, an export or Python.

With nothing to do, it only hashes. What it needs otherwise is slow to import, and is imported late.
"""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

import cairo

from costbowl.core.errors import printable
from costbowl.publish.build.builtin_guard import refuse_to_replace_own_data
from costbowl.publish.build.folder import Folder, site_files
from costbowl.publish.build.hashing import digest
from costbowl.publish.build.receipt import Receipt
from costbowl.publish.build.summary import Summary
from costbowl.publish.cache import receipts
from costbowl.publish.manifest import read_manifest
from costbowl.publish.page.names import PAGE
from costbowl.publish.quality import Quality
from costbowl.publish.snapshot import Snapshot

if TYPE_CHECKING:
    from costbowl.publish.build.plan import Plan


def clip_names(only: str | None) -> list[str] | None:
    """The names in the value of --only, or None without it."""
    return None if only is None else [name.strip() for name in only.strip(", ").split(",")]


@dataclass(frozen=True)
class Request:
    """A lesson, and the options of one build of it.

    `at_once` is --jobs. One that `has_no_source` has the built-in lesson by default.
    """

    snapshot: Snapshot
    out: Path
    only: list[str] | None
    quality: Quality | None
    at_once: int | None
    has_no_source: bool
    prints_remarks: bool = True
    force: bool = False

    @contextmanager
    def built(
        self, summary: Summary, check_plan: Callable[["Plan"], None] = lambda plan: None
    ) -> Iterator[list[str]]:
        """Brings the site up to date, and gives the clips asked for that are on its page.

        `check_plan` may refuse the plan before anything is written. No other build changes the
        folder until the block ends.
        """
        folder, key = Folder(self.out), self._key()
        if folder.owned and not self.force and (receipt := receipts().get(key, Receipt)):
            with folder.locked():
                if self._is_current(receipt, folder):
                    self._report_nothing_to_do(receipt, summary)
                    self._print_edit_notices()
                    yield receipt.clips
                    return
        from costbowl.publish.build.site import build_site

        built = self._built_names()
        check_plan(plan := self.plan())
        folder.refuse_collisions(sorted(site_files(plan.selected)))
        with folder.locked():
            if self.only and self._built_names() != built:
                # Another build added clips while this one waited for the folder.
                plan = self._made_plan()
            summary.headers = self.snapshot.headers
            receipt = build_site(plan, folder, self.at_once, summary)
            if receipt.files:
                receipts().put(key, receipt)
            self._print_edit_notices()
            yield receipt.clips

    def what_is_stale(self) -> list[str]:
        """A line for each clip or file that is out of date. It writes nothing in the site."""
        folder, receipt = Folder(self.out), receipts().get(self._key(), Receipt)
        if receipt and self._is_current(receipt, folder):
            self._print_remarks()
            return []
        from costbowl.publish.build.site import what_is_stale

        return what_is_stale(replace(self, has_no_source=False).plan(), folder)

    def plan(self) -> "Plan":
        """Reads the data, works out every clip's facts, and prints the reader's remarks."""
        plan = self._made_plan()
        if self.has_no_source:
            refuse_to_replace_own_data(plan.lesson, self.out)
        self._print_remarks()
        unused = () if self.only else plan.lesson.settings.pinned.keys() - plan.choices.keys()
        for key in sorted(unused):
            print(printable(f"No clip of this lesson uses `pinned.{key}`."), file=sys.stderr)
        return plan

    def _made_plan(self) -> "Plan":
        from costbowl.publish.build.plan import make_plan

        lesson = self.snapshot.lesson_to_draw()
        return make_plan(lesson, self.only, self.quality, self.force, self._built_names())

    def _built_names(self) -> set[str]:
        """The names of the site's files, less their endings: among them, those of its clips."""
        return {name.partition(".")[0] for name in Folder(self.out).owned}

    def _report_nothing_to_do(self, receipt: Receipt, summary: Summary) -> None:
        """Prints a build's summary from its receipt, and the words that only the site keeps."""
        self._print_remarks()
        manifest = read_manifest(self.out)
        assert manifest, "A current receipt has the manifest's hash"
        summary.headers = self.snapshot.headers if self.snapshot.is_parsed else manifest.columns
        summary.input_files |= receipt.input_files(self.snapshot.style.folder)
        summary.skip(receipt.clips)
        reasons = receipt.impossible.items()
        summary.leave_out({name: why or manifest.left_out[name].reason for name, why in reasons})
        summary.close(f"The page is {self.out / PAGE}.")

    def _print_edit_notices(self) -> None:
        """Prints which skips and questions did nothing, and which beats lack their recording."""
        edits, has_recordings = self.snapshot.style.edits, bool(self.snapshot.settings.recordings)
        if (edits.ids or has_recordings) and (manifest := read_manifest(self.out)):
            from costbowl.publish.beats import edit_notices

            for notice in edit_notices(manifest.clips, edits, has_recordings):
                print(printable(notice), file=sys.stderr)

    def _print_remarks(self) -> None:
        """Prints the reader's remarks. It is called late, so that a refusal stands alone."""
        for remark in self.snapshot.remarks() if self.prints_remarks else ():
            print(printable(remark), file=sys.stderr)

    def _key(self) -> str:
        """The key of this request's receipt."""
        options = self.out.absolute(), self.only, self.quality, cairo.cairo_version_string()
        return digest(self.snapshot.key(), ascii((options, self.snapshot.style.folder)))

    def _is_current(self, receipt: Receipt, folder: Folder) -> bool:
        return receipt.is_current(folder, self.snapshot.style.folder)
