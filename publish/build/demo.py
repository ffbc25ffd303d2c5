"""Keeps a bare `costbowl build` from putting the built-in dots in place of a teacher's data."""

import re
from pathlib import Path

from costbowl.core.errors import InputError
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.text.numbers import written
from costbowl.publish.manifest import read_manifest
from costbowl.publish.page.names import PAGE


def refuse_to_replace_own_data(demo: Lesson, out: Path) -> None:
    if not (manifest := read_manifest(out)):
        return
    is_demo = manifest.builtin_data
    if not (_lists_the_rows_of(demo, out / PAGE) if is_demo is None else is_demo):
        raise InputError(
            f"{out} was built from other data, and with no source this build would replace it "
            "with the built-in dots. Name your data or lesson file, as in `costbowl build my.csv`. "
            "For the built-in lesson, choose another --out."
        )


def _lists_the_rows_of(demo: Lesson, page: Path) -> bool:
    """Where the manifest does not name the data, the page's table shows it."""
    text = page.read_text("utf-8", "replace") if page.is_file() else ""
    rows = [tuple(map(written, demo.data[row])) for row in range(len(demo.data))]
    return re.findall(r"<tr><td>(.*?)</td><td>(.*?)</td></tr>", text) == rows
