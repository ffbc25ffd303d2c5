"""Renders the site's pages. Each is self-contained, asks no other site, and works from file://."""

import hashlib
import json
from fractions import Fraction
from io import BytesIO
from itertools import takewhile
from string import ascii_uppercase

from costbowl.core.framing.sample import drawn_rows, evenly_ranked
from costbowl.core.framing.view import view_of
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.lessons.style import Style
from costbowl.core.lessons.theme import TEXT_ROLES, colours
from costbowl.core.maths.dataset import Dataset
from costbowl.core.maths.rounding import magnitude
from costbowl.core.text.markup import literal
from costbowl.core.text.numbers import Format, exact_format, written
from costbowl.core.text.punctuation import labelled
from costbowl.publish import subtitles
from costbowl.publish.manifest import ClipRecord
from costbowl.publish.page import playground_words, review, words
from costbowl.publish.page.names import PAGE, PLAYGROUND_PAGES, VERSIONS, clip_page
from costbowl.publish.page.outline import outline
from costbowl.publish.page.playgrounds import number_punctuation, playgrounds
from costbowl.publish.page.rendering import data_url, render

# Of a frame's height, the share above the captions.
PICTURE_SHARE = 0.85
_MOST_ROWS_LISTED = 200
_SPEEDS = [Fraction(quarters, 4) for quarters in (2, 3, 4, 5, 6, 8)]
_UNSTAMPED = 'data-version=""'


def pages(lesson: Lesson, clips: list[ClipRecord], outdated: list[ClipRecord]) -> dict[str, bytes]:
    """The content of every page, by file name.

    Outdated clips are off the course page, but keep their own pages, which may be embedded.
    """
    all_playgrounds, shared = playgrounds(lesson), _template_values(lesson)
    html = {
        clip_page(clip.name): render("clip_page.html", clip=clip, **shared)
        for clip in (*clips, *outdated)
    }
    for playground in all_playgrounds:
        html[PLAYGROUND_PAGES[playground.name]] = render(
            "playground_page.html", playground=playground, **shared
        )
    html[PAGE] = render(
        "course_page.html",
        parts=outline(lesson, clips, all_playgrounds),
        lead=words.lead(view_of(lesson)),
        rows=_table_rows(lesson.data),
        logo=_logo(lesson.style),
        **shared,
    )
    return _with_versions(html)


def _with_versions(html: dict[str, str]) -> dict[str, bytes]:
    """Stamps each page with its hash, and adds the list of hashes that a page checks on loading."""
    versions = {name: hashlib.sha256(text.encode()).hexdigest()[:12] for name, text in html.items()}
    files = {
        name: text.replace(_UNSTAMPED, f'data-page="{name}" data-version="{versions[name]}"', 1)
        for name, text in html.items()
    }
    files[VERSIONS] = f"costbowlVersions({json.dumps(versions, indent=2, sort_keys=True)});\n"
    return {name: text.encode() for name, text in files.items()}


def _template_values(lesson: Lesson) -> dict[str, object]:
    """The values and functions that every page's template can use."""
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
        "review": review,
        "number_punctuation": number_punctuation,
        "subtitles": subtitles,
        "literal": literal,
        "labelled": labelled,
        "written": written,
        "address": _address,
        "track": _track,
        "description_before_a_guess": _description_before_a_guess,
        "letters": ascii_uppercase,
        "clip_page": clip_page,
        "playground_pages": PLAYGROUND_PAGES,
    }


def _address(clip: ClipRecord, ending: str) -> str:
    """The URL of a clip's file, with its hash so that no cache can hide a change."""
    name = f"{clip.name}.{ending}"
    return f"{name}?v={clip.files[name][:12]}"


def _track(clip: ClipRecord) -> str:
    """A clip's subtitles as a data URL, since browsers refuse a track from file://."""
    return data_url("text/vtt;charset=utf-8", subtitles.webvtt(clip.beats).encode())


def _description_before_a_guess(clip: ClipRecord) -> str:
    """What the clip shows until its first question. The rest would give the answer away."""
    beats = list(takewhile(lambda beat: not beat.ask, clip.beats))
    return clip.description if beats == clip.beats else subtitles.description_of(beats)


def _logo(style: Style) -> str | None:
    if not style.logo:
        return None
    png = BytesIO()
    style.logo.pixels.convert("RGBA").save(png, "png")
    return data_url("image/png", png.getvalue())


def _table_rows(data: Dataset) -> list[tuple[str, str]]:
    """The cells of the rows that the clips draw, or of an even selection of those."""
    rows = evenly_ranked(list(drawn_rows(data)), _MOST_ROWS_LISTED)
    xs, ys = (_cells([column[row] for row in rows]) for column in (data.x, data.y))
    return list(zip(xs, ys, strict=True))


def _cells(values: list[Fraction]) -> list[str]:
    """The column's first values in full, with powers of ten only if it is unreadable without."""
    write = exact_format(*values, most=18)
    if not all(map(write.is_exact, values)):
        write = exact_format(*values)
    if -7 <= magnitude(max(map(abs, values))) <= 15:
        write = Format.without_exponent(min(write.last, 0))
    return list(map(write, values))
