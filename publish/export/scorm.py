"""The course page as a SCORM 1.2 package."""

import re
from itertools import chain
from pathlib import Path

from costbowl.publish.export.archive import write_zip
from costbowl.publish.export.material import Material
from costbowl.publish.export.rendering import fill, for_xml
from costbowl.publish.manifest import file_names
from costbowl.publish.page.names import PAGE

# The hyphen keeps it apart from any clip's page.
_LAUNCHER = "scorm-launch.html"
_LONGEST_TITLE = 200
_FOR_TEACHERS = re.compile(rb"(?s)<!-- For teachers -->.*?<!-- For everyone -->\n")


def write(material: Material, path: Path) -> None:
    title = for_xml(material.title)
    made = {name: _FOR_TEACHERS.sub(b"", page) for name, page in _pages(material).items()}
    made[_LAUNCHER] = fill(_LAUNCHER, title=title, language=material.language, page=PAGE)
    media = [name for clip in material.clips for name in file_names(clip.name)]
    index = fill(
        "imsmanifest.xml", title=title[:_LONGEST_TITLE], launcher=_LAUNCHER, files=[*made, *media]
    )
    copied = ((name, (material.folder / name).read_bytes()) for name in media)
    write_zip(path, chain([("imsmanifest.xml", index)], made.items(), copied))


def _pages(material: Material) -> dict[str, bytes]:
    """The site's own, if it has just these clips. Others take the data to make."""
    if material.manifest.records == material.clips:
        return {name: (material.folder / name).read_bytes() for name in material.manifest.pages}
    from costbowl.publish.page.pages import pages

    return pages(material.request.snapshot.lesson, material.clips, [])
