"""Stops a build with no source from replacing a teacher's site with the built-in lesson."""

import re
from pathlib import Path

from costbowl.core.errors import InputError
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.text.numbers import written
from costbowl.publish.manifest import read_manifest
from costbowl.publish.page.names import PAGE


def refuse_to_replace_own_data(builtin: Lesson, out: Path) -> None:
    """Raises InputError if the site in `out` was built from other data than the built-in."""
    if not (manifest := read_manifest(out)):
        return
    is_builtin = manifest.builtin_data
    if not (_lists_the_rows_of(builtin, out / PAGE) if is_builtin is None else is_builtin):
        raise InputError(
            f"{out} was built from other data, and with no source this build would replace it "
            "with the built-in dots. Name your data or lesson file, as in `costbowl build my.csv`. "
            "For the built-in lesson, choose another --out."
        )


def _lists_the_rows_of(builtin: Lesson, page: Path) -> bool:
    """Whether the page's table has just these rows. An old manifest does not name its data."""
    text = page.read_text("utf-8", "replace") if page.is_file() else ""
    rows = [tuple(map(written, builtin.data[row])) for row in range(len(builtin.data))]
    return re.findall(r"<tr><td>(.*?)</td><td>(.*?)</td></tr>", text) == rows
