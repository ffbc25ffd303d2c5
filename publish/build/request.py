"""A build as it was asked for: the one path of the command, the exports and Python.

With nothing to do, it only hashes. What it needs otherwise is slow to import, and so waits.
"""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

import cairo

from costbowl.core.errors import printable
from costbowl.publish.build.demo import refuse_to_replace_own_data
from costbowl.publish.build.folder import Folder, site_files
from costbowl.publish.build.hashing import digest
from costbowl.publish.build.receipt import Receipt
from costbowl.publish.build.summary import Summary
from costbowl.publish.cache import receipts
from costbowl.publish.page.names import PAGE
from costbowl.publish.quality import Quality
from costbowl.publish.snapshot import Snapshot

if TYPE_CHECKING:
    from costbowl.publish.build.plan import Plan


def clip_names(only: str | None) -> list[str] | None:
    return None if only is None else [name.strip() for name in only.strip(", ").split(",")]


@dataclass(frozen=True)
class Request:
    """One that `is_bare` names no source, and so has the built-in lesson."""

    snapshot: Snapshot
    out: Path
    only: list[str] | None
    quality: Quality | None
    at_once: int | None
    is_bare: bool
    prints_remarks: bool = True
    force: bool = False

    @contextmanager
    def built(
        self, summary: Summary, vet: Callable[["Plan"], None] = lambda plan: None
    ) -> Iterator[list[str]]:
        """Brings the site up to date, and gives the clips asked for that are on its page.

        `vet` may refuse the plan before anything is written. No other build changes the folder
        until the block ends.
        """
        folder, key = Folder(self.out), self._key()
        if folder.owned and not self.force and (receipt := receipts().get(key, Receipt)):
            with folder.locked():
                if self._is_current(receipt, folder):
                    self._remark()
                    summary.name_columns(self.snapshot.headers)
                    summary.input_files |= receipt.input_files(self.snapshot.style.folder)
                    summary.skip(receipt.clips)
                    summary.leave_out(receipt.impossible)
                    summary.close(f"The page is {self.out / PAGE}.")
                    yield receipt.clips
                    return
        from costbowl.publish.build.site import build_site

        vet(plan := self.plan())
        folder.refuse_collisions(sorted(site_files(plan.selected)))
        with folder.locked():
            summary.name_columns(self.snapshot.headers)
            receipt = build_site(plan, folder, self.at_once, summary)
            if receipt.files:
                receipts().put(key, receipt)
            yield receipt.clips

    def faults(self) -> list[str]:
        """What is out of date. It leaves the folder as it is."""
        folder, receipt = Folder(self.out), receipts().get(self._key(), Receipt)
        if receipt and self._is_current(receipt, folder):
            self._remark()
            return []
        from costbowl.publish.build.site import faults_of

        return faults_of(replace(self, is_bare=False).plan(), folder)

    def plan(self) -> "Plan":
        from costbowl.publish.build.plan import make_plan

        plan = make_plan(self.snapshot.lesson_to_draw(), self.only, self.quality, self.force)
        if self.is_bare:
            refuse_to_replace_own_data(plan.lesson, self.out)
        self._remark()
        return plan

    def _remark(self) -> None:
        """Only once the request is accepted, so that a refusal stands alone."""
        for remark in self.snapshot.remarks() if self.prints_remarks else ():
            print(printable(remark), file=sys.stderr)

    def _key(self) -> str:
        """The key of this request's receipt."""
        options = self.out.absolute(), self.only, self.quality, cairo.cairo_version_string()
        return digest(self.snapshot.key(), ascii((options, self.snapshot.style.folder)))

    def _is_current(self, receipt: Receipt, folder: Folder) -> bool:
        return receipt.is_current(folder, self.snapshot.style.folder)
