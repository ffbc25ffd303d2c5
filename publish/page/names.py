"""The file names of the site's pages."""

from collections.abc import Iterable

PAGE = "index.html"
VERSIONS = "versions.js"
# The hyphen keeps these apart from any clip's, even where a file system ignores case.
PLAYGROUND_PAGES = {
    name: f"try-{name}.html" for name in ("one-dot", "both-knobs", "column", "bowl", "drag")
}


def clip_page(clip: str) -> str:
    """The file name of a clip's own page."""
    return f"{clip}.html"


def page_files(clips: Iterable[str]) -> list[str]:
    """The names of all the pages of a site with these clips, and of its file of versions."""
    return [PAGE, *map(clip_page, clips), *PLAYGROUND_PAGES.values(), VERSIONS]
