"""Lets a build with nothing to do skip reading a large data file.

A receipt says that these bytes, settings, options and code gave exactly these files. It lies in
the user's cache, as the output folder is published and does not depend on how the data was saved.
"""

import re
import sys
from contextlib import nullcontext, suppress
from importlib import metadata
from pathlib import Path
from pkgutil import iter_modules

from platformdirs import user_cache_path
from pydantic import BaseModel, ValidationError

from costbowl.core import questions
from costbowl.core.errors import OutputError, printable
from costbowl.core.files import write_whole
from costbowl.core.lessons.catalogue import entries_of
from costbowl.core.lessons.lesson import LessonInputs
from costbowl.core.reading.limits import MOST_BYTES
from costbowl.publish.build.folder import Folder
from costbowl.publish.build.plan import Plan, recipe, versions
from costbowl.publish.build.site import faults_of, report_faults, report_nothing_to_do
from costbowl.publish.build.sources import digest, source_digest
from costbowl.publish.build.survey import survey
from costbowl.publish.manifest import hash_of
from costbowl.publish.quality import VIDEOS, Quality

# A smaller file is read in a moment.
_FEWEST_BYTES = 100_000


class _Receipt(BaseModel):
    key: str
    files: dict[str, str | None]
    notices: str
    selected: list[str]
    impossible: dict[str, str]


class Shortcut:
    """Make it before the data is read, so that it can tell if the data was saved meanwhile."""

    def __init__(
        self, inputs: LessonInputs, only: list[str] | None, quality: Quality | None, out: Path
    ) -> None:
        self._inputs, self._only, self._quality, self._out = inputs, only, quality, out
        name = digest(ascii(out.absolute()))
        self._path = user_cache_path("costbowl") / "builds" / f"{name}.json"
        self._data = _identify(inputs.data_file)

    def take(self, check: bool) -> bool:
        """If nothing has changed since the receipt, says what a build or a check would say."""
        if not self._data:
            return False
        try:
            receipt = _Receipt.model_validate_json(self._path.read_bytes())
        except (OSError, ValidationError):
            return False
        folder = Folder(self._out)
        if receipt.key != self._key(self._data[0]) or not folder.owned:
            return False
        with nullcontext() if check else folder.locked():
            if receipt.files != _hashes(folder):
                return False
        print(receipt.notices, end="", file=sys.stderr)
        if check:
            report_faults([], self._out)
        else:
            report_nothing_to_do(receipt.selected, receipt.impossible, self._out)
        return True

    def keep(self, plan: Plan) -> None:
        """Writes a receipt if the folder is wholly true to the plan, and the plan to the data."""
        if not self._data or self._data != _identify(self._inputs.data_file):
            return
        folder = Folder(self._out)
        with folder.locked():
            if faults_of(plan, state := survey(plan, folder), folder):
                return
            files = _hashes(folder)
        receipt = _Receipt(
            key=self._key(self._data[0]),
            files=files,
            notices="".join(f"{printable(remark)}\n" for remark in plan.lesson.remarks()),
            selected=state.up_to_date(plan),
            impossible=state.reasons(plan),
        )
        # With no room in the cache, the next build is just slower.
        with suppress(OutputError):
            write_whole(self._path, receipt.model_dump_json().encode())

    def _key(self, data_hash: str | None) -> str:
        settings, style, video = self._inputs.settings, self._inputs.style, VIDEOS[self._quality]
        entries = entries_of(settings, self._only or ()).values()
        recipes = [recipe(entry, style, video) for entry in entries]
        needs = (re.split(r"[^\w.-]", need)[0] for need in metadata.requires("costbowl") or ())
        asked = (f"{questions.__name__}.{each.name}" for each in iter_modules(questions.__path__))
        code = source_digest("costbowl.publish.cli", *asked), sys.version, versions(needs)
        return digest(ascii((data_hash, self._inputs, self._only, recipes, code)))


def _identify(data: Path) -> tuple[str | None, int] | None:
    """Its hash, and a time that betrays a change that was undone. None if it gains nothing."""
    with suppress(OSError):
        state = data.stat()
        if data.is_file() and _FEWEST_BYTES <= state.st_size <= MOST_BYTES:
            return hash_of(data), state.st_ctime_ns
    return None


def _hashes(folder: Folder) -> dict[str, str | None]:
    return {name: hash_of(folder.path / name) for name in folder.owned}
