"""The folder's HTML. Each page is whole in itself, asks no other site, and works from file://."""

import hashlib
import json
from fractions import Fraction
from io import BytesIO

from costbowl.core.framing.view import view_of
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.lessons.style import Style
from costbowl.core.lessons.theme import TEXT_ROLES, colours
from costbowl.core.maths.column import Column
from costbowl.core.maths.rounding import magnitude
from costbowl.core.text.markup import literal
from costbowl.core.text.numbers import Format, exact_format, written
from costbowl.core.text.punctuation import labelled
from costbowl.publish import subtitles
from costbowl.publish.manifest import ClipRecord
from costbowl.publish.page import playground_words, words
from costbowl.publish.page.names import PAGE, PLAYGROUND_PAGES, VERSIONS, clip_page
from costbowl.publish.page.outline import outline
from costbowl.publish.page.playgrounds import playgrounds
from costbowl.publish.page.rendering import data_url, render

# Of a frame's height, the share above the captions.
PICTURE_SHARE = 0.85
_MOST_ROWS_LISTED = 200
_SPEEDS = [Fraction(quarters, 4) for quarters in (2, 3, 4, 5, 6, 8)]
_UNSTAMPED = 'data-version=""'


def pages(lesson: Lesson, clips: list[ClipRecord], outdated: list[ClipRecord]) -> dict[str, bytes]:
    """By file name. Outdated clips are off the course page, but stay where they are embedded."""
    boards, shared = playgrounds(lesson), _shared(lesson)
    sheets = {
        clip_page(clip.name): render("clip_page.html", clip=clip, **shared)
        for clip in (*clips, *outdated)
    }
    for board in boards:
        sheets[PLAYGROUND_PAGES[board.name]] = render(
            "playground_page.html", playground=board, **shared
        )
    sheets[PAGE] = render(
        "course_page.html",
        parts=outline(lesson, clips, boards),
        lead=words.lead(view_of(lesson)),
        rows=list(zip(_cells(lesson.data.x), _cells(lesson.data.y), strict=True)),
        logo=_logo(lesson.style),
        **shared,
    )
    return _with_versions(sheets)


def _with_versions(sheets: dict[str, str]) -> dict[str, bytes]:
    """Each page knows its own hash, and learns from the last file whether that is still current."""
    versions = {
        name: hashlib.sha256(text.encode()).hexdigest()[:12] for name, text in sheets.items()
    }
    files = {
        name: text.replace(_UNSTAMPED, f'data-page="{name}" data-version="{versions[name]}"', 1)
        for name, text in sheets.items()
    }
    files[VERSIONS] = f"costbowlVersions({json.dumps(versions, indent=2, sort_keys=True)});\n"
    return {name: text.encode() for name, text in files.items()}


def _shared(lesson: Lesson) -> dict[str, object]:
    style = lesson.style
    return {
        "lesson": lesson,
        "dialect": style.dialect(),
        "language": style.phrasebook.language,
        "colours": colours(style.theme, style.colours),
        "text_roles": TEXT_ROLES,
        "picture_share": PICTURE_SHARE,
        "speeds": _SPEEDS,
        "words": words,
        "say": words.WORDS,
        "playground_words": playground_words,
        "subtitles": subtitles,
        "literal": literal,
        "labelled": labelled,
        "written": written,
        "address": _address,
        "track": _track,
        "clip_page": clip_page,
        "playground_pages": PLAYGROUND_PAGES,
    }


def _address(clip: ClipRecord, ending: str) -> str:
    """The hash makes a changed file a new address, which no cache can hide."""
    name = f"{clip.name}.{ending}"
    return f"{name}?v={clip.files[name][:12]}"


def _track(clip: ClipRecord) -> str:
    """Browsers refuse a track that is a file:// address, so the page carries its own."""
    return data_url("text/vtt;charset=utf-8", subtitles.webvtt(clip.beats).encode())


def _logo(style: Style) -> str | None:
    if not style.logo:
        return None
    png = BytesIO()
    style.logo.pixels.convert("RGBA").save(png, "png")
    return data_url("image/png", png.getvalue())


def _cells(column: Column) -> list[str]:
    """In full and all in one way: with powers of ten only if the column is unreadable without."""
    values = [column[row] for row in range(min(len(column), _MOST_ROWS_LISTED))]
    write = exact_format(*values, most=18)
    if not all(map(write.is_exact, values)):
        write = exact_format(*values)
    if -7 <= magnitude(max(map(abs, values))) <= 15:
        write = Format(min(write.last, 0), digits=99)
    return list(map(write, values))
