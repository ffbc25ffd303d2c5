"""The names of the files that the pages are."""

from collections.abc import Iterable

PAGE = "index.html"
VERSIONS = "versions.js"
# The hyphen keeps these apart from any clip's, even where a file system ignores case.
PLAYGROUND_PAGES = {
    name: f"try-{name}.html" for name in ("one-dot", "both-knobs", "column", "bowl", "drag")
}


def clip_page(clip: str) -> str:
    return f"{clip}.html"


def page_files(clips: Iterable[str]) -> list[str]:
    """All that the pages of a folder with these clips are made of."""
    return [PAGE, *map(clip_page, clips), *PLAYGROUND_PAGES.values(), VERSIONS]
