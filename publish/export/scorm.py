"""The course page as a SCORM 1.2 package."""

import re
from itertools import chain
from pathlib import Path

from costbowl.publish.export.archive import write_zip
from costbowl.publish.export.built_lesson import BuiltLesson
from costbowl.publish.export.rendering import for_xml, render_template
from costbowl.publish.manifest import file_names
from costbowl.publish.page.names import PAGE

# The hyphen keeps it apart from any clip's page.
_LAUNCHER = "scorm-launch.html"
_LONGEST_TITLE = 200
_FOR_TEACHERS = re.compile(rb"(?s)<!-- For teachers -->.*?<!-- For everyone -->\n")


def write(built: BuiltLesson, path: Path) -> None:
    """Writes the zip: the pages, the clips, a launcher and the SCORM manifest."""
    title = for_xml(built.title)
    made = {name: _FOR_TEACHERS.sub(b"", page) for name, page in _pages(built).items()}
    made[_LAUNCHER] = render_template(_LAUNCHER, title=title, language=built.language, page=PAGE)
    media = [name for clip in built.clips for name in file_names(clip.name)]
    index = render_template(
        "imsmanifest.xml", title=title[:_LONGEST_TITLE], launcher=_LAUNCHER, files=[*made, *media]
    )
    copied = ((name, (built.folder / name).read_bytes()) for name in media)
    write_zip(path, chain([("imsmanifest.xml", index)], made.items(), copied))


def _pages(built: BuiltLesson) -> dict[str, bytes]:
    """The pages by file name: the site's own if it has just these clips, or else new ones."""
    if built.manifest.records == built.clips:
        return {name: (built.folder / name).read_bytes() for name in built.manifest.pages}
    from costbowl.publish.page.pages import pages

    return pages(built.request.snapshot.lesson, built.clips, [])
